package codegen

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// place is where an expression's value is: in memory, in part of it, or nowhere.
type place struct {
	// Either ptr points at the storage, or value is what it would hold.
	ptr, value *ir.Value
	// part is the Swizzle, or the Field of a bit-field, that picks from that, or nil.
	part    *sema.Expr
	precise bool
}

// whole reports whether p is exactly what its pointer points at.
func (p place) whole() bool { return p.ptr != nil && p.part == nil }

// place evaluates e as far as it can without reading it.
func (c *body) place(e *sema.Expr) place {
	b := c.b
	switch e.Kind {
	case sema.Ref:
		b.Pos = e.Pos
		return c.reference(e.Var())
	case sema.This:
		return place{ptr: c.this}
	case sema.Base:
		return c.member(c.place(e.X), 0)
	case sema.Field:
		f := e.Field()
		p := c.member(c.place(e.X), f.Member)
		if p.precise = p.precise || isPrecise(f.Annotations); f.IsBitField {
			p.part = e
		}
		return p
	case sema.Swizzle:
		p := c.place(e.X)
		if p.part != nil {
			p = place{value: c.load(p)}
		}
		if p.part = e; p.ptr != nil && e.Type.Components() == 1 && !c.typeOf(e.Type).HasComponents() {
			p.ptr, p.part = c.component(p.ptr, e.Component(0)), nil
		}
		return p
	case sema.Index:
		if v := root(e); v != nil && v.Storage == sema.Uniform && c.runtime.IsResource(v) {
			return place{value: c.resource(e, v)}
		}
		return c.element(c.place(e.X), e)
	case sema.Contents:
		handle := c.value(e.X)
		b.Pos = e.Pos
		return place{ptr: c.runtime.Contents(b, handle, e.X.Type)}
	case sema.Subscript:
		return c.subscript(e)
	case sema.Intrinsic:
		return placeOf(c.intrinsic(e))
	}
	return place{value: c.value(e)}
}

// placeOf returns the place that x points at, or that holds x if it is no pointer.
func placeOf(x *ir.Value) place {
	if x != nil && x.Type.Kind == ir.KindPointer {
		return place{ptr: x}
	}
	return place{value: x}
}

func (c *body) reference(v *sema.Var) place {
	b := c.b
	switch {
	case isLocal(v):
		return c.variable(v)
	case v.Storage != sema.Uniform:
	case c.runtime.IsResource(v):
		return place{value: c.runtime.Resource(b, v)}
	default:
		return place{ptr: c.runtime.Uniform(b, v)}
	}
	made := c.global(v)
	if made.memory != nil {
		return place{ptr: b.GlobalPtr(made.memory), precise: isPrecise(v.Annotations)}
	}
	t := c.typeOf(v.Type)
	if !t.HasComponents() {
		return place{value: b.Const(t, made.leaves[0])}
	}
	parts := make([]*ir.Value, len(made.leaves))
	for i, bits := range made.leaves {
		parts[i] = b.Const(t.Elem, bits)
	}
	return place{value: b.Construct(t, parts...)}
}

// variable returns the place of a local, and makes memory for one that has no value yet.
func (c *body) variable(v *sema.Var) place {
	l := &c.locals[v.ID]
	if l.value == nil {
		c.b.Pos = v.Pos
		l.value = c.b.Var(c.typeOf(v.Type))
	}
	p := placeOf(l.value)
	p.precise = isPrecise(v.Annotations)
	return p
}

// resource returns the handles that e picks from v, an array of resources.
func (c *body) resource(e *sema.Expr, v *sema.Var) *ir.Value {
	var indices []*ir.Value
	var collect func(e *sema.Expr)
	collect = func(e *sema.Expr) {
		if e.Kind == sema.Index {
			collect(e.X)
			indices = append(indices, c.index(e.Y))
		}
	}
	collect(e)
	c.b.Pos = e.Pos
	return c.runtime.Resource(c.b, v, indices...)
}

func (c *body) index(e *sema.Expr) *ir.Value {
	if e.Kind == sema.Const {
		return c.b.Const(ir.I32, e.Value.Uint())
	}
	return c.convertComponents(c.value(e), e.Type.Scalar, types.Int)
}

func (c *body) member(p place, i int) place {
	if p.ptr != nil {
		p.ptr = c.b.Field(p.ptr, i)
	} else {
		p.value = c.b.Extract(p.value, i)
	}
	return p
}

// element applies the index of e to p.
func (c *body) element(p place, e *sema.Expr) place {
	b := c.b
	index := c.index(e.Y)
	b.Pos = e.Pos
	if p.part != nil && p.ptr != nil && e.IsWritable() {
		return c.swizzleElement(p, index)
	}
	if !p.whole() {
		x := c.load(p)
		if part := c.extractElement(x, index); part != nil {
			return place{value: part}
		}
		p = place{ptr: c.spill(x)}
	}
	p.ptr = b.Index(p.ptr, index)
	return p
}

// extractElement returns an element, component or row of x, or nil unless the
// index is a constant within range.
func (c *body) extractElement(x, index *ir.Value) *ir.Value {
	t, i := x.Type, int(index.Imm)
	switch {
	case !index.IsConst():
	case t.Kind == ir.KindMatrix && i < t.Rows():
		cols := int(t.Cols)
		return c.pick(c.b.Types.Row(t), x, func(col int) int { return i*cols + col })
	case t.Kind != ir.KindMatrix && i < t.Parts():
		return c.b.Extract(x, i)
	}
	return nil
}

// swizzleElement returns the place of one component of a swizzle, as in v.zyx[i].
func (c *body) swizzleElement(p place, index *ir.Value) place {
	b, swizzle := c.b, p.part
	p.part = nil
	n := b.ConstI32(swizzle.Component(0))
	for i := 1; i < swizzle.Type.Components(); i++ {
		n = b.Select(b.Compare(ir.OpEq, index, b.ConstI32(i)), b.ConstI32(swizzle.Component(i)), n)
	}
	switch t := p.ptr.Type.Elem; t.Kind {
	case ir.KindMatrix:
		cols := b.ConstI32(int(t.Cols))
		p.ptr = b.Index(b.Index(p.ptr, b.Arith(ir.OpUDiv, n, cols)), b.Arith(ir.OpURem, n, cols))
	case ir.KindVector:
		p.ptr = b.Index(p.ptr, n)
	}
	return p
}

// component returns a pointer to component i of the scalar, vector or matrix at ptr.
func (c *body) component(ptr *ir.Value, i int) *ir.Value {
	b := c.b
	switch t := ptr.Type.Elem; t.Kind {
	case ir.KindMatrix:
		return b.Index(b.Index(ptr, b.ConstI32(i/int(t.Cols))), b.ConstI32(i%int(t.Cols)))
	case ir.KindVector:
		return b.Index(ptr, b.ConstI32(i))
	}
	return ptr
}

func (c *body) subscript(e *sema.Expr) place {
	b := c.b
	switch object := e.X.Type.Object; object {
	case types.ResourceHeap, types.SamplerHeap:
		return place{value: c.index(e.Y)}
	case types.InputPatch, types.OutputPatch:
		return c.element(c.place(e.X), e)
	case types.MipsSlice, types.SamplesSlice:
		handle, level, coordinates := c.value(e.X.X.X), c.value(e.X.Y), c.value(e.Y)
		b.Pos = e.Pos
		return place{ptr: c.intrinsics.Texel(b, handle, level, coordinates)}
	}
	object, index := c.value(e.X), c.value(e.Y)
	b.Pos = e.Pos
	return placeOf(c.intrinsics.Subscript(b, e, object, index))
}

func (c *body) load(p place) *ir.Value {
	x := p.value
	if p.ptr != nil {
		x = c.b.Load(p.ptr)
	}
	switch {
	case p.part == nil:
		return x
	case p.part.Kind == sema.Field:
		return c.extractBits(x, p.part.Field())
	}
	return c.pick(c.typeOf(p.part.Type), x, p.part.Component)
}

// pick returns the value of type t whose ith component is component source(i) of x.
func (c *body) pick(t *ir.Type, x *ir.Value, source func(i int) int) *ir.Value {
	components := make([]int, 0, 16)
	same := t == x.Type
	for i := range t.Parts() {
		components = append(components, source(i))
		same = same && components[i] == i
	}
	if same {
		return x
	}
	return c.b.Shuffle(t, x, components...)
}

// store writes x, of type t, to p. It returns what p then holds.
func (c *body) store(p place, x *ir.Value, t *types.Type) *ir.Value {
	b := c.b
	x = c.markPrecise(x, t, p.precise)
	switch {
	case p.ptr == nil:
		c.diags.Errorf(b.Pos, "cannot assign to this expression: it has no storage")
	case p.part == nil:
		b.Store(p.ptr, x)
	case p.part.Kind == sema.Field:
		word := c.insertBits(b.Load(p.ptr), x, p.part.Field())
		b.Store(p.ptr, word)
		return c.extractBits(word, p.part.Field())
	default:
		c.storeSwizzle(p.ptr, p.part, x)
	}
	return x
}

// storeSwizzle writes only the components that a swizzle names, since other
// threads may own the rest. A texel can only be written whole.
func (c *body) storeSwizzle(ptr *ir.Value, swizzle *sema.Expr, x *ir.Value) {
	b, t, n := c.b, ptr.Type.Elem.Value(), swizzle.Type.Components()
	switch {
	case n == t.Parts():
		var source [16]int
		for i := range n {
			source[swizzle.Component(i)] = i
		}
		b.Store(ptr, c.pick(t, x, func(i int) int { return source[i] }))
	case ptr.Type.Space == ir.SpaceTexel:
		texel := b.Load(ptr)
		for i := range n {
			texel = b.Insert(texel, swizzle.Component(i), b.Extract(x, i))
		}
		b.Store(ptr, texel)
	default:
		for i := range n {
			b.Store(c.component(ptr, swizzle.Component(i)), b.Extract(x, i))
		}
	}
}

// extractBits returns the bit-field f of its word.
func (c *body) extractBits(word *ir.Value, f *types.Field) *ir.Value {
	b, t := c.b, word.Type
	shift := func(op ir.Op, n uint8) {
		if n != 0 {
			word = b.Arith(op, word, b.Const(t, uint64(n)))
		}
	}
	if f.Type.Scalar.IsSigned() {
		shift(ir.OpShl, t.Bits-f.BitOffset-f.BitWidth)
		shift(ir.OpAShr, t.Bits-f.BitWidth)
		return word
	}
	if shift(ir.OpLShr, f.BitOffset); f.BitOffset+f.BitWidth < t.Bits {
		word = b.Arith(ir.OpAnd, word, b.Const(t, 1<<f.BitWidth-1))
	}
	if f.Type.Scalar == types.Bool {
		return b.Compare(ir.OpNe, word, b.Const(t, 0))
	}
	return word
}

// insertBits returns word with x as its bit-field f.
func (c *body) insertBits(word, x *ir.Value, f *types.Field) *ir.Value {
	b, t := c.b, word.Type
	if x.Type == ir.Bool {
		x = b.Convert(ir.OpZExt, t, x)
	}
	mask := uint64(1)<<f.BitWidth - 1
	x = b.Arith(ir.OpShl, b.Arith(ir.OpAnd, x, b.Const(t, mask)), b.Const(t, uint64(f.BitOffset)))
	return b.Arith(ir.OpOr, b.Arith(ir.OpAnd, word, b.Const(t, ^(mask<<f.BitOffset))), x)
}

// markPrecise marks x, of type t, as precise if all is set, and otherwise those
// of its fields that are declared so.
func (c *body) markPrecise(x *ir.Value, t *types.Type, all bool) *ir.Value {
	if all {
		return c.b.Precise(x)
	}
	if !t.IsAggregate() || !c.hasPreciseField(t) {
		return x
	}
	parts := make([]*ir.Value, x.Type.Parts())
	for i := range parts {
		parts[i] = c.markPrecise(c.b.Extract(x, i), partType(t, i), false)
	}
	if t.IsStruct() {
		for _, f := range t.Struct.Fields {
			if isPrecise(f.Annotations) {
				parts[f.Member] = c.b.Precise(parts[f.Member])
			}
		}
	}
	return c.b.Construct(x.Type, parts...)
}

func (g *generator) hasPreciseField(t *types.Type) bool {
	s := t.Innermost().Struct
	if s == nil {
		return false
	}
	has, known := g.precise[s]
	if !known {
		has = s.Base != nil && g.hasPreciseField(s.Base)
		for _, f := range s.Fields {
			has = has || isPrecise(f.Annotations) || g.hasPreciseField(f.Type)
		}
		if g.precise == nil {
			g.precise = map[*types.Struct]bool{}
		}
		g.precise[s] = has
	}
	return has
}
