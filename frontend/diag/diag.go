// Package diag holds diagnostics as values, decides which warnings count, and
// renders them. Every stage reports to one [List], at a [source.Pos]; nothing
// is printed until a caller asks.
package diag

import (
	"fmt"

	"github.com/hlslc/hlslc/frontend/source"
)

// Severity says how bad a diagnostic is.
type Severity uint8

// The severities, in rising order. After a Fatal one, a List takes no more.
const (
	Ignored Severity = iota
	Note
	Warning
	Error
	Fatal
)

func (s Severity) String() string {
	return [...]string{"ignored", "note", "warning", "error", "fatal error"}[s]
}

// Diagnostic is one message with its notes. Its methods return their receiver,
// so that calls chain, and do nothing on nil, which stands for a diagnostic
// that was dropped.
type Diagnostic struct {
	Severity Severity
	// Pos is where the caret goes.
	Pos source.Pos
	// Range is the text to underline, if its ends are valid.
	Range   source.Range
	Message string
	// Name is the warning's name, as in -WNAME. A promoted warning keeps it.
	Name  string
	Notes []Remark
	Fixes []Fix
}

// Remark is a note that follows a diagnostic.
type Remark struct {
	Pos     source.Pos
	Message string
}

// Fix is an edit that would cure a diagnostic: Text in the place of Range.
type Fix struct {
	Range source.Range
	Text  string
}

// Notef adds a note.
func (d *Diagnostic) Notef(pos source.Pos, format string, args ...any) *Diagnostic {
	if d != nil {
		d.Notes = append(d.Notes, Remark{pos, fmt.Sprintf(format, args...)})
	}
	return d
}

// Span sets the text to underline.
func (d *Diagnostic) Span(start, end source.Pos) *Diagnostic {
	if d != nil {
		d.Range = source.Range{Start: start, End: end}
	}
	return d
}

// Fix suggests text in the place of what lies between start and end.
func (d *Diagnostic) Fix(start, end source.Pos, text string) *Diagnostic {
	if d != nil {
		d.Fixes = append(d.Fixes, Fix{source.Range{Start: start, End: end}, text})
	}
	return d
}

// DefaultErrorLimit is the number of errors after which a List stops.
const DefaultErrorLimit = 100

// maxWarnings bounds the memory that a List takes. Later warnings are dropped.
const maxWarnings = 10000

// List collects the diagnostics of one compilation. The zero value is ready
// for use. It is not safe for concurrent use.
type List struct {
	// Sources orders positions for #pragma dxc diagnostic. The preprocessor sets it.
	Sources *source.Set
	// Options are the command line's choices.
	Options Options

	items   []*Diagnostic
	errors  int
	stopped bool
	pragmas pragmas
}

// All returns the diagnostics in the order in which they were reported.
func (l *List) All() []*Diagnostic { return l.items }

// ErrorCount returns the number of errors, promoted warnings among them.
func (l *List) ErrorCount() int { return l.errors }

// HasErrors reports whether the compilation has failed.
func (l *List) HasErrors() bool { return l.errors > 0 }

// Stopped reports whether there has been a fatal error, or too many errors.
// Further work is then wasted.
func (l *List) Stopped() bool { return l.stopped }

// Errorf reports an error.
func (l *List) Errorf(pos source.Pos, format string, args ...any) *Diagnostic {
	return l.report(Error, "", pos, format, args...)
}

// Fatalf reports an error after which nothing more is worth reporting.
func (l *List) Fatalf(pos source.Pos, format string, args ...any) *Diagnostic {
	return l.report(Fatal, "", pos, format, args...)
}

// Warnf reports a warning, unless flags or pragmas silence or promote it.
func (l *List) Warnf(kind Kind, pos source.Pos, format string, args ...any) *Diagnostic {
	return l.report(l.Severity(kind, pos), kind.Name, pos, format, args...)
}

func (l *List) report(severity Severity, name string, pos source.Pos, format string, args ...any) *Diagnostic {
	if severity == Ignored || l.stopped {
		return nil
	}
	return l.Add(&Diagnostic{Severity: severity, Pos: pos, Name: name, Message: fmt.Sprintf(format, args...)})
}

// Add appends a finished diagnostic, and returns it unless it was dropped.
func (l *List) Add(d *Diagnostic) *Diagnostic {
	if l.stopped || d.Severity < Error && len(l.items)-l.errors >= maxWarnings {
		return nil
	}
	if d.Severity >= Error {
		limit := l.Options.ErrorLimit
		if limit == 0 {
			limit = DefaultErrorLimit
		}
		if l.errors == limit {
			l.items = append(l.items, &Diagnostic{Severity: Fatal, Pos: d.Pos, Message: "too many errors emitted, stopping now"})
			l.stopped = true
			return nil
		}
		l.errors++
		l.stopped = d.Severity == Fatal
	}
	l.items = append(l.items, d)
	return d
}

// Mark is a state of a List.
type Mark struct {
	items, errors int
	stopped       bool
}

// Mark returns the present state, for work that may be abandoned, such as
// substituting into a template.
func (l *List) Mark() Mark { return Mark{len(l.items), l.errors, l.stopped} }

// Since returns the diagnostics reported after m.
func (l *List) Since(m Mark) []*Diagnostic { return l.items[m.items:] }

// Rewind forgets what was reported after m, and says whether it held an error.
func (l *List) Rewind(m Mark) (failed bool) {
	failed = l.errors > m.errors || l.stopped != m.stopped
	l.items, l.errors, l.stopped = l.items[:m.items], m.errors, m.stopped
	return failed
}
