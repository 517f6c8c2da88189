package usage

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/resource"
)

// maxChain bounds the instructions that are followed back from one value.
const maxChain = 64

// handles traces handles back to resources.
type handles struct {
	m         *module.Module
	byID      [abi.ClassCount][]*abi.Resource
	byBinding []*abi.Resource // sorted on first use
	byGlobal  []*abi.Resource
}

func newHandles(m *module.Module, resources []*abi.Resource, symbols []module.Value) handles {
	h := handles{m: m}
	all := make([]*abi.Resource, 0, len(resources))
	for class := range h.byID {
		first := len(all)
		for r := range resource.OfClasses(resources, abi.Class(class)) {
			all = append(all, r.Resource)
		}
		h.byID[class] = all[first:]
	}
	if len(symbols) > 0 {
		h.byGlobal = make([]*abi.Resource, len(m.Globals))
	}
	for i, symbol := range symbols {
		if symbol.Kind() == module.GlobalValue {
			h.byGlobal[symbol.Index()] = resources[i]
		}
	}
	return h
}

// origin returns the call that made a handle. Where there is a choice of
// handles, it takes the first.
func origin(f *module.Function, handle module.Value) *module.Instr {
	for range maxChain {
		switch in := f.Instr(handle); {
		case in == nil || in.Op == module.Call:
			return in
		case in.Op == module.Phi && len(f.Operands(in)) > 0:
			handle = f.Operands(in)[0]
		case in.Op == module.Select:
			handle = f.Operands(in)[1]
		default:
			return nil
		}
	}
	return nil
}

// operation returns the opcode and the arguments of a call, which may be nil.
func (h *handles) operation(f *module.Function, call *module.Instr) (op.Code, []module.Value) {
	if call != nil {
		if code, ok := op.Of(h.m, f, call); ok {
			return code, f.Args(call)
		}
	}
	return 0, nil
}

// typeOf returns as much of a handle's type as the validator can tell.
func (h *handles) typeOf(f *module.Function, handle module.Value) abi.ResourceType {
	return h.typeOfCall(f, origin(f, handle))
}

func (h *handles) typeOfCall(f *module.Function, call *module.Instr) abi.ResourceType {
	code, args := h.operation(f, call)
	if code == op.AnnotateHandle {
		basic, _ := h.m.UintAt(args[2], 0)
		detail, _ := h.m.UintAt(args[2], 1)
		return resource.TypeOfProperties([2]uint32{uint32(basic), uint32(detail)})
	}
	if r := h.created(f, code, args, false); r != nil {
		return r.ResourceType
	}
	return abi.ResourceType{}
}

// annotatedResource returns the resource that the validator finds behind an
// annotated handle.
func (h *handles) annotatedResource(f *module.Function, handle module.Value) *abi.Resource {
	code, args := h.operation(f, origin(f, handle))
	if code != op.AnnotateHandle {
		return nil
	}
	code, args = h.operation(f, f.Instr(args[1]))
	return h.created(f, code, args, false)
}

// resource returns the declared resource of a handle, or nil.
func (h *handles) resource(f *module.Function, handle module.Value) *abi.Resource {
	code, args := h.operation(f, origin(f, handle))
	if code == op.AnnotateHandle {
		code, args = h.operation(f, origin(f, args[1]))
	}
	return h.created(f, code, args, true)
}

// created returns the resource that an operation makes a handle to, or nil. The
// validator does not see the elements of a library's arrays, so those count only
// if elements is set.
func (h *handles) created(f *module.Function, code op.Code, args []module.Value, elements bool) *abi.Resource {
	switch code {
	case op.CreateHandle:
		class, _ := h.m.Uint(args[1])
		if id, ok := h.m.Uint(args[2]); ok && class < abi.ClassCount && id < uint64(len(h.byID[class])) {
			return h.byID[class][id]
		}
	case op.CreateHandleFromBinding:
		return h.bound(args[1])
	case op.CreateHandleForLib:
		load := f.Instr(args[1])
		if load == nil || load.Op != module.Load {
			return nil
		}
		pointer := f.Operands(load)[0]
		if elements {
			pointer = variable(h.m, f, pointer)
		}
		if pointer.Kind() == module.GlobalValue && h.byGlobal != nil {
			return h.byGlobal[pointer.Index()]
		}
	}
	return nil
}

// bound returns the resource that a constant %dx.types.ResBind names.
func (h *handles) bound(binding module.Value) *abi.Resource {
	compare := func(a, b *abi.Resource) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Binding.Space, b.Binding.Space), cmp.Compare(a.Binding.Register, b.Binding.Register))
	}
	if h.byBinding == nil {
		h.byBinding = slices.Concat(h.byID[:]...)
		slices.SortFunc(h.byBinding, compare)
	}
	first, _ := h.m.UintAt(binding, 0)
	space, _ := h.m.UintAt(binding, 2)
	class, _ := h.m.UintAt(binding, 3)
	wanted := abi.Resource{ResourceType: abi.ResourceType{Class: abi.Class(class)}, Binding: abi.Binding{Register: uint32(first), Space: uint32(space)}}
	if i, ok := slices.BinarySearchFunc(h.byBinding, 0, func(r *abi.Resource, _ int) int { return compare(r, &wanted) }); ok {
		return h.byBinding[i]
	}
	return nil
}

// variable returns the alloca, global or other value that a pointer is derived from.
func variable(m *module.Module, f *module.Function, pointer module.Value) module.Value {
	for range maxChain {
		switch {
		case pointer.Kind() == module.ConstValue && m.Const(pointer).Kind == module.ExprConst:
			pointer = m.ConstOperands(pointer)[0]
		case pointer.Kind() == module.InstrValue && (f.Instr(pointer).Op == module.GEP || f.Instr(pointer).Op.IsCast()):
			pointer = f.Operands(f.Instr(pointer))[0]
		default:
			return pointer
		}
	}
	return pointer
}
