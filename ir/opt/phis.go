package opt

// The evaluator gives a loop a phi for every part of each variable that the loop
// may write. This pass forwards those that turn out to have one value, and the
// phis that only passed them on. Dead code removal must follow it.

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

func (p *program) removeTrivialPhis(f *ir.Func) {
	if !hasConstruct(&f.Body) {
		return
	}
	s := &p.sweeper
	s.parent = table(s.parent, f.NumValues)
	// Forwarding a loop's phi may make one within the loop trivial, and that another.
	const sweeps = 3
	for range sweeps {
		t := phiTrimmer{depths: s.parent}
		t.block(&f.Body, 0)
		p.unfinished = p.unfinished || t.forwarded
		if !t.again {
			break
		}
	}
}

func hasConstruct(b *ir.Block) bool {
	for v := range b.All() {
		if v.Op.IsConstruct() {
			return true
		}
	}
	return false
}

type phiTrimmer struct {
	depths           []int32 // how many constructs hold each value
	forwarded, again bool
	web              []*ir.Value
}

func (t *phiTrimmer) block(b *ir.Block, depth int32) {
	for v := b.First; v != nil; v = v.Next {
		t.depths[v.ID] = depth
		if !v.Op.IsConstruct() {
			continue
		}
		r := v.Region
		for _, phi := range r.Head.Phis {
			t.depths[phi.ID] = depth + 1
		}
		for i := range r.Arms {
			t.block(&r.Arms[i], depth+1)
		}
		for _, phi := range r.Head.Phis {
			t.again = t.trim(phi, depth) || t.trimCycle(phi) || t.again
		}
		for _, phi := range r.End.Phis {
			t.depths[phi.ID] = depth
			t.trim(phi, depth)
		}
		if v.Op == ir.OpLoop && len(r.Head.Jumps) == 0 {
			v.Op, r.Hint, t.forwarded = ir.OpBlock, ir.HintNone, true
		}
	}
}

// trim forwards phi if it has only one value, and that is defined outside its construct.
func (t *phiTrimmer) trim(phi *ir.Value, outside int32) bool {
	if phi.Op != ir.OpPhi {
		return false
	}
	var only *ir.Value
	for _, a := range phi.Args {
		switch a = resolve(a); {
		case a == phi, a == only, a.IsUndef() && only != nil:
		case only == nil || only.IsUndef():
			only = a
		default:
			return false
		}
	}
	if only == nil || t.depths[only.ID] > outside {
		return false
	}
	forward(phi, only)
	t.forwarded = true
	return true
}

// trimCycle forwards a loop's phi if the loop only ever sets it to its first
// value again, by way of other phis.
func (t *phiTrimmer) trimCycle(phi *ir.Value) bool {
	const maxWeb = 32
	if phi.Op != ir.OpPhi {
		return false
	}
	first := resolve(phi.Args[0])
	t.web = append(t.web[:0], phi)
	for i := 0; i < len(t.web); i++ {
		for _, a := range t.web[i].Args {
			switch a = resolve(a); {
			case a == first, a.IsUndef(), slices.Contains(t.web, a):
			case a.IsConst() && first.IsUndef():
				first = a
			case a.Op != ir.OpPhi || len(t.web) == maxWeb:
				return false
			default:
				t.web = append(t.web, a)
			}
		}
	}
	forward(phi, first)
	t.forwarded = true
	return true
}
