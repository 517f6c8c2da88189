package syntax

import (
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

// structure parses a type that starts with struct, class or interface. If that
// declares one, it is added to the current list, and its name to owner as kind.
func (p *parser) structure(owner scopeID, kind NameKind) (Expr, symbol) {
	keyword := p.tok
	d := &Struct{decl: declAt(p.take()), Keyword: keyword.Kind, Annotations: &p.none}
	attrs := p.attributes(nil)
	var name Expr
	var sym symbol
	if p.tok.Kind != token.LBrace && p.tok.Kind != token.Colon {
		name, sym = p.name(true)
		if p.text() == "final" && (p.peek(1).Kind == token.LBrace || p.peek(1).Kind == token.Colon) {
			p.next()
		}
		if k := p.tok.Kind; k != token.LBrace && k != token.Colon && k != token.Semicolon {
			return &Elaborated{expr: exprAt(keyword.Pos), Keyword: keyword.Kind, Name: name}, sym
		}
		p.nameStruct(d, name)
	}
	if attrs != nil {
		p.annotate(&d.Annotations).Attrs = attrs
	}
	outer := p.openScope()
	members := p.scope
	if earlier, ok := p.bindings[scopedName{owner, d.Name}]; d.Specialized || d.Scope != nil {
		p.show(sym.members, members)
	} else if ok && earlier.kind == kind && earlier.members != 0 {
		sym = earlier
		p.show(sym.members, members)
	} else {
		sym = symbol{kind, members}
		p.declare(owner, d.Name, sym)
	}
	if p.got(token.Colon) {
		p.bases(d)
	}
	if p.tok.Kind != token.Semicolon || d.Bases != nil {
		d.Open = p.tok.Pos
		p.structBody(d)
		p.afterDefinition(keyword.Kind)
	}
	p.scope = outer
	p.stmts.add(d)
	return &Defined{expr: exprAt(keyword.Pos), Decl: d}, sym
}

// afterDefinition supplies the semicolon after a closing brace if what follows
// is plainly the next declaration.
func (p *parser) afterDefinition(keyword token.Kind) {
	if p.tok.Flags&token.LineStart == 0 || p.tok.Kind == token.Semicolon ||
		p.tok.Kind == token.Ident && !p.lookup(p.tok.Name, false).kind.isType() {
		return
	}
	p.errorf(p.lastEnd, "expected ';' after %s", keyword).Fix(p.lastEnd, p.lastEnd, ";")
	p.window = append(append(make([]token.Token, 0, windowSize+1), p.tok), p.window[p.ahead:]...)
	p.tok, p.ahead = token.Token{Pos: p.lastEnd, Kind: token.Semicolon}, 0
}

// nameStruct splits the name of a struct into its qualifier, name and template arguments.
func (p *parser) nameStruct(d *Struct, name Expr) {
	d.at = name.Pos()
	if instance, ok := name.(*Instance); ok {
		a := p.annotate(&d.Annotations)
		a.TemplateArgs, a.Specialized, name = instance.Args, true, instance.X
	}
	switch name := name.(type) {
	case *Ident:
		d.Name = name.Name
	case *Scoped:
		d.Name = name.Name
		p.annotate(&d.Annotations).Scope = name.Scope
	}
}

func (p *parser) bases(d *Struct) {
	for more := true; more; more = p.got(token.Comma) {
		if p.word() == wordReserved {
			p.unsupported(p.take(), "base type access specifier")
		}
		base, sym := p.name(true)
		d.Bases = append(d.Bases, base)
		p.show(p.scope, sym.members)
	}
}

// enum parses a type that starts with enum, and adds any declaration to the current list.
func (p *parser) enum() (Expr, symbol) {
	p.needs(target.HLSL2017, "enum")
	pos := p.take()
	d := &Enum{decl: declAt(pos), Scoped: p.got(token.Class) || p.got(token.Struct)}
	sym := symbol{kind: TypeName}
	if p.tok.Kind != token.LBrace && p.tok.Kind != token.Colon {
		k := p.peek(1).Kind
		if isBitField := k == token.Colon && p.peek(2).Kind == token.Number; isBitField || k != token.LBrace && k != token.Colon && k != token.Semicolon {
			name, _ := p.name(true)
			return &Elaborated{expr: exprAt(pos), Keyword: token.Enum, Name: name}, sym
		}
		d.at, d.Name = p.identifier()
		p.declare(p.scope, d.Name, sym)
	}
	if p.got(token.Colon) {
		p.enter()
		d.Base, _ = p.typeName()
		p.leave()
	}
	if p.tok.Kind == token.LBrace {
		for d.Open = p.take(); p.tok.Kind != token.RBrace; {
			e := new(Enumerator)
			if e.at, e.Name = p.identifier(); e.Name == token.NoName {
				break
			}
			if p.operators = 0; p.got(token.Assign) {
				e.Value = p.conditional(p.unary())
			}
			if !d.Scoped {
				p.declare(p.scope, e.Name, symbol{})
			}
			if d.Values = append(d.Values, e); !p.got(token.Comma) {
				break
			}
		}
		d.Close = p.closing(token.RBrace, d.Open)
		p.afterDefinition(token.Enum)
	}
	p.stmts.add(d)
	return &Defined{expr: exprAt(pos), Decl: d}, sym
}

// template parses a template, whose name belongs to owner. It returns nil if
// it does not declare exactly one thing.
func (p *parser) template(where context, attrs []*Attribute, owner scopeID) Decl {
	p.needs(target.HLSL2021, "'template'")
	p.enter()
	defer p.leave()
	d, outer := &Template{decl: declAt(p.take())}, p.openScope()
	defer func() { p.scope = outer }()
	p.scopes[p.scope].owner = owner
	if d.Instantiation = p.tok.Kind != token.Less; !d.Instantiation {
		d.Params = p.templateParams()
	}
	s, mark := specifier{attrs: p.attributes(attrs)}, p.stmts.mark()
	switch p.tok.Kind {
	case token.Template:
		if inner := p.template(where, s.attrs, owner); inner != nil {
			p.stmts.add(inner)
		}
	case token.Using:
		p.using(owner, TypeTemplateName)
	case token.Struct, token.Class:
		s.typ, s.sym = p.structure(owner, TypeTemplateName)
		p.declarators(&s, where)
	case token.Operator:
		p.declarators(&s, where)
	default:
		p.specifier(&s)
		p.declarators(&s, where)
	}
	decls := p.declsFrom(mark)
	if len(decls) != 1 {
		if len(decls) > 1 || !p.Diags.HasErrors() {
			p.Diags.Errorf(d.at, "a template must declare exactly one thing")
		}
		return nil
	}
	if v, ok := decls[0].(*Var); ok && v.Scope == nil {
		p.declare(owner, v.Name, symbol{kind: ValueTemplateName})
	}
	if f, ok := decls[0].(*Func); ok && f.Specialized && len(d.Params) > 0 {
		p.Diags.Errorf(f.at, "function template partial specialization is not allowed")
		return nil
	}
	d.Decl = decls[0]
	return d
}

// templateOwner returns the scope that the template being declared belongs to, or zero.
func (p *parser) templateOwner() scopeID { return p.scopes[p.scope].owner }

func (p *parser) templateParams() []*TemplateParam {
	p.enter()
	open, outer := p.tok.Pos, p.inAngles
	p.want(token.Less)
	p.inAngles = true
	var params []*TemplateParam
	for more := !p.atClosingAngle(); more; more = p.got(token.Comma) {
		params = append(params, p.templateParam())
	}
	p.inAngles = outer
	p.closingAngle(open)
	p.leave()
	return params
}

func (p *parser) templateParam() *TemplateParam {
	t, kind := &TemplateParam{node: node{p.tok.Pos}}, TypeName
	if p.got(token.Template) {
		t.Params, kind = append([]*TemplateParam{}, p.templateParams()...), TypeTemplateName
	}
	after := p.peek(2).Kind
	if k := p.tok.Kind; k == token.Class || k == token.Typename && (p.peek(1).Kind != token.Ident || after != token.ColonColon && after != token.Less) {
		p.next()
	} else {
		t.Type, _ = p.typeName()
		kind = ValueName
	}
	if p.tok.Kind == token.Ellipsis {
		p.unsupported(p.take(), "a variadic template")
	}
	if p.tok.Kind == token.Ident {
		t.at, t.Name = p.identifier()
	}
	switch {
	case !p.got(token.Assign):
	case kind == ValueName:
		t.Default = p.conditional(p.unary())
	default:
		t.Default, _ = p.typeName()
	}
	p.declare(p.scope, t.Name, symbol{kind: kind})
	return t
}
