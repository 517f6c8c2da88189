package psv

import (
	"iter"

	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// infoSizes holds the size of the leading record in each version.
var infoSizes = [MaxVersion + 1]uint32{24, 36, 48, 52}

// Offsets in the leading record that no Field covers.
const (
	stageAt      = 24
	countsAt     = 28
	outputRowsAt = 32
	entryNameAt  = 48
)

const elementSize = 16

// ResourceStride returns the size of a resource's record.
func (s *State) ResourceStride() uint32 {
	if s.Version >= 2 {
		return 24
	}
	return 16
}

// Field is a number in the leading record.
type Field struct {
	// Name is the one in LLVM's YAML.
	Name   string
	Value  *uint32
	offset uint32
	// Size is in bytes.
	Size uint32
}

// Fields yields the members of Info that the state's stage and version store.
func (s *State) Fields() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for _, f := range s.appendFields(make([]Field, 0, 16)) {
			if f.offset < infoSizes[s.Version] && !yield(f) {
				return
			}
		}
	}
}

func (s *State) appendFields(fields []Field) []Field {
	patchRows := Field{"SigPatchConstOrPrimVectors", &s.PatchRows, 26, 1}
	switch s.Stage {
	case target.Pixel:
		fields = append(fields, Field{"DepthOutput", &s.DepthOutput, 0, 1}, Field{"SampleFrequency", &s.SampleFrequency, 1, 1})
	case target.Vertex:
		fields = append(fields, Field{"OutputPositionPresent", &s.OutputPosition, 0, 1})
	case target.Geometry:
		fields = append(fields,
			Field{"InputPrimitive", &s.InputPrimitive, 0, 4},
			Field{"OutputTopology", &s.OutputTopology, 4, 4},
			Field{"OutputStreamMask", &s.Streams, 8, 4},
			Field{"OutputPositionPresent", &s.OutputPosition, 12, 1},
			Field{"MaxVertexCount", &s.MaxVertices, 26, 2})
	case target.Hull:
		fields = append(fields,
			Field{"InputControlPointCount", &s.InputControlPoints, 0, 4},
			Field{"OutputControlPointCount", &s.OutputControlPoints, 4, 4},
			Field{"TessellatorDomain", &s.Domain, 8, 4},
			Field{"TessellatorOutputPrimitive", &s.TessellatorOutput, 12, 4},
			patchRows)
	case target.Domain:
		fields = append(fields,
			Field{"InputControlPointCount", &s.InputControlPoints, 0, 4},
			Field{"OutputPositionPresent", &s.OutputPosition, 4, 1},
			Field{"TessellatorDomain", &s.Domain, 8, 4},
			patchRows)
	case target.Mesh:
		fields = append(fields,
			Field{"GroupSharedBytesUsed", &s.GroupShared, 0, 4},
			Field{"GroupSharedBytesDependentOnViewID", &s.GroupSharedByView, 4, 4},
			Field{"PayloadSizeInBytes", &s.Payload, 8, 4},
			Field{"MaxOutputVertices", &s.MaxVertices, 12, 2},
			Field{"MaxOutputPrimitives", &s.MaxPrimitives, 14, 2},
			Field{"SigPrimVectors", &s.PatchRows, 26, 1},
			Field{"MeshOutputTopology", &s.OutputTopology, 27, 1})
	case target.Amplification:
		fields = append(fields, Field{"PayloadSizeInBytes", &s.Payload, 0, 4})
	}
	return append(fields,
		Field{"MinimumWaveLaneCount", &s.MinLanes, 16, 4},
		Field{"MaximumWaveLaneCount", &s.MaxLanes, 20, 4},
		Field{"UsesViewID", &s.UsesViewID, 25, 1},
		Field{"SigInputVectors", &s.InputRows, 31, 1},
		Field{"NumThreadsX", &s.NumThreads[0], 36, 4},
		Field{"NumThreadsY", &s.NumThreads[1], 40, 4},
		Field{"NumThreadsZ", &s.NumThreads[2], 44, 4})
}

// Tables yields each mask and map of Dependencies, in the order of the part,
// with the number of words that the state's other fields call for.
func (s *State) Tables() iter.Seq2[*[]uint32, uint32] {
	type table struct {
		words   *[]uint32
		masks   uint32
		outputs uint32 // rows
	}
	return func(yield func(*[]uint32, uint32) bool) {
		tables := make([]table, 0, 10)
		view, inputs := min(s.UsesViewID, 1), 4*s.InputRows
		for i, rows := range s.OutputRows {
			tables = append(tables, table{&s.ViewToOutputs[i], view, uint32(rows)})
		}
		if s.Stage == target.Hull || s.Stage == target.Mesh {
			tables = append(tables, table{&s.ViewToPatch, view, s.PatchRows})
		}
		for i, rows := range s.OutputRows {
			tables = append(tables, table{&s.InputsToOutputs[i], inputs, uint32(rows)})
		}
		switch s.Stage {
		case target.Hull:
			tables = append(tables, table{&s.InputsToPatch, inputs, s.PatchRows})
		case target.Domain:
			tables = append(tables, table{&s.PatchToOutputs, 4 * s.PatchRows, uint32(s.OutputRows[0])})
		}
		for _, t := range tables {
			if !yield(t.words, t.masks*uint32(signature.MaskWords(int(t.outputs)))) {
				return
			}
		}
	}
}
