package analysis

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
)

// Resource is a declared resource, used or not.
type Resource struct {
	*shader.Resource
	// Place is its name.
	Place Place
	// Assigned is empty until a build has used the resource.
	Assigned Assignment
}

// Bindings returns the resource as it is bound for an entry point or, if entry is
// empty, in each different way. It is empty if the register is not known.
func (r *Resource) Bindings(entry string) []*abi.Resource {
	if r.Binding.HasRegister {
		return []*abi.Resource{&r.Resource.Resource}
	}
	var list []*abi.Resource
	for _, a := range r.Assigned {
		same := func(b *abi.Resource) bool { return b.Binding == a.Resource.Binding }
		if (entry == "" || a.Entry == entry) && a.Resource.Binding.HasRegister && !slices.ContainsFunc(list, same) {
			list = append(list, a.Resource)
		}
	}
	return list
}

// Placement is where a member lies in a buffer, under one rule.
type Placement struct {
	Rule         layout.Rule
	Offset, Size uint32
	// Padding is the unused bytes between the member and what follows.
	Padding uint32
	// BitWidth is zero but for a bit-field.
	BitOffset, BitWidth uint8
	// Used is false for a struct that no buffer holds.
	Used bool
}

type layouts struct {
	resources []*shader.Resource
	// members gives the placements of each member, and sizes those of each struct
	// and block as a whole, by the position of its name.
	members, sizes map[source.Pos][]Placement
}

// Resources returns every resource that is declared.
func (u *Unit) Resources() []Resource {
	assignments := u.assignments()
	var list []Resource
	for _, r := range u.layout().resources {
		place, _ := u.Named(r.Pos, r.Name)
		list = append(list, Resource{r, place, assignments[r.Name]})
	}
	return list
}

// Placements returns those of the member or the constant whose name is at pos.
func (u *Unit) Placements(pos source.Pos) []Placement { return u.layout().members[pos] }

// Placed returns the placements of every member that a buffer holds, by the position of its name.
func (u *Unit) Placed() map[source.Pos][]Placement { return u.layout().members }

// Sizes returns the size of a struct or a block under each rule that it is laid out by.
// A struct that no buffer holds is laid out as for both kinds of buffer.
func (u *Unit) Sizes(pos source.Pos) []Placement { return u.layout().sizes[pos] }

// Speculate lays out the struct whose name, or that of one of whose fields, is at
// pos, if no buffer holds it.
func (u *Unit) Speculate(pos source.Pos) {
	for _, t := range u.Program.Structs {
		s := t.Struct
		if s.Pos != pos && !slices.ContainsFunc(s.Fields, func(f *types.Field) bool { return f.Pos == pos }) {
			continue
		}
		if l, rules := u.layout(), u.host.Options.Layout; len(l.sizes[s.Pos]) == 0 && !t.HasObject() {
			for _, rule := range []layout.Rule{rules.Constant, rules.Structured} {
				l.add(s.Pos, u.host.Layout.Of(t, rule), Placement{Rule: rule})
			}
		}
	}
}

// Rules returns the rule of each kind of buffer.
func (u *Unit) Rules() layout.Rules { return u.host.Options.Layout }

func (u *Unit) layout() *layouts {
	if u.layouts != nil {
		return u.layouts
	}
	l := &layouts{members: map[source.Pos][]Placement{}, sizes: map[source.Pos][]Placement{}}
	if u.layouts = l; u.host == nil {
		return l
	}
	listed := map[*shader.Resource]bool{}
	for _, v := range u.Program.Globals {
		var r *shader.Resource
		if u.host.IsResource(v) {
			r = u.host.Resource(v)
		} else if u.host.IsConstant(v) && v.Type.HasNumber() {
			r, _ = u.host.Constant(v)
		}
		if r == nil || listed[r] {
			continue
		}
		listed[r], l.resources = true, append(l.resources, r)
		if r.Var == nil {
			l.add(r.Pos, r.Element, Placement{Rule: r.Rule, Used: true})
		} else if r.Type.Elem != nil {
			u.addStructs(r.Type.Elem, r.Rule)
		}
		for _, member := range r.Vars {
			u.addStructs(member.Type, r.Rule)
		}
	}
	return l
}

// addStructs lays out the structs in a type that a buffer holds.
func (u *Unit) addStructs(t *types.Type, rule layout.Rule) {
	t = t.Innermost()
	if !t.IsStruct() || slices.ContainsFunc(u.layouts.sizes[t.Struct.Pos], func(p Placement) bool { return p.Rule == rule }) {
		return
	}
	u.layouts.add(t.Struct.Pos, u.host.Layout.Of(t, rule), Placement{Rule: rule, Used: true})
	for _, member := range t.Struct.Members {
		u.addStructs(member, rule)
	}
}

// add records a struct or a block that is laid out.
func (l *layouts) add(pos source.Pos, t *abi.Type, p Placement) {
	end := t.Size
	if p.Rule == layout.Rows {
		end += -end % layout.RowSize
	}
	p.Size, p.Padding = t.Size, end-t.Size
	l.sizes[pos] = append(l.sizes[pos], p)

	fields := slices.Clone(t.Fields)
	slices.SortStableFunc(fields, func(a, b abi.Field) int { return int(int64(a.Offset) - int64(b.Offset)) })
	for _, f := range slices.Backward(fields) {
		if f.Base || f.Type.Size == 0 {
			continue
		}
		p.Offset, p.Size, p.BitOffset, p.BitWidth = f.Offset, f.Type.Size, f.BitOffset, f.BitWidth
		p.Padding = end - min(end, f.Offset+f.Type.Size)
		l.members[f.Pos], end = append(l.members[f.Pos], p), f.Offset
	}
}
