package spirv

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

// A byte address buffer is an array of words. Wider numbers are split, and 16-bit ones
// picked out of their word.

// rawElement returns the address of the n that holds a byte.
func (e *emitter) rawElement(buffer place, offset id, n number) id {
	index := e.op(spv.OpShiftRightLogical, e.scalar(u32), offset, e.uint(1+uint32(n.bits)/32))
	buffer.steps = append(buffer.steps[:len(buffer.steps):len(buffer.steps)], e.uint(0), index)
	return e.chain(buffer, e.scalar(n))
}

func (e *emitter) advance(offset id, bytes int) id {
	if bytes == 0 {
		return offset
	}
	return e.op(spv.OpIAdd, e.scalar(u32), offset, e.uint(uint32(bytes)))
}

// halfShift returns where in its word the 16-bit number at an offset starts.
func (e *emitter) halfShift(offset id) id {
	t := e.scalar(u32)
	return e.op(spv.OpShiftLeftLogical, t, e.op(spv.OpBitwiseAnd, t, offset, e.uint(2)), e.uint(3))
}

func (e *emitter) loadRaw(v *ir.Value) id {
	if v.Type.Kind == ir.KindStruct {
		return e.unsupported("the status of a load from a byte address buffer")
	}
	buffer, start, t := e.descriptor(v.Args[0], contents).place, e.value(v.Args[1]), v.Type.Scalar()
	stored := e.storedNumber(t, storage{explicit: true})
	loadWord := func(offset id) id { return e.op(spv.OpLoad, e.scalar(u32), e.rawElement(buffer, offset, u32)) }
	parts := make([]id, components(v.Type))
	for i := range parts {
		offset := e.advance(start, i*int(stored.bits/8))
		x := loadWord(offset)
		switch stored.bits {
		case 64:
			parts[i] = e.op(spv.OpBitcast, e.scalar(stored), e.construct(u32, x, loadWord(e.advance(offset, 4))))
		case 16:
			half := number{bits: 16}
			x = e.op(spv.OpShiftRightLogical, e.scalar(u32), x, e.halfShift(offset))
			parts[i] = e.fromStored(e.resize(x, u32, half, 1), half, t)
		default:
			parts[i] = e.fromStored(x, u32, t)
		}
	}
	return e.construct(e.numberOf(t), parts...)
}

func (e *emitter) storeRaw(v *ir.Value) {
	buffer, start, t := e.descriptor(v.Args[0], contents).place, e.value(v.Args[1]), v.Args[3].Type.Scalar()
	stored, wordType := e.storedNumber(t, storage{explicit: true}), e.scalar(u32)
	for i, x := range e.scalarsOf(v.Args[3]) {
		offset := e.advance(start, i*int(stored.bits/8))
		pointer := e.rawElement(buffer, offset, u32)
		switch stored.bits {
		case 64:
			pair := e.op(spv.OpBitcast, e.vector(u32, 2), x)
			e.body.Add(spv.OpStore, pointer, e.component(pair, u32, 2, 0))
			e.body.Add(spv.OpStore, e.rawElement(buffer, e.advance(offset, 4), u32), e.component(pair, u32, 2, 1))
		case 16: // atomically, since another thread may be writing the other half
			half, shift, scope := number{bits: 16}, e.halfShift(offset), e.uint(spv.ScopeDevice)
			keep := e.op(spv.OpNot, wordType, e.op(spv.OpShiftLeftLogical, wordType, e.uint(0xffff), shift))
			x = e.op(spv.OpShiftLeftLogical, wordType, e.resize(e.toStored(x, t, half), half, u32, 1), shift)
			e.op(spv.OpAtomicAnd, wordType, pointer, scope, e.uint(0), keep)
			e.op(spv.OpAtomicOr, wordType, pointer, scope, e.uint(0), x)
		default:
			e.body.Add(spv.OpStore, pointer, e.toStored(x, t, u32))
		}
	}
}

func (e *emitter) atomicResource(v *ir.Value) id {
	handle := v.Args[0]
	if handle.Type.Resource.Kind != abi.RawBuffer {
		return e.atomicTexel(v)
	}
	view, n := contents, u32
	if v.Type.Bits == 64 {
		view, n = wideContents, u64
	}
	buffer := e.descriptor(handle, view).place
	return e.atomic(v, e.rawElement(buffer, e.value(v.Args[1]), n), buffer.class, n, v.Args[3:])
}

func (e *emitter) updateCounter(v *ir.Value) id {
	p, t := e.descriptor(v.Args[0], counter).place, e.scalar(u32)
	p.steps = append(p.steps, e.uint(0))
	step := int32(v.Args[1].Int())
	old := e.op(spv.OpAtomicIAdd, t, e.chain(p, t), e.uint(spv.ScopeDevice), e.uint(0), e.uint(uint32(step)))
	return e.advance(old, min(int(step), 0))
}

// bufferLength returns the elements of a structured buffer, or the bytes of any other.
func (e *emitter) bufferLength(handle *ir.Value) id {
	d := e.descriptor(handle, contents)
	length := e.op(spv.OpArrayLength, e.scalar(u32), e.chain(d.place, d.typ), 0)
	if handle.Type.Resource.Kind == abi.RawBuffer {
		return e.op(spv.OpIMul, e.scalar(u32), length, e.uint(4))
	}
	return length
}
