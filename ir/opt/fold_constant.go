package opt

import (
	"math"
	"math/bits"

	"github.com/hlslc/hlslc/ir"
)

// round rounds x to type t. The explicit step also stops the host from fusing a
// multiplication with an addition, so that every host gives the same bits.
func round(t *ir.Type, x float64) float64 { return ir.FloatFromBits(t, ir.FloatBits(t, x)) }

// foldConstants computes an operation whose operands are all constants.
func (e *emitter) foldConstants(op ir.Op, t *ir.Type, args []*ir.Value) *ir.Value {
	x, y, z := args[0], args[min(1, len(args)-1)], args[len(args)-1]
	switch {
	case op.IsConversion():
		return e.m.Const(t, convert(op, t, x))
	case op == ir.OpF16ToF32:
		return e.m.ConstFloat(t, ir.FloatFromBits(ir.F16, x.Imm))
	case op == ir.OpF32ToF16:
		return e.m.Const(t, halfTowardZero(x.Float()))
	case x.Type.Kind != ir.KindFloat && op.IsCompare():
		return e.m.ConstBool(compareIntegers(op, x, y))
	case x.Type.Kind != ir.KindFloat:
		return e.m.Const(t, foldInteger(op, x, y, z))
	case t == ir.Bool:
		return e.m.ConstBool(testFloats(op, x, y.Float()))
	}
	return e.m.ConstFloat(t, foldFloat(op, t, x.Float(), y.Float(), z.Float()))
}

// halfTowardZero narrows as Direct3D's f32tof16 does: it drops the low bits,
// and never overflows to infinity.
func halfTowardZero(x float64) uint64 {
	half := ir.FloatBits(ir.F16, x)
	if math.Abs(ir.FloatFromBits(ir.F16, half)) > math.Abs(x) {
		half--
	}
	return half
}

func convert(op ir.Op, t *ir.Type, x *ir.Value) uint64 {
	switch op {
	case ir.OpSExt:
		return uint64(x.Int())
	case ir.OpFTrunc, ir.OpFExt:
		return ir.FloatBits(t, x.Float())
	case ir.OpFToS, ir.OpFToU:
		return floatToInteger(x.Float(), t, op == ir.OpFToS)
	case ir.OpSToF:
		if t == ir.F32 { // rounded once
			return ir.FloatBits(t, float64(float32(x.Int())))
		}
		return ir.FloatBits(t, float64(x.Int()))
	case ir.OpUToF:
		if t == ir.F32 {
			return ir.FloatBits(t, float64(float32(x.Imm)))
		}
		return ir.FloatBits(t, float64(x.Imm))
	}
	return x.Imm
}

// floatToInteger clamps to the type's range and takes NaN to 0, as Direct3D does.
func floatToInteger(x float64, t *ir.Type, signed bool) uint64 {
	highest, lowest, limit := t.Mask(), uint64(0), math.Ldexp(1, int(t.Bits))
	if signed {
		highest, lowest, limit = highest>>1, ^(highest >> 1), limit/2
	}
	switch {
	case x != x:
		return 0
	case x >= limit:
		return highest
	case x <= -limit, x < 0 && !signed:
		return lowest
	case x < 0:
		return uint64(int64(x))
	}
	return uint64(x)
}

func compareIntegers(op ir.Op, x, y *ir.Value) bool {
	switch op {
	case ir.OpEq:
		return x.Imm == y.Imm
	case ir.OpNe:
		return x.Imm != y.Imm
	case ir.OpSLt:
		return x.Int() < y.Int()
	case ir.OpSLe:
		return x.Int() <= y.Int()
	case ir.OpSGt:
		return x.Int() > y.Int()
	case ir.OpSGe:
		return x.Int() >= y.Int()
	case ir.OpULt:
		return x.Imm < y.Imm
	case ir.OpULe:
		return x.Imm <= y.Imm
	case ir.OpUGt:
		return x.Imm > y.Imm
	}
	return x.Imm >= y.Imm
}

func foldInteger(op ir.Op, x, y, z *ir.Value) uint64 {
	const allOnes = math.MaxUint64
	a, b, width := x.Imm, y.Imm, uint64(x.Type.Bits)
	if op >= ir.OpSDiv && op <= ir.OpURem && b == 0 {
		return allOnes // Direct3D's result
	}
	switch op {
	case ir.OpAdd:
		return a + b
	case ir.OpSub:
		return a - b
	case ir.OpMul:
		return a * b
	case ir.OpSDiv:
		return uint64(x.Int() / y.Int())
	case ir.OpUDiv:
		return a / b
	case ir.OpSRem:
		return uint64(x.Int() % y.Int())
	case ir.OpURem:
		return a % b
	case ir.OpShl:
		return a << (b % width)
	case ir.OpLShr:
		return a >> (b % width)
	case ir.OpAShr:
		return uint64(x.Int() >> (b % width))
	case ir.OpAnd:
		return a & b
	case ir.OpOr:
		return a | b
	case ir.OpXor:
		return a ^ b
	case ir.OpSMax:
		return uint64(max(x.Int(), y.Int()))
	case ir.OpSMin:
		return uint64(min(x.Int(), y.Int()))
	case ir.OpUMax:
		return max(a, b)
	case ir.OpUMin:
		return min(a, b)
	case ir.OpSMad, ir.OpUMad:
		return a*b + z.Imm
	case ir.OpReverseBits:
		return bits.Reverse64(a) >> (64 - width)
	case ir.OpCountBits:
		return uint64(bits.OnesCount64(a))
	}
	if op == ir.OpFirstBitHighS && x.Int() < 0 {
		a = ^a & x.Type.Mask()
	}
	switch {
	case a == 0:
		return allOnes
	case op == ir.OpFirstBitLow:
		return uint64(bits.TrailingZeros64(a))
	}
	return width - uint64(bits.Len64(a))
}

func testFloats(op ir.Op, x *ir.Value, b float64) bool {
	a := x.Float()
	switch op {
	case ir.OpFEq:
		return a == b
	case ir.OpFNe:
		return a != b
	case ir.OpFLt:
		return a < b
	case ir.OpFLe:
		return a <= b
	case ir.OpFGt:
		return a > b
	case ir.OpFGe:
		return a >= b
	case ir.OpIsNaN:
		return a != a
	case ir.OpIsInf:
		return math.IsInf(a, 0)
	}
	finite := a == a && !math.IsInf(a, 0)
	if op == ir.OpIsNormal {
		exponent := ir.FloatBits(x.Type, math.Inf(1))
		return finite && x.Imm&exponent != 0
	}
	return finite
}

func foldFloat(op ir.Op, t *ir.Type, x, y, z float64) float64 {
	switch op {
	case ir.OpFAdd:
		return x + y
	case ir.OpFSub:
		return x - y
	case ir.OpFMul:
		return x * y
	case ir.OpFDiv:
		return x / y
	case ir.OpFRem:
		return math.Mod(x, y)
	case ir.OpFNeg:
		return -x
	case ir.OpFAbs:
		return math.Abs(x)
	case ir.OpFMax:
		return ignoringNaN(max(x, y), x, y)
	case ir.OpFMin:
		return ignoringNaN(min(x, y), x, y)
	case ir.OpSaturate:
		return min(ignoringNaN(max(x, 0), x, 0), 1)
	case ir.OpFMad:
		return round(t, x*y) + z
	case ir.OpFma:
		return math.FMA(x, y, z)
	case ir.OpFrac:
		return x - math.Floor(x)
	case ir.OpRsqrt:
		return 1 / math.Sqrt(x)
	}
	return floatFunction(op)(x)
}

// ignoringNaN returns result, or the other operand if one is NaN.
func ignoringNaN(result, x, y float64) float64 {
	switch {
	case x != x:
		return y
	case y != y:
		return x
	}
	return result
}

func floatFunction(op ir.Op) func(float64) float64 {
	switch op {
	case ir.OpCos:
		return math.Cos
	case ir.OpSin:
		return math.Sin
	case ir.OpTan:
		return math.Tan
	case ir.OpAcos:
		return math.Acos
	case ir.OpAsin:
		return math.Asin
	case ir.OpAtan:
		return math.Atan
	case ir.OpCosh:
		return math.Cosh
	case ir.OpSinh:
		return math.Sinh
	case ir.OpTanh:
		return math.Tanh
	case ir.OpExp2:
		return math.Exp2
	case ir.OpLog2:
		return math.Log2
	case ir.OpSqrt:
		return math.Sqrt
	case ir.OpRound:
		return math.RoundToEven
	case ir.OpFloor:
		return math.Floor
	case ir.OpCeil:
		return math.Ceil
	}
	return math.Trunc
}
