package generate_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/compare"
	"github.com/hlslc/hlslc/tests/generate"
)

var (
	first = flag.Uint64("first", 0, "the first seed")
	count = flag.Uint64("programs", 40, "the number of programs")
	dxc   = flag.String("dxc", "", "compare with this dxc, and not with -Od")
	keep  = flag.String("keep", "", "write each program that fails to this folder")
)

func TestProgramsDependOnlyOnTheirSeeds(t *testing.T) {
	if a, b := generate.Program(1), generate.Program(2); a != generate.Program(1) || a == b {
		t.Error("a seed does not name one program of its own")
	}
}

// TestOptimisingKeepsResults runs each program as compiled with and without the
// optional passes, which must not change a word.
func TestOptimisingKeepsResults(t *testing.T) {
	for seed := *first; seed < *first+*count; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			source := []byte(generate.Program(seed))
			t.Cleanup(func() {
				if t.Failed() && *keep != "" {
					write(t, filepath.Join(*keep, fmt.Sprint(seed, ".hlsl")), source)
				}
			})
			report, err := compare.Shaders(open(t, reference(t, source)), open(t, compile(t, source, compiler.O3)), compare.Options{Seeds: 3})
			switch {
			case err != nil:
				t.Error(err)
			case report.Difference != nil:
				t.Errorf("%+v", *report.Difference)
			case report.Values < generate.Threads || report.Undefined > 0:
				t.Errorf("%d outputs were compared, and %d are undefined", report.Values, report.Undefined)
			}
		})
	}
}

func compile(t *testing.T, source []byte, level compiler.Level) []byte {
	t.Helper()
	result, err := compiler.Compile(t.Context(), compiler.Options{File: "random.hlsl", Source: source, Profile: "cs_6_6", Native16: true, Optimize: level})
	if err != nil {
		t.Fatal(err)
	}
	return result.Binary
}

func reference(t *testing.T, source []byte) []byte {
	t.Helper()
	if *dxc == "" {
		return compile(t, source, compiler.Od)
	}
	file := filepath.Join(t.TempDir(), "random")
	write(t, file+".hlsl", source)
	if messages, err := exec.CommandContext(t.Context(), *dxc, "-T", "cs_6_6", "-enable-16bit-types", file+".hlsl", "-Fo", file).CombinedOutput(); err != nil {
		t.Skipf("dxc: %v\n%s", err, messages)
	}
	container, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return container
}

func open(t *testing.T, container []byte) *interp.Shader {
	t.Helper()
	shader, err := interp.Open(container)
	if err != nil {
		t.Fatal(err)
	}
	return shader
}

func write(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
}
