package module

import (
	"cmp"
	"slices"
)

// Builder writes the body of a function from top to bottom. It folds nothing
// and checks nothing.
//
//	b := module.NewBuilder(m, f) // the entry block is open
//	done := b.NewBlock()
//	b.Br(done)
//	b.Start(done)
//	b.Ret(module.NoValue)
//	b.Finish()
type Builder struct {
	M *Module
	F *Function
	// Pos and Location are given to each new instruction.
	Pos      uint32
	Location Location

	placed  []int32 // for each block of NewBlock, its index in F.Blocks
	current Value
}

// NewBuilder gives f an empty body and opens its entry block.
func NewBuilder(m *Module, f *Function) *Builder {
	f.Body = &Body{}
	b := &Builder{M: m, F: f}
	b.Start(b.NewBlock())
	return b
}

// NewBlock returns a block that branches and phis can name at once. It takes
// its place when it is started.
func (b *Builder) NewBlock() Value {
	b.placed = append(b.placed, -1)
	return MakeValue(BlockValue, len(b.placed)-1)
}

// Start places block after the current one, which must have its terminator.
func (b *Builder) Start(block Value) {
	b.placed[block.Index()] = int32(len(b.F.Blocks))
	b.F.Blocks = append(b.F.Blocks, Block{First: int32(len(b.F.Instrs))})
	b.current = block
}

// Redirect makes block another name for one that has been started.
func (b *Builder) Redirect(block, to Value) { b.placed[block.Index()] = b.placed[to.Index()] }

// Retract removes the newest instruction, which must have no attachments.
func (b *Builder) Retract() {
	body := b.F.Body
	last := len(body.Instrs) - 1
	body.Instrs, body.Locations = body.Instrs[:last], body.Locations[:min(last, len(body.Locations))]
}

// Block returns the block being written.
func (b *Builder) Block() Value { return b.current }

// Finish completes the function: blocks are renumbered in layout order.
func (b *Builder) Finish() {
	f := b.F
	slices.SortStableFunc(f.Attachments, func(x, y Attachment) int { return cmp.Compare(x.Instr, y.Instr) })
	for i := range f.Blocks {
		f.Blocks[i].End = int32(len(f.Instrs))
		if i+1 < len(f.Blocks) {
			f.Blocks[i].End = f.Blocks[i+1].First
		}
	}
	if len(b.placed) == 1 {
		return
	}
	for i, v := range f.operands {
		if v.Kind() == BlockValue && b.placed[v.Index()] >= 0 {
			f.operands[i] = MakeValue(BlockValue, int(b.placed[v.Index()]))
		}
	}
}

// Arg returns parameter i.
func (b *Builder) Arg(i int) Value { return MakeValue(ArgValue, i) }

// TypeOf returns the type of v.
func (b *Builder) TypeOf(v Value) Type { return b.M.TypeOf(b.F, v) }

// Emit adds any instruction.
func (b *Builder) Emit(in Instr, operands ...Value) Value {
	in.Pos = b.Pos
	body := b.F.Body
	if b.Location.Scope != NoMeta || body.Locations != nil {
		body.Locations = append(body.Locations, make([]Location, len(body.Instrs)-len(body.Locations))...)
		body.Locations = append(body.Locations, b.Location)
	}
	return body.Append(in, operands...)
}

// extend adds operands to the newest instruction.
func (b *Builder) extend(operands ...Value) {
	body := b.F.Body
	body.operands = append(body.operands, operands...)
	body.Instrs[len(body.Instrs)-1].operands.count += uint32(len(operands))
}

// Last returns the newest instruction.
func (b *Builder) Last() Value { return MakeValue(InstrValue, len(b.F.Instrs)-1) }

// Attach puts metadata on an instruction.
func (b *Builder) Attach(instr Value, kind AttachmentKind, node Meta) {
	b.F.Attachments = append(b.F.Attachments, Attachment{int32(instr.Index()), kind, node})
}

// Binary adds an arithmetic or bitwise instruction.
func (b *Builder) Binary(op Opcode, flags Flags, x, y Value) Value {
	return b.Emit(Instr{Op: op, Flags: flags, Type: b.TypeOf(x)}, x, y)
}

// Cmp adds an icmp or an fcmp, as the predicate implies.
func (b *Builder) Cmp(p Predicate, flags Flags, x, y Value) Value {
	op := FCmp
	if p >= IEQ {
		op = ICmp
	}
	return b.Emit(Instr{Op: op, Sub: uint8(p), Flags: flags, Type: b.M.CmpType(b.TypeOf(x))}, x, y)
}

// CmpType returns the result type of comparing two values of type t.
func (m *Module) CmpType(t Type) Type {
	if m.Kind(t) == VectorType {
		return m.Vector(I1, m.Len(t))
	}
	return I1
}

// Cast adds a conversion.
func (b *Builder) Cast(op Opcode, x Value, to Type) Value { return b.Emit(Instr{Op: op, Type: to}, x) }

// Select adds a select.
func (b *Builder) Select(cond, x, y Value) Value {
	return b.Emit(Instr{Op: Select, Type: b.TypeOf(x)}, cond, x, y)
}

// Call adds a call. Its result may be void.
func (b *Builder) Call(callee *Function, args ...Value) Value {
	v := b.Emit(Instr{Op: Call, Type: b.M.Elem(callee.Sig)}, callee.Value)
	b.extend(args...)
	return v
}

// ExtractValue reads a field of a struct or an element of an array.
func (b *Builder) ExtractValue(x Value, i int) Value {
	return b.Emit(Instr{Op: ExtractValue, Type: b.M.Member(b.TypeOf(x), i)}, x, MakeValue(LiteralValue, i))
}

// InsertValue replaces a field of a struct or an element of an array.
func (b *Builder) InsertValue(x, elem Value, i int) Value {
	return b.Emit(Instr{Op: InsertValue, Type: b.TypeOf(x)}, x, elem, MakeValue(LiteralValue, i))
}

// ExtractElement reads a component of a vector.
func (b *Builder) ExtractElement(x, index Value) Value {
	return b.Emit(Instr{Op: ExtractElement, Type: b.M.Elem(b.TypeOf(x))}, x, index)
}

// InsertElement replaces a component of a vector.
func (b *Builder) InsertElement(x, elem, index Value) Value {
	return b.Emit(Instr{Op: InsertElement, Type: b.TypeOf(x)}, x, elem, index)
}

// Alloca adds a variable of type t.
func (b *Builder) Alloca(t Type, align uint32) Value {
	return b.Emit(Instr{Op: Alloca, Type: b.M.Pointer(t, SpaceDefault), Aux: align}, b.M.I32(1))
}

// Load adds a load.
func (b *Builder) Load(ptr Value, align uint32) Value {
	return b.Emit(Instr{Op: Load, Type: b.M.Elem(b.TypeOf(ptr)), Aux: align}, ptr)
}

// Store adds a store.
func (b *Builder) Store(ptr, x Value, align uint32) { b.Emit(Instr{Op: Store, Aux: align}, ptr, x) }

// GEP adds a getelementptr.
func (b *Builder) GEP(flags Flags, ptr Value, indices ...Value) Value {
	t, _ := b.M.GEPType(b.TypeOf(ptr), indices)
	v := b.Emit(Instr{Op: GEP, Flags: flags, Type: t}, ptr)
	b.extend(indices...)
	return v
}

// GEPType returns the type of a getelementptr on a pointer of type ptr, and
// whether the indices fit it.
func (m *Module) GEPType(ptr Type, indices []Value) (Type, bool) {
	if m.Kind(ptr) != PointerType {
		return Void, false
	}
	t := m.Elem(ptr)
	for _, index := range indices[min(1, len(indices)):] {
		switch m.Kind(t) {
		case ArrayType, VectorType:
			t = m.Elem(t)
		case StructType:
			i, ok := m.Uint(index)
			if !ok || i >= uint64(m.Len(t)) {
				return Void, false
			}
			t = m.Fields(t)[i]
		default:
			return Void, false
		}
	}
	return m.Pointer(t, m.Space(ptr)), true
}

// AtomicRMW adds an atomic read-modify-write, which yields the old value.
func (b *Builder) AtomicRMW(op AtomicOp, ptr, x Value) Value {
	return b.Emit(Instr{Op: AtomicRMW, Sub: uint8(op), Type: b.TypeOf(x), Aux: SeqCst}, ptr, x)
}

// CmpXchg adds a compare-and-exchange, which yields {old value, success}.
func (b *Builder) CmpXchg(ptr, expected, x Value) Value {
	return b.Emit(Instr{Op: CmpXchg, Type: b.M.Struct("", b.TypeOf(x), I1), Aux: SeqCst}, ptr, expected, x)
}

// Phi adds a phi with (value, block) pairs. Body.SetOperands can supply them later.
func (b *Builder) Phi(t Type, incoming ...Value) Value {
	return b.Emit(Instr{Op: Phi, Type: t}, incoming...)
}

// Br ends the block with a jump.
func (b *Builder) Br(target Value) { b.Emit(Instr{Op: Br}, target) }

// CondBr ends the block with a two-way branch.
func (b *Builder) CondBr(cond, then, otherwise Value) { b.Emit(Instr{Op: Br}, cond, then, otherwise) }

// Switch ends the block with a switch over (constant, block) pairs.
func (b *Builder) Switch(x, otherwise Value, cases ...Value) {
	b.Emit(Instr{Op: Switch}, x, otherwise)
	b.extend(cases...)
}

// Ret ends the block with a return of x, which is NoValue in a void function.
func (b *Builder) Ret(x Value) {
	b.Emit(Instr{Op: Ret})
	if x != NoValue {
		b.extend(x)
	}
}

// Unreachable ends a block that control never leaves.
func (b *Builder) Unreachable() { b.Emit(Instr{Op: Unreachable}) }
