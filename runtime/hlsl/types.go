package hlsl

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
)

type layoutKey struct {
	t    *types.Type
	rule layout.Rule
}

// Scalar returns the type of a component of kind s.
func Scalar(s types.Scalar) *ir.Type {
	switch {
	case s == types.Bool:
		return ir.Bool
	case s.IsFloat():
		return ir.Float(uint8(s.Bits()))
	}
	return ir.Int(uint8(s.Bits()))
}

// Type returns the type of a value of t. A struct has a field for each of its
// Members, a patch is an array, a stream is a number and a resource is a handle.
func (rt *Runtime) Type(t *types.Type) *ir.Type {
	ts := &rt.module.Types
	switch t.Kind {
	case types.KindScalar, types.KindEnum:
		return Scalar(t.Scalar)
	case types.KindVector:
		return ts.Vector(Scalar(t.Scalar), t.Len)
	case types.KindMatrix:
		return ts.Matrix(Scalar(t.Scalar), t.Rows, t.Cols)
	case types.KindVoid, types.KindError:
		return ir.Void
	case types.KindString:
		return ts.Opaque("string", nil)
	}
	t = t.Plain()
	made := rt.values[t]
	if made != nil {
		return made
	}
	switch {
	case t.IsArray() || t.Object.IsPatch():
		made = ts.Array(rt.Type(t.Elem), max(t.Len, 0))
	case t.IsStruct():
		made = ts.Struct(t.Struct.FullName(), fieldsOf(t.Struct, func(i int) (*ir.Type, uint32) {
			return rt.Type(t.Struct.Members[i]), 0
		}))
	default:
		made = rt.objectType(t)
	}
	rt.values[t] = made
	return made
}

// fieldsOf returns a field for each member of s, of the type and at the offset that place gives.
func fieldsOf(s *types.Struct, place func(member int) (*ir.Type, uint32)) []ir.Field {
	fields := make([]ir.Field, len(s.Members))
	for i := range fields {
		fields[i].Type, fields[i].Offset = place(i)
		fields[i].RowMajor = s.Members[i].IsRowMajor()
	}
	for _, f := range s.Fields {
		if !f.IsBitField {
			fields[f.Member].Name = f.Name
		}
	}
	return fields
}

func (rt *Runtime) objectType(t *types.Type) *ir.Type {
	switch o := t.Object; {
	case o.IsResource():
		rules := rt.unit.Options.Layout
		resource, _ := rt.unit.Layout.Resource(t, rules)
		return rt.handleType(t, resource, rules.For(o))
	case o.IsStream():
		return ir.I32
	case o.IsNode() && t.Elem != nil:
		return rt.module.Types.Opaque(o.String(), rt.layoutType(t.Elem, layout.Natural))
	}
	return rt.module.Types.Opaque(t.Object.String(), nil)
}

func (rt *Runtime) handleType(t *types.Type, resource abi.ResourceType, rule layout.Rule) *ir.Type {
	var elem *ir.Type
	switch {
	case resource.Kind.IsTyped():
		elem = rt.Type(t.Elem)
	case t.Elem != nil && !resource.Kind.IsFeedback():
		elem = rt.layoutType(t.Elem, rule)
	}
	return rt.module.Types.Handle(resource, elem)
}

// RawType returns the layout type of a t in a byte address buffer.
func (rt *Runtime) RawType(t *types.Type) *ir.Type { return rt.layoutType(t, layout.Natural) }

// NodeInfo returns what a work graph object is, and the size of its record.
func (rt *Runtime) NodeInfo(t *types.Type) (abi.NodeFlags, uint32) {
	if t.Elem == nil {
		return shader.NodeFlags(t), 0
	}
	return shader.NodeFlags(t), rt.unit.Layout.Of(t.Elem, layout.Natural).Size
}

// layoutType returns the type of a t in a buffer.
func (rt *Runtime) layoutType(t *types.Type, rule layout.Rule) *ir.Type {
	ts, engine := &rt.module.Types, &rt.unit.Layout
	if t.IsNumeric() {
		scalar := Scalar(t.Scalar)
		if t.Scalar.IsMinPrecision() && t.Scalar.IsSigned() && !engine.Native16 {
			scalar = ir.SignedI16
		}
		switch t.Kind {
		case types.KindVector:
			return ts.Vector(scalar, t.Len)
		case types.KindMatrix:
			return ts.LayoutMatrix(scalar, t.Rows, t.Cols, t.IsRowMajor(), engine.Of(t, rule).Stride)
		}
		return scalar
	}
	if t.IsArray() {
		return ts.LayoutArray(rt.layoutType(t.Elem, rule), max(t.Len, 0), engine.Of(t, rule).Stride)
	}
	if !t.IsStruct() {
		return rt.Type(t)
	}
	key := layoutKey{t.Plain(), rule}
	made := rt.layouts[key]
	if made == nil {
		offsets, value := engine.Offsets(t, rule), rt.Type(t)
		made = ts.LayoutStruct(value.Name, fieldsOf(t.Struct, func(i int) (*ir.Type, uint32) {
			return rt.layoutType(t.Struct.Members[i], rule), offsets[i]
		}), value)
		rt.layouts[key] = made
	}
	return made
}

// signatureType returns the layout type of a port's value. Its elements count
// from 0, except that a port with no struct in it is the element that base gives.
func (rt *Runtime) signatureType(p *shader.Port) (t *ir.Type, base int) {
	ts, value := &rt.module.Types, rt.Type(p.Type)
	switch {
	case p.Type.IsMatrix():
		return ts.LayoutMatrix(value.Elem, p.Type.Rows, p.Type.Cols, p.RowMajor, layout.RowSize), p.ID
	case len(p.Parts) == 0:
		return value, p.ID
	case p.Type.IsArray():
		t, base = rt.signatureType(p.Parts[0])
		return ts.Array(t, p.Type.Len), base
	}
	return ts.LayoutStruct(value.Name, fieldsOf(p.Type.Struct, func(i int) (*ir.Type, uint32) {
		member, element := rt.signatureType(p.Parts[i])
		return member, uint32(element)
	}), value), 0
}
