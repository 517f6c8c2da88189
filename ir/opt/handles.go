package opt

// DXIL needs to know each access's resource, so a choice between handles becomes
// a choice between indices into the one resource that they all come from:
//
//	phi(handle T, i; handle T, j)   =>   handle T, phi(i, j)

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

func isHandleChoice(v *ir.Value) bool {
	return v.Type.Kind == ir.KindHandle && (v.Op == ir.OpPhi || v.Op == ir.OpSelect)
}

// choices returns the operands that a phi or select picks from.
func choices(v *ir.Value) []*ir.Value {
	if v.Op == ir.OpSelect {
		return v.Args[1:]
	}
	return v.Args
}

// handleSource is where the handles of a choice come from.
type handleSource struct {
	// first is one of them, or nil if none is known yet.
	first *ir.Value
	// mixed: they are not all from one resource or one heap.
	mixed bool
	// dynamic: one is not from a declared resource.
	dynamic bool
}

func (s handleSource) with(other handleSource) handleSource {
	if s.first == nil || other.first == nil {
		if s.first == nil {
			return other
		}
		return s
	}
	a, b := s.first, other.first
	s.mixed = s.mixed || other.mixed || a.Op != b.Op || a.Imm != b.Imm || a.Op == ir.OpHeapHandle && a.Type != b.Type
	s.dynamic = s.dynamic || other.dynamic
	return s
}

func (p *program) resolveHandles(f *ir.Func) {
	var pending []*ir.Value
	walkWithPhis(&f.Body, func(v *ir.Value) {
		if isHandleChoice(v) {
			pending = append(pending, v)
		}
	})
	if pending == nil {
		return
	}
	sources := findHandleSources(pending, f)
	if !p.checkUnique(f, sources) {
		return
	}

	// Each choice becomes a handle in place, of a new choice with the old operands.
	var indices []*ir.Value
	split := func(v *ir.Value) *ir.Value {
		s := sources[v.ID]
		if !isHandleChoice(v) || s.mixed || s.first == nil {
			return nil
		}
		index := p.m.NewValue(f, v.Op, ir.I32, v.Args...)
		index.Pos, index.Site, index.Region = v.Pos, v.Site, v.Region
		v.Op, v.Type, v.Imm, v.Region, v.Args = s.first.Op, s.first.Type, s.first.Imm, nil, append(v.Args[:0], index)
		indices = append(indices, index)
		return index
	}
	splitChoices(&f.Body, split)
	for _, index := range indices {
		for i, handle := range choices(index) {
			choices(index)[i] = p.m.ConstI32(0)
			if handle.ID != 0 {
				choices(index)[i] = handle.Args[0]
			}
		}
	}
	for _, index := range indices {
		if index.Op == ir.OpSelect && index.Args[1] == index.Args[2] {
			forward(index, index.Args[1])
		}
	}
	p.clean(f)
}

// checkUnique reports the first use of a choice between two declared resources.
func (p *program) checkUnique(f *ir.Func, sources []handleSource) (ok bool) {
	ok = true
	f.Body.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			if s := sources[a.ID]; ok && s.mixed && !s.dynamic && !isHandleChoice(v) {
				p.diags.Errorf(v.Pos, "local resource not guaranteed to map to unique global resource").
					Notef(a.Pos, "which resource it is depends on this")
				ok = false
			}
		}
	})
	return ok
}

func findHandleSources(pending []*ir.Value, f *ir.Func) []handleSource {
	sources := make([]handleSource, f.NumValues)
	for changed := true; changed; {
		changed = false
		for _, v := range pending {
			s := sources[v.ID]
			for _, a := range choices(v) {
				switch {
				case isHandleChoice(a):
					s = s.with(sources[a.ID])
				case a.ID != 0:
					s = s.with(handleSource{a, a.Op != ir.OpHandle && a.Op != ir.OpHeapHandle, a.Op != ir.OpHandle})
				}
			}
			changed = changed || s != sources[v.ID]
			sources[v.ID] = s
		}
	}
	return sources
}

// splitChoices offers every value to split, and places what it returns before the value.
func splitChoices(b *ir.Block, split func(*ir.Value) *ir.Value) {
	splitPhis := func(l *ir.Label, to *ir.Block, after *ir.Value) {
		for i, phi := range slices.Backward(l.Phis) {
			if index := split(phi); index != nil {
				l.Phis[i] = index
				to.InsertAfter(after, phi)
			}
		}
	}
	var before *ir.Value
	for v := b.First; v != nil; before, v = v, v.Next {
		if v.Op.IsConstruct() {
			r := v.Region
			for i := range r.Arms {
				splitChoices(&r.Arms[i], split)
			}
			splitPhis(&r.Head, &r.Arms[0], nil)
			splitPhis(&r.End, b, v)
		} else if index := split(v); index != nil {
			b.InsertAfter(before, index)
		}
	}
}
