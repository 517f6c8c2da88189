package reflection_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/dxil/reflection"
	"github.com/hlslc/hlslc/internal/samples"
)

func ExampleRead() {
	const source = `cbuffer Frame : register(b2) { float3 eye; float2 jitter; };
		float main() : SV_Target { return jitter.x; }`
	result, err := compiler.Compile(context.Background(), compiler.Options{File: "a.hlsl", Source: []byte(source), Profile: "ps_6_0"})
	if err != nil {
		panic(err)
	}
	r, err := reflection.Read(result.Binary)
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Bindings[0].Name, r.Bindings[0].Register, r.Buffers[0].Size)
	for _, v := range r.Buffers[0].Variables {
		fmt.Println(v.Type.Name, v.Name, v.Offset, v.Used)
	}
	// Output:
	// Frame 2 32
	// float3 eye 0 false
	// float2 jitter 16 true
}

func read(t *testing.T, profile, flags string) *reflection.Reflection {
	t.Helper()
	r, err := reflection.Read(samples.Stage(t, profile, flags).Binary)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestBindings(t *testing.T) {
	const unknown = "D3D_SRV_DIMENSION_UNKNOWN"
	want := []reflection.Binding{
		{Name: "Frame", Type: "D3D_SIT_CBUFFER", Count: 1, Dimension: unknown, Flags: 1},
		{Name: "linearClamp", Type: "D3D_SIT_SAMPLER", Count: 1, Dimension: unknown},
		{Name: "lights", Type: "D3D_SIT_STRUCTURED", Count: 1, ReturnType: "D3D_RETURN_TYPE_MIXED", Dimension: "D3D_SRV_DIMENSION_BUFFER", Samples: 40},
		{Name: "albedo", Type: "D3D_SIT_TEXTURE", ID: 1, Space: 1, ReturnType: "D3D_RETURN_TYPE_FLOAT",
			Dimension: "D3D_SRV_DIMENSION_TEXTURE2D", Samples: 0xFFFFFFFF, Flags: 8},
	}
	if diff := cmp.Diff(want, read(t, "ps_6_0", "").Bindings); diff != "" {
		t.Error(diff)
	}
	for i := range want {
		want[i].Name = ""
	}
	if stripped := read(t, "ps_6_0", "-Qstrip_reflect"); !stripped.Stripped || !cmp.Equal(want, stripped.Bindings) {
		t.Errorf("stripped: %+v", stripped)
	}
}

func TestMembers(t *testing.T) {
	var got []string
	var list func(prefix string, members []reflection.Member)
	list = func(prefix string, members []reflection.Member) {
		for _, m := range members {
			got = append(got, fmt.Sprintf("%s%s %d %s %dx%d", prefix, m.Name, m.Offset, m.Type.Class, m.Type.Rows, m.Type.Columns))
			list(prefix+"  ", m.Type.Members)
		}
	}
	list("", read(t, "ps_6_0", "").Buffers[1].Variables[0].Type.Members)
	want := []string{"direction 0 D3D_SVC_VECTOR 1x3", " 12 D3D_SVC_SCALAR 1x1",
		"  kind 0 D3D_SVC_BIT_FIELD 1x3", "  shadow 3 D3D_SVC_BIT_FIELD 1x5", "cone 16 D3D_SVC_MATRIX_ROWS 2x3"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestStageProperties(t *testing.T) {
	hull := read(t, "hs_6_1", "")
	got := fmt.Sprint(hull.InputPrimitive, " ", hull.OutputPrimitive, " ", hull.PatchConstants[3].SystemValue, " ", hull.Requires)
	if want := "D3D_PRIMITIVE_3_CONTROL_POINT_PATCH D3D_TESSELLATOR_OUTPUT_TRIANGLE_CW D3D_NAME_FINAL_TRI_INSIDE_TESSFACTOR [ViewID]"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
	library := read(t, "lib_6_8", "")
	miss := library.Functions[0]
	if miss.Name != "miss" || library.Bindings[miss.Bindings[0]].Name != "lights" || library.Buffers[miss.Buffers[0]].Size != 40 {
		t.Errorf("%+v", miss)
	}
}
