package lower

import (
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
)

// The range of a constant bias.
const (
	minBias = -16
	maxBias = 15.99
)

// operation lowers a shader operation or a mathematical function.
func (f *funcLowerer) operation(v *ir.Value) {
	m := mappingOf(v)
	if m.code == 0 {
		f.errorf("this is available only with -spirv")
		return
	}
	f.checkOperands(v)
	var buffer [20]module.Value
	args, ok := f.arguments(buffer[:0], v, m)
	if !ok {
		return
	}
	switch result := f.call(m.code, f.overloadOf(v, m), args...); {
	case v.Op >= ir.OpNodeInput && v.Op <= ir.OpAllocateRecords:
		f.set(v, f.annotateNode(v, result))
	case v.Type.Kind != ir.KindOpaque && f.m.Kind(f.b.TypeOf(result)) == module.StructType:
		f.defineResult(v, result)
	default:
		f.set(v, result)
	}
}

func (f *funcLowerer) overloadOf(v *ir.Value, m mapping) module.Type {
	switch {
	case !m.code.IsOverloaded():
		return module.Void
	case m.overloadOn > 0:
		return f.typeOf(v.Args[m.overloadOn-1].Type.Scalar())
	case v.Op >= ir.OpSample && v.Op <= ir.OpGatherCmp:
		return texelType(v)
	}
	return f.typeOf(loadedType(v).Scalar())
}

// arguments appends the arguments of v's call, after the opcode.
func (f *funcLowerer) arguments(args []module.Value, v *ir.Value, m mapping) (_ []module.Value, ok bool) {
	operands := v.Args
	switch v.Op {
	case ir.OpEvalCentroid, ir.OpEvalSampleIndex, ir.OpEvalSnapped, ir.OpAttributeAtVertex:
		if !f.checkAttribute(v) {
			return nil, false
		}
		element, row, column := f.slot(v.Args[0], 0)
		args, operands = append(args, element, row, column), operands[1:]
	case ir.OpBarrier:
		args = append(args, f.m.I32(uint32(v.Imm)))
	}
	for i, operand := range operands {
		end := len(args) + operand.Type.Parts()
		if i < len(m.widths) {
			end = len(args) + int(m.widths[i]-'0')
		}
		for args = f.appendOperand(args, v, i, operand); len(args) < end; {
			args = append(args, module.NoValue)
		}
	}
	return f.completeArguments(args, v, m.code), true
}

// completeArguments adds the arguments that v has in its Imm, and narrows those
// whose parameters are bytes.
func (f *funcLowerer) completeArguments(args []module.Value, v *ir.Value, code op.Code) []module.Value {
	switch v.Op {
	case ir.OpWaveReduce, ir.OpWavePrefix:
		args = append(args, f.m.I8(waveKinds[v.Imm].plain), f.m.I8(waveKinds[v.Imm].unsigned))
	case ir.OpWaveMultiPrefix:
		args = append(args, f.m.I8(waveKinds[v.Imm].multiPrefix), f.m.I8(waveKinds[v.Imm].unsigned))
	}
	args = args[:code.NumArgs()-1]
	for i, arg := range args {
		if arg != module.NoValue && f.b.TypeOf(arg) == module.I32 && op.ParamType(f.m, code, i+1, module.I32) == module.I8 {
			args[i] = f.toByte(arg)
		}
	}
	return args
}

// appendOperand appends the components of operand i of v.
func (f *funcLowerer) appendOperand(args []module.Value, v *ir.Value, i int, operand *ir.Value) []module.Value {
	const offsetOperand = 3
	var components [4]module.Value
	switch {
	case operand.Type.Kind == ir.KindHandle:
		return append(args, f.handle(operand))
	case operand.IsConst() && isBias(v, i):
		return append(args, f.m.F32(min(max(float32(operand.Float()), minBias), maxBias)))
	case !operand.Type.HasComponents():
		return append(args, f.value(operand))
	case v.Op == ir.OpFDot: // what is undefined may stay so, unlike a coordinate
		for i := range operand.Type.Parts() {
			components[i] = f.component(operand, i)
		}
	case i == offsetOperand && v.Op >= ir.OpSample && v.Op <= ir.OpSampleCmpGrad:
		components = f.texelOffsets(operand)
	default:
		components = f.coordinates(operand)
	}
	return append(args, components[:operand.Type.Parts()]...)
}

// isBias reports whether operand i of v is a bias, which comes before the clamp.
func isBias(v *ir.Value, i int) bool {
	return i == len(v.Args)-2 && (v.Op == ir.OpSampleBias || v.Op == ir.OpSampleCmpBias || v.Op == ir.OpFeedbackBias)
}

// toByte narrows an I32 for a parameter of type i8.
func (f *funcLowerer) toByte(x module.Value) module.Value {
	if n, ok := f.m.Uint(f.orZero(x)); ok {
		return f.m.I8(uint8(n))
	}
	return f.b.Cast(module.Trunc, x, module.I8)
}

// annotateNode tells the driver what the work graph object that v made is.
func (f *funcLowerer) annotateNode(v *ir.Value, handle module.Value) module.Value {
	code := op.AnnotateNodeHandle
	if v.Op == ir.OpNodeInput || v.Op == ir.OpAllocateRecords {
		code = op.AnnotateNodeRecordHandle
	}
	flags, size := v.NodeInfo()
	info := f.m.Aggregate(op.ParamType(f.m, code, 2, module.Void), f.m.I32(uint32(flags)), f.m.I32(size))
	return f.call(code, module.Void, handle, info)
}

// opaqueType returns the type of an object that is not a resource, which has the
// name of its HLSL type.
func (l *lowerer) opaqueType(t *ir.Type) module.Type {
	switch {
	case t.Name == "dx::HitObject":
		return op.HitObjectType(l.m)
	case strings.Contains(t.Name, "Record") || t.Name == "EmptyNodeInput":
		return op.NodeRecordHandleType(l.m)
	case strings.Contains(t.Name, "NodeOutput"):
		return op.NodeHandleType(l.m)
	}
	return module.I32 // a RayQuery
}
