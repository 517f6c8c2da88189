package opt

// If-conversion: where both ways of a branch reach the same label after a few
// harmless instructions, run them all and select the results.
//
//	if c { A; exit L(x) }          A; B
//	B                        =>    exit L(select c, x, y)
//	exit L(y)
//
// It needs dead code gone, to know the costs. The next round folds the selects.

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// The most instructions that are worth running for nothing to save a branch.
const (
	speculationBudget = 10
	flattenBudget     = 64 // under [flatten]
	unaffordable      = 1 << 20
)

type flattener struct {
	*program
	f *ir.Func
}

func (p *program) flattenBranches(f *ir.Func) {
	if !p.isLastRound() && hasConstruct(&f.Body) {
		flattener{p, f}.block(&f.Body)
	}
}

// speculationCost returns what running v costs where it was not asked for.
func speculationCost(v *ir.Value) int {
	switch op := v.Op; {
	case op == ir.OpExtract, op == ir.OpConstruct, op == ir.OpBitcast, op == ir.OpFNeg, op == ir.OpFAbs,
		op == ir.OpSaturate, op == ir.OpNonUniform, op == ir.OpGlobal, op.IsJump():
		return 0
	case op == ir.OpSelect && v.Args[0].IsConst():
		return 0
	case op >= ir.OpSDiv && op <= ir.OpURem && v.Args[1].IsConst():
		return 4
	case op == ir.OpFDiv, op == ir.OpFRem, op >= ir.OpCos && op <= ir.OpRsqrt:
		return 2
	case op.IsArithmetic() && !op.Has(ir.Pinned), op == ir.OpLoadInput && v.Args[0].IsConst() && v.Args[2].ID == 0:
		return 1
	}
	return unaffordable
}

func blockCost(b *ir.Block) int {
	cost := 0
	for v := b.First; v != nil && cost < unaffordable; v = v.Next {
		cost += speculationCost(v)
	}
	return cost
}

func budgetOf(r *ir.Region) int {
	switch r.Hint {
	case ir.HintBranch:
		return 0
	case ir.HintFlatten:
		return flattenBudget
	}
	return speculationBudget
}

// guard is an if that only leaves early: one arm jumps away, and the other is empty.
type guard struct {
	branch, before *ir.Value
	arm            int // the one that leaves
	cost           int // of that arm
	costBefore     int // of the block up to here
}

func (fl flattener) block(b *ir.Block) {
	var out ir.Block
	var guards []guard
	cost := 0
	for v := range b.All() {
		if v.Op.IsConstruct() {
			for i := range v.Region.Arms {
				fl.block(&v.Region.Arms[i])
			}
			dropRemovedJumps(&v.Region.End, 0)
			dropRemovedJumps(&v.Region.Head, 1)
		}
		before := out.Last
		switch g, isGuard := asGuard(v); {
		case isGuard:
			g.before, g.costBefore = before, cost
			guards = append(guards, g)
			out.Append(v)
		case v.Op.IsConstruct() && fl.dissolve(&out, v):
			added := out
			if before != nil {
				added.First = before.Next
			}
			cost += blockCost(&added)
		case v.Op.IsJump():
			fl.absorbGuards(&out, guards, cost, v)
			out.Append(v)
		default:
			cost += speculationCost(v)
			out.Append(v)
		}
	}
	*b = out
}

func asGuard(v *ir.Value) (guard, bool) {
	if r := v.Region; v.Op == ir.OpIf && len(r.End.Jumps) == 1 && len(r.End.Phis) == 0 {
		for arm := range r.Arms {
			if r.Arms[1-arm].First == r.End.Jumps[0] && r.Arms[arm].Last.Op.IsJump() {
				return guard{branch: v, arm: arm, cost: blockCost(&r.Arms[arm])}, true
			}
		}
	}
	return guard{}, false
}

// absorbGuards merges into a block's final jump the guards that go to the same label.
func (fl flattener) absorbGuards(out *ir.Block, guards []guard, cost int, jump *ir.Value) {
	for _, g := range slices.Backward(guards) {
		r := g.branch.Region
		arm := r.Arms[g.arm]
		early := arm.Last
		if cost += g.cost; early.Target() != jump.Target() || cost-g.costBefore > budgetOf(r) ||
			!canSelect(jump.Target(), early, jump, r) {
			return
		}
		// Put the arm's instructions in the guard's place.
		rest := ir.Block{First: g.branch.Next, Last: out.Last}
		*out = ir.Block{First: out.First, Last: g.before}
		if g.before == nil {
			out.First = nil
		} else {
			g.before.Next = nil
		}
		appendBody(out, &arm)
		appendAll(out, rest)
		cost += fl.mergeJumps(out, g.branch, g.arm, early, jump)
	}
}

func operandOf(jump *ir.Value) uint64 {
	if jump.Op == ir.OpRepeat {
		return jump.Imm + 1
	}
	return jump.Imm
}

// canSelect reports whether selects may replace the choice between two jumps.
func canSelect(l *ir.Label, x, y *ir.Value, branch *ir.Region) bool {
	return !slices.ContainsFunc(l.Phis, func(phi *ir.Value) bool {
		return phi.Args[operandOf(x)] != phi.Args[operandOf(y)] && (!phi.Type.IsScalar() || branch.Hint == ir.HintBranch)
	})
}

// mergeJumps makes kept do the work of removed, which ended the given arm of
// branch. It returns the number of selects that it appends to out.
func (fl flattener) mergeJumps(out *ir.Block, branch *ir.Value, arm int, removed, kept *ir.Value) (selects int) {
	for _, phi := range kept.Target().Phis {
		var choices [2]*ir.Value
		choices[arm], choices[1-arm] = phi.Args[operandOf(removed)], phi.Args[operandOf(kept)]
		if choices[0] != choices[1] {
			s := fl.m.NewValue(fl.f, ir.OpSelect, phi.Type, branch.Args[0], choices[0], choices[1])
			s.Pos, s.Site, s.Flags = branch.Pos, branch.Site, phi.Flags
			out.Append(s)
			phi.Args[operandOf(kept)] = s
			selects++
		}
	}
	removed.Region = nil
	fl.unfinished = true
	return selects
}

// dissolve appends the contents of construct v to out in its place, if it can.
func (fl flattener) dissolve(out *ir.Block, v *ir.Value) bool {
	r := v.Region
	kept := r.Arms[len(r.Arms)-1].Last
	switch v.Op {
	case ir.OpBlock:
		if len(r.End.Jumps) != 1 || r.End.Jumps[0] != kept {
			return false
		}
		appendBody(out, &r.Arms[0])
	case ir.OpIf:
		other := r.Arms[0].Last
		if !kept.Op.IsJump() || !other.Op.IsJump() || kept.Target() != other.Target() ||
			blockCost(&r.Arms[0])+blockCost(&r.Arms[1]) > budgetOf(r) || !canSelect(kept.Target(), other, kept, r) {
			return false
		}
		appendBody(out, &r.Arms[0])
		appendBody(out, &r.Arms[1])
		fl.mergeJumps(out, v, 0, other, kept)
	default:
		return false
	}
	if kept.Region != r {
		out.Append(kept)
	}
	for _, phi := range r.End.Phis {
		makeCopy(fl.m, phi, phi.Args[kept.Imm])
		out.Append(phi)
	}
	fl.unfinished = true
	return true
}

// makeCopy turns v into a select that has only one choice, x, which keeps the IR
// valid until the next round folds it.
func makeCopy(m *ir.Module, v, x *ir.Value) {
	v.Op, v.Region, v.Args = ir.OpSelect, nil, append(m.Operands(3)[:0], m.ConstBool(true), x, x)
}

// appendBody moves all but the last instruction of from to the end of b.
func appendBody(b, from *ir.Block) {
	for v := range from.All() {
		if v != from.Last {
			b.Append(v)
		}
	}
}

// dropRemovedJumps takes the jumps that have no region any more off a label.
// first is the place among the phis' operands of the first jump's.
func dropRemovedJumps(l *ir.Label, first int) {
	n := 0
	for i, jump := range l.Jumps {
		if jump.Region == nil {
			continue
		}
		for _, phi := range l.Phis {
			phi.Args[first+n] = phi.Args[first+i]
		}
		l.Jumps[n], jump.Imm = jump, uint64(n)
		n++
	}
	l.Jumps = l.Jumps[:n]
	for _, phi := range l.Phis {
		phi.Args = phi.Args[:first+n]
	}
}
