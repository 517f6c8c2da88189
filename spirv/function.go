package spirv

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// function is the state of the function being translated.
type function struct {
	ids       []id             // of each IR value
	statuses  map[int32]id     // the second halves of Checked pairs
	queries   map[*ir.Value]id // the variable of each ray query
	variables spv.Section
	body      spv.Section
	label     id // of the block being filled
	scope     *scope
}

// defineFunction emits a function without parameters or result, whose body comes from fill.
func (e *emitter) defineFunction(name string, values int32, fill func()) id {
	f, void := e.newID(), e.internType(spv.OpTypeVoid)
	first := e.newID()
	e.function = &function{ids: make([]id, values), label: first, body: make(spv.Section, 0, 4*values)}
	fill()
	e.name(f, name)
	e.code.Define(spv.OpFunction, void, f, 0, e.internType(spv.OpTypeFunction, void))
	e.code.Add(spv.OpLabel, first)
	e.code = append(append(e.code, e.variables...), e.body...)
	e.code.Add(spv.OpFunctionEnd)
	return f
}

func (e *emitter) translate(f *ir.Func, name string) id {
	return e.defineFunction(name, f.NumValues, func() { e.block(&f.Body) })
}

// op emits an instruction and returns its result.
func (e *emitter) op(op spv.Op, t id, operands ...id) id {
	result := e.newID()
	if e.fits(operands) {
		e.body.Define(op, t, result, operands...)
	}
	return result
}

// extended emits an instruction of GLSL.std.450.
func (e *emitter) extended(instruction, t id, operands ...id) id {
	if e.glsl == 0 {
		e.glsl = e.newID()
	}
	var words [5]id
	return e.op(spv.OpExtInst, t, append(append(words[:0], e.glsl, instruction), operands...)...)
}

func (e *emitter) local(t id) id {
	v := e.newID()
	e.variables.Define(spv.OpVariable, e.pointerType(spv.StorageFunction, t), v, spv.StorageFunction)
	return v
}

// value returns an operand that is a scalar or a vector.
func (e *emitter) value(v *ir.Value) id {
	switch v.Op {
	case ir.OpConst:
		return e.splat(e.numberOf(v.Type), components(v.Type), e.computedBits(v.Type, v.Imm))
	case ir.OpUndef:
		return e.undefined(e.valueType(v.Type))
	case ir.OpHandle:
		return e.unsupported("choosing between resources at run time")
	case ir.OpConstruct:
		var parts [maxComponents]id
		list, constant := parts[:0], true
		for _, arg := range v.Args {
			list, constant = append(list, e.value(arg)), constant && arg.IsConst()
		}
		if constant && len(list) > 1 {
			return e.internValue(spv.OpConstantComposite, e.valueType(v.Type), list...)
		}
		return e.construct(e.numberOf(v.Type), list...)
	}
	return e.ids[v.ID]
}

func (e *emitter) values(list []*ir.Value) []id {
	ids := make([]id, len(list))
	for i, v := range list {
		ids[i] = e.value(v)
	}
	return ids
}

func (e *emitter) construct(n number, parts ...id) id {
	if len(parts) == 1 {
		return parts[0]
	}
	return e.op(spv.OpCompositeConstruct, e.vector(n, len(parts)), parts...)
}

// component returns one of the count components of x.
func (e *emitter) component(x id, n number, count, i int) id {
	if count == 1 {
		return x
	}
	return e.op(spv.OpCompositeExtract, e.scalar(n), x, id(i))
}

// scalarsOf returns the components of an operand.
func (e *emitter) scalarsOf(v *ir.Value) []id {
	if v.Op == ir.OpConstruct {
		return e.values(v.Args)
	}
	x, ids := e.value(v), make([]id, components(v.Type))
	for i := range ids {
		ids[i] = e.component(x, e.numberOf(v.Type), len(ids), i)
	}
	return ids
}

func (e *emitter) extract(v *ir.Value) id {
	from := v.Args[0]
	switch {
	case from.Type.Kind != ir.KindStruct:
		return e.component(e.value(from), e.numberOf(v.Type), components(from.Type), int(v.Imm))
	case v.Imm == 0:
		return e.ids[from.ID]
	}
	return e.statuses[from.ID]
}

// block translates instructions until one leaves the block.
func (e *emitter) block(b *ir.Block) {
	for v := b.First; v != nil; v = v.Next {
		if v.Pos != 0 {
			e.pos = v.Pos
		}
		if v.Op.IsShaderOp() {
			e.checkStage(v)
		}
		switch {
		case v.Op.IsConstruct():
			if !e.structure(v) {
				return
			}
		case v.Op.IsArithmetic():
			e.ids[v.ID] = e.arithmetic(v)
		case e.terminate(v):
			return
		case v.Op.IsShaderOp():
			e.ids[v.ID] = e.shaderOperation(v)
		default:
			e.ids[v.ID] = e.coreOperation(v)
		}
	}
	e.body.Add(spv.OpUnreachable)
}

// terminate translates v if it ends a block of SPIR-V.
func (e *emitter) terminate(v *ir.Value) bool {
	switch v.Op {
	case ir.OpExit, ir.OpRepeat:
		e.body.Add(spv.OpBranch, e.jump(v))
	case ir.OpReturn:
		e.body.Add(spv.OpReturn)
	case ir.OpUnreachable:
		e.body.Add(spv.OpUnreachable)
	case ir.OpIgnoreHit:
		e.body.Add(spv.OpIgnoreIntersectionKHR)
	case ir.OpAcceptHitAndEndSearch:
		e.body.Add(spv.OpTerminateRayKHR)
	case ir.OpDispatchMesh:
		e.dispatchMesh(v)
	default:
		return false
	}
	return true
}

func (e *emitter) coreOperation(v *ir.Value) id {
	switch v.Op {
	case ir.OpConstruct, ir.OpGlobal, ir.OpField, ir.OpIndex, ir.OpHandle, ir.OpBufferPtr, ir.OpElementPtr:
		return 0
	case ir.OpExtract:
		return e.extract(v)
	case ir.OpHeapHandle:
		return e.value(v.Args[0])
	case ir.OpVar:
		return e.local(e.variableType(v.Type.Elem))
	case ir.OpLoad:
		return e.load(e.place(v.Args[0]))
	case ir.OpStore:
		e.store(e.place(v.Args[0]), v.Args[1])
	case ir.OpAtomic:
		p := e.place(v.Args[0])
		return e.atomic(v, e.address(p), p.class, e.storedNumber(p.t, p.storage), v.Args[1:])
	case ir.OpLoadInput:
		return e.loadInput(v)
	case ir.OpStoreOutput:
		e.storeOutput(v)
	case ir.OpLoadRaw:
		return e.loadRaw(v)
	case ir.OpStoreRaw:
		e.storeRaw(v)
	case ir.OpLoadTexel:
		return e.loadTexel(v)
	case ir.OpStoreTexel:
		e.storeTexel(v)
	case ir.OpAtomicResource:
		return e.atomicResource(v)
	case ir.OpLoadChecked:
		return e.unsupported("the status of a load from a structured buffer")
	case ir.OpCall:
		return e.errorf("'%s' must be defined when compiling to SPIR-V", e.m.Funcs[v.Imm].Name)
	default:
		return e.unsupported("'" + v.Op.String() + "'")
	}
	return 0
}
