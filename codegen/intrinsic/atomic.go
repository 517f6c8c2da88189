package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// atomicOp returns the operation of an Interlocked function or method, in its
// signed form.
func atomicOp(id builtin.ID) (ir.AtomicOp, bool) {
	switch id {
	case builtin.InterlockedAdd, builtin.MethodInterlockedAdd, builtin.MethodInterlockedAdd64:
		return ir.AtomicAdd, true
	case builtin.InterlockedAnd, builtin.MethodInterlockedAnd, builtin.MethodInterlockedAnd64:
		return ir.AtomicAnd, true
	case builtin.InterlockedOr, builtin.MethodInterlockedOr, builtin.MethodInterlockedOr64:
		return ir.AtomicOr, true
	case builtin.InterlockedXor, builtin.MethodInterlockedXor, builtin.MethodInterlockedXor64:
		return ir.AtomicXor, true
	case builtin.InterlockedMin, builtin.MethodInterlockedMin, builtin.MethodInterlockedMin64:
		return ir.AtomicSMin, true
	case builtin.InterlockedMax, builtin.MethodInterlockedMax, builtin.MethodInterlockedMax64:
		return ir.AtomicSMax, true
	case builtin.InterlockedExchange, builtin.MethodInterlockedExchange,
		builtin.MethodInterlockedExchange64, builtin.MethodInterlockedExchangeFloat:
		return ir.AtomicExchange, true
	case builtin.InterlockedCompareStore, builtin.InterlockedCompareStoreFloatBitwise,
		builtin.InterlockedCompareExchange, builtin.InterlockedCompareExchangeFloatBitwise,
		builtin.MethodInterlockedCompareStore, builtin.MethodInterlockedCompareStore64,
		builtin.MethodInterlockedCompareStoreFloatBitwise, builtin.MethodInterlockedCompareExchange,
		builtin.MethodInterlockedCompareExchange64, builtin.MethodInterlockedCompareExchangeFloatBitwise:
		return ir.AtomicCompareExchange, true
	}
	return 0, false
}

// atomicFunction generates the call if it is an Interlocked function. The type
// of the destination decides how values are ordered.
func (c *call) atomicFunction() *ir.Value {
	op, ok := atomicOp(c.id)
	if !ok {
		return nil
	}
	dest := c.args[0]
	root := dest
	for root.Op == ir.OpField || root.Op == ir.OpIndex {
		root = root.Args[0]
	}
	switch space := dest.Type.Space; {
	case space == ir.SpaceTexel && root.Type.Elem.Parts() > 1:
		return c.refuse("typed resources used in atomic operations must have a scalar element type")
	case root.Op == ir.OpVar || space == ir.SpacePrivate || space == ir.SpaceConstant || space == ir.SpaceSignature:
		return c.refuse("atomic operation targets must be groupshared, node records or UAVs")
	}
	return c.atomic(op, dest, c.scalar())
}

// atomicMethod is an Interlocked method of a byte-address buffer, where the type
// of the value decides.
func (c *call) atomicMethod(op ir.AtomicOp) *ir.Value {
	return c.atomic(op, elementPtr(c.Builder, c.object, c.args[1].Type, c.args[0]), c.expr.ParamType(1).Scalar)
}

// atomic takes the arguments that follow the destination: perhaps what to
// compare with, the value, and perhaps where to put the original.
func (c *call) atomic(op ir.AtomicOp, dest *ir.Value, order types.Scalar) *ir.Value {
	if (op == ir.AtomicSMin || op == ir.AtomicSMax) && order.IsUnsigned() {
		op += ir.AtomicUMin - ir.AtomicSMin
	}
	operands := append(make([]*ir.Value, 0, 3), dest, c.args[1])
	if op == ir.AtomicCompareExchange {
		operands = append(operands[:1], c.args[2], c.args[1])
	}
	original := c.EmitImm(ir.OpAtomic, c.args[1].Type, uint64(op), operands...)
	if len(c.args) > len(operands) {
		c.setOut(len(operands), original)
	}
	return original
}
