package sema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

var compute = target.Target{Profile: target.Profile{Stage: target.Compute, Model: target.SM68}, Language: target.HLSL2021}

func parse(text string, diags *diag.List) *syntax.File {
	pp := preprocess.New(preprocess.Options{Target: compute}, source.NewFile("test.hlsl", text), diags)
	return syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: compute.Language, Builtin: BuiltinName})
}

func check(text string, record bool) (*Program, *diag.List) {
	diags := new(diag.List)
	return Check(parse(text, diags), Options{Target: compute, Entry: "main", Record: record, Diags: diags}), diags
}

func mustCheck(t *testing.T, text string) *Program {
	t.Helper()
	p, diags := check(text, false)
	if diags.HasErrors() {
		t.Fatalf("%s: %s", text, diags.All()[0].Message)
	}
	return p
}

func TestExpressionTypes(t *testing.T) {
	const globals = `static bool b; static int i; static uint u; static half h; static float f; static double d;
		static min16int s; static int64_t l; static float3 f3; static int2 i2; static float2x3 m; enum E { e0 }; static E e;
		Texture2D<uint2> tex;`
	for expr, want := range map[string]string{
		"1": "int", "3000000000": "uint", "1 << 40": "int64_t", "1.0": "float", "1l": "int", "1ull": "uint64_t",
		"b + b": "int", "b == b": "bool", "i + u": "uint", "u + l": "uint64_t", "s + 1": "min16int", "s + 1.0": "float",
		"h * 2.0": "half", "h * i": "float", "f * d": "double", "l + f": "float", "i << u": "int", "1 << u": "uint",
		"f3 + i": "float3", "f3 + i2": "float2", "f3 < 1": "bool3", "!i2": "bool2", "m * 2": "float2x3", "m[1]": "float3",
		"m._11_23": "float2", "f.xxx": "float3", "b ? i2 : 1.5": "float2", "e | e": "E", "e + 1": "int", "e + u": "uint",
		"tex[i2].y": "uint", "mul(m, f3)": "float2", "sqrt(2.0) * h": "half",
	} {
		p := mustCheck(t, globals+"static auto x = "+expr+";")
		if got := p.Globals[len(p.Globals)-1].Type.String(); got != want {
			t.Errorf("%s has type %s, want %s", expr, got, want)
		}
	}
}

func TestEval(t *testing.T) {
	const prefix = "struct S { int a; float2 b; }; static const int k[3] = {4, 5, 6}; static const S s = {1.9, 2, 3};"
	for decl, want := range map[string][]float64{
		"int3 x = int3(1, 2, 3).zyx * 2":          {6, 4, 2},
		"float2 x = k[1] + s.b":                   {7, 8},
		"S x = (S)2.5":                            {2, 2.5, 2.5},
		"float x[] = {s, k}":                      {1, 2, 3, 4, 5, 6},
		"int4 x = (int4)(int2x2)int2x3(k, 7,8,9)": {4, 5, 7, 8},
		"uint x = asuint(1.0f) >> 23":             {127},
		"int2 x = min(int2(1, 9), k[0])":          {1, 4},
		"bool2 x = !int2(0, 3)":                   {1, 0},
		"float x = sin(1.0f)":                     nil,
		"int x = k[0] / (k[0] - 4)":               nil,
	} {
		p, diags := check(prefix+"static const "+decl+";", false)
		x := p.Globals[len(p.Globals)-1]
		var got []float64
		if leaves, ok := Eval(x.Init); ok && !diags.HasErrors() {
			runs := appendRuns(nil, x.Type)
			for _, v := range leaves {
				got = append(got, constant.Convert(v, runs[0].leaf.Scalar, types.Double).Float())
				runs = skipLeaves(runs, 1)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", decl, diff)
		}
	}
}

func TestOnlyReachedBodiesAreKept(t *testing.T) {
	p := mustCheck(t, `
		int leaf() { return 1; }
		int fallback() { return 2; }
		int unused() { static int calls; return leaf(); }
		int measured() { return 3; }
		int start() { return 4; }
		int middle(int x = fallback()) { static int count; return leaf() + leaf(); }
		template <typename T> T twice(T x) { return x + x; }
		static int g = start();
		void main() { twice(middle()); g = sizeof(measured()); }`)
	var kept, globals []string
	for i, f := range p.Funcs {
		if f.Reached != (f.Body != nil) || int(f.ID) != i {
			t.Errorf("%s: Reached is %v, Body is %v and ID is %d", f.Name, f.Reached, f.Body, f.ID)
		}
		if f.Reached {
			kept = append(kept, fmt.Sprint(f.Name, len(f.Callees)))
		}
	}
	for _, v := range p.Globals {
		globals = append(globals, v.Name)
	}
	if diff := cmp.Diff([]string{"leaf0", "fallback0", "start0", "middle1", "main3", "twice0"}, kept); diff != "" {
		t.Errorf("kept functions (-want +got):\n%s", diff)
	}
	if !slices.Equal(globals, []string{"g", "count"}) {
		t.Errorf("globals are %v", globals)
	}
}

func TestOrientation(t *testing.T) {
	const text = `typedef column_major float2x2 Columns;
		float2x2 plain; Columns columns; StructuredBuffer<float2x2> buffer;
		#pragma pack_matrix(column_major)
		float2x2 packed; row_major float2x2 rows[2];`
	diags := new(diag.List)
	p := Check(parse(text, diags), Options{Target: compute, RowMajor: true, Diags: diags})
	got := []bool{p.Globals[0].Type.IsRowMajor(), p.Globals[1].Type.IsRowMajor(), p.Globals[2].Type.Elem.IsRowMajor(),
		p.Globals[3].Type.IsRowMajor(), p.Globals[4].Type.IsRowMajor()}
	if want := []bool{true, false, true, false, true}; !slices.Equal(got, want) {
		t.Errorf("row-major: got %v, want %v", got, want)
	}
}

func TestPackedTypedef(t *testing.T) {
	p := mustCheck(t, `
		#pragma pack_matrix(row_major)
		typedef float2x2 Rows;
		template <typename T> struct Holder { T m; };
		#pragma pack_matrix(column_major)
		Rows kept; column_major Rows overridden; StructuredBuffer<Rows> buffer; Holder<Rows> holder;`)
	got := []bool{p.Globals[0].Type.IsRowMajor(), p.Globals[1].Type.IsRowMajor(), p.Globals[2].Type.Elem.IsRowMajor(),
		p.Globals[3].Type.Struct.Fields[0].Type.IsRowMajor()}
	if want := []bool{true, false, false, false}; !slices.Equal(got, want) {
		t.Errorf("row-major: got %v, want %v", got, want)
	}
}

func TestEveryObjectHasItsName(t *testing.T) {
	for o := types.NoObject + 1; o < types.ResourceHeap; o++ {
		if name := o.String(); !strings.Contains(name, "::") && objectNamed(name) != o {
			t.Errorf("%s is not found", name)
		}
	}
	for _, name := range BuiltinTypeNames() {
		if BuiltinName(name) == syntax.ValueName {
			t.Errorf("%s is not a type to the parser", name)
		}
	}
}

func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"array":      {"static float a[2000000000];", "too large"},
		"doubling":   {"struct S0 { float v; };" + repeat(40, "struct S%[2]d { S%[1]d a, b; };"), "too large"},
		"empty":      {"struct S0 {};" + repeat(40, "struct S%[2]d { S%[1]d a, b; };"), "too large"},
		"nesting":    {"struct S0 { float v; };" + repeat(300, "struct S%[2]d { S%[1]d a; };"), "nested"},
		"struct":     {"template <int N> struct S { static const int v = S<N + 1>::v; }; static int x = S<0>::v;", "deep"},
		"function":   {"template <int N> int f() { return f<N + 1>(); } void main() { f<0>(); }", "deep"},
		"signature":  {"template <int N> struct S { using T = typename S<N + 1>::T; }; template <int N> typename S<N>::T f(); void main() { f<0>(); }", "deep"},
		"alias":      {"template <typename T> struct S; template <typename T> struct S { S<S<T> > s; }; static S<int> s;", "deep"},
		"default":    {"template <typename T> struct A; template <typename T = A<int> > struct B {}; template <int N, int M = N> struct C : C<N + 1> {}; C<0> c;", "deep"},
		"branching":  {"template <int N, int M> struct S { static const int v = S<N - 1, 2 * M>::v + S<N - 1, 2 * M + 1>::v; }; template <int M> struct S<0, M> { static const int v = 1; }; static int x = S<30, 0>::v;", "instances"},
		"recursion":  {"int f(int v); int g(int v) { return f(v); } int f(int v) { return g(v); } void main() { f(1); }", "recursive"},
		"self value": {"static const int2 a = a; static int b[a.x];", "variable length"},
	} {
		_, diags := check(test.text, false)
		if all := diags.All(); len(all) == 0 || !strings.Contains(all[0].Message, test.want) || !all[0].Pos.IsValid() {
			t.Errorf("%s: got %d diagnostics, want the first to say %q at a position", name, len(all), test.want)
		}
	}
}

func TestIndex(t *testing.T) {
	const text = `struct Base { int inherited; };
namespace n { struct S : Base { float field; float get(int param) { int inner; return /*here*/ param + undeclared; } }; }
template <typename T> T never(T value) { T copy = value; return copy; }
static int after;
void main() { n::S s; s.field = sin(s.get(1)); s. }`
	p, _ := check(text, true)
	ix, names := p.Index, p.Index.file.Names
	at := func(marker string) source.Pos {
		return p.Structs[0].Struct.Pos - source.Pos(len("struct ")) + source.Pos(strings.Index(text, marker))
	}
	spell := func(symbols []*Symbol) (texts []string) {
		for _, sym := range symbols {
			texts = append(texts, names.Text(sym.Name))
		}
		return texts
	}
	if diff := cmp.Diff([]string{"param", "inner", "field", "get", "inherited", "S", "Base", "n"}, spell(ix.Visible(at("/*here*/")))); diff != "" {
		t.Errorf("visible names (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]string{"field", "get", "inherited"}, spell(ix.Members(p.Structs[1]))); diff != "" {
		t.Errorf("members (-want +got):\n%s", diff)
	}
	for use, declaration := range map[string]string{"param +": "param)", "copy; }": "copy =", "field =": "field;", "get(1)": "get(int", "S s": "S :"} {
		i := slices.IndexFunc(ix.Uses, func(u Use) bool { return u.Pos == at(use) })
		if i < 0 || ix.Uses[i].Symbol.Pos != at(declaration) {
			t.Errorf("%q does not lead to %q", use, declaration)
		}
	}
	if !slices.ContainsFunc(ix.Uses, func(u Use) bool { return u.Pos == at("sin(") && u.Builtin.String() == "sin" }) {
		t.Error("the call of sin is not recorded")
	}
}

const sample = `
struct Light { float3 direction; float power; uint kind : 4; float3 shade(float3 n) { return saturate(dot(n, direction)) * power; } };
enum class Mode : uint { Flat, Smooth };
cbuffer Frame : register(b0) { float4x4 view; Light sun; uint count; }
StructuredBuffer<Light> lights; RWTexture2D<float4> image; SamplerState linearClamp; Texture2D albedo;
static const float weights[] = { 0.25, 0.5, 1.0 / 4 };
template <typename T, int N = 2> struct Sum { T value; T scaled() { return value * N; } };
template <typename T> T square(T x) { return x * x; }
namespace detail { void split(float4 v, out float3 rgb, inout float a) { rgb = v.rgb; a *= v.a; } }
[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  float3 n = normalize(mul(view, float4(id, 0, 1)).xyz), colour; float alpha = 1;
  detail::split(albedo.SampleLevel(linearClamp, id / 64.0, 0), colour, alpha);
  [loop] for (uint i = 0; i < count; ++i) { if (lights[i].kind == 2) continue; colour += lights[i].shade(n) * weights[i % 3]; }
  switch ((Mode)count) { case Mode::Flat: alpha = count > 1 ? 0.5 : sqrt(2.0); break; default: break; }
  Sum<float3> sum = { square(colour) };
  image[id] = float4(sum.scaled(), alpha);
}`

// walk calls visit for every expression in a list of statements.
func walk(s *Stmt, visit func(*Expr)) {
	var expr func(e *Expr)
	expr = func(e *Expr) {
		if e != nil {
			visit(e)
			for _, operand := range append([]*Expr{e.X, e.Y}, e.Args...) {
				expr(operand)
			}
		}
	}
	for ; s != nil; s = s.Next {
		expr(s.X)
		expr(s.Post)
		if s.Var != nil {
			expr(s.Var.Init)
		}
		walk(s.Body, visit)
		walk(s.Else, visit)
	}
}

// FuzzCheck holds the checker to the promises of the package comment, and the
// editor's mode to the same verdict as the compiler's.
func FuzzCheck(f *testing.F) {
	f.Add(sample)
	f.Add("template <typename T> void Missing::f(T t) {}")
	for i := 0; i < len(sample); i += 7 {
		f.Add(sample[:i] + sample[min(i+i%5+1, len(sample)):])
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, diags := check(text, false)
		if _, recorded := check(text, true); recorded.HasErrors() != diags.HasErrors() {
			t.Error("recording changes the verdict")
		}
		if diags.HasErrors() {
			return
		}
		for _, fn := range p.Funcs {
			walk(fn.Body, func(e *Expr) {
				if e.Kind == Bad || e.Kind == typeName || e.Type.IsError() || e.Type.Scalar.IsLiteral() {
					t.Errorf("%s holds a node of kind %d and type %s", fn.Name, e.Kind, e.Type)
				}
				if e.Kind == Binary && !types.Same(e.X.Type, e.Y.Type) {
					t.Errorf("%s combines %s and %s", fn.Name, e.X.Type, e.Y.Type)
				}
			})
		}
	})
}

func TestSampleIsClean(t *testing.T) {
	if _, diags := check(sample, false); len(diags.All()) > 0 {
		t.Error(diags.All()[0].Message)
	}
}

func TestLongChainOfLiterals(t *testing.T) {
	p := mustCheck(t, "static bool b; static double x = (b ? 1 : 2)"+strings.Repeat(" + 1", 900)+";")
	if init := p.Globals[1].Init; init.Kind != Convert || init.X.Type.Scalar != types.Int {
		t.Errorf("the sum is a node of kind %d", init.Kind)
	}
}

func BenchmarkCheck(b *testing.B) {
	text := sample + repeat(200, "\nfloat3 f%[1]d(float3 v, float k) { float s = saturate(k * %[2]d); return s > 0.5 ? lerp(v, normalize(v.zxy), s) : -v; }")
	file := parse(text, new(diag.List))
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		Check(file, Options{Target: compute, Entry: "main", Diags: new(diag.List)})
	}
}
