package pipeline

import (
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const shader = "Shaders: [{Stage: Compute, Entry: main}]\n"

const example = shader + `Buffers:
  - {Name: A, Format: Float32, Channels: 2, Data: [1.5, -0.0,, inf, 0x1.8p1, 1e-7, nan]}
  - {Name: "b: c", Format: Int16, Stride: 4, ArraySize: 2, FillSize: 4, FillValue: -3}
  - {Name: Long, Format: Hex32, FillSize: 32, FillValue: 0xDEADBEEF, OutputProps: {Width: 4, Height: 2, Depth: 1}}
Samplers: [{Name: S, Address: Mirror}]
DescriptorSets:
  - Resources:
    - {Name: "b: c", Kind: RWStructuredBuffer, HasCounter: true, DirectXBinding: {Register: 1, Space: 2}}
    - {Name: Long, Kind: Texture2D, HeapIndex: 3}
    - {Name: S, Kind: Sampler, HeapIndex: 0}
PushConstants: [{Stage: Compute, Values: [{Format: UInt16, Offset: 2, Data: [7]}]}]
`

func TestPrint(t *testing.T) {
	const want = `---
Buffers:
  - Name:            A
    Format:          Float32
    Channels:        2
    Data:            [ 1.5, -0, inf, 3, 1e-07, nan ]
    OutputProps:
      Height:          0
      Width:           0
      Depth:           0
  - Name:            "b: c"
    Format:          Int16
    Stride:          4
    ArraySize:       2
    Counters:        [ 0, 0 ]
    Data:
      - [ -3, -3 ]
      - [ -3, -3 ]
    OutputProps:
      Height:          0
      Width:           0
      Depth:           0
  - Name:            Long
    Format:          Hex32
    Data:            [ 0xDEADBEEF, 0xDEADBEEF, 0xDEADBEEF, 0xDEADBEEF,
                       0xDEADBEEF, 0xDEADBEEF, 0xDEADBEEF, 0xDEADBEEF ]
    OutputProps:
      Height:          2
      Width:           4
      Depth:           1
...
`
	for _, text := range []string{example, "\ufeff" + strings.ReplaceAll(example, "\n", "\r\n")} {
		p, err := Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		if err := p.Print(&got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Error(diff)
		}
		if diff := cmp.Diff([]byte{0, 0, 7, 0}, p.PushConstants[0].Data); diff != "" {
			t.Error(diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	const buffer = shader + "Buffers: [{Name: A, Format: UInt32, FillSize: 8}]\n"
	for text, want := range map[string]string{
		"":                           "one shader",
		"Shaders: [{Stage: Vertex}]": "Compute",
		shader + "Bufers: []":        "line 2",
		shader + "Buffers: [~]":      "empty items",
		shader + "Buffers: [{Name: A, Format: Float, Data: []}]":                             `line 2: "Float" is not one of Hex8,`,
		shader + "Buffers: [{Name: A, Format: UInt16, Data: [65536]}]":                       `line 2: "65536" is not a number of format 'UInt16'`,
		shader + "Buffers: [{Name: A, Format: UInt32}]":                                      "'Data' must be a list",
		shader + "Buffers: [{Name: A, Format: UInt32, ArraySize: 2, Data: [[1], [1, 2]]}]":   "differ in length",
		shader + "Buffers: [{Name: A, Format: UInt32, FillSize: 4000000000}]":                "limited to",
		shader + "DispatchParameters: {DispatchGroupCount: [1, 70000, 1]}":                   "limited to 65535",
		buffer + "DescriptorSets: [{Resources: [{Name: B, Kind: Buffer, HeapIndex: 0}]}]":    `no buffer is named "B"`,
		buffer + "DescriptorSets: [{Resources: [{Name: A, Kind: Buffer}]}]":                  "exactly one of",
		buffer + "DescriptorSets: [{Resources: [{Name: A, Kind: RWSampler}]}]":               "no resource kind",
		buffer + "DescriptorSets: [{Resources: [{Name: A, Kind: Texture2D, HeapIndex: 0}]}]": "'OutputProps' must give",
		buffer + "Results: [{Result: R, Rule: BufferFloatULP, Actual: A, Expected: A}]":      "floating-point format",
		buffer + "RuntimeSettings: {DirectX: {RootParameters: [{Kind: DescriptorTable}]}}":   "0 descriptor sets",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}

func TestRules(t *testing.T) {
	for _, test := range []struct{ format, rule, actual, expected, want string }{
		{"Int32", "BufferExact", "1, -2", "1, -2", ""},
		{"Int32", "BufferExact", "1, -2, 5", "1, 2, 4", "A[1] is -2 (0xfffffffe), expected 2 (0x2)"},
		{"Int32", "BufferExact", "1", "1, 2", "1 x 4 bytes"},
		{"Float32", "BufferExact", "0", "-0", "A[0]"},
		{"Float32", "BufferFloatULP, ULPT: 0", "0, nan, 0", "-0, -nan, 1e-40", ""},
		{"Float32", "BufferFloatULP, ULPT: 0, DenormMode: Preserve", "0", "1e-40", "A[0]"},
		{"Float32", "BufferFloatULP, ULPT: 2", "1.0000002", "1", ""},
		{"Float32", "BufferFloatULP, ULPT: 2", "1.0000004", "1", "A[0]"},
		{"Float32", "BufferFloatULP, ULPT: 0, ZeroTolerance: 0.01", "0.001", "-0.001", ""},
		{"Float16", "BufferFloatULP, ULPT: 2", "0x8001", "0x0001", ""},
		{"Float64", "BufferFloatEpsilon, Epsilon: 0.5", "1.4, inf", "1, inf", ""},
		{"Float64", "BufferFloatEpsilon, Epsilon: 0.5", "nan", "1", "A[0]"},
	} {
		p, err := Parse([]byte(shader + "Buffers:\n- {Name: A, Format: " + test.format + ", Data: [" + test.actual + "]}\n- {Name: E, Format: " +
			test.format + ", Data: [" + test.expected + "]}\nResults: [{Result: R, Actual: A, Expected: E, Rule: " + test.rule + "}]"))
		if err != nil {
			t.Fatal(err)
		}
		if err := p.Check(); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(example))
	f.Add([]byte(shader + "Buffers: [{Name: A, Format: Float16, Data: [1]}]\nResults: [{Rule: BufferFloatULP, Actual: A, Expected: A}]"))
	f.Fuzz(func(t *testing.T, text []byte) {
		p, err := Parse(text)
		if err != nil {
			return
		}
		_ = p.Check() // it may fail, but not panic
		if err := p.Print(io.Discard); err != nil {
			t.Error(err)
		}
	})
}
