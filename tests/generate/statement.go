package generate

import (
	"fmt"
	"slices"
)

// maxLoops bounds the nesting of loops, and with it the size of unrolled code.
const maxLoops = 2

func (g *generator) statements(n int) {
	for range n {
		g.statement()
	}
}

func (g *generator) body() { g.statements(1 + g.IntN(3)) }

func (g *generator) condition() value { return g.expression(scalarOf(boolScalar), 1+g.IntN(2)) }

func (g *generator) statement() {
	switch n := g.IntN(20); {
	case n < 6 && g.budget > 0:
		g.budget--
		g.controlFlow(n)
	case n < 8:
		g.declare(g.anyType())
	case n < 10:
		g.jump()
	case n < 12:
		g.copyAggregate()
	case n < 16 && !g.current.pure:
		g.effect()
	default:
		g.assign()
	}
}

func (g *generator) controlFlow(n int) {
	switch {
	case n < 3 && g.loops < maxLoops:
		g.loop()
	case n == 3:
		g.selection()
	default:
		g.braces(fmt.Sprintf("%sif (%s)", pick(g, "", "", "", "[branch] ", "[flatten] "), g.condition()), "", g.body)
		if g.oneIn(2) {
			g.braces("else", "", g.body)
		}
	}
}

func (g *generator) declare(t *typ) variable {
	v := variable{name: g.name("v"), typ: t}
	first := g.initialiser(t, func(leaf *typ) string {
		if t.isNumeric() {
			return g.stored(leaf).text
		}
		return g.within(g.expression(leaf, 0), storedBound).text
	})
	if t.fields != nil && g.oneIn(4) {
		first = fmt.Sprintf("(%s)%d", t, g.IntN(3))
	}
	g.line("%s%s = %s;", g.orientation(t), t.declare(v.name), first)
	g.scope = append(g.scope, v)
	return v
}

// writable returns the variables that the current function may change.
func (g *generator) writable() []variable {
	return slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return v.readOnly || v.global && g.current.pure })
}

func (g *generator) assign() {
	v := pick(g, g.writable()...)
	place := g.descend(v.name, v.typ, 1)
	switch wraps := place.typ.scalar.wraps(); {
	case wraps && place.typ.isScalar() && g.oneIn(4):
		// The effect happens only if the condition lets it.
		g.line(pick(g, "%s && (%s += 3u) > 5u;", "%s || %s++ > 5u;", "%s ? (uint)--%s : 0u;"), g.condition(), place)
	case wraps && g.oneIn(5):
		g.line(pick(g, "++%s;", "%s++;", "--%s;", "%s--;"), place)
	case wraps:
		g.line("%s %s %s;", place, pick(g, "=", "+=", "-=", "*=", "^=", "|=", "&="), g.stored(place.typ))
	default:
		g.line("%s = %s;", place, g.stored(place.typ))
	}
}

// copyAggregate copies a whole variable, into another of its type or a new one.
func (g *generator) copyAggregate() {
	from := pick(g, g.scope...)
	for _, to := range g.writable() {
		if to.name != from.name && to.typ.String() == from.typ.String() && g.oneIn(2) {
			g.line("%s = %s;", to.name, from.name)
			return
		}
	}
	to := variable{name: g.name("v"), typ: from.typ}
	source := from.name
	if t := from.typ; !g.current.pure && t.elem == nil && t.rows == 0 && g.oneIn(2) {
		const room = 1024 // bytes for each thread
		g.line("Raw.Store<%s>(Thread * %du, %s);", t, room, source)
		source = fmt.Sprintf("Raw.Load<%s>(Thread * %du)", t, room)
	}
	g.line("%s%s = %s;", g.orientation(to.typ), to.typ.declare(to.name), source)
	g.scope = append(g.scope, to)
}

// effect writes a statement that changes something outside the function.
func (g *generator) effect() {
	word := scalarOf(uint32Scalar)
	switch n := g.IntN(8); {
	case n < 3 && len(g.functions) > 0:
		g.callStatement(pick(g, g.functions...))
	case n == 3:
		g.line("Interlocked%s(%s, %s);", pick(g, "Add", "Xor", "Min", "Max"), g.memory(1), g.stored(word))
	case n < 6:
		g.line("%s %s %s;", g.memory(1), pick(g, "=", "+="), g.stored(word))
	default:
		g.line("mix(%s);", g.stored(word))
	}
}

func (g *generator) callStatement(f *function) {
	unused := g.writable()
	result := g.call(f, func(p parameter) string {
		i := slices.IndexFunc(unused, func(v variable) bool { return !v.global && v.typ.String() == p.typ.String() })
		if i < 0 {
			return g.declare(p.typ).name
		}
		name := unused[i].name
		unused = slices.Delete(unused, i, i+1)
		return name
	})
	v := variable{name: g.name("v"), typ: f.result}
	g.line("%s = %s;", v.typ.declare(v.name), result)
	g.scope = append(g.scope, v)
}

func (g *generator) jump() {
	switch {
	case g.loops > 0 && !g.oneIn(4):
		g.line("if (%s) %s;", g.condition(), pick(g, "break", "continue"))
	case g.current.result != nil:
		g.line("if (%s) return %s;", g.condition(), g.stored(g.current.result))
	default:
		g.assign()
	}
}

func (g *generator) loop() {
	counter := variable{name: g.name("i"), typ: scalarOf(pick(g, intScalar, uint32Scalar)), readOnly: true}
	i, count, hint := counter.name, fmt.Sprint(1+g.IntN(4)), pick(g, "", "", "[unroll] ", "[loop] ")
	if hint != "[unroll] " && g.oneIn(2) {
		count = g.name("n")
		g.line("%s %s = %s %% 5u;", counter.typ, count, g.stored(scalarOf(uint32Scalar)))
	}
	body := func() {
		g.scope = append(g.scope, counter)
		g.body()
	}
	g.loops++
	switch g.IntN(5) {
	case 0:
		g.line("%s %s = 0;", counter.typ, i)
		g.braces(fmt.Sprintf("%swhile (%s++ < %s)", hint, i, count), "", body)
	case 1:
		g.line("%s %s = 0;", counter.typ, i)
		g.braces(hint+"do", fmt.Sprintf(" while (++%s < %s);", i, count), body)
	case 2:
		g.braces(fmt.Sprintf("%sfor (%s %s = %s; %[3]s > 0; %[3]s--)", hint, counter.typ, i, count), "", body)
	default:
		g.braces(fmt.Sprintf("%sfor (%s %s = 0; %[3]s < %s; ++%[3]s)", hint, counter.typ, i, count), "", body)
	}
	g.loops--
}

// selection writes a switch, some of whose cases fall through.
func (g *generator) selection() {
	const values = 5
	g.braces(fmt.Sprintf("switch (%s %% %du)", g.stored(scalarOf(uint32Scalar)), values), "", func() {
		for _, n := range g.Perm(values)[:1+g.IntN(4)] {
			label, footer := fmt.Sprintf("case %d:", n), pick(g, " break;", " break;", "")
			if n == values-1 {
				label = "default:"
			}
			g.braces(label, footer, g.body)
		}
	})
}
