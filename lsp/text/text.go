// Package text turns the protocol's positions into byte offsets and back, and
// splits text into lexemes whether or not it compiles.
//
// A position counts lines, which end in LF, CRLF or CR, and UTF-16 code units.
// An offset counts the bytes of the text that the compiler sees, which has no
// byte order mark. A position past the end of a line means the end of that line.
package text

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

const byteOrderMark = "\uFEFF"

// Text is the contents of a file. It never changes, and is safe for concurrent use.
type Text struct {
	// Content has no byte order mark.
	Content string
	// marked says that the editor holds a byte order mark, which takes a column.
	marked  bool
	lines   func() []int
	lexemes func() []Lexeme
	code    func() []Lexeme
}

// New returns the text that an editor holds.
func New(content string) *Text {
	t := new(Text)
	t.Content, t.marked = strings.CutPrefix(content, byteOrderMark)
	t.lines = sync.OnceValue(func() []int { return lineStarts(t.Content) })
	t.lexemes = sync.OnceValue(func() []Lexeme { return scan(t.Content) })
	t.code = sync.OnceValue(func() []Lexeme {
		return slices.DeleteFunc(slices.Clone(t.lexemes()), func(l Lexeme) bool { return l.Kind == Comment })
	})
	return t
}

func lineStarts(s string) []int {
	starts := make([]int, 1, strings.Count(s, "\n")+1)
	for i := range len(s) {
		if s[i] == '\n' || s[i] == '\r' && !strings.HasPrefix(s[i+1:], "\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Touches reports whether offset is in s or at its end, as a cursor after a word is.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Slice returns the text of a span.
func (t *Text) Slice(s Span) string { return t.Content[s.Start:s.End] }

// LineOf returns the line that holds an offset, from 0.
func (t *Text) LineOf(offset int) int { return sort.SearchInts(t.lines(), offset+1) - 1 }

// Line returns the span of a line, without its line end.
func (t *Text) Line(line int) Span {
	lines := t.lines()
	if line >= len(lines) {
		return Span{len(t.Content), len(t.Content)}
	}
	end := len(t.Content)
	if line+1 < len(lines) {
		end = lines[line+1]
	}
	return Span{lines[line], lines[line] + len(strings.TrimRight(t.Content[lines[line]:end], "\r\n"))}
}

// Indent returns the white space that starts the line which holds an offset.
func (t *Text) Indent(offset int) string {
	line := t.Slice(t.Line(t.LineOf(offset)))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// LineEnd returns what ends the first line, or LF if there is only one.
func (t *Text) LineEnd() string {
	if lines := t.lines(); len(lines) > 1 {
		return t.Content[t.Line(0).End:lines[1]]
	}
	return "\n"
}

// Width returns the number of UTF-16 code units in s. An invalid byte is one.
func Width(s string) (units uint32) {
	for _, r := range s {
		units += uint32(utf16.RuneLen(r))
	}
	return units
}

// Position returns the position of an offset.
func (t *Text) Position(offset int) protocol.Position {
	offset = max(0, min(offset, len(t.Content)))
	line := t.LineOf(offset)
	column := Width(t.Content[t.lines()[line]:offset])
	if line == 0 && t.marked {
		column++
	}
	return protocol.Position{Line: uint32(line), Character: column}
}

// Range returns the positions of a span.
func (t *Text) Range(s Span) protocol.Range {
	return protocol.Range{Start: t.Position(s.Start), End: t.Position(s.End)}
}

// Offset returns the offset of a position.
func (t *Text) Offset(p protocol.Position) int {
	line, left := t.Line(int(p.Line)), int(p.Character)
	if p.Line == 0 && t.marked {
		left--
	}
	for i, r := range t.Slice(line) {
		if left -= utf16.RuneLen(r); left < 0 {
			return line.Start + i
		}
	}
	return line.End
}

// Span returns the bytes of a range, whose ends may be in either order.
func (t *Text) Span(r protocol.Range) Span {
	start, end := t.Offset(r.Start), t.Offset(r.End)
	return Span{min(start, end), max(start, end)}
}

// Replace returns the text after an edit.
func (t *Text) Replace(r protocol.Range, with string) *Text {
	s := t.Span(r)
	before, after := t.Content[:s.Start], t.Content[s.End:]
	switch origin := (protocol.Position{}); {
	case t.marked && r.Start != origin:
		before = byteOrderMark + before
	case t.marked && r.End == origin:
		after = byteOrderMark + after
	}
	return New(before + with + after)
}

// WordAt returns the run of letters, digits and underscores that touches an
// offset. It may be empty.
func (t *Text) WordAt(offset int) Span {
	s := Span{offset, offset}
	for s.Start > 0 && isWordByte(t.Content[s.Start-1]) {
		s.Start--
	}
	for s.End < len(t.Content) && isWordByte(t.Content[s.End]) {
		s.End++
	}
	return s
}

// IsIdentifier reports whether s has the form of a name.
func IsIdentifier(s string) bool {
	return s != "" && !isDigit(s[0]) && (&Text{Content: s}).WordAt(0).End == len(s)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordByte(c byte) bool {
	return isDigit(c) || c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80
}
