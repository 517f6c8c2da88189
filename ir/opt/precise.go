package opt

// Precision spreads backwards from each precise value to all that it is computed
// from: through phis and the branches that choose between their operands, and
// through variables in memory. It runs once, after inlining; until then every
// fold in a module that uses precise has been exact.

import "github.com/hlslc/hlslc/ir"

func (p *program) spreadPrecise(f *ir.Func) {
	if p.round > 0 {
		return
	}
	p.unfinished = p.unfinished || p.m.UsesPrecise // for the folds that were held back
	if p.options.Strict {
		f.Body.Walk(func(v *ir.Value) { v.Flags |= ir.Precise })
	}
	if !p.marked.precise {
		return
	}
	var markers, work []*ir.Value
	stores := map[variableKey][]*ir.Value{}
	parents := make([]*ir.Value, f.NumValues)
	f.Body.Walk(func(v *ir.Value) {
		switch {
		case v.Op == ir.OpPrecise:
			markers = append(markers, v)
		case v.Op == ir.OpStore:
			key := keyOf(v.Args[0])
			stores[key] = append(stores[key], v.Args[1])
		case v.Op.IsConstruct():
			for i := range v.Region.Arms {
				for inner := range v.Region.Arms[i].All() {
					parents[inner.ID] = v
				}
			}
		}
	})
	mark := func(values ...*ir.Value) {
		for _, v := range values {
			if v.ID != 0 && v.Flags&ir.Precise == 0 {
				v.Flags |= ir.Precise
				work = append(work, v)
			}
		}
	}
	mark(markers...)
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		mark(v.Args...)
		switch {
		case v.Op == ir.OpLoad:
			key := keyOf(v.Args[0])
			mark(stores[key]...)
			delete(stores, key)
		case v.Op == ir.OpPhi:
			mark(v.Region.Owner)
		case v.Op.IsConstruct():
			for _, jump := range v.Region.End.Jumps {
				for c := parents[jump.ID]; c != v; c = parents[c.ID] {
					mark(c.Args...)
				}
			}
		}
	}
	for _, v := range markers {
		forward(v, v.Args[0])
	}
}

// variableKey identifies the variable that a pointer points into.
type variableKey struct {
	local  *ir.Value
	global uint64
}

func keyOf(pointer *ir.Value) variableKey {
	root := rootOf(pointer)
	if root.Op == ir.OpGlobal {
		return variableKey{global: root.Imm}
	}
	return variableKey{local: root}
}
