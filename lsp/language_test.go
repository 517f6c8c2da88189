package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

const lights = `#pragma once
// A light in *world* space.
struct Light {
    float3 position; // Where it is.
    float2 cone;
    float Falloff(float d) { return cone.x / d; }
};
#define SQUARE(x) ((x) * (x))
namespace tone { float curve(float x) { return x; } static const int steps = 4 * 4; }
template<typename T> T twice(T value) { return value + value; }
enum class Mode { Fast, Fine };
/// Brightness at a point.
float shade(Light light, float3 p) { return light.Falloff(distance(light.position, p)); }
float shade(float ambient) { return ambient; }
`

const scene = `#include "inc/lights.hlsli"
cbuffer Scene { Light sun; float3 eye; float4x4 view; float weights[2]; };
StructuredBuffer<Light> lamps;
Texture2D<float4> albedo;
Texture2D<float4> unused;
SamplerState smooth : register(s1, space2);
float4 paint(float4 at : SV_Position) : SV_Target {
    float total = shade(sun, eye) + shade(lamps[0], at.xyz);
    return albedo.Sample(smooth, at.xy) * SQUARE(total) * tone::curve(twice(weights[1]));
}
`

func startScene(t *testing.T) *client {
	c := start(t, "inc/lights.hlsli", lights, "other.hlsl", "#include \"inc/lights.hlsli\"\nfloat dim() { return shade(0.5) + shade((Light)0, 0); }\n")
	c.show("a.hlsl", scene)
	return c
}

func TestCompletion(t *testing.T) {
	c := startScene(t)
	for _, test := range []struct{ typed, has, lacks string }{
		{"^", "total at paint shade sun", ""},
		{"SQ^", "SQUARE sqrt", "total"},
		{"flo^", "float float4 float4x4 floor", ""},
		{"RAY_FLAG_N^", "RAY_FLAG_NONE", ""},
		{"sun.^", "position cone Falloff", "total x"},
		{"lamps[0].co^", "cone", "position"},
		{"if (lamps[(int)at.x].cone.^", "x y xy r", "z"},
		{"eye.xy^;", "xy xyx xyz", "xyw xyr"},
		{"normalize(eye).^", "x xyz", "w"},
		{"view.^", "_m00 _m33 _11 _44", "x"},
		{"albedo.^", "Sample Load GetDimensions mips", "Store"},
		{"tone::^", "curve steps", "total"},
		{"Mode m = Mode::^", "Fast Fine", ""},
		{"[^", "unroll branch", "total"},
		{"weights[^", "total", "unroll"},
		{"total = total > 0 ? 1 : ^", "total", "SV_Target"},
		{"// to^", "", "total"},
		{"total = 1.^", "", "total x"},
		{"}\nstruct V { float4 p : SV_^", "SV_Position SV_Target", "total"},
		{"\n#in^", "include", "int"},
		{"\n#include \"^", "inc other.hlsl", "a.hlsl shadertoolsconfig.json"},
		{"\n#include \"inc/l^", "lights.hlsli", ""},
	} {
		plain := strings.Replace(test.typed, "^", "", 1)
		c.replace("a.hlsl", "    return albedo", "/**/"+plain+"\n    return albedo")
		labels := c.complete("a.hlsl", "/**/"+test.typed)
		for word := range strings.FieldsSeq(test.has + " " + test.lacks) {
			if want := slices.Contains(strings.Fields(test.has), word); slices.Contains(labels, word) != want {
				t.Errorf("%q: offers %s: want %v, in %v", test.typed, word, want, labels)
			}
		}
		c.replace("a.hlsl", "/**/"+plain+"\n", "")
	}
}

func TestHover(t *testing.T) {
	c := startScene(t)
	for marked, want := range map[string][]string{
		"Li^ght sun":   {"struct Light", `A light in \*world\* space.`, "In a constant buffer: size 24, padding 8", "In a structured buffer: size 20"},
		"sh^ade(sun":   {"float shade(Light light, float3 p)", "Brightness at a point."},
		"(sun, e^ye":   {"float3 eye", "offset 32 (c2.x), size 12, padding 4"},
		"wei^ghts[1]":  {"float weights[2]", "offset 112 (c7.x), size 20"},
		"Sce^ne":       {"cbuffer Scene", "size 132"},
		"SQ^UARE":      {"#define SQUARE(x) ((x) * (x))"},
		"Sam^ple(":     {"float4 Sample(SamplerState"},
		"at.x^yz":      {"float3 xyz"},
		"SV_Pos^ition": {"clip space"},
		"(smo^oth":     {"register(s1, space2)"},
		"pai^nt":       {"float4 paint(float4 at : SV_Position) : SV_Target", "checked as ps_6_9"},
		"tw^ice":       {"twice("},
	} {
		contains(t, c.hover("a.hlsl", marked), want...)
	}
	c.show("inc/lights.hlsli", lights)
	contains(t, c.hover("inc/lights.hlsli", "float3 pos^ition"), "Where it is.", "constant buffer: offset 0 (c0.x), size 12, padding 4", "structured buffer: offset 0, size 12, padding 0")
	contains(t, c.hover("inc/lights.hlsli", "st^eps"), "static const int steps = 16")
	contains(t, c.hover("inc/lights.hlsli", "return val^ue"), "T value")
	contains(t, c.hover("inc/lights.hlsli", "dist^ance"), "distance(")

	c.show("b.hlsli", "// <img src=x> [a](b)\n#define TICKS \"```\"\nstruct Loose { float a; double b; };")
	equal(t, c.hover("b.hlsli", "TI^CKS"), "``````hlsl\n#define TICKS \"```\"\n``````\n\n\\<img src=x\\> \\[a\\](b)")
	contains(t, c.hover("b.hlsli", "float ^a"), "structured buffer: offset 0, size 4, padding 4")
}

func TestSignatureHelp(t *testing.T) {
	c := startScene(t)
	equal(t, c.help("a.hlsl", "shade(lamps[0], at^"), "float shade(Light light, «float3 p»)")
	equal(t, c.help("a.hlsl", "SQUARE(^"), "SQUARE(«x»)")
	equal(t, c.help("a.hlsl", "twice(^"), "T twice(«T value»)")
	equal(t, c.help("a.hlsl", "float tot^al"), "")
	contains(t, c.help("a.hlsl", "(smooth, ^"), "Sample(SamplerState", "«float2 ")
	c.replace("a.hlsl", "    return albedo", "total = lerp(min(1, 2), (3\n    return albedo")
	contains(t, c.help("a.hlsl", ", (3^"), "lerp(", ", «")
	c.show("b.hlsl", "[numthreads(1, ")
	equal(t, c.help("b.hlsl", "1, ^"), "numthreads(x, «y», z)")
}

func TestInlayHints(t *testing.T) {
	c := startScene(t)
	c.await(`Scene: register(b0)
sun: offset 0, padding 8
eye: offset 32, padding 4
view: offset 48
weights[2]: offset 112, padding 12
lamps: register(t0)
albedo: register(t1)`, func() string { return c.hints("a.hlsl") })

	c.write("vk/shadertoolsconfig.json", `{"hlsl.additionalArguments": ["-spirv", "-fvk-use-gl-layout"]}`)
	c.show("vk/a.hlsl", "struct P { float a; float3 b; };\n[[vk::binding(0)]] StructuredBuffer<P> i;\nRWBuffer<float> o;\n"+
		"[numthreads(1, 1, 1)] void main() { o[0] = i[0].a; }")
	c.await("a: offset 0, padding 12\nb: offset 16, padding 4\no: set 0, binding 1", func() string { return c.hints("vk/a.hlsl") })
	c.expect("vk/a.hlsl")
}

func TestNavigation(t *testing.T) {
	c := startScene(t)
	equal(t, c.places("definition", "a.hlsl", "sh^ade(sun"), "inc/lights.hlsli:13:shade")
	equal(t, c.places("definition", "a.hlsl", "SQUARE^("), "inc/lights.hlsli:8:SQUARE")
	equal(t, c.places("definition", "a.hlsl", "inc/li^ghts"), "inc/lights.hlsli:1:")
	equal(t, c.places("definition", "a.hlsl", "Sam^ple("), "")
	equal(t, c.places("references", "a.hlsl", "sh^ade(sun"), "a.hlsl:8:shade a.hlsl:8:shade inc/lights.hlsli:13:shade other.hlsl:2:shade")
	equal(t, c.places("documentHighlight", "a.hlsl", "float tot^al"), "a.hlsl:8:total a.hlsl:9:total")

	var links []struct{ Target string }
	c.call("textDocument/documentLink", c.about("a.hlsl"), &links)
	equal(t, fmt.Sprint(links), "[{"+c.uri("inc/lights.hlsli")+"}]")
}

func (c *client) rename(name, marked, to string) (edit protocol.WorkspaceEdit, err error) {
	params := c.at(name, marked)
	params["newName"] = to
	err = c.try("textDocument/rename", params, &edit)
	return edit, err
}

func TestRename(t *testing.T) {
	c := startScene(t)
	c.show("inc/lights.hlsli", lights)
	edit, err := c.rename("a.hlsl", "Li^ght sun", "Lamp")
	if err != nil || len(edit.Changes[c.uri("other.hlsl")]) != 1 {
		t.Fatal(edit, err)
	}
	c.apply(&edit)
	equal(t, c.open["a.hlsl"].Content, strings.ReplaceAll(scene, "Light", "Lamp"))
	equal(t, c.open["inc/lights.hlsli"].Content, strings.ReplaceAll(lights, "Light", "Lamp"))

	c.show("b.hlsl", "#define GET(n) g_##n\n#define K k\nint g_a;\nstruct S { int p, q; };\nint f(int k) { return GET(a) + K; }\nint g(int k) { int z = 0; return K + abs(z); }")
	for _, test := range []struct{ at, to, why string }{
		{"int g^_a", "b", "pastes"}, {"f(int ^k", "j", "other things"}, {"a^bs", "b", "not declared"}, {"int ^z", "float4", "cannot be a name"},
		{"int ^z", "for", "cannot be a name"}, {"int ^z", "k", "already"}, {"int ^z", "abs", "already"}, {"int ^p", "q", "already"},
	} {
		_, err := c.rename("b.hlsl", test.at, test.to)
		contains(t, fmt.Sprint(err), test.why)
	}
	const branches = "#ifndef G\n#define G\n#define UNUSED(y) (n + y)\n#define OWN(n) n\nstatic int n;\n" +
		"int f(int a) {\n#if 0\n return a + n + s.a;\n#endif\n return a;\n}\nint g(int a) { return a; }\n#endif"
	for _, test := range []struct{ at, to, want string }{
		{"int ^n;", "m", strings.NewReplacer("(n +", "(m +", "int n", "int m", "+ n", "+ m").Replace(branches)},
		{"f(int ^a", "b", strings.NewReplacer("f(int a", "f(int b", "\n return a", "\n return b").Replace(branches)},
		{"define ^G", "H", strings.ReplaceAll(branches, " G\n", " H\n")},
	} {
		c.show("c.hlsl", branches)
		edit, _ := c.rename("c.hlsl", test.at, test.to)
		c.apply(&edit)
		equal(t, c.open["c.hlsl"].Content, test.want)
	}
	c.show("c.hlsl", branches+"\nvoid h(int n) {}")
	_, err = c.rename("c.hlsl", "int ^n;", "m")
	contains(t, fmt.Sprint(err), "c.hlsl:3, which is not compiled")

	var r protocol.Range
	c.call("textDocument/prepareRename", c.at("b.hlsl", "abs(z^"), &r)
	equal(t, c.textOf("b.hlsl", r), "z")

	c.show("h.hlsl", "void factors() {}\n[patchconstantfunc(\"factors\")] void hull() {}")
	equal(t, c.places("references", "h.hlsl", "fac^tors"), "h.hlsl:1:factors h.hlsl:2:factors")
}

func TestSymbolsAndFolding(t *testing.T) {
	c := startScene(t)
	c.show("inc/lights.hlsli", lights)
	type symbol struct {
		Name     string
		Children []symbol
	}
	var outline, found []symbol
	c.call("textDocument/documentSymbol", c.about("inc/lights.hlsli"), &outline)
	equal(t, strings.ReplaceAll(fmt.Sprint(outline), " []", ""),
		"[{Light [{position} {cone} {Falloff}]} {SQUARE} {tone [{curve} {steps}]} {twice} {Mode [{Fast} {Fine}]} {shade} {shade}]")
	c.call("workspace/symbol", object{"query": "dm"}, &found)
	equal(t, fmt.Sprint(found), "[{dim []}]")

	c.show("b.hlsl", "// a\n// b\n#if A\nvoid f() {\n  g();\n}\n#else\n#define M { \\\n 1\n#endif\n#pragma region R\nint i;\n#pragma endregion\n")
	var folds []struct{ StartLine, EndLine int }
	c.call("textDocument/foldingRange", c.about("b.hlsl"), &folds)
	equal(t, fmt.Sprint(folds), "[{0 1} {2 5} {3 4} {6 8} {7 8} {10 11}]")
}
