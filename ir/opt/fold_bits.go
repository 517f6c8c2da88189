package opt

// Packing code moves bits with chains of shifts and masks. Any such chain is one
// shift and one mask, and two that move neighbouring bits of a word merge:
//
//	((x >> 7) & 1) << 2  |  ((x >> 8) & 1) << 3   =>   (x >> 5) & 12

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// bitField is source, shifted left (or right, if shift is negative) and masked.
type bitField struct {
	source *ir.Value
	shift  int
	mask   uint64
	steps  int // the instructions that it was read from
}

func shifted(bits uint64, shift int) uint64 {
	if shift < 0 {
		return bits >> -shift
	}
	return bits << shift
}

// fieldOf reads (v << shift) & mask back through v's shifts and masks.
func fieldOf(v *ir.Value, shift int, mask uint64) bitField {
	const maxSteps = 4
	all := v.Type.Mask()
	f := bitField{source: v, shift: shift, mask: mask & shifted(all, shift) & all}
	for ; f.steps < maxSteps && v.Op >= ir.OpShl && v.Op <= ir.OpAnd && v.Args[1].IsConst(); f.steps++ {
		c, kept, by := v.Args[1].Imm, v.Args[1].Imm, 0
		switch v.Op {
		case ir.OpShl:
			kept, by = all<<c&all, int(c)
		case ir.OpLShr, ir.OpAShr:
			kept, by = all>>c, -int(c)
		}
		kept = shifted(kept, f.shift)
		if v.Op == ir.OpAShr && f.mask&^kept != 0 {
			break // copies of the sign are used
		}
		v = v.Args[0]
		f.source, f.shift, f.mask = v, f.shift+by, f.mask&kept
	}
	return f
}

// needsMask reports whether the shift alone leaves bits that the mask clears.
func (f bitField) needsMask() bool {
	return shifted(possibleBits(f.source, 1), f.shift)&f.source.Type.Mask()&^f.mask != 0
}

func (f bitField) cost() int {
	cost := 0
	if f.shift != 0 {
		cost++
	}
	if f.needsMask() {
		cost++
	}
	return cost
}

func (e *emitter) field(f bitField) *ir.Value {
	v, t := f.source, f.source.Type
	switch {
	case f.mask == 0:
		return e.m.Const(t, 0)
	case f.shift > 0:
		v = e.number(ir.OpShl, t, 0, 0, v, e.m.ConstInt(t, int64(f.shift)))
	case f.shift < 0:
		v = e.number(ir.OpLShr, t, 0, 0, v, e.m.ConstInt(t, int64(-f.shift)))
	}
	if f.needsMask() {
		v = e.number(ir.OpAnd, t, 0, 0, v, e.m.Const(t, f.mask))
	}
	return v
}

// shortenField returns (x << shift) & mask, if that takes fewer instructions
// than one more on top of x's own.
func (e *emitter) shortenField(x *ir.Value, shift int, mask uint64) *ir.Value {
	if f := fieldOf(x, shift, mask); f.steps > 0 && f.cost() <= f.steps {
		return e.field(f)
	}
	return nil
}

// mergeFields returns x | y, if y extends the field that x is or ends with.
func (e *emitter) mergeFields(x, y *ir.Value) *ir.Value {
	if y.Op < ir.OpShl || y.Op > ir.OpAnd || y.Type == ir.Bool {
		return nil
	}
	next := fieldOf(y, 0, ^uint64(0))
	merged := func(v *ir.Value) *ir.Value {
		f := fieldOf(v, 0, ^uint64(0))
		if f.source != next.source || f.shift != next.shift {
			return nil
		}
		f.mask |= next.mask
		return e.field(f)
	}
	if x.Op != ir.OpOr {
		return merged(x)
	}
	for i, term := range x.Args {
		if both := merged(term); both != nil {
			return e.binary(ir.OpOr, x.Args[1-i], both)
		}
	}
	return nil
}

// isNarrowed reports whether v is the low bits of what the same operations give
// in the type wide. Doing them there spares the shader a narrow type altogether,
// and the feature that the host must have for it.
func isNarrowed(v *ir.Value, wide *ir.Type, depth int) bool {
	const maxDepth = 2
	if v.Op == ir.OpTrunc {
		return v.Args[0].Type == wide
	}
	return ignoresHighBits(v.Op) && depth < maxDepth && !slices.ContainsFunc(v.Args, func(a *ir.Value) bool {
		return !a.IsConst() && !isNarrowed(a, wide, depth+1)
	})
}

// isWidened reports whether v's low bits come from operands of the type narrow alone.
func isWidened(v *ir.Value, narrow *ir.Type) bool {
	return ignoresHighBits(v.Op) && !slices.ContainsFunc(v.Args, func(a *ir.Value) bool {
		return !a.IsConst() && (a.Op != ir.OpZExt && a.Op != ir.OpSExt || a.Args[0].Type != narrow)
	})
}

// ignoresHighBits reports whether no bit of the result depends on a higher one.
func ignoresHighBits(op ir.Op) bool {
	return op >= ir.OpAdd && op <= ir.OpMul || op >= ir.OpAnd && op <= ir.OpXor
}

// widened computes a value that isNarrowed in the wide type.
func (e *emitter) widened(v *ir.Value, wide *ir.Type) *ir.Value {
	switch v.Op {
	case ir.OpConst:
		return e.m.Const(wide, v.Imm)
	case ir.OpTrunc:
		return v.Args[0]
	}
	return e.binary(v.Op, e.widened(v.Args[0], wide), e.widened(v.Args[1], wide))
}
