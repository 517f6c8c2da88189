package resource

import (
	"testing"

	"github.com/hlslc/hlslc/abi"
)

func TestProperties(t *testing.T) {
	for want, resource := range map[[2]uint32]abi.ResourceType{
		{2, 1033}:    {Kind: abi.Texture2D, Component: abi.F32, ComponentCount: 4},
		{3, 0x80105}: {Kind: abi.Texture2DMS, Component: abi.U32, ComponentCount: 1, SampleCount: 8},
		{0xD20C, 12}: {Class: abi.UAV, Kind: abi.StructuredBuffer, Stride: 12, AlignLog2: 2, HasCounter: true, GloballyCoherent: true},
		{0x1300B, 0}: {Class: abi.UAV, Kind: abi.RawBuffer, ROV: true, ReorderCoherent: true},
		{13, 20}:     {Class: abi.CBV, Kind: abi.CBuffer, Size: 20},
		{0x800E, 0}:  {Class: abi.Sampler, Kind: abi.SamplerState, Comparison: true},
		{0x1011, 1}:  {Class: abi.UAV, Kind: abi.FeedbackTexture2D, Feedback: abi.MipRegionUsed},
	} {
		if got := Properties(resource); got != want || TypeOfProperties(got) != resource {
			t.Errorf("%+v: %#x, want %#x; back to %+v", resource, got, want, TypeOfProperties(got))
		}
	}
	if got := Properties(abi.ResourceType{Kind: abi.TypedBuffer, Component: abi.F64, ComponentCount: 2}); got[1] != 0x205 {
		t.Errorf("doubles are stored as %#x", got[1])
	}
}
