// Package command is hlsl-dump: it reads the arguments and the input, and writes
// the view that other packages make.
package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler/driver"
	"github.com/hlslc/hlslc/internal/atomicfile"
)

// view is one of the command's forms.
type view struct {
	name, operands, summary string
	// setUp declares the view's options, and returns the function that makes it.
	setUp func(options *flag.FlagSet) action
}

// action makes a view of the input. With errFaults it may return output too.
type action func(in *input) ([]byte, error)

var views = [...]view{
	{"resources", "INPUT", "Bindings and resource types, as LLVM's print<dxil-resources>", resourcesView},
	{"metadata", "INPUT", "Versions and entry points, as LLVM's print<dxil-metadata>", metadataView},
	{"reflect", "INPUT", "All that Direct3D's reflection gives, as JSON", reflectView},
	{"layout", "INPUT", "Constant and structured buffers, drawn or as host structs", layoutView},
	{"link", "CONTAINER...", "Mismatches between each stage's outputs and the next one's inputs", linkView},
	{"rootsig", "INPUT", "The root signature of source, LLVM IR or a container", rootSignatureView},
	{"source", "INPUT", "The sources in a PDB, or in a container with debug information", sourceView},
	{"yaml", "INPUT", "The container, as obj2yaml prints it", yamlView},
	{"assemble", "FILE.yaml", "The container that such YAML describes", assembleView},
}

// errFaults ends a view that has reported faults in the shaders itself.
var errFaults = errors.New("the shaders have faults")

// Main runs hlsl-dump and returns its exit status, which is one of hlslc's.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	output, err := run(args, &input{stdin: stdin, stderr: stderr})
	if _, writeErr := stdout.Write(output); err == nil {
		err = writeErr
	}
	switch {
	case err == nil:
		return driver.StatusOK
	case errors.Is(err, errFaults):
		return driver.StatusShader
	}
	_, _ = fmt.Fprintln(stderr, "hlsl-dump:", err) // there is nowhere else to say it
	return driver.StatusUsage
}

// run returns what belongs on standard output.
func run(args []string, in *input) ([]byte, error) {
	if len(args) == 0 {
		return nil, errors.New("no view is named; see hlsl-dump help")
	}
	switch strings.TrimLeft(args[0], "-") {
	case "help", "h":
		return help(), nil
	case "version":
		return []byte("hlsl-dump " + driver.Version() + "\n"), nil
	}
	i := slices.IndexFunc(views[:], func(v view) bool { return v.name == args[0] })
	if i < 0 {
		return nil, fmt.Errorf("unknown view %q; see hlsl-dump help", args[0])
	}
	options := flag.NewFlagSet(args[0], flag.ContinueOnError)
	options.SetOutput(io.Discard)
	path := options.String("o", "", "")
	act := views[i].setUp(options)
	own, rest := splitArguments(options, args[1:])
	if err := options.Parse(own); errors.Is(err, flag.ErrHelp) {
		return help(), nil
	} else if err != nil {
		return nil, err
	}
	in.args = rest
	output, err := act(in)
	if *path == "" || *path == "-" || err != nil {
		return output, err
	}
	return nil, atomicfile.Write(atomicfile.File{Path: *path, Data: output})
}

// splitArguments separates a view's options, which may stand anywhere, from the
// input and hlslc's flags.
func splitArguments(options *flag.FlagSet, args []string) (own, rest []string) {
	for i := 0; i < len(args); i++ {
		name, _, joined := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		option := options.Lookup(name)
		if !strings.HasPrefix(args[i], "-") || option == nil && name != "help" {
			rest = append(rest, args[i])
			continue
		}
		own = append(own, args[i])
		if option != nil && option.DefValue != "false" && !joined && i+1 < len(args) {
			i++
			own = append(own, args[i])
		}
	}
	return own, rest
}

func help() []byte {
	text := []byte("usage: hlsl-dump VIEW [OPTION...] INPUT\n\n" +
		"INPUT is a container or a PDB of any compiler, or HLSL source with hlslc's flags.\n" +
		"The name - is standard input. -o FILE writes the view to a file.\n")
	for _, v := range views {
		text = fmt.Appendf(text, "\n%s %s\n    %s.\n", v.name, v.operands, v.summary)
		options := flag.NewFlagSet(v.name, flag.ContinueOnError)
		v.setUp(options)
		options.VisitAll(func(option *flag.Flag) {
			value, usage := flag.UnquoteUsage(option)
			text = fmt.Appendf(text, "    %-18s%s\n", "-"+option.Name+" "+value, usage)
		})
	}
	return text
}
