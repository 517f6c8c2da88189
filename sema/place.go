package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// isRepeatable reports whether evaluating e twice is the same as once, if nothing
// but the place that it names is written in between.
func isRepeatable(e *Expr) bool {
	switch e.Kind {
	case Const, Ref, This:
		return true
	case Field, Base, Swizzle, Contents, Convert:
		return isRepeatable(e.X)
	case Index, Subscript:
		return isRepeatable(e.X) && isRepeatable(e.Y)
	}
	return false
}

// maxParts is how many assignments one to a cast may become.
const maxParts = 256

// assignPart checks "(T)x = y" where T is the first part of x's type, with the same
// leaves. It becomes an assignment to each of those leaves.
func (c *checker) assignPart(pos source.Pos, cast, value *Expr) *Expr {
	whole, t := cast.X, cast.Type
	value = c.implicit(value, t)
	if t.Leaves() > min(whole.Type.Leaves(), maxParts) || t.Leaves() == 0 || !leavesMatch(t, whole.Type, types.Same) || c.fn == nil {
		return c.fail(pos, "a cast from '%s' to '%s' is not assignable", whole.Type, t)
	}
	if value.Kind == Bad {
		return value
	}
	held := c.temporary(t, pos)
	e := c.node(Assign, pos, t, held, value)
	to := whole
	if t.IsMatrix() && whole.Type.IsMatrix() {
		to = cast
	}
	from := c.appendLeaves(nil, held, int(t.Leaves()))
	for i, leaf := range c.appendLeaves(nil, to, len(from)) {
		e = c.after(e, c.node(Assign, pos, leaf.Type, leaf, from[i]))
	}
	return c.after(e, held)
}

// temporary returns a new local, which is declared at the start of the function.
func (c *checker) temporary(t *types.Type, pos source.Pos) *Expr {
	v := c.arena.vars.new()
	*v = Var{Type: t, Pos: pos, ID: c.fn.NumVars, Annotations: c.onlyModifiers(0)}
	c.fn.NumVars++
	c.emit(&c.temporaries, Declare, pos).Var = v
	return c.ref(v, pos)
}

// appendLeaves appends the places of the leaves of e, until there are n. A negative n is no limit.
func (c *checker) appendLeaves(leaves []*Expr, e *Expr, n int) []*Expr {
	switch t := e.Type; {
	case len(leaves) == n || t.Leaves() == 0:
	case t.IsStruct():
		if t.Struct.Base != nil {
			leaves = c.appendLeaves(leaves, c.toBase(e, t.Struct.Base), n)
		}
		for _, f := range t.Struct.Fields {
			field := c.part(Field, e.Pos, f.Type, e, nil)
			field.ref = f
			leaves = c.appendLeaves(leaves, field, n)
		}
	case t.IsArray() || t.IsVector() || t.IsMatrix():
		for i := int64(0); i < t.Leaves()/t.Elem.Leaves() && len(leaves) != n; i++ {
			leaves = c.appendLeaves(leaves, c.elementOf(e, c.constant(e.Pos, types.Int.Type(), constant.Value(i)), e.Pos), n)
		}
	default:
		leaves = append(leaves, e)
	}
	return leaves
}

// elementOf returns e[index]. A row of a matrix that is cut short is still a place.
func (c *checker) elementOf(e, index *Expr, pos source.Pos) *Expr {
	if e.Kind == Convert && e.Type.IsMatrix() && e.Type.Cols > 1 {
		if whole := e.X; whole.IsWritable() && whole.Type.IsMatrix() && whole.Type.Scalar == e.Type.Scalar && whole.Type.Components() > 1 {
			return c.swizzleNode(c.elementOf(whole, index, pos), pos, inOrder, e.Type.Cols)
		}
	}
	return c.part(Index, pos, e.Type.Elem, e, index)
}

// inOrder picks the components of a vector as they stand.
const inOrder = 0x3210
