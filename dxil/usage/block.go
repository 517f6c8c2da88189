package usage

import (
	"cmp"
	"slices"
	"sort"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
)

// blockField is where a variable of a cbuffer or tbuffer starts.
type blockField struct{ offset, index uint32 }

// extract marks the variable that a component of a loaded row belongs to.
func (a *analyzer) extract(f *Function, in *module.Instr) {
	operands := f.Operands(in)
	code, args := a.handles.operation(f.Function, f.Instr(operands[0]))
	if code != op.CBufferLoadLegacy && code != op.BufferLoad {
		return
	}
	size, _ := a.m.SizeAlign(in.Type)
	offset := 16*a.knownPart(f, args[2], 0) + uint32(size)*uint32(operands[1].Index())
	a.markRead(a.handles.resource(f.Function, args[1]), offset, size == 4 && a.shader.Target.Native16)
}

// maxOffsetDepth bounds how far an offset's expression is taken apart.
const maxOffsetDepth = 6

// knownPart returns an offset with each unknown term taken as zero. For an
// array with a variable index, that is the start of the array.
func (a *analyzer) knownPart(f *Function, offset module.Value, depth int) uint32 {
	in := f.Instr(offset)
	if in == nil || depth == maxOffsetDepth {
		known, _ := a.m.Uint(offset)
		return uint32(known)
	}
	part := func(i int) uint32 { return a.knownPart(f, f.Operands(in)[i], depth+1) }
	switch {
	case in.Op == module.Add:
		return part(0) + part(1)
	case in.Op == module.Or:
		return part(0) | part(1)
	case in.Op == module.Select:
		return min(part(1), part(2))
	case in.Op == module.Phi && len(f.Operands(in)) == 4:
		return min(part(0), part(2))
	}
	return 0
}

// markRead marks the variable at an offset in r, if r is a block. With pair set,
// the word there may hold two 16-bit variables.
func (a *analyzer) markRead(r *abi.Resource, offset uint32, pair bool) {
	// Reflection takes a lone variable to be in use.
	if r == nil || r.Element == nil || !r.IsBlock() || len(r.Element.Fields) < 2 {
		return
	}
	fields := a.fieldsOf(r)
	after := sort.Search(len(fields), func(i int) bool { return fields[i].offset > offset })
	if after > 0 {
		r.Usage.Fields[fields[after-1].index] = true
	}
	if pair && after < len(fields) && fields[after].offset == offset+2 {
		r.Usage.Fields[fields[after].index] = true
	}
}

// fieldsOf returns the variables of a block that take room, by offset.
func (a *analyzer) fieldsOf(r *abi.Resource) []blockField {
	fields, ok := a.blocks[r]
	if ok {
		return fields
	}
	fields = make([]blockField, 0, len(r.Element.Fields))
	for i := range r.Element.Fields {
		if f := &r.Element.Fields[i]; f.Type.Size > 0 {
			fields = append(fields, blockField{f.Offset, uint32(i)})
		}
	}
	slices.SortStableFunc(fields, func(x, y blockField) int { return cmp.Compare(x.offset, y.offset) })
	if a.blocks == nil {
		a.blocks = make(map[*abi.Resource][]blockField)
	}
	a.blocks[r], r.Usage.Fields = fields, make([]bool, len(r.Element.Fields))
	return fields
}
