package compiler

import (
	"errors"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/target"
)

// Options describe one compile. File and Profile are required; every other zero
// value is dxc's default. Package flags makes Options from a command line.
type Options struct {
	// File is the path of the main source file.
	File string
	// Source, if not nil, is that file's contents, and the file need not exist.
	Source []byte
	// Profile is the stage and shader model, such as "cs_6_6" or "rootsig_1_1".
	Profile string
	// Entry is the entry point, or the macro that holds a root signature. The default is "main".
	Entry string
	// Output is what to make.
	Output Output

	// Defines holds "NAME" or "NAME=VALUE".
	Defines     []string
	IncludeDirs []string
	Language    target.Language
	Native16    bool // -enable-16bit-types
	RowMajor    bool // -Zpr
	Compatible  bool // -Gec
	Warnings    diag.Options

	LegacyMacroExpansion bool
	IgnoreLineDirectives bool

	Optimize Level
	// StrictMath keeps floating-point arithmetic as it is written (-Gis).
	StrictMath bool
	// PreciseOutputs holds the semantics of outputs to treat as precise.
	PreciseOutputs    []string
	Denorm            abi.Denorm
	Packing           abi.Packing
	AllResourcesBound bool
	ResourcesMayAlias bool
	// LegacyReservation keeps implicit registers clear of those of unused resources.
	LegacyReservation bool
	// AutoBindingSpace, if not nil, is the space of resources that name none. It
	// makes a library assign registers too.
	AutoBindingSpace *uint32

	RootSignature RootSignatureOptions
	Library       LibraryOptions
	Debug         DebugOptions
	Vulkan        VulkanOptions

	// Validator is the version of the validator that the container is written for.
	Validator target.Version
	// Unsigned leaves the container's digest zero (-Vd).
	Unsigned bool
	// StripReflection leaves out the container's STAT part.
	StripReflection bool

	// Trace, if not nil, watches the compile from inside.
	Trace *Trace
}

// Output is a set of things that a compile makes.
type Output uint8

// The outputs. The empty set means Binary.
const (
	// Binary is a DXIL container, or a SPIR-V module. Making it runs every check.
	Binary Output = 1 << iota
	// LLVM is the IR that Clang would make, as text.
	LLVM
	// Preprocessed is the source after preprocessing. It cannot go with another output.
	Preprocessed
)

// Level is a level of optimisation.
type Level uint8

// The levels.
const (
	O3 Level = iota
	O2
	O1
	O0
	// Od is O0, and also tells the driver not to optimise.
	Od
)

// RootSignatureOptions choose a shader's root signature.
type RootSignatureOptions struct {
	// Define names a macro whose signature takes the place of the attribute.
	Define string
	// Version is rootsig.DefaultVersion if zero.
	Version rootsig.Version
	// Strip checks the signature but leaves it out of the container.
	Strip bool
}

// LibraryOptions decide what a library exports.
type LibraryOptions struct {
	// Exports holds the arguments of -exports: "name[,alias...=internal][;...]".
	Exports     []string
	ShadersOnly bool
	// ExternalLinkage exports functions that are not marked export.
	ExternalLinkage bool
	// PayloadQualifiers, if not nil, overrides the default, which is on from Shader Model 6.7.
	PayloadQualifiers *bool
}

// DebugOptions choose the debug information, which never changes the code.
type DebugOptions struct {
	// Full records line tables and sources (-Zi).
	Full bool
	// SourceOnly makes a slim PDB, of sources and arguments alone (-Zs).
	SourceOnly bool
	// Embed puts Full information in the container.
	Embed bool
	// PDB asks for Result.PDB.
	PDB bool
	// Named makes the container name its PDB even without debug information (-Zsb).
	Named bool
	// PDBName is the name that the container gives for the PDB. The default is the shader's hash.
	PDBName string
	// HashSource makes the shader's hash depend on its source as well as its code.
	HashSource bool
	// Arguments is the command line to record.
	Arguments []string
}

// Target checks that the options go together, and returns the target that they
// choose. A profile older than Shader Model 6.0 is promoted to it.
func (o *Options) Target() (target.Target, error) {
	t := target.Target{Language: o.Language, Validator: o.Validator, Native16: o.Native16, Vulkan: o.Vulkan.Version}
	if t.Language == 0 {
		if t.Language = target.HLSL2021; o.Compatible {
			t.Language = target.HLSL2016
		}
	}
	if t.Validator == 0 {
		t.Validator = target.DefaultValidator
	}
	if o.Profile == "" {
		if o.Output != Preprocessed {
			return t, errors.New("no profile is given: add one such as -T cs_6_6")
		}
		t.Profile = target.Profile{Stage: target.Library, Model: target.SM69}
		return t, nil
	}
	var err error
	if t.Profile, err = target.ParseProfile(o.Profile); err != nil {
		return t, ProfileError{err}
	}
	if t.Stage != target.RootSignature {
		t.Model = max(t.Model, target.SM60)
	}
	if conflict := o.conflict(t); conflict != "" {
		return t, errors.New(conflict)
	}
	return t, nil
}

// ProfileError says that Options.Profile names no profile.
type ProfileError struct{ error }

// oldestValidator is the first version whose container layouts are written.
const oldestValidator target.Version = 0x0106

func (o *Options) conflict(t target.Target) string {
	library, debug := &o.Library, &o.Debug
	switch {
	case o.Output&Preprocessed != 0 && o.Output != Preprocessed:
		return "preprocessed text cannot be made together with another output"
	case o.Native16 && (t.Model < target.SM62 || t.Language < target.HLSL2018):
		return "-enable-16bit-types needs Shader Model 6.2 and HLSL 2018, or later"
	case o.Denorm != abi.DenormAny && t.Model < target.SM62:
		return "-denorm needs Shader Model 6.2 or later"
	case o.Compatible && t.Language > target.HLSL2016:
		return "-Gec needs HLSL 2016"
	case t.Stage != target.Library && (len(library.Exports) > 0 || library.ShadersOnly || library.ExternalLinkage):
		return "-exports, -export-shaders-only and -default-linkage need a library profile"
	case library.PayloadQualifiers != nil && *library.PayloadQualifiers && t.Model < target.SM66:
		return "-enable-payload-qualifiers needs Shader Model 6.6 or later"
	case t.Validator < oldestValidator || t.Validator > target.DefaultValidator:
		return "validator version " + t.Validator.String() + " is not supported: use one from " +
			oldestValidator.String() + " to " + target.DefaultValidator.String()
	case t.Stage != target.RootSignature && t.Validator < t.DXIL():
		return "Shader Model " + t.Model.String() + " needs validator version " + t.DXIL().String() + " or later"
	case t.Stage == target.RootSignature && t.SPIRV():
		return "a root signature has no SPIR-V form"
	case t.Stage == target.RootSignature && debug.PDB:
		return "a root signature has no PDB"
	case debug.Full && debug.SourceOnly:
		return "-Zi and -Zs cannot be used together"
	case debug.Embed && !debug.Full:
		return "-Qembed_debug needs -Zi"
	case (debug.PDB || debug.HashSource) && !debug.Full && !debug.SourceOnly:
		return "-Fd and -Zss need -Zi or -Zs"
	case len(debug.PDBName) > maxPDBName:
		return "the name of the PDB is too long"
	}
	return ""
}

// maxPDBName is what the container's 16-bit length can hold.
const maxPDBName = 1<<16 - 1

// Trace holds hooks for people who work on the compiler. Each may be nil.
type Trace struct {
	// Stage is called as each stage or pass ends, with its name.
	Stage func(name string)
	// IR is called with the intermediate form after it is made and after each pass.
	IR func(after, text string)
	// Verify checks the intermediate form at the same points.
	Verify bool
}
