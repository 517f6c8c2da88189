package opt

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
)

// flatMemory is a variable that must be in memory, split into flat arrays of
// scalars, its columns. Each field has its own, so that padding and mixed types
// vanish:
//
//	struct { float2 p; uint n[3]; } v[8]   =>   float v.0[8], v.1[8]; uint v.2[24]
//
// In groupshared memory a vector's components stay side by side in one column,
// where a lane can store to a computed one without touching the others.
//
// A place's address counts scalars within its column, and its count is the
// product of the dimensions that it has stepped through.
type flatMemory struct {
	global    *ir.Global // nil for a local
	readOnly  bool
	placement *placement
	pos       source.Pos
	columns   []column
	stores    int32
	forgotten int32
}

type column struct {
	array *ir.Value // a local's OpVar
	// known has values that are in the array, as long as the memory's knowledge
	// has the same number.
	known     []knownElement
	knowledge int32
}

type knownElement struct {
	index, value *ir.Value
	access       *ir.Value // the load or store, which must be in scope
}

const maxKnownElements = 32

func (f *flatMemory) isShared() bool { return f.global != nil && f.global.Space == ir.SpaceShared }

// forget is called where stores may have happened that the walk has not seen.
func (f *flatMemory) forget() {
	f.stores++
	f.forgotten++
}

// knowledge changes whenever code that the walk has not seen may have stored.
func (f *flatMemory) knowledge(e *evaluator) int32 {
	if f.global != nil && !f.readOnly {
		return f.forgotten + e.fences
	}
	return f.forgotten
}

func (f *flatMemory) version(e *evaluator) int32 {
	if f.readOnly {
		return 0
	}
	return f.stores + f.knowledge(e)
}

func (f *flatMemory) advance(e *evaluator, p *place, s step) bool {
	switch t := p.typ; {
	case t.Kind == ir.KindStruct:
		for _, field := range t.Fields[:s.part] {
			p.column += e.columns(field.Type, f.isShared())
		}
	case t.Kind == ir.KindArray || f.isShared():
		e.scale(p, uint32(stepCount(t)), s)
	case s.index != nil:
		return false
	default:
		p.column += s.part * uint32(t.Parts()/stepCount(t))
	}
	return true
}

// storedType returns the type that memory holds a scalar in.
func storedType(t *ir.Type) *ir.Type {
	if t == ir.Bool {
		return ir.I32
	}
	return t
}

func (e *emitter) fromStored(v *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case v.Type == t.Value():
		return v
	case t == ir.Bool:
		return e.compare(ir.OpNe, v, e.i32(0))
	case t.Kind == ir.KindFloat:
		return e.arith(ir.OpFTrunc, t, v)
	}
	return e.arith(ir.OpTrunc, t.Value(), v)
}

// toStored widens v, whose layout type is t.
func (e *emitter) toStored(v *ir.Value, t, stored *ir.Type) *ir.Value {
	switch {
	case v.Type == stored:
		return v
	case v.IsUndef():
		return e.m.Undef(stored)
	case t.Kind == ir.KindFloat:
		return e.arith(ir.OpFExt, stored, v)
	case t == ir.SignedI16:
		return e.arith(ir.OpSExt, stored, v)
	}
	return e.arith(ir.OpZExt, stored, v)
}

// element returns the column of the scalar at p, and the scalar's index in it.
// The index is nil if it is a constant out of range.
func (f *flatMemory) element(e *evaluator, p *place) (*column, *ir.Value) {
	for int(p.column) >= len(f.columns) {
		f.columns = append(f.columns, column{})
	}
	c := &f.columns[p.column]
	if now := f.knowledge(e); c.knowledge != now {
		c.known, c.knowledge = c.known[:0], now
	}
	index := e.sum(p.index, p.offset)
	if p.count == 1 {
		index = e.i32(0)
	}
	if index.ID == 0 && index.Imm >= uint64(p.count) {
		return c, nil
	}
	return c, index
}

func (f *flatMemory) pointer(e *evaluator, p *place, c *column, index *ir.Value) *ir.Value {
	var array *ir.Value
	if f.global != nil {
		array = e.globalPointer(e.columnsOf(f.global)[p.column])
	} else {
		if c.array == nil {
			c.array = e.allocate(e.columnType(p.typ, p.count), f.pos)
		}
		array = c.array
	}
	if array.Type.Elem.Kind != ir.KindArray {
		return array
	}
	return e.number(ir.OpIndex, e.m.Types.Pointer(storedType(p.typ), array.Type.Space), 0, 0, array, index)
}

func (f *flatMemory) load(e *evaluator, p *place) value {
	if p.typ.HasComponents() {
		return e.loadEach(p)
	}
	c, index := f.element(e, p)
	switch {
	case index == nil:
		return leaf(e.m.Const(p.typ, 0))
	case f.readOnly:
		return leaf(f.loadConstant(e, p, c, index))
	case e.anchor != nil:
		return leaf(e.fromStored(e.append(ir.OpLoad, storedType(p.typ), 0, f.pointer(e, p, c, index)), p.typ))
	}
	for _, k := range c.known {
		if k.index == index && e.facts[k.access.ID].visible {
			return leaf(e.fromStored(k.value, p.typ))
		}
	}
	v := e.append(ir.OpLoad, storedType(p.typ), 0, f.pointer(e, p, c, index))
	c.remember(knownElement{index, v, v})
	return leaf(e.fromStored(v, p.typ))
}

func (f *flatMemory) loadConstant(e *evaluator, p *place, c *column, index *ir.Value) *ir.Value {
	table := e.columnsOf(f.global)[p.column].Init
	switch {
	case !p.typ.IsScalar():
		return e.m.Undef(p.typ)
	case table == nil:
		return e.m.Const(p.typ, 0)
	case index.ID == 0:
		return e.m.Const(p.typ, table[index.Imm])
	case !slices.ContainsFunc(table, func(bits uint64) bool { return bits != table[0] }):
		return e.m.Const(p.typ, table[0])
	}
	return e.fromStored(e.number(ir.OpLoad, storedType(p.typ), 0, 0, f.pointer(e, p, c, index)), p.typ)
}

func (f *flatMemory) store(e *evaluator, p *place, x value) {
	if p.typ.HasComponents() {
		e.storeEach(p, x)
		return
	}
	c, index := f.element(e, p)
	if index == nil || x.isUndef() {
		return
	}
	v := e.toStored(x.leaf, p.typ, storedType(p.typ))
	store := e.append(ir.OpStore, ir.Void, 0, f.pointer(e, p, c, index), v)
	f.stores++
	c.known = slices.DeleteFunc(c.known, func(k knownElement) bool { return mayBeEqual(k.index, index) })
	c.remember(knownElement{index, v, store})
}

func (f *flatMemory) atomic(e *evaluator, p *place, v *ir.Value, operands []*ir.Value) *ir.Value {
	if !f.isShared() {
		return nil
	}
	for p.typ.HasComponents() {
		p = e.step(p, step{})
	}
	c, index := f.element(e, p)
	if index == nil {
		return e.m.Const(v.Type, 0)
	}
	return e.emit(ir.OpAtomic, v.Type, v.Imm, slices.Insert(operands, 0, f.pointer(e, p, c, index))...)
}

func (c *column) remember(k knownElement) {
	if len(c.known) == maxKnownElements {
		c.known = append(c.known[:0], c.known[maxKnownElements/2:]...)
	}
	c.known = append(c.known, k)
}

// mayBeEqual reports false for two indices that differ by a constant.
func mayBeEqual(x, y *ir.Value) bool {
	baseX, offsetX := splitOffset(x)
	baseY, offsetY := splitOffset(y)
	return baseX != baseY || offsetX == offsetY
}

// splitOffset takes an integer apart into a computed term, or nil, and a constant.
func splitOffset(v *ir.Value) (base *ir.Value, offset uint64) {
	switch {
	case v.ID == 0:
		return nil, v.Imm
	case v.Op == ir.OpAdd && v.Args[1].IsConst():
		return v.Args[0], v.Args[1].Imm
	}
	return v, 0
}

// allocate declares a variable of the output.
func (e *evaluator) allocate(t *ir.Type, pos source.Pos) *ir.Value {
	v := e.detached(ir.OpVar, e.m.Types.Pointer(t, ir.SpaceFunction))
	v.Pos = pos
	e.facts[v.ID].born = 0
	e.prologue.Append(v)
	return v
}
