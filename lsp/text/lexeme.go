package text

import (
	"sort"
	"strings"
)

// Kind is a class of lexemes.
type Kind uint8

// The kinds. Every byte that is none of the others is a Symbol of its own, but
// that "::" is one.
const (
	Word Kind = iota
	Number
	String // which the end of its line closes, if no quote does
	Comment
	Symbol
)

// Lexeme is a piece of text as it is written. Unlike the compiler's tokens,
// lexemes cover comments, directives and inactive regions, and know no macros.
type Lexeme struct {
	Span
	Kind Kind
	// LineStart marks the first lexeme of a line that does not continue another,
	// comments aside.
	LineStart bool
	// Directive marks those in a preprocessor directive.
	Directive bool
}

// Lexemes returns the lexemes of the text, in order.
func (t *Text) Lexemes() []Lexeme { return t.lexemes() }

// Code returns the lexemes that are not comments.
func (t *Text) Code() []Lexeme { return t.code() }

// Before returns the lexemes that start before an offset.
func (t *Text) Before(offset int) []Lexeme { return before(t.Lexemes(), offset) }

// CodeBefore is Before without the comments.
func (t *Text) CodeBefore(offset int) []Lexeme { return before(t.Code(), offset) }

func before(all []Lexeme, offset int) []Lexeme {
	return all[:sort.Search(len(all), func(i int) bool { return all[i].Start >= offset })]
}

// SpliceLen returns the length of the backslash and line end that s starts with, or 0.
func SpliceLen(s string) int {
	switch {
	case strings.HasPrefix(s, "\\\n"):
		return 2
	case strings.HasPrefix(s, "\\\r\n"):
		return 3
	}
	return 0
}

func scan(s string) []Lexeme {
	list := make([]Lexeme, 0, len(s)/6)
	lineStart, directive := true, false
	for at := 0; at < len(s); {
		c := s[at]
		if c == '\n' {
			lineStart, directive = true, false
		}
		if c <= ' ' || c == '\\' && SpliceLen(s[at:]) > 0 {
			at += max(1, SpliceLen(s[at:]))
			continue
		}
		kind, size := next(s[at:])
		directive = directive || lineStart && c == '#'
		list = append(list, Lexeme{Span{at, at + size}, kind, lineStart && kind != Comment, directive})
		lineStart = lineStart && kind == Comment
		at += size
	}
	return list
}

// next returns the lexeme that s starts with.
func next(s string) (kind Kind, size int) {
	switch c := s[0]; {
	case isWordByte(c):
		for size < len(s) && (isWordByte(s[size]) || s[size] == '.' && isDigit(c)) {
			size++
		}
		if isDigit(c) {
			return Number, size
		}
		return Word, size
	case c == '"' || c == '\'':
		return String, through(s, c)
	case strings.HasPrefix(s, "//"):
		return Comment, through(s, '\n')
	case strings.HasPrefix(s, "/*"):
		if end := strings.Index(s[2:], "*/"); end >= 0 {
			return Comment, end + len("/**/")
		}
		return Comment, len(s)
	case strings.HasPrefix(s, "::"):
		return Symbol, 2
	}
	return Symbol, 1
}

// through returns the length of s up to the end of its line, or to just after a
// closer that is not escaped.
func through(s string, closer byte) int {
	for at := 1; at < len(s); at++ {
		switch s[at] {
		case '\n', '\r':
			return at
		case closer:
			return at + 1
		case '\\':
			at += max(1, SpliceLen(s[at:])-1)
		}
	}
	return len(s)
}
