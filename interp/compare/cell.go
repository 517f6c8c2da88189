package compare

import (
	"math"

	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// cell is an output. The zero cell is one that was not written.
type cell struct {
	scalar.Value
	halves bool // the word holds two half-precision numbers
}

func (c cell) String() string {
	if c == (cell{}) {
		return "nothing"
	}
	return c.Value.String()
}

// lookUp returns an output. Memory that the run did not write has its first contents, so
// a store that changes nothing may be left out. like is the other shader's value.
func (r *run) lookUp(k key, like cell) cell {
	c, written := r.outputs[k]
	switch use := (resource.Use{Kind: like.Kind}); {
	case written:
	case k.form == bytes:
		c.Value = scalar.Value{Kind: like.Kind, Bits: uint64(r.word(k, use, false))}
	case k.form == texels:
		c.Value = scalar.Value{Kind: like.Kind, Bits: r.input(k, use)}
	}
	return c
}

// Constants that compilers fold in different precisions may end this many units in the
// last place apart, with no arithmetic left to vary.
const (
	slack     = 8
	halfSlack = 2
)

// distance returns how far apart two values are, and how much of that needs no explaining.
// A word that either shader stored as a floating-point number is measured as one.
func distance(a, b cell) (gap, allowed float64) {
	switch {
	case a == b:
		return 0, 0
	case a == cell{} || b == cell{}:
		return math.Inf(1), 0
	case a.halves || b.halves:
		low, lowAllowed := floatDistance(scalar.F16, scalar.F16.Float(a.Bits), scalar.F16.Float(b.Bits))
		high, highAllowed := floatDistance(scalar.F16, scalar.F16.Float(a.Bits>>16), scalar.F16.Float(b.Bits>>16))
		return low + high, min(low, lowAllowed) + min(high, highAllowed)
	case a.Kind.IsFloat() && b.Kind.IsFloat():
		return floatDistance(min(a.Kind, b.Kind), a.Kind.Float(a.Bits), b.Kind.Float(b.Bits))
	case a.Kind.IsFloat() || b.Kind.IsFloat():
		kind := max(a.Kind, b.Kind)
		return floatDistance(kind, kind.Float(a.Bits), kind.Float(b.Bits))
	}
	return float64(max(a.Bits, b.Bits) - min(a.Bits, b.Bits)), 0
}

func floatDistance(kind scalar.Kind, x, y float64) (gap, allowed float64) {
	if x == y || math.IsNaN(x) && math.IsNaN(y) {
		return 0, 0
	}
	if gap = math.Abs(x - y); math.IsNaN(gap) || math.IsInf(gap, 0) {
		return math.Inf(1), 0
	}
	units := float64(slack)
	if kind == scalar.F16 {
		units = halfSlack
	}
	// A subnormal number may be an integer that was stored through a float.
	if size := min(math.Abs(x), math.Abs(y)); !kind.IsSubnormal(kind.Round(size)) {
		allowed = units * math.Ldexp(size, -int(kind.MantissaWidth()))
	}
	return gap, allowed
}
