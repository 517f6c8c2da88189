package syntax

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

func (p *parser) block() *Block {
	b, mark, outer := p.blocks.new(), p.stmts.mark(), p.openScope()
	b.at = p.take()
	for p.recovering = false; p.tok.Kind != token.RBrace && p.tok.Kind != token.EOF; {
		before := p.tok.Pos
		if p.statement(); p.tok.Pos == before && p.tok.Kind != token.EOF {
			p.next()
		}
	}
	p.closeScope(outer)
	b.Stmts, b.Close = p.stmts.since(mark), p.closing(token.RBrace, b.at)
	return b
}

// substatement parses the body of an if or a loop, as one node.
func (p *parser) substatement() Stmt {
	if p.tok.Kind == token.LBrace {
		p.enter()
		defer p.leave()
		return p.block()
	}
	pos, mark, outer := p.tok.Pos, p.stmts.mark(), p.openScope()
	for labelled := true; labelled; {
		labelled = p.tok.Kind == token.Case || p.tok.Kind == token.Default
		p.statement()
	}
	p.closeScope(outer)
	if p.stmts.mark() == mark+1 {
		s := p.stmts.stack[mark]
		p.stmts.stack = p.stmts.stack[:mark]
		return s
	}
	return &Block{stmt: stmtAt(pos), Stmts: p.stmts.since(mark), Close: p.lastEnd - 1}
}

// statement adds a statement to the current list, or several if it declares several names.
func (p *parser) statement() {
	p.enter()
	p.operators = 0
	if p.tok.Kind != token.LBracket {
		p.plainStatement(nil)
	} else {
		pos, mark := p.tok.Pos, p.stmts.mark()
		attrs := p.attributes(nil)
		if p.plainStatement(attrs); p.stmts.mark() > mark {
			s := &p.stmts.stack[mark]
			if _, isDecl := (*s).(Decl); !isDecl {
				*s = &Attributed{stmt: stmtAt(pos), Attrs: attrs, Stmt: *s}
			}
		}
	}
	p.leave()
}

// plainStatement parses a statement after its attributes, which it uses only for a declaration.
func (p *parser) plainStatement(attrs []*Attribute) {
	var s Stmt
	switch t := p.tok; t.Kind {
	case token.LBrace:
		s = p.block()
	case token.Semicolon:
		s = &Empty{stmtAt(p.take())}
	case token.If:
		s = p.ifChain()
	case token.For, token.While, token.Do:
		s = p.loop()
	case token.Switch:
		s = p.switchStatement()
	case token.Case, token.Default:
		c := &Case{stmt: stmtAt(p.take())}
		if t.Kind == token.Case {
			c.Value = p.conditional(p.unary())
		}
		if p.want(token.Colon) && p.tok.Kind == token.RBrace {
			p.Diags.Errorf(p.lastEnd, "label at end of compound statement: expected statement")
		}
		s = c
	case token.Break, token.Continue, token.Discard:
		s = &Jump{stmt: stmtAt(p.take()), Keyword: t.Kind}
		p.semicolon("statement")
	case token.Return:
		r := p.returns.new()
		if r.at = p.take(); p.tok.Kind != token.Semicolon {
			r.X = p.expr()
		}
		p.semicolon("return statement")
		s = r
	case token.Typedef, token.Using, token.StaticAssert, token.Template, token.Namespace, token.Cbuffer, token.Tbuffer:
		p.declaration(inFunction, attrs)
		return
	default:
		p.simpleStatement(attrs)
		return
	}
	p.stmts.add(s)
}

// simpleStatement adds declarations of variables, or an expression statement.
func (p *parser) simpleStatement(attrs []*Attribute) {
	pos, s := p.tok.Pos, specifier{attrs: attrs}
	if p.word() == wordStaticAssert {
		p.declaration(inFunction, attrs)
	} else if x := p.specifierOrExpr(&s); x == nil {
		p.declarators(&s, inFunction)
	} else {
		stmt := p.exprStmts.new()
		stmt.at, stmt.X = pos, x
		p.stmts.add(stmt)
		p.semicolon("expression")
	}
}

// specifierOrExpr parses the specifier of a declaration into s and returns nil,
// or else parses an expression.
func (p *parser) specifierOrExpr(s *specifier) Expr {
	pos, kind := p.tok.Pos, p.tok.Kind
	if startsType(kind) || kind == token.Ident && p.contextualType() {
		p.specifier(s)
		return nil
	}
	if kind != token.Ident && kind != token.ColonColon || p.word() == wordReserved {
		return p.expr()
	}
	s.typ, s.sym = p.name(false)
	var declares bool
	switch p.tok.Kind {
	case token.Ident: // even if the name is unknown, unless a semicolon seems to be missing
		declares = s.sym.kind.isType() || p.tok.Flags&token.LineStart == 0 || p.peek(1).Kind == token.Semicolon
	case token.LParen: // T (x); declares x
		declares = s.sym.kind.isType() && p.peek(1).Kind == token.Ident && p.peek(2).Kind == token.RParen &&
			(p.peek(3).Kind == token.Semicolon || p.peek(3).Kind == token.Assign || p.peek(3).Kind == token.LBracket)
	case token.LBracket:
		declares = s.sym.kind.isType() || p.peek(1).Kind == token.LBracket
	case token.Dot:
	default:
		declares = s.sym.kind.isType()
	}
	if declares {
		p.finishSpecifier(s, pos)
		return nil
	}
	return p.comma(p.postfix(s.typ))
}

// condition parses an expression, or the declaration of a variable to test.
func (p *parser) condition() (*Var, Expr) {
	var s specifier
	mark := p.stmts.mark()
	if x := p.specifierOrExpr(&s); x != nil {
		return nil, x
	}
	v := p.variable(&s, p.declarator(), inFunction)
	if v.Init == nil || p.stmts.mark() > mark {
		p.errorf(v.at, "a condition must be an expression or a variable with an initializer")
		p.stmts.stack = p.stmts.stack[:mark]
		return nil, p.bad(v.at)
	}
	return v, p.ident(v.at, v.Name)
}

func (p *parser) parenthesisedCondition() (v *Var, cond Expr) {
	open := p.tok.Pos
	if !p.want(token.LParen) {
		return nil, p.bad(open)
	}
	v, cond = p.condition()
	p.closing(token.RParen, open)
	return v, cond
}

// ifChain parses an if statement. A chain of else-ifs does not count as nesting.
func (p *parser) ifChain() Stmt {
	outer := p.openScope()
	first := p.ifs.new()
	for s, length := first, 1; ; length++ {
		if length > MaxChain {
			p.giveUp("else-if chain has more than %d branches", MaxChain)
		}
		s.at, p.operators = p.take(), 0
		s.Var, s.Cond = p.parenthesisedCondition()
		if s.Then = p.substatement(); !p.got(token.Else) {
			break
		}
		if p.tok.Kind != token.If {
			s.Else = p.substatement()
			break
		}
		next := p.ifs.new()
		s.Else, s = next, next
	}
	p.closeScope(outer)
	return first
}

func (p *parser) loop() Stmt {
	s, outer := &Loop{Keyword: p.tok.Kind}, p.openScope()
	s.at = p.take()
	switch s.Keyword {
	case token.Do:
		if s.Body = p.substatement(); p.want(token.While) {
			s.Cond, _ = p.parenthesised()
		} else {
			s.Cond = p.bad(p.lastEnd)
		}
		p.semicolon("do/while statement")
	case token.While:
		s.Var, s.Cond = p.parenthesisedCondition()
		s.Body = p.substatement()
	default:
		if open := p.tok.Pos; p.want(token.LParen) {
			p.forClauses(s, open)
		}
		s.Body = p.substatement()
	}
	p.closeScope(outer)
	return s
}

func (p *parser) forClauses(s *Loop, open source.Pos) {
	if !p.got(token.Semicolon) {
		mark := p.stmts.mark()
		p.simpleStatement(p.attributes(nil))
		s.Init = p.stmts.since(mark)
	}
	if p.tok.Kind != token.Semicolon {
		s.Var, s.Cond = p.condition()
	}
	if p.want(token.Semicolon) && p.tok.Kind != token.RParen {
		s.Post = p.expr()
	}
	p.closing(token.RParen, open)
}

func (p *parser) switchStatement() Stmt {
	s, outer := &Switch{stmt: stmtAt(p.take())}, p.openScope()
	s.Var, s.Tag = p.parenthesisedCondition()
	body := p.substatement()
	if s.Body, _ = body.(*Block); s.Body == nil {
		s.Body = &Block{stmt: stmtAt(body.Pos()), Stmts: []Stmt{body}, Close: p.lastEnd - 1}
	}
	p.closeScope(outer)
	return s
}
