package module

import (
	"cmp"
	"slices"
	"sort"
)

// Function is a function's declaration and, if it has blocks, its body.
type Function struct {
	// Name is changed with Module.RenameFunc.
	Name string
	// Value is the function as an operand.
	Value Value
	// Sig is the function type, and Type the pointer to it.
	Sig, Type   Type
	Attrs       Attrs
	Linkage     Linkage
	UnnamedAddr bool
	Align       uint32
	*Body
}

// Body is the code of a function. A declaration's is nil.
type Body struct {
	Blocks []Block
	Instrs []Instr
	// Locations is nil, or gives each instruction's debug location.
	Locations []Location
	// Attachments is sorted by instruction.
	Attachments []Attachment
	// Names holds those arguments, blocks and instructions that have a name.
	Names []LocalName

	operands []Value
}

// IsDeclaration reports whether f has no body. Only a function with a body has
// the fields of Body.
func (f *Function) IsDeclaration() bool { return f.Body == nil }

// Block is the range Instrs[First:End]. Its phis come first and its terminator last.
type Block struct{ First, End int32 }

// Location is a debug location. One without a scope is absent.
type Location struct {
	Line, Column     uint32
	Scope, InlinedAt Meta
}

// Attachment is metadata on an instruction, such as !dx.precise.
type Attachment struct {
	Instr int32
	Kind  AttachmentKind
	Node  Meta
}

// LocalName names an argument, a block or an instruction.
type LocalName struct {
	Value Value
	Name  string
}

// Instr is an instruction. Opcode lists the operands of each kind.
type Instr struct {
	Op Opcode
	// Sub is a comparison's Predicate, or an atomicrmw's AtomicOp.
	Sub   uint8
	Flags Flags
	// Type is the result's, or Void.
	Type Type
	// Aux is the alignment in bytes of an alloca, load or store, the Attrs of a
	// call, or the ordering of an atomic or a fence.
	Aux uint32
	// Pos is the compiler's source position. It is zero in a module that was read.
	Pos      uint32
	operands span
}

// Predicate returns a comparison's condition.
func (in *Instr) Predicate() Predicate { return Predicate(in.Sub) }

// AtomicOp returns an atomicrmw's operation.
func (in *Instr) AtomicOp() AtomicOp { return AtomicOp(in.Sub) }

// Operands returns the operands of in, one of b's instructions. The function's
// builder may change the elements.
func (b *Body) Operands(in *Instr) []Value { return load(b.operands, in.operands) }

// Args returns a call's arguments, without the callee.
func (b *Body) Args(call *Instr) []Value { return b.Operands(call)[1:] }

// Instr returns the instruction that v is, or nil.
func (b *Body) Instr(v Value) *Instr {
	if v.Kind() != InstrValue {
		return nil
	}
	return &b.Instrs[v.Index()]
}

// Callee returns the function that in calls, or nil if it is not a call.
func (m *Module) Callee(f *Function, in *Instr) *Function {
	if in.Op != Call {
		return nil
	}
	return m.Func(f.operands[in.operands.first])
}

// Terminator returns the last instruction of a block. Its operands of kind
// BlockValue are the block's successors.
func (b *Body) Terminator(block int) *Instr { return &b.Instrs[b.Blocks[block].End-1] }

// AppendSuccessors appends the indices of the blocks that block can branch to,
// once for each edge.
func (b *Body) AppendSuccessors(list []int, block int) []int {
	for _, v := range b.Operands(b.Terminator(block)) {
		if v.Kind() == BlockValue {
			list = append(list, v.Index())
		}
	}
	return list
}

// BlockOf returns the index of the block that holds instruction i.
func (b *Body) BlockOf(i int) int {
	return sort.Search(len(b.Blocks), func(k int) bool { return int(b.Blocks[k].End) > i })
}

// AttachmentsOf returns the metadata on instruction i.
func (b *Body) AttachmentsOf(i int) []Attachment {
	first, _ := slices.BinarySearchFunc(b.Attachments, i, func(a Attachment, i int) int { return cmp.Compare(int(a.Instr), i) })
	end := first
	for end < len(b.Attachments) && int(b.Attachments[end].Instr) == i {
		end++
	}
	return b.Attachments[first:end]
}

// Attached returns the node of the given kind on instruction i, or NoMeta.
func (b *Body) Attached(i int, kind AttachmentKind) Meta {
	for _, a := range b.AttachmentsOf(i) {
		if a.Kind == kind {
			return a.Node
		}
	}
	return NoMeta
}

// Append adds an instruction as it is, and leaves the blocks to the caller.
// Builder is the convenient way.
func (b *Body) Append(in Instr, operands ...Value) Value {
	in.operands = store(&b.operands, operands)
	b.Instrs = append(b.Instrs, in)
	return MakeValue(InstrValue, len(b.Instrs)-1)
}

// SetOperands replaces the operands of in.
func (b *Body) SetOperands(in *Instr, operands ...Value) {
	in.operands = store(&b.operands, operands)
}

// Reserve makes room for more instructions and operands.
func (b *Body) Reserve(instrs, operands int) {
	b.Instrs = slices.Grow(b.Instrs, instrs)
	b.operands = slices.Grow(b.operands, operands)
}
