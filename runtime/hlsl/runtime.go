// Package hlsl connects generated code to the host, as Clang's CGHLSLRuntime
// does. It gives the code generator the IR form of types, of resources and of
// the members of constant buffers, and it wraps each entry point in a function
// that reads the inputs, calls it and writes the outputs.
//
// A [Runtime] serves one module. The module is not complete until [Runtime.Finish]
// has run: only then do handles name their resources.
package hlsl

import (
	"strings"
	"unicode"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Runtime holds what has been made for one module.
type Runtime struct {
	module *ir.Module
	unit   *shader.Unit

	values  map[*types.Type]*ir.Type
	layouts map[layoutKey]*ir.Type
	views   map[*shader.Resource]*ir.Type // the type of each one's handle
	funcs   map[*sema.Func]*ir.Func
	handles []boundHandle
	streams []stream
	// statics holds what stands for each of the copied uniforms under -Gec.
	statics map[*sema.Var]*ir.Global
	copied  []*sema.Var
}

// New returns the runtime for a module that implements unit, which must have no errors.
func New(m *ir.Module, unit *shader.Unit) *Runtime {
	m.Shader = unit.Shader
	rt := &Runtime{
		module:  m,
		unit:    unit,
		values:  map[*types.Type]*ir.Type{},
		layouts: map[layoutKey]*ir.Type{},
		statics: map[*sema.Var]*ir.Global{},
		views:   map[*shader.Resource]*ir.Type{},
		funcs:   map[*sema.Func]*ir.Func{},
	}
	rt.findStreams()
	return rt
}

// Declare records that fn implements f, and says how a library links it.
func (rt *Runtime) Declare(f *sema.Func, fn *ir.Func) {
	rt.funcs[f] = fn
	fn.NoInline = f.Attrs.Has("noinline")
	if rt.module.Target.Stage != target.Library {
		return
	}
	fn.Symbol = shader.Mangle(f, f.Name)
	if !f.Defined {
		fn.Linkage = ir.External
	}
	for _, p := range f.Params {
		fn.RowMajor = append(fn.RowMajor, p.Type.IsRowMajor())
	}
}

// Finish completes a module in which the roots, all that they call and the
// constructors have been generated. evaluate gives the value of a clip plane.
func (rt *Runtime) Finish(evaluate func(*ir.Builder, *sema.Expr) *ir.Value) {
	for _, x := range rt.unit.Exports {
		rt.export(x)
	}
	for _, e := range rt.unit.Entries {
		rt.wrapEntry(e, evaluate)
	}
	for _, constructor := range rt.module.Constructors {
		constructor.Symbol = "_GLOBAL__sub_I_" + rt.fileName()
	}
	rt.unit.SortResources()
	for _, h := range rt.handles {
		h.value.Imm = uint64(h.resource.Index)
	}
}

// fileName returns the name of the main file, as it stands in a symbol.
func (rt *Runtime) fileName() string {
	name := rt.unit.Diags().Sources.Inclusions()[0].File.Name
	return strings.Map(func(r rune) rune {
		if r == '.' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '_'
	}, name[strings.LastIndexAny(name, `/\`)+1:])
}

// export makes a function visible to other libraries. Under another name, it is
// a new function that calls the first.
func (rt *Runtime) export(x shader.Export) {
	fn := rt.funcs[x.Func]
	if x.Name == x.Func.Name {
		fn.Linkage = ir.Exported
		return
	}
	m := rt.module
	alias := m.NewFunc(x.Name, fn.Result, fn.Pos)
	alias.RowMajor = fn.RowMajor
	alias.Symbol, alias.Linkage = shader.Mangle(x.Func, x.Name), ir.Exported
	alias.LLVMName = x.Name + "." + fn.LLVMName
	for i, p := range fn.Params {
		m.AddParam(alias, fn.ParamNames[i], p.Type)
	}
	b := ir.NewBuilder(m, alias)
	if result := b.Call(fn, alias.Params...); fn.Result != ir.Void {
		b.Return(result)
	} else {
		b.Return()
	}
}
