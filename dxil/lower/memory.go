package lower

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// address is a place in memory that is worked out step by step, and then costs
// at most one getelementptr.
type address struct {
	base    module.Value
	indices []module.Value
	// t is the type at the address. For a matrix's row it is the matrix.
	t    *ir.Type
	form form
	// Within a flattened array, the element's index is scaled + offset, where
	// scaled may be NoValue.
	inArray bool
	scaled  module.Value
	offset  uint32
	// isRow is set at a matrix's row, whose components are a stride apart.
	isRow bool
	// rowMajor is set within a field whose matrices are stored by rows.
	rowMajor    bool
	outOfBounds bool
}

// addressOf returns where a pointer points.
func (f *funcLowerer) addressOf(ptr *ir.Value) address {
	switch {
	case f.info[ptr.ID].lowered != module.NoValue || ptr.Op != ir.OpField && ptr.Op != ir.OpIndex:
		return address{base: f.value(ptr), t: ptr.Type.Elem, form: f.formOf(ptr.Type.Space), rowMajor: f.isRowMajor(ptr)}
	case ptr.Op == ir.OpField:
		return f.field(f.addressOf(ptr.Args[0]), int(ptr.Imm))
	}
	return f.element(f.addressOf(ptr.Args[0]), f.defined(ptr.Args[1]))
}

// step appends a getelementptr index, without changing the address that a was copied from.
func (a *address) step(index module.Value) { a.indices = append(slices.Clip(a.indices), index) }

// closeArray turns the position in a flattened array into an index.
func (f *funcLowerer) closeArray(a address) address {
	if a.inArray {
		index := f.m.I32(a.offset)
		if a.scaled != module.NoValue {
			index = f.add(a.scaled, a.offset)
		}
		a.step(index)
		a.inArray, a.scaled, a.offset = false, module.NoValue, 0
	}
	return a
}

func (f *funcLowerer) field(a address, i int) address {
	a = f.closeArray(a)
	a.step(f.m.I32(uint32(i)))
	a.t, a.rowMajor = a.t.Fields[i].Type, a.t.Fields[i].RowMajor
	return a
}

// element steps to an array's element, a vector's component or a matrix's row.
func (f *funcLowerer) element(a address, index module.Value) address {
	t := a.t
	if t.Kind == ir.KindMatrix {
		return f.matrixStep(a, index)
	}
	if !isFlattened(t, a.form) {
		a = f.closeArray(a)
	}
	_, stride := flatten(t.Elem, a.form)
	a.t = t.Elem
	return f.advance(a, index, stride, int(t.Len))
}

// matrixStep steps to a row of a matrix, or from there to a component.
func (f *funcLowerer) matrixStep(a address, index module.Value) address {
	t := a.t
	rows, cols := t.Rows(), int(t.Cols)
	rowStride, colStride := 1, rows
	if a.rowMajor {
		rowStride, colStride = cols, 1
	}
	if a.isRow {
		a.t, a.isRow = t.Elem, false
		return f.advance(a, index, colStride, cols)
	}
	if a.form == libraryForm && !a.outOfBounds {
		// As dxc does, treat the matrix's struct as an array of its components.
		flat := f.m.Array(f.memoryType(t.Elem, a.form), int(t.Len))
		a = address{base: f.bitcast(f.resolve(a), f.m.Pointer(flat, module.SpaceDefault)), t: t, form: a.form, rowMajor: a.rowMajor}
	}
	a.isRow = true
	return f.advance(a, index, rowStride, rows)
}

// advance moves on by index strides within an array, where index should be below count.
func (f *funcLowerer) advance(a address, index module.Value, stride, count int) address {
	a.inArray = true
	if n, ok := f.m.Uint(index); ok {
		a.offset += uint32(n) * uint32(stride)
		a.outOfBounds = a.outOfBounds || n >= uint64(count)
		return a
	}
	if stride != 1 {
		index = f.b.Binary(module.Mul, 0, index, f.m.I32(uint32(stride)))
	}
	if a.scaled != module.NoValue {
		index = f.b.Binary(module.Add, 0, a.scaled, index)
	}
	a.scaled = index
	return a
}

// parts returns the number of fields, elements or components at a.
func (a *address) parts() int {
	if a.isRow {
		return int(a.t.Cols)
	}
	return a.t.Parts()
}

// part steps to field, element or component i. A matrix's count along its rows.
func (f *funcLowerer) part(a address, i int) address {
	switch {
	case a.t.Kind == ir.KindStruct:
		return f.field(a, i)
	case a.t.Kind != ir.KindMatrix || a.isRow:
		return f.element(a, f.m.I32(uint32(i)))
	}
	t, cols := a.t, int(a.t.Cols)
	if a.form == plainForm {
		return f.element(f.element(a, f.m.I32(uint32(i/cols))), f.m.I32(uint32(i%cols)))
	}
	a = f.closeArray(a)
	stored := storedIndex(t, i, a.rowMajor)
	for _, index := range [...]int{0, stored / cols, stored % cols} {
		a.step(f.m.I32(uint32(index)))
	}
	a.t = t.Elem
	return a
}

func (f *funcLowerer) leafAddress(a address, leaf int) address {
	for a.t.IsComposite() {
		var i int
		i, leaf = f.partHolding(a.t, leaf)
		a = f.part(a, i)
	}
	return a
}

// resolve returns a pointer to a. It is NoValue if a constant index is out of
// bounds, which the validator refuses: such a load gives zero and such a store
// is dropped.
func (f *funcLowerer) resolve(a address) module.Value {
	if a.outOfBounds {
		return module.NoValue
	}
	if a = f.closeArray(a); len(a.indices) == 0 {
		return a.base
	}
	return f.gep(a.base, append(append(make([]module.Value, 0, 8), f.m.I32(0)), a.indices...)...)
}

// reference returns a pointer to part of a variable, for a call or an operation.
func (f *funcLowerer) reference(ptr *ir.Value) module.Value {
	if lowered := f.resolve(f.addressOf(ptr)); lowered != module.NoValue {
		return lowered
	}
	f.errorf("the index is out of bounds")
	return f.m.Undef(f.typeOf(ptr.Type))
}

func (f *funcLowerer) gep(base module.Value, indices ...module.Value) module.Value {
	if slices.ContainsFunc(indices, func(v module.Value) bool { return !v.IsConstant() }) {
		// Not inbounds: Direct3D defines what an index out of range does.
		return f.b.GEP(0, base, indices...)
	}
	if !base.IsConstant() {
		return f.b.GEP(module.InBounds, base, indices...)
	}
	t, _ := f.m.GEPType(f.b.TypeOf(base), indices)
	return f.m.ConstExpr(module.GEP, module.InBounds, t, append(append(make([]module.Value, 0, 8), base), indices...)...)
}

func (f *funcLowerer) alloca(t *ir.Type) module.Value {
	stored := f.memoryType(t, f.formOf(ir.SpaceFunction))
	return f.b.Alloca(stored, f.alignOf(stored))
}

// isVector reports whether a holds an LLVM vector.
func (a *address) isVector() bool { return a.t.Kind == ir.KindVector && a.form == libraryForm }

func (f *funcLowerer) loadFrom(ptr module.Value) module.Value {
	return f.b.Load(ptr, f.alignOf(f.m.Elem(f.b.TypeOf(ptr))))
}

func (f *funcLowerer) storeTo(ptr, x module.Value) {
	if ptr != module.NoValue && !f.m.IsUndef(x) {
		f.b.Store(ptr, x, f.alignOf(f.b.TypeOf(x)))
	}
}

func (f *funcLowerer) loadScalar(ptr module.Value, t *ir.Type) module.Value {
	if ptr == module.NoValue {
		return f.m.Zero(f.typeOf(t))
	}
	f.checkMergeable(t)
	return f.fromStored(f.loadFrom(ptr), t)
}

func (f *funcLowerer) load(v *ir.Value) {
	switch a := f.addressOf(v.Args[0]); {
	case !v.Type.IsComposite():
		f.set(v, f.loadScalar(f.resolve(a), v.Type))
	case a.isVector() && !a.outOfBounds:
		f.set(v, f.loadFrom(f.resolve(a)))
	default:
		f.defineLeaves(v, f.loadLeaves(make([]module.Value, 0, 4), a, v)...)
	}
}

// loadLeaves appends the leaves at a that the load v needs.
func (f *funcLowerer) loadLeaves(leaves []module.Value, a address, v *ir.Value) []module.Value {
	switch {
	case a.t.IsComposite():
		for i := range a.parts() {
			leaves = f.loadLeaves(leaves, f.part(a, i), v)
		}
		return leaves
	case f.isRead(v, len(leaves)):
		return append(leaves, f.loadScalar(f.resolve(a), a.t.Value()))
	}
	return append(leaves, module.NoValue)
}

// store writes x, of any type, to a.
func (f *funcLowerer) store(a address, x *ir.Value) {
	if !x.Type.IsComposite() {
		f.storeScalar(a, f.value(x))
		return
	}
	root, leaf := f.leafOf(x)
	f.storeLeaves(a, root, leaf)
}

func (f *funcLowerer) storeScalar(a address, x module.Value) {
	if !f.m.IsUndef(x) {
		f.storeTo(f.resolve(a), f.toStored(x))
	}
}

// storeLeaves writes leaves of root to a, from the given one on, and returns the next.
func (f *funcLowerer) storeLeaves(a address, root *ir.Value, leaf int) int {
	switch {
	case !a.t.IsComposite():
		f.storeScalar(a, f.extract(root, leaf))
		return leaf + 1
	case a.isVector():
		f.storeTo(f.resolve(a), f.vector(f.memoryType(a.t, a.form), root, leaf))
		return leaf + int(a.t.Len)
	}
	for i := range a.parts() {
		leaf = f.storeLeaves(f.part(a, i), root, leaf)
	}
	return leaf
}

// copyMemory copies a value between places that may store it differently.
func (f *funcLowerer) copyMemory(to, from address) {
	if !to.t.IsComposite() {
		if source := f.resolve(from); source != module.NoValue {
			f.storeTo(f.resolve(to), f.loadFrom(source))
		}
		return
	}
	for i := range from.parts() {
		f.copyMemory(f.part(to, i), f.part(from, i))
	}
}

// vector builds an LLVM vector of type t from leaves of root.
func (f *funcLowerer) vector(t module.Type, root *ir.Value, first int) module.Value {
	if held := f.info[root.ID].lowered; held != module.NoValue && f.b.TypeOf(held) == t {
		return held
	}
	components := make([]module.Value, 2*f.m.Len(t))
	components, constants := components[:f.m.Len(t)], components[f.m.Len(t):]
	for i := range components {
		if components[i] = f.extract(root, first+i); f.m.Elem(t) != module.I1 {
			components[i] = f.toStored(components[i])
		}
		if constants[i] = components[i]; !constants[i].IsConstant() {
			constants[i] = f.m.Undef(f.m.Elem(t))
		}
	}
	vector := f.m.Aggregate(t, constants...)
	for i, x := range components {
		if !x.IsConstant() {
			vector = f.b.InsertElement(vector, x, f.m.I32(uint32(i)))
		}
	}
	return vector
}

var atomicOps = [...]module.AtomicOp{
	ir.AtomicAdd: module.AtomicAdd, ir.AtomicAnd: module.AtomicAnd, ir.AtomicOr: module.AtomicOr, ir.AtomicXor: module.AtomicXor,
	ir.AtomicSMin: module.AtomicMin, ir.AtomicSMax: module.AtomicMax, ir.AtomicUMin: module.AtomicUMin, ir.AtomicUMax: module.AtomicUMax,
	ir.AtomicExchange: module.AtomicXchg,
}

// atomic lowers an atomic operation on groupshared memory or a node record.
func (f *funcLowerer) atomic(v *ir.Value) module.Value {
	space, t := v.Args[0].Type.Space, f.atomicType(v.Args[1].Type)
	if f.addrSpace(space) == module.SpaceDefault {
		f.errorf("the destination of an atomic operation must be groupshared, a UAV or a node record")
	}
	ptr := f.resolve(f.addressOf(v.Args[0]))
	if ptr == module.NoValue {
		return f.m.Zero(scalarType(v.Type))
	}
	ptr = f.bitcast(ptr, f.m.Pointer(t, f.addrSpace(space)))
	x := f.bitcast(f.defined(v.Args[1]), t)
	var old module.Value
	if kind := ir.AtomicOp(v.Imm); kind != ir.AtomicCompareExchange {
		old = f.b.AtomicRMW(atomicOps[kind], ptr, x)
	} else if old = f.b.CmpXchg(ptr, f.bitcast(f.defined(v.Args[2]), t), x); f.info[v.ID].used {
		old = f.b.ExtractValue(old, 0)
	}
	return f.atomicResult(v, old)
}
