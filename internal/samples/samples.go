// Package samples compiles shaders for tests of the packages that read or write
// containers. Its own shaders cover every stage.
package samples

import (
	_ "embed"
	"testing"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/flags"
)

//go:embed stages.hlsl
var stages string

// Profiles lists a profile for each of the samples.
var Profiles = [...]string{"vs_6_1", "hs_6_1", "ds_6_0", "gs_6_1", "ps_6_0", "cs_6_6", "as_6_5", "ms_6_5", "lib_6_8"}

// Compile compiles source with hlslc's flags, given as one string, and ends the
// test if that fails.
func Compile(t testing.TB, source, arguments string) *compiler.Result {
	t.Helper()
	args, err := flags.Split(arguments)
	if err != nil {
		t.Fatal(err)
	}
	opts, err := flags.ParseOptions(args)
	if err != nil {
		t.Fatal(err)
	}
	opts.File, opts.Source, opts.Output = "sample.hlsl", []byte(source), compiler.Binary
	result, err := compiler.Compile(t.Context(), opts)
	if err != nil {
		t.Fatalf("%s: %v", arguments, err)
	}
	return result
}

// Stage compiles the sample for one of Profiles, with any further flags.
func Stage(t testing.TB, profile, arguments string) *compiler.Result {
	t.Helper()
	return Compile(t, stages, "-T "+profile+" -E "+profile[:2]+" "+arguments)
}

// Containers returns the container of each sample.
func Containers(t testing.TB) [][]byte {
	t.Helper()
	var containers [][]byte
	for _, profile := range Profiles {
		containers = append(containers, Stage(t, profile, "").Binary)
	}
	return containers
}
