package opt

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// signatureMemory is a shader's inputs or outputs. A place's address counts
// rows, its column is the element, and its count the element's column.
type signatureMemory struct {
	signature ir.Signature
	// vertex is nil until the outermost array of a vertex array has been indexed.
	vertex *ir.Value
}

func (e *evaluator) signaturePlace(v *ir.Value) *place {
	signature, element := v.Slot()
	m := &signatureMemory{signature: signature}
	if v.Op == ir.OpSignaturePtr {
		m.vertex = e.absent()
	}
	return e.places.add(place{typ: v.Type.Elem, memory: m, column: uint32(element)})
}

func (m *signatureMemory) isIndices() bool { return m.signature == ir.SigIndices }

func (m *signatureMemory) version(e *evaluator) int32 { return e.signatureVersion(m.signature) }

func (e *evaluator) signatureVersion(s ir.Signature) int32 {
	switch {
	case s == ir.SigInput,
		s == ir.SigOutput && e.root.Linkage == ir.PatchConstant,
		s == ir.SigPatchConstant && e.root.Entry != nil && e.root.Entry.Stage == target.Domain:
		return 0
	}
	return e.writes
}

func (m *signatureMemory) advance(e *evaluator, p *place, s step) bool {
	switch t := p.typ; {
	case m.vertex == nil:
		p.memory = &signatureMemory{m.signature, e.sum(s.index, s.part)}
	case m.isIndices():
		return false
	case t.Kind == ir.KindStruct:
		p.column += t.Fields[s.part].Offset
	case t.Kind == ir.KindArray, t.Kind == ir.KindMatrix && t.RowMajor:
		e.scale(p, uint32(stepCount(t)), s)
	case t.Kind == ir.KindVector && t.Stride != 0: // a row of a column-major matrix
		column := p.count
		e.scale(p, t.Len, s)
		p.count = column
	case s.index != nil:
		return false
	default:
		p.count = s.part
	}
	return true
}

func (m *signatureMemory) load(e *evaluator, p *place) value {
	switch {
	case m.isIndices():
		e.fail(e.pos, "a mesh shader's indices must be written whole, and cannot be read")
		return leaf(e.m.Undef(p.typ.Value()))
	case p.typ.HasComponents():
		return e.loadEach(p)
	}
	slot := ir.Slot(m.signature, int(p.column))
	return leaf(e.number(ir.OpLoadInput, p.typ.Value(), slot, m.version(e), e.sum(p.index, p.offset), e.i32(p.count), m.vertex))
}

func (m *signatureMemory) store(e *evaluator, p *place, x value) {
	if p.typ.HasComponents() && !m.isIndices() {
		e.storeEach(p, x)
		return
	}
	if isUnset(m.signature, x.leaf) {
		return
	}
	slot := ir.Slot(m.signature, int(p.column))
	e.emit(ir.OpStoreOutput, ir.Void, slot, e.sum(p.index, p.offset), e.i32(p.count), m.vertex, e.operand(x))
}

// isUnset reports whether an output can go unwritten. The validator wants every
// tessellation factor stored, even one that the shader never sets.
func isUnset(s ir.Signature, v *ir.Value) bool {
	return v != nil && v.IsUndef() && s != ir.SigPatchConstant
}

// signatureAccess splits a load of an input or a store to an output into scalars.
func (e *evaluator) signatureAccess(fr *frame, v *ir.Value) {
	signature, _ := v.Slot()
	if signature == ir.SigIndices {
		e.opaque(fr, v)
		return
	}
	row, column, vertex := e.scalarArg(fr, v.Args[0]), uint32(v.Args[1].Imm), e.scalarArg(fr, v.Args[2])
	if v.Op == ir.OpLoadInput {
		fr.slots[v.ID].value = e.build(v.Type, func(i int) value {
			return leaf(e.number(v.Op, v.Type.Scalar(), v.Imm, e.signatureVersion(signature), row, e.i32(column+uint32(i)), vertex))
		})
		return
	}
	x := e.arg(fr, v.Args[3])
	for i := range x.typ().Parts() {
		if component := e.scalar(x, i); !isUnset(signature, component) {
			e.emit(v.Op, ir.Void, v.Imm, row, e.i32(column+uint32(i)), vertex, component)
		}
	}
}
