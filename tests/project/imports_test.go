package project

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/tests/lit"
)

const (
	module = "github.com/hlslc/hlslc"
	root   = "../.."
)

const (
	base  = "target abi frontend/source frontend/diag "
	front = base + "frontend rootsig sema "
)

// allowed says what each package, with those below it, may import besides
// itself and those below it. The longest name that fits a package decides.
var allowed = map[string]string{
	"target":              "",
	"abi":                 "target frontend/source",
	"frontend":            "target",
	"rootsig":             base,
	"sema":                front,
	"ir":                  base,
	"runtime":             front + "ir",
	"codegen":             front + "ir runtime",
	"codegen/llvm":        base + "ir rootsig dxil/op dxil/resource",
	"dxil":                base + "rootsig",
	"dxil/lower":          base + "rootsig dxil ir",
	"spirv":               base + "ir",
	"compiler":            front + "ir codegen dxil spirv internal",
	"interp":              base + "dxil rootsig",
	"lsp":                 front + "compiler",
	"internal/atomicfile": "",
	"internal/samples":    "compiler",
	"tests/lit":           "",
}

// unrestricted names the packages at the top, which nothing imports but each other.
const unrestricted = "cmd tests inspect examples editors scratch"

func within(pkg, parent string) bool { return strings.HasPrefix(pkg+"/", parent+"/") }

func withinAny(pkg, parents string) bool {
	return slices.ContainsFunc(strings.Fields(parents), func(parent string) bool { return within(pkg, parent) })
}

func run(t *testing.T, dir string, env []string, args ...string) string {
	t.Helper()
	check(t, lit.DependOn(root))
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, append(cmd.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

func TestImportsGoOneWay(t *testing.T) {
	for line := range strings.Lines(run(t, root, nil, "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		names := strings.Fields(line)
		pkg, rule := strings.TrimPrefix(names[0], module+"/"), ""
		for name := range allowed {
			if within(pkg, name) && len(name) > len(rule) {
				rule = name
			}
		}
		if rule == "" {
			if !withinAny(pkg, unrestricted) {
				t.Errorf("%s has no rule", pkg)
			}
			continue
		}
		for _, name := range names[1:] {
			name, ours := strings.CutPrefix(name, module+"/")
			if ours && (!withinAny(name, rule+" "+allowed[rule]) || within(name, "dxil/lower") && !withinAny(pkg, "compiler dxil/lower")) {
				t.Errorf("%s may not import %s", pkg, name)
			}
		}
	}
}

// Start-up is most of a small compile, and these packages do work at start-up.
func TestCompilerLinksNothingHeavy(t *testing.T) {
	const heavy = "net crypto text/template html os/exec runtime/cgo go.yaml.in github.com/tliron golang.org/x/text"
	for name := range strings.FieldsSeq(run(t, root, nil, "go", "list", "-deps", "./cmd/hlslc")) {
		if withinAny(name, heavy) {
			t.Errorf("hlslc links %s", name)
		}
	}
}
