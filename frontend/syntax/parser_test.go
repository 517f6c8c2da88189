package syntax_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/target"
)

func builtin(name string) syntax.NameKind {
	switch name {
	case "void", "int", "float", "float3", "sampler":
		return syntax.TypeName
	case "vector", "Buffer":
		return syntax.TypeTemplateName
	}
	return syntax.ValueName
}

func parse(text string) (*syntax.File, *diag.List) {
	diags := new(diag.List)
	pp := preprocess.New(preprocess.Options{}, source.NewFile("f", text), diags)
	return syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: target.HLSL202x, Builtin: builtin}), diags
}

// outline prints a tree as Kind(children), and names and literals as they are written.
func outline(f *syntax.File, s *source.Set, n syntax.Node) string {
	var children []string
	syntax.Inspect(n, func(child syntax.Node) bool {
		if child != n {
			children = append(children, outline(f, s, child))
		}
		return child == n
	})
	label := strings.TrimPrefix(fmt.Sprintf("%T", n), "*syntax.")
	switch n := n.(type) {
	case *syntax.Ident, *syntax.Literal, *syntax.String:
		start, end := f.Span(n)
		return s.TextAt(start)[:end-start]
	case *syntax.ExprStmt:
		return children[0]
	case *syntax.Binary:
		label = n.Op.String()
	case *syntax.Unary:
		label = n.Op.String()
	case *syntax.Member:
		label = "." + f.Names.Text(n.Name)
	case *syntax.Scoped:
		label = "::" + f.Names.Text(n.Name)
	case *syntax.Var:
		label = strings.TrimSpace(n.Mods.String() + " " + f.Names.Text(n.Name) + ":")
	case *syntax.Func:
		label = f.Names.Text(n.Name)
	}
	return label + "(" + strings.Join(children, " ") + ")"
}

const prelude = `struct S { using T = int; static const int v; template<int N> int get(); };
namespace n { struct U {}; template<class T> T f(T x); } template<class T> struct W { using type = T; };
`

var statements = map[string]string{
	"a = b = c + d * e - f;":              "=(a =(b -(+(c *(d e)) f)))",
	"a ? b, c : d ? e : f = g;":           "Conditional(a ,(b c) Conditional(d e =(f g)))",
	"-a++ << !b.x[1];":                    "<<(-(++(a)) !(Index(.x(b) 1)))",
	"(S)-1; (a)-1; (S::T)-1; (S::v)-1;":   "Cast(S -(1)) -(Paren(a) 1) Cast(::T(S) -(1)) -(Paren(::v(S)) 1)",
	"(float3(1)).x; (int[2])a;":           ".x(Paren(Call(float3 1))) Cast(Array(int 2) a)",
	"(const unsigned int)a;":              "Cast(Modified(Modified(int)) a)",
	"a < b > (c); n::f<int>(c);":          ">(<(a b) Paren(c)) Call(Instance(::f(n) int) c)",
	"s.get<2>(); s.get < 2;":              "Call(Instance(.get(s) 2)) <(.get(s) 2)",
	"b.Load<n::U>(0); b.x < int(1);":      "Call(Instance(.Load(b) ::U(n)) 0) <(.x(b) Call(int 1))",
	"W<vector<int, (2 > 1)>> w;":          "w:(Instance(W Instance(vector int Paren(>(2 1)))))",
	"(W<int>::type)+a;":                   "Cast(::type(Instance(W int)) +(a))",
	"int S; (S)-1;":                       "S:(int) -(Paren(S) 1)",
	"{ int S; } (S)-1;":                   "Block(S:(int)) Cast(S -(1))",
	"using namespace n; (U)-1;":           "Using(n) Cast(U -(1))",
	"static const int a[2][3] = {1,}, b;": "const static a:(Array(Array(int 3) 2) InitList(1)) const static b:(int)",
	"precise float sample; sample = 1;":   "precise sample:(float) =(sample 1)",
	"struct { int i : 3; } x;":            "Struct(i:(int 3)) x:(Defined())",
	"int (x) = sizeof(S);":                "x:(int Sizeof(Paren(S)))",
	"if (int i = 1) a; else if (b) ;":     "If(i:(int 1) i a If(b Empty()))",
	"[unroll(2)] for (int i, j;; i++) ;":  "Attributed(Attribute(2) Loop(i:(int) j:(int) ++(i) Empty()))",
	"switch (a) { case 1: default: b; }":  "Switch(a Block(Case(1) Case() b))",
	`s.S::f("a" "b");`:                    `Call(ScopedMember(s ::f(S)) "a" "b")`,
}

func TestStatements(t *testing.T) {
	for text, want := range statements {
		f, diags := parse(prelude + "void main() {" + text + "}")
		if got := outline(f, diags.Sources, f.Decls[len(f.Decls)-1].(*syntax.Func).Body); got != "Block("+want+")" || diags.HasErrors() {
			t.Errorf("%s\n got %s\nwant Block(%s)\n%s", text, got, want, diags)
		}
	}
}

var declarations = map[string]string{
	"[a(1)] [[vk::b]] float f(inout linear float x : X = 1, int) : Y;": "f(float inout linear x:(float X 1) :(int) Attribute(1) Attribute() Y)",
	"cbuffer B : register(b1, space2) { int i : packoffset(c1.y); }":   "Buffer(Register() i:(int PackOffset()))",
	"struct [p] P : A, I { int i : read(miss) : write(); };":           "Struct(Attribute() A I i:(int PayloadAccess(miss) PayloadAccess()))",
	"struct S { S operator+(S s) const {} int operator[](int); };":     "Struct(operator+(S s:(S) Block()) operator[](int :(int)))",
	"template<class T, int N = 1> T f(); template<> int f<int, 2>();":  "Template(TemplateParam() TemplateParam(int 1) f(T)) Template(f(int int 2))",
	"template<class T> struct S { T f(); }; template<class T> T S<T>::f() {}": "Template(TemplateParam() Struct(f(T))) " +
		"Template(TemplateParam() f(T Instance(S T) Block()))",
	"struct S { int f() { (T)-g<1, 2>(3); } template<int, int> int g(int); using T = int; };": "Struct(f(int Block(Cast(T -(Call(Instance(g 1 2) 3))))) " +
		"Template(TemplateParam(int) TemplateParam(int) g(int :(int))) Typedef(int))",
	"shared cbuffer C {} const typedef int A; int typedef B;":                      "Buffer() Typedef(int) Typedef(int)",
	"enum class E : int { a, b = 2, }; typedef E A[2], B;":                         "Enum(int Enumerator() Enumerator(2)) Typedef(Array(E 2)) Typedef(E)",
	`sampler s <int a = 1;> = sampler_state { A = B; }; technique T { pass P {} }`: "s:(sampler StateBlock())",
}

func TestDeclarations(t *testing.T) {
	for text, want := range declarations {
		f, diags := parse(text)
		var got []string
		for _, d := range f.Decls {
			got = append(got, outline(f, diags.Sources, d))
		}
		if strings.Join(got, " ") != want || diags.HasErrors() {
			t.Errorf("%s\n got %s\nwant %s\n%s", text, strings.Join(got, " "), want, diags)
		}
	}
}

func TestAnnotations(t *testing.T) {
	f, _ := parse("int a;\n#pragma pack_matrix(row_major)\nint b : register(ps_5_0, T12, space3) : packoffset(c2.b);")
	a, b := f.Decls[0].(*syntax.Var), f.Decls[1].(*syntax.Var)
	r, o := b.Registers[0], b.PackOffset
	if a.Mods != 0 || b.Mods != syntax.PackRowMajor || len(a.Registers) != 0 {
		t.Errorf("modifiers %x and %x", uint64(a.Mods), uint64(b.Mods))
	}
	if got := fmt.Sprintf("%s %c %d %d %d %d", f.Names.Text(r.Profile), r.Class, r.Number, r.Space, o.Row, o.Component); got != "ps_5_0 t 12 3 2 2" {
		t.Errorf("got %s", got)
	}
}

// Each mistake is on a line of its own and must give one error, on that line.
func TestRecovery(t *testing.T) {
	lines := []string{
		"int a = ; // bad", "struct S { int i } // bad", ";", "struct T { int i; } // bad", "int b : register(q0); // bad", "int *p; // bad",
		"void f() {", "a = (1 + ; // bad", "a = 1 // bad", "int c = f(1 2); // bad", "if (a { a; } // bad", "a.; // bad",
		"goto x; // bad", "a = @1; // bad", "for (int i = 0 i < 2;;) ; // bad", "}", "} // bad", "g() {} // bad", "int last;",
	}
	f, diags := parse(strings.Join(lines, "\n"))
	var got, want []int
	for _, d := range diags.All() {
		got = append(got, diags.Sources.Locate(d.Pos).Line)
	}
	for i, line := range lines {
		if strings.HasSuffix(line, "bad") {
			want = append(want, i+1)
		}
	}
	if last, ok := f.Decls[len(f.Decls)-1].(*syntax.Var); !slices.Equal(got, want) || !ok || f.Names.Text(last.Name) != "last" {
		t.Errorf("errors on lines %v, want %v\n%s", got, want, diags)
	}
}

func TestLimits(t *testing.T) {
	for _, piece := range []string{"(", "{", "-", "a+", "a=", "a?a:", "a[", "f(", "a.", "if(a)", "if(a);else ", "vector<", "struct{", "struct{int f(){", "(int)"} {
		count := syntax.MaxChain + 2
		if strings.HasSuffix(piece, "{") {
			count = syntax.MaxNesting + 2
		}
		_, diags := parse("void f() {" + strings.Repeat(piece, count))
		if all := diags.All(); len(all) != 1 || all[0].Severity != diag.Fatal {
			t.Errorf("%s repeated: %.300s", piece, diags)
		}
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]syntax.Number{
		"0": {Decimal: true}, "017": {Int: 15}, "0b11u": {Int: 3, Suffix: syntax.SuffixU}, "0xFeULL": {Int: 254, Suffix: syntax.SuffixUL},
		"7L": {Int: 7, Decimal: true, Suffix: syntax.SuffixL}, "0x1.8p1": {Float: 3, IsFloat: true},
		"0.1f":  {Float: float64(float32(0.1)), IsFloat: true, Decimal: true, Suffix: syntax.SuffixF},
		"09e1h": {Float: 90, IsFloat: true, Decimal: true, Suffix: syntax.SuffixH}, "1.#INF": {Float: math.Inf(1), IsFloat: true, Decimal: true},
	} {
		if got, err := syntax.ParseNumber(text); got != want || err != nil {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"09", "1f", "1e", "1.0q", "0x", "18446744073709551616", "1.2.3"} {
		if _, err := syntax.ParseNumber(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
	if got := syntax.Unquote(`"\x41\101\n\"\q"`); got != "AA\n\"q" {
		t.Errorf("unquoted %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for text := range statements {
		f.Add(prelude + "void main() {" + text + "}")
	}
	for text := range declarations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, diags := parse(text)
		for _, d := range file.Decls {
			syntax.Inspect(d, func(n syntax.Node) bool {
				if start, end := file.Span(n); !start.IsValid() || !end.IsValid() {
					t.Errorf("a %T has no extent", n)
				}
				return true
			})
		}
		_ = diags.String()
	})
}

func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, `float3 shade%d(float3 normal, float roughness, Buffer<float3> lights) {
    float3 sum = 0;
    for (int i = 0; i < count; i++) {
        if (roughness > 0.5) sum += lights[i].xyz * saturate(dot(normal, float3(0, 1, 0)));
    }
    return sum / (float)count;
}
`, i)
	}
	b.SetBytes(int64(text.Len()))
	b.ReportAllocs()
	for b.Loop() {
		parse(text.String())
	}
}
