// Package source holds source files and the 32-bit positions that name places
// in them.
//
// A [Set] gives a range of positions to each inclusion of a file and to each
// expansion of a macro. A token from a macro's body has a position in the
// expansion's range, from which follow both where it was spelled and where the
// macro was used. A token from a macro's argument keeps the position that it
// had. Lines and columns are worked out only to report them.
package source

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
)

// Pos is a place in a [Set]. Adding n to the position of a token gives that of
// its nth byte. Use [Set.Compare], not <, for the order of translation.
type Pos uint32

const (
	// NoPos is the zero Pos, which names no place.
	NoPos Pos = 0

	firstMacroPos Pos = 1 << 31
)

// IsValid reports whether p names a place.
func (p Pos) IsValid() bool { return p != NoPos }

// InMacro reports whether p lies in the expansion of a macro's body.
func (p Pos) InMacro() bool { return p >= firstMacroPos }

// Range is the text from Start up to, but not including, End.
type Range struct{ Start, End Pos }

// Inclusion is one reading of a file.
type Inclusion struct {
	File *File
	// Base is the position of the file's first byte.
	Base Pos
	// From is the #include that led here, or NoPos for a root file.
	From Pos

	marks []lineMark
}

// lineMark is the effect of a #line directive.
type lineMark struct {
	offset int // where the renumbered line starts
	line   int
	name   string
}

// Expansion is one use of a macro.
type Expansion struct {
	// Definition is the macro's name in its #define.
	Definition Pos
	// Use runs from the macro's name to the end of its arguments.
	Use Range

	base Pos
}

// Set is the positions of one compilation. The zero value is empty and ready
// for use. Once filled, it may be read concurrently.
type Set struct {
	files      []Inclusion
	expansions []Expansion
	fileBytes  Pos
	macroBytes Pos
}

// AddFile gives positions to the bytes of f and to its end, and returns the
// first. It returns NoPos if the set is full.
func (s *Set) AddFile(f *File, from Pos) Pos {
	base := s.fileBytes + 1
	if len(f.Text) >= int(firstMacroPos-1-base) {
		return NoPos
	}
	s.files = append(s.files, Inclusion{File: f, Base: base, From: from})
	s.fileBytes += Pos(len(f.Text)) + 1
	return base
}

// AddExpansion gives positions to a use of the macro whose definition, from
// its name to the end of its body, is def. It returns the position that stands
// for def.Start, or NoPos if the set is full.
func (s *Set) AddExpansion(def, use Range) Pos {
	size := def.End - def.Start + 1
	if size >= firstMacroPos-s.macroBytes {
		return NoPos
	}
	base := firstMacroPos + s.macroBytes
	if n := len(s.expansions); n == cap(s.expansions) {
		s.expansions = slices.Grow(s.expansions, max(n, 32)) // append alone grows too slowly
	}
	s.expansions = append(s.expansions, Expansion{Definition: def.Start, Use: use, base: base})
	s.macroBytes += size
	return base
}

// SetLine records that the line starting at p is to be reported as the given
// line of the named file. Calls for one inclusion must come in order.
func (s *Set) SetLine(p Pos, name string, line int) {
	if in := s.Inclusion(p); in != nil {
		in.marks = append(in.marks, lineMark{int(p - in.Base), line, name})
	}
}

// Inclusions returns every reading of a file, in the order in which they began.
func (s *Set) Inclusions() []Inclusion { return s.files }

// Inclusion returns the reading of a file that holds Site(p), or nil.
func (s *Set) Inclusion(p Pos) *Inclusion {
	p = s.Site(p)
	if !p.IsValid() || p > s.fileBytes {
		return nil
	}
	return &s.files[sort.Search(len(s.files), func(i int) bool { return s.files[i].Base > p })-1]
}

// Expansion returns the innermost macro use that produced p, which must be InMacro.
func (s *Set) Expansion(p Pos) Expansion {
	return s.expansions[sort.Search(len(s.expansions), func(i int) bool { return s.expansions[i].base > p })-1]
}

// Spelling returns the place in a file where the text at p is written.
func (s *Set) Spelling(p Pos) Pos {
	if !p.InMacro() {
		return p
	}
	e := s.Expansion(p)
	return e.Definition + (p - e.base)
}

// Site returns the place in a file that p stands for: p itself, or the use of
// the outermost macro that produced it.
func (s *Set) Site(p Pos) Pos {
	for p.InMacro() {
		p = s.Expansion(p).Use.Start
	}
	return p
}

// SiteEnd is like Site for the end of a range: it leads to the end of the use.
func (s *Set) SiteEnd(p Pos) Pos {
	for p.InMacro() {
		p = s.Expansion(p).Use.End
	}
	return p
}

// TextAt returns the text of a file from Spelling(p) onwards.
func (s *Set) TextAt(p Pos) string {
	p = s.Spelling(p)
	if in := s.Inclusion(p); in != nil {
		return in.File.Text[p-in.Base:]
	}
	return ""
}

// Compare orders the sites of a and b as the preprocessor met them.
func (s *Set) Compare(a, b Pos) int {
	a, b = s.Site(a), s.Site(b)
	if s.Inclusion(a) == s.Inclusion(b) {
		return cmp.Compare(a, b)
	}
	return slices.Compare(s.includePath(a), s.includePath(b))
}

// includePath returns the #includes that lead to p, outermost first, and p.
func (s *Set) includePath(p Pos) []Pos {
	var path []Pos
	for in := s.Inclusion(p); in != nil; in = s.Inclusion(p) {
		path = append(path, p)
		p = s.Site(in.From)
	}
	slices.Reverse(path)
	return path
}

// Location is a position in the terms that people use.
type Location struct {
	// Name and Line follow #line directives. Line and Column count from 1, and
	// Column counts bytes.
	Name         string
	Line, Column int
	// File and Offset are the physical place. File is nil for NoPos.
	File   *File
	Offset int
}

// String returns "name:line:column", or nothing for NoPos.
func (l Location) String() string {
	if l.File == nil {
		return ""
	}
	return l.Name + ":" + strconv.Itoa(l.Line) + ":" + strconv.Itoa(l.Column)
}

// Locate returns the location of Site(p).
func (s *Set) Locate(p Pos) Location {
	p = s.Site(p)
	in := s.Inclusion(p)
	if in == nil {
		return Location{}
	}
	l := Location{Name: in.File.Name, File: in.File, Offset: int(p - in.Base)}
	l.Line, l.Column = in.File.LineColumn(l.Offset)
	if i := sort.Search(len(in.marks), func(i int) bool { return in.marks[i].offset > l.Offset }); i > 0 {
		mark := in.marks[i-1]
		markLine, _ := in.File.LineColumn(mark.offset)
		l.Name, l.Line = mark.name, mark.line+l.Line-markLine
	}
	return l
}
