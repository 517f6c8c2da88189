package sema

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// stmtList builds a linked list of statements.
type stmtList struct{ first, last *Stmt }

func (c *checker) emit(list *stmtList, kind StmtKind, pos source.Pos) *Stmt {
	s := c.arena.stmts.new()
	*s = Stmt{Kind: kind, Pos: pos}
	if list.first == nil {
		list.first = s
	} else {
		list.last.Next = s
	}
	list.last = s
	return s
}

func (c *checker) stmts(from []syntax.Stmt, list *stmtList) {
	for _, s := range from {
		if c.overLimit {
			return
		}
		c.stmt(s, list)
	}
}

func (c *checker) stmt(s syntax.Stmt, list *stmtList) {
	switch s := s.(type) {
	case *syntax.ExprStmt:
		m := c.markExprs()
		if x := c.discarded(s.X); c.arena != &c.scratch {
			c.emit(list, Do, s.Pos()).X = x
		}
		c.forget(m)
	case *syntax.Var:
		c.localVar(s, list)
	case *syntax.Return:
		m := c.markExprs()
		c.returnStmt(s, list)
		c.forget(m)
	case *syntax.Block:
		outer := c.openBlock()
		c.stmts(s.Stmts, list)
		c.closeBlock(outer, s)
	case *syntax.If:
		c.ifStmt(s, list)
	case *syntax.Loop:
		c.loopStmt(s, list)
	case *syntax.Switch:
		c.switchStmt(s, list)
	case *syntax.Case:
		c.caseLabel(s, list)
	case *syntax.Jump:
		c.jump(s, list)
	case *syntax.Attributed:
		hints, count := c.hints(s)
		c.stmt(s.Stmt, list)
		if hints != 0 {
			list.last.Hints |= hints
			list.last.UnrollCount = count
		}
	case syntax.Decl:
		c.decl(s)
	}
}

// discarded checks an expression whose value is not used.
func (c *checker) discarded(x syntax.Expr) *Expr {
	e := c.concrete(c.expr(x))
	c.warnUnused(x, e)
	return e
}

// nested checks the body of an if or a loop, in a block of its own.
func (c *checker) nested(s syntax.Stmt) *Stmt {
	if s == nil {
		return nil
	}
	switchType, dead := c.switchType, c.dead
	c.switchType = nil
	outer := c.openBlock()
	var list stmtList
	if block, ok := s.(*syntax.Block); ok {
		c.stmts(block.Stmts, &list)
	} else {
		c.stmt(s, &list)
	}
	c.closeBlock(outer, s)
	c.switchType, c.dead = switchType, dead
	return list.first
}

func (c *checker) condition(x syntax.Expr, statement token.Kind) *Expr {
	e := c.expr(x)
	c.warnCondition(x, e)
	if e.Type.Components() > 1 {
		return c.fail(e.Pos, "the condition of '%s' must be a scalar, not '%s'", statement, e.Type)
	}
	return c.implicit(e, types.Bool.Type())
}

// isAlways reports whether a condition is a constant with the given truth.
func isAlways(cond *Expr, truth bool) bool { return cond.Kind == Const && cond.Value.Bool() == truth }

func (c *checker) ifStmt(from *syntax.If, list *stmtList) {
	outer := c.openBlock()
	if from.Var != nil {
		c.localVar(from.Var, list)
	}
	s := c.emit(list, If, from.Pos())
	s.X = c.condition(from.Cond, token.If)
	c.warnBranches(from)
	dead := c.dead
	c.dead = dead || isAlways(s.X, false)
	s.Body = c.nested(from.Then)
	c.dead = dead || isAlways(s.X, true)
	s.Else = c.nested(from.Else)
	// What follows a branch that is certain to be taken may be cut off too.
	c.dead = dead || s.X.Kind == Const && flowOf(s)&fallsThrough == 0
	c.closeBlock(outer, from)
}

func (c *checker) loopStmt(from *syntax.Loop, list *stmtList) {
	first := len(c.locals)
	leaks := c.before(target.HLSL2021)
	if leaks {
		// The variables of a for belong to the enclosing block, where they may hide others.
		block := c.block
		c.block = int32(first)
		c.stmts(from.Init, list)
		c.block = block
		for i := first; i < len(c.locals); i++ {
			if c.locals[i].leaked = true; c.locals[i].hides > block {
				c.redeclaredLocal(c.locals[i].symbol, local{symbol: c.locals[c.locals[i].hides-1].symbol, leaked: true})
			}
		}
	}
	outer := c.openBlock()
	if !leaks {
		c.stmts(from.Init, list)
	}
	s := c.emit(list, Loop, from.Pos())
	s.TestLast = from.Keyword == token.Do
	inLoop := c.inLoop
	c.inLoop = true
	var body stmtList
	if from.Var != nil {
		// The variable is declared anew for each test, so the test moves into the body.
		c.localVar(from.Var, &body)
		test := c.emit(&body, If, from.Pos())
		test.X, test.Else = c.condition(from.Cond, from.Keyword), c.emit(new(stmtList), Break, from.Pos())
	} else if from.Cond != nil {
		s.X = c.condition(from.Cond, from.Keyword)
	}
	if from.Post != nil {
		s.Post = c.discarded(from.Post)
	}
	dead := c.dead
	c.dead = dead || s.X != nil && !s.TestLast && isAlways(s.X, false)
	if s.Body = c.nested(from.Body); body.first != nil {
		body.last.Next, s.Body = s.Body, body.first
	}
	c.inLoop, c.dead = inLoop, dead
	c.closeBlock(outer, from)
}

func (c *checker) switchStmt(from *syntax.Switch, list *stmtList) {
	outer := c.openBlock()
	if from.Var != nil {
		c.localVar(from.Var, list)
	}
	s := c.emit(list, Switch, from.Pos())
	s.X = c.switchTag(c.expr(from.Tag))
	inSwitch, switchType, base := c.inSwitch, c.switchType, len(c.labels)
	c.inSwitch, c.switchType = true, s.X.Type
	var body stmtList
	dead := c.dead
	c.dead = dead || s.X.Kind == Const
	c.stmts(from.Body.Stmts, &body)
	c.dead = dead
	s.Body = body.first
	c.checkLabels(c.labels[base:])
	c.warnUnhandled(s, c.labels[base:])
	c.inSwitch, c.switchType, c.labels = inSwitch, switchType, c.labels[:base]
	c.closeBlock(outer, from)
}

func (c *checker) switchTag(tag *Expr) *Expr {
	tag = c.concrete(tag)
	switch s := tag.Type.Scalar; {
	case tag.Kind == Bad:
		return tag
	case tag.Type.Components() != 1:
		return c.fail(tag.Pos, "the condition of 'switch' must be a scalar, not '%s'", tag.Type)
	case s.IsInteger() && s.Bits() == 64:
		return c.coerce(tag, s.Type())
	case promoted(tag.Type).IsUnsigned():
		return c.coerce(tag, types.Uint.Type())
	}
	return c.coerce(tag, types.Int.Type())
}

func (c *checker) caseLabel(from *syntax.Case, list *stmtList) {
	switch {
	case !c.inSwitch:
		c.errorf(from.Pos(), "label is not in a switch statement")
		return
	case c.switchType == nil:
		c.errorf(from.Pos(), "a label within a loop or an if statement of its switch is not supported")
		return
	}
	s := c.emit(list, Case, from.Pos())
	if s.IsDefault = from.Value == nil; s.IsDefault {
		c.labels = append(c.labels, s)
	} else if n, ok := c.integer(from.Value); ok && !c.switchType.IsError() {
		s.X = c.constant(from.Value.Pos(), c.switchType, constant.MakeInt(uint64(n), c.switchType.Scalar))
		c.labels = append(c.labels, s)
	}
}

// checkLabels reports the labels of one switch that repeat another.
func (c *checker) checkLabels(labels []*Stmt) {
	order := func(a, b *Stmt) int {
		switch {
		case a.IsDefault && b.IsDefault:
			return 0
		case a.IsDefault:
			return -1
		case b.IsDefault:
			return 1
		}
		return cmp.Compare(a.X.Value, b.X.Value)
	}
	slices.SortStableFunc(labels, order)
	for i := 1; i < len(labels); i++ {
		if order(labels[i-1], labels[i]) == 0 {
			c.errorf(labels[i].Pos, "duplicate label in switch statement").Notef(labels[i-1].Pos, "previous label is here")
		}
	}
}

func (c *checker) jump(from *syntax.Jump, list *stmtList) {
	switch {
	case from.Keyword == token.Discard:
		c.emit(list, Discard, from.Pos())
	case from.Keyword == token.Continue && c.inLoop:
		c.emit(list, Continue, from.Pos())
	case from.Keyword == token.Continue:
		c.errorf(from.Pos(), "'continue' statement not in loop statement")
	case c.inLoop || c.inSwitch:
		c.emit(list, Break, from.Pos())
	default:
		c.errorf(from.Pos(), "'break' statement not in loop or switch statement")
	}
}

func (c *checker) returnStmt(from *syntax.Return, list *stmtList) {
	var x *Expr
	result := c.fn.Result
	switch init, isList := from.X.(*syntax.InitList); {
	case from.X == nil:
		if !result.IsVoid() && !result.IsError() {
			c.errorf(from.Pos(), "non-void function '%s' should return a value", c.fn.Name)
		}
	case isList:
		x = c.initList(result, init)
	case !result.IsVoid():
		c.warnCommaInit(from.X)
		x = c.implicit(c.expr(from.X), result)
	default:
		e := c.expr(from.X)
		if !e.Type.IsVoid() && e.Kind != Bad {
			c.errorf(from.Pos(), "void function '%s' should not return a value", c.fn.Name)
		}
		c.emit(list, Do, from.Pos()).X = e
	}
	c.emit(list, Return, from.Pos()).X = x
}
