package interp

import (
	"math"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// A pointer holds the number of an object in its upper half and a signed offset in its
// lower, so no index can reach a neighbouring object. Object 0 is empty. Numbers beyond
// the program's objects stand for views that the host has handed out.

// storage is a kind of memory.
type storage uint8

const (
	readOnly storage = iota
	private
	shared
	storageCount
)

// object is a variable.
type object struct {
	storage    storage
	start, end int
	kind       scalar.Kind // of its first scalar
	unset      bool        // it has no initialiser
}

// advance moves a pointer by some bytes. An offset too large to hold stays out of range.
func advance(pointer uint64, bytes int64) uint64 {
	offset := min(max(int64(int32(pointer))+bytes, math.MinInt32), math.MaxInt32)
	return pointer&^math.MaxUint32 | uint64(uint32(offset))
}

// addObject makes room for a variable and returns its address.
func (d *decoder) addObject(s storage, t module.Type, init module.Value) uint64 {
	image, limit := &d.p.images[s], MaxMemoryBytes
	if s == private {
		limit = MaxPrivateBytes
	}
	o := object{storage: s, start: len(*image), unset: s != readOnly && (init == module.NoValue || d.m.IsUndef(init))}
	if o.end = o.start + int(d.layoutOf(t).size); o.end > limit {
		fail("variables of one kind are limited to %d bytes", limit)
	}
	for d.m.Len(t) > 0 {
		t = d.m.Member(t, 0)
	}
	o.kind = d.kindOf(t)
	*image = append(*image, make([]byte, o.end-o.start)...)
	if init != module.NoValue {
		d.initialize((*image)[o.start:], init)
	}
	d.p.objects = append(d.p.objects, o)
	return uint64(len(d.p.objects)-1) << 32
}

func (d *decoder) initialize(data []byte, v module.Value) {
	switch c := d.m.Const(v); c.Kind {
	case module.ScalarConst:
		d.kindOf(c.Type).Write(data, c.Bits)
	case module.AggregateConst:
		for i, elem := range d.m.ConstOperands(v) {
			d.initialize(data[d.memberOffset(c.Type, i):], elem)
		}
	case module.ExprConst:
		fail("unsupported constant expression in an initialiser")
	}
}

func (d *decoder) globalAddress(v module.Value) uint64 {
	address, ok := d.globals[v]
	if !ok {
		g, s := d.m.Global(v), private
		switch {
		case d.resourceAt(nil, v) != nil:
			return 0 // only the offset matters
		case g.Space == module.SpaceGroupShared:
			s, d.p.sharesMemory = shared, true
		case g.Constant:
			s = readOnly
		}
		address = d.addObject(s, g.Elem, g.Init)
		d.globals[v] = address
	}
	return address
}

// stride is a variable index of a getelementptr.
type stride struct {
	index module.Value
	bytes int64
}

// walkIndices splits the indices of a getelementptr into a constant offset and the rest.
// In an array of resources, offsets count elements.
func (d *decoder) walkIndices(pointer module.Type, indices []module.Value, resources bool) (offset int64, strides []stride) {
	t := pointer
	for _, index := range indices {
		n, isConstant := d.m.Signed(index)
		if d.m.Kind(t) == module.StructType {
			offset, t = offset+int64(d.memberOffset(t, int(n))), d.m.Member(t, int(n))
			continue
		}
		t = d.m.Elem(t)
		size := int64(1)
		if resources {
			for inner := t; d.m.Kind(inner) == module.ArrayType; inner = d.m.Elem(inner) {
				size *= int64(d.m.Len(inner))
			}
		} else {
			size = int64(d.layoutOf(t).size)
		}
		if isConstant {
			offset += n * size
		} else {
			strides = append(strides, stride{index, size})
		}
	}
	return offset, strides
}

func (b *builder) elementAddress(t module.Type, base module.Value, indices []module.Value) []reg {
	offset, strides := b.walkIndices(b.typeOf(base), indices, b.resourceAt(b.source, base) != nil)
	pointer := b.value(base)
	if offset != 0 {
		pointer = b.emit(unary(func(p uint64) uint64 { return advance(p, offset) }), b.newValue(t), pointer...)
	}
	for _, s := range strides {
		kind := b.kindOfValue(s.index)
		step := binary(func(p, index uint64) uint64 { return advance(p, kind.Signed(index)*s.bytes) })
		pointer = b.emit(step, b.newValue(t), pointer[0], b.value(s.index)[0])
	}
	return pointer
}

func (b *builder) memoryInstruction(in *module.Instr, operands []module.Value) []reg {
	switch in.Op {
	case module.Alloca:
		if n, _ := b.m.Uint(operands[0]); n != 1 {
			fail("unsupported alloca of several elements")
		}
		return []reg{b.constant(scalar.Opaque, b.addObject(private, b.m.Elem(in.Type), module.NoValue))}
	case module.GEP:
		return b.elementAddress(in.Type, operands[0], operands[1:])
	case module.Load:
		if r := b.resourceAt(b.source, operands[0]); r != nil {
			return b.loadResource(r, b.value(operands[0])[0])
		}
		return b.emitRead(load(b.leaves(in.Type)), b.newValue(in.Type), b.value(operands[0])...)
	case module.Store:
		return b.emit(store(b.leaves(b.typeOf(operands[1]))), nil, b.flatten(operands...)...)
	case module.AtomicRMW, module.CmpXchg:
		kind, update := b.kindOfValue(operands[1]), exchangeIfEqual
		if in.Op == module.AtomicRMW {
			update = atomicUpdate(in.AtomicOp(), kind)
		}
		return b.emit(perLane(func(w *wave, lane uint8, in, out []uint64) {
			old := w.load(lane, in[0], resource.Use{Kind: kind})
			w.store(lane, in[0], scalar.Value{Kind: kind, Bits: update(old, in[1:])})
			if out[0] = old; len(out) > 1 {
				out[1] = truth(old == in[1])
			}
		}), b.newValue(in.Type), b.flatten(operands...)...)
	}
	return nil // a fence: all memory is coherent
}

func load(leaves []leaf) kernel {
	return func(w *wave, i *instr) {
		pointer := w.reg(i.in[0])
		for n, leaf := range leaves {
			out, use := w.reg(i.out[n]), i.uses[n]
			use.Kind = leaf.kind
			for _, l := range w.lanes {
				out[l] = w.load(l, advance(pointer[l], int64(leaf.offset)), use)
			}
		}
	}
}

func store(leaves []leaf) kernel {
	return func(w *wave, i *instr) {
		pointer := w.reg(i.in[0])
		for n, leaf := range leaves {
			value := w.reg(i.in[1+n])
			for _, l := range w.lanes {
				w.store(l, advance(pointer[l], int64(leaf.offset)), scalar.Value{Kind: leaf.kind, Bits: value[l]})
			}
		}
	}
}

// contents returns the bytes of an object as a lane sees them.
func (w *wave) contents(lane uint8, o *object) []byte {
	switch o.storage {
	case private:
		return w.private[int(lane)*len(w.images[private]):][o.start:o.end]
	case shared:
		return w.shared[o.start:o.end]
	}
	return w.images[readOnly][o.start:o.end]
}

func (w *wave) load(lane uint8, pointer uint64, use resource.Use) uint64 {
	id, offset := int(pointer>>32), int(uint32(pointer))
	if id >= len(w.p.objects) {
		return w.views[id-len(w.p.objects)].Load(resource.Byte(uint64(offset)), use)
	}
	switch data, size := w.contents(lane, &w.p.objects[id]), use.Kind.Size(); {
	case offset+size <= len(data):
		return use.Kind.Read(data[offset:])
	case size > len(data):
	case w.options.Choices.Stray == FirstElement:
		return use.Kind.Read(data)
	case w.options.Choices.Stray == LastElement:
		return use.Kind.Read(data[len(data)-size:])
	}
	return w.unset(use.Kind)
}

// store drops a write that is out of range. It leaves the variable undefined, which
// shows only when undefined values are varied.
func (w *wave) store(lane uint8, pointer uint64, v scalar.Value) {
	id, offset := int(pointer>>32), int(uint32(pointer))
	if id >= len(w.p.objects) {
		if !w.helpers.has(lane) {
			w.views[id-len(w.p.objects)].Store(resource.Byte(uint64(offset)), v)
		}
		return
	}
	o := &w.p.objects[id]
	switch data := w.contents(lane, o); {
	case o.storage == readOnly:
	case offset+v.Kind.Size() <= len(data):
		v.Kind.Write(data[offset:], v.Bits)
	case w.options.Choices.Unset != 0:
		w.scramble(data, o.kind)
		w.Steps += int64(len(data) / 16)
	}
}

// pointTo returns a pointer to the start of a view.
func (m *Machine) pointTo(view resource.View) uint64 {
	id, ok := m.viewIDs[view]
	if !ok {
		id = uint64(len(m.p.objects) + len(m.views))
		m.views, m.viewIDs[view] = append(m.views, view), id
	}
	return id << 32
}

// update gives the value that an atomic operation leaves in memory.
type update func(old uint64, operands []uint64) uint64

var exchangeIfEqual update = func(old uint64, operands []uint64) uint64 {
	if old == operands[0] {
		return operands[1]
	}
	return old
}

func atomicUpdate(op module.AtomicOp, k scalar.Kind) update {
	combine := [...]func(a, b uint64) uint64{
		module.AtomicXchg: func(_, b uint64) uint64 { return b },
		module.AtomicAdd:  func(a, b uint64) uint64 { return a + b },
		module.AtomicSub:  func(a, b uint64) uint64 { return a - b },
		module.AtomicAnd:  func(a, b uint64) uint64 { return a & b },
		module.AtomicNand: func(a, b uint64) uint64 { return ^(a & b) },
		module.AtomicOr:   func(a, b uint64) uint64 { return a | b },
		module.AtomicXor:  func(a, b uint64) uint64 { return a ^ b },
		module.AtomicMax:  func(a, b uint64) uint64 { return uint64(max(k.Signed(a), k.Signed(b))) },
		module.AtomicMin:  func(a, b uint64) uint64 { return uint64(min(k.Signed(a), k.Signed(b))) },
		module.AtomicUMax: func(a, b uint64) uint64 { return max(a, b) },
		module.AtomicUMin: func(a, b uint64) uint64 { return min(a, b) },
	}[op]
	return func(old uint64, operands []uint64) uint64 { return combine(old, operands[0]) & k.Mask() }
}
