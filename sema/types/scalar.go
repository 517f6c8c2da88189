package types

// Scalar is the kind of one component of a numeric value.
type Scalar uint8

// The scalars. Half exists only without native 16-bit types, where it is 32
// bits wide; with them, half is spelled for Float16. The literal kinds belong
// to unsuffixed literals through HLSL 2021 and never leave the checker.
const (
	NoScalar Scalar = iota
	Bool
	LitInt
	Min12Int
	Min16Int
	Min16Uint
	Int16
	Uint16
	Int
	Uint
	Int64
	Uint64
	Int8x4  // int8_t4_packed
	Uint8x4 // uint8_t4_packed
	LitFloat
	Min10Float
	Min16Float
	Float16
	Half
	Float
	Double
	NumScalars
)

var scalarFacts = [NumScalars]struct {
	name     string
	bits     uint8
	unsigned bool
}{
	NoScalar:   {"<no scalar>", 0, false},
	Bool:       {"bool", 32, false},
	LitInt:     {"literal int", 64, false},
	Min12Int:   {"min12int", 16, false},
	Min16Int:   {"min16int", 16, false},
	Min16Uint:  {"min16uint", 16, true},
	Int16:      {"int16_t", 16, false},
	Uint16:     {"uint16_t", 16, true},
	Int:        {"int", 32, false},
	Uint:       {"uint", 32, true},
	Int64:      {"int64_t", 64, false},
	Uint64:     {"uint64_t", 64, true},
	Int8x4:     {"int8_t4_packed", 32, true},
	Uint8x4:    {"uint8_t4_packed", 32, true},
	LitFloat:   {"literal float", 64, false},
	Min10Float: {"min10float", 16, false},
	Min16Float: {"min16float", 16, false},
	Float16:    {"half", 16, false},
	Half:       {"half", 32, false},
	Float:      {"float", 32, false},
	Double:     {"double", 64, false},
}

func (s Scalar) String() string { return scalarFacts[s].name }

// Bits returns the width of a value. A bool counts as 32 bits, as in memory,
// and minimum precision as 16, as in arithmetic.
func (s Scalar) Bits() int { return int(scalarFacts[s].bits) }

// IsFloat reports whether s is a floating-point kind.
func (s Scalar) IsFloat() bool { return s >= LitFloat }

// IsInteger reports whether s is an integer kind. Bool is not one.
func (s Scalar) IsInteger() bool { return s >= LitInt && s <= Uint8x4 }

// IsUnsigned reports whether s is an unsigned integer kind.
func (s Scalar) IsUnsigned() bool { return scalarFacts[s].unsigned }

// IsSigned reports whether s is a signed integer kind.
func (s Scalar) IsSigned() bool { return s.IsInteger() && !s.IsUnsigned() }

// IsLiteral reports whether s is the kind of an unsuffixed literal.
func (s Scalar) IsLiteral() bool { return s == LitInt || s == LitFloat }

// IsPacked reports whether s holds four bytes in one word.
func (s Scalar) IsPacked() bool { return s == Int8x4 || s == Uint8x4 }

// IsMinPrecision reports whether s is one of the min10, min12 and min16 kinds.
func (s Scalar) IsMinPrecision() bool {
	return s >= Min12Int && s <= Min16Uint || s == Min10Float || s == Min16Float
}

// Machine returns the kind that represents s in a compiled shader, erasing the
// distinctions that matter only to overloads. The result is Bool, a 16-, 32- or
// 64-bit kind other than Half or, unless native16 is set, a min16 kind.
func (s Scalar) Machine(native16 bool) Scalar {
	switch s {
	case LitInt:
		return Int
	case Int8x4, Uint8x4:
		return Uint
	case LitFloat, Half:
		return Float
	case Min10Float, Min16Float:
		if native16 {
			return Float16
		}
		return Min16Float
	case Min12Int, Min16Int:
		if native16 {
			return Int16
		}
		return Min16Int
	case Min16Uint:
		if native16 {
			return Uint16
		}
	}
	return s
}

// Size returns the bytes that a value takes in a buffer.
func (s Scalar) Size(native16 bool) int {
	if s.IsMinPrecision() && !native16 {
		return 4
	}
	return s.Bits() / 8
}

// Unsigned returns the unsigned kind as wide as the signed kind s, or s itself.
func (s Scalar) Unsigned() Scalar {
	switch s {
	case Min12Int, Min16Int:
		return Min16Uint
	case Int16, Int, Int64:
		return s + 1
	case LitInt:
		return Uint
	}
	return s
}

// Type returns the scalar type of kind s.
func (s Scalar) Type() *Type { return &scalarTypes[s] }

var scalarTypes = [NumScalars]Type{
	NoScalar:   {Kind: KindError},
	Bool:       {Kind: KindScalar, Scalar: Bool, Rows: 1, Cols: 1},
	LitInt:     {Kind: KindScalar, Scalar: LitInt, Rows: 1, Cols: 1},
	Min12Int:   {Kind: KindScalar, Scalar: Min12Int, Rows: 1, Cols: 1},
	Min16Int:   {Kind: KindScalar, Scalar: Min16Int, Rows: 1, Cols: 1},
	Min16Uint:  {Kind: KindScalar, Scalar: Min16Uint, Rows: 1, Cols: 1},
	Int16:      {Kind: KindScalar, Scalar: Int16, Rows: 1, Cols: 1},
	Uint16:     {Kind: KindScalar, Scalar: Uint16, Rows: 1, Cols: 1},
	Int:        {Kind: KindScalar, Scalar: Int, Rows: 1, Cols: 1},
	Uint:       {Kind: KindScalar, Scalar: Uint, Rows: 1, Cols: 1},
	Int64:      {Kind: KindScalar, Scalar: Int64, Rows: 1, Cols: 1},
	Uint64:     {Kind: KindScalar, Scalar: Uint64, Rows: 1, Cols: 1},
	Int8x4:     {Kind: KindScalar, Scalar: Int8x4, Rows: 1, Cols: 1},
	Uint8x4:    {Kind: KindScalar, Scalar: Uint8x4, Rows: 1, Cols: 1},
	LitFloat:   {Kind: KindScalar, Scalar: LitFloat, Rows: 1, Cols: 1},
	Min10Float: {Kind: KindScalar, Scalar: Min10Float, Rows: 1, Cols: 1},
	Min16Float: {Kind: KindScalar, Scalar: Min16Float, Rows: 1, Cols: 1},
	Float16:    {Kind: KindScalar, Scalar: Float16, Rows: 1, Cols: 1},
	Half:       {Kind: KindScalar, Scalar: Half, Rows: 1, Cols: 1},
	Float:      {Kind: KindScalar, Scalar: Float, Rows: 1, Cols: 1},
	Double:     {Kind: KindScalar, Scalar: Double, Rows: 1, Cols: 1},
}
