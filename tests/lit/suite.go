package lit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

const module = "github.com/hlslc/hlslc"

// ownTools maps the project's programs to their packages.
var ownTools = map[string]string{
	"hlslc":      "/cmd/hlslc",
	"hlsl-build": "/cmd/hlsl-build",
	"hlsl-dump":  "/cmd/hlsl-dump",
	"hlsl-lsp":   "/cmd/hlsl-lsp",
	"hlsl-run":   "/cmd/hlsl-run",
	"vulkanrun":  "/tests/vulkanrun",
}

// outsideTools maps each outside program's substitution, which is also its
// feature, to its name on PATH.
var outsideTools = map[string]string{
	"cc":        "cc",
	"clang":     "clang-22",
	"cmake":     "cmake",
	"dxa":       "dxa",
	"dxc":       "dxc",
	"dxv":       "dxv",
	"go":        "go",
	"ninja":     "ninja",
	"obj2yaml":  "obj2yaml-22",
	"opt":       "opt-22",
	"spirv-dis": "spirv-dis",
	"spirv-val": "spirv-val",
	"yaml2obj":  "yaml2obj-22",
}

// Suite runs tests. It builds each of the project's programs once, when a test
// first needs it, from the module that holds the working folder.
type Suite struct {
	scratch string
	tools   map[string]func() (string, error)
}

// NewSuite returns a suite that keeps its files in the scratch folder.
func NewSuite(scratch string) *Suite {
	s := &Suite{scratch: scratch, tools: map[string]func() (string, error){}}
	for name, pkg := range ownTools {
		s.tools[name] = sync.OnceValues(func() (string, error) { return s.build(name, module+pkg) })
	}
	for name, program := range outsideTools {
		s.tools[name] = sync.OnceValues(func() (string, error) { return exec.LookPath(program) })
	}
	return s
}

// Tool returns the path of the program that %name stands for.
func (s *Suite) Tool(name string) (string, error) {
	if find, ok := s.tools[name]; ok {
		return find()
	}
	return "", fmt.Errorf("unknown substitution %%%s", name)
}

func (s *Suite) build(name, pkg string) (string, error) {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	path := filepath.Join(s.scratch, name)
	if out, err := exec.Command("go", "build", "-o", path, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, out)
	}
	return path, nil
}

func (s *Suite) has(feature string) (bool, error) {
	switch {
	case outsideTools[feature] != "":
		_, err := s.Tool(feature)
		return err == nil, nil
	case feature == "vulkan":
		return os.Getenv("VK_DRIVER_FILES") != "", nil
	case slices.Contains([]string{"linux", "darwin", "windows"}, feature):
		return feature == runtime.GOOS, nil
	}
	return false, fmt.Errorf("unknown feature %q", feature)
}
