// Package shader works out what the host sees of a checked program: its entry
// points and their signatures, its resources and their bindings, and its ray
// tracing subobjects. It reports each fault in them at a place in the source.
//
// Entry points are analysed at once. Resources are described on demand, since a
// shader uses few of those that its headers declare: a [Unit] lists a resource
// when it is first asked for it, and [Unit.SortResources] puts the list in the
// order that decides implicit registers.
//
// Signatures are not packed here, implicit registers are not assigned, and root
// signatures are only located.
package shader

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Options are the choices of the command line that shape the interface.
type Options struct {
	// Entry names the entry point. It is ignored in a library. If it is empty,
	// there is none, as for a header that is open in an editor.
	Entry string
	// Exports holds each argument of -exports, as written.
	Exports []string
	// ExportShadersOnly keeps a library's other functions internal.
	ExportShadersOnly bool
	// ExportAll exports every function that is not static.
	ExportAll bool
	// PayloadQualifiers enforces and records the access qualifiers of ray payloads.
	PayloadQualifiers bool
	// RowMajor says that matrices are row-major by default, as with -Zpr.
	RowMajor bool
	// Compatible accepts Direct3D 9's semantics and writes to uniforms, as -Gec does.
	Compatible bool
	// LegacyReservation lets unused resources keep their registers. It implies ListUnused.
	LegacyReservation bool
	// ListUnused lists every resource, whether or not the code refers to it. SPIR-V
	// implies it, because there every declaration takes a binding.
	ListUnused bool
	// PreciseOutputs names the semantics whose outputs are precise.
	PreciseOutputs []string
	// Layout holds the rules for buffers. If it is zero, they are the target's default.
	Layout layout.Rules
	ABI    abi.Options
}

// Unit is the host interface of one program.
type Unit struct {
	Program *sema.Program
	Options Options
	Shader  *abi.Shader
	Layout  layout.Engine
	// Entries parallels Shader.Entries.
	Entries []*Entry
	// Exports lists the functions of a library that are exported and are not shaders.
	Exports []Export
	// Roots lists the functions of Entries and Exports, each once.
	Roots          []*sema.Func
	RootSignatures []RootSignature

	diags  *diag.List
	isRoot []bool                 // by function ID
	grids  map[*types.Struct]bool // which structs hold an SV_DispatchGrid
	resources
}

// RootSignature is the text of a root signature, with the entry point or the
// subobject that it belongs to.
type RootSignature struct {
	Text      *types.AttrArg
	Entry     *abi.Entry
	Subobject *abi.Subobject
}

// Analyze describes the interface of a program. If it reports an error, the
// result is partial, and fit only for asking about resources.
func Analyze(p *sema.Program, opts Options, diags *diag.List) *Unit {
	t := p.Target
	if opts.Layout == (layout.Rules{}) {
		opts.Layout = layout.Direct3D
		if t.SPIRV() {
			opts.Layout = layout.VulkanRules
		}
	}
	u := &Unit{
		Program: p,
		Options: opts,
		Shader:  &abi.Shader{Target: t, Options: opts.ABI},
		Layout:  layout.Engine{Native16: t.Native16, RowMajor: opts.RowMajor, Vulkan: t.SPIRV()},
		diags:   diags,
	}

	// Declarations must be right whether or not they are used.
	u.checkBindings()
	for _, s := range p.Structs {
		u.checkQualifiers(s.Struct)
	}
	for _, f := range p.Funcs {
		u.checkFunction(f)
	}
	if diags.HasErrors() {
		return u
	}

	if u.isLibrary() {
		u.findExports()
		u.findSubobjects()
		u.findPayloads()
	} else {
		u.findEntry()
	}
	if opts.ListUnused || opts.LegacyReservation || t.SPIRV() {
		u.listAll()
	}
	return u
}

// Diags returns the list that the unit reports to.
func (u *Unit) Diags() *diag.List { return u.diags }

func (u *Unit) isLibrary() bool { return u.Program.Target.Stage == target.Library }

// isEntry reports whether f has the name of the one entry point.
func (u *Unit) isEntry(f *sema.Func) bool {
	return f.Name == u.Options.Entry && !u.isLibrary() && len(f.Args) == 0 && len(f.Scope()) == 0
}

func (u *Unit) findEntry() {
	var found *sema.Func
	for _, f := range u.Program.Funcs {
		if !u.isEntry(f) || !f.Defined {
			continue
		}
		if found != nil {
			u.diags.Errorf(f.Pos, "ambiguous entry point function '%s'", f.Name).Notef(found.Pos, "previous definition is here")
			return
		}
		found = f
	}
	switch {
	case found != nil:
		u.addEntry(found, found.Name, u.Program.Target.Stage)
	case u.Options.Entry != "":
		u.diags.Errorf(0, "missing entry point definition: no function is named '%s'", u.Options.Entry)
	}
}

func (u *Unit) addRoot(f *sema.Func) {
	if u.isRoot == nil {
		u.isRoot = make([]bool, len(u.Program.Funcs))
	}
	if !u.isRoot[f.ID] {
		u.isRoot[f.ID] = true
		u.Roots = append(u.Roots, f)
	}
}
