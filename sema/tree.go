package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// Expr is a typed expression. Its Kind says which fields it uses.
//
// An expression is either a value or a place (see IsPlace). There is no node for
// a load: a place that stands where a value is needed is read there. Operands are
// evaluated once each. Unless the kind fixes their order, code generation chooses it.
//
// A type may carry modifiers, so compare types with [types.Same]. A default
// argument is shared by the calls that use it.
type Expr struct {
	Kind ExprKind
	// Op is the operator of a Unary, Binary, Logical, Update or IncDec.
	Op    token.Kind
	flags exprFlags
	Pos   source.Pos
	Type  *types.Type
	X, Y  *Expr
	Args  []*Expr
	// Value is the value of a Const. Other kinds keep small operands in it, which
	// their methods read.
	Value constant.Value
	ref   any
}

// ExprKind is the form of an expression.
type ExprKind uint8

// The kinds of expression.
const (
	// Bad has been diagnosed.
	Bad ExprKind = iota
	// Const is Value, of a scalar or enum type. A constant of any other type is a
	// tree that [Eval] flattens.
	Const
	// String is Text().
	String
	// Ref is the place Var().
	Ref
	// This is the place that the current method was called on.
	This
	// Heap is ResourceDescriptorHeap or SamplerDescriptorHeap, as its type says. It
	// is only ever the X of a Subscript.
	Heap

	// Field is the field Field() of X, a struct that declares it itself. It is a
	// place if X is, and so are Base, Index and Swizzle.
	Field
	// Base is the direct base of the struct X, which is its member 0.
	Base
	// Index is X[Y]: an element of an array, a component of a vector or a row of a
	// matrix. Y is an integer scalar of any width.
	Index
	// Swizzle picks Type.Components() components from X, a scalar, vector or matrix:
	// see Component. It is a scalar if it picks one. It is never written to if it
	// picks a component twice, and X is never a Swizzle itself.
	Swizzle
	// Contents is the read-only place that holds the element of X, a ConstantBuffer
	// or a TextureBuffer.
	Contents
	// Subscript is X[Y] on a built-in object, with Y converted to the index type. It
	// is a place if its type is not an object: an element of a buffer, a texel, a
	// control point, a node record.
	Subscript
	// View is X.mips or X.sample on a texture, as its type says. It is only ever the
	// X of a Subscript that is the X of another.
	View

	// Convert is the value X as another type.
	//
	// Between numeric types, components are converted one by one after the shape is
	// changed: one component is repeated; a smaller matrix is the top left corner of
	// a matrix; any other result takes the first components, row by row.
	//
	// From HeapResource or HeapSampler, it makes a handle of the given type. To void,
	// it discards X. Between two object types it keeps the handle.
	//
	// Otherwise it is a flat cast, which sees both types as lists of scalars and
	// objects, with structs as their Members (so a word of bit-fields is one
	// integer). A scalar X is repeated; any other gives its first leaves. Each is
	// converted to the leaf that it fills.
	//
	// The same rules apply, with no node, to the arguments for out and inout
	// parameters, within an Update, and to the leaves of a List.
	Convert
	// Construct is a vector or matrix made of the components of Args, row by row.
	// They are numeric, have the Scalar of the result and fill it exactly.
	Construct
	// List is an initialiser list, flattened: the leaves of Args (see
	// [types.Type.Leaves]; a bit-field is one) fill those of Type exactly, in order.
	// No argument is a List.
	List

	// Unary is Op X, for Sub, Tilde or Not, on each component. X has the type of
	// the result, which is bool only for Not.
	Unary
	// Binary is X Op Y, on each component. X and Y have one type, even in a shift,
	// which uses only as many low bits of Y as it needs. The result has that type
	// too, or bools in its shape for a comparison. On bools, Op is a comparison
	// for equality, And, Or or Xor; && and || are And and Or before HLSL 2021.
	Binary
	// Logical is X && Y or X || Y on scalar bools. Y is evaluated only if needed.
	Logical
	// Cond is X ? Args[0] : Args[1] for a scalar bool X. Only one arm is evaluated.
	// The arms have the type of the result, which is a value of any type, or void.
	Cond
	// Select is X ? Args[0] : Args[1] before HLSL 2021, with all three evaluated. The
	// arms have the numeric type of the result. X is a scalar bool, or bools in the
	// shape of the result.
	Select
	// Comma evaluates X, discards it, and gives the value Y.
	Comma

	// Assign stores the value Y in the place X, and gives that value.
	Assign
	// Update is X Op= Y, where Op is as in Binary. Once Y is evaluated, it reads the
	// place X and converts it to the type of Y. It applies Op, converts the
	// result back, stores it and gives it.
	Update
	// IncDec adds or subtracts one, for Op Add or Sub, in each component of the place
	// X. It gives the new value, or the old one if IsPostfix.
	IncDec

	// Call calls Func() with Args. X is the object if the function HasThis: it has
	// the type of the Owner and is passed by address, after a copy if it is a value
	// or is not writable.
	//
	// The argument for an in parameter is a value of its type. That for an out or
	// inout parameter is a place, perhaps of another type: the function works on a
	// copy, which is converted and written back on return, from left to right. A
	// groupshared parameter, a stream, a mesh output or a node object has an argument
	// of its own type.
	Call
	// Intrinsic calls the built-in function or method Builtin() with Args, on the
	// object X if it is a method. Each argument has its parameter's type, but for out
	// and inout parameters, which are as in Call: see ParamType.
	Intrinsic

	// typeName is a type where a value might have stood. It never enters a tree.
	typeName
)

type exprFlags uint8

const (
	isPlace exprFlags = 1 << iota
	isWritable
	isPostfix
	isUniform // only the objects within it are writable
	isWritten // a Const that is one literal
)

// IsPlace reports whether e names storage, which can be read in part or in whole
// and perhaps written.
func (e *Expr) IsPlace() bool { return e.flags&isPlace != 0 }

// IsWritable reports whether e is a place that the program may assign to.
func (e *Expr) IsWritable() bool { return e.flags&isWritable != 0 }

// IsPostfix reports whether an IncDec gives the old value.
func (e *Expr) IsPostfix() bool { return e.flags&isPostfix != 0 }

// Var returns the variable of a Ref.
func (e *Expr) Var() *Var { return e.ref.(*Var) }

// Field returns the field of a Field.
func (e *Expr) Field() *types.Field { return e.ref.(*types.Field) }

// Func returns the function of a Call.
func (e *Expr) Func() *Func { return e.ref.(*Func) }

// Text returns the text of a String.
func (e *Expr) Text() string { return e.ref.(*types.AttrArg).Text }

// Parts returns the literals that a String was joined from.
func (e *Expr) Parts() []token.Token { return e.ref.(*types.AttrArg).Parts }

// Component returns which component of X is the ith of a Swizzle, counting row
// by row in a matrix.
func (e *Expr) Component(i int) int { return int(e.Value >> (4 * i) & 15) }

// Builtin returns the function or method of an Intrinsic.
func (e *Expr) Builtin() builtin.ID { return builtin.ID(e.Value) }

// ParamType returns the type of the ith parameter of an Intrinsic.
func (e *Expr) ParamType(i int) *types.Type {
	if sig, ok := e.ref.(*builtin.Signature); ok {
		return sig.Params[i].Type
	}
	return e.Args[i].Type
}

// ParamMode returns how the ith argument of an Intrinsic is passed.
func (e *Expr) ParamMode(i int) builtin.Mode {
	if sig, ok := e.ref.(*builtin.Signature); ok {
		return sig.Params[i].Mode
	}
	return builtin.In
}

// Stmt is a statement. Its Kind says which fields it uses. The statements of a
// block are a linked list.
type Stmt struct {
	Kind StmtKind
	// Hints are the attributes before an If, a Loop or a Switch.
	Hints Hints
	// TestLast marks a do loop, and IsDefault the default label.
	TestLast, IsDefault bool
	Pos                 source.Pos
	// UnrollCount is the n of [unroll(n)], or 0.
	UnrollCount int32
	X, Post     *Expr
	Var         *Var
	Body, Else  *Stmt
	// Next is the statement that follows in the same list, or nil.
	Next *Stmt
}

// StmtKind is the form of a statement.
type StmtKind uint8

// The kinds of statement. Body and Else are lists, and may be empty.
const (
	// Block runs Body. It is the body of a function: inner blocks are dissolved.
	Block StmtKind = iota
	// Do evaluates X and discards it.
	Do
	// Declare brings Var into being and gives it its Init, if it has one. A static
	// local is initialised only the first time.
	Declare
	// If runs Body or Else, as the scalar bool X says.
	If
	// Loop runs Body and then Post while the scalar bool X holds. X and Post may be
	// nil. The first clause of a for precedes the Loop as statements of its own.
	Loop
	// Switch jumps to the Case in Body that equals X, an integer scalar of 32 or 64
	// bits. Every Case stands directly in Body, and control falls through them.
	// Statements before the first are never run, but may declare variables.
	Switch
	// Case is a label: the Const X, of the type of the switch, or else IsDefault.
	Case
	// Break leaves the innermost Loop or Switch.
	Break
	// Continue goes to the Post, and then the test, of the innermost Loop.
	Continue
	// Discard discards the pixel. Execution goes on.
	Discard
	// Return returns X, which has the type of the result. In a void function X is
	// nil. Control may also reach the end of any function.
	Return
)

// Hints is a set of statement attributes.
type Hints uint8

// The hints.
const (
	HintUnroll Hints = 1 << iota
	HintLoop
	HintFastOpt
	HintAllowUAVCondition
	HintBranch
	HintFlatten
	HintForceCase
	HintCall
)
