// Package metadata stores a shader's host interface in the named metadata of a
// DXIL module, and reads it back from a module of any compiler.
package metadata

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
)

// Contents is what the metadata of a module says.
type Contents struct {
	*abi.Shader
	Flags feature.Flags
	// Symbols holds the global variable of each resource of a library.
	Symbols []module.Value
	// ViewID is the serialized form of signature.Dependencies.
	ViewID []uint32
	// Counters is present only in the module of a STAT part.
	Counters Counters
}

// The named metadata.
const (
	versionName     = "dx.version"
	validatorName   = "dx.valver"
	modelName       = "dx.shaderModel"
	resourcesName   = "dx.resources"
	annotationsName = "dx.typeAnnotations"
	viewIDName      = "dx.viewIdState"
	payloadsName    = "dx.dxrPayloadAnnotations"
	entriesName     = "dx.entryPoints"
	countersName    = "dx.counters"
)

// tag is the key of a property. A property list is a tuple of keys and values.
type tag uint32

// The properties of an entry point.
const (
	tagFlags tag = iota
	tagGeometry
	tagDomain
	tagHull
	tagNumThreads
	tagAutoBindingSpace
	tagPayloadSize
	tagAttributeSize
	tagStage
	tagMesh
	tagAmplification
	tagWaveSize
	tagRootSignature
	tagLaunch
	tagProgramEntry
	tagNodeID
	tagLocalRootTable
	tagShareInputOf
	tagDispatchGrid
	tagMaxRecursion
	tagNodeInputs
	tagNodeOutputs
	tagMaxDispatchGrid
	tagWaveSizeRange
)

// The properties of a node's input or output.
const (
	tagOutputID tag = iota
	tagIOFlags
	tagRecord
	tagMaxRecords
	tagSharedWith
	tagArraySize
	tagSparse
)

// The properties of a node's record.
const (
	tagRecordSize tag = iota
	tagRecordGrid
	tagRecordAlign
)

// The properties of a signature element.
const (
	tagStream      tag = 0
	tagDynamicMask tag = 2
	tagUsageMask   tag = 3
)

// The properties of a resource.
const (
	tagFormat tag = iota
	tagStride
	tagFeedback
	tagAtomic64
	tagReorderCoherent
)

// The properties of a struct's field.
const (
	tagMatrix tag = 2 + iota
	tagOffset
	tagSemantic
	tagInterpolation
	tagFieldName
	tagComponent
	tagPrecise
	tagUsed
	tagResourceType
	tagBitFields
	tagBitWidth
	tagVectorSize
)

// tagStructs starts a list of annotated structs, and tagAccess is the one
// property of a payload's field.
const (
	tagStructs tag = 0
	tagAccess  tag = 0
)

// The orientations of a matrix.
const (
	rowMajor    = 1
	columnMajor = 2
)

// Counter is a kind of instruction or of memory that reflection counts.
type Counter uint8

// The counters, in the order of their names.
const (
	LocalArrayBytes Counter = iota
	LocalArrayAccesses
	StaticArrayBytes
	StaticArrayAccesses
	SharedArrayBytes
	SharedArrayAccesses
	Atomics
	Barriers
	Branches
	Fences
	FloatOps
	Cuts
	Emits
	Instructions
	IntOps
	SignatureLoads
	SignatureStores
	BiasedSamples
	ComparisonSamples
	GradientSamples
	ResourceLoads
	PlainSamples
	ResourceStores
	UintOps
)

var counterNames = [...]string{
	"array_local_bytes", "array_local_ldst", "array_static_bytes", "array_static_ldst", "array_tgsm_bytes",
	"array_tgsm_ldst", "atomic", "barrier", "branches", "fence", "floats", "gs_cut", "gs_emit", "insts", "ints",
	"sig_ld", "sig_st", "tex_bias", "tex_cmp", "tex_grad", "tex_load", "tex_norm", "tex_store", "uints",
}

// Counters holds the value of each Counter.
type Counters [len(counterNames)]uint32
