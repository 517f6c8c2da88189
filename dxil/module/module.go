// Package module holds an LLVM 3.7 module, the form that DXIL takes, in a few
// flat tables. The same value is built by the compiler, read from any
// compiler's bitcode, analysed, interpreted and written.
//
// Invariants:
//   - Types, constants, attribute lists and metadata that is not distinct are
//     interned, so two are equal exactly when their ids are. Named structs are
//     interned by name.
//   - Nothing is ever removed. The writer writes every global, function and
//     named metadata list, and only those types, constants and nodes that they
//     reach.
//   - A function's instructions are stored in layout order, and its blocks are
//     consecutive ranges of them.
//   - Slices that accessors return alias the module and must not be changed,
//     unless the accessor says otherwise.
//
// A module may be read from many goroutines, provided that none calls a method
// that interns or adds.
package module

// The target triple and the data layouts of DXIL.
const (
	Triple = "dxil-ms-dx"
	// LayoutMinPrecision stores 16-bit types in 32 bits.
	LayoutMinPrecision = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
	// LayoutNative16 goes with -enable-16bit-types.
	LayoutNative16 = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
)

// Module is one DXIL program or library. Make one with New.
type Module struct {
	Triple     string
	DataLayout string
	Globals    []Global
	Funcs      []*Function
	// Named is the named metadata, in the order in which it is written.
	Named []NamedMeta

	types     []typeInfo
	typeLists []Type
	typeIndex index

	consts     []Const
	constLists []Value
	constIndex index

	nodes     []node
	strings   []string
	metaLists []Meta
	fields    []uint64
	metaIndex index
	kinds     []string

	attrs     [][]AttrGroup
	attrIndex index
	funcIndex index
	spare     []Function
}

// New returns an empty DXIL module with the minimum-precision data layout.
func New() *Module {
	m := &Module{
		Triple:     Triple,
		DataLayout: LayoutMinPrecision,
		types:      make([]typeInfo, len(basicTypes), 48),
		typeLists:  make([]Type, 0, 128),
		consts:     make([]Const, 0, 64),
		nodes:      make([]node, 1, 128),
		metaLists:  make([]Meta, 0, 256),
	}
	copy(m.types, basicTypes[:])
	return m
}

// Linkage says who can see a global or a function. The values are bitcode's.
type Linkage uint8

// The linkages that DXIL modules use.
const (
	External    Linkage = 0
	Appending   Linkage = 2
	Internal    Linkage = 3
	Private     Linkage = 9
	Weak        Linkage = 16
	WeakODR     Linkage = 17
	LinkOnce    Linkage = 18
	LinkOnceODR Linkage = 19
)

// AddrSpace is the memory that a pointer points into.
type AddrSpace uint8

// The address spaces of DXIL.
const (
	SpaceDefault     AddrSpace = 0
	SpaceDevice      AddrSpace = 1
	SpaceCBuffer     AddrSpace = 2
	SpaceGroupShared AddrSpace = 3
	SpaceNodeRecord  AddrSpace = 6
)

// Global is a global variable.
type Global struct {
	Name string
	// Elem is the type of the contents. Type, the pointer to it, is set by AddGlobal.
	Elem, Type Type
	// Init is the initialiser, or NoValue for a declaration.
	Init Value
	// Align is in bytes; zero leaves it to the data layout.
	Align       uint32
	Space       AddrSpace
	Linkage     Linkage
	Constant    bool
	UnnamedAddr bool
}

// AddGlobal adds a variable and returns its address.
func (m *Module) AddGlobal(g Global) Value {
	g.Type = m.Pointer(g.Elem, g.Space)
	m.Globals = append(m.Globals, g)
	return MakeValue(GlobalValue, len(m.Globals)-1)
}

// Global returns the variable that v is, or nil. The caller may change it.
func (m *Module) Global(v Value) *Global {
	if v.Kind() != GlobalValue {
		return nil
	}
	return &m.Globals[v.Index()]
}

// AddFunc adds an external function of the function type sig, without a body.
func (m *Module) AddFunc(name string, sig Type, attrs Attrs) *Function {
	if len(m.spare) == 0 {
		m.spare = make([]Function, max(4, min(len(m.Funcs), 64)))
	}
	f := &m.spare[0]
	m.spare = m.spare[1:]
	f.Value = MakeValue(FuncValue, len(m.Funcs))
	f.Sig, f.Type, f.Attrs = sig, m.Pointer(sig, SpaceDefault), attrs
	m.Funcs = append(m.Funcs, f)
	m.RenameFunc(f, name)
	return f
}

// RenameFunc changes f's name and keeps FuncNamed right.
func (m *Module) RenameFunc(f *Function, name string) {
	f.Name = name
	if name != "" {
		m.funcIndex.add(hashString(0, name), uint32(f.Value.Index()))
	}
}

// Func returns the function that v is, or nil.
func (m *Module) Func(v Value) *Function {
	if v.Kind() != FuncValue {
		return nil
	}
	return m.Funcs[v.Index()]
}

// FuncNamed returns the function with the given name, or nil.
func (m *Module) FuncNamed(name string) *Function {
	id, ok := m.funcIndex.find(hashString(0, name), func(id uint32) bool { return m.Funcs[id].Name == name })
	if !ok {
		return nil
	}
	return m.Funcs[id]
}
