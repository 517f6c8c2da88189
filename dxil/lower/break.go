package lower

import (
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// The code before a break is not part of its loop in the control flow graph, so
// a driver may run it once, after the loop, for lanes that left in different
// iterations. That is wrong if the code holds a wave operation or uses the
// result of one in the loop. Such a break becomes a branch on a constant that
// drivers know by name and do not fold, whose other edge repeats the loop.

// breaks finds the jumps that need this.
type breaks struct {
	loopState
	// sensitive counts the instructions so far that were wave operations or used
	// one of their own loop. lastRepeat is its value at the latest repeat.
	sensitive, lastRepeat int
}

type loopState struct {
	loops uint8 // around the instruction being lowered
	frame int   // of the innermost loop
	// armStart is breaks.sensitive where the code that may only leave the loop
	// begins: at the start of the innermost arm, if inArm is set.
	armStart int
	inArm    bool
}

func (s *breaks) enterLoop(frame int) loopState {
	outer := s.loopState
	s.loopState = loopState{min(outer.loops, 254) + 1, frame, s.sensitive, false}
	return outer
}

// enterArm starts an arm of r. If nothing follows r in the arm around it, the
// jumps of its arms also end that arm's code.
func (s *breaks) enterArm(r *ir.Region) loopState {
	outer := s.loopState
	if !s.inArm || len(r.End.Jumps) > 0 {
		s.armStart, s.inArm = s.sensitive, true
	}
	return outer
}

func (s *breaks) noteRepeat() { s.lastRepeat = s.sensitive }

func (f *funcLowerer) trackWaves(v *ir.Value) {
	if f.loops == 0 {
		return
	}
	depth := f.waveDepthOf(v.Args)
	if v.Op.Has(ir.Wave) {
		depth = f.loops
	}
	f.info[v.ID].waveDepth = depth
	if depth == f.loops {
		f.sensitive++
	}
}

func (f *funcLowerer) trackMerges(phis []*ir.Value) {
	if f.hasWaveOps {
		for _, phi := range phis {
			f.info[phi.ID].waveDepth = f.waveDepthOf(phi.Args)
		}
	}
}

func (f *funcLowerer) waveDepthOf(values []*ir.Value) (depth uint8) {
	for _, v := range values {
		depth = max(depth, f.info[v.ID].waveDepth)
	}
	return min(depth, f.loops)
}

// needsBreak reports whether a jump or a return leaves the innermost loop after
// sensitive code that cannot repeat it.
func (f *funcLowerer) needsBreak(jump *ir.Value) bool {
	if f.loops == 0 || f.sensitive == max(f.armStart, f.lastRepeat) {
		return false
	}
	if !jump.Op.IsJump() {
		return jump.Op == ir.OpReturn
	}
	depth := f.depthOf(jump)
	return depth < f.frame || depth == f.frame && jump.Op == ir.OpExit
}

// breakInLoop ends the block with the artificial branch, and leaves control on
// the edge that is always taken.
func (f *funcLowerer) breakInLoop() {
	f.ensureBlock()
	zero := f.m.I32(0)
	cond := f.b.Cmp(module.IEQ, 0, f.b.Load(f.gep(f.breakCondition(), zero, zero), 4), zero)
	taken, never := f.newEdge(), f.newEdge()
	f.b.CondBr(cond, taken.to, never.to)

	loop := &f.frames[f.frame]
	never.values = int32(len(f.incoming))
	for _, phi := range loop.region.Head.Phis {
		f.incoming = append(f.incoming, f.value(phi))
	}
	loop.repeats = append(loop.repeats, never)
	f.open, f.pending = false, taken
}

func (l *lowerer) breakCondition() module.Value {
	if l.breakGlobal == module.NoValue {
		t := l.m.Array(module.I32, 1)
		l.breakGlobal = l.m.AddGlobal(module.Global{Name: "dx.break.cond", Elem: t, Init: l.m.Zero(t), Linkage: module.Internal, Constant: true})
	}
	return l.breakGlobal
}
