package analysis

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

// Place is a span of a file. Text that is in no file, such as that of a
// predefined macro, has the zero Place.
type Place struct {
	File *files.File
	text.Span
}

// Text returns what is written at p.
func (p Place) Text() string {
	if p.File == nil {
		return ""
	}
	return p.File.Slice(p.Span)
}

// Positions maps the positions of one compile to places.
type Positions struct {
	Sources *source.Set
	files   map[*source.File]*files.File
	// bases gives the position of each file's first reading.
	bases map[*files.File]source.Pos
}

func (u *Unit) positions(set *source.Set) Positions {
	p := Positions{set, map[*source.File]*files.File{}, map[*files.File]source.Pos{}}
	for _, in := range set.Inclusions() {
		if f := u.FileOf(in.File); f != nil && p.files[in.File] == nil {
			p.files[in.File] = f
			if p.bases[f] == source.NoPos {
				p.bases[f] = in.Base
			}
		}
	}
	return p
}

// FileOf returns the file that the preprocessor read as f, or nil if f is built in.
func (u *Unit) FileOf(f *source.File) *files.File {
	switch {
	case f == nil || strings.HasPrefix(f.Name, "<"):
		return nil
	case f.Name == u.Main.Path:
		return u.Main
	}
	file, _ := u.Snapshot.Get(u.Config.Mounts.Real(f.Name)) // it has been read
	return file
}

// Reads reports whether the compile entered a file.
func (p *Positions) Reads(f *files.File) bool { return p.bases[f].IsValid() }

// Pos returns the position of an offset in the first reading of a file, which Reads must accept.
func (p *Positions) Pos(f *files.File, offset int) source.Pos { return p.bases[f] + source.Pos(offset) }

// Spelled returns the empty place at which the text at pos is written.
func (p *Positions) Spelled(pos source.Pos) Place {
	pos = p.Sources.Spelling(pos)
	in := p.Sources.Inclusion(pos)
	if in == nil || p.files[in.File] == nil {
		return Place{}
	}
	return Place{p.files[in.File], text.Span{Start: int(pos - in.Base), End: int(pos - in.Base)}}
}

// Between returns the place from start to end. If they are not written in that
// order in one file, it returns the empty place at start.
func (p *Positions) Between(start, end source.Pos) Place {
	from, to := p.Spelled(start), p.Spelled(end)
	if from.File == to.File && from.Start < to.Start {
		from.End = to.Start
	}
	return from
}

// Site returns the word at pos or, if a macro produced that, the name of the macro.
func (p *Positions) Site(pos source.Pos) Place {
	place := p.Spelled(p.Sources.Site(pos))
	if place.File != nil {
		place.End = place.File.WordAt(place.Start).End
	}
	return place
}

// Named returns the place where the name at pos is written. A name that a macro
// pasted together is written nowhere, and has the Site of pos.
func (p *Positions) Named(pos source.Pos, name string) (place Place, written bool) {
	if place = p.Spelled(pos); place.File != nil {
		if place.End = place.File.WordAt(place.Start).End; place.Text() == name {
			return place, true
		}
	}
	return p.Site(pos), false
}
