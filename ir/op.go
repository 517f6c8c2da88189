package ir

// Op is an operation. Comments give the operands in parentheses.
type Op uint16

// The core and arithmetic operations. Those that talk to the GPU's fixed
// functions are in op_shader.go.
const (
	OpInvalid Op = iota
	OpConst      // Imm: the bits
	OpUndef
	OpParam // Imm: its number
	OpPhi

	OpBlock
	OpIf // (condition)
	OpLoop
	OpSwitch // (selector)
	OpExit
	OpRepeat
	OpReturn // (result), or nothing
	OpUnreachable
	OpCall // (arguments...); Imm: the function's index

	OpConstruct // (parts...), one for each component, element or field
	OpExtract   // (composite); Imm: the part
	OpInsert    // (composite, part's new value); Imm: the part
	OpShuffle   // (vector or matrix); Imm: four bits for each component of the result, the first lowest
	OpSplat     // (scalar)
	OpPrecise   // (x): x, and all that it is computed from, is precise
	// OpNonUniform (x) is x. A handle whose index is computed from it is non-uniform.
	OpNonUniform

	// OpVar is a new variable with no value, each time that it runs.
	OpVar
	OpGlobal // Imm: the variable's index
	OpField  // (pointer); Imm: the field
	// OpIndex (pointer, I32 index) selects an array's element, a vector's
	// component or a matrix's row.
	OpIndex
	OpLoad        // (pointer)
	OpLoadChecked // (pointer into a resource): a Checked pair
	OpStore       // (pointer, value)
	// OpAtomic (pointer, value[, compare]) yields the old value. Imm: an AtomicOp.
	OpAtomic

	// OpHandle (I32 index) is a view of the resource whose place in the shader's
	// list is Imm. The index counts from 0 in the flattened array. With an array
	// type it is the run of views that starts there.
	OpHandle
	OpHeapHandle // (I32 index): a view from the heap that holds its type
	OpBufferPtr  // (cbuffer or tbuffer handle)
	// OpElementPtr (handle, index) points at an element of a structured buffer,
	// or at a byte offset in a byte-address buffer.
	OpElementPtr
	// OpTexelPtr (handle, coordinates, mip level or sample) points at an element
	// of a texture or typed buffer. The last operand is absent where there is none.
	OpTexelPtr
	// OpSignaturePtr points at elements of a signature. Imm: a Slot, to whose
	// element each field adds its Offset. Arrays and a matrix's major vectors count
	// rows, the outermost slowest.
	OpSignaturePtr
	// OpVertexArrayPtr is an OpSignaturePtr whose outermost array counts vertices,
	// control points or primitives.
	OpVertexArrayPtr

	// OpLoadInput (row, column, vertex) reads a scalar or a run of columns. The
	// column is a constant, and the vertex may be absent. Imm: a Slot.
	OpLoadInput
	OpStoreOutput // (row, column, vertex, value), as OpLoadInput
	// OpLoadRow (handle, row) reads 16 bytes of a cbuffer or tbuffer as a vector.
	OpLoadRow
	// OpLoadRaw (handle, index, offset) reads a scalar, up to four that are
	// contiguous, or a Checked pair of those. A byte-address buffer has its byte
	// offset as the index, and no offset. Imm: the alignment in bytes.
	OpLoadRaw
	OpStoreRaw // (handle, index, offset, value), as OpLoadRaw
	// OpLoadTexel (handle, coordinates, mip level or sample, texel offset) reads an
	// element of a texture or typed buffer, or a Checked pair. The last two
	// operands may be absent.
	OpLoadTexel
	OpStoreTexel // (handle, coordinates, sample, value); the sample may be absent
	// OpAtomicResource (handle, coordinates or index, offset, value[, compare])
	// is OpAtomic on a resource. Only a structured buffer has the offset.
	OpAtomicResource

	OpAdd
	OpSub
	OpMul
	OpSDiv
	OpUDiv
	OpSRem
	OpURem
	OpShl  // the count has the value's type; one past the width gives no defined result
	OpLShr // likewise
	OpAShr // likewise
	OpAnd  // also on Bool, as are OpOr, OpXor, OpEq and OpNe
	OpOr
	OpXor
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFRem
	OpFNeg

	OpEq
	OpNe
	OpSLt
	OpSLe
	OpSGt
	OpSGe
	OpULt
	OpULe
	OpUGt
	OpUGe
	OpFEq
	OpFNe // true if either is NaN; the other comparisons are false then
	OpFLt
	OpFLe
	OpFGt
	OpFGe
	// OpSelect (condition, if true, if false) picks each component, or with one
	// Bool a whole value of any type.
	OpSelect

	OpTrunc // to a narrower integer, never to Bool
	OpZExt  // also from Bool
	OpSExt
	OpFTrunc
	OpFExt
	OpFToS
	OpFToU
	OpSToF
	OpUToF // also from Bool
	OpBitcast

	OpFAbs
	OpSaturate
	OpIsNaN
	OpIsInf
	OpIsFinite
	OpIsNormal
	OpCos
	OpSin
	OpTan
	OpAcos
	OpAsin
	OpAtan
	OpCosh
	OpSinh
	OpTanh
	OpExp2
	OpFrac
	OpLog2
	OpSqrt
	OpRsqrt
	OpRound // to the nearest, and to even on a tie
	OpFloor
	OpCeil
	OpRoundToZero
	OpReverseBits
	OpCountBits     // yields I32, as do the next three
	OpFirstBitLow   // all ones if no bit is set
	OpFirstBitHigh  // counts from the top bit, as DXIL does; all ones if no bit is set
	OpFirstBitHighS // likewise, for the first bit that differs from the sign
	OpFMax
	OpFMin
	OpSMax
	OpSMin
	OpUMax
	OpUMin
	OpFMad
	OpFma // F64 only, and rounded once
	OpSMad
	OpUMad
	OpF32ToF16 // F32 to the low bits of an I32
	OpF16ToF32 // the low bits of an I32 to F32
	OpFDot     // (vector, vector); the optimiser leaves only 2 to 4 halves or floats

	// The optimiser expands the rest. They keep their names for LLVM IR.

	OpSDot // (vector, vector)
	OpUDot
	OpAll // (Bool components)
	OpAny
	OpLerp
	OpStep
	OpFSign // yields I32, as do the next two
	OpSSign
	OpUSign
	OpFClamp
	OpSClamp
	OpUClamp
	OpRadians
	OpDegrees
	OpNormalize
	OpCross
	// OpMatMul (a, b) multiplies matrices, or a vector and a matrix in either
	// order. Imm: 1 if the components are unsigned.
	OpMatMul

	firstShaderOp
)

// Traits are what the optimiser needs to know of an operation. One with none
// is a function of its operands alone.
type Traits uint16

// The traits.
const (
	// Componentwise: each component of a vector or matrix result comes from the
	// same component of the operands that have components. Scalar operands are
	// shared. The optimiser splits such an operation into scalar ones.
	Componentwise Traits = 1 << iota
	// Commutative: the first two operands may change places.
	Commutative
	// Reads: the result depends on state that a Writes operation may change.
	Reads
	// ReadsResource: Reads if the first operand is a UAV, and otherwise not.
	ReadsResource
	// Writes: the operation has an effect, so it is never removed, merged or
	// moved, and no Reads operation crosses it.
	Writes
	// Derivative: the result depends on neighbouring pixels, so the operation
	// never moves to other control flow. An equal one that dominates it may stand
	// in for it.
	Derivative
	// Wave: the result depends on which lanes are active. The operation is never
	// merged or moved, and is removed only with a whole branch or loop.
	Wave
	// Pinned: the operation may be merged or removed, but never runs where the
	// source would not have run it, because it is costly or may fault.
	Pinned
	// Unique: each run makes a new object, so the operation is never merged or
	// moved. It is removed if its result is unused.
	Unique
)

// OpInfo describes an operation.
type OpInfo struct {
	Name   string
	Traits Traits
}

// Info returns the operation's row of the table.
func (op Op) Info() *OpInfo {
	if op < firstShaderOp {
		return &coreOps[op]
	}
	return &shaderOps[op-firstShaderOp]
}

func (op Op) String() string { return op.Info().Name }

// Has reports whether op has any of the traits.
func (op Op) Has(traits Traits) bool { return op.Info().Traits&traits != 0 }

// IsConstruct reports whether op owns a region.
func (op Op) IsConstruct() bool { return op >= OpBlock && op <= OpSwitch }

// IsTerminator reports whether op ends its block.
func (op Op) IsTerminator() bool { return op >= OpExit && op <= OpUnreachable }

// IsJump reports whether op goes to a label.
func (op Op) IsJump() bool { return op == OpExit || op == OpRepeat }

// IsCompare reports whether op compares two values.
func (op Op) IsCompare() bool { return op >= OpEq && op <= OpFGe }

// IsConversion reports whether op changes the type of one value.
func (op Op) IsConversion() bool { return op >= OpTrunc && op <= OpBitcast }

// IsArithmetic reports whether op computes numbers from numbers alone.
func (op Op) IsArithmetic() bool { return op >= OpAdd && op < firstShaderOp }

// IsCompound reports whether the optimiser expands op into simpler operations.
func (op Op) IsCompound() bool { return op >= OpSDot && op < firstShaderOp }

// IsShaderOp reports whether op is one of op_shader.go's.
func (op Op) IsShaderOp() bool { return op >= firstShaderOp }
