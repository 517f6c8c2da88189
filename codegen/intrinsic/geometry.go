package intrinsic

import (
	"math/bits"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
)

// geometry generates the call if it is a function of whole vectors or matrices.
// x and y are its first two arguments.
func (c *call) geometry(x, y *ir.Value) *ir.Value {
	switch c.id {
	case builtin.Length:
		return c.length(x)
	case builtin.Distance:
		return c.length(c.sub(x, y))
	case builtin.Reflect:
		return c.sub(x, c.mul(c.Splat(x.Type, c.scale(c.dot(x, y), 2)), y))
	case builtin.Refract:
		return c.refract(x, y, c.args[2])
	case builtin.FaceForward:
		return c.Select(c.negative(c.dot(y, c.args[2])), x, c.Arith(ir.OpFNeg, x))
	case builtin.Lit:
		zero, one, unlit := c.like(x, 0), c.like(x, 1), c.negative(x)
		specular := c.Select(c.Arith(ir.OpOr, unlit, c.negative(y)), zero, c.pow(y, c.args[2]))
		return c.Construct(c.result, one, c.Select(unlit, zero, x), specular, one)
	case builtin.Dst:
		one := c.Const(c.result.Elem, 1)
		if c.scalar().IsFloat() {
			one = c.like(one, 1)
		}
		return c.Construct(c.result, one, c.times(c.Extract(x, 1), c.Extract(y, 1)), c.Extract(x, 2), c.Extract(y, 3))
	case builtin.Mul:
		return c.product(x, y)
	case builtin.Transpose:
		return c.transpose(x)
	case builtin.Determinant:
		return c.minor(x, 1<<x.Type.Cols-1)
	}
	return nil
}

func (c *call) dot(x, y *ir.Value) *ir.Value {
	return c.Emit(c.pick(ir.OpFDot, ir.OpSDot, ir.OpUDot), x.Type.Elem, x, y)
}

func (c *call) times(x, y *ir.Value) *ir.Value {
	return c.Arith(c.pick(ir.OpFMul, ir.OpMul, ir.OpMul), x, y)
}

func (c *call) length(x *ir.Value) *ir.Value {
	if x.Type.Parts() == 1 {
		return c.Arith(ir.OpFAbs, c.Extract(x, 0))
	}
	return c.Arith(ir.OpSqrt, c.reduce(ir.OpFAdd, c.mul(x, x)))
}

func (c *call) refract(incident, normal, eta *ir.Value) *ir.Value {
	one, cosine := c.like(eta, 1), c.dot(incident, normal)
	k := c.sub(one, c.mul(c.sub(one, c.mul(cosine, cosine)), c.mul(eta, eta)))
	along := c.add(c.mul(eta, cosine), c.Arith(ir.OpSqrt, k))
	bent := c.sub(c.mul(incident, c.Splat(c.result, eta)), c.mul(c.Splat(c.result, along), normal))
	return c.Select(c.Compare(ir.OpFGe, k, c.like(k, 0)), bent, c.like(bent, 0))
}

// product is mul, which scales, takes a dot product or multiplies matrices.
func (c *call) product(x, y *ir.Value) *ir.Value {
	switch {
	case x.Type.IsScalar():
		return c.times(c.Splat(y.Type, x), y)
	case y.Type.IsScalar():
		return c.times(x, c.Splat(x.Type, y))
	case c.result.IsScalar():
		return c.dot(x, y)
	case c.scalar().IsUnsigned():
		return c.EmitImm(ir.OpMatMul, c.result, 1, x, y)
	}
	return c.Emit(ir.OpMatMul, c.result, x, y)
}

func (c *call) transpose(m *ir.Value) *ir.Value {
	var order [16]int
	rows, cols := m.Type.Rows(), int(m.Type.Cols)
	for i := range rows * cols {
		order[i] = i%rows*cols + i/rows
	}
	return c.Shuffle(c.result, m, order[:rows*cols]...)
}

// minor returns the determinant of the given set of columns in as many of m's
// last rows, by expansion along the first of them.
func (c *call) minor(m *ir.Value, columns uint) *ir.Value {
	size := int(m.Type.Cols)
	row := size - bits.OnesCount(columns)
	var sum *ir.Value
	for rest, n := columns, 0; rest != 0; rest, n = rest&(rest-1), n+1 {
		col := bits.TrailingZeros(rest)
		term := c.Extract(m, row*size+col)
		if others := columns &^ (1 << col); others != 0 {
			term = c.mul(term, c.minor(m, others))
		}
		switch {
		case n == 0:
			sum = term
		case n%2 == 0:
			sum = c.add(sum, term)
		default:
			sum = c.sub(sum, term)
		}
	}
	return sum
}
