package lower

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

const rowBytes = 16

func (f *funcLowerer) loadRow(v *ir.Value) {
	h, row, r := f.handle(v.Args[0]), f.defined(v.Args[1]), v.Args[0].Type.Resource
	t := v.Type.Scalar()
	if r.Kind != abi.TBuffer {
		if n, ok := f.m.Uint(row); ok && r.Size > 0 && n*rowBytes >= uint64(r.Size) {
			f.errorf("the access is out of the constant buffer's bounds")
		}
		f.defineResult(v, f.call(op.CBufferLoadLegacy, scalarType(t), h, row))
		return
	}
	// A tbuffer is a typed buffer of four words, whatever its members are.
	words := f.call(op.BufferLoad, module.I32, h, row)
	if t.Bits != 16 || !f.target.Native16 {
		f.defineResult(v, words)
		return
	}
	var halves [8]module.Value
	for i := range v.Type.Parts() {
		if f.isRead(v, i) {
			word := f.b.ExtractValue(words, i/2)
			if i%2 == 1 {
				word = f.b.Binary(module.LShr, 0, word, f.m.I32(16))
			}
			halves[i] = f.bitcast(f.b.Cast(module.Trunc, word, module.I16), scalarType(t))
		}
	}
	f.defineLeaves(v, halves[:]...)
}

// rawPlace is a position in a structured or byte-address buffer.
type rawPlace struct {
	handle, index module.Value
	offset        module.Value // NoValue in a byte-address buffer
	align         uint32
}

func (f *funcLowerer) rawPlaceOf(v *ir.Value) rawPlace {
	p := rawPlace{handle: f.handle(v.Args[0]), index: f.defined(v.Args[1]), align: uint32(v.Imm)}
	if v.Args[0].Type.Resource.Kind == abi.StructuredBuffer {
		p.offset = f.defined(v.Args[2])
	}
	return p
}

func (f *funcLowerer) nextRow(p rawPlace) rawPlace {
	if p.offset == module.NoValue {
		p.index = f.add(p.index, rowBytes)
	} else {
		p.offset = f.add(p.offset, rowBytes)
	}
	return p
}

// needsWords reports whether raw accesses of t go by pairs of 32-bit words.
func (f *funcLowerer) needsWords(t *ir.Type) bool {
	return t.Bits == 64 && f.target.Model < target.SM63
}

func (f *funcLowerer) mask(components int) module.Value { return f.m.I8(1<<components - 1) }

func (f *funcLowerer) readRaw(p rawPlace, t module.Type, components int) module.Value {
	if f.target.Model < target.SM62 {
		return f.call(op.BufferLoad, t, p.handle, p.index, p.offset)
	}
	return f.call(op.RawBufferLoad, t, p.handle, p.index, p.offset, f.mask(components), f.m.I32(p.align))
}

func (f *funcLowerer) loadRaw(v *ir.Value) {
	p, loaded := f.rawPlaceOf(v), loadedType(v)
	t, n := loaded.Scalar(), loaded.Parts()
	status := n
	for n > 1 && !f.isRead(v, n-1) {
		n--
	}
	switch {
	case !f.needsWords(t):
		f.defineResult(v, f.readRaw(p, scalarType(t), n))
	case n <= 2:
		f.defineResult(v, f.readRaw(p, module.I32, 2*n))
	default:
		rows := [...]module.Value{f.readRaw(p, module.I32, 4), f.readRaw(f.nextRow(p), module.I32, 2*n-4)}
		var leaves [5]module.Value
		for i := range n {
			if f.isRead(v, i) {
				leaves[i] = f.resultField(rows[i/2], i%2, t)
			}
		}
		if isChecked(v) && f.isRead(v, status) {
			leaves[status] = f.b.Cast(module.ZExt, f.b.Binary(module.And, 0, f.fullyMapped(rows[0]), f.fullyMapped(rows[1])), module.I32)
		}
		f.defineLeaves(v, leaves[:]...)
	}
}

// storedComponents appends the components of x as a resource holds them.
func (f *funcLowerer) storedComponents(list []module.Value, x *ir.Value, asWords bool) []module.Value {
	complete := true
	for i := range x.Type.Parts() {
		c := f.component(x, i)
		if c == module.NoValue || f.m.IsUndef(c) {
			c, complete = f.m.Zero(scalarType(x.Type.Scalar())), false
		}
		if asWords {
			low, high := f.splitWords(c)
			list = append(list, low, high)
		} else {
			list = append(list, f.toStored(c))
		}
	}
	if !complete {
		f.errorf("assignment of undefined values to a UAV")
	}
	return list
}

func (f *funcLowerer) storeRaw(v *ir.Value) {
	p, x := f.rawPlaceOf(v), v.Args[3]
	values := f.storedComponents(make([]module.Value, 0, 8), x, f.needsWords(x.Type.Scalar()))
	for {
		var c [4]module.Value
		n, t := copy(c[:], values), f.b.TypeOf(values[0])
		if f.target.Model < target.SM62 {
			f.call(op.BufferStore, t, p.handle, p.index, p.offset, c[0], c[1], c[2], c[3], f.mask(n))
		} else {
			f.call(op.RawBufferStore, t, p.handle, p.index, p.offset, c[0], c[1], c[2], c[3], f.mask(n), f.m.I32(p.align))
		}
		if values = values[n:]; len(values) == 0 {
			return
		}
		p = f.nextRow(p)
	}
}

// atomicType returns the integer type that an atomic operation on t works in.
func (f *funcLowerer) atomicType(t *ir.Type) module.Type {
	if t.Bits != 64 {
		return module.I32
	}
	if f.target.Model < target.SM66 {
		f.errorf("64-bit atomic operations need Shader Model 6.6 or later")
	}
	return module.I64
}

func (f *funcLowerer) atomicResult(v *ir.Value, old module.Value) module.Value {
	if !f.info[v.ID].used {
		return old
	}
	return f.bitcast(old, scalarType(v.Type))
}

func (f *funcLowerer) atomicResource(v *ir.Value) module.Value {
	h, t := f.handle(v.Args[0]), f.atomicType(v.Args[3].Type)
	r := v.Args[0].Type.Resource
	if r.Class != abi.UAV {
		f.errorf("the destination of an atomic operation must be groupshared, a UAV or a node record")
	}
	c := f.coordinates(v.Args[1])
	if r.Kind == abi.StructuredBuffer {
		c[1] = f.defined(v.Args[2])
	}
	x := f.bitcast(f.defined(v.Args[3]), t)
	if ir.AtomicOp(v.Imm) == ir.AtomicCompareExchange {
		return f.atomicResult(v, f.call(op.AtomicCompareExchange, t, h, c[0], c[1], c[2], f.bitcast(f.defined(v.Args[4]), t), x))
	}
	return f.atomicResult(v, f.call(op.AtomicBinOp, t, h, f.m.I32(uint32(v.Imm)), c[0], c[1], c[2], x))
}
