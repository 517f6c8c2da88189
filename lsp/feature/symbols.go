package feature

import (
	"cmp"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
)

// Symbols returns the outline of the file.
func (d Document) Symbols() []protocol.DocumentSymbol {
	list := d.outline(d.Tree.Decls, false)
	for _, m := range d.Record.Macros {
		list = d.appendSymbol(list, m.Name, protocol.SymbolKindConstant, m.Range.Start, m.Range, nil)
	}
	slices.SortStableFunc(list, func(a, b protocol.DocumentSymbol) int { return cmp.Compare(a.Range.Start.Line, b.Range.Start.Line) })
	return list
}

func (d Document) outline(decls []syntax.Decl, inStruct bool) (list []protocol.DocumentSymbol) {
	for _, decl := range decls {
		var name token.Name
		var kind protocol.SymbolKind
		var children []protocol.DocumentSymbol
		if d.Site(decl.Pos()).File != d.File {
			continue
		}
		switch n := decl.(type) {
		case *syntax.Template:
			list = append(list, d.outline([]syntax.Decl{n.Decl}, inStruct)...)
			continue
		case *syntax.Func:
			if name, kind = n.Name, protocol.SymbolKindFunction; inStruct {
				kind = protocol.SymbolKindMethod
			}
		case *syntax.Var:
			if name, kind = n.Name, protocol.SymbolKindVariable; inStruct {
				kind = protocol.SymbolKindField
			}
		case *syntax.Typedef:
			name, kind = n.Name, protocol.SymbolKindClass
		case *syntax.Struct:
			name, kind, children = n.Name, protocol.SymbolKindStruct, d.outline(n.Members, true)
		case *syntax.Buffer:
			name, kind, children = n.Name, protocol.SymbolKindStruct, d.outline(n.Members, true)
		case *syntax.Namespace:
			name, kind, children = n.Name, protocol.SymbolKindNamespace, d.outline(n.Decls, false)
		case *syntax.Enum:
			name, kind = n.Name, protocol.SymbolKindEnum
			for _, v := range n.Values {
				children = d.appendSymbol(children, v.Name, protocol.SymbolKindEnumMember, v.Pos(), source.Range{}, nil)
			}
		default:
			continue
		}
		start, end := d.Tree.Span(decl)
		list = d.appendSymbol(list, name, kind, decl.Pos(), source.Range{Start: start, End: end}, children)
	}
	return list
}

// appendSymbol adds a declaration if it is in the file. One without a name gives way to its children.
func (d Document) appendSymbol(list []protocol.DocumentSymbol, name token.Name, kind protocol.SymbolKind, pos source.Pos, extent source.Range, children []protocol.DocumentSymbol) []protocol.DocumentSymbol {
	at := d.Site(pos)
	if name == token.NoName || at.File != d.File {
		return append(list, children...)
	}
	whole := d.Between(d.Sources.Site(extent.Start), d.Sources.SiteEnd(extent.End))
	if whole.File != d.File {
		whole = at
	}
	whole.Start, whole.End = min(whole.Start, at.Start), max(whole.End, at.End)
	return append(list, protocol.DocumentSymbol{
		Name: d.Name(name), Kind: kind, Range: d.File.Range(whole.Span), SelectionRange: d.File.Range(at.Span), Children: children,
	})
}

// AppendMatches appends the symbols of an outline whose names have the query's letters, in order.
func AppendMatches(list []protocol.SymbolInformation, query, uri, container string, outline []protocol.DocumentSymbol) []protocol.SymbolInformation {
	for _, s := range outline {
		if matches(query, s.Name) {
			list = append(list, protocol.SymbolInformation{
				Name: s.Name, Kind: s.Kind, Location: protocol.Location{URI: uri, Range: s.SelectionRange}, ContainerName: new(container),
			})
		}
		list = AppendMatches(list, query, uri, s.Name, s.Children)
	}
	return list
}
