package metadata

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/target"
)

// Detail says how much of what only reflection needs goes into a module.
type Detail uint8

// The levels of detail.
const (
	// Bare leaves out type annotations, and resource names outside libraries.
	Bare Detail = iota
	// Annotated has them, as far as the target's oldest validator knows them.
	Annotated
	// Reflection is for the module of a STAT part: it has every annotation and
	// the counters, and is bound to no validator.
	Reflection
)

// Write replaces the metadata of m, which must have the functions that the
// entry points name.
func Write(m *module.Module, c *Contents, detail Detail) {
	w := writer{encoder: encoder{m}, Contents: c, detail: detail}
	w.types = typeWriter{encoder: w.encoder, native16: c.Target.Native16, annotate: detail != Bare, known: c.Target.DXIL()}
	validator := c.Target.Validator
	if detail == Reflection {
		validator, w.types.known = 0, target.DefaultValidator
	}
	m.SetNamedMeta(versionName, w.version(c.Target.DXIL()))
	m.SetNamedMeta(validatorName, w.version(validator))
	m.SetNamedMeta(modelName, m.MDTuple(m.MDString(c.Target.Stage.Prefix()),
		m.MDI32(uint32(c.Target.Model.Major())), m.MDI32(uint32(c.Target.Model.Minor()))))
	resources := w.resources()
	w.setNamed(resourcesName, resources)
	w.setNamed(annotationsName, w.taggedList(tagStructs, w.types.annotations))
	w.setNamed(viewIDName, constantArray(m, module.I32, c.ViewID))
	if c.Target.Stage == target.Library && c.Target.Model >= target.SM66 {
		w.setNamed(payloadsName, w.payloads())
	}
	m.SetNamedMeta(entriesName, w.entries(resources)...)
	w.setNamed(countersName, w.counters())
}

type writer struct {
	encoder
	*Contents
	detail Detail
	types  typeWriter
}

// encoder makes the small nodes that metadata is built of.
type encoder struct{ m *module.Module }

// list is a property list, or any tuple that is being built.
type list []module.Meta

// add appends a property, unless its value is absent.
func (e encoder) add(l list, key tag, value module.Meta) list {
	if value == module.NoMeta {
		return l
	}
	return append(l, e.m.MDI32(uint32(key)), value)
}

// tuple returns the node for a list, or NoMeta if it is empty.
func (e encoder) tuple(l list) module.Meta {
	if len(l) == 0 {
		return module.NoMeta
	}
	return e.m.MDTuple(l...)
}

func (e encoder) taggedList(key tag, l list) module.Meta {
	if len(l) == 0 {
		return module.NoMeta
	}
	return e.tuple(slices.Insert(l, 0, e.m.MDI32(uint32(key))))
}

// nonZero returns the node for n, or NoMeta for zero.
func (e encoder) nonZero(n uint32) module.Meta {
	if n == 0 {
		return module.NoMeta
	}
	return e.m.MDI32(n)
}

// nonEmpty returns the node for a string, or NoMeta for an empty one.
func (e encoder) nonEmpty(text string) module.Meta {
	if text == "" {
		return module.NoMeta
	}
	return e.m.MDString(text)
}

// ifTrue returns the node for true, or NoMeta for false.
func (e encoder) ifTrue(b bool) module.Meta {
	if !b {
		return module.NoMeta
	}
	return e.m.MDBool(true)
}

func (e encoder) words(words ...uint32) module.Meta {
	l := make(list, 0, 8)
	for _, word := range words {
		l = append(l, e.m.MDI32(word))
	}
	return e.m.MDTuple(l...)
}

func (e encoder) version(v target.Version) module.Meta {
	return e.words(uint32(v.Major()), uint32(v.Minor()))
}

func (e encoder) undef(t module.Type) module.Meta { return e.m.MDValue(e.m.Undef(t)) }

func (e encoder) setNamed(name string, node module.Meta) {
	if node == module.NoMeta {
		e.m.SetNamedMeta(name)
	} else {
		e.m.SetNamedMeta(name, node)
	}
}

// constantArray returns a tuple around an array of integers, or NoMeta if there are none.
func constantArray[T uint8 | uint32](m *module.Module, elem module.Type, numbers []T) module.Meta {
	if len(numbers) == 0 {
		return module.NoMeta
	}
	values := make([]module.Value, len(numbers))
	for i, n := range numbers {
		values[i] = m.ConstBits(elem, uint64(n))
	}
	return m.MDTuple(m.MDValue(m.Aggregate(m.Array(elem, len(values)), values...)))
}

func (w *writer) resources() module.Meta {
	if len(w.Resources) == 0 {
		return module.NoMeta
	}
	var classes [abi.ClassCount]module.Meta
	records := make(list, 0, len(w.Resources))
	for class := range classes {
		records = records[:0]
		for r := range resource.OfClasses(w.Resources, abi.Class(class)) {
			records = append(records, w.resource(r))
		}
		classes[class] = w.tuple(records)
	}
	return w.m.MDTuple(classes[:]...)
}

func (w *writer) resource(r resource.Listed) module.Meta {
	m, name, b := w.m, r.Name, r.Binding.Stored()
	if w.detail == Bare && w.Target.Stage != target.Library {
		name = ""
	}
	l := append(make(list, 0, 11), m.MDI32(r.ID), m.MDValue(w.symbol(r)), m.MDString(name),
		m.MDI32(b.Space), m.MDI32(b.Register), m.MDI32(b.Count))
	switch r.Class {
	case abi.SRV:
		l = append(l, m.MDI32(uint32(r.Kind)), m.MDI32(uint32(r.SampleCount)))
	case abi.UAV:
		l = append(l, m.MDI32(uint32(r.Kind)), m.MDBool(r.GloballyCoherent), m.MDBool(r.HasCounter), m.MDBool(r.ROV))
	case abi.CBV:
		l = append(l, m.MDI32(r.Size))
	case abi.Sampler:
		l = append(l, w.flag(r.Comparison))
	}
	return m.MDTuple(append(l, w.resourceProperties(r.Resource))...)
}

// flag returns an i32 that is 1 or 0.
func (e encoder) flag(b bool) module.Meta {
	if b {
		return e.m.MDI32(1)
	}
	return e.m.MDI32(0)
}

// symbol returns a pointer whose type describes a resource. In a library it is
// the resource's global variable.
func (w *writer) symbol(r resource.Listed) module.Value {
	if w.Symbols != nil && w.Target.Model < target.SM66 && !w.types.annotate {
		return w.Symbols[r.Index]
	}
	pointer := w.m.Pointer(w.types.resource(r.Resource), module.SpaceDefault)
	switch {
	case w.Symbols == nil:
		return w.m.Undef(pointer)
	case w.Target.Model < target.SM66:
		return w.Symbols[r.Index]
	}
	return w.m.ConstExpr(module.BitCast, 0, pointer, w.Symbols[r.Index])
}

func (w *writer) resourceProperties(r *abi.Resource) module.Meta {
	l := make(list, 0, 6)
	switch {
	case r.Kind.IsTyped():
		l = w.add(l, tagFormat, w.m.MDI32(uint32(resource.Stored(r.Component))))
	case r.Kind == abi.TBuffer:
		l = w.add(l, tagFormat, w.m.MDI32(uint32(abi.U32)))
	case r.Kind == abi.AccelerationStructure:
		l = w.add(l, tagFormat, w.m.MDI32(uint32(abi.I32)))
	case r.Kind == abi.StructuredBuffer:
		l = w.add(l, tagStride, w.m.MDI32(r.Stride))
	case r.Kind.IsFeedback():
		l = w.add(l, tagFeedback, w.m.MDI32(uint32(r.Feedback)))
	}
	if r.Usage.Atomic64 {
		l = w.add(l, tagAtomic64, w.m.MDI32(1))
	}
	return w.tuple(w.add(l, tagReorderCoherent, w.ifTrue(r.ReorderCoherent)))
}

// payloads annotates those ray payloads that the module has a type for.
func (w *writer) payloads() module.Meta {
	var structs list
	for _, payload := range w.Payloads {
		t, ok := w.m.StructNamed(structName(payload))
		if !ok || w.m.Len(t) != len(payload.Fields) {
			continue
		}
		fields := make(list, len(payload.Fields))
		for i, f := range payload.Fields {
			fields[i] = w.words(uint32(tagAccess), uint32(f.Access))
		}
		structs = append(structs, w.undef(t), w.m.MDTuple(fields...))
	}
	return w.taggedList(tagStructs, structs)
}

func (w *writer) counters() module.Meta {
	l := make(list, 0, 2*len(counterNames))
	for i, n := range w.Counters {
		if n != 0 && w.detail == Reflection {
			l = append(l, w.m.MDString(counterNames[i]), w.m.MDI32(n))
		}
	}
	return w.tuple(l)
}
