package interp

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	described "github.com/hlslc/hlslc/dxil/resource"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// handleKey is all that a shader says about a resource.
type handleKey struct {
	binding Binding
	typ     abi.ResourceType
}

// handle is the meaning of a register that holds a resource. Its descriptor is found on
// first use, because compilers hoist the making of handles out of the branches that guard them.
type handle struct {
	handleKey
	*resource.Descriptor
}

// handleTable numbers the handles of a run. Zero is the undefined handle.
type handleTable struct {
	list []*handle
	ids  map[handleKey]uint64
}

func newHandleTable() handleTable {
	return handleTable{list: []*handle{{}}, ids: map[handleKey]uint64{}}
}

func (t *handleTable) intern(key handleKey) uint64 {
	id, ok := t.ids[key]
	if !ok {
		id = uint64(len(t.list))
		t.list, t.ids[key] = append(t.list, &handle{handleKey: key}), id
	}
	return id
}

func (t *handleTable) get(id uint64) *handle {
	if id == 0 || id >= uint64(len(t.list)) {
		fail("a resource is used before it is set")
	}
	return t.list[id]
}

// resolve returns a handle with its descriptor.
func (m *Machine) resolve(id uint64) *handle {
	h := m.handles.get(id)
	if h.Descriptor == nil {
		var err error
		if h.Descriptor, err = m.host.Descriptor(h.binding, h.typ); err != nil {
			panic(fault{err})
		}
	}
	return h
}

// view is resolve for a resource whose contents are needed.
func (m *Machine) view(id uint64) *handle {
	h := m.resolve(id)
	if h.View == nil {
		fail("%v is neither a buffer nor a texture", h.binding)
	}
	return h
}

// makeHandle emits an instruction that makes a handle from the value of one register.
func (b *builder) makeHandle(operand reg, key func(w *wave, operand uint64) handleKey) []reg {
	return b.emit(func(w *wave, i *instr) {
		out, in := w.reg(i.out[0]), w.reg(i.in[0])
		var id, last uint64
		for n, l := range w.lanes {
			if n == 0 || in[l] != last {
				id, last = w.handles.intern(key(w, in[l])), in[l]
			}
			out[l] = id
		}
	}, []reg{b.newReg(scalar.Opaque)}, operand)
}

// indexHandle makes a handle to the descriptor that lies index places after first.
func (b *builder) indexHandle(first handleKey, index reg) []reg {
	return b.makeHandle(index, func(_ *wave, index uint64) handleKey {
		key := first
		key.binding.Register += uint32(index)
		return key
	})
}

// field returns a member of a constant struct argument.
func (c *operation) field(arg, member int) uint32 {
	n, ok := c.m.UintAt(c.args[arg], member)
	if !ok {
		fail("operation %v needs a constant for operand %d", c.code, arg)
	}
	return uint32(n)
}

// handleOperation decodes the operations that make handles.
func (c *operation) handleOperation() ([]reg, bool) {
	switch c.code {
	case op.CreateHandle:
		r := c.shader.resources[c.immediate(0)][c.immediate(1)]
		return c.indexHandle(handleKey{Binding{Class: r.Class, Space: r.Binding.Space}, r.ResourceType}, c.value(c.args[2])[0]), true
	case op.CreateHandleFromBinding:
		return c.indexHandle(handleKey{binding: Binding{Space: c.field(0, 2)}}, c.value(c.args[1])[0]), true
	case op.CreateHandleFromHeap:
		return c.indexHandle(handleKey{binding: Binding{Heap: true}}, c.value(c.args[0])[0]), true
	case op.CreateHandleForLib:
		return c.value(c.args[0])[:1], true // loading the resource's variable made the handle
	case op.AnnotateHandle:
		typ := described.TypeOfProperties([2]uint32{c.field(1, 0), c.field(1, 1)})
		return c.makeHandle(c.value(c.args[0])[0], func(w *wave, id uint64) handleKey {
			binding := w.handles.get(id).binding
			binding.Class = typ.Class
			return handleKey{binding, typ}
		}), true
	}
	return nil, false
}

// resourceAt returns the resource of a library that a pointer leads into, or nil.
func (d *decoder) resourceAt(f *module.Function, pointer module.Value) *abi.Resource {
	for range maxPointerChain {
		var in *module.Instr
		if f != nil {
			in = f.Instr(pointer)
		}
		if operands := d.m.ConstOperands(pointer); len(operands) > 0 {
			pointer = operands[0]
		} else if in != nil && (in.Op == module.GEP || in.Op == module.BitCast) {
			pointer = f.Operands(in)[0]
		} else {
			break
		}
	}
	return d.shader.variables[pointer]
}

// maxPointerChain bounds the steps from a resource's variable to one of its elements.
const maxPointerChain = 32

// loadResource makes a handle from a pointer into a resource's variable, whose offset
// counts elements.
func (b *builder) loadResource(r *abi.Resource, pointer reg) []reg {
	binding := Binding{Class: r.Class, Name: r.Name}
	if r.Binding.HasRegister {
		binding = Binding{Class: r.Class, Space: r.Binding.Space, Register: r.Binding.Register}
	}
	return b.indexHandle(handleKey{binding, r.ResourceType}, pointer)
}
