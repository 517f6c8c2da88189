package feature

import (
	"cmp"
	"iter"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
)

// Search yields the units of the workspace whose main files have a word in them.
// It yields an error, last, if it could not look everywhere.
type Search func(word string) iter.Seq2[*analysis.Unit, error]

// Definition returns where what is at an offset is defined. From a clause of a
// root signature it leads to the resources that the clause binds, and from the
// declaration of a resource to the clauses.
func (d Document) Definition(offset int) []protocol.Location {
	var places []analysis.Place
	if resources, ok := d.coveredAt(offset); ok {
		for _, r := range resources {
			places = append(places, r.Place)
		}
		return locations(places)
	}
	if included := d.includeAt(offset); included.target != nil {
		return locations([]analysis.Place{{File: included.target}})
	}
	o := d.OccurrenceAt(d.File, offset)
	if o == nil {
		return locations(d.clausesOfRegister(offset))
	}
	if o.Declares {
		places = d.clausesOf(o.Entity)
	}
	if len(places) == 0 {
		pos := o.Pos
		if o.Symbol != nil && o.Symbol.Func() != nil {
			pos = o.Symbol.Func().Pos
		}
		place, _ := d.Named(pos, o.Name)
		places = append(places, place)
	}
	return locations(places)
}

// clausesOf returns the elements that bind e, if it is a resource.
func (d Document) clausesOf(e *analysis.Entity) (places []analysis.Place) {
	if len(d.Signatures) == 0 {
		return nil
	}
	for _, r := range d.Resources() {
		if r.Pos == e.Pos {
			for _, b := range d.binders(&r) {
				places = append(places, b.place)
			}
		}
	}
	return places
}

// clausesOfRegister is clausesOf for the declaration whose register(...) holds an offset.
func (d Document) clausesOfRegister(offset int) []analysis.Place {
	t := d.trail(d.File.WordAt(offset).End)
	if t.text() != "register" {
		t, _ = calleeOf(t)
	}
	if t.text() != "register" {
		return nil
	}
	for t = t.back().back(); t.text() == "]"; {
		t = t.opening("[", "]").back()
	}
	if o := d.OccurrenceAt(d.File, t.last().Start); o != nil {
		return d.clausesOf(o.Entity)
	}
	return nil
}

// References returns the uses of what is at an offset. Those of a resource include
// the clauses that bind it, and those of a clause are its resources with their uses.
func (d Document) References(offset int, withDeclaration bool, search Search) []protocol.Location {
	var places []analysis.Place
	if resources, ok := d.coveredAt(offset); ok {
		for _, r := range resources {
			places = append(places, r.Place)
			for _, v := range append([]*sema.Var{r.Var}, r.Vars...) {
				if v != nil {
					list, _ := d.Unit.References(d.Identity(&analysis.Entity{Name: v.Name, Pos: v.Pos}))
					places = append(places, placesOf(list, false)...)
				}
			}
		}
	} else if o := d.OccurrenceAt(d.File, offset); o != nil {
		list, _ := d.everywhere(o.Entity, search, func(*analysis.Unit, []analysis.Occurrence, bool) error { return nil })
		places = append(placesOf(list, withDeclaration), d.clausesOf(o.Entity)...)
	}
	return locations(places)
}

// everywhere returns the occurrences of e in the workspace. check sees those of
// each unit, and may end the search with an error.
func (d Document) everywhere(e *analysis.Entity, search Search, check func(*analysis.Unit, []analysis.Occurrence, bool) error) ([]analysis.Occurrence, error) {
	id := d.Identity(e)
	all, exact := d.Unit.References(id)
	if err := check(d.Unit, all, exact); err != nil || !e.Pos.IsValid() || e.IsLocal() {
		return all, err
	}
	for u, err := range search(e.Name) {
		if err != nil {
			return all, err
		}
		list, exact := u.References(id)
		for _, o := range list {
			all = append(all, analysis.Occurrence{Place: o.Place, Declares: o.Declares}) // so that u may be freed
		}
		if err := check(u, list, exact); err != nil {
			return all, err
		}
	}
	return all, nil
}

func placesOf(list []analysis.Occurrence, withDeclarations bool) (places []analysis.Place) {
	for _, o := range list {
		if withDeclarations || !o.Declares {
			places = append(places, o.Place)
		}
	}
	return places
}

// distinct puts places in order, each once, without those that are in no file.
func distinct(places []analysis.Place) []analysis.Place {
	compare := func(a, b analysis.Place) int { return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), a.Start-b.Start) }
	places = slices.DeleteFunc(places, func(p analysis.Place) bool { return p.File == nil })
	slices.SortFunc(places, compare)
	return slices.CompactFunc(places, func(a, b analysis.Place) bool { return compare(a, b) == 0 })
}

func locations(places []analysis.Place) (list []protocol.Location) {
	for _, p := range distinct(places) {
		list = append(list, Location(p))
	}
	return list
}

// Highlights returns the places in the file that belong with what is at an offset.
func (d Document) Highlights(offset int) (list []protocol.DocumentHighlight) {
	nowhere := func(string) iter.Seq2[*analysis.Unit, error] { return func(func(*analysis.Unit, error) bool) {} }
	for _, l := range d.References(offset, true, nowhere) {
		if l.URI == d.File.URI {
			list = append(list, protocol.DocumentHighlight{Range: l.Range})
		}
	}
	return list
}

// include is the name in an #include, and the file that it led to.
type include struct {
	text.Span
	target *files.File
}

func (d Document) includes() (list []include) {
	for _, in := range d.Record.Includes {
		if place := d.Between(in.Range.Start, in.Range.End); place.File == d.File && d.FileOf(in.File) != nil {
			list = append(list, include{place.Span, d.FileOf(in.File)})
		}
	}
	return list
}

func (d Document) includeAt(offset int) include {
	for _, in := range d.includes() {
		if in.Touches(offset) {
			return in
		}
	}
	return include{}
}

// Links returns a link for each #include that was found.
func (d Document) Links() (list []protocol.DocumentLink) {
	for _, in := range d.includes() {
		list = append(list, protocol.DocumentLink{Range: d.File.Range(in.Span), Target: &in.target.URI})
	}
	return list
}
