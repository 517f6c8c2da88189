package lower

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// maxMeshPayload is the most bytes that an amplification shader may pass on.
const maxMeshPayload = 16 << 10

// measurePayload records the size of an amplification shader's payload, which
// only its call of DispatchMesh shows.
func (f *funcLowerer) measurePayload(pointer *ir.Value) {
	size, _ := f.m.SizeAlign(f.m.Elem(f.typeOf(pointer.Type)))
	if size > maxMeshPayload {
		f.errorf("an amplification shader's payload takes at most %d bytes, not %d", maxMeshPayload, size)
	} else if f.stage() == target.Amplification {
		f.fn.Entry.PayloadSize = uint32(size)
	}
}

// checkMeshCalls checks the one call that a mesh or amplification shader must make: that of
// SetMeshOutputCounts before any output, or of DispatchMesh on every path.
func (f *funcLowerer) checkMeshCalls() {
	var c onceCheck
	switch {
	case f.fn.Linkage != ir.EntryPoint:
		return
	case f.stage() == target.Mesh:
		c.op, c.before = ir.OpSetMeshOutputCounts, ir.OpStoreOutput
	case f.stage() == target.Amplification:
		c.op, c.before = ir.OpDispatchMesh, ir.OpReturn
	default:
		return
	}
	c.skipped = map[*ir.Region]bool{}
	c.block(&f.fn.Body, false)
	switch {
	case c.again != nil:
		f.errorAt(c.again, "'%s' may be called only once in a shader", mappings[c.op].code)
	case c.early == nil:
	case c.call == nil && c.op == ir.OpDispatchMesh:
		f.diags.Errorf(f.fn.Entry.Pos, "an amplification shader must call 'DispatchMesh'")
	case c.call == nil:
		f.errorAt(c.early, "a mesh shader must call 'SetMeshOutputCounts' before it writes an output")
	case c.op == ir.OpDispatchMesh:
		f.errorAt(c.call, "'DispatchMesh' must be called on every path through the shader")
	default:
		f.errorAt(c.call, "'SetMeshOutputCounts' must be called on every path that leads to an output")
	}
}

func (f *funcLowerer) errorAt(v *ir.Value, format string, args ...any) {
	f.current = v
	f.errorf(format, args...)
}

// onceCheck looks for the one use of op, which must precede each use of before.
type onceCheck struct {
	op, before ir.Op
	// call is the first use of op and again a later one. early is the first use of
	// before that can run without it.
	call, again, early *ir.Value
	// skipped holds the constructs that can be left without the call having run.
	skipped map[*ir.Region]bool
}

// block follows b, at whose start the call has surely run if done is set.
func (c *onceCheck) block(b *ir.Block, done bool) {
	for v := range b.All() {
		switch {
		case v.Op == c.op && c.call != nil:
			c.again, done = v, true
		case v.Op == c.op:
			c.call, done = v, true
		case done && !v.Op.IsConstruct():
		case v.Op == c.before && c.early == nil:
			c.early = v
		case v.Op == ir.OpExit:
			c.skipped[v.Region] = true
		case v.Op.IsConstruct():
			for i := range v.Region.Arms {
				c.block(&v.Region.Arms[i], done)
			}
			done = !c.skipped[v.Region]
		}
	}
}
