package types

// Common returns the kind in which arithmetic on a and b is done: the wider of
// the two, floating-point if either is, and otherwise unsigned if either is. A
// literal takes the other kind, unless it is a float beside an integer or a bool,
// which gives Float. Two bools give Bool, for the caller to promote if it must.
func Common(a, b Scalar) Scalar {
	switch {
	case a == b:
		return a
	case a.IsLiteral() && b.IsLiteral():
		return LitFloat
	case a.IsLiteral():
		a, b = b, a
	}
	switch {
	case b == LitFloat && !a.IsFloat():
		return Float
	case b == LitInt && a == Bool:
		return Int
	case b.IsLiteral() || b == Bool:
		return a
	case a == Bool:
		return b
	case max(a, b) == Half:
		return Float // only two halves give a half
	case a.IsFloat() || b.IsFloat():
		return max(a, b) // the kinds are declared in rising order, floats last
	}
	wide := max(a.unpacked(), b.unpacked())
	if a.IsUnsigned() || b.IsUnsigned() {
		return wide.Unsigned()
	}
	return wide
}

func (s Scalar) unpacked() Scalar {
	if s.IsPacked() {
		return Uint
	}
	return s
}
