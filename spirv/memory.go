package spirv

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// variable is a variable outside any function.
type variable struct{ id, class id }

// newVariable declares a variable, with an initial value if one is given.
func (e *emitter) newVariable(name string, class, t id, initial ...id) variable {
	v := variable{e.declareValue(spv.OpVariable, e.pointerType(class, t), append([]id{class}, initial...)...), class}
	if name != "" {
		e.name(v.id, name)
	}
	return v
}

// variableType returns the type of a variable that only the shader sees.
func (e *emitter) variableType(t *ir.Type) id {
	if inner := innermost(t); inner.Kind == ir.KindHandle || inner.Kind == ir.KindOpaque {
		return e.unsupported("a local array of objects with a variable index")
	}
	if memory := e.memoryType(t, storage{}); memory != 0 {
		return memory
	}
	return e.scalar(u32) // stands in for an empty payload
}

func (e *emitter) global(g *ir.Global) variable {
	if g.Space == ir.SpaceShared && !e.entry.Stage.HasThreadGroup() {
		e.wrongStage("groupshared memory")
	}
	v := &e.globals[g.Index]
	if v.id != 0 {
		return e.use(*v)
	}
	switch t := e.variableType(g.Type); {
	case g == e.entry.sharedPayload:
		*v = e.newVariable(g.Name, spv.StorageTaskPayloadWorkgroupEXT, t)
	case g.Space == ir.SpaceShared:
		*v = e.newVariable(g.Name, spv.StorageWorkgroup, t)
	case len(g.Init) == 0:
		*v = e.newVariable(g.Name, spv.StoragePrivate, t, e.internValue(spv.OpConstantNull, t))
	default:
		initial, _ := e.initializer(g.Type, g.Init)
		*v = e.newVariable(g.Name, spv.StoragePrivate, t, initial)
	}
	return e.use(*v)
}

// place is an address that has not been emitted yet.
type place struct {
	variable
	storage
	steps []id
	t     *ir.Type     // what it points at
	block *structShape // the shape of t, if it is a whole constant buffer
	// scattered marks a row of a matrix that is stored by columns. The step to the row, if
	// there is more than one, waits in row until a column is chosen.
	scattered  bool
	row        []id
	nonUniform bool
	alignment  id // of a device address
}

// place follows a pointer back to its root.
func (e *emitter) place(v *ir.Value) place {
	p := place{t: v.Type.Elem}
	switch v.Op {
	case ir.OpVar:
		p.variable = variable{e.ids[v.ID], spv.StorageFunction}
	case ir.OpGlobal:
		p.variable = e.global(e.m.Globals[v.Imm])
	case ir.OpParam:
		p.variable = e.rayParameter(v)
	case ir.OpMeshPayload:
		p.variable = e.entryVariable(spv.StorageTaskPayloadWorkgroupEXT, p.t)
	case ir.OpBufferPtr:
		d := e.descriptor(v.Args[0], contents)
		p = d.place
		p.t, p.block = v.Type.Elem, d.block
	case ir.OpElementPtr:
		p = e.descriptor(v.Args[0], contents).place
		p.t, p.steps = v.Type.Elem, append(p.steps, e.uint(0), e.value(v.Args[1]))
	case ir.OpDevicePtr:
		p.variable, p.steps, p.alignment = variable{e.ids[v.ID], spv.StoragePhysicalStorageBuffer}, []id{e.uint(0)}, id(v.Imm)
		p.explicit = true
	case ir.OpField:
		p = e.place(v.Args[0])
		if p.block == nil {
			p.block = e.structShape(p.t, p.storage)
		}
		m := p.block.members[v.Imm]
		p.t, p.steps, p.storage, p.block = p.t.Fields[v.Imm].Type, append(p.steps, e.uint(m.index)), m.storage, nil
	case ir.OpIndex:
		p = e.index(e.place(v.Args[0]), e.value(v.Args[1]))
	default:
		e.unsupported("a pointer from '" + v.Op.String() + "'")
	}
	return p
}

// index steps to an array's element, a matrix's row or a vector's component.
func (e *emitter) index(p place, i id) place {
	t, step := p.t, []id{i}
	if t.Kind == ir.KindMatrix && t.Rows() == 1 || t.Kind == ir.KindVector && t.Len == 1 {
		step = nil
	}
	p.t = t.Elem
	if t.Kind == ir.KindMatrix {
		if p.t = e.m.Types.Row(t); t.Cols > 1 && isByColumns(t, p.explicit) {
			p.scattered, p.row = true, step
			return p
		}
	}
	p.steps, p.scattered, p.row = slices.Concat(p.steps, step, p.row), false, nil
	return p
}

// chain emits the address of a place that holds the type t.
func (e *emitter) chain(p place, t id) id {
	if len(p.steps) == 0 {
		return p.id
	}
	var words [8]id
	pointer := e.op(spv.OpAccessChain, e.pointerType(p.class, t), append(append(words[:0], p.id), p.steps...)...)
	return e.markNonUniform(pointer, p.nonUniform)
}

func (e *emitter) address(p place) id { return e.chain(p, e.memoryType(p.t, p.storage)) }

// memoryOperands completes the operands of a load or store.
func (e *emitter) memoryOperands(p place, operands ...id) []id {
	if p.class != spv.StoragePhysicalStorageBuffer {
		return operands
	}
	// Only the root has the declared alignment; what lies inside it has its scalars'.
	natural := id(e.storedNumber(p.t, p.storage).bits / 8)
	if len(p.steps) == 1 {
		natural = max(natural, p.alignment)
	}
	return append(operands, spv.MemoryAccessAligned, natural)
}

// load reads a scalar or a vector.
func (e *emitter) load(p place) id {
	if p.scattered {
		parts := make([]id, p.t.Len)
		for i := range parts {
			parts[i] = e.load(e.index(p, e.uint(uint32(i))))
		}
		return e.construct(e.numberOf(p.t), parts...)
	}
	if p.t.Scalar().Bits == 0 {
		return e.unsupported("keeping an object in memory")
	}
	stored := e.storedNumber(p.t, p.storage)
	x := e.op(spv.OpLoad, e.vector(stored, components(p.t)), e.memoryOperands(p, e.address(p))...)
	if !p.explicit {
		return x
	}
	return e.fromStored(x, stored, p.t)
}

// store writes a scalar or a vector.
func (e *emitter) store(p place, v *ir.Value) {
	if !p.scattered {
		e.storeID(p, e.value(v))
		return
	}
	for i, x := range e.scalarsOf(v) {
		e.storeID(e.index(p, e.uint(uint32(i))), x)
	}
}

func (e *emitter) storeID(p place, x id) {
	if p.t.Scalar().Bits == 0 {
		e.unsupported("keeping an object in memory")
	}
	if p.explicit {
		if p.t.Scalar() == ir.SignedI16 {
			x = e.extendSign(x, p.t)
		}
		x = e.toStored(x, p.t, e.storedNumber(p.t, p.storage))
	}
	e.body.Add(spv.OpStore, e.memoryOperands(p, e.address(p), x)...)
}

// copyMemory copies a whole value between places that have no explicit layout.
func (e *emitter) copyMemory(to, from place) {
	if t := e.memoryType(from.t, storage{}); t != 0 {
		e.body.Add(spv.OpStore, e.chain(to, t), e.op(spv.OpLoad, t, e.chain(from, t)))
	}
}

var atomicOps = [...]spv.Op{
	ir.AtomicAdd: spv.OpAtomicIAdd, ir.AtomicAnd: spv.OpAtomicAnd, ir.AtomicOr: spv.OpAtomicOr, ir.AtomicXor: spv.OpAtomicXor,
	ir.AtomicSMin: spv.OpAtomicSMin, ir.AtomicSMax: spv.OpAtomicSMax, ir.AtomicUMin: spv.OpAtomicUMin, ir.AtomicUMax: spv.OpAtomicUMax,
	ir.AtomicExchange: spv.OpAtomicExchange, ir.AtomicCompareExchange: spv.OpAtomicCompareExchange,
}

// atomic updates the number at a pointer. The operands are the value and what to compare with.
func (e *emitter) atomic(v *ir.Value, pointer, class id, stored number, operands []*ir.Value) id {
	var scope uint32 = spv.ScopeDevice
	if class == spv.StorageWorkgroup || class == spv.StorageTaskPayloadWorkgroupEXT {
		scope = spv.ScopeWorkgroup
	}
	if stored.bits == 64 {
		e.require(spv.CapabilityInt64Atomics)
	}
	relaxed := e.uint(0)
	words := []id{pointer, e.uint(scope), relaxed}
	if ir.AtomicOp(v.Imm) == ir.AtomicCompareExchange {
		words = append(words, relaxed)
	}
	if stored.float && ir.AtomicOp(v.Imm) != ir.AtomicExchange {
		return e.unsupported("an atomic comparison of floats")
	}
	for _, operand := range operands {
		words = append(words, e.valueAs(operand, stored))
	}
	return e.fromStored(e.op(atomicOps[v.Imm], e.scalar(stored), words...), stored, v.Type)
}

// devicePointer turns an address into a pointer to a block whose one member is the pointee.
func (e *emitter) devicePointer(v *ir.Value) id {
	e.require(spv.CapabilityPhysicalStorageBufferAddresses)
	key := structKey{t: v.Type, explicit: true}
	if e.structs[key] == nil {
		e.structs[key] = e.newStruct("type.Pointee", []ir.Field{{Type: v.Type.Elem}}, storage{explicit: true}, true)
		e.decorate(e.structs[key].id, spv.DecorationBlock)
		e.allow16(e.structs[key].has16, spv.StorageStorageBuffer)
	}
	return e.op(spv.OpConvertUToPtr, e.pointerType(spv.StoragePhysicalStorageBuffer, e.structs[key].id), e.value(v.Args[0]))
}
