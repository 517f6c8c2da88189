// Package interp runs DXIL on the CPU.
//
// It takes a container from any compiler and shares nothing with the optimiser, so that a
// mistake in one cannot hide the same mistake in the other. [Open] reads the container,
// [Shader.Decode] turns an entry point into a [Program], and a [Machine] runs that against
// a [Host], which stands for everything outside the shader.
//
// Each instruction is carried out for all the active lanes of a wave at once. Lanes that
// part at a branch meet again as early as they can, and those that leave a loop wait for
// the rest. What the interpreter does not know is an error, never a zero.
package interp

import (
	"errors"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/target"
)

// Shader is a compiled module with its host interface.
type Shader struct {
	Module    *module.Module
	Interface *abi.Shader
	// RootSignature is the binary form of the container's root signature, or nil.
	RootSignature []byte

	resources [abi.ClassCount][]*abi.Resource // by range ID
	variables map[module.Value]*abi.Resource  // a library's resources, by their globals
}

// Open reads a container. It need not be signed, but a signature must be right.
func Open(data []byte) (*Shader, error) {
	c, err := container.Read(data)
	if err != nil {
		return nil, err
	}
	if !isPlaceholder(c.Digest) && c.Digest != container.Digest(data) {
		return nil, errors.New("the container is damaged: its digest does not match its contents")
	}
	program, err := c.Program(container.DXIL)
	if err != nil {
		return nil, err
	}
	s := &Shader{variables: map[module.Value]*abi.Resource{}}
	s.RootSignature, _ = c.Part(container.RootSignature)
	if s.Module, err = bitcode.Read(program.Bitcode); err != nil {
		return nil, err
	}
	contents, err := metadata.Read(s.Module)
	if err != nil {
		return nil, err
	}
	s.Interface = contents.Shader
	for i, r := range contents.Resources {
		s.resources[r.Class] = append(s.resources[r.Class], r)
		if i < len(contents.Symbols) && contents.Symbols[i].Kind() == module.GlobalValue {
			s.variables[contents.Symbols[i]] = r
		}
	}
	return s, nil
}

// isPlaceholder reports whether a digest is one byte repeated, as in a container that was
// not validated.
func isPlaceholder(digest [16]byte) bool { return [15]byte(digest[1:]) == [15]byte(digest[:15]) }

// Entries returns the entry points, followed by the other functions that a library
// exports. Those have the stage [target.Library].
func (s *Shader) Entries() []*abi.Entry {
	entries := slices.Clone(s.Interface.Entries)
	if s.Interface.Target.Stage != target.Library {
		return entries
	}
	listed := map[string]bool{}
	for _, e := range entries {
		listed[e.Function()], listed[e.Tessellation.PatchFunction] = true, true
	}
	for _, f := range s.Module.Funcs {
		if !f.IsDeclaration() && f.Linkage == module.External && !listed[f.Name] {
			entries = append(entries, &abi.Entry{Name: f.Name, Stage: target.Library})
		}
	}
	return entries
}
