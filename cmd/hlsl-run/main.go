// Command hlsl-run executes DXIL on the CPU. It runs a compute shader on the buffers of a
// pipeline file, or compares what two compiled shaders compute. See docs/running.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/compare"
	"github.com/hlslc/hlslc/interp/offload"
	"github.com/hlslc/hlslc/interp/pipeline"
)

// The exit statuses.
const (
	passed    = 0
	failed    = 1
	noVerdict = 2
)

const usage = `usage: hlsl-run [flags] pipeline.yaml shader.dxo
       hlsl-run -compare [flags] reference.dxo other.dxo

Exit status: 0 if the results are right or the same, 1 if not, 2 if there is no verdict.

`

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("hlsl-run", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.Usage = func() {
		fmt.Fprint(stderr, usage)
		flags.PrintDefaults()
	}
	comparing := flags.Bool("compare", false, "run two shaders on the same made-up inputs and compare their outputs")
	waveSize := flags.Int("wave-size", 0, "`lanes` in a wave, from 4 to 128 (default: the shader's [WaveSize], or 32)")
	maxSteps := flags.Uint64("max-steps", 0, "most `instructions` that the threads of one group may run between them")
	effort := flags.Uint("effort", 1, "with -compare, search this many `times` longer for inputs that reach more code")
	seeds := flags.Uint("seeds", 0, "with -compare, try this `many` sets of inputs (default: while they reach new code)")
	quiet := flags.Bool("quiet", false, "print nothing on success")
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return passed
	} else if err != nil {
		return noVerdict
	}
	if flags.NArg() != 2 {
		flags.Usage()
		return noVerdict
	}
	if *quiet {
		stdout = io.Discard
	}
	var status int
	var err error
	if steps := int64(min(*maxSteps, 1<<56)); *comparing {
		status, err = compareFiles([2]string(flags.Args()), compare.Options{Seeds: int(*seeds), Effort: int(*effort), WaveSize: *waveSize, MaxSteps: steps}, stdout)
	} else {
		status, err = dispatch(flags.Arg(0), flags.Arg(1), offload.Options{WaveSize: *waveSize, MaxSteps: steps}, stdout)
	}
	if err != nil {
		fmt.Fprintln(stderr, "hlsl-run: error:", err)
	}
	return status
}

// load reads a file and names it in any error.
func load[T any](path string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	value, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

func dispatch(pipelinePath, shaderPath string, options offload.Options, stdout io.Writer) (int, error) {
	p, err := load(pipelinePath, pipeline.Parse)
	if err != nil {
		return noVerdict, err
	}
	shader, err := load(shaderPath, interp.Open)
	if err != nil {
		return noVerdict, err
	}
	if err := offload.Dispatch(p, shader, options); err != nil {
		return noVerdict, fmt.Errorf("%s: %w", shaderPath, err)
	}
	if err := p.Check(); err != nil {
		return failed, err
	}
	if err := p.Print(stdout); err != nil {
		return noVerdict, err
	}
	return passed, nil
}

func compareFiles(paths [2]string, options compare.Options, stdout io.Writer) (int, error) {
	var shaders [2]*interp.Shader
	for i, path := range paths {
		var err error
		if shaders[i], err = load(path, interp.Open); err != nil {
			return noVerdict, err
		}
	}
	report, err := compare.Shaders(shaders[0], shaders[1], options)
	if err != nil {
		return noVerdict, fmt.Errorf("no verdict: %w", err)
	}
	if d := report.Difference; d != nil {
		return failed, fmt.Errorf("%q differs with seed %d: %s: %s, but %s in the second shader (%d outputs differ)",
			d.Entry, d.Seed, d.Output, d.Values[0], d.Values[1], d.Count)
	}
	share := func(i int) int { return 100 * report.Reached[i] / report.Blocks[i] }
	fmt.Fprintf(stdout, "same: %d values over %d seeds; %d%% and %d%% of blocks ran\n", report.Values, report.Seeds, share(0), share(1))
	if report.Undefined > 0 {
		fmt.Fprintf(stdout, "note: %d more values depend on something undefined\n", report.Undefined)
	}
	for _, note := range report.Notes {
		fmt.Fprintln(stdout, "note:", note)
	}
	return passed, nil
}
