package syntax

import (
	"math/bits"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// File is a translation unit.
type File struct {
	Names *token.Names
	Decls []Decl
}

// Decl is a declaration.
type Decl interface {
	Stmt
	isDecl()
}

type decl struct{ stmt }

func (*decl) isDecl() {}

// Modifiers is a set of the keywords that may precede a type. The parser takes
// any of them anywhere; sema says where each is allowed.
type Modifiers uint64

// The modifiers. inout is In|Out.
const (
	Const Modifiers = 1 << iota
	Static
	Extern
	Uniform
	Volatile
	Inline
	Export
	Precise
	GroupShared
	Shared
	GloballyCoherent
	ReorderCoherent
	In
	Out
	RowMajor
	ColumnMajor
	Snorm
	Unorm
	Unsigned
	Signed
	Linear
	Centroid
	NoInterpolation
	NoPerspective
	Sample
	Center
	Point
	Line
	Triangle
	LineAdj
	TriangleAdj
	Indices
	Vertices
	Primitives
	Payload
	Constexpr

	// PackRowMajor or PackColumnMajor is set on each Var, Func and Typedef that
	// follows a #pragma pack_matrix, whatever its type.
	PackRowMajor
	PackColumnMajor

	// Interpolation, Primitive and Mesh are the groups of like modifiers.
	Interpolation = Linear | Centroid | NoInterpolation | NoPerspective | Sample | Center
	Primitive     = Point | Line | Triangle | LineAdj | TriangleAdj
	Mesh          = Indices | Vertices | Primitives | Payload
)

var modifierText = [...]string{
	"const", "static", "extern", "uniform", "volatile", "inline", "export", "precise", "groupshared", "shared",
	"globallycoherent", "reordercoherent", "in", "out", "row_major", "column_major", "snorm", "unorm", "unsigned", "signed",
	"linear", "centroid", "nointerpolation", "noperspective", "sample", "center",
	"point", "line", "triangle", "lineadj", "triangleadj", "indices", "vertices", "primitives", "payload", "constexpr",
}

// Has reports whether m holds any of the given modifiers.
func (m Modifiers) Has(any Modifiers) bool { return m&any != 0 }

// String returns the keywords, with spaces between them.
func (m Modifiers) String() string {
	var words []string
	for m &= PackRowMajor - 1; m != 0; m &= m - 1 {
		words = append(words, modifierText[bits.TrailingZeros64(uint64(m))])
	}
	return strings.Replace(strings.Join(words, " "), "in out", "inout", 1)
}

// Attribute is [Name(Args)] or [[Scope::Name(Args)]]. Pos is that of its first name.
type Attribute struct {
	node
	End         source.Pos
	Scope, Name token.Name
	// Double says that it stands in double brackets.
	Double bool
	Args   []Expr
}

// Annotations are the less common parts of a declaration.
type Annotations struct {
	Attrs []*Attribute
	// Semantics has more than one element only in odd code.
	Semantics  []*Ident
	Registers  []*Register
	PackOffset *PackOffset
	Access     []*PayloadAccess
	// BitWidth is the width of a bit-field.
	BitWidth Expr
	// Scope is the S of a definition of S::name outside S.
	Scope Expr
	// TemplateArgs are those after the name of a specialisation, and Specialized
	// says that there is such a list, which may be empty.
	TemplateArgs []Expr
	Specialized  bool
}

// Register is register(Profile, t3[Offset], space1). Pos is that of the keyword.
type Register struct {
	node
	End source.Pos
	// Profile is the rare first argument, such as ps or ps_5_0, or NoName.
	Profile token.Name
	// Class is the register's letter in lower case, or 0 if only a space is given.
	Class    byte
	HasSpace bool
	Number   uint32
	Space    uint32
	// Offset, if not nil, is to be added to Number.
	Offset Expr
}

// PackOffset is packoffset(c3.y): Row 3, Component 1.
type PackOffset struct {
	node
	End            source.Pos
	Row, Component uint32
}

// PayloadAccess is read(Stages) or write(Stages) on a field of a ray payload.
// The parser has checked that each stage is caller, closesthit, anyhit or miss.
type PayloadAccess struct {
	node
	Write  bool
	Stages []*Ident
}

// Var declares a variable, parameter, field or subobject. A parameter or a
// bit-field may have NoName.
type Var struct {
	decl
	Name token.Name
	Mods Modifiers
	Type Expr
	// Init is the initialiser or default argument, or nil.
	Init Expr
	// Annotations is never nil: declarations without any share an empty one.
	*Annotations
}

// Func declares a function, method or operator.
type Func struct {
	decl
	Name token.Name
	// Mods precede the result type, and apply to it or to the function.
	Mods   Modifiers
	Result Expr
	Params []*Var
	// Close is the parenthesis after the parameters.
	Close source.Pos
	// Const says that const follows the parameters.
	Const bool
	// Conversion marks "operator T()". Result is then T and Name is "operator".
	Conversion bool
	// Body is nil in a prototype.
	Body *Block
	// Annotations is never nil. Its semantics are those of the result.
	*Annotations
}

// Typedef is "typedef Type Name" or "using Name = Type".
type Typedef struct {
	decl
	Name token.Name
	Mods Modifiers
	Type Expr
}

// Struct declares a struct, class or interface. Name may be NoName.
type Struct struct {
	decl
	Name token.Name
	// Keyword is Struct, Class or Interface.
	Keyword token.Kind
	// Open and Close are the braces, or NoPos in a forward declaration.
	Open, Close source.Pos
	Bases       []Expr
	Members     []Decl
	// Annotations is never nil.
	*Annotations
}

// Enum declares an enumeration. Name may be NoName.
type Enum struct {
	decl
	Name token.Name
	// Scoped marks "enum class" and "enum struct".
	Scoped bool
	// Open and Close are the braces, or NoPos in a forward declaration.
	Open, Close source.Pos
	// Base is the underlying type, or nil.
	Base   Expr
	Values []*Enumerator
}

// Enumerator is Name = Value. Value may be nil.
type Enumerator struct {
	node
	Name  token.Name
	Value Expr
}

// Buffer is a cbuffer or tbuffer block.
type Buffer struct {
	decl
	Name token.Name
	// Keyword is Cbuffer or Tbuffer.
	Keyword token.Kind
	Close   source.Pos
	Members []Decl
	// Annotations is never nil.
	*Annotations
}

// Namespace is namespace Name {Decls}. Name may be NoName.
type Namespace struct {
	decl
	Name   token.Name
	Inline bool
	Close  source.Pos
	Decls  []Decl
}

// NamespaceAlias is namespace Name = Target.
type NamespaceAlias struct {
	decl
	Name   token.Name
	Target Expr
}

// Using is "using namespace Name" or, without Namespace, "using Scope::name".
type Using struct {
	decl
	Namespace bool
	Name      Expr
}

// Template is template<Params> Decl, where Decl is a Func, Struct, Var, Typedef
// or, for a member template defined outside a class template, another Template.
// An explicit specialisation has no Params. Pos is that of the keyword.
type Template struct {
	decl
	// Instantiation marks an explicit instantiation: no angle brackets at all.
	Instantiation bool
	Params        []*TemplateParam
	Decl          Decl
}

// TemplateParam is a parameter of a template. Name may be NoName.
type TemplateParam struct {
	node
	Name token.Name
	// Type is nil for a type parameter or a template parameter.
	Type Expr
	// Params is not nil for a parameter that is itself a template.
	Params  []*TemplateParam
	Default Expr
}

// StaticAssert is _Static_assert(Cond, Message). Message may be nil.
type StaticAssert struct {
	decl
	Close   source.Pos
	Cond    Expr
	Message *String
}

// NameKind is what the parser needs to know of a name.
type NameKind uint8

// The kinds of name.
const (
	// ValueName is any name that is none of the others.
	ValueName NameKind = iota
	// TypeName is a type, such as float4x4 or SamplerState.
	TypeName
	// TypeTemplateName is a type that may take arguments, such as Texture2D or vector.
	TypeTemplateName
	// ValueTemplateName is a function or variable template.
	ValueTemplateName
	// NamespaceName is a namespace, such as vk or dx.
	NamespaceName
)
