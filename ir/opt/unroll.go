package opt

// A loop with no hint is unrolled when it has a constant trip count and the
// copies pay for themselves: they are hardly more code than the loop, or they
// take a local array out of memory, or an operand must be an immediate.

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

const (
	maxTrips = 64
	// growthAllowance is how many instructions unrolling may always add.
	growthAllowance = 4
	// promotionBudget is the size that a loop may grow to, to free an array.
	promotionBudget = 320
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

// countedLoop is a loop with a constant trip count.
type countedLoop struct {
	region *ir.Region
	// rolled and unrolled estimate its instructions now and afterwards.
	rolled, unrolled int
	// arrays are the local arrays that it indexes with counters.
	arrays         []*ir.Value
	needsImmediate bool
}

// unrollPlanner surveys the loops of one function.
type unrollPlanner struct {
	*program
	loops []*countedLoop
	// counted marks the values that are constant once all counted loops are unrolled.
	counted []bool
	// stuck marks the arrays that would stay in memory all the same.
	stuck []bool
}

// planUnrolling marks the loops that the next round should unroll.
func (p *program) planUnrolling(f *ir.Func) {
	u := unrollPlanner{program: p, counted: make([]bool, f.NumValues), stuck: make([]bool, f.NumValues)}
	u.counted[0] = true
	u.survey(&f.Body, new(countedLoop))
	for _, l := range u.loops {
		for _, array := range l.arrays {
			u.stuck[array.ID] = u.stuck[array.ID] || l.unrolled > promotionBudget
		}
	}
	for _, l := range u.loops {
		freesArray := slices.ContainsFunc(l.arrays, func(array *ir.Value) bool { return !u.stuck[array.ID] })
		pays := l.unrolled <= l.rolled+growthAllowance || freesArray
		if l.needsImmediate && p.m.Target.Model < target.SM67 || pays && p.options.Level > 0 {
			l.region.Hint, p.unfinished = ir.HintUnroll, true
		}
	}
}

func (u *unrollPlanner) allCounted(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !u.counted[v.ID] })
}

// survey adds one trip through b to the loop that holds it.
func (u *unrollPlanner) survey(b *ir.Block, l *countedLoop) {
	for v := range b.All() {
		op := v.Op
		u.counted[v.ID] = (op.IsArithmetic() || op == ir.OpConstruct) && u.allCounted(v.Args)
		switch {
		case op == ir.OpLoop:
			u.surveyLoop(v.Region, l)
			continue
		case op == ir.OpExtract, op == ir.OpConstruct, op == ir.OpGlobal, op.IsJump():
			continue
		case u.counted[v.ID], op == ir.OpIf && u.counted[v.Args[0].ID]:
		case op == ir.OpIndex && v.Args[0].Op == ir.OpVar && v.Args[1].ID != 0:
			if u.counted[v.Args[1].ID] {
				l.arrays = append(l.arrays, v.Args[0])
			} else {
				u.stuck[v.Args[0].ID] = true
			}
			l.unrolled++
		default:
			l.unrolled++
		}
		l.rolled++
		if op == ir.OpLoadTexel || op >= ir.OpSample && op <= ir.OpSampleCmpGrad {
			l.needsImmediate = l.needsImmediate || !isKnown(v.Args[3]) && u.counted[v.Args[3].ID]
		}
		if op.IsConstruct() {
			for i := range v.Region.Arms {
				u.survey(&v.Region.Arms[i], l)
			}
		}
	}
}

func (u *unrollPlanner) surveyLoop(r *ir.Region, outer *countedLoop) {
	l, trips := &countedLoop{region: r, rolled: len(r.Head.Phis) + 2}, -1
	if r.Hint != ir.HintLoop && r.Hint != ir.HintUnroll && len(r.Head.Jumps) == 1 && r.Head.Jumps[0] == r.Arms[0].Last {
		c := counting{&u.evaluator.emitter, r, make([]*ir.Value, len(r.Head.Phis))}
		trips = c.trips()
		c.advance(1)
		for i, phi := range r.Head.Phis {
			u.counted[phi.ID] = trips >= 0 && c.counters[i] != nil
		}
	}
	u.survey(&r.Arms[0], l)
	if trips >= 0 {
		l.unrolled = min(l.unrolled*trips, unaffordable)
		u.loops = append(u.loops, l)
	} else {
		l.unrolled = l.rolled
	}
	outer.rolled += l.rolled
	outer.unrolled += l.unrolled
	outer.arrays = append(outer.arrays, l.arrays...)
	outer.needsImmediate = outer.needsImmediate || l.needsImmediate
}
