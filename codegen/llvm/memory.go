package llvm

import (
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/hlslc/hlslc/ir"
)

func (f *body) alloca(t *ir.Type) value.Value {
	inst := ll.NewAlloca(f.memoryType(t))
	f.allocas = append(f.allocas, inst)
	return operand{inst, pointerIn(0)}
}

func (f *body) gep(step types.Type, address value.Value, indices ...value.Value) value.Value {
	return f.emit(&ll.InstGetElementPtr{ElemType: step, Src: address, Indices: indices, Typ: address.Type()})
}

// field returns the address of field i of the struct t.
func (f *body) field(address value.Value, t *ir.Type, space ir.Space, i int) value.Value {
	if !isLaidOut(space) {
		return f.gep(f.memoryType(t), address, i32(0), i32(i))
	}
	l := f.layoutOf(t, space)
	if l.fields[i] < 0 {
		return address
	}
	return f.gep(l.typ, address, i32(0), i32(l.fields[i]))
}

// element returns the address of an element, component or row of t.
func (f *body) element(address value.Value, t *ir.Type, space ir.Space, index value.Value) value.Value {
	if !isLaidOut(space) {
		step := f.memoryType(t.Elem)
		if t.Kind == ir.KindMatrix {
			step = types.NewArray(uint64(t.Cols), step)
		}
		return f.gep(step, address, index)
	}
	elem, stride := f.layoutOf(t.Elem, space), t.Stride
	if t.Kind == ir.KindMatrix && t.RowMajor {
		elem = f.vectorLayout(t.Elem, uint32(t.Cols), space)
	} else if t.Kind == ir.KindMatrix {
		stride = 0 // a row starts in the first column
	}
	if stride <= elem.size {
		return f.gep(elem.typ, address, index)
	}
	return f.gep(f.strided(elem, stride), address, index, i32(0))
}

// isScattered reports whether a t in a buffer must be read and written part by part.
func isScattered(t *ir.Type, space ir.Space) bool {
	return isLaidOut(space) && t.IsComposite() && (t.Kind != ir.KindVector || t.Stride != 0)
}

// part returns the address of part i of a t in a buffer.
func (f *body) part(address value.Value, t *ir.Type, space ir.Space, i int) value.Value {
	switch t.Kind {
	case ir.KindStruct:
		return f.field(address, t, space, i)
	case ir.KindMatrix:
		row, cols := &ir.Type{Kind: ir.KindVector, Elem: t.Elem}, int(t.Cols)
		if !t.RowMajor {
			row.Stride = t.Stride
		}
		return f.element(f.element(address, t, space, i32(i/cols)), row, space, i32(i%cols))
	}
	return f.element(address, t, space, i32(i))
}

// stored returns the type and alignment of one access to a t.
func (g *module) stored(t *ir.Type, space ir.Space) (types.Type, ll.Align) {
	scalar := t.Scalar()
	switch {
	case !scalar.IsScalar():
		return g.memoryType(t), 0
	case isLaidOut(space) || scalar == ir.Bool:
		scalar = g.storedScalar(scalar)
	}
	return shaped(t, scalarType(scalar)), ll.Align(scalar.Bits / 8)
}

func (f *body) load(address value.Value, t *ir.Type, space ir.Space) value.Value {
	if isScattered(t, space) {
		var whole value.Value = poison(f.valueType(t.Value()))
		for i := range t.Parts() {
			if f.layoutOf(t.Part(i), space).size > 0 {
				whole = f.insert(whole, t.Value(), i, f.load(f.part(address, t, space, i), t.Part(i), space))
			}
		}
		return whole
	}
	stored, align := f.stored(t, space)
	return f.fromMemory(f.emit(&ll.InstLoad{ElemType: stored, Src: address, Align: align}), t)
}

func (f *body) store(address value.Value, t *ir.Type, space ir.Space, x value.Value) {
	if isScattered(t, space) {
		for i := range t.Parts() {
			if f.layoutOf(t.Part(i), space).size > 0 {
				f.store(f.part(address, t, space, i), t.Part(i), space, f.extract(x, t.Value(), i))
			}
		}
		return
	}
	stored, align := f.stored(t, space)
	f.add(&ll.InstStore{Src: f.toMemory(x, t, stored), Dst: address, Align: align})
}

// fromMemory narrows x, a t as memory holds it, to its type in a register.
func (f *body) fromMemory(x value.Value, t *ir.Type) value.Value {
	switch scalar, want := t.Scalar(), f.valueType(t); {
	case !scalar.IsScalar() || want.Equal(x.Type()):
		return x
	case scalar == ir.Bool:
		return f.block.NewICmp(enum.IPredNE, x, f.zero(t, x.Type()))
	case scalar.Kind == ir.KindFloat:
		return f.emit(&ll.InstFPTrunc{From: x, To: want})
	default:
		return f.emit(&ll.InstTrunc{From: x, To: want})
	}
}

// toMemory widens x, a t, to the type stored.
func (f *body) toMemory(x value.Value, t *ir.Type, stored types.Type) value.Value {
	switch scalar := t.Scalar(); {
	case !scalar.IsScalar() || stored.Equal(x.Type()):
		return x
	case scalar.Kind == ir.KindFloat:
		return f.emit(&ll.InstFPExt{From: x, To: stored})
	case scalar == ir.SignedI16:
		return f.emit(&ll.InstSExt{From: x, To: stored})
	}
	return f.emit(&ll.InstZExt{From: x, To: stored})
}

func (f *body) insertValue(whole, part value.Value, i int) value.Value {
	return f.emit(&ll.InstInsertValue{X: whole, Elem: part, Indices: []uint64{uint64(i)}, Typ: whole.Type()})
}

// insert returns whole, a t, with part i replaced.
func (f *body) insert(whole value.Value, t *ir.Type, i int, part value.Value) value.Value {
	if t.HasComponents() {
		return f.block.NewInsertElement(whole, part, i32(i))
	}
	return f.insertValue(whole, f.toMemory(part, t.Part(i), f.memoryType(t.Part(i))), i)
}

func (f *body) extract(whole value.Value, t *ir.Type, i int) value.Value {
	if t.HasComponents() {
		return f.block.NewExtractElement(whole, i32(i))
	}
	return f.fromMemory(f.block.NewExtractValue(whole, uint64(i)), t.Part(i))
}

// access translates the operations that make or follow pointers.
func (f *body) access(v *ir.Value) value.Value {
	switch v.Op {
	case ir.OpVar:
		return f.alloca(v.Type.Elem)
	case ir.OpGlobal:
		return f.globals[v.Imm]
	case ir.OpLoad:
		if v.Args[0].Op == ir.OpSignaturePtr {
			return f.loadInput(v.Args[0])
		}
	case ir.OpStore:
		if v.Args[0].Op == ir.OpSignaturePtr {
			f.storeOutput(v.Args[0], f.value(v.Args[1]))
			return nil
		}
	case ir.OpField:
		if base := v.Args[0]; base.Op == ir.OpBufferPtr && f.cbuffer(base.Args[0]) != nil {
			return f.cbuffer(base.Args[0]).members[v.Imm]
		}
	}
	address, t, space := f.pointer(v.Args[0]), v.Args[0].Type.Elem, v.Args[0].Type.Space
	switch v.Op {
	case ir.OpField:
		return f.field(address, t, space, int(v.Imm))
	case ir.OpIndex:
		return f.element(address, t, space, f.value(v.Args[1]))
	case ir.OpLoad:
		return f.load(address, t, space)
	case ir.OpLoadChecked:
		pair := f.insert(poison(f.valueType(v.Type)), v.Type, 0, f.load(address, t, space))
		return f.insert(pair, v.Type, 1, f.intrinsic(f.targetName("resource.status", address.Type()), types.I32, address))
	}
	f.store(address, t, space, f.value(v.Args[1]))
	return nil
}

// cbuffer returns the block that a handle names, or nil.
func (f *body) cbuffer(handle *ir.Value) *resource {
	if handle.Op == ir.OpHandle && f.resources[handle.Imm].members != nil {
		return &f.resources[handle.Imm]
	}
	return nil
}

// pointer returns the value of a pointer. One to a signature has none until it
// is used for more than a load or a store.
func (f *body) pointer(v *ir.Value) value.Value {
	if v.Op != ir.OpSignaturePtr && v.Op != ir.OpVertexArrayPtr {
		return f.value(v)
	}
	name := "signature.pointer"
	if v.Op == ir.OpVertexArrayPtr {
		name = "vertex.array.pointer"
	}
	signature, element := v.Slot()
	return f.intrinsic(f.targetName(name), pointerIn(0), i32(int(signature)), i32(element))
}

// resourcePointer translates the operations that point into a resource.
func (f *body) resourcePointer(v *ir.Value) value.Value {
	view := v.Args[0]
	if view.Op == ir.OpHandle && f.isPushed(&f.resources[view.Imm]) {
		return f.resources[view.Imm].variable
	}
	if f.cbuffer(view) != nil {
		return nil
	}
	t, name, args := f.valueType(v.Type), "resource.getpointer", []value.Value{f.handle(view)}
	switch {
	case v.Op == ir.OpBufferPtr:
		args = append(args, i32(0))
	case v.Op == ir.OpElementPtr || view.Type.Resource.Kind.IsTyped() && v.Args[1].Type == ir.I32 && v.Args[2].IsUndef():
		args = append(args, f.value(v.Args[1]))
	default:
		name, args = "resource.texel.pointer", append(args, f.value(v.Args[1]), f.value(v.Args[2]))
	}
	return f.intrinsic(f.targetName(name, t, args[0].Type()), t, args...)
}
