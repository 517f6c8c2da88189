package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/target"
)

// The operand of OpQuadSwap.
const (
	acrossX = iota
	acrossY
	acrossDiagonal
)

// combining describes a function that combines a value over lanes.
type combining struct {
	op  ir.Op
	how ir.WaveOp
}

var combinings = [...]combining{
	builtin.WaveActiveSum:          {ir.OpWaveReduce, ir.WaveSum},
	builtin.WaveActiveProduct:      {ir.OpWaveReduce, ir.WaveProduct},
	builtin.WaveActiveMin:          {ir.OpWaveReduce, ir.WaveMin},
	builtin.WaveActiveMax:          {ir.OpWaveReduce, ir.WaveMax},
	builtin.WaveActiveBitAnd:       {ir.OpWaveReduce, ir.WaveAnd},
	builtin.WaveActiveBitOr:        {ir.OpWaveReduce, ir.WaveOr},
	builtin.WaveActiveBitXor:       {ir.OpWaveReduce, ir.WaveXor},
	builtin.WavePrefixSum:          {ir.OpWavePrefix, ir.WaveSum},
	builtin.WavePrefixProduct:      {ir.OpWavePrefix, ir.WaveProduct},
	builtin.WaveMultiPrefixSum:     {ir.OpWaveMultiPrefix, ir.WaveSum},
	builtin.WaveMultiPrefixProduct: {ir.OpWaveMultiPrefix, ir.WaveProduct},
	builtin.WaveMultiPrefixBitAnd:  {ir.OpWaveMultiPrefix, ir.WaveAnd},
	builtin.WaveMultiPrefixBitOr:   {ir.OpWaveMultiPrefix, ir.WaveOr},
	builtin.WaveMultiPrefixBitXor:  {ir.OpWaveMultiPrefix, ir.WaveXor},

	builtin.WaveMultiPrefixCountBits: {op: ir.OpWaveMultiPrefixCountBits},
}

// wave generates the call if it is a wave or quad function.
func (c *call) wave() *ir.Value {
	switch c.id {
	case builtin.WaveMatch:
		return c.waveMatch(c.args[0])
	case builtin.QuadReadAcrossX:
		return c.quadSwap(c.args[0], acrossX)
	case builtin.QuadReadAcrossY:
		return c.quadSwap(c.args[0], acrossY)
	case builtin.QuadReadAcrossDiagonal:
		return c.quadSwap(c.args[0], acrossDiagonal)
	case builtin.QuadAny:
		return c.quadVote(ir.OpOr, 0)
	case builtin.QuadAll:
		return c.quadVote(ir.OpAnd, 1)
	}
	if r := row(combinings[:], c.id); r.op != ir.OpInvalid {
		return c.combine(r)
	}
	return nil
}

func (c *call) combine(r combining) *ir.Value {
	if r.how < ir.WaveUSum && c.scalar().IsUnsigned() {
		r.how += ir.WaveUSum
	}
	operands := append(make([]*ir.Value, 0, 5), c.args[0])
	for _, mask := range c.args[1:] {
		for i := range 4 {
			operands = append(operands, c.Extract(mask, i))
		}
	}
	if wide := c.args[0].Type; wide.Scalar().Bits > c.result.Scalar().Bits { // the argument was a literal
		return c.Emit(ir.OpTrunc, c.result, c.EmitImm(r.op, wide, uint64(r.how), operands...))
	}
	return c.EmitImm(r.op, c.result, uint64(r.how), operands...)
}

// waveMatch keeps the lanes that match in every component.
func (c *call) waveMatch(x *ir.Value) *ir.Value {
	if x.Type.IsLongVector() && !c.Target.SPIRV() {
		return c.Emit(ir.OpWaveMatch, c.result, x)
	}
	lanes := c.Emit(ir.OpWaveMatch, c.result, c.Extract(x, 0))
	for i := 1; i < x.Type.Parts(); i++ {
		lanes = c.Arith(ir.OpAnd, lanes, c.Emit(ir.OpWaveMatch, c.result, c.Extract(x, i)))
	}
	return lanes
}

func (c *call) quadSwap(x *ir.Value, direction int) *ir.Value {
	return c.Arith(ir.OpQuadSwap, x, c.ConstI32(direction))
}

// quadVote reads the other three lanes where DXIL has no vote.
func (c *call) quadVote(join ir.Op, kind int) *ir.Value {
	if c.Target.Model >= target.SM67 && !c.Target.SPIRV() {
		return c.Emit(ir.OpQuadVote, ir.Bool, c.args[0], c.ConstI32(kind))
	}
	own := c.Convert(ir.OpZExt, ir.I32, c.args[0])
	votes := own
	for direction := range acrossDiagonal + 1 {
		votes = c.Arith(join, votes, c.quadSwap(own, direction))
	}
	return c.nonZero(votes)
}
