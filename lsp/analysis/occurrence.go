package analysis

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// Entity is what a name stands for: one of a symbol, a built-in function, a macro and a buffer.
type Entity struct {
	Name string
	// Pos is the name in the first declaration, or NoPos for what is built in.
	Pos     source.Pos
	Symbol  *sema.Symbol
	Builtin builtin.ID
	// Object is the type that a built-in method is called on.
	Object *types.Type
	Macro  *preprocess.MacroDefinition
	Buffer *sema.Buffer
}

// Occurrence is a name as it is written.
type Occurrence struct {
	Place
	*Entity
	Declares bool
}

// Identity names an entity alike in every unit that includes its declaration.
type Identity struct {
	Name, Path string
	Offset     int
}

// Identity returns that of e.
func (u *Unit) Identity(e *Entity) Identity {
	place, _ := u.Named(e.Pos, e.Name)
	if place.File == nil {
		return Identity{Name: e.Name}
	}
	return Identity{e.Name, place.File.Path, place.Start}
}

// EntityOf returns the entity of a symbol.
func (u *Unit) EntityOf(s *sema.Symbol) *Entity {
	return &Entity{Name: u.Name(s.Name), Pos: s.Pos, Symbol: s}
}

// names calls visit for each appearance of a name that keep accepts. Macros come
// first, since a macro's name hides what it expands to.
func (u *Unit) names(keep func(source.Pos, token.Name) bool, visit func(pos source.Pos, e *Entity, declares bool)) {
	macros := make(map[source.Pos]*preprocess.MacroDefinition, len(u.Record.Macros))
	addMacro := func(pos source.Pos, name token.Name, definition source.Pos) {
		if m := macros[definition]; m != nil && keep(pos, name) {
			visit(pos, &Entity{Name: u.Name(name), Pos: definition, Macro: m}, pos == definition)
		}
	}
	last := map[token.Name]source.Pos{}
	for i := range u.Record.Macros {
		m := &u.Record.Macros[i]
		macros[m.Range.Start], last[m.Name] = m, m.Range.Start
		addMacro(m.Range.Start, m.Name, m.Range.Start)
	}
	for _, use := range u.Record.Uses {
		addMacro(use.Pos, use.Name, use.Definition)
	}
	for _, m := range u.Record.Macros {
		for _, t := range m.Body { // of macros that are never used, too
			if definition, ok := last[t.Name]; ok && t.Name != m.Name && !slices.Contains(m.Params, t.Name) {
				addMacro(t.Pos, t.Name, definition)
			}
		}
	}
	for _, b := range u.Program.Buffers {
		if keep(b.Pos, u.Tree.Names.Lookup(b.Name)) {
			visit(b.Pos, &Entity{Name: b.Name, Pos: b.Pos, Buffer: b}, true)
		}
	}
	for _, f := range u.Program.Funcs {
		if a := f.Attrs.Find("patchconstantfunc"); a != nil && len(a.Args) > 0 {
			pos, name := a.Args[0].Pos+1, u.Tree.Names.Lookup(a.Args[0].Text) // after the quote
			i := slices.IndexFunc(u.Program.Index.Uses, func(use sema.Use) bool {
				return use.Declares && use.Symbol.Name == name && use.Symbol.Kind == sema.FuncSymbol
			})
			if i >= 0 && keep(pos, name) {
				visit(pos, u.EntityOf(u.Program.Index.Uses[i].Symbol), false)
			}
		}
	}
	for _, use := range u.Program.Index.Uses {
		if use.Symbol != nil && keep(use.Pos, use.Symbol.Name) {
			visit(use.Pos, u.EntityOf(use.Symbol), use.Declares)
		} else if use.Symbol == nil && keep(use.Pos, u.Tree.Names.Lookup(use.Builtin.String())) {
			visit(use.Pos, &Entity{Name: use.Builtin.String(), Builtin: use.Builtin, Object: use.Object}, false)
		}
	}
}

// Occurrences returns the names that are written in a file, in order, each once.
func (u *Unit) Occurrences(f *files.File) []Occurrence {
	list, ok := u.occurrences[f]
	if ok {
		return list
	}
	u.names(func(pos source.Pos, _ token.Name) bool { return u.Spelled(pos).File == f }, u.collect(&list))
	slices.SortStableFunc(list, func(a, b Occurrence) int { return cmp.Compare(a.Start, b.Start) })
	list = slices.CompactFunc(list, func(a, b Occurrence) bool { return a.Start == b.Start })
	if u.occurrences == nil {
		u.occurrences = map[*files.File][]Occurrence{}
	}
	u.occurrences[f] = list
	return list
}

func (u *Unit) collect(list *[]Occurrence) func(source.Pos, *Entity, bool) {
	return func(pos source.Pos, e *Entity, declares bool) {
		if place, written := u.Named(pos, e.Name); written {
			*list = append(*list, Occurrence{place, e, declares})
		}
	}
}

// OccurrenceAt returns the name that touches an offset of a file, or nil.
func (u *Unit) OccurrenceAt(f *files.File, offset int) *Occurrence {
	var list []Occurrence
	word := f.WordAt(offset)
	if name := u.Tree.Names.Lookup(f.Slice(word)); name != token.NoName {
		u.names(func(pos source.Pos, n token.Name) bool {
			if n != name {
				return false
			}
			place := u.Spelled(pos)
			return place.File == f && place.Start == word.Start
		}, u.collect(&list))
	}
	if len(list) == 0 {
		return nil
	}
	// A variable of a template is seen last as it is written, without arguments.
	if s := list[0].Symbol; s != nil && s.Var() != nil && list[len(list)-1].Pos == s.Pos {
		return &list[len(list)-1]
	}
	return &list[0]
}

// References returns the occurrences of an entity in all the unit's files, in a
// list that may repeat a place. exact says that to rewrite them would change every
// appearance of the entity and nothing else, which macros can prevent.
func (u *Unit) References(id Identity) (list []Occurrence, exact bool) {
	name, others := u.Tree.Names.Lookup(id.Name), map[Place]bool{}
	exact = true
	u.names(func(_ source.Pos, n token.Name) bool { return n == name }, func(pos source.Pos, e *Entity, declares bool) {
		switch place, written := u.Named(pos, e.Name); {
		case u.Identity(e) != id:
			others[place] = others[place] || written && pos.InMacro() && e.Macro == nil
		case written:
			list = append(list, Occurrence{place, e, declares})
		default:
			exact = false
		}
	})
	return list, exact && !slices.ContainsFunc(list, func(o Occurrence) bool { return others[o.Place] })
}
