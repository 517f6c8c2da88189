// Package scalar describes the numbers that shaders compute with and converts
// between them and their bits.
//
// A value is held in the low bits of a uint64, with the bits above it clear.
package scalar

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/x448/float16"
)

// Kind is the type of a scalar. Integers carry no sign.
type Kind uint8

// The kinds. Opaque is the kind of handles and pointers.
const (
	Opaque Kind = iota
	Bool
	I8
	I16
	I32
	I64
	F16
	F32
	F64
)

// Value is a scalar with its kind.
type Value struct {
	Kind Kind
	Bits uint64
}

// Width returns the number of bits in a value.
func (k Kind) Width() uint { return uint([...]uint8{64, 1, 8, 16, 32, 64, 16, 32, 64}[k]) }

// Size returns the number of bytes that hold a value.
func (k Kind) Size() int { return int(k.Width()+7) / 8 }

// Mask returns a value with every bit set.
func (k Kind) Mask() uint64 { return math.MaxUint64 >> (64 - k.Width()) }

// IsFloat reports whether k is a floating-point kind.
func (k Kind) IsFloat() bool { return k >= F16 }

// Signed reads bits as a two's complement integer.
func (k Kind) Signed(bits uint64) int64 {
	unused := 64 - k.Width()
	return int64(bits<<unused) >> unused
}

// Float reads bits as a number of a floating-point kind.
func (k Kind) Float(bits uint64) float64 {
	switch k {
	case F32:
		return float64(math.Float32frombits(uint32(bits)))
	case F16:
		return float64(float16.Frombits(uint16(bits)).Float32())
	}
	return math.Float64frombits(bits)
}

// Round returns the bits of the nearest number of a floating-point kind, ties to even.
func (k Kind) Round(x float64) uint64 {
	switch k {
	case F32:
		return uint64(math.Float32bits(float32(x)))
	case F16:
		// Rounding to odd first keeps the two roundings from adding up.
		single := float32(x)
		bits := math.Float32bits(single)
		if float64(single) != x && bits&1 == 0 && !math.IsNaN(x) {
			if math.Abs(float64(single)) > math.Abs(x) {
				bits--
			} else {
				bits++
			}
		}
		return uint64(float16.Fromfloat32(math.Float32frombits(bits)).Bits())
	}
	return math.Float64bits(x)
}

// MantissaWidth returns the number of fraction bits of a floating-point kind.
func (k Kind) MantissaWidth() uint { return [...]uint{10, 23, 52}[k-F16] }

// IsSubnormal reports whether bits are a subnormal number of a floating-point kind.
func (k Kind) IsSubnormal(bits uint64) bool {
	magnitude := bits & (k.Mask() >> 1)
	return magnitude != 0 && magnitude>>k.MantissaWidth() == 0
}

// Read decodes a little-endian value from the start of b.
func (k Kind) Read(b []byte) uint64 {
	switch k {
	case I32, F32:
		return uint64(binary.LittleEndian.Uint32(b))
	case I16, F16:
		return uint64(binary.LittleEndian.Uint16(b))
	case Bool, I8:
		return uint64(b[0]) & k.Mask()
	}
	return binary.LittleEndian.Uint64(b)
}

// Write encodes a little-endian value at the start of b.
func (k Kind) Write(b []byte, bits uint64) {
	switch k {
	case I32, F32:
		binary.LittleEndian.PutUint32(b, uint32(bits))
	case I16, F16:
		binary.LittleEndian.PutUint16(b, uint16(bits))
	case Bool, I8:
		b[0] = byte(bits)
	default:
		binary.LittleEndian.PutUint64(b, bits)
	}
}

// Convert changes the width of a value. Floating-point numbers are rounded; anything
// else is cut short or extended with zeros.
func (v Value) Convert(to Kind) uint64 {
	if v.Kind != to && v.Kind.IsFloat() && to.IsFloat() {
		return to.Round(v.Kind.Float(v.Bits))
	}
	return v.Bits & to.Mask()
}

// String gives the number and its bits.
func (v Value) String() string {
	switch v.Kind {
	case F64:
		return fmt.Sprintf("%v (%#x)", v.Kind.Float(v.Bits), v.Bits)
	case F16, F32:
		return fmt.Sprintf("%v (%#x)", float32(v.Kind.Float(v.Bits)), v.Bits)
	case Bool:
		return fmt.Sprint(v.Bits != 0)
	}
	return fmt.Sprintf("%d (%#x)", v.Kind.Signed(v.Bits), v.Bits)
}

// Hash mixes words into 64 well-scattered bits. Made-up values come from it rather than
// from a generator, so that they do not depend on the order in which they are asked for.
func Hash(words ...uint64) uint64 {
	h := uint64(0x9e3779b97f4a7c15)
	for _, w := range words {
		h = (h ^ w) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>29) * 0x94d049bb133111eb
		h ^= h >> 32
	}
	return h
}
