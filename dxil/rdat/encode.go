package rdat

import (
	"encoding/binary"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/internal/wire"
	"github.com/hlslc/hlslc/target"
)

// Encode returns the RDAT part as the given validator expects it.
func (d *Data) Encode(validator target.Version) []byte {
	e := encoder{known: make(map[string]uint32), words: recordWords, shareRecords: validator >= target.V(1, 7)}
	if validator >= target.V(1, 8) {
		e.words[functionTable] = longFunctionWords
	}
	e.text("")
	var ids [abi.ClassCount]uint32
	for _, r := range d.Resources {
		b := r.Binding.Stored()
		flags := wire.Flag(r.GloballyCoherent)<<globallyCoherentBit | wire.Flag(r.HasCounter)<<counterBit | wire.Flag(r.ROV)<<rovBit |
			wire.Flag(r.Usage.Atomic64)<<atomic64Bit | wire.Flag(r.ReorderCoherent)<<reorderCoherentBit
		e.record(resourceTable, uint32(r.Class), uint32(r.Kind), ids[r.Class], b.Space, b.Register, b.Last(), e.text(r.Name), flags)
		ids[r.Class]++
	}
	for _, name := range d.Imports {
		e.text(name)
	}
	for i := range d.Functions {
		e.function(&d.Functions[i])
	}
	for _, s := range d.Subobjects {
		e.subobject(s)
	}
	return e.bytes()
}

type encoder struct {
	sections     [sectionCount][]byte
	words        [sectionCount]int
	known        map[string]uint32 // the offset of each item, by section and contents
	shareRecords bool
	item         []byte
}

// start begins an item of a section.
func (e *encoder) start(s section) []byte { return append(e.item[:0], byte(s)) }

// add appends an item to its section, unless it is there, and returns its offset.
func (e *encoder) add(item []byte) uint32 {
	s := section(item[0])
	e.item = item
	offset, ok := e.known[string(item)]
	if !ok || e.words[s] != 0 && !e.shareRecords {
		offset = uint32(len(e.sections[s]))
		e.known[string(item)] = offset
		e.sections[s] = append(e.sections[s], item[1:]...)
	}
	return offset
}

func (e *encoder) text(text string) uint32 {
	return e.add(wire.AppendString(e.start(stringBytes), text))
}

func (e *encoder) array(words ...uint32) uint32 {
	return e.add(wire.AppendWords(wire.AppendWords(e.start(indexArrays), uint32(len(words))), words...)) / 4
}

func (e *encoder) texts(texts []string) uint32 {
	offsets := make([]uint32, len(texts))
	for i, text := range texts {
		offsets[i] = e.text(text)
	}
	return e.array(offsets...)
}

// record adds a record to a table, cut or padded to its length, and returns its index.
func (e *encoder) record(table section, words ...uint32) uint32 {
	var padded [longFunctionWords]uint32
	copy(padded[:], words)
	return e.add(wire.AppendWords(e.start(table), padded[:e.words[table]]...)) / uint32(4*e.words[table])
}

func (e *encoder) function(f *Function) {
	symbol, name := e.text(f.Function()), e.text(f.Name)
	resources, imports, node := none, none, none
	if len(f.Resources) > 0 {
		resources = e.array(f.Resources...)
	}
	if len(f.Imports) > 0 {
		imports = e.texts(f.Imports)
	}
	lanes := f.WaveSize.Min | f.WaveSize.Max<<8
	if f.Node != nil {
		node, lanes = e.node(f), lanes|wire.Flag(f.Node.IsProgramEntry)<<programEntryBit
	}
	e.record(functionTable, symbol, name, resources, imports, uint32(f.Stage), f.PayloadSize, f.AttributeSize,
		uint32(f.Required), uint32(f.Required>>32), uint32(f.Stages), uint32(f.Stage)<<16|uint32(f.Model.Major()<<4|f.Model.Minor()), lanes, node)
}

func (e *encoder) nodeID(id abi.NodeID) uint32 {
	return e.record(nodeIDTable, e.text(id.Name), id.Index)
}

func (e *encoder) node(f *Function) uint32 {
	n := f.Node
	var attributes []uint32
	add := func(kind, value uint32) { attributes = append(attributes, e.record(nodeAttributeTable, kind, value)) }
	addID := func(kind uint32, id abi.NodeID) {
		if id.Name != "" {
			add(kind, e.nodeID(id))
		}
	}
	addSize := func(kind uint32, size [3]uint32) {
		if size != [3]uint32{} {
			add(kind, e.array(size[:]...))
		}
	}
	addID(attrID, n.ID)
	addSize(attrNumThreads, f.NumThreads)
	if n.LocalRootArgumentsTableIndex >= 0 {
		add(attrLocalRootTable, uint32(n.LocalRootArgumentsTableIndex))
	}
	addID(attrShareInputOf, n.ShareInputOf)
	addSize(attrDispatchGrid, n.DispatchGrid)
	if n.MaxRecursionDepth != 0 {
		add(attrMaxRecursion, n.MaxRecursionDepth)
	}
	addSize(attrMaxDispatchGrid, n.MaxDispatchGrid)
	list, inputs, outputs := e.array(attributes...), e.nodeIOs(n.Inputs), e.nodeIOs(n.Outputs)
	return e.record(nodeTable, uint32(n.Launch), f.GroupShared, list, outputs, inputs)
}

func (e *encoder) nodeIOs(ios []abi.NodeIO) uint32 {
	records := make([]uint32, len(ios))
	for i, io := range ios {
		var attributes []uint32
		add := func(present bool, kind, value uint32) {
			if present {
				attributes = append(attributes, e.record(ioAttributeTable, kind, value))
			}
		}
		output, r := io.Flags&abi.NodeOutput != 0, io.Record
		if output {
			add(true, attrOutputID, e.nodeID(io.ID))
			add(true, attrArraySize, io.ArraySize)
		}
		add(io.MaxRecords != 0, attrMaxRecords, io.MaxRecords)
		add(output && io.MaxRecords == 0 && io.MaxRecordsSharedWith >= 0, attrSharedWith, uint32(io.MaxRecordsSharedWith))
		add(io.AllowSparseNodes, attrSparse, 1)
		if r.Size != 0 {
			add(true, attrRecordSize, r.Size)
			add(r.GridCount != 0, attrRecordGrid, r.GridOffset&0xFFFF|r.GridCount&3<<16|uint32(r.GridComponent)<<18)
			add(r.Align != 0, attrRecordAlign, r.Align)
		}
		records[i] = e.record(ioTable, uint32(io.Flags), e.array(attributes...))
	}
	return e.array(records...)
}

func (e *encoder) subobject(s *abi.Subobject) {
	words := []uint32{uint32(s.Kind), e.text(s.Name)}
	switch s.Kind {
	case abi.StateObjectConfig:
		words = append(words, s.Flags)
	case abi.GlobalRootSignature, abi.LocalRootSignature:
		words = append(words, e.add(append(e.start(rawBytes), s.RootSignature...)), uint32(len(s.RootSignature)))
	case abi.SubobjectToExportsAssociation:
		words = append(words, e.text(s.Subobject), e.texts(s.Exports))
	case abi.RaytracingShaderConfig:
		words = append(words, s.MaxPayloadSize, s.MaxAttributeSize)
	case abi.RaytracingPipelineConfig, abi.RaytracingPipelineConfig1:
		words = append(words, s.MaxRecursionDepth, s.Flags)
	case abi.HitGroup:
		words = append(words, wire.Flag(s.Procedural), e.text(s.AnyHit), e.text(s.ClosestHit), e.text(s.Intersection))
	}
	e.record(subobjectTable, words...)
}

func (e *encoder) bytes() []byte {
	present := make([]section, 0, sectionCount)
	for _, s := range [...]section{stringBytes, resourceTable, functionTable, indexArrays, rawBytes, subobjectTable,
		nodeIDTable, nodeAttributeTable, ioAttributeTable, ioTable, nodeTable} {
		if len(e.sections[s]) > 0 {
			present = append(present, s)
		}
	}
	out := append(wire.AppendWords(nil, formatVersion, uint32(len(present))), make([]byte, 4*len(present))...)
	for i, s := range present {
		binary.LittleEndian.PutUint32(out[8+4*i:], uint32(len(out)))
		body := wire.Pad(e.sections[s])
		if stride := 4 * e.words[s]; stride == 0 {
			out = wire.AppendWords(out, uint32(s), uint32(len(body)))
		} else {
			out = wire.AppendWords(out, uint32(s), uint32(8+len(body)), uint32(len(body)/stride), uint32(stride))
		}
		out = append(out, body...)
	}
	return out
}
