package generate

import (
	"fmt"
	"strings"
)

// value is an expression. If its scalar is bounded, no component exceeds bound in
// magnitude.
type value struct {
	text  string
	typ   *typ
	bound int
}

const (
	// storedBound holds for every variable, argument and result.
	storedBound = 500
	// exactBound is below the integers that a float cannot hold.
	exactBound = 1 << 23
)

func format(t *typ, bound int, pattern string, args ...any) value {
	return value{fmt.Sprintf(pattern, args...), t, bound}
}

func (v value) String() string { return v.text }

// stored returns an expression that may be kept in a variable of type t.
func (g *generator) stored(t *typ) value { return g.within(g.expression(t, g.IntN(4)), storedBound) }

// within reduces v until it does not exceed bound.
func (g *generator) within(v value, bound int) value {
	t := v.typ
	switch {
	case !t.scalar.bounded() || v.bound <= bound:
		return v
	case g.oneIn(4):
		return format(t, bound, "clamp(%s, (%s)-%d, (%s)%d)", v, t, bound, t, bound)
	}
	return format(t, bound, "(%s)((%s)%s %% %d)", t, t.with(intScalar), v, bound)
}

func (g *generator) literal(t *typ) value {
	if !t.isScalar() {
		return g.construct(t, g.literal)
	}
	n := g.IntN(19) - 9
	switch t.scalar {
	case boolScalar:
		return format(t, 1, "%t", n > 0)
	case uint32Scalar:
		return format(t, 0, "%du", pick(g, 0, 1, 2, 8, 31, 255, 1<<31, 1<<32-1, g.Uint32N(100), g.Uint32()))
	case uint16Scalar:
		return format(t, 0, "(uint16_t)%du", pick(g, 0, 1, 1<<15, 1<<16-1, g.Uint32N(1<<16)))
	case uint64Scalar:
		return format(t, 0, "%dull", pick(g, 0, 1, 1<<32, 1<<64-1, g.Uint64()))
	}
	return format(t, 9, "(%s)%d", t, n)
}

// construct builds a vector or matrix from scalars and shorter vectors.
func (g *generator) construct(t *typ, part func(*typ) value) value {
	var parts []string
	bound := 0
	for left := t.leaves(); left > 0; {
		n := 1 + g.IntN(min(left, t.cols-1))
		v := part(vectorOf(t.scalar, n))
		parts, bound, left = append(parts, v.text), max(bound, v.bound), left-n
	}
	return format(t, bound, "%s(%s)", t, strings.Join(parts, ", "))
}

// initialiser returns a list in braces for an aggregate, and otherwise one leaf.
func (g *generator) initialiser(t *typ, leaf func(*typ) string) string {
	if t.isNumeric() {
		return leaf(t)
	}
	var parts []string
	for range t.length {
		parts = append(parts, g.initialiser(t.elem, leaf))
	}
	for _, field := range t.fields {
		parts = append(parts, g.initialiser(field, leaf))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// convert changes the components of v, avoiding the conversions that can overflow.
func (g *generator) convert(v value, to scalar) value {
	from, t := v.typ.scalar, v.typ.with(to)
	switch {
	case from == to:
		return v
	case from == boolScalar:
		return format(t, 1, "(%s)%s", t, v)
	case from.wraps() && to.bounded():
		return format(t, 128, "((%s)(%s)(%s & 255u) - (%[1]s)128)", t, t.with(uint32Scalar), v)
	case from == uint64Scalar && to == uint32Scalar:
		return format(t, 0, "(%s)(%s >> %du)", t, v, pick(g, 0, 16, 32))
	case from.bounded() && to.wraps():
		return format(t, 0, "(%s)(%s)%s", t, t.with(intScalar), v)
	}
	return format(t, v.bound, "(%s)%s", t, v)
}

// index returns an index below n.
func (g *generator) index(n, depth int) string {
	if depth <= 0 || g.oneIn(2) {
		return fmt.Sprint(g.IntN(n))
	}
	return fmt.Sprintf("%s %% %du", g.expression(scalarOf(uint32Scalar), depth-1), n)
}

// descend follows a random path into a variable, at least as far as a numeric part.
func (g *generator) descend(place string, t *typ, depth int) value {
	switch {
	case t.elem != nil:
		return g.descend(place+"["+g.index(t.length, depth)+"]", t.elem, depth)
	case t.fields != nil:
		i := g.IntN(len(t.fields))
		return g.descend(place+"."+fieldName(i), t.fields[i], depth)
	case t.isScalar() || g.oneIn(2):
		return value{place, t, storedBound}
	case t.rows > 0 && g.oneIn(3):
		return format(scalarOf(t.scalar), storedBound, "%s._m%d%d", place, g.IntN(t.rows), g.IntN(t.cols))
	case t.rows > 0:
		return g.descend(place+"["+g.index(t.rows, depth)+"]", vectorOf(t.scalar, t.cols), depth)
	case g.oneIn(3):
		return value{place + "[" + g.index(t.cols, depth) + "]", scalarOf(t.scalar), storedBound}
	}
	place += "."
	components := g.Perm(t.cols)[:1+g.IntN(t.cols)]
	for _, c := range components {
		place += "xyzw"[c : c+1]
	}
	return value{place, vectorOf(t.scalar, len(components)), storedBound}
}

// memory returns a word of this thread's part of a buffer or of shared memory.
func (g *generator) memory(depth int) value {
	return format(scalarOf(uint32Scalar), 0, "%s[Base + %s]", pick(g, "Out", "Shared"), g.index(OutputWords, depth))
}

// read returns some variable or memory, as type t.
func (g *generator) read(t *typ, depth int) value {
	var v value
	switch {
	case g.oneIn(12):
		v = g.memory(depth)
	case g.oneIn(6) || len(g.scope) == 0:
		v = format(scalarOf(uint32Scalar), 0, "In[%s]", g.index(InputWords, depth))
	default:
		// The later of two choices favours the inner variables.
		from := g.scope[max(g.IntN(len(g.scope)), g.IntN(len(g.scope)))]
		v = g.descend(from.name, from.typ, depth)
		if v.typ.scalar == uint32Scalar && v.typ.isScalar() {
			v.text = "((uint)" + v.text + ")" // a bit-field would be promoted to int
		}
	}
	return g.convert(g.reshape(v, t.with(v.typ.scalar)), t.scalar)
}

func (g *generator) reshape(v value, t *typ) value {
	from := v.typ
	switch {
	case from.rows == t.rows && from.cols == t.cols:
		return v
	case from.isScalar() || t.rows > 0 && from.rows >= t.rows && from.cols >= t.cols:
		return format(t, v.bound, "((%s)%s)", t, v)
	case t.rows > 0:
		return g.construct(t, func(part *typ) value { return g.reshape(v, part) })
	}
	text := v.text + "."
	for range t.cols {
		if c := g.IntN(from.cols); from.rows > 0 {
			text += fmt.Sprintf("_%d%d", 1+g.IntN(from.rows), 1+c)
		} else {
			text += "xyzw"[c : c+1]
		}
	}
	return value{text, t, v.bound}
}

// expression returns an expression of the numeric type t.
func (g *generator) expression(t *typ, depth int) value {
	operand := func(t *typ) value { return g.expression(t, depth-1) }
	switch n := g.IntN(16); {
	case depth <= 0 && n < 4:
		return g.literal(t)
	case depth <= 0 || n < 2:
		return g.read(t, depth)
	case n == 2 && !t.isScalar():
		return g.construct(t, operand)
	case n == 3 && t.rows == 0:
		return g.convert(operand(t.with(g.anyScalar())), t.scalar)
	case n == 4:
		x, y := operand(t), operand(t)
		if t.rows > 0 || g.oneIn(2) {
			return format(t, max(x.bound, y.bound), "(%s ? %s : %s)", operand(scalarOf(boolScalar)), x, y)
		}
		return format(t, max(x.bound, y.bound), "select(%s, %s, %s)", operand(t.with(boolScalar)), x, y)
	case n == 5 && len(g.functions) > 0:
		if f := pick(g, g.functions...); f.pure {
			v := g.call(f, func(p parameter) string { return g.within(g.expression(p.typ, 0), storedBound).text })
			return g.convert(g.reshape(v, t.with(v.typ.scalar)), t.scalar)
		}
	case n == 6 && t.scalar != boolScalar && t.scalar != doubleScalar:
		return g.product(t, operand)
	}
	switch {
	case t.scalar == boolScalar:
		return g.logic(t, operand)
	case t.scalar == uint16Scalar:
		return format(t, 0, "((%s)%s)", t, g.wrapping(t, operand)) // a literal operand widens it
	case t.scalar.wraps():
		return g.wrapping(t, operand)
	}
	return g.arithmetic(t, operand)
}

func (g *generator) call(f *function, argument func(parameter) string) value {
	args := make([]string, len(f.params))
	for i, p := range f.params {
		args[i] = argument(p)
	}
	name := f.name
	if f.method {
		name, args = args[0]+"."+name, args[1:]
	}
	return format(f.result, storedBound, "%s(%s)", name, strings.Join(args, ", "))
}

func (g *generator) logic(t *typ, operand func(*typ) value) value {
	switch n := g.IntN(8); {
	case n == 0:
		return format(t, 1, "(!%s)", operand(t))
	case n <= 2 && t.isScalar():
		return format(t, 1, "(%s %s %s)", operand(t), pick(g, "&&", "||"), operand(t))
	case n <= 2:
		return format(t, 1, "%s(%s, %s)", pick(g, "and", "or"), operand(t), operand(t))
	case n == 3 && t.isScalar():
		return format(t, 1, "%s(%s)", pick(g, "any", "all"), operand(g.numericType()))
	}
	compared := t.with(g.anyScalar())
	return format(t, 1, "(%s %s %s)", operand(compared), pick(g, "==", "!=", "<", "<=", ">", ">="), operand(compared))
}

func (g *generator) wrapping(t *typ, operand func(*typ) value) value {
	x := operand(t)
	switch n := g.IntN(14); {
	case n == 0:
		return format(t, 0, "(%s%s)", pick(g, "~", "-"), x)
	case n == 1:
		return format(t, 0, "(%s %s (%s | 1u))", x, pick(g, "/", "%"), operand(t))
	case n == 2:
		return format(t, 0, "(%s %s %du)", x, pick(g, "/", "%", "*", "<<", ">>"), pick(g, 1, 2, 3, 8, 15))
	case n == 3:
		return format(t, 0, "%s(%s, %s)", pick(g, "min", "max"), x, operand(t))
	case n == 4 && t.rows == 0:
		return format(t, 0, "(%s)%s(%s)", t, pick(g, "countbits", "reversebits", "firstbitlow", "firstbithigh"), x)
	case n == 5 && t.scalar == uint32Scalar:
		// These signed operations cannot overflow.
		return format(t, 0, "asuint(asint(%s) %s %d)", x, pick(g, ">>", "/", "%"), pick(g, 1, 2, 7, 16))
	case n <= 7 && t.rows == 0:
		return format(t, 0, "(%s %s %s)", x, pick(g, "<<", ">>"), operand(t))
	}
	return format(t, 0, "(%s %s %s)", x, pick(g, "+", "+", "-", "*", "&", "|", "^"), operand(t))
}

func (g *generator) arithmetic(t *typ, operand func(*typ) value) value {
	small := func() value { return g.within(operand(t), 2*storedBound) }
	x := small()
	switch n := g.IntN(12); {
	case n == 0:
		return format(t, x.bound, "%s(%s)", pick(g, "abs", "-"), x).parenthesised()
	case n == 1:
		y := small()
		return format(t, max(x.bound, y.bound), "%s(%s, %s)", pick(g, "min", "max"), x, y)
	case n == 2:
		y, z := small(), small()
		return format(t, x.bound*y.bound+z.bound, "mad(%s, %s, %s)", x, y, z)
	case n == 3:
		return format(t, 1, "(%s)sign(%s)", t, x)
	case n <= 5 && t.scalar == intScalar:
		return format(t, x.bound, "(%s %s (%s | 1))", x, pick(g, "/", "%"), small())
	case n == 4 && t.scalar == floatScalar:
		return format(t, x.bound, "%s(%s * 0.25f)", pick(g, "floor", "ceil", "round", "trunc"), x)
	case n == 5 && t.scalar == floatScalar:
		y := small()
		return pick(g, format(t, 1, "step(%s, %s)", x, y), format(t, 1, "saturate(%s)", x),
			format(t, 2*y.bound+3*x.bound, "lerp(%s, %s, 2.0f)", x, y))
	case n <= 7:
		y := small()
		return format(t, x.bound*y.bound, "(%s * %s)", x, y)
	}
	y := g.within(operand(t), exactBound/2)
	return format(t, x.bound+y.bound, "(%s %s %s)", x, pick(g, "+", "-"), y)
}

func (v value) parenthesised() value { return format(v.typ, v.bound, "(%s)", v) }

// product returns a dot product or a product with a matrix.
func (g *generator) product(t *typ, operand func(*typ) value) value {
	n := 2 + g.IntN(2)
	small := func(rows, cols int) value {
		return g.within(operand(&typ{scalar: t.scalar, rows: rows, cols: cols}), storedBound)
	}
	bound := n * storedBound * storedBound
	switch {
	case t.isScalar():
		return format(t, bound, "dot(%s, %s)", small(0, n), small(0, n))
	case t.rows > 0 && g.oneIn(2):
		return format(t, storedBound, "transpose(%s)", small(t.cols, t.rows))
	case t.rows > 0:
		return format(t, bound, "mul(%s, %s)", small(t.rows, n), small(n, t.cols))
	case g.oneIn(2):
		return format(t, bound, "mul(%s, %s)", small(0, n), small(n, t.cols))
	}
	return format(t, bound, "mul(%s, %s)", small(t.cols, n), small(0, n))
}
