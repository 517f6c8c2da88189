package types

// Object is a kind of built-in object.
type Object uint8

// The objects.
const (
	NoObject Object = iota

	Texture1D
	Texture1DArray
	Texture2D
	Texture2DArray
	Texture2DMS
	Texture2DMSArray
	Texture3D
	TextureCube
	TextureCubeArray
	Buffer
	ByteAddressBuffer
	StructuredBuffer
	TextureBuffer
	RaytracingAccelerationStructure

	RWTexture1D
	RWTexture1DArray
	RWTexture2D
	RWTexture2DArray
	RWTexture2DMS
	RWTexture2DMSArray
	RWTexture3D
	RWBuffer
	RWByteAddressBuffer
	RWStructuredBuffer
	AppendStructuredBuffer
	ConsumeStructuredBuffer
	FeedbackTexture2D
	FeedbackTexture2DArray

	RasterizerOrderedTexture1D
	RasterizerOrderedTexture1DArray
	RasterizerOrderedTexture2D
	RasterizerOrderedTexture2DArray
	RasterizerOrderedTexture3D
	RasterizerOrderedBuffer
	RasterizerOrderedByteAddressBuffer
	RasterizerOrderedStructuredBuffer

	ConstantBuffer
	SamplerState
	SamplerComparisonState

	PointStream
	LineStream
	TriangleStream
	InputPatch
	OutputPatch

	RayQuery
	HitObject

	EmptyNodeInput
	DispatchNodeInputRecord
	RWDispatchNodeInputRecord
	GroupNodeInputRecords
	RWGroupNodeInputRecords
	ThreadNodeInputRecord
	RWThreadNodeInputRecord
	NodeOutput
	NodeOutputArray
	EmptyNodeOutput
	EmptyNodeOutputArray
	ThreadNodeOutputRecords
	GroupNodeOutputRecords

	StateObjectConfig
	GlobalRootSignature
	LocalRootSignature
	SubobjectToExportsAssociation
	RaytracingShaderConfig
	RaytracingPipelineConfig
	RaytracingPipelineConfig1
	TriangleHitGroup
	ProceduralPrimitiveHitGroup

	SubpassInput
	SubpassInputMS

	// The arguments of a feedback texture.
	FeedbackMinMip
	FeedbackMipRegionUsed

	// ResourceDescriptorHeap and SamplerDescriptorHeap, and what indexing them
	// gives before it is converted to a resource type.
	ResourceHeap
	SamplerHeap
	HeapResource
	HeapSampler

	// The steps of t.mips[level][xy] and t.sample[index][xy]. Elem is the texture.
	Mips
	MipsSlice
	Samples
	SamplesSlice

	// Every type left over from the effects framework, such as BlendState.
	Effect

	NumObjects
)

// ObjectArgs says which template arguments an object takes.
type ObjectArgs uint8

// The argument lists.
const (
	ArgsNone         ObjectArgs = iota
	ArgsTexel                   // <T = float4>
	ArgsTexelSamples            // <T = float4, int samples = 0>
	ArgsType                    // <T>
	ArgsTypeCount               // <T, int count>
	ArgsRayFlags                // <uint rayFlags, uint queryFlags = 0>
)

type traits uint16

const (
	srv traits = 1 << iota
	uav
	cbv
	sampler
	ordered
	texture
	raw
	structured
	stream
	patch
	nodeInput
	nodeOutput
	nodeRecords
	subobject
)

var objectFacts = [NumObjects]struct {
	name   string
	args   ObjectArgs
	traits traits
}{
	Texture1D:                          {"Texture1D", ArgsTexel, srv | texture},
	Texture1DArray:                     {"Texture1DArray", ArgsTexel, srv | texture},
	Texture2D:                          {"Texture2D", ArgsTexel, srv | texture},
	Texture2DArray:                     {"Texture2DArray", ArgsTexel, srv | texture},
	Texture2DMS:                        {"Texture2DMS", ArgsTexelSamples, srv | texture},
	Texture2DMSArray:                   {"Texture2DMSArray", ArgsTexelSamples, srv | texture},
	Texture3D:                          {"Texture3D", ArgsTexel, srv | texture},
	TextureCube:                        {"TextureCube", ArgsTexel, srv | texture},
	TextureCubeArray:                   {"TextureCubeArray", ArgsTexel, srv | texture},
	Buffer:                             {"Buffer", ArgsTexel, srv},
	ByteAddressBuffer:                  {"ByteAddressBuffer", ArgsNone, srv | raw},
	StructuredBuffer:                   {"StructuredBuffer", ArgsType, srv | structured},
	TextureBuffer:                      {"TextureBuffer", ArgsType, srv},
	RaytracingAccelerationStructure:    {"RaytracingAccelerationStructure", ArgsNone, srv},
	RWTexture1D:                        {"RWTexture1D", ArgsTexel, uav | texture},
	RWTexture1DArray:                   {"RWTexture1DArray", ArgsTexel, uav | texture},
	RWTexture2D:                        {"RWTexture2D", ArgsTexel, uav | texture},
	RWTexture2DArray:                   {"RWTexture2DArray", ArgsTexel, uav | texture},
	RWTexture2DMS:                      {"RWTexture2DMS", ArgsTexelSamples, uav | texture},
	RWTexture2DMSArray:                 {"RWTexture2DMSArray", ArgsTexelSamples, uav | texture},
	RWTexture3D:                        {"RWTexture3D", ArgsTexel, uav | texture},
	RWBuffer:                           {"RWBuffer", ArgsTexel, uav},
	RWByteAddressBuffer:                {"RWByteAddressBuffer", ArgsNone, uav | raw},
	RWStructuredBuffer:                 {"RWStructuredBuffer", ArgsType, uav | structured},
	AppendStructuredBuffer:             {"AppendStructuredBuffer", ArgsType, uav | structured},
	ConsumeStructuredBuffer:            {"ConsumeStructuredBuffer", ArgsType, uav | structured},
	FeedbackTexture2D:                  {"FeedbackTexture2D", ArgsType, uav | texture},
	FeedbackTexture2DArray:             {"FeedbackTexture2DArray", ArgsType, uav | texture},
	RasterizerOrderedTexture1D:         {"RasterizerOrderedTexture1D", ArgsTexel, uav | ordered | texture},
	RasterizerOrderedTexture1DArray:    {"RasterizerOrderedTexture1DArray", ArgsTexel, uav | ordered | texture},
	RasterizerOrderedTexture2D:         {"RasterizerOrderedTexture2D", ArgsTexel, uav | ordered | texture},
	RasterizerOrderedTexture2DArray:    {"RasterizerOrderedTexture2DArray", ArgsTexel, uav | ordered | texture},
	RasterizerOrderedTexture3D:         {"RasterizerOrderedTexture3D", ArgsTexel, uav | ordered | texture},
	RasterizerOrderedBuffer:            {"RasterizerOrderedBuffer", ArgsTexel, uav | ordered},
	RasterizerOrderedByteAddressBuffer: {"RasterizerOrderedByteAddressBuffer", ArgsNone, uav | ordered | raw},
	RasterizerOrderedStructuredBuffer:  {"RasterizerOrderedStructuredBuffer", ArgsType, uav | ordered | structured},
	ConstantBuffer:                     {"ConstantBuffer", ArgsType, cbv},
	SamplerState:                       {"SamplerState", ArgsNone, sampler},
	SamplerComparisonState:             {"SamplerComparisonState", ArgsNone, sampler},
	PointStream:                        {"PointStream", ArgsType, stream},
	LineStream:                         {"LineStream", ArgsType, stream},
	TriangleStream:                     {"TriangleStream", ArgsType, stream},
	InputPatch:                         {"InputPatch", ArgsTypeCount, patch},
	OutputPatch:                        {"OutputPatch", ArgsTypeCount, patch},
	RayQuery:                           {"RayQuery", ArgsRayFlags, 0},
	HitObject:                          {"dx::HitObject", ArgsNone, 0},
	EmptyNodeInput:                     {"EmptyNodeInput", ArgsNone, nodeInput},
	DispatchNodeInputRecord:            {"DispatchNodeInputRecord", ArgsType, nodeInput},
	RWDispatchNodeInputRecord:          {"RWDispatchNodeInputRecord", ArgsType, nodeInput},
	GroupNodeInputRecords:              {"GroupNodeInputRecords", ArgsType, nodeInput},
	RWGroupNodeInputRecords:            {"RWGroupNodeInputRecords", ArgsType, nodeInput},
	ThreadNodeInputRecord:              {"ThreadNodeInputRecord", ArgsType, nodeInput},
	RWThreadNodeInputRecord:            {"RWThreadNodeInputRecord", ArgsType, nodeInput},
	NodeOutput:                         {"NodeOutput", ArgsType, nodeOutput},
	NodeOutputArray:                    {"NodeOutputArray", ArgsType, nodeOutput},
	EmptyNodeOutput:                    {"EmptyNodeOutput", ArgsNone, nodeOutput},
	EmptyNodeOutputArray:               {"EmptyNodeOutputArray", ArgsNone, nodeOutput},
	ThreadNodeOutputRecords:            {"ThreadNodeOutputRecords", ArgsType, nodeRecords},
	GroupNodeOutputRecords:             {"GroupNodeOutputRecords", ArgsType, nodeRecords},
	StateObjectConfig:                  {"StateObjectConfig", ArgsNone, subobject},
	GlobalRootSignature:                {"GlobalRootSignature", ArgsNone, subobject},
	LocalRootSignature:                 {"LocalRootSignature", ArgsNone, subobject},
	SubobjectToExportsAssociation:      {"SubobjectToExportsAssociation", ArgsNone, subobject},
	RaytracingShaderConfig:             {"RaytracingShaderConfig", ArgsNone, subobject},
	RaytracingPipelineConfig:           {"RaytracingPipelineConfig", ArgsNone, subobject},
	RaytracingPipelineConfig1:          {"RaytracingPipelineConfig1", ArgsNone, subobject},
	TriangleHitGroup:                   {"TriangleHitGroup", ArgsNone, subobject},
	ProceduralPrimitiveHitGroup:        {"ProceduralPrimitiveHitGroup", ArgsNone, subobject},
	SubpassInput:                       {"vk::SubpassInput", ArgsTexel, srv},
	SubpassInputMS:                     {"vk::SubpassInputMS", ArgsTexel, srv},
	FeedbackMinMip:                     {"SAMPLER_FEEDBACK_MIN_MIP", ArgsNone, 0},
	FeedbackMipRegionUsed:              {"SAMPLER_FEEDBACK_MIP_REGION_USED", ArgsNone, 0},
	ResourceHeap:                       {"<resource heap>", ArgsNone, 0},
	SamplerHeap:                        {"<sampler heap>", ArgsNone, 0},
	HeapResource:                       {".Resource", ArgsNone, 0},
	HeapSampler:                        {".Sampler", ArgsNone, 0},
	Mips:                               {"<mips>", ArgsType, 0},
	MipsSlice:                          {"<mips slice>", ArgsType, 0},
	Samples:                            {"<sample>", ArgsType, 0},
	SamplesSlice:                       {"<sample slice>", ArgsType, 0},
	Effect:                             {"<effect object>", ArgsNone, 0},
}

// String returns the object's name in source, with its namespace.
func (o Object) String() string { return objectFacts[o].name }

// Args returns which template arguments o takes.
func (o Object) Args() ObjectArgs { return objectFacts[o].args }

func (o Object) is(t traits) bool { return objectFacts[o].traits&t != 0 }

// IsResource reports whether o is bound through a descriptor: a view or a sampler.
func (o Object) IsResource() bool { return o.is(srv | uav | cbv | sampler) }

// IsSRV reports whether o binds to a t register.
func (o Object) IsSRV() bool { return o.is(srv) }

// IsUAV reports whether o binds to a u register.
func (o Object) IsUAV() bool { return o.is(uav) }

// IsSampler reports whether o binds to an s register.
func (o Object) IsSampler() bool { return o.is(sampler) }

// IsRasterizerOrdered reports whether o is a rasterizer-ordered view.
func (o Object) IsRasterizerOrdered() bool { return o.is(ordered) }

// IsTexture reports whether o is a texture of any kind.
func (o Object) IsTexture() bool { return o.is(texture) }

// IsRawBuffer reports whether o is a ByteAddressBuffer of any access.
func (o Object) IsRawBuffer() bool { return o.is(raw) }

// IsStructuredBuffer reports whether o is a StructuredBuffer of any access.
func (o Object) IsStructuredBuffer() bool { return o.is(structured) }

// IsStream reports whether o is a geometry shader's output stream.
func (o Object) IsStream() bool { return o.is(stream) }

// IsPatch reports whether o is an InputPatch or an OutputPatch.
func (o Object) IsPatch() bool { return o.is(patch) }

// IsNodeInput reports whether o is the input of a node shader.
func (o Object) IsNodeInput() bool { return o.is(nodeInput) }

// IsNodeOutput reports whether o is an output of a node shader, or an array of them.
func (o Object) IsNodeOutput() bool { return o.is(nodeOutput) }

// IsNodeOutputRecords reports whether o holds records taken from a node output.
func (o Object) IsNodeOutputRecords() bool { return o.is(nodeRecords) }

// IsNode reports whether o is any of the work graph objects.
func (o Object) IsNode() bool { return o.is(nodeInput | nodeOutput | nodeRecords) }

// IsSubobject reports whether o is a ray tracing subobject.
func (o Object) IsSubobject() bool { return o.is(subobject) }

// IsConstantView reports whether o is a ConstantBuffer or a TextureBuffer, whose
// members are named as if it were its element.
func (o Object) IsConstantView() bool { return o == ConstantBuffer || o == TextureBuffer }
