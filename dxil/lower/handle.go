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

func (f *funcLowerer) createHandle(v *ir.Value) module.Value {
	m, r := f.m, &f.resources[v.Imm]
	if v.Type.Kind != ir.KindHandle {
		f.errorf(notUniqueResource)
		return module.NoValue
	}
	index, nonUniform := f.defined(v.Args[0]), v.Flags&ir.NonUniform != 0
	if n, ok := m.Uint(index); ok && r.Binding.Count != abi.Unbounded && n >= uint64(r.Binding.Count) {
		f.errorf("index %d is out of bounds for %s, which has %d elements", int32(n), r.Name, r.Binding.Count)
	}
	if r.Binding.Count == 1 {
		index, nonUniform = m.I32(0), nonUniform && !index.IsConstant()
	}
	var h module.Value
	switch class := m.I8(uint8(r.Class)); {
	case f.isLibrary():
		h = f.libraryHandle(r.symbol, index, nonUniform)
	case f.target.Model >= target.SM66:
		b := r.Binding
		binding := m.Aggregate(op.ParamType(m, op.CreateHandleFromBinding, 1, module.Void), m.I32(b.Register), m.I32(b.Last()), m.I32(b.Space), class)
		h = f.call(op.CreateHandleFromBinding, module.Void, binding, f.add(index, b.Register), m.Bool(nonUniform))
	default:
		h = f.call(op.CreateHandle, module.Void, class, m.I32(r.rangeID), f.add(index, r.Binding.Register), m.Bool(nonUniform))
	}
	return f.annotate(h, v, r.HasCounter)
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
	if f.target.Model < target.SM66 {
		return h
	}
	t := *v.Type.Resource
	t.HasCounter = t.HasCounter || hasCounter
	m, words := f.m, resource.Properties(t)
	properties := m.Aggregate(op.ParamType(m, op.AnnotateHandle, 2, module.Void), m.I32(words[0]), m.I32(words[1]))
	return f.call(op.AnnotateHandle, module.Void, h, properties)
}
