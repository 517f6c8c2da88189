package reflection

import (
	"fmt"

	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/rdat"
	"github.com/hlslc/hlslc/dxil/usage"
)

// Program is the host interface of a container, gathered from all of its parts.
type Program struct {
	*metadata.Contents
	// Stripped is set if the container has no STAT part.
	Stripped bool
	// RuntimeData is a library's, and otherwise nil.
	RuntimeData *rdat.Data

	container *container.Container
}

// Load reads a container's host interface from its STAT part, or else from its
// debug program or its program.
func Load(c *container.Container) (*Program, error) {
	source, _ := firstPart(c, container.Reflection, container.DebugProgram, container.DXIL)
	_, contents, err := readProgram(c, source)
	if err != nil {
		return nil, err
	}
	p := &Program{Contents: contents, Stripped: source != container.Reflection, container: c}
	if part, ok := c.Part(container.RuntimeData); ok {
		if p.RuntimeData, err = rdat.Decode(part); err != nil {
			return nil, err
		}
		p.Subobjects = p.RuntimeData.Subobjects
	}
	if part, ok := c.Part(container.RootSignature); ok && len(p.Entries) == 1 {
		p.Entries[0].RootSignature = part
	}
	return p, nil
}

// firstPart returns the first of the names that c has a part of, or else the last name.
func firstPart(c *container.Container, names ...container.FourCC) (name container.FourCC, ok bool) {
	for _, name = range names {
		if _, ok = c.Part(name); ok {
			break
		}
	}
	return name, ok
}

func readProgram(c *container.Container, name container.FourCC) (*module.Module, *metadata.Contents, error) {
	program, err := c.Program(name)
	if err != nil {
		return nil, nil, err
	}
	m, err := bitcode.Read(program.Bitcode)
	if err != nil {
		return nil, nil, fmt.Errorf("%s part: %w", name, err)
	}
	contents, err := metadata.Read(m)
	if err != nil {
		return nil, nil, fmt.Errorf("%s part: %w", name, err)
	}
	return m, contents, nil
}

// AnalyzeCode adds what only the program tells: the validator's version, and the
// directions in which each resource's counter moves. A slim PDB has no program,
// and stays as it is.
func (p *Program) AnalyzeCode() error {
	source, ok := firstPart(p.container, container.DXIL, container.DebugProgram)
	if !ok {
		return nil
	}
	m, code, err := readProgram(p.container, source)
	if err != nil {
		return err
	}
	if len(code.Resources) != len(p.Resources) {
		return fmt.Errorf("%s part: it has %d resources, and the reflection has %d", source, len(code.Resources), len(p.Resources))
	}
	p.Target.Validator = code.Target.Validator
	usage.Analyze(m, code.Shader, code.Symbols, nil)
	for i, r := range code.Resources {
		u := &p.Resources[i].Usage
		u.Increments, u.Decrements = r.Usage.Increments, r.Usage.Decrements
	}
	return nil
}
