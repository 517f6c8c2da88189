package project

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/tests/lit"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	shellBlock = regexp.MustCompile("(?s)```sh\r?\n(.*?)```")
	ourCommand = regexp.MustCompile(`(?m)^(?:(hlslc|hlsl-build|hlsl-dump|hlsl-run)|go run \./cmd/(hlslc|hlsl-build|hlsl-dump|hlsl-run)|(echo)) (.*?)(?:\s+#.*)?\r?$`)
)

func pages(t *testing.T) []string {
	docs, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	check(t, err)
	top, err := filepath.Glob(filepath.Join(root, "*.md"))
	check(t, err)
	return append(docs, top...)
}

// TestManual runs the project's commands in each page's sh blocks, in order, in a
// folder that holds a copy of the examples.
func TestManual(t *testing.T) {
	base, err := filepath.Abs(root)
	check(t, err)
	check(t, lit.DependOn(root))
	suite := lit.NewSuite(t.TempDir())
	for _, page := range pages(t) {
		text, err := os.ReadFile(page)
		check(t, err)
		var script strings.Builder
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			for _, m := range ourCommand.FindAllStringSubmatch(block[1], -1) {
				if m[3] == "" {
					m[3] = "%" + m[1] + m[2]
				}
				script.WriteString("RUN: " + m[3] + " " + strings.ReplaceAll(m[4], "%", "%%") + "\n")
			}
		}
		if script.Len() == 0 {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			test := filepath.Join(t.TempDir(), "page.lit")
			check(t, os.WriteFile(test, []byte("RUN: cp '"+filepath.Join(base, "examples")+"' examples\n"+script.String()), 0o666))
			if result := suite.Run(test); result.Status != lit.Passed {
				t.Error(result.Detail)
			}
		})
	}
}

func TestManualLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]*)?\)`)
	for _, page := range pages(t) {
		text, err := os.ReadFile(page)
		check(t, err)
		for _, m := range link.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), m[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
