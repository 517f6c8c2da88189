package signature_test

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/target"
)

// packings gives the inputs of a pixel shader, and the register and first column
// of each under the two packings.
var packings = []struct{ inputs, stable, optimized string }{
	{"float a : A, float4 b : B, float3 c : C", "0.0 1.0 0.1", "1.3 0.0 1.0"},
	{"float a : A, nointerpolation float b : B, float c : C", "0.0 1.0 0.1", "1.0 0.0 1.1"},
	{"float a[2] : A, float2 b : B, float c[3] : C", "0.0 0.1 0.3", "0.1 0.2 0.0"},
	{"bool a : SV_IsFrontFace, uint b : B, uint c : SV_ViewportArrayIndex", "0.0 1.0 1.1", "0.2 0.0 0.1"},
	{"uint a[2] : A, uint b : SV_PrimitiveID", "0.0 2.0", "0.0 2.0"},
	{"float a : SV_ClipDistance, float b : B, float2 c : SV_CullDistance", "0.0 1.0 0.1", "0.3 0.0 0.1"},
	{"float a : A, float b[2] : SV_ClipDistance, float3 c : SV_CullDistance", "0.0 1.0 1.1", "0.0 1.0 1.1"},
	{"float a : A, uint b : SV_SampleIndex, half c : C, float d : D", "0.0 -1.-1 1.0 0.1", "0.0 -1.-1 1.0 0.1"},
}

func TestPacking(t *testing.T) {
	for _, test := range packings {
		for flag, want := range map[string]string{"-pack-prefix-stable": test.stable, "-pack-optimized": test.optimized} {
			source := "float main(" + test.inputs + ") : SV_Target { return 0; }"
			var places []string
			for _, e := range samples.Compile(t, source, "-T ps_6_2 -enable-16bit-types "+flag).Shader.Entries[0].Inputs {
				places = append(places, fmt.Sprintf("%d.%d", e.StartRow, e.StartCol))
			}
			if got := strings.Join(places, " "); got != want {
				t.Errorf("%s with %s: %s, want %s", test.inputs, flag, got, want)
			}
		}
	}
}

func randomElements(t *rapid.T) []*abi.Element {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) *abi.Element {
		return &abi.Element{
			System:        rapid.SampledFrom([]abi.SystemValue{abi.Arbitrary, abi.Arbitrary, abi.SVClipDistance, abi.SVPrimitiveID}).Draw(t, "system"),
			Rows:          rapid.Uint8Range(1, 2).Draw(t, "rows"),
			Cols:          rapid.Uint8Range(1, 4).Draw(t, "cols"),
			Interpolation: rapid.SampledFrom([]abi.Interpolation{abi.Constant, abi.Linear}).Draw(t, "interpolation"),
		}
	}), 1, 40).Draw(t, "elements")
}

func TestPackedElementsNeverClash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entry := &abi.Entry{Stage: target.Pixel, Inputs: randomElements(t)}
		signature.Pack(entry, rapid.SampledFrom([]abi.Packing{abi.PackPrefixStable, abi.PackOptimized}).Draw(t, "packing"), false)
		var taken [signature.MaxRows]uint8
		var modes [signature.MaxRows]abi.Interpolation
		for _, e := range entry.Inputs {
			mask, _ := signature.Masks(e, signature.Read)
			for row := e.StartRow; e.Allocated() && row < e.StartRow+int32(e.Rows); row++ {
				if bits.OnesCount8(mask) != int(e.Cols) || taken[row]&mask != 0 || taken[row] != 0 && modes[row] != e.Interpolation {
					t.Fatalf("%+v clashes in register %d", e, row)
				}
				taken[row], modes[row] = taken[row]|mask, e.Interpolation
			}
		}
	})
}

func TestLaterElementsMoveNoEarlierOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := randomElements(t)
		signature.Pack(&abi.Entry{Stage: target.Pixel, Inputs: all}, abi.PackPrefixStable, false)
		var prefix []*abi.Element
		for _, e := range all[:rapid.IntRange(1, len(all)).Draw(t, "prefix")] {
			prefix = append(prefix, new(*e))
		}
		signature.Pack(&abi.Entry{Stage: target.Pixel, Inputs: prefix}, abi.PackPrefixStable, false)
		if diff := cmp.Diff(all[:len(prefix)], prefix); diff != "" {
			t.Fatal(diff)
		}
	})
}

func part(t testing.TB, binary []byte, name container.FourCC) []byte {
	c, err := container.Read(binary)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := c.Part(name)
	return data
}

func TestDependencies(t *testing.T) {
	// The result lists, for each of the four components of a, the outputs that it affects.
	tests := []struct {
		body string
		want []uint32
	}{
		{"r = a.wzyx;", []uint32{8, 4, 2, 1}},
		{"[branch] if (a.x > 0) r.y = a.z; r.w = a.w;", []uint32{2, 0, 2, 8}},
		{"[branch] if (a.x > 0) r.y = 1; else r.y = 2;", []uint32{2, 0, 0, 0}},
		{"[loop] for (float i = 0; i < a.x; i++) { r.x = r.y; r.y = r.z; r.z = a.w; }", []uint32{7, 0, 0, 7}},
		{"float t[3] = {a.x, 0, 0}; t[(int)a.y] = 1; r.z = t[(int)a.z];", []uint32{4, 4, 4, 0}},
		{"[branch] if (a.x > 0) discard; r.x = a.y;", []uint32{0, 1, 0, 0}},
		{"r.y = twice(a.z);", []uint32{0, 0, 2, 0}},
	}
	for _, test := range tests {
		source := "[noinline] float twice(float x) { return 2 * x; } float4 main(float4 a : A) : SV_Target { float4 r = 0; " + test.body + " return r; }"
		state, err := psv.Decode(part(t, samples.Compile(t, source, "-T ps_6_0").Binary, container.PipelineState), target.Pixel)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(test.want, state.InputsToOutputs[0]); diff != "" {
			t.Errorf("%s\n%s", test.body, diff)
		}
	}
}

func TestPatchConstantsDependOnInputsThroughControlPoints(t *testing.T) {
	state, err := psv.Decode(part(t, samples.Stage(t, "hs_6_1", "").Binary, container.PipelineState), target.Hull)
	if err != nil {
		t.Fatal(err)
	}
	// The first edge, in 0.w, comes from uv.x, in 1.x. The inside factor, in 3.x, is the view.
	if diff := cmp.Diff([][]uint32{{0, 0, 0, 0, 1 << 3, 0, 0, 0}, {1 << 12}}, [][]uint32{state.InputsToPatch, state.ViewToPatch}); diff != "" {
		t.Error(diff)
	}
}

func FuzzDecode(f *testing.F) {
	for _, binary := range samples.Containers(f) {
		f.Add(part(f, binary, container.Outputs))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		parameters, err := signature.Decode("OSG1", data)
		if err != nil {
			return
		}
		again, err := signature.Decode("OSG1", signature.Encode(parameters))
		if diff := cmp.Diff(parameters, again); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}
