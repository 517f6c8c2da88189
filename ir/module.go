package ir

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// Module is one shader or library.
type Module struct {
	Target target.Target
	// Shader is the interface to the host. [OpHandle] indexes its resources.
	Shader  *abi.Shader
	Types   Types
	Funcs   []*Func
	Globals []*Global
	// Constructors initialise the statics that have no constant value. Entry
	// wrappers call them; a library also lists them for its linker.
	Constructors []*Func
	// UsesPrecise is set once any value is precise.
	UsesPrecise bool

	sites     []Site
	constants constants
	values    []Value
	operands  []*Value
	allocated int
}

// Linkage says who may call a function.
type Linkage uint8

// The linkages. All but Internal make a function a root of the module.
const (
	Internal      Linkage = iota
	EntryPoint            // an entry wrapper
	PatchConstant         // the wrapper of a hull shader's patch constant function
	Exported              // a library's function
	External              // declared here and defined in another library
)

// Func is a function.
type Func struct {
	// Name is the name in the source. Symbol is the name in DXIL (dxc's mangling,
	// where it mangles), and LLVMName the one in LLVM IR.
	Name, Symbol, LLVMName string
	Pos                    source.Pos
	// Index is the function's place in Module.Funcs.
	Index   int
	Linkage Linkage
	// NoInline keeps calls to the function in a library.
	NoInline bool
	// Entry is the shader that an EntryPoint or PatchConstant function belongs to.
	Entry  *abi.Entry
	Params []*Value
	// ParamNames parallels Params.
	ParamNames []string
	// RowMajor parallels the Params of a function that another library may define
	// or call. It marks matrices that are declared so, as Field.RowMajor does.
	RowMajor []bool
	Result   *Type
	Body     Block
	// NumValues bounds the IDs of the function's values.
	NumValues int32
}

// Global is a static or groupshared variable.
type Global struct {
	Name  string
	Pos   source.Pos
	Index int // in Module.Globals
	Type  *Type
	Space Space // SpacePrivate or SpaceShared
	// Init has the bits of every scalar of the initial value, in order. Without
	// it a static starts as zero and groupshared memory is undefined.
	Init []uint64
	// ReadOnly says that nothing stores to the variable.
	ReadOnly bool
}

// SiteID names an inlined call. Zero is none.
type SiteID uint32

// Site is one inlined call.
type Site struct {
	Callee *Func
	Pos    source.Pos // of the call
	Parent SiteID     // the call that this one was itself inlined through
}

// AddSite records an inlined call.
func (m *Module) AddSite(s Site) SiteID {
	m.sites = append(m.sites, s)
	return SiteID(len(m.sites))
}

// Site returns the call that id, which is not zero, names.
func (m *Module) Site(id SiteID) Site { return m.sites[id-1] }

// NewFunc adds a function with no parameters and an empty body.
func (m *Module) NewFunc(name string, result *Type, pos source.Pos) *Func {
	f := &Func{Name: name, Symbol: name, LLVMName: name, Pos: pos, Index: len(m.Funcs), Result: result, NumValues: 1}
	m.Funcs = append(m.Funcs, f)
	return f
}

// AddParam adds a parameter to f. One passed by reference has a pointer type.
func (m *Module) AddParam(f *Func, name string, t *Type) *Value {
	p := m.NewValue(f, OpParam, t)
	p.Imm, p.Pos = uint64(len(f.Params)), f.Pos
	f.Params, f.ParamNames = append(f.Params, p), append(f.ParamNames, name)
	return p
}

// NewGlobal adds a variable.
func (m *Module) NewGlobal(name string, t *Type, space Space, pos source.Pos) *Global {
	g := &Global{Name: name, Pos: pos, Index: len(m.Globals), Type: t, Space: space}
	m.Globals = append(m.Globals, g)
	return g
}

// NewValue makes a value of f that is in no block yet. It copies args.
func (m *Module) NewValue(f *Func, op Op, t *Type, args ...*Value) *Value {
	v := m.alloc()
	v.Op, v.Type, v.ID = op, t, f.NumValues
	f.NumValues++
	if len(args) > 0 {
		v.Args = m.Operands(len(args))
		copy(v.Args, args)
	}
	return v
}

// chunkSize grows with the module, so that a small shader touches few pages.
func (m *Module) chunkSize() int { return min(112+m.allocated/2, 4096) }

func (m *Module) alloc() *Value {
	if len(m.values) == 0 {
		m.values = make([]Value, m.chunkSize())
		m.allocated += len(m.values)
	}
	v := &m.values[0]
	m.values = m.values[1:]
	return v
}

// Operands returns room for n operands. Appending to it does not overwrite others.
func (m *Module) Operands(n int) []*Value {
	if n > len(m.operands) {
		m.operands = make([]*Value, max(n, 2*m.chunkSize()))
	}
	args := m.operands[:n:n]
	m.operands = m.operands[n:]
	return args
}
