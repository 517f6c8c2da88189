package opt

import "github.com/hlslc/hlslc/ir"

// pendingRead is the origin of an array or struct that was loaded from memory.
// Shaders copy whole cbuffers to use one member, so a part is read only when it
// is used, by code that goes back to where the load stood.
type pendingRead struct {
	from    place
	version int32
	// anchor is nil for a constant table, whose parts need no code.
	anchor *anchor
}

func (e *evaluator) readLater(p *place) value {
	at := e.anchor
	if at == nil {
		at = &anchor{marker: e.append(ir.OpInvalid, ir.Void, 0)}
		e.anchors = append(e.anchors, at)
	}
	return e.lazy(p.typ.Value(), &pendingRead{*p, p.memory.version(e), at}, at.marker.ID)
}

func (r *pendingRead) part(e *evaluator, of *node, i int) value {
	// With nothing in between, a read may as well go here, near its use. The
	// address of an inner aggregate may not: its parts may yet be read at the anchor.
	if at := r.anchor; at != nil &&
		(of.typ.Part(i).IsAggregate() || at.marker.ID < e.straightSince || r.version != r.from.memory.version(e)) {
		block, outer := e.block, e.anchor
		e.block, e.anchor = &at.block, at
		defer func() { e.block, e.anchor = block, outer }()
	}
	p := e.step(&r.from, step{part: uint32(i)})
	if p.typ.IsAggregate() {
		return e.lazy(of.typ.Part(i), &pendingRead{*p, r.version, r.anchor}, of.born)
	}
	x := p.memory.load(e, p)
	if x.node != nil && e.anchor != nil {
		x.node.born = of.born
	}
	return x
}

// stillInMemory returns an address whose contents are the array x, if there is
// one: the memory that x was loaded from, a table of its constants, or the rows
// of a cbuffer that it was cast from.
func (e *evaluator) stillInMemory(x value) *place {
	if x.node != nil {
		if r, ok := x.node.origin.(*pendingRead); ok && r.version == r.from.memory.version(e) {
			return &r.from
		}
	}
	var scalars []uint64
	constant := e.allLeaves(x, func(v *ir.Value) bool {
		scalars = append(scalars, v.Imm)
		return v.ID == 0 && v.Type.IsScalar()
	})
	var from *place
	if constant {
		from = e.constantTable(x.typ(), scalars)
	} else if from = e.asPackedRows(x); from == nil {
		return nil
	}
	if x.node != nil {
		e.share(x)
		x.node.origin = &pendingRead{from: *from} // every part is known by now
	}
	return from
}

// allLeaves reports whether each scalar and object of x passes a test, in order.
func (e *evaluator) allLeaves(x value, test func(*ir.Value) bool) bool {
	t := x.typ()
	if !t.IsComposite() {
		return test(x.leaf)
	}
	for i := range t.Parts() {
		if !e.allLeaves(e.part(x, i), test) {
			return false
		}
	}
	return true
}

// handleArray is the memory of an array of resources. The address counts handles.
type handleArray struct {
	resource uint64
	first    *ir.Value
}

func (e *evaluator) handle(v, index *ir.Value) value {
	if v.Type.Kind == ir.KindHandle {
		return leaf(e.emit(ir.OpHandle, v.Type, v.Imm, index))
	}
	return e.readLater(&place{typ: v.Type, memory: &handleArray{v.Imm, index}})
}

func (h *handleArray) advance(e *evaluator, p *place, s step) bool {
	e.scale(p, p.typ.Len, s)
	return true
}

func (h *handleArray) load(e *evaluator, p *place) value {
	index := e.binary(ir.OpAdd, e.sum(p.index, p.offset), h.first)
	return leaf(e.emit(ir.OpHandle, p.typ, h.resource, index))
}

func (h *handleArray) store(*evaluator, *place, value) {}

func (h *handleArray) version(*evaluator) int32 { return 0 }
