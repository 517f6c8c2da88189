package rootsig

import (
	"strings"
	"testing"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/target"
)

func resource(class abi.Class, kind abi.Kind, register, count uint32) *abi.Resource {
	return &abi.Resource{
		Name:         "R",
		ResourceType: abi.ResourceType{Class: class, Kind: kind},
		Binding:      abi.Binding{Register: register, Count: count},
	}
}

func checkShader(sig *Signature, u Usage) string {
	var diags diag.List
	Located{Signature: sig}.CheckShader(u, &diags)
	return diags.String()
}

func TestCheckShader(t *testing.T) {
	texture, array := resource(abi.SRV, abi.Texture2D, 3, 1), resource(abi.SRV, abi.Texture2D, 3, 4)
	counted := resource(abi.UAV, abi.StructuredBuffer, 0, 1)
	counted.HasCounter = true
	push, word := resource(abi.CBV, abi.CBuffer, 0, 1), &abi.Type{Size: 4}
	push.Size, push.Element = 12, &abi.Type{Fields: []abi.Field{{Name: "a", Type: word}, {Name: "b", Type: word, Offset: 4}}}
	for _, c := range []struct {
		text string
		r    *abi.Resource
		want string
	}{
		{"DescriptorTable(SRV(t0, numDescriptors=7))", array, ""},
		{"DescriptorTable(SRV(t3))", resource(abi.SRV, abi.Texture2D, 3, abi.Unbounded), ""},
		{"SRV(t3)", resource(abi.SRV, abi.RawBuffer, 3, 1), ""},
		{"SRV(t2)", texture, "add DescriptorTable(SRV(t3), visibility = SHADER_VISIBILITY_PIXEL)"},
		{"DescriptorTable(SRV(t0, numDescriptors=6))", array, "'R' (t3-t6) is only partly bound"},
		{"DescriptorTable(SRV(t3), visibility=SHADER_VISIBILITY_VERTEX)", texture, "not visible to pixel"},
		{"RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS), DescriptorTable(SRV(t3))", texture, "remove DENY_PIXEL"},
		{"SRV(t3)", texture, "replace this with DescriptorTable(SRV(t3))"},
		{"UAV(u0)", counted, "has a counter"},
		{"RootConstants(b0, num32BitConstants=2)", push, ""},
		{"RootConstants(b0, num32BitConstants=1)", push, "'R.b' is read"},
	} {
		u := Usage{Stage: target.Pixel, Resources: []*abi.Resource{c.r}, BytesRead: func(*abi.Resource) uint32 { return 8 }}
		if got := checkShader(mustParse(t, c.text, V11), u); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
	if got := checkShader(mustParse(t, "CBV(b0)", V11), Usage{SamplerHeap: HeapUse{Used: true}}); !strings.Contains(got, "add RootFlags(SAMPLER_HEAP") {
		t.Errorf("heap: got %q", got)
	}
}

func TestSuggest(t *testing.T) {
	u := Usage{Stage: target.Compute, ResourceHeap: HeapUse{Used: true}, Resources: []*abi.Resource{
		resource(abi.SRV, abi.Texture2D, 1, 2), resource(abi.SRV, abi.RawBuffer, 0, 1), resource(abi.SRV, abi.Texture2D, 8, abi.Unbounded),
		resource(abi.Sampler, abi.SamplerState, 0, 1), resource(abi.CBV, abi.CBuffer, 2, 1), resource(abi.UAV, abi.TypedBuffer, 0, 1),
	}}
	const want = `RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
CBV(b2),
DescriptorTable(SRV(t0, numDescriptors = 3), UAV(u0)),
DescriptorTable(Sampler(s0)),
DescriptorTable(SRV(t8, numDescriptors = unbounded))`
	sig := Suggest(u, V11)
	if sig.String() != want || len(sig.Validate()) != 0 || checkShader(sig, u) != "" {
		t.Errorf("got %s\n%v\n%s", sig, sig.Validate(), checkShader(sig, u))
	}
}
