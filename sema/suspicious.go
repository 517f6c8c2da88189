package sema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// The warnings here are about code that is legal but is often not what was meant.
// None is given for text from a macro, whose author cannot see how it is used, or
// once for each instance of a template.

func (c *checker) isWrittenOut(pos source.Pos) bool { return c.depth == 0 && !pos.InMacro() }

// warnPrecedence warns of an operand that binds more tightly than it may seem to.
func (c *checker) warnPrecedence(x *syntax.Binary) {
	for _, operand := range [...]syntax.Expr{x.X, x.Y} {
		inner, ok := operand.(*syntax.Binary)
		if !ok || !c.isWrittenOut(x.Pos()) || inner.Pos().InMacro() {
			continue
		}
		var kind diag.Kind
		switch op := inner.Op; {
		case x.Op == token.OrOr && op == token.AndAnd && !hasLiteral(x) && !hasLiteral(inner):
			kind = warnLogicalParentheses
		case x.Op == token.Or && op == token.And:
			kind = warnBitwiseParentheses
		case (x.Op == token.Shl || x.Op == token.Shr) && (op == token.Add || op == token.Sub):
			kind = warnShiftParentheses
		case x.Op >= token.And && x.Op <= token.Xor && op.IsComparison() && isMaskTest(x):
			kind = warnParentheses
		default:
			continue
		}
		c.Diags.Warnf(kind, inner.Pos(), "'%s' within '%s' is evaluated first; add parentheses to say so", inner.Op, x.Op)
	}
}

func hasLiteral(x *syntax.Binary) bool {
	_, left := x.X.(*syntax.Literal)
	_, right := x.Y.(*syntax.Literal)
	return left || right
}

// isMaskTest reports whether a bitwise operator looks like "flags & mask == 0", and
// not like one that joins conditions.
func isMaskTest(x *syntax.Binary) bool {
	isCondition := func(x syntax.Expr) bool {
		b, ok := x.(*syntax.Binary)
		return ok && (b.Op.IsComparison() || b.Op >= token.And && b.Op <= token.Xor)
	}
	return !isCondition(x.X) || !isCondition(x.Y)
}

// warnUnused warns of an expression that is evaluated for nothing.
func (c *checker) warnUnused(x syntax.Expr, e *Expr) {
	if e.Kind == Assign || e.Kind == Update || !c.isWrittenOut(x.Pos()) {
		return
	}
	switch x := x.(type) {
	case *syntax.Binary:
		if e.Kind == Binary && x.Op.IsComparison() {
			c.Diags.Warnf(warnUnusedComparison, x.Pos(), "result of comparison is unused")
			return
		}
	case *syntax.Call:
		// A function whose result has the type of its argument only computes.
		if e.Kind == Intrinsic && e.X == nil && len(e.Args) > 0 && e.Type == e.Args[0].Type && !slices.ContainsFunc(c.signature.Params, isOutput) {
			c.Diags.Warnf(warnUnusedResult, e.Pos, "the result of '%s' is unused, and it has no other effect", e.Builtin())
		}
	}
	if e.Kind == Binary || e.Kind == Unary || e.Kind == Ref && e.Type.IsNumeric() && e.Var().Modifiers&types.Volatile == 0 {
		c.Diags.Warnf(warnUnusedValue, x.Pos(), "expression result unused")
	}
}

// warnCondition warns of a condition in which = and == may have been confused.
func (c *checker) warnCondition(x syntax.Expr, e *Expr) {
	switch x := x.(type) {
	case *syntax.Binary:
		if x.Op == token.Assign && c.isWrittenOut(x.Pos()) {
			c.Diags.Warnf(warnParentheses, x.Pos(), "using the result of an assignment as a condition without parentheses")
		}
	case *syntax.Paren:
		if b, ok := x.X.(*syntax.Binary); ok && b.Op == token.Eq && e.Kind == Binary && e.X.IsWritable() && c.isWrittenOut(x.Pos()) {
			c.Diags.Warnf(warnParenthesesEquality, b.Pos(), "equality comparison with extraneous parentheses")
		}
	}
}

// warnBranches warns of an if whose branches are not what its layout may suggest.
func (c *checker) warnBranches(s *syntax.If) {
	if s.Else != nil || !c.isWrittenOut(s.Pos()) {
		return
	}
	switch then := s.Then.(type) {
	case *syntax.If:
		if then.Else != nil && !then.Pos().InMacro() {
			c.Diags.Warnf(warnDanglingElse, then.Else.Pos(), "add braces to show which if this else belongs to")
		}
	case *syntax.Empty:
		if pos := then.Pos(); !pos.InMacro() && strings.HasPrefix(c.Diags.Sources.TextAt(pos-1), ");") {
			c.Diags.Warnf(warnEmptyBody, pos, "if statement has empty body")
		}
	}
}

// warnUnhandled warns of an enumerator that a switch has no label for. The labels
// are sorted, with any default first.
func (c *checker) warnUnhandled(s *Stmt, labels []*Stmt) {
	if s.X.Kind != Convert || s.X.X.Type.Kind != types.KindEnum || len(labels) > 0 && labels[0].IsDefault || !c.isWrittenOut(s.Pos) {
		return
	}
	for _, m := range c.scopeOf(s.X.X.Type).members {
		value := constant.MakeInt(m.symbol.Value().Uint(), s.X.Type.Scalar)
		if _, found := slices.BinarySearchFunc(labels, value, func(label *Stmt, v constant.Value) int { return cmp.Compare(label.X.Value, v) }); !found {
			c.Diags.Warnf(warnSwitch, s.X.Pos, "enumeration value '%s' not handled in switch", c.text(m.name))
			return
		}
	}
}

func isOutput(p builtin.Param) bool { return p.Mode != builtin.In }
