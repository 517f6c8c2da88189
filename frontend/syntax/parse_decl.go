package syntax

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

var (
	warnEffects    = diag.Kind{Name: "effects-syntax"}
	warnNoDeclared = diag.Kind{Name: "missing-declarations"}
)

// context is where a declaration stands.
type context uint8

const (
	inNamespace context = iota
	inStruct
	inFunction
	inParameters
)

// declarations adds declarations to the current list, up to a closing brace.
func (p *parser) declarations(where context) {
	for p.tok.Kind != token.RBrace && p.tok.Kind != token.EOF {
		before := p.tok.Pos
		p.recovering = false
		if p.declaration(where, p.attributes(nil)); p.tok.Pos == before && p.tok.Kind != token.EOF {
			p.next()
		}
	}
}

// body parses declarations in braces, and returns them and the closing position.
func (p *parser) body(where context) ([]Decl, source.Pos) {
	open, mark := p.tok.Pos, p.stmts.mark()
	if !p.want(token.LBrace) {
		return nil, p.lastEnd - 1
	}
	p.enter()
	p.declarations(where)
	p.leave()
	return p.declsFrom(mark), p.closing(token.RBrace, open)
}

// declaration adds the nodes of one declaration to the current list.
func (p *parser) declaration(where context, attrs []*Attribute) {
	p.operators = 0
	switch kind := p.tok.Kind; {
	case kind == token.Semicolon:
		p.next()
	case kind == token.Using:
		p.using(p.scope, TypeName)
	case kind == token.StaticAssert || p.word() == wordStaticAssert && p.peek(1).Kind == token.LParen:
		p.staticAssert()
	case where == inFunction && kind != token.Typedef, where == inStruct && (kind == token.Namespace || kind == token.Cbuffer || kind == token.Tbuffer):
		p.errorf(p.tok.Pos, "'%s' is not allowed here", kind)
		p.skipStatement()
	case kind == token.Template:
		if d := p.template(where, attrs, p.scope); d != nil {
			p.stmts.add(d)
		}
	case kind == token.Namespace || kind == token.Inline && p.peek(1).Kind == token.Namespace:
		p.namespace()
	case kind == token.Cbuffer || kind == token.Tbuffer:
		p.buffer(attrs)
	case p.word() == wordTechnique:
		p.Diags.Warnf(warnEffects, p.tok.Pos, "effect technique ignored - effect syntax is deprecated")
		for p.tok.Kind != token.LBrace && p.tok.Kind != token.EOF {
			p.next()
		}
		p.skipBraces()
	case p.word() == wordReserved && p.peek(1).Kind == token.Colon:
		p.reserved()
		p.next()
	default:
		s := specifier{attrs: attrs, mods: p.modifiers(0)}
		if where == inNamespace && (p.tok.Kind == token.Cbuffer || p.tok.Kind == token.Tbuffer) {
			p.buffer(attrs) // modifiers, such as the "shared" of effects, mean nothing here
			return
		}
		if p.tok.Kind != token.Operator {
			p.specifier(&s)
		}
		p.declarators(&s, where)
	}
}

func (p *parser) typedefs(s *specifier) {
	for more := true; more; more = p.got(token.Comma) {
		p.indirection()
		d := &Typedef{Mods: s.mods | p.pack}
		d.at, d.Name = p.identifier()
		d.Type = p.arrayBounds(s.typ)
		p.declare(p.scope, d.Name, symbol{TypeName, s.sym.members})
		p.stmts.add(d)
	}
	p.semicolon("typedef")
}

// declaredName is the name in a declarator.
type declaredName struct {
	pos         source.Pos
	name        token.Name
	annotations *Annotations // with its qualifier and template arguments
	members     scopeID      // of the qualifier
}

// declarator parses the name that a declarator declares.
func (p *parser) declarator() declaredName {
	d := declaredName{annotations: &p.none}
	p.indirection()
	if p.word() == wordReserved {
		d.pos = p.reserved().at
		return d
	}
	if open := p.tok.Pos; p.tok.Kind == token.LParen && p.peek(1).Kind == token.Ident {
		p.next()
		d.pos, d.name = p.identifier()
		p.closing(token.RParen, open)
		return d
	}
	var x Expr
	for {
		if d.pos, d.name = p.simpleName(); p.tok.Kind != token.Less && p.tok.Kind != token.ColonColon {
			return d
		}
		var sym symbol
		if x == nil {
			x, sym = p.ident(d.pos, d.name), p.lookup(d.name, p.tok.Kind == token.ColonColon)
		} else {
			x, sym = &Scoped{expr: exprAt(d.pos), Name: d.name, Scope: x}, p.lookupIn(d.members, d.name)
		}
		if p.tok.Kind == token.Less {
			if !sym.kind.isTemplate() || !p.nameInfo(d.name).declared {
				return d // an effect annotation follows
			}
			instance := p.instance(x).(*Instance)
			if x = instance; p.tok.Kind != token.ColonColon {
				a := p.annotate(&d.annotations)
				a.TemplateArgs, a.Specialized = instance.Args, true
				return d
			}
		}
		p.countOperator()
		p.next()
		p.annotate(&d.annotations).Scope, d.members = x, sym.members
	}
}

// declarators adds what is declared after a specifier, to the end of the declaration.
func (p *parser) declarators(s *specifier, where context) {
	switch _, bad := s.typ.(*Bad); {
	case bad:
		p.skipStatement()
		return
	case s.typ == nil:
		p.stmts.add(p.conversion(s, where))
		return
	case p.tok.Kind == token.Semicolon:
		p.declaresNothing(s)
		return
	case s.typedef:
		if where == inStruct {
			p.Diags.Errorf(s.typ.Pos(), "nested typedefs are not supported in HLSL")
		}
		p.typedefs(s)
		return
	case p.tok.Kind == token.LParen && where != inFunction && (p.peek(2).Kind != token.RParen || p.peek(3).Kind == token.LBrace):
		p.errorf(s.typ.Pos(), "HLSL requires a type specifier for all declarations")
		p.skipStatement()
		return
	}
	for more := true; more; more = p.got(token.Comma) {
		d := declaredName{pos: p.tok.Pos, annotations: &p.none}
		if where != inStruct || p.tok.Kind != token.Colon {
			if d = p.declarator(); d.name == token.NoName {
				p.skipStatement()
				return
			}
		}
		if p.tok.Kind != token.LParen {
			p.stmts.add(p.variable(s, d, where))
			continue
		}
		f := p.function(s, d, where)
		if p.stmts.add(f); f.Body != nil {
			p.recovering = p.tok.Kind == token.EOF
			return
		}
	}
	p.semicolon("declaration")
}

// declaresNothing ends a declaration that has no declarator.
func (p *parser) declaresNothing(s *specifier) {
	if defined, ok := s.typ.(*Defined); !ok {
		p.Diags.Warnf(warnNoDeclared, s.typ.Pos(), "declaration does not declare anything")
	} else if d, ok := defined.Decl.(*Struct); ok && s.attrs != nil {
		p.annotate(&d.Annotations).Attrs = append(s.attrs, d.Attrs...)
	}
	p.semicolon("declaration")
}

func (p *parser) variable(s *specifier, d declaredName, where context) *Var {
	v := p.vars.new()
	v.at, v.Name, v.Mods, v.Annotations = d.pos, d.name, s.mods|p.pack, d.annotations
	v.Type = p.arrayBounds(s.typ)
	if s.attrs != nil {
		p.annotate(&v.Annotations).Attrs = s.attrs
	}
	if v.Scope == nil {
		p.declare(p.scope, v.Name, symbol{})
	}
	p.annotations(&v.Annotations, where)
	switch {
	case p.tok.Kind == token.LBrace && where != inParameters:
		p.Diags.Warnf(warnEffects, p.tok.Pos,
			"effect state block ignored - effect syntax is deprecated. To use braces as an initializer use them with equal signs.")
		p.skipBraces()
	case !p.got(token.Assign):
	case p.word() == wordSamplerState && p.peek(1).Kind == token.LBrace:
		p.Diags.Warnf(warnEffects, p.tok.Pos, "effect sampler_state assignment ignored - effect syntax is deprecated")
		v.Init = &StateBlock{expr: exprAt(p.take()), Close: p.skipBraces()}
	default:
		v.Init = p.initializer()
		if where == inParameters {
			p.annotations(&v.Annotations, where)
		}
	}
	return v
}

// conversion parses "operator T()".
func (p *parser) conversion(s *specifier, where context) *Func {
	p.needs(target.HLSL2021, "operator overloading")
	d := declaredName{pos: p.take(), name: token.Name(token.Operator), annotations: &p.none}
	s.typ, _ = p.typeName()
	f := p.function(s, d, where)
	if f.Conversion = true; f.Body == nil {
		p.semicolon("declaration")
	}
	return f
}

func (p *parser) function(s *specifier, d declaredName, where context) *Func {
	f := p.funcs.new()
	f.at, f.Name, f.Mods, f.Result, f.Annotations = d.pos, d.name, s.mods|p.pack, s.typ, d.annotations
	if s.attrs != nil {
		p.annotate(&f.Annotations).Attrs = s.attrs
	}
	if _, defined := f.Result.(*Defined); defined {
		p.Diags.Errorf(f.Result.Pos(), "a type cannot be defined in the result type of a function")
	}
	if in := p.templateOwner(); in != 0 && f.Scope == nil {
		p.declare(in, f.Name, symbol{kind: ValueTemplateName})
	} else if f.Scope == nil && p.lookup(f.Name, false).kind.isType() {
		p.declare(p.scope, f.Name, symbol{})
	}
	outer := p.openScope()
	for in := d.members; in > globalScope; in = p.scopes[in].parent {
		p.show(p.scope, in)
	}
	f.Params, f.Close = p.parameters(where)
	f.Const = p.got(token.Const)
	f.Result = p.arrayBounds(f.Result)
	p.annotations(&f.Annotations, inNamespace)
	switch {
	case p.tok.Kind != token.LBrace:
	case where == inStruct:
		p.deferBody(f)
		p.scope = outer
		return f
	case where == inFunction:
		p.Diags.Errorf(p.tok.Pos, "function definition is not allowed here")
		fallthrough
	default:
		p.functionBody(f)
	}
	p.closeScope(outer)
	return f
}

func (p *parser) functionBody(f *Func) {
	p.enter()
	f.Body = p.block()
	p.leave()
}

func (p *parser) parameters(where context) ([]*Var, source.Pos) {
	open, mark := p.tok.Pos, p.params.mark()
	if !p.want(token.LParen) {
		return nil, open
	}
	if p.peek(1).Kind == token.RParen && p.text() == "void" {
		p.next()
	}
	for more := p.tok.Kind != token.RParen; more; more = p.got(token.Comma) {
		if p.tok.Kind == token.Ellipsis {
			p.unsupported(p.take(), "variadic arguments")
			break
		}
		if where == inFunction && !p.tok.Kind.IsWord() {
			p.errorf(p.tok.Pos, "expected parameter declarator: a variable is initialized with '='")
			break
		}
		p.params.add(p.parameter())
	}
	return p.params.since(mark), p.closing(token.RParen, open)
}

func (p *parser) parameter() *Var {
	var s specifier
	pos, mark := p.tok.Pos, p.stmts.mark()
	if p.specifier(&s); p.stmts.mark() > mark || s.typedef {
		p.errorf(pos, "a type cannot be defined in a parameter")
		p.stmts.stack, s.typ = p.stmts.stack[:mark], p.bad(pos)
	}
	p.indirection()
	d := declaredName{pos: pos, annotations: &p.none}
	if p.word() == wordReserved {
		p.reserved()
	} else if p.tok.Kind == token.Ident {
		d.pos, d.name = p.identifier()
	}
	return p.variable(&s, d, inParameters)
}

func (p *parser) buffer(attrs []*Attribute) {
	d := &Buffer{Keyword: p.tok.Kind, Annotations: &p.none}
	p.next()
	if d.at, d.Name = p.identifier(); attrs != nil {
		p.annotate(&d.Annotations).Attrs = attrs
	}
	p.annotations(&d.Annotations, inNamespace)
	d.Members, d.Close = p.body(inNamespace)
	p.stmts.add(d)
}

func (p *parser) namespace() {
	d := &Namespace{Inline: p.got(token.Inline)}
	if d.at = p.take(); p.tok.Kind != token.LBrace {
		d.at, d.Name = p.identifier()
	}
	if p.got(token.Assign) {
		aliased, sym := p.name(false)
		p.declare(p.scope, d.Name, sym)
		p.stmts.add(&NamespaceAlias{decl: d.decl, Name: d.Name, Target: aliased})
		p.semicolon("namespace alias")
		return
	}
	if p.tok.Kind == token.ColonColon {
		p.errorf(p.tok.Pos, "nested namespace definition must define each namespace separately")
		p.skipTo(token.LBrace)
	}
	outer := p.scope
	if sym := p.bindings[scopedName{outer, d.Name}]; sym.kind == NamespaceName && sym.members != 0 {
		p.scope = sym.members
	} else {
		p.openScope()
		p.declare(outer, d.Name, symbol{NamespaceName, p.scope})
	}
	if d.Inline || d.Name == token.NoName {
		p.show(outer, p.scope)
	}
	d.Decls, d.Close = p.body(inNamespace)
	p.scope = outer
	p.stmts.add(d)
}

// using parses a using directive or declaration, or an alias, which it declares in owner as kind.
func (p *parser) using(owner scopeID, kind NameKind) {
	pos := p.take()
	if p.Language < target.HLSL2021 {
		p.Diags.Warnf(diag.Kind{}, pos, "keyword 'using' is a HLSL 2021 feature, and is available in older versions as a non-portable extension")
	}
	defer p.semicolon("using declaration")
	if p.tok.Kind == token.Ident && (p.peek(1).Kind == token.Assign || p.peek(1).Kind == token.LBracket) {
		d := &Typedef{Mods: p.pack}
		d.at, d.Name = p.identifier()
		p.attributes(nil)
		p.want(token.Assign)
		var sym symbol
		d.Type, sym = p.typeName()
		if m, ok := d.Type.(*Modified); ok && !m.Mods.Has(Unsigned|Signed) {
			d.Mods, d.Type = d.Mods|m.Mods, m.Type
		}
		p.declare(owner, d.Name, symbol{kind, sym.members})
		p.stmts.add(d)
		return
	}
	d := &Using{decl: declAt(pos), Namespace: p.got(token.Namespace)}
	isType := p.got(token.Typename)
	var sym symbol
	if d.Name, sym = p.name(false); isType {
		sym.kind = TypeName
	}
	if scoped, ok := d.Name.(*Scoped); d.Namespace {
		p.show(p.scope, sym.members)
	} else if ok {
		p.declare(p.scope, scoped.Name, sym)
	}
	p.stmts.add(d)
}

func (p *parser) staticAssert() {
	d := &StaticAssert{decl: declAt(p.take())}
	if open := p.tok.Pos; p.want(token.LParen) {
		if d.Cond = p.value(); p.got(token.Comma) {
			if p.tok.Kind == token.String {
				d.Message = p.stringLiteral()
			} else {
				p.errorf(p.tok.Pos, "expected string literal for the message")
			}
		}
		d.Close = p.closing(token.RParen, open)
		p.stmts.add(d)
	}
	p.semicolon("static assertion")
}
