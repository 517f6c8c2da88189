package shader

import (
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/target"
)

const (
	compute = "[numthreads(1, 1, 1)] void main() {}"
	vertex  = "struct V { float4 p : SV_Position; }; "
	mesh    = vertex + `[numthreads(1, 1, 1)] [outputtopology("triangle")] `
	factors = vertex + "struct F { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; }; "
	hull    = `[partitioning("integer")] [outputcontrolpoints(3)] [patchconstantfunc("constants")] `
	triHull = hull + `[domain("tri")] [outputtopology("triangle_cw")] V main(InputPatch<V, 3> p) { return p[0]; }`
	node    = `struct R { uint n; }; [Shader("node")] `
	payload = "struct [raypayload] P { float a : read(caller) : write(miss); float b : read(miss) : write(caller); }; "
	trace   = payload + `RaytracingAccelerationStructure scene; RWBuffer<float> result;
		void send(inout P p) { RayDesc ray = (RayDesc)0; TraceRay(scene, 0, 1, 0, 1, 0, ray, p); } `
)

// The first diagnostic of each shader holds the message, and is at the ^, which is removed.
var faults = []struct{ profile, text, message string }{
	{"cs_6_0", "void ^main() {}", "must have a valid numthreads"},
	{"cs_6_0", "[^numthreads(64, 64, 1)] void main() {}", "outside of valid range"},
	{"cs_6_0", "[numthreads(1, 1, 65)] void ^main() {}", "Z size"},
	{"cs_6_5", "[^WaveSize(32)] " + compute, "requires shader model 6.6"},
	{"cs_6_8", "[^WaveSize(24)] " + compute, "power of 2"},
	{"cs_6_8", "[^WaveSize(16, 32, 64)] " + compute, "preferred"},
	{"cs_6_0", `[^shader("pixel")] ` + compute, "is a pixel shader"},
	{"ps_6_0", "[^numthreads(1, 1, 1)] void main() {}", "only valid for"},
	{"cs_6_0", "[numthreads(1, 1, 1)] void main(float ^i : SV_GroupID) {}", "should be uint"},
	{"cs_6_0", "[numthreads(1, 1, 1)] void main(uint ^i[3] : SV_GroupID) {}", "must be uint"},

	{"vs_6_0", "void ^main(float a) {}", "semantic must be defined"},
	{"vs_6_0", "void main(float a : ^SV_Depth) {}", "invalid semantic 'SV_Depth'"},
	{"ps_6_0", "void main(uint a : ^SV_ViewID) {}", "invalid semantic 'SV_ViewID'"},
	{"vs_6_0", "void ^main(float a[2] : A, float b : a1) {}", "overlapping semantic index at 1"},
	{"vs_6_0", "void ^main(double a : A) {}", "cannot be used as shader inputs"},
	{"vs_6_0", "void main(float ^a[33] : A) {}", "too large"},
	{"vs_6_0", "void main(float4 ^a[1000000] : A) {}", "too large"},
	{"vs_6_0", "float3 ^main() : SV_Position { return 0; }", "must be float4"},
	{"vs_6_0", "float4 p; [clipplanes(p)] void ^main() {}", "SV_Position output"},
	{"ps_6_0", "void main(linear int ^a : A) {}", "cannot be interpolated"},
	{"ps_6_0", "float main() : ^SV_Target8 { return 0; }", "at most 7"},
	{"ps_6_0", "void main(out float ^c[2] : SV_Target7) { c[0] = c[1] = 0; }", "at most 7"},
	{"ps_6_0", "void ^main(uint a : SV_Coverage, uint b : SV_InnerCoverage) {}", "mutually exclusive"},
	{"ps_6_0", "float ^main(float4 p : SV_Position) : SV_DepthLessEqual { return 0; }", "centroid or sample"},

	{"gs_6_0", vertex + "[maxvertexcount(1)] void main(line V ^v[3], inout PointStream<V> s) {}", "array of 2 vertices"},
	{"gs_6_0", vertex + "[maxvertexcount(1)] void ^main(inout LineStream<V> a, inout LineStream<V> b) {}", "pointlists"},
	{"gs_6_0", vertex + "[maxvertexcount(257)] void ^main(inout PointStream<V> s) {}", "more than the 1024 scalars"},
	{"hs_6_0", factors + "F ^constants(OutputPatch<V, 4> p) { return (F)1; } " + triHull, "should have 3 elements"},
	{"hs_6_0", factors + "F ^constants(InputPatch<float, 3> p : Q) { return (F)1; } " + triHull, "control points lack"},
	{"hs_6_0", factors + "F constants() { return (F)1; } " + hull + `[domain("quad")] [outputtopology("point")] void ^main() {}`, "array of 4"},
	{"hs_6_0", factors + "F constants() { return (F)1; } " + hull + `[domain("tri")] [outputtopology("line")] void ^main() {}`, "output topology"},
	{"ms_6_5", mesh + "void main(out indices uint2 ^i[1]) {}", "must be a uint3"},
	{"ms_6_5", mesh + "void main(out vertices V ^v[257]) {}", "at most 256"},

	{"cs_6_0", "Buffer<float> b : ^register(u0); " + compute, "expected 't' binding"},
	{"cs_6_0", "float f : ^register(c0, space1); " + compute, "global constants"},
	{"cs_6_0", "cbuffer C { float2 a : ^packoffset(c0.w); } " + compute, "cannot start at"},
	{"cs_6_0", "cbuffer C { float2 a : packoffset(c0); float ^b : packoffset(c0.y); } " + compute, "overlap"},
	{"cs_6_0", "cbuffer ^C { float a : packoffset(c0); float b; } " + compute, "cannot mix"},

	{"lib_6_3", `struct S { [shader("raygeneration")] void ^f() {} };`, "cannot be a shader"},
	{"lib_6_3", "export float ^f(Texture2D<float> t) { return 0; }", "must not contain a resource"},
	{"lib_6_3", `struct P { float a; }; [shader("miss")] void f(P ^p) {}`, "must be 'inout'"},
	{"lib_6_7", `struct P { float a; }; [shader("miss")] void f(inout P ^p) {}`, "[raypayload]"},
	{"lib_6_7", `struct [raypayload] P { float a : ^read(miss); }; [shader("miss")] void f(inout P p) {}`, "no valid producer"},
	{"lib_6_7", payload + `[shader("miss")] void f(inout P p) { p.a = p.^a; }`, "reading undefined value"},
	{"lib_6_7", trace + `[shader("raygeneration")] void f() { P p; p.b = 1; send(p); result[0] = p.a + p.^b; }`, "not qualified 'read' for 'caller'"},
	{"lib_6_7", node + `[NodeLaunch("thread")] void ^f() {}`, "shader model 6.8"},
	{"lib_6_8", node + "[NumThreads(1, 1, 1)] void ^f() {}", "NodeDispatchGrid or NodeMaxDispatchGrid"},
	{"lib_6_8", node + `[NodeLaunch("thread")] void f(GroupNodeInputRecords<R> ^r) {}`, "only with coalescing"},
	{"lib_6_8", node + `[NodeLaunch("thread")] void f([^NodeArraySize(2)] NodeOutput<R> o) {}`, "output arrays"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		before, after, _ := strings.Cut(strings.ReplaceAll(c.text, "\n", " "), "^")
		diags := new(diag.List)
		Analyze(check(t, c.profile, before+after, diags), Options{Entry: "main", PayloadQualifiers: c.profile >= "lib_6_7"}, diags)
		if len(diags.All()) == 0 {
			t.Errorf("%s: accepted", c.text)
			continue
		}
		d := diags.All()[0]
		if column := diags.Sources.Locate(d.Pos).Column; !strings.Contains(d.Message, c.message) || column != len(before)+1 {
			t.Errorf("%s: %q at column %d, want %q at %d", c.text, d.Message, column, c.message, len(before)+1)
		}
	}
}

// FuzzAnalyze gives Analyze any source, even one with errors as an editor does,
// and any argument of -exports.
func FuzzAnalyze(f *testing.F) {
	for _, c := range faults {
		f.Add(c.profile, strings.Replace(c.text, "^", "", 1), "")
	}
	f.Add("cs_6_0", resourceShader, "")
	f.Add("lib_6_3", `export void f() {} TriangleHitGroup h = {"", "f"};`, `a,b=f;\01?f@@YAXXZ`)
	f.Fuzz(func(t *testing.T, profile, text, exports string) {
		if p, err := target.ParseProfile(profile); err != nil || p.Stage == target.RootSignature {
			t.Skip()
		}
		diags := new(diag.List)
		u := Analyze(check(t, profile, text, diags), Options{Entry: "main", Exports: strings.Fields(exports), PayloadQualifiers: true, ListUnused: true}, diags)
		if diags.HasErrors() {
			return
		}
		for _, e := range u.Shader.Entries {
			for _, element := range slices.Concat(e.Inputs, e.Outputs, e.Patch) {
				if len(element.Indices) != int(element.Rows) {
					t.Errorf("%s has %d rows and the indices %v", element.Name, element.Rows, element.Indices)
				}
			}
		}
	})
}
