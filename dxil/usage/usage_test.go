package usage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/dxil/reflection"
	"github.com/hlslc/hlslc/internal/samples"
)

const declarations = `
Texture2D<float4> t; SamplerState s; RWTexture2D<float4> wide; RWTexture2D<float> narrow; RWTexture2D<uint64_t> counts;
RWBuffer<uint> many[9]; RasterizerOrderedBuffer<uint> ordered;
`

func TestRequiredFeatures(t *testing.T) {
	tests := []struct{ flags, result, want string }{
		{"", "x", ""},
		{"", "(double)x * x", "Doubles"},
		{"", "1 / (double)x", "Doubles DX11_1_DoubleExtensions"},
		{"", "(min16float)x * (min16float)i", "MinimumPrecision"},
		{"-enable-16bit-types", "(half)x * (half)i", "NativeLowPrecision"},
		{"-enable-16bit-types", "x", ""},
		{"", "WaveActiveSum(x)", "WaveOps"},
		{"", "wide[i.xx].x", "TypedUAVLoadAdditionalFormats"},
		{"", "narrow[i.xx]", ""},
		{"", "t.Sample(s, x, 0, x).x", "TiledResources"},
		{"", "t.Sample(s, x, 0, 0).x", ""},
		{"", "t.Load(0, i.xx).x", "AdvancedTextureOps"},
		{"", "many[i][0]", "Max64UAVs"},
		{"", "ordered[0]", "ROVs"},
		{"", "(InterlockedAdd(counts[i.xx], 1ull), x)", "Int64Ops AtomicInt64OnTypedResource"},
		{"", "((Buffer<float>)ResourceDescriptorHeap[i])[0]", "ResourceDescriptorHeapIndexing"},
	}
	for _, test := range tests {
		source := declarations + "float main(float x : X, int i : I) : SV_Target { return " + test.result + "; }"
		r, err := reflection.Read(samples.Compile(t, source, "-T ps_6_7 "+test.flags).Binary)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(r.Requires, " "); got != test.want {
			t.Errorf("%s requires %q, want %q", test.result, got, test.want)
		}
	}
}

func TestVariablesInUse(t *testing.T) {
	const source = `cbuffer B { float a; half b, c; float4 d[4]; float e; float f : F; };
		float main(uint i : I) : SV_Target { return c + d[i].y + f; }`
	for _, flags := range []string{"-T ps_6_0", "-T ps_6_6 -enable-16bit-types"} {
		want := []bool{false, false, true, true, false, true}
		if got := samples.Compile(t, source, flags).Shader.Resources[0].Usage.Fields; !slices.Equal(got, want) {
			t.Errorf("%s: %v, want %v", flags, got, want)
		}
	}
}

func TestCallersInheritNeeds(t *testing.T) {
	const source = `[noinline] export float inner(float x) { GroupMemoryBarrierWithGroupSync(); return WaveActiveSum(x); }
		export float outer(float x) { return inner(x); }`
	r, err := reflection.Read(samples.Compile(t, source, "-T lib_6_8").Binary)
	if err != nil {
		t.Fatal(err)
	}
	outer := r.Functions[1]
	if got := strings.Join(slices.Concat(outer.Requires, outer.Stages), " "); got != "WaveOps compute library mesh amplification node" {
		t.Errorf("%s: %s", outer.Name, got)
	}
}

func TestHullShadersShareAPatchConstantFunction(t *testing.T) {
	const attributes = `[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
		[outputcontrolpoints(1)] [patchconstantfunc("factors")]`
	const source = `struct V { float p : P; }; struct F { float edges[2] : SV_TessFactor; };
		F factors(InputPatch<V, 1> patch) { return (F)patch[0].p; }` +
		attributes + "V a(InputPatch<V, 1> patch) { return patch[0]; }" +
		attributes + "V b(InputPatch<V, 1> patch) { return (V)0; }"
	for _, e := range samples.Compile(t, source, "-T lib_6_3").Shader.Entries {
		if e.Patch[0].UsageMask != 1 || e.Inputs[0].UsageMask != 1 {
			t.Errorf("%s: %+v, %+v", e.Name, e.Patch[0], e.Inputs[0])
		}
	}
}
