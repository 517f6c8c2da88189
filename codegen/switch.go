package codegen

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/constant"
)

// section is the statements of a switch after a run of labels.
type section struct {
	first *sema.Stmt // nil if the labels come last
	arm   int
	// entered says that the section before may fall into this one, which then
	// follows the block before and not in an arm.
	entered bool
	before  *ir.Region
}

// switchStatement puts each section in an arm, unless control falls into it:
//
//	switch x { case 1: A; case 2: B; break; case 3: C }
//
// becomes
//
//	end: block {
//		before: block { switch x { 1: { A; exit before }; 2: exit before; 3: { C; exit end } } }
//		B; exit end
//	}
func (c *body) switchStatement(s *sema.Stmt) {
	b := c.b
	selector := c.value(selectorOf(s))
	b.Pos = s.Pos
	sections, cases, arms := c.sections(s.Body, selector.Type)
	var end *ir.Region
	for i, sec := range slices.Backward(sections) {
		if sec.entered {
			if end == nil {
				end = b.Labelled()
			}
			sections[i].before = b.Labelled()
		}
	}
	choice := hinted(b.Switch(selector, arms, cases), s)
	wrapped := end != nil
	if !wrapped {
		end = choice
	}
	outer := c.breakTo
	c.breakTo = end
	generate := func(i int) {
		if c.statements(sections[i].first); i+1 < len(sections) && sections[i+1].entered {
			b.Exit(sections[i+1].before)
		}
		b.Exit(end)
	}
	for i, sec := range sections {
		if b.Arm(choice, sec.arm); sec.entered {
			b.Exit(sec.before)
		} else {
			generate(i)
		}
	}
	b.Arm(choice, 0)
	b.Exit(end)
	b.End(choice)
	for i, sec := range sections {
		if sec.entered {
			b.End(sec.before)
			generate(i)
		}
	}
	if wrapped {
		b.End(end)
	}
	c.breakTo = outer
}

// selectorOf returns what a switch tests. A 16-bit integer is not widened if every
// label fits it: dxc keeps it narrow, which shows in the shader's feature flags.
func selectorOf(s *sema.Stmt) *sema.Expr {
	if s.X.Kind != sema.Convert {
		return s.X
	}
	narrow := s.X.X.Type
	if !narrow.IsScalar() || !narrow.Scalar.IsInteger() || narrow.Scalar.Bits() != 16 {
		return s.X
	}
	for label := s.Body; label != nil; label = label.Next {
		if label.Kind == sema.Case && !label.IsDefault && constant.MakeInt(label.X.Value.Uint(), narrow.Scalar) != label.X.Value {
			return s.X
		}
	}
	return s.X.X
}

// sections splits the body of a switch. It also makes the variables that are
// declared directly in it, since later sections may use them.
func (c *body) sections(s *sema.Stmt, selector *ir.Type) (sections []section, cases []ir.Case, arms int) {
	arms = 1
	var last *sema.Stmt
	for s != nil {
		if s.Kind != sema.Case {
			if s.Kind == sema.Declare && isLocal(s.Var) {
				c.variable(s.Var)
			}
			last, s = s, s.Next
			continue
		}
		sec := section{arm: arms, entered: len(sections) > 0 && !jumpsAway(last)}
		labels := len(cases)
		for ; s != nil && s.Kind == sema.Case; s = s.Next {
			if s.IsDefault {
				sec.arm = 0
			} else {
				cases = append(cases, ir.Case{Value: constantBits(selector, s.X.Value), Arm: arms})
			}
		}
		if sec.first = s; sec.arm == 0 {
			cases = cases[:labels]
		} else {
			arms++
		}
		sections = append(sections, sec)
	}
	return sections, cases, arms
}

// jumpsAway reports whether control plainly never passes the end of s.
func jumpsAway(s *sema.Stmt) bool {
	listJumpsAway := func(s *sema.Stmt) bool {
		for s != nil && s.Next != nil {
			s = s.Next
		}
		return s != nil && jumpsAway(s)
	}
	switch s.Kind {
	case sema.Break, sema.Continue, sema.Return:
		return true
	case sema.Block:
		return listJumpsAway(s.Body)
	case sema.If:
		return listJumpsAway(s.Body) && listJumpsAway(s.Else)
	}
	return false
}
