package llvm

import (
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/rootsig"
)

// intrinsicNames gives the intrinsic of each operation whose own name is not
// that. A name that starts with "llvm." belongs to no target.
var intrinsicNames = [...]string{
	ir.OpFAbs: "llvm.fabs", ir.OpCos: "llvm.cos", ir.OpSin: "llvm.sin", ir.OpTan: "llvm.tan",
	ir.OpAcos: "llvm.acos", ir.OpAsin: "llvm.asin", ir.OpAtan: "llvm.atan",
	ir.OpCosh: "llvm.cosh", ir.OpSinh: "llvm.sinh", ir.OpTanh: "llvm.tanh",
	ir.OpExp2: "llvm.exp2", ir.OpLog2: "llvm.log2", ir.OpSqrt: "llvm.sqrt",
	ir.OpRound: "llvm.roundeven", ir.OpFloor: "llvm.floor", ir.OpCeil: "llvm.ceil", ir.OpRoundToZero: "llvm.trunc",
	ir.OpReverseBits: "llvm.bitreverse", ir.OpFMax: "llvm.maxnum", ir.OpFMin: "llvm.minnum",
	ir.OpSMax: "llvm.smax", ir.OpSMin: "llvm.smin", ir.OpUMax: "llvm.umax", ir.OpUMin: "llvm.umin",
	ir.OpFMad: "llvm.fmuladd", ir.OpFma: "llvm.fma",

	ir.OpFirstBitHigh: "firstbituhigh", ir.OpFirstBitHighS: "firstbitshigh", ir.OpSMad: "imad",
	ir.OpF32ToF16: "legacyf32tof16", ir.OpF16ToF32: "legacyf16tof32",
	ir.OpFSign: "sign", ir.OpSSign: "sign", ir.OpFClamp: "nclamp",
	ir.OpNonUniform: "resource.nonuniformindex",
	// LLVM would take "wave.readlane.first" for an overload of "wave.readlane".
	ir.OpWaveReadFirst: "wave.read.first.lane",
}

var atomicNames = [...]string{"add", "and", "or", "xor", "min", "max", "umin", "umax", "exchange", "compare.exchange"}

// builtin translates an operation that is a call of an intrinsic.
func (f *body) builtin(v *ir.Value) value.Value {
	if result, done := f.irregular(v); done {
		return result
	}
	op, result, args := v.Op, f.valueType(v.Type), f.operands(v)
	name := op.String()
	if int(op) < len(intrinsicNames) && intrinsicNames[op] != "" {
		name = intrinsicNames[op]
	}
	switch op {
	case ir.OpAtomic:
		name = overloaded("interlocked."+atomicNames[v.Imm], result, args[0].Type())
	case ir.OpBarrier:
		name = barrierName(ir.BarrierMode(v.Imm))
	case ir.OpWaveReduce, ir.OpWavePrefix, ir.OpWaveMultiPrefix:
		name += "." + ir.WaveOp(v.Imm).String()
	case ir.OpRayValue, ir.OpQueryCandidate, ir.OpQueryCommitted, ir.OpHitValue:
		name += "." + ir.RayProperty(v.Imm).String()
	case ir.OpSpecConstant:
		name, args = overloaded(name, result), []value.Value{i32(int(v.Imm)), args[0]}
	case ir.OpNodeInput, ir.OpNodeOutput, ir.OpIndexNodeOutput, ir.OpAllocateRecords:
		flags, recordSize := v.NodeInfo()
		args = append(args, i32(int(flags)), i32(int(recordSize)))
	case ir.OpThreadID, ir.OpGroupID, ir.OpThreadIDInGroup:
		if f.spirv {
			name += ".i32"
		}
	}
	switch {
	case op == ir.OpNonUniform || len(args) == 0:
	case v.Args[0].Type.Kind == ir.KindHandle && v.Type != ir.Void:
		name = overloaded(name, result, args[0].Type())
	case v.Args[0].Type.Kind == ir.KindHandle || op.IsArithmetic() || op.Has(ir.Componentwise):
		name = overloaded(name, args[0].Type())
	}
	if !strings.HasPrefix(name, "llvm.") {
		name = f.targetName(name)
	}
	convergent := op.Has(ir.Wave|ir.Derivative) || op >= ir.OpBarrier && op <= ir.OpBarrierByRecord ||
		op == ir.OpWaveLaneIndex || op == ir.OpWaveLaneCount
	return f.call(f.declare(name, result, args...), convergent, args...)
}

// barrierName follows the names of HLSL's barriers. LLVM would take one that
// starts with "all." for an overload of "all".
func barrierName(mode ir.BarrierMode) string {
	name := "group.memory.barrier"
	if mode&ir.BarrierDevice != 0 && mode&ir.BarrierShared != 0 {
		name = "full.memory.barrier"
	} else if mode&ir.BarrierDevice != 0 {
		name = "device.memory.barrier"
	}
	if mode&ir.BarrierSync != 0 {
		name += ".with.group.sync"
	}
	return name
}

// irregular translates the operations whose intrinsics take or give something
// other than their own operands and result.
func (f *body) irregular(v *ir.Value) (result value.Value, done bool) {
	t := f.valueType(v.Type)
	switch v.Op {
	case ir.OpCountBits:
		x := f.value(v.Args[0])
		result = f.intrinsic(overloaded("llvm.ctpop", x.Type()), x.Type(), x)
		if bits := v.Args[0].Type.Scalar().Bits; bits < 32 {
			result = f.conversion(ir.OpZExt, result, t)
		} else if bits > 32 {
			result = f.conversion(ir.OpTrunc, result, t)
		}
	case ir.OpIsFinite, ir.OpIsNormal:
		const finite, normal = 0x1F8, 0x108
		x, class := f.value(v.Args[0]), [...]int{finite, normal}[bit(v.Op == ir.OpIsNormal)]
		result = f.intrinsic(overloaded("llvm.is.fpclass", x.Type()), t, x, i32(class))
	case ir.OpUSign:
		x := f.value(v.Args[0])
		result = f.conversion(ir.OpZExt, f.block.NewICmp(intPredicates[ir.OpNe-ir.OpEq], x, f.zero(v.Args[0].Type, x.Type())), t)
	case ir.OpMatMul:
		result = f.multiply(v)
	case ir.OpSplitDouble:
		pair := f.intrinsic(f.targetName("splitdouble", types.I32), types.NewStruct(types.I32, types.I32), f.value(v.Args[0]))
		result = poison(t)
		for i := range 2 {
			result = f.insert(result, v.Type, i, f.block.NewExtractValue(pair, uint64(i)))
		}
	case ir.OpDot2AddHalf:
		args := []value.Value{f.value(v.Args[0])}
		for i := range 4 {
			args = append(args, f.extract(f.value(v.Args[1+i/2]), v.Args[1].Type, i%2))
		}
		result = f.intrinsic(f.targetName("dot2add"), t, args...)
	case ir.OpUpdateCounter:
		counter := f.counter(v.Args[0])
		result = f.intrinsic(f.targetName("resource.updatecounter", counter.Type()), t, counter, literal(types.I8, f.value(v.Args[1]).Ident()))
	case ir.OpDimensions:
		if view := v.Args[0]; !view.Type.Resource.Kind.IsTexture() && !view.Type.Resource.Kind.IsFeedback() {
			handle := f.handle(view)
			result = f.insert(poison(t), v.Type, 0, f.intrinsic(f.targetName("resource.getdimensions.x", handle.Type()), types.I32, handle))
		}
	case ir.OpBuiltinInput:
		id := uint32(v.Imm)
		address := f.decorated(id, "builtin."+strconv.Itoa(int(id)), v.Type, true, rootsig.Node{builtIn, id})
		result = f.load(address, v.Type, ir.SpaceSignature)
	case ir.OpNonUniform:
		if v.Type != ir.I32 {
			result = f.intrinsic(f.targetName("nonuniform", t), t, f.value(v.Args[0]))
		}
	case ir.OpDiscard:
		if f.spirv {
			f.discardIf(f.value(v.Args[0]))
			return nil, true
		}
	}
	return result, result != nil
}

// multiply uses LLVM's column-major product with the operands exchanged, which
// gives the row-major one.
func (f *body) multiply(v *ir.Value) value.Value {
	a, b := v.Args[0], v.Args[1]
	inner := int(a.Type.Len)
	if a.Type.Kind == ir.KindMatrix {
		inner = int(a.Type.Cols)
	}
	rows, cols := int(a.Type.Len)/inner, int(b.Type.Len)/inner
	x, y, t := f.value(b), f.value(a), types.NewVector(uint64(rows*cols), f.valueType(v.Type.Scalar()))
	product := f.intrinsic(overloaded("llvm.matrix.multiply", t, x.Type(), y.Type()), t, x, y, i32(cols), i32(inner), i32(rows))
	if v.Type.IsScalar() {
		return f.block.NewExtractElement(product, i32(0))
	}
	return product
}

func (f *body) discardIf(cond value.Value) {
	then, end := f.newBlock("discard.then"), f.newBlock("discard.end")
	f.block.NewCondBr(cond, then, end)
	f.moveTo(then)
	f.intrinsic("llvm.spv.discard", types.Void)
	f.block.NewBr(end)
	f.moveTo(end)
}
