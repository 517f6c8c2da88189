package rootsig

import (
	"cmp"
	"io"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar gives the nesting of one element, and the tables in words.go say
// which names and values are legal in it. So a mistyped word is not a syntax
// error, and parsing goes on. For the same reason commas are optional here and
// checked afterwards.
//
// Participle's cost is per token, so tokens are large: a name with its opening
// parenthesis is one, and so is a run of parameters.

type elementSyntax struct {
	Open  lexer.Token  `parser:"@Open"`
	Items []itemSyntax `parser:"@@*"`
	Close lexer.Token  `parser:"@Close"`
}

type itemSyntax struct {
	Head   lexer.Token `parser:"( @Params | @Open"`
	Params lexer.Token `parser:"  @Params? Comma? Close )"`
	Comma  bool        `parser:"@Comma?"`
}

var elementParser = sync.OnceValue(func() *participle.Parser[elementSyntax] {
	return participle.MustBuild[elementSyntax](participle.Lexer(lexicon{}), participle.UseLookahead(0))
})

// Prepare starts to build the grammar on another core, for a caller that has
// other work to do before its first Parse.
func Prepare() { go elementParser() }

const (
	openToken   lexer.TokenType = 1 + iota // Name(
	paramsToken                            // t0, space = 1
	commaToken
	closeToken
)

// lexicon describes the scanner to participle.
type lexicon struct{}

func (lexicon) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Open": openToken, "Params": paramsToken, "Comma": commaToken, "Close": closeToken,
	}
}

func (lexicon) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	return &scanner{text: string(text)}, err
}

// scanner splits text into the grammar's tokens. It accepts any text.
type scanner struct {
	text string
	at   int
}

// Next implements lexer.Lexer.
func (s *scanner) Next() (lexer.Token, error) { return s.next(), nil }

func (s *scanner) next() lexer.Token {
	for s.at < len(s.text) && isSpace(s.text[s.at]) {
		s.at++
	}
	rest := s.text[s.at:]
	switch {
	case rest == "":
		return s.take(lexer.EOF, 0)
	case rest[0] == ',':
		return s.take(commaToken, 1)
	case rest[0] == ')':
		return s.take(closeToken, 1)
	}
	end := 0
	for end < len(rest) && rest[end] != '(' && rest[end] != ')' {
		end++
	}
	run := rest[:end]
	if strings.HasPrefix(rest[end:], "(") {
		run = trimEnd(trimEnd(run, isSpace), isWordByte)
		if run == "" {
			return s.take(openToken, end+1)
		}
	}
	return s.take(paramsToken, len(trimEnd(strings.TrimSuffix(trimEnd(run, isSpace), ","), isSpace)))
}

func (s *scanner) take(typ lexer.TokenType, size int) lexer.Token {
	s.at += size
	return lexer.Token{Type: typ, Value: s.text[s.at-size : s.at], Pos: lexer.Position{Offset: s.at - size}}
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool { return isDigit(c) || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

func trimEnd(s string, drop func(byte) bool) string {
	for s != "" && drop(s[len(s)-1]) {
		s = s[:len(s)-1]
	}
	return s
}

// piece is a part of a signature's text, without space around it.
type piece struct {
	text string
	at   int
}

func newPiece(text string, at int) piece {
	for text != "" && isSpace(text[0]) {
		text, at = text[1:], at+1
	}
	return piece{trimEnd(text, isSpace), at}
}

// pieceOf returns a token's text; for an opening token, just the name, if it has one.
func pieceOf(t lexer.Token) piece {
	return newPiece(cmp.Or(strings.TrimSuffix(t.Value, "("), t.Value), t.Pos.Offset)
}

func (p piece) span() Span { return Span{p.at, p.at + len(p.text)} }

func (p piece) cut(separator string) (before, after piece, found bool) {
	head, tail, found := strings.Cut(p.text, separator)
	return newPiece(head, p.at), newPiece(tail, p.at+len(p.text)-len(tail)), found
}

// upTo returns what stands before the separator, or all of p if nothing does.
func (p piece) upTo(separator string) piece {
	if before, _, _ := p.cut(separator); before.text != "" {
		return before
	}
	return p
}

// firstWord splits p at its first space.
func (p piece) firstWord() (word, rest piece) {
	end := 0
	for end < len(p.text) && !isSpace(p.text[end]) {
		end++
	}
	return piece{p.text[:end], p.at}, newPiece(p.text[end:], p.at+end)
}

// maxQuoted bounds the user's text in a message.
const maxQuoted = 64

// quoted returns the piece as a message shows it.
func (p piece) quoted() string {
	text := strings.Join(strings.Fields(p.text[:min(len(p.text), maxQuoted)]), " ")
	if len(p.text) > maxQuoted {
		text += "..."
	}
	return "'" + text + "'"
}
