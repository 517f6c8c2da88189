// Package syntax holds the syntax tree of HLSL and its parser.
//
// A tree never changes once it is parsed, so templates are instantiated by
// checking their syntax again. Broken input still has a tree, with [Bad] nodes
// where an error has been reported.
//
// Types are expressions, as in Go's own parser: a name, a template instance or
// one of the type nodes. The parser tracks which names are types only as far
// as it must to choose a production; what a name means is for sema to say.
//
// Declarations are flat. Each declarator is a node of its own, with the array
// bounds folded into its type, and a struct or enum that is defined within
// another declaration precedes it in the same list:
//
//	struct S { int i; } a, b[2];
//
// is a [Struct], a [Var] of type [Defined], and a Var of type [Array] of Defined.
package syntax

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// Node is a part of the tree.
type Node interface {
	// Pos returns where a diagnostic about the node points: the operator of an
	// operation, the name of a declaration or member, else the first token.
	// [File.Span] gives the whole extent.
	Pos() source.Pos
}

// Expr is an expression or a type.
type Expr interface {
	Node
	isExpr()
}

type node struct{ at source.Pos }

func (n *node) Pos() source.Pos { return n.at }

type expr struct{ node }

func (*expr) isExpr() {}

// Bad stands for text that could not be parsed. It is an Expr, a Stmt and a
// Decl. Its error has been reported.
type Bad struct {
	expr
	End source.Pos
}

func (*Bad) isStmt() {}
func (*Bad) isDecl() {}

// Ident is a plain name. The name of an operator is "operator" and its symbol,
// such as "operator+", "operator()" or "operator[]".
type Ident struct {
	expr
	Name token.Name
}

// Scoped is Scope::Name. Pos is that of Name.
type Scoped struct {
	expr
	Name token.Name
	// Scope is an Ident, Scoped or Instance, or nil for the global scope.
	Scope Expr
}

// Instance is X<Args>. X is an Ident, a Scoped or a Member.
type Instance struct {
	expr
	Close source.Pos
	X     Expr
	Args  []Expr
}

// Literal is a number, a character, true or false. [ParseNumber] and
// [ParseChar] give the value of its text, which the parser has not checked.
type Literal struct {
	expr
	Text token.Name
	// Kind is Number, Char, True or False.
	Kind token.Kind
}

// String is one or more adjacent string literals.
type String struct {
	expr
	// Value has its escapes decoded and its parts joined.
	Value string
	// Parts are the literals. The preprocessor maps offsets in Value to
	// positions with them.
	Parts []token.Token
}

// This is the keyword this, which in HLSL is the object and not a pointer.
type This struct{ expr }

// Paren is (X).
type Paren struct {
	expr
	Close source.Pos
	X     Expr
}

// Unary is Op X, or X Op if Postfix. Op is Add, Sub, Not, Tilde, Inc or Dec.
type Unary struct {
	expr
	Op      token.Kind
	Postfix bool
	X       Expr
}

// Binary is X Op Y. Op may be an assignment or Comma.
type Binary struct {
	expr
	Op   token.Kind
	X, Y Expr
}

// Conditional is Cond ? Then : Else.
type Conditional struct {
	expr
	Cond, Then, Else Expr
}

// Call is Fun(Args): a call, or a construction if Fun is a type. Pos is that of Fun.
type Call struct {
	expr
	Close source.Pos
	Fun   Expr
	Args  []Expr
}

// Index is X[Index].
type Index struct {
	expr
	Close    source.Pos
	X, Index Expr
}

// Member is X.Name: a field, a swizzle or a method. Name is NoName, and Pos
// follows the dot, if the name is missing.
type Member struct {
	expr
	Name token.Name
	X    Expr
}

// ScopedMember is X.Base::name.
type ScopedMember struct {
	expr
	X    Expr
	Name *Scoped
}

// Cast is (Type)X.
type Cast struct {
	expr
	Type, X Expr
}

// Sizeof is sizeof X. A parenthesised type or expression is a Paren.
type Sizeof struct {
	expr
	X Expr
}

// InitList is {Elems}.
type InitList struct {
	expr
	Close source.Pos
	Elems []Expr
}

// StateBlock is "sampler_state { ... }" as an initialiser: a leftover of
// effects, which the parser has warned of. It is to be ignored.
type StateBlock struct {
	expr
	Close source.Pos
}

// Array is the type of arrays of Elem. In "int a[2][3]" the outer node has Len 2.
type Array struct {
	expr
	Close source.Pos
	Elem  Expr
	// Len is nil for [].
	Len Expr
}

// Modified is a type with modifiers, outside a declaration: "unorm float4" as a
// template argument, or "const int" in a cast. Unsigned and Signed always come
// this way, in declarations too; "unsigned" alone has the Type int.
type Modified struct {
	expr
	Mods Modifiers
	Type Expr
}

// Defined is the type that a Struct or Enum defines, where that definition
// stands as the type of another declaration.
type Defined struct {
	expr
	Decl Decl
}

// Elaborated is a type's name after struct, class, interface, enum or typename.
type Elaborated struct {
	expr
	Keyword token.Kind
	Name    Expr
}

// Decltype is decltype(X).
type Decltype struct {
	expr
	Close source.Pos
	X     Expr
}
