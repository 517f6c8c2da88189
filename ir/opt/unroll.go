package opt

// A loop with no hint is unrolled when it has a constant trip count and the
// copies pay for themselves: they are hardly more code than the loop, or they
// take a local array out of memory, or an operand must be an immediate.

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

const (
	maxTrips = 64
	// growthAllowance is how many instructions unrolling may always add.
	growthAllowance = 4
	// promotionBudget is the size that a loop may grow to, to free an array.
	promotionBudget = 256
)

// counting runs the part of a loop that depends only on its counters.
type counting struct {
	*emitter
	loop *ir.Region
	// counters has the present constant of each head phi, or nil.
	counters []*ir.Value
}

// maxCountingDepth bounds the expressions that are followed back to counters.
const maxCountingDepth = 6

// constant returns v's value in the present iteration, or nil.
func (c *counting) constant(v *ir.Value, depth int) *ir.Value {
	switch {
	case v.IsConst():
		return v
	case v.Op == ir.OpPhi:
		for i, phi := range c.loop.Head.Phis {
			if phi == v {
				return c.counters[i]
			}
		}
		return nil
	case !v.Op.IsArithmetic() || v.Op == ir.OpFDot || depth == maxCountingDepth:
		return nil
	}
	var args [3]*ir.Value
	for i, a := range v.Args {
		if args[i] = c.constant(a, depth+1); args[i] == nil {
			return nil
		}
	}
	return c.arith(v.Op, v.Type, args[:len(v.Args)]...)
}

// leaves reports whether a test at the top level of the body is sure to end the loop.
func (c *counting) leaves(tests []guard) bool {
	for _, g := range tests {
		if cond := c.constant(g.branch.Args[0], 0); cond != nil && int(1-cond.Imm) == g.arm {
			return true
		}
	}
	return false
}

// advance moves on to the next iteration, or with operand 0 to the first.
func (c *counting) advance(operand int) {
	next := make([]*ir.Value, len(c.counters))
	for i, phi := range c.loop.Head.Phis {
		if operand == 0 || c.counters[i] != nil {
			next[i] = c.constant(phi.Args[operand], 0)
		}
	}
	c.counters = next
}

// trips returns how often the loop repeats at most, or -1.
func (c *counting) trips() int {
	var tests []guard
	for v := range c.loop.Arms[0].All() {
		if g, ok := asGuard(v); ok && v.Region.Arms[g.arm].Last.Target() == &c.loop.End {
			tests = append(tests, g)
		}
	}
	c.advance(0)
	for n := 0; n <= maxTrips && len(tests) > 0; n++ {
		if c.leaves(tests) {
			return n
		}
		c.advance(1)
	}
	return -1
}

func (p *program) worthUnrolling(r *ir.Region) bool {
	if len(r.Head.Jumps) != 1 || r.Head.Jumps[0] != r.Arms[0].Last {
		return false
	}
	c := counting{&p.evaluator.emitter, r, make([]*ir.Value, len(r.Head.Phis))}
	trips := c.trips()
	if trips < 0 {
		return false
	}
	varies := func(v *ir.Value) bool { return v != nil && v.ID != 0 && c.constant(v, 0) != nil }
	rolled, perTrip := len(r.Head.Phis)+2, 0
	freesArray, needsImmediate := false, false
	r.Arms[0].Walk(func(v *ir.Value) {
		switch op := v.Op; {
		case op == ir.OpExtract, op == ir.OpConstruct, op == ir.OpGlobal, op.IsJump():
			return
		case varies(v), op == ir.OpIf && varies(v.Args[0]):
		case op == ir.OpIndex && v.Type.Space != ir.SpaceShared && varies(v.Args[1]):
			freesArray = freesArray || v.Args[0].Op == ir.OpVar
			perTrip-- // the access goes too
		case op == ir.OpLoop:
			perTrip += 2 + len(v.Region.Head.Phis)
		default:
			perTrip++
		}
		rolled++
		if op := v.Op; op == ir.OpLoadTexel || op >= ir.OpSample && op <= ir.OpSampleCmpGrad {
			offset := v.Args[3]
			needsImmediate = needsImmediate || varies(offset.Component(0)) || varies(offset.Component(1)) || varies(offset.Component(2))
		}
	})
	switch unrolled := trips * perTrip; {
	case r.Hint == ir.HintLoop:
		return false
	case needsImmediate && p.m.Target.Model < target.SM67:
		return true
	case p.options.Level == 0:
		return false
	default:
		return unrolled <= rolled+growthAllowance || freesArray && unrolled <= promotionBudget
	}
}
