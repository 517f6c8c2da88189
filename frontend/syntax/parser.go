package syntax

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

// The limits bound the depth of a tree, so that its users may recurse.
const (
	// MaxNesting is the deepest nesting of expressions, statements and declarations.
	MaxNesting = 2048
	// MaxChain is the most operators in one expression, and branches in one else-if chain.
	MaxChain = 100_000
)

// Tokens is a stream of tokens, such as a preprocessor.
type Tokens interface {
	// Read fills buf and returns the count, stopping early only after an EOF
	// token, which every later call yields again.
	Read(buf []token.Token) int
}

// Options configure the parser.
type Options struct {
	Names    *token.Names
	Diags    *diag.List
	Language target.Language
	// Builtin classifies a name that the program has not declared. It is asked
	// at most once for each.
	Builtin func(name string) NameKind
}

// windowSize is the number of tokens read at a time, and bounds lookahead.
const windowSize = 256

// parser is a recursive-descent parser that never backtracks. Where a type and
// an expression may both start with a name, it parses the name and then decides.
type parser struct {
	Options
	input
	deferred

	inAngles bool // > closes a template argument list
	// recovering is set by an error, and silences others until a statement or declaration ends.
	recovering bool
	nesting    int
	operators  int

	symbols
	nodes
}

// input is the parser's place in a stream of tokens.
type input struct {
	tok     token.Token // the current token
	lastEnd source.Pos  // the end of the one before
	window  []token.Token
	ahead   int // the index in window of the token after tok
	tokens  Tokens
	pack    Modifiers // from the last #pragma pack_matrix
}

// Parse parses a translation unit. It always returns a tree.
func Parse(tokens Tokens, opts Options) *File {
	p := &parser{Options: opts, input: input{tokens: tokens, window: make([]token.Token, 0, windowSize)}}
	p.initSymbols()
	p.next()
	for p.tok.Kind != token.EOF {
		if p.declarations(inNamespace); p.tok.Kind == token.RBrace {
			p.Diags.Errorf(p.tok.Pos, "extraneous closing brace ('}')")
			p.next()
		}
	}
	return &File{Names: opts.Names, Decls: p.declsFrom(0)}
}

// next moves to the next token.
func (p *parser) next() {
	p.lastEnd = p.tok.Pos + source.Pos(p.tok.Len) // End would copy the token, which stalls here
	if uint(p.ahead) < uint(len(p.window)) {
		p.tok = p.window[p.ahead]
		p.ahead++
		if p.tok.Kind-token.Invalid > token.PackColumnMajor-token.Invalid {
			return
		}
		p.ahead--
	}
	p.nextSlowly()
}

// nextSlowly refills the window and deals with tokens that are no part of the grammar.
func (p *parser) nextSlowly() {
	for {
		p.tok = p.peek(1)
		p.ahead++
		switch p.tok.Kind {
		case token.PackRowMajor:
			p.pack = PackRowMajor
		case token.PackColumnMajor:
			p.pack = PackColumnMajor
		case token.Invalid:
			if c := p.text()[0]; c == '"' || c == '\'' {
				p.errorf(p.tok.Pos, "missing terminating %c character", c)
			} else {
				p.errorf(p.tok.Pos, "stray %q in program", c)
			}
		default:
			return
		}
	}
}

// peek returns the nth token after the current one, for n up to windowSize.
func (p *parser) peek(n int) token.Token {
	if i := p.ahead + n - 1; i < len(p.window) {
		return p.window[i]
	}
	kept := copy(p.window, p.window[p.ahead:])
	p.window, p.ahead = p.window[:kept+p.tokens.Read(p.window[kept:windowSize])], 0
	return p.window[min(n, len(p.window))-1]
}

func (p *parser) text() string { return p.Names.Spelling(p.tok) }

// got consumes the current token if it is of the given kind.
func (p *parser) got(kind token.Kind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.next()
	return true
}

// take consumes the current token and returns its position.
func (p *parser) take() source.Pos {
	pos := p.tok.Pos
	p.next()
	return pos
}

// errorf reports a syntax error, unless it may follow from the last one.
func (p *parser) errorf(pos source.Pos, format string, args ...any) *diag.Diagnostic {
	if p.recovering {
		return nil
	}
	p.recovering = true
	return p.Diags.Errorf(pos, format, args...)
}

// unsupported reports a construct of C++ that HLSL lacks.
func (p *parser) unsupported(pos source.Pos, what string) {
	p.errorf(pos, "%s is unsupported in HLSL", what)
}

// needs reports the current token if the language is older than version.
func (p *parser) needs(version target.Language, what string) {
	if p.Language < version {
		p.Diags.Errorf(p.tok.Pos, "%s is unsupported in HLSL before %d", what, version)
	}
}

func (p *parser) want(kind token.Kind) bool {
	if !p.got(kind) {
		p.errorf(p.tok.Pos, "expected '%s'", kind)
		return false
	}
	return true
}

// closing consumes the bracket that matches the one at open, and returns its
// position. If something else comes first, it skips to that bracket or to the
// end of the statement.
func (p *parser) closing(kind token.Kind, open source.Pos) source.Pos {
	if p.tok.Kind != kind {
		p.errorf(p.tok.Pos, "expected '%s'", kind).Notef(open, "to match this '%s'", kind-1)
		if p.skipTo(kind); p.tok.Kind != kind {
			return p.lastEnd - 1
		}
	}
	return p.take()
}

// skipTo skips to a token of the given kind, a semicolon or a brace, passing
// over whatever stands in parentheses and brackets.
func (p *parser) skipTo(kind token.Kind) {
	for depth := 0; depth > 0 || p.tok.Kind != kind; p.next() {
		switch p.tok.Kind {
		case token.EOF, token.Semicolon, token.LBrace, token.RBrace:
			return
		case token.LParen, token.LBracket:
			depth++
		case token.RParen, token.RBracket:
			depth--
		}
	}
}

// skipBraces skips from an opening brace past its match, and returns the position of that.
func (p *parser) skipBraces() source.Pos {
	open := p.take()
	for depth := 0; p.tok.Kind != token.EOF && (depth > 0 || p.tok.Kind != token.RBrace); p.next() {
		switch p.tok.Kind {
		case token.LBrace:
			depth++
		case token.RBrace:
			depth--
		}
	}
	return p.closing(token.RBrace, open)
}

// semicolon ends a statement or declaration, and with it any recovery.
func (p *parser) semicolon(after string) {
	if p.tok.Kind != token.Semicolon {
		p.errorf(p.lastEnd, "expected ';' after %s", after).Fix(p.lastEnd, p.lastEnd, ";")
		// A new line most likely starts the next statement.
		if p.tok.Flags&token.LineStart == 0 || !p.tok.Kind.IsWord() {
			p.skipStatement()
			return
		}
	} else {
		p.next()
	}
	p.recovering = false
}

// skipStatement skips past the next semicolon or pair of braces, but not out of a block.
func (p *parser) skipStatement() {
	if p.skipTo(token.Semicolon); p.tok.Kind == token.LBrace {
		p.skipBraces()
	}
	p.got(token.Semicolon)
	p.recovering = p.tok.Kind == token.EOF
}

// enter goes one level deeper. Past the limit it ends the input, which unwinds the parser.
func (p *parser) enter() {
	if p.nesting++; p.nesting > MaxNesting {
		p.giveUp("nesting is deeper than the limit of %d", MaxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }

// countOperator counts the current token towards MaxChain.
func (p *parser) countOperator() {
	if p.operators++; p.operators > MaxChain {
		p.giveUp("expression has more than %d operators", MaxChain)
	}
}

func (p *parser) giveUp(format string, limit int) {
	p.Diags.Fatalf(p.tok.Pos, format, limit)
	p.tok = token.Token{Pos: p.tok.Pos}
	p.tokens, p.window, p.ahead = &replay{end: p.tok}, p.window[:0], 0
}

func (p *parser) bad(pos source.Pos) *Bad { return &Bad{expr: exprAt(pos), End: pos} }

func exprAt(pos source.Pos) expr { return expr{node{pos}} }
func stmtAt(pos source.Pos) stmt { return stmt{node{pos}} }
func declAt(pos source.Pos) decl { return decl{stmtAt(pos)} }
