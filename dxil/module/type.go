package module

import (
	"slices"
	"strconv"
)

// Type names a type of one module.
type Type uint32

// The basic types have the same id in every module.
const (
	Void Type = iota
	I1
	I8
	I16
	I32
	I64
	Half
	Float
	Double
	Label
	Metadata
)

// IsFloat reports whether t is half, float or double.
func (t Type) IsFloat() bool { return t >= Half && t <= Double }

// TypeKind is the form of a type.
type TypeKind uint8

// The kinds of type.
const (
	VoidType TypeKind = iota
	IntType
	FloatType
	LabelType
	MetadataType
	PointerType
	ArrayType
	VectorType
	StructType
	FuncType
)

type typeInfo struct {
	kind           TypeKind
	packed, opaque bool
	elem           Type   // pointee, element or result
	size           uint32 // bits, length or address space
	list           span   // fields or parameters
	name           uint32 // one more than the index in strings
}

var basicTypes = [...]typeInfo{
	Void:     {kind: VoidType},
	I1:       {kind: IntType, size: 1},
	I8:       {kind: IntType, size: 8},
	I16:      {kind: IntType, size: 16},
	I32:      {kind: IntType, size: 32},
	I64:      {kind: IntType, size: 64},
	Half:     {kind: FloatType, size: 16},
	Float:    {kind: FloatType, size: 32},
	Double:   {kind: FloatType, size: 64},
	Label:    {kind: LabelType},
	Metadata: {kind: MetadataType},
}

func (m *Module) internType(t typeInfo, list []Type) Type {
	h := hashList(mix(uint32(t.kind), uint64(t.elem)<<32|uint64(t.size)), list)
	id, ok := m.typeIndex.find(h, func(id uint32) bool {
		u := &m.types[id]
		return u.kind == t.kind && u.elem == t.elem && u.size == t.size && u.packed == t.packed &&
			u.name == 0 && slices.Equal(load(m.typeLists, u.list), list)
	})
	if ok {
		return Type(id)
	}
	return m.addType(h, t, list)
}

func (m *Module) addType(hash uint32, t typeInfo, list []Type) Type {
	t.list = store(&m.typeLists, list)
	m.typeIndex.add(hash, uint32(len(m.types)))
	m.types = append(m.types, t)
	return Type(len(m.types) - 1)
}

// IntOfWidth returns the integer type with the given number of bits.
func (m *Module) IntOfWidth(bits int) Type {
	for t := I1; t <= I64; t++ {
		if int(basicTypes[t].size) == bits {
			return t
		}
	}
	return m.internType(typeInfo{kind: IntType, size: uint32(bits)}, nil)
}

// Pointer returns the type of a pointer to elem.
func (m *Module) Pointer(elem Type, space AddrSpace) Type {
	return m.internType(typeInfo{kind: PointerType, elem: elem, size: uint32(space)}, nil)
}

// Array returns the type [n x elem].
func (m *Module) Array(elem Type, n int) Type {
	return m.internType(typeInfo{kind: ArrayType, elem: elem, size: uint32(n)}, nil)
}

// Vector returns the type <n x elem>.
func (m *Module) Vector(elem Type, n int) Type {
	return m.internType(typeInfo{kind: VectorType, elem: elem, size: uint32(n)}, nil)
}

// Signature returns a function type.
func (m *Module) Signature(result Type, params ...Type) Type {
	return m.internType(typeInfo{kind: FuncType, elem: result}, params)
}

// Struct returns the struct type with the given name, making it from fields if
// there is none yet. An empty name gives a literal struct.
func (m *Module) Struct(name string, fields ...Type) Type {
	return m.structType(name, typeInfo{kind: StructType}, fields)
}

// UniqueStruct is like Struct, but if a struct with other fields has the name,
// it adds a suffix to it.
func (m *Module) UniqueStruct(name string, fields ...Type) Type {
	t := m.Struct(name, fields...)
	for h := hashList(0, fields); !slices.Equal(m.Fields(t), fields); h++ {
		t = m.Struct(name+"."+strconv.FormatUint(uint64(h), 10), fields...)
	}
	return t
}

// PackedStruct is like Struct for a struct without padding.
func (m *Module) PackedStruct(name string, fields ...Type) Type {
	return m.structType(name, typeInfo{kind: StructType, packed: true}, fields)
}

// OpaqueStruct is like Struct for a named struct without a body.
func (m *Module) OpaqueStruct(name string) Type {
	return m.structType(name, typeInfo{kind: StructType, opaque: true}, nil)
}

func (m *Module) structType(name string, t typeInfo, fields []Type) Type {
	if name == "" {
		return m.internType(t, fields)
	}
	if old, ok := m.StructNamed(name); ok {
		return old
	}
	m.strings = append(m.strings, name)
	t.name = uint32(len(m.strings))
	return m.addType(hashString(0, name), t, fields)
}

// StructNamed finds a struct type by name.
func (m *Module) StructNamed(name string) (Type, bool) {
	id, ok := m.typeIndex.find(hashString(0, name), func(id uint32) bool { return m.StructName(Type(id)) == name })
	return Type(id), ok
}

// NumTypes returns one more than the highest type id. A type's parts have
// lower ids than the type.
func (m *Module) NumTypes() int { return len(m.types) }

// Kind returns the form of t.
func (m *Module) Kind(t Type) TypeKind { return m.types[t].kind }

// Bits returns the width of an integer or floating-point type, and otherwise zero.
func (m *Module) Bits(t Type) int {
	if u := &m.types[t]; u.kind == IntType || u.kind == FloatType {
		return int(u.size)
	}
	return 0
}

// Elem returns a pointer's pointee, an array's or vector's element, or a
// function type's result. For other types it is Void.
func (m *Module) Elem(t Type) Type { return m.types[t].elem }

// Scalar returns a vector's element, and any other type as it is.
func (m *Module) Scalar(t Type) Type {
	if m.Kind(t) == VectorType {
		return m.Elem(t)
	}
	return t
}

// Len returns the number of elements or fields of an array, vector or struct,
// and otherwise zero.
func (m *Module) Len(t Type) int {
	switch u := &m.types[t]; u.kind {
	case ArrayType, VectorType:
		return int(u.size)
	case StructType:
		return int(u.list.count)
	}
	return 0
}

// Member returns the type of element or field i, which must be below Len for a struct.
func (m *Module) Member(t Type, i int) Type {
	if m.Kind(t) == StructType {
		return m.Fields(t)[i]
	}
	return m.Elem(t)
}

// Space returns a pointer type's address space.
func (m *Module) Space(t Type) AddrSpace {
	if m.Kind(t) != PointerType {
		return SpaceDefault
	}
	return AddrSpace(m.types[t].size)
}

// Fields returns a struct type's fields.
func (m *Module) Fields(t Type) []Type { return load(m.typeLists, m.types[t].list) }

// Params returns a function type's parameters.
func (m *Module) Params(t Type) []Type { return m.Fields(t) }

// StructName returns a struct's name without the "%", or "" for other types.
func (m *Module) StructName(t Type) string {
	if name := m.types[t].name; name != 0 {
		return m.strings[name-1]
	}
	return ""
}

// IsPacked reports whether t is a struct without padding.
func (m *Module) IsPacked(t Type) bool { return m.types[t].packed }

// IsOpaque reports whether t is a struct without a body.
func (m *Module) IsOpaque(t Type) bool { return m.types[t].opaque }

// SizeAlign returns the bytes that a t takes in an array, and its alignment,
// under the module's data layout.
func (m *Module) SizeAlign(t Type) (size, align uint64) {
	switch u := &m.types[t]; u.kind {
	case IntType, FloatType:
		size = uint64(u.size+7) / 8
		if size < 4 && (t == I1 || m.DataLayout != LayoutNative16) {
			size = 4
		}
		return size, size
	case PointerType:
		return 4, 4
	case ArrayType, VectorType:
		size, align = m.SizeAlign(u.elem)
		return size * uint64(u.size), align
	case StructType:
		align = 1
		for _, field := range m.Fields(t) {
			fieldSize, fieldAlign := m.SizeAlign(field)
			if u.packed {
				fieldAlign = 1
			}
			size, align = alignUp(size, fieldAlign)+fieldSize, max(align, fieldAlign)
		}
		return alignUp(size, align), align
	}
	return 0, 1
}

func alignUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

// TypeString returns t as LLVM prints it.
func (m *Module) TypeString(t Type) string { return string(m.AppendType(nil, t)) }

// AppendType appends t as LLVM prints it: a named struct appears by name.
func (m *Module) AppendType(b []byte, t Type) []byte {
	switch t {
	case Void:
		return append(b, "void"...)
	case Half:
		return append(b, "half"...)
	case Float:
		return append(b, "float"...)
	case Double:
		return append(b, "double"...)
	case Label:
		return append(b, "label"...)
	case Metadata:
		return append(b, "metadata"...)
	}
	switch u := &m.types[t]; u.kind {
	case IntType:
		return strconv.AppendUint(append(b, 'i'), uint64(u.size), 10)
	case PointerType:
		b = m.AppendType(b, u.elem)
		if u.size != 0 {
			b = append(strconv.AppendUint(append(b, " addrspace("...), uint64(u.size), 10), ')')
		}
		return append(b, '*')
	case ArrayType, VectorType:
		brackets := "[]"
		if u.kind == VectorType {
			brackets = "<>"
		}
		b = strconv.AppendUint(append(b, brackets[0]), uint64(u.size), 10)
		return append(m.AppendType(append(b, " x "...), u.elem), brackets[1])
	case FuncType:
		return append(m.appendTypes(append(m.AppendType(b, u.elem), " ("...), m.Params(t)), ')')
	}
	if name := m.StructName(t); name != "" {
		return AppendName(append(b, '%'), name)
	}
	return m.AppendStructBody(b, t)
}

// AppendStructBody appends what follows "type" in a struct's definition.
func (m *Module) AppendStructBody(b []byte, t Type) []byte {
	if m.IsOpaque(t) {
		return append(b, "opaque"...)
	}
	if m.IsPacked(t) {
		b = append(b, '<')
	}
	if m.Len(t) == 0 {
		b = append(b, "{}"...)
	} else {
		b = append(m.appendTypes(append(b, "{ "...), m.Fields(t)), " }"...)
	}
	if m.IsPacked(t) {
		b = append(b, '>')
	}
	return b
}

func (m *Module) appendTypes(b []byte, list []Type) []byte {
	for i, t := range list {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = m.AppendType(b, t)
	}
	return b
}

// AppendName appends an identifier, in quotes if LLVM's syntax needs them.
func AppendName(b []byte, name string) []byte {
	for i := range len(name) {
		c := name[i]
		letter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if !letter && c != '-' && c != '.' && c != '_' && (i == 0 || c < '0' || c > '9') {
			return AppendQuoted(b, name)
		}
	}
	return append(b, name...)
}

// AppendQuoted appends text in quotes, with LLVM's escapes.
func AppendQuoted(b []byte, text string) []byte {
	const hex = "0123456789ABCDEF"
	b = append(b, '"')
	for i := range len(text) {
		if c := text[i]; c >= ' ' && c <= '~' && c != '"' && c != '\\' {
			b = append(b, c)
		} else {
			b = append(b, '\\', hex[c>>4], hex[c&15])
		}
	}
	return append(b, '"')
}
