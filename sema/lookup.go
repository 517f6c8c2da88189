package sema

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// lookup returns the symbol of one of the wanted kinds that an unqualified name
// stands for, or nil.
func (c *checker) lookup(name token.Name, want SymbolKind) *Symbol {
	for i := c.names[name].local; i > c.hidden; i = c.locals[i-1].hides {
		if sym := c.locals[i-1].symbol; sym.Kind&want != 0 {
			return sym
		}
	}
	if sym := c.names[name].global; c.scope == c.global && c.global.usings == nil && sym != nil && sym.Kind&want != 0 && sym.seq <= c.limit {
		return sym
	}
	// Functions that a using directive brings in overload those further out.
	var brought *Symbol
	for s := c.scope; s != nil; s = s.outer {
		sym := c.lookupIn(s, name, want)
		if sym == nil {
			continue
		}
		if s.usings == nil || s.kind == structScope || sym.Kind&anyFunc == 0 || c.newest(s, name) != nil {
			return overloadSet(brought, sym)
		}
		brought = overloadSet(brought, sym)
	}
	return brought
}

// lookupIn looks in s, in its bases and in the namespaces that it uses.
func (c *checker) lookupIn(s *scope, name token.Name, want SymbolKind) *Symbol {
	sym := c.lookupOwn(s, name, want)
	if s.usings == nil || sym != nil && sym.Kind&anyFunc == 0 {
		return sym
	}
	if s.kind == structScope {
		for i := 0; sym == nil && i < len(s.usings); i++ {
			sym = c.lookupIn(s.usings[i].scope, name, want)
		}
		return sym
	}
	// Directives may form cycles, so walk them as a graph.
	var room [8]*scope
	seen := append(room[:0], s)
	for i := 0; i < len(seen); i++ {
		for _, used := range seen[i].usings {
			if used.seq > c.limit || slices.Contains(seen, used.scope) {
				continue
			}
			seen = append(seen, used.scope)
			sym = overloadSet(sym, c.lookupOwn(used.scope, name, want))
			if sym != nil && sym.Kind&anyFunc == 0 {
				return sym
			}
		}
	}
	return sym
}

func (c *checker) lookupOwn(s *scope, name token.Name, want SymbolKind) *Symbol {
	for sym := c.newest(s, name); sym != nil; sym = sym.next {
		if sym.Kind&want != 0 && sym.seq <= c.limit {
			return sym
		}
	}
	if s == c.global && !c.names[name].triedPredeclared || s.builtin != builtin.Global {
		if sym := c.predeclared(s, name); sym != nil && sym.Kind&want != 0 {
			return sym
		}
	}
	return nil
}

// overloadSet returns a chain of the functions in a and in b. If they are not both
// functions, a hides b.
func overloadSet(a, b *Symbol) *Symbol {
	if a == nil {
		return b
	}
	if b == nil || a.Kind&anyFunc == 0 || b.Kind&anyFunc == 0 {
		return a
	}
	for ; a != nil; a = a.next {
		if a.Kind&anyFunc != 0 {
			link := *a
			link.next, b = b, &link
		}
	}
	return b
}

// resolve returns the symbol that an Ident or a Scoped names. It reports a failure
// and returns nil.
func (c *checker) resolve(x syntax.Expr, want SymbolKind) *Symbol {
	sym, in, name := c.find(x, want)
	if sym == nil {
		c.undeclared(x.Pos(), in, name, want)
	} else if sym.Kind&anyFunc == 0 {
		c.noteUse(x.Pos(), sym)
	}
	return sym
}

// find is like resolve, but leaves it to the caller to report that the last name
// is missing. It also returns the scope that qualifies the name, if any, and the
// name, which is NoName if there has been an error.
func (c *checker) find(x syntax.Expr, want SymbolKind) (*Symbol, *scope, token.Name) {
	switch x := x.(type) {
	case *syntax.Ident:
		return c.lookup(x.Name, want), nil, x.Name
	case *syntax.Scoped:
		if in := c.qualifier(x.Scope); in != nil {
			return c.lookupIn(in, x.Name, want), in, x.Name
		}
	case *syntax.Bad:
	default:
		c.errorf(x.Pos(), "expected a name")
	}
	return nil, nil, token.NoName
}

func (c *checker) undeclared(pos source.Pos, in *scope, name token.Name, want SymbolKind) {
	text := c.text(name)
	switch {
	case name == token.NoName:
	case strings.HasPrefix(text, "__builtin_LinAlg"):
		c.errorf(pos, "'%s' is not supported: it belongs to Shader Model 6.10, which is a preview", text)
	case in == c.global:
		c.errorf(pos, "no member named '%s' in the global namespace", text)
	case in != nil:
		c.errorf(pos, "no member named '%s' in '%s'", text, strings.Join(in.path(), "::"))
	case want == anyType:
		c.errorf(pos, "unknown type name '%s'", text)
	case c.intrinsicNamed(name) != builtin.None:
		c.errorf(pos, "intrinsic '%s' must be called", text)
	default:
		c.errorf(pos, "use of undeclared identifier '%s'", text)
	}
}

// qualifier returns the scope that stands before "::", or nil after an error.
func (c *checker) qualifier(x syntax.Expr) *scope {
	var t *types.Type
	switch x.(type) {
	case nil:
		return c.global
	case *syntax.Ident, *syntax.Scoped:
		sym := c.resolve(x, anyScope)
		if sym == nil {
			return nil
		}
		if sym.Kind == NamespaceSymbol {
			return sym.object.(*scope)
		}
		t = c.instantiated(c.typeOf(sym, x.Pos()), x.Pos())
	default:
		t = c.typeExpr(x)
	}
	if c.index != nil {
		c.index.Types[x] = t
	}
	switch t.Kind {
	case types.KindStruct, types.KindEnum:
		return c.scopeOf(t)
	case types.KindObject:
		return &scope{kind: structScope, name: t.String(), typ: t}
	case types.KindError:
	default:
		c.errorf(x.Pos(), "'%s' is not a class, namespace or enumeration", t)
	}
	return nil
}
