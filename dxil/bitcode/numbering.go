package bitcode

import (
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
)

// numbering finds the types, constants and nodes that a module's roots reach,
// and gives them the dense ids that bitcode needs. Each follows its parts, in
// order of first use, so the bitcode does not depend on what else the module
// holds or on when it was interned: debug information never changes a hash.
type numbering struct {
	m *module.Module
	Options

	types, consts, metas ordered
	kindUsed             []uint32
	// instrIDs holds the value ids of the function being written.
	instrIDs []uint32

	numSymbols           uint32
	numInstrs, textBytes int
}

// ordered lists some entries of one of the module's tables.
type ordered struct {
	list []uint32
	// ids holds one more than each entry's place in list, and zero if it has none.
	ids []uint32
}

// visiting is the id of a node whose parts are being numbered.
const visiting = ^uint32(0)

func (o *ordered) add(entry uint32) {
	o.list = append(o.list, entry)
	o.ids[entry] = uint32(len(o.list))
}

func (n *numbering) omits(list module.NamedMeta) bool {
	return n.OmitDebug && (list.Name == "llvm.dbg.cu" || list.Name == "llvm.module.flags" || strings.HasPrefix(list.Name, "dx.source."))
}

func (n *numbering) number(m *module.Module, opts Options) {
	n.m, n.Options = m, opts
	n.allocate()
	n.numSymbols = uint32(len(m.Globals) + len(m.Funcs))
	for i := range m.Globals {
		g := &m.Globals[i]
		n.reachType(g.Type)
		n.reachValue(g.Init)
		n.textBytes += len(g.Name)
	}
	for _, f := range m.Funcs {
		n.reachType(f.Type)
		n.textBytes += len(f.Name)
	}
	for _, list := range m.Named {
		if !n.omits(list) {
			n.textBytes += len(list.Name)
			for _, node := range list.Nodes {
				n.reachMeta(node)
			}
		}
	}
	for _, f := range m.Funcs {
		if !f.IsDeclaration() {
			n.reachBody(f)
		}
	}
}

// allocate cuts all the tables from one allocation.
func (n *numbering) allocate() {
	m, longest := n.m, 0
	for _, f := range m.Funcs {
		if !f.IsDeclaration() {
			longest, n.numInstrs = max(longest, len(f.Instrs)), n.numInstrs+len(f.Instrs)
		}
	}
	space := make([]uint32, 2*(m.NumTypes()+m.NumConsts()+m.NumMetas())+m.NumKinds()+longest)
	cut := func(size int) []uint32 {
		part := space[:size:size]
		space = space[size:]
		return part
	}
	table := func(size int) ordered { return ordered{cut(size)[:0], cut(size)} }
	n.types, n.consts, n.metas = table(m.NumTypes()), table(m.NumConsts()), table(m.NumMetas())
	n.kindUsed, n.instrIDs = cut(m.NumKinds()), cut(longest)
}

// numValues is the id of a function's first argument.
func (n *numbering) numValues() uint32 { return n.numSymbols + uint32(len(n.consts.list)) }

// estimatedSize is a little more than the bytes that a typical module takes.
func (n *numbering) estimatedSize() int {
	return 400 + 8*n.numInstrs + n.textBytes + 20*int(n.numSymbols) + 7*(len(n.types.list)+len(n.metas.list)) + 3*len(n.consts.list)
}

func (n *numbering) reachBody(f *module.Function) {
	for i := range f.Instrs {
		in := &f.Instrs[i]
		n.reachType(in.Type)
		for _, v := range f.Operands(in) {
			if n.reachValue(v); v.Kind() == module.MetaValue && !isLocalMeta(n.m, v) {
				n.reachMeta(module.Meta(v.Index()))
			}
		}
	}
	for _, a := range f.Attachments {
		n.kindUsed[a.Kind] = 1
		n.reachMeta(a.Node)
	}
	if !n.OmitDebug {
		for _, l := range f.Locations {
			n.reachMeta(l.Scope)
			n.reachMeta(l.InlinedAt)
		}
	}
}

// isLocalMeta reports whether the operand v wraps an argument or an instruction.
func isLocalMeta(m *module.Module, v module.Value) bool {
	return v.Kind() == module.MetaValue && m.MetaValue(module.Meta(v.Index())).Kind() >= module.ArgValue
}

func (n *numbering) reachType(t module.Type) {
	if n.types.ids[t] == 0 {
		n.addType(t)
	}
}

func (n *numbering) addType(t module.Type) {
	if t > module.Metadata {
		n.reachType(n.m.Elem(t))
		for _, part := range n.m.Fields(t) {
			n.reachType(part)
		}
	}
	n.textBytes += len(n.m.StructName(t))
	n.types.add(uint32(t))
}

func (n *numbering) reachValue(v module.Value) {
	if v.Kind() == module.ConstValue && n.consts.ids[v.Index()] == 0 {
		n.addConst(v)
	}
}

func (n *numbering) addConst(v module.Value) {
	if !isData(n.m, v) {
		for _, operand := range n.m.ConstOperands(v) {
			n.reachValue(operand)
		}
	}
	n.reachType(n.m.Const(v).Type)
	n.consts.add(uint32(v.Index()))
}

func (n *numbering) reachMeta(node module.Meta) {
	if node != module.NoMeta && n.metas.ids[node] == 0 {
		n.addMeta(node)
	}
}

func (n *numbering) addMeta(node module.Meta) {
	m := n.m
	n.metas.ids[node] = visiting
	switch kind := m.MetaKind(node); kind {
	case module.StringMeta:
		s, _ := m.MetaString(node)
		n.textBytes += len(s)
	case module.ValueMeta:
		n.reachValue(m.MetaValue(node))
	case module.TupleMeta:
		for _, elem := range m.MetaTuple(node) {
			n.reachMeta(elem)
		}
	default:
		schema := module.DebugSchema(kind)
		for i, field := range m.MetaFields(node) {
			if schema.IsRef(i) {
				n.reachMeta(module.Meta(field))
			}
		}
	}
	n.metas.add(uint32(node))
}

// isData reports whether v is written as a list of bit patterns. LLVM 3.7 has
// that form for neither i1 nor half.
func isData(m *module.Module, v module.Value) bool {
	c := m.Const(v)
	if elem := m.Elem(c.Type); c.Kind != module.AggregateConst || elem < module.I8 || elem > module.Double || elem == module.Half {
		return false
	}
	for _, elem := range m.ConstOperands(v) {
		if _, ok := m.Uint(elem); !ok {
			return false
		}
	}
	return true
}

func (n *numbering) typeID(t module.Type) uint64 { return uint64(n.types.ids[t] - 1) }

// metaRef returns one more than a node's id, or zero for null.
func (n *numbering) metaRef(node module.Meta) uint64 { return uint64(n.metas.ids[node]) }

// valueID returns the id of a value. That of a global or a block is its index.
func (n *numbering) valueID(v module.Value) uint64 {
	switch i := v.Index(); v.Kind() {
	case module.InstrValue:
		return uint64(n.instrIDs[i])
	case module.ConstValue:
		return uint64(n.numSymbols + n.consts.ids[i] - 1)
	case module.FuncValue:
		return uint64(len(n.m.Globals) + i)
	case module.ArgValue:
		return uint64(n.numValues()) + uint64(i)
	}
	return uint64(v.Index())
}
