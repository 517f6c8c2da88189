package bitcode

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/hlslc/hlslc/dxil/bitstream"
	"github.com/hlslc/hlslc/dxil/module"
)

// Limits on types and constants, which share their parts: without them a small
// file could describe one that takes for ever to walk.
const (
	maxNesting  = 256
	maxExpanded = 1 << 22
	maxKinds    = 1024
	maxGroups   = 1024
)

// extent measures a type or a constant written out in full.
type extent struct{ depth, nodes int }

func (e *extent) include(part extent) {
	e.depth, e.nodes = max(e.depth, part.depth+1), e.nodes+part.nodes+1
}

func (e extent) tooLarge() bool { return e.depth > maxNesting || e.nodes > maxExpanded }

type reader struct {
	*bitstream.Reader
	m *module.Module

	// These map the file's ids to the module's.
	types  []module.Type
	values []module.Value
	metas  []module.Meta
	attrs  []module.Attrs
	groups map[uint64]module.AttrGroup
	kinds  map[uint64]module.AttachmentKind

	typeExtents  []extent
	constExtents map[module.Value]extent
	initializers []uint64           // for each global, one more than the value's id
	bodies       []*module.Function // those whose block is yet to come
}

// Read decodes a module. It keeps no reference to data.
func Read(data []byte) (*module.Module, error) {
	stream, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, errors.New("not LLVM bitcode")
	}
	r := &reader{
		Reader: bitstream.NewReader(stream), m: module.New(),
		groups: map[uint64]module.AttrGroup{}, kinds: map[uint64]module.AttachmentKind{},
		constExtents: map[module.Value]extent{},
	}
	if r.Next() != bitstream.Block || r.Code != blockModule {
		r.Fail("it does not start with a module")
	}
	r.readModule()
	if r.Err() != nil {
		return nil, fmt.Errorf("invalid bitcode, offset %d: %w", len(magic)+r.ErrOffset(), r.Err())
	}
	return r.m, nil
}

// nextRecord moves to the next record of a block that has no blocks of interest.
func (r *reader) nextRecord() bool {
	for {
		entry := r.Next()
		if entry != bitstream.Block {
			return entry == bitstream.Record
		}
		r.Skip()
	}
}

// require fails unless ok, and reports whether all is still well.
func (r *reader) require(ok bool, fault string) bool {
	if !ok {
		r.Fail(fault)
	}
	return r.Err() == nil
}

func (r *reader) atLeast(fields []uint64, n int) bool {
	return r.require(len(fields) >= n, "a record is too short")
}

// lookup returns table[id], or fails and returns the zero value.
func lookup[T any](r *reader, table []T, id uint64, what string) (found T) {
	if id >= uint64(len(table)) {
		r.Fail("a record names " + what + " that does not exist")
		return found
	}
	return table[id]
}

func (r *reader) typeAt(id uint64) module.Type   { return lookup(r, r.types, id, "a type") }
func (r *reader) valueAt(id uint64) module.Value { return lookup(r, r.values, id, "a value") }

func (r *reader) attrsAt(id uint64) module.Attrs {
	if id == 0 {
		return 0
	}
	return lookup(r, r.attrs, id-1, "an attribute list")
}

func text(fields []uint64) string {
	b := make([]byte, len(fields))
	for i, c := range fields {
		b[i] = byte(c)
	}
	return string(b)
}

func decodeAlign(field uint64) uint32 { return uint32(uint64(1) << (field & 31) >> 1) }

func (r *reader) readModule() {
	r.m.Triple, r.m.DataLayout = "", ""
	for entry := r.Next(); entry != bitstream.End; entry = r.Next() {
		if entry == bitstream.Record {
			r.readModuleRecord(r.Fields)
			continue
		}
		switch r.Code {
		case blockAttrGroups, blockAttrLists:
			r.readAttrs()
		case blockTypes:
			r.readTypes()
		case blockConstants:
			r.readConstants()
		case blockMetadata:
			r.readMetadata()
		case blockSymbols:
			r.readSymbols(nil)
		case blockFunction:
			if r.require(len(r.bodies) > 0, "a body belongs to no function") {
				r.readBody(r.bodies[0])
				r.bodies = r.bodies[1:]
			}
		default:
			r.Skip()
		}
	}
	r.require(len(r.bodies) == 0, "a function's body is missing")
	for i, id := range r.initializers {
		if g := &r.m.Globals[i]; id != 0 {
			g.Init = r.valueAt(id - 1)
			r.require(r.m.TypeOf(nil, g.Init) == g.Elem, "a global's initialiser has the wrong type")
		}
	}
}

func (r *reader) readModuleRecord(fields []uint64) {
	switch r.Code {
	case moduleVersion:
		r.require(len(fields) == 1 && fields[0] == 1, "it is not of LLVM 3.7")
	case moduleTriple:
		r.m.Triple = text(fields)
	case moduleDataLayout:
		r.m.DataLayout = text(fields)
	case moduleGlobal:
		if r.atLeast(fields, 6) {
			r.readGlobal(fields)
		}
	case moduleFunction:
		if r.atLeast(fields, 8) {
			r.readFunction(fields)
		}
	}
}

func (r *reader) readGlobal(fields []uint64) {
	g := module.Global{
		Elem: r.typeAt(fields[0]), Constant: fields[1]&1 != 0, Space: module.AddrSpace(fields[1] >> 2),
		Linkage: module.Linkage(fields[3]), Align: decodeAlign(fields[4]), UnnamedAddr: len(fields) > 8 && fields[8] != 0,
	}
	if fields[1]&explicitGlobalType == 0 {
		g.Elem, g.Space = r.m.Elem(g.Elem), r.m.Space(g.Elem)
	}
	r.values = append(r.values, r.m.AddGlobal(g))
	r.initializers = append(r.initializers, fields[2])
}

func (r *reader) readFunction(fields []uint64) {
	sig := r.typeAt(fields[0])
	if r.m.Kind(sig) == module.PointerType {
		sig = r.m.Elem(sig)
	}
	r.require(r.m.Kind(sig) == module.FuncType, "a function's type is not a function type")
	f := r.m.AddFunc("", sig, r.attrsAt(fields[4]))
	f.Linkage, f.Align = module.Linkage(fields[3]), decodeAlign(fields[5])
	f.UnnamedAddr = len(fields) > 9 && fields[9] != 0
	r.values = append(r.values, f.Value)
	if fields[2] == 0 {
		r.bodies = append(r.bodies, f)
	}
}

func (r *reader) readAttrs() {
	for r.nextRecord() {
		switch {
		case r.Code == attrGroup && r.atLeast(r.Fields, 2):
			r.groups[r.Fields[0]] = r.readAttrGroup(uint32(r.Fields[1]), r.Fields[2:])
		case r.Code == attrList && r.require(len(r.Fields) <= maxGroups, "an attribute list is too long"):
			list := make([]module.AttrGroup, len(r.Fields))
			for i, id := range r.Fields {
				list[i] = r.groups[id]
			}
			r.attrs = append(r.attrs, r.m.Attrs(list...))
		}
	}
}

func (r *reader) readAttrGroup(slot uint32, fields []uint64) module.AttrGroup {
	g := module.AttrGroup{Slot: slot}
	takeText := func() string {
		end := slices.Index(fields, 0)
		if !r.require(end >= 0, "an attribute is truncated") {
			return ""
		}
		s := text(fields[:end])
		fields = fields[end+1:]
		return s
	}
	for len(fields) > 0 && r.atLeast(fields, 2) {
		form := fields[0]
		fields = fields[1:]
		switch form {
		case attrFlag:
			g.Flags |= 1 << fields[0]
			fields = fields[1:]
		case attrNumber:
			if !r.atLeast(fields, 2) {
				break
			}
			switch fields[0] {
			case attrAlign:
				g.Align = fields[1]
			case attrDereferenceable:
				g.Dereferenceable = fields[1]
			}
			fields = fields[2:]
		case attrKey:
			g.Strings = append(g.Strings, module.StringAttr{Key: takeText()})
		default:
			g.Strings = append(g.Strings, module.StringAttr{Key: takeText(), Value: takeText()})
		}
	}
	return g
}

func (r *reader) readTypes() {
	name := ""
	for r.nextRecord() {
		switch r.Code {
		case typeCount:
		case typeStructName:
			name = text(r.Fields)
		default:
			r.typeExtents = append(r.typeExtents, extent{})
			r.types = append(r.types, r.readType(name, r.Fields))
			name = ""
		}
	}
}

// typeParts returns the types that the type being read is made of.
func (r *reader) typeParts(ids []uint64) []module.Type {
	whole := &r.typeExtents[len(r.typeExtents)-1]
	parts := make([]module.Type, len(ids))
	for i, id := range ids {
		parts[i] = r.typeAt(id)
		whole.include(lookup(r, r.typeExtents, id, "a type"))
	}
	r.require(!whole.tooLarge(), "a type is too complex")
	return parts
}

func (r *reader) readType(name string, fields []uint64) module.Type {
	switch r.Code {
	case typeVoid:
		return module.Void
	case typeHalf:
		return module.Half
	case typeFloat:
		return module.Float
	case typeDouble:
		return module.Double
	case typeLabel:
		return module.Label
	case typeMetadata:
		return module.Metadata
	case typeOpaque:
		return r.m.OpaqueStruct(name)
	}
	if !r.atLeast(fields, 1) {
		return module.Void
	}
	switch r.Code {
	case typeInteger:
		r.require(fields[0] >= 1 && fields[0] <= 64, "an integer type is wider than 64 bits")
		return r.m.IntOfWidth(int(fields[0]))
	case typeStruct, typeNamedStruct:
		if fields[0] != 0 {
			return r.m.PackedStruct(name, r.typeParts(fields[1:])...)
		}
		return r.m.Struct(name, r.typeParts(fields[1:])...)
	}
	if !r.atLeast(fields, 2) {
		return module.Void
	}
	switch r.Code {
	case typePointer:
		return r.m.Pointer(r.typeParts(fields[:1])[0], module.AddrSpace(fields[1]))
	case typeArray:
		r.require(fields[0] < 1<<32, "an array type is too long")
		return r.m.Array(r.typeParts(fields[1:2])[0], int(fields[0]))
	case typeVector:
		elem := r.typeParts(fields[1:2])[0]
		r.require(fields[0] >= 1 && fields[0] < 1<<16 && r.m.Bits(elem) != 0, "a vector type is malformed")
		return r.m.Vector(elem, int(fields[0]))
	case typeFunction:
		parts := r.typeParts(fields[1:])
		return r.m.Signature(parts[0], parts[1:]...)
	}
	r.Fail("a type is not one of DXIL's")
	return module.Void
}

// readSymbols reads the names of globals or, if f is not nil, of f's values.
func (r *reader) readSymbols(f *module.Function) {
	for r.nextRecord() && r.atLeast(r.Fields, 1) {
		id, name := r.Fields[0], text(r.Fields[1:])
		var v module.Value
		if r.Code == symbolValue {
			v = r.valueAt(id)
		} else if f != nil && id < uint64(len(f.Blocks)) {
			v = module.MakeValue(module.BlockValue, int(id))
		}
		switch v.Kind() {
		case module.GlobalValue:
			r.m.Global(v).Name = name
		case module.FuncValue:
			if r.require(r.m.FuncNamed(name) == nil && r.m.Func(v).Name == "", "a function's name is given twice") {
				r.m.RenameFunc(r.m.Func(v), name)
			}
		case module.ArgValue, module.InstrValue, module.BlockValue:
			f.Names = append(f.Names, module.LocalName{Value: v, Name: name})
		}
	}
}
