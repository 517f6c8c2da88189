package project

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
}

// TestRelease unpacks this host's archive outside the checkout, and uses it.
func TestRelease(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the release script runs on Linux and macOS")
	}
	need(t, "bash", "git", "tar", "shasum")
	dir, name := t.TempDir(), "hlslc-9.8.7-"+runtime.GOOS+"-"+runtime.GOARCH
	// Without -trimpath and the profile, the packages that are already built serve.
	run(t, root, []string{"RELEASE_BUILD_FLAGS="}, "bash", "scripts/release", "9.8.7", dir, runtime.GOOS+"/"+runtime.GOARCH)
	run(t, dir, nil, "shasum", "-c", "SHA256SUMS")
	run(t, dir, nil, "tar", "xzf", name+".tar.gz")
	dir = filepath.Join(dir, name)
	if got := run(t, dir, nil, filepath.Join(dir, "bin/hlslc"), "--version"); got != "hlslc 9.8.7\n" {
		t.Errorf("the version is %q", got)
	}
	run(t, dir, nil, filepath.Join(dir, "bin/hlsl-build"), "-c", "examples/shaders.cfg", "-o", "out")
	if got := run(t, dir, nil, filepath.Join(dir, "bin/hlsl-dump"), "rootsig", "out/reduce.dxil"); !strings.Contains(got, "UAV(u0)") {
		t.Errorf("the root signature is %q", got)
	}
}

const client = `package main

import (
	"context"
	"fmt"

	"` + module + `/compiler"
)

func main() {
	source := []byte("float4 main() : SV_Target { return 1; }")
	result, err := compiler.Compile(context.Background(), compiler.Options{File: "a.hlsl", Source: source, Profile: "ps_6_0"})
	fmt.Printf("%.4s %v", result.Binary, err)
}
`

// TestUseFromAnotherModule builds a program that requires this module.
func TestUseFromAnotherModule(t *testing.T) {
	base, err := filepath.Abs(root)
	check(t, err)
	dir := t.TempDir()
	ours, err := os.ReadFile(filepath.Join(base, "go.mod"))
	check(t, err)
	sums, err := os.ReadFile(filepath.Join(base, "go.sum"))
	check(t, err)
	mod := strings.Replace(string(ours), module, "client", 1) + fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, base)
	for name, text := range map[string]string{"go.mod": mod, "go.sum": string(sums), "main.go": client} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	if got := run(t, dir, nil, "go", "run", "."); got != "DXBC <nil>" {
		t.Errorf("got %q", got)
	}
}
