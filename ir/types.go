package ir

import "github.com/hlslc/hlslc/abi"

// Types makes a module's types. Structs are distinct each time that they are
// made; all other types are interned. The zero value is ready for use.
type Types struct {
	// derived lists, for each type's ID, the vectors, matrices and pointers made
	// from it. The lists are short.
	derived [][]*Type
	arrays  map[arrayKey]*Type
	objects []*Type
	checked map[*Type]*Type
	chunk   []Type
	count   int32
}

type arrayKey struct {
	elem        int32
	len, stride uint32
}

// Count returns a bound on the IDs of the types made so far.
func (ts *Types) Count() int { return sharedTypes + int(ts.count) }

func (ts *Types) add(t Type) *Type {
	if len(ts.chunk) == cap(ts.chunk) {
		ts.chunk = make([]Type, 0, min(16+ts.count, 256))
	}
	t.ID = int32(ts.Count())
	ts.count++
	ts.chunk = append(ts.chunk, t)
	return &ts.chunk[len(ts.chunk)-1]
}

func (ts *Types) derive(t Type) *Type {
	id := int(t.Elem.ID)
	for len(ts.derived) <= id {
		ts.derived = append(ts.derived, nil)
	}
	for _, d := range ts.derived[id] {
		if d.Kind == t.Kind && d.Len == t.Len && d.Cols == t.Cols && d.Space == t.Space &&
			d.Stride == t.Stride && d.RowMajor == t.RowMajor {
			return d
		}
	}
	if t.HasComponents() && (t.Stride != 0 || t.RowMajor || t.Elem.value != nil) {
		t.value = ts.derive(Type{Kind: t.Kind, Len: t.Len, Cols: t.Cols, Elem: t.Elem.Value()})
	}
	made := ts.add(t)
	ts.derived[id] = append(ts.derived[id], made)
	return made
}

// Vector returns the vector of n scalars. A vector of one is not a scalar.
func (ts *Types) Vector(scalar *Type, n int) *Type {
	return ts.derive(Type{Kind: KindVector, Elem: scalar, Len: uint32(n)})
}

// ScalarOrVector returns scalar itself when n is 1, and otherwise a vector.
func (ts *Types) ScalarOrVector(scalar *Type, n int) *Type {
	if n == 1 {
		return scalar
	}
	return ts.Vector(scalar, n)
}

// Matrix returns the plain matrix type.
func (ts *Types) Matrix(scalar *Type, rows, cols int) *Type {
	return ts.LayoutMatrix(scalar, rows, cols, false, 0)
}

// LayoutMatrix returns a matrix whose major vectors are stride bytes apart. In
// a signature, any stride but 0 will do.
func (ts *Types) LayoutMatrix(scalar *Type, rows, cols int, rowMajor bool, stride uint32) *Type {
	return ts.derive(Type{Kind: KindMatrix, Elem: scalar, Len: uint32(rows * cols), Cols: uint8(cols),
		RowMajor: rowMajor, Stride: stride})
}

// Row returns the type of one row of a matrix.
func (ts *Types) Row(matrix *Type) *Type {
	row := Type{Kind: KindVector, Elem: matrix.Elem, Len: uint32(matrix.Cols)}
	if !matrix.RowMajor {
		row.Stride = matrix.Stride
	}
	return ts.derive(row)
}

// WithScalar returns the plain type of t's shape with another scalar.
func (ts *Types) WithScalar(t, scalar *Type) *Type {
	if !t.HasComponents() {
		return scalar
	}
	return ts.derive(Type{Kind: t.Kind, Elem: scalar, Len: t.Len, Cols: t.Cols})
}

// Pointer returns the type of a pointer to elem.
func (ts *Types) Pointer(elem *Type, space Space) *Type {
	return ts.derive(Type{Kind: KindPointer, Elem: elem, Space: space})
}

// Array returns the plain array of n elements, or an unbounded one if n is 0.
func (ts *Types) Array(elem *Type, n int) *Type { return ts.LayoutArray(elem, n, 0) }

// LayoutArray returns an array whose elements are stride bytes apart. A
// signature's arrays need no stride.
func (ts *Types) LayoutArray(elem *Type, n int, stride uint32) *Type {
	key := arrayKey{elem.ID, uint32(n), stride}
	if t := ts.arrays[key]; t != nil {
		return t
	}
	t := Type{Kind: KindArray, Elem: elem, Len: uint32(n), Stride: stride}
	if stride != 0 || elem.value != nil {
		t.value = ts.Array(elem.Value(), n)
	}
	if ts.arrays == nil {
		ts.arrays = map[arrayKey]*Type{}
	}
	ts.arrays[key] = ts.add(t)
	return ts.arrays[key]
}

// Struct makes a plain struct.
func (ts *Types) Struct(name string, fields []Field) *Type {
	return ts.add(Type{Kind: KindStruct, Name: name, Fields: fields})
}

// LayoutStruct makes a layout of the plain struct value, with the same number
// of fields. value may be nil for a block that is never loaded whole, such as a
// cbuffer. A field that takes no memory, such as a resource, keeps its place in
// the list and loads as undefined.
func (ts *Types) LayoutStruct(name string, fields []Field, value *Type) *Type {
	return ts.add(Type{Kind: KindStruct, Name: name, Fields: fields, value: value})
}

// Checked returns the pair of t and an I32 status, which an access yields when
// the program asks whether the memory was mapped.
func (ts *Types) Checked(t *Type) *Type {
	if ts.checked == nil {
		ts.checked = map[*Type]*Type{}
	}
	if ts.checked[t] == nil {
		ts.checked[t] = ts.Struct("checked."+t.String(), []Field{{Name: "value", Type: t}, {Name: "status", Type: I32}})
	}
	return ts.checked[t]
}

// Handle returns the type of a view of a resource. elem is the layout type of a
// cbuffer or of a structured buffer's element, the scalar or vector of a texture
// or typed buffer, and otherwise nil.
func (ts *Types) Handle(resource abi.ResourceType, elem *Type) *Type {
	for _, t := range ts.objects {
		if t.Kind == KindHandle && t.Elem == elem && *t.Resource == resource {
			return t
		}
	}
	return ts.object(Type{Kind: KindHandle, Elem: elem, Resource: new(resource)})
}

// Opaque returns the object type with the given name. elem, which may be nil,
// is what the object gives access to, such as a node's record.
func (ts *Types) Opaque(name string, elem *Type) *Type {
	for _, t := range ts.objects {
		if t.Kind == KindOpaque && t.Elem == elem && t.Name == name {
			return t
		}
	}
	return ts.object(Type{Kind: KindOpaque, Name: name, Elem: elem})
}

func (ts *Types) object(t Type) *Type {
	made := ts.add(t)
	ts.objects = append(ts.objects, made)
	return made
}
