package metadata

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/target"
)

// Read returns what the metadata of m says. Resources come class by class, each
// in order of range ID. A resource has an Element only if the module annotates
// it, which as a rule only that of a STAT or ILDB part does. Root signatures
// outside libraries, and subobjects, are in other parts of the container.
func Read(m *module.Module) (*Contents, error) {
	r := reader{decoder: decoder{m: m}, Contents: &Contents{Shader: &abi.Shader{}}}
	r.target()
	r.types = newTypeReader(&r.decoder, r.Target.Native16)
	r.entries()
	r.resources()
	r.payloads()
	r.ViewID = arrayOf[uint32](&r.decoder, r.named(viewIDName))
	r.counters()
	if r.err != nil {
		return nil, r.err
	}
	r.Options.DisableOptimizations = r.Flags.Has(feature.DisableOptimizations)
	r.Options.AllResourcesBound = r.Flags.Has(feature.AllResourcesBound)
	r.Options.ResourcesMayAlias = r.Target.Model >= target.SM67 && !r.Flags.Has(feature.ResourcesDoNotAlias)
	return r.Contents, nil
}

type reader struct {
	decoder
	*Contents
	types *typeReader
}

// decoder takes nodes apart. It keeps the first error, and yields zeros where a
// node is not what it should be.
type decoder struct {
	m       *module.Module
	section string // the named metadata that is being read
	err     error
	budget  int // operands read, since nodes can be shared without limit
}

// maxOperands bounds the operands that reading one module may visit.
const maxOperands = 1 << 22

func (d *decoder) failf(format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("metadata !%s: %s", d.section, fmt.Sprintf(format, args...))
	}
}

// spend reports whether n more operands may be read.
func (d *decoder) spend(n int) bool {
	if d.budget += n; d.budget > maxOperands {
		d.failf("more than %d operands", maxOperands)
	}
	return d.err == nil
}

// named returns the first node of a list, or NoMeta.
func (d *decoder) named(name string) module.Meta {
	d.section = name
	if nodes := d.m.NamedMeta(name); len(nodes) > 0 {
		return nodes[0]
	}
	return module.NoMeta
}

// items returns the operands of a tuple, or none for NoMeta.
func (d *decoder) items(n module.Meta) []module.Meta {
	if n != module.NoMeta && d.m.MetaKind(n) != module.TupleMeta {
		d.failf("expected a tuple")
	}
	if items := d.m.MetaTuple(n); d.spend(len(items)) {
		return items
	}
	return nil
}

// record returns at least count operands of a tuple.
func (d *decoder) record(n module.Meta, count int) []module.Meta {
	items := d.items(n)
	if len(items) < count {
		d.failf("expected a tuple of %d operands, found %d", count, len(items))
		return make([]module.Meta, count)
	}
	return items
}

// properties yields the keys and values of a property list.
func (d *decoder) properties(n module.Meta) iter.Seq2[tag, module.Meta] {
	return func(yield func(tag, module.Meta) bool) {
		items := d.items(n)
		if len(items)%2 != 0 {
			d.failf("a property has no value")
		}
		for i := 0; i+1 < len(items); i += 2 {
			if !yield(tag(d.u32(items[i])), items[i+1]) {
				return
			}
		}
	}
}

func (d *decoder) u64(n module.Meta) uint64 {
	value, ok := d.m.MetaUint(n)
	if !ok {
		d.failf("expected a number")
	}
	return value
}

func (d *decoder) u32(n module.Meta) uint32 { return uint32(d.u64(n)) }

func (d *decoder) u8(n module.Meta) uint8 { return uint8(d.u64(n)) }

func (d *decoder) flag(n module.Meta) bool { return d.u64(n) != 0 }

func (d *decoder) text(n module.Meta) string {
	text, ok := d.m.MetaString(n)
	if !ok {
		d.failf("expected a string")
	}
	return text
}

// words returns at least count numbers of a tuple.
func (d *decoder) words(n module.Meta, count int) []uint32 {
	items := d.record(n, count)
	words := make([]uint32, len(items))
	for i, item := range items {
		words[i] = d.u32(item)
	}
	return words
}

func (d *decoder) version(n module.Meta) target.Version {
	words := d.words(n, 2)
	return target.V(int(words[0]&0xFF), int(words[1]))
}

// arrayOf is the inverse of constantArray.
func arrayOf[T uint8 | uint32](d *decoder, n module.Meta) []T {
	if n == module.NoMeta {
		return nil
	}
	array := d.m.MetaValue(d.record(n, 1)[0])
	count := d.m.Len(d.m.TypeOf(nil, array))
	if !d.spend(count) {
		return nil
	}
	numbers := make([]T, count)
	for i := range numbers {
		value, _ := d.m.UintAt(array, i)
		numbers[i] = T(value)
	}
	return numbers
}

func (r *reader) target() {
	model := r.record(r.named(modelName), 3)
	stage, ok := target.StageWithPrefix(r.text(model[0]))
	if !ok {
		r.failf("unknown stage %q", r.text(model[0]))
	}
	r.Target.Profile = target.Profile{Stage: stage, Model: target.V(int(r.u8(model[1])), int(r.u8(model[2])))}
	r.Target.Native16 = r.m.DataLayout == module.LayoutNative16
	r.Target.Validator = target.V(1, 0)
	if n := r.named(validatorName); n != module.NoMeta {
		r.Target.Validator = r.version(n)
	}
}

func (r *reader) resources() {
	n := r.named(resourcesName)
	if n == module.NoMeta {
		return
	}
	for class, records := range r.record(n, abi.ClassCount)[:abi.ClassCount] {
		for id, n := range r.items(records) {
			fields := r.record(n, [...]int{abi.SRV: 9, abi.UAV: 11, abi.CBV: 8, abi.Sampler: 8}[class])
			if got := r.u32(fields[0]); got != uint32(id) {
				r.failf("%v %d has range ID %d", abi.Class(class), id, got)
			}
			r.resource(abi.Class(class), fields)
		}
	}
}

func (r *reader) resource(class abi.Class, fields []module.Meta) {
	res := &abi.Resource{Name: r.text(fields[2])}
	res.Class = class
	b := abi.Binding{Space: r.u32(fields[3]), Register: r.u32(fields[4]), Count: r.u32(fields[5])}
	b.HasSpace, b.HasRegister = b.Space != abi.Unsettled, b.Register != abi.Unsettled
	res.Binding = b
	switch class {
	case abi.SRV:
		res.Kind, res.SampleCount = abi.Kind(r.u8(fields[6])), r.u8(fields[7])
		r.resourceProperties(res, fields[8])
	case abi.UAV:
		res.Kind, res.GloballyCoherent, res.HasCounter, res.ROV = abi.Kind(r.u8(fields[6])), r.flag(fields[7]), r.flag(fields[8]), r.flag(fields[9])
		r.resourceProperties(res, fields[10])
	case abi.CBV:
		res.Kind, res.Size = abi.CBuffer, r.u32(fields[6])
	case abi.Sampler:
		res.Kind, res.Comparison = abi.SamplerState, r.u32(fields[6]) == 1
	}
	symbol := r.m.MetaValue(fields[1])
	r.describe(res, r.m.Elem(r.m.TypeOf(nil, symbol)))
	r.Resources = append(r.Resources, res)
	if r.Target.Stage == target.Library {
		if operands := r.m.ConstOperands(symbol); len(operands) > 0 {
			symbol = operands[0]
		}
		r.Symbols = append(r.Symbols, symbol)
	}
}

func (r *reader) resourceProperties(res *abi.Resource, properties module.Meta) {
	for key, value := range r.properties(properties) {
		switch key {
		case tagFormat:
			if res.Kind.IsTyped() {
				res.Component = abi.Component(r.u8(value))
			}
		case tagStride:
			res.Stride = r.u32(value)
		case tagFeedback:
			res.Feedback = abi.Feedback(r.u8(value))
		case tagAtomic64:
			res.Usage.Atomic64 = r.flag(value)
		case tagReorderCoherent:
			res.ReorderCoherent = r.flag(value)
		}
	}
}

// describe fills in what only the type of a resource's symbol tells.
func (r *reader) describe(res *abi.Resource, t module.Type) {
	m := r.m
	for ; m.Kind(t) == module.ArrayType && r.spend(1); t = m.Elem(t) {
		res.Dims = append(res.Dims, uint32(m.Len(t))%abi.Unbounded)
	}
	if m.Kind(t) != module.StructType {
		return
	}
	name, _ := sourceName(m.StructName(t))
	res.TypeName, _, _ = strings.Cut(name, "<")
	switch {
	case res.Kind == abi.CBuffer || res.Kind == abi.TBuffer:
		r.describeBlock(res, t)
	case m.Len(t) == 0:
	case res.Kind.IsTyped():
		elem := m.Member(t, 0)
		res.ComponentCount = uint8(max(m.Len(elem), 1))
		switch scalar := m.Scalar(elem); {
		case scalar == module.Double:
			res.Component = abi.F64
		case scalar == module.I64 && (strings.Contains(name, "unsigned") || strings.Contains(name, "uint")):
			res.Component = abi.U64
		case scalar == module.I64:
			res.Component = abi.I64
		}
	case res.Kind == abi.StructuredBuffer:
		if wrapper := r.types.structure(t, packedLayout, 0); len(wrapper.Fields) > 0 {
			res.Element = wrapper.Fields[0].Type
		}
		if elem := m.Member(t, 0); m.Kind(elem) == module.StructType && !strings.HasPrefix(m.StructName(elem), matrixPrefix) {
			res.AlignLog2 = uint8(bits.TrailingZeros32(r.types.footprint(elem, 0).align))
		}
	}
}

func (r *reader) describeBlock(res *abi.Resource, t module.Type) {
	blockName, viewName := "cbuffer", "ConstantBuffer"
	if res.Kind == abi.TBuffer {
		blockName, viewName = "tbuffer", "TextureBuffer"
	}
	res.TypeName = blockName
	block := r.types.structure(t, cbufferLayout, 0)
	if len(block.Fields) == 0 {
		return
	}
	res.Element, res.Usage.Fields = block, r.types.used[block]
	if res.Kind == abi.TBuffer {
		res.Size = block.Size
	}
	if f := block.Fields[0]; len(block.Fields) == 1 && f.Name == res.Name && f.Type.Kind == abi.Struct {
		res.TypeName, res.Element = viewName, f.Type
	}
}

func (r *reader) payloads() {
	for t, fields := range r.annotatedStructs(r.named(payloadsName)) {
		payload := &abi.Type{Kind: abi.Struct}
		payload.Name, payload.Class = sourceName(r.m.StructName(t))
		for _, n := range r.items(fields) {
			payload.Fields = append(payload.Fields, abi.Field{Access: abi.PayloadAccess(r.words(n, 2)[1])})
		}
		r.Payloads = append(r.Payloads, payload)
	}
}

// annotatedStructs yields each struct and its annotation, if n is a list of them.
func (d *decoder) annotatedStructs(n module.Meta) iter.Seq2[module.Type, module.Meta] {
	return func(yield func(module.Type, module.Meta) bool) {
		items := d.items(n)
		if len(items) == 0 || tag(d.u32(items[0])) != tagStructs {
			return
		}
		for i := 1; i+1 < len(items); i += 2 {
			if !yield(d.m.TypeOf(nil, d.m.MetaValue(items[i])), items[i+1]) {
				return
			}
		}
	}
}

func (r *reader) counters() {
	items := r.items(r.named(countersName))
	for i := 0; i+1 < len(items); i += 2 {
		if counter := slices.Index(counterNames[:], r.text(items[i])); counter >= 0 {
			r.Counters[counter] = r.u32(items[i+1])
		}
	}
}
