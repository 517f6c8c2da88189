package abi

import "github.com/hlslc/hlslc/frontend/source"

// Class is the kind of descriptor that a resource needs.
type Class uint8

// The classes. A tbuffer is an SRV.
const (
	SRV Class = iota
	UAV
	CBV
	Sampler

	// ClassCount is the number of classes.
	ClassCount = 4
)

func (c Class) String() string { return nameIn(c, "SRV", "UAV", "CBV", "Sampler") }

// Letter returns the letter of the class's registers: t, u, b or s.
func (c Class) Letter() byte { return "tubs"[c%ClassCount] }

// Kind is the shape of a resource.
type Kind uint8

// The kinds of resource.
const (
	InvalidKind Kind = iota
	Texture1D
	Texture2D
	Texture2DMS
	Texture3D
	TextureCube
	Texture1DArray
	Texture2DArray
	Texture2DMSArray
	TextureCubeArray
	TypedBuffer
	RawBuffer
	StructuredBuffer
	CBuffer
	SamplerState
	TBuffer
	AccelerationStructure
	FeedbackTexture2D
	FeedbackTexture2DArray
)

func (k Kind) String() string {
	return nameIn(k, "Invalid", "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube",
		"Texture1DArray", "Texture2DArray", "Texture2DMSArray", "TextureCubeArray", "TypedBuffer",
		"RawBuffer", "StructuredBuffer", "CBuffer", "Sampler", "TBuffer", "RTAccelerationStructure",
		"FeedbackTexture2D", "FeedbackTexture2DArray")
}

// IsTexture reports whether k is a texture other than a feedback texture.
func (k Kind) IsTexture() bool { return k >= Texture1D && k <= TextureCubeArray }

// IsTyped reports whether the elements of k have a format.
func (k Kind) IsTyped() bool { return k >= Texture1D && k <= TypedBuffer }

// IsMultisampled reports whether k holds several samples for each texel.
func (k Kind) IsMultisampled() bool { return k == Texture2DMS || k == Texture2DMSArray }

// IsArrayed reports whether the last coordinate of k selects a layer.
func (k Kind) IsArrayed() bool {
	return k >= Texture1DArray && k <= TextureCubeArray || k == FeedbackTexture2DArray
}

// IsCube reports whether k is a cube map or an array of them.
func (k Kind) IsCube() bool { return k == TextureCube || k == TextureCubeArray }

// IsFeedback reports whether k records sampler feedback.
func (k Kind) IsFeedback() bool { return k == FeedbackTexture2D || k == FeedbackTexture2DArray }

// Feedback is what a feedback texture records.
type Feedback uint8

// The kinds of sampler feedback.
const (
	MinMip Feedback = iota
	MipRegionUsed
)

// ResourceType is all that a handle's type says. It is comparable; a field that
// does not apply to the kind is zero.
type ResourceType struct {
	Class Class
	Kind  Kind
	// Component and ComponentCount give a typed resource's element as declared:
	// 64-bit and bool components are not yet turned into their 32-bit storage.
	Component      Component
	ComponentCount uint8
	SampleCount    uint8 // of a multisampled texture; zero when not declared
	AlignLog2      uint8 // of a structured buffer's element
	Feedback       Feedback

	ROV              bool
	GloballyCoherent bool
	ReorderCoherent  bool
	Comparison       bool // a SamplerComparisonState
	// HasCounter marks a structured buffer whose hidden counter the shader uses.
	HasCounter bool

	Stride uint32 // of a structured buffer's element, in bytes
	Size   uint32 // of a cbuffer or tbuffer, in bytes, up to the end of its last member
}

// Unbounded is the count of a resource array that has no size.
const Unbounded = ^uint32(0)

// Binding is a range of registers.
type Binding struct {
	Register, Space uint32
	// Count is 1 for a single resource, the product of all dimensions for an
	// array, or Unbounded.
	Count uint32
	// HasRegister and HasSpace tell which parts are settled. The source settles
	// the explicit ones, and register assignment the others; a library may leave
	// them open.
	HasRegister, HasSpace bool
}

// Last returns the last register of the range.
func (b Binding) Last() uint32 {
	if b.Count == Unbounded {
		return Unbounded
	}
	return b.Register + b.Count - 1
}

// Unsettled stands for a register or a space that a library leaves open.
const Unsettled = ^uint32(0)

// Stored returns b as containers record it, with Unsettled for its open parts.
func (b Binding) Stored() Binding {
	if !b.HasRegister {
		b.Register = Unsettled
		if !b.HasSpace {
			b.Space = Unsettled
		}
	}
	return b
}

// VulkanResource holds the [[vk::...]] attributes of a resource.
type VulkanResource struct {
	Set, Binding, CounterBinding, InputAttachment             uint32
	HasSet, HasBinding, HasCounterBinding, HasInputAttachment bool

	PushConstant         bool
	ShaderRecord         bool
	CombinedImageSampler bool
	ImageFormat          string // as written, such as "rgba8"
}

// Resource is a resource or resource array declared at global scope.
type Resource struct {
	// Name is as reflection shows it: "$Globals" for the implicit cbuffer, and
	// "s.tex" for a member of a global struct.
	Name string
	Pos  source.Pos
	ResourceType
	Binding Binding
	// Dims holds an array's dimensions, outermost first; zero means unsized.
	Dims   []uint32
	Vulkan VulkanResource

	// TypeName is the HLSL type without template arguments, such as "RWTexture2D",
	// "AppendStructuredBuffer" or "ConstantBuffer". It is "cbuffer" or "tbuffer"
	// for a block, $Globals included.
	TypeName string
	// Element is the laid-out template argument. For a block, it is a struct
	// named after the block with a field for each variable. It is nil for
	// samplers, byte address buffers and acceleration structures.
	Element *Type

	// Usage is derived from the finished module.
	Usage Usage
}

// Usage is what a shader does with a resource.
type Usage struct {
	// Fields tells which variables of a block are read. It may be nil if none is.
	Fields []bool
	// Atomic64 marks a resource that is updated with 64-bit atomics.
	Atomic64 bool
	// Increments and Decrements tell which way the hidden counter is moved.
	Increments, Decrements bool
}

// Reads reports whether variable i of a block is read.
func (u *Usage) Reads(i int) bool { return i < len(u.Fields) && u.Fields[i] }

// IsBlock reports whether r is declared as a cbuffer or tbuffer block.
func (r *Resource) IsBlock() bool { return r.TypeName == "cbuffer" || r.TypeName == "tbuffer" }
