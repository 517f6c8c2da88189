// Package constant does the arithmetic of scalar constants.
//
// A Value is 64 bits whose meaning depends on a scalar kind kept beside it. It is
// always normal for that kind: an integer is wrapped and then extended by its
// sign or by zeros, a bool is 0 or 1, and a float is a float64 that has been
// rounded to the kind's precision. Literal kinds use all 64 bits.
package constant

import (
	"math"

	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/types"
)

// Value is a scalar constant.
type Value uint64

// Int returns the value of a signed integer.
func (v Value) Int() int64 { return int64(v) }

// Uint returns the value of an unsigned integer.
func (v Value) Uint() uint64 { return uint64(v) }

// Float returns the value of a float of any width.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v)) }

// Bool returns the value of a bool.
func (v Value) Bool() bool { return v != 0 }

// MakeBool returns b as a constant.
func MakeBool(b bool) Value {
	if b {
		return 1
	}
	return 0
}

// MakeInt returns the low bits of n as a constant of the integer kind s.
func MakeInt(n uint64, s types.Scalar) Value {
	spare := uint(64 - s.Bits())
	if s.IsSigned() {
		return Value(int64(n<<spare) >> spare)
	}
	return Value(n << spare >> spare)
}

// MakeFloat returns f, rounded to nearest, as a constant of the float kind s.
func MakeFloat(f float64, s types.Scalar) Value {
	switch s.Bits() {
	case 16:
		f = roundToHalf(f)
	case 32:
		f = float64(float32(f))
	}
	return Value(math.Float64bits(f))
}

// roundToHalf rounds in one step, since going through float32 would round twice.
func roundToHalf(f float64) float64 {
	const maxHalf, precision, minExponent = 65504, 11, -13
	_, exponent := math.Frexp(f)
	unit := max(exponent, minExponent) - precision
	f = math.Ldexp(math.RoundToEven(math.Ldexp(f, -unit)), unit)
	if math.Abs(f) > maxHalf {
		return math.Copysign(math.Inf(1), f)
	}
	return f
}

// Convert returns v, of kind from, as a value of kind to. A float is truncated
// towards zero and clamped to the range of an integer.
func Convert(v Value, from, to types.Scalar) Value {
	switch {
	case to == types.Bool && from.IsFloat():
		return MakeBool(v.Float() != 0)
	case to == types.Bool:
		return MakeBool(v != 0)
	case from.IsFloat() && to.IsFloat():
		return MakeFloat(v.Float(), to)
	case from.IsFloat():
		return truncate(v.Float(), to)
	case !to.IsFloat():
		return MakeInt(v.Uint(), to)
	case from.IsSigned() && to.Bits() == 32:
		return MakeFloat(float64(float32(v.Int())), to)
	case from.IsSigned():
		return MakeFloat(float64(v.Int()), to)
	case to.Bits() == 32:
		return MakeFloat(float64(float32(v.Uint())), to)
	}
	return MakeFloat(float64(v.Uint()), to)
}

func truncate(f float64, to types.Scalar) Value {
	bits := to.Bits()
	if to.IsSigned() {
		bits--
	}
	limit := math.Ldexp(1, bits)
	switch {
	case f >= limit:
		return Value(uint64(math.MaxUint64) >> (64 - bits))
	case math.IsNaN(f) || f < 0 && !to.IsSigned():
		return 0
	case f <= -limit:
		return Value(int64(-1) << bits)
	case to.IsSigned():
		return Value(int64(f))
	}
	return Value(uint64(f))
}

// Unary returns op applied to v, of kind s. The operator is Sub, Tilde or Not.
func Unary(op token.Kind, v Value, s types.Scalar) Value {
	switch {
	case op == token.Not:
		return v ^ 1
	case op == token.Tilde:
		return MakeInt(^v.Uint(), s)
	case s.IsFloat():
		return v ^ 1<<63
	}
	return MakeInt(-v.Uint(), s)
}

// Binary returns x op y, where both have kind s. A comparison gives a bool. It
// fails on an integer division by zero.
func Binary(op token.Kind, x, y Value, s types.Scalar) (v Value, ok bool) {
	switch {
	case op.IsComparison() && s.IsFloat():
		return compare(op, x.Float(), y.Float()), true
	case op.IsComparison() && s.IsSigned():
		return compare(op, x.Int(), y.Int()), true
	case op.IsComparison():
		return compare(op, x.Uint(), y.Uint()), true
	case s.IsFloat():
		return MakeFloat(floatBinary(op, x.Float(), y.Float()), s), true
	case y == 0 && (op == token.Div || op == token.Rem):
		return 0, false
	case s.IsSigned():
		return MakeInt(uint64(intBinary(op, x.Int(), y.Int(), s.Bits())), s), true
	}
	return MakeInt(intBinary(op, x.Uint(), y.Uint(), s.Bits()), s), true
}

func compare[T int64 | uint64 | float64](op token.Kind, x, y T) Value {
	switch op {
	case token.Eq:
		return MakeBool(x == y)
	case token.NotEq:
		return MakeBool(x != y)
	case token.Less:
		return MakeBool(x < y)
	case token.LessEq:
		return MakeBool(x <= y)
	case token.Greater:
		return MakeBool(x > y)
	}
	return MakeBool(x >= y)
}

func floatBinary(op token.Kind, x, y float64) float64 {
	var f float64
	switch op {
	case token.Add:
		f = x + y
	case token.Sub:
		f = x - y
	case token.Mul:
		f = x * y
	case token.Div:
		f = x / y
	default:
		f = math.Mod(x, y)
	}
	if math.IsNaN(f) {
		// Processors disagree on the sign of a new NaN.
		return math.Float64frombits(0x7FF8 << 48)
	}
	return f
}

func intBinary[T int64 | uint64](op token.Kind, x, y T, bits int) T {
	switch op {
	case token.Add:
		return x + y
	case token.Sub:
		return x - y
	case token.Mul:
		return x * y
	case token.Div:
		return x / y
	case token.Rem:
		return x % y
	case token.And, token.AndAnd:
		return x & y
	case token.Or, token.OrOr:
		return x | y
	case token.Xor:
		return x ^ y
	case token.Shl:
		return x << (uint64(y) & uint64(bits-1))
	}
	return x >> (uint64(y) & uint64(bits-1))
}
