package diag

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hlslc/hlslc/frontend/source"
)

// Format is a way to print diagnostics.
type Format uint8

// The formats.
const (
	// Clang is "file:line:column: error: message", then the line and a caret.
	Clang Format = iota
	// MSVC is the same with "file(line,column): error: message".
	MSVC
	// JSON is one object on each line.
	JSON
)

// Printer renders diagnostics.
type Printer struct {
	// Sources may be nil if no diagnostic has a position.
	Sources *source.Set
	Format  Format
	// Color adds ANSI escape sequences.
	Color bool
	// HideNames leaves out the [-Wname] after a warning.
	HideNames bool
}

const (
	maxMacroNotes = 6   // expansions shown for one position
	maxLineWidth  = 200 // bytes of a source line shown around the caret
)

// Print writes the diagnostics to w.
func (p Printer) Print(w io.Writer, list []*Diagnostic) error {
	if len(list) == 0 {
		return nil
	}
	_, err := io.WriteString(w, p.Text(list))
	return err
}

// Text returns what Print writes.
func (p Printer) Text(list []*Diagnostic) string {
	r := renderer{Printer: p}
	if r.Sources == nil {
		r.Sources = new(source.Set)
	}
	for _, d := range list {
		if p.Format == JSON {
			r.json(d)
		} else {
			r.diagnostic(d)
		}
	}
	return r.out.String()
}

// String renders the list in Clang's format.
func (l *List) String() string { return Printer{Sources: l.Sources}.Text(l.items) }

type renderer struct {
	Printer
	out      strings.Builder
	lastFile *source.Inclusion // whose chain of includers was printed last
}

func (r *renderer) diagnostic(d *Diagnostic) {
	message := d.Message
	switch {
	case d.Name == "" || r.HideNames:
	case d.Severity >= Error:
		message += " [-Werror,-W" + d.Name + "]"
	default:
		message += " [-W" + d.Name + "]"
	}
	r.includers(d.Pos)
	r.located(d.Severity, d.Pos, d.Range, message, d.Fixes)
	for _, note := range d.Notes {
		r.located(Note, note.Pos, source.Range{}, note.Message, nil)
	}
}

func (r *renderer) includers(pos source.Pos) {
	in := r.Sources.Inclusion(pos)
	if in == r.lastFile {
		return
	}
	r.lastFile = in
	var chain []source.Location
	for ; in != nil && in.From.IsValid(); in = r.Sources.Inclusion(in.From) {
		chain = append(chain, r.Sources.Locate(in.From))
	}
	for _, l := range slices.Backward(chain) {
		fmt.Fprintf(&r.out, "In file included from %s:%d:\n", printable(l.Name), l.Line)
	}
}

// located prints a message at the site of pos, then the macros that lead from
// there to its spelling.
func (r *renderer) located(severity Severity, pos source.Pos, span source.Range, message string, fixes []Fix) {
	s := r.Sources
	r.message(severity, s.Site(pos), source.Range{Start: s.Site(span.Start), End: s.SiteEnd(span.End)}, message, fixes)
	for i, step := range macroSteps(s, pos) {
		var inner source.Range
		if step == pos {
			inner = source.Range{Start: s.Spelling(span.Start), End: s.Spelling(span.End)}
		} else if i >= maxMacroNotes-1 {
			continue
		}
		r.message(Note, s.Spelling(step), inner, expandedFrom(s, step), nil)
	}
}

// macroSteps returns the positions in macro bodies that lead to pos, outermost first.
func macroSteps(s *source.Set, pos source.Pos) []source.Pos {
	var steps []source.Pos
	for ; pos.InMacro(); pos = s.Expansion(pos).Use.Start {
		steps = append(steps, pos)
	}
	slices.Reverse(steps)
	return steps
}

func expandedFrom(s *source.Set, pos source.Pos) string {
	name := s.TextAt(s.Expansion(pos).Definition)
	if end := strings.IndexFunc(name, func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }); end >= 0 {
		name = name[:end]
	}
	return "expanded from macro '" + name + "'"
}

const (
	bold  = "\x1b[1m"
	green = "\x1b[1;32m"
)

func (r *renderer) paint(color, text string) {
	if r.Color {
		text = color + text + "\x1b[0m"
	}
	r.out.WriteString(text)
}

func (r *renderer) message(severity Severity, pos source.Pos, span source.Range, message string, fixes []Fix) {
	l := r.Sources.Locate(pos)
	switch {
	case l.File == nil:
	case r.Format == MSVC:
		r.paint(bold, fmt.Sprintf("%s(%d,%d): ", printable(l.Name), l.Line, l.Column))
	default:
		r.paint(bold, printable(l.String())+": ")
	}
	colors := [...]string{Note: "\x1b[1;36m", Warning: "\x1b[1;35m", Error: "\x1b[1;31m", Fatal: "\x1b[1;31m"}
	r.paint(colors[severity], severity.String()+": ")
	r.paint(bold, printable(message))
	r.out.WriteByte('\n')
	if l.File != nil {
		r.snippet(l, pos, span, fixes)
	}
}

// snippet prints the line of l, a caret under pos, and the first fix on that line.
func (r *renderer) snippet(l source.Location, pos source.Pos, span source.Range, fixes []Fix) {
	from := max(l.Offset-l.Column+1, l.Offset-maxLineWidth)
	line := l.File.Text[from:min(len(l.File.Text), l.Offset+maxLineWidth)]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	start := pos - source.Pos(l.Offset-from)
	if r.Sources.Inclusion(span.Start) != r.Sources.Inclusion(pos) {
		span = source.Range{}
	}
	var marks []byte
	for i, c := range line + " " {
		switch at := start + source.Pos(i); {
		case at == pos:
			marks = append(marks, '^')
		case c == '\t':
			marks = append(marks, '\t')
		case at >= span.Start && at < span.End && i < len(line):
			marks = append(marks, '~')
		default:
			marks = append(marks, ' ')
		}
	}
	r.out.WriteString(printable(line) + "\n")
	r.paint(green, strings.TrimRight(string(marks), " \t"))
	r.out.WriteByte('\n')
	for _, fix := range fixes {
		if at := fix.Range.Start; at >= start && int(at-start) <= len(line) && fix.Text != "" && !strings.Contains(fix.Text, "\n") {
			r.out.WriteString(strings.Map(blank, line[:at-start]))
			r.paint(green, printable(fix.Text))
			r.out.WriteByte('\n')
			break
		}
	}
}

func blank(c rune) rune {
	if c == '\t' {
		return c
	}
	return ' '
}

// printable keeps the user's text from driving the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\t' && unicode.IsControl(c) {
			return utf8.RuneError
		}
		return c
	}, text)
}

func (r *renderer) json(d *Diagnostic) {
	fmt.Fprintf(&r.out, `{"severity":"%s","message":%s`, d.Severity, quote(d.Message))
	if d.Name != "" {
		r.out.WriteString(`,"name":` + quote(d.Name))
	}
	r.out.WriteString(r.jsonPlace(d.Pos, d.Range.End))
	var notes, fixes []string
	for _, step := range macroSteps(r.Sources, d.Pos) {
		notes = append(notes, `{"message":`+quote(expandedFrom(r.Sources, step))+r.jsonPlace(r.Sources.Spelling(step), source.NoPos)+"}")
	}
	for _, note := range d.Notes {
		notes = append(notes, `{"message":`+quote(note.Message)+r.jsonPlace(note.Pos, source.NoPos)+"}")
	}
	for _, fix := range d.Fixes {
		fixes = append(fixes, `{"text":`+quote(fix.Text)+r.jsonPlace(fix.Range.Start, fix.Range.End)+"}")
	}
	fmt.Fprintf(&r.out, `,"notes":[%s],"fixes":[%s]}`+"\n", strings.Join(notes, ","), strings.Join(fixes, ","))
}

func (r *renderer) jsonPlace(pos, end source.Pos) string {
	l := r.Sources.Locate(pos)
	if l.File == nil {
		return ""
	}
	place := fmt.Sprintf(`,"file":%s,"line":%d,"column":%d`, quote(l.Name), l.Line, l.Column)
	if e := r.Sources.Locate(r.Sources.SiteEnd(end)); e.File == l.File {
		place += fmt.Sprintf(`,"endLine":%d,"endColumn":%d`, e.Line, e.Column)
	}
	return place
}

// quote returns a JSON string. Linking encoding/json would slow every start.
func quote(text string) string {
	out := []byte{'"'}
	for _, c := range text {
		switch {
		case c == '"' || c == '\\':
			out = append(out, '\\', byte(c))
		case unicode.IsControl(c):
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = utf8.AppendRune(out, c)
		}
	}
	return string(append(out, '"'))
}
