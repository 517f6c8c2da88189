package generate

import "fmt"

// scalar is a kind of component.
type scalar string

const (
	boolScalar   scalar = "bool"
	intScalar    scalar = "int"
	uint16Scalar scalar = "uint16_t"
	uint32Scalar scalar = "uint"
	uint64Scalar scalar = "uint64_t"
	floatScalar  scalar = "float"
	doubleScalar scalar = "double"
)

// wraps reports whether every value of s is allowed, because overflow is defined.
func (s scalar) wraps() bool { return s == uint16Scalar || s == uint32Scalar || s == uint64Scalar }

// bounded reports whether values of s need a known bound.
func (s scalar) bounded() bool { return s != boolScalar && !s.wraps() }

// typ is an array if it has an elem, a struct if it has fields, and otherwise a
// scalar, a vector (cols > 1) or a matrix (rows > 0).
type typ struct {
	scalar     scalar
	rows, cols int

	elem   *typ
	length int

	name   string
	fields []*typ
}

// maxLeaves bounds the scalars in a type that other types may hold.
const maxLeaves = 16

func scalarOf(s scalar) *typ        { return vectorOf(s, 1) }
func vectorOf(s scalar, n int) *typ { return &typ{scalar: s, cols: n} }
func fieldName(i int) string        { return fmt.Sprint("m", i) }

func (t *typ) isNumeric() bool { return t.scalar != "" }
func (t *typ) isScalar() bool  { return t.rows == 0 && t.cols == 1 }

// with returns the shape of t with other components.
func (t *typ) with(s scalar) *typ { return &typ{scalar: s, rows: t.rows, cols: t.cols} }

func (t *typ) innermost() *typ {
	for t.elem != nil {
		t = t.elem
	}
	return t
}

func (t *typ) leaves() int {
	n := max(t.rows, 1) * t.cols
	if t.elem != nil {
		n = t.length * t.elem.leaves()
	}
	for _, field := range t.fields {
		n += field.leaves()
	}
	return n
}

func (t *typ) String() string {
	switch {
	case t.elem != nil:
		return t.declare("")
	case t.fields != nil:
		return t.name
	case t.rows > 0:
		return fmt.Sprintf("%s%dx%d", t.scalar, t.rows, t.cols)
	case t.cols > 1:
		return fmt.Sprint(t.scalar, t.cols)
	}
	return string(t.scalar)
}

func (t *typ) declare(name string) string {
	if t.elem != nil {
		return t.elem.declare(fmt.Sprintf("%s[%d]", name, t.length))
	}
	return t.String() + " " + name
}

func (g *generator) anyScalar() scalar {
	if g.oneIn(8) {
		return pick(g, uint16Scalar, uint64Scalar, doubleScalar)
	}
	return pick(g, boolScalar, intScalar, intScalar, uint32Scalar, uint32Scalar, floatScalar, floatScalar)
}

func (g *generator) numericType() *typ {
	if g.oneIn(8) {
		return &typ{scalar: pick(g, intScalar, uint32Scalar, floatScalar), rows: 2 + g.IntN(2), cols: 2 + g.IntN(2)}
	}
	return vectorOf(g.anyScalar(), pick(g, 1, 1, 1, 2, 3, 4))
}

func (g *generator) anyType() *typ {
	switch {
	case g.oneIn(5):
		if t := (&typ{elem: g.anyType(), length: 2 + g.IntN(3)}); t.leaves() <= maxLeaves {
			return t
		}
	case g.oneIn(4) && len(g.structs) > 0:
		return pick(g, g.structs...)
	}
	return g.numericType()
}

// unsignedType returns a type for which any bits are a valid value.
func (g *generator) unsignedType() *typ {
	t := g.numericType()
	if !t.scalar.wraps() {
		t.scalar = uint32Scalar
	}
	if g.oneIn(2) {
		return &typ{elem: t, length: 2 + g.IntN(2)}
	}
	return t
}
