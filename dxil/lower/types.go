package lower

import (
	"strconv"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
)

// form is one of the two ways in which memory holds vectors and matrices. In
// both, a Bool is an i32, nested arrays are one array, and a matrix's
// components are in column-major order unless it is declared otherwise.
type form uint8

const (
	// plainForm has arrays of scalars, which is all that a shader may use.
	plainForm form = iota
	// libraryForm has LLVM's vectors and dxc's matrix structs. It is the form of
	// what a library's functions pass to each other, ray payloads included.
	libraryForm
)

func (l *lowerer) formOf(space ir.Space) form {
	if l.isLibrary() && (space == ir.SpaceFunction || space == ir.SpacePrivate) {
		return libraryForm
	}
	return plainForm
}

func (l *lowerer) addrSpace(space ir.Space) module.AddrSpace {
	switch space {
	case ir.SpaceShared:
		return module.SpaceGroupShared
	case ir.SpaceRecord:
		return l.recordSpace
	}
	return module.SpaceDefault
}

// scalarType returns the type of a scalar in a register, and Void for any other t.
func scalarType(t *ir.Type) module.Type {
	switch t.Kind {
	case ir.KindBool:
		return module.I1
	case ir.KindInt:
		return module.I16 + module.Type(t.Bits/32)
	case ir.KindFloat:
		return module.Half + module.Type(t.Bits/32)
	}
	return module.Void
}

// typeOf returns the type of a value of t.
func (l *lowerer) typeOf(t *ir.Type) module.Type {
	switch t.Kind {
	case ir.KindVector:
		return l.m.Vector(scalarType(t.Elem), int(t.Len))
	case ir.KindPointer:
		return l.m.Pointer(l.memoryType(t.Elem, l.formOf(t.Space)), l.addrSpace(t.Space))
	case ir.KindHandle:
		return op.HandleType(l.m)
	case ir.KindOpaque:
		return l.opaqueType(t)
	case ir.KindMatrix, ir.KindArray, ir.KindStruct:
		return l.memoryType(t, libraryForm)
	}
	return scalarType(t)
}

// memoryType returns the type of a variable that holds a t.
func (l *lowerer) memoryType(t *ir.Type, form form) module.Type {
	switch {
	case t.Kind == ir.KindBool:
		return module.I32
	case t.Kind == ir.KindStruct:
		return l.structType(t, form)
	case isFlattened(t, form):
		elem, n := flatten(t, form)
		return l.m.Array(l.memoryType(elem, form), n)
	case t.Kind == ir.KindVector:
		return l.m.Vector(l.memoryType(t.Elem, form), int(t.Len))
	case t.Kind == ir.KindMatrix:
		rows := l.m.Array(l.m.Vector(l.memoryType(t.Elem, form), int(t.Cols)), t.Rows())
		return l.m.Struct("class.matrix."+scalarName(t.Elem)+"."+strconv.Itoa(t.Rows())+"."+strconv.Itoa(int(t.Cols)), rows)
	}
	return l.typeOf(t)
}

// isFlattened reports whether memory holds t as an array, which merges with the
// arrays around it.
func isFlattened(t *ir.Type, form form) bool {
	return t.Kind == ir.KindArray || form == plainForm && t.HasComponents()
}

// flatten returns the elements of the one array that holds a t, and their
// number. For a type that is not flattened they are t and 1.
func flatten(t *ir.Type, form form) (*ir.Type, int) {
	n := 1
	for ; isFlattened(t, form); t = t.Elem {
		n *= int(t.Len)
	}
	return t, n
}

func scalarName(t *ir.Type) string {
	return [...]string{
		module.I1: "bool", module.I16: "int16_t", module.I32: "int", module.I64: "int64_t",
		module.Half: "half", module.Float: "float", module.Double: "double",
	}[scalarType(t)]
}

// structType names a struct as dxc does, with a number after it if another
// shape has that name.
func (l *lowerer) structType(t *ir.Type, form form) module.Type {
	if l.structs == nil {
		l.structs = make([]module.Type, 2*l.src.Types.Count())
	}
	slot := &l.structs[2*int(t.ID)+int(form)]
	if *slot != module.Void {
		return *slot
	}
	fields := make([]module.Type, len(t.Fields))
	for i, field := range t.Fields {
		fields[i] = l.memoryType(field.Type, form)
	}
	*slot = l.m.UniqueStruct("struct."+t.Name, fields...)
	return *slot
}

// alignOf returns the alignment of an access to a variable of type t.
func (l *lowerer) alignOf(t module.Type) uint32 {
	_, align := l.m.SizeAlign(t)
	return uint32(align)
}

// holdsHandle reports whether a resource is part of t or of what it points at.
func holdsHandle(t *ir.Type) bool {
	switch t.Kind {
	case ir.KindArray, ir.KindPointer:
		return holdsHandle(t.Elem)
	case ir.KindStruct:
		for _, field := range t.Fields {
			if holdsHandle(field.Type) {
				return true
			}
		}
	}
	return t.Kind == ir.KindHandle
}

// storedIndex returns the place in memory of a vector's or matrix's component
// i, which counts along the rows.
func storedIndex(t *ir.Type, i int, rowMajor bool) int {
	if t.Kind != ir.KindMatrix || rowMajor {
		return i
	}
	return i%int(t.Cols)*t.Rows() + i/int(t.Cols)
}
