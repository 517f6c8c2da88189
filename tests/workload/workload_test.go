// Package workload times whole compiles of the three classes of shader, each of
// which is spent in different stages.
package workload

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/tests/generate"
)

type class struct {
	name, profile, entry string
	files                fstest.MapFS
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// engineShader includes a number of features, and shades with the first few.
func engineShader(t testing.TB, included, used int) fstest.MapFS {
	files := fstest.MapFS{"common.hlsli": {Data: []byte(read(t, "testdata/common.hlsli"))}}
	feature := read(t, "testdata/feature.hlsli")
	var includes, sum strings.Builder
	for i := range included {
		name := fmt.Sprintf("feature%d.hlsli", i)
		files[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(feature, "$", strconv.Itoa(i)))}
		fmt.Fprintf(&includes, "#include %q\n", name)
		if i < used {
			fmt.Fprintf(&sum, " + shade%d(P, N, uv)", i)
		}
	}
	files["main.hlsl"] = &fstest.MapFile{Data: []byte(includes.String() + `[RootSignature(SIGNATURE)]
float4 main(float3 P : POSITION, float3 N : NORMAL, float2 uv : TEXCOORD) : SV_Target { return 0` + sum.String() + "; }\n")}
	return files
}

func classes(t testing.TB) []class {
	small := fstest.MapFS{
		"main.hlsl":      {Data: []byte(read(t, "../../examples/mesh.hlsl"))},
		"lighting.hlsli": {Data: []byte(read(t, "../../examples/lighting.hlsli"))},
	}
	return []class{
		{"small", "vs_6_0", "vertex", small},
		{"header-heavy", "ps_6_0", "main", engineShader(t, 60, 1)},
		{"header-heavy-6.6", "ps_6_6", "main", engineShader(t, 25, 2)},
		{"large", "ps_6_6", "main", engineShader(t, 16, 16)},
		{"random", "cs_6_6", "main", fstest.MapFS{"main.hlsl": {Data: []byte(generate.Program(1))}}},
	}
}

// compile starts from nothing, as the command does.
func (c class) compile(t testing.TB) []byte {
	opts := compiler.Options{File: "main.hlsl", Profile: c.profile, Entry: c.entry, Native16: c.name == "random"}
	result, err := compiler.New(c.files).Compile(context.Background(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return result.Binary
}

func TestEachClassCompilesToTheSameBytesTwice(t *testing.T) {
	for _, c := range classes(t) {
		if first := c.compile(t); len(first) == 0 || string(first) != string(c.compile(t)) {
			t.Errorf("%s gave no container, or two different ones", c.name)
		}
	}
}

func BenchmarkClass(b *testing.B) {
	for _, c := range classes(b) {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.compile(b)
			}
		})
	}
}
