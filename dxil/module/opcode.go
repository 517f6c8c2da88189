package module

// Opcode is an LLVM instruction. The comments list the operands.
type Opcode uint8

// The instructions that DXIL allows.
const (
	NoOpcode Opcode = iota

	Ret         // none, or the result
	Br          // target; or condition, true target, false target
	Switch      // value, default target, then (constant, target) pairs
	Unreachable // none

	Add // left, right
	FAdd
	Sub
	FSub
	Mul
	FMul
	UDiv
	SDiv
	FDiv
	URem
	SRem
	FRem
	Shl
	LShr
	AShr
	And
	Or
	Xor

	Trunc // value
	ZExt
	SExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	FPTrunc
	FPExt
	PtrToInt
	IntToPtr
	BitCast
	AddrSpaceCast

	Alloca    // count
	Load      // pointer
	Store     // pointer, value
	GEP       // pointer, indices
	Fence     // none
	CmpXchg   // pointer, expected, new; yields {old, i1}
	AtomicRMW // pointer, value

	ICmp           // left, right
	FCmp           // left, right
	Phi            // (value, block) pairs
	Call           // callee, arguments
	Select         // condition, true value, false value
	ExtractElement // vector, index
	InsertElement  // vector, element, index
	ShuffleVector  // left, right, constant mask
	ExtractValue   // aggregate, literal indices
	InsertValue    // aggregate, element, literal indices
)

var opcodeNames = [...]string{
	"invalid", "ret", "br", "switch", "unreachable",
	"add", "fadd", "sub", "fsub", "mul", "fmul", "udiv", "sdiv", "fdiv", "urem", "srem", "frem",
	"shl", "lshr", "ashr", "and", "or", "xor",
	"trunc", "zext", "sext", "fptoui", "fptosi", "uitofp", "sitofp", "fptrunc", "fpext",
	"ptrtoint", "inttoptr", "bitcast", "addrspacecast",
	"alloca", "load", "store", "getelementptr", "fence", "cmpxchg", "atomicrmw",
	"icmp", "fcmp", "phi", "call", "select", "extractelement", "insertelement", "shufflevector",
	"extractvalue", "insertvalue",
}

func (op Opcode) String() string { return opcodeNames[op] }

// IsTerminator reports whether op ends a block.
func (op Opcode) IsTerminator() bool { return op >= Ret && op <= Unreachable }

// IsBinary reports whether op is an arithmetic or bitwise operator.
func (op Opcode) IsBinary() bool { return op >= Add && op <= Xor }

// IsCast reports whether op converts its one operand.
func (op Opcode) IsCast() bool { return op >= Trunc && op <= AddrSpaceCast }

// Flags are the optional properties of an instruction.
type Flags uint16

// The flags. The five fast-math flags have the values that bitcode gives them.
const (
	UnsafeAlgebra Flags = 1 << iota
	NoNaNs
	NoInfs
	NoSignedZeros
	AllowReciprocal
	NoUnsignedWrap
	NoSignedWrap
	Exact
	InBounds
	Volatile
	TailCall
	SingleThread
	WeakExchange

	// Fast is what LLVM prints as "fast". Arithmetic without it is precise.
	Fast = UnsafeAlgebra | NoNaNs | NoInfs | NoSignedZeros | AllowReciprocal
)

// Predicate is the condition of a comparison. The values are LLVM's: for
// floats, the bits mean equal, greater, less and unordered.
type Predicate uint8

// The conditions of fcmp.
const (
	FFalse Predicate = iota
	FOEQ
	FOGT
	FOGE
	FOLT
	FOLE
	FONE
	FORD
	FUNO
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	FTrue
)

// The conditions of icmp.
const (
	IEQ Predicate = 32 + iota
	INE
	IUGT
	IUGE
	IULT
	IULE
	ISGT
	ISGE
	ISLT
	ISLE
)

var predicateNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	IEQ: "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

func (p Predicate) String() string { return predicateNames[p] }

// AtomicOp is the operation of an atomicrmw. The values are bitcode's.
type AtomicOp uint8

// The atomic operations.
const (
	AtomicXchg AtomicOp = iota
	AtomicAdd
	AtomicSub
	AtomicAnd
	AtomicNand
	AtomicOr
	AtomicXor
	AtomicMax
	AtomicMin
	AtomicUMax
	AtomicUMin
)

var atomicNames = [...]string{"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"}

func (op AtomicOp) String() string { return atomicNames[op] }

// SeqCst is the memory ordering of all of HLSL's atomics, as Instr.Aux holds it.
// Orderings have bitcode's values; a cmpxchg has one ordering for both outcomes.
const SeqCst = 6
