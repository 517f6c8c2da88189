package hostlayout_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/reflection"
	"github.com/hlslc/hlslc/inspect/hostlayout"
	"github.com/hlslc/hlslc/internal/samples"
)

// load returns the interface that the container of a pixel shader describes.
func load(t *testing.T, declarations, result, flags string) *abi.Shader {
	t.Helper()
	source := declarations + " float main() : SV_Target { return " + result + "; }"
	c, err := container.Read(samples.Compile(t, source, "-T ps_6_2 "+flags).Binary)
	if err != nil {
		t.Fatal(err)
	}
	p, err := reflection.Load(c)
	if err != nil {
		t.Fatal(err)
	}
	return p.Shader
}

func TestDraw(t *testing.T) {
	got, err := hostlayout.Draw(load(t, "cbuffer B : register(b1) { float3 eye; float2 a[6]; float after; };", "after", ""))
	const want = `cbuffer B : register(b1, space0): 112 bytes
     0 | eye                                           |...............|
    16 | a[0]                          |...............................|
    32 | a[1]                          |...............................|
     :  3 more rows: a[2] to [4]
    96 | a[5]                          | after         |...............|

  offset  size  type       name
  0       12    float3     eye
  16      88    float2[6]  a
  104     4     float      after
`
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

// checkGo type-checks the Go structs, and with them their assertions.
func checkGo(t rapid.TB, shader *abi.Shader) {
	text, err := hostlayout.Go(shader, "shader")
	if err != nil {
		t.Fatal(err)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "shader.go", text, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, arch := range []string{"amd64", "386"} {
		config := types.Config{Importer: importer.Default(), Sizes: types.SizesFor("gc", arch)}
		if _, err := config.Check("shader", files, []*ast.File{file}, nil); err != nil {
			t.Fatalf("%s: %v\n%s", arch, err, text)
		}
	}
}

const awkward = `
	struct Tail { double d; float f; };
	struct Base { half h; };
	struct Item : Base { float3 near; uint a : 3, b : 7; Tail tails[2]; float1x3 row; };
	cbuffer Frame { Tail t; float inTail; float3 dirs[2][2]; float inLast; Item item; row_major half3x3 m; bool far, Far; };
	cbuffer Placed { float2 second : packoffset(c9.z); float first : packoffset(c0.y); };
	StructuredBuffer<Item> items; StructuredBuffer<half3> halves; ConstantBuffer<Item> one;`

func TestHostStructsCompile(t *testing.T) {
	for _, flags := range []string{"", "-enable-16bit-types"} {
		shader := load(t, awkward, "inTail + first + items[0].h + halves[0].x + one.h", flags)
		checkGo(t, shader)
		header, err := hostlayout.C(shader)
		if err != nil || !strings.Contains(header, "offsetof(Frame, inTail) == 12") || !strings.Contains(header, "offsetof(Placed, second) == 152") {
			t.Fatalf("%v\n%s", err, header)
		}
		for compiler, language := range map[string]string{"cc": "-xc", "c++": "-xc++"} {
			if _, err := exec.LookPath(compiler); err != nil {
				continue
			}
			cmd := exec.Command(compiler, language, "-fsyntax-only", "-Wall", "-Werror", "-")
			cmd.Stdin = strings.NewReader(header)
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", compiler, err, output)
			}
		}
	}
}

func TestRandomLayoutsCompile(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		names := []string{"float", "half", "double", "bool", "float3", "half3", "double3", "float2x3", "half3x2", "double2x2", "row_major float3x1"}
		var source strings.Builder
		for i := range 3 {
			fmt.Fprintf(&source, "struct S%d {", i)
			for j := range rapid.IntRange(1, 3).Draw(r, "members") {
				dims := rapid.SampledFrom([]string{"", "", "[1]", "[2]"}).Draw(r, "dims")
				fmt.Fprintf(&source, " %s m%d%s;", rapid.SampledFrom(names).Draw(r, "type"), j, dims)
			}
			source.WriteString(" half last; };\n")
			names = append(names, fmt.Sprintf("S%d", i))
		}
		checkGo(r, load(t, source.String()+"ConstantBuffer<S2> c; StructuredBuffer<S1> s;", "c.last + s[0].last", "-enable-16bit-types"))
	})
}
