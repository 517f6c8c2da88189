package opt

import (
	"strconv"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// place is what the evaluator knows of a pointer. It is one of three things:
//
//   - a variable that lives in values;
//   - an address in some memory, which that memory has worked out step by step;
//   - a step from another place that has no address of its own, such as a field
//     of a variable or a computed component of a cbuffer's vector. It is read by
//     reading the whole, and written by writing the whole back.
type place struct {
	typ *ir.Type
	// variable is set on a variable and on every step from one.
	variable *variable

	whole *place
	step  step

	memory memory
	// The address is index plus offset. Each memory says what they count, and
	// what column and count are.
	index                 *ir.Value
	offset, column, count uint32
}

// step selects a field, an element, a component or a row.
type step struct {
	part  uint32
	index *ir.Value // replaces part if it is not a constant
}

// memory is a kind of storage.
type memory interface {
	// advance moves the address p, whose type is still the whole's, by one step.
	// It reports false if the part has no address.
	advance(e *evaluator, p *place, s step) bool
	// load and store access anything but an array or a struct.
	load(e *evaluator, p *place) value
	store(e *evaluator, p *place, x value)
	// version changes whenever the contents may have.
	version(e *evaluator) int32
}

// Arrays up to these sizes are indexed by selects, which is cheaper than memory.
const (
	maxSelectedElements = 4
	maxSelectedLeaves   = 8
)

// maxPromotedLeaves bounds the variables that are tried in values.
const maxPromotedLeaves = 1 << 14

// indexStep returns the step that an index makes from p.
func (e *evaluator) indexStep(p *place, index *ir.Value) step {
	switch {
	case index.ID != 0:
		return step{index: index}
	case p.typ.Kind == ir.KindArray || index.Imm < uint64(stepCount(p.typ)):
		return step{part: uint32(index.Imm)}
	}
	if _, inCBuffer := p.memory.(*rowMemory); inCBuffer && p.typ.Kind == ir.KindVector {
		e.fail(e.pos, "index "+strconv.FormatInt(index.Int(), 10)+" is out of bounds for a vector in a constant buffer")
	}
	return step{} // what it reaches is undefined, but it must be something
}

// stepCount returns how many elements, components or rows t has.
func stepCount(t *ir.Type) int {
	if t.Kind == ir.KindMatrix {
		return t.Rows()
	}
	return t.Parts()
}

func (e *evaluator) stepType(whole *ir.Type, s step) *ir.Type {
	if whole.Kind == ir.KindMatrix {
		return e.m.Types.Row(whole)
	}
	return whole.Part(int(s.part))
}

func (e *evaluator) step(p *place, s step) *place {
	next := e.places.add(*p)
	if p.memory == nil || !p.memory.advance(e, next, s) {
		*next = place{variable: p.variable, whole: p, step: s}
	}
	next.typ = e.stepType(p.typ, s)
	return next
}

// scale multiplies p's address by n and adds a step, as when an array of
// arrays is flattened.
func (e *evaluator) scale(p *place, n uint32, s step) {
	if p.index != nil {
		p.index = e.binary(ir.OpMul, p.index, e.i32(n))
	}
	p.offset *= n
	p.count *= n
	e.shift(p, 1, s)
}

// shift adds a step of the given stride to p's address.
func (e *evaluator) shift(p *place, stride uint32, s step) {
	if s.index == nil {
		p.offset += s.part * stride
		return
	}
	base, offset := splitOffset(s.index)
	p.offset += uint32(offset) * stride
	e.addIndex(p, base, stride)
}

func (e *evaluator) addIndex(p *place, index *ir.Value, stride uint32) {
	term := e.binary(ir.OpMul, index, e.i32(stride))
	if p.index != nil {
		term = e.binary(ir.OpAdd, p.index, term)
	}
	p.index = term
}

// sum returns index, which may be nil, plus offset.
func (e *evaluator) sum(index *ir.Value, offset uint32) *ir.Value {
	if index == nil {
		return e.i32(offset)
	}
	return e.binary(ir.OpAdd, index, e.i32(offset))
}

func (e *evaluator) declare(v *ir.Value, where *placement) *place {
	t := v.Type.Elem
	if *where == inValues && t.IsAggregate() && e.leaves(t) > maxPromotedLeaves {
		*where = inFlatMemory
	}
	switch *where {
	case inFlatMemory:
		return e.places.add(place{typ: t, memory: &flatMemory{placement: where, pos: v.Pos}, count: 1})
	case inTypedMemory:
		return e.typedPlace(e.allocate(t, v.Pos), false)
	}
	x := e.variables.add(variable{current: leaf(e.m.Undef(t)), placement: where, declared: e.segment, logged: e.segment})
	return e.places.add(place{typ: t, variable: x})
}

// rootPlace returns the place of a write's root, which a callee may have named.
func (e *evaluator) rootPlace(fr *frame, root *ir.Value) *place {
	if root.Op == ir.OpGlobal {
		return e.global(e.m.Globals[root.Imm])
	}
	return e.placeArg(fr, root)
}

func (e *evaluator) load(p *place) value {
	switch {
	case p.whole != nil:
		return e.pick(e.load(p.whole), p)
	case p.variable != nil && *p.variable.placement != inValues:
		return e.unknown(p.typ) // so that its copies are not sent to memory too
	case p.variable != nil:
		return p.variable.current
	case p.typ.IsAggregate():
		return e.readLater(p)
	}
	return p.memory.load(e, p)
}

func (e *evaluator) store(p *place, x value) {
	switch {
	case p.variable != nil && *p.variable.placement != inValues:
	case p.whole != nil:
		e.storePart(p, x)
	case p.variable != nil:
		e.assign(p.variable, x)
	case p.typ.IsAggregate():
		e.storeEach(p, x)
	default:
		p.memory.store(e, p, x)
	}
}

// storeEach stores x a step at a time.
func (e *evaluator) storeEach(p *place, x value) {
	for i := 0; i < stepCount(p.typ) && !e.stopped; i++ {
		if e.steps++; e.steps > maxSteps || e.f.NumValues > maxInstructions {
			e.fail(e.pos, "this assignment is too large")
		}
		mark := e.places.arenaMark
		e.store(e.step(p, step{part: uint32(i)}), e.partOrRow(x, i))
		e.places.release(mark)
	}
}

// loadEach loads a vector or matrix a step at a time.
func (e *evaluator) loadEach(p *place) value {
	t := p.typ.Value()
	perStep := t.Parts() / stepCount(t)
	var current value
	return e.build(t, func(i int) value {
		if i%perStep == 0 {
			current = e.load(e.step(p, step{part: uint32(i / perStep)}))
		}
		return e.part(current, i%perStep)
	})
}

func (e *evaluator) partOrRow(x value, i int) value {
	t := x.typ()
	if t.Kind != ir.KindMatrix {
		return e.part(x, i)
	}
	return e.build(e.m.Types.Row(t), func(c int) value { return e.part(x, i*int(t.Cols)+c) })
}

func (e *evaluator) withPartOrRow(x value, i int, part value) value {
	t := x.typ()
	if t.Kind != ir.KindMatrix {
		return e.with(x, i, part)
	}
	for c := range int(t.Cols) {
		x = e.with(x, i*int(t.Cols)+c, e.part(part, c))
	}
	return x
}

// pick returns the part of x that p's step selects.
func (e *evaluator) pick(x value, p *place) value {
	t, index := x.typ(), p.step.index
	if index == nil {
		if t.Len != 0 && p.step.part >= t.Len {
			return e.outOfRange(x)
		}
		return e.partOrRow(x, int(p.step.part))
	}
	if t.Kind == ir.KindArray {
		if x.node != nil && x.node.origin == (unknown{}) {
			return e.unknown(p.typ.Value())
		}
		if from := e.stillInMemory(x); from != nil {
			return e.load(e.step(from, p.step))
		}
		if !e.isSelectable(t) && p.variable != nil {
			e.demand(p.variable.placement, inFlatMemory)
			return e.unknown(p.typ.Value())
		}
	}
	e.share(x)
	picked := e.partOrRow(x, 0)
	for i := 1; i < stepCount(t); i++ {
		picked = e.either(e.compare(ir.OpEq, index, e.i32(uint32(i))), e.partOrRow(x, i), picked)
	}
	return picked
}

// outOfRange returns what a constant index past the end of array x reads. No
// resource is there, except in HLSL 2016, whose unrolled loops lean on the first.
func (e *evaluator) outOfRange(x value) value {
	switch t := x.typ(); {
	case !holdsOnlyObjects(t):
		return leaf(e.m.Const(t.Elem, 0))
	case e.m.Target.Language == target.HLSL2016:
		return e.part(x, 0)
	default:
		return leaf(e.m.Undef(t.Elem))
	}
}

// isSelectable reports whether a computed index into an array becomes selects.
// Memory cannot hold objects, so theirs always does.
func (e *evaluator) isSelectable(t *ir.Type) bool {
	return t.Len <= maxSelectedElements && e.leaves(t) <= maxSelectedLeaves || holdsOnlyObjects(t)
}

func holdsOnlyObjects(t *ir.Type) bool {
	for t.Kind == ir.KindArray {
		t = t.Elem
	}
	return t.Kind >= ir.KindHandle
}

func (e *evaluator) storePart(p *place, x value) {
	t, index := p.whole.typ, p.step.index
	if out, ok := p.root().memory.(*signatureMemory); ok && !out.isIndices() {
		e.storeByBranching(p, func(part *place) { e.store(part, x) })
		return
	}
	if index != nil && t.Kind == ir.KindArray && !holdsOnlyObjects(t) && p.variable != nil {
		e.demand(p.variable.placement, inFlatMemory)
		return
	}
	whole := e.load(p.whole)
	switch {
	case index != nil:
		e.share(whole)
		for i := range stepCount(t) {
			hit := e.compare(ir.OpEq, index, e.i32(uint32(i)))
			whole = e.withPartOrRow(whole, i, e.either(hit, x, e.partOrRow(whole, i)))
		}
	case t.Len != 0 && p.step.part >= t.Len:
		return
	default:
		whole = e.withPartOrRow(whole, int(p.step.part), x)
	}
	e.store(p.whole, whole)
}

// storeByBranching serves memory that cannot be read back: it calls store with
// each address that p may be, under a test of the index.
func (e *evaluator) storeByBranching(p *place, store func(*place)) {
	if p.whole == nil {
		store(p)
		return
	}
	e.storeByBranching(p.whole, func(whole *place) {
		if p.step.index == nil {
			store(e.step(whole, p.step))
			return
		}
		for i := range uint32(stepCount(whole.typ)) {
			e.when(e.compare(ir.OpEq, p.step.index, e.i32(i)), func() { store(e.step(whole, step{part: i})) })
		}
	})
}

func (p *place) root() *place {
	for p.whole != nil {
		p = p.whole
	}
	return p
}

func (e *evaluator) atomic(fr *frame, v *ir.Value) {
	p := e.placeArg(fr, v.Args[0])
	for p.whole != nil && p.whole.typ.Parts() == 1 {
		p = p.whole
	}
	operands := make([]*ir.Value, 0, 2)
	for _, a := range v.Args[1:] {
		operands = append(operands, e.scalarArg(fr, a))
	}
	var old *ir.Value
	if m, ok := p.memory.(interface {
		atomic(e *evaluator, p *place, v *ir.Value, operands []*ir.Value) *ir.Value
	}); ok {
		old = m.atomic(e, p, v, operands)
	}
	if old == nil {
		e.fail(v.Pos, "atomic operation targets must be groupshared, a node record or a whole element of a UAV")
		return
	}
	e.fences++
	fr.slots[v.ID].value = leaf(old)
}
