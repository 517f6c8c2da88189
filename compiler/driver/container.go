package driver

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/disasm"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/pdb"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

// load handles -dumpbin.
func (r *run) load() error {
	data := r.Source
	if data == nil {
		var err error
		if data, err = r.read(r.File); err != nil {
			return err
		}
	}
	data, err := pdb.Container(data)
	if err != nil {
		return fmt.Errorf("%s: %w", r.File, err)
	}
	files := &r.Command.Files
	if r.Edits.VerifyRootSignature == "" && *files == (flags.Files{Message: files.Message}) {
		files.Listing = flags.Standard
	}
	if err := r.emit(data, new(compiler.Result)); err != nil {
		return fmt.Errorf("%s: %w", r.File, err)
	}
	return nil
}

// emit makes the outputs that come from a binary. result is empty for one that was loaded.
func (r *run) emit(data []byte, result *compiler.Result) (err error) {
	files := &r.Command.Files
	// Asking for a part of a SPIR-V module fails, as it is not a container.
	if !isSPIRV(data) || r.NeedsContainer() {
		if data, err = r.edit(data, result); err != nil {
			return err
		}
	}
	r.Binary = data
	r.add(files.Object, data)
	if files.Listing == "" && files.Header == "" {
		return nil
	}
	text, err := listing(data)
	r.add(files.Listing, []byte(text))
	if files.Header != "" {
		r.add(files.Header, Header(r.variableName(), data, text))
	}
	return err
}

func (r *run) variableName() string {
	name := cmp.Or(r.Entry, "main")
	if strings.HasPrefix(r.Profile, "lib_") {
		name, _, _ = strings.Cut(filepath.Base(r.File), ".")
	}
	return cmp.Or(r.VariableName, flags.Identifier("g_"+name))
}

func isSPIRV(data []byte) bool {
	return len(data) >= 4 && binary.LittleEndian.Uint32(data) == spv.Magic
}

func listing(data []byte) (string, error) {
	if isSPIRV(data) {
		return spv.Listing(data)
	}
	return disasm.Listing(data)
}

// edit copies parts of a container to their own files, and makes the changes that the flags ask for.
func (r *run) edit(data []byte, result *compiler.Result) ([]byte, error) {
	c, err := container.Read(data)
	if err != nil {
		return nil, err
	}
	if err := r.extract(c); err != nil {
		return nil, err
	}
	if r.Edits.ExtractRootSignature {
		part, err := requirePart(c, container.RootSignature, "root signature")
		return compiler.RootSignatureContainer(part), err
	}
	if name := r.Edits.VerifyRootSignature; name != "" {
		if _, err := r.checkedRootSignature(name, c, result); err != nil {
			return nil, err
		}
		r.add(flags.Standard, []byte("root signature verification succeeded.\n"))
	}

	count := len(c.Parts)
	_, hasProgram := c.Part(container.DXIL)
	for _, strip := range [...]struct {
		wanted bool
		part   container.FourCC
	}{
		{r.Edits.StripDebug, container.DebugProgram}, {r.Edits.StripPrivate, container.Private},
		{r.StripReflection, container.Reflection}, {r.RootSignature.Strip && hasProgram, container.RootSignature},
	} {
		if strip.wanted {
			c.Remove(strip.part)
		}
	}
	changed := len(c.Parts) != count
	if name := r.Edits.SetRootSignature; name != "" {
		part, err := r.checkedRootSignature(name, c, result)
		if err != nil {
			return nil, err
		}
		c.Remove(container.RootSignature)
		c.Set(container.RootSignature, part)
		changed = true
	}
	if name := r.Edits.SetPrivate; name != "" {
		private, err := r.read(name)
		if err != nil {
			return nil, err
		}
		c.Remove(container.Private)
		c.Set(container.Private, private)
		changed = true
	}
	if !changed {
		return data, nil
	}
	// Private data can have any length, so it stays last to keep the other parts aligned.
	if private, ok := c.Part(container.Private); ok {
		c.Remove(container.Private)
		c.Set(container.Private, private)
	}
	// An edit must not vouch for a container that was not signed.
	if r.Unsigned || c.Digest != container.Digest(data) {
		return c.Bytes(), nil
	}
	return c.Signed(), nil
}

func requirePart(c *container.Container, name container.FourCC, what string) ([]byte, error) {
	if part, ok := c.Part(name); ok {
		return part, nil
	}
	return nil, errors.New("the container has no " + what)
}

// extract makes the files that each hold one part.
func (r *run) extract(c *container.Container) error {
	files := &r.Command.Files
	debugFile := ""
	if r.DumpBinary {
		debugFile = files.PDB
	}
	for _, e := range [...]struct {
		path, what string
		name       container.FourCC
	}{
		{files.RootSignature, "root signature", container.RootSignature},
		{files.Reflection, "reflection", container.Reflection},
		{files.Hash, "hash", container.ShaderHash},
		{files.Private, "private data", container.Private},
		{debugFile, "debug information", container.DebugProgram},
	} {
		if e.path == "" {
			continue
		}
		part, err := requirePart(c, e.name, e.what)
		if err != nil {
			return err
		}
		switch e.name {
		case container.RootSignature:
			part = compiler.RootSignatureContainer(part)
		case container.Reflection:
			part = reflectionParts(c)
		}
		r.add(e.path, part)
	}
	return nil
}

// reflectionParts returns what IDxcUtils::CreateReflection reads: parts with their names and sizes, and no container.
func reflectionParts(c *container.Container) []byte {
	var out []byte
	for _, name := range [...]container.FourCC{container.Reflection, container.RuntimeData} {
		if part, ok := c.Part(name); ok {
			out = append(binary.LittleEndian.AppendUint32(append(out, name...), uint32(len(part))), part...)
		}
	}
	return out
}

// checkedRootSignature returns the RTS0 part of the named container, if it is
// valid and meets the needs of the shader in c.
func (r *run) checkedRootSignature(name string, c *container.Container, result *compiler.Result) ([]byte, error) {
	data, err := r.read(name)
	if err != nil {
		return nil, err
	}
	part, sig, err := readRootSignature(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	usage := result.Usage
	if usage == nil {
		if usage, err = usageOf(c); err != nil {
			return nil, err
		}
	}
	diags := diag.List{Sources: result.Sources, Options: r.Warnings}
	located := rootsig.Located{Signature: sig}
	if located.Report(sig.Validate(), &diags); !diags.HasErrors() {
		located.CheckShader(*usage, &diags)
	}
	if r.report(diags.Sources, diags.All()); diags.HasErrors() {
		return nil, compiler.ErrShader
	}
	return part, nil
}

func readRootSignature(data []byte) ([]byte, *rootsig.Signature, error) {
	c, err := container.Read(data)
	if err != nil {
		return nil, nil, err
	}
	part, err := requirePart(c, container.RootSignature, "root signature")
	if err != nil {
		return nil, nil, err
	}
	sig, err := rootsig.Decode(part)
	return part, sig, err
}

// usageOf reads what a compiled shader needs from a root signature. Resources
// have their names only if the container has reflection.
func usageOf(c *container.Container) (*rootsig.Usage, error) {
	part := container.Reflection
	if _, ok := c.Part(part); !ok {
		part = container.DXIL
	}
	program, err := c.Program(part)
	if err != nil {
		return nil, err
	}
	if program.Stage == target.Library {
		return nil, errors.New("a library cannot be given a root signature")
	}
	m, err := bitcode.Read(program.Bitcode)
	if err != nil {
		return nil, err
	}
	contents, err := metadata.Read(m)
	if err != nil {
		return nil, err
	}
	return &rootsig.Usage{
		Stage:        program.Stage,
		Resources:    contents.Resources,
		ResourceHeap: rootsig.HeapUse{Used: contents.Flags.Has(feature.ResourceHeap)},
		SamplerHeap:  rootsig.HeapUse{Used: contents.Flags.Has(feature.SamplerHeap)},
	}, nil
}
