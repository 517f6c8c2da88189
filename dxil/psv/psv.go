// Package psv reads and writes the PSV0 part: what the runtime needs to check a
// pipeline without parsing bitcode. It has versions 0 to 3, each of which adds
// fields to the one before.
package psv

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/internal/wire"
	"github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// MaxVersion is the newest version of the part.
const MaxVersion = 3

// State is the contents of a PSV0 part.
type State struct {
	Version int
	Stage   target.Stage
	Info
	Resources []Resource

	// The rest is stored from version 1.
	OutputRows             [4]uint8
	Inputs, Outputs, Patch []Element
	signature.Dependencies

	EntryName string // from version 3
}

// Info holds the numbers at the start of the part. State.Fields tells which of
// them a stage and a version have.
type Info struct {
	DepthOutput, SampleFrequency, OutputPosition           uint32
	InputPrimitive, OutputTopology, Streams, MaxVertices   uint32
	InputControlPoints, OutputControlPoints                uint32
	Domain, TessellatorOutput                              uint32
	GroupShared, GroupSharedByView, Payload, MaxPrimitives uint32
	MinLanes, MaxLanes                                     uint32
	UsesViewID, InputRows, PatchRows                       uint32
	NumThreads                                             [3]uint32
}

// Resource is a range of registers.
type Resource struct {
	Type               ResourceType
	Space, First, Last uint32
	// Kind and Flags are stored from version 2.
	Kind  abi.Kind
	Flags uint32
}

// UsedByAtomic64 is the one flag of a Resource.
const UsedByAtomic64 = 1

// ResourceType is the kind of descriptor that a range needs.
type ResourceType uint32

// The resource types.
const (
	InvalidResource ResourceType = iota
	Sampler
	CBV
	SRVTyped
	SRVRaw
	SRVStructured
	UAVTyped
	UAVRaw
	UAVStructured
	UAVStructuredWithCounter
)

// Element is an element of a signature.
type Element struct {
	Name                     string // empty for a system value
	Indices                  []uint32
	StartRow, StartCol, Cols uint8
	Allocated                bool
	System                   abi.SystemValue
	Type                     signature.ComponentType
	Interpolation            abi.Interpolation
	DynamicMask, Stream      uint8
}

// VersionFor returns the version of the part that a validator expects.
func VersionFor(validator target.Version) int {
	switch {
	case validator == 0 || validator >= target.V(1, 8):
		return 3
	case validator >= target.V(1, 6):
		return 2
	case validator >= target.V(1, 1):
		return 1
	}
	return 0
}

// Derived holds what the part needs from analyses of the module.
type Derived struct {
	UsesViewID   bool
	GroupShared  uint32 // bytes
	Dependencies signature.Dependencies
}

// Of returns the state of a shader that is not a library, once its signatures
// are packed.
func Of(shader *abi.Shader, derived Derived) *State {
	e := shader.Entries[0]
	s := &State{
		Version:      VersionFor(shader.Target.Validator),
		Stage:        e.Stage,
		Info:         infoOf(e, derived),
		Resources:    make([]Resource, 0, len(shader.Resources)),
		Inputs:       elementsOf(e.Inputs),
		Outputs:      elementsOf(e.Outputs),
		Patch:        elementsOf(e.Patch),
		Dependencies: derived.Dependencies,
		EntryName:    e.Name,
	}
	for stream := range s.OutputRows {
		s.OutputRows[stream] = uint8(signature.Rows(e.Outputs, stream))
	}
	for r := range resource.InHostOrder(shader.Resources) {
		b := r.Binding
		s.Resources = append(s.Resources, Resource{typeOf(r.ResourceType), b.Space, b.Register, b.Last(), r.Kind, wire.Flag(r.Usage.Atomic64)})
	}
	return s
}

func infoOf(e *abi.Entry, derived Derived) Info {
	topology, streams := e.Geometry.Output()
	info := Info{
		DepthOutput:         has(e.Outputs, abi.SVDepth, abi.SVDepthLessEqual, abi.SVDepthGreaterEqual),
		SampleFrequency:     wire.Flag(signature.RunsPerSample(e)),
		OutputPosition:      has(e.Outputs, abi.SVPosition),
		InputPrimitive:      uint32(e.Geometry.Input),
		OutputTopology:      uint32(topology),
		Streams:             max(streams, 1),
		MaxVertices:         e.Geometry.MaxVertices,
		InputControlPoints:  e.Tessellation.InputControlPoints,
		OutputControlPoints: e.Tessellation.OutputControlPoints,
		Domain:              uint32(e.Tessellation.Domain),
		TessellatorOutput:   uint32(e.Tessellation.Output),
		GroupShared:         derived.GroupShared,
		Payload:             e.PayloadSize,
		MaxPrimitives:       e.Mesh.MaxPrimitives,
		MaxLanes:            ^uint32(0),
		UsesViewID:          wire.Flag(derived.UsesViewID),
		InputRows:           uint32(signature.Rows(e.Inputs, 0)),
		PatchRows:           uint32(signature.Rows(e.Patch, 0)),
		NumThreads:          e.NumThreads,
	}
	if e.Stage == target.Mesh {
		info.OutputTopology, info.MaxVertices = uint32(e.Mesh.Topology), e.Mesh.MaxVertices
	}
	if e.WaveSize.Min != 0 {
		info.MinLanes, info.MaxLanes = e.WaveSize.Min, e.WaveSize.Largest()
	}
	return info
}

// has returns 1 if some element is one of the system values.
func has(elements []*abi.Element, values ...abi.SystemValue) uint32 {
	return wire.Flag(slices.ContainsFunc(elements, func(e *abi.Element) bool { return slices.Contains(values, e.System) }))
}

func elementsOf(elements []*abi.Element) []Element {
	list := make([]Element, len(elements))
	for i, e := range elements {
		list[i] = Element{
			Indices: e.Indices, StartRow: uint8(max(e.StartRow, 0)), StartCol: uint8(max(e.StartCol, 0)), Cols: e.Cols,
			Allocated: e.Allocated(), System: e.System, Type: signature.ComponentTypeOf(e.Component),
			Interpolation: e.Interpolation, DynamicMask: e.DynamicMask, Stream: e.Stream,
		}
		if e.System == abi.Arbitrary {
			list[i].Name = e.Name
		}
	}
	return list
}

func typeOf(t abi.ResourceType) ResourceType {
	typed, raw, structured := SRVTyped, SRVRaw, SRVStructured
	if t.Class == abi.UAV {
		typed, raw, structured = UAVTyped, UAVRaw, UAVStructured
	}
	switch {
	case t.Class == abi.Sampler:
		return Sampler
	case t.Class == abi.CBV:
		return CBV
	case t.HasCounter:
		return UAVStructuredWithCounter
	case t.Kind == abi.StructuredBuffer:
		return structured
	case t.Kind == abi.RawBuffer, t.Kind == abi.AccelerationStructure:
		return raw
	}
	return typed
}
