package feature

import (
	"errors"
	"fmt"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
)

func (d Document) renamable(offset int) (*analysis.Occurrence, error) {
	o := d.OccurrenceAt(d.File, offset)
	if o == nil {
		return nil, errors.New("there is no name here to rename")
	}
	if d.Identity(o.Entity).Path == "" {
		return nil, fmt.Errorf("'%s' is not declared in a file", o.Name)
	}
	return o, nil
}

// PrepareRename returns the range of the name at an offset, or why it cannot be renamed.
func (d Document) PrepareRename(offset int) (*protocol.Range, error) {
	o, err := d.renamable(offset)
	if err != nil {
		return nil, err
	}
	return new(d.File.Range(o.Span)), nil
}

// Rename returns the edit that renames what is at an offset. It refuses one that
// could change what any name stands for.
func (d Document) Rename(offset int, name string, search Search) (*protocol.WorkspaceEdit, error) {
	o, err := d.renamable(offset)
	switch {
	case err != nil:
		return nil, err
	case name == o.Name:
		return workspaceEdit(name), nil
	case !text.IsIdentifier(name) || isKeyword(name) || sema.BuiltinName(name) != syntax.ValueName:
		return nil, fmt.Errorf("'%s' cannot be a name", name)
	}
	var unchecked []analysis.Place
	list, err := d.everywhere(o.Entity, search, func(u *analysis.Unit, list []analysis.Occurrence, exact bool) error {
		switch {
		case !exact:
			return fmt.Errorf("'%s' cannot be renamed safely: a macro pastes it together, or uses it for other things too", o.Name)
		case len(list) == 0:
			return nil
		case clashes(u, list, name):
			return fmt.Errorf("'%s' already has a meaning where '%s' is used", name, o.Name)
		}
		places, certain := u.Unchecked(list[0].Entity)
		if places = distinct(places); len(places) > 0 && !certain {
			p := places[0]
			return fmt.Errorf("'%s' cannot be renamed safely: it may mean something else at %s:%d, which is not compiled", o.Name, p.File.Path, p.File.LineOf(p.Start)+1)
		}
		unchecked = append(unchecked, places...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return workspaceEdit(name, distinct(append(placesOf(list, true), unchecked...))...), nil
}

func isKeyword(name string) bool { return token.NewNames().Intern(name).Kind() != token.Ident }

// clashes reports whether a new name for the occurrences could hide another entity, or be hidden by one.
func clashes(u *analysis.Unit, list []analysis.Occurrence, name string) bool {
	e, taken := list[0].Entity, u.Tree.Names.Lookup(name)
	switch {
	case taken == token.NoName:
		return false
	case e.Macro != nil || slices.ContainsFunc(u.Record.Macros, func(m preprocess.MacroDefinition) bool { return m.Name == taken }):
		return true
	case e.Buffer != nil:
		return false
	}
	// Rivals are the other appearances of the new name. Members are reached by
	// other ways than scope, so for them the test is only at the declarations.
	isMember := func(s *sema.Symbol) bool { return u.EntityOf(s).IsMember() }
	sees := func(place analysis.Place, want func(*sema.Symbol) bool) bool {
		return place.File != nil && slices.ContainsFunc(u.Program.Index.Visible(u.Pos(place.File, place.Start)), want)
	}
	for _, o := range list {
		if (o.Declares || !isMember(e.Symbol)) && sees(o.Place, func(s *sema.Symbol) bool { return s.Name == taken && isMember(s) == isMember(e.Symbol) }) {
			return true
		}
	}
	for _, use := range u.Program.Index.Uses {
		rival := use.Symbol == nil && use.Builtin == builtin.Lookup(builtin.Global, name) ||
			use.Symbol != nil && use.Symbol.Name == taken && (!isMember(use.Symbol) || use.Declares && isMember(e.Symbol))
		if rival && sees(u.Site(use.Pos), func(s *sema.Symbol) bool { return s.Pos == e.Pos }) {
			return true
		}
	}
	return false
}
