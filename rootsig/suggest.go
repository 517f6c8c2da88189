package rootsig

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/target"
)

// maxSuggestedDescriptors keeps root descriptors to half of the Budget.
const maxSuggestedDescriptors = Budget / 4

// Suggest returns a signature that meets a shader's needs. Single constant
// buffers and acceleration structures become root descriptors. The rest go in one
// table, and samplers in another, with neighbouring registers in one clause. Each
// unsized array has a table of its own, since nothing can be appended to it.
func Suggest(u Usage, version Version) *Signature {
	sig := &Signature{Version: version}
	resources := slices.Clone(u.Resources)
	slices.SortStableFunc(resources, func(a, b *abi.Resource) int {
		x, y := clauseFor(a), clauseFor(b)
		return compareBindings(&x, &y)
	})
	var views, samplers []Element
	var unsized [][]Element
	for _, r := range resources {
		switch clause := clauseFor(r); {
		case suitsRoot(r) && len(sig.Elements) < maxSuggestedDescriptors:
			sig.Elements = append(sig.Elements, descriptorFor(clause, VisibleAll))
		case clause.Count == Unbounded:
			unsized = append(unsized, []Element{clause})
		case clause.Class == abi.Sampler:
			samplers = appendClause(samplers, clause)
		default:
			views = appendClause(views, clause)
		}
	}
	for _, clauses := range append([][]Element{views, samplers}, unsized...) {
		if len(clauses) > 0 {
			sig.Elements = append(sig.Elements, Element{Kind: Table, Clauses: clauses})
		}
	}
	if u.Stage == target.Vertex {
		sig.addFlags(AllowInputLayout)
	}
	if u.ResourceHeap.Used {
		sig.addFlags(ResourceHeapIndexed)
	}
	if u.SamplerHeap.Used {
		sig.addFlags(SamplerHeapIndexed)
	}
	if len(sig.Elements) == 0 {
		sig.addFlags(0)
	}
	return sig
}

// appendClause adds a clause to sorted ones, or extends the last if they touch.
func appendClause(clauses []Element, next Element) []Element {
	if n := len(clauses); n > 0 {
		last := &clauses[n-1]
		if last.Class == next.Class && last.Space == next.Space && uint64(next.Register) <= uint64(last.Last())+1 {
			last.Count = max(last.Last(), next.Last()) - last.Register + 1
			return clauses
		}
	}
	return append(clauses, next)
}
