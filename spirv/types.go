package spirv

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// maxComponents is the length of the longest vector.
const maxComponents = 4

// internKey identifies a type or a constant.
type internKey struct {
	op       spv.Op
	operands [maxComponents + 1]id
}

// internType declares a type once.
func (e *emitter) internType(op spv.Op, operands ...id) id {
	key := internKey{op: op}
	copy(key.operands[:], operands)
	if e.interned[key] == 0 {
		e.interned[key] = e.declareType(op, operands...)
	}
	return e.interned[key]
}

func (e *emitter) declareType(op spv.Op, operands ...id) id {
	var words [8]id
	t := e.newID()
	if e.fits(operands) {
		e.declarations.Add(op, append(append(words[:0], t), operands...)...)
	}
	return t
}

// internValue declares a constant, or an undefined value, once.
func (e *emitter) internValue(op spv.Op, t id, operands ...id) id {
	if len(operands) > maxComponents {
		return e.declareValue(op, t, operands...)
	}
	key := internKey{op: op, operands: [maxComponents + 1]id{t}}
	copy(key.operands[1:], operands)
	v := e.interned[key]
	if v == 0 {
		v = e.declareValue(op, t, operands...)
		e.interned[key] = v
	}
	return v
}

func (e *emitter) declareValue(op spv.Op, t id, operands ...id) id {
	v := e.newID()
	if e.fits(operands) {
		e.declarations.Define(op, t, v, operands...)
	}
	return v
}

// number is a scalar type of SPIR-V.
type number struct {
	bits          uint8 // 1 for a bool
	float, signed bool
}

var (
	boolean = number{bits: 1}
	u32     = number{bits: 32}
	i32     = number{bits: 32, signed: true}
	u64     = number{bits: 64}
	f32     = number{bits: 32, float: true}
)

// widened reports whether t has minimum precision, and so is computed in 32 bits. The
// upper half of such an integer is always zero.
func (e *emitter) widened(t *ir.Type) bool { return t.Scalar().Bits == 16 && !e.m.Target.Native16 }

// numberOf returns the type that the scalars of t are computed in.
func (e *emitter) numberOf(t *ir.Type) number {
	n := number{bits: t.Scalar().Bits, float: t.Scalar().Kind == ir.KindFloat}
	if e.widened(t) || n.bits == 0 { // a handle from a heap is its index
		n.bits = 32
	}
	return n
}

// componentNumber returns the type that the pipeline gives a declared component.
func (e *emitter) componentNumber(c abi.Component) number {
	n := number{bits: uint8(c.Bits()), float: c.IsFloat(), signed: c == abi.I16 || c == abi.I32 || c == abi.I64}
	if !e.m.Target.Native16 {
		n.bits = max(n.bits, 32)
	}
	return n
}

func word(b bool) id {
	if b {
		return 1
	}
	return 0
}

func (e *emitter) scalar(n number) id {
	cached := &e.scalars[n.bits/16+5*uint8(word(n.float)+2*word(n.signed))]
	switch {
	case *cached != 0:
	case n == boolean:
		*cached = e.declareType(spv.OpTypeBool)
	case n.float:
		e.require([...]id{1: spv.CapabilityFloat16, 2: spv.CapabilityShader, 4: spv.CapabilityFloat64}[n.bits/16])
		*cached = e.declareType(spv.OpTypeFloat, id(n.bits))
	default:
		e.require([...]id{1: spv.CapabilityInt16, 2: spv.CapabilityShader, 4: spv.CapabilityInt64}[n.bits/16])
		*cached = e.declareType(spv.OpTypeInt, id(n.bits), word(n.signed))
	}
	return *cached
}

// vector returns a vector type, or for one component the scalar.
func (e *emitter) vector(n number, count int) id {
	switch {
	case count <= 1:
		return e.scalar(n)
	case count > maxComponents:
		return e.unsupported("a vector of more than four components")
	}
	return e.internType(spv.OpTypeVector, e.scalar(n), id(count))
}

// components returns the length of a vector, and 1 for any other type.
func components(t *ir.Type) int {
	if t.Kind == ir.KindVector {
		return int(t.Len)
	}
	return 1
}

// valueType returns the type of a scalar or vector value.
func (e *emitter) valueType(t *ir.Type) id { return e.vector(e.numberOf(t), components(t)) }

func (e *emitter) pointerType(class, pointee id) id {
	return e.internType(spv.OpTypePointer, class, pointee)
}

// arrayType returns an array type. It has no end if length is zero, and no layout if stride is.
func (e *emitter) arrayType(elem id, length, stride uint32) id {
	key := internKey{spv.OpTypeArray, [maxComponents + 1]id{elem, id(length), id(stride)}}
	t := e.interned[key]
	if t != 0 {
		return t
	}
	if length == 0 {
		t = e.declareType(spv.OpTypeRuntimeArray, elem)
	} else {
		t = e.declareType(spv.OpTypeArray, elem, e.uint(length))
	}
	if stride != 0 {
		e.decorate(t, spv.DecorationArrayStride, id(stride))
	}
	e.interned[key] = t
	return t
}

// literal returns the words of a constant's bits.
func literal(n number, bits uint64, words *[2]id) []id {
	*words = [2]id{id(bits), id(bits >> 32)}
	return words[:(n.bits+31)/32]
}

func (e *emitter) constant(n number, bits uint64) id {
	if n == boolean {
		return e.internValue(spv.OpConstantFalse-spv.Op(bits), e.scalar(n))
	}
	return e.internValue(spv.OpConstant, e.scalar(n), literal(n, bits, new([2]id))...)
}

func (e *emitter) uint(n uint32) id { return e.constant(u32, uint64(n)) }

func (e *emitter) float(n number, x float64) id {
	return e.constant(n, ir.FloatBits(ir.Float(n.bits), x))
}

// splat returns a constant with the same bits in every component.
func (e *emitter) splat(n number, count int, bits uint64) id {
	c := e.constant(n, bits)
	if count == 1 {
		return c
	}
	return e.internValue(spv.OpConstantComposite, e.vector(n, count), []id{c, c, c, c}[:min(count, maxComponents)]...)
}

// computedBits returns the bits of an IR constant in the type that t is computed in.
func (e *emitter) computedBits(t *ir.Type, bits uint64) uint64 {
	if t.Scalar() == ir.F16 && e.widened(t) {
		return ir.FloatBits(ir.F32, ir.FloatFromBits(ir.F16, bits))
	}
	return bits
}

func (e *emitter) undefined(t id) id { return e.internValue(spv.OpUndef, t) }

// fromStored converts what was read as some number to a value of type t.
func (e *emitter) fromStored(x id, stored number, t *ir.Type) id {
	own, n := e.numberOf(t), components(t)
	switch {
	case own == stored:
	case own == boolean:
		return e.op(spv.OpINotEqual, e.valueType(t), x, e.splat(stored, n, 0))
	case stored == boolean:
		return e.op(spv.OpSelect, e.valueType(t), x, e.splat(own, n, 1), e.splat(own, n, 0))
	default:
		x = e.resize(x, stored, own, n)
	}
	return e.wrap(x, t)
}

// toStored is the inverse of fromStored.
func (e *emitter) toStored(x id, t *ir.Type, stored number) id {
	own, n := e.numberOf(t), components(t)
	switch {
	case own == stored:
		return x
	case own == boolean:
		return e.op(spv.OpSelect, e.vector(stored, n), x, e.splat(stored, n, 1), e.splat(stored, n, 0))
	case stored == boolean:
		return e.op(spv.OpINotEqual, e.vector(stored, n), x, e.splat(own, n, 0))
	case stored.signed:
		x = e.extendSign(x, t)
	}
	return e.resize(x, own, stored, n)
}

// resize changes the width of numbers, or else reinterprets their bits.
func (e *emitter) resize(x id, from, to number, count int) id {
	if from.bits != to.bits && from.float != to.float {
		return e.unsupported("storing a number as another kind and width")
	}
	op := spv.OpUConvert
	switch {
	case from.bits == to.bits:
		op = spv.OpBitcast
	case to.float:
		op = spv.OpFConvert
	case to.signed:
		op = spv.OpSConvert
	}
	return e.op(op, e.vector(to, count), x)
}

// wrap clears the upper half of a widened integer.
func (e *emitter) wrap(x id, t *ir.Type) id {
	if !e.widened(t) || t.Scalar().Kind != ir.KindInt {
		return x
	}
	return e.op(spv.OpBitwiseAnd, e.valueType(t), x, e.splat(u32, components(t), 0xffff))
}

// extendSign prepares a widened integer for a signed operation.
func (e *emitter) extendSign(x id, t *ir.Type) id {
	if !e.widened(t) || t.Scalar().Kind != ir.KindInt {
		return x
	}
	return e.op(spv.OpBitFieldSExtract, e.valueType(t), x, e.uint(0), e.uint(16))
}

// valueAs returns an operand converted to some number.
func (e *emitter) valueAs(v *ir.Value, n number) id { return e.toStored(e.value(v), v.Type, n) }
