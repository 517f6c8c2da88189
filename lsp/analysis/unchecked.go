package analysis

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
)

// IsLocal reports whether e is a parameter or an automatic variable.
func (e *Entity) IsLocal() bool {
	return e.Symbol != nil && e.Symbol.Var() != nil && e.Symbol.Var().Storage <= sema.Param
}

// IsMember reports whether e is a field or a method.
func (e *Entity) IsMember() bool {
	s := e.Symbol
	return s != nil && (s.Kind == sema.FieldSymbol || s.Func() != nil && s.Func().Owner != nil) || e.Object != nil
}

// Unchecked returns the words with e's name that the compiler never looked up: those
// in inactive regions and in the bodies of unused macros. certain says that they can
// only mean e, since nothing else in reach has the name.
func (u *Unit) Unchecked(e *Entity) (places []Place, certain bool) {
	inReach := func(Place) bool { return true }
	if b := u.bodyAt(u.bodies(), e.Pos); e.IsLocal() {
		function := u.Between(u.Sources.Site(b.Start), u.Sources.SiteEnd(b.End))
		inReach = func(p Place) bool { return p.File == function.File && function.Touches(p.Start) }
	}

	id, name, checked := u.Identity(e), u.Tree.Names.Lookup(e.Name), map[Place]bool{}
	certain = !e.IsMember() || strings.Trim(e.Name, "xyzw") != "" && strings.Trim(e.Name, "rgba") != ""
	u.names(func(_ source.Pos, n token.Name) bool { return n == name }, func(pos source.Pos, other *Entity, _ bool) {
		place, _ := u.Named(pos, other.Name)
		checked[place] = true
		if u.Identity(other) != id && inReach(place) && (e.IsMember() || !other.IsMember()) {
			certain = false
		}
	})

	for f := range u.bases {
		if !strings.Contains(f.Content, e.Name) {
			continue
		}
		inactive, code := u.Inactive(f), f.Code()
		hidden := false // by a parameter of the macro that is being defined, or as part of a file's name
		for i, l := range code {
			if l.LineStart {
				hidden = l.Directive && hides(f, code[i:], e.Name)
			}
			place := Place{f, l.Span}
			if hidden || place.Text() != e.Name || checked[place] || !inReach(place) ||
				i > 0 && f.Slice(code[i-1].Span) == "." && !e.IsMember() && e.Macro == nil {
				continue
			}
			if l.Directive || slices.ContainsFunc(inactive, func(s text.Span) bool { return s.Touches(l.Start) }) {
				places = append(places, place)
			}
		}
	}
	return places, certain
}

// hides reports whether a name has no meaning, or one of its own, in the directive that starts the lexemes.
func hides(f *files.File, directive []text.Lexeme, name string) bool {
	word := func(i int) string {
		if i >= len(directive) || directive[i].LineStart {
			return ""
		}
		return f.Slice(directive[i].Span)
	}
	switch word(1) {
	case "if", "elif", "ifdef", "ifndef", "undef":
		return word(1) == name
	case "define":
		for i := 4; word(3) == "(" && directive[3].Start == directive[2].End && word(i) != ")" && word(i) != ""; i++ {
			if word(i) == name {
				return true
			}
		}
		return word(1) == name
	}
	return true
}

// Inactive returns the parts of a file that the preprocessor skipped on first reading it.
func (u *Unit) Inactive(f *files.File) (list []text.Span) {
	first, last := u.Pos(f, 0), u.Pos(f, len(f.Content))
	for _, r := range u.Record.Inactive {
		if first <= r.Start && r.Start <= last {
			list = append(list, u.Between(r.Start, r.End).Span)
		}
	}
	return list
}
