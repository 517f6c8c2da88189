package syntax

import "github.com/hlslc/hlslc/frontend/token"

// deferred holds the bodies of methods until their outermost struct ends, since
// they may use types and templates that are declared further down in it.
type deferred struct {
	methods  []method
	saved    []token.Token
	inStruct bool
	unparsed Block // the body of each method until then
	// spareWindow is the window of the last replay.
	spareWindow []token.Token
}

// replayNesting is what a replay counts towards MaxNesting. It is high because
// the methods of a struct in a method are saved all over again.
const replayNesting = MaxNesting / 16

type method struct {
	f          *Func
	scope      scopeID
	pack       Modifiers
	start, end int // in saved
}

// replay is a stream of saved tokens.
type replay struct {
	rest []token.Token
	end  token.Token
}

func (r *replay) Read(buf []token.Token) int {
	n := copy(buf, r.rest)
	if r.rest = r.rest[n:]; n < len(buf) {
		buf[n] = r.end
		n++
	}
	return n
}

// deferBody saves the body that starts at the current token.
func (p *parser) deferBody(f *Func) {
	m := method{f: f, scope: p.scope, pack: p.pack, start: len(p.saved)}
	p.saved = append(p.saved, p.tok)
	for depth := 1; depth > 0 && p.peek(1).Kind != token.EOF; {
		rest, n := p.window[p.ahead:], 0
		for ; n < len(rest) && depth > 0 && rest[n].Kind != token.EOF; n++ {
			switch rest[n].Kind {
			case token.LBrace:
				depth++
			case token.RBrace:
				depth--
			case token.PackRowMajor:
				p.pack = PackRowMajor
			case token.PackColumnMajor:
				p.pack = PackColumnMajor
			}
		}
		p.saved, p.tok = append(p.saved, rest[:n]...), rest[n-1]
		p.ahead += n
	}
	p.next()
	m.end, f.Body = len(p.saved), &p.unparsed
	p.methods = append(p.methods, m)
}

// structBody parses the members of a struct and, if it is outermost, its methods.
func (p *parser) structBody(d *Struct) {
	nested, firstMethod, firstSaved := p.inStruct, len(p.methods), len(p.saved)
	p.inStruct = true
	d.Members, d.Close = p.body(inStruct)
	if p.inStruct = nested; nested || len(p.methods) == firstMethod {
		return
	}
	outer, scope, recovering, window := p.input, p.scope, p.recovering, p.spareWindow
	if p.spareWindow = nil; window == nil {
		window = make([]token.Token, 0, windowSize)
	}
	source := new(replay)
	p.nesting += replayNesting
	for _, m := range p.methods[firstMethod:] {
		*source = replay{p.saved[m.start:m.end], token.Token{Pos: p.saved[m.end-1].End()}}
		p.input, p.scope = input{tokens: source, window: window, pack: m.pack}, m.scope
		p.next()
		p.functionBody(m.f)
	}
	p.nesting -= replayNesting
	p.methods, p.saved, p.spareWindow = p.methods[:firstMethod], p.saved[:firstSaved], window
	p.input, p.scope, p.recovering = outer, scope, recovering
}
