// Package codegen turns a checked program into [ir].
//
// It generates only what a root reaches, and does so plainly: it makes no phis,
// keeps vector and matrix arithmetic whole, and passes aggregates by value. A
// variable that is assigned is an [ir.OpVar]; one that is only initialised is its
// value. Package runtime/hlsl supplies types, resources and entry wrappers, and
// package intrinsic the built-in functions.
//
// A function has one parameter for each of its source's, after this. Those that
// it may write through (this, out, inout, groupshared) are pointers.
package codegen

import (
	"github.com/hlslc/hlslc/codegen/intrinsic"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/runtime/hlsl"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
)

// Options are the choices of code generation.
type Options struct {
	// LLVMNames fills in [ir.Func.LLVMName], which only LLVM IR needs.
	LLVMNames bool
}

// generator holds the state of one module.
type generator struct {
	opts       Options
	prog       *sema.Program
	module     *ir.Module
	runtime    *hlsl.Runtime
	intrinsics *intrinsic.Emitter
	diags      *diag.List

	funcs   []*ir.Func // by the ID of their source
	globals []*global  // likewise
	// pending holds the functions and initialisers that are declared but not yet generated.
	pending []func()

	globalWritten []bool // by ID, once it is needed
	precise       map[*types.Struct]bool
}

// Generate returns the module of a program that was checked without errors.
func Generate(prog *sema.Program, unit *shader.Unit, opts Options, diags *diag.List) *ir.Module {
	m := &ir.Module{Target: prog.Target}
	g := &generator{opts: opts, prog: prog, module: m, runtime: hlsl.New(m, unit), diags: diags}
	g.intrinsics = intrinsic.New(g.runtime, diags)
	g.funcs, g.globals = make([]*ir.Func, len(prog.Funcs)), make([]*global, len(prog.Globals))
	for _, root := range unit.Roots {
		g.function(root)
	}
	g.keepInitializersWithEffects()
	for i := 0; i < len(g.pending); i++ {
		g.pending[i]()
	}
	g.construct()
	g.runtime.Finish(func(b *ir.Builder, e *sema.Expr) *ir.Value {
		return (&body{generator: g, b: b}).value(e)
	})
	g.intrinsics.Finish(m)
	return m
}

// typeOf returns the type of a value. What indexing a descriptor heap gives is
// just the index, until a conversion says which view it is.
func (g *generator) typeOf(t *types.Type) *ir.Type {
	if isHeapElement(t) {
		return ir.I32
	}
	return g.runtime.Type(t)
}

func isHeapElement(t *types.Type) bool {
	return t.Object == types.HeapResource || t.Object == types.HeapSampler
}

// byAddress reports whether a parameter is a pointer.
func byAddress(param *sema.Var) bool { return param.Modifiers&(types.Out|types.GroupShared) != 0 }

// function returns the function for f, and queues its body the first time.
func (g *generator) function(f *sema.Func) *ir.Func {
	if fn := g.funcs[f.ID]; fn != nil {
		return fn
	}
	m := g.module
	fn := m.NewFunc(f.Name, g.typeOf(f.Result), f.Pos)
	g.funcs[f.ID] = fn
	if f.HasThis {
		m.AddParam(fn, "this", m.Types.Pointer(g.typeOf(f.Owner), ir.SpaceFunction))
	}
	for _, param := range f.Params {
		t := g.typeOf(param.Type)
		if param.Modifiers&types.GroupShared != 0 {
			t = m.Types.Pointer(t, ir.SpaceShared)
		} else if byAddress(param) {
			t = m.Types.Pointer(t, ir.SpaceFunction)
		}
		m.AddParam(fn, param.Name, t)
	}
	g.runtime.Declare(f, fn)
	if g.opts.LLVMNames {
		fn.LLVMName = mangle(f)
	}
	if f.Body != nil {
		g.pending = append(g.pending, func() { g.define(f, fn) })
	}
	return fn
}

// body holds the state of one function.
type body struct {
	*generator
	b      *ir.Builder
	source *sema.Func // nil in an initialiser
	this   *ir.Value
	locals []local // by ID
	// breakTo and continueTo are the constructs that those statements exit.
	breakTo, continueTo *ir.Region
}

// local is a parameter or an automatic variable.
type local struct {
	// value is the variable's address, or else its one and only value.
	value *ir.Value
	// written says that the function changes the variable, or needs its address.
	written bool
}

func (g *generator) define(f *sema.Func, fn *ir.Func) {
	c := &body{generator: g, b: ir.NewBuilder(g.module, fn), source: f, locals: make([]local, f.NumVars)}
	eachWrite(f.Body, func(v *sema.Var) {
		if isLocal(v) {
			c.locals[v.ID].written = true
		}
	})
	params := fn.Params
	if f.HasThis {
		c.this, params = params[0], params[1:]
	}
	for i, param := range f.Params {
		if byAddress(param) {
			c.locals[param.ID].value = params[i]
		} else {
			c.bind(param, params[i])
		}
	}
	c.statements(f.Body)
	if fn.Result == ir.Void {
		c.b.Return()
	} else if c.b.Reachable() {
		c.b.Return(c.b.Undef(fn.Result))
	}
}

func isLocal(v *sema.Var) bool { return v.Storage == sema.Local || v.Storage == sema.Param }

func isPrecise(a *types.Annotations) bool { return a.Modifiers&types.Precise != 0 }

// bind gives a local its first value. An aggregate always goes to memory, where
// it can be indexed.
func (c *body) bind(v *sema.Var, x *ir.Value) {
	l := &c.locals[v.ID]
	x = c.markPrecise(x, v.Type, isPrecise(v.Annotations))
	if l.value == nil && !l.written && !x.Type.IsAggregate() {
		l.value = x
		return
	}
	if l.value == nil {
		l.value = c.b.Var(x.Type)
	}
	c.b.Store(l.value, x)
}

// spill copies x to a new variable and returns its address.
func (c *body) spill(x *ir.Value) *ir.Value {
	p := c.b.Var(x.Type)
	c.b.Store(p, x)
	return p
}
