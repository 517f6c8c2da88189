package intrinsic

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
)

// Subscript generates the [sema.Subscript] e of a buffer, a texture or a work
// graph object. The result is a pointer, or one output from an array of them.
func (em *Emitter) Subscript(b *ir.Builder, e *sema.Expr, object, index *ir.Value) *ir.Value {
	switch o := e.X.Type.Object; {
	case o.IsNodeOutput():
		return em.nodeObject(b, ir.OpIndexNodeOutput, e.Type, object, index)
	case o.IsNode():
		return recordPtr(b, object, index)
	case o.IsStructuredBuffer():
		return elementPtr(b, object, object.Type.Elem, index)
	case builtin.HasMips(o) || builtin.IsMultisampled(o):
		return em.Texel(b, object, b.ConstI32(0), index)
	}
	return em.Texel(b, object, absent(b), index)
}

// Texel returns a pointer to a texel in the given mip level or sample.
func (*Emitter) Texel(b *ir.Builder, texture, levelOrSample, location *ir.Value) *ir.Value {
	return b.Emit(ir.OpTexelPtr, b.Types.Pointer(texture.Type.Elem, ir.SpaceTexel), texture, location, levelOrSample)
}

func elementPtr(b *ir.Builder, buffer *ir.Value, layout *ir.Type, index *ir.Value) *ir.Value {
	return b.Emit(ir.OpElementPtr, b.Types.Pointer(layout, ir.SpaceStorage), buffer, index)
}

func (c *call) resourceMethod() *ir.Value {
	switch c.id {
	case builtin.MethodLoad, builtin.MethodLoad2, builtin.MethodLoad3, builtin.MethodLoad4:
		return c.load()
	case builtin.MethodStore, builtin.MethodStore2, builtin.MethodStore3, builtin.MethodStore4:
		c.Store(elementPtr(c.Builder, c.object, c.rt.RawType(c.expr.ParamType(1)), c.args[0]), c.args[1])
		return nil
	case builtin.MethodIncrementCounter:
		return c.count(1)
	case builtin.MethodDecrementCounter:
		return c.count(-1)
	case builtin.MethodAppend:
		c.Store(elementPtr(c.Builder, c.object, c.object.Type.Elem, c.count(1)), c.args[0])
		return nil
	case builtin.MethodConsume:
		return c.Load(elementPtr(c.Builder, c.object, c.object.Type.Elem, c.count(-1)))
	case builtin.MethodGetDimensions:
		c.dimensions()
		return nil
	case builtin.MethodGetSamplePosition:
		return c.Emit(ir.OpSamplePosition, c.result, c.object, c.args[0])
	case builtin.MethodCalculateLevelOfDetail, builtin.MethodCalculateLevelOfDetailUnclamped:
		clamped := c.ConstBool(c.id == builtin.MethodCalculateLevelOfDetail)
		return c.Emit(ir.OpCalculateLOD, c.result, c.object, c.args[0], c.args[1], clamped)
	case builtin.MethodSubpassLoad:
		rest := c.optionals(0)
		return c.Emit(ir.OpSubpass, c.result, c.object, rest.next(absent(c.Builder)))
	}
	if op, ok := atomicOp(c.id); ok {
		return c.atomicMethod(op)
	}
	return c.sample(row(samplings[:], c.id))
}

func (c *call) count(step int) *ir.Value {
	return c.Emit(ir.OpUpdateCounter, ir.I32, c.object, c.ConstI32(step))
}

// optionals is the values that a call has left to give, and its status argument.
type optionals struct {
	values []*ir.Value
	status *ir.Value // a pointer, or nil
}

// optionals returns the arguments from first on.
func (c *call) optionals(first int) optionals {
	if last := len(c.args) - 1; last >= first && c.expr.ParamMode(last) == builtin.Out {
		return optionals{c.args[first:last], c.args[last]}
	}
	return optionals{values: c.args[first:]}
}

// next takes the next value, or returns fallback if none is left.
func (o *optionals) next(fallback *ir.Value) *ir.Value {
	if len(o.values) == 0 {
		return fallback
	}
	v := o.values[0]
	o.values = o.values[1:]
	return v
}

// read emits an access to a resource, with its status if status is not nil.
//
// The status that the device gives may only be checked, never stored or merged.
// So it is checked here, and the program's status is 1 or 0.
func (c *call) read(op ir.Op, status *ir.Value, operands ...*ir.Value) *ir.Value {
	if status == nil {
		return c.Emit(op, c.result, operands...)
	}
	pair := c.Emit(op, c.Types.Checked(c.result), operands...)
	mapped := c.Emit(ir.OpCheckAccess, ir.Bool, c.Extract(pair, 1))
	c.Store(status, c.Convert(ir.OpZExt, status.Type.Elem, mapped))
	return c.Extract(pair, 0)
}

var warnLoadOrientation = diag.Kind{Name: "element-orientation", Extra: true}

func (c *call) load() *ir.Value {
	o, location, rest := c.expr.X.Type.Object, c.args[0], c.optionals(1)
	if o.IsRawBuffer() || o.IsStructuredBuffer() {
		layout := c.object.Type.Elem
		if o.IsRawBuffer() {
			layout = c.loadedLayout()
		} else if layout.Kind == ir.KindMatrix && !layout.RowMajor && layout.Rows() > 1 && layout.Cols > 1 && !c.Target.SPIRV() {
			c.diags.Warnf(warnLoadOrientation, c.expr.Pos, "Load reads this matrix by columns, as [] does; dxc reads it by rows")
		}
		op := ir.OpLoad
		if rest.status != nil {
			op = ir.OpLoadChecked
		}
		return c.read(op, rest.status, elementPtr(c.Builder, c.object, layout, location))
	}
	n, level := builtin.Coordinates(o), absent(c.Builder)
	switch {
	case builtin.HasMips(o):
		level = c.Extract(location, n)
	case builtin.IsMultisampled(o):
		level = rest.next(nil)
	}
	coordinates := c.each(c.Types.ScalarOrVector(ir.I32, n), func(i int) *ir.Value { return c.Extract(location, i) })
	return c.read(ir.OpLoadTexel, rest.status, c.object, coordinates, level, rest.next(absent(c.Builder)))
}

// loadedLayout returns the layout that a byte-address buffer's Load reads. For
// DXIL, dxc reads a bare matrix row by row whatever its orientation, and hosts
// have laid their data out to suit.
func (c *call) loadedLayout() *ir.Type {
	t := c.result
	if t.Kind != ir.KindMatrix || c.Target.SPIRV() {
		return c.rt.RawType(c.expr.Type)
	}
	scalar := c.rt.RawType(c.expr.Type).Elem
	return c.Types.LayoutMatrix(scalar, t.Rows(), int(t.Cols), true, uint32(t.Cols)*scalar.StoredSize(c.Target.Native16))
}

func (c *call) dimensions() {
	resource, outs, level := c.object.Type.Resource, c.args, absent(c.Builder)
	endsWithCount := resource.Kind.IsMultisampled()
	switch {
	case c.expr.ParamMode(0) == builtin.In:
		level, outs, endsWithCount = c.args[0], c.args[1:], true
	case resource.Kind.IsTexture() && !endsWithCount:
		level = c.ConstI32(0)
	}
	sizes := c.Emit(ir.OpDimensions, c.Types.Vector(ir.I32, 4), c.object, level)
	for i, out := range outs {
		var size *ir.Value
		switch {
		case i == 1 && resource.Kind == abi.StructuredBuffer:
			size = c.ConstI32(int(resource.Stride))
		case i == len(outs)-1 && endsWithCount:
			size = c.Extract(sizes, 3)
		default:
			size = c.Extract(sizes, i)
		}
		switch t := out.Type.Elem; {
		case t.Kind == ir.KindFloat:
			size = c.Convert(ir.OpUToF, t, size)
		case t != ir.I32:
			size = c.Convert(ir.OpZExt, t, size)
		}
		c.Store(out, size)
	}
}
