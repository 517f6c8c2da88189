package syntax

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// Inspect calls visit for n and, while that returns true, for each node below
// it. The type that several declarators share is visited once for each; the
// declaration behind a Defined is visited only where it stands in its list.
func Inspect(n Node, visit func(Node) bool) {
	if n != nil && visit(n) {
		eachChild(n, func(child Node) { Inspect(child, visit) })
	}
}

func each[T Node](list []T, f func(Node)) {
	for _, n := range list {
		f(n)
	}
}

// eachChild calls f for each child of n, and with nil for some that are absent.
func eachChild(n Node, f func(Node)) {
	all := func(nodes ...Node) { each(nodes, f) }
	variable := func(v *Var) {
		if v != nil {
			f(v)
		}
	}
	switch n := n.(type) {
	case *Scoped:
		f(n.Scope)
	case *Instance:
		f(n.X)
		each(n.Args, f)
	case *Paren:
		f(n.X)
	case *Unary:
		f(n.X)
	case *Binary:
		all(n.X, n.Y)
	case *Conditional:
		all(n.Cond, n.Then, n.Else)
	case *Call:
		f(n.Fun)
		each(n.Args, f)
	case *Index:
		all(n.X, n.Index)
	case *Member:
		f(n.X)
	case *ScopedMember:
		all(n.X, n.Name)
	case *Cast:
		all(n.Type, n.X)
	case *Sizeof:
		f(n.X)
	case *InitList:
		each(n.Elems, f)
	case *Array:
		all(n.Elem, n.Len)
	case *Modified:
		f(n.Type)
	case *Elaborated:
		f(n.Name)
	case *Decltype:
		f(n.X)
	case *Block:
		each(n.Stmts, f)
	case *ExprStmt:
		f(n.X)
	case *Attributed:
		each(n.Attrs, f)
		f(n.Stmt)
	case *If:
		variable(n.Var)
		all(n.Cond, n.Then, n.Else)
	case *Loop:
		each(n.Init, f)
		variable(n.Var)
		all(n.Cond, n.Post, n.Body)
	case *Switch:
		variable(n.Var)
		all(n.Tag, n.Body)
	case *Case:
		f(n.Value)
	case *Return:
		f(n.X)
	case *Attribute:
		each(n.Args, f)
	case *Register:
		f(n.Offset)
	case *PayloadAccess:
		each(n.Stages, f)
	case *Var:
		f(n.Type)
		n.eachAnnotation(f)
		f(n.Init)
	case *Func:
		f(n.Result)
		each(n.Params, f)
		if n.eachAnnotation(f); n.Body != nil {
			f(n.Body)
		}
	case *Typedef:
		f(n.Type)
	case *Struct:
		n.eachAnnotation(f)
		each(n.Bases, f)
		each(n.Members, f)
	case *Enum:
		f(n.Base)
		each(n.Values, f)
	case *Enumerator:
		f(n.Value)
	case *Buffer:
		n.eachAnnotation(f)
		each(n.Members, f)
	case *Namespace:
		each(n.Decls, f)
	case *NamespaceAlias:
		f(n.Target)
	case *Using:
		f(n.Name)
	case *Template:
		each(n.Params, f)
		f(n.Decl)
	case *TemplateParam:
		each(n.Params, f)
		all(n.Type, n.Default)
	case *StaticAssert:
		if f(n.Cond); n.Message != nil {
			f(n.Message)
		}
	}
}

func (a *Annotations) eachAnnotation(f func(Node)) {
	each(a.Attrs, f)
	f(a.Scope)
	each(a.TemplateArgs, f)
	each(a.Semantics, f)
	each(a.Registers, f)
	if a.PackOffset != nil {
		f(a.PackOffset)
	}
	each(a.Access, f)
	f(a.BitWidth)
}

// Span returns the extent of n. That of a declaration starts at its type or
// name, and that of a statement leaves out its semicolon. Either end may be in
// a macro.
func (f *File) Span(n Node) (start, end source.Pos) { return f.Start(n), f.End(n) }

// Start returns the position of the first token of n.
func (f *File) Start(n Node) source.Pos {
	for {
		var first Node
		switch n := n.(type) {
		case *Scoped:
			first = n.Scope
		case *Instance:
			first = n.X
		case *Unary:
			if n.Postfix {
				first = n.X
			}
		case *Binary:
			first = n.X
		case *Conditional:
			first = n.Cond
		case *Call:
			first = n.Fun
		case *Index:
			first = n.X
		case *Member:
			first = n.X
		case *ScopedMember:
			first = n.X
		case *Array:
			first = n.Elem
		case *Var:
			first = n.Type
		case *Func:
			first = n.Result
		}
		if first == nil {
			return n.Pos()
		}
		n = first
	}
}

// End returns the position after the last token of n.
func (f *File) End(n Node) source.Pos {
	for {
		end, last := f.ending(n)
		if last == nil {
			return end
		}
		n = last
	}
}

// ending returns the child that ends n, or if that is nil, the end itself.
func (f *File) ending(n Node) (source.Pos, Node) {
	after := func(name token.Name) source.Pos { return n.Pos() + source.Pos(len(f.Names.Text(name))) }
	closedBy := func(bracket source.Pos, name token.Name) (source.Pos, Node) {
		if bracket.IsValid() {
			return bracket + 1, nil
		}
		return after(name), nil
	}
	if bracket := closingBracket(n); bracket.IsValid() {
		return bracket + 1, nil
	}
	switch n := n.(type) {
	case *Bad:
		return n.End, nil
	case *Ident:
		return after(n.Name), nil
	case *Scoped:
		return after(n.Name), nil
	case *Member:
		return after(n.Name), nil
	case *Literal:
		return after(n.Text), nil
	case *String:
		return n.Parts[len(n.Parts)-1].End(), nil
	case *This:
		return after(token.Name(token.This)), nil
	case *Unary:
		if n.Postfix {
			return n.at + 2, nil
		}
	case *Defined:
		return 0, n.Decl
	case *Jump:
		return after(token.Name(n.Keyword)), nil
	case *Return:
		return after(token.Name(token.Return)), n.X
	case *Case:
		return after(token.Name(token.Default)), n.Value
	case *Loop:
		if n.Keyword == token.Do {
			return 0, n.Cond
		}
	case *Attribute:
		return n.End, nil
	case *Register:
		return n.End, nil
	case *PackOffset:
		return n.End, nil
	case *Var:
		if _, isArray := n.Type.(*Array); n.Init == nil && isArray {
			return 0, n.Type
		}
		return after(n.Name), n.Init
	case *Func:
		if n.Body == nil {
			return n.Close + 1, nil
		}
	case *Typedef:
		return after(n.Name), nil
	case *Struct:
		return closedBy(n.Close, n.Name)
	case *Enum:
		return closedBy(n.Close, n.Name)
	case *Enumerator:
		return after(n.Name), n.Value
	case *TemplateParam:
		return after(n.Name), n.Default
	}
	var last Node
	eachChild(n, func(child Node) {
		if child != nil {
			last = child
		}
	})
	return n.Pos() + 1, last
}

// closingBracket returns the bracket that ends n, if it always ends in one.
func closingBracket(n Node) source.Pos {
	switch n := n.(type) {
	case *Instance:
		return n.Close
	case *Paren:
		return n.Close
	case *Call:
		return n.Close
	case *Index:
		return n.Close
	case *InitList:
		return n.Close
	case *StateBlock:
		return n.Close
	case *Array:
		if inner, ok := n.Elem.(*Array); ok {
			return closingBracket(inner)
		}
		return n.Close
	case *Decltype:
		return n.Close
	case *Block:
		return n.Close
	case *Buffer:
		return n.Close
	case *Namespace:
		return n.Close
	case *StaticAssert:
		return n.Close
	}
	return source.NoPos
}
