package interp

import (
	"math"
	"math/bits"

	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// arithmetic decodes the operations whose results depend only on their operands.
func (c *operation) arithmetic() ([]reg, bool) {
	if len(c.args) == 0 {
		return nil, false
	}
	k := c.kindOfValue(c.args[0])
	if f := realFunction(c.code); f != nil {
		return c.each(floatUnary(k, f))
	}
	if run := floatOperation(c.code, k); run != nil {
		return c.each(run)
	}
	if run := integerOperation(c.code, k); run != nil {
		return c.each(run)
	}
	switch c.code {
	case op.BitcastI16toF16, op.BitcastF16toI16, op.BitcastI32toF32, op.BitcastF32toI32, op.BitcastI64toF64, op.BitcastF64toI64:
		return c.bitcast(c.result, c.args[0]), true
	case op.LegacyF16ToF32:
		c.suggest(c.value(c.args[0]), resource.Halves, 0)
		return c.each(toFloat(scalar.F32, scalar.F16.Float))
	case op.Dot2, op.Dot3, op.Dot4, op.FDot:
		return c.whole(dot(k, k, 0))
	case op.Dot2AddHalf:
		return c.whole(dot(scalar.F16, k, 1))
	case op.Unpack4x8:
		return c.whole(unpack(c.resultKind(), c.immediate(0) != 0))
	case op.Pack4x8:
		return c.whole(pack(c.kindOfValue(c.args[1]), c.immediate(0)))
	}
	if f := compoundOperation(c.code); f != nil {
		return c.whole(perLane(func(_ *wave, _ uint8, in, out []uint64) { f(in, out) }))
	}
	return nil, false
}

// realFunction returns a function of one number, to be computed in double precision.
func realFunction(code op.Code) func(float64) float64 {
	switch code {
	case op.Saturate:
		return func(x float64) float64 { return minNumber(maxNumber(x, 0), 1) }
	case op.Cos:
		return math.Cos
	case op.Sin:
		return math.Sin
	case op.Tan:
		return math.Tan
	case op.Acos:
		return math.Acos
	case op.Asin:
		return math.Asin
	case op.Atan:
		return math.Atan
	case op.Hcos:
		return math.Cosh
	case op.Hsin:
		return math.Sinh
	case op.Htan:
		return math.Tanh
	case op.Exp:
		return math.Exp2
	case op.Frc:
		return func(x float64) float64 { return x - math.Floor(x) }
	case op.Log:
		return math.Log2
	case op.Sqrt:
		return math.Sqrt
	case op.Rsqrt:
		return func(x float64) float64 { return 1 / math.Sqrt(x) }
	case op.RoundNe:
		return math.RoundToEven
	case op.RoundNi:
		return math.Floor
	case op.RoundPi:
		return math.Ceil
	case op.RoundZ:
		return math.Trunc
	}
	return nil
}

// minNumber and maxNumber prefer a number to NaN.
func minNumber(a, b float64) float64 { return -maxNumber(-a, -b) }

func maxNumber(a, b float64) float64 {
	switch {
	case math.IsNaN(a):
		return b
	case math.IsNaN(b):
		return a
	}
	return max(a, b)
}

func floatOperation(code op.Code, k scalar.Kind) kernel {
	magnitude := k.Mask() >> 1
	finite := func(a uint64) bool { return math.Abs(k.Float(a)) <= math.MaxFloat64 }
	switch code {
	case op.FAbs:
		return unary(func(a uint64) uint64 { return a & magnitude })
	case op.IsNaN:
		return unary(func(a uint64) uint64 { return truth(math.IsNaN(k.Float(a))) })
	case op.IsInf:
		return unary(func(a uint64) uint64 { return truth(math.IsInf(k.Float(a), 0)) })
	case op.IsFinite:
		return unary(func(a uint64) uint64 { return truth(finite(a)) })
	case op.IsNormal:
		return unary(func(a uint64) uint64 { return truth(finite(a) && a&magnitude != 0 && !k.IsSubnormal(a)) })
	case op.FMax:
		return floatBinary(k, maxNumber)
	case op.FMin:
		return floatBinary(k, minNumber)
	case op.FMad:
		return quick(k, madSingles, perLane(func(w *wave, _ uint8, in, out []uint64) { out[0] = w.mad(k, k, in[0], in[1], in[2]) }))
	case op.Fma:
		return perLane(func(w *wave, _ uint8, in, out []uint64) {
			out[0] = w.round(k, math.FMA(w.float(k, in[0]), w.float(k, in[1]), w.float(k, in[2])))
		})
	case op.LegacyF32ToF16:
		return unary(func(a uint64) uint64 { return scalar.F16.Round(k.Float(a)) })
	case op.LegacyDoubleToFloat:
		return toFloat(scalar.F32, k.Float)
	case op.LegacyDoubleToSInt32:
		return unary(func(a uint64) uint64 { return toSigned(k.Float(a), scalar.I32) })
	case op.LegacyDoubleToUInt32:
		return unary(func(a uint64) uint64 { return toUnsigned(k.Float(a), scalar.I32) })
	}
	return nil
}

// mad returns a*b + c, rounding the product as well as the sum.
func (m *Machine) mad(factor, sum scalar.Kind, a, b, c uint64) uint64 {
	product := m.round(sum, m.float(factor, a)*m.float(factor, b))
	return m.round(sum, sum.Float(product)+m.float(sum, c))
}

func madSingles(w *wave, i *instr) {
	out, a, b, c := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1]), w.reg(i.in[2])
	for _, l := range w.lanes {
		out[l] = w.singleBits(w.single(w.singleBits(w.single(a[l])*w.single(b[l]))) + w.single(c[l]))
	}
}

// dot multiplies two vectors. If skip is 1, the sum starts from an operand before them.
func dot(factor, sum scalar.Kind, skip int) kernel {
	return func(w *wave, i *instr) {
		out, n := w.reg(i.out[0]), (len(i.in)-skip)/2
		if w.fill(i.out[0], 1<<(sum.Width()-1)); skip > 0 { // adding negative zero changes nothing
			w.copy(i.out[0], i.in[0])
		}
		for term := range n {
			a, b := w.reg(i.in[skip+term]), w.reg(i.in[skip+n+term])
			for _, l := range w.lanes {
				if w.exact && factor == scalar.F32 {
					out[l] = w.singleBits(w.single(w.singleBits(w.single(a[l])*w.single(b[l]))) + w.single(out[l]))
				} else {
					out[l] = w.mad(factor, sum, a[l], b[l], out[l])
				}
			}
		}
	}
}

// noBit is the position of the first bit of a value that has none.
const noBit = math.MaxUint32

func integerOperation(code op.Code, k scalar.Kind) kernel {
	all, width := k.Mask(), uint64(k.Width())
	fromTop := func(a uint64) uint64 {
		if a == 0 {
			return noBit
		}
		return width - uint64(bits.Len64(a))
	}
	switch code {
	case op.Bfrev:
		return unary(func(a uint64) uint64 { return bits.Reverse64(a) >> (64 - width) })
	case op.Countbits:
		return unary(func(a uint64) uint64 { return uint64(bits.OnesCount64(a)) })
	case op.FirstbitLo:
		return unary(func(a uint64) uint64 { return fromTop(bits.Reverse64(a) >> (64 - width)) })
	case op.FirstbitHi:
		return unary(fromTop)
	case op.FirstbitSHi:
		return unary(func(a uint64) uint64 { return fromTop((a ^ uint64(k.Signed(a)>>63)) & all) })
	case op.IMax:
		return binary(func(a, b uint64) uint64 { return uint64(max(k.Signed(a), k.Signed(b))) & all })
	case op.IMin:
		return binary(func(a, b uint64) uint64 { return uint64(min(k.Signed(a), k.Signed(b))) & all })
	case op.UMax:
		return binary(func(a, b uint64) uint64 { return max(a, b) })
	case op.UMin:
		return binary(func(a, b uint64) uint64 { return min(a, b) })
	case op.IMad, op.UMad:
		return ternary(func(a, b, c uint64) uint64 { return (a*b + c) & all })
	case op.Msad:
		return ternary(maskedDifferences)
	case op.Ubfe, op.Ibfe:
		return ternary(func(count, offset, a uint64) uint64 {
			count, offset = count%width, offset%width
			count = min(count, width-offset)
			top := a >> offset << (64 - count)
			if code == op.Ibfe {
				return uint64(int64(top)>>(64-count)) & all
			}
			return top >> (64 - count)
		})
	case op.Dot4AddI8Packed, op.Dot4AddU8Packed:
		return ternary(func(sum, a, b uint64) uint64 {
			for i := range 4 {
				sum += byteOf(a, i, code == op.Dot4AddI8Packed) * byteOf(b, i, code == op.Dot4AddI8Packed)
			}
			return sum & all
		})
	case op.MakeDouble:
		return binary(func(low, high uint64) uint64 { return high<<32 | low })
	}
	return nil
}

// byteOf extends byte i of a word to 64 bits.
func byteOf(word uint64, i int, signed bool) uint64 {
	if signed {
		return uint64(int8(word >> (8 * i)))
	}
	return word >> (8 * i) & 0xff
}

// maskedDifferences adds up the distances between bytes, but for those whose reference is zero.
func maskedDifferences(reference, source, sum uint64) uint64 {
	for i := range 4 {
		if r, s := byteOf(reference, i, false), byteOf(source, i, false); r != 0 {
			sum += max(r, s) - min(r, s)
		}
	}
	return min(sum, math.MaxUint32)
}

// compoundOperation returns an integer operation with several results or many operands.
func compoundOperation(code op.Code) func(in, out []uint64) {
	const low = math.MaxUint32
	switch code {
	case op.IMul:
		return func(in, out []uint64) {
			product := uint64(scalar.I32.Signed(in[0]) * scalar.I32.Signed(in[1]))
			out[0], out[1] = product>>32, product&low
		}
	case op.UMul:
		return func(in, out []uint64) { out[0], out[1] = in[0]*in[1]>>32, in[0]*in[1]&low }
	case op.UDiv:
		return func(in, out []uint64) {
			if out[0], out[1] = low, low; in[1] != 0 {
				out[0], out[1] = in[0]/in[1], in[0]%in[1]
			}
		}
	case op.UAddc:
		return func(in, out []uint64) { out[0], out[1] = (in[0]+in[1])&low, (in[0]+in[1])>>32 }
	case op.USubb:
		return func(in, out []uint64) { out[0], out[1] = (in[0]-in[1])&low, truth(in[0] < in[1]) }
	case op.Bfi:
		return func(in, out []uint64) {
			field := (uint64(1)<<(in[0]%32) - 1) << (in[1] % 32) & low
			out[0] = in[2]<<(in[1]%32)&field | in[3]&^field
		}
	case op.SplitDouble:
		return func(in, out []uint64) { out[0], out[1] = in[0]&low, in[0]>>32 }
	case op.CheckAccessFullyMapped:
		return func(in, out []uint64) { out[0] = truth(in[0] != 0) }
	case op.VectorReduceAnd, op.VectorReduceOr:
		return func(in, out []uint64) {
			out[0] = in[0]
			for _, x := range in[1:] {
				if code == op.VectorReduceAnd {
					out[0] &= x
				} else {
					out[0] |= x
				}
			}
		}
	}
	return nil
}

func unpack(to scalar.Kind, signed bool) kernel {
	return perLane(func(_ *wave, _ uint8, in, out []uint64) {
		for i := range out {
			out[i] = byteOf(in[1], i, signed) & to.Mask()
		}
	})
}

// pack's modes are to truncate, to clamp to unsigned bytes, and to clamp to signed bytes.
func pack(from scalar.Kind, mode uint64) kernel {
	limits := [...][2]int64{{math.MinInt64, math.MaxInt64}, {0, math.MaxUint8}, {math.MinInt8, math.MaxInt8}}[mode]
	return perLane(func(_ *wave, _ uint8, in, out []uint64) {
		for i, x := range in[1:] {
			out[0] |= uint64(uint8(min(max(from.Signed(x), limits[0]), limits[1]))) << (8 * i)
		}
	})
}
