package ir

import (
	"iter"

	"github.com/hlslc/hlslc/frontend/source"
)

// Value is an instruction, a parameter, a phi or a constant.
type Value struct {
	Op    Op
	Flags Flags
	ID    int32
	Pos   source.Pos
	// Site is the call that the value was inlined through.
	Site SiteID
	Type *Type
	Args []*Value
	// Imm is the operand that is no value: a constant's bits, a field's number,
	// a resource's index. Each operation says what it means.
	Imm uint64
	// Region is a construct's own region, or the one that a jump targets.
	Region *Region
	// Next is the following instruction of the block.
	Next *Value
}

// Flags qualify one instruction.
type Flags uint16

// The flags.
const (
	// Precise forbids changing how a floating-point result is rounded.
	Precise Flags = 1 << iota
	// NonUniform marks a handle whose index may differ between lanes.
	NonUniform
)

// Block is a list of instructions.
type Block struct{ First, Last *Value }

// All yields the instructions in order. The one yielded may be moved or
// unlinked, and what is inserted just after it is not visited.
func (b *Block) All() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for v := b.First; v != nil; {
			next := v.Next
			if !yield(v) {
				return
			}
			v = next
		}
	}
}

// Walk calls visit for every instruction in b and its nested blocks, in source
// order; a construct comes before its contents. Phis are not instructions.
func (b *Block) Walk(visit func(*Value)) {
	for v := b.First; v != nil; v = v.Next {
		visit(v)
		if v.Op.IsConstruct() {
			for i := range v.Region.Arms {
				v.Region.Arms[i].Walk(visit)
			}
		}
	}
}

// Append adds v at the end of b.
func (b *Block) Append(v *Value) { b.InsertAfter(b.Last, v) }

// InsertAfter adds v after prev, or at the start of b if prev is nil.
func (b *Block) InsertAfter(prev, v *Value) {
	if prev == nil {
		v.Next, b.First = b.First, v
	} else {
		v.Next, prev.Next = prev.Next, v
	}
	if v.Next == nil {
		b.Last = v
	}
}

// Closed reports whether control cannot reach the end of b.
func (b *Block) Closed() bool {
	v := b.Last
	return v != nil && (v.Op.IsTerminator() || v.Op.IsConstruct() && len(v.Region.End.Jumps) == 0)
}

// Region is the inside of a construct.
type Region struct {
	// Owner is the construct.
	Owner *Value
	// Arms holds the body of a block or loop, the two arms of an if (true
	// first), or a switch's arms (the default first).
	Arms []Block
	// Cases maps a switch's distinct values to its arms.
	Cases []Case
	// End follows the construct. Head is the top of a loop.
	End, Head Label
	Hint      Hint
	// Count is the n of [unroll(n)], or 0.
	Count uint32
}

// Label is a place where jumps arrive and values merge.
type Label struct {
	Jumps []*Value
	Phis  []*Value
}

// Case sends one value of a switch's selector to an arm.
type Case struct {
	Value uint64 // zero-extended, as a constant's bits are
	Arm   int
}

// Hint is the attribute of a branch or loop.
type Hint uint8

// The hints.
const (
	HintNone Hint = iota
	HintBranch
	HintFlatten
	HintForceCase
	HintCall
	HintUnroll
	HintLoop
	HintFastOpt
	HintAllowUAVCondition
)

// Target returns the label that a jump goes to.
func (v *Value) Target() *Label {
	if v.Op == OpRepeat {
		return &v.Region.Head
	}
	return &v.Region.End
}

// Component returns component i of an operand that is a scalar, an
// [OpConstruct] of scalars or an undefined scalar: the forms that the optimiser
// leaves. It returns nil past the last component.
func (v *Value) Component(i int) *Value {
	switch {
	case v.Op == OpConstruct && i < len(v.Args):
		return v.Args[i]
	case v.Op != OpConstruct && i == 0:
		return v
	}
	return nil
}

// Signature is the signature that an input or output belongs to.
type Signature uint8

// The signatures. The last two use the entry's patch constant or primitive one.
const (
	SigInput Signature = iota
	// SigOutput is read only by a patch constant function, for the control points.
	SigOutput
	SigPatchConstant
	SigPrimitive
	// SigIndices is a mesh shader's array of indices, which has no elements. An
	// element is always stored whole, and its index is the vertex operand.
	SigIndices
)

// Slot packs a signature and the index of one of its elements into an Imm.
func Slot(sig Signature, element int) uint64 { return uint64(sig)<<32 | uint64(uint32(element)) }

// Slot unpacks the Imm of an input, an output or a pointer to them.
func (v *Value) Slot() (sig Signature, element int) {
	return Signature(v.Imm >> 32), int(uint32(v.Imm))
}

// AtomicOp is the Imm of an atomic operation. The values up to AtomicExchange
// are DXIL's.
type AtomicOp uint8

// The atomic operations.
const (
	AtomicAdd AtomicOp = iota
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicSMin
	AtomicSMax
	AtomicUMin
	AtomicUMax
	AtomicExchange
	AtomicCompareExchange
)
