package spirv

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// storage says how a type is kept in memory.
type storage struct {
	// explicit marks memory that the host sees: its types carry offsets and strides, and it
	// holds a bool as a word. Other memory must have none of that.
	explicit bool
	// declared is the type as reflection has it, which alone knows the signs of integers.
	// Without it they are unsigned.
	declared *abi.Type
}

type structKey struct {
	t        *ir.Type
	explicit bool
}

// structShape is a struct's type, which leaves out the fields that hold no number.
type structShape struct {
	id      id
	members []member // for each field
	count   int      // of members
	has16   bool     // it holds a 16-bit number
}

// member is what a field became.
type member struct {
	index uint32
	storage
}

// storedNumber returns the type of t's scalars in memory.
func (e *emitter) storedNumber(t *ir.Type, in storage) number {
	n := e.numberOf(t)
	if n == boolean && in.explicit {
		return u32
	}
	if in.declared != nil {
		inner, _ := in.declared.Innermost()
		n.signed = e.componentNumber(inner.Component).signed
	}
	return n
}

// memoryType returns the type of a t in memory, or zero if it holds no number.
func (e *emitter) memoryType(t *ir.Type, in storage) id {
	switch t.Kind {
	case ir.KindVoid, ir.KindHandle, ir.KindOpaque:
		return 0
	case ir.KindMatrix:
		return e.matrixType(t, in)
	case ir.KindStruct:
		return e.structShape(t, in).id
	case ir.KindArray:
		elem := e.memoryType(t.Elem, in)
		if elem == 0 || t.Len == 0 {
			return 0
		}
		return e.arrayType(elem, t.Len, t.Stride*uint32(word(in.explicit)))
	}
	return e.vector(e.storedNumber(t, in), components(t))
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
func (e *emitter) matrixType(t *ir.Type, in storage) id {
	n, major, minor := e.storedNumber(t, in), t.Rows(), int(t.Cols)
	if isTrueMatrix(t) {
		return e.internType(spv.OpTypeMatrix, e.vector(n, minor), id(major))
	}
	if isByColumns(t, in.explicit) {
		major, minor = minor, major
	}
	stride := t.Stride * uint32(word(in.explicit))
	if major == 1 || minor == 1 && stride <= uint32(n.bits/8) {
		return e.vector(n, major*minor)
	}
	return e.arrayType(e.vector(n, minor), uint32(major), stride)
}

func (e *emitter) structShape(t *ir.Type, in storage) *structShape {
	key := structKey{t, in.explicit}
	if !in.explicit {
		key.t = t.Value()
	}
	if e.structs[key] == nil {
		e.structs[key] = e.newStruct(t.Name, t.Fields, in, false)
	}
	return e.structs[key]
}

// newStruct declares a struct. An empty one is declared only if it is a block.
func (e *emitter) newStruct(name string, fields []ir.Field, in storage, block bool) *structShape {
	s := &structShape{members: membersOf(fields, in)}
	var types []id
	var kept []*ir.Field
	for i := range fields {
		m := &s.members[i]
		m.index = uint32(len(types))
		if t := e.memoryType(fields[i].Type, m.storage); t != 0 {
			types, kept = append(types, t), append(kept, &fields[i])
			s.has16 = s.has16 || e.has16(fields[i].Type, m.storage)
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
		if in.explicit {
			e.placeMember(s.id, id(i), f.Offset, f.Type)
		}
	}
	return s
}

// membersOf pairs fields with their declarations. Reflection lists each bit-field, where
// the IR has one nameless field for several.
func membersOf(fields []ir.Field, in storage) []member {
	members := make([]member, len(fields))
	var declared []abi.Field
	if in.declared != nil {
		inner, _ := in.declared.Innermost()
		declared = inner.Fields
	}
	for i := range members {
		members[i].explicit = in.explicit
		if next := slices.IndexFunc(declared, func(f abi.Field) bool { return f.BitWidth == 0 }); next >= 0 && declared[next].Name == fields[i].Name {
			members[i].declared, declared = declared[next].Type, declared[next+1:]
		}
	}
	return members
}

func innermost(t *ir.Type) *ir.Type {
	for t.Kind == ir.KindArray {
		t = t.Elem
	}
	return t
}

func (e *emitter) has16(t *ir.Type, in storage) bool {
	if t = innermost(t); t.Kind == ir.KindStruct {
		return e.structShape(t, in).has16
	}
	return e.numberOf(t).bits == 16
}

// placeMember gives a member its offset and, if it holds matrices, their layout.
func (e *emitter) placeMember(parent, index id, offset uint32, t *ir.Type) {
	e.decorations.Add(spv.OpMemberDecorate, parent, index, spv.DecorationOffset, id(offset))
	if t = innermost(t); isTrueMatrix(t) {
		e.decorations.Add(spv.OpMemberDecorate, parent, index, spv.DecorationMatrixStride, id(t.Stride))
		e.decorations.Add(spv.OpMemberDecorate, parent, index, spv.DecorationRowMajor+word(t.RowMajor))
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
		if e.memoryType(part, storage{}) != 0 {
			var c id
			c, bits = e.initializer(part, bits)
			parts = append(parts, c)
		}
	}
	if t.HasComponents() && len(parts) == 1 {
		return parts[0], bits
	}
	return e.internValue(spv.OpConstantComposite, e.memoryType(t, storage{}), parts...), bits
}
