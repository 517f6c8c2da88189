// Package abi describes all that the host sees of a shader: its resources and
// their bindings, the layout of its buffers, its signatures and the properties
// of its entry points.
//
// It is plain data. The front end makes it from source, the back ends read it,
// and dxil/metadata stores it in a module and reads it back from any
// compiler's. Enumerations have DXIL's values unless they say otherwise.
package abi

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// Shader is the host interface of one compiled module.
type Shader struct {
	Target  target.Target
	Options Options
	// Entries holds the one entry point, or each [shader] function of a library.
	Entries []*Entry
	// Resources is in order of declaration, with all classes mixed. In a finished
	// module, a resource's range ID is its index among those of its class.
	Resources  []*Resource
	Subobjects []*Subobject
	// Payloads holds the [raypayload] structs, whose fields have access qualifiers.
	Payloads []*Type
}

// Options are the choices of the command line that the host can see.
type Options struct {
	Packing              Packing
	Denorm               Denorm
	DisableOptimizations bool // -Od
	AllResourcesBound    bool // -all-resources-bound
	ResourcesMayAlias    bool // -res-may-alias
	// AutoBindingSpace is the argument of -auto-binding-space, if it was given.
	AutoBindingSpace    uint32
	HasAutoBindingSpace bool
}

// Packing is a way of placing signature elements in registers.
type Packing uint8

// The packings.
const (
	PackPrefixStable Packing = iota // appending an element moves no earlier one
	PackOptimized                   // -pack-optimized
)

// Denorm is the treatment of 32-bit denormal numbers.
type Denorm uint8

// The values of -denorm.
const (
	DenormAny Denorm = iota
	DenormPreserve
	DenormFlush
)

// SubobjectKind is a kind of ray tracing state subobject.
type SubobjectKind uint8

// The kinds of subobject.
const (
	StateObjectConfig             SubobjectKind = 0
	GlobalRootSignature           SubobjectKind = 1
	LocalRootSignature            SubobjectKind = 2
	SubobjectToExportsAssociation SubobjectKind = 8
	RaytracingShaderConfig        SubobjectKind = 9
	RaytracingPipelineConfig      SubobjectKind = 10
	HitGroup                      SubobjectKind = 11
	RaytracingPipelineConfig1     SubobjectKind = 12
)

// Subobject is a piece of ray tracing pipeline state that a library declares.
// Only the fields of its kind are set.
type Subobject struct {
	Name string
	Pos  source.Pos
	Kind SubobjectKind

	Flags uint32 // StateObjectConfig, RaytracingPipelineConfig1

	RootSignature     []byte // GlobalRootSignature, LocalRootSignature: the binary form
	RootSignatureText string

	Subobject string // SubobjectToExportsAssociation
	Exports   []string

	MaxPayloadSize, MaxAttributeSize uint32 // RaytracingShaderConfig

	MaxRecursionDepth uint32 // RaytracingPipelineConfig, RaytracingPipelineConfig1

	Procedural                       bool // HitGroup: procedural primitives, not triangles
	AnyHit, ClosestHit, Intersection string
}
