package containeryaml

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// pipelineState is the PSV0 part.
type pipelineState struct{ psv.State }

func (s *pipelineState) describe(m *mapper) {
	version := uint8(s.Version)
	numberIn(m, "Version", &version, decimal, psv.MaxVersion)
	s.Version = min(int(version), psv.MaxVersion)
	number(m, "ShaderStage", &s.Stage)
	for f := range s.Fields() {
		numberIn(m, f.Name, f.Value, decimal, uint32(uint64(1)<<(8*f.Size)-1))
		if f.Value == &s.InputRows {
			m.fixedBytes("SigOutputVectors", s.OutputRows[:], decimal)
		}
	}
	if s.Version >= 3 {
		m.text("EntryName", &s.EntryName)
	}
	s.describeResources(m)
	if s.Version == 0 {
		return
	}
	list(m, "SigInputElements", &s.Inputs, describeElement)
	list(m, "SigOutputElements", &s.Outputs, describeElement)
	list(m, "SigPatchOrPrimElements", &s.Patch, describeElement)
	if s.UsesViewID != 0 {
		m.streams("OutputVectorMasks", &s.ViewToOutputs)
		// LLVM does not know that a mesh shader has this mask too.
		if m.optional("PatchOrPrimMasks", s.Stage == target.Hull || s.Stage == target.Mesh && m.exact) {
			numbers(m, "PatchOrPrimMasks", &s.ViewToPatch, hex)
		}
	}
	m.streams("InputOutputMap", &s.InputsToOutputs)
	switch s.Stage {
	case target.Hull:
		numbers(m, "InputPatchMap", &s.InputsToPatch, hex)
	case target.Domain:
		numbers(m, "PatchOutputMap", &s.PatchToOutputs, hex)
	}
}

func (s *pipelineState) describeResources(m *mapper) {
	// The stride follows from the version. Without resources LLVM shows the newest.
	stride := s.ResourceStride()
	if len(s.Resources) == 0 {
		stride = (&psv.State{Version: psv.MaxVersion}).ResourceStride()
	}
	optionalNumber(m, "ResourceStride", &stride)
	list(m, "Resources", &s.Resources, func(m *mapper, r *psv.Resource) {
		enum(m, "Type", &r.Type, names(psv.InvalidResource, "Invalid", "Sampler", "CBV", "SRVTyped", "SRVRaw", "SRVStructured",
			"UAVTyped", "UAVRaw", "UAVStructured", "UAVStructuredWithCounter"))
		number(m, "Space", &r.Space)
		number(m, "LowerBound", &r.First)
		number(m, "UpperBound", &r.Last)
		if s.Version >= 2 {
			enum(m, "Kind", &r.Kind, abi.Kind.String)
			m.mapping("Flags", func(m *mapper) { flag(m, "UsedByAtomic64", &r.Flags, psv.UsedByAtomic64, true) })
		}
	})
}

func describeElement(m *mapper, e *psv.Element) {
	m.text("Name", &e.Name)
	numbers(m, "Indices", &e.Indices, decimal)
	number(m, "StartRow", &e.StartRow)
	numberIn(m, "Cols", &e.Cols, decimal, 15)
	numberIn(m, "StartCol", &e.StartCol, decimal, 3)
	m.boolean("Allocated", &e.Allocated)
	enum(m, "Kind", &e.System, systemValueName)
	enum(m, "ComponentType", &e.Type, signature.ComponentType.String)
	enum(m, "Interpolation", &e.Interpolation, abi.Interpolation.String)
	numberIn(m, "DynamicMask", &e.DynamicMask, hex, 15)
	numberIn(m, "Stream", &e.Stream, decimal, 3)
	if m.reading && len(e.Indices) > math.MaxUint8 {
		m.failf(m.node, "an element has at most %d rows", math.MaxUint8)
	}
}

func systemValueName(v abi.SystemValue) string {
	switch {
	case v == abi.Arbitrary:
		return "Arbitrary"
	case v == abi.SVViewportArrayIndex:
		return "ViewPortArrayIndex"
	case v > abi.SVCullPrimitive:
		return ""
	}
	return strings.TrimPrefix(v.String(), "SV_")
}

func (s *pipelineState) encode() ([]byte, error) {
	if max(len(s.Inputs), len(s.Outputs), len(s.Patch)) > math.MaxUint8 {
		return nil, errors.New("a signature has at most 255 elements")
	}
	for words, count := range s.Tables() {
		if len(*words) == 0 {
			*words = make([]uint32, count)
		}
		if len(*words) != int(count) {
			return nil, fmt.Errorf("a mask or map has %d words, and the numbers of vectors call for %d", len(*words), count)
		}
	}
	return s.Encode(), nil
}
