package types

// Table interns the types of one compilation. The zero value is ready to use.
// A Table is not safe for concurrent use.
type Table struct {
	short    [NumScalars]*shapes
	interned map[key]*Type
	builtins [numBuiltinStructs]*Type
	spare    []Type
}

// shapes holds one scalar's short vectors, in row 0, and its matrices.
type shapes [5][4]*Type

// key identifies every type that is not a plain short vector or matrix.
type key struct {
	elem   *Type
	len    int
	flags  uint32
	kind   Kind // KindError for a variant of elem
	object Object
	mods   Mods
}

func (tab *Table) add(t Type) *Type {
	if len(tab.spare) == 0 {
		tab.spare = make([]Type, 16)
	}
	p := &tab.spare[0]
	*p, tab.spare = t, tab.spare[1:]
	return p
}

func (tab *Table) intern(k key, t Type) *Type {
	if tab.interned == nil {
		tab.interned = make(map[key]*Type)
	}
	p := tab.add(t)
	tab.interned[k] = p
	return p
}

func (tab *Table) shapesOf(s Scalar) *shapes {
	if tab.short[s] == nil {
		tab.short[s] = new(shapes)
	}
	return tab.short[s]
}

// Vector returns the vector of n components of kind s, for n of at least 1.
func (tab *Table) Vector(s Scalar, n int) *Type {
	if known := tab.short[s]; known != nil && n <= 4 && known[0][n-1] != nil {
		return known[0][n-1]
	}
	t := Type{Kind: KindVector, Scalar: s, Rows: 1, Cols: n, Len: n, Elem: s.Type()}
	if n <= 4 {
		p := tab.add(t)
		tab.shapesOf(s)[0][n-1] = p
		return p
	}
	k := key{kind: KindVector, elem: t.Elem, len: n}
	if p := tab.interned[k]; p != nil {
		return p
	}
	return tab.intern(k, t)
}

// ScalarOrVector returns the scalar s if n is 1, and otherwise its vector.
func (tab *Table) ScalarOrVector(s Scalar, n int) *Type {
	if n == 1 {
		return s.Type()
	}
	return tab.Vector(s, n)
}

// Matrix returns the matrix of kind s. Both dimensions are from 1 to 4.
func (tab *Table) Matrix(s Scalar, rows, cols int) *Type {
	slot := &tab.shapesOf(s)[rows][cols-1]
	if *slot == nil {
		*slot = tab.add(Type{Kind: KindMatrix, Scalar: s, Rows: rows, Cols: cols, Elem: tab.Vector(s, cols)})
	}
	return *slot
}

// WithScalar returns the plain type that has the shape of the numeric type t and
// components of kind s.
func (tab *Table) WithScalar(t *Type, s Scalar) *Type {
	switch t.Kind {
	case KindVector:
		return tab.Vector(s, t.Cols)
	case KindMatrix:
		return tab.Matrix(s, t.Rows, t.Cols)
	}
	return s.Type()
}

// Array returns the array of n elements, where n may be Unsized.
func (tab *Table) Array(elem *Type, n int) *Type {
	if elem.IsError() {
		return Error
	}
	k := key{kind: KindArray, elem: elem, len: n}
	if p := tab.interned[k]; p != nil {
		return p
	}
	t := Type{Kind: KindArray, Elem: elem, Len: n, holds: elem.contents()}
	if each := elem.Leaves(); n > 0 && each > MaxLeaves/int64(n) {
		t.leaves = MaxLeaves
	} else if n > 0 {
		t.leaves = each * int64(n)
	}
	if elem.plain != nil {
		t.plain = tab.Array(elem.plain, n)
	}
	return tab.intern(k, t)
}

// Object returns a built-in object type. The arguments become Elem and Len, and
// are nil and 0 where the object takes none.
func (tab *Table) Object(o Object, elem *Type, n int) *Type {
	return tab.object(key{kind: KindObject, object: o, elem: elem, len: n})
}

// RayQuery returns RayQuery<rayFlags, queryFlags>.
func (tab *Table) RayQuery(rayFlags, queryFlags uint32) *Type {
	return tab.object(key{kind: KindObject, object: RayQuery, len: int(rayFlags), flags: queryFlags})
}

func (tab *Table) object(k key) *Type {
	if p := tab.interned[k]; p != nil {
		return p
	}
	t := Type{Kind: KindObject, Object: k.object, Elem: k.elem, Len: k.len, Flags: k.flags, holds: holdsObject}
	if k.elem != nil && k.elem.plain != nil {
		bare := k
		bare.elem = tab.WithMods(k.elem.plain, k.elem.Innermost().Mods&RowMajor)
		if bare.elem != k.elem {
			t.plain = tab.object(bare)
		}
	}
	return tab.intern(k, t)
}

// WithMods returns t with exactly the modifiers m. For an array they replace
// those of the innermost element.
func (tab *Table) WithMods(t *Type, m Mods) *Type {
	switch {
	case t.Innermost().Mods == m || t.IsError():
		return t
	case t.Kind == KindArray:
		return tab.Array(tab.WithMods(t.Elem, m), t.Len)
	}
	bare := t.Plain()
	if t.Kind == KindObject {
		// The plain type would also lose the modifiers of the element.
		bare = tab.object(key{kind: KindObject, object: t.Object, elem: t.Elem, len: t.Len, flags: t.Flags})
	}
	if m == 0 {
		return bare
	}
	k := key{elem: bare, mods: m}
	if p := tab.interned[k]; p != nil {
		return p
	}
	variant := *bare
	variant.Mods, variant.plain = m, bare.Plain()
	return tab.intern(k, variant)
}
