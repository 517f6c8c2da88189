package types

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// Annotations is what a declaration says besides its name and type. Fields,
// variables, parameters and functions all have them, by a pointer that is never
// nil. Declarations may share one, so it is read-only.
type Annotations struct {
	Modifiers Modifiers
	Semantic  Semantic
	Attrs     Attrs
	// Access holds the ray payload qualifiers of a field, as written.
	Access     []PayloadAccess
	Registers  []Register
	PackOffset *PackOffset
}

// Register is a register annotation, such as register(ps, t3[1], space2).
type Register struct {
	Pos source.Pos
	// Profile is the rare first argument, or empty.
	Profile string
	// Class is the register's letter in lower case, or 0 if only a space is given.
	Class    byte
	HasSpace bool
	// Number leaves out an offset in brackets, which binds nothing.
	Number, Space uint32
}

// PackOffset is a packoffset annotation: c3.y is row 3, component 1.
type PackOffset struct {
	Pos            source.Pos
	Row, Component uint32
}

// Modifiers is a set of the keywords on a declaration that are not part of its type.
type Modifiers uint32

// The modifiers. A parameter declared inout has both In and Out, and one declared
// with neither has In.
const (
	In Modifiers = 1 << iota
	Out
	ReadOnly // const
	Static
	Extern
	Uniform
	GroupShared
	Shared
	Volatile
	Precise
	Inline
	Export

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

	Interpolation  = Linear | Centroid | NoInterpolation | NoPerspective | Sample | Center
	InputPrimitive = Point | Line | Triangle | LineAdj | TriangleAdj
	MeshRole       = Indices | Vertices | Primitives | Payload
)

// Semantic is a semantic as written, such as "TEXCOORD3". Name is empty if the
// declaration has none.
type Semantic struct {
	Name string
	Pos  source.Pos
}

// PayloadAccess is one read(...) or write(...) qualifier.
type PayloadAccess struct {
	Pos    source.Pos
	Write  bool
	Stages PayloadStages
}

// PayloadStages is a set of the stages that may touch a ray payload.
type PayloadStages uint8

// The stages of a payload qualifier.
const (
	PayloadCaller PayloadStages = 1 << iota
	PayloadClosestHit
	PayloadMiss
	PayloadAnyHit
)

// Attr is an attribute with its arguments evaluated.
type Attr struct {
	// Name is in lower case, with its namespace: "numthreads", "vk::binding".
	Name string
	Pos  source.Pos
	Args []AttrArg
}

// AttrArg is a string, a name or a number. A number has both Int and Float set.
type AttrArg struct {
	Pos   source.Pos
	Kind  ArgKind
	Int   int64
	Float float64
	Text  string
	// Parts are the string literals that were joined to make Text.
	Parts []token.Token
}

// ArgKind is the form of an attribute's argument.
type ArgKind uint8

// The forms. ArgInvalid has already been diagnosed.
const (
	ArgInvalid ArgKind = iota
	ArgInt
	ArgFloat
	ArgString
	ArgName // a bare identifier, in Text
)

// Attrs is a list of attributes in source order.
type Attrs []Attr

// Find returns the first attribute with the given name, in any letter case, or nil.
func (as Attrs) Find(name string) *Attr {
	for i := range as {
		if strings.EqualFold(as[i].Name, name) {
			return &as[i]
		}
	}
	return nil
}

// Has reports whether the list has an attribute with the given name.
func (as Attrs) Has(name string) bool { return as.Find(name) != nil }
