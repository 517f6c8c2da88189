package opt

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
)

// rowSize is the size of a cbuffer's register, in bytes.
const rowSize = 16

func isWritable(handle *ir.Value) bool {
	return handle.Type.Resource == nil || handle.Type.Resource.Class == abi.UAV
}

// view is the part of a resource's memory that all kinds share.
type view struct {
	handle *ir.Value
	// status, while it is not nil, receives the status of the latest read.
	status *value
}

func (v *view) version(e *evaluator) int32 {
	if isWritable(v.handle) {
		return e.writes
	}
	return 0
}

// read emits a load that yields t, with its status if that is wanted.
func (v *view) read(e *evaluator, op ir.Op, t *ir.Type, imm uint64, args ...*ir.Value) *ir.Value {
	if v.status == nil {
		return e.emit(op, t, imm, args...)
	}
	pair := e.emit(op, e.m.Types.Checked(t), imm, args...)
	*v.status = leaf(e.extract(pair, 1))
	return e.extract(pair, 0)
}

func (v *view) asView() *view { return v }

func (e *evaluator) resourcePlace(fr *frame, v *ir.Value) *place {
	var args [3]*ir.Value
	for i, a := range v.Args {
		args[i] = e.operand(e.arg(fr, a))
	}
	handle := args[0]
	p := place{typ: v.Type.Elem}
	switch byteAddress := handle.Type.Resource.Kind == abi.RawBuffer; {
	case v.Op == ir.OpTexelPtr:
		p.memory = &texelMemory{view{handle: handle}, args[1], args[2]}
	case byteAddress:
		p.memory, p.index = &rawMemory{view: view{handle: handle}}, args[1]
	case e.m.Target.SPIRV():
		return e.typedPlace(e.number(v.Op, v.Type, 0, 0, args[:len(v.Args)]...), !isWritable(handle))
	case v.Op == ir.OpBufferPtr:
		p.memory = (*rowMemory)(handle)
	default:
		p.memory = &rawMemory{view{handle: handle}, args[1]}
	}
	return e.places.add(p)
}

func (e *evaluator) loadChecked(p *place, pair *ir.Type) value {
	// Memory that cannot be unmapped gives the status that says "mapped".
	results := [2]value{1: leaf(e.i32(1))}
	if m, ok := p.root().memory.(interface{ asView() *view }); ok {
		m.asView().status = &results[1]
		defer func() { m.asView().status = nil }()
	}
	results[0] = e.mapLeaves(e.load(p), func(v *ir.Value) *ir.Value { return v })
	return e.build(pair, func(i int) value { return results[i] })
}

// stride returns the bytes between the elements, components or rows of layout type t.
func (e *evaluator) stride(t *ir.Type) uint32 {
	if t.Stride != 0 && (t.Kind != ir.KindMatrix || t.RowMajor) || t.Kind == ir.KindArray {
		return t.Stride
	}
	return t.Elem.StoredSize(e.m.Target.Native16)
}

// componentOffset returns where component i of a layout type is, in bytes.
func (e *evaluator) componentOffset(t *ir.Type, i int) uint32 {
	switch t.Kind {
	case ir.KindVector:
		return uint32(i) * e.stride(t)
	case ir.KindMatrix:
		row, col := uint32(i)/uint32(t.Cols), uint32(i)%uint32(t.Cols)
		return row*e.stride(t) + col*e.stride(e.m.Types.Row(t))
	}
	return 0
}

// rowMemory is a cbuffer, given by its handle. A place's index counts rows, and
// its offset bytes.
type rowMemory ir.Value

func (m *rowMemory) version(*evaluator) int32 { return 0 }

func (m *rowMemory) advance(e *evaluator, p *place, s step) bool {
	switch {
	case p.typ.Kind == ir.KindStruct:
		p.offset += p.typ.Fields[s.part].Offset
	case s.index == nil:
		e.shift(p, e.stride(p.typ), s)
	case e.stride(p.typ)%rowSize != 0:
		return false
	default:
		e.addIndex(p, s.index, e.stride(p.typ)/rowSize)
	}
	return true
}

func (m *rowMemory) load(e *evaluator, p *place) value {
	scalar := p.typ.Scalar()
	if !scalar.IsScalar() {
		return leaf(e.m.Undef(p.typ))
	}
	size := scalar.StoredSize(e.m.Target.Native16)
	rowType := e.m.Types.Vector(storedType(scalar.Value()), int(rowSize/size))
	var row *ir.Value
	var rowNumber uint32
	return e.build(p.typ.Value(), func(i int) value {
		offset := p.offset + e.componentOffset(p.typ, i)
		if row == nil || rowNumber != offset/rowSize {
			rowNumber = offset / rowSize
			row = e.number(ir.OpLoadRow, rowType, 0, 0, (*ir.Value)(m), e.sum(p.index, rowNumber))
		}
		return leaf(e.fromStored(e.extract(row, int(offset%rowSize/size)), scalar))
	})
}

func (m *rowMemory) store(e *evaluator, _ *place, _ value) {
	e.fail(e.pos, "a constant buffer cannot be written")
}

// rawMemory is one element of a structured buffer, or a byte-address buffer.
// A place's address counts bytes.
type rawMemory struct {
	view
	element *ir.Value // nil in a byte-address buffer
}

func (m *rawMemory) advance(e *evaluator, p *place, s step) bool {
	if p.typ.Kind == ir.KindStruct {
		p.offset += p.typ.Fields[s.part].Offset
	} else {
		e.shift(p, e.stride(p.typ), s)
	}
	return true
}

// address returns the index and offset operands of an access.
func (m *rawMemory) address(e *evaluator, p *place, offset uint32) (*ir.Value, *ir.Value) {
	bytes := e.sum(p.index, p.offset+offset)
	if m.element == nil {
		return bytes, e.absent()
	}
	return m.element, bytes
}

// rawType returns the type that a raw buffer holds a scalar in.
func (e *evaluator) rawType(scalar *ir.Type) *ir.Type {
	bits := uint8(8 * scalar.StoredSize(e.m.Target.Native16))
	if scalar.Kind == ir.KindFloat {
		return ir.Float(bits)
	}
	return ir.Int(bits)
}

// eachRun calls visit for each run of up to four components of t that are
// contiguous in memory, with the run's offset.
func (e *evaluator) eachRun(t *ir.Type, visit func(components []int, offset uint32)) {
	size := t.Scalar().StoredSize(e.m.Target.Native16)
	var run [4]int
	n, start := 0, uint32(0)
	for i := range t.Parts() {
		component := i
		if t.Kind == ir.KindMatrix && !t.RowMajor {
			component = i%t.Rows()*int(t.Cols) + i/t.Rows()
		}
		offset := e.componentOffset(t, component)
		if n == len(run) || n > 0 && offset != start+uint32(n)*size {
			visit(run[:n], start)
			n = 0
		}
		if n == 0 {
			start = offset
		}
		run[n] = component
		n++
	}
	visit(run[:n], start)
}

func (m *rawMemory) load(e *evaluator, p *place) value {
	scalar := p.typ.Scalar()
	if !scalar.IsScalar() {
		return leaf(e.m.Undef(p.typ))
	}
	if e.isNative(p.typ) {
		return m.loadNative(e, p)
	}
	stored := e.rawType(scalar)
	parts := e.parts.take(p.typ.Parts())
	e.eachRun(p.typ, func(components []int, offset uint32) {
		index, bytes := m.address(e, p, offset)
		t := e.m.Types.ScalarOrVector(stored, len(components))
		run := m.read(e, ir.OpLoadRaw, t, uint64(stored.Bits/8), m.handle, index, bytes)
		for i, c := range components {
			parts[c] = leaf(e.fromStored(e.extract(run, i), scalar))
		}
	})
	return e.assemble(p.typ.Value(), parts)
}

func (m *rawMemory) store(e *evaluator, p *place, x value) {
	scalar := p.typ.Scalar()
	if !scalar.IsScalar() {
		return
	}
	if e.isNative(p.typ) {
		m.storeNative(e, p, x)
		return
	}
	stored := e.rawType(scalar)
	e.eachRun(p.typ, func(components []int, offset uint32) {
		var run [4]*ir.Value
		for i, c := range components {
			run[i] = e.toStored(e.scalar(x, c), scalar, stored)
		}
		index, bytes := m.address(e, p, offset)
		e.emit(ir.OpStoreRaw, ir.Void, uint64(stored.Bits/8), m.handle, index, bytes, e.vector(run[:len(components)]))
	})
}

func (m *rawMemory) atomic(e *evaluator, p *place, v *ir.Value, operands []*ir.Value) *ir.Value {
	index, bytes := m.address(e, p, 0)
	return m.update(e, v, index, bytes, operands)
}

func (v *view) update(e *evaluator, atomic, index, offset *ir.Value, operands []*ir.Value) *ir.Value {
	if !isWritable(v.handle) {
		return nil
	}
	return e.emit(ir.OpAtomicResource, atomic.Type, atomic.Imm, append([]*ir.Value{v.handle, index, offset}, operands...)...)
}

// texelMemory is one element of a texture or typed buffer, which is always read
// and written whole.
type texelMemory struct {
	view
	coordinates, level *ir.Value
}

func (m *texelMemory) advance(*evaluator, *place, step) bool { return false }

func (m *texelMemory) load(e *evaluator, p *place) value {
	scalar := p.typ.Scalar()
	t := e.m.Types.ScalarOrVector(storedType(scalar.Value()), p.typ.Parts())
	texel := m.read(e, ir.OpLoadTexel, t, 0, m.handle, m.coordinates, m.level, e.absent())
	return e.build(p.typ.Value(), func(i int) value { return leaf(e.fromStored(e.extract(texel, i), scalar)) })
}

func (m *texelMemory) store(e *evaluator, p *place, x value) {
	scalar := p.typ.Scalar()
	components := make([]*ir.Value, 0, 4)
	for i := range p.typ.Parts() {
		components = append(components, e.toStored(e.scalar(x, i), scalar, storedType(scalar.Value())))
	}
	e.emit(ir.OpStoreTexel, ir.Void, 0, m.handle, m.coordinates, m.level, e.vector(components))
}

func (m *texelMemory) atomic(e *evaluator, _ *place, v *ir.Value, operands []*ir.Value) *ir.Value {
	return m.update(e, v, m.coordinates, e.absent(), operands)
}
