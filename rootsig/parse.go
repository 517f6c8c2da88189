package rootsig

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/hlslc/hlslc/abi"
)

// MaxTextSize is the length of the longest text that Parse reads.
const MaxTextSize = 1 << 20

// Scope is where a signature is used.
type Scope uint8

const (
	// AnyScope leaves the choice to the text, as -T rootsig_1_1 does.
	AnyScope Scope = iota
	// GlobalScope forbids LOCAL_ROOT_SIGNATURE.
	GlobalScope
	// LocalScope implies LOCAL_ROOT_SIGNATURE.
	LocalScope
)

// Parse reads a signature and checks every rule that does not depend on a
// shader. It returns all the faults, in source order. The signature is never
// nil: after an error it holds the elements that could be read.
func Parse(text string, version Version, scope Scope) (*Signature, []Fault) {
	sig := &Signature{Version: version}
	p := parser{checker: checker{version: version}, text: text, scope: scope}
	if len(text) > MaxTextSize {
		p.errorAt(Span{0, 1}, "root signature is longer than "+decimal(MaxTextSize)+" bytes")
		return sig, p.faults
	}
	p.signature(sig)
	if scope == LocalScope {
		sig.addFlags(Local)
	}
	p.structure(sig)
	slices.SortStableFunc(p.faults, func(a, b Fault) int { return a.Span.Start - b.Span.Start })
	return sig, p.faults
}

type parser struct {
	checker
	text  string
	scope Scope
}

func (p *parser) signature(sig *Signature) {
	tokens, _ := lexer.Upgrade(&scanner{text: p.text}) // the scanner accepts any text
	for !tokens.Peek().EOF() {
		start := tokens.MakeCheckpoint()
		syntax, err := elementParser().ParseFromLexer(tokens, participle.AllowTrailing(true))
		if err != nil {
			tokens.LoadCheckpoint(start)
			p.skipBroken(tokens)
		} else {
			if e, ok := p.element(syntax); ok {
				sig.Elements = append(sig.Elements, e)
			}
			if next := tokens.Peek(); next.Type == openToken {
				p.missingComma(pieceOf(*next))
			}
		}
		if tokens.Peek().Type == commaToken {
			tokens.Next()
		}
	}
}

// skipBroken reports why the tokens do not form an element, and passes over them
// to where the next one is likely to start.
func (p *parser) skipBroken(tokens *lexer.PeekingLexer) {
	first := *tokens.Next()
	name := pieceOf(first)
	if first.Type != openToken {
		word := name.upTo(",")
		if _, ok := open(rootOpeners, word.text); ok {
			p.errorAt(word.span(), "expected '(' after "+word.quoted())
		} else {
			p.errorAt(word.span(), "expected a root signature element, found "+word.quoted())
		}
		for !tokens.Peek().EOF() && tokens.Peek().Type != openToken {
			tokens.Next()
		}
		return
	}
	deepest := 1
	if sameWord(name.text, kinds[Table].name) {
		deepest = 2
	}
	var stray piece
	for depth, last := 1, first; depth > 0; last = *tokens.Next() {
		switch t := *tokens.Peek(); {
		case t.EOF(), t.Type == openToken && depth == 1 && p.startsElement(t, deepest == 2):
			end := last.Pos.Offset + len(last.Value)
			if last.Type == commaToken {
				end--
			}
			p.errorAt(Span{end - 1, end}, "expected ')' to close "+name.quoted(), Note{name.span(), "it opens here"})
			return
		case t.Type == closeToken:
			depth--
		case t.Type == openToken:
			if depth++; depth > deepest && stray.text == "" {
				stray = piece{t.Value, t.Pos.Offset}
			}
		case t.Type == commaToken && last.Type != paramsToken && last.Type != closeToken && stray.text == "":
			stray = pieceOf(t)
		}
	}
	if stray.text == "" {
		stray = name
	}
	p.errorAt(stray.span(), "unexpected "+stray.quoted()+" in "+name.quoted())
}

// startsElement reports whether t can only be the start of a root element.
func (p *parser) startsElement(t lexer.Token, inTable bool) bool {
	e, ok := open(rootOpeners, pieceOf(t).text)
	return ok && (!inTable || e.Kind != Descriptor)
}

func (p *parser) missingComma(next piece) {
	p.errorAt(next.span(), "expected ',' before "+next.quoted())
}

// element interprets the syntax of a root element. It fails if the element's
// registers are in doubt, so that no overlap is reported on a guess.
func (p *parser) element(syntax *elementSyntax) (Element, bool) {
	name := pieceOf(syntax.Open)
	e, ok := open(rootOpeners, name.text)
	if !ok {
		if sameWord(name.text, abi.Sampler.String()) {
			p.errorAt(name.span(), "'Sampler' must be inside a DescriptorTable; outside one, use 'StaticSampler'")
		} else {
			p.unknown("root signature element", name, "", openerNames(rootOpeners))
		}
		return e, false
	}
	e.Span = Span{name.at, syntax.Close.Pos.Offset + 1}
	if len(syntax.Items) == 0 && (e.Kind == Table || e.Kind == RootFlags) {
		p.errorAt(e.Span, name.quoted()+" cannot be empty")
		return e, false
	}
	list := paramList{parser: p, element: &e}
	for i := range syntax.Items {
		item := &syntax.Items[i]
		if i > 0 && !syntax.Items[i-1].Comma {
			p.missingComma(pieceOf(item.Head).upTo("="))
		}
		switch head := pieceOf(item.Head); {
		case item.Head.Type == paramsToken:
			list.read(head)
		case e.Kind != Table:
			p.errorAt(head.span(), "unexpected "+head.quoted()+" in "+name.quoted()+"; is a ')' missing?")
			list.broken = true
		default:
			if clause, ok := p.clause(head, item.Params); ok {
				e.Clauses = append(e.Clauses, clause)
			} else {
				list.broken = true
			}
		}
	}
	e.shareVisibility()
	return e, list.finish() || len(e.Clauses) > 0 && !list.doubtful
}

func (p *parser) clause(name piece, parameters lexer.Token) (Element, bool) {
	e, ok := open(clauseOpeners, name.text)
	if !ok {
		p.unknown("clause", name, " in a DescriptorTable", openerNames(clauseOpeners))
		return e, false
	}
	e.Span = Span{name.at, name.at + strings.IndexByte(p.text[name.at:], ')') + 1}
	list := paramList{parser: p, element: &e}
	if parameters.Type == paramsToken {
		list.read(pieceOf(parameters))
	}
	return e, list.finish()
}

// paramList reads the parameters of one element.
type paramList struct {
	*parser
	element *Element
	seen    [paramCount]Span
	// broken is set by any part that could not be read, and doubtful by a parameter.
	broken, doubtful bool
}

func (l *paramList) read(run piece) {
	for more := true; more; {
		var one piece
		one, run, more = run.cut(",")
		if !l.parameter(one) {
			l.broken, l.doubtful = true, true
		}
	}
}

// finish reports required parameters that are missing, unless an earlier fault
// may be the cause, and returns whether the element is whole.
func (l *paramList) finish() bool {
	if l.broken {
		return false
	}
	e := l.element
	for _, p := range kinds[e.Kind].text {
		if p.required() && l.seen[p] == (Span{}) {
			what := "'" + params[p].name + "'"
			if p == pRegister {
				what = "a register, such as " + registerText(e.Class, 0)
			}
			l.errorAt(e.Span, "'"+e.Name()+"' needs "+what)
			l.broken = true
		}
	}
	return !l.broken
}

func (l *paramList) parameter(text piece) bool {
	e := l.element
	name, value, named := text.cut("=")
	if first, rest := name.firstWord(); rest.text != "" && e.Kind != RootFlags {
		if _, isName := e.Kind.paramNamed(first.text); isName {
			l.errorAt(first.span(), "expected '=' after "+first.quoted())
		} else {
			l.missingComma(rest)
		}
		return false
	}
	if name.text == "" {
		l.errorAt(Span{text.at, text.at + 1}, "expected a parameter of '"+e.Name()+"'")
		return false
	}
	if !named && (e.Kind == RootFlags || isRegister(name.text)) {
		name, value = piece{at: name.at}, name
	}
	p, ok := e.Kind.paramNamed(name.text)
	switch {
	case !ok && name.text == "":
		l.errorAt(value.span(), "a register cannot stand alone in a DescriptorTable; put it in a clause, such as SRV(t0)")
		return false
	case !ok:
		l.unknown("parameter", name, " of '"+e.Name()+"'", paramNames(e.Kind))
		return false
	case value.text == "":
		l.errorAt(text.span(), "expected a value, as in '"+params[p].name+" = "+example(p)+"'")
		return false
	case l.seen[p] != Span{}:
		l.errorAt(text.span(), describe(p)+" is given twice", Note{l.seen[p], "first given here"})
		return true
	}
	l.seen[p] = text.span()
	bits, ok := l.value(p, value)
	if ok {
		e.set(p, bits)
		l.checkValue(e, p, value.span())
	}
	if p == pRootFlags && bits&Local != 0 && l.scope == GlobalScope {
		l.errorAt(value.span(), "LOCAL_ROOT_SIGNATURE cannot be used in a global root signature")
	}
	return ok
}

func isRegister(s string) bool {
	return len(s) > 1 && isWordByte(s[0]) && !isDigit(s[0]) && isDigit(s[1])
}

// describe names a parameter in a message.
func describe(p param) string {
	switch p {
	case pRegister:
		return "the register"
	case pRootFlags:
		return "the set of root flags"
	}
	return "'" + params[p].name + "'"
}

func example(p param) string {
	if params[p].typ == enumValue || params[p].typ == flagsValue {
		return params[p].keywords[0].Name
	}
	return "1"
}

func (l *paramList) value(p param, text piece) (uint32, bool) {
	if params[p].typ == flagsValue {
		return l.flags(p, text)
	}
	if _, rest := text.firstWord(); rest.text != "" {
		l.missingComma(rest.upTo("="))
		return 0, false
	}
	switch k, isKeyword := p.keywordNamed(text.text); {
	case isKeyword:
		return k.Value, true
	case p == pRegister:
		return l.register(text)
	case params[p].typ == floatValue:
		return l.float(p, text)
	case params[p].typ == enumValue, len(params[p].keywords) > 0 && isWordByte(text.text[0]) && !isDigit(text.text[0]):
		l.unknown("value", text, " for "+describe(p), keywordNames(p))
		return 0, false
	}
	return l.integer(p, strings.TrimPrefix(text.text, "+"), text)
}

func (l *paramList) register(text piece) (uint32, bool) {
	if letter := string(rune(l.element.Class.Letter())); text.text[:1] != letter {
		l.faults = append(l.faults, Fault{
			Span:    text.span(),
			Message: "'" + l.element.Name() + "' takes a '" + letter + "' register, not " + text.quoted(),
			Fix:     letter + text.text[1:],
		})
		return 0, false
	}
	return l.integer(pRegister, text.text[1:], text)
}

func (l *paramList) integer(p param, digits string, text piece) (uint32, bool) {
	n, err := strconv.ParseUint(digits, 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		l.errorAt(text.span(), text.quoted()+" does not fit in 32 bits")
	} else if err != nil {
		l.errorAt(text.span(), "expected an unsigned decimal integer for "+describe(p)+", found "+text.quoted())
	}
	return uint32(n), err == nil
}

func (l *paramList) float(p param, text piece) (uint32, bool) {
	digits := text.text
	if digits[len(digits)-1]|0x20 == 'f' {
		digits = digits[:len(digits)-1]
	}
	// Rounding twice gives dxc's bits.
	double, err := strconv.ParseFloat(digits, 64)
	single := float32(double)
	switch {
	case errors.Is(err, strconv.ErrSyntax), strings.ContainsAny(digits, "xXnN_"):
		l.errorAt(text.span(), "expected a number for "+describe(p)+", found "+text.quoted())
	case math.IsInf(float64(single), 0):
		l.errorAt(text.span(), text.quoted()+" does not fit in a float")
	default:
		return math.Float32bits(single), true
	}
	return 0, false
}

func (l *paramList) flags(p param, text piece) (bits uint32, ok bool) {
	if n, err := strconv.Atoi(text.text); err == nil {
		if n != 0 {
			l.errorAt(text.span(), "flags are 0, or names joined by '|'; found "+text.quoted())
		}
		return 0, n == 0
	}
	ok = true
	for rest, more := text, true; more; {
		var word piece
		word, rest, more = rest.cut("|")
		k, known := p.keywordNamed(word.text)
		bits, ok = bits|k.Value, ok && known
		switch _, second := word.firstWord(); {
		case known:
		case word.text == "":
			l.errorAt(text.span(), "expected a flag on each side of '|'")
		case second.text != "":
			second = second.upTo("=")
			l.errorAt(second.span(), "expected '|' or ',' before "+second.quoted())
		default:
			l.unknown("flag", word, " for '"+l.element.Name()+"'", keywordNames(p))
		}
	}
	return bits, ok
}
