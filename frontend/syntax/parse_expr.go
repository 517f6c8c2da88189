package syntax

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// The functions for binary operators take their first operand, already parsed,
// so that a caller can start with a name that might have been a type.

func (p *parser) expr() Expr { return p.comma(p.unary()) }

// value parses an expression that a comma ends.
func (p *parser) value() Expr { return p.assignment(p.unary()) }

// enclosed parses an expression in brackets, where > is an operator again.
func (p *parser) enclosed() Expr {
	outer := p.inAngles
	p.inAngles = false
	x := p.expr()
	p.inAngles = outer
	return x
}

// parenthesised parses (x) and returns x and the closing position.
func (p *parser) parenthesised() (Expr, source.Pos) {
	open := p.tok.Pos
	if !p.want(token.LParen) {
		return p.bad(open), open
	}
	return p.enclosed(), p.closing(token.RParen, open)
}

// operation consumes the current operator and makes its node, without Y.
func (p *parser) operation(x Expr) *Binary {
	b := p.binaries.new()
	b.at, b.Op, b.X = p.tok.Pos, p.tok.Kind, x
	p.countOperator()
	p.next()
	return b
}

func (p *parser) comma(x Expr) Expr {
	for x = p.assignment(x); p.tok.Kind == token.Comma; {
		b := p.operation(x)
		b.Y, x = p.value(), b
	}
	return x
}

func (p *parser) assignment(x Expr) Expr {
	if x = p.conditional(x); !p.tok.Kind.IsAssignment() {
		return x
	}
	b := p.operation(x)
	b.Y = p.value()
	return b
}

func (p *parser) conditional(x Expr) Expr {
	if p.tok.Kind.Precedence() > 0 {
		x = p.binary(x, 1)
	}
	if p.tok.Kind != token.Question {
		return x
	}
	p.countOperator()
	c := &Conditional{expr: exprAt(p.take()), Cond: x, Then: p.enclosed()}
	if p.want(token.Colon) {
		c.Else = p.value()
	} else {
		c.Else = p.bad(p.lastEnd)
	}
	return c
}

// binary parses the operators that bind at least as tightly as precedence.
func (p *parser) binary(x Expr, precedence int) Expr {
	for {
		level := p.tok.Kind.Precedence()
		if level < precedence || p.inAngles && p.atClosingAngle() {
			return x
		}
		b := p.operation(x)
		if b.Y = p.unary(); p.tok.Kind.Precedence() > level {
			b.Y = p.binary(b.Y, level+1)
		}
		x = b
	}
}

func (p *parser) unary() Expr {
	switch t := p.tok; t.Kind {
	case token.Ident:
		if w := p.nameInfo(t.Name).word; w == wordReserved {
			return p.reserved()
		} else if w == wordDecltype && p.contextualType() {
			return p.postfix(p.decltype())
		}
		fallthrough
	case token.ColonColon, token.Operator:
		x, _ := p.name(false)
		return p.postfix(x)
	case token.Number, token.Char, token.True, token.False:
		x := p.literals.new()
		x.at, x.Text, x.Kind = t.Pos, t.Name, t.Kind
		p.next()
		return p.postfix(x)
	case token.String:
		return p.postfix(p.stringLiteral())
	case token.This:
		return p.postfix(&This{exprAt(p.take())})
	}
	p.enter()
	x := p.nestedUnary()
	p.leave()
	return x
}

// nestedUnary parses the operands that hold other operands.
func (p *parser) nestedUnary() Expr {
	switch t := p.tok; t.Kind {
	case token.LParen:
		return p.parenOrCast()
	case token.Add, token.Sub, token.Not, token.Tilde, token.Inc, token.Dec:
		x := p.unaries.new()
		x.at, x.Op = p.take(), t.Kind
		x.X = p.unary()
		return x
	case token.Sizeof:
		if p.next(); p.tok.Kind != token.LParen {
			return &Sizeof{expr: exprAt(t.Pos), X: p.unary()}
		}
		x, _ := p.paren()
		return &Sizeof{expr: exprAt(t.Pos), X: p.postfix(x)}
	case token.Unsigned, token.Signed, token.Typename:
		x, _ := p.typeName()
		return p.postfix(x)
	case token.Mul, token.And:
		p.errorf(t.Pos, "operator is not supported: HLSL has no pointers")
		p.next()
		p.unary()
	default:
		p.errorf(t.Pos, "expected expression")
	}
	return p.bad(p.tok.Pos)
}

// paren parses a type or an expression in parentheses.
func (p *parser) paren() (x *Paren, isType bool) {
	outer := p.inAngles
	p.inAngles = false
	x = p.parens.new()
	x.at = p.take()
	if x.X, isType = p.typeOrOperand(); !isType {
		x.X = p.comma(x.X)
	}
	p.inAngles = outer
	x.Close = p.closing(token.RParen, x.at)
	return x, isType
}

func (p *parser) parenOrCast() Expr {
	x, isType := p.paren()
	if !isType {
		// An operand cannot follow an expression, so a name here is meant as a type.
		if p.tok.Kind != token.Ident && p.tok.Kind != token.Number || p.tok.Flags&token.LineStart != 0 || !isName(x.X) {
			return p.postfix(x)
		}
	}
	c := p.casts.new()
	c.at, c.Type = x.at, x.X
	if p.tok.Kind == token.LBrace {
		p.unsupported(p.tok.Pos, "compound literal")
		return p.bad(p.skipBraces())
	}
	c.X = p.unary()
	return c
}

func isName(x Expr) bool {
	switch x.(type) {
	case *Ident, *Scoped, *Instance:
		return true
	}
	return false
}

func (p *parser) postfix(x Expr) Expr {
	for {
		switch p.tok.Kind {
		case token.Dot:
			x = p.member(x)
		case token.LParen:
			call := p.calls.new()
			call.at, call.Fun = x.Pos(), x
			call.Args, call.Close = p.arguments()
			x = call
		case token.LBracket:
			p.enter()
			index := p.indexes.new()
			index.at, index.X = p.take(), x
			index.Index = p.enclosed()
			index.Close = p.closing(token.RBracket, index.at)
			x = index
			p.leave()
		case token.Inc, token.Dec:
			u := p.unaries.new()
			u.Op, u.Postfix, u.X = p.tok.Kind, true, x
			u.at, x = p.take(), u
		case token.Arrow:
			p.Diags.Errorf(p.tok.Pos, "operator is not supported: HLSL has no pointers").Fix(p.tok.Pos, p.tok.End(), ".")
			x = p.member(x)
		default:
			return x
		}
		p.countOperator()
	}
}

func (p *parser) member(x Expr) Expr {
	p.next()
	forced := p.got(token.Template)
	if p.tok.Kind == token.Ident && p.peek(1).Kind == token.ColonColon {
		name, _ := p.name(false)
		if scoped, ok := name.(*Scoped); ok {
			return &ScopedMember{expr: exprAt(scoped.at), X: x, Name: scoped}
		}
		p.errorf(name.Pos(), "a qualified member cannot have template arguments")
		return p.bad(name.Pos())
	}
	m := p.members.new()
	m.X = x
	m.at, m.Name = p.simpleName()
	if p.tok.Kind == token.Less && (forced || p.typeFollowsAngle() || p.nameInfo(m.Name).template && p.argumentsThenCall()) {
		return p.instance(m)
	}
	return m
}

// arguments parses the parenthesised arguments of a call or an attribute.
func (p *parser) arguments() ([]Expr, source.Pos) {
	p.enter()
	open, mark, outer := p.take(), p.exprs.mark(), p.inAngles
	p.inAngles = false
	for more := p.tok.Kind != token.RParen; more; more = p.got(token.Comma) {
		p.exprs.add(p.value())
	}
	p.inAngles = outer
	p.leave()
	return p.exprs.since(mark), p.closing(token.RParen, open)
}

func (p *parser) stringLiteral() *String {
	x := &String{expr: exprAt(p.tok.Pos)}
	var value strings.Builder
	for ; p.tok.Kind == token.String; p.next() {
		x.Parts = append(x.Parts, p.tok)
		value.WriteString(Unquote(p.text()))
	}
	x.Value = value.String()
	return x
}

// initializer parses a value or a list in braces.
func (p *parser) initializer() Expr {
	p.operators = 0
	if p.tok.Kind != token.LBrace {
		return p.value()
	}
	p.enter()
	x, mark := &InitList{expr: exprAt(p.take())}, p.exprs.mark()
	for p.tok.Kind != token.RBrace {
		if p.exprs.add(p.initializer()); !p.got(token.Comma) {
			break
		}
	}
	x.Elems, x.Close = p.exprs.since(mark), p.closing(token.RBrace, x.at)
	p.leave()
	return x
}
