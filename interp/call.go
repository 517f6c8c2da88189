package interp

import (
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp/scalar"
)

// operation is a call of a DXIL operation that is being decoded.
type operation struct {
	*builder
	code   op.Code
	args   []module.Value // without the opcode
	result module.Type
}

func (b *builder) call(in *module.Instr) []reg {
	callee := b.m.Callee(b.source, in)
	if callee == nil {
		fail("unsupported call through a pointer")
	}
	c := operation{builder: b, args: b.source.Args(in), result: in.Type}
	switch name := callee.Name; {
	case !callee.IsDeclaration():
		return b.callFunction(b.function(callee), in.Type, b.flatten(c.args...))
	case strings.HasPrefix(name, "llvm.dbg."), strings.HasPrefix(name, "llvm.lifetime."), name == "llvm.donothing":
		return nil
	case strings.HasPrefix(name, "llvm."):
		fail("unsupported intrinsic %q", name)
	case !strings.HasPrefix(name, "dx.op."):
		return c.leaveShader(hostCall{event: External, function: name})
	}
	code := c.immediate(0)
	c.code, c.args = op.Code(code), c.args[1:]
	if uint64(c.code) == code {
		for _, decode := range [...]func() ([]reg, bool){c.arithmetic, c.handleOperation, c.access, c.sampling, c.crossLane, c.thread, c.forHost} {
			if out, ok := decode(); ok {
				return out
			}
		}
	}
	fail("unsupported operation %d (%s)", code, callee.Name)
	return nil
}

// immediate returns an argument that must be a constant.
func (c *operation) immediate(i int) uint64 {
	n, ok := c.m.Uint(c.args[i])
	if !ok {
		fail("operation %v needs a constant for operand %d", c.code, i)
	}
	return n
}

// optional returns the registers of operands that are undefined where they do not apply.
// Such an operand is zero.
func (c *operation) optional(values ...module.Value) (regs []reg) {
	for _, v := range values {
		if !c.m.IsUndef(v) {
			regs = append(regs, c.value(v)...)
			continue
		}
		for _, l := range c.leaves(c.typeOf(v)) {
			regs = append(regs, c.constant(l.kind, 0))
		}
	}
	return regs
}

// resultKind returns the kind of the result's first scalar.
func (c *operation) resultKind() scalar.Kind { return c.leaves(c.result)[0].kind }

// each applies a kernel to each element of the arguments.
func (c *operation) each(run kernel) ([]reg, bool) {
	return c.elementwise(run, c.result, c.args...), true
}

// whole gives a kernel all the arguments and all the results.
func (c *operation) whole(run kernel) ([]reg, bool) {
	return c.emit(run, c.newValue(c.result), c.flatten(c.args...)...), true
}

// thread decodes the operations that say which thread is running, or change its state.
func (c *operation) thread() ([]reg, bool) {
	var value func(w *wave, lane uint8, in []uint64) uint32
	position := func(w *wave, lane uint8) [3]uint32 { return w.position(w.firstThread + int(lane)) }
	switch c.code {
	case op.ThreadID:
		value = func(w *wave, l uint8, in []uint64) uint32 {
			return w.group[in[0]]*w.size[in[0]] + position(w, l)[in[0]]
		}
	case op.GroupID:
		value = func(w *wave, _ uint8, in []uint64) uint32 { return w.group[in[0]] }
	case op.ThreadIDInGroup:
		value = func(w *wave, l uint8, in []uint64) uint32 { return position(w, l)[in[0]] }
	case op.FlattenedThreadIDInGroup:
		value = func(w *wave, l uint8, _ []uint64) uint32 {
			p := position(w, l)
			return (p[2]*w.size[1]+p[1])*w.size[0] + p[0]
		}
	case op.WaveGetLaneIndex:
		value = func(_ *wave, l uint8, _ []uint64) uint32 { return uint32(l) }
	case op.WaveGetLaneCount:
		value = func(w *wave, _ uint8, _ []uint64) uint32 { return uint32(w.waveSize) }
	case op.IsHelperLane:
		value = func(w *wave, l uint8, _ []uint64) uint32 { return uint32(truth(w.helpers.has(l))) }
	case op.Barrier:
		return c.barrier(c.immediate(0)), true
	case op.BarrierByMemoryType, op.BarrierByMemoryHandle, op.BarrierByNodeRecordHandle:
		return c.barrier(c.immediate(1)), true
	default:
		return nil, false
	}
	return c.whole(perLane(func(w *wave, lane uint8, in, out []uint64) { out[0] = uint64(value(w, lane, in)) }))
}

// syncGroup is the barrier flag that makes the threads of a group wait for each other.
const syncGroup = 1

// barrier decodes a barrier. Memory is always coherent, so a mere fence only brings the
// lanes of a wave together.
func (c *operation) barrier(flags uint64) []reg {
	return c.converged(func() []reg {
		if flags&syncGroup == 0 {
			return nil
		}
		c.p.hasBarrier = true
		return c.emit(func(w *wave, _ *instr) {
			if !w.barrier(struct{}{}) {
				panic(abandoned{})
			}
		}, nil)
	})
}
