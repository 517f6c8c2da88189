package preprocess

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

var (
	warnRedefined        = diag.Kind{Name: "macro-redefined"}
	warnBuiltinRedefined = diag.Kind{Name: "builtin-macro-redefined"}
)

// param is the kind of a parameter in a macro's body. Its Name is its index.
const param token.Kind = 255

type macro struct {
	// tokens holds the parameters, then the body once that is lexed.
	tokens []token.Token
	// def runs from the name to the end of the body, which starts at bodyPos.
	def     source.Range
	bodyPos source.Pos
	params  int32
	builtin builtinMacro

	functionLike bool
	variadic     bool // the last parameter takes the rest
	lexed        bool
	pastes       bool
	active       bool // it is being expanded, so its name is not
}

func (p *Preprocessor) macro(name token.Name) *macro {
	if int(name) < len(p.macroOf) && p.macroOf[name] != 0 {
		return p.macros[p.macroOf[name]-1]
	}
	return nil
}

func (p *Preprocessor) setMacro(name token.Name, m *macro) {
	if int(name) >= len(p.macroOf) {
		grown := make([]uint32, max(256, 2*name))
		copy(grown, p.macroOf)
		p.macroOf = grown
	}
	if p.macroOf[name] == 0 {
		p.macros = append(p.macros, nil)
		p.macroOf[name] = uint32(len(p.macros))
	}
	p.macros[p.macroOf[name]-1] = m
}

func (p *Preprocessor) newMacro() *macro {
	if len(p.macroSlab) == cap(p.macroSlab) {
		p.macroSlab = make([]macro, 0, 64)
	}
	p.macroSlab = p.macroSlab[:len(p.macroSlab)+1]
	return &p.macroSlab[len(p.macroSlab)-1]
}

// keep copies a scratch list to lasting memory, and releases it.
func (p *Preprocessor) keep(list []token.Token) []token.Token {
	if len(list) > cap(p.tokenSlab)-len(p.tokenSlab) {
		p.tokenSlab = make([]token.Token, 0, max(len(list), 256))
	}
	start := len(p.tokenSlab)
	p.tokenSlab = append(p.tokenSlab, list...)
	p.release(list)
	return slices.Clip(p.tokenSlab[start:])
}

// macroName reads the name that a directive needs.
func (p *Preprocessor) macroName() (t token.Token, ok bool) {
	switch p.lex.next(&t); {
	case t.Kind == token.EOF:
		p.diags.Errorf(t.Pos, "macro name missing")
	case !t.Kind.IsWord():
		p.diags.Errorf(t.Pos, "macro name must be an identifier")
	default:
		return t, true
	}
	return t, false
}

// isDefined tests a macro, and records that as a use.
func (p *Preprocessor) isDefined(name token.Token) bool {
	m := p.macro(name.Name)
	if m != nil {
		p.recordUse(name, m)
	}
	return m != nil
}

func (p *Preprocessor) recordUse(name token.Token, m *macro) {
	if r := p.opts.Record; r != nil && m.builtin == notBuiltin {
		r.Uses = append(r.Uses, MacroUse{name.Name, name.Pos, m.def.Start})
	}
}

func (p *Preprocessor) undefine() {
	if name, ok := p.macroName(); ok {
		if p.isDefined(name) {
			p.setMacro(name.Name, nil)
		}
		p.endDirective("undef")
	}
}

func (p *Preprocessor) define() {
	name, ok := p.macroName()
	if !ok {
		return
	}
	if p.names.Text(name.Name) == "defined" {
		p.diags.Errorf(name.Pos, "'defined' cannot be used as a macro name")
		return
	}
	l, m := &p.lex, p.newMacro()
	if c, after := l.byteAt(l.at); c == '(' {
		if l.at = after; !p.parameters(m) {
			return
		}
	}
	start := l.at
	l.skipLine()
	m.def, m.bodyPos = source.Range{Start: name.Pos, End: l.pos(l.at)}, l.pos(start)
	// Only # and ## can make a body invalid, so other bodies wait for their first use.
	if strings.IndexByte(l.src[start:l.at], '#') >= 0 && !p.checkOperators(m) {
		return
	}
	if old := p.macro(name.Name); old != nil {
		p.checkRedefinition(name, old, m)
	}
	p.setMacro(name.Name, m)
	if p.opts.Record != nil {
		p.recordDefinition(name.Name, m)
	}
}

// parameters reads a parameter list, after its opening parenthesis.
func (p *Preprocessor) parameters(m *macro) bool {
	m.functionLike = true
	list := p.scratch()
	var t token.Token
	for p.lex.next(&t); t.Kind != token.RParen || len(list) > 0; p.lex.next(&t) {
		switch {
		case t.Kind == token.Ellipsis:
			m.variadic, t.Name = true, p.names.Intern("__VA_ARGS__")
		case !t.Kind.IsWord():
			p.diags.Errorf(t.Pos, "invalid token in macro parameter list")
			return false
		case parameterIndex(list, t.Name) >= 0:
			p.diags.Errorf(t.Pos, "duplicate macro parameter name '%s'", p.names.Text(t.Name))
			return false
		case len(list) == MaxNesting:
			p.diags.Errorf(t.Pos, "a macro may have at most %d parameters", MaxNesting)
			return false
		}
		list = append(list, t)
		if p.lex.next(&t); t.Kind == token.Ellipsis && !m.variadic {
			m.variadic = true
			p.lex.next(&t)
		}
		if t.Kind == token.RParen {
			break
		}
		if t.Kind != token.Comma || m.variadic {
			p.diags.Errorf(t.Pos, "missing ')' in macro parameter list")
			return false
		}
	}
	m.params, m.tokens = int32(len(list)), p.keep(list)
	return true
}

func parameterIndex(params []token.Token, name token.Name) int {
	return slices.IndexFunc(params, func(t token.Token) bool { return t.Name == name })
}

// body returns the replacement list of m.
func (p *Preprocessor) body(m *macro) []token.Token {
	if !m.lexed {
		p.lexBody(m)
	}
	return m.tokens[m.params:]
}

func (p *Preprocessor) lexBody(m *macro) {
	l := lexer{src: p.sources.TextAt(m.bodyPos)[:m.def.End-m.bodyPos], base: m.bodyPos, names: p.names}
	list := append(p.scratch(), m.tokens...)
	for {
		// Tokens are read in place: copying one just after its narrow fields were stored is slow.
		list = append(list, token.Token{})
		t := &list[len(list)-1]
		if l.next(t); t.Kind == token.EOF {
			break
		}
		if t.Kind.IsWord() {
			if i := parameterIndex(m.tokens, t.Name); i >= 0 {
				t.Kind, t.Name = param, token.Name(i)
			}
		}
		if len(list) == len(m.tokens)+1 {
			t.Flags = 0
		}
		m.pastes = m.pastes || t.Kind == token.HashHash
	}
	m.tokens, m.lexed = p.keep(list[:len(list)-1]), true
}

func (p *Preprocessor) checkOperators(m *macro) bool {
	body := p.body(m)
	for i, t := range body {
		switch last := i == len(body)-1; {
		case t.Kind == token.HashHash && (i == 0 || last):
			p.diags.Errorf(t.Pos, "'##' cannot appear at either end of a macro expansion")
			return false
		case t.Kind == token.Hash && m.functionLike && (last || body[i+1].Kind != param):
			p.diags.Errorf(t.Pos, "'#' is not followed by a macro parameter")
			return false
		}
	}
	return true
}

func (p *Preprocessor) checkRedefinition(name token.Token, old, m *macro) {
	if old.builtin != notBuiltin {
		p.diags.Warnf(warnBuiltinRedefined, name.Pos, "redefining builtin macro")
		return
	}
	p.body(old)
	p.body(m)
	same := slices.EqualFunc(old.tokens, m.tokens, func(a, b token.Token) bool {
		return a.Kind == b.Kind && a.Name == b.Name
	})
	if !same || old.functionLike != m.functionLike || old.params != m.params {
		p.diags.Warnf(warnRedefined, name.Pos, "'%s' macro redefined", p.names.Text(name.Name)).
			Notef(old.def.Start, "previous definition is here")
	}
}

func (p *Preprocessor) recordDefinition(name token.Name, m *macro) {
	d := MacroDefinition{Name: name, Range: m.def, FunctionLike: m.functionLike, Body: slices.Clone(p.body(m))}
	d.Range.End = m.bodyPos
	for _, t := range m.tokens[:m.params] {
		d.Params = append(d.Params, t.Name)
	}
	for i, t := range d.Body {
		if t.Kind == param {
			d.Body[i].Kind, d.Body[i].Name = token.Ident, d.Params[t.Name]
		}
		d.Range.End = t.End()
	}
	p.opts.Record.Macros = append(p.opts.Record.Macros, d)
}
