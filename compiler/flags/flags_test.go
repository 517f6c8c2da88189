package flags

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/target"
)

func parse(line string) (*Command, error) {
	args, err := Split(line)
	if err != nil {
		return nil, err
	}
	return Parse(args)
}

func mustParse(t *testing.T, line string) *Command {
	t.Helper()
	c, err := parse(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	c.Args, c.Debug.Arguments = nil, nil
	return c
}

func TestSpellings(t *testing.T) {
	want := &Command{Files: Files{Object: "o"}, Options: compiler.Options{
		File: "x.hlsl", Profile: "cs_6_6", Entry: "f", Defines: []string{"V=7"}, Language: target.HLSL2018,
		Optimize: compiler.O1, AllResourcesBound: true,
	}}
	response := filepath.Join(t.TempDir(), "a b.rsp")
	if err := os.WriteFile(response, []byte("\ufeff-T cs_6_6 # a comment\r\n-E \"f\"\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"-T cs_6_6 -E f -D V=7 -HV 2018 -O1 -all-resources-bound -Fo o x.hlsl",
		`x.hlsl /Tcs_6_6 /Ef /DV=7 "-HV 2018" /O1 /all_resources_bound /Foo /nologo`,
		"-T ps_6_0 -E g -Od -T cs_6_6 -E f -DV=7 x.hlsl -HV 2018 -O1 -all-resources-bound -Fo o -Qunused-arguments -xyz",
		`"@` + response + `" -DV=7 x.hlsl -HV 2018 -O1 -all-resources-bound -Fo o`,
	} {
		if diff := cmp.Diff(want, mustParse(t, line)); diff != "" {
			t.Errorf("%s: %s", line, diff)
		}
	}
}

func TestOutputs(t *testing.T) {
	for line, want := range map[string]struct {
		Output compiler.Output
		Files  Files
	}{
		"-T cs_6_0":                      {compiler.Binary | compiler.LLVM, Files{}},
		"-T cs_6_0 -fcgl":                {compiler.LLVM, Files{}},
		"-P":                             {compiler.Preprocessed, Files{Preprocessed: "d/x.i"}},
		"-P -Fi -":                       {compiler.Preprocessed, Files{Preprocessed: "-"}},
		"-M -Fo o":                       {compiler.Preprocessed, Files{Object: "o", Dependencies: "-"}},
		"-T cs_6_0 -MD -Fo o":            {0, Files{Object: "o", Dependencies: "d/x.d"}},
		"-T cs_6_0 -Frs a -Fre b -Fsh c": {0, Files{RootSignature: "a", Reflection: "b", Hash: "c"}},
	} {
		if c := mustParse(t, line+" d/x.hlsl"); c.Output != want.Output || c.Files != want.Files {
			t.Errorf("%s: got %v, %+v", line, c.Output, c.Files)
		}
	}
}

func TestDebug(t *testing.T) {
	for line, want := range map[string]compiler.DebugOptions{
		"-Zi":                             {Full: true, Embed: true},
		"-Zi -Qstrip_debug":               {Full: true},
		"-Zi -Qstrip_debug -Qembed_debug": {Full: true, Embed: true},
		"-Zi -Fd a.pdb":                   {Full: true, PDB: true, PDBName: "a.pdb"},
		"-Zi -Fd a/ -Qembed_debug":        {Full: true, PDB: true, Embed: true},
	} {
		if diff := cmp.Diff(want, mustParse(t, line+" -T cs_6_0 -Fo o x").Debug); diff != "" {
			t.Errorf("%s: %s", line, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	loop := filepath.Join(t.TempDir(), "loop")
	if err := os.WriteFile(loop, []byte(`"@`+loop+`"`), 0o666); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"x":                                  "no profile",
		"-T cs_6_0":                          "no input",
		"x -T":                               "-T needs PROFILE",
		"x -T cs_9_9":                        "invalid profile",
		"x -T cs_6_0 -xyz":                   "unknown argument '-xyz'",
		"x -T cs_6_0 /Zpx":                   "'x' and '/Zpx'",
		"x -T cs_6_0 -HV 2015":               "-HV: unknown value '2015'",
		"x -dumpbin -Od":                     "-Od needs source",
		"x -T cs_6_0 -link":                  "-link: not supported",
		"x -T cs_6_0 -Zpr -Zpc":              "cannot be used together",
		"x -T cs_6_0 -enable-16bit-types":    "6.2",
		"x -T cs_6_0 -Qembed_debug":          "needs -Zi",
		"x -T cs_6_0 -Fd p":                  "need -Zi",
		"x -T cs_6_0 -Fh h -Vn a;b":          "not a C identifier",
		"x -T cs_6_0 -exports f":             "library profile",
		"x -T cs_6_0 -fcgl -Frs r":           "no container",
		"x -T cs_6_8 -validator-version 1.7": "needs validator version 1.8",
		`x "y`:                               "not closed",
		`"@` + loop + `"`:                    "nested too deeply",
	} {
		if _, err := parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestEveryFlagIsReachable(t *testing.T) {
	for _, list := range [][]flag{table, vulkanTable} {
		for i := range list {
			f := &list[i]
			if got, _ := lookup("-" + f.name); got != f || f.help == "" {
				t.Errorf("-%s finds %+v", f.name, got)
			}
		}
	}
}

// To rewrite the page after changing the table, run with UPDATE=1 in the environment.
func TestManualMatchesTable(t *testing.T) {
	const page, marker = "../../docs/flags.md", "<!-- The rest is made from the table in compiler/flags. -->\n"
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	head, tables, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), marker)
	if os.Getenv("UPDATE") != "" {
		err = os.WriteFile(page, []byte(head+marker+Markdown()), 0o666)
	} else if diff := cmp.Diff(Markdown(), tables); diff != "" {
		t.Errorf("%s is stale; run this test with UPDATE=1:\n%s", page, diff)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`-T cs_6_6 "-HV 2021" /DX=\"a\" -Wno-error-x -opt-select a b -spirv -fvk-b-shift 1 all x.hlsl -Fo -`)
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "@") {
			t.Skip("would read a file")
		}
		if c, err := parse(line); (c == nil) == (err == nil) {
			t.Fatalf("got %v, %v", c, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	args := strings.Fields("-T cs_6_6 -E main -D A=1 -D B -I include -HV 2021 -nologo -WX -Qstrip_reflect x.hlsl -Fo x.dxo")
	for b.Loop() {
		if _, err := Parse(args); err != nil {
			b.Fatal(err)
		}
	}
}
