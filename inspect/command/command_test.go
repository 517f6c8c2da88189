package command

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/dxil/pdb"
	"github.com/hlslc/hlslc/internal/samples"
)

func dump(arguments string, stdin []byte) (status int, output string) {
	var text bytes.Buffer
	return Main(strings.Fields(arguments), bytes.NewReader(stdin), &text, &text), text.String()
}

func TestArgumentsAndStatuses(t *testing.T) {
	pixel := samples.Stage(t, "ps_6_0", "").Binary
	source := []byte("float f; float main() : SV_Target { return VALUE; }")
	tests := []struct {
		arguments string
		stdin     []byte
		status    int
		want      string
	}{
		{"help", nil, 0, "-lossless"},
		{"", nil, 1, "no view is named"},
		{"dance -", nil, 1, `unknown view "dance"`},
		{"layout - -lang go -package gfx", pixel, 0, "package gfx"},
		{"layout -lang=rust -", pixel, 1, "use c or go"},
		{"layout -T ps_6_0 -DVALUE=f -Qstrip_reflect -lang c -", source, 0, "struct Globals"},
		{"layout -", samples.Stage(t, "ps_6_0", "-Qstrip_reflect").Binary, 1, "stripped"},
		{"reflect -T ps_6_0 -", source, 5, "undeclared identifier 'VALUE'"},
		{"reflect -", source, 1, "give its profile with -T"},
		{"reflect -", pixel[:100], 1, "truncated"},
		{"rootsig -", pixel, 0, "RootConstants("},
		{"rootsig -", samples.Stage(t, "lib_6_8", "").Binary, 0, "SRV(t0)"},
		{"rootsig -suggest -", samples.Stage(t, "cs_6_6", "").Binary, 0, "UAV(u0)"},
		{"source -file sample.hlsl -", samples.Stage(t, "cs_6_6", "-Zi -Qembed_debug").Binary, 0, "struct Light"},
		{"link -", pixel, 1, "two containers"},
	}
	for _, test := range tests {
		if status, output := dump(test.arguments, test.stdin); status != test.status || !strings.Contains(output, test.want) {
			t.Errorf("%s: status %d, want %d and %q in:\n%s", test.arguments, status, test.status, test.want, output)
		}
	}
}

func TestExtractionStaysInItsFolder(t *testing.T) {
	parent := t.TempDir()
	folder := filepath.Join(parent, "out")
	for name, want := range map[string]string{
		"a/b.h": "a/b.h", "../../up.h": "__/__/up.h", "/abs/c.h": "abs/c.h", `C:\src\..\d.h`: "C_/d.h", "": "__",
	} {
		_, err := extract([]pdb.File{{Name: name, Text: "text"}}, filepath.Join(folder, strconv.Itoa(len(name))))
		if text, _ := os.ReadFile(filepath.Join(folder, strconv.Itoa(len(name)), want)); err != nil || string(text) != "text" {
			t.Errorf("%q is not at %s: %v", name, want, err)
		}
	}
	if os.Symlink(parent, filepath.Join(folder, "link")) == nil {
		if _, err := extract([]pdb.File{{Name: "link/escaped.h"}}, folder); err == nil {
			t.Error("a file went through a link")
		}
	}
	if entries, _ := os.ReadDir(parent); len(entries) != 1 {
		t.Errorf("outside the folder: %v", entries)
	}
	if _, err := extract([]pdb.File{{Name: "/x.h", Text: "one"}, {Name: "x.h", Text: "two"}}, folder); err == nil {
		t.Error("one file replaced another")
	}
}

// FuzzViews gives any bytes to each view that reads a container.
func FuzzViews(f *testing.F) {
	for _, data := range samples.Containers(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, view := range []string{"resources -annotations", "reflect", "layout", "layout -lang c", "layout -lang go", "rootsig", "rootsig -suggest"} {
			if status, output := dump(view+" -", data); status != 0 && !strings.HasPrefix(output, "hlsl-dump: -: ") {
				t.Fatalf("%s: status %d: %s", view, status, output)
			}
		}
	})
}
