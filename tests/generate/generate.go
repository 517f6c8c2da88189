// Package generate writes random HLSL programs whose results are fully defined,
// so that any two correct compilations of one must compute the same words.
//
// A program is a compute shader for cs_6_6 and HLSL 2021, with 16-bit types. Its
// inputs may hold anything, and each thread writes only its own part of memory.
//
// These rules keep it defined:
//
//   - Unsigned arithmetic wraps. Signed and floating-point values are integers with
//     a known bound, so they never overflow, and no rounding mode or order of
//     evaluation can change them.
//   - Divisors are never zero, indices are reduced into range, every variable is
//     initialised and every loop is counted.
//   - Expressions have no effects. A call that has any is a statement of its own,
//     and its arguments name different local variables.
//
// Programs also avoid what dxc gets wrong, so that it can serve as a reference:
// initialisers of static structs and row_major matrices, copies between arrays of
// different orientation, shifts of matrices by a variable, and bare matrices in
// byte-address buffers.
package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The shape of a program's interface.
const (
	Threads = 4
	// InputWords is the number of words that a program may read from In.
	InputWords = 16
	// OutputWords is the number of words of Out that each thread owns.
	OutputWords = 16
)

// Program returns the program that a seed names. It is the same on every host.
func Program(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.line("// Seed %d.", seed)
	g.line("StructuredBuffer<uint> In : register(t0);")
	g.line("RWStructuredBuffer<uint> Out : register(u0);")
	g.line("groupshared uint Shared[%d];", Threads*OutputWords)
	g.line("RWByteAddressBuffer Raw : register(u1);")
	g.line("static uint Thread, Base, Hash;")
	g.line("void mix(uint x) { Hash = Hash * 31u + x; }")
	for range g.IntN(4) {
		g.declareStruct()
	}
	for range g.IntN(6) {
		g.declareGlobal()
	}
	for range g.IntN(5) {
		g.declareFunction(nil)
	}
	g.declareMain()
	return g.text.String()
}

type generator struct {
	*rand.Rand
	text   strings.Builder
	indent int
	names  int

	structs   []*typ
	functions []*function
	scope     []variable

	// The state of the function being written.
	current *function
	loops   int // the number of loops around the next statement
	budget  int // the statements that may still open a block
}

type variable struct {
	name     string
	typ      *typ
	readOnly bool
	global   bool
	// unset marks memory that main must fill before anything reads it.
	unset bool
}

type function struct {
	name   string
	result *typ
	params []parameter
	// pure functions change nothing outside themselves.
	pure bool
	// A method's first parameter is its object.
	method bool
}

type parameter struct {
	mode string // "in", "out" or "inout"
	typ  *typ
}

func (g *generator) line(format string, args ...any) {
	g.text.WriteString(strings.Repeat("  ", g.indent))
	fmt.Fprintf(&g.text, format+"\n", args...)
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// oneIn is true once in n times.
func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// braces writes a header and a block, whose variables then leave the scope.
func (g *generator) braces(header, footer string, body func()) {
	outer := len(g.scope)
	g.line("%s {", header)
	g.indent++
	body()
	g.indent--
	g.line("}%s", footer)
	g.scope = g.scope[:outer]
}

func (g *generator) declareStruct() {
	t := &typ{name: g.name("S")}
	g.braces("struct "+t.name, ";", func() {
		for i := range 1 + g.IntN(3) {
			field, width := g.anyType(), ""
			if g.oneIn(6) {
				field, width = scalarOf(uint32Scalar), fmt.Sprint(" : ", 1+g.IntN(20))
			}
			g.line("%s%s%s;", g.orientation(field), field.declare(fieldName(i)), width)
			t.fields, g.scope = append(t.fields, field), append(g.scope, variable{name: fieldName(i), typ: field})
		}
		if g.oneIn(2) {
			g.declareFunction(t)
		}
	})
	if t.leaves() <= maxLeaves {
		g.structs = append(g.structs, t)
	}
}

// orientation returns a modifier for a matrix, which must change nothing but its layout.
func (g *generator) orientation(t *typ) string {
	if t.rows == 0 {
		return ""
	}
	return pick(g, "", "row_major ", "column_major ")
}

func (g *generator) declareGlobal() {
	t, name := g.anyType(), g.name("g")
	v := variable{name: name, typ: t, global: true}
	switch n := g.IntN(6); {
	case n == 0:
		v.name, v.unset = name+"[Thread]", true
		g.line("groupshared %s%s;", g.orientation(t), t.declare(fmt.Sprintf("%s[%d]", name, Threads)))
	case n == 1:
		v.name, v.unset = name+"[Thread].m", true
		g.line("struct Of_%s { uint16_t first; %s%s; };", name, g.orientation(t), t.declare("m"))
		g.line("RWStructuredBuffer<Of_%s> %[1]s : register(u%d);", name, 1+g.names)
	case n == 2:
		v.typ, v.readOnly = g.unsignedType(), true
		g.line("cbuffer Of_%s : register(b%d) { uint16_t before_%[1]s; %[3]s%s; };", name, g.names, g.orientation(v.typ), v.typ.declare(name))
	case t.innermost().fields != nil:
		v.unset = true
		g.line("static %s;", t.declare(name))
	default:
		v.readOnly = n == 3
		storage := map[bool]string{false: "static", true: "static const"}[v.readOnly]
		g.line("%s %s = %s;", storage, t.declare(name), g.initialiser(t, func(t *typ) string { return g.literal(t).text }))
	}
	g.scope = append(g.scope, v)
}

// declareFunction writes a function, or a method of owner.
func (g *generator) declareFunction(owner *typ) {
	f := &function{name: g.name("f"), result: g.numericType(), pure: owner == nil && g.oneIn(2), method: owner != nil}
	var params []variable
	var list []string
	for range 1 + g.IntN(3) {
		p := parameter{"in", g.anyType()}
		if !f.pure {
			p.mode = pick(g, "in", "out", "inout")
		} else if !p.typ.isNumeric() {
			p.typ = g.numericType()
		}
		v := variable{name: g.name("p"), typ: p.typ}
		f.params, params, list = append(f.params, p), append(params, v), append(list, p.mode+" "+p.typ.declare(v.name))
	}
	g.current, g.budget = f, 3
	g.braces(fmt.Sprintf("%s %s(%s)", f.result, f.name, strings.Join(list, ", ")), "", func() {
		for i, v := range params {
			if f.params[i].mode == "out" {
				first := g.declare(v.typ)
				g.line("%s = %s;", v.name, first.name)
			}
			g.scope = append(g.scope, v)
		}
		g.statements(2 + g.IntN(4))
		g.line("return %s;", g.stored(f.result))
	})
	if f.method {
		f.params = slices.Insert(f.params, 0, parameter{"inout", owner})
	}
	g.functions = append(g.functions, f)
}

func (g *generator) declareMain() {
	g.current, g.budget = &function{}, 7
	g.line("[numthreads(%d, 1, 1)]", Threads)
	g.braces("void main(uint thread : SV_GroupIndex)", "", func() {
		g.line("Thread = thread, Base = thread * %du;", OutputWords)
		g.line("for (uint i = 0u; i < %du; ++i) { Out[Base + i] = i; Shared[Base + i] = thread; }", OutputWords)
		for _, v := range g.scope {
			if v.unset {
				first := g.name("v")
				g.line("%s = %s;", v.typ.declare(first), g.initialiser(v.typ, func(t *typ) string { return g.literal(t).text }))
				g.line("%s = %s;", v.name, first)
			}
		}
		g.scope = append(g.scope, variable{name: "thread", typ: scalarOf(uint32Scalar), readOnly: true})
		for range 3 {
			g.declare(g.anyType())
		}
		g.statements(6 + g.IntN(8))
		for _, v := range g.scope {
			if !g.oneIn(4) {
				g.mix(v.name, v.typ)
			}
		}
		g.line("Out[Base] ^= Hash;")
	})
}

// mix folds every scalar of a variable into the hash.
func (g *generator) mix(place string, t *typ) {
	switch {
	case t.elem != nil:
		for i := range t.length {
			g.mix(fmt.Sprintf("%s[%d]", place, i), t.elem)
		}
	case t.fields != nil:
		for i, field := range t.fields {
			g.mix(place+"."+fieldName(i), field)
		}
	case t.rows > 0:
		g.mix(place, &typ{elem: vectorOf(t.scalar, t.cols), length: t.rows})
	case t.cols > 1:
		g.mix(place, &typ{elem: scalarOf(t.scalar), length: t.cols})
	default:
		g.line("mix(%s);", g.convert(value{place, t, storedBound}, uint32Scalar))
	}
}
