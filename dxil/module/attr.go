package module

import "slices"

// Attrs names an interned list of attribute groups. Zero is the empty list.
type Attrs uint32

// AttrFlags is a set of attributes without values. Bit n is bitcode's attribute n.
type AttrFlags uint64

// The attributes that DXIL uses.
const (
	AlwaysInline AttrFlags = 1 << 2
	NoAlias      AttrFlags = 1 << 9
	NoCapture    AttrFlags = 1 << 11
	NoDuplicate  AttrFlags = 1 << 12
	NoInline     AttrFlags = 1 << 14
	NoReturn     AttrFlags = 1 << 17
	NoUnwind     AttrFlags = 1 << 18
	ReadNone     AttrFlags = 1 << 20
	ReadOnly     AttrFlags = 1 << 21
	SignExt      AttrFlags = 1 << 24
	StructRet    AttrFlags = 1 << 29
	ZeroExt      AttrFlags = 1 << 34
	NonNull      AttrFlags = 1 << 39
	ArgMemOnly   AttrFlags = 1 << 45
)

// The slots of an attribute group. Parameter i has the slot FirstParamSlot+i.
const (
	ResultSlot     uint32 = 0
	FirstParamSlot uint32 = 1
	FuncSlot       uint32 = 0xFFFFFFFF
)

// AttrGroup is the attributes of a function, of its result or of one parameter.
type AttrGroup struct {
	Slot  uint32
	Flags AttrFlags
	// Align and Dereferenceable are in bytes, and zero when absent.
	Align, Dereferenceable uint64
	Strings                []StringAttr
}

// StringAttr is an attribute such as "fp32-denorm-mode"="ftz".
type StringAttr struct{ Key, Value string }

func (g AttrGroup) equal(h AttrGroup) bool {
	return g.Slot == h.Slot && g.Flags == h.Flags && g.Align == h.Align &&
		g.Dereferenceable == h.Dereferenceable && slices.Equal(g.Strings, h.Strings)
}

// Attrs interns a list of groups, which must be in order of slot.
func (m *Module) Attrs(groups ...AttrGroup) Attrs {
	if len(groups) == 0 {
		return 0
	}
	var h uint32
	for _, g := range groups {
		h = mix(mix(h+g.Slot, uint64(g.Flags)), g.Dereferenceable<<8+g.Align)
		for _, s := range g.Strings {
			h = hashString(hashString(h, s.Key), s.Value)
		}
	}
	id, ok := m.attrIndex.find(h, func(id uint32) bool { return slices.EqualFunc(m.attrs[id], groups, AttrGroup.equal) })
	if !ok {
		id = uint32(len(m.attrs))
		m.attrIndex.add(h, id)
		m.attrs = append(m.attrs, slices.Clone(groups))
	}
	return Attrs(id + 1)
}

// FuncAttrs returns the list that gives a function the flags and nothing else.
func (m *Module) FuncAttrs(flags AttrFlags) Attrs {
	return m.Attrs(AttrGroup{Slot: FuncSlot, Flags: flags})
}

// NumAttrs returns the highest Attrs.
func (m *Module) NumAttrs() int { return len(m.attrs) }

// AttrGroups returns the groups of a.
func (m *Module) AttrGroups(a Attrs) []AttrGroup {
	if a == 0 {
		return nil
	}
	return m.attrs[a-1]
}

// AttrGroup returns the group of a for one slot, which may be empty.
func (m *Module) AttrGroup(a Attrs, slot uint32) AttrGroup {
	for _, g := range m.AttrGroups(a) {
		if g.Slot == slot {
			return g
		}
	}
	return AttrGroup{Slot: slot}
}
