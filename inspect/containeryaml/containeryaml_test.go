package containeryaml_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/inspect/containeryaml"
	"github.com/hlslc/hlslc/internal/samples"
)

// roundTrip checks the lossless form of a container, if it has one.
func roundTrip(t *testing.T, data []byte) error {
	text, err := containeryaml.Dump(data, true)
	if err != nil {
		return err
	}
	if again, err := containeryaml.Assemble(text); err != nil || !bytes.Equal(again, data) {
		t.Fatalf("the bytes change: %v\n%s", err, text)
	}
	return nil
}

func TestLosslessRoundTrip(t *testing.T) {
	odd := container.Container{Parts: []container.Part{{Name: "\xFF:'\n", Data: []byte("odd")}, {Name: container.Features, Data: []byte("12345678 and more")}}}
	extra := [][]byte{append(odd.Bytes(), "trailer"...), samples.Stage(t, "gs_6_1", "-validator-version 1.6 -Zi -Qembed_debug").Binary}
	for _, data := range slices.Concat(samples.Containers(t), extra) {
		if err := roundTrip(t, data); err != nil {
			t.Error(err)
		}
	}
}

func asData(t *testing.T, text []byte) any {
	var data any
	if err := yaml.Unmarshal(text, &data); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLikeLLVM(t *testing.T) {
	obj2yaml, err := exec.LookPath("obj2yaml-22")
	if err != nil {
		t.Skip("obj2yaml-22 is not installed")
	}
	theirs := func(data []byte) []byte {
		path := filepath.Join(t.TempDir(), "a.dxo")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		text, err := exec.Command(obj2yaml, path).Output()
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for i, data := range samples.Containers(t) {
		want := theirs(data)
		ours, err := containeryaml.Dump(data, false)
		if err != nil {
			t.Fatal(err)
		}
		rebuilt, err := containeryaml.Assemble(want)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(asData(t, want), asData(t, ours)) + cmp.Diff(string(want), string(theirs(rebuilt))); diff != "" {
			t.Errorf("%s:\n%s", samples.Profiles[i], diff)
		}
	}
}

const header = "--- !dxcontainer\nHeader:\n  Hash: [ 0 ]\n  Version: { Major: 1, Minor: 0 }\n  PartCount: 1\nParts:\n"

func TestFaultsNameThePartAndTheLine(t *testing.T) {
	for parts, want := range map[string]string{
		"  - Name: STAT\n    Size: 4000000000\n":                                 "STAT part, line 7: Size is 4000000000, and the limit is",
		"  - Name: STAT\n    Size: -1\n":                                         `STAT part, line 8: "-1" is not a legal value of Size`,
		"  - Name: HASH\n    Hash: { IncludesSource: true }\n":                   "HASH part, line 8: the key Digest is missing",
		"  - Name: SFI0\n    Flags:\n      Doubles: true\n      Triples: true\n": `SFI0 part, line 10: unknown or repeated key "Triples"`,
		"  - Name: SFI0\n    Size: 2\n    Flags: { Doubles: true }\n":            "SFI0 part, line 7: Size is 2, but must be at least 8",
		"  - Name: ISG1\n    Signature: { Parameters: 3 }\n":                     "ISG1 part, line 8: expected a list",
		"  - Name: PSV0\n    PSVInfo:\n      Version: 4\n":                       `PSV0 part, line 9: "4" is not a legal value of Version`,
		"  - Name: TOOLONG\n":                                                    `line 7: "TOOLONG" is not a legal value of Name`,
		"  - Name: AAAA\n  - Name: BBBB\n":                                       "line 3: PartCount and PartOffsets must agree",
		"  - Name: [\n":                                                          "line 7",
	} {
		if _, err := containeryaml.Assemble([]byte(header + parts)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%sgives %v, want %s", parts, err, want)
		}
	}
}

func FuzzDump(f *testing.F) {
	for _, data := range samples.Containers(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { _ = roundTrip(t, data) })
}

func FuzzAssemble(f *testing.F) {
	for _, data := range samples.Containers(f) {
		c, _ := container.Read(data)
		c.Remove(container.DXIL)
		text, _ := containeryaml.Dump(c.Bytes(), false)
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if data, err := containeryaml.Assemble(text); err == nil {
			if _, err := container.Read(data); err != nil {
				t.Fatal(err)
			}
		}
	})
}
