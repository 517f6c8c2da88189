package llvm

import (
	"strconv"
	"strings"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/hlslc/hlslc/ir"
)

// operation translates an instruction that does not change the flow of control.
func (f *body) operation(v *ir.Value) value.Value {
	switch v.Op {
	case ir.OpCall:
		return f.userCall(v)
	case ir.OpVar, ir.OpGlobal, ir.OpField, ir.OpIndex, ir.OpLoad, ir.OpLoadChecked, ir.OpStore:
		return f.access(v)
	case ir.OpBufferPtr, ir.OpElementPtr, ir.OpTexelPtr:
		return f.resourcePointer(v)
	case ir.OpSignaturePtr, ir.OpVertexArrayPtr:
		return nil
	case ir.OpHandle:
		return f.view(v)
	case ir.OpHeapHandle:
		t := f.handleType(v.Type)
		return f.wrap(nil, v.Type, f.intrinsic(f.targetName("resource.handlefromheap", t), t, f.value(v.Args[0])))
	case ir.OpConstruct:
		var whole value.Value = poison(f.valueType(v.Type))
		for i, part := range v.Args {
			whole = f.insert(whole, v.Type, i, f.value(part))
		}
		return whole
	case ir.OpExtract:
		return f.extract(f.value(v.Args[0]), v.Args[0].Type, int(v.Imm))
	case ir.OpInsert:
		return f.insert(f.value(v.Args[0]), v.Type, int(v.Imm), f.value(v.Args[1]))
	case ir.OpShuffle:
		return f.shuffle(f.value(v.Args[0]), v.Type, v.Shuffled)
	case ir.OpSplat:
		return f.splat(f.value(v.Args[0]), v.Type)
	case ir.OpPrecise:
		return f.value(v.Args[0])
	case ir.OpSelect:
		return f.block.NewSelect(f.value(v.Args[0]), f.value(v.Args[1]), f.value(v.Args[2]))
	}
	if v.Op >= ir.OpAdd && v.Op <= ir.OpBitcast {
		return f.instruction(v)
	}
	return f.builtin(v)
}

func (f *body) shuffle(x value.Value, t *ir.Type, component func(int) int) value.Value {
	mask := make([]string, t.Len)
	for i := range mask {
		mask[i] = "i32 " + strconv.Itoa(component(i))
	}
	return f.block.NewShuffleVector(x, poison(x.Type()), literal(shaped(t, types.I32), "<"+strings.Join(mask, ", ")+">"))
}

// splat returns the scalar x in the shape of t.
func (f *body) splat(x value.Value, t *ir.Type) value.Value {
	one := f.block.NewInsertElement(poison(types.NewVector(1, x.Type())), x, i32(0))
	return f.shuffle(one, t, func(int) int { return 0 })
}

// operands returns the operands of v. Arithmetic has them all in the shape of its result.
func (f *body) operands(v *ir.Value) []value.Value {
	args := make([]value.Value, len(v.Args))
	for i, arg := range v.Args {
		switch {
		case arg.Type.Kind == ir.KindHandle:
			args[i] = f.handle(arg)
		case arg.Type.IsScalar() && v.Type.HasComponents() && v.Op.IsArithmetic() && v.Op.Has(ir.Componentwise):
			args[i] = f.splat(f.value(arg), v.Type)
		default:
			args[i] = f.pointer(arg)
		}
	}
	return args
}

var fastMath = [...]enum.FastMathFlag{
	enum.FastMathFlagReassoc, enum.FastMathFlagNNaN, enum.FastMathFlagNInf, enum.FastMathFlagNSZ, enum.FastMathFlagARcp, enum.FastMathFlagAFn,
}

var intPredicates = [...]enum.IPred{
	enum.IPredEQ, enum.IPredNE, enum.IPredSLT, enum.IPredSLE, enum.IPredSGT, enum.IPredSGE, enum.IPredULT, enum.IPredULE, enum.IPredUGT, enum.IPredUGE,
}

var floatPredicates = [...]enum.FPred{enum.FPredOEQ, enum.FPredUNE, enum.FPredOLT, enum.FPredOLE, enum.FPredOGT, enum.FPredOGE}

// instruction translates the operations that are instructions of LLVM's.
func (f *body) instruction(v *ir.Value) value.Value {
	args, b := f.operands(v), f.block
	x, y := args[0], args[len(args)-1]
	flags := fastMath[:]
	if f.in.UsesPrecise { // it spreads only after inlining, so any operation may be precise
		flags = nil
	}
	switch op := v.Op; {
	case op.IsConversion():
		return f.conversion(op, x, f.valueType(v.Type))
	case op.IsCompare() && op < ir.OpFEq:
		return b.NewICmp(intPredicates[op-ir.OpEq], x, y)
	case op.IsCompare():
		inst := b.NewFCmp(floatPredicates[op-ir.OpFEq], x, y)
		inst.FastMathFlags = flags
		return inst
	}
	switch v.Op {
	case ir.OpAdd:
		return b.NewAdd(x, y)
	case ir.OpSub:
		return b.NewSub(x, y)
	case ir.OpMul:
		return b.NewMul(x, y)
	case ir.OpSDiv:
		return b.NewSDiv(x, y)
	case ir.OpUDiv:
		return b.NewUDiv(x, y)
	case ir.OpSRem:
		return b.NewSRem(x, y)
	case ir.OpURem:
		return b.NewURem(x, y)
	case ir.OpShl:
		return b.NewShl(x, y)
	case ir.OpLShr:
		return b.NewLShr(x, y)
	case ir.OpAShr:
		return b.NewAShr(x, y)
	case ir.OpAnd:
		return b.NewAnd(x, y)
	case ir.OpOr:
		return b.NewOr(x, y)
	case ir.OpXor:
		return b.NewXor(x, y)
	case ir.OpFAdd:
		return f.emit(&ll.InstFAdd{X: x, Y: y, FastMathFlags: flags})
	case ir.OpFSub:
		return f.emit(&ll.InstFSub{X: x, Y: y, FastMathFlags: flags})
	case ir.OpFMul:
		return f.emit(&ll.InstFMul{X: x, Y: y, FastMathFlags: flags})
	case ir.OpFDiv:
		return f.emit(&ll.InstFDiv{X: x, Y: y, FastMathFlags: flags})
	case ir.OpFRem:
		return f.emit(&ll.InstFRem{X: x, Y: y, FastMathFlags: flags})
	}
	return f.emit(&ll.InstFNeg{X: x, FastMathFlags: flags})
}

func (f *body) conversion(op ir.Op, x value.Value, to types.Type) value.Value {
	switch op {
	case ir.OpTrunc:
		return f.emit(&ll.InstTrunc{From: x, To: to})
	case ir.OpZExt:
		return f.emit(&ll.InstZExt{From: x, To: to})
	case ir.OpSExt:
		return f.emit(&ll.InstSExt{From: x, To: to})
	case ir.OpFTrunc:
		return f.emit(&ll.InstFPTrunc{From: x, To: to})
	case ir.OpFExt:
		return f.emit(&ll.InstFPExt{From: x, To: to})
	case ir.OpFToS:
		return f.emit(&ll.InstFPToSI{From: x, To: to})
	case ir.OpFToU:
		return f.emit(&ll.InstFPToUI{From: x, To: to})
	case ir.OpSToF:
		return f.emit(&ll.InstSIToFP{From: x, To: to})
	case ir.OpUToF:
		return f.emit(&ll.InstUIToFP{From: x, To: to})
	}
	return f.emit(&ll.InstBitCast{From: x, To: to})
}
