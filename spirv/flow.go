package spirv

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// An IR jump may leave any number of constructs. SPIR-V can leave only the innermost loop,
// the innermost switch inside that, or an if from the top level of an arm. So a labelled
// block becomes a switch with one arm, as does an if that is left from deeper inside, and a
// longer jump goes in hops: it breaks out of what it can, and the merge block sends it on.
//
//	loop A {                     loop A {
//	  loop B {                     loop B {
//	    if x { exit A }              if x { break }   ; with way = A
//	    if y { exit B }              if y { break }   ; with way = B
//	  }                            }
//	  ...                          if phi(way == A) { break }
//
// The way and the values for the target's phis travel in phis, so no variable is needed.

// destination is the label that a jump is bound for.
type destination struct {
	region *ir.Region
	repeat bool
}

func (d destination) phis() []*ir.Value {
	if d.repeat {
		return d.region.Head.Phis
	}
	return d.region.End.Phis
}

// arrival is an edge into a merge block or a continue target.
type arrival struct {
	from   id
	to     destination
	values []id // for the destination's phis
}

// scope is an open construct of SPIR-V.
type scope struct {
	parent *scope
	region *ir.Region // nil for an if whose exits belong to the switch around it
	merge  id
	// next is the continue target of a loop, and zero for anything else.
	next           id
	breakable      bool
	exits, repeats []arrival
}

func (e *emitter) open(r *ir.Region, breakable bool) *scope {
	e.scope = &scope{parent: e.scope, region: r, merge: e.newID(), breakable: breakable}
	return e.scope
}

func (e *emitter) start(label id) {
	e.label = label
	e.body.Add(spv.OpLabel, label)
}

// jump records the edge for an IR jump, and returns the block to branch to.
func (e *emitter) jump(v *ir.Value) id {
	to := destination{v.Region, v.Op == ir.OpRepeat}
	values := make([]id, len(to.phis()))
	for i, phi := range to.phis() {
		values[i] = e.value(phi.Args[e.ids[v.ID]])
	}
	return e.hop(to, values)
}

// hop records an edge that goes as far towards a destination as SPIR-V allows.
func (e *emitter) hop(to destination, values []id) id {
	var barrier *scope
	s := e.scope
	for ; s.region != to.region && (barrier == nil || barrier.next == 0); s = s.parent {
		if s.next != 0 || s.breakable && barrier == nil {
			barrier = s
		}
	}
	if barrier != nil && (barrier.next != 0 || s.next == 0) {
		s = barrier
	}
	a := arrival{e.label, to, values}
	if s.region == to.region && to.repeat {
		s.repeats = append(s.repeats, a)
		return s.next
	}
	s.exits = append(s.exits, a)
	return s.merge
}

// structure translates a construct, and reports whether control can reach what follows it.
func (e *emitter) structure(v *ir.Value) bool {
	r := v.Region
	for i, jump := range r.End.Jumps { // a jump has no value, so its id holds its operand's place
		e.ids[jump.ID] = id(i)
	}
	for i, jump := range r.Head.Jumps {
		e.ids[jump.ID] = id(i + 1)
	}
	switch {
	case v.Op == ir.OpLoop:
		e.loop(r)
	case v.Op == ir.OpSwitch:
		e.branchMany(v)
	case v.Op == ir.OpIf && exitsOnlyFromArms(r):
		e.branch(v, r)
	case v.Op == ir.OpBlock && len(r.End.Jumps) == 0:
		e.block(&r.Arms[0])
		return false
	default:
		body := e.newID()
		e.body.Add(spv.OpSelectionMerge, e.open(r, true).merge, 0)
		e.body.Add(spv.OpSwitch, e.uint(0), body)
		if e.start(body); v.Op == ir.OpBlock {
			e.block(&r.Arms[0])
		} else {
			e.branch(v, nil)
			e.close()
		}
	}
	return e.close()
}

func isExit(v *ir.Value, r *ir.Region) bool { return v != nil && v.Op == ir.OpExit && v.Region == r }

func exitsOnlyFromArms(r *ir.Region) bool {
	return len(r.End.Jumps) == int(word(isExit(r.Arms[0].Last, r))+word(isExit(r.Arms[1].Last, r)))
}

func selectionControl(hint ir.Hint) id {
	switch hint {
	case ir.HintFlatten:
		return spv.SelectionFlatten
	case ir.HintBranch:
		return spv.SelectionDontFlatten
	}
	return 0
}

// branch opens an if, whose merge block stands for the end of owner.
func (e *emitter) branch(v *ir.Value, owner *ir.Region) {
	condition, arms, s := e.value(v.Args[0]), v.Region.Arms, e.open(owner, false)
	var labels [2]id
	empty := slices.IndexFunc(arms, func(arm ir.Block) bool { return isExit(arm.First, owner) })
	for i := range arms {
		if i == empty {
			labels[i] = e.jump(arms[i].First)
		} else {
			labels[i] = e.newID()
		}
	}
	e.body.Add(spv.OpSelectionMerge, s.merge, selectionControl(v.Region.Hint))
	e.body.Add(spv.OpBranchConditional, condition, labels[0], labels[1])
	for i := range arms {
		if i != empty {
			e.start(labels[i])
			e.block(&arms[i])
		}
	}
}

// branchMany opens a switch.
func (e *emitter) branchMany(v *ir.Value) {
	r, selector, n := v.Region, e.value(v.Args[0]), e.numberOf(v.Args[0].Type)
	labels := make([]id, len(r.Arms))
	labels[0] = e.newID()
	operands := []id{selector, labels[0]}
	if n != u32 { // cases of other widths are told apart by their positions
		operands[0] = e.uint(uint32(len(r.Cases)))
	}
	for i, c := range r.Cases {
		if labels[c.Arm] == 0 {
			labels[c.Arm] = e.newID()
		}
		if n != u32 {
			equal := e.op(equality(n), e.scalar(boolean), selector, e.constant(n, c.Value))
			operands[0], c.Value = e.op(spv.OpSelect, e.scalar(u32), equal, e.uint(uint32(i)), operands[0]), uint64(i)
		}
		operands = append(operands, id(c.Value), labels[c.Arm])
	}
	e.body.Add(spv.OpSelectionMerge, e.open(r, true).merge, selectionControl(r.Hint))
	if e.fits(operands) {
		e.body.Add(spv.OpSwitch, operands...)
	}
	for i, label := range labels {
		if label != 0 {
			e.start(label)
			e.block(&r.Arms[i])
		}
	}
}

func (e *emitter) loop(r *ir.Region) {
	s, before, header, body := e.open(r, true), e.label, e.newID(), e.newID()
	s.next = e.newID()
	phis := r.Head.Phis
	initial, carried := make([]id, len(phis)), make([]id, len(phis))
	for i, phi := range phis {
		initial[i], carried[i] = e.value(phi.Args[0]), e.newID()
	}
	e.body.Add(spv.OpBranch, header)
	e.start(header)
	for i, phi := range phis {
		e.ids[phi.ID] = e.op(spv.OpPhi, e.valueType(phi.Type), initial[i], before, carried[i], s.next)
	}
	var control id
	switch r.Hint {
	case ir.HintUnroll:
		control = spv.LoopUnroll
	case ir.HintLoop, ir.HintFastOpt:
		control = spv.LoopDontUnroll
	}
	e.body.Add(spv.OpLoopMerge, s.merge, s.next, control)
	e.body.Add(spv.OpBranch, body)
	e.start(body)
	e.block(&r.Arms[0])

	e.start(s.next)
	for i, phi := range phis {
		if t := e.valueType(phi.Type); len(s.repeats) == 0 {
			e.declarations.Define(spv.OpUndef, t, carried[i])
		} else if operands := phiOperands(s.repeats, func(a *arrival) id { return a.values[i] }); e.fits(operands) {
			e.body.Define(spv.OpPhi, t, carried[i], operands...)
		}
	}
	e.body.Add(spv.OpBranch, header)
}

func phiOperands(arrivals []arrival, value func(*arrival) id) []id {
	operands := make([]id, 0, 2*len(arrivals))
	for i := range arrivals {
		operands = append(operands, value(&arrivals[i]), arrivals[i].from)
	}
	return operands
}

// close emits the merge block of the innermost scope, sends on the jumps that only pass
// through it, and reports whether any stay.
func (e *emitter) close() bool {
	s := e.scope
	e.scope = s.parent
	e.start(s.merge)
	if len(s.exits) == 0 {
		e.body.Add(spv.OpUnreachable)
		return false
	}
	own := destination{region: s.region}
	var ways []destination // with the construct's own end last
	for _, a := range s.exits {
		if a.to != own && !slices.Contains(ways, a.to) {
			ways = append(ways, a.to)
		}
	}
	if slices.ContainsFunc(s.exits, func(a arrival) bool { return a.to == own }) {
		ways = append(ways, own)
	}
	values := make([][]id, len(ways))
	for i, to := range ways {
		values[i] = e.mergeValues(s.exits, to)
	}
	last := len(ways) - 1
	taken := make([]id, last)
	for i := range taken {
		taken[i] = e.op(spv.OpPhi, e.scalar(boolean), phiOperands(s.exits, func(a *arrival) id {
			return e.constant(boolean, uint64(word(a.to == ways[i])))
		})...)
	}
	for i, condition := range taken {
		rest := e.newID()
		e.body.Add(spv.OpBranchConditional, condition, e.hop(ways[i], values[i]), rest)
		e.start(rest)
	}
	if ways[last] != own {
		e.body.Add(spv.OpBranch, e.hop(ways[last], values[last]))
		return false
	}
	for i, phi := range own.phis() {
		e.ids[phi.ID] = values[last][i]
	}
	return true
}

// mergeValues returns the values that arrive for the phis of one destination.
func (e *emitter) mergeValues(arrivals []arrival, to destination) []id {
	if len(arrivals) == 1 {
		return arrivals[0].values
	}
	values := make([]id, len(to.phis()))
	for i, phi := range to.phis() {
		t := e.valueType(phi.Type)
		values[i] = e.op(spv.OpPhi, t, phiOperands(arrivals, func(a *arrival) id {
			if a.to != to {
				return e.undefined(t)
			}
			return a.values[i]
		})...)
	}
	return values
}

// when emits code under a condition. then reports whether it leaves its block open.
func (e *emitter) when(condition id, then func() (open bool)) {
	body, merge := e.newID(), e.newID()
	e.body.Add(spv.OpSelectionMerge, merge, 0)
	e.body.Add(spv.OpBranchConditional, condition, body, merge)
	if e.start(body); then() {
		e.body.Add(spv.OpBranch, merge)
	}
	e.start(merge)
}
