package lower

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
)

// isNative reports whether v is an instruction on whole long vectors, which the
// optimiser leaves from Shader Model 6.9 on.
func isNative(v *ir.Value) bool {
	switch {
	case v.Op == ir.OpLoadRaw:
		return loadedType(v).IsLongVector()
	case v.Op == ir.OpStoreRaw:
		return v.Args[3].Type.IsLongVector()
	case v.Op < ir.OpAdd || len(v.Args) == 0:
		return false
	}
	return v.Type.IsLongVector() || v.Args[0].Type.IsLongVector()
}

// native lowers an instruction for which isNative holds.
func (f *funcLowerer) native(v *ir.Value) {
	switch {
	case v.Op == ir.OpLoadRaw:
		f.loadNative(v)
	case v.Op == ir.OpStoreRaw:
		f.storeNative(v)
	case v.Op <= ir.OpBitcast:
		f.set(v, f.nativeArithmetic(v))
	default:
		f.set(v, f.nativeCall(v))
	}
}

// whole returns an operand as one LLVM value, with zero for an undefined one.
func (f *funcLowerer) whole(v *ir.Value) module.Value {
	if !v.Type.IsLongVector() {
		return f.defined(v)
	}
	root, leaf := f.leafOf(v)
	return f.orZero(f.vector(f.typeOf(v.Type), root, leaf))
}

func (f *funcLowerer) nativeArithmetic(v *ir.Value) module.Value {
	x, t := f.whole(v.Args[0]), f.typeOf(v.Type)
	flags := f.mathFlags(v.Args[0].Type.Scalar())
	switch {
	case v.Op == ir.OpFNeg:
		negativeZero := f.src.Const(v.Type, 1<<(v.Type.Elem.Bits-1))
		return f.b.Binary(module.FSub, flags, f.whole(negativeZero), x)
	case v.Op == ir.OpSelect:
		return f.b.Select(x, f.whole(v.Args[1]), f.whole(v.Args[2]))
	case v.Op.IsConversion():
		return f.b.Cast(opcodes[v.Op], x, t)
	case v.Op.IsCompare():
		return f.b.Cmp(predicates[v.Op], flags, x, f.whole(v.Args[1]))
	}
	return f.b.Binary(opcodes[v.Op], flags, x, f.whole(v.Args[1]))
}

func (f *funcLowerer) nativeCall(v *ir.Value) module.Value {
	args := make([]module.Value, len(v.Args), len(v.Args)+2)
	for i, a := range v.Args {
		args[i] = f.whole(a)
	}
	code := op.FDot
	switch v.Op {
	case ir.OpAll:
		code = op.VectorReduceAnd
	case ir.OpAny:
		code = op.VectorReduceOr
	case ir.OpFDot:
	default:
		code = mappingOf(v).code
	}
	return f.call(code, f.b.TypeOf(args[0]), f.completeArguments(args, v, code)...)
}

func (f *funcLowerer) loadNative(v *ir.Value) {
	p, t := f.rawPlaceOf(v), loadedType(v)
	result := f.call(op.RawBufferVectorLoad, f.typeOf(t), p.handle, p.index, p.offset, f.m.I32(p.align))
	vector := f.b.ExtractValue(result, 0)
	if !isChecked(v) {
		f.set(v, vector)
		return
	}
	leaves := make([]module.Value, t.Len+1)
	for i := range t.Len {
		leaves[i] = f.b.ExtractElement(vector, f.m.I32(i))
	}
	mapped := f.call(op.CheckAccessFullyMapped, module.I32, f.b.ExtractValue(result, 1))
	leaves[t.Len] = f.b.Cast(module.ZExt, mapped, module.I32)
	f.defineLeaves(v, leaves...)
}

func (f *funcLowerer) storeNative(v *ir.Value) {
	p, x := f.rawPlaceOf(v), v.Args[3]
	if x.IsUndef() || x.Op == ir.OpConstruct && slices.ContainsFunc(x.Args, (*ir.Value).IsUndef) {
		f.errorf("assignment of undefined values to a UAV")
	}
	f.call(op.RawBufferVectorStore, f.typeOf(x.Type), p.handle, p.index, p.offset, f.whole(x), f.m.I32(p.align))
}
