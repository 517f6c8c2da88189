package codegen

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// convert follows the rules of [sema.Convert].
func (c *body) convert(x *ir.Value, from, to *types.Type) *ir.Value {
	switch {
	case types.Same(from, to):
		return x
	case from.IsNumeric() && to.IsNumeric():
		return c.convertNumeric(x, from, to)
	case isHeapElement(from):
		return c.runtime.Heap(c.b, to, x)
	case from.IsObject() && to.IsObject():
		return x
	case from.IsNumeric() && from.Components() == 1:
		return c.repeat(c.b.Extract(x, 0), from.Scalar, to)
	}
	return (&flattener{body: c, pending: []typed{{x, from}}}).take(to)
}

func (c *body) convertNumeric(x *ir.Value, from, to *types.Type) *ir.Value {
	b, t := c.b, c.typeOf(to)
	if from.Components() == 1 {
		return b.Splat(t, c.convertComponents(b.Extract(x, 0), from.Scalar, to.Scalar))
	}
	x = c.pick(b.Types.WithScalar(t, x.Type.Scalar()), x, func(i int) int {
		if from.IsMatrix() && to.IsMatrix() && to.Rows <= from.Rows && to.Cols <= from.Cols {
			return i/to.Cols*from.Cols + i%to.Cols
		}
		return i
	})
	return c.convertComponents(x, from.Scalar, to.Scalar)
}

// convertComponents converts each component of x and keeps its shape.
func (c *body) convertComponents(x *ir.Value, from, to types.Scalar) *ir.Value {
	b, source, result := c.b, x.Type.Scalar(), c.typeOf(to.Type())
	choose := func(first bool, a, b ir.Op) ir.Op {
		if first {
			return a
		}
		return b
	}
	var op ir.Op
	switch {
	case source == result:
		return x
	case to == types.Bool:
		return b.Compare(choose(from.IsFloat(), ir.OpFNe, ir.OpNe), x, b.Const(x.Type, 0))
	case from.IsFloat() && to.IsFloat():
		op = choose(source.Bits < result.Bits, ir.OpFExt, ir.OpFTrunc)
	case from.IsFloat():
		op = choose(to.IsSigned(), ir.OpFToS, ir.OpFToU)
	case to.IsFloat():
		op = choose(from.IsSigned(), ir.OpSToF, ir.OpUToF)
	case source.Bits > result.Bits:
		op = ir.OpTrunc
	default:
		op = choose(from.IsSigned(), ir.OpSExt, ir.OpZExt)
	}
	return b.Convert(op, result, x)
}

// partType returns the type of member, element or component i of t.
func partType(t *types.Type, i int) *types.Type {
	switch t.Kind {
	case types.KindStruct:
		return t.Struct.Members[i]
	case types.KindArray:
		return t.Elem
	}
	return t.Scalar.Type()
}

// repeat returns a value of type to with the scalar x in every leaf.
func (c *body) repeat(x *ir.Value, from types.Scalar, to *types.Type) *ir.Value {
	b, t := c.b, c.typeOf(to)
	switch {
	case x.IsConst() && x.Imm == 0 && !to.HasObject():
		return b.Const(t, 0)
	case to.IsNumeric():
		return b.Splat(t, c.convertComponents(x, from, to.Scalar))
	case !to.IsAggregate():
		return b.Undef(t)
	}
	parts := make([]*ir.Value, t.Parts())
	for i := range parts {
		if i > 0 && to.IsArray() {
			parts[i] = parts[0]
		} else {
			parts[i] = c.repeat(x, from, partType(to, i))
		}
	}
	return b.Construct(t, parts...)
}

func (c *body) list(e *sema.Expr) *ir.Value {
	f := flattener{body: c, pending: make([]typed, len(e.Args)), byField: true}
	for i, arg := range e.Args {
		f.pending[i] = typed{c.value(arg), arg.Type}
	}
	slices.Reverse(f.pending)
	c.b.Pos = e.Pos
	return f.take(e.Type)
}

type typed struct {
	x *ir.Value
	t *types.Type
}

// flattener pours the leaves of some values into another. It takes a value
// apart only where the two sides differ.
type flattener struct {
	*body
	pending []typed // the next is last
	// byField makes each bit-field a leaf, and not the word that holds it.
	byField bool
}

// take returns a value of type t made of the next leaves.
func (f *flattener) take(t *types.Type) *ir.Value {
	for t.Leaves() > 0 && len(f.pending) > 0 {
		last := len(f.pending) - 1
		next := f.pending[last]
		alike := types.Same(next.t, t) || next.t.IsObject() && t.IsObject() ||
			next.t.IsNumeric() && t.IsNumeric() && next.t.Components() == t.Components()
		if alike {
			f.pending = f.pending[:last]
			return f.convert(next.x, next.t, t)
		}
		if !next.x.Type.IsComposite() || next.t.Leaves() < t.Leaves() && next.t.Leaves() > 0 {
			break
		}
		f.pending = f.pending[:last]
		f.split(next)
	}
	result := f.typeOf(t)
	if !result.IsComposite() {
		f.diags.Errorf(f.b.Pos, "no value can be converted to the '%s' in this aggregate", t)
		return f.b.Undef(result)
	}
	parts := make([]*ir.Value, result.Parts())
	if t.IsStruct() && t.HasBitField() && f.byField {
		f.takeFields(t.Struct, parts, result)
	} else {
		for i := range parts {
			parts[i] = f.take(partType(t, i))
		}
	}
	return f.b.Construct(result, parts...)
}

func (f *flattener) takeFields(s *types.Struct, parts []*ir.Value, result *ir.Type) {
	if s.Base != nil {
		parts[0] = f.take(s.Base)
	}
	for _, field := range s.Fields {
		x, part := f.take(field.Type), &parts[field.Member]
		if field.IsBitField {
			if *part == nil {
				*part = f.b.Const(result.Part(field.Member), 0)
			}
			x = f.insertBits(*part, x, field)
		}
		*part = x
	}
}

// split puts the parts of v back on the pending list.
func (f *flattener) split(v typed) {
	start := len(f.pending)
	if s := v.t.Struct; v.t.IsStruct() && v.t.HasBitField() && f.byField {
		if s.Base != nil {
			f.pending = append(f.pending, typed{f.b.Extract(v.x, 0), s.Base})
		}
		for _, field := range s.Fields {
			x := f.b.Extract(v.x, field.Member)
			if field.IsBitField {
				x = f.extractBits(x, field)
			}
			f.pending = append(f.pending, typed{x, field.Type})
		}
	} else {
		for i := range v.x.Type.Parts() {
			f.pending = append(f.pending, typed{f.b.Extract(v.x, i), partType(v.t, i)})
		}
	}
	slices.Reverse(f.pending[start:])
}
