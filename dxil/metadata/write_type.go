package metadata

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/target"
)

// hostLayout starts the name of a struct whose members were rewritten to their
// form in a buffer. Reflection derives type names from struct names, and what it
// makes of some depends on this prefix, so it appears just where dxc has it.
const hostLayout = "hostlayout."

// ResourceGlobal adds the variable that stands for a resource in a library. An
// array of resources has one dimension. From Shader Model 6.6 the elements are
// handles.
func ResourceGlobal(m *module.Module, t target.Target, r *abi.Resource) module.Value {
	w := typeWriter{encoder: encoder{m}, native16: t.Native16}
	elem := op.HandleType(m)
	if t.Model < target.SM66 {
		elem = w.resourceStruct(r)
	}
	return m.AddGlobal(module.Global{Name: r.Name, Elem: w.flatArray(r, elem), Constant: true, Align: 4})
}

// typeWriter makes the types that describe resources, and their annotations.
// Reflection reads the offsets in a structured buffer from the types themselves,
// and those in a constant buffer from the annotations.
type typeWriter struct {
	encoder
	native16 bool
	annotate bool
	known    target.Version // the validator whose annotations may be used

	annotations list // a value of each struct, then its annotation
	annotated   map[module.Type]module.Meta
	structs     map[*abi.Type]hostType
}

// hostType is a type as a buffer stores it.
type hostType struct {
	module.Type
	// rewritten is set if that differs from how a variable of the type is stored.
	rewritten bool
}

func (w *typeWriter) resource(r *abi.Resource) module.Type {
	return w.flatArray(r, w.resourceStruct(r))
}

func (w *typeWriter) flatArray(r *abi.Resource, elem module.Type) module.Type {
	switch count := r.Binding.Count; {
	case count == abi.Unbounded && r.Class != abi.CBV:
		return w.m.Array(elem, 0)
	case count != 1 || len(r.Dims) > 0:
		return w.m.Array(elem, int(count))
	}
	return elem
}

// resourceStruct returns the type of one resource: a block's variables, or a
// struct around the element.
func (w *typeWriter) resourceStruct(r *abi.Resource) module.Type {
	m, element := w.m, r.Element
	switch {
	case r.Kind.IsTyped():
		elem := w.scalar(r.Component, true).Type
		if r.ComponentCount > 1 || element != nil && element.Kind == abi.Vector {
			elem = m.Vector(elem, int(r.ComponentCount))
		}
		return w.named(templateName(r, typedElementName(r)), []module.Type{elem}, module.NoMeta)
	case r.Kind == abi.StructuredBuffer && element == nil:
		return w.named(templateName(r, "void"), []module.Type{m.Array(module.I16, int(r.Stride/w.sizeOf(module.I16)))}, module.NoMeta)
	case r.Kind == abi.StructuredBuffer:
		wrapper := abi.Type{Fields: []abi.Field{{Name: "h", Type: element}}, CBufferSize: max(element.CBufferSize, element.Size)}
		return w.record(templateName(r, elementName(element)), &wrapper, nil).Type
	case r.Kind != abi.CBuffer && r.Kind != abi.TBuffer:
		return w.named("struct."+cmp.Or(r.TypeName, r.Kind.String()), []module.Type{module.I32}, module.NoMeta)
	case element == nil:
		return w.named(cmp.Or(r.Name, "constants"), nil, module.NoMeta)
	case r.IsBlock():
		block := abi.Type{Fields: element.Fields, CBufferSize: r.Size}
		return w.record(r.Name, &block, &r.Usage).Type
	}
	view := abi.Type{Fields: []abi.Field{{Name: r.Name, Type: element}}, CBufferSize: r.Size}
	return w.record(r.Name, &view, &r.Usage).Type
}

func (w *typeWriter) sizeOf(t module.Type) uint32 {
	size, _ := w.m.SizeAlign(t)
	return uint32(size)
}

func templateName(r *abi.Resource, argument string) string {
	end := ">"
	if strings.HasSuffix(argument, ">") {
		end = " >"
	}
	return "class." + cmp.Or(r.TypeName, r.Kind.String()) + "<" + argument + end
}

func scalarName(c abi.Component) string {
	names := [...]string{"void", "bool", "short", "unsigned short", "int", "unsigned int", "long long", "unsigned long long", "half", "float", "double"}
	if c = c.Plain(); int(c) < len(names) {
		return names[c]
	}
	return names[abi.U32]
}

func typedElementName(r *abi.Resource) string {
	if r.ComponentCount == 1 {
		return scalarName(r.Component)
	}
	return elementName(&abi.Type{Kind: abi.Vector, Component: r.Component, Cols: uint16(r.ComponentCount)})
}

func elementName(t *abi.Type) string {
	switch t.Kind {
	case abi.Scalar:
		return scalarName(t.Component)
	case abi.Vector:
		return "vector<" + scalarName(t.Component) + ", " + strconv.Itoa(int(t.Cols)) + ">"
	case abi.Matrix:
		return "matrix<" + scalarName(t.Component) + ", " + strconv.Itoa(int(t.Rows)) + ", " + strconv.Itoa(int(t.Cols)) + ">"
	case abi.Array:
		return elementName(t.Elem) + " [" + strconv.Itoa(int(t.Len)) + "]"
	}
	return t.Name
}

func structName(t *abi.Type) string {
	if t.Class {
		return "class." + cmp.Or(t.Name, "anon")
	}
	return "struct." + cmp.Or(t.Name, "anon")
}

// scalar returns the type of a component. A minimum-precision one is widened
// unless narrow is set.
func (w *typeWriter) scalar(c abi.Component, narrow bool) hostType {
	types := [...]module.Type{module.I16, module.I32, module.I64}
	if c.IsFloat() {
		types = [...]module.Type{module.Half, module.Float, module.Double}
	}
	if c.Bits() == 16 && !narrow {
		return hostType{types[1], true}
	}
	return hostType{types[c.Bits()/32], false}
}

func (w *typeWriter) host(t *abi.Type) hostType {
	switch t.Kind {
	case abi.Scalar:
		return w.scalar(t.Component, w.native16)
	case abi.Vector:
		elem := w.scalar(t.Component, w.native16)
		return hostType{w.m.Vector(elem.Type, int(t.Cols)), elem.rewritten}
	case abi.Matrix:
		return w.matrix(t)
	case abi.Array:
		elem := w.host(t.Elem)
		return hostType{w.m.Array(elem.Type, int(t.Len)), elem.rewritten}
	}
	h, ok := w.structs[t]
	if !ok {
		h = w.record(structName(t), t, nil)
		if w.structs == nil {
			w.structs = make(map[*abi.Type]hostType)
		}
		w.structs[t] = h
	}
	return h
}

func (w *typeWriter) matrix(t *abi.Type) hostType {
	m, rows, cols := w.m, int(t.Rows), int(t.Cols)
	elem := w.scalar(t.Component, w.native16).Type
	if w.native16 {
		name := matrixPrefix + m.TypeString(elem) + "." + strconv.Itoa(rows) + "." + strconv.Itoa(cols)
		return hostType{w.named(name, []module.Type{m.Array(m.Vector(elem, cols), rows)}, module.NoMeta), false}
	}
	count, length := t.Vectors()
	vector := m.Vector(elem, int(length))
	if count == 1 {
		return hostType{vector, true}
	}
	return hostType{m.Array(vector, int(count)), true}
}

// matrixPrefix starts the name of a struct that holds a matrix.
const matrixPrefix = "class.matrix."

// record returns the struct for a list of fields. Bit-fields that share a unit
// become one member. Resources and empty bases take no room, and are left out.
func (w *typeWriter) record(name string, t *abi.Type, usage *abi.Usage) hostType {
	members := make([]module.Type, 0, len(t.Fields))
	var notes list
	if w.annotate {
		notes = append(make(list, 0, 1+len(t.Fields)), w.m.MDI32(t.CBufferSize))
	}
	rewritten := false
	for i := 0; i < len(t.Fields); {
		first, f := i, &t.Fields[i]
		for i++; f.BitWidth != 0 && i < len(t.Fields) && t.Fields[i].BitWidth != 0 && t.Fields[i].Offset == f.Offset; {
			i++
		}
		if inner, _ := f.Type.Innermost(); inner.Kind == abi.Object {
			rewritten = rewritten || !w.native16
			continue
		}
		if f.Base && len(f.Type.Fields) == 0 {
			continue
		}
		member := w.host(f.Type)
		members, rewritten = append(members, member.Type), rewritten || member.rewritten
		if w.annotate {
			notes = append(notes, w.field(t.Fields[first:i], usage != nil && usage.Reads(first)))
		}
	}
	if rewritten {
		name = hostLayout + name
	}
	if len(members) == 0 || t.CBufferSize == 0 {
		notes = nil
	}
	return hostType{w.named(name, members, w.tuple(notes)), rewritten}
}

// named returns a struct with the given members and annotation, if any. A name
// that is taken by another struct gets a number.
func (w *typeWriter) named(name string, members []module.Type, annotation module.Meta) module.Type {
	for n, unique := 0, name; ; n++ {
		t := w.m.Struct(unique, members...)
		old, annotated := w.annotated[t]
		if slices.Equal(w.m.Fields(t), members) && (!annotated || old == annotation) {
			if !annotated && annotation != module.NoMeta {
				if w.annotated == nil {
					w.annotated = make(map[module.Type]module.Meta)
				}
				w.annotated[t] = annotation
				w.annotations = append(w.annotations, w.undef(t), annotation)
			}
			return t
		}
		unique = name + "." + strconv.Itoa(n)
	}
}

// field returns the annotation of one field, or of bit-fields that share a unit.
func (w *typeWriter) field(fields []abi.Field, used bool) module.Meta {
	f := &fields[0]
	t, _ := f.Type.Innermost()
	l := make(list, 0, 16)
	switch {
	case f.Base:
		l = w.add(l, tagFieldName, w.nonEmpty(f.Type.Name))
	case f.BitWidth == 0:
		l = w.add(l, tagFieldName, w.nonEmpty(f.Name))
	}
	l = w.add(l, tagPrecise, w.ifTrue(f.Precise))
	if t.Kind == abi.Matrix {
		orientation := uint32(columnMajor)
		if t.RowMajor {
			orientation = rowMajor
		}
		l = w.add(l, tagMatrix, w.words(uint32(t.Rows), uint32(t.Cols), orientation))
	}
	l = w.add(l, tagOffset, w.m.MDI32(f.CBufferOffset))
	l = w.add(l, tagSemantic, w.nonEmpty(f.Semantic))
	l = w.add(l, tagInterpolation, w.nonZero(uint32(f.Interpolation)))
	l = w.add(l, tagComponent, w.nonZero(uint32(t.Component)))
	l = w.add(l, tagUsed, w.ifTrue(used && w.known >= target.V(1, 5)))
	if f.BitWidth != 0 && w.known >= target.V(1, 7) {
		l = w.add(l, tagBitFields, w.bitFields(fields))
	}
	if t.Kind == abi.Vector && w.known >= target.V(1, 8) {
		l = w.add(l, tagVectorSize, w.m.MDI32(uint32(t.Cols)))
	}
	return w.m.MDTuple(l...)
}

func (w *typeWriter) bitFields(fields []abi.Field) module.Meta {
	notes := make(list, len(fields))
	for i, f := range fields {
		l := w.add(nil, tagFieldName, w.nonEmpty(f.Name))
		l = w.add(l, tagOffset, w.m.MDI32(uint32(f.BitOffset)))
		l = w.add(l, tagComponent, w.m.MDI32(uint32(f.Type.Component)))
		notes[i] = w.tuple(w.add(l, tagBitWidth, w.m.MDI32(uint32(f.BitWidth))))
	}
	return w.tuple(notes)
}
