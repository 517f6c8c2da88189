package opt

import "github.com/hlslc/hlslc/ir"

// maxUndecidedIterations bounds the iterations of an unrolled loop in which no
// test for leaving it is a constant. Past it, the loop has no known bound.
const maxUndecidedIterations = 1024

func (e *evaluator) loop(fr *frame, v *ir.Value) {
	defer e.labels.release(e.labels.arenaMark)
	if v.Region.Hint == ir.HintUnroll && !fr.info.keepRolled[v] {
		e.unroll(fr, v)
	} else {
		e.rolled(fr, v)
	}
}

// unroll evaluates the body until it no longer repeats, or as often as
// [unroll(n)] allows.
func (e *evaluator) unroll(fr *frame, v *ir.Value) {
	r := v.Region
	body := &r.Arms[0]
	end := e.open(ir.OpBlock, 1)
	e.enterArm(end, 0)
	fr.slots[v.ID] = slot{end: end}
	fr.bind(r.Head.Phis, e.phiOperands(nil, fr, r.Head.Phis, 0))
	repeatsAtEnd := len(r.Head.Jumps) == 1 && r.Head.Jumps[0] == body.Last

	e.unrolled = true
	outer := e.unrolling
	e.unrolling = unrolling{end: end, pos: v}
	for n, undecided := uint32(0), 0; e.live(); n++ {
		if n == r.Count && n > 0 {
			e.jump(end)
			break
		}
		if e.iterations++; e.iterations > maxIterations {
			e.tooLarge(v)
		}
		e.unrolling.decided = false
		mark := e.markLocals()
		if repeatsAtEnd {
			e.run(fr, body)
		} else {
			e.iteration(fr, v)
		}
		e.releaseLocals(mark)
		if !e.unrolling.decided && r.Count == 0 {
			if undecided++; undecided > maxUndecidedIterations {
				fr.info.keepLoop(v)
				e.retry, e.stopped = true, true
			}
		}
	}
	e.unrolling = outer
	fr.bind(r.End.Phis, e.close(end))
}

// iteration evaluates a loop's body as a block that each repeat exits.
func (e *evaluator) iteration(fr *frame, v *ir.Value) {
	defer e.labels.release(e.labels.arenaMark)
	next := e.open(ir.OpBlock, 1)
	fr.slots[v.ID].head = next
	e.enterArm(next, 0)
	e.run(fr, &v.Region.Arms[0])
	fr.bind(v.Region.Head.Phis, e.close(next))
}

// unrolling is the innermost loop that is being unrolled.
type unrolling struct {
	end *label
	pos *ir.Value
	// decided is set when a constant condition has kept this iteration in the loop.
	decided bool
}

// noteExitTest is told of an arm that a constant condition skips.
func (e *evaluator) noteExitTest(fr *frame, skipped *ir.Block) {
	if last := skipped.Last; e.unrolling.end != nil && last.Op == ir.OpExit && last.Region.Owner.Op == ir.OpLoop {
		e.unrolling.decided = e.unrolling.decided || fr.slots[last.Region.Owner.ID].end == e.unrolling.end
	}
}

// rolled evaluates the body once, with a phi for whatever it may change.
func (e *evaluator) rolled(fr *frame, v *ir.Value) {
	r := v.Region
	end := e.open(ir.OpLoop, 1)
	end.region.Hint = r.Hint
	head := e.newLabel(end.region, ir.OpRepeat)
	fr.slots[v.ID] = slot{end: end, head: head}
	cy := &cycle{region: end.region}

	phis := make([]*carried, len(r.Head.Phis))
	for i, phi := range r.Head.Phis {
		phis[i] = &carried{cycle: cy, incoming: append(make([]value, 0, 2), e.arg(fr, phi.Args[0]))}
		fr.slots[phi.ID].value = phis[i].value(e, phi.Type)
	}
	e.enterArm(end, 0)
	variables := e.carryVariables(fr, v, cy)
	e.writes++
	e.fences++
	e.run(fr, &r.Arms[0])
	if e.stopped {
		return
	}

	for i, x := range head.results {
		c := phis[i%len(phis)]
		c.incoming = append(c.incoming, x)
	}
	visit := e.serial()
	for i, c := range variables {
		c.variable.visit, c.variable.row = visit, int32(i)
	}
	for _, b := range head.saved {
		if b.variable.visit == visit {
			c := variables[b.variable.row]
			c.incoming = append(c.incoming, b.value)
		}
	}
	cy.closed = true
	for _, c := range cy.waiting {
		e.setOperands(c.phi, c.operands(e))
	}
	fr.bind(r.End.Phis, e.close(end))
}

// carryVariables gives each variable that the loop may write a value that
// stands for any iteration's.
func (e *evaluator) carryVariables(fr *frame, loop *ir.Value, cy *cycle) []*carried {
	var variables []*carried
	visit := e.serial()
	for _, root := range e.loopWrites(fr.info, loop) {
		p := e.rootPlace(fr, root)
		if flat, ok := p.memory.(*flatMemory); ok {
			flat.forget()
		}
		if v := p.variable; v != nil && v.visit != visit {
			v.visit = visit
			c := &carried{cycle: cy, variable: v, incoming: append(make([]value, 0, 2), v.current)}
			variables = append(variables, c)
			e.assign(v, c.value(e, v.current.typ()))
		}
	}
	return variables
}

// cycle is a loop of the output.
type cycle struct {
	region *ir.Region
	// closed is set once the values at the repeats are known. Until then, phis
	// wait for their operands.
	closed  bool
	waiting []*carried
}

// carried is a value at the top of a loop, or a part of one.
type carried struct {
	cycle    *cycle
	variable *variable
	whole    *carried
	index    int
	// incoming has the value on entry and at each repeat.
	incoming []value
	phi      *ir.Value
}

func (c *carried) value(e *evaluator, t *ir.Type) value {
	r := c.cycle.region
	if t.IsComposite() {
		return e.lazy(t, c, r.Owner.ID+1)
	}
	c.phi = e.phi(&r.Head, t, r.Owner, r.Owner.ID+1)
	if !c.cycle.closed {
		c.cycle.waiting = append(c.cycle.waiting, c)
	}
	return leaf(c.phi)
}

func (c *carried) part(e *evaluator, of *node, i int) value {
	part := &carried{cycle: c.cycle, whole: c, index: i}
	// The operands may lead back to this part, so it is recorded first.
	of.parts[i] = part.value(e, of.typ.Part(i))
	if part.phi != nil && c.cycle.closed {
		e.setOperands(part.phi, part.operands(e))
	}
	return of.parts[i]
}

func (c *carried) operands(e *evaluator) []value {
	if c.incoming == nil {
		whole := c.whole.operands(e)
		parts := e.parts.take(len(whole))
		for i, x := range whole {
			parts[i] = e.part(x, c.index)
		}
		c.incoming = parts
	}
	return c.incoming
}
