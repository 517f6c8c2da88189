package spirv

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
)

func (e *emitter) requireWave(capability id) {
	e.require(spv.CapabilityGroupNonUniform)
	e.require(capability)
}

// subgroup emits an instruction whose first operand is the scope.
func (e *emitter) subgroup(capability id, op spv.Op, t id, operands ...id) id {
	e.requireWave(capability)
	return e.op(op, t, append([]id{e.uint(spv.ScopeSubgroup)}, operands...)...)
}

func (e *emitter) ballot(condition id) id {
	return e.subgroup(spv.CapabilityGroupNonUniformBallot, spv.OpGroupNonUniformBallot, e.vector(u32, 4), condition)
}

func (e *emitter) wave(v *ir.Value) id {
	t, x := e.valueType(v.Type), e.values(v.Args)
	const vote, ballot, quad = spv.CapabilityGroupNonUniformVote, spv.CapabilityGroupNonUniformBallot, spv.CapabilityGroupNonUniformQuad
	switch v.Op {
	case ir.OpWaveIsFirstLane:
		return e.subgroup(spv.CapabilityGroupNonUniform, spv.OpGroupNonUniformElect, t)
	case ir.OpWaveAny:
		return e.subgroup(vote, spv.OpGroupNonUniformAny, t, x...)
	case ir.OpWaveAll:
		return e.subgroup(vote, spv.OpGroupNonUniformAll, t, x...)
	case ir.OpWaveAllEqual:
		return e.subgroup(vote, spv.OpGroupNonUniformAllEqual, t, x...)
	case ir.OpWaveBallot:
		return e.ballot(x[0])
	case ir.OpWaveMatch:
		e.requireWave(spv.CapabilityGroupNonUniformPartitionedNV)
		return e.op(spv.OpGroupNonUniformPartitionNV, t, x...)
	case ir.OpWaveReadLane:
		return e.subgroup(spv.CapabilityGroupNonUniformShuffle, spv.OpGroupNonUniformShuffle, t, x...)
	case ir.OpWaveReadFirst:
		return e.subgroup(ballot, spv.OpGroupNonUniformBroadcastFirst, t, x...)
	case ir.OpWaveCountBits:
		return e.subgroup(ballot, spv.OpGroupNonUniformBallotBitCount, t, spv.GroupReduce, e.ballot(x[0]))
	case ir.OpWavePrefixCountBits:
		return e.subgroup(ballot, spv.OpGroupNonUniformBallotBitCount, t, spv.GroupExclusiveScan, e.ballot(x[0]))
	case ir.OpWaveMultiPrefixCountBits:
		members := e.op(spv.OpBitwiseAnd, e.vector(u32, 4), e.ballot(x[0]), e.construct(u32, x[1:]...))
		return e.subgroup(ballot, spv.OpGroupNonUniformBallotBitCount, t, spv.GroupExclusiveScan, members)
	case ir.OpWaveReduce:
		return e.combine(v, spv.GroupReduce, x[0])
	case ir.OpWavePrefix:
		return e.combine(v, spv.GroupExclusiveScan, x[0])
	case ir.OpWaveMultiPrefix:
		e.requireWave(spv.CapabilityGroupNonUniformPartitionedNV)
		return e.combine(v, spv.GroupPartitionedExclusiveScanNV, x[0], e.construct(u32, x[1:]...))
	case ir.OpQuadReadLane:
		if v.Args[1].IsConst() {
			return e.subgroup(quad, spv.OpGroupNonUniformQuadBroadcast, t, x...)
		}
		// A broadcast needs the same member in every lane.
		lane := e.op(spv.OpBitFieldInsert, e.scalar(u32), e.loadBuiltIn(spv.BuiltInSubgroupLocalInvocationID, u32, 1, 0), x[1], e.uint(0), e.uint(2))
		return e.subgroup(spv.CapabilityGroupNonUniformShuffle, spv.OpGroupNonUniformShuffle, t, x[0], lane)
	case ir.OpQuadSwap:
		return e.subgroup(quad, spv.OpGroupNonUniformQuadSwap, t, x...)
	}
	result := x[0]
	for direction := range uint32(2) {
		other := e.subgroup(quad, spv.OpGroupNonUniformQuadSwap, t, result, e.uint(direction))
		result = e.op(spv.OpLogicalOr+spv.Op(v.Args[1].Imm), t, result, other)
	}
	return result
}

// combiners gives each ir.WaveOp's instruction for integers, and for floats or bools.
var combiners = [...][2]spv.Op{
	ir.WaveSum:      {spv.OpGroupNonUniformIAdd, spv.OpGroupNonUniformFAdd},
	ir.WaveUSum:     {spv.OpGroupNonUniformIAdd, spv.OpGroupNonUniformFAdd},
	ir.WaveProduct:  {spv.OpGroupNonUniformIMul, spv.OpGroupNonUniformFMul},
	ir.WaveUProduct: {spv.OpGroupNonUniformIMul, spv.OpGroupNonUniformFMul},
	ir.WaveMin:      {spv.OpGroupNonUniformSMin, spv.OpGroupNonUniformFMin},
	ir.WaveUMin:     {spv.OpGroupNonUniformUMin, spv.OpGroupNonUniformFMin},
	ir.WaveMax:      {spv.OpGroupNonUniformSMax, spv.OpGroupNonUniformFMax},
	ir.WaveUMax:     {spv.OpGroupNonUniformUMax, spv.OpGroupNonUniformFMax},
	ir.WaveAnd:      {spv.OpGroupNonUniformBitwiseAnd, spv.OpGroupNonUniformLogicalAnd},
	ir.WaveOr:       {spv.OpGroupNonUniformBitwiseOr, spv.OpGroupNonUniformLogicalOr},
	ir.WaveXor:      {spv.OpGroupNonUniformBitwiseXor, spv.OpGroupNonUniformLogicalXor},
}

func (e *emitter) combine(v *ir.Value, operation, x id, partition ...id) id {
	how := ir.WaveOp(v.Imm)
	if how == ir.WaveMin || how == ir.WaveMax {
		x = e.extendSign(x, v.Type)
	}
	op := combiners[how][word(v.Type.Kind != ir.KindInt)]
	return e.wrap(e.subgroup(spv.CapabilityGroupNonUniformArithmetic, op, e.valueType(v.Type), append([]id{operation, x}, partition...)...), v.Type)
}
