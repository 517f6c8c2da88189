package feature

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// maxChain is the most names of a.b.c or a::b::c that are followed by their looks.
const maxChain = 16

// candidates returns the entities that a name which starts at an offset could
// stand for, nearest first, if keep accepts their names.
func (d Document) candidates(offset int, keep func(string) bool) []*analysis.Entity {
	return d.lookup(offset, keep, maxChain)
}

func (d Document) lookup(offset int, keep func(string) bool, depth int) []*analysis.Entity {
	var list []*analysis.Entity
	addSymbols := func(symbols []*sema.Symbol) {
		for _, s := range symbols {
			e := analysis.Entity{Name: d.Name(s.Name), Pos: s.Pos, Symbol: s}
			if f := s.Field(); f != nil {
				e.Name = f.Name
			}
			if keep(e.Name) {
				list = append(list, new(e))
			}
		}
	}
	addBuiltins := func(ids func(func(builtin.ID) bool), object *types.Type) {
		for id := range ids {
			if support := id.Function().Support; keep(id.String()) && (support == builtin.Supported || support == builtin.VulkanOnly && d.Target.SPIRV()) {
				list = append(list, &analysis.Entity{Name: id.String(), Builtin: id, Object: object})
			}
		}
	}

	index := d.Program.Index
	switch t := d.trail(offset); t.text() {
	case ".":
		if owner := d.ownerAt(t, depth); owner != nil {
			addSymbols(index.Members(owner))
			addBuiltins(builtin.Methods(owner.Object), owner)
		}
	case "::":
		if ns, ok := namespaceNamed(t.back().text()); ok {
			addBuiltins(builtin.Functions(ns), nil)
		}
		if scope := d.entityBefore(t.back(), depth); scope != nil && scope.Symbol != nil {
			addSymbols(index.Within(scope.Symbol))
		}
	default:
		pos := d.Pos(d.File, offset)
		addSymbols(index.Visible(pos))
		seen := map[string]bool{}
		for i := range slices.Backward(d.Record.Macros) {
			m := &d.Record.Macros[i]
			if name := d.Name(m.Name); keep(name) && !seen[name] && (d.Spelled(m.Range.Start).File != d.File || m.Range.Start < pos) {
				seen[name], list = true, append(list, &analysis.Entity{Name: name, Pos: m.Range.Start, Macro: m})
			}
		}
		addBuiltins(builtin.Functions(builtin.Global), nil)
	}
	return list
}

func namespaceNamed(name string) (builtin.Namespace, bool) {
	switch name {
	case "dx":
		return builtin.DX, true
	case "vk":
		return builtin.VK, true
	}
	return builtin.Global, false
}

// entityBefore returns what the word that ends a trail stands for, or nil.
func (d Document) entityBefore(t trail, depth int) *analysis.Entity {
	if t.last().Kind != text.Word || depth == 0 {
		return nil
	}
	if o := d.OccurrenceAt(d.File, t.last().Start); o != nil {
		return o.Entity
	}
	if found := d.lookup(t.last().Start, func(name string) bool { return name == t.text() }, depth-1); len(found) > 0 {
		return found[0]
	}
	return nil
}

// ownerAt returns the type of what stands before the dot that ends a trail, or nil.
func (d Document) ownerAt(dot trail, depth int) *types.Type {
	// The parser may have taken a word on the next line for the member's name.
	from, to := d.Pos(d.File, dot.last().End), d.Pos(d.File, len(d.File.Content))
	if code := d.File.Code(); len(dot.list) < len(code) {
		to = d.Pos(d.File, code[len(dot.list)].Start)
	}
	var found *types.Type
	d.inspectAround(from, func(n syntax.Node) {
		if m, ok := n.(*syntax.Member); ok {
			if at := d.Sources.Spelling(m.Pos()); from <= at && at <= to {
				found = d.Program.Index.Types[m.X]
			}
		}
	})
	if found != nil && !found.IsError() {
		return found
	}

	// The statement did not reach the checker, so go by the names in it.
	t, subscripts := dot.back(), 0
	for ; t.text() == "]"; subscripts++ {
		t = t.opening("[", "]").back()
	}
	if t.text() == ")" {
		t = t.opening("(", ")").back()
	}
	e := d.entityBefore(t, depth)
	if e == nil || e.Symbol == nil {
		return nil
	}
	for found = e.Symbol.Type; found != nil && subscripts > 0; subscripts-- {
		found = found.Elem
	}
	return found
}

// inspectAround visits the nodes of the declarations that may hold pos.
func (d Document) inspectAround(pos source.Pos, visit func(syntax.Node)) {
	in := d.Sources.Inclusion(pos)
	for _, decl := range d.Tree.Decls {
		syntax.Inspect(decl, func(n syntax.Node) bool {
			if f, ok := n.(*syntax.Func); ok && f.Body != nil && !f.Pos().InMacro() && (d.Sources.Inclusion(f.Pos()) != in || f.Pos() > pos) {
				return false
			}
			visit(n)
			return true
		})
	}
}

// inAttribute reports whether a trail ends in the bracket that opens an attribute,
// perhaps with a namespace after it.
func inAttribute(t trail) bool {
	if t.text() == "::" {
		t = t.back().back()
	}
	for range maxChain {
		if t.text() != "[" {
			return false
		}
		startsLine := t.last().LineStart
		switch t = t.back(); t.text() {
		case "[":
		case "]":
			t = t.opening("[", "]")
		case "", ";", "{", "}", "(", ",", ")", ":", "else", "struct":
			return t.text() != ")" || startsLine
		default:
			return t.last().Directive && startsLine
		}
	}
	return true
}

// inSemantic reports whether a trail ends in the colon before a semantic or a register.
func inSemantic(t trail) bool {
	if t.text() != ":" {
		return false
	}
	if owner := t.back().back().text(); owner == "struct" || owner == "class" || owner == "enum" {
		return false
	}
	for t = t.back(); ; t = t.back() {
		switch t.text() {
		case ")":
			t = t.opening("(", ")")
		case "?", "case", "default":
			return false
		case "", ";", "{", "}", "(", ",":
			return true
		}
	}
}
