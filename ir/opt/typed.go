package opt

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// typedMemory is memory that keeps its type in the output, because something
// outside the function sees it: a parameter, a record, a variable whose address
// is passed on, or a Vulkan buffer. A place's index is the pointer itself.
type typedMemory struct {
	// global stands for the pointer of a place that has none, since a global's
	// place outlives any scope that a pointer could be defined in.
	global   *ir.Global
	readOnly bool
}

func (e *evaluator) typedPlace(pointer *ir.Value, readOnly bool) *place {
	return e.places.add(place{typ: pointer.Type.Elem, memory: &typedMemory{readOnly: readOnly}, index: pointer})
}

func (m *typedMemory) pointer(e *evaluator, p *place) *ir.Value {
	if p.index == nil {
		return e.globalPointer(m.global)
	}
	return p.index
}

func (m *typedMemory) version(e *evaluator) int32 {
	if m.readOnly {
		return 0
	}
	return e.writes
}

func (m *typedMemory) advance(e *evaluator, p *place, s step) bool {
	whole := m.pointer(e, p)
	t := e.m.Types.Pointer(e.stepType(p.typ, s), whole.Type.Space)
	if p.typ.Kind == ir.KindStruct {
		p.index = e.number(ir.OpField, t, uint64(s.part), 0, whole)
	} else {
		p.index = e.number(ir.OpIndex, t, 0, 0, whole, e.sum(s.index, s.part))
	}
	return true
}

func (m *typedMemory) load(e *evaluator, p *place) value {
	pointer := m.pointer(e, p)
	switch {
	case p.typ.Kind == ir.KindMatrix:
		return e.loadEach(p)
	case p.typ.Kind >= ir.KindHandle && pointer.Type.Space >= ir.SpaceConstant:
		return leaf(e.m.Undef(p.typ))
	}
	return e.explode(e.number(ir.OpLoad, p.typ.Value(), 0, m.version(e), pointer))
}

func (m *typedMemory) store(e *evaluator, p *place, x value) {
	pointer := m.pointer(e, p)
	switch {
	case p.typ.Kind == ir.KindMatrix:
		e.storeEach(p, x)
	case x.isUndef() && pointer.Type.Space != ir.SpaceStorage:
	default:
		e.emit(ir.OpStore, ir.Void, 0, pointer, e.operand(x))
	}
}

func (m *typedMemory) atomic(e *evaluator, p *place, v *ir.Value, operands []*ir.Value) *ir.Value {
	for p.typ.HasComponents() {
		p = e.step(p, step{})
	}
	pointer := m.pointer(e, p)
	if space := pointer.Type.Space; space == ir.SpaceFunction || space == ir.SpacePrivate || m.readOnly {
		return nil
	}
	return e.emit(ir.OpAtomic, v.Type, v.Imm, slices.Insert(operands, 0, pointer)...)
}

// escape returns a real pointer to p, of a type like t, for an operation or a
// call to use.
func (e *evaluator) escape(p *place, t *ir.Type) *ir.Value {
	root := p.root()
	switch m := root.memory.(type) {
	case *typedMemory:
		return m.pointer(e, p)
	case *flatMemory:
		e.demand(m.placement, inTypedMemory)
	case nil:
		e.demand(root.variable.placement, inTypedMemory)
	default:
		// A buffer has no pointers, so the operation gets a copy to read.
		temporary := e.allocate(p.typ.Value(), e.pos)
		e.store(e.typedPlace(temporary, false), e.load(p))
		return temporary
	}
	return e.detached(ir.OpParam, t)
}
