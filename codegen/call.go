package codegen

import (
	"slices"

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

// call evaluates its operands in dxc's order, which shaders lean on in calls
// such as f(random(seed), random(seed)): the object, then from the left the
// out arguments and computed aggregates, then from the right the others.
func (c *body) call(e *sema.Expr) *ir.Value {
	f := e.Func()
	fn := c.function(f)
	operands := slices.Grow(make([]*ir.Value, 0, 16), len(fn.Params))[:len(fn.Params)]
	args := operands[len(operands)-len(e.Args):]
	if f.HasThis {
		operands[0] = c.address(c.place(e.X), e.X.IsWritable())
	}
	var copies []copyOut
	for i, param := range f.Params {
		switch arg := e.Args[i]; {
		case param.Modifiers&(types.GroupShared|types.MeshRole) != 0 && byAddress(param):
			args[i] = c.address(c.place(arg), true)
		case byAddress(param):
			args[i], copies = c.outArgument(e, i, param.Type, param.Modifiers&types.In != 0, copies)
		case param.Type.IsAggregate() && !arg.IsPlace():
			args[i] = c.value(arg)
		}
	}
	c.remainingArguments(e, args)
	c.b.Pos = e.Pos
	result := c.b.Call(fn, operands...)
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
		if mode := e.ParamMode(i); mode == builtin.Ref || intrinsic.ByAddress(e, i) {
			args[i] = c.address(c.place(arg), true)
		} else if mode != builtin.In {
			args[i], copies = c.outArgument(e, i, e.ParamType(i), mode == builtin.InOut, copies)
		}
	}
	c.remainingArguments(e, args)
	c.b.Pos = e.Pos
	result := c.intrinsics.Call(c.b, e, object, args)
	c.copyBack(copies)
	return result
}

// remainingArguments evaluates, from the right, the arguments that are still nil.
func (c *body) remainingArguments(call *sema.Expr, args []*ir.Value) {
	for i, arg := range slices.Backward(call.Args) {
		if args[i] == nil {
			args[i] = c.value(arg)
		}
	}
}

// outArgument returns the pointer to pass for an out argument, or with read an
// inout one. If that is to a temporary, it adds to copies.
func (c *body) outArgument(call *sema.Expr, i int, param *types.Type, read bool, copies []copyOut) (*ir.Value, []copyOut) {
	arg := call.Args[i]
	p := c.place(arg)
	if (read || call.Kind == sema.Call) && c.canShare(call, i, p, param) {
		return p.ptr, copies
	}
	temporary := c.b.Var(c.typeOf(param))
	if read {
		c.b.Store(temporary, c.convert(c.load(p), arg.Type, param))
	}
	return temporary, append(copies, copyOut{temporary, param, arg, p})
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
func (c *body) canShare(call *sema.Expr, i int, p place, param *types.Type) bool {
	arg := call.Args[i]
	v := root(arg)
	if v == nil || !p.whole() || p.precise || !types.Same(arg.Type, param) {
		return false
	}
	if !isLocal(v) || v.Modifiers&types.GroupShared != 0 || v.Modifiers&types.MeshRole != 0 && arg.Kind != sema.Ref {
		return false
	}
	if call.X != nil && root(call.X) == v {
		return false
	}
	for j, other := range call.Args {
		byValue := call.Kind == sema.Call && !byAddress(call.Func().Params[j])
		if j != i && !byValue && root(other) == v {
			return false
		}
	}
	return true
}

func (c *body) copyBack(copies []copyOut) {
	for _, out := range copies {
		if out.to.ptr != nil { // a resource passed as inout has nowhere to go back to
			c.store(out.to, c.convert(c.b.Load(out.temporary), out.param, out.arg.Type), out.arg.Type)
		}
	}
}
