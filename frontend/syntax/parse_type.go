package syntax

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

var warnRightAngles = diag.Kind{Name: "right-angle-brackets", Error: true}

func (p *parser) ident(pos source.Pos, name token.Name) *Ident {
	x := p.idents.new()
	x.at, x.Name = pos, name
	return x
}

// identifier consumes an identifier, or reports that there is none.
func (p *parser) identifier() (source.Pos, token.Name) {
	pos, name := p.tok.Pos, p.tok.Name
	if p.tok.Kind != token.Ident {
		p.errorf(pos, "expected identifier")
		return p.lastEnd, token.NoName
	}
	p.next()
	return pos, name
}

// simpleName consumes an identifier or the name of an operator.
func (p *parser) simpleName() (source.Pos, token.Name) {
	if p.tok.Kind != token.Operator {
		return p.identifier()
	}
	p.needs(target.HLSL2021, "operator overloading")
	pos, symbol := p.take(), p.text()
	switch kind := p.tok.Kind; {
	case kind == token.LParen || kind == token.LBracket:
		p.next()
		p.want(kind + 1)
		symbol += (kind + 1).String()
	case kind >= token.Not || kind == token.Comma || kind == token.Arrow:
		p.next()
	default:
		p.errorf(p.tok.Pos, "expected an operator")
	}
	return pos, p.Names.Intern("operator" + symbol)
}

// name parses a name with its qualifiers and template arguments, and classifies
// it. With mustBeType, any < opens template arguments.
func (p *parser) name(mustBeType bool) (Expr, symbol) {
	var x Expr
	var sym symbol
	if p.tok.Kind == token.ColonColon {
		sym.members = globalScope
	} else {
		pos, name := p.simpleName()
		if name == token.NoName {
			return p.bad(pos), sym
		}
		x, sym = p.ident(pos, name), p.lookup(name, p.tok.Kind == token.ColonColon)
	}
	for forced := false; ; {
		if p.tok.Kind == token.Less && (mustBeType || forced || sym.kind.isTemplate() || p.typeFollowsAngle()) {
			x = p.instance(x)
		}
		if p.tok.Kind != token.ColonColon {
			return x, sym
		}
		p.countOperator()
		p.next()
		forced = p.got(token.Template)
		pos, name := p.simpleName()
		x, sym = &Scoped{expr: exprAt(pos), Name: name, Scope: x}, p.lookupIn(sym.members, name)
	}
}

// typeFollowsAngle reports whether the current < is followed by what can only
// be a type, which makes it open template arguments whatever precedes it.
func (p *parser) typeFollowsAngle() bool {
	for n := 1; n < windowSize-2; n += 2 {
		t := p.peek(n)
		if t.Kind != token.Ident {
			return startsType(t.Kind)
		}
		after := p.peek(n + 1).Kind
		if after == token.ColonColon {
			continue
		}
		info := p.nameInfo(t.Name)
		if after == token.LParen || !info.declared && !info.builtin.isType() {
			return false
		}
		if n == 1 && after != token.Less {
			return p.lookup(t.Name, false).kind.isType()
		}
		return p.argumentsThenCall()
	}
	return false
}

// argumentsThenCall reports whether the current < has a matching > that is
// followed by a parenthesis.
func (p *parser) argumentsThenCall() bool {
	angles, parens := 1, 0
	for n := 1; n < windowSize; n++ {
		switch kind := p.peek(n).Kind; {
		case kind == token.LParen || kind == token.LBracket:
			parens++
		case kind == token.RParen || kind == token.RBracket:
			parens--
		case kind == token.Semicolon || kind == token.EOF || parens < 0:
			return false
		case parens > 0:
		case kind == token.AndAnd || kind == token.OrOr || kind == token.Question:
			return false
		case kind == token.Less:
			angles++
		case kind == token.Greater:
			angles--
		case kind == token.Shr:
			angles -= 2
		}
		if angles <= 0 {
			return p.peek(n+1).Kind == token.LParen
		}
	}
	return false
}

// instance parses the template arguments after x.
func (p *parser) instance(x Expr) Expr {
	p.enter()
	open, mark, outer := p.take(), p.exprs.mark(), p.inAngles
	p.inAngles = true
	for more := !p.atClosingAngle(); more; more = p.got(token.Comma) {
		p.exprs.add(p.typeOrValue())
	}
	p.inAngles = outer
	p.leave()
	return &Instance{expr: exprAt(x.Pos()), X: x, Args: p.exprs.since(mark), Close: p.closingAngle(open)}
}

func (p *parser) atClosingAngle() bool { return p.tok.Kind == token.Greater || p.tok.Kind == token.Shr }

// closingAngle consumes a >, which may be the start of a longer token.
func (p *parser) closingAngle(open source.Pos) source.Pos {
	pos := p.tok.Pos
	switch p.tok.Kind {
	case token.Greater:
		return p.take()
	case token.Shr:
		if p.Language < target.HLSL202x {
			p.Diags.Warnf(warnRightAngles, pos, "a space is required between consecutive right angle brackets (use '> >')").Fix(pos, pos+2, "> >")
		}
		p.tok.Kind = token.Greater
	case token.GreaterEq:
		p.tok.Kind = token.Assign
	case token.ShrAssign:
		p.tok.Kind = token.GreaterEq
	default:
		p.errorf(pos, "expected '>'").Notef(open, "to match this '<'")
		return p.lastEnd - 1
	}
	p.tok.Pos, p.tok.Len, p.lastEnd = pos+1, p.tok.Len-1, pos+1
	return pos
}

// typeOrValue parses a template argument.
func (p *parser) typeOrValue() Expr {
	x, isType := p.typeOrOperand()
	if isType {
		return x
	}
	return p.conditional(x)
}

// typeOrOperand parses a type if one stands here, and otherwise the first
// operand of an expression.
func (p *parser) typeOrOperand() (x Expr, isType bool) {
	switch {
	case startsType(p.tok.Kind) || p.tok.Kind == token.Ident && p.contextualType():
		x, _ = p.typeName()
	case p.tok.Kind == token.Ident && p.word() != wordReserved || p.tok.Kind == token.ColonColon:
		var sym symbol
		if x, sym = p.name(false); !sym.kind.isType() {
			return p.postfix(x), false
		}
		if mods := p.trailingModifiers(); mods != 0 {
			x = &Modified{expr: exprAt(x.Pos()), Mods: mods, Type: x}
		}
		x = p.arrayBounds(x)
	default:
		return p.unary(), false
	}
	if p.tok.Kind == token.LParen || p.tok.Kind == token.Dot {
		return p.postfix(x), false
	}
	return x, true
}

// keywordModifiers gives the modifier that each keyword stands for.
var keywordModifiers = [token.Ident]Modifiers{
	token.Const: Const, token.Static: Static, token.Extern: Extern, token.Uniform: Uniform, token.Volatile: Volatile,
	token.Inline: Inline, token.Export: Export, token.Groupshared: GroupShared, token.Shared: Shared,
	token.In: In, token.Out: Out, token.Inout: In | Out, token.RowMajor: RowMajor, token.ColumnMajor: ColumnMajor,
	token.Snorm: Snorm, token.Unorm: Unorm, token.Unsigned: Unsigned, token.Signed: Signed,
	token.Nointerpolation: NoInterpolation, token.Noperspective: NoPerspective,
}

// startsType reports whether a keyword can only start a type.
func startsType(kind token.Kind) bool {
	switch kind {
	case token.Struct, token.Class, token.Interface, token.Enum, token.Typename:
		return true
	}
	return kind < token.Ident && keywordModifiers[kind] != 0
}

// contextualType reports whether the current identifier starts a type in the
// role of a keyword.
func (p *parser) contextualType() bool {
	w := p.word()
	return w >= wordModifier && p.modifier() != 0 || w == wordDecltype && p.peek(1).Kind == token.LParen
}

// modifier returns the modifier that the current token is, if any. A word such
// as "sample" is one only if a type follows.
func (p *parser) modifier() Modifiers {
	if p.tok.Kind < token.Ident {
		return keywordModifiers[p.tok.Kind]
	}
	w := p.word()
	if w < wordModifier {
		return 0
	}
	if next := p.peek(1).Kind; !next.IsWord() && next != token.ColonColon {
		return 0
	}
	if p.lookup(p.tok.Name, false).kind != ValueName && !p.peek(2).Kind.IsWord() {
		return 0
	}
	return 1 << (w - wordModifier)
}

func (p *parser) modifiers(mods Modifiers) Modifiers {
	for m := p.modifier(); m != 0; m = p.modifier() {
		if mods&m&(In|Out) != 0 {
			p.Diags.Errorf(p.tok.Pos, "duplicate HLSL parameter usage '%s'", p.text())
		}
		if m == Signed {
			p.Diags.Errorf(p.tok.Pos, "'signed' is a reserved keyword in HLSL")
		}
		mods |= m
		p.next()
	}
	return mods
}

// trailingModifiers parses the modifiers after a type, where only C's may stand.
func (p *parser) trailingModifiers() (mods Modifiers) {
	for p.tok.Kind < token.Ident && keywordModifiers[p.tok.Kind] != 0 {
		m := keywordModifiers[p.tok.Kind]
		if !m.Has(Const | Volatile | Static | Extern | Inline | Unsigned | Signed) {
			p.Diags.Errorf(p.tok.Pos, "modifiers must appear before type")
		}
		mods |= m
		p.next()
	}
	return mods
}

// specifier is the part of a declaration before its names.
type specifier struct {
	attrs []*Attribute
	mods  Modifiers
	typ   Expr
	sym   symbol
	// typedef says that the keyword stands somewhere in it.
	typedef bool
}

// specifier parses modifiers and a type into s. A struct or enum that it
// defines is added to the current list of statements.
func (p *parser) specifier(s *specifier) {
	pos := p.tok.Pos
	for s.mods = p.modifiers(s.mods); p.tok.Kind == token.LBracket || p.tok.Kind == token.Typedef; s.mods = p.modifiers(s.mods) {
		s.attrs = p.attributes(s.attrs)
		s.typedef = p.got(token.Typedef) || s.typedef
	}
	switch kind := p.tok.Kind; {
	case s.mods.Has(Unsigned|Signed) && (kind != token.Ident || !p.lookup(p.tok.Name, false).kind.isType()):
		s.typ = p.ident(pos, p.Names.Intern("int"))
	case kind == token.Struct || kind == token.Class || kind == token.Interface:
		s.typ, s.sym = p.structure(p.scope, TypeName)
	case kind == token.Enum:
		s.typ, s.sym = p.enum()
	case kind == token.Typename:
		x := &Elaborated{expr: exprAt(p.take()), Keyword: kind}
		x.Name, s.sym = p.name(true)
		s.typ = x
	case p.word() == wordDecltype:
		s.typ = p.decltype()
	case p.word() == wordReserved:
		s.typ = p.reserved()
	case kind == token.Ident || kind == token.ColonColon:
		s.typ, s.sym = p.name(true)
	default:
		p.errorf(p.tok.Pos, "expected a type")
		s.typ = p.bad(p.tok.Pos)
	}
	p.finishSpecifier(s, pos)
}

// finishSpecifier parses what may follow the type of a specifier that starts at pos.
func (p *parser) finishSpecifier(s *specifier, pos source.Pos) {
	if s.mods |= p.trailingModifiers(); p.tok.Kind == token.LBracket && p.peek(1).Kind == token.LBracket {
		s.attrs = p.attributes(s.attrs)
	}
	s.typedef = p.got(token.Typedef) || s.typedef
	if sign := s.mods & (Unsigned | Signed); sign != 0 {
		s.typ, s.mods = &Modified{expr: exprAt(pos), Mods: sign, Type: s.typ}, s.mods&^sign
	}
}

func (p *parser) decltype() Expr {
	x := &Decltype{expr: exprAt(p.take())}
	x.X, x.Close = p.parenthesised()
	return x
}

func (p *parser) reserved() *Bad {
	p.errorf(p.tok.Pos, "'%s' is a reserved keyword in HLSL", p.text())
	return p.bad(p.take())
}

// typeName parses a type that stands alone, as in a cast.
func (p *parser) typeName() (Expr, symbol) {
	pos, mark := p.tok.Pos, p.stmts.mark()
	var s specifier
	p.specifier(&s)
	if p.stmts.mark() > mark || s.typedef {
		p.errorf(pos, "a type cannot be defined here")
		p.stmts.stack, s.typ = p.stmts.stack[:mark], p.bad(pos)
	}
	if s.mods != 0 {
		s.typ = &Modified{expr: exprAt(pos), Mods: s.mods, Type: s.typ}
	}
	p.indirection()
	return p.arrayBounds(s.typ), s.sym
}

// indirection refuses pointers and references.
func (p *parser) indirection() {
	for {
		switch p.tok.Kind {
		case token.Mul:
			p.Diags.Errorf(p.take(), "pointers are unsupported in HLSL")
		case token.And, token.AndAnd:
			p.Diags.Errorf(p.take(), "references are unsupported in HLSL")
		default:
			return
		}
	}
}

// arrayBounds applies any bounds that follow to elem.
func (p *parser) arrayBounds(elem Expr) Expr {
	if p.tok.Kind != token.LBracket || p.peek(1).Kind == token.LBracket {
		return elem
	}
	p.enter()
	x := &Array{expr: exprAt(p.take())}
	if p.tok.Kind != token.RBracket {
		x.Len = p.enclosed()
	}
	x.Close = p.closing(token.RBracket, x.at)
	x.Elem = p.arrayBounds(elem)
	p.leave()
	return x
}
