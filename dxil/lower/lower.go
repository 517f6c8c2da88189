// Package lower translates optimised IR into a DXIL module, and settles which
// resources the shader has and at which registers.
//
// It translates and does not optimise: the input is as package opt describes.
// What the validator would refuse of a function's code, and the source can
// cause, is reported here at its position. Package assemble adds the metadata
// and checks the rules about the module as a whole.
package lower

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/pdb"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// Options are the choices of the command line that lowering depends on.
type Options struct {
	// AutoBindingSpace, if not nil, is the space of resources that name none. It
	// makes a library assign registers too.
	AutoBindingSpace *uint32
	// LegacyReservation keeps implicit registers clear of those of unused resources.
	LegacyReservation bool
	// Debug, if not nil, asks for line tables, and is recorded with them. It does
	// not change the code.
	Debug *pdb.Sources
}

// Result is a module without its dx.* metadata, and what that metadata must say.
type Result struct {
	Module *module.Module
	// Shader is the input's, with only the resources that are used. They are
	// copies, with registers assigned and counters marked.
	Shader *abi.Shader
	// Symbols holds, for a library, the global of each of Shader's resources.
	Symbols []module.Value
}

// lowerer holds what the functions of one module share.
type lowerer struct {
	src    *ir.Module
	target target.Target
	m      *module.Module
	diags  *diag.List
	debug  *debugInfo // nil without line tables

	// These are indexed by the places that things have in src.
	funcs     []*module.Function
	globals   []module.Value
	resources []boundResource
	structs   []module.Type // by type ID, twice: see structType

	leafTables  map[*ir.Type][]int // see leafStarts
	globalNames map[string]bool
	breakGlobal module.Value
	// recordSpace is where ir.SpaceRecord lies for the function being lowered: a
	// mesh shader's payload is in the default space.
	recordSpace module.AddrSpace

	// declared remembers the last overload of each operation.
	declared [op.NumCodes]declaration
}

type declaration struct {
	overload module.Type
	function module.Value
}

// Module lowers src. It returns nil if it reports an error.
func Module(src *ir.Module, opts Options, diags *diag.List) *Result {
	errors := diags.ErrorCount()
	l := &lowerer{
		src: src, target: src.Target, m: module.New(), diags: diags,
		funcs:   make([]*module.Function, len(src.Funcs)),
		globals: make([]module.Value, len(src.Globals)),
	}
	if l.target.Native16 {
		l.m.DataLayout = module.LayoutNative16
	}
	result := l.bindResources(opts)
	for i, fn := range src.Funcs {
		l.funcs[i] = l.declare(fn)
	}
	if diags.ErrorCount() > errors {
		return nil
	}
	if opts.Debug != nil {
		l.debug = newDebugInfo(l)
	}
	for i, fn := range src.Funcs {
		if fn.Linkage != ir.External {
			l.define(fn, l.funcs[i])
		}
	}
	l.listConstructors()
	if diags.ErrorCount() > errors {
		return nil
	}
	if opts.Debug != nil {
		l.debug.finish(opts.Debug.Files[0].Name)
		opts.Debug.AddTo(l.m)
	}
	return result
}

func (l *lowerer) isLibrary() bool { return l.target.Stage == target.Library }
