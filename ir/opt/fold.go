package opt

// Folding looks only at an instruction and its operands, and knows nothing of
// their other uses. So no rule here may add an instruction to what it replaces.

import "github.com/hlslc/hlslc/ir"

// arith returns the result of scalar arithmetic, by the cheapest means it knows.
func (e *emitter) arith(op ir.Op, t *ir.Type, args ...*ir.Value) *ir.Value {
	if op.IsCompound() {
		return e.expand(op, t, args)
	}
	if t.Kind == ir.KindVector { // see native.go
		return e.number(op, t, 0, 0, args...)
	}
	if op == ir.OpSelect {
		return e.foldSelect(args[0], args[1], args[2])
	}
	var operands [3]*ir.Value
	constants, undefined := 0, false
	for i, a := range args {
		operands[i] = a
		if a.ID == 0 {
			constants++
			undefined = undefined || a.IsUndef()
		}
	}
	own := operands[:len(args)]
	switch {
	case undefined:
		return e.foldUndefined(op, t, own)
	case constants == len(own):
		return e.foldConstants(op, t, own)
	}

	// Constants go on the right, and otherwise the older value on the left, so
	// that equal instructions look equal.
	if len(own) > 1 && uint32(own[0].ID-1) > uint32(own[1].ID-1) {
		if op.Has(ir.Commutative) {
			own[0], own[1] = own[1], own[0]
		} else if op.IsCompare() {
			op, own[0], own[1] = mirrored(op), own[1], own[0]
		}
	}
	var folded *ir.Value
	switch x, y := operands[0], operands[1]; {
	case op.IsConversion():
		folded = e.foldConversion(op, t, x)
	case op.IsCompare():
		folded = e.foldCompare(op, x, y)
	case x.Type.Kind == ir.KindFloat:
		folded = e.foldFloat(op, x, y, operands[2])
	case y != nil:
		folded = e.foldInteger(op, x, y, operands[2])
	}
	if folded != nil {
		return folded
	}
	return e.number(op, t, 0, 0, own...)
}

// foldUndefined gives an undefined operand the value that settles the result,
// where there is one. Otherwise the result is undefined too, so that it is
// reported if it reaches something that needs a value.
func (e *emitter) foldUndefined(op ir.Op, t *ir.Type, args []*ir.Value) *ir.Value {
	switch op {
	case ir.OpAnd, ir.OpMul, ir.OpZExt, ir.OpSExt, ir.OpShl, ir.OpLShr, ir.OpAShr, ir.OpUToF, ir.OpSToF:
		return e.m.Const(t, 0)
	case ir.OpOr:
		// Bit-fields are set one at a time into a word that starts undefined.
		if args[0].IsUndef() {
			return args[1]
		}
		return args[0]
	case ir.OpFMul:
		if isConst(args[0], 0) || isConst(args[1], 0) {
			return e.m.Const(t, 0)
		}
		fallthrough
	case ir.OpFAdd, ir.OpFSub:
		if args[0].ID != 0 || args[1].ID != 0 {
			return e.number(op, t, 0, 0, args...) // to be reported, if it is live
		}
	case ir.OpFMad:
		if isConst(args[0], 0) || isConst(args[1], 0) {
			return args[2]
		}
	}
	return e.m.Undef(t)
}

func isConst(v *ir.Value, bits uint64) bool { return v.IsConst() && v.Imm == bits }

func isAllOnes(v *ir.Value) bool { return isConst(v, v.Type.Mask()) }

func isNot(v *ir.Value) bool { return v.Op == ir.OpXor && isAllOnes(v.Args[1]) }

// withConstant matches x op c.
func withConstant(v *ir.Value, op ir.Op) (x, c *ir.Value, ok bool) {
	if v.Op == op && v.Args[1].IsConst() {
		return v.Args[0], v.Args[1], true
	}
	return nil, nil, false
}

// mirrored returns the comparison that holds with the operands exchanged.
func mirrored(op ir.Op) ir.Op {
	for _, less := range [...]ir.Op{ir.OpSLt, ir.OpULt, ir.OpFLt} {
		if op >= less && op < less+4 { // in the order < <= > >=
			return less + (op-less+2)%4
		}
	}
	return op
}

// opposite returns the comparison that holds when op does not, NaN aside.
func opposite(op ir.Op) ir.Op {
	for _, less := range [...]ir.Op{ir.OpSLt, ir.OpULt, ir.OpFLt} {
		if op >= less && op < less+4 {
			return less + 3 - (op - less)
		}
	}
	if op == ir.OpEq || op == ir.OpFEq {
		return op + 1
	}
	return op - 1
}

func (e *emitter) foldSelect(cond, x, y *ir.Value) *ir.Value {
	switch {
	case x == y, isConst(cond, 1), y.IsUndef():
		return x
	case cond.ID == 0, x.IsUndef():
		return y
	case isNot(cond):
		return e.foldSelect(cond.Args[0], y, x)
	case x.Op == ir.OpSelect && x.Args[0] == cond:
		return e.foldSelect(cond, x.Args[1], y)
	case y.Op == ir.OpSelect && y.Args[0] == cond:
		return e.foldSelect(cond, x, y.Args[2])
	case cond.Op == ir.OpEq && sameOperands(cond, x, y):
		return y
	case cond.Op == ir.OpNe && sameOperands(cond, x, y):
		return x
	}
	switch t := x.Type; {
	case t == ir.Bool:
		switch {
		case isConst(x, 1), x == cond:
			return e.binary(ir.OpOr, cond, y)
		case isConst(y, 0), y == cond:
			return e.binary(ir.OpAnd, cond, x)
		case isConst(x, 0) && isConst(y, 1):
			return e.not(cond)
		}
	case t.Kind == ir.KindInt && isConst(x, 1) && isConst(y, 0):
		return e.arith(ir.OpZExt, t, cond)
	}
	return e.number(ir.OpSelect, x.Type, 0, 0, cond, x, y)
}

func sameOperands(v, x, y *ir.Value) bool {
	return v.Args[0] == x && v.Args[1] == y || v.Args[0] == y && v.Args[1] == x
}

// constantChoice matches a value that is one of two constants, by a condition.
func (e *emitter) constantChoice(v *ir.Value) (cond, x, y *ir.Value, ok bool) {
	switch {
	case v.Op == ir.OpSelect && v.Args[1].IsConst() && v.Args[2].IsConst():
		return v.Args[0], v.Args[1], v.Args[2], true
	case v.Op == ir.OpZExt && v.Args[0].Type == ir.Bool:
		return v.Args[0], e.m.Const(v.Type, 1), e.m.Const(v.Type, 0), true
	case v.Op == ir.OpUToF && v.Args[0].Type == ir.Bool:
		return v.Args[0], e.m.ConstFloat(v.Type, 1), e.m.Const(v.Type, 0), true
	}
	return nil, nil, nil, false
}

func (e *emitter) foldConversion(op ir.Op, t *ir.Type, x *ir.Value) *ir.Value {
	if x.Type == t {
		return x
	}
	if cond, a, b, ok := e.constantChoice(x); ok && t != ir.F64 && t != ir.I64 {
		return e.choose(cond, e.arith(op, t, a), e.arith(op, t, b))
	}
	if (op == ir.OpZExt || op == ir.OpSExt) && isNarrowed(x, t, 0) {
		wide, spare := e.widened(x, t), e.m.Const(t, uint64(t.Bits-x.Type.Bits))
		if op == ir.OpZExt {
			return e.binary(ir.OpAnd, wide, e.m.Const(t, x.Type.Mask()))
		}
		return e.binary(ir.OpAShr, e.binary(ir.OpShl, wide, spare), spare)
	}
	switch {
	case op == ir.OpTrunc && isWidened(x, t):
		return e.binary(x.Op, e.arith(op, t, x.Args[0]), e.arith(op, t, x.Args[1]))
	case x.Op == ir.OpNonUniform:
		return e.number(x.Op, t, 0, 0, e.arith(op, t, x.Args[0]))
	case !x.Op.IsConversion():
		return nil
	}
	inner := x.Args[0]
	switch {
	case op == x.Op && op != ir.OpFTrunc, op == ir.OpSExt && x.Op == ir.OpZExt:
		return e.arith(x.Op, t, inner)
	case op == ir.OpTrunc && (x.Op == ir.OpZExt || x.Op == ir.OpSExt), op == ir.OpFTrunc && x.Op == ir.OpFExt:
		if inner.Type.Bits < t.Bits {
			return e.arith(x.Op, t, inner)
		}
		return e.arith(op, t, inner)
	case (op == ir.OpSToF || op == ir.OpUToF) && x.Op == ir.OpZExt:
		return e.arith(ir.OpUToF, t, inner)
	case op == ir.OpSToF && x.Op == ir.OpSExt:
		return e.arith(op, t, inner)
	}
	return nil
}

func (e *emitter) foldCompare(op ir.Op, x, y *ir.Value) *ir.Value {
	if cond, a, b, ok := e.constantChoice(x); ok && y.IsConst() {
		return e.choose(cond, e.compare(op, a, y), e.compare(op, b, y))
	}
	if known := e.implied(op, x, y); known != nil {
		return known
	}
	if x.Type.Kind == ir.KindFloat {
		if x.Op == ir.OpFNeg && y.IsConst() {
			return e.compare(mirrored(op), x.Args[0], e.arith(ir.OpFNeg, y.Type, y))
		}
		return nil
	}
	if x == y {
		zero := e.m.Const(x.Type, 0)
		return e.compare(op, zero, zero)
	}
	if !y.IsConst() {
		return nil
	}
	if result, ok := e.compareByRange(op, x, y); ok {
		return e.m.ConstBool(result)
	}
	switch {
	case op == ir.OpUGt && y.Imm == 0, op == ir.OpUGe && y.Imm == 1:
		return e.compare(ir.OpNe, x, e.m.Const(x.Type, 0))
	case op == ir.OpULe && y.Imm == 0, op == ir.OpULt && y.Imm == 1:
		return e.compare(ir.OpEq, x, e.m.Const(x.Type, 0))
	case op != ir.OpEq && op != ir.OpNe:
		return nil
	case x.Op == ir.OpAnd && isNarrowed(x, ir.I32, 0):
		return e.compare(op, e.arith(ir.OpZExt, ir.I32, x), e.m.Const(ir.I32, y.Imm))
	case x.Type == ir.Bool:
		if (op == ir.OpEq) == (y.Imm == 1) {
			return x
		}
		return e.not(x)
	case (x.Op == ir.OpSub || x.Op == ir.OpXor) && y.Imm == 0:
		return e.compare(op, x.Args[0], x.Args[1])
	}
	return nil
}

// compareByRange settles a comparison with a constant from x's zero bits.
func (e *emitter) compareByRange(op ir.Op, x, c *ir.Value) (result, ok bool) {
	possible := possibleBits(x, 0)
	if op == ir.OpEq || op == ir.OpNe {
		return op == ir.OpNe, c.Imm&^possible != 0
	}
	lowest, highest := ir.Value{Type: x.Type}, ir.Value{Type: x.Type, Imm: possible}
	if sign := x.Type.Mask() ^ x.Type.Mask()>>1; op <= ir.OpSGe {
		lowest.Imm, highest.Imm = possible&sign, possible&^sign
	}
	result = compareIntegers(op, &lowest, c)
	return result, result == compareIntegers(op, &highest, c)
}
