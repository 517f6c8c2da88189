package command

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/token"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/reflection"
	"github.com/hlslc/hlslc/inspect"
	"github.com/hlslc/hlslc/inspect/containeryaml"
	"github.com/hlslc/hlslc/inspect/hostlayout"
	"github.com/hlslc/hlslc/target"
)

// ofProgram returns the action that shows the input's host interface.
func ofProgram(show func(*reflection.Program) (string, error)) action {
	return func(in *input) ([]byte, error) {
		p, err := in.program()
		if err != nil {
			return nil, err
		}
		text, err := show(p)
		if err != nil {
			return nil, in.blame(err)
		}
		return []byte(text), nil
	}
}

func resourcesView(options *flag.FlagSet) action {
	annotations := options.Bool("annotations", false, "add each element struct's name and annotation words")
	return ofProgram(func(p *reflection.Program) (string, error) {
		err := p.AnalyzeCode()
		return inspect.Resources(p.Shader, *annotations), err
	})
}

func metadataView(*flag.FlagSet) action {
	return ofProgram(func(p *reflection.Program) (string, error) {
		err := p.AnalyzeCode()
		return inspect.Metadata(p.Shader), err
	})
}

func reflectView(*flag.FlagSet) action {
	return ofProgram(func(p *reflection.Program) (string, error) {
		r, err := p.Reflect()
		if err != nil {
			return "", err
		}
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(r)
		return text.String(), err
	})
}

func layoutView(options *flag.FlagSet) action {
	language, packageName := "", "shader"
	options.Func("lang", "write host structs in `LANG`, which is c or go", func(value string) error {
		if language = value; value != "c" && value != "go" {
			return errors.New("use c or go")
		}
		return nil
	})
	options.Func("package", "the `NAME` of the Go package (default shader)", func(value string) error {
		if packageName = value; !token.IsIdentifier(value) {
			return errors.New("not a Go identifier")
		}
		return nil
	})
	return ofProgram(func(p *reflection.Program) (string, error) {
		switch language {
		case "c":
			return hostlayout.C(p.Shader)
		case "go":
			return hostlayout.Go(p.Shader, packageName)
		}
		return hostlayout.Draw(p.Shader)
	})
}

func linkView(*flag.FlagSet) action {
	return func(in *input) ([]byte, error) {
		if len(in.args) < 2 {
			return nil, errors.New("link needs two containers or more, in the order of their stages")
		}
		var report []byte
		var previous *abi.Entry
		for i, name := range in.args {
			p, err := (&input{args: []string{name}, stdin: in.stdin}).program()
			if err != nil {
				return nil, err
			}
			if p.Target.Stage == target.Library {
				return nil, fmt.Errorf("%s: a library is not a stage of a pipeline", name)
			}
			if previous != nil {
				for _, fault := range inspect.Link(previous, p.Entries[0]) {
					report = fmt.Appendf(report, "%s -> %s: %s\n", in.args[i-1], name, fault)
				}
			}
			previous = p.Entries[0]
		}
		if len(report) > 0 {
			return report, errFaults
		}
		return nil, nil
	}
}

func yamlView(options *flag.FlagSet) action {
	lossless := options.Bool("lossless", false, "keep all that assemble needs to give back the same bytes")
	return func(in *input) ([]byte, error) {
		data, err := in.binary()
		if err != nil {
			return nil, err
		}
		text, err := containeryaml.Dump(data, *lossless)
		return text, in.blame(err)
	}
}

func assembleView(options *flag.FlagSet) action {
	sign := options.Bool("sign", false, "compute the digest, in place of the one in the YAML")
	return func(in *input) ([]byte, error) {
		text, err := in.file()
		if err != nil {
			return nil, err
		}
		data, err := containeryaml.Assemble(text)
		if err == nil && *sign {
			container.Sign(data)
		}
		return data, in.blame(err)
	}
}
