package module

import "slices"

// Meta names a metadata node.
type Meta uint32

// NoMeta is the null operand.
const NoMeta Meta = 0

// MetaKind is the form of a node. The values are bitcode's record codes.
type MetaKind uint8

// The kinds of node. Those from DILocation on are debug nodes, whose contents
// are a list of fields: see DebugSchema.
const (
	NullMeta   MetaKind = 0
	StringMeta MetaKind = 1
	ValueMeta  MetaKind = 2
	TupleMeta  MetaKind = 3

	DILocation               MetaKind = 7
	DISubrange               MetaKind = 13
	DIEnumerator             MetaKind = 14
	DIBasicType              MetaKind = 15
	DIFile                   MetaKind = 16
	DIDerivedType            MetaKind = 17
	DICompositeType          MetaKind = 18
	DISubroutineType         MetaKind = 19
	DICompileUnit            MetaKind = 20
	DISubprogram             MetaKind = 21
	DILexicalBlock           MetaKind = 22
	DILexicalBlockFile       MetaKind = 23
	DINamespace              MetaKind = 24
	DITemplateTypeParameter  MetaKind = 25
	DITemplateValueParameter MetaKind = 26
	DIGlobalVariable         MetaKind = 27
	DILocalVariable          MetaKind = 28
	DIExpression             MetaKind = 29
	DIImportedEntity         MetaKind = 31
)

type node struct {
	kind     MetaKind
	distinct bool
	// data is a range of metaLists or of fields, or its first is an index in
	// strings or a Value.
	data span
}

// NamedMeta is a list such as !dx.entryPoints.
type NamedMeta struct {
	Name  string
	Nodes []Meta
}

// NamedMeta returns the nodes of the list with the given name, or nil.
func (m *Module) NamedMeta(name string) []Meta {
	for _, n := range m.Named {
		if n.Name == name {
			return n.Nodes
		}
	}
	return nil
}

// SetNamedMeta replaces or adds a list, and keeps the slice. With no nodes it
// removes the list.
func (m *Module) SetNamedMeta(name string, nodes ...Meta) {
	i := slices.IndexFunc(m.Named, func(n NamedMeta) bool { return n.Name == name })
	switch {
	case i >= 0 && len(nodes) == 0:
		m.Named = slices.Delete(m.Named, i, i+1)
	case i >= 0:
		m.Named[i].Nodes = nodes
	case len(nodes) > 0:
		m.Named = append(m.Named, NamedMeta{name, nodes})
	}
}

func (m *Module) addNode(hash uint32, n node) Meta {
	m.metaIndex.add(hash, uint32(len(m.nodes)))
	m.nodes = append(m.nodes, n)
	return Meta(len(m.nodes) - 1)
}

// MDString returns the node for a string.
func (m *Module) MDString(s string) Meta {
	h := hashString(0, s)
	id, ok := m.metaIndex.find(h, func(id uint32) bool {
		n := m.nodes[id]
		return n.kind == StringMeta && m.strings[n.data.first] == s
	})
	if ok {
		return Meta(id)
	}
	m.strings = append(m.strings, s)
	return m.addNode(h, node{kind: StringMeta, data: span{first: uint32(len(m.strings) - 1)}})
}

// MDValue returns the node for a constant, a global or a function. A local
// value's node is valid only as an argument of a call in its function.
func (m *Module) MDValue(v Value) Meta {
	n := node{kind: ValueMeta, data: span{first: uint32(v)}}
	h := mix(2, uint64(v))
	if id, ok := m.metaIndex.find(h, func(id uint32) bool { return m.nodes[id] == n }); ok {
		return Meta(id)
	}
	return m.addNode(h, n)
}

// MDI32 returns the node for an i32.
func (m *Module) MDI32(n uint32) Meta { return m.MDValue(m.I32(n)) }

// MDI8 returns the node for an i8.
func (m *Module) MDI8(n uint8) Meta { return m.MDValue(m.I8(n)) }

// MDI64 returns the node for an i64.
func (m *Module) MDI64(n uint64) Meta { return m.MDValue(m.ConstBits(I64, n)) }

// MDBool returns the node for an i1.
func (m *Module) MDBool(b bool) Meta { return m.MDValue(m.Bool(b)) }

// MDFloat returns the node for a float.
func (m *Module) MDFloat(x float32) Meta { return m.MDValue(m.F32(x)) }

// MDTuple returns the node !{elems...}. It copies elems.
func (m *Module) MDTuple(elems ...Meta) Meta {
	h := hashList(3, elems)
	id, ok := m.metaIndex.find(h, func(id uint32) bool {
		n := m.nodes[id]
		return n.kind == TupleMeta && slices.Equal(load(m.metaLists, n.data), elems)
	})
	if ok {
		return Meta(id)
	}
	return m.addNode(h, node{kind: TupleMeta, data: store(&m.metaLists, elems)})
}

// MDDebug returns a debug node with the fields that DebugSchema lists.
func (m *Module) MDDebug(kind MetaKind, fields ...uint64) Meta {
	h := hashList(uint32(kind), fields)
	id, ok := m.metaIndex.find(h, func(id uint32) bool {
		n := m.nodes[id]
		return n.kind == kind && slices.Equal(load(m.fields, n.data), fields)
	})
	if ok {
		return Meta(id)
	}
	return m.addNode(h, node{kind: kind, data: store(&m.fields, fields)})
}

// MDReserve returns a node that equals no other, to be filled by SetTuple or
// SetDebug. This is how distinct nodes and cycles are made.
func (m *Module) MDReserve(distinct bool) Meta {
	m.nodes = append(m.nodes, node{kind: TupleMeta, distinct: distinct})
	return Meta(len(m.nodes) - 1)
}

// SetTuple makes a reserved node a tuple.
func (m *Module) SetTuple(n Meta, elems ...Meta) {
	m.nodes[n].kind, m.nodes[n].data = TupleMeta, store(&m.metaLists, elems)
}

// SetDebug makes a reserved node a debug node.
func (m *Module) SetDebug(n Meta, kind MetaKind, fields ...uint64) {
	m.nodes[n].kind, m.nodes[n].data = kind, store(&m.fields, fields)
}

// NumMetas returns one more than the highest Meta.
func (m *Module) NumMetas() int { return len(m.nodes) }

// MetaKind returns the form of n.
func (m *Module) MetaKind(n Meta) MetaKind { return m.nodes[n].kind }

// IsDistinct reports whether n is marked distinct.
func (m *Module) IsDistinct(n Meta) bool { return m.nodes[n].distinct }

// MetaString returns the text of n, if it is a string.
func (m *Module) MetaString(n Meta) (string, bool) {
	if m.nodes[n].kind != StringMeta {
		return "", false
	}
	return m.strings[m.nodes[n].data.first], true
}

// MetaValue returns the value that n holds, or NoValue.
func (m *Module) MetaValue(n Meta) Value {
	if m.nodes[n].kind != ValueMeta {
		return NoValue
	}
	return Value(m.nodes[n].data.first)
}

// MetaUint returns the bit pattern of the integer or float that n holds.
func (m *Module) MetaUint(n Meta) (uint64, bool) { return m.Uint(m.MetaValue(n)) }

// MetaTuple returns the elements of n, or nil if it is not a tuple.
func (m *Module) MetaTuple(n Meta) []Meta {
	if m.nodes[n].kind != TupleMeta {
		return nil
	}
	return load(m.metaLists, m.nodes[n].data)
}

// MetaFields returns the fields of n, or nil if it is not a debug node.
func (m *Module) MetaFields(n Meta) []uint64 {
	if m.nodes[n].kind < DILocation {
		return nil
	}
	return load(m.fields, m.nodes[n].data)
}

// AttachmentKind names a kind of metadata on instructions.
type AttachmentKind uint32

// The kinds that have the same id in every module.
const (
	KindPrecise AttachmentKind = iota
	KindNonUniform
	KindControlFlowHints
	KindLoop
)

var fixedKinds = [...]string{"dx.precise", "dx.nonuniform", "dx.controlflow.hints", "llvm.loop"}

// KindNamed returns the kind with the given name, adding it if need be.
func (m *Module) KindNamed(name string) AttachmentKind {
	if i := slices.Index(fixedKinds[:], name); i >= 0 {
		return AttachmentKind(i)
	}
	i := slices.Index(m.kinds, name)
	if i < 0 {
		i, m.kinds = len(m.kinds), append(m.kinds, name)
	}
	return AttachmentKind(len(fixedKinds) + i)
}

// NumKinds returns one more than the highest AttachmentKind.
func (m *Module) NumKinds() int { return len(fixedKinds) + len(m.kinds) }

// KindName returns the name of k.
func (m *Module) KindName(k AttachmentKind) string {
	if int(k) < len(fixedKinds) {
		return fixedKinds[k]
	}
	return m.kinds[int(k)-len(fixedKinds)]
}
