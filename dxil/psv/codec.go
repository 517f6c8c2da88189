package psv

import (
	"encoding/binary"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/internal/wire"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// Encode returns the part. Each table must have the length that Tables gives.
func (s *State) Encode() []byte {
	size := infoSizes[s.Version]
	out := make([]byte, 4+size, 256+24*len(s.Resources))
	binary.LittleEndian.PutUint32(out, size)
	for f := range s.Fields() {
		for i := range f.Size {
			out[4+f.offset+i] = byte(*f.Value >> (8 * i))
		}
	}
	out = wire.AppendWords(out, uint32(len(s.Resources)))
	if len(s.Resources) > 0 {
		out = wire.AppendWords(out, s.ResourceStride())
	}
	for _, r := range s.Resources {
		words := [...]uint32{uint32(r.Type), r.Space, r.First, r.Last, uint32(r.Kind), r.Flags}
		out = wire.AppendWords(out, words[:s.ResourceStride()/4]...)
	}
	if s.Version == 0 {
		return out
	}

	info := out[4:]
	info[stageAt] = byte(s.Stage)
	copy(info[outputRowsAt:], s.OutputRows[:])
	tables := elementTables{strings: make([]byte, 1, 64)}
	for i, elements := range [...][]Element{s.Inputs, s.Outputs, s.Patch} {
		info[countsAt+i] = byte(len(elements))
		for _, e := range elements {
			tables.add(e)
		}
	}
	if s.Version >= 3 {
		binary.LittleEndian.PutUint32(info[entryNameAt:], tables.addString(s.EntryName))
	}
	out = tables.appendTo(out)
	for words := range s.Tables() {
		out = wire.AppendWords(out, *words...)
	}
	return out
}

// elementTables gathers signature elements, and the names and indices that they
// point at.
type elementTables struct {
	strings []byte
	indices []uint32
	records []uint32
}

func (t *elementTables) addString(text string) uint32 {
	offset := len(t.strings)
	t.strings = wire.AppendString(t.strings, text)
	return uint32(offset)
}

// addIndices returns the first place where the table has these indices in a row.
func (t *elementTables) addIndices(indices []uint32) uint32 {
	for at := 0; at+len(indices) <= len(t.indices); at++ {
		if slices.Equal(t.indices[at:at+len(indices)], indices) {
			return uint32(at)
		}
	}
	t.indices = append(t.indices, indices...)
	return uint32(len(t.indices) - len(indices))
}

func (t *elementTables) add(e Element) {
	var name uint32
	if e.Name != "" {
		name = t.addString(e.Name)
	}
	columns := e.Cols&0xF | e.StartCol&3<<4 | uint8(wire.Flag(e.Allocated))<<6
	t.records = append(t.records, name, t.addIndices(e.Indices),
		binary.LittleEndian.Uint32([]byte{byte(len(e.Indices)), e.StartRow, columns, byte(e.System)}),
		binary.LittleEndian.Uint32([]byte{byte(e.Type), byte(e.Interpolation), e.DynamicMask&0xF | e.Stream&3<<4, 0}))
}

func (t *elementTables) appendTo(out []byte) []byte {
	strings := wire.Pad(t.strings)
	out = append(wire.AppendWords(out, uint32(len(strings))), strings...)
	out = wire.AppendWords(wire.AppendWords(out, uint32(len(t.indices))), t.indices...)
	if len(t.records) > 0 {
		out = wire.AppendWords(wire.AppendWords(out, elementSize), t.records...)
	}
	return out
}

// Decode reads a part. Version 0 does not record its stage, so the caller gives
// that of the container's program. A newer version reads as MaxVersion.
func Decode(part []byte, stage target.Stage) (*State, error) {
	r := wire.NewReader("PSV0", part)
	size := r.U32()
	if size < infoSizes[0] {
		r.Failf("the runtime information has %d bytes, and needs %d", size, infoSizes[0])
	}
	info := r.Bytes(size)
	if r.Err() != nil {
		return nil, r.Err()
	}
	s := &State{Stage: stage}
	for s.Version < MaxVersion && size >= infoSizes[s.Version+1] {
		s.Version++
	}
	if s.Version > 0 {
		s.Stage = target.Stage(info[stageAt])
	}
	for f := range s.Fields() {
		for i := range f.Size {
			*f.Value |= uint32(info[f.offset+i]) << (8 * i)
		}
	}
	s.decodeResources(r)
	if s.Version > 0 {
		s.decodeSignatures(r, info)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return s, nil
}

func (s *State) decodeResources(r *wire.Reader) {
	count := r.U32()
	if count == 0 {
		return
	}
	stride := r.U32()
	if stride < s.ResourceStride() {
		r.Failf("a resource has %d bytes, and needs %d", stride, s.ResourceStride())
	}
	if !r.Fits(count, stride) {
		return
	}
	s.Resources = make([]Resource, count)
	for i := range s.Resources {
		res := Resource{Type: ResourceType(r.U32()), Space: r.U32(), First: r.U32(), Last: r.U32()}
		if s.Version >= 2 {
			res.Kind, res.Flags = abi.Kind(r.U32()), r.U32()
		}
		r.Bytes(stride - s.ResourceStride())
		s.Resources[i] = res
	}
}

func (s *State) decodeSignatures(r *wire.Reader, info []byte) {
	s.OutputRows = [4]uint8(info[outputRowsAt:])
	strings := r.Bytes(r.U32())
	indices := r.Words(r.U32())
	if s.Version >= 3 {
		s.EntryName = r.String(strings, binary.LittleEndian.Uint32(info[entryNameAt:]))
	}
	if counts := [3]byte(info[countsAt:]); counts != [3]byte{} {
		stride := r.U32()
		if stride < elementSize {
			r.Failf("a signature element has %d bytes, and needs %d", stride, elementSize)
			return
		}
		for i, elements := range [...]*[]Element{&s.Inputs, &s.Outputs, &s.Patch} {
			for range counts[i] {
				*elements = append(*elements, decodeElement(r, strings, indices))
				r.Bytes(stride - elementSize)
			}
		}
	}
	for words, count := range s.Tables() {
		*words = r.Words(count)
	}
}

func decodeElement(r *wire.Reader, strings []byte, indices []uint32) Element {
	e := Element{Name: r.String(strings, r.U32())}
	first := uint64(r.U32())
	if end := first + uint64(r.U8()); end <= uint64(len(indices)) {
		e.Indices = indices[first:end:end]
	} else {
		r.Failf("semantic indices %d to %d are outside their table of %d", first, end, len(indices))
	}
	e.StartRow = r.U8()
	columns := r.U8()
	e.Cols, e.StartCol, e.Allocated = columns&0xF, columns>>4&3, columns>>6&1 != 0
	e.System, e.Type, e.Interpolation = abi.SystemValue(r.U8()), signature.ComponentType(r.U8()), abi.Interpolation(r.U8())
	dynamic := r.U16()
	e.DynamicMask, e.Stream = uint8(dynamic&0xF), uint8(dynamic>>4&3)
	return e
}
