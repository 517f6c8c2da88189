// Package bitcode reads and writes modules as LLVM 3.7 bitcode, the encoding of
// DXIL. It covers the part of LLVM that DXIL compilers use.
//
// In a module that Read returns, every id is in range, every block ends in its
// one terminator, operands have the types that their instruction needs, and
// calls match their callee. Dominance is not checked.
package bitcode

import "github.com/hlslc/hlslc/dxil/module"

const magic = "BC\xC0\xDE"

// Block ids.
const (
	blockModule      = 8
	blockAttrLists   = 9
	blockAttrGroups  = 10
	blockConstants   = 11
	blockFunction    = 12
	blockSymbols     = 14
	blockMetadata    = 15
	blockAttachments = 16
	blockTypes       = 17
)

// Record codes of the module, attribute and symbol blocks.
const (
	moduleVersion    = 1
	moduleTriple     = 2
	moduleDataLayout = 3
	moduleGlobal     = 7
	moduleFunction   = 8

	attrList  = 2
	attrGroup = 3

	symbolValue = 1
	symbolBlock = 2
)

// The forms of an attribute in a group, and the attributes that have a number.
const (
	attrFlag     = 0
	attrNumber   = 1
	attrKey      = 3
	attrKeyValue = 4

	attrAlign           = 1
	attrDereferenceable = 41
)

// Record codes of the type block.
const (
	typeCount       = 1
	typeVoid        = 2
	typeFloat       = 3
	typeDouble      = 4
	typeLabel       = 5
	typeOpaque      = 6
	typeInteger     = 7
	typePointer     = 8
	typeHalf        = 10
	typeArray       = 11
	typeVector      = 12
	typeMetadata    = 16
	typeStruct      = 18
	typeStructName  = 19
	typeNamedStruct = 20
	typeFunction    = 21
)

// Record codes of the constants block.
const (
	constSetType     = 1
	constNull        = 2
	constUndef       = 3
	constInteger     = 4
	constFloat       = 6
	constAggregate   = 7
	constString      = 8
	constCString     = 9
	constBinary      = 10
	constCast        = 11
	constGEP         = 12
	constInBoundsGEP = 20
	constData        = 22
)

// Record codes of the metadata blocks, besides those that module.MetaKind gives.
const (
	metaName          = 4
	metaDistinctTuple = 5
	metaKind          = 6
	metaNamed         = 10
	metaAttachment    = 11
)

// Record codes of a function block.
const (
	funcBlocks         = 1
	funcBinary         = 2
	funcCast           = 3
	funcExtractElement = 6
	funcInsertElement  = 7
	funcShuffle        = 8
	funcRet            = 10
	funcBr             = 11
	funcSwitch         = 12
	funcUnreachable    = 15
	funcPhi            = 16
	funcAlloca         = 19
	funcLoad           = 20
	funcExtractValue   = 26
	funcInsertValue    = 27
	funcCmp            = 28
	funcSelect         = 29
	funcSameLocation   = 33
	funcCall           = 34
	funcLocation       = 35
	funcFence          = 36
	funcAtomicRMW      = 38
	funcGEP            = 43
	funcStore          = 44
	funcCmpXchg        = 46
)

// Bits that say that a record gives a type itself, and not a pointer to it.
const (
	explicitGlobalType = 1 << 1
	explicitAllocaType = 1 << 6
	explicitCallType   = 1 << 15
)

// binaryCodes gives bitcode's number for each binary operator. An integer
// operator and its floating-point twin share one.
var binaryCodes = [...]uint8{
	module.Add: 0, module.FAdd: 0, module.Sub: 1, module.FSub: 1, module.Mul: 2, module.FMul: 2,
	module.UDiv: 3, module.SDiv: 4, module.FDiv: 4, module.URem: 5, module.SRem: 6, module.FRem: 6,
	module.Shl: 7, module.LShr: 8, module.AShr: 9, module.And: 10, module.Or: 11, module.Xor: 12,
}

// locationScope is the one reference in a debug node that cannot be null, and
// so is stored without the usual offset of one.
const locationScope = 2

// record is a record that is kept until its block has been read.
type record struct {
	code   uint64
	fields []uint64
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// encodeSigned moves the sign to the lowest bit.
func encodeSigned(n int64) uint64 {
	if n < 0 {
		return uint64(-n)<<1 | 1
	}
	return uint64(n) << 1
}

func decodeSigned(v uint64) int64 {
	switch {
	case v&1 == 0:
		return int64(v >> 1)
	case v == 1:
		return -1 << 63
	}
	return -int64(v >> 1)
}
