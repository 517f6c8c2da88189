package command

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/driver"
	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/pdb"
	"github.com/hlslc/hlslc/dxil/reflection"
	"github.com/hlslc/hlslc/frontend/diag"
)

// input is what is left of the command line after a view's options: a file's
// name alone, or a command for hlslc.
type input struct {
	args   []string
	stdin  io.Reader
	stderr io.Writer
}

func (in *input) isSource() bool {
	return len(in.args) > 1 || len(in.args) == 1 && strings.HasPrefix(in.args[0], "@")
}

func (in *input) read(name string) ([]byte, error) {
	if name == flags.Standard {
		return io.ReadAll(in.stdin)
	}
	return os.ReadFile(name)
}

// file returns the contents of the one file that is named.
func (in *input) file() ([]byte, error) {
	if len(in.args) != 1 {
		return nil, errors.New("expected the name of one file")
	}
	return in.read(in.args[0])
}

// blame adds the input's name to an error about its contents.
func (in *input) blame(err error) error {
	if err == nil || in.isSource() {
		return err
	}
	return fmt.Errorf("%s: %w", in.args[0], err)
}

// binary returns the container that the input is, holds or compiles to.
func (in *input) binary() ([]byte, error) {
	if in.isSource() {
		result, err := in.compile(func(*compiler.Options) {})
		return result.Binary, err
	}
	data, err := in.file()
	if err != nil {
		return nil, err
	}
	return in.unwrap(data)
}

func isBinary(data []byte) bool {
	return pdb.Is(data) || bytes.HasPrefix(data, []byte(container.Magic))
}

func (in *input) unwrap(data []byte) ([]byte, error) {
	if !isBinary(data) {
		return nil, in.blame(errors.New("not a container or a PDB; to compile source, give its profile with -T"))
	}
	data, err := pdb.Container(data)
	return data, in.blame(err)
}

// compile compiles the input with options that adjust may change, and prints
// the diagnostics. It writes none of the files that the flags name. The result
// is never nil.
func (in *input) compile(adjust func(*compiler.Options)) (*compiler.Result, error) {
	cmd, err := flags.Parse(in.args)
	switch {
	case err != nil:
	case cmd.Vulkan.Version != 0 || cmd.DumpBinary:
		err = errors.New("-spirv and -dumpbin do not apply here")
	case cmd.File == flags.Standard:
		cmd.Source, err = in.read(cmd.File)
	}
	if err != nil {
		return &compiler.Result{}, err
	}
	cmd.Output = compiler.Binary
	adjust(&cmd.Options)
	result, err := compiler.Compile(context.Background(), cmd.Options)
	if errors.Is(err, compiler.ErrShader) {
		err = errFaults
	}
	printer := diag.Printer{Sources: result.Sources, Format: cmd.Format, Color: driver.WantsColor(in.stderr)}
	return result, errors.Join(err, printer.Print(in.stderr, result.Diagnostics))
}

// program returns the host interface of the input. Source keeps its reflection,
// whatever its flags say.
func (in *input) program() (*reflection.Program, error) {
	if in.isSource() {
		result, err := in.compile(func(o *compiler.Options) { o.StripReflection = false })
		if err != nil {
			return nil, err
		}
		return in.load(result.Binary)
	}
	data, err := in.binary()
	if err != nil {
		return nil, err
	}
	return in.load(data)
}

func (in *input) load(data []byte) (*reflection.Program, error) {
	c, err := container.Read(data)
	if err != nil {
		return nil, in.blame(err)
	}
	p, err := reflection.Load(c)
	return p, in.blame(err)
}
