package opt

import "github.com/hlslc/hlslc/ir"

// exitsOnlyAtEnds reports whether every exit of r is the last instruction of
// one of its arms. One such arm can be evaluated in line, with no label.
func exitsOnlyAtEnds(r *ir.Region) bool {
	n := 0
	for i := range r.Arms {
		if last := r.Arms[i].Last; last.Op == ir.OpExit && last.Region == r {
			n++
		}
	}
	return n == len(r.End.Jumps)
}

// onlyArm evaluates the one arm of construct v that runs.
func (e *evaluator) onlyArm(fr *frame, v *ir.Value, arm int) {
	r := v.Region
	if exitsOnlyAtEnds(r) {
		fr.slots[v.ID].end = nil
		e.run(fr, &r.Arms[arm])
		return
	}
	defer e.labels.release(e.labels.arenaMark)
	l := e.open(ir.OpBlock, 1)
	fr.slots[v.ID].end = l
	e.enterArm(l, 0)
	e.run(fr, &r.Arms[arm])
	fr.bind(r.End.Phis, e.close(l))
}

func (e *evaluator) branch(fr *frame, v *ir.Value) {
	r, cond := v.Region, e.scalarArg(fr, v.Args[0])
	if cond.ID == 0 {
		taken := int(1 - cond.Imm)
		e.noteExitTest(fr, &r.Arms[1-taken])
		e.onlyArm(fr, v, taken)
		return
	}
	first := 0
	if isNot(cond) {
		cond, first = cond.Args[0], 1
	}
	defer e.labels.release(e.labels.arenaMark)
	l := e.open(ir.OpIf, 2, cond)
	l.region.Hint = r.Hint
	fr.slots[v.ID].end = l
	for i := range 2 {
		e.enterArm(l, i)
		e.assume(cond, i == 0)
		e.run(fr, &r.Arms[i^first])
	}
	fr.bind(r.End.Phis, e.close(l))
}

func (e *evaluator) multiway(fr *frame, v *ir.Value) {
	r, selector := v.Region, e.scalarArg(fr, v.Args[0])
	if selector.ID == 0 || len(r.Cases) == 0 {
		taken := 0
		for _, c := range r.Cases {
			if c.Value == selector.Imm {
				taken = c.Arm
			}
		}
		e.onlyArm(fr, v, taken)
		return
	}
	defer e.labels.release(e.labels.arenaMark)
	l := e.open(ir.OpSwitch, len(r.Arms), selector)
	l.region.Hint, l.region.Cases = r.Hint, r.Cases
	fr.slots[v.ID].end = l
	for i := range r.Arms {
		e.enterArm(l, i)
		e.run(fr, &r.Arms[i])
	}
	fr.bind(r.End.Phis, e.close(l))
}

// follow evaluates a jump. Where its target has no label in the output, control
// just goes on, and the target's phis take this jump's values.
func (e *evaluator) follow(fr *frame, v *ir.Value) {
	target := &fr.slots[v.Region.Owner.ID]
	l, operand := target.end, int(v.Imm)
	if v.Op == ir.OpRepeat {
		l, operand = target.head, operand+1
	}
	phis := v.Target().Phis
	if l == nil {
		e.rows = e.phiOperands(e.rows[:0], fr, phis, operand)
		fr.bind(phis, e.rows)
		return
	}
	l.results = e.phiOperands(l.results, fr, phis, operand)
	e.jump(l)
}

func (e *evaluator) phiOperands(to []value, fr *frame, phis []*ir.Value, operand int) []value {
	for _, phi := range phis {
		to = append(to, e.arg(fr, phi.Args[operand]))
	}
	return to
}

// when makes an effect depend on a condition. It must not assign variables.
func (e *evaluator) when(cond *ir.Value, effect func()) {
	defer e.labels.release(e.labels.arenaMark)
	l := e.open(ir.OpIf, 2, cond)
	e.enterArm(l, 0)
	effect()
	e.jump(l)
	e.enterArm(l, 1)
	e.jump(l)
	e.close(l)
}
