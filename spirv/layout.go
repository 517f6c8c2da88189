package spirv

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// Memory that the host sees is explicit: its types carry offsets and strides, and it holds
// a bool as a word. Other memory must have none of that.

func isExplicit(class id) bool {
	switch class {
	case spv.StorageUniform, spv.StorageStorageBuffer, spv.StoragePushConstant,
		spv.StorageShaderRecordBufferKHR, spv.StoragePhysicalStorageBuffer:
		return true
	}
	return false
}

type structKey struct {
	t        *ir.Type
	explicit bool
}

// structShape is a struct's type, which leaves out the fields that hold no number.
type structShape struct {
	id      id
	members []uint32 // the member that each field became
	count   int      // of members
	has16   bool     // it holds a 16-bit number
}

// storedNumber returns the type of t's scalars in memory.
func (e *emitter) storedNumber(t *ir.Type, explicit bool) number {
	if n := e.numberOf(t); n != boolean || !explicit {
		return n
	}
	return u32
}

// memoryType returns the type of a t in memory, or zero if it holds no number.
func (e *emitter) memoryType(t *ir.Type, explicit bool) id {
	switch t.Kind {
	case ir.KindVoid, ir.KindHandle, ir.KindOpaque:
		return 0
	case ir.KindMatrix:
		return e.matrixType(t, explicit)
	case ir.KindStruct:
		return e.structShape(t, explicit).id
	case ir.KindArray:
		elem := e.memoryType(t.Elem, explicit)
		if elem == 0 || t.Len == 0 {
			return 0
		}
		return e.arrayType(elem, t.Len, t.Stride*uint32(word(explicit)))
	}
	return e.vector(e.storedNumber(t, explicit), components(t))
}

// isTrueMatrix reports whether SPIR-V has a matrix type for t. Its columns are HLSL's rows.
func isTrueMatrix(t *ir.Type) bool {
	return t.Kind == ir.KindMatrix && t.Elem.Kind == ir.KindFloat && t.Rows() > 1 && t.Cols > 1
}

// isByColumns reports whether a matrix is an array of its columns, so that a row is scattered.
func isByColumns(t *ir.Type, explicit bool) bool {
	return explicit && !t.RowMajor && !isTrueMatrix(t)
}

// matrixType falls back on an array of the stored vectors, without the levels of length one.
func (e *emitter) matrixType(t *ir.Type, explicit bool) id {
	n, major, minor := e.storedNumber(t, explicit), t.Rows(), int(t.Cols)
	if isTrueMatrix(t) {
		return e.internType(spv.OpTypeMatrix, e.vector(n, minor), id(major))
	}
	if isByColumns(t, explicit) {
		major, minor = minor, major
	}
	stride := t.Stride * uint32(word(explicit))
	if major == 1 || minor == 1 && stride <= uint32(n.bits/8) {
		return e.vector(n, major*minor)
	}
	return e.arrayType(e.vector(n, minor), uint32(major), stride)
}

func (e *emitter) structShape(t *ir.Type, explicit bool) *structShape {
	key := structKey{t, explicit}
	if !explicit {
		key.t = t.Value()
	}
	if e.structs[key] == nil {
		e.structs[key] = e.newStruct(t.Name, t.Fields, explicit, false)
	}
	return e.structs[key]
}

// newStruct declares a struct. An empty one is declared only if it is a block.
func (e *emitter) newStruct(name string, fields []ir.Field, explicit, block bool) *structShape {
	s := &structShape{members: make([]uint32, len(fields))}
	var types []id
	var kept []*ir.Field
	for i := range fields {
		s.members[i] = uint32(len(types))
		if t := e.memoryType(fields[i].Type, explicit); t != 0 {
			types, kept = append(types, t), append(kept, &fields[i])
			s.has16 = s.has16 || e.has16(fields[i].Type, explicit)
		}
	}
	if len(types) == 0 && !block {
		return s
	}
	s.id, s.count = e.declareType(spv.OpTypeStruct, types...), len(types)
	e.name(s.id, name)
	for i, f := range kept {
		if f.Name != "" {
			e.names.AddText(spv.OpMemberName, f.Name, []id{s.id, id(i)})
		}
		if explicit {
			e.placeMember(s.id, id(i), f.Offset, f.Type)
		}
	}
	return s
}

func innermost(t *ir.Type) *ir.Type {
	for t.Kind == ir.KindArray {
		t = t.Elem
	}
	return t
}

func (e *emitter) has16(t *ir.Type, explicit bool) bool {
	if t = innermost(t); t.Kind == ir.KindStruct {
		return e.structShape(t, explicit).has16
	}
	return e.numberOf(t).bits == 16
}

// placeMember gives a member its offset and, if it holds matrices, their layout.
func (e *emitter) placeMember(parent, member id, offset uint32, t *ir.Type) {
	e.decorations.Add(spv.OpMemberDecorate, parent, member, spv.DecorationOffset, id(offset))
	if t = innermost(t); isTrueMatrix(t) {
		e.decorations.Add(spv.OpMemberDecorate, parent, member, spv.DecorationMatrixStride, id(t.Stride))
		e.decorations.Add(spv.OpMemberDecorate, parent, member, spv.DecorationRowMajor+word(t.RowMajor))
	}
}

// initializer returns the constant of type t made of the first of bits, and the rest of them.
func (e *emitter) initializer(t *ir.Type, bits []uint64) (id, []uint64) {
	if t.IsScalar() {
		return e.constant(e.numberOf(t), e.computedBits(t, bits[0])), bits[1:]
	}
	count := t.Parts()
	if t.Kind == ir.KindMatrix && t.Rows() > 1 && t.Cols > 1 {
		count = t.Rows()
	}
	parts := make([]id, 0, count)
	for i := range count {
		part := t.Part(i)
		if count != t.Parts() {
			part = e.m.Types.Row(t)
		}
		if e.memoryType(part, false) != 0 {
			var c id
			c, bits = e.initializer(part, bits)
			parts = append(parts, c)
		}
	}
	if t.HasComponents() && len(parts) == 1 {
		return parts[0], bits
	}
	return e.internValue(spv.OpConstantComposite, e.memoryType(t, false), parts...), bits
}
