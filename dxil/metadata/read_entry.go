package metadata

import (
	"math"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/target"
)

// Unmangled returns the source name in a function's symbol.
func Unmangled(symbol string) string {
	if name, mangled := strings.CutPrefix(symbol, "\x01?"); mangled {
		name, _, _ = strings.Cut(name, "@")
		return name
	}
	return symbol
}

func (r *reader) entries() {
	if r.named(entriesName) == module.NoMeta {
		r.failf("missing")
	}
	for i, n := range r.m.NamedMeta(entriesName) {
		fields := r.record(n, 5)
		e := &abi.Entry{Name: Unmangled(r.text(fields[1])), Stage: r.Target.Stage}
		if name := r.functionName(fields[0]); name != e.Name {
			e.Symbol = name
		}
		if fields[2] != module.NoMeta {
			signatures := r.record(fields[2], 3)
			e.Inputs, e.Outputs, e.Patch = r.signature(signatures[0]), r.signature(signatures[1]), r.signature(signatures[2])
		}
		for key, value := range r.properties(fields[4]) {
			r.entryProperty(e, key, value)
			if i == 0 {
				r.moduleProperty(key, value)
			}
		}
		if e.Stage == target.Node {
			nodeOf(e)
		}
		if e.Stage != target.Library {
			r.Entries = append(r.Entries, e)
		}
	}
	if r.Target.Stage != target.Library && len(r.Entries) != 1 {
		r.failf("a %v shader has %d entry points", r.Target.Stage, len(r.Entries))
	}
}

func (d *decoder) functionName(n module.Meta) string {
	if f := d.m.Func(d.m.MetaValue(n)); f != nil {
		return f.Name
	}
	return ""
}

func (r *reader) moduleProperty(key tag, value module.Meta) {
	switch key {
	case tagFlags:
		r.Flags = feature.Flags(r.u64(value))
	case tagAutoBindingSpace:
		r.Options.AutoBindingSpace, r.Options.HasAutoBindingSpace = r.words(value, 1)[0], true
	}
}

func (d *decoder) entryProperty(e *abi.Entry, key tag, value module.Meta) {
	switch key {
	case tagFlags:
		e.EarlyDepthStencil = feature.Flags(d.u64(value)).Has(feature.EarlyDepthStencil)
	case tagStage:
		e.Stage = target.Stage(d.u8(value))
	case tagNumThreads:
		e.NumThreads = d.triple(value)
	case tagWaveSize:
		e.WaveSize.Min = d.words(value, 1)[0]
	case tagWaveSizeRange:
		w := d.triple(value)
		e.WaveSize = abi.WaveSize{Min: w[0], Max: w[1], Preferred: w[2]}
	case tagGeometry:
		w := d.words(value, 5)
		e.Geometry = abi.Geometry{Input: abi.Primitive(w[0]), MaxVertices: w[1], Instances: w[4]}
		for stream := range e.Geometry.Streams {
			e.Geometry.Streams[stream] = abi.Topology(w[3] * (w[2] >> stream & 1))
		}
	case tagDomain:
		w := d.words(value, 2)
		e.Tessellation = abi.Tessellation{Domain: abi.Domain(w[0]), InputControlPoints: w[1]}
	case tagHull:
		f := d.record(value, 7)
		e.Tessellation = abi.Tessellation{PatchFunction: d.functionName(f[0]), InputControlPoints: d.u32(f[1]),
			OutputControlPoints: d.u32(f[2]), Domain: abi.Domain(d.u8(f[3])), Partitioning: abi.Partitioning(d.u8(f[4])),
			Output: abi.TessellatorOutput(d.u8(f[5])), MaxFactor: math.Float32frombits(d.u32(f[6]))}
	case tagMesh:
		f := d.record(value, 5)
		e.NumThreads, e.PayloadSize = d.triple(f[0]), d.u32(f[4])
		e.Mesh = abi.Mesh{MaxVertices: d.u32(f[1]), MaxPrimitives: d.u32(f[2]), Topology: abi.MeshTopology(d.u8(f[3]))}
	case tagAmplification:
		f := d.record(value, 2)
		e.NumThreads, e.PayloadSize = d.triple(f[0]), d.u32(f[1])
	case tagPayloadSize:
		e.PayloadSize = d.u32(value)
	case tagAttributeSize:
		e.AttributeSize = d.u32(value)
	case tagRootSignature:
		e.RootSignature = arrayOf[uint8](d, value)
	default:
		if key >= tagLaunch && key <= tagMaxDispatchGrid {
			d.nodeProperty(nodeOf(e), key, value)
		}
	}
}

func (d *decoder) triple(n module.Meta) [3]uint32 { return [3]uint32(d.words(n, 3)) }

func nodeOf(e *abi.Entry) *abi.Node {
	if e.Node == nil {
		e.Node = &abi.Node{LocalRootArgumentsTableIndex: -1}
	}
	return e.Node
}

func (d *decoder) nodeProperty(n *abi.Node, key tag, value module.Meta) {
	switch key {
	case tagLaunch:
		n.Launch = abi.Launch(d.u8(value))
	case tagProgramEntry:
		n.IsProgramEntry = d.flag(value)
	case tagNodeID:
		n.ID = d.nodeID(value)
	case tagLocalRootTable:
		n.LocalRootArgumentsTableIndex = int32(d.u32(value))
	case tagShareInputOf:
		n.ShareInputOf = d.nodeID(value)
	case tagDispatchGrid:
		n.DispatchGrid = d.triple(value)
	case tagMaxDispatchGrid:
		n.MaxDispatchGrid = d.triple(value)
	case tagMaxRecursion:
		n.MaxRecursionDepth = d.u32(value)
	case tagNodeInputs:
		n.Inputs = d.nodeIOs(value)
	case tagNodeOutputs:
		n.Outputs = d.nodeIOs(value)
	}
}

func (d *decoder) nodeID(n module.Meta) abi.NodeID {
	fields := d.record(n, 2)
	return abi.NodeID{Name: d.text(fields[0]), Index: d.u32(fields[1])}
}

func (d *decoder) nodeIOs(n module.Meta) []abi.NodeIO {
	var ios []abi.NodeIO
	for _, properties := range d.items(n) {
		io := abi.NodeIO{MaxRecordsSharedWith: -1}
		for key, value := range d.properties(properties) {
			switch key {
			case tagOutputID:
				io.ID = d.nodeID(value)
			case tagIOFlags:
				io.Flags = abi.NodeFlags(d.u32(value))
			case tagRecord:
				io.Record = d.nodeRecord(value)
			case tagMaxRecords:
				io.MaxRecords = d.u32(value)
			case tagSharedWith:
				io.MaxRecordsSharedWith = int32(d.u32(value))
			case tagArraySize:
				io.ArraySize = d.u32(value)
			case tagSparse:
				io.AllowSparseNodes = d.flag(value)
			}
		}
		ios = append(ios, io)
	}
	return ios
}

func (d *decoder) nodeRecord(n module.Meta) abi.NodeRecord {
	var record abi.NodeRecord
	for key, value := range d.properties(n) {
		switch key {
		case tagRecordSize:
			record.Size = d.u32(value)
		case tagRecordGrid:
			w := d.triple(value)
			record.GridOffset, record.GridComponent, record.GridCount = w[0], abi.Component(w[1]), w[2]
		case tagRecordAlign:
			record.Align = d.u32(value)
		}
	}
	return record
}

func (d *decoder) signature(n module.Meta) []*abi.Element {
	var elements []*abi.Element
	for _, record := range d.items(n) {
		f := d.record(record, 11)
		e := &abi.Element{Name: d.text(f[1]), Component: abi.Component(d.u8(f[2])), System: abi.SystemValue(d.u8(f[3])),
			Indices: d.words(f[4], 0), Interpolation: abi.Interpolation(d.u8(f[5])), Rows: d.u8(f[6]), Cols: d.u8(f[7]),
			StartRow: int32(d.u32(f[8])), StartCol: int8(d.u8(f[9]))}
		for key, value := range d.properties(f[10]) {
			switch key {
			case tagStream:
				e.Stream = d.u8(value)
			case tagDynamicMask:
				e.DynamicMask = d.u8(value)
			case tagUsageMask:
				e.UsageMask = d.u8(value)
			}
		}
		if len(e.Indices) == 0 {
			e.Indices = []uint32{0}
		}
		misplaced := e.Allocated() && (e.StartRow > math.MaxUint8 || e.StartCol < 0 || int(e.StartCol)+int(e.Cols) > 4)
		if len(e.Indices) != int(e.Rows) || e.Cols > 4 || e.Stream > 3 || misplaced {
			d.failf("signature element %q has an impossible shape or place", e.Name)
		}
		elements = append(elements, e)
	}
	return elements
}
