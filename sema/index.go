package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// NameIndex holds what an editor needs to know of a program, whether or not it has
// errors. Its methods may be called concurrently.
type NameIndex struct {
	// Uses lists every name that was declared or resolved, in no order. A name in a
	// template is there once for each instance. All the symbols that one declaration
	// gives rise to have the same Pos.
	Uses []Use
	// Types gives the type of each member, call, subscript and parenthesis, and of
	// each type that qualifies a name. It may be a literal type or the error type.
	Types map[syntax.Expr]*types.Type

	checker   *checker
	file      *syntax.File
	regions   []region
	locals    []localRange
	templates []*template
	// drafting is set while templates are checked without arguments.
	drafting bool
}

// Use is one appearance of a name.
type Use struct {
	Pos source.Pos
	// Symbol is what the name stands for, or nil if that is Builtin.
	Symbol  *Symbol
	Builtin builtin.ID
	// Object is the type that a built-in method is called on.
	Object *types.Type
	// Declares marks the name in a declaration or a definition.
	Declares bool
}

// region is the text of a namespace, a struct or a function.
type region struct {
	start, end source.Pos
	scope      *scope
}

// localRange is a local, which is visible from its name to the end of block.
type localRange struct {
	symbol *Symbol
	block  syntax.Node
}

func (ix *NameIndex) add(use Use) {
	if n := len(ix.Uses); n == cap(ix.Uses) {
		ix.Uses = slices.Grow(ix.Uses, max(n, 256)) // append alone grows too slowly
	}
	ix.Uses = append(ix.Uses, use)
}

// noteType records the type of x if that is a form which a dot may follow.
func (ix *NameIndex) noteType(x syntax.Expr, t *types.Type) {
	switch x.(type) {
	case *syntax.Member, *syntax.ScopedMember, *syntax.Call, *syntax.Index, *syntax.Paren, *syntax.This:
		ix.Types[x] = t
	}
}

func (c *checker) noteUse(pos source.Pos, sym *Symbol) {
	if c.index != nil && sym != nil {
		c.index.add(Use{Pos: pos, Symbol: sym})
	}
}

func (c *checker) noteDeclaration(pos source.Pos, sym *Symbol) {
	if c.index != nil {
		c.index.add(Use{Pos: pos, Symbol: sym, Declares: true})
	}
}

func (c *checker) noteIntrinsic(pos source.Pos, id builtin.ID, object *types.Type) {
	if c.index != nil && id != builtin.None {
		c.index.add(Use{Pos: pos, Builtin: id, Object: object})
	}
}

func (c *checker) noteRegion(start, end source.Pos, s *scope) {
	if c.index != nil {
		c.index.regions = append(c.index.regions, region{start, end, s})
	}
}

func (ix *NameIndex) noteLocals(locals []local, block syntax.Node) {
	for _, l := range locals {
		ix.locals = append(ix.locals, localRange{l.symbol, block})
	}
}

// recordTemplates checks the text of each template with the error type for every
// argument, so that an editor knows its names even if it has no instances.
func (c *checker) recordTemplates() {
	program, mark := *c.program, c.Diags.Mark()
	c.index.drafting = true
	for i := 0; i < len(c.index.templates); i++ {
		first := len(c.program.Funcs)
		c.draft(c.index.templates[i])
		for _, f := range c.program.Funcs[first:] {
			c.body(f, &c.kept)
		}
		c.Diags.Rewind(mark)
	}
	*c.program = program
}

func (c *checker) draft(t *template) {
	args := make([]types.TemplateArg, len(t.params))
	for i, p := range t.params {
		args[i] = types.TemplateArg{Type: types.Error, IsValue: p.Type != nil}
	}
	c.depth = 0
	c.enterTemplate(t, args)
	switch d := t.decl.(type) {
	case *syntax.Func:
		f := c.newFunc(d, t.home)
		f.limit = t.limit
		c.enlist(f)
	case *syntax.Struct:
		c.defineStruct(c.newStruct(c.text(d.Name), d.Pos(), d.Keyword, c.scope), d)
	case *syntax.Typedef:
		c.aliased(d)
	}
}

// Visible returns the symbols of the program that an unqualified name may stand for
// at pos, innermost first, with each overload on its own. Built-in names are not
// among them: see [BuiltinTypeNames] and package builtin.
func (ix *NameIndex) Visible(pos source.Pos) []*Symbol {
	c := ix.checker
	notAfter := func(a, b source.Pos) bool { return c.Diags.Sources.Compare(a, b) <= 0 }
	list := symbolList{index: ix}
	for _, l := range ix.locals {
		// Blocks are recorded as they close, so the inner come first.
		if notAfter(l.symbol.Pos, pos) && notAfter(pos, ix.file.End(l.block)) {
			list.add(l.symbol)
		}
	}
	inner := region{scope: c.global}
	for _, r := range ix.regions {
		if notAfter(r.start, pos) && notAfter(pos, r.end) && (inner.scope == c.global || notAfter(inner.start, r.start)) {
			inner = r
		}
	}
	for s := inner.scope; s != nil; s = s.outer {
		list.addScope(s, func(sym *Symbol) bool { return sym.seq == 0 || notAfter(sym.Pos, pos) })
	}
	return list.symbols
}

// Members returns the members of a struct, with those of its bases, or the
// enumerators of an enum. For a ConstantBuffer they are those of its element.
func (ix *NameIndex) Members(t *types.Type) []*Symbol {
	if t.Object.IsConstantView() {
		t = t.Elem
	}
	list := symbolList{index: ix}
	switch {
	case t.IsStruct() && t.Struct.Builtin != types.NotBuiltin:
		// A field that the text never names has no Name; its Field has the text.
		for _, f := range t.Struct.Fields {
			list.symbols = append(list.symbols, &Symbol{Kind: FieldSymbol, Name: ix.file.Names.Lookup(f.Name), Type: f.Type, object: f})
		}
	case t.IsStruct() || t.Kind == types.KindEnum:
		list.addScope(ix.checker.scopeOf(t), nil)
	}
	return list.symbols
}

// Within returns what may follow "name::", for the symbol of a namespace or a type.
// The built-in members of dx and vk are not among them.
func (ix *NameIndex) Within(sym *Symbol) []*Symbol {
	if s, ok := sym.object.(*scope); ok {
		list := symbolList{index: ix}
		list.addScope(s, nil)
		return list.symbols
	}
	if sym.Kind&(TagSymbol|TypeSymbol) != 0 {
		return ix.Members(sym.Type)
	}
	return nil
}

// Decl returns the declaration of a function, its definition if it has one, or the
// declaration within a template. For any other symbol it returns nil.
func (s *Symbol) Decl() syntax.Decl {
	switch object := s.object.(type) {
	case *Func:
		return object.decl
	case *template:
		return object.decl
	}
	return nil
}

// symbolList gathers symbols from inner scopes to outer, without those that are hidden.
type symbolList struct {
	index   *NameIndex
	symbols []*Symbol
	first   map[token.Name]*Symbol
	done    map[*scope]bool
}

func (l *symbolList) add(sym *Symbol) {
	if l.first == nil {
		l.first = make(map[token.Name]*Symbol)
	}
	switch first := l.first[sym.Name]; {
	case !sym.Pos.IsValid() || sym.Name == token.NoName:
	case first == nil:
		l.first[sym.Name] = sym
		fallthrough
	case (first.Kind|sym.Kind)&^anyFunc == 0 && first.Pos != sym.Pos:
		l.symbols = append(l.symbols, sym)
	}
}

// addScope adds the symbols of s and of the scopes that it uses, if keep is nil or
// accepts them.
func (l *symbolList) addScope(s *scope, keep func(*Symbol) bool) {
	if l.done[s] {
		return
	}
	if l.done == nil {
		l.done = make(map[*scope]bool)
	}
	l.done[s] = true
	addChain := func(sym *Symbol) {
		for ; sym != nil; sym = sym.next {
			if keep == nil || keep(sym) {
				l.add(sym)
			}
		}
	}
	for _, m := range s.members {
		addChain(m.symbol)
	}
	if c := l.index.checker; s == c.global {
		for i := range c.names {
			addChain(c.names[i].global)
		}
	}
	for _, used := range s.usings {
		l.addScope(used.scope, keep)
	}
}
