// Package usage finds what a finished module does, in one walk over its
// instructions: the shader flags, the oldest shader model and the stages that
// each function can run in, the resources and signature columns that it
// touches, and reflection's counts.
//
// The validator derives the flags again and demands the same bits, so where its
// rules are odd, the rules here are odd in the same way.
package usage

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/target"
)

// Summary is what a module does.
type Summary struct {
	Flags feature.Flags
	// Functions has the functions with bodies, in the module's order.
	Functions   []*Function
	GroupShared uint32 // bytes
	Counters    metadata.Counters
}

// Function is what one function does.
type Function struct {
	*module.Function
	// Entry is set for an entry point. PatchOf lists the hull shaders whose patch
	// constant function this is.
	Entry   *abi.Entry
	PatchOf []*abi.Entry
	// Needs covers the function's callees too, from validator 1.8.
	Needs
	// Globals and Callees hold the indices, in order, of the variables and of the
	// functions other than operations that the function itself names.
	Globals, Callees []int
}

// Needs is what some code asks of the place where it runs.
type Needs struct {
	Flags  feature.Flags
	Model  target.Version
	Stages op.Stages
}

func (n *Needs) add(other Needs) {
	*n = Needs{n.Flags | other.Flags, max(n.Model, other.Model), n.Stages & other.Stages}
}

// Observer sees each call of an operation, with the resource of its first
// argument if that is a handle to a declared one.
type Observer func(f *Function, in *module.Instr, code op.Code, r *abi.Resource)

// Analyze summarises m. It also sets the masks of the shader's signature
// elements and the Usage of its resources. Symbols holds the variable of each
// resource of a library. Observe may be nil.
func Analyze(m *module.Module, shader *abi.Shader, symbols []module.Value, observe Observer) *Summary {
	a := analyzer{Summary: &Summary{}, m: m, shader: shader, observe: observe}
	a.handles = newHandles(m, shader.Resources, symbols)
	a.byIndex = make([]*Function, len(m.Funcs))
	a.operations = make([]bool, len(m.Funcs))
	for i, f := range m.Funcs {
		a.operations[i] = op.IsFunc(f)
		if !f.IsDeclaration() {
			a.byIndex[i] = &Function{Function: f}
			a.Functions = append(a.Functions, a.byIndex[i])
		}
	}
	for _, e := range shader.Entries {
		if f := a.named(e.Function()); f != nil {
			f.Entry = e
		}
		if f := a.named(e.Tessellation.PatchFunction); f != nil {
			f.PatchOf = append(f.PatchOf, e)
		}
	}
	for _, f := range a.Functions {
		a.function(f)
	}
	if a.validatorAtLeast(8) {
		done := make([]bool, len(m.Funcs))
		for _, f := range a.Functions {
			a.inherit(f, done)
		}
	}
	for _, f := range a.Functions {
		a.finish(f)
		a.Flags |= f.Flags
	}
	a.globals()
	a.moduleFlags()
	return a.Summary
}

type analyzer struct {
	*Summary
	m          *module.Module
	shader     *abi.Shader
	observe    Observer
	handles    handles
	byIndex    []*Function // nil for a declaration
	operations []bool      // whether each function is that of an operation
	blocks     map[*abi.Resource][]blockField
}

func (a *analyzer) named(name string) *Function {
	if f := a.m.FuncNamed(name); f != nil {
		return a.byIndex[f.Value.Index()]
	}
	return nil
}

func (a *analyzer) validatorAtLeast(minor int) bool {
	return a.shader.Target.Validator >= target.V(1, minor) || a.shader.Target.Validator == 0
}

// inherit adds the needs of f's callees to its own. DXIL has no recursion.
func (a *analyzer) inherit(f *Function, done []bool) {
	if done[f.Value.Index()] {
		return
	}
	done[f.Value.Index()] = true
	for _, i := range f.Callees {
		if callee := a.byIndex[i]; callee != nil {
			a.inherit(callee, done)
			f.add(callee.Needs)
		}
	}
}

// Reachable returns f and every function with a body that it calls, directly or not.
func (s *Summary) Reachable(f *Function) []*Function {
	found, seen := []*Function{f}, map[int]bool{f.Value.Index(): true}
	for i := 0; i < len(found); i++ {
		for _, callee := range found[i].Callees {
			at, defined := slices.BinarySearchFunc(s.Functions, callee, func(g *Function, index int) int { return g.Value.Index() - index })
			if defined && !seen[callee] {
				seen[callee], found = true, append(found, s.Functions[at])
			}
		}
	}
	return found
}

// GroupSharedOf returns the bytes of group shared memory that f and its callees name.
func (s *Summary) GroupSharedOf(m *module.Module, f *Function) uint32 {
	if s.GroupShared == 0 {
		return 0
	}
	var globals []int
	for _, g := range s.Reachable(f) {
		globals = append(globals, g.Globals...)
	}
	var total uint32
	for _, i := range sortedSet(globals) {
		if g := &m.Globals[i]; g.Space == module.SpaceGroupShared {
			total = addSize(total, m, g.Elem)
		}
	}
	return total
}

func sortedSet(list []int) []int {
	slices.Sort(list)
	return slices.Compact(list)
}

// addSize adds the size of a type to a total, which stops at its largest value.
func addSize(total uint32, m *module.Module, t module.Type) uint32 {
	size, _ := m.SizeAlign(t)
	return uint32(min(uint64(total)+size, 1<<32-1))
}

func (a *analyzer) globals() {
	for i := range a.m.Globals {
		g := &a.m.Globals[i]
		if g.Space == module.SpaceGroupShared {
			a.GroupShared = addSize(a.GroupShared, a.m, g.Elem)
		}
		if bytes, ok := a.arrayCounter(nil, module.MakeValue(module.GlobalValue, i)); ok {
			a.Counters[bytes] = addSize(a.Counters[bytes], a.m, g.Elem)
		}
	}
}
