// Package token defines the tokens of HLSL and the table that interns their text.
//
// A token is twelve bytes and holds no pointer. Its text is a [Name]: a dense
// id, so that every later stage can keep what it knows of names in slices.
package token

import "github.com/hlslc/hlslc/frontend/source"

// Token is a word, literal or punctuator.
type Token struct {
	Pos source.Pos
	// Name is the text of a word, a literal or an Invalid token.
	Name  Name
	Kind  Kind
	Flags Flags
	// Len is the number of bytes that the token takes in its file, up to 65535.
	Len uint16
}

// End returns the position after the token.
func (t Token) End() source.Pos { return t.Pos + source.Pos(t.Len) }

// Flags are what the preprocessor knows of a token's surroundings.
type Flags uint8

// The flags.
const (
	LineStart   Flags = 1 << iota // first on its line
	SpaceBefore                   // follows white space or a comment
	NoExpand                      // names a macro that may not be expanded here
)

// Kind is a class of tokens.
type Kind uint8

// The kinds. Words that are special only in some places, such as "sample" and
// "linear", and the names of built-in types are Idents.
const (
	EOF Kind = iota

	Break
	Case
	Cbuffer
	Class
	ColumnMajor
	Const
	Continue
	Default
	Discard
	Do
	Else
	Enum
	Export
	Extern
	False
	For
	Groupshared
	If
	In
	Inline
	Inout
	Interface
	Namespace
	Nointerpolation
	Noperspective
	Operator
	Out
	Packoffset
	Register
	Return
	RowMajor
	Shared
	Signed
	Sizeof
	Snorm
	Static
	StaticAssert
	Struct
	Switch
	Tbuffer
	Template
	This
	True
	Typedef
	Typename
	Uniform
	Unorm
	Unsigned
	Using
	Volatile
	While
	Ident

	Number // a preprocessing number, not yet checked
	Char
	String
	Invalid // a stray character or an unterminated literal

	PackRowMajor    // #pragma pack_matrix(row_major)
	PackColumnMajor // #pragma pack_matrix(column_major)

	LParen     // (
	RParen     // )
	LBracket   // [
	RBracket   // ]
	LBrace     // {
	RBrace     // }
	Comma      // ,
	Semicolon  // ;
	Colon      // :
	ColonColon // ::
	Question   // ?
	Dot        // .
	Ellipsis   // ...
	Arrow      // ->
	Hash       // #
	HashHash   // ##
	Not        // !
	Tilde      // ~
	Inc        // ++
	Dec        // --
	AndAnd     // &&
	OrOr       // ||
	Eq         // ==
	NotEq      // !=
	Less       // <
	LessEq     // <=
	Greater    // >
	GreaterEq  // >=
	Add        // +
	Sub        // -
	Mul        // *
	Div        // /
	Rem        // %
	And        // &
	Or         // |
	Xor        // ^
	Shl        // <<
	Shr        // >>
	Assign     // =
	AddAssign  // +=
	SubAssign  // -=
	MulAssign  // *=
	DivAssign  // /=
	RemAssign  // %=
	AndAssign  // &=
	OrAssign   // |=
	XorAssign  // ^=
	ShlAssign  // <<=
	ShrAssign  // >>=
)

var kindText = [...]string{
	EOF: "end of file", Ident: "identifier", Number: "number", Char: "character", String: "string", Invalid: "invalid token",
	PackRowMajor: "#pragma pack_matrix(row_major)", PackColumnMajor: "#pragma pack_matrix(column_major)",

	Break: "break", Case: "case", Cbuffer: "cbuffer", Class: "class", ColumnMajor: "column_major", Const: "const",
	Continue: "continue", Default: "default", Discard: "discard", Do: "do", Else: "else", Enum: "enum",
	Export: "export", Extern: "extern", False: "false", For: "for", Groupshared: "groupshared", If: "if", In: "in",
	Inline: "inline", Inout: "inout", Interface: "interface", Namespace: "namespace",
	Nointerpolation: "nointerpolation", Noperspective: "noperspective", Operator: "operator", Out: "out",
	Packoffset: "packoffset", Register: "register", Return: "return", RowMajor: "row_major", Shared: "shared",
	Signed: "signed", Sizeof: "sizeof", Snorm: "snorm", Static: "static", StaticAssert: "_Static_assert",
	Struct: "struct", Switch: "switch", Tbuffer: "tbuffer", Template: "template", This: "this", True: "true",
	Typedef: "typedef", Typename: "typename", Uniform: "uniform", Unorm: "unorm", Unsigned: "unsigned",
	Using: "using", Volatile: "volatile", While: "while",

	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}", Comma: ",", Semicolon: ";",
	Colon: ":", ColonColon: "::", Question: "?", Dot: ".", Ellipsis: "...", Arrow: "->", Hash: "#", HashHash: "##",
	Not: "!", Tilde: "~", Inc: "++", Dec: "--", AndAnd: "&&", OrOr: "||", Eq: "==", NotEq: "!=", Less: "<",
	LessEq: "<=", Greater: ">", GreaterEq: ">=", Add: "+", Sub: "-", Mul: "*", Div: "/", Rem: "%", And: "&", Or: "|",
	Xor: "^", Shl: "<<", Shr: ">>", Assign: "=", AddAssign: "+=", SubAssign: "-=", MulAssign: "*=", DivAssign: "/=",
	RemAssign: "%=", AndAssign: "&=", OrAssign: "|=", XorAssign: "^=", ShlAssign: "<<=", ShrAssign: ">>=",
}

// String returns the text of a keyword or punctuator, or describes the kind.
func (k Kind) String() string { return kindText[k] }

// IsWord reports whether k is Ident or a keyword.
func (k Kind) IsWord() bool { return k-1 < Ident }

// IsAssignment reports whether k is = or a compound assignment.
func (k Kind) IsAssignment() bool { return k >= Assign && k <= ShrAssign }

// IsComparison reports whether k is one of the six comparisons.
func (k Kind) IsComparison() bool { return k >= Eq && k <= GreaterEq }

// Binary returns the operator of a compound assignment: Add for AddAssign.
func (k Kind) Binary() Kind { return k - AddAssign + Add }

// Precedence returns how tightly k binds as a binary operator, from 1 for ||
// upwards. It is 0 for other kinds, assignments and the comma among them.
func (k Kind) Precedence() int { return int(precedence[k]) }

var precedence = [256]uint8{
	OrOr: 1, AndAnd: 2, Or: 3, Xor: 4, And: 5, Eq: 6, NotEq: 6,
	Less: 7, LessEq: 7, Greater: 7, GreaterEq: 7, Shl: 8, Shr: 8, Add: 9, Sub: 9, Mul: 10, Div: 10, Rem: 10,
}
