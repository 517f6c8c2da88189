package spirv

import (
	"math"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// rule is the one instruction for an operation: an opcode, or else one of GLSL.std.450.
type rule struct {
	op       spv.Op
	extended id
	// A widened integer needs its sign extended before a signed operation, and its upper
	// half cleared after one that may carry into it.
	signed, wraps bool
}

var rules = [...]rule{
	ir.OpAdd: {op: spv.OpIAdd, wraps: true}, ir.OpSub: {op: spv.OpISub, wraps: true}, ir.OpMul: {op: spv.OpIMul, wraps: true},
	ir.OpSDiv: {op: spv.OpSDiv, signed: true, wraps: true}, ir.OpUDiv: {op: spv.OpUDiv},
	ir.OpSRem: {op: spv.OpSRem, signed: true, wraps: true}, ir.OpURem: {op: spv.OpUMod},
	ir.OpShl: {op: spv.OpShiftLeftLogical, wraps: true}, ir.OpLShr: {op: spv.OpShiftRightLogical},
	ir.OpAShr: {op: spv.OpShiftRightArithmetic, signed: true, wraps: true},
	ir.OpAnd:  {op: spv.OpBitwiseAnd}, ir.OpOr: {op: spv.OpBitwiseOr}, ir.OpXor: {op: spv.OpBitwiseXor},

	ir.OpFAdd: {op: spv.OpFAdd}, ir.OpFSub: {op: spv.OpFSub}, ir.OpFMul: {op: spv.OpFMul},
	ir.OpFDiv: {op: spv.OpFDiv}, ir.OpFRem: {op: spv.OpFRem}, ir.OpFNeg: {op: spv.OpFNegate},

	ir.OpEq: {op: spv.OpIEqual}, ir.OpNe: {op: spv.OpINotEqual},
	ir.OpSLt: {op: spv.OpSLessThan, signed: true}, ir.OpSLe: {op: spv.OpSLessThanEqual, signed: true},
	ir.OpSGt: {op: spv.OpSGreaterThan, signed: true}, ir.OpSGe: {op: spv.OpSGreaterThanEqual, signed: true},
	ir.OpULt: {op: spv.OpULessThan}, ir.OpULe: {op: spv.OpULessThanEqual},
	ir.OpUGt: {op: spv.OpUGreaterThan}, ir.OpUGe: {op: spv.OpUGreaterThanEqual},
	ir.OpFEq: {op: spv.OpFOrdEqual}, ir.OpFNe: {op: spv.OpFUnordNotEqual},
	ir.OpFLt: {op: spv.OpFOrdLessThan}, ir.OpFLe: {op: spv.OpFOrdLessThanEqual},
	ir.OpFGt: {op: spv.OpFOrdGreaterThan}, ir.OpFGe: {op: spv.OpFOrdGreaterThanEqual},
	ir.OpSelect: {op: spv.OpSelect},

	ir.OpTrunc: {op: spv.OpUConvert, wraps: true}, ir.OpZExt: {op: spv.OpUConvert}, ir.OpSExt: {op: spv.OpSConvert, signed: true},
	ir.OpFTrunc: {op: spv.OpFConvert}, ir.OpFExt: {op: spv.OpFConvert}, ir.OpBitcast: {op: spv.OpBitcast},
	ir.OpFToS: {op: spv.OpConvertFToS, wraps: true}, ir.OpFToU: {op: spv.OpConvertFToU, wraps: true},
	ir.OpSToF: {op: spv.OpConvertSToF, signed: true}, ir.OpUToF: {op: spv.OpConvertUToF},

	ir.OpIsNaN: {op: spv.OpIsNan}, ir.OpIsInf: {op: spv.OpIsInf}, ir.OpFDot: {op: spv.OpDot},
	ir.OpFAbs: {extended: spv.GLSLFAbs}, ir.OpFrac: {extended: spv.GLSLFract}, ir.OpFma: {extended: spv.GLSLFma},
	ir.OpCos: {extended: spv.GLSLCos}, ir.OpSin: {extended: spv.GLSLSin}, ir.OpTan: {extended: spv.GLSLTan},
	ir.OpAcos: {extended: spv.GLSLAcos}, ir.OpAsin: {extended: spv.GLSLAsin}, ir.OpAtan: {extended: spv.GLSLAtan},
	ir.OpCosh: {extended: spv.GLSLCosh}, ir.OpSinh: {extended: spv.GLSLSinh}, ir.OpTanh: {extended: spv.GLSLTanh},
	ir.OpExp2: {extended: spv.GLSLExp2}, ir.OpLog2: {extended: spv.GLSLLog2},
	ir.OpSqrt: {extended: spv.GLSLSqrt}, ir.OpRsqrt: {extended: spv.GLSLInverseSqrt},
	ir.OpRound: {extended: spv.GLSLRoundEven}, ir.OpRoundToZero: {extended: spv.GLSLTrunc},
	ir.OpFloor: {extended: spv.GLSLFloor}, ir.OpCeil: {extended: spv.GLSLCeil},
	ir.OpFMax: {extended: spv.GLSLNMax}, ir.OpFMin: {extended: spv.GLSLNMin},
	ir.OpSMax: {extended: spv.GLSLSMax, signed: true, wraps: true}, ir.OpUMax: {extended: spv.GLSLUMax},
	ir.OpSMin: {extended: spv.GLSLSMin, signed: true, wraps: true}, ir.OpUMin: {extended: spv.GLSLUMin},

	ir.OpMatMul: {},
}

func equality(n number) spv.Op {
	if n == boolean {
		return spv.OpLogicalEqual
	}
	return spv.OpIEqual
}

func (e *emitter) arithmetic(v *ir.Value) id {
	var words [3]id
	r, x := rules[v.Op], words[:len(v.Args)]
	for i, arg := range v.Args {
		if x[i] = e.value(arg); r.signed {
			x[i] = e.extendSign(x[i], arg.Type)
		}
	}
	from, to, t := e.numberOf(v.Args[0].Type), e.numberOf(v.Type), e.valueType(v.Type)
	var result id
	switch {
	case from == boolean && v.Op != ir.OpSelect:
		return e.logic(v, x)
	case from == to && v.Op.IsConversion():
		result = x[0]
	case r.op != 0:
		result = e.qualify(v, e.op(r.op, t, x...))
	case r.extended != 0:
		result = e.qualify(v, e.extended(r.extended, t, x...))
	default:
		return e.expand(v, from, x)
	}
	if r.wraps {
		return e.wrap(result, v.Type)
	}
	return result
}

// qualify says how precisely a floating-point result must be computed.
func (e *emitter) qualify(v *ir.Value, result id) id {
	switch {
	case v.Type.Kind != ir.KindFloat:
	case v.Flags&ir.Precise != 0 && (v.Op >= ir.OpFAdd && v.Op <= ir.OpFNeg || v.Op == ir.OpFDot || v.Op == ir.OpFMad):
		e.decorate(result, spv.DecorationNoContraction)
	case e.widened(v.Type):
		e.decorate(result, spv.DecorationRelaxedPrecision)
	}
	return result
}

// logic translates an operation on Bool operands.
func (e *emitter) logic(v *ir.Value, x []id) id {
	t, to := e.valueType(v.Type), e.numberOf(v.Type)
	switch v.Op {
	case ir.OpAnd:
		return e.op(spv.OpLogicalAnd, t, x...)
	case ir.OpOr:
		return e.op(spv.OpLogicalOr, t, x...)
	case ir.OpEq:
		return e.op(spv.OpLogicalEqual, t, x...)
	case ir.OpXor, ir.OpNe:
		if v.Args[1].IsConst() && v.Args[1].Imm == 1 {
			return e.op(spv.OpLogicalNot, t, x[0])
		}
		return e.op(spv.OpLogicalNotEqual, t, x...)
	case ir.OpZExt:
		return e.op(spv.OpSelect, t, x[0], e.constant(to, 1), e.constant(to, 0))
	case ir.OpSExt:
		return e.op(spv.OpSelect, t, x[0], e.constant(to, v.Type.Mask()), e.constant(to, 0))
	case ir.OpUToF:
		return e.op(spv.OpSelect, t, x[0], e.float(to, 1), e.float(to, 0))
	}
	return e.unsupported("'" + v.Op.String() + "' on a bool")
}

// expand translates an operation that takes several instructions. Its operands are of type n.
func (e *emitter) expand(v *ir.Value, n number, x []id) id {
	t := e.valueType(v.Type)
	switch v.Op {
	case ir.OpSaturate:
		return e.qualify(v, e.extended(spv.GLSLNClamp, t, x[0], e.float(n, 0), e.float(n, 1)))
	case ir.OpIsFinite:
		return e.op(spv.OpLogicalNot, t, e.op(spv.OpLogicalOr, t, e.op(spv.OpIsNan, t, x[0]), e.op(spv.OpIsInf, t, x[0])))
	case ir.OpIsNormal:
		bits, float := number{bits: n.bits}, ir.Float(n.bits)
		infinity := ir.FloatBits(float, math.Inf(1))
		exponent := e.op(spv.OpBitwiseAnd, e.scalar(bits), e.resize(x[0], n, bits, 1), e.constant(bits, infinity))
		return e.op(spv.OpLogicalAnd, t,
			e.op(spv.OpINotEqual, t, exponent, e.constant(bits, 0)), e.op(spv.OpINotEqual, t, exponent, e.constant(bits, infinity)))
	case ir.OpFMad:
		return e.qualify(v, e.op(spv.OpFAdd, t, e.qualify(v, e.op(spv.OpFMul, t, x[0], x[1])), x[2]))
	case ir.OpSMad, ir.OpUMad:
		return e.wrap(e.op(spv.OpIAdd, t, e.op(spv.OpIMul, t, x[0], x[1]), x[2]), v.Type)
	case ir.OpF32ToF16:
		return e.extended(spv.GLSLPackHalf2x16, t, e.construct(f32, x[0], e.float(f32, 0)))
	case ir.OpF16ToF32:
		return e.component(e.extended(spv.GLSLUnpackHalf2x16, e.vector(f32, 2), x[0]), f32, 2, 0)
	case ir.OpReverseBits, ir.OpCountBits, ir.OpFirstBitLow, ir.OpFirstBitHigh, ir.OpFirstBitHighS:
		return e.bitOperation(v, n, x[0])
	}
	return e.unsupported("'" + v.Op.String() + "'")
}

// bitOperation works on 32-bit words, the only width that Vulkan has these instructions for.
func (e *emitter) bitOperation(v *ir.Value, n number, x id) id {
	t, operand := e.scalar(u32), v.Args[0].Type
	width := uint32(operand.Bits)
	if v.Op == ir.OpFirstBitHighS {
		sign := e.op(spv.OpShiftRightArithmetic, e.scalar(n), e.extendSign(x, operand), e.uint(width-1))
		x = e.wrap(e.op(spv.OpBitwiseXor, e.scalar(n), x, sign), operand)
	}
	words := []id{x}
	switch n.bits {
	case 16:
		words[0] = e.resize(x, n, u32, 1)
	case 64:
		pair := e.op(spv.OpBitcast, e.vector(u32, 2), x)
		words = []id{e.component(pair, u32, 2, 0), e.component(pair, u32, 2, 1)}
	}
	var result id
	for i, w := range words {
		base := 32 * uint32(i)
		switch v.Op {
		case ir.OpReverseBits:
			words[i] = e.op(spv.OpBitReverse, t, w)
			continue
		case ir.OpCountBits:
			w = e.op(spv.OpBitCount, t, w)
		case ir.OpFirstBitLow:
			if w = e.extended(spv.GLSLFindILsb, t, w); base > 0 { // all ones, for no bit, stays so
				w = e.op(spv.OpBitwiseOr, t, w, e.uint(base))
			}
		default:
			fromTop := e.op(spv.OpISub, t, e.uint(width-1-base), e.extended(spv.GLSLFindUMsb, t, w))
			w = e.op(spv.OpSelect, t, e.op(spv.OpIEqual, e.scalar(boolean), w, e.uint(0)), e.uint(math.MaxUint32), fromTop)
		}
		switch {
		case i == 0:
			result = w
		case v.Op == ir.OpCountBits:
			result = e.op(spv.OpIAdd, t, result, w)
		default:
			result = e.extended(spv.GLSLUMin, t, result, w)
		}
	}
	switch {
	case v.Op != ir.OpReverseBits:
		return result
	case width == 64:
		return e.op(spv.OpBitcast, e.scalar(n), e.construct(u32, words[1], words[0]))
	case width == 16:
		return e.fromStored(e.op(spv.OpShiftRightLogical, t, words[0], e.uint(16)), u32, operand)
	}
	return words[0]
}

// byteOf extends byte i of a word.
func (e *emitter) byteOf(x id, i int, signed bool) id {
	op := spv.OpBitFieldUExtract
	if signed {
		op = spv.OpBitFieldSExtract
	}
	return e.op(op, e.scalar(u32), x, e.uint(uint32(8*i)), e.uint(8))
}

// packed translates arithmetic on packed values.
func (e *emitter) packed(v *ir.Value) id {
	t, a := e.scalar(u32), v.Args
	var result id
	switch v.Op {
	case ir.OpMakeDouble:
		result = e.op(spv.OpBitcast, e.valueType(v.Type), e.construct(u32, e.values(a)...))
	case ir.OpSplitDouble:
		result = e.op(spv.OpBitcast, e.vector(u32, 2), e.value(a[0]))
	case ir.OpDot2AddHalf:
		product := e.op(spv.OpDot, e.scalar(f32), e.valueAs(a[1], f32), e.valueAs(a[2], f32))
		result = e.op(spv.OpFAdd, e.scalar(f32), e.value(a[0]), product)
	case ir.OpDot4AddI8, ir.OpDot4AddU8:
		result = e.value(a[0])
		for i := range 4 {
			signed := v.Op == ir.OpDot4AddI8
			result = e.op(spv.OpIAdd, t, result, e.op(spv.OpIMul, t, e.byteOf(e.value(a[1]), i, signed), e.byteOf(e.value(a[2]), i, signed)))
		}
	case ir.OpMsad:
		result = e.value(a[2])
		for i := range 4 {
			reference, source := e.byteOf(e.value(a[0]), i, false), e.byteOf(e.value(a[1]), i, false)
			gap := e.op(spv.OpISub, t, e.extended(spv.GLSLUMax, t, reference, source), e.extended(spv.GLSLUMin, t, reference, source))
			masked := e.op(spv.OpIEqual, e.scalar(boolean), reference, e.uint(0))
			result = e.op(spv.OpIAdd, t, result, e.op(spv.OpSelect, t, masked, e.uint(0), gap))
		}
	case ir.OpUnpack4x8:
		var bytes [4]id
		for i := range bytes {
			bytes[i] = e.byteOf(e.value(a[1]), i, a[0].Imm != 0)
		}
		result = e.fromStored(e.construct(u32, bytes[:]...), u32, v.Type)
	case ir.OpPack4x8:
		result = e.pack(ir.PackMode(a[0].Imm), a[1])
	}
	return result
}

func (e *emitter) pack(mode ir.PackMode, vector *ir.Value) id {
	result := e.uint(0)
	for i, x := range e.scalarsOf(vector) {
		x = e.toStored(x, vector.Type.Scalar(), i32)
		if mode != ir.PackTruncate {
			limits := [2]int32{0, math.MaxUint8}
			if mode == ir.PackClampSigned {
				limits = [2]int32{math.MinInt8, math.MaxInt8}
			}
			x = e.extended(spv.GLSLSClamp, e.scalar(i32), x, e.constant(i32, uint64(uint32(limits[0]))), e.constant(i32, uint64(limits[1])))
		}
		result = e.op(spv.OpBitFieldInsert, e.scalar(u32), result, e.resize(x, i32, u32, 1), e.uint(uint32(8*i)), e.uint(8))
	}
	return result
}
