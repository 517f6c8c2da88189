package opt

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

func (p *program) isLibrary() bool { return p.m.Target.Stage == target.Library && !p.m.Target.SPIRV() }

// staysCalled reports whether calls to f are kept.
func (p *program) staysCalled(f *ir.Func) bool {
	return f.Linkage == ir.External || f.NoInline && p.staysCallable(f)
}

// staysCallable reports whether f runs within an invocation that began elsewhere.
func (p *program) staysCallable(f *ir.Func) bool {
	if !p.isLibrary() || f.Linkage != ir.Internal {
		return p.isLibrary() && f.Linkage == ir.Exported
	}
	// DXIL cannot pass a resource, so [noinline] yields to a function that takes one.
	return f.NoInline && !slices.ContainsFunc(f.Params, func(param *ir.Value) bool { return holdsHandle(param.Type) })
}

func holdsHandle(t *ir.Type) bool {
	if t.Kind == ir.KindPointer || t.Kind == ir.KindArray {
		return holdsHandle(t.Elem)
	}
	return t.Kind == ir.KindHandle || slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return holdsHandle(f.Type) })
}

// evaluate rebuilds each root, and drops the functions that were inlined.
func (p *program) evaluate() {
	e := p.evaluator
	e.infos = table(e.infos, int32(len(p.m.Funcs)))
	e.exact = p.options.Strict || p.round == 0 && p.m.UsesPrecise
	if p.round > 0 {
		e.placeVariables()
	}

	// Functions that stay callable go first: they decide which statics need
	// memory, and so what constructors and entry points must store.
	rebuilt := make([]*ir.Func, len(p.m.Funcs))
	for _, callable := range [...]bool{true, false} {
		for _, f := range p.m.Funcs {
			isRoot := f.Linkage == ir.EntryPoint || f.Linkage == ir.PatchConstant ||
				p.isLibrary() && slices.Contains(p.m.Constructors, f)
			if callable == p.staysCallable(f) && (callable || isRoot) {
				rebuilt[f.Index] = e.rebuild(f)
			}
		}
	}
	for i, f := range p.m.Funcs {
		if out := rebuilt[i]; out != nil {
			f.Params, f.Body, f.NumValues = out.Params, out.Body, out.NumValues
		}
	}
	p.keepFuncs(func(f *ir.Func) bool { return rebuilt[f.Index] != nil || f.Linkage == ir.External })
}

// keepFuncs removes the other functions, which nothing that is kept may call.
func (p *program) keepFuncs(keep func(*ir.Func) bool) {
	m, drop := p.m, func(f *ir.Func) bool { return !keep(f) }
	before := slices.Clone(m.Funcs)
	m.Constructors = slices.DeleteFunc(m.Constructors, drop)
	if m.Funcs = slices.DeleteFunc(m.Funcs, drop); len(m.Funcs) == len(before) {
		return
	}
	for i, f := range m.Funcs {
		f.Index = i
	}
	if slices.ContainsFunc(m.Funcs, p.staysCalled) {
		p.walk(func(v *ir.Value) {
			if v.Op == ir.OpCall {
				v.Imm = uint64(before[v.Imm].Index)
			}
		})
	}
}

func (p *program) walk(visit func(*ir.Value)) {
	for _, f := range p.m.Funcs {
		f.Body.Walk(visit)
	}
}

// prune removes the functions and globals that nothing uses.
func (p *program) prune() {
	m := p.m
	for before := -1; before != len(m.Funcs) && (p.isLibrary() || len(m.Funcs) > 1); {
		before = len(m.Funcs)
		called := make([]bool, len(m.Funcs))
		p.walk(func(v *ir.Value) {
			if v.Op == ir.OpCall {
				called[v.Imm] = true
			}
		})
		p.keepFuncs(func(f *ir.Func) bool {
			if slices.Contains(m.Constructors, f) {
				return f.Body.First.Op != ir.OpReturn
			}
			return called[f.Index] || f.Linkage != ir.Internal && f.Linkage != ir.External
		})
	}
	if len(m.Globals) == 0 {
		return
	}
	var uses []*ir.Value
	used := make([]bool, len(m.Globals))
	p.walk(func(v *ir.Value) {
		if v.Op == ir.OpGlobal {
			uses, used[v.Imm] = append(uses, v), true
		}
	})
	before := slices.Clone(m.Globals)
	m.Globals = slices.DeleteFunc(m.Globals, func(g *ir.Global) bool { return !used[g.Index] })
	for i, g := range m.Globals {
		g.Index = i
	}
	for _, v := range uses {
		v.Imm = uint64(before[v.Imm].Index)
	}
}
