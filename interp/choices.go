package interp

import (
	"math"

	"github.com/hlslc/hlslc/interp/scalar"
)

// Choices vary what HLSL leaves open, so that a caller can learn which results depend on
// it. Each field is a seed; zero makes the plain choice.
type Choices struct {
	// Rounding moves each inexact floating-point result by a unit or two in its last place.
	Rounding uint64
	// Unset gives something other than zero for undefined values: unset variables, array
	// elements out of range, inactive lanes, and the results of dividing by zero.
	Unset uint64
	// Stray, with Unset, makes a read out of range give an element of the variable, as it
	// does where a compiler has replaced the variable by a chain of selects.
	Stray Stray
	// Special replaces the results that fast math need not keep: NaN and infinities by a
	// finite number, and negative zero and subnormal numbers by zero.
	Special uint64
}

// Stray is the element that a read out of range gives.
type Stray uint8

// The elements. Zero is none of them.
const (
	FirstElement Stray = iota + 1
	LastElement
)

// unset returns the value of something undefined. Integers stay small, to keep loops short.
func (m *Machine) unset(kind scalar.Kind) uint64 {
	seed := m.options.Choices.Unset
	switch {
	case seed == 0 || kind == scalar.Opaque:
		return 0
	case kind == scalar.Bool:
		return 1
	case kind.IsFloat():
		return kind.Round(arbitrary(seed))
	}
	return 1 + seed%7
}

// arbitrary returns a number of modest size, whose sign alternates with the seed.
func arbitrary(seed uint64) float64 {
	return (float64(scalar.Hash(seed)%1000)/400 + 0.3) * float64(int(seed&1)*2-1)
}

// scramble makes memory undefined.
func (m *Machine) scramble(data []byte, kind scalar.Kind) {
	for value := m.unset(kind); len(data) >= kind.Size(); data = data[kind.Size():] {
		kind.Write(data, value)
	}
}

// float reads an operand of floating-point arithmetic.
func (m *Machine) float(kind scalar.Kind, bits uint64) float64 {
	if kind == scalar.F32 {
		return float64(m.single(bits))
	}
	return kind.Float(bits)
}

// The fields of a 32-bit number.
const (
	singleSign     = 0x80000000
	singleExponent = 0x7f800000
	singleNaN      = 0x7fc00000
)

func (m *Machine) single(bits uint64) float32 {
	if bits&singleExponent == 0 && m.flush {
		bits &= singleSign
	}
	return math.Float32frombits(uint32(bits))
}

// singleBits is round for a 32-bit result that no choice changes.
func (m *Machine) singleBits(x float32) uint64 {
	bits := uint64(math.Float32bits(x))
	switch {
	case bits&^singleSign > singleExponent:
		return singleNaN
	case bits&singleExponent == 0 && m.flush:
		return bits & singleSign
	}
	return bits
}

// round makes the result of floating-point arithmetic from its value in double precision.
func (m *Machine) round(kind scalar.Kind, x float64) uint64 {
	if m.exact && kind == scalar.F32 {
		return m.singleBits(float32(x))
	}
	bits, infinity, magnitude := kind.Round(x), kind.Round(math.Inf(1)), kind.Mask()>>1
	if math.IsNaN(x) {
		bits = infinity | 1<<(kind.MantissaWidth()-1) // processors differ in the NaN that they make
	}
	choices, tiny := &m.options.Choices, bits&magnitude>>kind.MantissaWidth() == 0
	switch {
	case bits&magnitude >= infinity:
		if choices.Special != 0 {
			return kind.Round(arbitrary(choices.Special))
		}
	case tiny && choices.Special != 0:
		return 0
	case tiny && m.flush && kind == scalar.F32:
		return bits &^ magnitude
	case choices.Rounding != 0 && bits&magnitude > 2 && bits&magnitude < infinity-2 && isInexact(kind, bits, x):
		// The step depends only on the unrounded value. So equal computations stay equal,
		// and those that only rounding made equal come apart.
		step := [4]int64{-1, 1, -2, 2}[scalar.Hash(choices.Rounding, math.Float64bits(math.Abs(x)))%4]
		return bits + uint64(step)
	}
	return bits
}

// isInexact reports whether rounding changed x. Nothing wider than a double tells, so one
// counts as exact if a float could hold its digits.
func isInexact(kind scalar.Kind, bits uint64, x float64) bool {
	if kind == scalar.F64 {
		return bits&(1<<29-1) != 0
	}
	return kind.Float(bits) != x
}
