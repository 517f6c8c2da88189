package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// initList checks a braced list that initialises a value of type t. If t is an
// unsized array, the result has the length that the list gives it.
func (c *checker) initList(t *types.Type, list *syntax.InitList) *Expr {
	base := len(c.operands)
	c.pushElements(list)
	return c.fill(t, c.popOperands(base), list.Pos())
}

func (c *checker) pushElements(list *syntax.InitList) {
	for _, x := range list.Elems {
		if inner, ok := x.(*syntax.InitList); ok {
			c.pushElements(inner)
		} else {
			e := c.expr(x)
			c.operands = append(c.operands, e)
		}
	}
}

// construct checks a call of a type.
func (c *checker) construct(t *types.Type, args []*Expr, pos source.Pos) *Expr {
	t = c.unqualified(t)
	switch {
	case t.IsError():
		return c.bad(pos)
	case len(args) == 0 && t.Object == types.HitObject:
		return c.intrinsicCall(&callSite{pos: pos}, builtin.Method(t, "MakeNop"), t)
	case len(args) == 0:
		return c.fail(pos, "'%s' cannot have an explicit empty initializer", t)
	case len(args) == 1 && !t.IsVector() && !t.IsMatrix() && (!t.IsScalar() || args[0].Type.Leaves() == 1):
		return c.cast(args[0], t, pos)
	case !t.IsNumeric():
		return c.fail(pos, "constructors are only defined for numeric base types")
	}
	return c.fill(t, args, pos)
}

// fill returns a value of type t that is made of the leaves of args.
func (c *checker) fill(t *types.Type, args []*Expr, pos source.Pos) *Expr {
	var count int64
	numeric := t.IsNumeric()
	for i, arg := range args {
		switch {
		case arg.Kind == Bad:
			return arg
		case arg.Type.IsVoid():
			return c.fail(arg.Pos, "cannot initialize '%s' with an expression of type 'void'", t)
		case arg.Type.Object.IsConstantView() && !holdsObject(t, arg.Type.Object):
			args[i] = c.contents(arg)
		}
		count += args[i].Type.Leaves()
		numeric = numeric && arg.Type.IsNumeric()
	}
	if t.IsArray() && t.Len == types.Unsized {
		each := max(t.Elem.Leaves(), 1)
		t = c.limited(c.types.Array(t.Elem, int((count+each-1)/each)), pos)
	}
	switch need := t.Leaves(); {
	case t.IsError():
		return c.bad(pos)
	case t.IsVoid():
		return c.fail(pos, "cannot initialize a value of type 'void'")
	case count < need:
		return c.fail(pos, "too few elements in the initialization of '%s' (expected %d, have %d)", t, need, count)
	case count > need:
		return c.fail(pos, "too many elements in the initialization of '%s' (expected %d, have %d)", t, need, count)
	case numeric && len(args) == 1 && (count == 1 || args[0].Type.Kind == t.Kind && args[0].Type.Cols == t.Cols):
		return c.coerce(args[0], t)
	case numeric:
		for i, arg := range args {
			if arg.Type.Scalar != t.Scalar || arg.Type.Kind == types.KindEnum {
				args[i] = c.coerce(arg, c.types.WithScalar(arg.Type, t.Scalar))
			}
		}
		e := c.node(Construct, pos, t, nil, nil)
		e.Args = args
		return e
	}
	return c.flatList(t, args, pos)
}

// flatList converts each argument to the leaves of t that it fills.
func (c *checker) flatList(t *types.Type, args []*Expr, pos source.Pos) *Expr {
	var room, argRoom [8]run
	rest := appendRuns(room[:0], t)
	for i, arg := range args {
		count := arg.Type.Leaves()
		switch {
		case count == 0:
			continue
		case arg.Type.IsNumeric() && rest[0].leaf.IsNumeric() && count <= rest[0].count:
			args[i] = c.coerce(arg, c.types.WithScalar(arg.Type, rest[0].leaf.Scalar))
		case arg.Type.IsObject() && rest[0].leaf.IsObject():
			if !c.convertible(arg.Type, rest[0].leaf, false) {
				return c.fail(arg.Pos, "cannot convert from '%s' to '%s'", arg.Type, rest[0].leaf)
			}
			args[i] = c.coerce(arg, rest[0].leaf)
		default:
			args[i] = c.concrete(arg)
		}
		var ok bool
		if rest, ok = matchRuns(appendRuns(argRoom[:0], args[i].Type), rest, leafConverts); !ok {
			return c.fail(arg.Pos, "type mismatch: '%s' does not fit this part of '%s'", arg.Type, t)
		}
	}
	e := c.node(List, pos, t, nil, nil)
	e.Args = args
	return e
}

// subobjectForm returns the fields of a subobject: u for a uint and s for a string.
func subobjectForm(o types.Object) string {
	switch o {
	case types.StateObjectConfig, types.RaytracingPipelineConfig:
		return "u"
	case types.RaytracingShaderConfig, types.RaytracingPipelineConfig1:
		return "uu"
	case types.SubobjectToExportsAssociation, types.TriangleHitGroup:
		return "ss"
	case types.ProceduralPrimitiveHitGroup:
		return "sss"
	}
	return "s"
}

func (c *checker) subobjectList(t *types.Type, list *syntax.InitList) *Expr {
	base := len(c.operands)
	c.pushElements(list)
	e := c.node(List, list.Pos(), t, nil, nil)
	for _, arg := range c.popOperands(base) {
		if arg.Type.IsNumeric() {
			e.Args = c.appendLeaves(e.Args, c.concrete(arg), -1)
		} else {
			e.Args = append(e.Args, arg)
		}
	}
	form := subobjectForm(t.Object)
	if len(e.Args) != len(form) {
		return c.fail(e.Pos, "subobject '%s' has %d fields, but %d are given", t, len(form), len(e.Args))
	}
	for i, arg := range e.Args {
		if form[i] == 's' {
			e.Args[i] = c.implicit(arg, types.String)
		} else if n, ok := c.integerValue(c.implicit(arg, types.Uint.Type())); ok {
			e.Args[i] = c.constant(arg.Pos, types.Uint.Type(), constant.Value(n))
		}
	}
	return e
}
