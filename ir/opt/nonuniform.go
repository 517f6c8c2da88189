package opt

// A handle is non-uniform if NonUniformResourceIndex went into its index by any
// way: arithmetic, a phi, or a variable in memory. To miss one gives wrong
// results on some GPUs; to mark one too many only costs time. The pass runs
// last, since the markers keep marked and unmarked indices from being merged.

import "github.com/hlslc/hlslc/ir"

func (p *program) spreadNonUniform(f *ir.Func) {
	if !p.marked.nonUniform {
		return
	}
	varying := make([]bool, f.NumValues)
	variables := map[variableKey]bool{}
	changed := true
	visit := func(v *ir.Value) {
		now := v.Op == ir.OpNonUniform
		switch {
		case v.Op == ir.OpStore && varying[v.Args[1].ID] && !variables[keyOf(v.Args[0])]:
			variables[keyOf(v.Args[0])], changed = true, true
		case v.Op == ir.OpLoad:
			now = variables[keyOf(v.Args[0])]
		case v.Op.IsArithmetic(), v.Op == ir.OpPhi, v.Op == ir.OpHandle, v.Op == ir.OpHeapHandle:
			for _, a := range v.Args {
				now = now || varying[a.ID]
			}
		}
		if now && !varying[v.ID] {
			varying[v.ID], changed = true, true
		}
	}
	for changed {
		changed = false
		walkWithPhis(&f.Body, visit)
	}
	f.Body.Walk(func(v *ir.Value) {
		switch {
		case v.Op == ir.OpNonUniform:
			forward(v, v.Args[0])
		case v.Type.Kind == ir.KindHandle && varying[v.ID]:
			v.Flags |= ir.NonUniform
		}
	})
	p.removeDeadCode(f)
}

// walkWithPhis visits instructions and phis, each after what dominates it.
func walkWithPhis(b *ir.Block, visit func(*ir.Value)) {
	for v := range b.All() {
		visit(v)
		if !v.Op.IsConstruct() {
			continue
		}
		for _, phi := range v.Region.Head.Phis {
			visit(phi)
		}
		for i := range v.Region.Arms {
			walkWithPhis(&v.Region.Arms[i], visit)
		}
		for _, phi := range v.Region.End.Phis {
			visit(phi)
		}
	}
}
