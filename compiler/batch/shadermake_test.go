package batch

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const sampleConfig = `// comment
a.hlsl -T cs -D B={0,1} -DA
#ifdef FAST
#if 0
never.hlsl -T cs
#else
../p\b.hlsl -T vs -E {main,alt} -m 6_0 -O0 -s _x // comment
#endif
#else
slow.hlsl -T ps
#endif
p/c.hlsl --profile=ps -o sub
`

func TestConfig(t *testing.T) {
	config := Config{OutputDir: "out", BinaryBlob: true, Defines: []string{"FAST=1"}, Flags: []string{"-Zpr"}}
	targets, err := config.Read("src/s.cfg", "\ufeff"+strings.ReplaceAll(sampleConfig, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, target := range targets {
		for i, args := range target.Commands {
			got = append(got, target.Origin+" "+target.Blob.Path+" ["+target.Blob.Keys[i]+"] "+strings.Join(args, " "))
		}
	}
	want := []string{
		"src/s.cfg:2 out/a.dxil [A B=0] -T cs_6_5 -E main -O3 -enable-16bit-types -D FAST=1 -D B=0 -D A -Zpr src/a.hlsl",
		"src/s.cfg:2 out/a.dxil [A B=1] -T cs_6_5 -E main -O3 -enable-16bit-types -D FAST=1 -D B=1 -D A -Zpr src/a.hlsl",
		"src/s.cfg:7 out/p/b_x.dxil [] -T vs_6_0 -E main -O0 -D FAST=1 -Zpr p/b.hlsl",
		"src/s.cfg:7 out/p/b_alt_x.dxil [] -T vs_6_0 -E alt -O0 -D FAST=1 -Zpr p/b.hlsl",
		"src/s.cfg:12 out/sub/c.dxil [] -T ps_6_5 -E main -O3 -enable-16bit-types -D FAST=1 -Zpr src/p/c.hlsl",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestConfigErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a -T cs -D X={0,1":       "s:1: '{' is not closed",
		"\na":                     "s:2: -T is missing",
		"a -T cs_6_0":             "bare stage",
		"a -T cs -x":              "unknown option -x",
		"a -T":                    "-T needs a value",
		"a -T {vs,ps}":            "also made by s:1",
		"#if 1\n#else\n#else":     "s:3: #else has no #if",
		"#endif":                  "#endif has no #if",
		"#if 1\n":                 "s:1: #endif is missing",
		"#if X":                   "unknown directive",
		strings.Repeat("{a}", 65): "more than 64",
	} {
		if _, err := new(Config).Read("s", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sampleConfig)
	f.Fuzz(func(t *testing.T, text string) {
		config := Config{BinaryBlob: true, Header: true}
		targets, _ := config.Read("s", text)
		listed, _ := ReadList("s", text)
		for _, target := range append(targets, listed...) {
			if len(target.Commands) == 0 || target.Blob != nil && len(target.Blob.Keys) != len(target.Commands) {
				t.Fatalf("%+v", target)
			}
		}
	})
}
