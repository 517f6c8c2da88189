package opt

import (
	"slices"
	"strconv"

	"github.com/hlslc/hlslc/ir"
)

// globalInfo is what the optimiser has decided about a global.
type globalInfo struct {
	placement placement
	// columns are the flat arrays that stand for it in flat memory.
	columns []*ir.Global
}

func (p *program) globalInfo(g *ir.Global) *globalInfo {
	for len(p.globalInfos) <= g.Index {
		p.globalInfos = append(p.globalInfos, new(globalInfo))
	}
	return p.globalInfos[g.Index]
}

// global returns the place of a static or groupshared variable. A static that
// only one invocation of an entry point can see is as good as a local.
func (e *evaluator) global(g *ir.Global) *place {
	for len(e.globals) <= g.Index {
		e.globals = append(e.globals, nil)
	}
	if p := e.globals[g.Index]; p != nil {
		return p
	}
	where := &e.globalInfo(g).placement
	if g.Space == ir.SpaceShared || g.ReadOnly || e.staysCallable(e.root) || e.leaves(g.Type) > maxPromotedLeaves {
		*where = max(*where, inFlatMemory)
	}
	p := &place{typ: g.Type, count: 1}
	switch *where {
	case inValues:
		p.variable = &variable{current: e.initialValue(g), placement: where}
	case inFlatMemory:
		p.memory = &flatMemory{global: g, readOnly: g.ReadOnly, placement: where}
	case inTypedMemory:
		p.memory = &typedMemory{global: g, readOnly: g.ReadOnly}
	}
	e.globals[g.Index] = p
	return p
}

func (e *evaluator) initialValue(g *ir.Global) value {
	initial := place{typ: g.Type, memory: &flatMemory{global: g, readOnly: true}, count: 1}
	switch {
	case g.Type.Kind >= ir.KindHandle:
		return leaf(e.m.Undef(g.Type))
	case g.Init == nil:
		return leaf(e.m.Const(g.Type, 0))
	case g.Type.IsAggregate():
		// Stores go to the variable, so the table keeps the initial value.
		return e.lazy(g.Type, &pendingRead{from: *e.constantTable(g.Type, g.Init)}, 0)
	}
	x := e.load(&initial)
	if x.node != nil {
		x.node.born = 0
	}
	return x
}

func (e *evaluator) globalPointer(g *ir.Global) *ir.Value {
	return e.number(ir.OpGlobal, e.m.Types.Pointer(g.Type, g.Space), uint64(g.Index), 0)
}

// constantTable returns the place of a read-only global with these contents.
func (e *evaluator) constantTable(t *ir.Type, scalars []uint64) *place {
	hash := uint64(t.ID)
	for _, bits := range scalars {
		hash = (hash ^ bits) * 0x100000001B3
	}
	g := e.tables[hash]
	if g == nil || g.Type != t || !slices.Equal(g.Init, scalars) {
		g = e.m.NewGlobal("table."+strconv.Itoa(len(e.m.Globals)), t, ir.SpacePrivate, e.pos)
		g.Init, g.ReadOnly = scalars, true
		if e.tables == nil {
			e.tables = map[uint64]*ir.Global{}
		}
		e.tables[hash] = g
	}
	return &place{typ: t, count: 1, memory: &flatMemory{global: g, readOnly: true, placement: new(placement)}}
}

// columnsOf splits a global for flat memory.
func (p *program) columnsOf(g *ir.Global) []*ir.Global {
	info := p.globalInfo(g)
	if info.columns != nil {
		return info.columns
	}
	if t := g.Type; t.IsScalar() && t != ir.Bool || t.Kind == ir.KindArray && t.Len > 1 && t.Elem.IsScalar() && t.Elem != ir.Bool {
		info.columns = []*ir.Global{g}
		return info.columns
	}
	interleaved := g.Space == ir.SpaceShared
	p.eachColumn(g.Type, 1, interleaved, func(scalar *ir.Type, count uint32) {
		c := p.m.NewGlobal(g.Name+"."+strconv.Itoa(len(info.columns)), p.columnType(scalar, count), g.Space, g.Pos)
		c.ReadOnly = g.ReadOnly
		if g.Init != nil {
			c.Init = make([]uint64, 0, count)
		}
		p.globalInfo(c).placement = info.placement
		info.columns = append(info.columns, c)
	})
	if g.Init != nil {
		p.distribute(g.Type, g.Init, info.columns, interleaved)
	}
	return info.columns
}

func (p *program) columnType(scalar *ir.Type, count uint32) *ir.Type {
	if count == 1 {
		return storedType(scalar)
	}
	return p.m.Types.Array(storedType(scalar), int(count))
}

// eachColumn gives the type and length of each column of count values of t.
func (p *program) eachColumn(t *ir.Type, count uint32, interleaved bool, visit func(*ir.Type, uint32)) {
	switch {
	case t.Kind == ir.KindArray, t.HasComponents() && interleaved:
		p.eachColumn(t.Elem, count*t.Len, interleaved, visit)
	case t.IsComposite():
		for i := range t.Parts() {
			p.eachColumn(t.Part(i), count, interleaved, visit)
		}
	default:
		visit(t, count)
	}
}

// distribute deals the scalars of one value of t to its columns, and returns the rest.
func (p *program) distribute(t *ir.Type, scalars []uint64, columns []*ir.Global, interleaved bool) []uint64 {
	if !t.IsComposite() {
		columns[0].Init = append(columns[0].Init, scalars[0])
		return scalars[1:]
	}
	for i := range t.Parts() {
		scalars = p.distribute(t.Part(i), scalars, columns, interleaved)
		if t.Kind == ir.KindStruct || t.HasComponents() && !interleaved {
			columns = columns[p.columns(t.Part(i), interleaved):]
		}
	}
	return scalars
}

// typeSize counts what a type is made of.
type typeSize struct {
	known bool
	// leaves counts scalars and objects, up to a bound that no variable reaches.
	leaves int
	// columns and interleavedColumns count the columns of flat memory.
	columns, interleavedColumns uint32
}

func (p *program) size(t *ir.Type) typeSize {
	if !t.IsAggregate() {
		return typeSize{true, t.Parts(), uint32(t.Parts()), 1}
	}
	for len(p.sizes) <= int(t.ID) {
		p.sizes = append(p.sizes, typeSize{})
	}
	if !p.sizes[t.ID].known {
		size := typeSize{known: true}
		if t.Kind == ir.KindArray {
			size = p.size(t.Elem)
			size.leaves *= int(t.Len)
		}
		for _, f := range t.Fields {
			field := p.size(f.Type)
			size.leaves += field.leaves
			size.columns += field.columns
			size.interleavedColumns += field.interleavedColumns
		}
		size.leaves = min(size.leaves, 1<<30)
		p.sizes[t.ID] = size
	}
	return p.sizes[t.ID]
}

func (p *program) leaves(t *ir.Type) int { return p.size(t).leaves }

func (p *program) columns(t *ir.Type, interleaved bool) uint32 {
	if interleaved {
		return p.size(t).interleavedColumns
	}
	return p.size(t).columns
}
