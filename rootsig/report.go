package rootsig

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
)

// Located is a signature whose text has a place in source files.
type Located struct {
	*Signature
	// Locate maps an offset in the text, up to its length, to a position. It is
	// nil for a signature that has no text.
	Locate func(offset int) source.Pos
}

// Compile is Parse with the faults reported as diagnostics. It says whether the
// signature is free of errors.
func Compile(text string, version Version, scope Scope, locate func(offset int) source.Pos, diags *diag.List) (Located, bool) {
	sig, faults := Parse(text, version, scope)
	l := Located{sig, locate}
	l.Report(faults, diags)
	return l, FirstError(faults) == nil
}

// Report adds the faults to diags, at their places.
func (l Located) Report(faults []Fault, diags *diag.List) {
	for _, f := range faults {
		start, end := l.place(f.Span)
		var d *diag.Diagnostic
		if f.Warning != "" {
			d = diags.Warnf(warning(f.Warning), start, "%s", f.Message)
		} else {
			d = diags.Errorf(start, "%s", f.Message)
		}
		d.Span(start, end)
		// A word that is split between literals has no one range to replace.
		if f.Fix != "" && int(end)-int(start) == f.Span.End-f.Span.Start {
			d.Fix(start, end, f.Fix)
		}
		for _, note := range f.Notes {
			d.Notef(l.start(note.Span), "%s", note.Message)
		}
	}
}

func warning(name string) diag.Kind {
	return diag.Kind{Name: name, Group: "root-signature", Extra: true}
}

func (l Located) place(s Span) (start, end source.Pos) {
	if start = l.start(s); !start.IsValid() {
		return start, start
	}
	return start, l.Locate(max(s.End-1, s.Start)) + 1
}

func (l Located) start(s Span) source.Pos {
	if l.Locate == nil || s == (Span{}) {
		return source.NoPos
	}
	return l.Locate(s.Start)
}
