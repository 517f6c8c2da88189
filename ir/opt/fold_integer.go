package opt

import (
	"math/bits"

	"github.com/hlslc/hlslc/ir"
)

// possibleBits returns the bits of an integer that are not known to be zero.
func possibleBits(v *ir.Value, depth int) uint64 {
	const maxDepth = 4
	all := v.Type.Mask()
	if v.IsConst() {
		return v.Imm
	}
	if depth == maxDepth {
		return all
	}
	of := func(i int) uint64 { return possibleBits(v.Args[i], depth+1) }
	upTo := func(highest uint64) uint64 { return (1<<bits.Len64(highest) - 1) & all }
	switch v.Op {
	case ir.OpAnd:
		return of(0) & of(1)
	case ir.OpOr, ir.OpXor:
		return of(0) | of(1)
	case ir.OpSelect:
		return of(1) | of(2)
	case ir.OpZExt, ir.OpTrunc:
		return of(0) & all
	case ir.OpShl:
		if v.Args[1].IsConst() {
			return of(0) << v.Args[1].Imm & all
		}
	case ir.OpLShr:
		if v.Args[1].IsConst() {
			return of(0) >> v.Args[1].Imm
		}
	case ir.OpAdd:
		if x, y := of(0), of(1); x+y >= x {
			return upTo(x+y) &^ ((x|y)&-(x|y) - 1)
		}
	case ir.OpMul:
		if x, y := of(0), of(1); x|y < 1<<32 {
			return upTo(x*y) &^ ((x&-x)*(y&-y) - 1)
		}
	case ir.OpUMin:
		return upTo(min(of(0), of(1)))
	case ir.OpURem:
		if v.Args[1].IsConst() && v.Args[1].Imm > 0 {
			return upTo(v.Args[1].Imm - 1)
		}
	case ir.OpF32ToF16:
		return 0xFFFF
	case ir.OpCountBits:
		return 0x7F
	}
	return all
}

func isPowerOfTwo(c *ir.Value) bool { return c.IsConst() && bits.OnesCount64(c.Imm) == 1 }

func (e *emitter) log2(c *ir.Value) *ir.Value {
	return e.m.Const(c.Type, uint64(bits.TrailingZeros64(c.Imm)))
}

func isNonNegative(v *ir.Value) bool { return possibleBits(v, 0) <= v.Type.Mask()>>1 }

// foldInteger simplifies an operation on two or three integers or Bools.
func (e *emitter) foldInteger(op ir.Op, x, y, z *ir.Value) *ir.Value {
	switch op {
	case ir.OpAdd:
		return e.foldAdd(x, y)
	case ir.OpSub:
		return e.foldSub(x, y)
	case ir.OpMul:
		return e.foldMul(x, y)
	case ir.OpSDiv, ir.OpUDiv, ir.OpSRem, ir.OpURem:
		return e.foldDivision(op, x, y)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return e.foldShift(op, x, y)
	case ir.OpAnd:
		return e.foldAnd(x, y)
	case ir.OpOr:
		return e.foldOr(x, y)
	case ir.OpXor:
		return e.foldXor(x, y)
	case ir.OpSMad, ir.OpUMad:
		if y.IsConst() && (y.Imm <= 1 || x.IsConst()) || isConst(z, 0) {
			return e.binary(ir.OpAdd, e.binary(ir.OpMul, x, y), z)
		}
	case ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax:
		switch {
		case x == y, op == ir.OpUMax && isConst(y, 0), op == ir.OpUMin && y.IsConst() && possibleBits(x, 0) <= y.Imm:
			return x
		}
		return e.gatherConstants(op, x, y)
	}
	return nil
}

// gatherConstants turns (a op c1) op c2 into a op (c1 op c2).
func (e *emitter) gatherConstants(op ir.Op, x, y *ir.Value) *ir.Value {
	if a, c, ok := withConstant(x, op); ok && y.IsConst() {
		return e.binary(op, a, e.binary(op, c, y))
	}
	return nil
}

func (e *emitter) foldAdd(x, y *ir.Value) *ir.Value {
	switch {
	case isConst(y, 0):
		return x
	case x.Op == ir.OpSub && x.Args[1] == y:
		return x.Args[0]
	case y.Op == ir.OpSub && y.Args[1] == x:
		return y.Args[0]
	case x.Op == ir.OpSub && x.Args[0].IsConst() && (y.IsConst() || x.Args[0].Imm == 0):
		return e.binary(ir.OpSub, e.binary(ir.OpAdd, x.Args[0], y), x.Args[1])
	case y.Op == ir.OpSub && isConst(y.Args[0], 0):
		return e.binary(ir.OpSub, x, y.Args[1])
	}
	return e.gatherConstants(ir.OpAdd, x, y)
}

func (e *emitter) foldSub(x, y *ir.Value) *ir.Value {
	if y.IsConst() {
		return e.binary(ir.OpAdd, x, e.m.Const(y.Type, -y.Imm))
	}
	baseX, offsetX := splitOffset(x)
	baseY, offsetY := splitOffset(y)
	switch {
	case baseX == baseY:
		return e.m.Const(x.Type, offsetX-offsetY)
	case baseX == nil && offsetY != 0:
		return e.binary(ir.OpSub, e.m.Const(x.Type, offsetX-offsetY), baseY)
	case x.Op == ir.OpAdd && x.Args[0] == y:
		return x.Args[1]
	case x.Op == ir.OpAdd && x.Args[1] == y:
		return x.Args[0]
	case y.Op == ir.OpSub && y.Args[0] == x:
		return y.Args[1]
	case y.Op == ir.OpSub && y.Args[0].IsConst() && (x.IsConst() || y.Args[0].Imm == 0):
		return e.binary(ir.OpAdd, y.Args[1], e.binary(ir.OpSub, x, y.Args[0]))
	}
	return nil
}

func (e *emitter) foldMul(x, y *ir.Value) *ir.Value {
	if !y.IsConst() {
		return nil
	}
	if a, c, ok := withConstant(x, ir.OpShl); ok {
		return e.binary(ir.OpMul, a, e.binary(ir.OpShl, y, c))
	}
	switch {
	case y.Imm == 0:
		return y
	case x.Op == ir.OpMul && x.Args[1].IsConst():
		return e.gatherConstants(ir.OpMul, x, y)
	case isPowerOfTwo(y):
		return e.binary(ir.OpShl, x, e.log2(y))
	case isAllOnes(y):
		return e.binary(ir.OpSub, e.m.Const(x.Type, 0), x)
	}
	return nil
}

func (e *emitter) foldDivision(op ir.Op, x, y *ir.Value) *ir.Value {
	remainder := op == ir.OpSRem || op == ir.OpURem
	switch {
	case !y.IsConst():
	case y.Imm == 0:
		return e.m.Const(x.Type, ^uint64(0))
	case y.Imm == 1 && remainder:
		return e.m.Const(x.Type, 0)
	case y.Imm == 1:
		return x
	case op == ir.OpSDiv || op == ir.OpSRem:
		if y.Int() > 0 && isNonNegative(x) {
			return e.binary(op+1, x, y) // the unsigned operation
		}
	case isPowerOfTwo(y) && remainder:
		return e.binary(ir.OpAnd, x, e.m.Const(y.Type, y.Imm-1))
	case isPowerOfTwo(y):
		return e.binary(ir.OpLShr, x, e.log2(y))
	}
	return nil
}

func (e *emitter) foldShift(op ir.Op, x, y *ir.Value) *ir.Value {
	t := x.Type
	switch {
	case isConst(x, 0), isConst(y, 0):
		return x
	case op == ir.OpAShr && isNonNegative(x):
		return e.binary(ir.OpLShr, x, y)
	case !y.IsConst():
		return nil
	case y.Imm >= uint64(t.Bits):
		return e.binary(op, x, e.m.Const(t, y.Imm%uint64(t.Bits)))
	case op == ir.OpLShr && possibleBits(x, 0)>>y.Imm == 0, op == ir.OpShl && possibleBits(x, 0)<<y.Imm&t.Mask() == 0:
		return e.m.Const(t, 0)
	}
	if a, c, ok := withConstant(x, op); ok && op == ir.OpAShr {
		return e.binary(op, a, e.m.Const(t, min(c.Imm+y.Imm, uint64(t.Bits)-1)))
	}
	if a, c, ok := withConstant(x, ir.OpMul); ok && op == ir.OpShl {
		return e.binary(ir.OpMul, a, e.binary(op, c, y))
	}
	switch op {
	case ir.OpShl:
		return e.shortenField(x, int(y.Imm), t.Mask())
	case ir.OpLShr:
		return e.shortenField(x, -int(y.Imm), t.Mask())
	}
	return nil
}

func (e *emitter) foldAnd(x, y *ir.Value) *ir.Value {
	switch {
	case x == y, y.Op == ir.OpOr && (y.Args[0] == x || y.Args[1] == x):
		return x
	case y.Op == ir.OpAnd && (y.Args[0] == x || y.Args[1] == x):
		return y
	case isNot(y) && y.Args[0] == x:
		return e.m.Const(x.Type, 0)
	case !y.IsConst():
		return nil
	}
	switch possible := possibleBits(x, 0); {
	case possible&^y.Imm == 0:
		return x
	case possible&y.Imm == 0:
		return e.m.Const(x.Type, 0)
	}
	if x.Op == ir.OpOr || x.Op == ir.OpXor {
		for i, term := range x.Args {
			if possibleBits(term, 1)&y.Imm == 0 {
				return e.binary(ir.OpAnd, x.Args[1-i], y)
			}
		}
	}
	if _, c, ok := withConstant(x, ir.OpOr); ok && y.Imm&^c.Imm == 0 {
		return y
	}
	return e.shortenField(x, 0, y.Imm)
}

func (e *emitter) foldOr(x, y *ir.Value) *ir.Value {
	switch {
	case x == y, isConst(y, 0), y.Op == ir.OpAnd && (y.Args[0] == x || y.Args[1] == x):
		return x
	case y.IsConst() && possibleBits(x, 0)&^y.Imm == 0, y.Op == ir.OpOr && (y.Args[0] == x || y.Args[1] == x):
		return y
	case isNot(y) && y.Args[0] == x:
		return e.m.Const(x.Type, ^uint64(0))
	}
	if merged := e.mergeFields(x, y); merged != nil {
		return merged
	}
	return e.gatherConstants(ir.OpOr, x, y)
}

func (e *emitter) foldXor(x, y *ir.Value) *ir.Value {
	switch {
	case isConst(y, 0):
		return x
	case x == y:
		return e.m.Const(x.Type, 0)
	case isAllOnes(y) && x.Op.IsCompare() && (x.Op <= ir.OpFNe):
		return e.compare(opposite(x.Op), x.Args[0], x.Args[1])
	}
	return e.gatherConstants(ir.OpXor, x, y)
}
