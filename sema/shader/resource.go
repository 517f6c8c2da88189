package shader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
)

// Resource is a resource or an array of them, with what the source knows of it.
type Resource struct {
	abi.Resource
	// Type is that of one resource. It is nil for a block.
	Type *types.Type
	// Var is the global that is or holds the resource. It is nil for a block.
	Var *sema.Var
	// Vars holds the variables of a block, which parallel the fields of Element.
	Vars []*sema.Var
	// Rule is the rule that Element is laid out by.
	Rule layout.Rule
	// Index is the place in Shader.Resources, once they are sorted.
	Index int

	order   order
	checked bool
}

// order places a resource among the others, as dxc does: by tier, and then by
// the rank of the global or block, where $Globals is first. Those inside one
// block follow the rules at nestedOrder.
type order struct{ tier, rank, within, depth, mention, part int }

// The tiers.
const (
	declaredTier = iota
	nestedTier   // inside blocks and structs
	textureTier  // tbuffers
)

// resources holds the resources that have been asked for.
type resources struct {
	listed []*Resource
	homes  map[*sema.Var]home
	nested map[path]*Resource
	// mentions holds the first mention of each part of the constants that hold resources.
	mentions map[path]mention
}

// home is the resource that a global is, or the block that holds it as a field.
type home struct {
	resource *Resource
	field    int
}

// IsResource reports whether v is a resource that the host binds, or an array of
// them. For Direct3D, one that is declared in a block is a constant instead.
func (u *Unit) IsResource(v *sema.Var) bool {
	o := v.Type.Innermost().Object
	return v.Storage == sema.Uniform && o.IsResource() && (v.Buffer == nil || u.Layout.Vulkan || o.IsConstantView())
}

// IsConstant reports whether v is a member of a block: of a cbuffer, a tbuffer
// or $Globals. It may be or hold resources, each of which is [Unit.Nested].
func (u *Unit) IsConstant(v *sema.Var) bool {
	inner := v.Type.Innermost()
	if v.Storage != sema.Uniform || u.Layout.Vulkan && (v.Attrs.Has("vk::constant_id") || v.Attrs.Has("vk::ext_builtin_input")) {
		return false
	}
	return inner.IsNumeric() || inner.IsStruct() || inner.Object.IsResource() && !u.IsResource(v)
}

// ConstantName returns the name that reflection gives a constant. It has the
// namespaces around the constant, but not those around its block.
func ConstantName(v *sema.Var) string {
	scopes := v.Scope()
	if len(scopes) > 0 && v.Buffer != nil {
		scopes = scopes[min(len(v.Buffer.Scope()), len(scopes)):]
	}
	if len(scopes) == 0 {
		return v.Name
	}
	return strings.Join(scopes, "::") + "::" + v.Name
}

func (u *Unit) list(r *Resource, o order) *Resource {
	if r.Kind == abi.TBuffer && !u.Layout.Vulkan {
		o.tier = textureTier
	}
	r.order = o
	u.listed = append(u.listed, r)
	return r
}

func (u *Unit) setHome(v *sema.Var, h home) {
	if u.homes == nil {
		u.homes = map[*sema.Var]home{}
	}
	u.homes[v] = h
}

// Resource returns the description of v, for which IsResource holds.
func (u *Unit) Resource(v *sema.Var) *Resource {
	if h, ok := u.homes[v]; ok {
		return h.resource
	}
	r := u.newResource(v, v.Name, v.Type, u.bindingOf(v.Registers))
	u.setHome(v, home{resource: r})
	return u.list(r, order{rank: int(v.ID)})
}

func (u *Unit) newResource(v *sema.Var, name string, t *types.Type, binding abi.Binding) *Resource {
	r := &Resource{Var: v, Type: t.Innermost()}
	r.Name, r.Pos, r.Binding, r.TypeName = name, v.Pos, binding, r.Type.Object.String()
	rules := u.Options.Layout
	if u.Layout.Vulkan {
		r.Vulkan = vulkanOf(v.Attrs)
	}
	if r.Vulkan.PushConstant || r.Vulkan.ShaderRecord {
		rules.Constant = rules.Structured
	}
	r.Rule = rules.For(r.Type.Object)
	r.ResourceType, r.Element = u.Layout.Resource(r.Type, rules)
	if elem := r.Type.Elem; elem != nil && elem.Innermost().IsMatrix() && !u.Layout.Vulkan {
		// dxc's reflection shows the default orientation, whatever the one in memory.
		orientation := types.ColumnMajor
		if u.Options.RowMajor {
			orientation = types.RowMajor
		}
		r.Element = u.Layout.Of(u.Program.Types.WithMods(elem, orientation), r.Rule)
	}
	if t.IsArray() {
		r.Binding.Count = uint32(min(t.Leaves(), int64(abi.Unbounded)))
		if t.Len == types.Unsized {
			r.Binding.Count = abi.Unbounded
		}
	}
	for ; t.IsArray(); t = t.Elem {
		r.Dims = append(r.Dims, uint32(max(t.Len, 0)))
	}
	return r
}

// Constant returns the block that holds v, for which IsConstant holds, and the
// index of its field there.
func (u *Unit) Constant(v *sema.Var) (block *Resource, field int) {
	if v.Type.IsArray() && v.Type.Len == types.Unsized {
		u.diags.Errorf(v.Pos, "the array '%s' in a constant buffer must have a size", v.Name)
	}
	h := u.homeOf(v)
	if r := h.resource; u.Layout.Vulkan && !r.checked {
		r.checked = true
		u.checkBlock(r)
	}
	return h.resource, h.field
}

func (u *Unit) homeOf(v *sema.Var) home {
	if h, ok := u.homes[v]; ok {
		return h
	}
	switch {
	case v.Buffer != nil:
		u.buffer(v.Buffer)
	case u.isOwnBlock(v):
		r := &Resource{Vars: []*sema.Var{v}}
		r.Name, r.Pos, r.Binding, r.Vulkan = v.Name, v.Pos, u.bindingOf(nil), vulkanOf(v.Attrs)
		u.block(r, false, int(v.ID))
	default:
		u.globals()
	}
	return u.homes[v]
}

func (u *Unit) buffer(b *sema.Buffer) {
	r := &Resource{Vars: slices.DeleteFunc(slices.Clone(b.Vars), func(v *sema.Var) bool { return !u.IsConstant(v) })}
	r.Name, r.Pos, r.Binding = b.Name, b.Pos, u.bindingOf(b.Registers)
	if u.Layout.Vulkan {
		r.Vulkan = vulkanOf(b.Attrs)
	}
	u.block(r, b.Texture, int(b.Vars[len(b.Vars)-1].ID))
}

func (u *Unit) globals() {
	r := new(Resource)
	for _, v := range u.Program.Globals {
		if v.Buffer == nil && u.IsConstant(v) && !u.isOwnBlock(v) {
			r.Vars = append(r.Vars, v)
		}
	}
	r.Name, r.Pos, r.Binding = "$Globals", r.Vars[0].Pos, u.bindingOf(nil)
	rank := -1
	if u.Layout.Vulkan {
		rank = int(r.Vars[0].ID)
	} else {
		r.Binding.HasSpace = true // -auto-binding-space does not move it
	}
	u.block(r, false, rank)
}

// block lays out and lists a block whose name, binding and variables are set.
func (u *Unit) block(r *Resource, texture bool, rank int) {
	rules := u.Options.Layout
	r.Class, r.Kind, r.TypeName, r.Rule = abi.CBV, abi.CBuffer, "cbuffer", rules.Constant
	switch {
	case texture:
		r.Class, r.Kind, r.TypeName, r.Rule = abi.SRV, abi.TBuffer, "tbuffer", rules.Texture
	case r.Vulkan.PushConstant || r.Vulkan.ShaderRecord:
		r.Rule = rules.Structured
	}
	members := make([]layout.Variable, len(r.Vars))
	for i, v := range r.Vars {
		m := &members[i]
		m.Name, m.Pos, m.Type, m.Attrs = ConstantName(v), v.Pos, v.Type, v.Attrs
		m.Offset, m.Placed = placeOf(v)
		u.setHome(v, home{r, i})
	}
	r.Element = u.Layout.Block(r.Name, members, r.Rule)
	r.Size = r.Element.Size
	u.list(r, order{rank: rank, within: 1}) // after the resources and blocks inside it
}

// checkBlock refuses members that share bytes in a block that is used. Direct3D
// allows that, but Vulkan does not.
func (u *Unit) checkBlock(r *Resource) {
	var spans []span
	for i, v := range r.Vars {
		if _, placed := placeOf(v); placed {
			f := &r.Element.Fields[i]
			spans = append(spans, span{f.Offset, f.Type.Size, v})
		}
	}
	u.checkOverlap(spans)
}

func (u *Unit) listAll() {
	for _, v := range u.Program.Globals {
		switch {
		case u.IsResource(v):
			u.Resource(v)
		case u.IsConstant(v) && v.Type.HasNumber():
			u.homeOf(v)
		}
	}
	u.SortResources()
}

// SortResources puts the resources that have been asked for in Shader.Resources,
// in the order in which they take implicit registers, and sets their Index.
func (u *Unit) SortResources() {
	slices.SortStableFunc(u.listed, func(a, b *Resource) int {
		x, y := a.order, b.order
		return cmp.Or(x.tier-y.tier, x.rank-y.rank, x.within-y.within, x.depth-y.depth, x.mention-y.mention, x.part-y.part)
	})
	u.Shader.Resources = make([]*abi.Resource, len(u.listed))
	for i, r := range u.listed {
		r.Index, u.Shader.Resources[i] = i, &r.Resource
	}
}
