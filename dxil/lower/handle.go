package lower

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

const notUniqueResource = "local resource not guaranteed to map to unique global resource"

// handle returns a resource operand.
func (f *funcLowerer) handle(v *ir.Value) module.Value {
	switch v.Op {
	case ir.OpHandle, ir.OpHeapHandle:
		return f.value(v)
	case ir.OpUndef, ir.OpConst:
		f.errorf("%s: this one is never assigned", notUniqueResource)
		return f.value(v)
	}
	// The validator learns a handle's type from the call that yields it.
	return f.annotate(f.value(v), v, f.info[v.ID].counted)
}

// checkMergeable refuses a phi, select or load of a resource where handles
// carry no annotation, and the validator must trace each to its binding.
func (f *funcLowerer) checkMergeable(t *ir.Type) {
	if t.Kind == ir.KindHandle && f.target.Model < target.SM66 {
		f.errorf(notUniqueResource)
	}
}

// isFixed reports whether the OpHandle v is of a resource that is not an array.
func (f *funcLowerer) isFixed(v *ir.Value) bool {
	return f.resources[v.Imm].Binding.Count == 1 && v.Args[0].IsConst() && v.Args[0].Imm == 0
}

// bindFixedHandles makes the one handle that each such resource has in a function.
func (f *funcLowerer) bindFixedHandles(handles []*ir.Value) {
	for _, v := range handles {
		f.at(v)
		f.resources[v.Imm].fixed = f.bindHandle(&f.resources[v.Imm], f.m.I32(0), false)
	}
}

func (f *funcLowerer) createHandle(v *ir.Value) module.Value {
	r := &f.resources[v.Imm]
	if v.Type.Kind != ir.KindHandle {
		f.errorf(notUniqueResource)
		return module.NoValue
	}
	if f.isFixed(v) {
		return f.annotate(r.fixed, v, r.HasCounter)
	}
	index := f.defined(v.Args[0])
	if n, ok := f.m.Uint(index); ok && n > uint64(r.Binding.Last()-r.Binding.Register) {
		f.errorf("index %d is out of bounds for the resource array '%s'", int32(n), r.Name)
	}
	if r.Binding.Count == 1 {
		index = f.m.I32(0) // the validator takes no other for a range of one
	}
	return f.annotate(f.bindHandle(r, index, v.Flags&ir.NonUniform != 0), v, r.HasCounter)
}

// bindHandle returns a handle, without its annotation, of element index of r.
func (f *funcLowerer) bindHandle(r *boundResource, index module.Value, nonUniform bool) module.Value {
	if f.isLibrary() {
		return f.libraryHandle(r.symbol, index, nonUniform)
	}
	m, b := f.m, r.Binding
	class, register := m.I8(uint8(r.Class)), f.add(index, b.Register)
	if f.target.Model < target.SM66 {
		return f.call(op.CreateHandle, module.Void, class, m.I32(r.rangeID), register, m.Bool(nonUniform))
	}
	binding := m.Aggregate(op.ParamType(m, op.CreateHandleFromBinding, 1, module.Void), m.I32(b.Register), m.I32(b.Last()), m.I32(b.Space), class)
	return f.call(op.CreateHandleFromBinding, module.Void, binding, register, m.Bool(nonUniform))
}

func (f *funcLowerer) libraryHandle(symbol, index module.Value, nonUniform bool) module.Value {
	if f.m.Kind(f.m.Global(symbol).Elem) == module.ArrayType {
		if symbol = f.gep(symbol, f.m.I32(0), index); nonUniform && !symbol.IsConstant() {
			f.b.Attach(symbol, module.KindNonUniform, f.m.MDTuple(f.m.MDI32(1)))
		}
	}
	object := f.b.Load(symbol, 4)
	return f.call(op.CreateHandleForLib, f.b.TypeOf(object), object)
}

func (f *funcLowerer) createHeapHandle(v *ir.Value) module.Value {
	h := f.call(op.CreateHandleFromHeap, module.Void, f.defined(v.Args[0]),
		f.m.Bool(v.Type.Resource.Class == abi.Sampler), f.m.Bool(v.Flags&ir.NonUniform != 0))
	return f.annotate(h, v, f.info[v.ID].counted)
}

// annotate gives h the type of v, as Shader Model 6.6 and later require.
func (f *funcLowerer) annotate(h module.Value, v *ir.Value, hasCounter bool) module.Value {
	if v.Type.Resource.ReorderCoherent && f.target.Model < target.SM69 {
		f.errorf("a reordercoherent resource needs Shader Model 6.9 or later")
	}
	if f.target.Model < target.SM66 {
		return h
	}
	t := *v.Type.Resource
	t.HasCounter = t.HasCounter || hasCounter
	m, words := f.m, resource.Properties(t)
	properties := m.Aggregate(op.ParamType(m, op.AnnotateHandle, 2, module.Void), m.I32(words[0]), m.I32(words[1]))
	return f.call(op.AnnotateHandle, module.Void, h, properties)
}
