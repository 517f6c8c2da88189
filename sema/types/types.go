// Package types represents the types of HLSL.
//
// A type is a *Type. Scalars, Void, String and Error are static; a Table interns
// the rest for one compilation, so equal types are equal pointers. Nothing
// changes a type once the checker has finished it.
//
// Modifiers such as row_major and unorm ride on a type, so that they survive
// typedefs and template arguments. A modified type is a variant of its Plain
// type: a different pointer, with the same values and no conversion between
// them. Use == to ask whether two types are declared alike, and Same to ask
// whether they hold the same values.
package types

// Kind is the form of a type.
type Kind uint8

// The kinds. KindError is the type of something that has already been
// diagnosed: it converts to and from everything, silently.
const (
	KindError Kind = iota
	KindVoid
	KindScalar
	KindVector
	KindMatrix
	KindEnum
	KindArray
	KindStruct
	KindObject
	KindString
)

// Mods is a set of modifiers on a type.
type Mods uint8

// The modifiers. On an array they ride on the innermost element.
//
// The checker applies -Zpr and #pragma pack_matrix to every declaration, so a
// declared matrix is row-major exactly when it has RowMajor. Const appears only
// on typedefs and template arguments, never on a variable or an expression. So does
// Packed, which says that a typedef has its orientation from the pragma.
const (
	RowMajor Mods = 1 << iota
	ColumnMajor
	SNorm
	UNorm
	GloballyCoherent
	ReorderCoherent
	Const
	Packed

	Orientation = RowMajor | ColumnMajor
	Norm        = SNorm | UNorm
	Coherence   = GloballyCoherent | ReorderCoherent
)

// Unsized is the Len of an array declared with empty brackets.
const Unsized = -1

// MaxLeaves is the value at which Leaves stops counting.
const MaxLeaves = 1 << 40

// Type is an HLSL type. Its fields are read-only.
type Type struct {
	Kind Kind
	// Scalar is the component of a scalar, vector or matrix, or the underlying
	// type of an enum.
	Scalar Scalar
	// Object says which built-in object a KindObject type is.
	Object Object
	Mods   Mods
	holds  contents
	// Flags holds the second argument of a RayQuery.
	Flags uint32
	// Rows and Cols give the shape: 1 by 1 for a scalar or an enum, 1 by N for a
	// vector. Components are numbered row by row, whatever the orientation.
	Rows, Cols int
	// Len is the length of a vector or an array (or Unsized), the size of a patch,
	// the sample count of a multisampled texture (or 0) or a RayQuery's ray flags.
	Len int
	// Elem is the element of an array, the row vector of a matrix, the scalar of
	// a vector, or the type argument of an object (nil if it takes none).
	Elem   *Type
	Struct *Struct
	Enum   *Enum

	plain  *Type // nil when the type is plain itself
	leaves int64 // of an array or a struct
}

// contents records what a type holds at any depth.
type contents uint8

const (
	holdsObject contents = 1 << iota
	holdsNumber
	holdsLongVector
	holdsBitField
)

// The types that have no parts.
var (
	Error  = &scalarTypes[NoScalar]
	Void   = &Type{Kind: KindVoid}
	String = &Type{Kind: KindString, holds: holdsObject}
)

// Plain returns t without modifiers, on itself or its elements. Orientation stays
// on the element of a buffer, because there it decides what a load means.
func (t *Type) Plain() *Type {
	if t.plain != nil {
		return t.plain
	}
	return t
}

// Same reports whether a and b differ at most in modifiers.
func Same(a, b *Type) bool { return a == b || a.Plain() == b.Plain() }

// IsError reports whether t is the error type.
func (t *Type) IsError() bool { return t.Kind == KindError }

// IsVoid reports whether t is void.
func (t *Type) IsVoid() bool { return t.Kind == KindVoid }

// IsScalar reports whether t is a scalar. An enum is not one.
func (t *Type) IsScalar() bool { return t.Kind == KindScalar }

// IsVector reports whether t is a vector, even of one component.
func (t *Type) IsVector() bool { return t.Kind == KindVector }

// IsMatrix reports whether t is a matrix.
func (t *Type) IsMatrix() bool { return t.Kind == KindMatrix }

// IsArray reports whether t is an array.
func (t *Type) IsArray() bool { return t.Kind == KindArray }

// IsStruct reports whether t is a struct, a class or an interface.
func (t *Type) IsStruct() bool { return t.Kind == KindStruct }

// IsObject reports whether t is a built-in object.
func (t *Type) IsObject() bool { return t.Kind == KindObject }

// IsNumeric reports whether t is a scalar, a vector, a matrix or an enum: the
// types that have Scalar, Rows and Cols.
func (t *Type) IsNumeric() bool { return t.Kind >= KindScalar && t.Kind <= KindEnum }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == KindArray || t.Kind == KindStruct }

// IsRowMajor reports whether t, or its innermost element, is a row-major matrix.
func (t *Type) IsRowMajor() bool { return t.Innermost().Mods&RowMajor != 0 }

// Components returns Rows times Cols, which is 0 unless t is numeric.
func (t *Type) Components() int { return t.Rows * t.Cols }

// Innermost returns t with every array dimension removed.
func (t *Type) Innermost() *Type {
	for t.Kind == KindArray {
		t = t.Elem
	}
	return t
}

// Leaves returns how many scalars and objects a value of t holds, up to
// MaxLeaves. Each bit-field counts as one, and an unsized array as none.
func (t *Type) Leaves() int64 {
	switch t.Kind {
	case KindArray, KindStruct:
		return t.Plain().leaves
	case KindObject, KindString:
		return 1
	}
	return int64(t.Components())
}

func (t *Type) contents() contents {
	switch {
	case t.Kind == KindVector && t.Len > 4:
		return holdsNumber | holdsLongVector
	case t.IsNumeric():
		return holdsNumber
	}
	return t.Plain().holds
}

// HasObject reports whether t is or holds an object or a string.
func (t *Type) HasObject() bool { return t.contents()&holdsObject != 0 }

// HasNumber reports whether t is or holds a numeric value, outside any object.
func (t *Type) HasNumber() bool { return t.contents()&holdsNumber != 0 }

// HasLongVector reports whether t is or holds a vector of over four components.
func (t *Type) HasLongVector() bool { return t.contents()&holdsLongVector != 0 }

// HasBitField reports whether t holds a bit-field.
func (t *Type) HasBitField() bool { return t.contents()&holdsBitField != 0 }

// Enum describes an enumeration.
type Enum struct {
	Name string // with its namespaces and outer structs, as in "a::E"
	// Scoped is set for an enum class, which converts only by a cast.
	Scoped bool
	// Wide is set if an enumerator, or the underlying type, needs more than an int.
	Wide bool
	// ID is the checker's index for the enumerators.
	ID int32
}

// NewEnum returns a new enumeration type.
func NewEnum(e *Enum, underlying Scalar) *Type {
	return &Type{Kind: KindEnum, Scalar: underlying, Rows: 1, Cols: 1, Enum: e}
}
