package offload

import (
	"strings"
	"testing"

	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/pipeline"
)

const common = `Shaders: [{Stage: Compute, Entry: main}]
Samplers: [{Name: Point, MinFilter: Nearest, MagFilter: Nearest, Address: Repeat}]
Results: [{Result: R, Rule: BufferExact, Actual: Out, Expected: Want}]
Buffers:
  - {Name: Out, Format: Float32, FillSize: 8}
  - {Name: Pair, Format: Float32, ArraySize: 2, Data: [[1, 2], [3, 4]]}
  - {Name: Image, Format: Float32, Data: [10, 20, 30, 40], OutputProps: {Width: 2, Height: 1, Depth: 2}}
  - {Name: Samples, Format: Float32, Data: [5, 6], OutputProps: {Width: 1, Height: 1, Depth: 1, Samples: 2}}
`

const out = "{Name: Out, Kind: RWStructuredBuffer, HasCounter: true, DirectXBinding: {Register: 0, Space: 0}}"

func set(resources ...string) string {
	return "DescriptorSets: [{Resources: [" + strings.Join(resources, ", ") + "]}]\n"
}

func TestDispatch(t *testing.T) {
	for name, test := range map[string]struct{ declarations, body, bindings, want, failure string }{
		"groups and counters": {"", "Out[Out.IncrementCounter()] = id.y + 7;",
			set(out) + "DispatchParameters: {DispatchGroupCount: [1, 2, 1]}", "7, 8", ""},
		"arrays and spaces": {"Buffer<float> P[2] : register(t3, space1);", "Out[0] = P[1][0]; Out[1] = P[0][1] + P[0][2];",
			set(out, "{Name: Pair, Kind: Buffer, DirectXBinding: {Register: 3, Space: 1}}"), "3, 2", ""},
		"heaps": {"", `Texture2DArray<float> t = ResourceDescriptorHeap[4]; SamplerState s = SamplerDescriptorHeap[4];
			Out[0] = t.SampleLevel(s, float3(1.75, 0, 1), 0);`,
			set(out, "{Name: Image, Kind: Texture2DArray, HeapIndex: 4}", "{Name: Point, Kind: Sampler, HeapIndex: 4}"), "40, 0", ""},
		"samples": {"Texture2DMS<float> T;", "Out[0] = T.Load(0, 1); Out[1] = T.GetSamplePosition(1).x;",
			set(out, "{Name: Samples, Kind: Texture2DMS, DirectXBinding: {Register: 0, Space: 0}}"), "6, -0.25", ""},
		"root signature": {`Texture3D<float> T : register(t5); SamplerState S; cbuffer C { float4 c; };
			[RootSignature("DescriptorTable(SRV(t5, offset = 1), UAV(u0, offset = 0)), RootConstants(b0, num32BitConstants = 4), StaticSampler(s0)")]`,
			"Out[0] = T.SampleLevel(S, 0.5, 0); Out[1] = c.z;",
			set(out, "{Name: Image, Kind: Texture3D, DirectXBinding: {Register: 9, Space: 9}}") +
				"RuntimeSettings: {DirectX: {RootParameters: [{Kind: DescriptorTable}, {Kind: Constant, Name: Image}]}}", "25, 30", ""},
		"missing binding": {"Buffer<float> P : register(t3, space1);", "Out[0] = P[0];", set(out), "0, 0", "nothing is bound to register(t3, space1)"},
		"wrong kind": {"Texture2D<float> T;", "Out[0] = T[id.xy];",
			set(out, "{Name: Image, Kind: Texture3D, DirectXBinding: {Register: 0, Space: 0}}"), "0, 0", `but "Image" is SRV Texture3D`},
		"ray query": {"", "RayQuery<0> q; Out[0] = q.Proceed();", set(out), "0, 0", "cannot supply operation AllocateRayQuery"},
	} {
		t.Run(name, func(t *testing.T) {
			source := "RWStructuredBuffer<float> Out;" + test.declarations + "[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {" + test.body + "}"
			shader, err := interp.Open(samples.Compile(t, source, "-T cs_6_6").Binary)
			if err != nil {
				t.Fatal(err)
			}
			p, err := pipeline.Parse([]byte(common + "  - {Name: Want, Format: Float32, Data: [" + test.want + "]}\n" + test.bindings))
			if err != nil {
				t.Fatal(err)
			}
			if err = Dispatch(p, shader, Options{}); err == nil {
				err = p.Check()
			}
			if (err == nil) != (test.failure == "") || err != nil && !strings.Contains(err.Error(), test.failure) {
				t.Errorf("got %v, want %q", err, test.failure)
			}
		})
	}
}
