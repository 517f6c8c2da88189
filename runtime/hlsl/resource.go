package hlsl

import (
	"strconv"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// maxNestedParts bounds the structs and resources inside one global.
const maxNestedParts = 1 << 14

// boundHandle is a handle that awaits the index of its resource.
type boundHandle struct {
	value    *ir.Value
	resource *shader.Resource
}

// IsResource reports whether v is reached by Resource rather than by Uniform.
func (rt *Runtime) IsResource(v *sema.Var) bool { return rt.unit.IsResource(v) }

// Resource returns the handle of the resource v at the given I32 indices. With
// fewer indices than v has dimensions, it returns an array of handles.
func (rt *Runtime) Resource(b *ir.Builder, v *sema.Var, indices ...*ir.Value) *ir.Value {
	t, flat := v.Type, b.ConstI32(0)
	for i, index := range indices {
		t = t.Elem
		if t.IsArray() {
			index = b.Arith(ir.OpMul, index, b.ConstI32(int(t.Leaves())))
		}
		if i > 0 {
			index = b.Arith(ir.OpAdd, flat, index)
		}
		flat = index
	}
	return rt.view(b, rt.unit.Resource(v), t, flat)
}

// view returns the handle, or the array of handles, of type t that starts at index in r.
func (rt *Runtime) view(b *ir.Builder, r *shader.Resource, t *types.Type, index *ir.Value) *ir.Value {
	if t.IsArray() {
		return rt.handle(b, r, rt.Type(t), index)
	}
	made := rt.views[r]
	if made == nil {
		made = rt.handleType(t, r.ResourceType, r.Rule)
		rt.views[r] = made
	}
	return rt.handle(b, r, made, index)
}

func (rt *Runtime) handle(b *ir.Builder, r *shader.Resource, t *ir.Type, index *ir.Value) *ir.Value {
	h := b.Emit(ir.OpHandle, t, index)
	rt.handles = append(rt.handles, boundHandle{h, r})
	return h
}

// Heap returns the handle of type t at an index in a descriptor heap.
func (rt *Runtime) Heap(b *ir.Builder, t *types.Type, index *ir.Value) *ir.Value {
	return b.Emit(ir.OpHeapHandle, rt.objectType(t), index)
}

// Uniform returns a pointer to a uniform that is not a resource.
func (rt *Runtime) Uniform(b *ir.Builder, v *sema.Var) *ir.Value {
	switch {
	case !rt.unit.IsConstant(v):
		p := b.Var(rt.Type(v.Type))
		b.Store(p, rt.pipelineValue(b, v))
		return p
	case v.Type.HasObject():
		return rt.withResources(b, v, v.Type, rt.constant(b, v))
	case rt.unit.Options.Compatible && rt.module.Target.Language <= target.HLSL2016:
		return b.GlobalPtr(rt.copyOf(v))
	}
	return rt.constant(b, v)
}

// pipelineValue returns the value of a uniform that Vulkan supplies outside any buffer.
func (rt *Runtime) pipelineValue(b *ir.Builder, v *sema.Var) *ir.Value {
	t := rt.Type(v.Type)
	if a := v.Attrs.Find("vk::ext_builtin_input"); a != nil && (t.IsScalar() || t.Kind == ir.KindVector) {
		return b.EmitImm(ir.OpBuiltinInput, t, uint64(a.Args[0].Int))
	}
	a := v.Attrs.Find("vk::constant_id")
	switch {
	case a == nil:
		rt.unit.Diags().Errorf(b.Pos, "'%s' of type '%s' cannot be used in a shader", v.Name, v.Type)
	case !t.IsScalar() || v.Init == nil || v.Init.Kind != sema.Const:
		rt.unit.Diags().Errorf(v.Pos, "the specialization constant '%s' must be a scalar with a constant default", v.Name)
	case t.Kind == ir.KindFloat:
		return b.EmitImm(ir.OpSpecConstant, t, uint64(a.Args[0].Int), b.ConstFloat(t, v.Init.Value.Float()))
	default:
		return b.EmitImm(ir.OpSpecConstant, t, uint64(a.Args[0].Int), b.Const(t, v.Init.Value.Uint()))
	}
	return b.Undef(t)
}

func (rt *Runtime) constant(b *ir.Builder, v *sema.Var) *ir.Value {
	block, field := rt.unit.Constant(v)
	t := rt.views[block]
	if t == nil {
		fields := make([]ir.Field, len(block.Vars))
		for i, member := range block.Vars {
			f := &block.Element.Fields[i]
			fields[i] = ir.Field{Name: f.Name, Type: rt.layoutType(member.Type, block.Rule), Offset: f.Offset}
		}
		t = b.Types.Handle(block.ResourceType, b.Types.LayoutStruct(block.Name, fields, nil))
		rt.views[block] = t
	}
	return b.Field(bufferPointer(b, rt.handle(b, block, t, b.ConstI32(0))), field)
}

func bufferPointer(b *ir.Builder, handle *ir.Value) *ir.Value {
	return b.Emit(ir.OpBufferPtr, b.Types.Pointer(handle.Type.Elem, ir.SpaceConstant), handle)
}

// copyOf returns the static that stands for a uniform which the program may write to.
func (rt *Runtime) copyOf(v *sema.Var) *ir.Global {
	g := rt.statics[v]
	if g == nil {
		g = rt.module.NewGlobal(v.FullName()+".static.copy", rt.Type(v.Type), ir.SpacePrivate, v.Pos)
		rt.statics[v], rt.copied = g, append(rt.copied, v)
	}
	return g
}

// Contents returns a pointer to the element of a ConstantBuffer or a TextureBuffer of type t.
func (rt *Runtime) Contents(b *ir.Builder, handle *ir.Value, t *types.Type) *ir.Value {
	p := bufferPointer(b, handle)
	if !t.Elem.HasObject() {
		return p
	}
	if last := len(rt.handles) - 1; last >= 0 && rt.handles[last].value == handle {
		return rt.withResources(b, rt.handles[last].resource.Var, t.Elem, p)
	}
	rt.unit.Diags().Errorf(b.Pos, "a '%s' holds resources, so it can be read only through its global variable", t)
	return p
}

// withResources returns a pointer to a copy of the constant at p, which is v or
// its element, with a handle in the place of each resource.
func (rt *Runtime) withResources(b *ir.Builder, v *sema.Var, t *types.Type, p *ir.Value) *ir.Value {
	n := nesting{rt: rt, b: b, v: v}
	whole := b.Var(rt.Type(t))
	value := n.gather(t, shader.ConstantName(v), p)
	if n.parts > maxNestedParts {
		rt.unit.Diags().Errorf(b.Pos, "'%s' holds more than %d structs and resources", v.Name, maxNestedParts)
	}
	b.Store(whole, value)
	return whole
}

// nesting walks a global that holds resources. Each is a resource of its own,
// named by its path.
type nesting struct {
	rt    *Runtime
	b     *ir.Builder
	v     *sema.Var
	parts int
	// passed counts the resources of each class so far.
	passed [abi.ClassCount]uint32
}

func (n *nesting) gather(t *types.Type, path string, p *ir.Value) *ir.Value {
	rt, b, inner := n.rt, n.b, t.Innermost()
	n.parts++
	switch {
	case !t.HasObject():
		return b.Load(p)
	case t.Object.IsResource() || inner.Object.IsResource() && rt.module.Target.SPIRV():
		r := rt.unit.Nested(n.v, path, t, n.passed)
		n.passed[r.Class] += r.Binding.Count
		return rt.view(b, r, t, b.ConstI32(0))
	case t.IsArray() && t.Len > maxNestedParts:
		n.parts += t.Len
	}
	if !t.IsAggregate() || n.parts > maxNestedParts {
		return b.Undef(rt.Type(t))
	}
	value := rt.Type(t)
	parts := make([]*ir.Value, value.Parts())
	for i := range parts {
		switch {
		case t.IsArray():
			parts[i] = n.gather(t.Elem, path+"."+strconv.Itoa(i), b.Index(p, b.ConstI32(i)))
		case i == 0 && t.Struct.Base != nil:
			parts[i] = n.gather(t.Struct.Base, path+"."+t.Struct.Base.Struct.Name, b.Field(p, i))
		default:
			parts[i] = n.gather(t.Struct.Members[i], path+"."+value.Fields[i].Name, b.Field(p, i))
		}
	}
	return b.Construct(value, parts...)
}
