package llvm

import (
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
)

// resource is what has been declared for one of the shader's resources.
type resource struct {
	*abi.Resource
	handle *ir.Type // nil if no code uses the resource
	order  int      // among the implicit bindings
	name   operand
	// variable holds the handle, unless the resource is an array.
	variable operand
	// members holds the variable of each field of a cbuffer block.
	members []operand
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func hasCounter(r *abi.ResourceType) bool {
	return r.Class == abi.UAV && r.Kind == abi.StructuredBuffer
}

// handleType returns the target type of a view.
func (g *module) handleType(t *ir.Type) types.Type {
	r := t.Resource
	var elem types.Type = types.I8
	switch {
	case r.Kind.IsTyped():
		elem = g.memoryType(t.Elem)
	case r.Kind == abi.StructuredBuffer && t.Elem.Kind == ir.KindVector && t.Elem.Len <= 4:
		elem, _ = g.stored(t.Elem, ir.SpaceStorage)
	case r.Kind == abi.StructuredBuffer:
		elem = g.layoutOf(t.Elem, ir.SpaceStorage).typ
	case r.Kind == abi.CBuffer || r.Kind == abi.TBuffer:
		elem = g.layoutOf(t.Elem, ir.SpaceConstant).typ
	}
	signed := r.Component == abi.I16 || r.Component == abi.I32 || r.Component == abi.I64
	if g.spirv {
		return spirvHandleType(r, elem, signed)
	}
	writable, rov := bit(r.Class == abi.UAV), bit(r.ROV)
	switch kind := r.Kind; {
	case kind == abi.TypedBuffer:
		return targetType("dx.TypedBuffer", elem, writable, rov, bit(signed))
	case kind == abi.RawBuffer || kind == abi.StructuredBuffer:
		return targetType("dx.RawBuffer", elem, writable, rov)
	case kind.IsMultisampled():
		return targetType("dx.MSTexture", elem, writable, int(r.SampleCount), bit(signed), int(kind))
	case kind.IsTexture():
		return targetType("dx.Texture", elem, writable, rov, bit(signed), int(kind))
	case kind.IsFeedback():
		return targetType("dx.FeedbackTexture", nil, int(r.Feedback), int(kind))
	case kind == abi.SamplerState:
		return targetType("dx.Sampler", nil, bit(r.Comparison))
	case kind == abi.AccelerationStructure:
		elem = nil
	}
	return targetType("dx."+r.Kind.String(), elem)
}

func spirvHandleType(r *abi.ResourceType, elem types.Type, signed bool) types.Type {
	const uniform, storageBuffer, unknownDepth = 2, 12, 2
	var dimension int
	switch r.Kind {
	case abi.SamplerState:
		return targetType("spirv.Sampler", nil)
	case abi.AccelerationStructure:
		return targetType("spirv.AccelerationStructureKHR", nil)
	case abi.CBuffer:
		return targetType("spirv.VulkanBuffer", elem, uniform, 0)
	case abi.TBuffer:
		return targetType("spirv.VulkanBuffer", elem, storageBuffer, 0)
	case abi.RawBuffer, abi.StructuredBuffer:
		return targetType("spirv.VulkanBuffer", types.NewArray(0, elem), storageBuffer, bit(r.Class == abi.UAV))
	case abi.Texture1D, abi.Texture1DArray:
	case abi.Texture3D:
		dimension = 2
	case abi.TextureCube, abi.TextureCubeArray:
		dimension = 3
	case abi.TypedBuffer:
		dimension = 5
	default:
		dimension = 1
	}
	if vector, ok := elem.(*types.VectorType); ok {
		elem = vector.ElemType
	}
	name := [...]string{"spirv.Image", "spirv.SignedImage"}[bit(signed)]
	return targetType(name, elem, dimension, unknownDepth, bit(r.Kind.IsArrayed()), bit(r.Kind.IsMultisampled()), 1+bit(r.Class == abi.UAV), 0)
}

// wrapperType returns the struct that carries a view wherever a handle may not
// go: through calls, selects and memory. Its second field is the counter's handle.
func (g *module) wrapperType(t *ir.Type) types.Type {
	handle, r := g.handleType(t), t.Resource
	key, s := handle.String(), types.NewStruct(handle)
	if hasCounter(r) {
		counter := handle
		if g.spirv {
			counter = targetType("spirv.VulkanBuffer", types.I32, 12, 1)
		}
		key, s.Fields = key+"+", append(s.Fields, counter)
	}
	if g.wrappers[key] == nil {
		access := [...]string{"", "RW", "RasterizerOrdered"}[bit(r.Class == abi.UAV && !r.Kind.IsFeedback())+bit(r.ROV)]
		g.wrappers[key] = g.nameType("class.hlsl::"+access+className(r.Kind), s)
	}
	return g.wrappers[key]
}

func className(kind abi.Kind) string {
	switch kind {
	case abi.TypedBuffer:
		return "Buffer"
	case abi.RawBuffer:
		return "ByteAddressBuffer"
	case abi.SamplerState:
		return "SamplerState"
	case abi.CBuffer:
		return "ConstantBuffer"
	}
	return kind.String()
}

func (g *module) declareResources() {
	g.resources = make([]resource, len(g.in.Shader.Resources))
	for _, f := range g.in.Funcs {
		f.Body.Walk(func(v *ir.Value) {
			if t := v.Type; v.Op == ir.OpHandle {
				for t.Kind == ir.KindArray {
					t = t.Elem
				}
				g.resources[v.Imm].handle = t
			}
		})
	}
	order := 0
	for _, globals := range [...]bool{false, true} { // $Globals comes last
		for i, r := range g.in.Shader.Resources {
			if made := &g.resources[i]; (r.Name == "$Globals") == globals && made.handle != nil {
				made.Resource, made.order = r, order
				order += bit(!g.isBound(r) && !g.isPushed(made)) + bit(hasCounter(&r.ResourceType))
				g.declareResource(made)
			}
		}
	}
}

func (g *module) isBound(r *abi.Resource) bool {
	return r.Binding.HasRegister || g.spirv && r.Vulkan.HasBinding
}

// isPushed reports whether r is a push constant. Its variable is then the data, and it has no handle.
func (g *module) isPushed(r *resource) bool { return g.spirv && r.Vulkan.PushConstant }

func (g *module) declareResource(r *resource) {
	if g.isPushed(r) {
		var variable *ll.Global
		variable, r.variable = g.newGlobal(r.Name, g.layoutOf(r.handle.Elem, ir.SpaceConstant).typ, pushConstantSpace, nil)
		variable.ExternallyInitialized = true
		return
	}
	text := constant.NewCharArrayFromString(r.Name + "\x00")
	name, address := g.newGlobal(r.Name+".str", text.Typ, 0, text)
	name.Linkage, name.UnnamedAddr, name.Immutable, r.name = enum.LinkagePrivate, enum.UnnamedAddrUnnamedAddr, true, address
	if r.IsBlock() {
		g.declareBlock(r)
	} else if t := g.memoryType(r.handle); len(r.Dims) == 0 {
		_, r.variable = g.newGlobal(r.Name, t, 0, poison(t))
	}
}

// declareBlock declares a cbuffer's handle and a variable for each member, and lists them in !hlsl.cbs.
func (g *module) declareBlock(r *resource) {
	block := r.handle.Elem
	l := g.structLayout(block, "__cblayout_"+r.Name, ir.SpaceConstant)
	g.layouts[layoutKey{block, true}] = l
	t := g.handleType(r.handle)
	variable, address := g.newGlobal(r.Name+".cb", t, 0, poison(t))
	variable.Linkage, r.variable, r.members = enum.LinkageNone, address, make([]operand, len(block.Fields))
	listed := []any{address}
	for _, i := range byOffset(block) {
		member := g.layoutOf(block.Fields[i].Type, ir.SpaceConstant)
		variable, r.members[i] = g.newGlobal(block.Fields[i].Name, member.typ, g.addressSpace(ir.SpaceConstant), nil)
		if variable.Align = ll.Align(member.align); l.fields[i] >= 0 {
			listed = append(listed, r.members[i])
		}
	}
	g.list("hlsl.cbs", listed...)
}

func (g *module) defineInitializer(r *resource) *ll.Func {
	name := "__cxx_global_var_init." + r.Name
	if r.IsBlock() {
		name = "_init_buffer_" + r.Name + ".cb"
	}
	f := g.newBody(g.newFunction(name, types.Void))
	handle := f.bind(r, i32(0))
	if !r.IsBlock() {
		handle = f.wrap(r, r.handle, handle)
	}
	f.add(&ll.InstStore{Src: handle, Dst: r.variable})
	f.block.NewRet(nil)
	return f.fn
}

func (g *module) descriptorSet(r *resource) operand {
	if g.spirv && r.Vulkan.HasBinding {
		return i32(int(r.Vulkan.Set))
	}
	return i32(int(int32(r.Binding.Space)))
}

// bind returns the bare handle of an element of r.
func (f *body) bind(r *resource, index value.Value) value.Value {
	t, count := f.handleType(r.handle), i32(int(int32(r.Binding.Count)))
	if !f.isBound(r.Resource) {
		return f.intrinsic(f.targetName("resource.handlefromimplicitbinding", t), t, i32(r.order), f.descriptorSet(r), count, index, r.name)
	}
	register := r.Binding.Register
	if f.spirv && r.Vulkan.HasBinding {
		register = r.Vulkan.Binding
	}
	return f.intrinsic(f.targetName("resource.handlefrombinding", t), t, f.descriptorSet(r), i32(int(int32(register))), count, index, r.name)
}

// wrap returns the view of type t that has the given handle. r is nil for a view from a heap.
func (f *body) wrap(r *resource, t *ir.Type, handle value.Value) value.Value {
	wrapper := f.memoryType(t).(*types.StructType)
	view := f.insertValue(poison(wrapper), handle, 0)
	if len(wrapper.Fields) == 1 {
		return view
	}
	switch counter := wrapper.Fields[1]; {
	case !f.spirv:
	case r == nil:
		handle = f.intrinsic(f.targetName("resource.counterhandlefromheap", counter, handle.Type()), counter, handle)
	case r.Vulkan.HasCounterBinding:
		handle = f.intrinsic(f.targetName("resource.counterhandlefrombinding", counter, handle.Type()), counter,
			handle, f.descriptorSet(r), i32(int(r.Vulkan.CounterBinding)))
	default:
		handle = f.intrinsic(f.targetName("resource.counterhandlefromimplicitbinding", counter, handle.Type()), counter,
			handle, i32(r.order+bit(!f.isBound(r.Resource))), f.descriptorSet(r))
	}
	return f.insertValue(view, handle, 1)
}

// view translates an OpHandle. That of a cbuffer block or a push constant is not needed,
// since their contents are variables.
func (f *body) view(v *ir.Value) value.Value {
	r := &f.resources[v.Imm]
	switch {
	case f.isPushed(r):
		return poison(f.memoryType(v.Type))
	case r.IsBlock():
		return nil
	case r.variable.name != nil:
		return f.emit(&ll.InstLoad{ElemType: f.memoryType(v.Type), Src: r.variable})
	}
	return f.views(r, v.Type, f.value(v.Args[0]), 0)
}

// views returns the view, or the array of views, that starts offset after element first of r.
func (f *body) views(r *resource, t *ir.Type, first value.Value, offset int) value.Value {
	if t.Kind == ir.KindArray {
		var array value.Value = poison(f.memoryType(t))
		for i := range t.Parts() {
			array = f.insertValue(array, f.views(r, t.Elem, first, offset+i*t.Elem.Leaves()), i)
		}
		return array
	}
	if offset != 0 {
		first = f.block.NewAdd(first, i32(offset))
	}
	return f.wrap(r, t, f.bind(r, first))
}

// handle returns the bare handle in a view.
func (f *body) handle(view *ir.Value) value.Value { return f.block.NewExtractValue(f.value(view), 0) }

// counter returns the handle of a view's counter. For DXIL it is bound afresh
// where that can be done, since LLVM's analysis does not follow a handle through memory.
func (f *body) counter(view *ir.Value) value.Value {
	if view.Op == ir.OpHandle && !f.spirv {
		return f.bind(&f.resources[view.Imm], f.value(view.Args[0]))
	}
	return f.block.NewExtractValue(f.value(view), 1)
}
