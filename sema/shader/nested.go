package shader

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// path names a part of a global, as in "v.lights.1.shadow".
type path struct {
	v    *sema.Var
	name string
}

// mention is a place where the code names a part of a global.
type mention struct {
	order int
	// indexed says that the part is an array whose index is not a constant.
	indexed bool
}

// Nested returns a resource, or for Vulkan an array of them, that is or lies
// inside the constant v. name is its path, as in "v.lights.1.shadow", and before
// counts the resources of each class that precede it in v. The parts of v must
// first be asked for in their order.
func (u *Unit) Nested(v *sema.Var, name string, t *types.Type, before [abi.ClassCount]uint32) *Resource {
	key := path{v, name}
	if r := u.nested[key]; r != nil {
		return r
	}
	if u.nested == nil {
		u.nested = map[path]*Resource{}
		u.findMentions()
	}
	r := u.newResource(v, name, t, u.bindingOf(nil))
	u.nested[key] = r
	if u.Layout.Vulkan { // the classes share one run of bindings
		var offset uint32
		for _, n := range before {
			offset += n
		}
		count := r.Binding.Count
		r.Binding = u.bindingOf(v.Registers)
		r.Binding.Register, r.Binding.Count = r.Binding.Register+offset, count
		r.Vulkan.Binding += offset
		return u.list(r, order{rank: int(v.ID)})
	}
	r.Binding.HasSpace = true // dxc drops the space, and takes 0
	for _, register := range v.Registers {
		if register.Class == r.Class.Letter() {
			r.Binding.Register, r.Binding.HasRegister = register.Number+before[r.Class], true
		}
	}
	return u.list(r, u.nestedOrder(key))
}

// nestedOrder places a resource among those of its block, in the order in which
// dxc comes upon them. Parts of variables are first: by variable, the shallowest
// leading, then as the code mentions them, and from the last in what is copied
// whole. Resources that are whole variables follow, from the last.
func (u *Unit) nestedOrder(p path) order {
	o := order{
		tier:   nestedTier,
		rank:   u.homes[p.v].resource.order.rank,
		within: int(p.v.ID),
		depth:  strings.Count(p.name, "."),
		part:   -len(u.nested),
	}
	if o.depth == 0 {
		o.within = 2*len(u.Program.Globals) - o.within
	}
	for end := len(p.name); end > 0; end = strings.LastIndexByte(p.name[:end], '.') {
		if m, ok := u.mentions[path{p.v, p.name[:end]}]; ok {
			if o.mention = m.order; m.indexed {
				o.part = -o.part // as a loop would reach them
			}
			break
		}
	}
	return o
}

func (u *Unit) findMentions() {
	u.mentions = map[path]mention{}
	for _, f := range u.Program.Funcs {
		walkStatements(f.Body, func(s *sema.Stmt) {
			if s.Kind == sema.Declare {
				u.mention(s.Var.Init, false)
			}
			u.mention(s.X, false)
			u.mention(s.Post, false)
		})
	}
}

func (u *Unit) mention(e *sema.Expr, indexed bool) {
	if e == nil {
		return
	}
	if p, ok := pathOf(e); ok {
		if _, seen := u.mentions[p]; !seen {
			u.mentions[p] = mention{len(u.mentions), indexed}
		}
		return
	}
	if e.Kind == sema.Assign {
		u.mention(e.Y, false)
		u.mention(e.X, false)
		return
	}
	u.mention(e.X, e.Kind == sema.Index)
	u.mention(e.Y, false)
	for _, arg := range e.Args {
		u.mention(arg, false)
	}
}

// pathOf returns the path of e, if it is a fixed part of a uniform and holds objects.
func pathOf(e *sema.Expr) (path, bool) {
	var step string
	switch {
	case !e.Type.HasObject():
		return path{}, false
	case e.Kind == sema.Ref:
		return path{e.Var(), ConstantName(e.Var())}, e.Var().Storage == sema.Uniform
	case e.Kind == sema.Contents:
	case e.Kind == sema.Field:
		step = "." + e.Field().Name
	case e.Kind == sema.Base:
		step = "." + e.Type.Struct.Name
	case e.Kind == sema.Index && e.Y.Kind == sema.Const:
		step = "." + strconv.FormatInt(e.Y.Value.Int(), 10)
	default:
		return path{}, false
	}
	p, ok := pathOf(e.X)
	p.name += step
	return p, ok
}
