package syntax

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// Stmt is a statement. Every Decl is one.
type Stmt interface {
	Node
	isStmt()
}

type stmt struct{ node }

func (*stmt) isStmt() {}

// Block is {Stmts}. The parser also makes one, without braces, where a single
// statement declares several names.
type Block struct {
	stmt
	Close source.Pos
	Stmts []Stmt
}

// ExprStmt is X; as a statement.
type ExprStmt struct {
	stmt
	X Expr
}

// Empty is a lone semicolon.
type Empty struct{ stmt }

// Attributed is a statement after attributes such as [unroll]. Attributes on a
// declaration are part of that declaration.
type Attributed struct {
	stmt
	Attrs []*Attribute
	Stmt  Stmt
}

// If is if (Cond) Then else Else. Else may be nil.
//
// A condition may declare a variable, as in "if (int i = f())". Var is then
// that declaration and Cond is its name. The same holds for Loop and Switch.
type If struct {
	stmt
	Var        *Var
	Cond       Expr
	Then, Else Stmt
}

// Loop is a for, while or do statement. Only a for has Init and Post, and may lack Cond.
type Loop struct {
	stmt
	// Keyword is For, While or Do.
	Keyword    token.Kind
	Init       []Stmt
	Var        *Var
	Cond, Post Expr
	Body       Stmt
}

// Switch is switch (Tag) Body. Its labels are Case statements in Body.
type Switch struct {
	stmt
	Var  *Var
	Tag  Expr
	Body *Block
}

// Case is the label "case Value:", or "default:" if Value is nil. It stands in
// a Block before the statements that it labels, and does not hold them.
type Case struct {
	stmt
	Value Expr
}

// Jump is a break, continue or discard statement.
type Jump struct {
	stmt
	Keyword token.Kind
}

// Return is return X. X may be nil.
type Return struct {
	stmt
	X Expr
}
