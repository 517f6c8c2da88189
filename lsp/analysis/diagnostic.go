package analysis

import (
	"strings"
	"unicode/utf8"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/lsp/files"
)

// Diagnostic is a diagnostic at a place that is always in a file.
type Diagnostic struct {
	Place
	Severity diag.Severity
	Message  string
	// Name is a warning's name, as in -WNAME.
	Name  string
	Notes []Note
	Fixes []Fix
}

// Note is a remark on a diagnostic.
type Note struct {
	Place
	Message string
}

// Fix is an edit that would cure a diagnostic.
type Fix struct {
	Title string
	Place
	With string
}

// diagnostics places the compiler's. The first error behind each #include of main
// is also shown there, since the header may not be in view.
func (p *Positions) diagnostics(all []*diag.Diagnostic, main *files.File) []Diagnostic {
	var list []Diagnostic
	blamed := map[Place]bool{}
	for _, d := range all {
		out := Diagnostic{Place: p.underline(d.Pos, d.Range), Severity: d.Severity, Message: d.Message, Name: d.Name}
		if out.File == nil {
			out.Place = Place{File: main}
		}
		if site := p.Site(d.Pos); site.File != nil && site.Start != out.Start && d.Pos.InMacro() {
			out.Notes = append(out.Notes, Note{site, "expanded here"})
		} else if spelled := p.Spelled(d.Pos); spelled.File != nil && d.Pos.InMacro() {
			out.Notes = append(out.Notes, Note{widen(spelled), "expanded from this macro"})
		}
		for _, n := range d.Notes {
			place := p.underline(n.Pos, source.Range{})
			if place.File == nil {
				place = out.Place
			}
			out.Notes = append(out.Notes, Note{place, n.Message})
		}
		for _, f := range d.Fixes {
			if place := p.Between(f.Range.Start, f.Range.End); place.File != nil {
				out.Fixes = append(out.Fixes, Fix{fixTitle(place.Text(), f.Text), place, f.Text})
			}
		}
		list = append(list, out)

		if out.File == main || d.Severity < diag.Error {
			continue
		}
		if via := p.reach(d.Pos, main); via.File != nil && !blamed[via] {
			blamed[via] = true
			list = append(list, Diagnostic{
				Place: via, Severity: d.Severity, Message: "in an included file: " + d.Message,
				Notes: []Note{{out.Place, "the error is here"}},
			})
		}
	}
	return list
}

func fixTitle(old, with string) string {
	switch {
	case old == "":
		return "Insert '" + with + "'"
	case with == "":
		return "Remove '" + old + "'"
	}
	return "Change '" + old + "' to '" + with + "'"
}

// underline returns the text to mark. A fault in a macro's code is marked where
// the macro is used, but one inside a string is marked where that is written.
func (p *Positions) underline(pos source.Pos, r source.Range) Place {
	if place := p.Spelled(pos); place.File != nil && pos.InMacro() && insideString(place) {
		if r.Start.IsValid() {
			place = p.Between(r.Start, r.End)
		}
		return widen(place)
	}
	if r.Start.IsValid() && r.End.IsValid() {
		if place := p.Between(p.Sources.Site(r.Start), p.Sources.SiteEnd(r.End)); place.End > place.Start {
			return place
		}
	}
	return widen(p.Site(pos))
}

// widen makes an empty place the word or the character that starts there.
func widen(p Place) Place {
	if p.File == nil || p.End > p.Start {
		return p
	}
	if p.End = p.File.WordAt(p.Start).End; p.End == p.Start && !strings.ContainsAny(p.File.Content[p.End:min(p.End+1, len(p.File.Content))], "\r\n") {
		_, size := utf8.DecodeRuneInString(p.File.Content[p.End:])
		p.End += size
	}
	return p
}

// reach returns the line of main that leads to pos, by a macro or an #include.
func (p *Positions) reach(pos source.Pos, main *files.File) Place {
	if site := p.Site(pos); site.File == main {
		return site
	}
	for in := p.Sources.Inclusion(pos); in != nil; in = p.Sources.Inclusion(in.From) {
		if from := p.Site(in.From); from.File == main {
			return Place{main, main.Line(main.LineOf(from.Start))}
		}
	}
	return Place{}
}
