package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
)

// sampling describes a method that reads a texture through a sampler. Its
// arguments are the sampler, the location, the extras, and then as many as it
// has of an offset, a clamp and a status.
type sampling struct {
	op     ir.Op
	extras int8
	clamp  bool
	// channel is the component that a gather reads.
	channel int8
}

var samplings = [...]sampling{
	builtin.MethodSample:             {op: ir.OpSample, clamp: true},
	builtin.MethodSampleBias:         {op: ir.OpSampleBias, extras: 1, clamp: true},
	builtin.MethodSampleLevel:        {op: ir.OpSampleLevel, extras: 1},
	builtin.MethodSampleGrad:         {op: ir.OpSampleGrad, extras: 2, clamp: true},
	builtin.MethodSampleCmp:          {op: ir.OpSampleCmp, extras: 1, clamp: true},
	builtin.MethodSampleCmpBias:      {op: ir.OpSampleCmpBias, extras: 2, clamp: true},
	builtin.MethodSampleCmpLevel:     {op: ir.OpSampleCmpLevel, extras: 2},
	builtin.MethodSampleCmpLevelZero: {op: ir.OpSampleCmpLevelZero, extras: 1},
	builtin.MethodSampleCmpGrad:      {op: ir.OpSampleCmpGrad, extras: 3, clamp: true},

	builtin.MethodGather:         {op: ir.OpGather},
	builtin.MethodGatherRed:      {op: ir.OpGather},
	builtin.MethodGatherGreen:    {op: ir.OpGather, channel: 1},
	builtin.MethodGatherBlue:     {op: ir.OpGather, channel: 2},
	builtin.MethodGatherAlpha:    {op: ir.OpGather, channel: 3},
	builtin.MethodGatherCmp:      {op: ir.OpGatherCmp, extras: 1},
	builtin.MethodGatherCmpRed:   {op: ir.OpGatherCmp, extras: 1},
	builtin.MethodGatherCmpGreen: {op: ir.OpGatherCmp, extras: 1, channel: 1},
	builtin.MethodGatherCmpBlue:  {op: ir.OpGatherCmp, extras: 1, channel: 2},
	builtin.MethodGatherCmpAlpha: {op: ir.OpGatherCmp, extras: 1, channel: 3},
	builtin.MethodGatherRaw:      {op: ir.OpGatherRaw},

	// The sampled texture comes first in these, and counts as an extra.
	builtin.MethodWriteSamplerFeedback:      {op: ir.OpFeedback, extras: 1, clamp: true},
	builtin.MethodWriteSamplerFeedbackBias:  {op: ir.OpFeedbackBias, extras: 2, clamp: true},
	builtin.MethodWriteSamplerFeedbackLevel: {op: ir.OpFeedbackLevel, extras: 2},
	builtin.MethodWriteSamplerFeedbackGrad:  {op: ir.OpFeedbackGrad, extras: 3, clamp: true},
}

// offsetOperand is the place of the offset among a sampling operation's operands.
const offsetOperand = 3

func (c *call) sample(s sampling) *ir.Value {
	o, fixed := c.expr.X.Type.Object, 2+int(s.extras)
	rest := c.optionals(fixed)
	operands := append(make([]*ir.Value, 0, 8), c.object, c.args[0], c.args[1])
	switch {
	case builtin.TakesOffset(o):
		operands = append(operands, rest.next(c.Const(c.Types.Vector(ir.I32, builtin.Axes(o)), 0)))
	case builtin.HasMips(o):
		operands = append(operands, absent(c.Builder))
	}
	if s.op == ir.OpGather || s.op == ir.OpGatherCmp {
		operands = append(operands, c.ConstI32(int(s.channel)))
	}
	operands = append(operands, c.args[2:fixed]...)
	if s.clamp {
		operands = append(operands, rest.next(c.Undef(ir.F32)))
	}
	first := c.read(s.op, rest.status, operands...)
	if len(rest.values) == 0 {
		return first
	}
	// With four offsets, each component comes from a gather of its own.
	return c.each(c.result, func(i int) *ir.Value {
		if i == 0 {
			return c.Extract(first, 0)
		}
		operands[offsetOperand] = rest.values[i-1]
		return c.Extract(c.Emit(s.op, c.result, operands...), i)
	})
}
