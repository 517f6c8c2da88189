package validate_test

import (
	"strings"
	"testing"

	"github.com/hlslc/hlslc/compiler"
)

// In each source, the error belongs on the second line.
var faults = []struct{ profile, source, want string }{
	{"vs_6_0", "void main(float4 a[32] : A,\nfloat b : B) {}", "no room for 'B'"},
	{"vs_6_0", "void main(out float3 a : SV_ClipDistance0, out float3 b : SV_ClipDistance1,\nout float2 c : SV_CullDistance) { a = b = 0; c = 0; }", "two registers"},
	{"vs_6_0", "void main(\nout float4 p : SV_Position) { p.xy = 0; }", "not all components of output SV_Position"},
	{"ps_6_1", "\nfloat main(float4 a[32] : A, uint v : SV_ViewID) : SV_Target { return v; }", "no room for SV_ViewID"},
	{"ms_6_5", `struct V { float4 a[17] : A; }; struct P { float4 b[16] : B; }; [numthreads(1, 1, 1)] [outputtopology("line")]
		void main(out vertices V v[1], out primitives P p[1], out indices uint2 i[1]) { SetMeshOutputCounts(0, 0); }`, "33 registers together"},
	{"cs_6_0", "RWStructuredBuffer<uint> b; [numthreads(1, 1, 1)] void main() { b.IncrementCounter();\nb.DecrementCounter(); }", "but not both"},
	{"cs_6_0", "\ngloballycoherent AppendStructuredBuffer<uint> b;\n[numthreads(1, 1, 1)] void main() { b.Append(1); }", "cannot be coherent"},
	{"cs_6_0", "\nRasterizerOrderedBuffer<uint> b;\n[numthreads(1, 1, 1)] void main() { b[0] = 1; }", "only in a pixel shader"},
	{"cs_6_0", "\nRWBuffer<unorm min16float> b;\n[numthreads(1, 1, 1)] void main() { b[0] = 1; }", "snorm or unorm"},
	{"ps_6_0", "struct S { float a[513]; };\nStructuredBuffer<S> b;\nfloat main() : SV_Target { return b[0].a[0]; }", "2052 bytes"},
	{"ps_6_0", "\ncbuffer B { float4 a[4097]; };\nfloat main() : SV_Target { return a[0].x; }", "65552 bytes"},
	{"cs_6_0", "groupshared uint g[8193]; RWBuffer<uint> b; [numthreads(1, 1, 1)]\nvoid main() { g[b[0]] = 1; b[0] = g[b[1]]; }", "32772 bytes"},
	{"vs_6_0", "groupshared float g[2]; float main(uint i : I) : A {\nreturn g[i]; }", "groupshared memory cannot be used in vertex shader"},
	{"vs_6_0", "[noinline] float f(float x) {\nreturn ddx(x); }\nfloat main(float x : X) : A { return f(x); }", "cannot be used in vertex shader"},
	{"cs_6_6", "RWBuffer<float> b; [numthreads(3, 1, 1)] void main() {\nb[0] = ddx(b[1]); }", "4n by 1 by 1"},
	{"ps_6_0", "void main() {\nGroupMemoryBarrierWithGroupSync(); }", "cannot be used in pixel shader"},
	{"lib_6_3", `struct V { float p : P; }; [shader("geometry")] [maxvertexcount(1)]
		void g(point V v[1], inout PointStream<V> a, inout PointStream<V> b) { b.Append(v[0]); }`, "only one stream"},
	{"lib_6_3", `struct V { float p : P; }; struct F { float e[2] : SV_TessFactor; };
		F f(OutputPatch<V, 1> patch) { return (F)patch[0].p; }
		[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)]
		[patchconstantfunc("f")] V h(InputPatch<V, 1> patch) { return patch[0]; }`, "read an OutputPatch"},
	{"lib_6_5", "RWTexture2DMS<float, 1> t; RWBuffer<float> b; [shader(\"raygeneration\")]\nvoid main() { b[0] = t.sample[1][uint2(1, 2)]; }", "needs Shader Model 6.7"},
	{"lib_6_3", "export void f() {\ndiscard; }", "exported or not inlined"},
}

func TestFaults(t *testing.T) {
	for _, test := range faults {
		result, err := compiler.Compile(t.Context(), compiler.Options{File: "a.hlsl", Source: []byte(test.source), Profile: test.profile})
		if err == nil || result.Binary != nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "a.hlsl:2:") {
			t.Errorf("%s\ngives %v\nwant an error on line 2 with %q", test.source, err, test.want)
		}
	}
}
