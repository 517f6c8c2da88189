package opt

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
)

// emitter appends scalar instructions to a function. It folds each one, and
// numbers values: an equal instruction that is still in scope stands in for a
// new one.
type emitter struct {
	m     *ir.Module
	f     *ir.Func
	block *ir.Block
	pos   source.Pos
	site  ir.SiteID
	flags ir.Flags
	// exact forbids inexact folds of any instruction, flagged precise or not.
	exact bool
	// writes counts the effects so far. Two reads are equal only at one count.
	writes int32
	// anchor is set while instructions go to an earlier point of the function.
	anchor *anchor

	facts   []fact      // by value ID
	inScope []int32     // IDs, innermost last
	assumed []*ir.Value // the conditions whose truth is known, innermost last
	numbers []number
	filled  int
}

type fact struct {
	// born orders a value among the constructs: it is defined inside one that was
	// open at that ID. It is the value's own ID unless the value was added late.
	born    int32
	visible bool
	known   bool // a branch has settled this condition
	truth   bool
}

// number is an entry of the value-numbering table.
type number struct {
	value  *ir.Value
	hash   uint32
	writes int32
}

// anchor keeps a place in the instruction stream for reads that are made only
// when their results turn out to be needed.
type anchor struct {
	marker *ir.Value
	block  ir.Block
}

type scopeMark struct{ values, conditions int }

func (e *emitter) start(f *ir.Func) {
	e.f, e.block, e.writes, e.filled = f, &f.Body, 1, 0
	e.facts = append(e.facts[:0], fact{visible: true})
	e.inScope, e.assumed = e.inScope[:0], e.assumed[:0]
	clear(e.numbers)
}

func (e *emitter) enterScope() scopeMark { return scopeMark{len(e.inScope), len(e.assumed)} }

func (e *emitter) leaveScope(mark scopeMark) {
	for _, id := range e.inScope[mark.values:] {
		e.facts[id].visible = false
	}
	for _, cond := range e.assumed[mark.conditions:] {
		e.facts[cond.ID].known = false
	}
	e.inScope, e.assumed = e.inScope[:mark.values], e.assumed[:mark.conditions]
}

// assume records a condition's value for the rest of the scope.
func (e *emitter) assume(cond *ir.Value, truth bool) {
	if cond.ID == 0 || e.facts[cond.ID].known {
		return
	}
	e.facts[cond.ID].known, e.facts[cond.ID].truth = true, truth
	e.assumed = append(e.assumed, cond)
	switch {
	case cond.Op == ir.OpAnd && truth, cond.Op == ir.OpOr && !truth:
		e.assume(cond.Args[0], truth)
		e.assume(cond.Args[1], truth)
	case isNot(cond):
		e.assume(cond.Args[0], !truth)
	}
}

// settled returns v, or the constant that an enclosing branch shows it to be.
func (e *emitter) settled(v *ir.Value) *ir.Value {
	if v.Type == ir.Bool && e.facts[v.ID].known {
		return e.m.ConstBool(e.facts[v.ID].truth)
	}
	return v
}

// implied returns the constant that a comparison is because an enclosing branch
// tested its opposite, or nil.
func (e *emitter) implied(op ir.Op, x, y *ir.Value) *ir.Value {
	const nearest = 8
	if op > ir.OpFNe || e.anchor != nil { // a NaN fails an ordering and its opposite
		return nil
	}
	for _, cond := range e.assumed[max(0, len(e.assumed)-nearest):] {
		if cond.Op == opposite(op) && cond.Args[0] == x && cond.Args[1] == y {
			return e.m.ConstBool(!e.facts[cond.ID].truth)
		}
	}
	return nil
}

// detached makes a value that is in no block.
func (e *emitter) detached(op ir.Op, t *ir.Type, args ...*ir.Value) *ir.Value {
	v := e.m.NewValue(e.f, op, t, args...)
	v.Pos, v.Site = e.pos, e.site
	e.facts = append(e.facts, fact{born: v.ID})
	return v
}

// append adds an instruction as it is.
func (e *emitter) append(op ir.Op, t *ir.Type, imm uint64, args ...*ir.Value) *ir.Value {
	v := e.detached(op, t, args...)
	v.Imm, v.Flags = imm, e.flags
	e.block.Append(v)
	if e.anchor != nil {
		e.facts[v.ID].born = e.anchor.marker.ID
	} else {
		e.facts[v.ID].visible = true
		e.inScope = append(e.inScope, v.ID)
	}
	return v
}

// emit adds any instruction but a construct or jump, as its traits allow.
func (e *emitter) emit(op ir.Op, t *ir.Type, imm uint64, args ...*ir.Value) *ir.Value {
	traits := op.Info().Traits
	switch {
	case traits&(ir.Writes|ir.Wave) != 0:
		// Lanes of a wave may talk through memory with only a wave operation
		// between the store and the load, so one counts as an effect.
		e.writes++
		return e.append(op, t, imm, args...)
	case traits&ir.Unique != 0:
		return e.append(op, t, imm, args...)
	case op.IsArithmetic():
		return e.arith(op, t, args...)
	case op >= ir.OpDerivCoarseX && op <= ir.OpDerivFineY && args[0].IsConst():
		return e.m.Const(t, 0)
	case traits&ir.Reads != 0, traits&ir.ReadsResource != 0 && isWritable(args[0]):
		return e.number(op, t, imm, e.writes, args...)
	}
	return e.number(op, t, imm, 0, args...)
}

// number returns the instruction that is in scope with these operands and this
// count of writes, and appends it if there is none.
func (e *emitter) number(op ir.Op, t *ir.Type, imm uint64, writes int32, args ...*ir.Value) *ir.Value {
	if e.anchor != nil {
		return e.numberAtAnchor(op, t, imm, args)
	}
	if 2*e.filled >= len(e.numbers) {
		e.growNumbers()
	}
	hash := hashOf(op, imm+uint64(writes)<<20, args)
	mask := uint32(len(e.numbers) - 1)
	i := hash & mask
	for ; e.numbers[i].value != nil; i = (i + 1) & mask {
		n := &e.numbers[i]
		if n.hash != hash || n.writes != writes || !matches(n.value, op, t, imm, args) {
			continue
		}
		if !e.facts[n.value.ID].visible {
			n.value = e.append(op, t, imm, args...)
		}
		n.value.Flags |= e.flags
		return n.value
	}
	e.filled++
	e.numbers[i] = number{e.append(op, t, imm, args...), hash, writes}
	return e.numbers[i].value
}

// numberAtAnchor cannot use the table, whose entries may come after the anchor.
// It tries the first few instructions there, and leaves the rest to a later round.
func (e *emitter) numberAtAnchor(op ir.Op, t *ir.Type, imm uint64, args []*ir.Value) *ir.Value {
	const tries = 24
	for v, n := e.block.First, 0; v != nil && n < tries; v, n = v.Next, n+1 {
		if matches(v, op, t, imm, args) {
			return v
		}
	}
	return e.append(op, t, imm, args...)
}

func (e *emitter) growNumbers() {
	old := e.numbers
	e.numbers, e.filled = make([]number, max(128, 4*len(old))), 0
	mask := uint32(len(e.numbers) - 1)
	for _, n := range old {
		if n.value == nil || !e.facts[n.value.ID].visible {
			continue
		}
		i := n.hash & mask
		for e.numbers[i].value != nil {
			i = (i + 1) & mask
		}
		e.numbers[i] = n
		e.filled++
	}
}

func hashOf(op ir.Op, imm uint64, args []*ir.Value) uint32 {
	const mix = 0x9E3779B97F4A7C15
	h := (uint64(op)<<48 ^ imm) * mix
	for _, a := range args {
		h = (h ^ h>>32 + uint64(a.ID)<<8 + a.Imm) * mix
	}
	return uint32(h >> 32)
}

func matches(v *ir.Value, op ir.Op, t *ir.Type, imm uint64, args []*ir.Value) bool {
	return v.Op == op && v.Type == t && v.Imm == imm && slices.Equal(v.Args, args)
}

// Shorthands for building scalar code.

func (e *emitter) i32(n uint32) *ir.Value { return e.m.Const(ir.I32, uint64(n)) }

func (e *emitter) absent() *ir.Value { return e.m.Undef(ir.I32) }

func (e *emitter) binary(op ir.Op, x, y *ir.Value) *ir.Value { return e.arith(op, x.Type, x, y) }

func (e *emitter) compare(op ir.Op, x, y *ir.Value) *ir.Value {
	return e.arith(op, e.m.Types.WithScalar(x.Type, ir.Bool), x, y)
}

func (e *emitter) choose(cond, x, y *ir.Value) *ir.Value {
	return e.arith(ir.OpSelect, x.Type, cond, x, y)
}

func (e *emitter) not(x *ir.Value) *ir.Value {
	return e.binary(ir.OpXor, x, e.m.Const(x.Type, ^uint64(0)))
}

// vector returns the operand form of one or more scalars.
func (e *emitter) vector(scalars []*ir.Value) *ir.Value {
	if len(scalars) == 1 {
		return scalars[0]
	}
	return e.number(ir.OpConstruct, e.m.Types.Vector(scalars[0].Type, len(scalars)), 0, 0, scalars...)
}

// extract returns part i of an instruction's result or a constant.
func (e *emitter) extract(v *ir.Value, i int) *ir.Value {
	if !v.Type.IsComposite() {
		return v
	}
	t := v.Type.Part(i)
	switch {
	case v.Op == ir.OpConstruct:
		return v.Args[i]
	case v.IsUndef(), v.IsConst() && t.Kind >= ir.KindHandle:
		return e.m.Undef(t)
	case v.IsConst():
		return e.m.Const(t, v.Imm)
	}
	return e.number(ir.OpExtract, t, uint64(i), 0, v)
}
