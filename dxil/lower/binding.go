package lower

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
)

// boundResource is what lowering knows of a declared resource.
type boundResource struct {
	*abi.Resource // nil if it is not used
	rangeID       uint32
	symbol        module.Value
	// fixed is the handle of a resource that is not an array, in the function fixedIn.
	fixed   module.Value
	fixedIn *ir.Func
}

// bindResources drops the resources that no code uses and gives registers to
// the rest.
func (l *lowerer) bindResources(opts Options) *Result {
	declared := l.src.Shader.Resources
	l.resources = make([]boundResource, len(declared))
	used, counted := l.findUsedResources()

	shader := *l.src.Shader
	shader.Resources = make([]*abi.Resource, 0, used)
	copies := make([]abi.Resource, used)
	var count [abi.ClassCount]uint32
	// dxc lists tbuffers after the other SRVs, and so gives them later registers.
	for _, tbuffers := range [...]bool{false, true} {
		for i := range l.resources {
			if r := &l.resources[i]; r.Resource != nil && (r.Kind == abi.TBuffer) == tbuffers {
				copies[0] = *r.Resource
				r.Resource, copies = &copies[0], copies[1:]
				r.rangeID = count[r.Class]
				count[r.Class]++
				shader.Resources = append(shader.Resources, r.Resource)
			}
		}
	}
	l.markCounters(counted)

	if !l.isLibrary() || opts.AutoBindingSpace != nil {
		a := allocator{diags: l.diags}
		if opts.AutoBindingSpace != nil {
			a.defaultSpace = *opts.AutoBindingSpace
		}
		reserved := shader.Resources
		if opts.LegacyReservation {
			reserved = declared
		}
		a.assign(shader.Resources, reserved)
	}
	return &Result{Module: l.m, Shader: &shader, Symbols: l.declareResources(shader.Resources)}
}

// findUsedResources points l.resources at the declarations that a handle names.
// It returns their number, and the handles whose counter is updated.
func (l *lowerer) findUsedResources() (used int, counted []*ir.Value) {
	for _, fn := range l.src.Funcs {
		fn.Body.Walk(func(v *ir.Value) {
			switch {
			case v.Op == ir.OpHandle && l.resources[v.Imm].Resource == nil:
				l.resources[v.Imm].Resource = l.src.Shader.Resources[v.Imm]
				used++
			case v.Op == ir.OpUpdateCounter:
				counted = append(counted, v.Args[0])
			}
		})
	}
	return used, counted
}

// markCounters gives a counter to each resource that one of handles may be.
func (l *lowerer) markCounters(handles []*ir.Value) {
	seen := map[*ir.Value]bool{}
	for i := 0; i < len(handles); i++ {
		switch v := handles[i]; {
		case v.Op == ir.OpHandle:
			l.resources[v.Imm].HasCounter = true
		case (v.Op == ir.OpPhi || v.Op == ir.OpSelect) && !seen[v]:
			seen[v], handles = true, append(handles, v.Args...)
		}
	}
}

// declareResources gives each resource of a library the global that its linker binds.
func (l *lowerer) declareResources(list []*abi.Resource) []module.Value {
	if !l.isLibrary() {
		return nil
	}
	symbols := make([]module.Value, len(list))
	byResource := make(map[*abi.Resource]module.Value, len(list))
	for i, r := range list {
		symbols[i] = metadata.ResourceGlobal(l.m, l.target, r)
		byResource[r] = symbols[i]
	}
	for i := range l.resources {
		l.resources[i].symbol = byResource[l.resources[i].Resource]
	}
	return symbols
}

// allocator assigns implicit registers as dxc does: in order of declaration,
// each resource takes the lowest free range that it fits, and an unbounded
// array goes above all that is taken at the time.
type allocator struct {
	diags        *diag.List
	defaultSpace uint32
	// taken is sorted, and its spans neither overlap nor touch.
	taken []span
}

// span is the registers from first to last of one class and space.
type span struct {
	file        uint64 // the class and the space
	first, last uint64
	owner       *abi.Resource
}

func (a *allocator) spaceOf(r *abi.Resource) uint32 {
	if r.Binding.HasSpace || r.Binding.HasRegister {
		return r.Binding.Space
	}
	return a.defaultSpace
}

func (a *allocator) fileOf(r *abi.Resource) uint64 { return uint64(r.Class)<<32 | uint64(a.spaceOf(r)) }

// explicitSpans returns the ranges that the source gives, sorted.
func (a *allocator) explicitSpans(resources []*abi.Resource) []span {
	spans := make([]span, 0, len(resources))
	for _, r := range resources {
		if b := r.Binding; b.HasRegister {
			spans = append(spans, span{a.fileOf(r), uint64(b.Register), uint64(b.Last()), r})
		}
	}
	slices.SortStableFunc(spans, func(x, y span) int { return cmp.Or(cmp.Compare(x.file, y.file), cmp.Compare(x.first, y.first)) })
	return spans
}

// assign checks the explicit registers of resources, and gives the others
// registers that avoid the explicit ones of reserved.
func (a *allocator) assign(resources, reserved []*abi.Resource) {
	spans := a.explicitSpans(resources)
	a.checkOverlaps(spans)
	if len(reserved) != len(resources) {
		spans = a.explicitSpans(reserved)
	}
	a.taken = spans[:0]
	for _, s := range spans {
		a.take(len(a.taken), s)
	}
	for _, r := range resources {
		if !r.Binding.HasRegister {
			a.place(r)
		}
		r.Binding.HasSpace = true
	}
}

func (a *allocator) checkOverlaps(spans []span) {
	var highest span
	for _, s := range spans {
		apart := highest.owner == nil || s.file != highest.file || s.first > highest.last
		if !apart {
			earlier, later := highest.owner, s.owner
			if a.diags.Sources != nil && a.diags.Sources.Compare(earlier.Pos, later.Pos) > 0 {
				earlier, later = later, earlier
			}
			a.diags.Errorf(later.Pos, "resource %s at register %c%d overlaps with resource %s at register %[2]c%[5]d, space %d",
				later.Name, later.Class.Letter(), later.Binding.Register, earlier.Name, earlier.Binding.Register, later.Binding.Space).
				Notef(earlier.Pos, "%s is declared here", earlier.Name)
		}
		if apart || s.last > highest.last {
			highest = s
		}
	}
}

// take inserts s before taken[i], which starts after it.
func (a *allocator) take(i int, s span) {
	if i > 0 && a.taken[i-1].file == s.file && a.taken[i-1].last+1 >= s.first {
		i--
		if s.last > a.taken[i].last {
			a.taken[i].last, a.taken[i].owner = s.last, s.owner
		}
	} else {
		a.taken = slices.Insert(a.taken, i, s)
	}
	if next := i + 1; next < len(a.taken) && a.taken[next].file == s.file && a.taken[next].first == s.last+1 {
		a.taken[next].first = a.taken[i].first
		a.taken = slices.Delete(a.taken, i, next)
	}
}

func (a *allocator) place(r *abi.Resource) {
	const end = 1 << 32
	s := span{file: a.fileOf(r), owner: r}
	size := uint64(r.Binding.Count)
	unbounded := r.Binding.Count == abi.Unbounded
	i, _ := slices.BinarySearchFunc(a.taken, s.file, func(t span, file uint64) int { return cmp.Compare(t.file, file) })
	for ; i < len(a.taken) && a.taken[i].file == s.file && (unbounded || s.first+size > a.taken[i].first); i++ {
		s.first = a.taken[i].last + 1
	}
	if s.last = s.first + size - 1; unbounded {
		s.last = end - 1
	}
	if s.first >= end || s.last >= end {
		blocker := a.taken[i-1].owner
		a.diags.Errorf(r.Pos, "resource %s could not be allocated: no %c registers are left for it in space %d",
			r.Name, r.Class.Letter(), a.spaceOf(r)).Notef(blocker.Pos, "%s takes the highest ones", blocker.Name)
		return
	}
	a.take(i, s)
	r.Binding.Space = a.spaceOf(r)
	r.Binding.Register, r.Binding.HasRegister = uint32(s.first), true
}
