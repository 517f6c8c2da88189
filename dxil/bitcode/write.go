package bitcode

import (
	"math/bits"

	"github.com/hlslc/hlslc/dxil/bitstream"
	"github.com/hlslc/hlslc/dxil/module"
)

// Options say which parts of a module to write.
type Options struct {
	// OmitDebug leaves out instructions' locations, local names, compile units and
	// sources, and with them the metadata that only they reach.
	OmitDebug bool
}

type writer struct {
	bitstream.Writer
	numbering
	typeBits uint
	fields   []uint64
}

// Append appends the bitcode of m to buf. The bitcode's length is a multiple of four.
func Append(buf []byte, m *module.Module, opts Options) []byte {
	w := &writer{fields: make([]uint64, 0, len(module.LayoutMinPrecision))}
	w.number(m, opts)
	w.typeBits = uint(max(1, bits.Len(uint(len(w.types.list)))))
	if need := len(buf) + w.estimatedSize(); cap(buf) < need {
		buf = append(make([]byte, 0, need), buf...)
	}
	w.Reset(append(buf, magic...))
	w.Enter(blockModule, 3)
	w.Record(moduleVersion, 1)
	w.writeAttrs()
	w.writeTypes()
	w.textRecord(moduleTriple, m.Triple)
	w.textRecord(moduleDataLayout, m.DataLayout)
	w.writeGlobals()
	w.writeConstants()
	w.writeMetadata()
	w.writeSymbols()
	for _, f := range m.Funcs {
		if !f.IsDeclaration() {
			w.writeBody(f)
		}
	}
	w.End()
	return w.Bytes()
}

// The operands that abbreviations are made of.
func literal(v uint64) bitstream.Operand { return bitstream.Operand{Value: v} }
func fixed(width uint) bitstream.Operand {
	return bitstream.Operand{Encoding: bitstream.Fixed, Value: uint64(width)}
}

var (
	vbr6  = bitstream.Operand{Encoding: bitstream.VBR, Value: 6}
	array = bitstream.Operand{Encoding: bitstream.Array}
)

func (w *writer) add(fields ...uint64) { w.fields = append(w.fields, fields...) }

func (w *writer) addText(s string) {
	for i := range len(s) {
		w.fields = append(w.fields, uint64(s[i]))
	}
}

func (w *writer) addTypes(list ...module.Type) {
	for _, t := range list {
		w.add(w.typeID(t))
	}
}

// flush writes the fields that were added as one record.
func (w *writer) flush(code uint32) {
	w.Record(code, w.fields...)
	w.fields = w.fields[:0]
}

// flushList ends an abbreviated record with the fields that were added.
func (w *writer) flushList() {
	w.List(w.fields)
	w.fields = w.fields[:0]
}

func (w *writer) textRecord(code uint32, s string) {
	w.addText(s)
	w.flush(code)
}

func encodeAlign(align uint32) uint64 { return uint64(bits.Len32(align)) }

func (w *writer) writeAttrs() {
	m := w.m
	if m.NumAttrs() == 0 {
		return
	}
	w.Enter(blockAttrGroups, 3)
	var id uint64
	for a := range m.NumAttrs() {
		for _, g := range m.AttrGroups(module.Attrs(a + 1)) {
			id++
			w.writeAttrGroup(id, g)
		}
	}
	w.End()
	w.Enter(blockAttrLists, 3)
	id = 0
	for a := range m.NumAttrs() {
		for range m.AttrGroups(module.Attrs(a + 1)) {
			id++
			w.add(id)
		}
		w.flush(attrList)
	}
	w.End()
}

func (w *writer) writeAttrGroup(id uint64, g module.AttrGroup) {
	w.add(id, uint64(g.Slot))
	for flags := uint64(g.Flags); flags != 0; flags &= flags - 1 {
		w.add(attrFlag, uint64(bits.TrailingZeros64(flags)))
	}
	if g.Align != 0 {
		w.add(attrNumber, attrAlign, g.Align)
	}
	if g.Dereferenceable != 0 {
		w.add(attrNumber, attrDereferenceable, g.Dereferenceable)
	}
	for _, s := range g.Strings {
		w.add(attrKey + bit(s.Value != ""))
		w.addText(s.Key)
		w.add(0)
		if s.Value != "" {
			w.addText(s.Value)
			w.add(0)
		}
	}
	w.flush(attrGroup)
}

func (w *writer) writeTypes() {
	const nameAbbrev = bitstream.FirstAbbrev
	m := w.m
	w.Enter(blockTypes, 3)
	w.Define(literal(typeStructName), array, fixed(8))
	w.Record(typeCount, uint64(len(w.types.list)))
	for _, i := range w.types.list {
		t := module.Type(i)
		if name := m.StructName(t); name != "" {
			w.Abbreviated(nameAbbrev)
			w.Text(name)
		}
		w.flush(w.encodeType(t))
	}
	w.End()
}

var basicTypeCodes = [...]uint32{
	module.Void: typeVoid, module.Half: typeHalf, module.Float: typeFloat, module.Double: typeDouble,
	module.Label: typeLabel, module.Metadata: typeMetadata,
}

// encodeType adds the fields of t's record and returns its code.
func (w *writer) encodeType(t module.Type) uint32 {
	m := w.m
	switch m.Kind(t) {
	case module.IntType:
		w.add(uint64(m.Bits(t)))
		return typeInteger
	case module.PointerType:
		w.add(w.typeID(m.Elem(t)), uint64(m.Space(t)))
		return typePointer
	case module.ArrayType:
		w.add(uint64(m.Len(t)), w.typeID(m.Elem(t)))
		return typeArray
	case module.VectorType:
		w.add(uint64(m.Len(t)), w.typeID(m.Elem(t)))
		return typeVector
	case module.FuncType:
		w.add(0, w.typeID(m.Elem(t)))
		w.addTypes(m.Params(t)...)
		return typeFunction
	case module.StructType:
		w.add(bit(m.IsPacked(t)))
		w.addTypes(m.Fields(t)...)
		switch {
		case m.IsOpaque(t):
			return typeOpaque
		case m.StructName(t) != "":
			return typeNamedStruct
		}
		return typeStruct
	}
	return basicTypeCodes[t]
}

func (w *writer) writeGlobals() {
	for i := range w.m.Globals {
		g := &w.m.Globals[i]
		var init uint64
		if g.Init != module.NoValue {
			init = w.valueID(g.Init) + 1
		}
		w.add(w.typeID(g.Elem), uint64(g.Space)<<2|explicitGlobalType|bit(g.Constant), init, uint64(g.Linkage), encodeAlign(g.Align), 0)
		if g.UnnamedAddr {
			w.add(0, 0, 1, 0, 0, 0)
		}
		w.flush(moduleGlobal)
	}
	for _, f := range w.m.Funcs {
		w.Record(moduleFunction, w.typeID(f.Sig), 0, bit(f.IsDeclaration()), uint64(f.Linkage), uint64(f.Attrs), encodeAlign(f.Align),
			0, 0, 0, bit(f.UnnamedAddr), 0, 0, 0, 0, 0)
	}
}

// writeConstants writes all constants, those that functions use included.
func (w *writer) writeConstants() {
	const (
		setTypeAbbrev = bitstream.FirstAbbrev + iota
		integerAbbrev
		floatAbbrev
	)
	m := w.m
	w.Enter(blockConstants, 3)
	w.Define(literal(constSetType), fixed(w.typeBits))
	w.Define(literal(constInteger), vbr6)
	w.Define(literal(constFloat), fixed(32))
	current := module.Void
	for _, i := range w.consts.list {
		v := module.MakeValue(module.ConstValue, int(i))
		c := m.Const(v)
		if c.Type != current {
			current = c.Type
			w.Abbreviated(setTypeAbbrev)
			w.Fixed(uint32(w.typeID(c.Type)), w.typeBits)
		}
		switch {
		case c.Kind != module.ScalarConst:
			w.flush(w.encodeConstant(v, c))
		case c.Type == module.Double:
			w.Record(constFloat, c.Bits)
		case c.Type.IsFloat():
			w.Abbreviated(floatAbbrev)
			w.Fixed(uint32(c.Bits), 32)
		default:
			n, _ := m.Signed(v)
			w.Abbreviated(integerAbbrev)
			w.VBR6(encodeSigned(n))
		}
	}
	w.End()
}

// encodeConstant adds the fields of a constant that is not a scalar and returns the code.
func (w *writer) encodeConstant(v module.Value, c module.Const) uint32 {
	m := w.m
	operands := m.ConstOperands(v)
	switch {
	case c.Kind == module.UndefConst:
		return constUndef
	case c.Kind == module.NullConst:
		return constNull
	case isData(m, v):
		for _, elem := range operands {
			w.add(m.Const(elem).Bits)
		}
		return constData
	case c.Kind == module.AggregateConst:
		for _, elem := range operands {
			w.add(w.valueID(elem))
		}
		return constAggregate
	case c.Op.IsCast():
		w.add(uint64(c.Op-module.Trunc), w.typeID(m.TypeOf(nil, operands[0])), w.valueID(operands[0]))
		return constCast
	case c.Op.IsBinary():
		w.add(uint64(binaryCodes[c.Op]), w.valueID(operands[0]), w.valueID(operands[1]))
		return constBinary
	}
	w.addTypes(m.Elem(m.TypeOf(nil, operands[0])))
	for _, operand := range operands {
		w.add(w.typeID(m.TypeOf(nil, operand)), w.valueID(operand))
	}
	if c.Flags&module.InBounds != 0 {
		return constInBoundsGEP
	}
	return constGEP
}

func (w *writer) writeMetadata() {
	const (
		stringAbbrev = bitstream.FirstAbbrev + iota
		valueAbbrev
		tupleAbbrev
		nameAbbrev
	)
	m := w.m
	w.Enter(blockMetadata, 3)
	w.Define(literal(uint64(module.StringMeta)), array, fixed(8))
	w.Define(literal(uint64(module.ValueMeta)), fixed(w.typeBits), vbr6)
	w.Define(literal(uint64(module.TupleMeta)), array, vbr6)
	w.Define(literal(metaName), array, fixed(8))
	for _, i := range w.metas.list {
		switch n := module.Meta(i); m.MetaKind(n) {
		case module.StringMeta:
			s, _ := m.MetaString(n)
			w.Abbreviated(stringAbbrev)
			w.Text(s)
		case module.ValueMeta:
			w.Abbreviated(valueAbbrev)
			w.Fixed(uint32(w.typeID(m.TypeOf(nil, m.MetaValue(n)))), w.typeBits)
			w.VBR6(w.valueID(m.MetaValue(n)))
		case module.TupleMeta:
			for _, elem := range m.MetaTuple(n) {
				w.add(w.metaRef(elem))
			}
			if m.IsDistinct(n) {
				w.flush(metaDistinctTuple)
			} else {
				w.Abbreviated(tupleAbbrev)
				w.flushList()
			}
		default:
			w.writeDebugNode(n)
		}
	}
	for _, list := range m.Named {
		if w.omits(list) {
			continue
		}
		w.Abbreviated(nameAbbrev)
		w.Text(list.Name)
		for _, n := range list.Nodes {
			w.add(w.metaRef(n) - 1)
		}
		w.flush(metaNamed)
	}
	for kind, used := range w.kindUsed {
		if used != 0 {
			w.add(uint64(kind))
			w.textRecord(metaKind, m.KindName(module.AttachmentKind(kind)))
		}
	}
	w.End()
}

func (w *writer) writeDebugNode(n module.Meta) {
	kind := w.m.MetaKind(n)
	schema := module.DebugSchema(kind)
	w.add(bit(w.m.IsDistinct(n)))
	for i, field := range w.m.MetaFields(n) {
		if schema.IsRef(i) {
			field = w.metaRef(module.Meta(field)) - bit(kind == module.DILocation && i == locationScope)
		}
		w.add(field)
	}
	w.flush(uint32(kind))
}

// enterSymbols starts a symbol table, with an abbreviation for writeSymbol.
func (w *writer) enterSymbols() {
	w.Enter(blockSymbols, 3)
	w.Define(fixed(2), vbr6, array, fixed(8))
}

func (w *writer) writeSymbol(code uint32, id uint64, name string) {
	if name != "" {
		w.Abbreviated(bitstream.FirstAbbrev)
		w.Fixed(code, 2)
		w.VBR6(id)
		w.Text(name)
	}
}

func (w *writer) writeSymbols() {
	w.enterSymbols()
	for i := range w.m.Globals {
		w.writeSymbol(symbolValue, uint64(i), w.m.Globals[i].Name)
	}
	for _, f := range w.m.Funcs {
		w.writeSymbol(symbolValue, w.valueID(f.Value), f.Name)
	}
	w.End()
}
