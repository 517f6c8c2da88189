package intrinsic

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/target"
)

// maths generates the call if it is a compound mathematical function.
func (c *call) maths() *ir.Value {
	if len(c.args) == 0 {
		return nil
	}
	if v := c.exact(); v != nil {
		return v
	}
	x, y := c.args[0], c.args[min(1, len(c.args)-1)]
	switch c.id {
	case builtin.Abs:
		return c.abs(x)
	case builtin.Round:
		return c.round(x)
	case builtin.All:
		return c.Emit(ir.OpAll, ir.Bool, c.nonZero(x))
	case builtin.Any:
		return c.Emit(ir.OpAny, ir.Bool, c.nonZero(x))
	case builtin.IsFinite:
		return c.classify(ir.OpIsFinite, x)
	case builtin.IsInf:
		return c.classify(ir.OpIsInf, x)
	case builtin.IsNaN:
		return c.classify(ir.OpIsNaN, x)
	case builtin.IsNormal:
		return c.classify(ir.OpIsNormal, x)
	case builtin.Atan2:
		return c.atan2(x, y)
	case builtin.Exp:
		return c.Arith(ir.OpExp2, c.scale(x, math.Log2E))
	case builtin.Log:
		return c.scale(c.Arith(ir.OpLog2, x), math.Ln2)
	case builtin.Log10:
		return c.scale(c.Arith(ir.OpLog2, x), math.Ln2/math.Ln10)
	case builtin.Pow:
		return c.pow(x, y)
	case builtin.Ldexp:
		return c.mul(c.Arith(ir.OpExp2, y), x)
	case builtin.Rcp:
		return c.Arith(ir.OpFDiv, c.like(x, 1), x)
	case builtin.Fmod:
		return c.fmod(x, y)
	case builtin.Modf:
		whole := c.Arith(ir.OpRoundToZero, x)
		c.setOut(1, whole)
		return c.sub(x, whole)
	case builtin.SinCos:
		c.setOut(1, c.Arith(ir.OpSin, x))
		return c.setOut(2, c.Arith(ir.OpCos, x))
	case builtin.SmoothStep:
		t := c.Arith(ir.OpSaturate, c.Arith(ir.OpFDiv, c.sub(c.args[2], x), c.sub(y, x)))
		return c.mul(t, c.mul(t, c.sub(c.like(t, 3), c.scale(t, 2))))
	case builtin.Fwidth:
		return c.add(c.Arith(ir.OpFAbs, c.Arith(ir.OpDerivCoarseX, x)), c.Arith(ir.OpFAbs, c.Arith(ir.OpDerivCoarseY, x)))
	}
	return c.geometry(x, y)
}

// exact evaluates a compound function of constants in one step. The expansion
// rounds at each of several, so that pow(10, 3) would fall short of 1000.
func (c *call) exact() *ir.Value {
	x, y := c.args[0], c.args[len(c.args)-1]
	if _, folds := builtin.Fold(c.id, 0, 0); !folds || !isConstant(x) || !isConstant(y) || !c.scalar().IsFloat() {
		return nil
	}
	return c.each(c.result, func(i int) *ir.Value {
		folded, _ := builtin.Fold(c.id, c.Extract(x, i).Float(), c.Extract(y, i).Float())
		return c.ConstFloat(c.result.Scalar(), folded)
	})
}

func isConstant(v *ir.Value) bool {
	return v.IsConst() || v.Op == ir.OpConstruct && !slices.ContainsFunc(v.Args, func(part *ir.Value) bool { return !part.IsConst() })
}

func (c *call) add(x, y *ir.Value) *ir.Value { return c.Arith(ir.OpFAdd, x, y) }
func (c *call) sub(x, y *ir.Value) *ir.Value { return c.Arith(ir.OpFSub, x, y) }
func (c *call) mul(x, y *ir.Value) *ir.Value { return c.Arith(ir.OpFMul, x, y) }

// like returns the constant k in the floating-point type of x.
func (c *call) like(x *ir.Value, k float64) *ir.Value { return c.ConstFloat(x.Type, k) }

func (c *call) scale(x *ir.Value, k float64) *ir.Value { return c.mul(x, c.like(x, k)) }

func (c *call) negative(x *ir.Value) *ir.Value { return c.Compare(ir.OpFLt, x, c.like(x, 0)) }

func (c *call) nonZero(x *ir.Value) *ir.Value {
	switch x.Type.Scalar().Kind {
	case ir.KindBool:
		return x
	case ir.KindFloat:
		return c.Compare(ir.OpFNe, x, c.Const(x.Type, 0))
	}
	return c.Compare(ir.OpNe, x, c.Const(x.Type, 0))
}

func (c *call) abs(x *ir.Value) *ir.Value {
	switch s := c.scalar(); {
	case s.IsFloat():
		return c.Arith(ir.OpFAbs, x)
	case s.IsUnsigned():
		return x
	}
	return c.Arith(ir.OpSMax, x, c.Arith(ir.OpSub, c.Const(x.Type, 0), x))
}

// round sends a tie to the even side, except that HLSL 2016 rounds a constant as
// fxc did, away from zero.
func (c *call) round(x *ir.Value) *ir.Value {
	if c.Target.Language == target.HLSL2016 && x.IsConst() {
		return c.like(x, math.Round(x.Float()))
	}
	return c.Arith(ir.OpRound, x)
}

// classify tests a half as a float where DXIL cannot test it directly.
func (c *call) classify(op ir.Op, x *ir.Value) *ir.Value {
	if x.Type.Scalar() != ir.F16 || c.Target.Model >= target.SM69 {
		return c.Emit(op, c.result, x)
	}
	is := c.Emit(op, c.result, c.Convert(ir.OpFExt, ir.F32, x))
	if op == ir.OpIsNormal {
		const leastNormalHalf = 0x1p-14
		is = c.Arith(ir.OpAnd, is, c.Compare(ir.OpFGe, c.Arith(ir.OpFAbs, x), c.like(x, leastNormalHalf)))
	}
	return is
}

// atan2 moves atan(y/x) to the right quadrant. The origin gives pi/2.
func (c *call) atan2(y, x *ir.Value) *ir.Value {
	zero, pi := c.like(x, 0), c.like(x, math.Pi)
	slope := c.Arith(ir.OpAtan, c.Arith(ir.OpFDiv, y, x))
	left, upright := c.negative(x), c.Compare(ir.OpFEq, x, zero)
	above, below := c.Compare(ir.OpFGe, y, zero), c.negative(y)
	angle := c.Select(c.Arith(ir.OpAnd, left, above), c.add(slope, pi), slope)
	angle = c.Select(c.Arith(ir.OpAnd, left, below), c.sub(slope, pi), angle)
	angle = c.Select(c.Arith(ir.OpAnd, upright, below), c.like(x, -math.Pi/2), angle)
	return c.Select(c.Arith(ir.OpAnd, upright, above), c.like(x, math.Pi/2), angle)
}

// pow gives NaN for a negative x, unless it is done by multiplying.
func (c *call) pow(x, y *ir.Value) *ir.Value {
	switch {
	case !y.IsConst() || !c.multiplies(y.Float(), x.Type.Parts()):
		return c.Arith(ir.OpExp2, c.mul(c.Arith(ir.OpLog2, x), y))
	case y.Float() < 0:
		return c.Arith(ir.OpFDiv, c.like(x, 1), c.power(x, uint32(-y.Float())))
	}
	return c.power(x, uint32(y.Float()))
}

// multiplies reports whether a constant power of so many components is done by
// multiplying. A square always is. HLSL 2016 follows fxc, which does so whenever
// that takes no more instructions than the logarithms.
func (c *call) multiplies(exponent float64, components int) bool {
	if c.Target.Language > target.HLSL2016 || exponent != math.Trunc(exponent) || math.Abs(exponent) > math.MaxInt32 {
		return exponent == 2
	}
	n, limit := uint32(math.Abs(exponent)), 2*components+1
	if exponent < 0 {
		limit = components + 1
	}
	return bits.Len32(n)+bits.OnesCount32(n)-2 <= limit
}

// power raises x to n by repeated squaring.
func (c *call) power(x *ir.Value, n uint32) *ir.Value {
	switch {
	case n == 0:
		return c.like(x, 1)
	case n == 1:
		return x
	case n%2 == 0:
		return c.power(c.mul(x, x), n/2)
	}
	return c.mul(x, c.power(x, n-1))
}

// fmod scales the fraction of the quotient back up, keeping the quotient's sign.
func (c *call) fmod(x, y *ir.Value) *ir.Value {
	quotient := c.Arith(ir.OpFDiv, x, y)
	positive := c.Compare(ir.OpFGe, quotient, c.like(x, 0))
	fraction := c.Arith(ir.OpFrac, c.Arith(ir.OpFAbs, quotient))
	return c.mul(c.Select(positive, fraction, c.Arith(ir.OpFNeg, fraction)), y)
}
