package opt

import (
	"math"

	"github.com/hlslc/hlslc/ir"
)

// expand computes one component of a compound operation from simpler ones.
func (e *emitter) expand(op ir.Op, t *ir.Type, args []*ir.Value) *ir.Value {
	x := args[0]
	switch op {
	case ir.OpLerp:
		return e.binary(ir.OpFAdd, x, e.binary(ir.OpFMul, args[2], e.binary(ir.OpFSub, args[1], x)))
	case ir.OpStep:
		return e.choose(e.compare(ir.OpFLt, args[1], x), e.m.Const(t, 0), e.m.ConstFloat(t, 1))
	case ir.OpFSign:
		return e.sign(ir.OpFGt, ir.OpFLt, t, x)
	case ir.OpSSign:
		return e.sign(ir.OpSGt, ir.OpSLt, t, x)
	case ir.OpUSign:
		return e.sign(ir.OpUGt, ir.OpULt, t, x)
	case ir.OpFClamp:
		return e.binary(ir.OpFMin, e.binary(ir.OpFMax, x, args[1]), args[2])
	case ir.OpSClamp:
		return e.binary(ir.OpSMin, e.binary(ir.OpSMax, x, args[1]), args[2])
	case ir.OpUClamp:
		return e.binary(ir.OpUMin, e.binary(ir.OpUMax, x, args[1]), args[2])
	case ir.OpRadians:
		return e.binary(ir.OpFMul, x, e.m.ConstFloat(t, math.Pi/180))
	}
	return e.binary(ir.OpFMul, x, e.m.ConstFloat(t, 180/math.Pi))
}

func (e *emitter) sign(above, below ir.Op, t *ir.Type, x *ir.Value) *ir.Value {
	zero := e.m.Const(x.Type, 0)
	return e.binary(ir.OpSub,
		e.arith(ir.OpZExt, t, e.compare(above, x, zero)),
		e.arith(ir.OpZExt, t, e.compare(below, x, zero)))
}

// expandVectorOp evaluates arithmetic that mixes components.
func (e *evaluator) expandVectorOp(fr *frame, v *ir.Value) value {
	var fewX, fewY [16]*ir.Value
	x, y := e.scalars(fewX[:0], e.arg(fr, v.Args[0])), fewY[:0]
	if len(v.Args) > 1 {
		y = e.scalars(y, e.arg(fr, v.Args[1]))
	}
	switch v.Op {
	case ir.OpAll:
		return leaf(e.reduce(ir.OpAnd, x))
	case ir.OpAny:
		return leaf(e.reduce(ir.OpOr, x))
	case ir.OpFDot:
		return leaf(e.dot(x, y))
	case ir.OpSDot:
		return leaf(e.sumOfProducts(ir.OpSMad, x, y, 1, len(x)))
	case ir.OpUDot:
		return leaf(e.sumOfProducts(ir.OpUMad, x, y, 1, len(x)))
	case ir.OpNormalize:
		scale := e.arith(ir.OpRsqrt, x[0].Type, e.dot(x, x))
		return e.build(v.Type, func(i int) value { return leaf(e.binary(ir.OpFMul, x[i], scale)) })
	case ir.OpCross:
		return e.build(v.Type, func(i int) value {
			j, k := (i+1)%3, (i+2)%3
			return leaf(e.binary(ir.OpFSub, e.binary(ir.OpFMul, x[j], y[k]), e.binary(ir.OpFMul, x[k], y[j])))
		})
	}
	return e.matrixProduct(v, x, y)
}

func (e *evaluator) scalars(to []*ir.Value, x value) []*ir.Value {
	for i := range x.typ().Parts() {
		to = append(to, e.scalar(x, i))
	}
	return to
}

func (e *emitter) reduce(op ir.Op, terms []*ir.Value) *ir.Value {
	result := terms[0]
	for _, term := range terms[1:] {
		result = e.binary(op, result, term)
	}
	return result
}

// dot uses the GPU's dot product where there is one.
func (e *emitter) dot(x, y []*ir.Value) *ir.Value {
	t := x[0].Type
	if len(x) == 1 || len(x) > 4 || t == ir.F64 {
		return e.sumOfProducts(ir.OpFMad, x, y, 1, len(x))
	}
	sum, constant := 0.0, true
	for i := range x {
		constant = constant && x[i].IsConst() && y[i].IsConst()
		sum = round(t, sum+round(t, x[i].Float()*y[i].Float()))
	}
	if constant {
		return e.m.ConstFloat(t, sum)
	}
	return e.number(ir.OpFDot, t, 0, 0, e.vector(x), e.vector(y))
}

// sumOfProducts adds x[i] * y[i*stride] for n values of i.
func (e *emitter) sumOfProducts(mad ir.Op, x, y []*ir.Value, stride, n int) *ir.Value {
	mul := ir.OpMul
	if mad == ir.OpFMad {
		mul = ir.OpFMul
	}
	sum := e.binary(mul, x[0], y[0])
	for i := 1; i < n; i++ {
		sum = e.arith(mad, sum.Type, x[i], y[i*stride], sum)
	}
	return sum
}

// matrixProduct treats a vector as a row on the left and a column on the right.
func (e *evaluator) matrixProduct(v *ir.Value, x, y []*ir.Value) value {
	mad := ir.OpSMad
	if x[0].Type.Kind == ir.KindFloat {
		mad = ir.OpFMad
	} else if v.Imm == 1 {
		mad = ir.OpUMad
	}
	cols := max(1, int(v.Args[1].Type.Cols))
	inner := len(y) / cols
	return e.build(v.Type, func(i int) value {
		return leaf(e.sumOfProducts(mad, x[i/cols*inner:], y[i%cols:], cols, inner))
	})
}
