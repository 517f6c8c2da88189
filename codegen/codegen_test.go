package codegen

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/target"
)

// What programs compute is tested by the lit tests. These test the shape of the IR.

func analyze(t testing.TB, text string) (*shader.Unit, *diag.List) {
	t.Helper()
	library := target.Target{Profile: target.Profile{Stage: target.Library, Model: target.SM66}, Language: target.HLSL2021, Validator: target.DefaultValidator}
	diags := new(diag.List)
	pp := preprocess.New(preprocess.Options{Target: library}, source.NewFile("test.hlsl", text), diags)
	file := syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: library.Language, Builtin: sema.BuiltinName})
	program := sema.Check(file, sema.Options{Target: library, Diags: diags})
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return shader.Analyze(program, shader.Options{}, diags), diags
}

func generate(t *testing.T, text string) *ir.Module {
	t.Helper()
	unit, diags := analyze(t, text)
	m := Generate(unit.Program, unit, Options{LLVMNames: true}, diags)
	if err := m.Verify(); err != nil || diags.HasErrors() {
		t.Fatalf("%s\n%v\n%s", text, err, diags)
	}
	return m
}

func TestShape(t *testing.T) {
	const prelude = `void set(inout int a) { a = 1; } void both(inout int a, inout int b) {} int get() { return 1; }
static int s; groupshared int4 shared4; groupshared int table[4]; void fill(inout int a[4]) {}
struct P { precise float a; float b; }; RWTexture2D<float4> image;
export int f(int x, float y) {`
	for _, c := range []struct {
		body  string
		op    ir.Op
		count int
	}{
		{"int a = x; return a + x;", ir.OpVar, 0},
		{"int a = x; set(a);", ir.OpVar, 1},
		{"int a = x; both(a, a);", ir.OpVar, 3},
		{"set(s);", ir.OpVar, 1},
		{"fill(table);", ir.OpVar, 1},
		{"int a[] = {1, 2, 3}; return a[x];", ir.OpVar, 0},
		{"return x > 0 && y < 1 ? x : 2;", ir.OpIf, 0},
		{"return x > 0 && get() > 0;", ir.OpIf, 1},
		{"if (false) get();", ir.OpCall, 0},
		{"switch (x) { case 0: s = 1; break; case 1: return 2; default: s = 3; }", ir.OpBlock, 0},
		{"shared4.xz = x;", ir.OpLoad, 0},
		{"shared4.wzyx = x;", ir.OpStore, 1},
		{"image[x.xx].xy = y;", ir.OpStore, 1},
		{"P p = {y, y};", ir.OpPrecise, 1},
		{"P p; p.a = y; p.b = y;", ir.OpPrecise, 1},
		{"precise int a; set(a);", ir.OpPrecise, 1},
	} {
		m, count := generate(t, prelude+c.body+" return 0; }"), 0
		m.Funcs[0].Body.Walk(func(v *ir.Value) {
			if v.Op == c.op {
				count++
			}
		})
		if count != c.count {
			t.Errorf("%s has %d of %v, want %d", c.body, count, c.op, c.count)
		}
	}
}

func TestOnlyWhatIsReached(t *testing.T) {
	m := generate(t, "float u; static float idle = u, used = u; void never() {} export float f() { return used; }")
	if len(m.Globals) != 1 || m.Globals[0].Name != "used" || slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool { return f.Name == "never" }) {
		t.Errorf("got\n%v", m)
	}
}

func TestMangling(t *testing.T) {
	for text, want := range map[string]string{
		"export void f() {}": "_Z1fv",
		"export void f(float4 a, float4 b, uint c, bool d) {}":                                                           "_Z1fDv4_fS_jb",
		"export void f(inout int a, out int b, float c[2]) {}":                                                           "_Z1fRiS_A2_f",
		"namespace n { struct S { int i; }; export void f(S a, S b) {} }":                                                "_ZN1n1fENS_1SES0_",
		"template<class T, int N> struct W { T t; }; export void f(W<int, -2> w) {}":                                     "_Z1f1WIiLin2EE",
		"RWBuffer<float> x; RWBuffer<int> y; void f(RWBuffer<float> a, RWBuffer<int> b) {} export void g() { f(x, y); }": "_Z1fN4hlsl8RWBufferIfEENS0_IiEE",
		"struct S { int operator+(S s) { return 0; } }; export void f(S s) { s + s; }":                                   "_ZN1SplES_",
	} {
		if m := generate(t, text); m.Funcs[len(m.Funcs)-1].LLVMName != want {
			t.Errorf("%s: got %s, want %s", text, m.Funcs[len(m.Funcs)-1].LLVMName, want)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	var text strings.Builder
	text.WriteString("StructuredBuffer<float4> lights; uint count;\n")
	for i := range 100 {
		fmt.Fprintf(&text, `export float3 shade%d(float3 normal, float roughness) {
    float3 sum = 0;
    for (uint i = 0; i < count; i++) {
        if (roughness > 0.5) sum += lights[i].xyz * saturate(dot(normal, float3(0, 1, 0)));
    }
    return sum / count;
}
`, i)
	}
	unit, diags := analyze(b, text.String())
	b.ReportAllocs()
	for b.Loop() {
		Generate(unit.Program, unit, Options{}, diags)
	}
}
