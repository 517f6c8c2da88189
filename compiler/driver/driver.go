// Package driver carries out a command line: it compiles or loads a container,
// edits it, and makes the files that the flags ask for. hlslc and hlsl-build
// both go through Execute, so they write the same bytes.
package driver

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/internal/atomicfile"
)

// Exit statuses. The first three are dxc's.
const (
	StatusOK       = 0
	StatusUsage    = 1 // a bad argument or file
	StatusShader   = 5 // a fault in the shader, profile or entry point
	StatusInternal = 70
)

// Outcome is what a command made. Nothing has been written yet.
type Outcome struct {
	Status int
	// Files is empty after a failure, but for the file of -Fe. The path
	// flags.Standard is standard output.
	Files []atomicfile.File
	// Messages belongs on standard error.
	Messages string
	// Binary is the finished container or SPIR-V module, if one was made.
	Binary []byte
	// Sources holds the source files that were read.
	Sources []*source.File
	// Missing holds the names of source files that were looked for and not found.
	Missing []string
	// Inputs holds the other files that were read.
	Inputs []atomicfile.File
}

// run is one command being carried out.
type run struct {
	*flags.Command
	Outcome
	messages strings.Builder
}

// Execute carries out a command. It reads files and writes none.
func Execute(ctx context.Context, c *compiler.Compiler, cmd *flags.Command) Outcome {
	r := run{Command: cmd}
	var err error
	if cmd.DumpBinary {
		err = r.load()
	} else {
		err = r.compile(ctx, c)
	}
	if err != nil {
		r.Outcome.Files, r.Binary, r.Status = nil, nil, status(err)
		if !errors.Is(err, compiler.ErrShader) {
			r.messages.WriteString(errorText(err, cmd.Format))
		}
	}
	if name := cmd.Files.Message; name != "" {
		r.add(name, []byte(r.messages.String()))
	} else {
		r.Messages = r.messages.String()
	}
	return r.Outcome
}

func status(err error) int {
	if _, ok := errors.AsType[*compiler.InternalError](err); ok {
		return StatusInternal
	}
	if _, ok := errors.AsType[compiler.ProfileError](err); ok || errors.Is(err, compiler.ErrShader) {
		return StatusShader
	}
	return StatusUsage
}

// errorText formats a failure that is not one of a shader's diagnostics.
func errorText(err error, format diag.Format) string {
	internal, isInternal := errors.AsType[*compiler.InternalError](err)
	switch {
	case format == diag.JSON:
		return diag.Printer{Format: format}.Text([]*diag.Diagnostic{{Severity: diag.Error, Message: err.Error()}})
	case isInternal && debugging("stack"):
		return err.Error() + "\n" + string(internal.Stack)
	case isInternal:
		return err.Error() + "\n"
	}
	return "hlslc: error: " + err.Error() + "\n"
}

// read reads an input that is not source.
func (r *run) read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	r.Inputs = append(r.Inputs, atomicfile.File{Path: path, Data: data})
	return data, err
}

// add makes an output, if it is wanted.
func (r *run) add(path string, data []byte) {
	if path != "" {
		r.Outcome.Files = append(r.Outcome.Files, atomicfile.File{Path: path, Data: data})
	}
}

func (r *run) report(sources *source.Set, list []*diag.Diagnostic) {
	color := r.Color != nil && *r.Color
	r.messages.WriteString(diag.Printer{Sources: sources, Format: r.Format, Color: color, HideNames: r.HideWarningNames}.Text(list))
}

func (r *run) compile(ctx context.Context, c *compiler.Compiler) error {
	opts, files := r.Options, &r.Command.Files
	opts.StripReflection = opts.StripReflection && files.Reflection == ""
	opts.RootSignature.Strip = opts.RootSignature.Strip && files.RootSignature == "" && !r.Edits.ExtractRootSignature
	finishTrace := r.trace(&opts)
	result, err := c.Compile(ctx, opts)
	r.Sources, r.Missing = result.Files, result.Missing
	if r.ShowIncludes && result.Sources != nil {
		r.messages.WriteString(includeTree(result.Sources))
	}
	r.report(result.Sources, result.Diagnostics)
	finishTrace()
	if err != nil {
		return err
	}
	switch {
	case opts.Output == compiler.Preprocessed:
		r.add(files.Preprocessed, result.Text)
		if files.Preprocessed != "" && (files.Object+files.Listing+files.Header != "" || r.NeedsContainer()) && !r.Warnings.NoWarnings {
			r.report(nil, []*diag.Diagnostic{{Severity: diag.Warning, Message: "-P only preprocesses, so the other outputs are not written"}})
		}
	case opts.Output&compiler.LLVM != 0 && files.Listing+files.Object == "":
		r.add(flags.Standard, result.Text)
	case opts.Output&compiler.LLVM != 0:
		r.add(files.Listing, result.Text)
		r.add(files.Object, result.Text)
	default:
		r.add(pdbPath(files.PDB, result.PDBName), result.PDB)
		err = r.emit(result.Binary, result)
	}
	if files.Dependencies != "" && err == nil {
		var rule []byte
		rule, err = makeRule(r.Command, result.Files)
		r.add(files.Dependencies, rule)
	}
	return cmp.Or(err, r.checkOverwrite())
}

// checkOverwrite catches the slip of naming a source file as an output.
func (r *run) checkOverwrite() error {
	for _, output := range r.Outcome.Files {
		path := filepath.Clean(output.Path)
		if slices.ContainsFunc(r.Sources, func(f *source.File) bool { return filepath.Clean(f.Name) == path }) {
			return errors.New("the output " + output.Path + " would replace a source file")
		}
	}
	return nil
}

func pdbPath(argument, name string) string {
	if flags.IsFolder(argument) {
		return argument[:len(argument)-1] + "/" + name
	}
	return argument
}

// Write writes the outcome's files: all of them or, if one cannot be made, none.
func (o *Outcome) Write(stdout io.Writer) error {
	var files []atomicfile.File
	for _, f := range o.Files {
		if f.Path != flags.Standard {
			files = append(files, f)
		} else if _, err := stdout.Write(f.Data); err != nil {
			return err
		}
	}
	return atomicfile.Write(files...)
}
