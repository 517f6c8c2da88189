package reflection

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/rdat"
	"github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// Read returns the reflection of a container.
func Read(data []byte) (*Reflection, error) {
	c, err := container.Read(data)
	if err != nil {
		return nil, err
	}
	p, err := Load(c)
	if err != nil {
		return nil, err
	}
	return p.Reflect()
}

// Reflect returns the program's interface in Direct3D's terms.
func (p *Program) Reflect() (*Reflection, error) {
	r := &Reflection{Stage: p.Target.Stage.String(), ShaderModel: p.Target.Model.String(), Stripped: p.Stripped,
		Requirements: requirements(p.Flags.Required(), p.Flags.Has(feature.EarlyDepthStencil)),
		Bindings:     []Binding{}, Buffers: []Buffer{}, Statistics: statistics(&p.Counters)}
	if p.Target.Stage != target.Library {
		r.Entry, r.Properties = p.Entries[0].Name, properties(p.Entries[0])
	}
	types := typeDescriber{native16: p.Target.Native16}
	bufferOf := make(map[*abi.Resource]uint32)
	for res := range resource.OfClasses(p.Resources, abi.CBV, abi.UAV, abi.SRV) {
		if buffer, ok := types.buffer(res.Resource); ok {
			bufferOf[res.Resource] = uint32(len(r.Buffers))
			r.Buffers = append(r.Buffers, buffer)
		}
	}
	if types.members > maxMembers {
		return nil, errors.New("the buffers' types have more than " + strconv.Itoa(maxMembers) + " members")
	}
	var listed []*abi.Resource
	for res := range resource.InHostOrder(p.Resources) {
		r.Bindings, listed = append(r.Bindings, binding(res)), append(listed, res.Resource)
	}
	if p.RuntimeData == nil {
		return r, nil
	}
	if len(p.RuntimeData.Resources) != len(listed) {
		return nil, errors.New("RDAT part: its resources are not those of the program")
	}
	r.Functions = p.functions()
	for i := range r.Functions {
		f := &r.Functions[i]
		for _, index := range f.Bindings {
			if buffer, ok := bufferOf[listed[index]]; ok {
				f.Buffers = append(f.Buffers, buffer)
			}
		}
	}
	for _, s := range p.Subobjects {
		r.Subobjects = append(r.Subobjects, subobject(s))
	}
	return r, nil
}

// requirements returns features as D3D_SHADER_REQUIRES has them, where the second
// bit means early depth and stencil.
func requirements(required feature.Required, earlyDepth bool) Requirements {
	const earlyDepthBit = 2
	required &= 1<<feature.Known - 1 - earlyDepthBit
	r := Requirements{uint64(required), required.Names()}
	if earlyDepth {
		r = Requirements{r.RequiresFlags | earlyDepthBit, append(r.Requires, "EarlyDepthStencil")}
	}
	return r
}

func statistics(c *metadata.Counters) Statistics {
	return Statistics{
		Instructions:  c[metadata.Instructions],
		ArrayBytes:    c[metadata.LocalArrayBytes] + c[metadata.StaticArrayBytes] + c[metadata.SharedArrayBytes],
		ArrayAccesses: c[metadata.LocalArrayAccesses] + c[metadata.StaticArrayAccesses] + c[metadata.SharedArrayAccesses],
		Branches:      c[metadata.Branches],
		Float:         c[metadata.FloatOps], Int: c[metadata.IntOps], Uint: c[metadata.UintOps],
		Samples: c[metadata.PlainSamples], BiasedSamples: c[metadata.BiasedSamples],
		GradientSamples: c[metadata.GradientSamples], ComparisonSamples: c[metadata.ComparisonSamples],
		Loads: c[metadata.ResourceLoads], Stores: c[metadata.ResourceStores],
		Atomics: c[metadata.Atomics], Barriers: c[metadata.Barriers], Emits: c[metadata.Emits], Cuts: c[metadata.Cuts],
	}
}

func properties(e *abi.Entry) Properties {
	t := &e.Tessellation
	p := Properties{
		Inputs:         parameters(e.Inputs, signature.Read, t.Domain),
		Outputs:        parameters(e.Outputs, signature.Written, t.Domain),
		PatchConstants: parameters(e.Patch, signature.Written, t.Domain),
		ThreadGroup:    e.NumThreads, WaveSize: [2]uint32{e.WaveSize.Min, e.WaveSize.Largest()},
		PayloadSize: e.PayloadSize, AttributeSize: e.AttributeSize,
	}
	switch e.Stage {
	case target.Pixel:
		p.SampleFrequency = signature.RunsPerSample(e)
	case target.Geometry:
		topology, _ := e.Geometry.Output()
		p.InputPrimitive, p.OutputTopology = primitiveName(e.Geometry.Input), topologyName(uint8(topology))
		p.MaxVertices, p.Instances = e.Geometry.MaxVertices, e.Geometry.Instances
	case target.Hull:
		p.InputPrimitive, p.ControlPoints = patchName(t.InputControlPoints), t.OutputControlPoints
		p.Domain = domainName(t.Domain)
		p.Partitioning = constant("D3D_TESSELLATOR_PARTITIONING_", t.Partitioning, "UNDEFINED INTEGER POW2 FRACTIONAL_ODD FRACTIONAL_EVEN")
		p.OutputPrimitive = constant("D3D_TESSELLATOR_OUTPUT_", t.Output, "UNDEFINED POINT LINE TRIANGLE_CW TRIANGLE_CCW")
	case target.Domain:
		p.ControlPoints, p.Domain = t.InputControlPoints, domainName(t.Domain)
	case target.Mesh:
		// Line and triangle lists are Direct3D's topologies 2 and 4.
		p.OutputTopology, p.MaxVertices, p.MaxPrimitives = topologyName(2*uint8(e.Mesh.Topology)), e.Mesh.MaxVertices, e.Mesh.MaxPrimitives
	case target.Node:
		p.Node = node(e.Node)
	}
	return p
}

func parameters(elements []*abi.Element, side signature.Side, domain abi.Domain) []Parameter {
	var list []Parameter
	for _, e := range elements {
		p := Parameter{Semantic: e.Name, Register: uint32(e.StartRow), Stream: e.Stream, SystemValue: systemName(e.System, domain)}
		p.ComponentType, p.MinPrecision = registerType(e.Component)
		p.Interpolation = constant("D3D_INTERPOLATION_", e.Interpolation,
			"UNDEFINED CONSTANT LINEAR LINEAR_CENTROID LINEAR_NOPERSPECTIVE LINEAR_NOPERSPECTIVE_CENTROID LINEAR_SAMPLE LINEAR_NOPERSPECTIVE_SAMPLE")
		p.Mask, p.ReadWriteMask = signature.Masks(e, side)
		if e.System != abi.Arbitrary {
			p.Semantic = strings.ToUpper(e.Name)
		}
		for _, p.Index = range e.Indices {
			list = append(list, p)
			p.Register++
		}
	}
	return list
}

// The flags of a binding.
const (
	userPacked        = 1
	comparisonSampler = 2
	componentsShift   = 2
)

func binding(r resource.Listed) Binding {
	b := Binding{Name: r.Name, Type: inputType(r.ResourceType), ID: r.ID, Register: r.Binding.Register, Space: r.Binding.Space,
		Count: r.Binding.Count, ReturnType: returnType(r.ResourceType), Dimension: dimension(r.Kind)}
	if b.Count == abi.Unbounded && r.Class != abi.CBV {
		b.Count = 0
	}
	switch {
	case r.Kind == abi.CBuffer, r.Kind == abi.TBuffer:
		b.Flags = userPacked
	case r.Comparison:
		b.Flags = comparisonSampler
	case r.Kind.IsTyped() && r.ComponentCount > 0:
		b.Flags = uint32(r.ComponentCount-1) & 3 << componentsShift
	}
	switch {
	case r.Kind.IsMultisampled():
		b.Samples = uint32(r.SampleCount)
	case r.Kind == abi.StructuredBuffer:
		b.Samples = r.Stride
	case r.Kind.IsTyped(), r.Kind.IsFeedback(), r.Kind == abi.AccelerationStructure:
		b.Samples = ^uint32(0)
	}
	return b
}

func (p *Program) functions() []Function {
	entries := make(map[string]*abi.Entry, len(p.Entries))
	for _, e := range p.Entries {
		entries[e.Function()] = e
	}
	functions := make([]Function, len(p.RuntimeData.Functions))
	for i := range functions {
		f := &p.RuntimeData.Functions[i]
		functions[i] = function(f, entries[f.Symbol])
		delete(entries, f.Symbol)
	}
	slices.SortStableFunc(functions, func(a, b Function) int { return strings.Compare(a.Symbol, b.Symbol) })
	return functions
}

func function(f *rdat.Function, e *abi.Entry) Function {
	described := Function{Name: f.Name, Symbol: f.Symbol, Stage: f.Stage.String(), MinShaderModel: f.Model.String(),
		Requirements: requirements(f.Required, e != nil && e.EarlyDepthStencil), Bindings: f.Resources, Imports: f.Imports}
	for stage := target.Pixel; stage <= target.Node; stage++ {
		if f.Stages.Has(stage) {
			described.Stages = append(described.Stages, stage.String())
		}
	}
	if e != nil {
		if described.Properties = properties(e); described.Node != nil {
			described.Node.GroupShared = f.GroupShared
		}
	}
	return described
}

func node(n *abi.Node) *Node {
	ios := func(list []abi.NodeIO) (described []NodeIO) {
		for _, io := range list {
			described = append(described, NodeIO{uint32(io.Flags), NodeID(io.ID), io.Record.Size, io.Record.Align, io.MaxRecords,
				io.MaxRecordsSharedWith, io.ArraySize, io.AllowSparseNodes, io.Record.GridOffset, io.Record.GridCount})
		}
		return described
	}
	return &Node{Launch: constant("", n.Launch, "invalid broadcasting coalescing thread"), ID: NodeID(n.ID), ProgramEntry: n.IsProgramEntry,
		ShareInputOf: NodeID(n.ShareInputOf), LocalRootTable: n.LocalRootArgumentsTableIndex, DispatchGrid: n.DispatchGrid,
		MaxDispatchGrid: n.MaxDispatchGrid, MaxRecursionDepth: n.MaxRecursionDepth, Inputs: ios(n.Inputs), Outputs: ios(n.Outputs)}
}

func subobject(s *abi.Subobject) Subobject {
	kind := constant("", s.Kind, "StateObjectConfig GlobalRootSignature LocalRootSignature 3 4 5 6 7 SubobjectToExportsAssociation "+
		"RaytracingShaderConfig RaytracingPipelineConfig TriangleHitGroup RaytracingPipelineConfig1")
	if s.Procedural {
		kind = "ProceduralPrimitiveHitGroup"
	}
	return Subobject{s.Name, kind, s.Flags, s.RootSignature, s.Subobject, s.Exports, s.MaxPayloadSize, s.MaxAttributeSize,
		s.MaxRecursionDepth, s.AnyHit, s.ClosestHit, s.Intersection}
}
