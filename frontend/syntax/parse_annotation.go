package syntax

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

// attributes appends any attributes that stand here to list.
func (p *parser) attributes(list []*Attribute) []*Attribute {
	for p.tok.Kind == token.LBracket {
		open := p.take()
		double := p.got(token.LBracket)
		for p.tok.Kind.IsWord() {
			list = append(list, p.attribute(double))
			p.got(token.Comma)
		}
		if p.closing(token.RBracket, open); double {
			p.closing(token.RBracket, open)
		}
	}
	return list
}

func (p *parser) attribute(double bool) *Attribute {
	a := &Attribute{Name: p.tok.Name, Double: double}
	if a.at = p.take(); p.tok.Kind == token.ColonColon && p.peek(1).Kind.IsWord() {
		p.next()
		a.Scope, a.Name = a.Name, p.tok.Name
		p.next()
	}
	if p.tok.Kind == token.LParen {
		a.Args, _ = p.arguments()
	}
	a.End = p.lastEnd
	return a
}

// annotations parses what may follow a declarator: the clauses after colons,
// attributes in double brackets, and the annotations of effects.
func (p *parser) annotations(into **Annotations, where context) {
	for {
		switch p.tok.Kind {
		case token.Colon:
			p.next()
			p.clause(p.annotate(into), where)
		case token.LBracket:
			a := p.annotate(into)
			a.Attrs = p.attributes(a.Attrs[:len(a.Attrs):len(a.Attrs)])
		case token.Less:
			p.Diags.Warnf(warnEffects, p.tok.Pos, "possible effect annotation ignored - effect syntax is deprecated")
			open := p.take()
			for p.tok.Kind != token.Greater && p.tok.Kind != token.EOF {
				for p.tok.Kind != token.EOF && !p.got(token.Semicolon) {
					p.next()
				}
			}
			p.closingAngle(open)
		default:
			return
		}
	}
}

// clause parses what follows a colon.
func (p *parser) clause(a *Annotations, where context) {
	switch t := p.tok; {
	case t.Kind == token.Register:
		if r := p.register(); r != nil {
			a.Registers = append(a.Registers, r)
		}
	case t.Kind == token.Packoffset:
		a.PackOffset = p.packOffset()
	case t.Kind == token.Ident && p.peek(1).Kind == token.LParen:
		if text := p.text(); text == "read" || text == "write" {
			a.Access = append(a.Access, p.payloadAccess())
			break
		}
		p.next()
		p.errorf(p.tok.Pos, "unexpected '(' in semantic annotation; did you mean 'packoffset()' or 'register()'?")
		p.arguments()
	case t.Kind == token.Ident && (where != inStruct || p.peek(1).Kind.Precedence() == 0 && p.peek(1).Kind != token.ColonColon):
		a.Semantics = append(a.Semantics, p.ident(p.take(), t.Name))
	case where == inStruct:
		p.needs(target.HLSL2021, "a bit-field")
		a.BitWidth = p.conditional(p.unary())
	default:
		p.errorf(t.Pos, "expected a semantic, register or packoffset")
	}
}

// numbered consumes a word made of a prefix and a number, such as t3 or space1.
func (p *parser) numbered(prefixLength int, what string) (uint32, bool) {
	n, err := strconv.ParseUint(p.text()[prefixLength:], 10, 32)
	if err != nil {
		p.errorf(p.tok.Pos, "%s number should be an integral numeric string", what)
	}
	p.next()
	return uint32(n), err == nil
}

// register parses a register clause, and returns nil if it is malformed.
func (p *parser) register() *Register {
	r := &Register{node: node{p.take()}}
	open := p.tok.Pos
	if !p.want(token.LParen) {
		return nil
	}
	ok := p.registerOperands(r)
	if r.End = p.closing(token.RParen, open) + 1; !ok {
		return nil
	}
	return r
}

func (p *parser) registerOperands(r *Register) (ok bool) {
	isSpace := func() bool { return p.tok.Kind == token.Ident && strings.HasPrefix(p.text(), "space") }
	if text := p.text(); p.tok.Kind == token.Ident && p.peek(1).Kind == token.Comma && len(text) > 1 && text[1]-'0' > 9 {
		r.Profile = p.tok.Name
		p.next()
		p.next()
	}
	if p.tok.Kind != token.Ident {
		p.errorf(p.tok.Pos, "expected a register, such as t0")
		return false
	}
	if !isSpace() {
		if r.Class = p.text()[0] | 0x20; strings.IndexByte("bcistu", r.Class) < 0 {
			p.errorf(p.tok.Pos, "register type is unsupported - available types are 'b', 'c', 'i', 's', 't', 'u'")
			return false
		}
		if len(p.text()) == 1 {
			p.next()
		} else if r.Number, ok = p.numbered(1, "register"); !ok {
			return false
		}
		if p.tok.Kind == token.LBracket {
			open := p.take()
			r.Offset = p.enclosed()
			p.closing(token.RBracket, open)
		}
		if !p.got(token.Comma) {
			return true
		}
		if !isSpace() {
			p.errorf(p.tok.Pos, "expected space definition with syntax 'spaceX', where X is an integral value")
			return false
		}
	}
	r.Space, r.HasSpace = p.numbered(len("space"), "space")
	return r.HasSpace
}

// packOffset parses a packoffset clause, and returns nil if it is malformed.
func (p *parser) packOffset() *PackOffset {
	o := &PackOffset{node: node{p.take()}}
	open, ok := p.tok.Pos, true
	if !p.want(token.LParen) {
		return nil
	}
	switch {
	case p.tok.Kind != token.Ident || p.text()[0]|0x20 != 'c':
		p.errorf(p.tok.Pos, "register type for packoffset must be 'c'")
		ok = false
	case len(p.text()) == 1:
		p.next()
	default:
		o.Row, ok = p.numbered(1, "register")
	}
	if ok && p.got(token.Dot) {
		if i := strings.Index("xyzwrgba", p.text()); i >= 0 && len(p.text()) == 1 {
			o.Component = uint32(i % 4)
			p.next()
		} else {
			p.errorf(p.tok.Pos, "packoffset component should indicate offset with one of x, y, z, w, r, g, b, or a")
			ok = false
		}
	}
	if o.End = p.closing(token.RParen, open) + 1; !ok {
		return nil
	}
	return o
}

func (p *parser) payloadAccess() *PayloadAccess {
	a := &PayloadAccess{Write: p.text() == "write"}
	a.at = p.take()
	open := p.take()
	for more := p.tok.Kind != token.RParen; more; more = p.got(token.Comma) {
		switch t := p.tok; p.text() {
		case "caller", "closesthit", "anyhit", "miss":
			a.Stages = append(a.Stages, p.ident(p.take(), t.Name))
		default:
			p.errorf(t.Pos, "expected 'caller', 'closesthit', 'anyhit' or 'miss' in a payload access qualifier")
		}
	}
	p.closing(token.RParen, open)
	return a
}
