package config

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

// load returns the settings of /p/src/fx/a.hlsl, given the files in /p/src and /p.
func load(near, far string) *Config {
	store := files.NewStore()
	store.Set("file:///p/src/fx/"+FileName, 1, text.New("{}"))
	store.Set("file:///p/src/"+FileName, 1, text.New(near))
	store.Set("file:///p/"+FileName, 1, text.New(far))
	store.Set("file:///"+FileName, 1, text.New(`{"hlsl.preprocessorDefinitions": {"TOP": 1}}`))
	return Load(store.Snapshot(), "/p/src/fx/a.hlsl")
}

func TestLayers(t *testing.T) {
	c := load(`{
		"hlsl.preprocessorDefinitions": {"A": "near", "ON": true}, /* comment */
		"hlsl.additionalIncludeDirectories": ["one", "..\\two"], "hlsl.entryPoint": "near",
		"hlsl.fileGroups": [
			{"files": ["*.hlsl"], "hlsl.entryPoint": "first", "hlsl.targetProfile": "ps_6_0"},
			{"files": ["**/fx/?.hlsl"], "hlsl.entryPoint": "last"},
			{"files": ["other/*"], "hlsl.entryPoint": "wrong"},
		]} // end`, "\uFEFF"+`{"root": true, "hlsl.preprocessorDefinitions": {"A": "far", "B": 2.5}, "hlsl.languageVersion": 2018,
		"hlsl.additionalIncludeDirectories": ["three"], "hlsl.virtualDirectoryMappings": {"/V/": "v"},
		"hlsl.additionalArguments": ["-I", "four", "-DC", "-Zpr", "-T", "cs_6_6"]}`)
	o := c.Options
	got := fmt.Sprintln(o.Profile, o.Entry, o.Language, o.RowMajor, o.Defines, o.IncludeDirs, c.Mounts.Real("/V/x.h"), c.Faults)
	const want = "ps_6_0 last 2018 true [C A=near B=2.5 ON=1] [/p/src/one /p/two /p/three /p/four] /p/v/x.h []\n"
	if got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestFaultsLeaveTheRest(t *testing.T) {
	for marked, want := range map[string]string{
		"{\n  \"root\" ^true}":                   "invalid character",
		`{"^hlsl.entryPoint": 5}`:                "hlsl.entryPoint cannot be a JSON number",
		`{"hlsl.targetProfile": "^xs_9"}`:        "xs_9",
		`{"^hlsl.additionalArguments": ["-HV"]}`: "HV",
		`{"^hlsl.languageVersion": "1999"}`:      "1999",
		"^" + strings.Repeat("[", MaxFileSize/2): "too large",
	} {
		c := load(strings.Replace(marked, "^", "", 1), `{"root": true, "hlsl.preprocessorDefinitions": {"KEPT": 1}}`)
		if len(c.Faults) != 1 || c.Faults[0].Offset != strings.Index(marked, "^") || !strings.Contains(c.Faults[0].Message, want) || len(c.Options.Defines) != 1 {
			t.Errorf("%.50s: got %v and %v", marked, c.Faults, c.Options.Defines)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(`{"hlsl.fileGroups": [{"files": ["**/{a,b}.*"], "hlsl.additionalArguments": ["-T", "cs_6_6"], "hlsl.preprocessorDefinitions": {"A": 1}}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		c := load(strings.ReplaceAll(content, "@", ""), `{"root": true}`)
		if _, err := c.Options.Target(); err != nil && c.Options.Profile != "" {
			t.Errorf("options that do not go together: %v", err)
		}
	})
}
