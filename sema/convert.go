package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// reshapes reports whether a numeric value can take the shape of another type.
func reshapes(from, to *types.Type) bool {
	n, m := from.Components(), to.Components()
	switch {
	case n == 1 || m == 1:
		return true
	case from.Kind == to.Kind:
		return to.Rows <= from.Rows && to.Cols <= from.Cols
	case from.IsMatrix():
		return m == n || m < n && min(from.Rows, from.Cols) == 1
	}
	return m == n || m < n && min(to.Rows, to.Cols) == 1
}

// convertible reports whether a value converts to a type, with a cast if explicit.
func (c *checker) convertible(from, to *types.Type, explicit bool) bool {
	switch {
	case from.IsNumeric() && to.IsNumeric():
		if !explicit && (to.Kind == types.KindEnum || from.Kind == types.KindEnum && from.Enum.Scoped) {
			return types.Same(from, to)
		}
		return reshapes(from, to)
	case types.Same(from, to) || from.IsError() || to.IsError():
		return true
	case from.IsVoid() || to.IsVoid():
		return explicit && to.IsVoid()
	case from.Object == types.HeapResource || from.Object == types.HeapSampler:
		return to.Object.IsResource()
	case from.Object.IsConstantView() && to.IsStruct():
		return c.convertible(from.Elem, to, explicit)
	case from.DerivesFrom(to):
		return true
	case explicit && (from.IsAggregate() || to.IsAggregate()):
		return castsFlat(from, to)
	case !from.IsAggregate() || !to.IsAggregate():
		return false
	case (from.IsStruct() || to.IsStruct()) && !c.before(target.HLSL2021) && (!to.IsStruct() || to.Struct.Name != ""):
		return false
	}
	return from.Leaves() == to.Leaves() && from.Len != types.Unsized && to.Len != types.Unsized && leavesMatch(from, to, types.Same)
}

func castsFlat(from, to *types.Type) bool {
	switch {
	case from.Components() == 1:
		return !to.HasObject()
	case to.Leaves() > from.Leaves() && !to.HasBitField() || to.Len == types.Unsized || from.Len == types.Unsized:
		return false
	case !from.HasObject() && !to.HasObject():
		return true
	}
	return leavesMatch(from, to, leafConverts)
}

func leafConverts(from, to *types.Type) bool {
	return from.IsNumeric() && to.IsNumeric() || types.Same(from, to) || from.IsError() || to.IsError()
}

// run is a number of leaves of one type: a scalar, an enum or an object.
type run struct {
	leaf  *types.Type
	count int64
}

// appendRuns appends the leaves of t to runs.
func appendRuns(runs []run, t *types.Type) []run {
	count := t.Leaves()
	switch inner := t.Innermost(); {
	case count == 0:
		return runs
	case t.IsStruct():
		if t.Struct.Base != nil {
			runs = appendRuns(runs, t.Struct.Base)
		}
		for _, f := range t.Struct.Fields {
			runs = appendRuns(runs, f.Type)
		}
		return runs
	case inner.IsStruct():
		for range count / inner.Leaves() {
			runs = appendRuns(runs, inner)
		}
		return runs
	case inner.IsVector() || inner.IsMatrix():
		t = inner.Scalar.Type()
	default:
		t = inner.Plain()
	}
	if last := len(runs) - 1; last >= 0 && runs[last].leaf == t {
		runs[last].count += count
		return runs
	}
	return append(runs, run{t, count})
}

// leavesMatch reports whether match holds for the leaves of two types, in pairs,
// until either runs out.
func leavesMatch(from, to *types.Type, match func(from, to *types.Type) bool) bool {
	_, ok := matchRuns(appendRuns(nil, from), appendRuns(nil, to), match)
	return ok
}

// matchRuns consumes the leaves that two lists have in common, and returns what is left of to.
func matchRuns(from, to []run, match func(from, to *types.Type) bool) (rest []run, ok bool) {
	for len(from) > 0 && len(to) > 0 {
		if !match(from[0].leaf, to[0].leaf) {
			return nil, false
		}
		n := min(from[0].count, to[0].count)
		from, to = skipLeaves(from, n), skipLeaves(to, n)
	}
	return to, true
}

// skipLeaves consumes n leaves, which the first run has.
func skipLeaves(runs []run, n int64) []run {
	if runs[0].count -= n; runs[0].count == 0 {
		return runs[1:]
	}
	return runs
}

// implicit converts e to a type as an assignment does.
func (c *checker) implicit(e *Expr, to *types.Type) *Expr {
	from := e.Type
	if from == to {
		return e
	}
	if !c.convertible(from, to, false) {
		if c.convertible(from, to, true) {
			return c.fail(e.Pos, "cannot implicitly convert from '%s' to '%s'", from, to)
		}
		return c.fail(e.Pos, "cannot convert from '%s' to '%s'", from, to)
	}
	c.warnLoss(e, to)
	return c.coerce(e, to)
}

// precision returns the bits that count when a conversion is said to narrow, or 0
// for a type that has no size of its own.
func precision(t *types.Type) int {
	switch s := t.Scalar; {
	case s == types.Bool || s.IsLiteral() || t.Kind == types.KindEnum:
		return 0
	case s == types.Min10Float:
		return 10
	case s == types.Min12Int:
		return 12
	}
	return t.Scalar.Bits()
}

// warnLoss warns of what an implicit conversion may lose.
func (c *checker) warnLoss(e *Expr, to *types.Type) {
	from := e.Type
	if !from.IsNumeric() || !to.IsNumeric() {
		c.warnCoherence(e, to)
		return
	}
	if to.Components() < from.Components() {
		c.Diags.Warnf(warnConversion, e.Pos, "implicit truncation of vector type")
	}
	if e.Kind == Const {
		c.warnConstantLoss(e, to)
	} else if bits := precision(to); bits != 0 && bits < precision(from) {
		if _, isConstant := Eval(e); !isConstant {
			c.Diags.Warnf(warnConversion, e.Pos, "conversion from larger type '%s' to smaller type '%s', possible loss of data", from, to)
		}
	}
}

func (c *checker) warnConstantLoss(e *Expr, t *types.Type) {
	from, to := e.Type.Scalar, t.Scalar
	if !t.IsScalar() || !to.IsInteger() || e.Pos.InMacro() {
		return
	}
	v := constant.Convert(e.Value, from, to)
	if from.IsFloat() && constant.Convert(v, to, from) != e.Value && e.Value.Float() != 0 && e.flags&isWritten != 0 {
		c.Diags.Warnf(warnLiteralConversion, e.Pos, "implicit conversion to '%s' changes value from %v to %d", to, e.Value.Float(), v.Int())
	} else if n := e.Value.Int(); from == types.LitInt && to.Bits() < 64 && n>>to.Bits() != 0 && n>>to.Bits() != -1 {
		c.Diags.Warnf(warnConstantConversion, e.Pos, "implicit conversion to '%s' changes value from %d to %d", to, n, v.Int())
	}
}

func (c *checker) warnCoherence(e *Expr, to *types.Type) {
	from := e.Type.Innermost()
	if from.Mods&types.Coherence != to.Innermost().Mods&types.Coherence && from.IsObject() && from.Object != types.HeapResource && e.Kind != Cond {
		c.Diags.Warnf(warnConversion, e.Pos, "implicit conversion from '%s' to '%s' changes its coherence", e.Type, to)
	}
}

// cast converts e to a type as a cast does.
func (c *checker) cast(e *Expr, to *types.Type, pos source.Pos) *Expr {
	if !to.IsVoid() {
		to = c.complete(to, pos, "cast")
	}
	if !c.convertible(e.Type, to, true) {
		return c.fail(pos, "cannot convert from '%s' to '%s'", e.Type, to)
	}
	if from := e.Type; e.IsWritable() && from.IsVector() && from.Cols <= 4 && from.Scalar == to.Scalar && !to.IsMatrix() && to.Kind != types.KindEnum && to.Cols < from.Cols && (to.Cols > 1 || to.IsScalar()) {
		// A vector that is cut short is still a place.
		return c.swizzleNode(e, pos, inOrder, to.Cols)
	}
	return c.coerce(e, to)
}

// coerce builds a conversion that is known to be possible.
func (c *checker) coerce(e *Expr, to *types.Type) *Expr {
	from := e.Type
	switch {
	case from == to:
		return e
	case e.Kind == Const && to.Components() == 1 && !to.IsVector() && !to.IsMatrix():
		e.Type, e.Value = to.Plain(), constant.Convert(e.Value, from.Scalar, to.Scalar)
		return e
	case from.IsError() || to.IsError():
		return c.bad(e.Pos)
	case from.Scalar.IsLiteral() && to.IsNumeric():
		e = c.settle(e, to.Scalar)
	case from.Scalar.IsLiteral():
		e = c.flatLiteral(e)
	case e.Kind == Const && to.IsNumeric():
		e = c.coerce(e, to.Scalar.Type())
	case from.Object.IsConstantView() && to.IsStruct():
		return c.coerce(c.contents(e), to)
	case from.DerivesFrom(to):
		return c.toBase(e, to)
	case e.Kind == Cond && (from.Object == types.HeapResource || from.Object == types.HeapSampler):
		e.Type, e.Args[0], e.Args[1] = to, c.coerce(e.Args[0], to), c.coerce(e.Args[1], to)
	}
	if types.Same(e.Type, to) {
		return e
	}
	return c.node(Convert, e.Pos, to, e, nil)
}

// flatLiteral settles a literal that fills leaves of several types. A constant
// keeps all its bits, for each leaf to take what it can.
func (c *checker) flatLiteral(e *Expr) *Expr {
	if e.Kind == Const && e.Type.Scalar == types.LitFloat && e.Value != constant.MakeFloat(e.Value.Float(), types.Float) {
		return c.settle(e, types.Double)
	}
	return c.concrete(e)
}

// toBase returns the part of a struct that is the given base.
func (c *checker) toBase(e *Expr, base *types.Type) *Expr {
	for e.Type.Struct != base.Struct {
		e = c.part(Base, e.Pos, e.Type.Struct.Base, e, nil)
	}
	return e
}

// part returns a node that selects from x, and so is a place if x is.
func (c *checker) part(kind ExprKind, pos source.Pos, t *types.Type, x, y *Expr) *Expr {
	e := c.node(kind, pos, t, x, y)
	if e.flags = x.flags & (isPlace | isWritable | isUniform); e.flags&isUniform != 0 && !t.HasObject() {
		e.flags = isPlace
	}
	return e
}

func (c *checker) contents(view *Expr) *Expr {
	e := c.node(Contents, view.Pos, view.Type.Elem, view, nil)
	e.flags = isPlace
	return e
}
