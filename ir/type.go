package ir

import (
	"strconv"

	"github.com/hlslc/hlslc/abi"
)

// Kind is the shape of a type.
type Kind uint8

// The kinds of type.
const (
	KindVoid Kind = iota
	KindBool
	KindInt
	KindFloat
	KindVector
	KindMatrix
	KindArray
	KindStruct
	KindPointer
	KindHandle // a view of one resource or sampler
	KindOpaque // any other object, such as a ray query or a node record handle
)

// Space is the kind of memory that a pointer points into.
type Space uint8

// The address spaces.
const (
	SpaceFunction  Space = iota // locals, and parameters passed by reference
	SpacePrivate                // statics
	SpaceShared                 // groupshared memory
	SpaceConstant               // a cbuffer or tbuffer
	SpaceStorage                // a structured or byte-address buffer
	SpaceTexel                  // one element of a texture or typed buffer
	SpaceSignature              // elements of a signature
	SpaceRecord                 // a node record
)

// Type is a type. Types are compared by pointer and never change.
type Type struct {
	Kind Kind
	Bits uint8 // of a scalar
	Cols uint8 // of a matrix
	// RowMajor is set on a layout matrix whose rows, not columns, are contiguous.
	RowMajor bool
	Space    Space // of a pointer
	// ID is dense within a module, for side tables.
	ID int32
	// Len counts a vector's or matrix's components or an array's elements. It
	// is 0 for an unbounded array.
	Len uint32
	// Stride is the distance in bytes between a layout array's elements, a
	// layout matrix's major vectors, or the components of a row of a
	// column-major matrix. It is 0 for other types.
	Stride uint32
	// Elem is the scalar of a vector or matrix, the element of an array, what a
	// pointer points at, or what a handle's resource holds (nil if nothing).
	Elem     *Type
	Fields   []Field
	Name     string // of a struct or opaque type
	Resource *abi.ResourceType

	value *Type // nil for a plain type
}

// Field is a member of a struct. A base class is a first field.
type Field struct {
	Name string
	Type *Type
	// Offset places a field of a layout struct: in bytes in a buffer, and in
	// elements in a signature.
	Offset uint32
	// RowMajor is the declared orientation of a plain struct's matrix, or array of
	// them. It matters only where another shader sees the struct, as in a payload.
	RowMajor bool
}

// The scalar types, which all modules share.
var (
	Void = &Type{Kind: KindVoid, ID: 0}
	Bool = &Type{Kind: KindBool, Bits: 1, ID: 1}
	I16  = &Type{Kind: KindInt, Bits: 16, ID: 2}
	I32  = &Type{Kind: KindInt, Bits: 32, ID: 3}
	I64  = &Type{Kind: KindInt, Bits: 64, ID: 4}
	F16  = &Type{Kind: KindFloat, Bits: 16, ID: 5}
	F32  = &Type{Kind: KindFloat, Bits: 32, ID: 6}
	F64  = &Type{Kind: KindFloat, Bits: 64, ID: 7}
	// SignedI16 is the layout type of a min16int, whose sign fills the 32 bits
	// that a buffer gives it. Its value is an I16.
	SignedI16 = &Type{Kind: KindInt, Bits: 16, ID: 8, value: I16}
)

const sharedTypes = 9

// Int returns the integer type of 16, 32 or 64 bits.
func Int(bits uint8) *Type { return byWidth(bits, I16, I32, I64) }

// Float returns the floating-point type of 16, 32 or 64 bits.
func Float(bits uint8) *Type { return byWidth(bits, F16, F32, F64) }

func byWidth(bits uint8, t16, t32, t64 *Type) *Type {
	switch bits {
	case 16:
		return t16
	case 64:
		return t64
	}
	return t32
}

// Value returns the plain type of what is loaded from memory of type t.
func (t *Type) Value() *Type {
	if t.value != nil {
		return t.value
	}
	return t
}

// IsScalar reports whether t is a bool, an integer or a float.
func (t *Type) IsScalar() bool { return t.Kind >= KindBool && t.Kind <= KindFloat }

// HasComponents reports whether t is a vector or a matrix.
func (t *Type) HasComponents() bool { return t.Kind == KindVector || t.Kind == KindMatrix }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == KindArray || t.Kind == KindStruct }

// IsComposite reports whether values of t have parts.
func (t *Type) IsComposite() bool { return t.Kind >= KindVector && t.Kind <= KindStruct }

// Scalar returns the component type of a vector or matrix, and otherwise t.
func (t *Type) Scalar() *Type {
	if t.HasComponents() {
		return t.Elem
	}
	return t
}

// Rows returns the number of rows of a matrix.
func (t *Type) Rows() int { return int(t.Len) / int(t.Cols) }

// Parts returns how many components, elements or fields a value of t has, and
// 1 for a type that is not composite.
func (t *Type) Parts() int {
	switch t.Kind {
	case KindVector, KindMatrix, KindArray:
		return int(t.Len)
	case KindStruct:
		return len(t.Fields)
	}
	return 1
}

// Part returns the type of component, element or field i.
func (t *Type) Part(i int) *Type {
	if t.Kind == KindStruct {
		return t.Fields[i].Type
	}
	return t.Elem
}

// Leaves returns the number of scalars and objects in a value of t.
func (t *Type) Leaves() int {
	switch t.Kind {
	case KindVector, KindMatrix, KindArray:
		return int(t.Len) * t.Elem.Leaves()
	case KindStruct:
		n := 0
		for i := range t.Fields {
			n += t.Fields[i].Type.Leaves()
		}
		return n
	}
	return 1
}

// StoredSize returns the bytes that scalar t takes in a buffer.
func (t *Type) StoredSize(native16 bool) uint32 {
	if t.Bits == 64 || t.Bits == 16 && native16 {
		return uint32(t.Bits) / 8
	}
	return 4
}

func (t *Type) String() string {
	n := strconv.Itoa(int(t.Len))
	switch t.Kind {
	case KindBool:
		return "bool"
	case KindInt:
		return "i" + strconv.Itoa(int(t.Bits))
	case KindFloat:
		return "f" + strconv.Itoa(int(t.Bits))
	case KindVector:
		return t.Elem.String() + "x" + n
	case KindMatrix:
		return t.Elem.String() + "x" + strconv.Itoa(t.Rows()) + "x" + strconv.Itoa(int(t.Cols))
	case KindArray:
		return "[" + n + "]" + t.Elem.String()
	case KindStruct, KindOpaque:
		return "%" + t.Name
	case KindPointer:
		return "*" + t.Elem.String()
	case KindHandle:
		return "handle"
	}
	return "void"
}
