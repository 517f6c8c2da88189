package hostlayout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
)

// hostStruct is a struct of the host, with no gaps between its members.
type hostStruct struct {
	name    string
	comment string
	size    uint32
	members []member
	names   names
}

// member is a field of a hostStruct. Padding has no name.
type member struct {
	name    string
	comment string
	offset  uint32
	hostType
}

// hostType is a scalar or a struct, or an array of them.
type hostType struct {
	scalar  scalar
	record  *hostStruct
	lengths []uint32 // outermost first
}

// scalar is a number of the host.
type scalar struct {
	kind string // "int", "uint" or "float"
	bits uint32
}

// names hands out distinct identifiers.
type names map[string]int

func (n names) claim(name string) string {
	unique := name
	for n[unique] != 0 {
		n[name]++
		unique = name + "_" + strconv.Itoa(n[name])
	}
	n[unique] = 1
	return unique
}

// words returns the runs of letters, digits and underscores in a name.
func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// planner lays HLSL types out as host structs.
//
// A constant buffer's types have no trailing padding, so a later member may lie
// in what the host would take for the end of a struct or of an array's last
// element. Such a struct is spelt out member by member, and such an element
// becomes a member of its own, named NAME_last.
type planner struct {
	native16   bool
	identifier func(name string) string
	structs    []*hostStruct // each after those that it uses
	known      map[planKey]*hostStruct
	aligns     map[*abi.Type]uint32
	names      names
	items      int
	err        error
}

type planKey struct {
	record  *abi.Type
	numeric string // the name of a scalar or vector, in place of record
	size    uint32
}

func plan(shader *abi.Shader, identifier func(string) string) ([]*hostStruct, error) {
	list, err := buffers(shader)
	if err != nil {
		return nil, err
	}
	p := planner{native16: shader.Target.Native16, identifier: identifier, known: map[planKey]*hostStruct{}, aligns: map[*abi.Type]uint32{}, names: names{}}
	for _, b := range list {
		var s *hostStruct
		if b.Element.Kind == abi.Struct {
			s = p.padded(b.Element, b.size)
		} else {
			s = p.newStruct(b.Name+"_element", b.fields, b.size)
		}
		s.comment = strings.TrimPrefix(s.comment+"; "+b.heading(p.native16), "; ")
	}
	return p.structs, p.err
}

func (p *planner) failf(format string, args ...any) {
	p.err = cmp.Or(p.err, fmt.Errorf(format, args...))
}

func (p *planner) newStruct(name string, fields []abi.Field, size uint32) *hostStruct {
	s := &hostStruct{names: names{}}
	p.addFields(s, "", fields, 0, size)
	s.padTo(size)
	if s.size != size {
		p.failf("the members of %s do not fit its %d bytes", plain(name), size)
	}
	s.name = p.names.claim(p.identifier(name))
	p.structs = append(p.structs, s)
	return s
}

// padded returns a struct of the given size that starts with a value of type t.
func (p *planner) padded(t *abi.Type, size uint32) *hostStruct {
	key, fields := planKey{record: t, size: size}, t.Fields
	name := t.Name
	if t.Kind != abi.Struct {
		name = t.Spelling(p.native16) + "_padded"
		fields = []abi.Field{{Name: "value", Type: t}}
		if t.Kind == abi.Scalar || t.Kind == abi.Vector {
			key.record, key.numeric = nil, name
		}
	}
	if p.known[key] == nil {
		p.known[key] = p.newStruct(name, fields, size)
	}
	return p.known[key]
}

func (s *hostStruct) padTo(offset uint32) {
	if offset > s.size {
		s.members = append(s.members, member{offset: s.size, hostType: hostType{scalar: scalar{"uint", 8}, lengths: []uint32{offset - s.size}}})
		s.size = offset
	}
}

// addFields adds the members for fields that start at base and must end by limit.
func (p *planner) addFields(s *hostStruct, prefix string, fields []abi.Field, base, limit uint32) {
	fields = occupying(fields)
	for i, f := range fields {
		end := limit
		if i+1 < len(fields) {
			end = base + fields[i+1].Offset
		}
		m := member{name: prefix + f.Name, offset: base + f.Offset}
		switch inner, _ := f.Type.Innermost(); {
		case f.BitWidth != 0:
			m.name, m.comment = prefix+"bits", "from the lowest bit: "+plain(f.Name)
		case inner.Kind == abi.Matrix && inner.RowMajor:
			m.comment = "row_major " + plain(f.Type.Spelling(p.native16))
		case inner.Kind == abi.Matrix:
			m.comment = "column_major " + plain(f.Type.Spelling(p.native16))
		case inner.Component == abi.Bool || inner.Component.Bits() == 16:
			m.comment = plain(f.Type.Spelling(p.native16))
		}
		p.add(s, m, f.Type, end)
	}
}

// add adds m, or several members that stand for it, for a value of type t.
func (p *planner) add(s *hostStruct, m member, t *abi.Type, limit uint32) {
	if p.items++; p.items > maxItems {
		p.err = cmp.Or(p.err, errTooLarge)
	}
	if m.offset < s.size || m.offset%p.align(t) != 0 {
		p.failf("%s at offset %d overlaps another member or is not aligned", plain(m.name), m.offset)
	}
	if p.err != nil {
		return
	}
	size, array := p.hostSize(t), asArray(t)
	switch {
	case m.offset+size <= limit || t.Kind != abi.Struct && array == nil:
		s.padTo(m.offset)
		m.name, m.hostType = s.names.claim(p.identifier(m.name)), p.exactly(t, size)
		s.members, s.size = append(s.members, m), m.offset+size
	case t.Kind == abi.Struct:
		p.addFields(s, m.name+"_", t.Fields, m.offset, limit)
	default:
		last := member{name: m.name + "_last", offset: m.offset + (array.Len-1)*array.Stride}
		if array.Len > 1 {
			p.add(s, m, &abi.Type{Kind: abi.Array, Elem: array.Elem, Len: array.Len - 1, Stride: array.Stride}, last.offset)
		}
		p.add(s, last, array.Elem, limit)
	}
}

// hostSize returns the size of t with the trailing padding that a host gives it.
func (p *planner) hostSize(t *abi.Type) uint32 {
	if array := asArray(t); array != nil {
		return array.Len * array.Stride
	}
	return alignUp(t.Size, p.align(t))
}

// align returns the strictest alignment among the scalars of t.
func (p *planner) align(t *abi.Type) uint32 {
	t, _ = t.Innermost()
	if t.Kind != abi.Struct {
		return p.scalar(t.Component).bits / 8
	}
	if p.aligns[t] == 0 {
		align := uint32(1)
		for _, f := range occupying(t.Fields) {
			align = max(align, p.align(f.Type))
		}
		p.aligns[t] = align
	}
	return p.aligns[t]
}

func (p *planner) scalar(c abi.Component) scalar {
	s := scalar{"uint", uint32(c.Bits())}
	if !p.native16 {
		s.bits = max(s.bits, 32)
	}
	switch {
	case c.IsFloat() && s.bits > 16:
		s.kind = "float"
	case c == abi.I16 || c == abi.I32 || c == abi.I64:
		s.kind = "int"
	}
	return s
}

// exactly returns a type of the given size that starts with a value of type t.
func (p *planner) exactly(t *abi.Type, size uint32) hostType {
	if t.Kind == abi.Struct || size != p.hostSize(t) {
		return hostType{record: p.padded(t, size)}
	}
	if array := asArray(t); array != nil {
		elem := p.exactly(array.Elem, array.Stride)
		elem.lengths = append([]uint32{array.Len}, elem.lengths...)
		return elem
	}
	h := hostType{scalar: p.scalar(t.Component)}
	if _, length := t.Vectors(); t.Kind != abi.Scalar {
		h.lengths = []uint32{length}
	}
	return h
}

func (h hostType) dimensions() string {
	var text strings.Builder
	for _, length := range h.lengths {
		fmt.Fprintf(&text, "[%d]", length)
	}
	return text.String()
}
