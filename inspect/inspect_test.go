package inspect_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/inspect"
	"github.com/hlslc/hlslc/internal/samples"
)

func TestSamplePipelinesLink(t *testing.T) {
	for _, pipeline := range [][]string{{"vs_6_1", "hs_6_1", "ds_6_0", "gs_6_1", "ps_6_0"}, {"as_6_5", "ms_6_5", "ps_6_0"}} {
		for i, profile := range pipeline[1:] {
			from, to := samples.Stage(t, pipeline[i], "").Shader, samples.Stage(t, profile, "").Shader
			if faults := inspect.Link(from.Entries[0], to.Entries[0]); faults != nil {
				t.Errorf("%s to %s: %q", pipeline[i], profile, faults)
			}
		}
	}
}

func TestMismatches(t *testing.T) {
	const vertex = "void main(out float4 p : SV_Position, out float3 a : A, out float2 b : B) { p = 0; a.xy = 0; b = 0; }"
	from := samples.Compile(t, vertex, "-T vs_6_0").Shader.Entries[0]
	for inputs, want := range map[string][]string{
		"float4 p : SV_Position, float2 a : a, bool f : SV_IsFrontFace": nil,
		"float4 p : SV_Position, float2 a : C":                          {"input C0 is not an output of the vertex shader"},
		"float2 a : A":                                                  {"input A0 is written to register 1.xyz and read from register 0.xy"},
		"float4 p : SV_Position, float4 a : A":                          {"input A0 is written with 3 components and read with 4"},
		"float4 p : SV_Position, float3 a : A":                          {"input A0 is read in .z, which is never written"},
		"float4 p : SV_Position, uint2 a : A":                           {"input A0 is written as f32 and read as u32"},
	} {
		to := samples.Compile(t, "float main("+inputs+") : SV_Target { return dot(a, 1); }", "-T ps_6_0").Shader.Entries[0]
		if diff := cmp.Diff(want, inspect.Link(from, to)); diff != "" {
			t.Errorf("%s:\n%s", inputs, diff)
		}
	}
	if got := inspect.Link(from, from); len(got) != 1 || got[0] != "a vertex shader cannot feed a vertex shader" {
		t.Errorf("%q", got)
	}
}

func TestElementStruct(t *testing.T) {
	for want, r := range map[string]abi.Resource{
		"Texture2D<float4>":                        {ResourceType: abi.ResourceType{Kind: abi.Texture2D, Component: abi.F32, ComponentCount: 4}},
		"RasterizerOrderedTexture2DArray<int16_t>": {ResourceType: abi.ResourceType{Class: abi.UAV, ROV: true, Kind: abi.Texture2DArray, Component: abi.I16, ComponentCount: 1}},
		"RWStructuredBuffer<struct.S>":             {ResourceType: abi.ResourceType{Class: abi.UAV, Kind: abi.StructuredBuffer}, Element: &abi.Type{Kind: abi.Struct, Name: "S"}},
		"RWByteAddressBuffer":                      {ResourceType: abi.ResourceType{Class: abi.UAV, Kind: abi.RawBuffer}},
		"SamplerState<1>":                          {ResourceType: abi.ResourceType{Class: abi.Sampler, Kind: abi.SamplerState, Comparison: true}},
		"CBuffer.K":                                {ResourceType: abi.ResourceType{Class: abi.CBV, Kind: abi.CBuffer}, Name: "K"},
	} {
		if got := inspect.ElementStruct(&r); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
