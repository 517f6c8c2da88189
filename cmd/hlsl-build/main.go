// Command hlsl-build compiles many shaders in one process, on all cores, and
// skips those that are up to date.
//
//	hlsl-build [OPTION...] LIST [-- FLAG...]
//	hlsl-build [OPTION...] -c CONFIG -o FOLDER [-- FLAG...]
//
// LIST has one hlslc command line on each line. CONFIG is a ShaderMake
// configuration. Flags after "--" go to every compile.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler/batch"
	"github.com/hlslc/hlslc/compiler/driver"
)

func main() {
	// Little outlives a compile, so the default setting would collect every few shaders.
	debug.SetGCPercent(400)
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "hlsl-build:", err)
		os.Exit(1)
	}
}

type options struct {
	batch.Builder
	batch.Config
	config, list string
	quiet        bool
}

func parse(args []string) (*options, error) {
	o := new(options)
	if i := slices.Index(args, "--"); i >= 0 {
		args, o.Flags = args[:i], slices.Clone(args[i+1:])
	}
	set := flag.NewFlagSet("hlsl-build", flag.ExitOnError)
	set.Usage = func() {
		fmt.Fprint(set.Output(), "usage: hlsl-build [OPTION...] LIST [-- FLAG...]\n"+
			"       hlsl-build [OPTION...] -c CONFIG -o FOLDER [-- FLAG...]\n\n"+
			"LIST has one hlslc command line on each line. Flags after -- go to every compile.\n\n")
		set.PrintDefaults()
	}
	set.IntVar(&o.Jobs, "j", 0, "run `N` compiles at once (default: one for each core)")
	set.BoolVar(&o.Force, "f", false, "rebuild everything")
	set.BoolVar(&o.quiet, "q", false, "print nothing but diagnostics")
	set.StringVar(&o.State, "state", "", "record what is up to date in `FILE` (default: beside the list, or in the output folder)")
	set.Func("I", "search `FOLDER` for includes", func(dir string) error { o.Flags = append(o.Flags, "-I", dir); return nil })
	set.Func("D", "define `NAME[=VALUE]`", func(name string) error { o.Defines = append(o.Defines, name); return nil })
	set.StringVar(&o.config, "c", "", "read the ShaderMake configuration in `FILE`")
	set.StringVar(&o.OutputDir, "o", "", "with -c: the output `FOLDER`")
	set.StringVar(&o.Model, "m", "", "with -c: the default shader `MODEL` (default 6_5)")
	set.StringVar(&o.Level, "O", "", "with -c: the default optimisation `LEVEL` (default 3)")
	platform := set.String("p", "", "with -c: the `PLATFORM`, DXIL (the default) or SPIRV")
	set.BoolVar(&o.Binary, "binary", false, "with -c: write a binary for each variant")
	set.BoolVar(&o.Header, "header", false, "with -c: write a C header for each variant")
	set.BoolVar(&o.BinaryBlob, "binaryBlob", false, "with -c: write a blob of each shader's variants (the default)")
	set.BoolVar(&o.HeaderBlob, "headerBlob", false, "with -c: write that blob as a C header")
	version := set.Bool("version", false, "print the version")
	var lists []string
	for _ = set.Parse(args); set.NArg() > 0; _ = set.Parse(set.Args()[1:]) { // Parse exits on an error
		lists = append(lists, set.Arg(0))
	}
	anyForm := o.Binary || o.Header || o.BinaryBlob || o.HeaderBlob
	o.SPIRV, o.BinaryBlob = strings.EqualFold(*platform, "SPIRV"), o.BinaryBlob || !anyForm
	switch {
	case *version:
		fmt.Println("hlsl-build", driver.Version())
		return nil, nil
	case *platform != "" && !o.SPIRV && !strings.EqualFold(*platform, "DXIL"):
		return nil, fmt.Errorf("-p %s: the platforms are DXIL and SPIRV", *platform)
	case o.config != "" && o.OutputDir != "" && len(lists) == 0:
		return o, nil
	case o.config+o.OutputDir+o.Model+o.Level+*platform == "" && !anyForm && len(lists) == 1:
		o.list = lists[0]
		return o, nil
	}
	return nil, errors.New("give either one list of commands, or -c CONFIG and -o FOLDER with their options; -help says more")
}

// targets reads the input, and returns the default place for the state too.
func (o *options) targets() (targets []batch.Target, state string, err error) {
	name := o.list + o.config
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, "", err
	}
	state = "." + filepath.Base(name) + ".state"
	if o.config != "" {
		targets, err = o.Read(name, string(data))
		return targets, filepath.Join(o.OutputDir, state), err
	}
	for _, define := range o.Defines {
		o.Flags = append(o.Flags, "-D", define)
	}
	targets, err = batch.ReadList(name, string(data))
	for _, t := range targets {
		t.Commands[0] = append(t.Commands[0], o.Flags...)
	}
	return targets, filepath.Join(filepath.Dir(name), state), err
}

func run(args []string) error {
	o, err := parse(args)
	if o == nil {
		return err
	}
	targets, state, err := o.targets()
	if err != nil {
		return err
	}
	if o.State == "" {
		o.State = state
	}
	o.Stdout, o.Stderr, o.Color = os.Stdout, os.Stderr, driver.WantsColor(os.Stderr)
	if driver.IsTerminal(os.Stderr) && !o.quiet {
		o.Stdout, o.Stderr = overProgress{os.Stdout}, overProgress{os.Stderr}
		o.Progress = func(done, total int) { fmt.Fprintf(o.Stderr, "[%d/%d]", done, total) }
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills
	summary, err := o.Build(ctx, targets)
	if !o.quiet && err == nil {
		fmt.Fprintf(o.Stderr, "%d built, %d up to date, %d failed\n", summary.Built, summary.UpToDate, summary.Failed)
	}
	if summary.Failed > 0 && err == nil {
		return errors.New("the build failed")
	}
	return err
}

// overProgress erases the line of progress before it writes.
type overProgress struct{ io.Writer }

func (w overProgress) Write(data []byte) (int, error) {
	fmt.Fprint(os.Stderr, "\r\x1b[K")
	return w.Writer.Write(data)
}
