package opt

// A cbuffer pads each element of an array to a row, so shaders pack their data in
// an array of vectors and cast it to the shape that they want:
//
//	cbuffer C { float4 packed[16]; };
//	static const float weights[64] = (float[64])packed;
//
// A computed index into such an array reads the cbuffer, not a copy of all of it.

import "github.com/hlslc/hlslc/ir"

const scalarsInRow = 4

// packedRows is a run of cbuffer rows, seen as 32-bit scalars with no padding.
// A place's address counts scalars.
type packedRows struct {
	handle *ir.Value
	row    *ir.Type
	first  uint32
}

// asPackedRows returns the place of x, if its scalars are consecutive in a cbuffer.
func (e *evaluator) asPackedRows(x value) *place {
	var m *packedRows
	n := uint64(0)
	consecutive := e.allLeaves(x, func(v *ir.Value) bool {
		if v.Op != ir.OpExtract || v.Type.Bits != 32 || v.Args[0].Op != ir.OpLoadRow {
			return false
		}
		row := v.Args[0]
		handle, number := row.Args[0], row.Args[1]
		if m == nil {
			m = &packedRows{handle, row.Type, uint32(number.Imm)}
		}
		n++
		return isSameHandle(handle, m.handle) && row.Type == m.row && number.IsConst() &&
			(number.Imm-uint64(m.first))*scalarsInRow+v.Imm == n-1
	})
	if !consecutive || m == nil {
		return nil
	}
	return &place{typ: x.typ(), memory: m}
}

func isSameHandle(x, y *ir.Value) bool {
	return x.Op == ir.OpHandle && x.Args[0].IsConst() && matches(x, y.Op, y.Type, y.Imm, y.Args)
}

func (m *packedRows) version(*evaluator) int32 { return 0 }

func (m *packedRows) store(*evaluator, *place, value) {}

func (m *packedRows) advance(e *evaluator, p *place, s step) bool {
	if p.typ.Kind != ir.KindStruct {
		e.shift(p, uint32(e.leaves(e.stepType(p.typ, s))), s)
		return true
	}
	for _, field := range p.typ.Fields[:s.part] {
		p.offset += uint32(e.leaves(field.Type))
	}
	return true
}

func (m *packedRows) load(e *evaluator, p *place) value {
	if p.typ.HasComponents() {
		return e.loadEach(p)
	}
	index, offset := e.sum(p.index, 0), int32(p.offset)
	if possibleBits(index, 0)%scalarsInRow != 0 {
		index, offset = e.sum(p.index, p.offset), 0
	}
	number := e.sum(e.binary(ir.OpAShr, index, e.i32(2)), m.first+uint32(offset>>2))
	handle := e.emit(ir.OpHandle, m.handle.Type, m.handle.Imm, m.handle.Args[0])
	row := e.number(ir.OpLoadRow, m.row, 0, 0, handle, number)
	column := e.sum(e.binary(ir.OpAnd, index, e.i32(scalarsInRow-1)), uint32(offset)%scalarsInRow)
	v := e.extract(row, 0)
	for i := 1; i < scalarsInRow; i++ {
		v = e.choose(e.compare(ir.OpEq, column, e.i32(uint32(i))), e.extract(row, i), v)
	}
	return leaf(v)
}
