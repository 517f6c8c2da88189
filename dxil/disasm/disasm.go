// Package disasm prints a container of any compiler as dxc lists it: tables of
// signatures, buffers and bindings in comments, then the module as LLVM 3.7 text.
// Text from the container is escaped, so it never ends a comment or a string.
package disasm

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/pdb"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/dxil/rdat"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// Listing returns the listing of a container or a PDB. It shows the module with debug
// information if there is one.
func Listing(data []byte) (string, error) {
	data, err := pdb.Container(data)
	if err != nil {
		return "", err
	}
	c, err := container.Read(data)
	if err != nil {
		return "", err
	}
	name := container.DXIL
	if _, ok := c.Part(container.DebugProgram); ok {
		name = container.DebugProgram
	}
	program, m, err := readModule(c, name)
	if err != nil {
		return "", err
	}
	var t tables
	if err := t.parts(c, program.Stage); err != nil {
		return "", err
	}
	if m.NamedMeta("dx.version") != nil {
		if err := t.interfaceOf(c, m); err != nil {
			return "", err
		}
	}
	return string(AppendModule(t.Bytes(), m)), nil
}

func readModule(c *container.Container, part container.FourCC) (container.Program, *module.Module, error) {
	program, err := c.Program(part)
	if err != nil {
		return program, nil, err
	}
	m, err := bitcode.Read(program.Bitcode)
	return program, m, err
}

// tables collects the comments that come before the module.
type tables struct{ bytes.Buffer }

// line writes one line of comment.
func (t *tables) line(format string, args ...any) {
	t.WriteByte(';')
	t.WriteString(strings.Map(printable, fmt.Sprintf(format, args...)))
	t.WriteByte('\n')
}

func printable(r rune) rune {
	if r < ' ' || r == 0x7F {
		return '?'
	}
	return r
}

func (t *tables) heading(title string) {
	t.line("")
	t.line(" %s", title)
	t.line("")
}

// parts describes the parts that hold no module.
func (t *tables) parts(c *container.Container, stage target.Stage) error {
	if part, _ := c.Part(container.Features); len(part) >= 8 {
		t.features(feature.Required(binary.LittleEndian.Uint64(part)))
	}
	for _, s := range [...]struct {
		part  container.FourCC
		title string
	}{{container.Inputs, "Input"}, {container.Outputs, "Output"}, {container.PatchConstants, "Patch Constant"}} {
		if part, ok := c.Part(s.part); ok {
			parameters, err := signature.Decode(string(s.part), part)
			if err != nil {
				return err
			}
			t.signaturePart(s.title, parameters, s.part == container.Inputs)
		}
	}
	if err := t.identity(c); err != nil {
		return err
	}
	if part, ok := c.Part(container.PipelineState); ok {
		state, err := psv.Decode(part, stage)
		if err != nil {
			return err
		}
		t.pipelineState(state)
	}
	return nil
}

func (t *tables) identity(c *container.Container) error {
	if part, ok := c.Part(container.DebugName); ok {
		name, err := container.ReadDebugName(part)
		if err != nil {
			return err
		}
		t.line(" shader debug name: %s", name)
	}
	if part, ok := c.Part(container.ShaderHash); ok {
		hash, err := container.ReadHash(part)
		if err != nil {
			return err
		}
		t.line(" shader hash: %s%s", hash, when(hash.IncludesSource, " (includes source)"))
	}
	return nil
}

// interfaceOf describes what the metadata says, with the names and types that
// only the STAT part may have.
func (t *tables) interfaceOf(c *container.Container, m *module.Module) error {
	if _, ok := c.Part(container.Reflection); ok {
		var err error
		if _, m, err = readModule(c, container.Reflection); err != nil {
			return err
		}
	}
	contents, err := metadata.Read(m)
	if err != nil {
		return err
	}
	isShader := contents.Target.Stage != target.Library && len(contents.Entries) > 0
	if isShader {
		t.signatures(contents.Entries[0])
	}
	t.bufferDefinitions(contents.Shader)
	t.bindings(contents.Resources)
	if isShader && len(contents.ViewID) > 0 {
		t.viewIDState(contents.Target.Stage, contents.ViewID)
	}
	if part, ok := c.Part(container.RuntimeData); ok {
		data, err := rdat.Decode(part)
		if err != nil {
			return err
		}
		t.subobjects(data.Subobjects)
	}
	return nil
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// nameOf returns names[value], or other if that is missing or empty.
func nameOf[T ~uint8 | ~uint32 | ~uint64](value T, other string, names ...string) string {
	if uint64(value) < uint64(len(names)) && names[value] != "" {
		return names[value]
	}
	return other
}
