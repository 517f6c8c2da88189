package spirv

import (
	"cmp"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// view is one of the variables that a resource may need.
type view uint8

const (
	contents     view = iota
	wideContents      // a byte address buffer as 64-bit words, for atomics
	counter
)

// resourceKey identifies a variable. A heap has one for each type that is taken from it.
type resourceKey struct {
	resource *abi.Resource
	heapType *ir.Type
	view     view
}

// resourceVariable is a descriptor, or an array of them.
type resourceVariable struct {
	resourceKey
	variable
	typ     id // of one descriptor
	arrayed bool
	image   image
	block   *structShape
	storage storage // of a buffer's element
}

// descriptor is one element of a resource's variable.
type descriptor struct {
	*resourceVariable
	place place
}

// descriptor resolves a handle.
func (e *emitter) descriptor(handle *ir.Value, v view) descriptor {
	key, index := resourceKey{heapType: handle.Type, view: v}, handle
	if handle.Op == ir.OpHandle {
		key, index = resourceKey{resource: e.m.Shader.Resources[handle.Imm], view: v}, handle.Args[0]
	} else if handle.IsUndef() {
		e.errorf("the resource is used before it is set")
	}
	r := e.resources[key]
	if r == nil {
		r = e.declareResource(key, handle.Type)
		e.resources[key], e.declared = r, append(e.declared, r)
	}
	if handle.Type.Resource.ROV && !e.entry.ordered {
		e.wrongStage("a rasterizer-ordered view")
	}
	if r.class == spv.StoragePushConstant {
		if e.entry.pushed = cmp.Or(e.entry.pushed, r); e.entry.pushed != r {
			e.errorf("a shader can use only one block of push constants")
		}
	}
	d := descriptor{r, place{variable: e.use(r.variable), storage: r.storage}}
	if r.arrayed {
		// Nothing is known of the handles that meet in a phi.
		d.place.steps = []id{e.value(index)}
		d.place.nonUniform = handle.Flags&ir.NonUniform != 0 || handle.Op != ir.OpHandle && handle.Op != ir.OpHeapHandle
	}
	if d.place.nonUniform {
		e.require(spv.CapabilityShaderNonUniform)
		e.require(nonUniformCapability(handle.Type.Resource))
	}
	return d
}

func nonUniformCapability(t *abi.ResourceType) id {
	switch {
	case t.Kind == abi.CBuffer:
		return spv.CapabilityUniformBufferArrayNonUniformIndexing
	case t.Kind == abi.TypedBuffer && t.Class == abi.UAV:
		return spv.CapabilityStorageTexelBufferArrayNonUniformIndexing
	case t.Kind == abi.TypedBuffer:
		return spv.CapabilityUniformTexelBufferArrayNonUniformIndexing
	case t.Kind.IsTexture() && t.Class == abi.UAV:
		return spv.CapabilityStorageImageArrayNonUniformIndexing
	case t.Kind.IsTexture() || t.Kind == abi.SamplerState:
		return spv.CapabilitySampledImageArrayNonUniformIndexing
	case t.Kind == abi.AccelerationStructure:
		return spv.CapabilityShaderNonUniform
	}
	return spv.CapabilityStorageBufferArrayNonUniformIndexing
}

func (e *emitter) markNonUniform(x id, nonUniform bool) id {
	if nonUniform {
		e.decorate(x, spv.DecorationNonUniform)
	}
	return x
}

// object loads an image, a sampler or an acceleration structure.
func (e *emitter) object(d descriptor) id {
	return e.markNonUniform(e.op(spv.OpLoad, d.typ, e.chain(d.place, d.typ)), d.place.nonUniform)
}

func (e *emitter) declareResource(key resourceKey, handle *ir.Type) *resourceVariable {
	t, about := handle.Resource, key.resource
	if about == nil {
		about = &abi.Resource{Name: "ResourceDescriptorHeap", TypeName: t.Kind.String(), Binding: abi.Binding{Count: abi.Unbounded}, Dims: []uint32{0}}
		if t.Class == abi.Sampler {
			about.Name = "SamplerDescriptorHeap"
		}
	}
	r, name := &resourceVariable{resourceKey: key, arrayed: len(about.Dims) > 0, storage: storage{true, about.Element}}, about.Name
	var class id = spv.StorageUniformConstant
	switch {
	case key.view == counter:
		name = "counter.var." + name
		r.block = e.newStruct("type.ACSBuffer.counter", []ir.Field{{Name: "counter", Type: ir.I32}}, storage{explicit: true}, true)
		r.typ, class = r.block.id, e.storageBlock(r.block)
	case t.Kind == abi.SamplerState:
		r.typ = e.internType(spv.OpTypeSampler)
	case t.Kind == abi.AccelerationStructure:
		r.typ = e.internType(spv.OpTypeAccelerationStructureKHR)
	case t.Kind.IsFeedback():
		e.unsupported("sampler feedback")
	case t.Kind.IsTyped():
		use := e.pos
		e.pos = cmp.Or(about.Pos, use)
		r.image, e.pos = e.imageOf(t, &about.Vulkan), use
		if r.typ = r.image.typ; r.image.combined {
			r.typ = e.internType(spv.OpTypeSampledImage, r.typ)
		}
	default:
		r.block, class = e.bufferBlock(handle, about, r)
		r.typ = r.block.id
	}
	whole := r.typ
	if count := about.Binding.Count; r.arrayed {
		if count == abi.Unbounded {
			e.require(spv.CapabilityRuntimeDescriptorArray)
			count = 0
		}
		whole = e.arrayType(r.typ, count, 0)
	}
	r.variable = e.newVariable(name, class, whole)
	if t.GloballyCoherent || t.ROV {
		e.decorate(r.id, spv.DecorationCoherent)
	}
	if about.Vulkan.HasInputAttachment {
		e.decorate(r.id, spv.DecorationInputAttachmentIndex, id(about.Vulkan.InputAttachment))
	}
	if e.options.Reflect && key.view == contents && t.Class != abi.Sampler {
		e.annotate(r.id, spv.DecorationUserTypeGOOGLE, strings.ToLower(about.TypeName))
	}
	return r
}

// bufferBlock returns the block type and the storage class of a buffer without a format.
func (e *emitter) bufferBlock(handle *ir.Type, about *abi.Resource, r *resourceVariable) (block *structShape, class id) {
	t, name := handle.Resource, "type."+about.TypeName
	switch {
	case about.IsBlock():
		name = "type." + about.Name
	case handle.Elem != nil && handle.Elem.Name != "":
		name += "." + handle.Elem.Name
	}
	switch {
	case t.Kind == abi.CBuffer || t.Kind == abi.TBuffer:
		block = e.newStruct(name, handle.Elem.Fields, r.storage, true)
	case t.Kind == abi.StructuredBuffer:
		block = e.arrayBlock(name, handle.Elem, r.storage, t.Stride)
	case r.view == wideContents:
		block = e.arrayBlock(name, ir.I64, r.storage, 8)
	default:
		block = e.arrayBlock(name, ir.I32, r.storage, 4)
	}
	if t.Kind != abi.CBuffer {
		for i := range block.count * int(word(t.Class == abi.SRV)) {
			e.decorations.Add(spv.OpMemberDecorate, block.id, id(i), spv.DecorationNonWritable)
		}
		return block, e.storageBlock(block)
	}
	switch class = spv.StorageUniform; {
	case about.Vulkan.PushConstant:
		class = spv.StoragePushConstant
	case about.Vulkan.ShaderRecord:
		class = spv.StorageShaderRecordBufferKHR
	}
	e.decorate(block.id, spv.DecorationBlock)
	e.allow16(block.has16, class)
	return block, class
}

// arrayBlock declares a block whose one member is an array without end.
func (e *emitter) arrayBlock(name string, elem *ir.Type, in storage, stride uint32) *structShape {
	t := e.memoryType(elem, in)
	if t == 0 {
		t, stride = e.scalar(u32), 4
	}
	block := &structShape{id: e.declareType(spv.OpTypeStruct, e.arrayType(t, 0, stride)), count: 1, has16: e.has16(elem, in)}
	e.name(block.id, name)
	e.placeMember(block.id, 0, 0, elem)
	return block
}

// storageBlock makes a struct the type of a storage buffer, and returns the storage class.
// Those got a class of their own in SPIR-V 1.3, and lost the old form in 1.4.
func (e *emitter) storageBlock(block *structShape) id {
	e.allow16(block.has16, spv.StorageStorageBuffer)
	if e.version < spv.V14 {
		e.decorate(block.id, spv.DecorationBufferBlock)
		return spv.StorageUniform
	}
	e.decorate(block.id, spv.DecorationBlock)
	return spv.StorageStorageBuffer
}

// allow16 declares that memory which the host sees holds 16-bit numbers, if it does.
func (e *emitter) allow16(needed bool, class id) {
	switch {
	case !needed:
	case class == spv.StorageUniform:
		e.require(spv.CapabilityUniformAndStorageBuffer16BitAccess)
	case class == spv.StoragePushConstant:
		e.require(spv.CapabilityStoragePushConstant16)
	case class == spv.StorageInput || class == spv.StorageOutput:
		e.require(spv.CapabilityStorageInputOutput16)
	default:
		e.require(spv.CapabilityStorageBuffer16BitAccess)
	}
}
