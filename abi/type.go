package abi

import (
	"strconv"

	"github.com/hlslc/hlslc/frontend/source"
)

// Component is a scalar type. Without native 16-bit types, I16, U16 and F16
// are the minimum-precision types, which take four bytes, and half is F32.
type Component uint8

// The component types.
const (
	InvalidComponent Component = iota
	Bool
	I16
	U16
	I32
	U32
	I64
	U64
	F16
	F32
	F64
	SNormF16
	UNormF16
	SNormF32
	UNormF32
	SNormF64
	UNormF64
	PackedS8x32
	PackedU8x32
)

func (c Component) String() string {
	return nameIn(c, "invalid", "i1", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64",
		"snorm_f16", "unorm_f16", "snorm_f32", "unorm_f32", "snorm_f64", "unorm_f64", "p32i8", "p32u8")
}

// Plain returns c without its snorm or unorm qualifier.
func (c Component) Plain() Component {
	if c >= SNormF16 && c <= UNormF64 {
		return F16 + (c-SNormF16)/2
	}
	return c
}

// Spelling returns the HLSL name of c without its snorm or unorm qualifier.
func (c Component) Spelling(native16 bool) string {
	switch c = c.Plain(); {
	case c >= PackedS8x32:
		return nameIn(c-PackedS8x32, "int8_t4_packed", "uint8_t4_packed")
	case c == I16 && !native16:
		return "min16int"
	case c == U16 && !native16:
		return "min16uint"
	case c == F16 && !native16:
		return "min16float"
	}
	return nameIn(c, "void", "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "float16_t", "float", "double")
}

// IsFloat reports whether c is a floating-point type.
func (c Component) IsFloat() bool { return c >= F16 && c <= UNormF64 }

// Bits returns the width of a value in memory, taking the minimum-precision
// types as 16 bits wide.
func (c Component) Bits() int {
	switch c.Plain() {
	case I16, U16, F16:
		return 16
	case I64, U64, F64:
		return 64
	}
	return 32
}

// TypeKind is the form of a Type.
type TypeKind uint8

// The forms of a type. Object is a resource inside a struct, and has no size.
const (
	Scalar TypeKind = iota
	Vector
	Matrix
	Array
	Struct
	Object
)

// Type is a type with its place in one layout, such as that of constant
// buffers or that of structured buffers. Types may be shared, and do not change
// once made.
type Type struct {
	Kind      TypeKind
	Component Component // Scalar, Vector, Matrix
	RowMajor  bool      // Matrix
	// Rows and Cols are as declared: 1x1 for a scalar, 1xN for a vector, and 3x4
	// for float3x4 in either orientation.
	Rows, Cols uint16

	// Size runs to the end of the last member. It includes trailing padding only
	// in layouts that have it, which that of constant buffers does not.
	Size  uint32
	Align uint32
	// Stride is the distance between an array's elements, or between a matrix's
	// stored rows or columns.
	Stride uint32

	Len  uint32 // Array
	Elem *Type  // Array; the template argument of an Object

	// Name is a struct's qualified name with any template arguments, such as
	// "ns::Light", or "" if it has none. For an Object it is as Resource.TypeName.
	Name string
	// Fields holds a struct's bases and then its data members.
	Fields []Field
	// CBufferSize is a struct's size under the rules of constant buffers.
	CBufferSize uint32
	// Class marks a struct that was declared with the keyword class.
	Class bool

	Resource ResourceType // Object
}

// Field is a member of a struct, or a variable of a constant buffer.
type Field struct {
	Name   string
	Pos    source.Pos
	Type   *Type
	Offset uint32 // from the start of the struct
	// CBufferOffset is the offset under the rules of constant buffers, which
	// reflection records for every struct, wherever it is used.
	CBufferOffset uint32
	// Base marks the part that a struct inherits; it has no name.
	Base bool

	// BitWidth is zero but for a bit-field, whose Offset is that of its storage
	// unit and whose BitOffset counts from the unit's lowest bit.
	BitOffset, BitWidth uint8

	Semantic      string // as written, with its index
	Interpolation Interpolation
	Precise       bool
	Access        PayloadAccess
}

// Innermost returns the type of an array's elements below all dimensions, and
// their number. For any other type it returns t and 1.
func (t *Type) Innermost() (*Type, uint32) {
	count := uint32(1)
	for t.Kind == Array {
		count *= t.Len
		t = t.Elem
	}
	return t, count
}

// Spelling returns the HLSL name of t, such as "float3x4" or "Light[2][8]".
func (t *Type) Spelling(native16 bool) string {
	dims := ""
	for ; t.Kind == Array; t = t.Elem {
		dims += "[" + strconv.Itoa(int(t.Len)) + "]"
	}
	switch scalar := t.Component.Spelling(native16); t.Kind {
	case Scalar:
		return scalar + dims
	case Vector:
		return scalar + strconv.Itoa(int(t.Cols)) + dims
	case Matrix:
		return scalar + strconv.Itoa(int(t.Rows)) + "x" + strconv.Itoa(int(t.Cols)) + dims
	}
	return t.Name + dims
}

// Vectors returns how many vectors a scalar, vector or matrix is stored as, and
// their length.
func (t *Type) Vectors() (count, length uint32) {
	if t.Kind == Matrix && !t.RowMajor {
		return uint32(t.Cols), uint32(t.Rows)
	}
	return uint32(t.Rows), uint32(t.Cols)
}

// PayloadAccess is the set of read and write qualifiers on a ray payload field.
type PayloadAccess uint16

// The payload access qualifiers.
const (
	CallerReads      PayloadAccess = 0x0001
	CallerWrites     PayloadAccess = 0x0002
	ClosestHitReads  PayloadAccess = 0x0010
	ClosestHitWrites PayloadAccess = 0x0020
	MissReads        PayloadAccess = 0x0100
	MissWrites       PayloadAccess = 0x0200
	AnyHitReads      PayloadAccess = 0x1000
	AnyHitWrites     PayloadAccess = 0x2000
)

// nameIn returns the name of an enumeration's value, or else its number.
func nameIn[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}
