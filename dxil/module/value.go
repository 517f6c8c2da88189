package module

import (
	"math"
	"slices"
)

// Value is an operand: a kind and an index into the table of that kind.
// Arguments, instructions and blocks are local to one function.
type Value uint32

// NoValue is the absent value.
const NoValue Value = 0

// ValueKind says which table a Value indexes.
type ValueKind uint8

// The kinds of value.
const (
	NoKind       ValueKind = iota
	ConstValue             // see Module.Const
	GlobalValue            // Module.Globals
	FuncValue              // Module.Funcs
	ArgValue               // the function's parameters
	InstrValue             // Function.Instrs
	BlockValue             // Function.Blocks
	LiteralValue           // the index is the number: extractvalue's and insertvalue's indices
	MetaValue              // the index is a Meta: an argument of llvm.dbg.*
)

const indexBits = 28

// MaxIndex is the highest index that a Value can hold.
const MaxIndex = 1<<indexBits - 1

// MakeValue returns the value of the given kind and index.
func MakeValue(kind ValueKind, index int) Value { return Value(kind)<<indexBits | Value(index) }

// Kind returns the table that v indexes.
func (v Value) Kind() ValueKind { return ValueKind(v >> indexBits) }

// Index returns v's place in its table.
func (v Value) Index() int { return int(v & MaxIndex) }

// IsConstant reports whether v is a constant or the address of a global or function.
func (v Value) IsConstant() bool { return v.Kind() >= ConstValue && v.Kind() <= FuncValue }

// TypeOf returns the type of v. For values that are not local, f may be nil.
func (m *Module) TypeOf(f *Function, v Value) Type {
	switch v.Kind() {
	case InstrValue:
		return f.Instrs[v.Index()].Type
	case ConstValue:
		return m.consts[v.Index()].Type
	case GlobalValue:
		return m.Globals[v.Index()].Type
	case FuncValue:
		return m.Funcs[v.Index()].Type
	case ArgValue:
		return m.Params(f.Sig)[v.Index()]
	case BlockValue:
		return Label
	case LiteralValue:
		return I32
	case MetaValue:
		return Metadata
	}
	return Void
}

// ConstKind is the form of a constant.
type ConstKind uint8

// The kinds of constant.
const (
	// ScalarConst is an integer or a float, zero included.
	ScalarConst ConstKind = iota
	UndefConst
	// NullConst is a null pointer or a zeroinitializer.
	NullConst
	// AggregateConst is an array, vector or struct; its operands are its elements.
	AggregateConst
	// ExprConst is a constant expression: a getelementptr, a cast or a binary
	// operation, with operands as the instruction has them.
	ExprConst
)

// Const describes a constant.
type Const struct {
	Kind ConstKind
	// Op and Flags are an ExprConst's.
	Op    Opcode
	Flags Flags
	Type  Type
	// Bits is a ScalarConst's bit pattern, zero-extended from its type's width.
	// It is zero for UndefConst and NullConst, and private to the module for the rest.
	Bits uint64
}

func (m *Module) addConst(hash uint32, c Const) Value {
	m.constIndex.add(hash, uint32(len(m.consts)))
	m.consts = append(m.consts, c)
	return MakeValue(ConstValue, len(m.consts)-1)
}

func (m *Module) internLeaf(c Const) Value {
	h := mix(uint32(c.Type)<<3|uint32(c.Kind), c.Bits)
	if id, ok := m.constIndex.find(h, func(id uint32) bool { return m.consts[id] == c }); ok {
		return MakeValue(ConstValue, int(id))
	}
	return m.addConst(h, c)
}

func (m *Module) internComposite(c Const, operands []Value) Value {
	h := hashList(uint32(c.Type)<<8|uint32(c.Op), operands)
	id, ok := m.constIndex.find(h, func(id uint32) bool {
		d := m.consts[id]
		d.Bits = 0
		return d == c && slices.Equal(m.ConstOperands(MakeValue(ConstValue, int(id))), operands)
	})
	if ok {
		return MakeValue(ConstValue, int(id))
	}
	s := store(&m.constLists, operands)
	c.Bits = uint64(s.first)<<32 | uint64(s.count)
	return m.addConst(h, c)
}

// ConstBits returns the integer or float of type t with the given bit pattern,
// cut to the type's width.
func (m *Module) ConstBits(t Type, bits uint64) Value {
	if width := m.types[t].size; width < 64 {
		bits &= 1<<width - 1
	}
	return m.internLeaf(Const{Type: t, Bits: bits})
}

// Int returns an integer constant of type t.
func (m *Module) Int(t Type, n int64) Value { return m.ConstBits(t, uint64(n)) }

// I32 returns an i32 constant.
func (m *Module) I32(n uint32) Value { return m.internLeaf(Const{Type: I32, Bits: uint64(n)}) }

// I8 returns an i8 constant.
func (m *Module) I8(n uint8) Value { return m.internLeaf(Const{Type: I8, Bits: uint64(n)}) }

// Bool returns an i1 constant.
func (m *Module) Bool(b bool) Value {
	if b {
		return m.ConstBits(I1, 1)
	}
	return m.ConstBits(I1, 0)
}

// F32 returns a float constant.
func (m *Module) F32(x float32) Value { return m.ConstBits(Float, uint64(math.Float32bits(x))) }

// Undef returns the undefined value of type t.
func (m *Module) Undef(t Type) Value { return m.internLeaf(Const{Kind: UndefConst, Type: t}) }

// Zero returns the value of type t whose bits are all zero.
func (m *Module) Zero(t Type) Value {
	if m.Bits(t) != 0 {
		return m.ConstBits(t, 0)
	}
	return m.internLeaf(Const{Kind: NullConst, Type: t})
}

// Aggregate returns an array, vector or struct of constants. As in LLVM, one
// that is all zero is a NullConst and one that is all undefined an UndefConst.
func (m *Module) Aggregate(t Type, elems ...Value) Value {
	zero, undef := true, true
	for _, e := range elems {
		zero, undef = zero && m.IsZero(e), undef && m.IsUndef(e)
	}
	switch {
	case zero:
		return m.Zero(t)
	case undef:
		return m.Undef(t)
	}
	return m.internComposite(Const{Kind: AggregateConst, Type: t}, elems)
}

// ConstExpr returns a constant expression whose result has type t.
func (m *Module) ConstExpr(op Opcode, flags Flags, t Type, operands ...Value) Value {
	return m.internComposite(Const{Kind: ExprConst, Op: op, Flags: flags, Type: t}, operands)
}

// NumConsts returns one more than the highest index of a ConstValue. A
// constant's operands have lower indices than the constant.
func (m *Module) NumConsts() int { return len(m.consts) }

// Const describes v, which must be a ConstValue.
func (m *Module) Const(v Value) Const { return m.consts[v.Index()] }

// ConstOperands returns the elements of an AggregateConst or the operands of an
// ExprConst, and nil for any other value.
func (m *Module) ConstOperands(v Value) []Value {
	if v.Kind() != ConstValue || m.consts[v.Index()].Kind < AggregateConst {
		return nil
	}
	bits := m.consts[v.Index()].Bits
	return load(m.constLists, span{uint32(bits >> 32), uint32(bits)})
}

// Uint returns the zero-extended bit pattern of v, if it is a ScalarConst.
func (m *Module) Uint(v Value) (uint64, bool) {
	if v.Kind() != ConstValue || m.consts[v.Index()].Kind != ScalarConst {
		return 0, false
	}
	return m.consts[v.Index()].Bits, true
}

// Signed is like Uint, but extends the sign.
func (m *Module) Signed(v Value) (int64, bool) {
	bits, ok := m.Uint(v)
	if !ok {
		return 0, false
	}
	shift := 64 - min(m.Bits(m.Const(v).Type), 64)
	return int64(bits) << shift >> shift, true
}

// UintAt returns the bit pattern of element i of a constant aggregate of
// scalars, which may be a zeroinitializer.
func (m *Module) UintAt(v Value, i int) (uint64, bool) {
	if v.Kind() != ConstValue {
		return 0, false
	}
	switch c := m.Const(v); {
	case i < 0 || i >= m.Len(c.Type):
	case c.Kind == NullConst:
		return 0, true
	case c.Kind == AggregateConst:
		return m.Uint(m.ConstOperands(v)[i])
	}
	return 0, false
}

// IsUndef reports whether v is the undefined value.
func (m *Module) IsUndef(v Value) bool {
	return v.Kind() == ConstValue && m.consts[v.Index()].Kind == UndefConst
}

// IsZero reports whether v is a constant whose bits are all zero.
func (m *Module) IsZero(v Value) bool {
	if v.Kind() != ConstValue {
		return false
	}
	c := &m.consts[v.Index()]
	return c.Kind == NullConst || c.Kind == ScalarConst && c.Bits == 0
}
