package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

func (c *checker) unary(x *syntax.Unary) *Expr {
	if x.Op == token.Inc || x.Op == token.Dec {
		return c.incDec(x)
	}
	e, pos := c.expr(x.X), x.Pos()
	if e.Type.IsStruct() {
		if call := c.overloaded(x.Op.String(), pos, e); call != nil {
			return call
		}
	}
	if !c.checkOperand(x.Op, e, pos) {
		return c.bad(pos)
	}
	s := promoted(e.Type)
	if x.Op == token.Not {
		s = types.Bool
	} else if s == types.Bool {
		s = types.Int
	}
	declared := e.Type
	e = c.coerce(e, c.types.WithScalar(e.Type, s))
	switch {
	case x.Op == token.Add:
	case e.Kind == Const:
		e.Pos, e.Value = pos, constant.Unary(x.Op, e.Value, s)
	default:
		e = c.node(Unary, pos, e.Type.Plain(), e, nil)
		e.Op = x.Op
	}
	if declared.Kind == types.KindEnum && x.Op == token.Tilde {
		return c.coerce(e, declared)
	}
	return e
}

func isBitwise(op token.Kind) bool { return op == token.Tilde || op >= token.And && op <= token.Shr }

// checkOperand reports whether a built-in operator applies to e.
func (c *checker) checkOperand(op token.Kind, e *Expr, pos source.Pos) bool {
	switch t := e.Type; {
	case t.IsError():
	case !t.IsNumeric():
		c.errorf(pos, "operator '%s' needs a scalar, vector or matrix, not '%s'", op, t)
	case t.Kind == types.KindEnum && t.Enum.Scoped && !op.IsComparison():
		c.errorf(pos, "operator '%s' cannot be used with the scoped enum '%s'", op, t)
	case t.Scalar.IsFloat() && isBitwise(op):
		c.errorf(pos, "operator '%s' needs an int or unsigned int type, not '%s'", op, t)
	default:
		return true
	}
	return false
}

func (c *checker) incDec(x *syntax.Unary) *Expr {
	before, e := c.splitPlace(c.expr(x.X))
	pos := x.Pos()
	switch {
	case !c.checkOperand(x.Op, e, pos) || !c.checkWritable(e, pos):
		return c.bad(pos)
	case e.Type.Scalar == types.Bool || e.Type.Kind == types.KindEnum:
		return c.fail(pos, "operator '%s' cannot be used with an lvalue of type '%s'", x.Op, e.Type)
	}
	e = c.node(IncDec, pos, e.Type.Plain(), e, nil)
	if e.Op = token.Add; x.Op == token.Dec {
		e.Op = token.Sub
	}
	if x.Postfix {
		e.flags = isPostfix
	}
	return c.after(before, e)
}

// splitPlace lets the result of ++x or x = y be assigned to in turn. It returns the
// effect to have first, or nil, and the place.
func (c *checker) splitPlace(e *Expr) (before, place *Expr) {
	last := e
	for last.Kind == Comma {
		last = last.Y
	}
	if (last.Kind == Assign || last.Kind == Update || last.Kind == IncDec && !last.IsPostfix()) && isFixedPlace(last.X) {
		return e, last.X
	}
	return nil, e
}

// after returns e, preceded by an effect unless that is nil.
func (c *checker) after(effect, e *Expr) *Expr {
	if effect == nil || e.Kind == Bad {
		return e
	}
	return c.node(Comma, e.Pos, e.Type, effect, e)
}

// checkWritable reports whether e may be assigned to.
func (c *checker) checkWritable(e *Expr, pos source.Pos) bool {
	if e.IsWritable() {
		return true
	}
	root := e
	for root.Kind >= Field && root.Kind <= Contents {
		root = root.X
	}
	switch {
	case e.Kind == Bad:
	case e.Kind == Swizzle && e.X.IsWritable():
		c.errorf(pos, "a swizzle that repeats a component is not assignable")
	case root.Kind == Ref && root.Var().Storage == Uniform:
		c.errorf(pos, "cannot assign to '%s': a global that is not static is a constant", root.Var().Name)
	case root.Kind == Ref && !root.IsWritable():
		c.errorf(pos, "cannot assign to the const variable '%s'", root.Var().Name)
	case root.Kind == Subscript:
		c.errorf(pos, "cannot assign to an element of the read-only '%s'", root.X.Type)
	default:
		c.errorf(pos, "expression is not assignable")
	}
	return false
}

func (c *checker) binary(x *syntax.Binary) *Expr {
	op, pos := x.Op, x.Pos()
	if op == token.Comma {
		left, right := c.discarded(x.X), c.expr(x.Y)
		if right.Kind == Bad {
			return right
		}
		return c.node(Comma, pos, right.Type, left, right)
	}
	if op == token.OrOr || isBitwise(op) {
		c.warnPrecedence(x)
	}
	left := c.expr(x.X)
	decided := op == token.AndAnd && isAlways(left, false) || op == token.OrOr && isAlways(left, true)
	right := c.exprIf(x.Y, !decided)
	switch {
	case left.Kind == Bad || right.Kind == Bad:
		return c.bad(pos)
	case op == token.Assign:
		return c.assign(pos, left, right)
	case !left.Type.IsNumeric() || !right.Type.IsNumeric():
		if call := c.overloaded(op.String(), pos, left, right); call != nil {
			return call
		}
	}
	if op.IsAssignment() {
		before, place := c.splitPlace(left)
		return c.after(before, c.update(op.Binary(), pos, place, right))
	}
	if !c.checkOperand(op, left, pos) || !c.checkOperand(op, right, pos) {
		return c.bad(pos)
	}
	if (op == token.AndAnd || op == token.OrOr) && !c.before(target.HLSL2021) {
		return c.logical(op, pos, left, right)
	}
	return c.arithmetic(op, pos, left, right)
}

// promoted returns the scalar that a value of type t is an operand as.
func promoted(t *types.Type) types.Scalar {
	if t.Kind == types.KindEnum && !t.Enum.Wide {
		return types.Int
	}
	return t.Scalar
}

// commonKind is types.Common for whole types. An enum whose values fit an int has no
// width or sign of its own, and takes those of the other operand.
func commonKind(a, b *types.Type) types.Scalar {
	if b.Kind == types.KindEnum {
		a, b = b, a
	}
	if a.Kind == types.KindEnum && !a.Enum.Wide && b.Kind != types.KindEnum && !b.Scalar.IsLiteral() {
		return types.Common(types.LitInt, b.Scalar)
	}
	return types.Common(promoted(a), promoted(b))
}

// operationKind returns the scalar in which a binary operator works.
func (c *checker) operationKind(op token.Kind, pos source.Pos, left, right *Expr) types.Scalar {
	s := promoted(left.Type)
	switch {
	case op == token.AndAnd || op == token.OrOr:
		return types.Bool
	case op != token.Shl && op != token.Shr:
		s = commonKind(left.Type, right.Type)
	case s == types.LitInt && right.Type.Scalar != types.LitInt:
		c.Diags.Warnf(warnAmbiguousShift, pos, "ambiguous type for bit shift; use a type suffix on literal values, like 'L' or 'U', or a cast")
		if s = types.Int; promoted(right.Type) == types.Uint {
			s = types.Uint
		}
	}
	switch {
	case s == types.Bool && op != token.Eq && op != token.NotEq:
		return types.Int
	case op != token.Div && op != token.Rem:
	case s == types.Min16Int || s == types.Min12Int:
		c.errorf(pos, "signed integer division is not supported on minimum-precision types; cast to int to use 32-bit division")
	case s == types.Double && op == token.Rem:
		c.errorf(pos, "modulo cannot be used with doubles; cast to float first")
	case !s.IsFloat() && right.Kind == Const && right.Value == 0 && c.depth == 0 && !c.dead:
		c.Diags.Warnf(warnDivisionByZero, pos, "division by zero is undefined")
	}
	return s
}

// commonShape returns whichever of two numeric types has the shape that both take
// in an operation, or nil. One component is repeated; otherwise the larger is cut.
func commonShape(a, b *types.Type) *types.Type {
	if a.Components() < b.Components() {
		a, b = b, a
	}
	switch {
	case reshapes(b, a):
		return a
	case reshapes(a, b):
		return b
	}
	return nil
}

func (c *checker) arithmetic(op token.Kind, pos source.Pos, left, right *Expr) *Expr {
	a, b := left.Type, right.Type
	s := c.operationKind(op, pos, left, right)
	t := a
	if a != b || s != a.Scalar || a.Kind == types.KindEnum {
		shape := commonShape(a, b)
		if shape == nil {
			return c.fail(pos, "operator '%s' cannot combine '%s' and '%s'", op, a, b)
		}
		if (a.Kind == types.KindEnum && a.Enum.Scoped || b.Kind == types.KindEnum && b.Enum.Scoped) && !types.Same(a, b) {
			return c.fail(pos, "operator '%s' cannot compare '%s' with '%s'", op, a, b)
		}
		t = c.types.WithScalar(shape, s)
		c.warnOperandLoss(op, left, t)
		c.warnOperandLoss(op, right, t)
		left, right = c.coerce(left, t), c.coerce(right, t)
	}
	if t = t.Plain(); op.IsComparison() {
		t = c.types.WithScalar(t, types.Bool)
	}
	e := c.fold(op, pos, t, left, right)
	if a.Kind == types.KindEnum && types.Same(a, b) && t.Scalar != types.Bool {
		return c.coerce(e, a)
	}
	return e
}

func (c *checker) warnOperandLoss(op token.Kind, e *Expr, to *types.Type) {
	if e.Type != to && e.Kind != Const && op != token.Shl && op != token.Shr {
		c.warnLoss(e, to)
	}
}

// fold returns the result, of type t, of an operator on operands of one type.
func (c *checker) fold(op token.Kind, pos source.Pos, t *types.Type, left, right *Expr) *Expr {
	s := left.Type.Scalar
	if left.Kind == Const && right.Kind == Const {
		if v, ok := constant.Binary(op, left.Value, right.Value, s); ok {
			left.Type, left.Value, left.flags = t, v, 0
			c.drop(right)
			return left
		}
	}
	if s.IsLiteral() && t.Scalar == types.Bool {
		s = types.Common(naturalKind(left), naturalKind(right))
		left, right = c.settle(left, s), c.settle(right, s)
	}
	e := c.node(Binary, pos, t, left, right)
	switch e.Op = op; op {
	case token.AndAnd:
		e.Op = token.And
	case token.OrOr:
		e.Op = token.Or
	}
	return e
}

func (c *checker) logical(op token.Kind, pos source.Pos, left, right *Expr) *Expr {
	if left.Type.IsVector() || left.Type.IsMatrix() || right.Type.IsVector() || right.Type.IsMatrix() {
		name := "and"
		if op == token.OrOr {
			name = "or"
		}
		return c.fail(pos, "operands of the short-circuiting '%s' must be scalar; for other types use '%s'", op, name)
	}
	boolean := types.Bool.Type()
	left, right = c.coerce(left, boolean), c.coerce(right, boolean)
	if left.Kind == Const && (left.Value.Bool() == (op == token.OrOr)) {
		return left
	}
	if left.Kind == Const && right.Kind == Const {
		return right
	}
	e := c.node(Logical, pos, boolean, left, right)
	e.Op = op
	return e
}

func (c *checker) assign(pos source.Pos, left, right *Expr) *Expr {
	before, place := c.splitPlace(left)
	if place.Kind == Convert && place.X.IsWritable() && isRepeatable(place.X) {
		return c.assignPart(pos, place, right)
	}
	if !c.checkWritable(place, pos) {
		return c.bad(pos)
	}
	return c.after(before, c.node(Assign, pos, place.Type, place, c.implicit(right, place.Type)))
}

func (c *checker) update(op token.Kind, pos source.Pos, left, right *Expr) *Expr {
	t := left.Type
	switch {
	case !c.checkOperand(op, left, pos) || !c.checkOperand(op, right, pos) || !c.checkWritable(left, pos):
		return c.bad(pos)
	case t.Scalar == types.Bool && op != token.And && op != token.Or && op != token.Xor:
		return c.fail(pos, "operator '%s=' cannot be used with a bool lvalue", op)
	case !reshapes(right.Type, t) || t.Kind == types.KindEnum && !types.Same(t, right.Type):
		return c.fail(pos, "cannot convert from '%s' to '%s'", right.Type, t)
	}
	work := c.types.WithScalar(t, c.operationKind(op, pos, left, right))
	c.warnOperandLoss(op, right, t)
	e := c.node(Update, pos, t.Plain(), left, c.coerce(right, work))
	e.Op = op
	return e
}

func (c *checker) conditional(x *syntax.Conditional) *Expr {
	cond, pos := c.expr(x.Cond), x.Pos()
	a, b := c.exprIf(x.Then, !isAlways(cond, false)), c.exprIf(x.Else, !isAlways(cond, true))
	shortCircuits := !c.before(target.HLSL2021)
	switch {
	case cond.Kind == Bad || a.Kind == Bad || b.Kind == Bad:
		return c.bad(pos)
	case !cond.Type.IsNumeric():
		return c.fail(pos, "the condition of '?:' must be a scalar, vector or matrix, not '%s'", cond.Type)
	case shortCircuits && (cond.Type.IsVector() || cond.Type.IsMatrix()):
		return c.fail(pos, "the condition of the short-circuiting '?:' must be scalar; for other types use 'select'")
	}
	t := c.armType(pos, cond.Type, a.Type, b.Type)
	if t.IsError() {
		return c.bad(pos)
	}
	if t.IsNumeric() {
		if a, b = c.implicit(a, t), c.implicit(b, t); a.Kind == Bad || b.Kind == Bad {
			return c.bad(pos)
		}
	}
	if cond.Type.Components() == 1 {
		cond = c.implicit(cond, types.Bool.Type())
	} else {
		cond = c.implicit(cond, c.types.WithScalar(t, types.Bool))
	}
	if cond.Kind == Const {
		chosen, other := a, b
		if !cond.Value.Bool() {
			chosen, other = b, a
		}
		if chosen.Kind == Const && (shortCircuits || other.Kind == Const) {
			return chosen
		}
	}
	e := c.node(Select, pos, t, cond, nil)
	if e.Args = c.list(a, b); shortCircuits || !t.IsNumeric() {
		e.Kind = Cond
	}
	return e
}

// armType returns the type of a conditional expression.
func (c *checker) armType(pos source.Pos, cond, a, b *types.Type) *types.Type {
	if cond.Components() == 1 && types.Same(a, b) && (a.IsObject() || a.Kind == types.KindEnum) {
		return a
	}
	if !a.IsNumeric() || !b.IsNumeric() {
		return c.failType(pos, "the results of '?:' must be scalars, vectors, matrices or like objects, not '%s' and '%s'", a, b)
	}
	shape := commonShape(a, b)
	switch {
	case shape == nil:
		return c.failType(pos, "the results of '?:' have dimensions that do not match: '%s' and '%s'", a, b)
	case shape.Components() == 1:
		shape = types.Bool.Type()
		if cond.Components() > 1 {
			shape = cond
		}
	case cond.Components() > 1 && (cond.Rows != shape.Rows || cond.Cols != shape.Cols):
		return c.failType(pos, "the condition of '?:' and its results have dimensions that do not match: '%s' and '%s'", cond, shape)
	}
	if x, y := a.Scalar, b.Scalar; a.IsScalar() && b.IsScalar() && !c.before(target.HLSL202x) && x.IsFloat() == y.IsFloat() && x.Bits() != y.Bits() && min(x, y) != types.Bool {
		// From HLSL 202x the wider of two scalars wins with its own sign, as in C.
		return c.types.WithScalar(shape, max(x, y))
	}
	return c.types.WithScalar(shape, commonKind(a, b))
}

// overloaded returns the call of a user's operator on the operands, or nil if
// there is no operator of that name.
func (c *checker) overloaded(symbol string, pos source.Pos, operands ...*Expr) *Expr {
	name := c.texts.Lookup("operator" + symbol)
	if name == token.NoName {
		return nil
	}
	if object := operands[0]; object.Type.IsStruct() {
		if sym := c.lookupIn(c.scopeOf(object.Type), name, anyFunc); sym != nil {
			return c.callOverloads(&callSite{pos: pos, object: object, args: c.list(operands[1:]...)}, sym)
		}
	}
	site := callSite{pos: pos, args: c.list(operands...)}
	if sym := c.withAssociated(c.lookup(name, anyFunc), name, site.args); sym != nil && (sym.Func() == nil || sym.Func().Owner == nil) {
		return c.callOverloads(&site, sym)
	}
	return nil
}
