package opt

// Planning looks at a function between rounds, and asks for another when the
// evaluator could now unroll a loop or take a variable out of memory.

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// retriesOfUnrolling is how many later rounds try an [unroll] loop again.
const retriesOfUnrolling = 2

func (p *program) plan(f *ir.Func) {
	if p.isLastRound() || f.Body.First.Op != ir.OpVar && !hasConstruct(&f.Body) {
		return
	}
	needs, hasLoop := make([]placement, f.NumValues), false
	f.Body.Walk(func(v *ir.Value) {
		eachDemand(v, func(root *ir.Value, at placement) { needs[root.ID] = max(needs[root.ID], at) })
		if v.Op == ir.OpLoop {
			hasLoop = true
			p.unfinished = p.unfinished || v.Region.Hint == ir.HintUnroll && p.round < retriesOfUnrolling
		}
	})
	if hasLoop {
		p.planUnrolling(f)
	}
	for v := f.Body.First; v.Op == ir.OpVar; v = v.Next {
		p.unfinished = p.unfinished || needs[v.ID] == inValues && p.leaves(v.Type.Elem) <= maxPromotedLeaves
	}
}

// eachDemand reports the variables that optimised instruction v keeps in memory.
func eachDemand(v *ir.Value, demand func(root *ir.Value, at placement)) {
	switch {
	case v.Op == ir.OpIndex && v.Args[1].ID != 0 && !holdsOnlyObjects(v.Type.Elem):
		demand(rootOf(v), inFlatMemory)
	case v.Op == ir.OpCall, v.Op.IsShaderOp():
		for _, a := range v.Args {
			if a.Type.Kind == ir.KindPointer {
				demand(rootOf(a), inTypedMemory)
			}
		}
	}
}

// placeVariables spares a later round the attempts that would find these out.
func (e *evaluator) placeVariables() {
	for _, info := range e.globalInfos {
		*info = globalInfo{}
	}
	for _, f := range e.m.Funcs {
		if f.Linkage == ir.External || f.Body.First.Op != ir.OpVar && len(e.m.Globals) == 0 {
			continue
		}
		locals := e.infoOf(f).placements
		f.Body.Walk(func(v *ir.Value) {
			eachDemand(v, func(root *ir.Value, at placement) {
				where := &locals[root.ID]
				if root.Op == ir.OpGlobal {
					where = &e.globalInfo(e.m.Globals[root.Imm]).placement
				}
				*where = max(*where, at)
			})
		})
	}
}

// checkUnrolled reports the [unroll] loops that are left.
func (p *program) checkUnrolled(f *ir.Func) {
	const message = "could not unroll loop: its bound could not be deduced at compile time"
	f.Body.Walk(func(v *ir.Value) {
		if v.Op != ir.OpLoop || v.Region.Hint != ir.HintUnroll || p.m.Target.SPIRV() {
			return
		}
		var d *diag.Diagnostic
		if p.m.Target.Language == target.HLSL2016 {
			d = p.diags.Warnf(diag.Kind{}, repeatedCode(v), message)
		} else {
			d = p.diags.Errorf(repeatedCode(v), message)
		}
		d.Notef(v.Pos, "use [unroll(n)] on this loop to give an explicit count")
	})
}

// repeatedCode returns the place that dxc blames for a loop: the first thing
// after its test that does more than step a counter, or else the loop itself.
func repeatedCode(loop *ir.Value) source.Pos {
	tested := false
	for v := range loop.Region.Arms[0].All() {
		isStep := len(v.Args) == 2 && v.Args[0].Op == ir.OpPhi && v.Args[1].IsConst()
		if tested && !isStep && !v.Op.IsJump() {
			return v.Pos
		}
		_, isTest := asGuard(v)
		tested = tested || isTest
	}
	return loop.Pos
}
