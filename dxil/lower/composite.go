package lower

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
)

// A composite has no single lowered form. Its scalars, or leaves, are numbered
// in order, and each is read where it is needed from whatever holds it: a
// Construct's operands, a list of values, memory, an LLVM vector, or the struct
// that an operation returned.

// leafStarts returns the number of the first leaf of each of a struct's fields,
// and last the number of its leaves.
func (l *lowerer) leafStarts(t *ir.Type) []int {
	starts, ok := l.leafTables[t]
	if !ok {
		starts = make([]int, len(t.Fields)+1)
		for i, field := range t.Fields {
			starts[i+1] = starts[i] + l.leavesIn(field.Type)
		}
		if l.leafTables == nil {
			l.leafTables = map[*ir.Type][]int{}
		}
		l.leafTables[t] = starts
	}
	return starts
}

func (l *lowerer) leavesIn(t *ir.Type) int {
	switch {
	case t.Kind == ir.KindStruct:
		return l.leafStarts(t)[len(t.Fields)]
	case t.IsComposite():
		return int(t.Len) * l.leavesIn(t.Elem)
	}
	return 1
}

// leafOf follows a chain of extracts to the composite at its root, and returns
// the number of v's first leaf in it.
func (l *lowerer) leafOf(v *ir.Value) (root *ir.Value, leaf int) {
	for ; v.Op == ir.OpExtract; v = v.Args[0] {
		if t := v.Args[0].Type; t.Kind == ir.KindStruct {
			leaf += l.leafStarts(t)[v.Imm]
		} else {
			leaf += int(v.Imm) * l.leavesIn(t.Elem)
		}
	}
	return v, leaf
}

// partHolding returns which part of t holds a leaf, and the leaf's number in that part.
func (l *lowerer) partHolding(t *ir.Type, leaf int) (part, rest int) {
	if t.Kind != ir.KindStruct {
		size := l.leavesIn(t.Elem)
		return leaf / size, leaf % size
	}
	starts := l.leafStarts(t)
	next, _ := slices.BinarySearch(starts, leaf+1)
	return next - 1, leaf - starts[next-1]
}

func (l *lowerer) leafType(t *ir.Type, leaf int) *ir.Type {
	for t.IsComposite() {
		var part int
		part, leaf = l.partHolding(t, leaf)
		t = t.Part(part)
	}
	return t
}

// defineLeaves makes a list of values the lowered form of the composite v.
// Those that are never extracted may be NoValue.
func (f *funcLowerer) defineLeaves(v *ir.Value, leaves ...module.Value) {
	if !v.Type.IsComposite() {
		f.set(v, leaves[0])
		return
	}
	f.set(v, module.MakeValue(module.LiteralValue, len(f.leaves)))
	f.leaves = append(f.leaves, leaves...)
}

// defineResult makes the struct that an operation returned the lowered form of
// v, which may also be a scalar: the struct's first.
func (f *funcLowerer) defineResult(v *ir.Value, result module.Value) {
	if !v.Type.IsComposite() {
		result = f.resultField(result, 0, v.Type)
	}
	f.set(v, result)
}

// isRead reports whether leaf i of v is needed.
func (f *funcLowerer) isRead(v *ir.Value, i int) bool {
	return i >= trackedLeaves || !v.Type.IsComposite() || f.info[v.ID].components>>i&1 != 0
}

// component returns component i of a scalar or vector operand. It is NoValue
// past the last one and for an absent operand.
func (f *funcLowerer) component(v *ir.Value, i int) module.Value {
	switch {
	case i >= v.Type.Parts() || v.IsUndef():
		return module.NoValue
	case !v.Type.IsComposite():
		return f.value(v)
	case v.Op == ir.OpConstruct:
		return f.value(v.Args[i])
	}
	root, first := f.leafOf(v)
	return f.extract(root, first+i)
}

// extract reads a leaf of root.
func (f *funcLowerer) extract(root *ir.Value, leaf int) module.Value {
	for root.Op == ir.OpConstruct {
		part, rest := f.partHolding(root.Type, leaf)
		if root = root.Args[part]; !root.Type.IsComposite() {
			return f.value(root)
		}
		root, leaf = f.leafOf(root)
		leaf += rest
	}
	t, holder := f.leafType(root.Type, leaf), f.info[root.ID].lowered
	switch {
	case root.IsConst() && t.IsScalar():
		return f.m.ConstBits(scalarType(t), root.Imm)
	case holder == module.NoValue:
		return f.m.Undef(f.typeOf(t))
	case holder.Kind() == module.LiteralValue:
		return f.leaves[holder.Index()+leaf]
	}
	switch held := f.b.TypeOf(holder); f.m.Kind(held) {
	case module.PointerType:
		return f.loadScalar(f.resolve(f.leafAddress(address{base: holder, t: root.Type, form: libraryForm, rowMajor: f.isRowMajor(root)}, leaf)), t)
	case module.VectorType:
		return f.fromStored(f.b.ExtractElement(holder, f.m.I32(uint32(leaf))), t)
	}
	if isStatusLeaf(root, leaf) {
		// The validator lets only CheckAccessFullyMapped read the status itself.
		return f.b.Cast(module.ZExt, f.fullyMapped(holder), module.I32)
	}
	return f.resultField(holder, leaf, t)
}

// resultField reads scalar i, of type t, from an operation's result. A result
// of 32-bit words gives two of them for each 64-bit scalar.
func (f *funcLowerer) resultField(result module.Value, i int, t *ir.Type) module.Value {
	if t.Bits != 64 || f.m.Member(f.b.TypeOf(result), 0) != module.I32 {
		return f.fromStored(f.b.ExtractValue(result, i), t)
	}
	return f.joinWords(f.b.ExtractValue(result, 2*i), f.b.ExtractValue(result, 2*i+1), t)
}

// fromStored converts what memory or a resource holds to the scalar type t.
func (f *funcLowerer) fromStored(x module.Value, t *ir.Type) module.Value {
	switch {
	case f.b.TypeOf(x) != module.I32:
		return x
	case t.Kind == ir.KindBool:
		return f.b.Cmp(module.INE, 0, x, f.m.I32(0))
	case t.Kind == ir.KindFloat:
		if x = f.b.Cast(module.BitCast, x, module.Float); t.Bits == 16 {
			return f.b.Cast(module.FPTrunc, x, module.Half)
		}
	case t.Bits == 16:
		return f.b.Cast(module.Trunc, x, module.I16)
	}
	return x
}

// toStored widens a Bool, and leaves any other value as it is.
func (f *funcLowerer) toStored(x module.Value) module.Value {
	if f.b.TypeOf(x) != module.I1 {
		return x
	}
	if f.m.IsUndef(x) {
		return f.m.Undef(module.I32)
	}
	if bit, ok := f.m.Uint(x); ok {
		return f.m.I32(uint32(bit))
	}
	return f.b.Cast(module.ZExt, x, module.I32)
}

func (f *funcLowerer) joinWords(low, high module.Value, t *ir.Type) module.Value {
	if t.Kind == ir.KindFloat {
		return f.call(op.MakeDouble, module.Double, low, high)
	}
	high = f.b.Binary(module.Shl, 0, f.b.Cast(module.ZExt, high, module.I64), f.m.Int(module.I64, 32))
	return f.b.Binary(module.Or, 0, high, f.b.Cast(module.ZExt, low, module.I64))
}

func (f *funcLowerer) splitWords(x module.Value) (low, high module.Value) {
	if bits, ok := f.m.Uint(x); ok && f.b.TypeOf(x) == module.I64 {
		return f.m.I32(uint32(bits)), f.m.I32(uint32(bits >> 32))
	}
	if f.b.TypeOf(x) == module.Double {
		words := f.call(op.SplitDouble, module.Double, x)
		return f.b.ExtractValue(words, 0), f.b.ExtractValue(words, 1)
	}
	low = f.b.Cast(module.Trunc, x, module.I32)
	return low, f.b.Cast(module.Trunc, f.b.Binary(module.LShr, 0, x, f.m.Int(module.I64, 32)), module.I32)
}

// isChecked reports whether v is the Checked pair of a resource access.
func isChecked(v *ir.Value) bool {
	return v.Type.Kind == ir.KindStruct && (v.Op == ir.OpLoadRaw || v.Op == ir.OpLoadTexel || v.Op.IsShaderOp())
}

// loadedType returns the scalar or vector that a resource access reads.
func loadedType(v *ir.Value) *ir.Type {
	if isChecked(v) {
		return v.Type.Part(0)
	}
	return v.Type
}

func isStatusLeaf(root *ir.Value, leaf int) bool {
	return isChecked(root) && leaf == root.Type.Part(0).Leaves()
}

// isStatus reports whether v is the status of a Checked pair.
func isStatus(v *ir.Value) bool { return v.Op == ir.OpExtract && isChecked(v.Args[0]) && v.Imm == 1 }

func (f *funcLowerer) fullyMapped(result module.Value) module.Value {
	const statusField = 4
	return f.call(op.CheckAccessFullyMapped, module.I32, f.b.ExtractValue(result, statusField))
}

// checkAccess tests a status. One that has been through a phi or memory is
// already the result of the test.
func (f *funcLowerer) checkAccess(status *ir.Value) module.Value {
	if !isStatus(status) {
		return f.b.Cmp(module.INE, 0, f.defined(status), f.m.I32(0))
	}
	pair := status.Args[0]
	if holder := f.info[pair.ID].lowered; holder.Kind() == module.InstrValue {
		return f.fullyMapped(holder)
	}
	return f.b.Cmp(module.INE, 0, f.orZero(f.extract(f.leafOf(status))), f.m.I32(0))
}
