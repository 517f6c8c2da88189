package types

import "github.com/hlslc/hlslc/frontend/source"

// Struct describes a struct, a class or an interface.
type Struct struct {
	// Name is the name as declared, without scopes or template arguments. An
	// unnamed struct has that of its first typedef, or none.
	Name string
	// Scope lists the enclosing namespaces and structs, outermost first.
	Scope []string
	// Outer is the struct that this one is a member of, or nil.
	Outer *Struct
	// Args holds the arguments of a template's instance.
	Args    []TemplateArg
	Pos     source.Pos
	Keyword Keyword
	// Builtin is set for the structs that the language declares.
	Builtin BuiltinStruct
	// Complete is set once the closing brace has been seen.
	Complete bool
	// Base is the one base that is not an interface, or nil.
	Base       *Type
	Interfaces []*Type
	// Fields lists the struct's own non-static fields, in order.
	Fields []*Field
	// Members lists what is stored, in order: Base if there is one, then the
	// fields, with each run of bit-fields that share a word as one integer.
	Members []*Type
	Attrs   Attrs
	// ID is the checker's index for the struct's members.
	ID int32
}

// Keyword is the word that declared a struct.
type Keyword uint8

// The keywords.
const (
	KeywordStruct Keyword = iota
	KeywordClass
	KeywordInterface
)

// TemplateArg is a type, or an integer of the given type.
type TemplateArg struct {
	Type    *Type
	Value   int64
	IsValue bool
}

// Field is a non-static data member.
type Field struct {
	Name string
	Type *Type
	Pos  source.Pos
	// Index is the field's place in Struct.Fields.
	Index int
	// Member is the index in Struct.Members of what stores the field.
	Member int
	// A bit-field has BitWidth bits, from bit BitOffset of its member up.
	IsBitField          bool
	BitWidth, BitOffset uint8
	*Annotations
}

// NewStruct returns a new struct type. Fill in s, then call Finish.
func NewStruct(s *Struct) *Type { return &Type{Kind: KindStruct, Struct: s} }

// Finish completes a struct whose Base and Fields are set. Neighbouring bit-fields
// share a word when their types are equally wide and the bits fit. One of width
// zero, which must follow another, ends the word.
func (t *Type) Finish() {
	s := t.Struct
	s.Members = make([]*Type, 0, len(s.Fields)+1)
	if s.Base != nil {
		s.Members = append(s.Members, s.Base)
		t.holds, t.leaves = s.Base.contents(), s.Base.Leaves()
	}
	word, used := 0, 0 // the width of the open word, and its bits in use
	for i, f := range s.Fields {
		f.Index = i
		t.holds |= f.Type.contents()
		t.leaves = min(t.leaves+f.Type.Leaves(), MaxLeaves)
		if !f.IsBitField {
			word = 0
			s.Members = append(s.Members, f.Type)
		} else {
			t.holds |= holdsBitField
			width, bits := int(f.BitWidth), f.Type.Scalar.Bits()
			if width > 0 && (bits != word || used+width > word) {
				word, used = bits, 0
				s.Members = append(s.Members, wordOf(f.Type.Scalar).Type())
			}
			if width == 0 {
				word = 0
			} else {
				f.BitOffset = uint8(used)
				used += width
			}
		}
		f.Member = len(s.Members) - 1
	}
	s.Complete = true
}

func wordOf(s Scalar) Scalar {
	if s == Bool {
		return Uint
	}
	return s
}

// DerivesFrom reports whether base is a direct or indirect base of t.
func (t *Type) DerivesFrom(base *Type) bool {
	if t.Kind != KindStruct || base.Kind != KindStruct {
		return false
	}
	for b := t.Struct.Base; b != nil; b = b.Struct.Base {
		if b.Struct == base.Struct {
			return true
		}
	}
	return false
}

// BuiltinStruct names a struct that the language declares.
type BuiltinStruct uint8

// The built-in structs.
const (
	NotBuiltin BuiltinStruct = iota
	RayDesc
	TriangleAttributes // BuiltInTriangleIntersectionAttributes
	TrianglePositions  // BuiltInTrianglePositions
	numBuiltinStructs
)

// Builtin returns a built-in struct type.
func (tab *Table) Builtin(b BuiltinStruct) *Type {
	if tab.builtins[b] != nil {
		return tab.builtins[b]
	}
	s := &Struct{Builtin: b}
	switch b {
	case RayDesc:
		s.Name = "RayDesc"
		s.Fields = []*Field{
			{Name: "Origin", Type: tab.Vector(Float, 3)},
			{Name: "TMin", Type: Float.Type()},
			{Name: "Direction", Type: tab.Vector(Float, 3)},
			{Name: "TMax", Type: Float.Type()},
		}
	case TrianglePositions:
		s.Name = "BuiltInTrianglePositions"
		point := tab.Vector(Float, 3)
		s.Fields = []*Field{{Name: "p0", Type: point}, {Name: "p1", Type: point}, {Name: "p2", Type: point}}
	case TriangleAttributes:
		s.Name = "BuiltInTriangleIntersectionAttributes"
		s.Fields = []*Field{{Name: "barycentrics", Type: tab.Vector(Float, 2)}}
	}
	none := new(Annotations)
	for _, f := range s.Fields {
		f.Annotations = none
	}
	t := NewStruct(s)
	t.Finish()
	tab.builtins[b] = t
	return t
}
