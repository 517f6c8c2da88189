// Package assemble turns a lowered module and its host interface into a signed
// container. It packs the signatures, analyses the module, checks the rules
// that a shader can still break, writes the metadata and derives every part.
package assemble

import (
	"encoding/binary"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/dxil/rdat"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/dxil/usage"
	"github.com/hlslc/hlslc/dxil/validate"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/target"
)

// Options choose what goes into a container.
type Options struct {
	// Symbols holds the global variable of each resource of a library.
	Symbols []module.Value

	StripReflection    bool // leave out the STAT part
	StripRootSignature bool // leave out the RTS0 part
	// KeepReflection leaves names and annotations in the DXIL part too.
	KeepReflection bool
	// WantReflection fills Result.Reflection even if the part is stripped.
	WantReflection bool
	// Unsigned skips the checks that are not needed to build the container, and
	// leaves its digest zero.
	Unsigned bool

	Debug Debug
	// Private is the PRIV part, if it is not nil.
	Private []byte
}

// Debug chooses what becomes of debug information.
type Debug struct {
	// Present says that the module has some.
	Present bool
	// Embed puts the ILDB part in the container.
	Embed bool
	// HashSource takes the shader's hash over the module with debug information.
	HashSource bool
	// Named adds the ILDN part. An empty Name stands for the hash and ".pdb".
	Named bool
	Name  string
}

// Result is a container, and those parts that can also be written to files of
// their own.
type Result struct {
	Container []byte
	Hash      container.Hash
	DebugName string
	// DebugProgram is the ILDB part, if the module has debug information.
	DebugProgram []byte
	// Reflection is the STAT part, and RuntimeData a library's RDAT part.
	Reflection, RuntimeData []byte
}

// Container assembles m, or returns nil after reporting errors.
//
// The shader lists only the resources that m uses, with their registers
// assigned, and m has the functions that its entry points name. Container sets
// the positions and masks of signature elements and the usage of resources, and
// replaces the module's dx.* metadata other than dx.source.*.
func Container(m *module.Module, shader *abi.Shader, opts Options, diags *diag.List) *Result {
	errors := diags.ErrorCount()
	checker := validate.New(m, shader, diags)
	for _, e := range shader.Entries {
		checker.Unplaced(e, signature.Pack(e, shader.Options.Packing, shader.Target.Native16))
	}
	var summary *usage.Summary
	if opts.Unsigned {
		summary = usage.Analyze(m, shader, opts.Symbols, nil)
	} else {
		summary = usage.Analyze(m, shader, opts.Symbols, checker.Operation)
		checker.Module(summary)
	}
	if diags.ErrorCount() > errors {
		return nil
	}

	a := assembler{m: m, Options: opts, summary: summary, Result: &Result{}}
	a.contents = metadata.Contents{Shader: shader, Flags: summary.Flags, Symbols: opts.Symbols, Counters: summary.Counters}
	a.parts.Parts = make([]container.Part, 0, 10)
	a.add(container.Features, binary.LittleEndian.AppendUint64(nil, uint64(summary.Flags.Required())))
	if shader.Target.Stage == target.Library {
		a.libraryParts(shader)
	} else {
		a.stageParts(shader)
	}
	a.programParts()
	if opts.Private != nil {
		a.add(container.Private, opts.Private)
	}
	if a.Container = a.parts.Bytes(); !opts.Unsigned {
		container.Sign(a.Container)
	}
	return a.Result
}

type assembler struct {
	Options
	*Result
	m        *module.Module
	summary  *usage.Summary
	contents metadata.Contents
	parts    container.Container
}

func (a *assembler) add(name container.FourCC, data []byte) {
	a.parts.Parts = append(a.parts.Parts, container.Part{Name: name, Data: data})
}

func (a *assembler) libraryParts(shader *abi.Shader) {
	if shader.Target.Validator >= target.V(1, 8) {
		a.add(container.CompilerVersion, rdat.VersionPart(target.DefaultValidator, "hlslc"))
	}
	a.RuntimeData = rdat.Of(a.m, shader, a.Symbols, a.summary).Encode(shader.Target.Validator)
	a.add(container.RuntimeData, a.RuntimeData)
}

func (a *assembler) stageParts(shader *abi.Shader) {
	e, t := shader.Entries[0], shader.Target
	domain := e.Tessellation.Domain
	a.add(container.Inputs, signature.Part(e.Inputs, signature.Read, domain, t))
	a.add(container.Outputs, signature.Part(e.Outputs, signature.Written, domain, t))
	if len(e.Patch) > 0 {
		a.add(container.PatchConstants, signature.Part(e.Patch, signature.PatchSide(e.Stage), domain, t))
	}
	derived := psv.Derived{UsesViewID: a.summary.Flags.Has(feature.ViewID), GroupShared: a.summary.GroupShared}
	derived.Dependencies = signature.Trace(a.m, e, derived.UsesViewID)
	a.contents.ViewID = derived.Dependencies.Serialize(e)
	a.add(container.PipelineState, psv.Of(shader, derived).Encode())
	if len(e.RootSignature) > 0 && !a.StripRootSignature {
		a.add(container.RootSignature, e.RootSignature)
	}
}

// programParts adds the parts that hold the module, and those that identify it.
func (a *assembler) programParts() {
	if a.Debug.Present {
		a.DebugProgram = a.program(metadata.Annotated, bitcode.Options{})
		if a.Debug.Embed {
			a.add(container.DebugProgram, a.DebugProgram)
		}
	}
	if !a.StripReflection || a.WantReflection {
		a.Reflection = a.reflection()
	}
	if !a.StripReflection {
		a.add(container.Reflection, a.Reflection)
	}
	detail := metadata.Bare
	if a.KeepReflection {
		detail = metadata.Annotated
	}
	dxil := a.program(detail, bitcode.Options{OmitDebug: true})

	hashed, withSource := dxil, a.Debug.Present && a.Debug.HashSource
	if withSource {
		hashed = a.DebugProgram
	}
	a.Hash = container.HashOf(hashed[container.ProgramHeaderSize:], withSource)
	if a.Debug.Named {
		if a.DebugName = a.Debug.Name; a.DebugName == "" {
			a.DebugName = a.Hash.String() + ".pdb"
		}
		a.add(container.DebugName, container.DebugNameBytes(a.DebugName))
	}
	a.add(container.ShaderHash, a.Hash.Bytes())
	a.add(container.DXIL, dxil)
}

// program returns a part that holds the module with the given detail of metadata.
func (a *assembler) program(detail metadata.Detail, opts bitcode.Options) []byte {
	metadata.Write(a.m, &a.contents, detail)
	return a.part(a.m, opts)
}

// reflection returns the STAT part. It is a module of its own, so that no type of
// the program can take the name of a buffer's struct. Of a function, reflection
// needs only the name.
func (a *assembler) reflection() []byte {
	m, contents := module.New(), a.contents
	m.DataLayout, contents.Symbols = a.m.DataLayout, nil
	for _, f := range a.summary.Functions {
		m.AddFunc(f.Name, m.Signature(module.Void), 0)
	}
	metadata.Write(m, &contents, metadata.Reflection)
	return a.part(m, bitcode.Options{})
}

func (a *assembler) part(m *module.Module, opts bitcode.Options) []byte {
	part := bitcode.Append(make([]byte, container.ProgramHeaderSize), m, opts)
	t := a.contents.Target
	container.PutProgramHeader(part, t.Profile, t.DXIL())
	return part
}
