package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

func (c *checker) decls(list []syntax.Decl) {
	for _, d := range list {
		if c.Diags.Stopped() {
			return
		}
		c.decl(d)
	}
}

// decl checks any declaration but that of a local variable or a field.
func (c *checker) decl(d syntax.Decl) {
	switch d := d.(type) {
	case *syntax.Var:
		c.globalVar(d)
	case *syntax.Func:
		c.funcDecl(d)
	case *syntax.Struct:
		c.structDecl(d)
	case *syntax.Enum:
		c.enumDecl(d)
	case *syntax.Typedef:
		c.checkModifiers(d.Mods, onTypedef, d.Pos())
		c.declare(TypeSymbol, d.Name, d.Pos(), c.aliased(d), nil)
	case *syntax.Buffer:
		c.bufferDecl(d)
	case *syntax.Namespace:
		c.namespaceDecl(d)
	case *syntax.NamespaceAlias:
		if sym := c.resolve(d.Target, NamespaceSymbol); sym != nil {
			c.declare(NamespaceSymbol, d.Name, d.Pos(), nil, sym.object)
		}
	case *syntax.Using:
		c.usingDecl(d)
	case *syntax.Template:
		c.templateDecl(d)
	case *syntax.StaticAssert:
		c.staticAssert(d)
	}
}

// aliased returns the type that a typedef names. A #pragma pack_matrix in force
// stays with it, for declarations but not for template arguments.
func (c *checker) aliased(d *syntax.Typedef) *types.Type {
	t := c.modify(c.lazyType(d.Type), d.Mods, d.Pos())
	if inner := t.Innermost(); inner.IsMatrix() && inner.Mods&types.Orientation == 0 && d.Mods.Has(packing) && !c.isDependent(d.Type) {
		t = c.types.WithMods(t, inner.Mods|types.Packed|packedOrientation(d.Mods))
	}
	if _, defines := d.Type.(*syntax.Defined); defines && t.IsStruct() && t.Struct.Name == "" {
		t.Struct.Name = c.text(d.Name)
		c.scopeOf(t).name = t.Struct.Name
	} else if defines && t.Kind == types.KindEnum && c.scopeOf(t).name == "" {
		c.scopeOf(t).name = c.text(d.Name)
		t.Enum.Name += c.text(d.Name)
	}
	c.warnPromoted(t, d.Pos())
	return t
}

func (c *checker) staticAssert(d *syntax.StaticAssert) {
	cond := c.implicit(c.expr(d.Cond), types.Bool.Type())
	switch v, ok := scalarValue(cond); {
	case cond.Kind == Bad || v.Bool():
	case !ok:
		c.errorf(cond.Pos, "static assertion is not an integral constant expression")
	case d.Message != nil:
		c.errorf(d.Pos(), "static assertion failed: %q", d.Message.Value)
	default:
		c.errorf(d.Pos(), "static assertion failed")
	}
}

func (c *checker) namespaceDecl(d *syntax.Namespace) {
	outer := c.scope
	var inner *scope
	if old := c.lookupOwn(outer, d.Name, NamespaceSymbol); old != nil {
		inner = old.object.(*scope)
		c.noteDeclaration(d.Pos(), old)
	} else {
		inner = &scope{name: c.text(d.Name), outer: outer}
		c.declare(NamespaceSymbol, d.Name, d.Pos(), nil, inner)
		if d.Inline || d.Name == token.NoName {
			outer.usings = append(outer.usings, using{scope: inner})
		}
	}
	c.opened[inner.builtin] = true
	c.noteRegion(d.Pos(), d.Close, inner)
	c.scope = inner
	c.decls(d.Decls)
	c.scope = outer
}

func (c *checker) usingDecl(d *syntax.Using) {
	if !d.Namespace {
		c.usingName(d)
		return
	}
	sym := c.resolve(d.Name, NamespaceSymbol)
	if sym == nil {
		return
	}
	used := sym.object.(*scope)
	c.opened[used.builtin] = true
	if c.fn != nil {
		c.scope = &scope{kind: unnamedScope, outer: c.scope, usings: []using{{scope: used}}}
	} else if !slices.ContainsFunc(c.scope.usings, func(u using) bool { return u.scope == used }) {
		c.seq++
		c.scope.usings = append(c.scope.usings, using{used, c.seq})
	}
}

// usingName declares a copy of each symbol that a qualified name stands for.
func (c *checker) usingName(d *syntax.Using) {
	first, in, name := c.find(d.Name, anySymbol)
	if first == nil {
		if in != nil && in.builtin != builtin.Global && builtin.Lookup(in.builtin, c.text(name)) != builtin.None {
			c.opened[in.builtin] = true
		} else {
			c.undeclared(d.Name.Pos(), in, name, anySymbol)
		}
		return
	}
	if c.fn != nil {
		c.scope = &scope{kind: unnamedScope, outer: c.scope}
	}
	for sym := first; sym == first || sym != nil && first.Kind&anyFunc != 0; sym = sym.next {
		alias := *sym
		alias.next, alias.seq = nil, 0
		c.insert(c.scope, &alias)
	}
}

func (c *checker) bufferDecl(d *syntax.Buffer) {
	b := &Buffer{Name: c.text(d.Name), Pos: d.Pos(), Texture: d.Keyword == token.Tbuffer, outer: c.scope}
	b.Annotations = c.annotations(0, d.Annotations)
	if d.PackOffset != nil {
		c.errorf(d.PackOffset.Pos(), "packoffset is only allowed within a constant buffer, not on its declaration")
	}
	c.program.Buffers = append(c.program.Buffers, b)
	outer := c.buffer
	c.buffer = b
	c.decls(d.Members)
	c.buffer = outer
}
