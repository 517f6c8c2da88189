package metadata

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/target"
)

// entries returns the records of dx.entryPoints. The first describes the module,
// and in a library it has no function.
func (w *writer) entries(resources module.Meta) list {
	m := w.m
	var space module.Meta
	if w.Options.HasAutoBindingSpace && w.Target.Model >= target.SM63 {
		space = w.words(w.Options.AutoBindingSpace)
	}
	if w.Target.Stage != target.Library {
		e := w.Entries[0]
		properties := w.add(w.stageProperties(w.flags(w.Flags, e), e), tagAutoBindingSpace, space)
		return list{m.MDTuple(w.function(e.Function()), m.MDString(e.Name), w.signatures(e), resources, w.tuple(properties))}
	}

	properties := w.add(w.flags(w.Flags, &abi.Entry{}), tagAutoBindingSpace, space)
	records := list{m.MDTuple(module.NoMeta, m.MDString(""), module.NoMeta, resources, w.tuple(properties))}
	byName := func(a, b *abi.Entry) int { return strings.Compare(a.Function(), b.Function()) }
	for _, e := range slices.SortedFunc(slices.Values(w.Entries), byName) {
		properties := w.stageProperties(w.add(w.flags(0, e), tagStage, m.MDI32(uint32(e.Stage))), e)
		properties = w.add(properties, tagAutoBindingSpace, w.words(0))
		if w.types.known >= target.V(1, 7) {
			properties = w.add(properties, tagRootSignature, constantArray(m, module.I8, e.RootSignature))
		}
		records = append(records, m.MDTuple(w.function(e.Function()), m.MDString(e.Function()), w.signatures(e), module.NoMeta, w.tuple(properties)))
	}
	return records
}

func (e encoder) function(name string) module.Meta {
	if f := e.m.FuncNamed(name); f != nil {
		return e.m.MDValue(f.Value)
	}
	return module.NoMeta
}

// flags starts a property list with the shader flags.
func (e encoder) flags(flags feature.Flags, entry *abi.Entry) list {
	if entry.EarlyDepthStencil {
		flags |= feature.EarlyDepthStencil
	}
	l := make(list, 0, 8)
	if flags == 0 {
		return l
	}
	return e.add(l, tagFlags, e.m.MDI64(uint64(flags)))
}

func (w *writer) stageProperties(l list, e *abi.Entry) list {
	m, t := w.m, &e.Tessellation
	switch e.Stage {
	case target.Compute:
		return w.waveSize(w.add(l, tagNumThreads, w.words(e.NumThreads[:]...)), e.WaveSize)
	case target.Geometry:
		g := &e.Geometry
		topology, streams := g.Output()
		return w.add(l, tagGeometry, w.words(uint32(g.Input), g.MaxVertices, streams, uint32(topology), g.Instances))
	case target.Domain:
		return w.add(l, tagDomain, w.words(uint32(t.Domain), t.InputControlPoints))
	case target.Hull:
		return w.add(l, tagHull, m.MDTuple(w.function(t.PatchFunction), m.MDI32(t.InputControlPoints), m.MDI32(t.OutputControlPoints),
			m.MDI32(uint32(t.Domain)), m.MDI32(uint32(t.Partitioning)), m.MDI32(uint32(t.Output)), m.MDFloat(t.MaxFactor)))
	case target.Mesh:
		return w.add(l, tagMesh, m.MDTuple(w.words(e.NumThreads[:]...), m.MDI32(e.Mesh.MaxVertices), m.MDI32(e.Mesh.MaxPrimitives),
			m.MDI32(uint32(e.Mesh.Topology)), m.MDI32(e.PayloadSize)))
	case target.Amplification:
		return w.add(l, tagAmplification, m.MDTuple(w.words(e.NumThreads[:]...), m.MDI32(e.PayloadSize)))
	case target.AnyHit, target.ClosestHit:
		return w.add(w.add(l, tagPayloadSize, m.MDI32(e.PayloadSize)), tagAttributeSize, m.MDI32(e.AttributeSize))
	case target.Miss, target.Callable:
		return w.add(l, tagPayloadSize, m.MDI32(e.PayloadSize))
	case target.Node:
		return w.add(w.node(l, e), tagNumThreads, w.words(e.NumThreads[:]...))
	}
	return l
}

func (w *writer) waveSize(l list, size abi.WaveSize) list {
	switch {
	case size.Min == 0:
		return l
	case w.Target.Model >= target.SM68:
		return w.add(l, tagWaveSizeRange, w.words(size.Min, size.Max, size.Preferred))
	}
	return w.add(l, tagWaveSize, w.words(size.Min))
}

func (w *writer) node(l list, e *abi.Entry) list {
	n := e.Node
	l = w.waveSize(w.add(l, tagLaunch, w.m.MDI32(uint32(n.Launch))), e.WaveSize)
	l = w.add(l, tagProgramEntry, w.ifTrue(n.IsProgramEntry))
	l = w.add(l, tagNodeID, w.nodeID(n.ID))
	l = w.add(l, tagLocalRootTable, w.m.MDI32(uint32(n.LocalRootArgumentsTableIndex)))
	l = w.add(l, tagShareInputOf, w.nodeID(n.ShareInputOf))
	l = w.add(l, tagDispatchGrid, w.grid(n.DispatchGrid))
	l = w.add(l, tagMaxDispatchGrid, w.grid(n.MaxDispatchGrid))
	l = w.add(l, tagMaxRecursion, w.nonZero(n.MaxRecursionDepth))
	l = w.add(l, tagNodeInputs, w.nodeIOs(n.Inputs))
	return w.add(l, tagNodeOutputs, w.nodeIOs(n.Outputs))
}

func (e encoder) nodeID(id abi.NodeID) module.Meta {
	if id.Name == "" {
		return module.NoMeta
	}
	return e.m.MDTuple(e.m.MDString(id.Name), e.m.MDI32(id.Index))
}

func (e encoder) grid(size [3]uint32) module.Meta {
	if size == [3]uint32{} {
		return module.NoMeta
	}
	return e.words(size[:]...)
}

func (e encoder) nodeIOs(ios []abi.NodeIO) module.Meta {
	var records list
	for _, io := range ios {
		l := e.add(nil, tagIOFlags, e.m.MDI32(uint32(io.Flags)))
		l = e.add(l, tagRecord, e.nodeRecord(io.Record))
		if io.Flags&abi.NodeOutput == 0 {
			records = append(records, e.tuple(e.add(l, tagMaxRecords, e.nonZero(io.MaxRecords))))
			continue
		}
		l = e.add(l, tagMaxRecords, e.m.MDI32(io.MaxRecords))
		l = e.add(l, tagArraySize, e.nonZero(io.ArraySize))
		if io.MaxRecordsSharedWith >= 0 {
			l = e.add(l, tagSharedWith, e.m.MDI32(uint32(io.MaxRecordsSharedWith)))
		}
		l = e.add(l, tagSparse, e.ifTrue(io.AllowSparseNodes))
		records = append(records, e.tuple(e.add(l, tagOutputID, e.nodeID(io.ID))))
	}
	return e.tuple(records)
}

func (e encoder) nodeRecord(r abi.NodeRecord) module.Meta {
	if r.Size == 0 {
		return module.NoMeta
	}
	l := e.add(nil, tagRecordSize, e.m.MDI32(r.Size))
	if r.GridCount != 0 {
		l = e.add(l, tagRecordGrid, e.words(r.GridOffset, uint32(r.GridComponent), r.GridCount))
	}
	return e.tuple(e.add(l, tagRecordAlign, e.nonZero(r.Align)))
}

func (e encoder) signatures(entry *abi.Entry) module.Meta {
	if len(entry.Inputs)+len(entry.Outputs)+len(entry.Patch) == 0 {
		return module.NoMeta
	}
	return e.m.MDTuple(e.signature(entry.Inputs), e.signature(entry.Outputs), e.signature(entry.Patch))
}

func (e encoder) signature(elements []*abi.Element) module.Meta {
	m := e.m
	records := make(list, 0, 16)
	for id, el := range elements {
		l := e.add(make(list, 0, 6), tagStream, e.nonZero(uint32(el.Stream)))
		l = e.add(l, tagDynamicMask, e.nonZero(uint32(el.DynamicMask)))
		l = e.add(l, tagUsageMask, e.nonZero(uint32(el.UsageMask)))
		records = append(records, m.MDTuple(m.MDI32(uint32(id)), m.MDString(el.Name), m.MDI8(uint8(el.Component)),
			m.MDI8(uint8(el.System)), e.words(el.Indices...), m.MDI8(uint8(el.Interpolation)), m.MDI32(uint32(el.Rows)),
			m.MDI8(el.Cols), m.MDI32(uint32(el.StartRow)), m.MDI8(uint8(el.StartCol)), e.tuple(l)))
	}
	return e.tuple(records)
}
