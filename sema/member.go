package sema

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// object checks the expression before a dot.
func (c *checker) object(x syntax.Expr) *Expr {
	e := c.expr(x)
	if e.Type.Object.IsConstantView() {
		return c.contents(e)
	}
	return e
}

func (c *checker) member(x *syntax.Member) *Expr {
	e, pos := c.object(x.X), x.Pos()
	if x.Name == token.NoName {
		return c.bad(pos)
	}
	switch t := e.Type; t.Kind {
	case types.KindScalar, types.KindVector:
		return c.swizzle(e, c.text(x.Name), pos)
	case types.KindStruct:
		if sym := c.findMember(t, x.Name, pos); sym != nil {
			c.noteUse(pos, sym)
			return c.memberOf(e, sym, pos)
		}
	case types.KindMatrix:
		return c.matrixSwizzle(e, c.text(x.Name), pos)
	case types.KindError:
	default:
		return c.builtinMember(e, c.text(x.Name), pos)
	}
	return c.bad(pos)
}

func (c *checker) builtinMember(e *Expr, name string, pos source.Pos) *Expr {
	t := e.Type
	switch {
	case t.IsArray() && t.Len != types.Unsized && name == "Length":
		if !c.before(target.HLSL2017) {
			return c.fail(pos, "Length is only allowed for HLSL 2016 and lower")
		}
		c.Diags.Warnf(warnDeprecated, pos, "Length is deprecated")
		return c.constant(pos, types.Uint.Type(), constant.Value(t.Len))
	case t.Object.IsPatch() && name == "Length":
		return c.constant(pos, types.Uint.Type(), constant.Value(t.Len))
	case !t.IsObject():
		return c.fail(pos, "member reference base type '%s' is not a structure", t)
	case builtin.Method(t, name) != builtin.None:
		return c.fail(pos, "method '%s' must be called", name)
	}
	if view := builtin.Member(c.types, t, name); view != nil {
		return c.node(View, pos, view, e, nil)
	}
	return c.fail(pos, "no member named '%s' in '%s'", name, t)
}

// findMember returns a member of a struct, or reports that there is none.
func (c *checker) findMember(t *types.Type, name token.Name, pos source.Pos) *Symbol {
	if !t.Struct.Complete && c.complete(t, pos, "the object").IsError() {
		return nil
	}
	sym := c.lookupIn(c.scopeOf(t), name, anySymbol&^anyScope)
	if sym == nil {
		c.errorf(pos, "no member named '%s' in '%s'", c.text(name), t)
	}
	return sym
}

// memberOf returns the member of an object that a symbol stands for.
func (c *checker) memberOf(object *Expr, sym *Symbol, pos source.Pos) *Expr {
	f, ok := sym.object.(*types.Field)
	switch {
	case object.Kind == Bad:
		return object
	case !ok && sym.Kind == FieldSymbol:
		indirect := sym.object.(indirectField)
		return c.memberOf(c.memberOf(object, indirect.through, pos), indirect.member, pos)
	case !ok && !isRepeatable(object):
		return c.after(object, c.name(pos, sym))
	case !ok:
		return c.name(pos, sym)
	case f.Type.IsError():
		return c.bad(pos)
	}
	for object.Type.IsStruct() && !declares(object.Type.Struct, f) && object.Type.Struct.Base != nil {
		object = c.part(Base, pos, object.Type.Struct.Base, object, nil)
	}
	if !object.Type.IsStruct() || !declares(object.Type.Struct, f) {
		return c.fail(pos, "'%s' is not a member of this object", f.Name)
	}
	e := c.part(Field, pos, f.Type, object, nil)
	e.ref = f
	return e
}

func declares(s *types.Struct, f *types.Field) bool {
	return f.Index < len(s.Fields) && s.Fields[f.Index] == f
}

func (c *checker) swizzle(e *Expr, name string, pos source.Pos) *Expr {
	const colour = 4 // added to the component for the letters rgba
	var picks constant.Value
	var sets uint8
	for i := range len(name) {
		var at int
		switch name[i] {
		case 'x', 'y', 'z':
			at = int(name[i] - 'x')
		case 'w':
			at = 3
		default:
			if at = strings.IndexByte("rgba", name[i]) + colour; at < colour {
				return c.fail(pos, "invalid format for vector swizzle '%s'", name)
			}
		}
		if at%colour >= e.Type.Cols {
			return c.fail(pos, "vector swizzle '%s' is out of bounds", name)
		}
		sets |= 1 << (at / colour)
		picks |= constant.Value(at%colour) << (4 * (i & 3))
	}
	switch {
	case len(name) > 4:
		return c.fail(pos, "more than four positions are referenced in '%s'", name)
	case sets == 3:
		return c.fail(pos, "vector swizzle '%s' mixes 'xyzw' and 'rgba'", name)
	case e.Type.Cols > 4:
		return c.fail(pos, "invalid swizzle '%s' on a vector of over 4 elements", name)
	}
	return c.swizzleNode(e, pos, picks, len(name))
}

// matrixSwizzle reads positions such as _m00, which count from 0, or _11, from 1.
func (c *checker) matrixSwizzle(e *Expr, name string, pos source.Pos) *Expr {
	prefix, first := "_", byte('1')
	if strings.HasPrefix(name, "_m") {
		prefix, first = "_m", '0'
	}
	var picks constant.Value
	n := 0
	for rest := name; rest != ""; n++ {
		digits, ok := strings.CutPrefix(rest, prefix)
		if !ok || len(digits) < 2 || digits[0]-first > 3 || digits[1]-first > 3 {
			return c.fail(pos, "invalid format for matrix subscript '%s'", name)
		}
		row, col := int(digits[0]-first), int(digits[1]-first)
		if row >= e.Type.Rows || col >= e.Type.Cols {
			return c.fail(pos, "matrix subscript '%s' is out of bounds", name)
		}
		if n == 4 {
			return c.fail(pos, "more than four positions are referenced in '%s'", name)
		}
		picks |= constant.Value(row*e.Type.Cols+col) << (4 * n)
		rest = digits[2:]
	}
	return c.swizzleNode(e, pos, picks, n)
}

// swizzleNode picks n components of e, which are given four bits each.
func (c *checker) swizzleNode(e *Expr, pos source.Pos, picks constant.Value, n int) *Expr {
	if n == 1 && e.Type.IsScalar() {
		return e
	}
	flags := e.flags & (isPlace | isWritable)
	var combined constant.Value
	var seen uint16
	for i := range n {
		at := int(picks >> (4 * i) & 15)
		if e.Kind == Swizzle {
			at = e.Component(at)
		}
		if seen&(1<<at) != 0 {
			flags &^= isWritable
		}
		seen |= 1 << at
		combined |= constant.Value(at) << (4 * i)
	}
	if e.Kind == Swizzle {
		e = e.X
	}
	s := c.node(Swizzle, pos, c.types.ScalarOrVector(e.Type.Scalar, n), e, nil)
	s.flags, s.Value = flags, combined
	return s
}

func (c *checker) subscript(x *syntax.Index) *Expr {
	e, index, pos := c.expr(x.X), c.expr(x.Index), x.Pos()
	if e.Kind == Bad || index.Kind == Bad {
		return c.bad(pos)
	}
	switch t := e.Type; t.Kind {
	case types.KindArray:
		return c.element(e, index, t.Len, pos)
	case types.KindVector:
		return c.element(e, index, t.Cols, pos)
	case types.KindMatrix:
		return c.element(e, index, t.Rows, pos)
	case types.KindObject:
		if op, ok := builtin.Subscript(c.types, t); ok {
			if index.Type.Components() != op.Index.Components() {
				return c.fail(pos, "the subscript of '%s' must be a '%s', not '%s'", t, op.Index, index.Type)
			}
			return placed(c.node(Subscript, pos, op.Result, e, c.implicit(index, op.Index)), op.Place)
		}
	case types.KindStruct:
		if call := c.overloaded("[]", pos, e, index); call != nil {
			return call
		}
	}
	return c.fail(pos, "type '%s' cannot be subscripted", e.Type)
}

func placed(e *Expr, place builtin.Place) *Expr {
	switch place {
	case builtin.ReadOnly:
		e.flags = isPlace
	case builtin.Writable:
		e.flags = isPlace | isWritable
	}
	return e
}

// element returns one of the n elements of an array, a vector or a matrix.
func (c *checker) element(e, index *Expr, n int, pos source.Pos) *Expr {
	t := index.Type
	switch {
	case t.Components() != 1:
		return c.fail(index.Pos, "subscript has type '%s', which is not an integer", t)
	case t.Scalar == types.LitInt:
		index = c.coerce(index, naturalKind(index).Type())
	case t.Scalar.IsInteger():
		index = c.implicit(index, t.Scalar.Type())
	default:
		index = c.implicit(index, types.Uint.Type())
	}
	if at := index.Value.Int(); index.Kind == Const && (at < 0 || at >= int64(n) && n != types.Unsized) {
		c.outOfBounds(e, index)
	}
	return c.elementOf(e, index, pos)
}

func (c *checker) outOfBounds(e, index *Expr) {
	const format = "index %d is out of bounds for '%s'"
	switch {
	case e.Type.IsArray() && c.dead:
	case e.Type.IsArray() && c.before(target.HLSL2017):
		c.Diags.Warnf(warnArrayBounds, index.Pos, format, index.Value.Int(), e.Type)
	default:
		c.errorf(index.Pos, format, index.Value.Int(), e.Type)
	}
}

func isBitField(e *Expr) bool { return e.Kind == Field && e.Field().IsBitField }
