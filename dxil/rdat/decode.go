package rdat

import (
	"iter"
	"maps"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/internal/wire"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/target"
)

// maxDecoded bounds the words and characters that one part may decode to, since
// its records can share arrays and strings without limit.
const maxDecoded = 1 << 24

// Decode reads an RDAT part. It skips the sections that it does not know.
func Decode(part []byte) (*Data, error) {
	d := decoder{Reader: wire.NewReader("RDAT", part), imports: map[uint32]string{}}
	d.sections()
	data := &Data{}
	for i := range d.tables[resourceTable].count {
		data.Resources = append(data.Resources, d.resource(d.record(resourceTable, i)))
	}
	for i := range d.tables[functionTable].count {
		data.Functions = append(data.Functions, d.function(d.record(functionTable, i)))
	}
	for i := range d.tables[subobjectTable].count {
		data.Subobjects = append(data.Subobjects, d.subobject(d.record(subobjectTable, i)))
	}
	if d.Err() != nil {
		return nil, d.Err()
	}
	for _, offset := range slices.Sorted(maps.Keys(d.imports)) {
		data.Imports = append(data.Imports, d.imports[offset])
	}
	return data, nil
}

type decoder struct {
	*wire.Reader
	strings, raw []byte
	indices      []uint32
	tables       [sectionCount]table
	imports      map[uint32]string // by offset
	decoded      int
}

type table struct{ offset, count, stride uint32 }

// record is a table's record, padded with zeros.
type record [longFunctionWords]uint32

func (d *decoder) sections() {
	if version := d.U32(); version != formatVersion {
		d.Failf("unknown version %#x", version)
	}
	for _, offset := range d.Words(d.U32()) {
		d.MoveTo(offset)
		s, size := section(d.U32()), d.U32()
		switch {
		case !d.Fits(size, 1):
			return
		case s == stringBytes:
			d.strings = d.Bytes(size)
		case s == rawBytes:
			d.raw = d.Bytes(size)
		case s == indexArrays && d.indices == nil:
			d.indices = d.Words(size / 4)
		case s < sectionCount && recordWords[s] != 0:
			count, stride := d.U32(), d.U32()
			if stride < uint32(4*recordWords[s]) {
				d.Failf("a record of table %d has %d bytes, and needs %d", s, stride, 4*recordWords[s])
			}
			if d.Fits(count, stride) {
				d.tables[s] = table{uint32(d.Offset()), count, stride}
			}
		}
	}
}

func (d *decoder) spend(n int) bool {
	if d.decoded += n; d.decoded > maxDecoded {
		d.Failf("the part decodes to more than %d items", maxDecoded)
	}
	return d.Err() == nil
}

func (d *decoder) record(s section, index uint32) (r record) {
	t := d.tables[s]
	if index >= t.count {
		d.Failf("table %d has no record %d", s, index)
	}
	if d.spend(len(r)) {
		d.MoveTo(t.offset + index*t.stride)
		for i := range min(uint32(len(r)), t.stride/4) {
			r[i] = d.U32()
		}
	}
	return r
}

func (d *decoder) text(offset uint32) string {
	if d.Err() != nil {
		return ""
	}
	text := d.String(d.strings, offset)
	d.spend(len(text))
	return text
}

func (d *decoder) array(index uint32) []uint32 {
	if index == none {
		return nil
	}
	if at, size := uint64(index), uint64(len(d.indices)); at >= size || at+uint64(d.indices[at]) >= size {
		d.Failf("no array of indices at %d", index)
	} else if count := d.indices[at]; d.spend(int(count)) {
		return d.indices[at+1:][:count:count]
	}
	return nil
}

// records yields the records of a table that an array lists.
func (d *decoder) records(s section, array uint32) iter.Seq[record] {
	return func(yield func(record) bool) {
		for _, index := range d.array(array) {
			if !yield(d.record(s, index)) {
				return
			}
		}
	}
}

func (d *decoder) resource(w record) *abi.Resource {
	bit := func(n int) bool { return w[7]>>n&1 != 0 }
	if w[0] >= abi.ClassCount {
		d.Failf("unknown resource class %d", w[0])
	}
	r := &abi.Resource{Name: d.text(w[6]), Usage: abi.Usage{Atomic64: bit(atomic64Bit)}}
	r.ResourceType = abi.ResourceType{Class: abi.Class(w[0]), Kind: abi.Kind(w[1]), GloballyCoherent: bit(globallyCoherentBit),
		HasCounter: bit(counterBit), ROV: bit(rovBit), ReorderCoherent: bit(reorderCoherentBit)}
	r.Binding = abi.Binding{Space: w[3], Register: w[4], Count: w[5] - w[4] + 1, HasSpace: w[3] != abi.Unsettled, HasRegister: w[4] != abi.Unsettled}
	if w[5] == abi.Unbounded && r.Binding.HasRegister {
		r.Binding.Count = abi.Unbounded
	}
	return r
}

func (d *decoder) function(w record) Function {
	f := Function{Resources: d.array(w[2]), Required: feature.Required(w[7]) | feature.Required(w[8])<<32,
		Stages: op.Stages(w[9]), Model: target.V(int(w[10]>>4&0xF), int(w[10]&0xF))}
	f.Entry = abi.Entry{Symbol: d.text(w[0]), Name: d.text(w[1]), Stage: target.Stage(w[4]), PayloadSize: w[5], AttributeSize: w[6],
		WaveSize: abi.WaveSize{Min: w[11] & 0xFF, Max: w[11] >> 8 & 0xFF}}
	for _, index := range f.Resources {
		if index >= d.tables[resourceTable].count {
			d.Failf("function %q uses resource %d, which is not listed", f.Name, index)
		}
	}
	for _, offset := range d.array(w[3]) {
		d.imports[offset] = d.text(offset)
		f.Imports = append(f.Imports, d.imports[offset])
	}
	if f.Stage == target.Node && w[12] != none {
		d.node(&f, d.record(nodeTable, w[12]))
		f.Node.IsProgramEntry = w[11]>>programEntryBit&1 != 0
	}
	return f
}

func (d *decoder) nodeID(index uint32) abi.NodeID {
	w := d.record(nodeIDTable, index)
	return abi.NodeID{Name: d.text(w[0]), Index: w[1]}
}

func (d *decoder) size(array uint32) [3]uint32 {
	size := [3]uint32{1, 1, 1}
	copy(size[:], d.array(array))
	return size
}

func (d *decoder) node(f *Function, w record) {
	n := &abi.Node{Launch: abi.Launch(w[0]), LocalRootArgumentsTableIndex: -1, Outputs: d.nodeIOs(w[3]), Inputs: d.nodeIOs(w[4])}
	f.Node, f.GroupShared = n, w[1]
	for attribute := range d.records(nodeAttributeTable, w[2]) {
		switch value := attribute[1]; attribute[0] {
		case attrID:
			n.ID = d.nodeID(value)
		case attrNumThreads:
			f.NumThreads = d.size(value)
		case attrShareInputOf:
			n.ShareInputOf = d.nodeID(value)
		case attrDispatchGrid:
			n.DispatchGrid = d.size(value)
		case attrMaxRecursion:
			n.MaxRecursionDepth = value
		case attrLocalRootTable:
			n.LocalRootArgumentsTableIndex = int32(value)
		case attrMaxDispatchGrid:
			n.MaxDispatchGrid = d.size(value)
		}
	}
}

func (d *decoder) nodeIOs(array uint32) []abi.NodeIO {
	var ios []abi.NodeIO
	for w := range d.records(ioTable, array) {
		io := abi.NodeIO{Flags: abi.NodeFlags(w[0]), MaxRecordsSharedWith: -1}
		for attribute := range d.records(ioAttributeTable, w[1]) {
			switch value := attribute[1]; attribute[0] {
			case attrOutputID:
				io.ID = d.nodeID(value)
			case attrMaxRecords:
				io.MaxRecords = value
			case attrSharedWith:
				io.MaxRecordsSharedWith = int32(value)
			case attrRecordSize:
				io.Record.Size = value
			case attrRecordGrid:
				io.Record.GridOffset, io.Record.GridCount, io.Record.GridComponent = value&0xFFFF, value>>16&3, abi.Component(value>>18)
			case attrArraySize:
				io.ArraySize = value
			case attrSparse:
				io.AllowSparseNodes = value != 0
			case attrRecordAlign:
				io.Record.Align = value
			}
		}
		ios = append(ios, io)
	}
	return ios
}

func (d *decoder) subobject(w record) *abi.Subobject {
	s := &abi.Subobject{Kind: abi.SubobjectKind(w[0]), Name: d.text(w[1])}
	switch s.Kind {
	case abi.StateObjectConfig:
		s.Flags = w[2]
	case abi.GlobalRootSignature, abi.LocalRootSignature:
		if end := uint64(w[2]) + uint64(w[3]); end > uint64(len(d.raw)) {
			d.Failf("the root signature of %q lies outside its section", s.Name)
		} else if d.spend(int(w[3])) {
			s.RootSignature = d.raw[w[2]:end:end]
		}
	case abi.SubobjectToExportsAssociation:
		s.Subobject = d.text(w[2])
		for _, offset := range d.array(w[3]) {
			s.Exports = append(s.Exports, d.text(offset))
		}
	case abi.RaytracingShaderConfig:
		s.MaxPayloadSize, s.MaxAttributeSize = w[2], w[3]
	case abi.RaytracingPipelineConfig, abi.RaytracingPipelineConfig1:
		s.MaxRecursionDepth, s.Flags = w[2], w[3]
	case abi.HitGroup:
		s.Procedural, s.AnyHit, s.ClosestHit, s.Intersection = w[2] != 0, d.text(w[3]), d.text(w[4]), d.text(w[5])
	}
	return s
}
