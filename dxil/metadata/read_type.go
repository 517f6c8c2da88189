package metadata

import (
	"math"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
)

// maxNesting bounds how deeply the structs and arrays of a buffer may nest.
const maxNesting = 1024

// layout is a set of rules for placing the members of a type.
type layout uint8

const (
	packedLayout  layout = iota // structured buffers: natural alignment
	cbufferLayout               // rows of 16 bytes
)

// typeReader rebuilds laid-out types from a module's types and annotations.
type typeReader struct {
	*decoder
	native16    bool
	annotations map[module.Type]module.Meta
	structs     map[structKey]*abi.Type
	footprints  map[module.Type]footprint
	used        map[*abi.Type][]bool
}

type structKey struct {
	module.Type
	layout
}

// footprint is the room that a type takes under the module's data layout.
type footprint struct{ size, align uint32 }

func newTypeReader(d *decoder, native16 bool) *typeReader {
	r := &typeReader{d, native16, map[module.Type]module.Meta{}, map[structKey]*abi.Type{}, map[module.Type]footprint{}, map[*abi.Type][]bool{}}
	d.section = annotationsName
	for _, n := range d.m.NamedMeta(annotationsName) {
		for t, annotation := range d.annotatedStructs(n) {
			r.annotations[t] = annotation
		}
	}
	return r
}

// sourceName returns the HLSL name in the name of a struct type, and whether
// that was declared as a class.
func sourceName(name string) (source string, class bool) {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "dx.alignment.legacy."), hostLayout)
	if source, class = strings.CutPrefix(name, "class."); class {
		return source, true
	}
	return strings.TrimPrefix(name, "struct."), false
}

func alignUp(n, align uint32) uint32 { return (n + align - 1) / align * align }

func (r *typeReader) tooDeep(depth int) bool {
	if depth > maxNesting {
		r.failf("types nest more than %d deep", maxNesting)
	}
	return r.err != nil
}

// fit returns a size, which must be one that offsets can reach.
func (r *typeReader) fit(size uint64) uint32 {
	if size > math.MaxInt32 {
		r.failf("a type has %d bytes", size)
		return 0
	}
	return uint32(size)
}

func (r *typeReader) footprint(t module.Type, depth int) footprint {
	f, ok := r.footprints[t]
	if ok || r.tooDeep(depth) {
		return footprint{f.size, max(f.align, 1)}
	}
	switch r.m.Kind(t) {
	case module.ArrayType, module.VectorType:
		f = r.footprint(r.m.Elem(t), depth+1)
		f.size = r.fit(uint64(f.size) * uint64(r.m.Len(t)))
	case module.StructType:
		f.align = 1
		for _, member := range r.m.Fields(t) {
			g := r.footprint(member, depth+1)
			f = footprint{r.fit(uint64(alignUp(f.size, g.align)) + uint64(g.size)), max(f.align, g.align)}
		}
		f.size = alignUp(f.size, f.align)
	default:
		size, align := r.m.SizeAlign(t)
		f = footprint{r.fit(size), max(r.fit(align), 1)}
	}
	r.footprints[t] = f
	return f
}

// annotation is what a module says about a field.
type annotation struct {
	abi.Field
	leaf      abi.Type // the kind, component and shape of the type below any arrays
	used      bool
	bitFields module.Meta
}

func (r *typeReader) annotation(n module.Meta) annotation {
	a := annotation{leaf: abi.Type{Rows: 1, Cols: 1}}
	for key, value := range r.properties(n) {
		switch key {
		case tagFieldName:
			a.Name = r.text(value)
		case tagPrecise:
			a.Precise = r.flag(value)
		case tagMatrix:
			w := r.triple(value)
			a.leaf.Kind, a.leaf.Rows, a.leaf.Cols, a.leaf.RowMajor = abi.Matrix, uint16(w[0]), uint16(w[1]), w[2] == rowMajor
		case tagVectorSize:
			a.leaf.Kind, a.leaf.Cols = abi.Vector, uint16(r.u32(value))
		case tagOffset:
			a.CBufferOffset = r.fit(r.u64(value))
		case tagSemantic:
			a.Semantic = r.text(value)
		case tagInterpolation:
			a.Interpolation = abi.Interpolation(r.u8(value))
		case tagComponent:
			a.leaf.Component = abi.Component(r.u8(value))
		case tagUsed:
			a.used = r.flag(value)
		case tagResourceType:
			a.leaf.Kind = abi.Object
		case tagBitFields:
			a.bitFields = value
		case tagBitWidth:
			a.BitWidth = r.u8(value)
		}
	}
	if a.leaf.Rows == 0 || a.leaf.Cols == 0 {
		r.failf("field %q has no components", a.Name)
	}
	return a
}

// structure returns the type of a struct. One without an annotation has no fields.
func (r *typeReader) structure(t module.Type, l layout, depth int) *abi.Type {
	if known := r.structs[structKey{t, l}]; known != nil {
		return known
	}
	s := &abi.Type{Kind: abi.Struct, Align: 16}
	s.Name, s.Class = sourceName(r.m.StructName(t))
	if l == packedLayout {
		f := r.footprint(t, depth)
		s.Size, s.Align = f.size, f.align
	}
	n, annotated := r.annotations[t]
	if !annotated || r.tooDeep(depth) {
		return s
	}
	members := r.m.Fields(t)
	notes := r.record(n, 1+len(members)) // the size, then a node for each member
	if s.CBufferSize = r.fit(r.u64(notes[0])); l == cbufferLayout {
		s.Size = s.CBufferSize
	}
	var end uint32
	for i, member := range members {
		a := r.annotation(notes[1+i])
		a.Type, a.Offset = r.member(member, &a.leaf, l, depth+1), a.CBufferOffset
		if l == packedLayout {
			f := r.footprint(member, depth)
			a.Offset = alignUp(end, f.align)
			end = a.Offset + f.size
		}
		for _, f := range r.fields(a) {
			s.Fields, r.used[s] = append(s.Fields, f), append(r.used[s], a.used)
		}
	}
	r.structs[structKey{t, l}] = s
	return s
}

// fields returns the one field that a describes, or the bit-fields in its unit.
func (r *typeReader) fields(a annotation) []abi.Field {
	if a.bitFields == module.NoMeta {
		return []abi.Field{a.Field}
	}
	var fields []abi.Field
	for _, n := range r.items(a.bitFields) {
		bit, f, t := r.annotation(n), a.Field, *a.Type
		if len(fields) > 0 {
			t.Component = bit.leaf.Component
		}
		f.Name, f.Type, f.BitOffset, f.BitWidth = bit.Name, &t, uint8(bit.CBufferOffset), bit.BitWidth
		fields = append(fields, f)
	}
	return fields
}

func (r *typeReader) member(t module.Type, leaf *abi.Type, l layout, depth int) *abi.Type {
	m := r.m
	switch {
	case r.tooDeep(depth):
		return &abi.Type{Kind: abi.Struct}
	case m.Kind(t) == module.ArrayType && !r.isMatrix(t, leaf):
		elem := r.member(m.Elem(t), leaf, l, depth+1)
		array := &abi.Type{Kind: abi.Array, Elem: elem, Len: uint32(m.Len(t)), Stride: elem.Size, Align: elem.Align}
		if l == cbufferLayout {
			array.Stride, array.Align = alignUp(elem.Size, 16), 16
		}
		if array.Len > 0 {
			array.Size = r.fit(uint64(array.Stride)*uint64(array.Len-1) + uint64(elem.Size))
		}
		return array
	case leaf.Kind == abi.Object:
		name, _ := sourceName(m.StructName(t))
		name, _, _ = strings.Cut(name, "<")
		return &abi.Type{Kind: abi.Object, Name: name, Align: 1}
	case m.Kind(t) == module.StructType && leaf.Kind != abi.Matrix:
		return r.structure(t, l, depth)
	}
	numeric := *leaf
	if m.Kind(t) == module.VectorType && leaf.Kind == abi.Scalar {
		numeric.Kind, numeric.Cols = abi.Vector, uint16(max(m.Len(t), 1))
	}
	r.place(&numeric, l)
	return &numeric
}

// isMatrix reports whether an array type holds the rows or columns of one matrix.
func (r *typeReader) isMatrix(array module.Type, leaf *abi.Type) bool {
	vectors, _ := leaf.Vectors()
	return leaf.Kind == abi.Matrix && vectors > 1 && r.m.Kind(r.m.Elem(array)) == module.VectorType
}

// place sets the size, alignment and stride of a numeric type.
func (r *typeReader) place(t *abi.Type, l layout) {
	t.Align = uint32(t.Component.Bits() / 8)
	if !r.native16 {
		t.Align = max(t.Align, 4)
	}
	vectors, length := t.Vectors()
	stride := length * t.Align
	if l == cbufferLayout {
		stride = alignUp(stride, 16)
	}
	t.Size = r.fit(uint64(stride)*uint64(vectors-1) + uint64(length*t.Align))
	if t.Kind == abi.Matrix {
		t.Stride = stride
	}
}
