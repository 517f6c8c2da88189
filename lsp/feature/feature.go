// Package feature answers an editor's questions about one document, one file for
// each kind of question. Those about root signatures are in rootsig*.go.
//
// Everything here is a function of an [analysis.Unit]: nothing reads the protocol's
// stream or keeps state. Text from the user's files stays text in Markdown.
package feature

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

// Document is a file, seen through a unit that reads it: its own or, for a
// header, that of a shader which includes it.
type Document struct {
	*analysis.Unit
	File *files.File
}

// Location returns a place in the protocol's terms.
func Location(p analysis.Place) protocol.Location {
	return protocol.Location{URI: p.File.URI, Range: p.File.Range(p.Span)}
}

// trail is the lexemes of code that lead up to a place, to be read backwards.
type trail struct {
	file *files.File
	list []text.Lexeme
}

func (d Document) trail(offset int) trail { return trail{d.File, d.File.CodeBefore(offset)} }

// text returns that of the last lexeme, or nothing if there is none.
func (t trail) text() string {
	if len(t.list) == 0 {
		return ""
	}
	return t.file.Slice(t.last().Span)
}

func (t trail) last() text.Lexeme {
	if len(t.list) == 0 {
		return text.Lexeme{Kind: text.Symbol, LineStart: true}
	}
	return t.list[len(t.list)-1]
}

// back returns the trail without its last lexeme.
func (t trail) back() trail { return trail{t.file, t.list[:max(0, len(t.list)-1)]} }

// opening returns the trail up to the bracket that matches the closing one at its end.
func (t trail) opening(open, close string) trail {
	for depth := 0; len(t.list) > 0; t = t.back() {
		switch t.text() {
		case close:
			depth++
		case open:
			if depth--; depth == 0 {
				return t
			}
		}
	}
	return t
}

// markdown builds the text of a hover.
type markdown struct{ parts []string }

// code adds a block of HLSL, in a fence that nothing in it can close.
func (m *markdown) code(source string) {
	fence := "```"
	for strings.Contains(source, fence) {
		fence += fence
	}
	m.parts = append(m.parts, fence+"hlsl\n"+clip(source)+"\n"+fence)
}

// plain adds a paragraph in which nothing is markup, with its line breaks.
func (m *markdown) plain(s string) {
	if s == "" {
		return
	}
	var b strings.Builder
	s = clip(s)
	for i, r := range s {
		switch inWord := r == '_' && i > 0 && text.IsIdentifier("_"+s[i-1:i]) && s[i-1] != '_'; {
		case r == '\n':
			b.WriteString("  ")
		case inWord && i+1 < len(s) && text.IsIdentifier("_"+s[i+1:i+2]):
		case strings.ContainsRune("\\`*_[]<>#|~&$", r), strings.ContainsRune("-+=", r) && (i == 0 || s[i-1] == '\n'):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	m.parts = append(m.parts, b.String())
}

func (m *markdown) content() protocol.MarkupContent {
	return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(m.parts, "\n\n")}
}

// maxShown is the most bytes of one declaration or comment that are shown.
const maxShown = 4000

func clip(s string) string {
	if len(s) > maxShown {
		return strings.ToValidUTF8(s[:maxShown], "") + " ..."
	}
	return s
}

// matches reports whether the letters of query are in name, in order, in any case.
func matches(query, name string) bool {
	for i := 0; i < len(name) && query != ""; i++ {
		if name[i]|0x20 == query[0]|0x20 {
			query = query[1:]
		}
	}
	return query == ""
}
