package sema

import (
	"errors"
	"math"
	"strings"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Through HLSL 2021 a literal without a suffix has a type of its own, and so does an
// expression made only of such literals. Constants fold in 64 bits and take the type
// that their context gives them. Any other literal expression, such as
// "b ? 1 : 2" or "sqrt(2.0)", is settled when its context is known.

// number is the meaning of the text of a literal.
type number struct {
	value  constant.Value
	scalar types.Scalar
}

func (c *checker) literal(x *syntax.Literal) *Expr {
	if x.Kind == token.True || x.Kind == token.False {
		return c.constant(x.Pos(), types.Bool.Type(), constant.MakeBool(x.Kind == token.True))
	}
	entry := &c.names[x.Text]
	if entry.local == 0 {
		n, err := c.parseLiteral(x.Kind, c.text(x.Text))
		if err != nil {
			return c.fail(x.Pos(), "%s", err)
		}
		c.numbers = append(c.numbers, n)
		entry.local = int32(len(c.numbers))
	}
	n := c.numbers[entry.local-1]
	e := c.constant(x.Pos(), n.scalar.Type(), n.value)
	e.flags = isWritten
	return e
}

func (c *checker) parseLiteral(kind token.Kind, text string) (number, error) {
	if kind == token.Char {
		v, err := syntax.ParseChar(text)
		return number{constant.Value(v), types.Uint}, err
	}
	n, err := syntax.ParseNumber(text)
	if n.Sized && n.Suffix == syntax.SuffixH && !c.Target.Native16 {
		return number{}, errors.New("the floating-point suffix 'f16' requires -enable-16bit-types")
	}
	if n.IsFloat {
		s := c.floatLiteralKind(n.Suffix)
		return number{constant.MakeFloat(n.Float, s), s}, err
	}
	if n.Suffix != syntax.NoSuffix && c.before(target.HLSL202x) && !strings.Contains(strings.ToLower(text), "ll") {
		// Through HLSL 2021 a long has 32 bits.
		if n.Suffix == syntax.SuffixUL || n.Suffix == syntax.SuffixL && !n.Decimal {
			n.Suffix = syntax.SuffixU
		} else if n.Suffix == syntax.SuffixL {
			return number{constant.MakeInt(n.Int, types.Int), types.Int}, err
		}
	}
	s := c.intLiteralKind(n)
	return number{constant.MakeInt(n.Int, s), s}, err
}

func (c *checker) floatLiteralKind(suffix syntax.Suffix) types.Scalar {
	legacy := c.before(target.HLSL202x)
	switch {
	case suffix == syntax.SuffixL:
		return types.Double
	case suffix == syntax.SuffixH && c.Target.Native16:
		return types.Float16
	case suffix == syntax.SuffixH && !legacy:
		return types.Half
	case suffix == syntax.NoSuffix && legacy:
		return types.LitFloat
	}
	return types.Float
}

func (c *checker) intLiteralKind(n syntax.Number) types.Scalar {
	legacy := c.before(target.HLSL202x)
	switch {
	case n.Suffix == syntax.SuffixUL:
		return types.Uint64
	case n.Suffix == syntax.SuffixU && (legacy || n.Int <= math.MaxUint32):
		return types.Uint
	case n.Suffix == syntax.NoSuffix && legacy:
		return types.LitInt
	case n.Suffix == syntax.NoSuffix && n.Int <= math.MaxInt32:
		return types.Int
	case n.Suffix == syntax.NoSuffix && n.Int <= math.MaxUint32 && !n.Decimal:
		return types.Uint
	case n.Suffix == syntax.SuffixU || n.Int > math.MaxInt64 && !legacy:
		return types.Uint64
	}
	return types.Int64
}

// integerKind returns the first of int, uint and int64_t that holds a range.
func integerKind(least, most int64) types.Scalar {
	switch {
	case least >= math.MinInt32 && most <= math.MaxInt32:
		return types.Int
	case least >= 0 && most <= math.MaxUint32:
		return types.Uint
	}
	return types.Int64
}

// literalRange returns a range that holds zero and the integer constants within a
// literal expression.
func literalRange(e *Expr) (least, most int64) {
	if e == nil || e.Type.Scalar != types.LitInt {
		return 0, 0
	}
	if e.Kind == Const {
		return min(e.Value.Int(), 0), max(e.Value.Int(), 0)
	}
	// The range of an operation is kept, or a chain of them would take quadratic time.
	if known, ok := e.ref.(*[2]int64); ok {
		return known[0], known[1]
	}
	for _, operand := range append([]*Expr{e.X, e.Y}, e.Args...) {
		lo, hi := literalRange(operand)
		least, most = min(least, lo), max(most, hi)
	}
	if e.Kind == Unary && e.Op != token.Not || e.Kind == Binary && e.Op == token.Sub {
		least = min(least, -1)
	}
	if e.ref == nil {
		e.ref = &[2]int64{least, most}
	}
	return least, most
}

// naturalKind returns the scalar that e has when no context decides it.
func naturalKind(e *Expr) types.Scalar {
	switch e.Type.Scalar {
	case types.LitFloat:
		return types.Float
	case types.LitInt:
		return integerKind(literalRange(e))
	}
	return e.Type.Scalar
}

// concreteType returns the type that e has when no context decides it.
func (c *checker) concreteType(e *Expr) *types.Type {
	if !e.Type.Scalar.IsLiteral() {
		return e.Type
	}
	return c.types.WithScalar(e.Type, naturalKind(e))
}

// concrete settles e where no context decides its type.
func (c *checker) concrete(e *Expr) *Expr {
	if !e.Type.Scalar.IsLiteral() {
		return e
	}
	return c.settle(e, naturalKind(e))
}

// settle returns a literal expression with components of kind s.
func (c *checker) settle(e *Expr, s types.Scalar) *Expr {
	from := e.Type.Scalar
	switch {
	case from == s:
		return e
	case !from.IsLiteral():
		return c.coerce(e, c.types.WithScalar(e.Type, s))
	}
	switch e.Kind {
	case Const:
		e.Value = constant.Convert(e.Value, from, s)
	case Cond, Select:
		e.Args[0], e.Args[1] = c.settle(e.Args[0], s), c.settle(e.Args[1], s)
	case Swizzle, Index:
		e.X = c.settle(e.X, s)
	case Comma:
		e.Y = c.settle(e.Y, s)
	case Convert:
		if e.X = c.settle(e.X, s); e.X.Type == c.types.WithScalar(e.Type, s) {
			return e.X
		}
	default:
		return c.settleOperation(e, s)
	}
	e.Type = c.types.WithScalar(e.Type, s)
	if !s.IsLiteral() && e.Kind != Const {
		e.ref = nil
	}
	return e
}

// settleOperation settles arithmetic, which must keep its class and lose no range.
func (c *checker) settleOperation(e *Expr, s types.Scalar) *Expr {
	from, work := e.Type.Scalar, naturalKind(e)
	if s == types.Double && from == types.LitFloat && e.Kind != Intrinsic {
		work = s
	} else if s.IsInteger() && s.Bits() == 64 && from == types.LitInt {
		work = types.Int64
	}
	operand := func(x *Expr) *Expr {
		if x == nil || !x.Type.Scalar.IsLiteral() {
			return x
		}
		if x.Type.Scalar != from {
			return c.concrete(x)
		}
		return c.settle(x, work)
	}
	e.X, e.Y = operand(e.X), operand(e.Y)
	for i, arg := range e.Args {
		e.Args[i] = operand(arg)
	}
	e.Type = c.types.WithScalar(e.Type, work)
	if e.Kind != Intrinsic {
		e.ref = nil
	}
	if s.IsLiteral() {
		// An integer operation within a float one is complete; the conversion is not.
		return c.node(Convert, e.Pos, c.types.WithScalar(e.Type, s), e, nil)
	}
	return c.coerce(e, c.types.WithScalar(e.Type, s))
}
