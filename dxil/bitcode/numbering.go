package bitcode

import (
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
)

// numbering finds the types, constants and nodes that a module's roots reach,
// and gives them the dense ids that bitcode needs.
type numbering struct {
	m *module.Module
	Options

	// These hold one more than the id, and zero for what is not written. Until
	// ids are given, they hold one for what is reached.
	typeIDs, globalIDs, funcIDs, constIDs, metaIDs, kindUsed []uint32
	// instrIDs holds the value ids of the function being written.
	instrIDs []uint32

	numTypes, numValues, numMetas uint32
	numInstrs, textBytes          int
	unvisited                     []module.Meta
}

func (n *numbering) hasBody(f *module.Function) bool { return !n.OmitBodies && !f.IsDeclaration() }

func (n *numbering) number(m *module.Module, opts Options) {
	n.m, n.Options = m, opts
	longest := 0
	for _, f := range m.Funcs {
		if n.hasBody(f) {
			longest, n.numInstrs = max(longest, len(f.Instrs)), n.numInstrs+len(f.Instrs)
		}
	}
	space := make([]uint32, len(m.Globals)+len(m.Funcs)+m.NumTypes()+m.NumConsts()+m.NumMetas()+m.NumKinds()+longest)
	carve := func(size int) []uint32 {
		part := space[:size:size]
		space = space[size:]
		return part
	}
	n.typeIDs, n.constIDs, n.metaIDs = carve(m.NumTypes()), carve(m.NumConsts()), carve(m.NumMetas())
	n.globalIDs, n.funcIDs = carve(len(m.Globals)), carve(len(m.Funcs))
	n.kindUsed, n.instrIDs = carve(m.NumKinds()), carve(longest)
	n.unvisited = make([]module.Meta, 0, 64)

	n.reachRoots()
	n.reachConstantParts()
	n.reachSymbolTypes()
	n.reachTypeParts()
	n.numTypes = assignIDs(n.typeIDs, 0)
	n.numValues = assignIDs(n.constIDs, assignIDs(n.funcIDs, assignIDs(n.globalIDs, 0)))
	n.numMetas = assignIDs(n.metaIDs, 0)
}

// estimatedSize is a little more than the bytes that a typical module takes.
func (n *numbering) estimatedSize() int {
	return 400 + 9*n.numInstrs + n.textBytes + 20*len(n.m.Funcs) + 8*int(n.numTypes+n.numMetas) + 4*int(n.numValues)
}

// assignIDs numbers what is reached, from next, and returns the id after the last.
func assignIDs(ids []uint32, next uint32) uint32 {
	for i, reached := range ids {
		if reached != 0 {
			next++
			ids[i] = next
		}
	}
	return next
}

func (n *numbering) reachRoots() {
	m := n.m
	for i := range m.Globals {
		if !n.OmitBodies {
			n.globalIDs[i] = 1
			n.reachValue(m.Globals[i].Init)
		}
	}
	for i, f := range m.Funcs {
		if !n.OmitBodies || !f.IsDeclaration() {
			n.funcIDs[i] = 1
		}
		if n.hasBody(f) {
			n.reachBody(f)
		}
	}
	for _, list := range m.Named {
		if n.omits(list) {
			continue
		}
		n.textBytes += len(list.Name)
		for _, node := range list.Nodes {
			n.reachMeta(node)
		}
	}
	for len(n.unvisited) > 0 {
		node := n.unvisited[len(n.unvisited)-1]
		n.unvisited = n.unvisited[:len(n.unvisited)-1]
		n.visitMeta(node)
	}
}

func (n *numbering) omits(list module.NamedMeta) bool {
	return n.OmitDebug && (list.Name == "llvm.dbg.cu" || list.Name == "llvm.module.flags" || strings.HasPrefix(list.Name, "dx.source."))
}

func (n *numbering) reachSymbolTypes() {
	for i, reached := range n.globalIDs {
		if g := &n.m.Globals[i]; reached != 0 {
			n.typeIDs[g.Type], n.textBytes = 1, n.textBytes+len(g.Name)
		}
	}
	for i, f := range n.m.Funcs {
		if n.funcIDs[i] != 0 {
			n.typeIDs[f.Type], n.textBytes = 1, n.textBytes+len(f.Name)
		}
	}
}

func (n *numbering) reachBody(f *module.Function) {
	for i := range f.Instrs {
		in := &f.Instrs[i]
		n.typeIDs[in.Type] = 1
		for _, v := range f.Operands(in) {
			if v.Kind() == module.MetaValue && !isLocalMeta(n.m, v) {
				n.reachMeta(module.Meta(v.Index()))
			}
			n.reachValue(v)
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

func (n *numbering) reachValue(v module.Value) {
	switch v.Kind() {
	case module.ConstValue:
		n.constIDs[v.Index()] = 1
	case module.GlobalValue:
		n.globalIDs[v.Index()] = 1
	case module.FuncValue:
		n.funcIDs[v.Index()] = 1
	}
}

func (n *numbering) reachMeta(node module.Meta) {
	if node != module.NoMeta && n.metaIDs[node] == 0 {
		n.metaIDs[node] = 1
		n.unvisited = append(n.unvisited, node)
	}
}

func (n *numbering) visitMeta(node module.Meta) {
	m := n.m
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
}

// reachConstantParts needs one sweep, because operands precede their users.
func (n *numbering) reachConstantParts() {
	for i := len(n.constIDs) - 1; i >= 0; i-- {
		if n.constIDs[i] == 0 {
			continue
		}
		v := module.MakeValue(module.ConstValue, i)
		c := n.m.Const(v)
		n.typeIDs[c.Type] = 1
		if c.Kind >= module.AggregateConst && !isData(n.m, v) {
			for _, operand := range n.m.ConstOperands(v) {
				n.reachValue(operand)
			}
		}
	}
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

func (n *numbering) reachTypeParts() {
	m := n.m
	for t := module.Type(len(n.typeIDs) - 1); t > module.Metadata; t-- {
		if n.typeIDs[t] == 0 {
			continue
		}
		n.typeIDs[m.Elem(t)] = 1
		n.textBytes += len(m.StructName(t))
		for _, part := range m.Fields(t) {
			n.typeIDs[part] = 1
		}
	}
}

func (n *numbering) typeID(t module.Type) uint64 { return uint64(n.typeIDs[t] - 1) }

func (n *numbering) valueID(v module.Value) uint64 {
	switch v.Kind() {
	case module.InstrValue:
		return uint64(n.instrIDs[v.Index()])
	case module.ConstValue:
		return uint64(n.constIDs[v.Index()] - 1)
	case module.FuncValue:
		return uint64(n.funcIDs[v.Index()] - 1)
	case module.GlobalValue:
		return uint64(n.globalIDs[v.Index()] - 1)
	case module.ArgValue:
		return uint64(n.numValues) + uint64(v.Index())
	}
	return uint64(v.Index())
}
