package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// Symbol is what a name stands for.
type Symbol struct {
	Kind SymbolKind
	Name token.Name
	// Pos is the name in the first declaration. It is NoPos for a built-in name.
	Pos source.Pos
	seq uint32
	// Type is that of a variable, field or constant, the result of a function, or
	// the type that the symbol names.
	Type *types.Type
	// object is a *Var, *types.Field, *Func, *template, *scope, constant.Value or
	// types.Object.
	object any
	// next is an older symbol of the same name in the same scope.
	next *Symbol
}

// SymbolKind is the form of a symbol. Each is a bit, so that they also form sets.
type SymbolKind uint16

// The kinds of symbol.
const (
	VarSymbol SymbolKind = 1 << iota
	FieldSymbol
	// ConstantSymbol is an enumerator, a template's value parameter or a built-in constant.
	ConstantSymbol
	FuncSymbol
	FuncTemplateSymbol
	VarTemplateSymbol
	// TagSymbol is a struct or an enum, and TypeSymbol any other name for a type.
	TagSymbol
	TypeSymbol
	TypeTemplateSymbol
	NamespaceSymbol

	anyFunc   = FuncSymbol | FuncTemplateSymbol
	anyType   = TagSymbol | TypeSymbol | TypeTemplateSymbol
	anyScope  = anyType | NamespaceSymbol
	anySymbol = NamespaceSymbol<<1 - 1
)

// Var returns the variable of a VarSymbol, or nil.
func (s *Symbol) Var() *Var { v, _ := s.object.(*Var); return v }

// Field returns the field of a FieldSymbol, or nil.
func (s *Symbol) Field() *types.Field {
	if indirect, ok := s.object.(indirectField); ok {
		return indirect.member.Field()
	}
	f, _ := s.object.(*types.Field)
	return f
}

// Func returns the function of a FuncSymbol, or nil.
func (s *Symbol) Func() *Func { f, _ := s.object.(*Func); return f }

// Value returns the value of a ConstantSymbol.
func (s *Symbol) Value() constant.Value {
	if k, ok := s.object.(builtin.Constant); ok {
		return constant.Value(k.Value)
	}
	v, _ := s.object.(constant.Value)
	return v
}

// nameEntry is what the checker knows of one name. Globals and locals, which are
// nearly all that is looked up, are found here with no search.
type nameEntry struct {
	global *Symbol
	// local is one more than the index of the innermost local, or 0. For the text of
	// a literal it is one more than its index in checker.numbers.
	local     int32
	intrinsic builtin.ID
	// The tables of built-in names are each searched once.
	triedIntrinsic, triedPredeclared bool
}

type local struct {
	symbol *Symbol
	hides  int32 // the nameEntry.local to restore
	// leaked marks the variable of a for loop, which outlives it before HLSL 2021.
	leaked bool
}

type scopeKind uint8

const (
	namespaceScope scopeKind = iota
	structScope
	enumScope
	// unnamedScope holds template parameters, or what a function shows to a
	// declaration within it.
	unnamedScope
)

// scope is a set of symbols other than the locals of the function being checked.
// Those of the global scope are in checker.names.
type scope struct {
	kind scopeKind
	// builtin is set for the namespaces dx and vk.
	builtin builtin.Namespace
	// depth and size measure a struct against MaxTypeDepth and MaxTypeSize.
	depth   uint16
	size    uint32
	name    string
	outer   *scope
	members []member
	byName  map[token.Name]int // indexes members once they are many
	// usings holds the bases of a struct, or what using directives have named.
	usings []using
	typ    *types.Type
	fn     *Func
	// instance is set for a struct made from a template.
	instance *instance
}

type using struct {
	scope *scope
	seq   uint32
}

// member holds the newest symbol of a name.
type member struct {
	name   token.Name
	symbol *Symbol
}

const maxSearched = 32

func (s *scope) slot(name token.Name) **Symbol {
	if s.byName != nil {
		if i, ok := s.byName[name]; ok {
			return &s.members[i].symbol
		}
		return nil
	}
	for i := range s.members {
		if s.members[i].name == name {
			return &s.members[i].symbol
		}
	}
	return nil
}

func (s *scope) add(sym *Symbol) {
	s.members = append(s.members, member{sym.Name, sym})
	if s.byName != nil {
		s.byName[sym.Name] = len(s.members) - 1
	} else if len(s.members) > maxSearched {
		s.byName = make(map[token.Name]int, 4*maxSearched)
		for i, m := range s.members {
			s.byName[m.name] = i
		}
	}
}

// path returns the names of the namespaces and structs that end in s.
func (s *scope) path() []string {
	var names []string
	for ; s != nil; s = s.outer {
		if s.instance != nil {
			names = append(names, string(types.AppendTemplateArgs([]byte(s.name), s.typ.Struct.Args)))
		} else if s.name != "" {
			names = append(names, s.name)
		}
	}
	slices.Reverse(names)
	return names
}

func (s *scope) function() *Func {
	if s == nil {
		return nil
	}
	return s.fn
}

// named returns the innermost namespace or struct from s outwards.
func (s *scope) named() *scope {
	for s.kind == unnamedScope {
		s = s.outer
	}
	return s
}

// newest returns the newest symbol that s itself has for a name, or nil.
func (c *checker) newest(s *scope, name token.Name) *Symbol {
	if s == c.global {
		return c.names[name].global
	}
	if slot := s.slot(name); slot != nil {
		return *slot
	}
	return nil
}

func (c *checker) newSymbol(a *arena, kind SymbolKind, name token.Name, pos source.Pos, t *types.Type, object any) *Symbol {
	sym := a.symbols.new()
	*sym = Symbol{Kind: kind, Name: name, Pos: pos, Type: t, object: object}
	return sym
}

// insert adds a symbol to s, whatever else has its name.
func (c *checker) insert(s *scope, sym *Symbol) {
	if s.kind == namespaceScope {
		c.seq++
		sym.seq = c.seq
	}
	if s == c.global {
		sym.next, c.names[sym.Name].global = c.names[sym.Name].global, sym
	} else if slot := s.slot(sym.Name); slot != nil {
		sym.next, *slot = *slot, sym
	} else {
		s.add(sym)
	}
}

// declare adds a name to the innermost block or scope, and reports a clash.
func (c *checker) declare(kind SymbolKind, name token.Name, pos source.Pos, t *types.Type, object any) *Symbol {
	sym := c.newSymbol(c.arena, kind, name, pos, t, object)
	if name == token.NoName {
		return sym
	}
	c.noteDeclaration(pos, sym)
	if c.fn != nil {
		c.declareLocal(sym)
	} else {
		c.declareIn(c.scope.named(), sym)
	}
	return sym
}

func (c *checker) declareIn(s *scope, sym *Symbol) {
	if old := c.newest(s, sym.Name); old != nil && old.Pos.IsValid() && clashes(old, sym) {
		c.redefined(sym.Pos, old)
	}
	c.insert(s, sym)
}

// clashes reports whether two symbols may not share a name in one scope. A value
// may hide a struct or an enum, functions overload, and a typedef may be repeated.
func clashes(old, sym *Symbol) bool {
	both := old.Kind | sym.Kind
	switch {
	case both&^anyFunc == 0:
		return false
	case both&^(TagSymbol|TypeSymbol) == 0:
		return !types.Same(old.Type, sym.Type) && !old.Type.IsError() && !sym.Type.IsError()
	}
	return both&TagSymbol == 0 || both&(TypeTemplateSymbol|NamespaceSymbol) != 0
}

func (c *checker) redefined(pos source.Pos, old *Symbol) {
	c.errorf(pos, "redefinition of '%s'", c.text(old.Name)).Notef(old.Pos, "previous definition is here")
}

func (c *checker) declareLocal(sym *Symbol) {
	entry := &c.names[sym.Name]
	if entry.local > c.block {
		c.redeclaredLocal(sym, c.locals[entry.local-1])
	}
	c.locals = append(c.locals, local{symbol: sym, hides: entry.local})
	entry.local = int32(len(c.locals))
}

func (c *checker) redeclaredLocal(sym *Symbol, old local) {
	switch {
	case old.leaked:
		c.Diags.Warnf(warnForRedefinition, sym.Pos, "redefinition of '%s' hides the variable of an earlier loop", c.text(sym.Name)).
			Notef(old.symbol.Pos, "previous definition is here")
	case old.symbol.Kind&anyFunc == 0 && clashes(old.symbol, sym):
		c.redefined(sym.Pos, old.symbol)
	}
}

// blockMark is what closeBlock restores.
type blockMark struct {
	block int32
	scope *scope
}

func (c *checker) openBlock() blockMark {
	outer := blockMark{c.block, c.scope}
	c.block = int32(len(c.locals))
	return outer
}

// closeBlock forgets the locals of the innermost block, which ends with a node.
func (c *checker) closeBlock(outer blockMark, block syntax.Node) {
	if c.index != nil {
		c.index.noteLocals(c.locals[c.block:], block)
	}
	for i := len(c.locals) - 1; i >= int(c.block); i-- {
		c.names[c.locals[i].symbol.Name].local = c.locals[i].hides
	}
	c.locals = c.locals[:c.block]
	c.block, c.scope = outer.block, outer.scope
}

// scopeOf returns the members of a struct or an enum.
func (c *checker) scopeOf(t *types.Type) *scope {
	if t.Kind == types.KindEnum {
		return c.scopes[t.Enum.ID]
	}
	if t.Struct.ID == 0 {
		s := &scope{kind: structScope, name: t.Struct.Name, outer: c.global, typ: t.Plain(), depth: 1}
		t.Struct.ID = c.register(s)
		for _, f := range t.Struct.Fields {
			s.add(c.newSymbol(&c.kept, FieldSymbol, c.texts.Lookup(f.Name), source.NoPos, f.Type, f))
		}
	}
	return c.scopes[t.Struct.ID]
}

func (c *checker) register(s *scope) int32 {
	c.scopes = append(c.scopes, s)
	return int32(len(c.scopes) - 1)
}

// enclosing returns the scope around a struct that a function declares: a copy of
// the locals that the struct names and that can outlive the function's check.
func (c *checker) enclosing(d *syntax.Struct) *scope {
	s := &scope{kind: unnamedScope, outer: c.scope}
	syntax.Inspect(d, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Ident); ok && c.names[name.Name].local > c.hidden && s.slot(name.Name) == nil {
			if sym := c.lasting(*c.locals[c.names[name.Name].local-1].symbol); sym != nil {
				s.add(sym)
			}
		}
		return true
	})
	return s
}

// lasting returns a copy of a local that refers to no node of the body, or nil if
// it is an automatic variable with no constant value.
func (c *checker) lasting(sym Symbol) *Symbol {
	switch v := sym.Var(); {
	case v == nil:
	case v.isConstant() && v.Init.Kind == Const:
		sym.Kind, sym.object = ConstantSymbol, v.Init.Value
	case v.Storage != Static:
		return nil
	case c.arena == &c.scratch:
		bare := *v
		bare.Init, sym.object = nil, &bare
	}
	return &sym
}
