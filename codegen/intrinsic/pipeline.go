package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/target"
)

var barrierModes = [...]ir.BarrierMode{
	builtin.AllMemoryBarrier:                 ir.BarrierDevice | ir.BarrierShared,
	builtin.AllMemoryBarrierWithGroupSync:    ir.BarrierDevice | ir.BarrierShared | ir.BarrierSync,
	builtin.DeviceMemoryBarrier:              ir.BarrierDevice,
	builtin.DeviceMemoryBarrierWithGroupSync: ir.BarrierDevice | ir.BarrierSync,
	builtin.GroupMemoryBarrier:               ir.BarrierShared,
	builtin.GroupMemoryBarrierWithGroupSync:  ir.BarrierShared | ir.BarrierSync,
}

// pipeline generates the remaining functions, which talk to the rest of the device.
func (c *call) pipeline() *ir.Value {
	a := c.args
	switch c.id {
	case builtin.Barrier:
		op := ir.OpBarrierByType
		switch a[0].Type.Kind {
		case ir.KindHandle:
			op = ir.OpBarrierByHandle
		case ir.KindOpaque:
			op = ir.OpBarrierByRecord
		}
		return c.Emit(op, ir.Void, a...)
	case builtin.Clip:
		return c.Emit(ir.OpDiscard, ir.Void, c.reduce(ir.OpOr, c.negative(a[0])))
	case builtin.EvaluateAttributeSnapped:
		return c.Emit(ir.OpEvalSnapped, c.result, a[0], c.Extract(a[1], 0), c.Extract(a[1], 1))
	case builtin.IsHelperLane:
		return c.isHelperLane()
	case builtin.CheckAccessFullyMapped:
		return c.nonZero(a[0]) // read has made the check
	case builtin.DispatchMesh:
		return c.Emit(ir.OpDispatchMesh, ir.Void, a[0], a[1], a[2], c.inMemory(a[3]))
	case builtin.RawBufferLoad, builtin.RawBufferStore:
		return c.accessDevice()
	}
	if mode := row(barrierModes[:], c.id); mode != 0 {
		return c.EmitImm(ir.OpBarrier, ir.Void, uint64(mode))
	}
	return c.refuse("'%s' is not supported", c.id)
}

func (c *call) streamMethod() *ir.Value {
	if c.id == builtin.MethodAppend {
		c.rt.Append(c.Builder, c.expr.X.Type, c.object, c.args[0])
	} else {
		c.rt.RestartStrip(c.Builder, c.expr.X.Type, c.object)
	}
	return nil
}

// accessDevice reads or writes memory at a Vulkan buffer device address.
func (c *call) accessDevice() *ir.Value {
	t, rest := c.expr.Type, c.args[1:]
	if c.id == builtin.RawBufferStore {
		t, rest = c.expr.ParamType(1), c.args[2:]
	}
	alignment := uint64(4)
	if len(rest) > 0 {
		alignment = rest[0].Imm
		if !rest[0].IsConst() || alignment == 0 || alignment&(alignment-1) != 0 {
			return c.refuse("the alignment of 'vk::%s' must be a constant power of two", c.id)
		}
	}
	p := c.EmitImm(ir.OpDevicePtr, c.Types.Pointer(c.rt.RawType(t), ir.SpaceStorage), alignment, c.args[0])
	if c.id == builtin.RawBufferLoad {
		return c.Load(p)
	}
	return c.Emit(ir.OpStore, ir.Void, p, c.args[1])
}

// isHelperLane reads a variable before Shader Model 6.6.
func (c *call) isHelperLane() *ir.Value {
	if c.Target.Stage != target.Pixel && c.Target.Stage != target.Library {
		return c.ConstBool(false)
	}
	if c.Target.Model >= target.SM66 || c.Target.SPIRV() {
		return c.Emit(ir.OpIsHelperLane, ir.Bool)
	}
	if c.helperLane == nil {
		c.helperLane = c.NewGlobal("dx.ishelper", ir.Bool, ir.SpacePrivate, c.expr.Pos)
	}
	return c.Load(c.GlobalPtr(c.helperLane))
}

// trackHelperLane sets the variable: a lane is a helper if its pixel covers no
// sample, or once it has discarded.
func (em *Emitter) trackHelperLane(m *ir.Module) {
	for _, f := range m.Funcs {
		// The blocks are rebuilt, with the stores in their places.
		b := ir.NewBuilder(m, f)
		body := f.Body
		f.Body = ir.Block{}
		if f.Linkage == ir.EntryPoint && f.Entry.Stage == target.Pixel {
			b.Store(b.GlobalPtr(em.helperLane), b.Compare(ir.OpEq, b.Emit(ir.OpCoverage, ir.I32), b.ConstI32(0)))
		}
		em.recordDiscards(b, &f.Body, body)
	}
}

// recordDiscards appends the instructions of from to to, noting each discard.
func (em *Emitter) recordDiscards(b *ir.Builder, to *ir.Block, from ir.Block) {
	for v := range from.All() {
		if v.Op == ir.OpDiscard {
			b.Block, b.Pos = to, v.Pos
			helper := b.GlobalPtr(em.helperLane)
			b.Store(helper, b.Arith(ir.OpOr, b.Load(helper), v.Args[0]))
		}
		to.Append(v)
		if v.Op.IsConstruct() {
			for i, arm := range v.Region.Arms {
				v.Region.Arms[i] = ir.Block{}
				em.recordDiscards(b, &v.Region.Arms[i], arm)
			}
		}
	}
}
