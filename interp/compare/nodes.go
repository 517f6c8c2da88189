package compare

import (
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/scalar"
)

// serveNodes handles work graphs. A handle is a hash of how it was made, and a record is
// memory that its handle owns.
func (r *run) serveNodes(c *interp.Call) bool {
	switch c.Op {
	case op.AnnotateNodeHandle, op.AnnotateNodeRecordHandle:
		c.Results[0] = c.Args[0].Bits
	case op.CreateNodeOutputHandle, op.IndexNodeHandle, op.CreateNodeInputRecordHandle,
		op.NodeOutputIsValid, op.GetRemainingRecursionLevels:
		r.answer(c, r.operation(c.Op), identify(c, c.Group))
	case op.GetInputRecordCount:
		c.Results[0] = 1 + scalar.Hash(r.seed, c.Args[0].Bits)%r.style.integers
	case op.GetNodeRecordPtr:
		r.answer(c, r.sites.get("a node record", bytes), identify(c, 0))
	case op.AllocateNodeOutputRecords:
		identity := r.record(c, r.operation(c.Op))
		if t, perThread := &r.threads[c.Thread], c.Args[2].Bits != 0; !perThread {
			t.groupRecords++
			identity = scalar.Hash(uint64(c.Group), uint64(t.groupRecords))
		}
		r.answer(c, r.operation(c.Op), identity)
	case op.IncrementOutputCount, op.OutputComplete, op.FinishedCrossGroupSharing:
		r.record(c, r.operation(c.Op))
		r.answer(c, r.operation(c.Op), uint64(c.Group))
	default:
		return false
	}
	return true
}
