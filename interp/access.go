package interp

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// rowSize is the number of bytes in a row of a constant buffer.
const rowSize = 16

// place holds the operands that locate an access, in the order in which kernels take them.
// One that an operation lacks is module.NoValue.
type place struct {
	handle module.Value
	coord  [3]module.Value // a buffer's are an index and an offset within the element
	level  module.Value
	offset [3]module.Value
}

// The number of registers in a place, with and without its offsets.
const (
	shortPlace = 5
	longPlace  = 8
)

func (c *operation) placeRegs(p place) []reg {
	var regs []reg
	for _, v := range slices.Concat([]module.Value{p.handle}, p.coord[:], []module.Value{p.level}, p.offset[:]) {
		if v == module.NoValue {
			regs = append(regs, c.constant(scalar.I32, 0))
		} else {
			regs = append(regs, c.optional(v)...)
		}
	}
	return regs
}

// access decodes the operations that read and write resources without a sampler.
func (c *operation) access() ([]reg, bool) {
	a := c.args
	type coord = [3]module.Value
	switch c.code {
	case op.CBufferLoad:
		return c.readConstants(1), true
	case op.CBufferLoadLegacy:
		return c.readConstants(rowSize), true
	case op.BufferLoad, op.RawBufferLoad, op.RawBufferVectorLoad:
		return c.read(place{handle: a[0], coord: coord{a[1], a[2]}}), true
	case op.TextureLoad:
		return c.read(place{handle: a[0], level: a[1], coord: coord(a[2:5]), offset: coord(a[5:8])}), true
	case op.BufferStore, op.RawBufferStore:
		return c.write(place{handle: a[0], coord: coord{a[1], a[2]}}, a[3:7], c.immediate(7)), true
	case op.RawBufferVectorStore:
		return c.write(place{handle: a[0], coord: coord{a[1], a[2]}}, a[3:4], 1), true
	case op.TextureStore:
		return c.write(place{handle: a[0], coord: coord(a[1:4])}, a[4:8], c.immediate(8)), true
	case op.TextureStoreSample:
		return c.write(place{handle: a[0], coord: coord(a[1:4]), level: a[9]}, a[4:8], c.immediate(8)), true
	case op.AtomicBinOp:
		change := [...]module.AtomicOp{module.AtomicAdd, module.AtomicAnd, module.AtomicOr, module.AtomicXor,
			module.AtomicMin, module.AtomicMax, module.AtomicUMin, module.AtomicUMax, module.AtomicXchg}[c.immediate(1)]
		return c.atomic(place{handle: a[0], coord: coord(a[2:5])}, atomicUpdate(change, c.resultKind()), a[5:]), true
	case op.AtomicCompareExchange:
		return c.atomic(place{handle: a[0], coord: coord(a[1:4])}, exchangeIfEqual, a[4:]), true
	case op.BufferUpdateCounter:
		c.p.sharesMemory = true
		return c.whole(perLane(updateCounter))
	case op.GetDimensions:
		return c.emit(perLane(dimensions), c.newValue(c.result), c.optional(a...)...), true
	}
	return nil, false
}

// storedKind returns the kind that a value has in a buffer without a format.
func (d *decoder) storedKind(k scalar.Kind) scalar.Kind {
	switch {
	case k.Width() > 16 || d.m.DataLayout == module.LayoutNative16:
		return k
	case k.IsFloat():
		return scalar.F32
	}
	return scalar.I32
}

// loadAs reads a value that is stored as another kind.
func loadAs(view resource.View, at resource.Address, use resource.Use, stored scalar.Kind) uint64 {
	kind := use.Kind
	use.Kind = stored
	return scalar.Value{Kind: stored, Bits: view.Load(at, use)}.Convert(kind)
}

// readConstants decodes a load whose position is in units of some bytes.
func (c *operation) readConstants(unit uint64) []reg {
	stored := c.storedKind(c.resultKind())
	return c.emitRead(func(w *wave, i *instr) {
		handles, positions := w.reg(i.in[0]), w.reg(i.in[1])
		for n, use := range i.uses {
			if use.Kind == scalar.Opaque {
				continue
			}
			out, previous := w.reg(i.out[n]), w.lanes[0]
			for _, l := range w.lanes {
				if l != previous && handles[l] == handles[previous] && positions[l] == positions[previous] {
					out[l] = out[previous]
					continue
				}
				at := resource.Byte(positions[l]*unit + uint64(n*stored.Size()))
				out[l], previous = loadAs(w.view(handles[l]).View, at, use, stored), l
			}
		}
	}, c.newValue(c.result), c.flatten(c.args[:2]...)...)
}

// cursor is the start of an access by one lane.
type cursor struct {
	view  resource.View
	at    resource.Address
	typed bool
}

// element returns the address of one of the scalars that the access covers.
func (c *cursor) element(n int, stored scalar.Kind) resource.Address {
	if !c.typed {
		return resource.Byte(c.at.Offset() + uint64(n*stored.Size()))
	}
	at := c.at
	at.Channel = uint32(n)
	return at
}

// seek resolves the registers of a place for one lane.
func (w *wave) seek(regs []reg, lane uint8) cursor {
	var in [longPlace]uint32
	for n, r := range regs {
		in[n] = uint32(w.reg(r)[lane])
	}
	h := w.view(uint64(in[0]))
	switch h.typ.Kind {
	case abi.StructuredBuffer:
		return cursor{view: h.View, at: resource.Byte(uint64(in[1])*uint64(h.typ.Stride) + uint64(in[2]))}
	case abi.RawBuffer:
		return cursor{view: h.View, at: resource.Byte(uint64(in[1]))}
	case abi.TBuffer:
		return cursor{view: h.View, at: resource.Byte(uint64(in[1]) * rowSize)}
	}
	return cursor{h.View, resource.Address{X: in[1] + in[5], Y: in[2] + in[6], Z: in[3] + in[7], Level: in[4]}, true}
}

// read decodes a load whose results are some values and a status.
func (c *operation) read(p place) []reg {
	kind, regs := c.resultKind(), c.placeRegs(p)
	raw := c.storedKind(kind)
	if c.code != op.TextureLoad {
		regs = regs[:shortPlace]
	}
	return c.emitRead(func(w *wave, i *instr) {
		status := len(i.out) - 1
		for _, l := range w.lanes {
			from, stored := w.seek(i.in, l), raw
			if from.typed {
				stored = kind
			}
			for n, use := range i.uses[:status] {
				if use.Kind != scalar.Opaque {
					w.reg(i.out[n])[l] = loadAs(from.view, from.element(n, stored), use, stored)
				}
			}
			if i.uses[status].Kind != scalar.Opaque {
				w.reg(i.out[status])[l] = truth(from.view.Mapped(from.at))
			}
		}
	}, c.newValue(c.result), regs...)
}

// write decodes a store of those values whose bits are set in written.
func (c *operation) write(p place, values []module.Value, written uint64) []reg {
	c.p.sharesMemory = true
	kind := c.kindOfValue(values[0])
	raw, vector := c.storedKind(kind), len(values) == 1
	return c.emit(func(w *wave, i *instr) {
		for _, l := range w.lanes {
			if w.helpers.has(l) {
				continue
			}
			to, stored := w.seek(i.in[:shortPlace], l), raw
			if to.typed {
				stored = kind
			}
			for n, r := range i.in[shortPlace:] {
				if vector || written>>n&1 != 0 {
					bits := scalar.Value{Kind: kind, Bits: w.reg(r)[l]}.Convert(stored)
					to.view.Store(to.element(n, stored), scalar.Value{Kind: stored, Bits: bits})
				}
			}
		}
	}, nil, append(c.placeRegs(p)[:shortPlace], c.flatten(values...)...)...)
}

func (c *operation) atomic(p place, change update, operands []module.Value) []reg {
	c.p.sharesMemory = true
	kind := c.resultKind()
	return c.emit(func(w *wave, i *instr) {
		operands, _ := w.scratch(len(i.in)-shortPlace, 0)
		for _, l := range w.lanes {
			for n := range operands {
				operands[n] = w.reg(i.in[shortPlace+n])[l]
			}
			to := w.seek(i.in[:shortPlace], l)
			old := to.view.Load(to.at, resource.Use{Kind: kind})
			if w.reg(i.out[0])[l] = old; !w.helpers.has(l) {
				to.view.Store(to.at, scalar.Value{Kind: kind, Bits: change(old, operands)})
			}
		}
	}, c.newValue(c.result), append(c.placeRegs(p)[:shortPlace], c.flatten(operands...)...)...)
}

// updateCounter gives the count before an increment, or after a decrement.
func updateCounter(w *wave, lane uint8, in, out []uint64) {
	h := w.view(in[0])
	if h.Counter == nil {
		fail("the buffer at %v has no counter", h.binding)
	}
	step := scalar.I8.Signed(in[1])
	out[0] = uint64(*h.Counter + uint32(min(step, 0)))
	if !w.helpers.has(lane) {
		*h.Counter += uint32(step)
	}
}

func dimensions(w *wave, _ uint8, in, out []uint64) {
	h := w.view(in[0])
	for i, n := range h.View.Dimensions(uint32(in[1])) {
		out[i] = uint64(n)
	}
	if h.typ.Kind == abi.StructuredBuffer {
		out[0] /= uint64(max(h.typ.Stride, 1))
	}
}
