package lower

import (
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

var opcodes = [...]module.Opcode{
	ir.OpAdd: module.Add, ir.OpSub: module.Sub, ir.OpMul: module.Mul,
	ir.OpSDiv: module.SDiv, ir.OpUDiv: module.UDiv, ir.OpSRem: module.SRem, ir.OpURem: module.URem,
	ir.OpShl: module.Shl, ir.OpLShr: module.LShr, ir.OpAShr: module.AShr,
	ir.OpAnd: module.And, ir.OpOr: module.Or, ir.OpXor: module.Xor,
	ir.OpFAdd: module.FAdd, ir.OpFSub: module.FSub, ir.OpFMul: module.FMul, ir.OpFDiv: module.FDiv, ir.OpFRem: module.FRem,
	ir.OpTrunc: module.Trunc, ir.OpZExt: module.ZExt, ir.OpSExt: module.SExt,
	ir.OpFTrunc: module.FPTrunc, ir.OpFExt: module.FPExt,
	ir.OpFToS: module.FPToSI, ir.OpFToU: module.FPToUI, ir.OpSToF: module.SIToFP, ir.OpUToF: module.UIToFP,
	ir.OpBitcast: module.BitCast,
}

var predicates = [...]module.Predicate{
	ir.OpEq: module.IEQ, ir.OpNe: module.INE,
	ir.OpSLt: module.ISLT, ir.OpSLe: module.ISLE, ir.OpSGt: module.ISGT, ir.OpSGe: module.ISGE,
	ir.OpULt: module.IULT, ir.OpULe: module.IULE, ir.OpUGt: module.IUGT, ir.OpUGe: module.IUGE,
	ir.OpFEq: module.FOEQ, ir.OpFNe: module.FUNE,
	ir.OpFLt: module.FOLT, ir.OpFLe: module.FOLE, ir.OpFGt: module.FOGT, ir.OpFGe: module.FOGE,
}

// mathFlags returns the flags of an instruction that computes the current value
// from operands of type t. In DXIL, precise is the absence of fast.
func (f *funcLowerer) mathFlags(t *ir.Type) module.Flags {
	if t.Kind == ir.KindFloat && f.current.Flags&ir.Precise == 0 {
		return module.Fast
	}
	return 0
}

// arithmetic lowers the operations that LLVM has instructions for.
func (f *funcLowerer) arithmetic(v *ir.Value) module.Value {
	x, t := f.defined(v.Args[0]), scalarType(v.Type)
	flags := f.mathFlags(v.Args[0].Type)
	switch {
	case v.Op == ir.OpFNeg:
		return f.b.Binary(module.FSub, flags, f.m.ConstBits(t, 1<<(v.Type.Bits-1)), x)
	case v.Op == ir.OpSelect:
		f.checkMergeable(v.Type)
		return f.b.Select(x, f.defined(v.Args[1]), f.defined(v.Args[2]))
	case v.Op.IsConversion():
		return f.b.Cast(opcodes[v.Op], x, t)
	}
	y := f.defined(v.Args[1])
	switch {
	case v.Op.IsCompare():
		return f.b.Cmp(predicates[v.Op], flags, x, y)
	case v.Op >= ir.OpFAdd && v.Op <= ir.OpFMul && (v.Args[0].IsUndef() || v.Args[1].IsUndef()):
		f.errorf("this reads a value that is not initialized")
	case v.Op >= ir.OpSDiv && v.Op <= ir.OpURem && f.m.IsZero(y):
		// The validator refuses a constant divisor of zero. GPUs give all ones.
		return f.m.Int(t, -1)
	}
	return f.b.Emit(module.Instr{Op: opcodes[v.Op], Flags: flags, Type: t}, x, y)
}

// add returns the i32 x + n.
func (f *funcLowerer) add(x module.Value, n uint32) module.Value {
	if c, ok := f.m.Uint(x); ok {
		return f.m.I32(uint32(c) + n)
	}
	if n == 0 {
		return x
	}
	return f.b.Binary(module.Add, 0, x, f.m.I32(n))
}

// bitcast returns the bits of x as type t.
func (f *funcLowerer) bitcast(x module.Value, t module.Type) module.Value {
	if bits, ok := f.m.Uint(x); ok {
		return f.m.ConstBits(t, bits)
	}
	switch {
	case f.b.TypeOf(x) == t:
		return x
	case x.IsConstant():
		return f.m.ConstExpr(module.BitCast, 0, t, x)
	}
	return f.b.Cast(module.BitCast, x, t)
}
