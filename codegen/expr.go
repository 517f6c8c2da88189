package codegen

import (
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// value evaluates e. The result is nil for void and for a string.
func (c *body) value(e *sema.Expr) *ir.Value {
	b := c.b
	switch e.Kind {
	case sema.Const:
		t := c.typeOf(e.Type)
		return b.Const(t, constantBits(t, e.Value))
	case sema.String:
		return nil
	case sema.Ref, sema.This, sema.Field, sema.Base, sema.Index, sema.Swizzle, sema.Contents, sema.Subscript, sema.Intrinsic:
		if e.Type.Kind == types.KindString {
			return nil
		}
		return c.load(c.place(e))
	case sema.Convert:
		if e.Type.IsVoid() {
			c.discard(e.X)
			return nil
		}
		x := c.value(e.X)
		b.Pos = e.Pos
		return c.convert(x, e.X.Type, e.Type)
	case sema.Construct:
		return c.constructNumeric(e)
	case sema.List:
		return c.list(e)
	case sema.Unary:
		x := c.value(e.X)
		b.Pos = e.Pos
		return c.unary(e.Op, x)
	case sema.Binary:
		x, y := c.value(e.X), c.value(e.Y)
		b.Pos = e.Pos
		return c.binary(e.Op, x, y, e.X.Type.Scalar)
	case sema.Logical:
		return c.logical(e)
	case sema.Cond:
		return c.conditional(e)
	case sema.Select:
		cond, x, y := c.value(e.X), c.value(e.Args[0]), c.value(e.Args[1])
		b.Pos = e.Pos
		return b.Select(cond, x, y)
	case sema.Comma:
		c.discard(e.X)
		return c.value(e.Y)
	case sema.Assign:
		p, x := c.assignmentOperands(e)
		b.Pos = e.Pos
		return c.store(p, x, e.X.Type)
	case sema.Update:
		p, y := c.assignmentOperands(e)
		b.Pos = e.Pos
		x := c.convert(c.load(p), e.X.Type, e.Y.Type)
		return c.store(p, c.convert(c.binary(e.Op, x, y, e.Y.Type.Scalar), e.Y.Type, e.X.Type), e.X.Type)
	case sema.IncDec:
		return c.step(e)
	case sema.Call:
		return c.call(e)
	}
	c.diags.Errorf(e.Pos, "an expression of type '%s' cannot be used as a value", e.Type)
	return b.Undef(c.typeOf(e.Type))
}

// assignmentOperands evaluates the two sides in dxc's order, which depends on the type.
func (c *body) assignmentOperands(e *sema.Expr) (place, *ir.Value) {
	if t := e.X.Type; t.IsAggregate() || t.IsMatrix() {
		return c.place(e.X), c.value(e.Y)
	}
	y := c.value(e.Y)
	return c.place(e.X), y
}

// discard evaluates e for its effects.
func (c *body) discard(e *sema.Expr) {
	if e.Kind != sema.Ref && e.Kind != sema.Heap && e.Kind != sema.View {
		c.place(e)
	}
}

func (c *body) unary(op token.Kind, x *ir.Value) *ir.Value {
	switch {
	case op != token.Sub:
		return c.b.Not(x)
	case x.Type.Scalar().Kind == ir.KindFloat:
		return c.b.Arith(ir.OpFNeg, x)
	}
	return c.b.Arith(ir.OpSub, c.b.Const(x.Type, 0), x)
}

// binaryOps gives the operation for each operator and class of operand.
var binaryOps = [...]struct{ signed, unsigned, float ir.Op }{
	token.Add:       {ir.OpAdd, ir.OpAdd, ir.OpFAdd},
	token.Sub:       {ir.OpSub, ir.OpSub, ir.OpFSub},
	token.Mul:       {ir.OpMul, ir.OpMul, ir.OpFMul},
	token.Div:       {ir.OpSDiv, ir.OpUDiv, ir.OpFDiv},
	token.Rem:       {ir.OpSRem, ir.OpURem, ir.OpFRem},
	token.Eq:        {ir.OpEq, ir.OpEq, ir.OpFEq},
	token.NotEq:     {ir.OpNe, ir.OpNe, ir.OpFNe},
	token.Less:      {ir.OpSLt, ir.OpULt, ir.OpFLt},
	token.LessEq:    {ir.OpSLe, ir.OpULe, ir.OpFLe},
	token.Greater:   {ir.OpSGt, ir.OpUGt, ir.OpFGt},
	token.GreaterEq: {ir.OpSGe, ir.OpUGe, ir.OpFGe},
	token.And:       {signed: ir.OpAnd, unsigned: ir.OpAnd},
	token.Or:        {signed: ir.OpOr, unsigned: ir.OpOr},
	token.Xor:       {signed: ir.OpXor, unsigned: ir.OpXor},
	token.Shl:       {signed: ir.OpShl, unsigned: ir.OpShl},
	token.Shr:       {signed: ir.OpAShr, unsigned: ir.OpLShr},
}

func (c *body) binary(operator token.Kind, x, y *ir.Value, operands types.Scalar) *ir.Value {
	b, op := c.b, binaryOps[operator].unsigned
	if operands.IsFloat() {
		op = binaryOps[operator].float
	} else if operands.IsSigned() {
		op = binaryOps[operator].signed
	}
	switch lowBits := uint64(x.Type.Scalar().Bits - 1); {
	case op.IsCompare():
		return b.Compare(op, x, y)
	case operator != token.Shl && operator != token.Shr:
	case y.IsConst():
		y = b.Const(y.Type, y.Imm&lowBits)
	default:
		y = b.Arith(ir.OpAnd, y, b.Const(y.Type, lowBits))
	}
	return b.Arith(op, x, y)
}

// step generates ++ or --.
func (c *body) step(e *sema.Expr) *ir.Value {
	b, p := c.b, c.place(e.X)
	b.Pos = e.Pos
	old := c.load(p)
	one := b.Const(old.Type, 1)
	if e.X.Type.Scalar.IsFloat() {
		one = b.ConstFloat(old.Type, 1)
	}
	stored := c.store(p, c.binary(e.Op, old, one, e.X.Type.Scalar), e.X.Type)
	if e.IsPostfix() {
		return old
	}
	return stored
}

func (c *body) constructNumeric(e *sema.Expr) *ir.Value {
	b, t := c.b, c.typeOf(e.Type)
	parts := make([]*ir.Value, 0, 16)
	for _, arg := range e.Args {
		x := c.value(arg)
		if x.Type == t {
			return x
		}
		for i := range x.Type.Parts() {
			parts = append(parts, b.Extract(x, i))
		}
	}
	if b.Pos = e.Pos; !t.HasComponents() {
		return parts[0]
	}
	return b.Construct(t, parts...)
}

// maxSpeculation is the depth of the deepest expression that is evaluated
// needlessly to save a branch.
const maxSpeculation = 3

// isCheap reports whether e is a little arithmetic on locals, which cannot fail.
func isCheap(e *sema.Expr, depth int) bool {
	switch {
	case e.Kind == sema.Const:
		return true
	case e.Kind == sema.Ref:
		return isLocal(e.Var()) && !byAddress(e.Var()) && e.Type.IsNumeric()
	case e.Kind == sema.Swizzle:
		return isCheap(e.X, depth)
	case depth == 0 || !e.Type.IsNumeric():
		return false
	case e.Kind == sema.Convert || e.Kind == sema.Unary:
		return isCheap(e.X, depth-1)
	case e.Kind == sema.Binary && e.Op != token.Div && e.Op != token.Rem || e.Kind == sema.Logical:
		return isCheap(e.X, depth-1) && isCheap(e.Y, depth-1)
	}
	return false
}

func (c *body) logical(e *sema.Expr) *ir.Value {
	b, x := c.b, c.value(e.X)
	isAnd := e.Op == token.AndAnd
	switch {
	case x.IsConst() && (x.Imm != 0) == isAnd:
		return c.value(e.Y)
	case x.IsConst():
		return x
	case !isCheap(e.Y, maxSpeculation):
	case isAnd:
		return b.Arith(ir.OpAnd, x, c.value(e.Y))
	default:
		return b.Arith(ir.OpOr, x, c.value(e.Y))
	}
	b.Pos = e.Pos
	result := c.spill(b.ConstBool(!isAnd))
	r := b.If(x)
	if !isAnd {
		b.Else(r)
	}
	b.Store(result, c.value(e.Y))
	b.End(r)
	return b.Load(result)
}

func (c *body) conditional(e *sema.Expr) *ir.Value {
	b, cond := c.b, c.value(e.X)
	if cond.IsConst() {
		return c.value(e.Args[1-cond.Imm])
	}
	if isCheap(e.Args[0], 1) && isCheap(e.Args[1], 1) {
		x, y := c.value(e.Args[0]), c.value(e.Args[1])
		b.Pos = e.Pos
		return b.Select(cond, x, y)
	}
	b.Pos = e.Pos
	var result place
	if !e.Type.IsVoid() {
		result.ptr = b.Var(c.typeOf(e.Type))
	}
	r := b.If(cond)
	for arm, arg := range e.Args {
		b.Arm(r, arm)
		if x := c.value(arg); result.ptr != nil {
			b.Store(result.ptr, x)
		}
	}
	b.End(r)
	return c.load(result)
}
