package codegen

import (
	"math/bits"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
)

// statements generates a list, as far as control can reach.
func (c *body) statements(s *sema.Stmt) {
	for ; s != nil && s.Kind != sema.Case && c.b.Reachable(); s = s.Next {
		c.statement(s)
	}
}

func (c *body) statement(s *sema.Stmt) {
	b := c.b
	b.Pos = s.Pos
	switch s.Kind {
	case sema.Block:
		c.statements(s.Body)
	case sema.Do:
		c.discard(s.X)
	case sema.Declare:
		c.declare(s.Var)
	case sema.If:
		c.ifStatement(s)
	case sema.Loop:
		c.loop(s)
	case sema.Switch:
		c.switchStatement(s)
	case sema.Break:
		b.Exit(c.breakTo)
	case sema.Continue:
		b.Exit(c.continueTo)
	case sema.Discard:
		b.Emit(ir.OpDiscard, ir.Void, b.ConstBool(true))
	case sema.Return:
		if s.X == nil {
			b.Return()
		} else {
			b.Return(c.markPrecise(c.value(s.X), s.X.Type, isPrecise(c.source.Annotations)))
		}
	}
}

func (c *body) declare(v *sema.Var) {
	if !isLocal(v) {
		c.declareStatic(v)
		return
	}
	l := &c.locals[v.ID]
	if l.value == nil && v.Init != nil {
		if l.value = c.constantTable(v); l.value != nil {
			return
		}
	}
	if v.Init == nil {
		c.createObjects(c.variable(v).ptr, v.Type)
		return
	}
	x := c.value(v.Init)
	c.b.Pos = v.Pos
	c.bind(v, x)
}

// hints gives the hint for each bit of [sema.Hints].
var hints = [...]ir.Hint{
	ir.HintUnroll, ir.HintLoop, ir.HintFastOpt, ir.HintAllowUAVCondition,
	ir.HintBranch, ir.HintFlatten, ir.HintForceCase, ir.HintCall,
	ir.HintNone,
}

func hinted(r *ir.Region, s *sema.Stmt) *ir.Region {
	r.Hint, r.Count = hints[bits.TrailingZeros8(uint8(s.Hints))], uint32(s.UnrollCount)
	return r
}

func (c *body) ifStatement(s *sema.Stmt) {
	b := c.b
	switch cond := c.value(s.X); {
	case !cond.IsConst():
		b.Pos = s.Pos
		r := hinted(b.If(cond), s)
		c.statements(s.Body)
		b.Else(r)
		c.statements(s.Else)
		b.End(r)
	case cond.Imm != 0:
		c.statements(s.Body)
	default:
		c.statements(s.Else)
	}
}

// loop generates
//
//	loop { if !test { exit }; block { body }; post; repeat }
//
// where break exits the loop and continue the block. A do loop tests last.
func (c *body) loop(s *sema.Stmt) {
	b := c.b
	outerBreak, outerContinue := c.breakTo, c.continueTo
	loop := hinted(b.Loop(), s)
	c.breakTo, c.continueTo = loop, nil
	if !s.TestLast {
		c.exitUnless(s.X, loop)
	}
	if continues(s.Body) {
		c.continueTo = b.Labelled()
	}
	if c.statements(s.Body); c.continueTo != nil {
		b.End(c.continueTo)
	}
	if s.Post != nil {
		c.discard(s.Post)
	}
	if s.TestLast {
		c.exitUnless(s.X, loop)
	}
	b.Pos = s.Pos
	b.Repeat(loop)
	b.End(loop)
	c.breakTo, c.continueTo = outerBreak, outerContinue
}

func (c *body) exitUnless(test *sema.Expr, loop *ir.Region) {
	if test == nil {
		return
	}
	b := c.b
	if cond := c.value(test); !cond.IsConst() {
		r := b.If(cond)
		b.Else(r)
		b.Exit(loop)
		b.End(r)
	} else if cond.Imm == 0 {
		b.Exit(loop)
	}
}

// continues reports whether the body of a loop holds a continue of its own.
func continues(s *sema.Stmt) bool {
	for ; s != nil; s = s.Next {
		if s.Kind == sema.Continue || s.Kind != sema.Loop && (continues(s.Body) || continues(s.Else)) {
			return true
		}
	}
	return false
}
