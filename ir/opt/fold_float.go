package opt

import (
	"math"

	"github.com/hlslc/hlslc/ir"
)

func isFloat(v *ir.Value, x float64) bool { return v.IsConst() && v.Float() == x }

// isOrdinary reports whether a constant made by regrouping keeps the precision
// of those that it was made from.
func isOrdinary(c *ir.Value) bool { return testFloats(ir.OpIsNormal, c, 0) }

// mayRegroup reports whether folds may assume real-number arithmetic, as HLSL
// allows outside precise code.
func (e *emitter) mayRegroup() bool { return !e.exact && e.flags&ir.Precise == 0 }

func (e *emitter) negate(x *ir.Value) *ir.Value { return e.arith(ir.OpFNeg, x.Type, x) }

// foldFloat simplifies an operation on floats. y and z are nil if it has none.
func (e *emitter) foldFloat(op ir.Op, x, y, z *ir.Value) *ir.Value {
	if folded := e.foldExactly(op, x, y); folded != nil || !e.mayRegroup() {
		return folded
	}
	switch op {
	case ir.OpFAdd:
		return e.foldFAdd(x, y)
	case ir.OpFSub:
		return e.foldFSub(x, y)
	case ir.OpFMul:
		return e.foldFMul(x, y)
	case ir.OpFDiv:
		return e.foldFDiv(x, y)
	case ir.OpFNeg:
		if x.Op == ir.OpFSub {
			return e.binary(ir.OpFSub, x.Args[1], x.Args[0])
		}
	case ir.OpFMad:
		if isFloat(y, 0) || isFloat(y, 1) || isFloat(y, -1) || isFloat(z, 0) || x.IsConst() && y.IsConst() {
			return e.binary(ir.OpFAdd, e.binary(ir.OpFMul, x, y), z)
		}
	case ir.OpFMin:
		if a, low, ok := withConstant(x, ir.OpFMax); ok && isFloat(low, 0) && isFloat(y, 1) {
			return e.arith(ir.OpSaturate, x.Type, a)
		}
	}
	return nil
}

// foldExactly applies the rules that change no result.
func (e *emitter) foldExactly(op ir.Op, x, y *ir.Value) *ir.Value {
	negX, negY := x.Op == ir.OpFNeg, y != nil && y.Op == ir.OpFNeg
	switch op {
	case ir.OpFNeg:
		if negX {
			return x.Args[0]
		}
		if a, c, ok := withConstant(x, ir.OpFMul); ok {
			return e.binary(ir.OpFMul, a, e.negate(c))
		}
	case ir.OpFAdd:
		if negY {
			return e.binary(ir.OpFSub, x, y.Args[0])
		}
		if negX {
			return e.binary(ir.OpFSub, y, x.Args[0])
		}
	case ir.OpFSub:
		if negY || y.IsConst() {
			return e.binary(ir.OpFAdd, x, e.negate(y))
		}
	case ir.OpFMul, ir.OpFDiv:
		switch {
		case isFloat(y, 1):
			return x
		case isFloat(y, -1):
			return e.negate(x)
		case negX && (negY || y.IsConst()), negY && x.IsConst():
			return e.binary(op, e.negate(x), e.negate(y))
		}
	case ir.OpFAbs:
		if negX || x.Op == ir.OpFAbs {
			return e.arith(op, x.Type, x.Args[0])
		}
		if x.Op == ir.OpSaturate {
			return x
		}
	case ir.OpExp2:
		// Shaders lean on pow(x, 2) being a square even where x is negative.
		if a, times := scaled(x); times == 2 && a.Op == ir.OpLog2 {
			return e.binary(ir.OpFMul, a.Args[0], a.Args[0])
		}
	case ir.OpSaturate:
		if x.Op == op {
			return x
		}
	case ir.OpRound, ir.OpFloor, ir.OpCeil, ir.OpRoundToZero:
		if x.Op >= ir.OpRound && x.Op <= ir.OpRoundToZero || x.Op == ir.OpSToF || x.Op == ir.OpUToF {
			return x
		}
	case ir.OpFMin, ir.OpFMax:
		if x == y || x.Op == ir.OpSaturate && y.IsConst() && (op == ir.OpFMax && y.Float() <= 0 || op == ir.OpFMin && y.Float() >= 1) {
			return x
		}
		return e.gatherConstants(op, x, y)
	}
	return nil
}

// scaled takes x apart into a value and the constant that multiplies it.
func scaled(x *ir.Value) (*ir.Value, float64) {
	if a, c, ok := withConstant(x, ir.OpFMul); ok {
		return a, c.Float()
	}
	return x, 1
}

func (e *emitter) foldFAdd(x, y *ir.Value) *ir.Value {
	switch {
	case isFloat(y, 0):
		return x
	case x.Op == ir.OpFSub && x.Args[1] == y:
		return x.Args[0]
	case y.Op == ir.OpFSub && y.Args[1] == x:
		return y.Args[0]
	case x.Op == ir.OpFSub && x.Args[0].IsConst() && y.IsConst():
		return e.binary(ir.OpFSub, e.binary(ir.OpFAdd, x.Args[0], y), x.Args[1])
	case y.IsConst():
		return e.gatherConstants(ir.OpFAdd, x, y)
	}
	return e.gatherTerms(x, y, 1)
}

// gatherTerms turns a*c1 + sign*a*c2 into one product.
func (e *emitter) gatherTerms(x, y *ir.Value, sign float64) *ir.Value {
	a, timesA := scaled(x)
	b, timesB := scaled(y)
	if a != b {
		return nil
	}
	return e.binary(ir.OpFMul, a, e.m.ConstFloat(a.Type, timesA+math.Copysign(1, sign)*timesB))
}

func (e *emitter) foldFSub(x, y *ir.Value) *ir.Value {
	switch {
	case isFloat(x, 0):
		return e.negate(y)
	case x.Op == ir.OpFAdd && x.Args[0] == y:
		return x.Args[1]
	case x.Op == ir.OpFAdd && x.Args[1] == y:
		return x.Args[0]
	case y.Op == ir.OpFSub && y.Args[0] == x:
		return y.Args[1]
	case x.IsConst() && y.Op == ir.OpFSub && y.Args[0].IsConst():
		return e.binary(ir.OpFAdd, y.Args[1], e.binary(ir.OpFSub, x, y.Args[0]))
	case x.IsConst() && y.Op == ir.OpFAdd && y.Args[1].IsConst():
		return e.binary(ir.OpFSub, e.binary(ir.OpFSub, x, y.Args[1]), y.Args[0])
	}
	return e.gatherTerms(x, y, -1)
}

func (e *emitter) foldFMul(x, y *ir.Value) *ir.Value {
	switch {
	case isFloat(y, 0):
		return y
	case x == y && x.Op == ir.OpSqrt:
		return x.Args[0]
	case x == y && x.Op == ir.OpFAbs:
		return e.binary(ir.OpFMul, x.Args[0], x.Args[0])
	case !y.IsConst():
		return nil
	}
	if a, c, ok := withConstant(x, ir.OpFMul); ok {
		if product := e.binary(ir.OpFMul, c, y); isOrdinary(product) {
			return e.binary(ir.OpFMul, a, product)
		}
	}
	if cond, a, b, ok := e.constantChoice(x); ok {
		return e.choose(cond, e.binary(ir.OpFMul, a, y), e.binary(ir.OpFMul, b, y))
	}
	return nil
}

func (e *emitter) foldFDiv(x, y *ir.Value) *ir.Value {
	switch {
	case isFloat(x, 0):
		return x
	case x == y:
		return e.m.ConstFloat(x.Type, 1)
	case x.IsConst():
		if a, times := scaled(y); a != y {
			if quotient := e.m.ConstFloat(x.Type, x.Float()/times); isOrdinary(quotient) {
				return e.binary(ir.OpFDiv, quotient, a)
			}
		}
	case y.IsConst():
		if reciprocal := e.m.ConstFloat(y.Type, 1/y.Float()); isOrdinary(reciprocal) {
			return e.binary(ir.OpFMul, x, reciprocal)
		}
	}
	return nil
}
