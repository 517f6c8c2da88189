// Package reflection reads what a container tells the host, whichever compiler
// made it. Load gives it in the terms of package abi. Read gives all that
// ID3D12ShaderReflection and ID3D12LibraryReflection do, in Direct3D's terms and
// without COM, as a value that encoding/json can write.
//
// An enumeration is a string: the name of Direct3D's constant, such as
// "D3D_SIT_TEXTURE".
package reflection

// Reflection describes a shader or a library.
type Reflection struct {
	Stage       string `json:"stage"`       // as in [shader("...")], or "library"
	ShaderModel string `json:"shaderModel"` // such as "6.6"
	Entry       string `json:"entry,omitempty"`
	Requirements
	// Stripped is set if the container has no STAT part. Names and variables are
	// then missing, unless the program kept them.
	Stripped bool `json:"stripped,omitempty"`

	Properties
	// Bindings lists constant buffers, samplers, SRVs and UAVs, in that order.
	Bindings []Binding `json:"bindings"`
	// Buffers lists constant buffers, then the structured buffers among the UAVs,
	// then the structured and texture buffers among the SRVs.
	Buffers []Buffer `json:"buffers"`

	// Functions is sorted by symbol. Only a library has any.
	Functions  []Function  `json:"functions,omitempty"`
	Subobjects []Subobject `json:"subobjects,omitempty"`

	Statistics Statistics `json:"statistics"`
}

// Requirements are the optional features that a device must have.
type Requirements struct {
	// RequiresFlags holds the D3D_SHADER_REQUIRES bits, and Requires names them.
	RequiresFlags uint64   `json:"requiresFlags"`
	Requires      []string `json:"requires,omitempty"`
}

// Properties are those of one entry point. Each is set only for its stages.
type Properties struct {
	Inputs  []Parameter `json:"inputs,omitempty"`
	Outputs []Parameter `json:"outputs,omitempty"`
	// PatchConstants also holds a mesh shader's primitive outputs.
	PatchConstants []Parameter `json:"patchConstants,omitempty"`

	ThreadGroup [3]uint32 `json:"threadGroup,omitzero"`
	// WaveSize holds the least and the greatest size that the shader allows.
	WaveSize        [2]uint32 `json:"waveSize,omitzero"`
	SampleFrequency bool      `json:"sampleFrequency,omitempty"`
	PayloadSize     uint32    `json:"payloadSize,omitempty"`
	AttributeSize   uint32    `json:"attributeSize,omitempty"`

	InputPrimitive  string `json:"inputPrimitive,omitempty"`  // D3D_PRIMITIVE: geometry, hull
	OutputTopology  string `json:"outputTopology,omitempty"`  // D3D_PRIMITIVE_TOPOLOGY: geometry, mesh
	MaxVertices     uint32 `json:"maxVertices,omitempty"`     // geometry, mesh
	MaxPrimitives   uint32 `json:"maxPrimitives,omitempty"`   // mesh
	Instances       uint32 `json:"instances,omitempty"`       // geometry
	ControlPoints   uint32 `json:"controlPoints,omitempty"`   // a hull shader's output, a domain shader's input
	Domain          string `json:"domain,omitempty"`          // D3D_TESSELLATOR_DOMAIN
	Partitioning    string `json:"partitioning,omitempty"`    // D3D_TESSELLATOR_PARTITIONING
	OutputPrimitive string `json:"outputPrimitive,omitempty"` // D3D_TESSELLATOR_OUTPUT_PRIMITIVE

	Node *Node `json:"node,omitempty"`
}

// Parameter is one register of a signature: a D3D12_SIGNATURE_PARAMETER_DESC.
type Parameter struct {
	Semantic      string `json:"semantic"` // a system value is in capitals
	Index         uint32 `json:"index"`
	Register      uint32 `json:"register"`      // 0xFFFFFFFF if it has none
	SystemValue   string `json:"systemValue"`   // D3D_NAME
	ComponentType string `json:"componentType"` // D3D_REGISTER_COMPONENT_TYPE
	Mask          uint8  `json:"mask"`
	// ReadWriteMask holds the components that an input always reads, or that an
	// output never writes. Direct3D takes patch constants for outputs even in a
	// domain shader, so there it holds those that are never read.
	ReadWriteMask uint8  `json:"readWriteMask"`
	Stream        uint8  `json:"stream"`
	MinPrecision  string `json:"minPrecision"`  // D3D_MIN_PRECISION
	Interpolation string `json:"interpolation"` // D3D_INTERPOLATION_MODE
}

// Binding is a resource and its registers: a D3D12_SHADER_INPUT_BIND_DESC.
type Binding struct {
	Name string `json:"name"`
	Type string `json:"type"` // D3D_SHADER_INPUT_TYPE
	ID   uint32 `json:"id"`   // the range ID within the register class
	// Register and Space are 0xFFFFFFFF where a library leaves them open.
	Register uint32 `json:"register"`
	Space    uint32 `json:"space"`
	// Count is zero for an unbounded array, but 0xFFFFFFFF for one of constant buffers.
	Count      uint32 `json:"count"`
	ReturnType string `json:"returnType,omitempty"` // D3D_RESOURCE_RETURN_TYPE
	Dimension  string `json:"dimension"`            // D3D_SRV_DIMENSION
	// Samples is a multisampled texture's count, a structured buffer's stride, and
	// 0xFFFFFFFF for other textures and typed buffers.
	Samples uint32 `json:"samples"`
	Flags   uint32 `json:"flags"` // D3D_SHADER_INPUT_FLAGS
}

// Buffer is the layout of a buffer: a D3D12_SHADER_BUFFER_DESC and its variables.
type Buffer struct {
	Name string `json:"name"`
	Type string `json:"type"` // D3D_CBUFFER_TYPE
	// Size is rounded up to 16 bytes, or is a structured buffer's stride.
	Size uint32 `json:"size"`
	// Variables is a single "$Element" for a structured buffer.
	Variables []Variable `json:"variables"`
}

// Variable is a variable of a buffer: a D3D12_SHADER_VARIABLE_DESC and its type.
type Variable struct {
	Name   string `json:"name"`
	Offset uint32 `json:"offset"`
	Size   uint32 `json:"size"`
	Used   bool   `json:"used"`
	Type   Type   `json:"type"`
}

// Type is a D3D12_SHADER_TYPE_DESC and its members.
type Type struct {
	Name  string `json:"name"`
	Class string `json:"class"` // D3D_SHADER_VARIABLE_CLASS
	Type  string `json:"type"`  // D3D_SHADER_VARIABLE_TYPE
	// Columns is the number of scalars in a struct, and the width of a bit-field.
	Rows    uint32 `json:"rows"`
	Columns uint32 `json:"columns"`
	// Elements is the product of an array's dimensions, and zero for other types.
	Elements uint32 `json:"elements"`
	// Members holds those of a struct. Bit-fields that share a storage unit are
	// the members of one unnamed member.
	Members []Member `json:"members,omitempty"`
}

// Member is a member of a struct.
type Member struct {
	Name string `json:"name"`
	// Offset counts from the start of the struct; for a bit-field it is in bits.
	Offset uint32 `json:"offset"`
	Type   Type   `json:"type"`
}

// Function is a function of a library: a D3D12_FUNCTION_DESC, and what the
// runtime data adds.
type Function struct {
	Name   string `json:"name"`
	Symbol string `json:"symbol"`
	Stage  string `json:"stage"` // "library" for a plain function
	Requirements
	// MinShaderModel and Stages tell where the function can run.
	MinShaderModel string   `json:"minShaderModel"`
	Stages         []string `json:"stages"`
	// Bindings and Buffers hold indices in the library's lists.
	Bindings []uint32 `json:"bindings,omitempty"`
	Buffers  []uint32 `json:"buffers,omitempty"`
	// Imports holds the symbols that it calls and the library does not define.
	Imports []string `json:"imports,omitempty"`
	Properties
}

// Node holds what a work graph node declares.
type Node struct {
	Launch            string    `json:"launch"` // "broadcasting", "coalescing" or "thread"
	ID                NodeID    `json:"id"`
	ProgramEntry      bool      `json:"programEntry,omitempty"`
	ShareInputOf      NodeID    `json:"shareInputOf,omitzero"`
	LocalRootTable    int32     `json:"localRootTable"` // -1 if there is none
	DispatchGrid      [3]uint32 `json:"dispatchGrid,omitzero"`
	MaxDispatchGrid   [3]uint32 `json:"maxDispatchGrid,omitzero"`
	MaxRecursionDepth uint32    `json:"maxRecursionDepth,omitempty"`
	GroupShared       uint32    `json:"groupShared,omitempty"` // bytes
	Inputs            []NodeIO  `json:"inputs,omitempty"`
	Outputs           []NodeIO  `json:"outputs,omitempty"`
}

// NodeID names a node.
type NodeID struct {
	Name  string `json:"name"`
	Index uint32 `json:"index"`
}

// NodeIO is an input or an output of a node.
type NodeIO struct {
	Flags       uint32 `json:"flags"` // abi.NodeFlags
	ID          NodeID `json:"id,omitzero"`
	RecordSize  uint32 `json:"recordSize"`
	RecordAlign uint32 `json:"recordAlign"`
	MaxRecords  uint32 `json:"maxRecords"`
	// MaxRecordsSharedWith is the index of another output, or -1.
	MaxRecordsSharedWith int32  `json:"maxRecordsSharedWith"`
	ArraySize            uint32 `json:"arraySize,omitempty"`
	Sparse               bool   `json:"sparse,omitempty"`
	// GridOffset and GridComponents place the record's SV_DispatchGrid, if it has one.
	GridOffset     uint32 `json:"gridOffset,omitempty"`
	GridComponents uint32 `json:"gridComponents,omitempty"`
}

// Subobject is a piece of ray tracing state. Each field is set only for its kinds.
type Subobject struct {
	Name              string   `json:"name"`
	Kind              string   `json:"kind"` // the HLSL type, such as "TriangleHitGroup"
	Flags             uint32   `json:"flags,omitempty"`
	RootSignature     []byte   `json:"rootSignature,omitempty"` // base64 in JSON
	Subobject         string   `json:"subobject,omitempty"`
	Exports           []string `json:"exports,omitempty"`
	MaxPayloadSize    uint32   `json:"maxPayloadSize,omitempty"`
	MaxAttributeSize  uint32   `json:"maxAttributeSize,omitempty"`
	MaxRecursionDepth uint32   `json:"maxRecursionDepth,omitempty"`
	AnyHit            string   `json:"anyHit,omitempty"`
	ClosestHit        string   `json:"closestHit,omitempty"`
	Intersection      string   `json:"intersection,omitempty"`
}

// Statistics holds the counts in a D3D12_SHADER_DESC. They are zero without a
// STAT part.
type Statistics struct {
	Instructions      uint32 `json:"instructions"`
	ArrayBytes        uint32 `json:"arrayBytes"`
	ArrayAccesses     uint32 `json:"arrayAccesses"`
	Branches          uint32 `json:"branches"`
	Float             uint32 `json:"float"`
	Int               uint32 `json:"int"`
	Uint              uint32 `json:"uint"`
	Samples           uint32 `json:"samples"`
	BiasedSamples     uint32 `json:"biasedSamples"`
	GradientSamples   uint32 `json:"gradientSamples"`
	ComparisonSamples uint32 `json:"comparisonSamples"`
	Loads             uint32 `json:"loads"`
	Stores            uint32 `json:"stores"`
	Atomics           uint32 `json:"atomics"`
	Barriers          uint32 `json:"barriers"`
	Emits             uint32 `json:"emits"`
	Cuts              uint32 `json:"cuts"`
}
