package opt

import "github.com/hlslc/hlslc/ir"

// instruction evaluates anything but control flow and calls.
func (e *evaluator) instruction(fr *frame, v *ir.Value) {
	result := &fr.slots[v.ID]
	switch v.Op {
	case ir.OpConstruct:
		result.value = e.build(v.Type, func(i int) value { return e.arg(fr, v.Args[i]) })
	case ir.OpExtract:
		result.value = e.part(e.arg(fr, v.Args[0]), int(v.Imm))
	case ir.OpInsert:
		result.value = e.share(e.with(e.arg(fr, v.Args[0]), int(v.Imm), e.arg(fr, v.Args[1])))
	case ir.OpShuffle:
		x := e.arg(fr, v.Args[0])
		result.value = e.build(v.Type, func(i int) value { return e.part(x, v.Shuffled(i)) })
	case ir.OpSplat:
		x := e.arg(fr, v.Args[0])
		result.value = e.build(v.Type, func(int) value { return x })
	case ir.OpPrecise, ir.OpNonUniform:
		result.value = e.mapLeaves(e.arg(fr, v.Args[0]), func(x *ir.Value) *ir.Value { return e.mark(v.Op, x) })

	case ir.OpVar:
		result.place = e.declare(v, &fr.info.placements[v.ID])
	case ir.OpGlobal:
		result.place = e.global(e.m.Globals[v.Imm])
	case ir.OpField:
		result.place = e.step(e.placeArg(fr, v.Args[0]), step{part: uint32(v.Imm)})
	case ir.OpIndex:
		p := e.placeArg(fr, v.Args[0])
		result.place = e.step(p, e.indexStep(p, e.scalarArg(fr, v.Args[1])))
	case ir.OpBufferPtr, ir.OpElementPtr, ir.OpTexelPtr:
		result.place = e.resourcePlace(fr, v)
	case ir.OpSignaturePtr, ir.OpVertexArrayPtr:
		result.place = e.signaturePlace(v)
	case ir.OpLoad:
		result.value = e.share(e.load(e.placeArg(fr, v.Args[0])))
	case ir.OpLoadChecked:
		result.value = e.loadChecked(e.placeArg(fr, v.Args[0]), v.Type)
	case ir.OpStore:
		e.store(e.placeArg(fr, v.Args[0]), e.arg(fr, v.Args[1]))
	case ir.OpAtomic:
		e.atomic(fr, v)
	case ir.OpHandle:
		result.value = e.handle(v, e.scalarArg(fr, v.Args[0]))
	case ir.OpLoadInput, ir.OpStoreOutput:
		e.signatureAccess(fr, v)

	default:
		switch whole, isNative := e.native(fr, v); {
		case isNative:
			result.value = whole
		case v.Op == ir.OpSelect && v.Args[0].Type == ir.Bool:
			result.value = e.either(e.scalarArg(fr, v.Args[0]), e.arg(fr, v.Args[1]), e.arg(fr, v.Args[2]))
		case v.Op.Has(ir.Componentwise):
			result.value = e.componentwise(fr, v)
		case v.Op.IsArithmetic():
			result.value = e.expandVectorOp(fr, v)
		case v.Op == ir.OpDiscard && isConst(e.scalarArg(fr, v.Args[0]), 0):
		default:
			e.opaque(fr, v)
		}
	}
}

// mark wraps a computed number in a marker that a later pass turns into flags.
func (e *evaluator) mark(op ir.Op, x *ir.Value) *ir.Value {
	if x.ID == 0 || x.Op == op || !x.Type.IsScalar() {
		return x
	}
	if op == ir.OpPrecise {
		e.marked.precise = true
	} else {
		e.marked.nonUniform = true
	}
	return e.number(op, x.Type, 0, 0, x)
}

func (e *evaluator) componentwise(fr *frame, v *ir.Value) value {
	var fewValues [4]value
	var fewScalars [4]*ir.Value
	args, scalars := fewValues[:0], fewScalars[:0]
	for _, a := range v.Args {
		x := e.arg(fr, a)
		args, scalars = append(args, x), append(scalars, x.leaf)
	}
	if !v.Type.HasComponents() && (len(args) == 0 || !v.Args[0].Type.HasComponents()) {
		return leaf(e.emit(v.Op, v.Type, v.Imm, scalars...))
	}
	return e.build(v.Type, func(i int) value {
		for j, x := range args {
			scalars[j] = e.scalar(x, i)
		}
		return leaf(e.emit(v.Op, v.Type.Scalar(), v.Imm, scalars...))
	})
}

// opaque copies an instruction whose meaning the evaluator does not know.
func (e *evaluator) opaque(fr *frame, v *ir.Value) {
	mark := len(e.operands)
	for _, a := range v.Args {
		var operand *ir.Value
		if a.Type.Kind == ir.KindPointer {
			operand = e.escape(e.placeArg(fr, a), a.Type)
		} else {
			operand = e.operand(e.arg(fr, a))
		}
		e.operands = append(e.operands, operand)
	}
	var out *ir.Value
	if v.Op == ir.OpReturn {
		out = e.append(v.Op, v.Type, 0, e.operands[mark:]...)
	} else {
		out = e.emit(v.Op, v.Type, v.Imm, e.operands[mark:]...)
	}
	e.operands = e.operands[:mark]
	if v.Op.Has(ir.Writes|ir.Wave) && v.Op != ir.OpStoreRaw && v.Op != ir.OpStoreTexel {
		e.fences++
	}
	if v.Type != ir.Void {
		e.define(fr, v, out)
	}
}
