package codegen

import (
	"github.com/hlslc/hlslc/codegen/intrinsic"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// copyOut is an argument that is written back when its call returns.
type copyOut struct {
	temporary *ir.Value
	param     *types.Type
	arg       *sema.Expr
	to        place
}

func (c *body) call(e *sema.Expr) *ir.Value {
	f := e.Func()
	fn := c.function(f)
	args := make([]*ir.Value, 0, 16)
	var copies []copyOut
	if f.HasThis {
		args = append(args, c.address(c.place(e.X), e.X.IsWritable()))
	}
	for i, param := range f.Params {
		arg := e.Args[i]
		switch {
		case !byAddress(param):
			args = append(args, c.value(arg))
		case param.Modifiers&(types.GroupShared|types.MeshRole) != 0:
			args = append(args, c.address(c.place(arg), true))
		default:
			p := c.place(arg)
			if !c.canShare(e, i, p, param.Type) {
				copies = append(copies, c.copyIn(arg, p, param.Type, param.Modifiers&types.In != 0))
				p.ptr = copies[len(copies)-1].temporary
			}
			args = append(args, p.ptr)
		}
	}
	c.b.Pos = e.Pos
	result := c.b.Call(fn, args...)
	if c.copyBack(copies); fn.Result == ir.Void {
		return nil
	}
	return result
}

func (c *body) intrinsic(e *sema.Expr) *ir.Value {
	var object *ir.Value
	switch {
	case e.X == nil:
	case intrinsic.WritesObject(e):
		object = c.address(c.place(e.X), true)
	default:
		object = c.value(e.X)
	}
	args := c.module.Operands(len(e.Args))
	var copies []copyOut
	for i, arg := range e.Args {
		switch mode := e.ParamMode(i); {
		case mode == builtin.Ref || intrinsic.ByAddress(e, i):
			args[i] = c.address(c.place(arg), true)
		case mode == builtin.In:
			args[i] = c.value(arg)
		default:
			p := c.place(arg)
			if mode != builtin.InOut || !c.canShare(e, i, p, e.ParamType(i)) {
				copies = append(copies, c.copyIn(arg, p, e.ParamType(i), mode == builtin.InOut))
				p.ptr = copies[len(copies)-1].temporary
			}
			args[i] = p.ptr
		}
	}
	c.b.Pos = e.Pos
	result := c.intrinsics.Call(c.b, e, object, args)
	c.copyBack(copies)
	return result
}

// address returns a pointer to p itself if that is allowed and possible, and
// otherwise to a copy.
func (c *body) address(p place, allowed bool) *ir.Value {
	if allowed && p.whole() {
		return p.ptr
	}
	return c.spill(c.load(p))
}

// canShare reports whether a call may work on its ith argument, at p, in the
// place of a copy. That needs a variable that the callee has no other way to see.
//
// A groupshared array is shared too, as dxc does: a copy of it would undo the
// work of other threads.
func (c *body) canShare(call *sema.Expr, i int, p place, param *types.Type) bool {
	arg := call.Args[i]
	v := root(arg)
	if v == nil || !p.whole() || p.precise || !types.Same(arg.Type, param) {
		return false
	}
	if v.Storage == sema.GroupShared || v.Modifiers&types.GroupShared != 0 {
		if !param.IsArray() || call.Kind != sema.Call || c.function(call.Func()).NoInline || !call.Func().Defined {
			return false
		}
	} else if !isLocal(v) || v.Modifiers&types.MeshRole != 0 && arg.Kind != sema.Ref {
		return false
	}
	if call.X != nil && root(call.X) == v {
		return false
	}
	for j, other := range call.Args {
		byValue := call.Kind == sema.Call && !byAddress(call.Func().Params[j])
		if j != i && (!byValue && root(other) == v || j > i && writes(other, v)) {
			return false
		}
	}
	return true
}

func writes(e *sema.Expr, v *sema.Var) (found bool) {
	eachWriteIn(e, func(written *sema.Var) { found = found || written == v })
	return found
}

// copyIn makes the temporary that a callee works on, for the argument at p.
func (c *body) copyIn(arg *sema.Expr, p place, param *types.Type, read bool) copyOut {
	out := copyOut{temporary: c.b.Var(c.typeOf(param)), param: param, arg: arg, to: p}
	if read {
		c.b.Store(out.temporary, c.convert(c.load(p), arg.Type, param))
	}
	return out
}

func (c *body) copyBack(copies []copyOut) {
	for _, out := range copies {
		if out.to.ptr != nil { // a resource passed as inout has nowhere to go back to
			c.store(out.to, c.convert(c.b.Load(out.temporary), out.param, out.arg.Type), out.arg.Type)
		}
	}
}
