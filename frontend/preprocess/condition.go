package preprocess

import (
	"cmp"
	"math"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
)

var warnUndef = diag.Kind{Name: "undef", Off: true}

// value is an integer in an #if: 64 bits, signed or not.
type value struct {
	bits     uint64
	unsigned bool
}

func truth(b bool) value {
	if b {
		return value{bits: 1}
	}
	return value{}
}

// evaluator evaluates the expression of an #if as it reads it. Its methods take
// live, which is false in an operand whose value does not count.
type evaluator struct {
	*Preprocessor
	tok    token.Token
	depth  int
	failed bool
}

// evaluate reads the rest of the directive as a condition.
func (p *Preprocessor) evaluate() bool {
	e := evaluator{Preprocessor: p}
	e.advance()
	v := e.conditional(true)
	if e.tok.Kind != token.EOF {
		e.fail("token is not a valid binary operator in a preprocessor subexpression")
	}
	return v.bits != 0 && !e.failed
}

func (e *evaluator) advance() { e.next(&e.tok) }

// fail reports the first error and skips to the end of the line.
func (e *evaluator) fail(message string) value {
	if !e.failed {
		e.diags.Errorf(e.tok.Pos, "%s", message)
	}
	for e.failed = true; e.tok.Kind != token.EOF; {
		e.raw(&e.tok)
	}
	return value{}
}

func (e *evaluator) expect(kind token.Kind) {
	if e.tok.Kind != kind {
		e.fail("expected '" + kind.String() + "' in preprocessor expression")
		return
	}
	e.advance()
}

func (e *evaluator) conditional(live bool) value {
	cond := e.binary(1, live)
	if e.tok.Kind != token.Question {
		return cond
	}
	e.depth++
	e.advance()
	then := e.conditional(live && cond.bits != 0)
	e.expect(token.Colon)
	result := e.conditional(live && cond.bits == 0)
	e.depth--
	if cond.bits != 0 {
		result.bits = then.bits
	}
	result.unsigned = result.unsigned || then.unsigned
	return result
}

func (e *evaluator) binary(precedence int, live bool) value {
	x := e.unary(live)
	for op := e.tok.Kind; op.Precedence() >= precedence; op = e.tok.Kind {
		e.advance()
		decided := op == token.AndAnd && x.bits == 0 || op == token.OrOr && x.bits != 0
		y := e.binary(op.Precedence()+1, live && !decided)
		if (op == token.Div || op == token.Rem) && y.bits == 0 {
			if live {
				return e.fail("division by zero in preprocessor expression")
			}
			y.bits = 1
		}
		x = apply(op, x, y)
	}
	return x
}

func apply(op token.Kind, x, y value) value {
	a, b, unsigned := x.bits, y.bits, x.unsigned || y.unsigned
	order := cmp.Compare(int64(a), int64(b))
	if unsigned {
		order = cmp.Compare(a, b)
	}
	switch op {
	case token.OrOr:
		return truth(a != 0 || b != 0)
	case token.AndAnd:
		return truth(a != 0 && b != 0)
	case token.Eq, token.NotEq:
		return truth(order == 0 == (op == token.Eq))
	case token.Less, token.GreaterEq:
		return truth(order < 0 == (op == token.Less))
	case token.Greater, token.LessEq:
		return truth(order > 0 == (op == token.Greater))
	case token.Shl:
		return value{a << b, x.unsigned}
	case token.Shr:
		if x.unsigned {
			return value{a >> b, true}
		}
		return value{bits: uint64(int64(a) >> b)}
	case token.Or:
		a |= b
	case token.Xor:
		a ^= b
	case token.And:
		a &= b
	case token.Add:
		a += b
	case token.Sub:
		a -= b
	case token.Mul:
		a *= b
	case token.Div, token.Rem:
		quotient := uint64(int64(a) / int64(b))
		if unsigned {
			quotient = a / b
		}
		if a -= quotient * b; op == token.Div {
			a = quotient
		}
	}
	return value{a, unsigned}
}

func (e *evaluator) unary(live bool) (v value) {
	if e.depth >= MaxNesting {
		return e.fail("preprocessor expression is nested too deeply")
	}
	switch kind := e.tok.Kind; kind {
	case token.Add, token.Sub, token.Not, token.Tilde:
		e.depth++
		e.advance()
		v = e.unary(live)
		e.depth--
		switch kind {
		case token.Sub:
			v.bits = -v.bits
		case token.Tilde:
			v.bits = ^v.bits
		case token.Not:
			v = truth(v.bits == 0)
		}
		return v
	case token.LParen:
		e.depth++
		for more := true; more; more = e.tok.Kind == token.Comma {
			e.advance()
			v = e.conditional(live)
		}
		e.depth--
		e.expect(token.RParen)
		return v
	}
	if v = e.operand(live); !e.failed {
		e.advance()
	}
	return v
}

// operand returns the value of the operand that starts at the current token,
// and stays on its last token.
func (e *evaluator) operand(live bool) value {
	switch t, text := &e.tok, e.names.Text(e.tok.Name); {
	case t.Kind == token.Number && len(text) == 1: // most are 0 or 1
		return value{bits: uint64(text[0] - '0')}
	case t.Kind == token.Number:
		n, err := syntax.ParseNumber(text)
		if err != nil {
			return e.fail(err.Error())
		}
		if n.IsFloat {
			return e.fail("floating point literal in preprocessor expression")
		}
		return value{n.Int, n.Suffix == syntax.SuffixU || n.Suffix == syntax.SuffixUL || n.Int > math.MaxInt64}
	case t.Kind == token.Char:
		c, err := syntax.ParseChar(text)
		if err != nil {
			return e.fail(err.Error())
		}
		return value{bits: uint64(c)}
	case t.Kind == token.EOF:
		return e.fail("expected value in expression")
	case !t.Kind.IsWord():
		return e.fail("invalid token at start of a preprocessor expression")
	case text == "defined":
		return e.defined()
	case live && t.Kind == token.Ident:
		e.diags.Warnf(warnUndef, t.Pos, "'%s' is not defined, evaluates to 0", text)
	}
	return truth(e.tok.Kind == token.True)
}

func (e *evaluator) defined() value {
	e.raw(&e.tok)
	parenthesised := e.tok.Kind == token.LParen
	if parenthesised {
		e.raw(&e.tok)
	}
	if !e.tok.Kind.IsWord() {
		return e.fail("macro name must be an identifier")
	}
	v := truth(e.isDefined(e.tok))
	if parenthesised {
		if e.raw(&e.tok); e.tok.Kind != token.RParen {
			return e.fail("missing ')' after 'defined'")
		}
	}
	return v
}
