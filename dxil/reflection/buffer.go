package reflection

import (
	"strings"

	"github.com/hlslc/hlslc/abi"
)

// maxMembers bounds the members of all buffers, counting a struct once for each
// place where it is used.
const maxMembers = 1 << 20

// typeDescriber turns laid-out types into trees of Direct3D's descriptions.
type typeDescriber struct {
	native16 bool
	members  int
}

// buffer returns the layout of r, if it is a kind of buffer that has one.
func (d *typeDescriber) buffer(r *abi.Resource) (Buffer, bool) {
	b := Buffer{Name: r.Name, Type: "D3D_CT_CBUFFER", Size: (r.Size + 15) &^ 15, Variables: []Variable{}}
	switch r.Kind {
	case abi.CBuffer:
	case abi.TBuffer:
		b.Type = "D3D_CT_TBUFFER"
	case abi.StructuredBuffer:
		b.Name, b.Type, b.Size = r.Name+strings.Repeat("[0]", len(r.Dims)), "D3D_CT_RESOURCE_BIND_INFO", r.Stride
	default:
		return Buffer{}, false
	}
	switch {
	case r.Element == nil && r.Kind == abi.StructuredBuffer:
		b.Variables = append(b.Variables, Variable{"$Element", 0, r.Stride, true, Type{Class: "D3D_SVC_SCALAR", Type: "D3D_SVT_VOID"}})
	case r.Element == nil:
	case r.Kind == abi.StructuredBuffer:
		b.Variables = append(b.Variables, Variable{"$Element", 0, r.Stride, true, d.describe(r.Element)})
	case !r.IsBlock():
		view := Variable{r.Name, 0, r.Element.Size, true, d.describe(r.Element)}
		view.Type.Elements = uint32(min(len(r.Dims), 1))
		b.Variables = append(b.Variables, view)
	default:
		for i, f := range r.Element.Fields {
			used := r.Usage.Reads(i) || len(r.Element.Fields) == 1
			b.Variables = append(b.Variables, Variable{f.Name, f.Offset, f.Type.Size, used, d.describe(f.Type)})
		}
	}
	return b, true
}

func (d *typeDescriber) describe(whole *abi.Type) Type {
	t, elements := whole.Innermost()
	described := Type{Name: t.Name, Class: "D3D_SVC_STRUCT", Type: "D3D_SVT_VOID", Rows: 1}
	switch t.Kind {
	case abi.Struct:
		described.Members = d.fields(t.Fields)
		for _, m := range described.Members {
			described.Columns += m.Type.Rows * m.Type.Columns * max(m.Type.Elements, 1)
		}
	case abi.Object:
		described.Class, described.Rows = "D3D_SVC_OBJECT", 0
	default:
		described = d.numeric(t)
	}
	if whole.Kind == abi.Array {
		described.Elements = elements
	}
	return described
}

func (d *typeDescriber) fields(fields []abi.Field) []Member {
	var members []Member
	for i, f := range fields {
		if d.members++; d.members > maxMembers {
			break
		}
		if inner, _ := f.Type.Innermost(); inner.Kind == abi.Object {
			continue
		}
		if f.BitWidth == 0 {
			members = append(members, Member{f.Name, f.Offset, d.describe(f.Type)})
			continue
		}
		if len(members) == 0 || fields[i-1].BitWidth == 0 || fields[i-1].Offset != f.Offset {
			members = append(members, Member{"", f.Offset, d.numeric(f.Type)})
		}
		unit, bits := &members[len(members)-1].Type, d.numeric(f.Type)
		bits.Class, bits.Columns = "D3D_SVC_BIT_FIELD", uint32(f.BitWidth)
		unit.Members = append(unit.Members, Member{f.Name, uint32(f.BitOffset), bits})
	}
	return members
}

func (d *typeDescriber) numeric(t *abi.Type) Type {
	scalar := t.Component.Spelling(d.native16)
	described := Type{Name: t.Spelling(d.native16), Class: "D3D_SVC_SCALAR", Rows: uint32(t.Rows), Columns: uint32(t.Cols),
		Type: "D3D_SVT_" + strings.ToUpper(strings.TrimSuffix(scalar, "_t"))}
	switch {
	case t.Kind == abi.Vector:
		described.Class = "D3D_SVC_VECTOR"
	case t.Kind == abi.Matrix && t.RowMajor:
		described.Class = "D3D_SVC_MATRIX_ROWS"
	case t.Kind == abi.Matrix:
		described.Class = "D3D_SVC_MATRIX_COLUMNS"
	case scalar == "uint":
		described.Name = "dword"
	}
	return described
}
