package ir

import (
	"math"

	"github.com/x448/float16"
)

// constants interns a module's constants and undefined values in an
// open-addressed table.
type constants struct {
	table []*Value
	count int
}

func (m *Module) intern(op Op, t *Type, bits uint64) *Value {
	cs := &m.constants
	if 2*cs.count >= len(cs.table) {
		old := cs.table
		cs.table = make([]*Value, max(64, 4*len(old)))
		for _, c := range old {
			if c != nil {
				*cs.find(c.Op, c.Type, c.Imm) = c
			}
		}
	}
	slot := cs.find(op, t, bits)
	if *slot == nil {
		c := m.alloc()
		c.Op, c.Type, c.Imm = op, t, bits
		*slot = c
		cs.count++
	}
	return *slot
}

func (cs *constants) find(op Op, t *Type, bits uint64) **Value {
	mask := uint64(len(cs.table) - 1)
	hash := (bits ^ bits>>29 + uint64(t.ID)<<20) * 0x9E3779B97F4A7C15 >> 36
	for i := hash & mask; ; i = (i + 1) & mask {
		if c := cs.table[i]; c == nil || c.Imm == bits && c.Type == t && c.Op == op {
			return &cs.table[i]
		}
	}
}

// Const returns the constant of type t with the given bits, cut to the scalar's
// width. A vector or matrix has them in every component. For any other type the
// bits must be zero, and so is every scalar of the constant.
func (m *Module) Const(t *Type, bits uint64) *Value {
	return m.intern(OpConst, t, bits&t.Scalar().Mask())
}

// Undef returns an unspecified value of type t. It also stands for an operand
// that is absent.
func (m *Module) Undef(t *Type) *Value { return m.intern(OpUndef, t, 0) }

// ConstInt returns an integer constant.
func (m *Module) ConstInt(t *Type, n int64) *Value { return m.Const(t, uint64(n)) }

// ConstI32 returns an I32 constant.
func (m *Module) ConstI32(n int) *Value { return m.Const(I32, uint64(n)) }

// ConstFloat returns x rounded to the floating-point type t.
func (m *Module) ConstFloat(t *Type, x float64) *Value { return m.Const(t, FloatBits(t.Scalar(), x)) }

// ConstBool returns a Bool constant.
func (m *Module) ConstBool(b bool) *Value {
	if b {
		return m.Const(Bool, 1)
	}
	return m.Const(Bool, 0)
}

// Mask returns a word with the bits of scalar t set.
func (t *Type) Mask() uint64 { return 1<<t.Bits - 1 }

// FloatBits rounds x to the nearest value of scalar t, and returns its bits.
// Every NaN becomes the same one, because hosts disagree about its sign.
func FloatBits(t *Type, x float64) uint64 {
	if x != x {
		x = math.Float64frombits(0x7FF8 << 48)
	}
	switch t.Bits {
	case 16:
		return uint64(float16.Fromfloat32(roundToOdd(x)).Bits())
	case 32:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// roundToOdd narrows x so that rounding it again, to a half, rounds x once.
func roundToOdd(x float64) float32 {
	f := float32(x)
	if bits := math.Float32bits(f); x == x && float64(f) != x && bits&1 == 0 {
		if math.Abs(float64(f)) > math.Abs(x) {
			return math.Float32frombits(bits - 1)
		}
		return math.Float32frombits(bits + 1)
	}
	return f
}

// FloatFromBits returns the number that the bits of scalar t stand for.
func FloatFromBits(t *Type, bits uint64) float64 {
	switch t.Bits {
	case 16:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case 32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// IsConst reports whether v is a constant.
func (v *Value) IsConst() bool { return v.Op == OpConst }

// IsUndef reports whether v is undefined, or an absent operand.
func (v *Value) IsUndef() bool { return v.Op == OpUndef }

// Int returns an integer constant with its sign extended. Imm has it unsigned.
func (v *Value) Int() int64 {
	shift := 64 - v.Type.Scalar().Bits
	return int64(v.Imm<<shift) >> shift
}

// Float returns a floating-point constant.
func (v *Value) Float() float64 { return FloatFromBits(v.Type.Scalar(), v.Imm) }
