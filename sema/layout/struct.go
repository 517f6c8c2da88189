package layout

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema/types"
)

func (e *Engine) structure(t *types.Type, rule Rule) placed {
	s := t.Struct
	out := &abi.Type{Kind: abi.Struct, Name: structName(s), Align: 1, Class: s.Keyword != types.KeywordStruct}
	offsets := make([]uint32, len(s.Members))
	fields := s.Fields
	var end uint32
	for i, member := range s.Members {
		m := e.Of(member, rule)
		if rule == Rows {
			end = roundUp(end, e.leastAlign(member))
		}
		offsets[i] = next(end, m, rule)
		for ; len(fields) > 0 && fields[0].Member == i; fields = fields[1:] {
			if offset, ok := e.vulkanOffset(fields[0].Attrs); ok {
				offsets[i] = offset
			}
		}
		end = add(offsets[i], m.Size)
		out.Size, out.Align = max(out.Size, end), max(out.Align, m.Align)
	}
	out.Align = aggregateAlign(out.Align, rule)

	inRows := placed{out, offsets}
	if rule != Rows {
		out.Size = roundUp(out.Size, out.Align)
		inRows = e.place(t, Rows)
	}
	out.CBufferSize = inRows.t.Size
	out.Fields = e.fields(s, rule, offsets, inRows.offsets)
	return placed{out, offsets}
}

// leastAlign returns the alignment that dxc gives a member of a struct in a
// constant buffer, where that is more than its layout needs.
func (e *Engine) leastAlign(t *types.Type) uint32 {
	switch {
	case e.Vulkan:
	case t.IsMatrix() && (e.RowMajor && t.Rows > 1 || !e.RowMajor && t.Cols > 1):
		return RowSize // as if it had the default orientation
	case t.Scalar.IsMinPrecision() || t.Kind == types.KindEnum:
		return 4 // even if it is two bytes wide
	}
	return 1
}

func (e *Engine) vulkanOffset(attrs types.Attrs) (uint32, bool) {
	if !e.Vulkan {
		return 0, false
	}
	a := attrs.Find("vk::offset")
	if a == nil || len(a.Args) == 0 {
		return 0, false
	}
	return clamp(uint64(max(a.Args[0].Int, 0))), true
}

// fields describes the members of s for reflection, which shows neither an
// empty base nor a bit-field without bits.
func (e *Engine) fields(s *types.Struct, rule Rule, offsets, rowOffsets []uint32) []abi.Field {
	out := make([]abi.Field, 0, len(s.Fields)+1)
	if s.Base != nil && s.Base.Leaves() > 0 {
		out = append(out, abi.Field{Base: true, Pos: s.Pos, Type: e.Of(s.Base, rule)})
	}
	for _, f := range s.Fields {
		if f.IsBitField && f.BitWidth == 0 {
			continue
		}
		out = append(out, abi.Field{
			Name:          f.Name,
			Pos:           f.Pos,
			Type:          e.Of(f.Type, rule),
			Offset:        offsets[f.Member],
			CBufferOffset: rowOffsets[f.Member],
			BitOffset:     f.BitOffset,
			BitWidth:      f.BitWidth,
			Semantic:      f.Semantic.Name,
			Interpolation: Interpolation(f.Modifiers),
			Precise:       f.Modifiers&types.Precise != 0,
			Access:        payloadAccess(f.Access),
		})
	}
	return out
}

// Interpolation returns the mode that a declaration's modifiers select.
func Interpolation(m types.Modifiers) abi.Interpolation {
	flat := m&types.NoPerspective != 0
	switch {
	case m&types.Interpolation == 0:
		return abi.UndefinedInterpolation
	case m&types.NoInterpolation != 0:
		return abi.Constant
	case m&types.Sample != 0 && flat:
		return abi.LinearNoPerspectiveSample
	case m&types.Sample != 0:
		return abi.LinearSample
	case m&types.Centroid != 0 && flat:
		return abi.LinearNoPerspectiveCentroid
	case m&types.Centroid != 0:
		return abi.LinearCentroid
	case flat:
		return abi.LinearNoPerspective
	}
	return abi.Linear
}

func payloadAccess(qualifiers []types.PayloadAccess) abi.PayloadAccess {
	var access abi.PayloadAccess
	for _, q := range qualifiers {
		bit := abi.CallerReads
		if q.Write {
			bit = abi.CallerWrites
		}
		// Both sets list the stages in one order, and abi gives each four bits.
		for stages := q.Stages; stages != 0; stages, bit = stages>>1, bit<<4 {
			if stages&1 != 0 {
				access |= bit
			}
		}
	}
	return access
}

// Variable is a member of a cbuffer or a tbuffer.
type Variable struct {
	Name  string
	Pos   source.Pos
	Type  *types.Type
	Attrs types.Attrs
	// Offset counts only if Placed is set, as it is by packoffset or register(cN).
	Offset uint32
	Placed bool
}

// isNarrow reports whether a block counts t as minimum precision, as dxc does a matrix of bools too.
func isNarrow(t *types.Type) bool {
	return t.Scalar.IsMinPrecision() || t.IsMatrix() && t.Scalar == types.Bool
}

// Block lays out the variables of a cbuffer or a tbuffer as a struct that has a
// field for each, in their order. Those without a place follow the last that has one.
func (e *Engine) Block(name string, vars []Variable, rule Rule) *abi.Type {
	out := &abi.Type{Kind: abi.Struct, Name: name, Align: aggregateAlign(1, rule), Fields: make([]abi.Field, len(vars))}
	for i, v := range vars {
		t := e.Of(v.Type, rule)
		out.Fields[i] = abi.Field{Name: v.Name, Pos: v.Pos, Type: t, Offset: v.Offset, CBufferOffset: v.Offset}
		out.Align = max(out.Align, t.Align)
		if v.Placed {
			out.Size = max(out.Size, add(v.Offset, t.Size))
		}
	}
	end, minPrecisionRow := out.Size, false
	for i, v := range vars {
		if v.Placed {
			continue
		}
		f := &out.Fields[i]
		if f.Type.Size != 0 {
			// Minimum and full precision do not share a row, although in a struct they do.
			if rule == Rows && !e.Native16 && !e.Vulkan && !v.Type.IsArray() {
				if isMin := isNarrow(v.Type); isMin != minPrecisionRow {
					end, minPrecisionRow = roundUp(end, RowSize), isMin
				}
			}
			end = next(end, f.Type, rule)
		}
		if offset, ok := e.vulkanOffset(v.Attrs); ok {
			end = offset
		}
		f.Offset, f.CBufferOffset = end, end
		end = add(end, f.Type.Size)
		out.Size = max(out.Size, end)
	}
	out.CBufferSize = out.Size
	return out
}
