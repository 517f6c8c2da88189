package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
)

// directOps has the functions that are one operation on their arguments, in order.
var directOps = [...]ir.Op{
	builtin.Acos:      ir.OpAcos,
	builtin.Asin:      ir.OpAsin,
	builtin.Atan:      ir.OpAtan,
	builtin.Ceil:      ir.OpCeil,
	builtin.Cos:       ir.OpCos,
	builtin.Cosh:      ir.OpCosh,
	builtin.Degrees:   ir.OpDegrees,
	builtin.Exp2:      ir.OpExp2,
	builtin.Floor:     ir.OpFloor,
	builtin.Frac:      ir.OpFrac,
	builtin.Log2:      ir.OpLog2,
	builtin.Radians:   ir.OpRadians,
	builtin.Rsqrt:     ir.OpRsqrt,
	builtin.Saturate:  ir.OpSaturate,
	builtin.Sin:       ir.OpSin,
	builtin.Sinh:      ir.OpSinh,
	builtin.Sqrt:      ir.OpSqrt,
	builtin.Tan:       ir.OpTan,
	builtin.Tanh:      ir.OpTanh,
	builtin.Trunc:     ir.OpRoundToZero,
	builtin.Cross:     ir.OpCross,
	builtin.Fma:       ir.OpFma,
	builtin.Lerp:      ir.OpLerp,
	builtin.Normalize: ir.OpNormalize,
	builtin.Step:      ir.OpStep,

	builtin.And:                     ir.OpAnd,
	builtin.Or:                      ir.OpOr,
	builtin.Select:                  ir.OpSelect,
	builtin.CountBits:               ir.OpCountBits,
	builtin.FirstBitLow:             ir.OpFirstBitLow,
	builtin.ReverseBits:             ir.OpReverseBits,
	builtin.F16ToF32:                ir.OpF16ToF32,
	builtin.F32ToF16:                ir.OpF32ToF16,
	builtin.AsDouble:                ir.OpMakeDouble,
	builtin.NonUniformResourceIndex: ir.OpNonUniform,

	builtin.Ddx:                           ir.OpDerivCoarseX,
	builtin.DdxCoarse:                     ir.OpDerivCoarseX,
	builtin.DdxFine:                       ir.OpDerivFineX,
	builtin.Ddy:                           ir.OpDerivCoarseY,
	builtin.DdyCoarse:                     ir.OpDerivCoarseY,
	builtin.DdyFine:                       ir.OpDerivFineY,
	builtin.EvaluateAttributeAtSample:     ir.OpEvalSampleIndex,
	builtin.EvaluateAttributeCentroid:     ir.OpEvalCentroid,
	builtin.GetAttributeAtVertex:          ir.OpAttributeAtVertex,
	builtin.GetRenderTargetSampleCount:    ir.OpRenderTargetSampleCount,
	builtin.GetRenderTargetSamplePosition: ir.OpRenderTargetSamplePosition,

	builtin.QuadReadLaneAt:      ir.OpQuadReadLane,
	builtin.WaveActiveAllEqual:  ir.OpWaveAllEqual,
	builtin.WaveActiveAllTrue:   ir.OpWaveAll,
	builtin.WaveActiveAnyTrue:   ir.OpWaveAny,
	builtin.WaveActiveBallot:    ir.OpWaveBallot,
	builtin.WaveActiveCountBits: ir.OpWaveCountBits,
	builtin.WaveGetLaneCount:    ir.OpWaveLaneCount,
	builtin.WaveGetLaneIndex:    ir.OpWaveLaneIndex,
	builtin.WaveIsFirstLane:     ir.OpWaveIsFirstLane,
	builtin.WavePrefixCountBits: ir.OpWavePrefixCountBits,
	builtin.WaveReadLaneAt:      ir.OpWaveReadLane,
	builtin.WaveReadLaneFirst:   ir.OpWaveReadFirst,

	builtin.CallShader:                  ir.OpCallShader,
	builtin.GetRemainingRecursionLevels: ir.OpRemainingRecursionLevels,
	builtin.RayTCurrent:                 ir.OpRayTCurrent,
	builtin.ReadClock:                   ir.OpReadClock,
	builtin.SetMeshOutputCounts:         ir.OpSetMeshOutputCounts,
}

// direct returns the one operation that the call is, or OpInvalid.
func (c *call) direct() ir.Op {
	switch c.id {
	case builtin.Min:
		return c.pick(ir.OpFMin, ir.OpSMin, ir.OpUMin)
	case builtin.Max:
		return c.pick(ir.OpFMax, ir.OpSMax, ir.OpUMax)
	case builtin.Mad:
		return c.pick(ir.OpFMad, ir.OpSMad, ir.OpUMad)
	case builtin.Clamp:
		return c.pick(ir.OpFClamp, ir.OpSClamp, ir.OpUClamp)
	case builtin.Sign:
		return c.pick(ir.OpFSign, ir.OpSSign, ir.OpUSign)
	case builtin.Dot:
		return c.pick(ir.OpFDot, ir.OpSDot, ir.OpUDot)
	}
	return row(directOps[:], c.id)
}

// row returns table[id], which is zero past the table's end.
func row[T any](table []T, id builtin.ID) (found T) {
	if int(id) < len(table) {
		return table[id]
	}
	return found
}
