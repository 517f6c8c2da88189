package opt

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// label collects the state at each jump to one label of the output.
type label struct {
	region *ir.Region
	op     ir.Op // OpExit or OpRepeat
	// start is the first ID inside the construct, and segment its first segment.
	start, segment int32
	trail          int
	scope          scopeMark
	outerBlock     *ir.Block
	outerSegment   int32

	// saved has the variables that differ, at a jump, from their values on entry.
	saved []binding
	// results has, for each jump in turn, the values of the source's phis or of
	// the inlined function's result.
	results []value
	// lastBlock holds the latest jump, just after beforeLast.
	lastBlock  *ir.Block
	beforeLast *ir.Value
}

type binding struct {
	variable *variable
	value    value
	jump     int
}

// open starts a construct of the output. It joins its block when it is closed.
func (e *evaluator) open(op ir.Op, arms int, args ...*ir.Value) *label {
	owner := e.detached(op, ir.Void, args...)
	return e.newLabel(ir.NewRegion(owner, arms), ir.OpExit)
}

func (e *evaluator) newLabel(r *ir.Region, op ir.Op) *label {
	l := &e.labels.take(1)[0]
	*l = label{region: r, op: op, start: r.Owner.ID + 1, segment: e.serial(), trail: len(e.trail),
		scope: e.enterScope(), outerBlock: e.block, outerSegment: e.segment,
		saved: l.saved[:0], results: l.results[:0]}
	return l
}

// enterArm moves to arm i, with the state that held before the construct.
func (e *evaluator) enterArm(l *label, i int) {
	e.undo(l.trail)
	e.leaveScope(l.scope)
	e.block, e.segment = &l.region.Arms[i], e.serial()
	e.controlChanged()
}

func (e *evaluator) controlChanged() {
	e.epoch++
	e.straightSince = e.f.NumValues
}

// jump ends the current block. The caller has added its results to the label.
func (e *evaluator) jump(l *label) {
	l.lastBlock, l.beforeLast = e.block, e.block.Last
	v := e.detached(l.op, ir.Void)
	v.Region = l.region
	target := v.Target()
	v.Imm = uint64(len(target.Jumps))
	target.Jumps = append(target.Jumps, v)
	e.block.Append(v)

	visit := e.serial()
	for _, c := range e.trail[l.trail:] {
		if x := c.variable; x.visit != visit && x.declared < l.segment {
			x.visit = visit
			l.saved = append(l.saved, binding{x, x.current, int(v.Imm)})
		}
	}
	e.controlChanged()
}

// close ends a construct, merges the variables, and returns the merged results,
// which last until the next construct opens.
func (e *evaluator) close(l *label) []value {
	r := l.region
	e.undo(l.trail)
	e.block, e.segment = l.outerBlock, l.outerSegment
	e.controlChanged()
	if arm := onlyExitingArm(l); arm >= 0 {
		e.continueWithArm(l, arm)
		for _, b := range l.saved {
			e.assign(b.variable, b.value)
		}
		return l.results
	}
	e.leaveScope(l.scope)
	e.block.Append(r.Owner)
	jumps := len(r.End.Jumps)
	if jumps == 0 {
		return nil
	}

	// Lay out a row for each variable, with its value at each jump.
	visit := e.serial()
	rows, changed := e.rows[:0], e.changed[:0]
	for _, b := range l.saved {
		v := b.variable
		if v.visit != visit {
			v.visit, v.row = visit, int32(len(rows))
			changed = append(changed, v)
			for range jumps {
				rows = append(rows, v.current)
			}
		}
		rows[int(v.row)+b.jump] = b.value
	}
	for _, v := range changed {
		e.assign(v, e.join(r, rows[v.row:][:jumps]))
	}
	count := len(l.results) / jumps
	for i := range count {
		rows = rows[:0]
		for j := range jumps {
			rows = append(rows, l.results[j*count+i])
		}
		l.results[i] = e.join(r, rows)
	}
	e.rows, e.changed = rows, changed
	return l.results[:count]
}

// onlyExitingArm returns the arm of a block or if whose own last instruction is
// the one way out, or -1.
func onlyExitingArm(l *label) int {
	r := l.region
	if op := r.Owner.Op; len(r.End.Jumps) == 1 && (op == ir.OpBlock || op == ir.OpIf) {
		for i := range r.Arms {
			if l.lastBlock == &r.Arms[i] {
				return i
			}
		}
	}
	return -1
}

// continueWithArm moves an arm's code to after its construct, where its values
// stay in scope and need no phis. Nothing is left of a block.
func (e *evaluator) continueWithArm(l *label, i int) {
	r := l.region
	arm := &r.Arms[i]
	if r.Owner.Op == ir.OpIf {
		e.block.Append(r.Owner)
		if i == 0 { // the other arm came last, and its scope is the open one
			e.leaveScope(l.scope)
			e.assume(r.Owner.Args[0], true)
		}
	}
	if l.beforeLast != nil {
		l.beforeLast.Next = nil
		appendAll(e.block, ir.Block{First: arm.First, Last: l.beforeLast})
		arm.First = arm.Last
	}
}

// appendAll moves the instructions of from to the end of b.
func appendAll(b *ir.Block, from ir.Block) {
	switch {
	case from.First == nil:
	case b.First == nil:
		*b = from
	default:
		b.Last.Next, b.Last = from.First, from.Last
	}
}

// join merges the values that the jumps to r's end bring.
func (e *evaluator) join(r *ir.Region, incoming []value) value {
	only, same := incoming[0], true
	for _, x := range incoming[1:] {
		if only.isUndef() {
			only = x
		}
		same = same && (x == only || x.isUndef())
	}
	t := only.typ()
	switch {
	case same && e.born(only) <= r.Owner.ID:
		return only
	case t.IsComposite():
		kept := e.parts.take(len(incoming))
		copy(kept, incoming)
		return e.lazy(t, e.merges.add(merge{r, kept}), r.Owner.ID)
	}
	phi := e.phi(&r.End, t, r.Owner, r.Owner.ID)
	e.setOperands(phi, incoming)
	return leaf(phi)
}

func (e *evaluator) phi(l *ir.Label, t *ir.Type, owner *ir.Value, born int32) *ir.Value {
	phi := e.detached(ir.OpPhi, t)
	phi.Pos, phi.Site, phi.Region = owner.Pos, owner.Site, owner.Region
	e.facts[phi.ID].born = born
	l.Phis = append(l.Phis, phi)
	return phi
}

func (e *evaluator) setOperands(phi *ir.Value, incoming []value) {
	phi.Args = e.m.Operands(len(incoming))
	for i, x := range incoming {
		phi.Args[i] = x.leaf
	}
}

// merge is the origin of a composite that differs between the jumps to a label.
type merge struct {
	region   *ir.Region
	incoming []value
}

func (m *merge) part(e *evaluator, _ *node, i int) value {
	var few [4]value
	parts := slices.Grow(few[:0], len(m.incoming))
	for _, x := range m.incoming {
		parts = append(parts, e.part(x, i))
	}
	return e.join(m.region, parts)
}
