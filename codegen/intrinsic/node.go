package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

var nodeOps = [...]ir.Op{
	builtin.MethodCount:                     ir.OpInputRecordCount,
	builtin.MethodFinishedCrossGroupSharing: ir.OpFinishedSharing,
	builtin.MethodIsValid:                   ir.OpNodeOutputIsValid,
	builtin.MethodOutputComplete:            ir.OpOutputComplete,
}

func (c *call) nodeMethod() *ir.Value {
	switch c.id {
	case builtin.MethodGet:
		rest := c.optionals(0)
		return recordPtr(c.Builder, c.object, rest.next(c.ConstI32(0)))
	case builtin.MethodGetThreadNodeOutputRecords, builtin.MethodGetGroupNodeOutputRecords:
		perThread := c.ConstBool(c.id == builtin.MethodGetThreadNodeOutputRecords)
		return c.nodeObject(c.Builder, ir.OpAllocateRecords, c.expr.Type, c.object, c.args[0], perThread)
	case builtin.MethodThreadIncrementOutputCount, builtin.MethodGroupIncrementOutputCount:
		perThread := c.ConstBool(c.id == builtin.MethodThreadIncrementOutputCount)
		return c.Emit(ir.OpIncrementOutputCount, ir.Void, c.object, c.args[0], perThread)
	case builtin.MethodFinishedCrossGroupSharing:
		if !c.expr.X.Type.Elem.Struct.Attrs.Has("nodetrackrwinputsharing") {
			return c.refuse("FinishedCrossGroupSharing requires the NodeTrackRWInputSharing attribute on the record's struct")
		}
	}
	return c.Emit(nodeOps[c.id], c.result, c.object)
}

// nodeObject emits an operation that makes a work graph object of type t.
func (em *Emitter) nodeObject(b *ir.Builder, op ir.Op, t *types.Type, operands ...*ir.Value) *ir.Value {
	return b.EmitImm(op, em.rt.Type(t), ir.NodeInfo(em.rt.NodeInfo(t)), operands...)
}

func recordPtr(b *ir.Builder, records, index *ir.Value) *ir.Value {
	return b.Emit(ir.OpRecordPtr, b.Types.Pointer(records.Type.Elem, ir.SpaceRecord), records, index)
}
