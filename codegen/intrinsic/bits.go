package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
)

// The fields of a float.
const (
	mantissaBits = 23
	mantissaMask = 1<<mantissaBits - 1
	exponentMask = 0xFF << mantissaBits
	bitsOfHalf   = 0x3F000000 // 0.5
)

// bits generates the call if it works on the bits of its arguments.
func (c *call) bits() *ir.Value {
	a := c.args
	switch c.id {
	case builtin.AsFloat, builtin.AsInt, builtin.AsUint, builtin.AsFloat16, builtin.AsInt16, builtin.AsUint16:
		if len(a) > 1 {
			return c.splitDouble(a[0])
		}
		return c.reinterpret(c.result.Scalar(), a[0])
	case builtin.FirstBitHigh:
		return c.firstBitHigh(a[0])
	case builtin.Frexp:
		return c.frexp(a[0])
	case builtin.AddUint64:
		return c.addUint64(a[0], a[1])
	case builtin.Msad4:
		return c.msad4(a[0], a[1], a[2])
	case builtin.D3DColorToUByte4:
		// A little over 255, so that truncation cannot turn n/255 into n-1.
		return c.Convert(ir.OpFToS, ir.I32, c.scale(c.Shuffle(a[0].Type, a[0], 2, 1, 0, 3), 255.001953))
	case builtin.Dot2Add:
		return c.Emit(ir.OpDot2AddHalf, c.result, a[2], a[0], a[1])
	case builtin.Dot4AddI8Packed:
		return c.Emit(ir.OpDot4AddI8, c.result, a[2], a[0], a[1])
	case builtin.Dot4AddU8Packed:
		return c.Emit(ir.OpDot4AddU8, c.result, a[2], a[0], a[1])
	case builtin.PackS8, builtin.PackU8:
		return c.pack(ir.PackTruncate)
	case builtin.PackClampS8:
		return c.pack(ir.PackClampSigned)
	case builtin.PackClampU8:
		return c.pack(ir.PackClampUnsigned)
	case builtin.UnpackS8s16, builtin.UnpackS8s32:
		return c.Emit(ir.OpUnpack4x8, c.result, c.ConstI32(1), a[0])
	case builtin.UnpackU8u16, builtin.UnpackU8u32:
		return c.Emit(ir.OpUnpack4x8, c.result, c.ConstI32(0), a[0])
	}
	return nil
}

// with applies an integer operation to x and the constant k.
func (c *call) with(op ir.Op, x *ir.Value, k int64) *ir.Value {
	return c.Arith(op, x, c.ConstInt(x.Type, k))
}

// reinterpret returns the bits of x with another scalar of the same width.
func (c *call) reinterpret(scalar *ir.Type, x *ir.Value) *ir.Value {
	if x.Type.Scalar() == scalar {
		return x
	}
	return c.Convert(ir.OpBitcast, scalar, x)
}

func (c *call) pack(mode ir.PackMode) *ir.Value {
	return c.Emit(ir.OpPack4x8, c.result, c.ConstI32(int(mode)), c.args[0])
}

func (c *call) splitDouble(x *ir.Value) *ir.Value {
	pairs := c.Operands(x.Type.Parts())
	for i := range pairs {
		pairs[i] = c.Emit(ir.OpSplitDouble, c.Types.Vector(ir.I32, 2), c.Extract(x, i))
	}
	words := c.Types.WithScalar(x.Type, ir.I32)
	c.setOut(1, c.each(words, func(i int) *ir.Value { return c.Extract(pairs[i], 0) }))
	return c.setOut(2, c.each(words, func(i int) *ir.Value { return c.Extract(pairs[i], 1) }))
}

// firstBitHigh counts from the bottom, where the operation counts from the top.
func (c *call) firstBitHigh(x *ir.Value) *ir.Value {
	fromTop := c.Emit(c.pick(ir.OpInvalid, ir.OpFirstBitHighS, ir.OpFirstBitHigh), c.result, x)
	none, top := c.ConstInt(c.result, -1), c.ConstInt(c.result, int64(x.Type.Scalar().Bits)-1)
	return c.Select(c.Compare(ir.OpEq, fromTop, none), none, c.Arith(ir.OpSub, top, fromTop))
}

// frexp gives a mantissa without the sign of x, as HLSL always has.
func (c *call) frexp(x *ir.Value) *ir.Value {
	word := c.reinterpret(ir.I32, x)
	keep := c.Convert(ir.OpSExt, ir.I32, c.nonZero(x))
	exponent := c.Arith(ir.OpAnd, c.with(ir.OpAdd, c.with(ir.OpAnd, word, exponentMask), -bitsOfHalf), keep)
	c.setOut(1, c.Convert(ir.OpSToF, ir.F32, c.with(ir.OpAShr, exponent, mantissaBits)))
	mantissa := c.with(ir.OpOr, c.with(ir.OpAnd, word, mantissaMask), bitsOfHalf)
	return c.reinterpret(ir.F32, c.Arith(ir.OpAnd, mantissa, keep))
}

func (c *call) addUint64(x, y *ir.Value) *ir.Value {
	if n := x.Type.Parts(); n != 2 && n != 4 {
		return c.refuse("AddUint64 can only be applied to uint2 and uint4 operands")
	}
	sum := c.Arith(ir.OpAdd, x, y)
	return c.each(c.result, func(i int) *ir.Value {
		if i%2 == 0 {
			return c.Extract(sum, i)
		}
		carry := c.Compare(ir.OpULt, c.Extract(sum, i-1), c.Extract(x, i-1))
		return c.Arith(ir.OpAdd, c.Extract(sum, i), c.Convert(ir.OpZExt, ir.I32, carry))
	})
}

// msad4 slides a window of four bytes along the eight of source.
func (c *call) msad4(reference, source, sums *ir.Value) *ir.Value {
	low, high := c.Extract(source, 0), c.Extract(source, 1)
	windows := c.each(c.result, func(i int) *ir.Value {
		if i == 0 {
			return low
		}
		return c.Arith(ir.OpOr, c.with(ir.OpLShr, low, int64(8*i)), c.with(ir.OpShl, high, int64(32-8*i)))
	})
	return c.Arith(ir.OpMsad, c.Splat(c.result, reference), windows, sums)
}
