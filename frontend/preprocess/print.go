package preprocess

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// maxBlankLines is the longest gap that is printed as such, and not as a #line.
const maxBlankLines = 8

// Print writes the rest of the tokens as source text, for -P. Pragmas are kept,
// and #line directives say where each line came from.
func (p *Preprocessor) Print(w io.Writer) error {
	out := printer{sources: p.sources}
	p.onPragma = out.pragma
	var t, previous token.Token
	for p.next(&t); t.Kind != token.EOF; p.next(&t) {
		text := p.names.Spelling(t)
		if t.Flags&token.LineStart != 0 || !out.midLine {
			column := out.startLine(t.Pos)
			out.text.WriteString(strings.Repeat(" ", min(column-1, 80)))
		} else if t.Flags&token.SpaceBefore != 0 || previous.End() != t.Pos && wouldJoin(p.names.Spelling(previous), text) {
			out.text.WriteByte(' ')
		}
		out.text.WriteString(text)
		out.midLine, previous = true, t
	}
	out.endLine()
	_, err := out.text.WriteTo(w)
	return err
}

// wouldJoin reports whether two tokens might lex otherwise with nothing between them.
func wouldJoin(left, right string) bool {
	const operators = "+-*/%&|^<>=!:#."
	a, b := left[len(left)-1], right[0]
	if isDigit(left[0]) || left[0] == '.' && len(left) > 1 {
		return isWordByte(b) || b == '.' || b == '+' || b == '-'
	}
	return isWordByte(a) && isWordByte(b) || a == '.' && isDigit(b) ||
		strings.IndexByte(operators, a) >= 0 && strings.IndexByte(operators, b) >= 0
}

// printer keeps the output's lines in step with the source's.
type printer struct {
	text    bytes.Buffer
	sources *source.Set
	name    string
	line    int
	midLine bool
}

func (o *printer) endLine() {
	if o.midLine {
		o.text.WriteByte('\n')
		o.line++
		o.midLine = false
	}
}

// startLine starts the line that holds pos, and returns the column of pos.
func (o *printer) startLine(pos source.Pos) int {
	o.endLine()
	l := o.sources.Locate(pos)
	if gap := l.Line - o.line; l.Name != o.name || gap < 0 || gap > maxBlankLines {
		o.text.WriteString("#line " + strconv.Itoa(l.Line) + " " + quote(l.Name) + "\n")
	} else {
		o.text.WriteString(strings.Repeat("\n", gap))
	}
	o.name, o.line = l.Name, l.Line
	return max(l.Column, 1)
}

func (o *printer) pragma(pos source.Pos, text string) {
	o.startLine(pos)
	o.text.WriteString("#pragma " + text + "\n")
	o.line++
}
