package command

import (
	"cmp"
	"errors"
	"flag"
	"fmt"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/target"
)

func rootSignatureView(options *flag.FlagSet) action {
	elements := options.Bool("elements", false, "print Clang's dump, with every default")
	suggest := options.Bool("suggest", false, "write a signature that binds the shader's resources")
	return func(in *input) ([]byte, error) {
		find := in.rootSignatures
		if *suggest {
			find = in.suggestedRootSignature
		}
		found, err := find()
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, in.blame(errors.New("there is no root signature"))
		}
		var text []byte
		for _, a := range found {
			if len(found) > 1 {
				text = fmt.Appendf(text, "// %q\n", a.Function)
			}
			form := a.Signature.String
			if *elements {
				form = a.Signature.Dump
			}
			text = fmt.Appendln(text, form())
		}
		return text, nil
	}
}

func (in *input) rootSignatures() ([]rootsig.Attached, error) {
	if in.isSource() {
		result, err := in.compile(func(o *compiler.Options) { o.RootSignature.Strip = false })
		switch {
		case err != nil:
			return nil, err
		case result.RootSignature != nil:
			return []rootsig.Attached{{Signature: result.RootSignature}}, nil
		case result.Shader == nil:
			return nil, nil
		}
		return signaturesOf(result.Shader)
	}
	data, err := in.file()
	if err != nil {
		return nil, err
	}
	var found []rootsig.Attached
	if isBinary(data) {
		return in.containedSignatures(data)
	}
	if found, err = rootsig.ReadLL(string(data)); err == nil && len(found) == 0 {
		err = errors.New("there is no root signature in it as LLVM IR; to compile source, give its profile with -T")
	}
	return found, in.blame(err)
}

func (in *input) containedSignatures(data []byte) ([]rootsig.Attached, error) {
	data, err := in.unwrap(data)
	if err != nil {
		return nil, err
	}
	c, err := container.Read(data)
	if err != nil {
		return nil, in.blame(err)
	}
	shader := &abi.Shader{}
	if part, ok := c.Part(container.RootSignature); ok {
		shader.Entries = []*abi.Entry{{RootSignature: part}}
	} else if _, ok := c.Part(container.RuntimeData); ok {
		p, err := in.load(data)
		if err != nil {
			return nil, err
		}
		shader = p.Shader
	}
	found, err := signaturesOf(shader)
	return found, in.blame(err)
}

// signaturesOf decodes the root signatures of entry points and subobjects.
func signaturesOf(shader *abi.Shader) (found []rootsig.Attached, err error) {
	add := func(name string, binary []byte) {
		if len(binary) > 0 && err == nil {
			found = append(found, rootsig.Attached{Function: name})
			found[len(found)-1].Signature, err = rootsig.Decode(binary)
		}
	}
	for _, e := range shader.Entries {
		add(e.Name, e.RootSignature)
	}
	for _, s := range shader.Subobjects {
		add(s.Name, s.RootSignature)
	}
	return found, err
}

// suggestedRootSignature also works for source whose own signature falls short.
func (in *input) suggestedRootSignature() ([]rootsig.Attached, error) {
	version := rootsig.DefaultVersion
	var usage *rootsig.Usage
	if in.isSource() {
		result, err := in.compile(func(o *compiler.Options) { version = cmp.Or(o.RootSignature.Version, version) })
		if usage = result.Usage; usage == nil && err != nil {
			return nil, err
		}
	} else if p, err := in.program(); err != nil {
		return nil, err
	} else if p.Target.Stage != target.Library {
		usage = &rootsig.Usage{Stage: p.Target.Stage, Resources: p.Resources}
		usage.ResourceHeap.Used, usage.SamplerHeap.Used = p.Flags.Has(feature.ResourceHeap), p.Flags.Has(feature.SamplerHeap)
	}
	if usage == nil {
		return nil, in.blame(errors.New("-suggest needs a shader with one entry point"))
	}
	return []rootsig.Attached{{Signature: rootsig.Suggest(*usage, version)}}, nil
}
