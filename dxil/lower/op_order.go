package lower

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// events is a set of things that have happened, which its user numbers.
type events uint64

const maxEvents = 64

// sureWalk visits instructions with the events that have happened on every path
// to each. visit returns those that have happened after it.
type sureWalk struct {
	visit func(v *ir.Value, before events) events
	// missed has, for each construct, the events that some exit from it lacks.
	missed map[*ir.Region]events
}

func (f *funcLowerer) walkSurely(visit func(v *ir.Value, before events) events) {
	sureWalk{visit, map[*ir.Region]events{}}.block(&f.fn.Body, 0)
}

func (w sureWalk) block(b *ir.Block, happened events) {
	for v := range b.All() {
		switch {
		case v.Op == ir.OpExit:
			w.missed[v.Region] |= ^happened
		case v.Op.IsConstruct():
			for i := range v.Region.Arms {
				w.block(&v.Region.Arms[i], happened)
			}
			happened = ^w.missed[v.Region]
		default:
			happened = w.visit(v, happened)
		}
	}
}

// checkCallOrder checks the calls that must come in a certain order.
func (f *funcLowerer) checkCallOrder() {
	switch {
	case f.fn.Linkage != ir.EntryPoint:
	case f.stage() == target.Mesh:
		if _, early := f.findOnlyCall(ir.OpSetMeshOutputCounts, ir.OpStoreOutput); early != nil {
			f.errorAt(early, "SetMeshOutputCounts must be called on every path before an output is written")
		}
	case f.stage() == target.Amplification:
		if call, early := f.findOnlyCall(ir.OpDispatchMesh, ir.OpReturn); call == nil {
			f.diags.Errorf(f.fn.Entry.Pos, "an amplification shader must call DispatchMesh")
		} else if early != nil {
			f.errorAt(call, "DispatchMesh must be called on every path through the shader")
		}
	case f.stage() == target.Node:
		f.checkCompletedRecords()
	}
}

// findOnlyCall returns the one use of op, and the first use of later that can run
// without it. It reports any other use of op.
func (f *funcLowerer) findOnlyCall(op, later ir.Op) (call, early *ir.Value) {
	f.walkSurely(func(v *ir.Value, before events) events {
		switch {
		case v.Op == op && call != nil:
			f.errorAt(v, "%s may be called only once in a shader", mappings[op].code)
			return 1
		case v.Op == op:
			call = v
			return 1
		case v.Op == later && before == 0 && early == nil:
			if isFollowedBy(v, op) {
				return 1 // the validator does not look at the order within a block
			}
			early = v
		}
		return before
	})
	return call, early
}

// isFollowedBy reports whether op comes after v with no control flow between.
func isFollowedBy(v *ir.Value, op ir.Op) bool {
	for v != nil && v.Op != op && !v.Op.IsConstruct() {
		v = v.Next
	}
	return v != nil && v.Op == op
}

// checkCompletedRecords refuses a use of output records after their OutputComplete.
func (f *funcLowerer) checkCompletedRecords() {
	// Each of these is an event, as far as the set has room.
	var completed []*ir.Value
	bit := func(records *ir.Value) events {
		if i := slices.Index(completed, records); i >= 0 {
			return 1 << i
		}
		return 0
	}
	f.walkSurely(func(v *ir.Value, before events) events {
		if len(v.Args) == 0 || v.Op == ir.OpField || v.Op == ir.OpIndex {
			return before
		}
		records := v.Args[0]
		for records.Op == ir.OpField || records.Op == ir.OpIndex || records.Op == ir.OpRecordPtr {
			records = records.Args[0]
		}
		if before&bit(records) != 0 {
			f.errorAt(v, "these output records are used after their OutputComplete")
			return before &^ bit(records)
		}
		if v.Op != ir.OpOutputComplete {
			return before
		}
		if bit(records) == 0 && len(completed) < maxEvents {
			completed = append(completed, records)
		}
		return before | bit(records)
	})
}

func (f *funcLowerer) errorAt(v *ir.Value, format string, args ...any) {
	f.current = v
	f.errorf(format, args...)
}
