package lower

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// Structured control flow becomes basic blocks here, with as few branches as it
// can. A block is begun only when an instruction needs one, so an arm that just
// jumps becomes an edge of the branch above it; a label that one edge reaches
// continues that edge; and a label that is followed by a jump hands its edges on.
//
//	loop {                        head: %i = phi [0, entry], [%j, body]
//	  if c { exit if }                  br %c, body, done
//	  else { exit loop }          body: %j = add %i, 1
//	  j = i + 1                         br head
//	  repeat loop                 done:
//	}
//
// Every loop has one back edge, so that drivers see one loop and lanes that
// continue early wait for the others.

// maxForwarded bounds the edges that a label hands on, which keeps a long chain
// of else-ifs from taking quadratic time.
const maxForwarded = 32

// flow is where control stands: in an open block, on a pending edge, or nowhere.
type flow struct {
	open    bool
	pending edge // if its count is not zero
	frames  []frame
	// incoming holds the phi operands that edges carry.
	incoming []module.Value
	operands []module.Value // scratch
	// outermost is the lowest frame that a jump has gone to, or -1 after a return.
	outermost int
	breaks
}

// edge is a branch whose target is not yet placed.
type edge struct {
	from, to module.Value
	branch   module.Value
	// count is how many times the branch names the target: a switch may repeat it.
	count int32
	// values is where the edge's phi operands start in flow.incoming.
	values int32
}

// frame is a construct that is being lowered.
type frame struct {
	region         *ir.Region
	exits, repeats []edge
}

func (f *funcLowerer) block(b *ir.Block) {
	for v := b.First; v != nil && (f.open || f.pending.count > 0); v = v.Next {
		f.at(v)
		switch {
		case v.Op.IsConstruct():
			f.construct(v)
		case v.Op.IsTerminator():
			f.terminate(v)
		default:
			if f.hasWaveOps {
				f.trackWaves(v)
			}
			if !f.isFolded(v) {
				f.ensureBlock()
				f.instruction(v)
			}
		}
	}
}

// at makes v the instruction that new code and errors belong to.
func (f *funcLowerer) at(v *ir.Value) {
	if f.debug != nil && (f.current == nil || f.current.Pos != v.Pos || f.current.Site != v.Site) {
		f.b.Location = f.debug.locate(f.fn, v.Pos, v.Site)
	}
	f.current, f.b.Pos = v, uint32(v.Pos)
}

func (f *funcLowerer) ensureBlock() {
	if !f.open {
		f.b.Start(f.pending.to)
		f.open, f.pending = true, edge{}
	}
}

// takeEdge ends the open block, if there is one, and returns the edge that
// control is on.
func (f *funcLowerer) takeEdge() edge {
	e := f.pending
	if f.open {
		e = f.newEdge()
		f.b.Br(e.to)
	}
	f.open, f.pending = false, edge{}
	return e
}

// newEdge returns an edge of the next instruction.
func (f *funcLowerer) newEdge() edge {
	return edge{from: f.b.Block(), to: f.b.NewBlock(), branch: module.MakeValue(module.InstrValue, len(f.b.F.Instrs)), count: 1}
}

// follow puts control on e. If e is the jump that was just emitted, its block
// simply goes on.
func (f *funcLowerer) follow(e edge) {
	if in := f.b.F.Instr(e.branch); e.branch == f.b.Last() && e.from == f.b.Block() && len(f.b.F.Operands(in)) == 1 {
		f.b.Retract()
		f.open = true
		return
	}
	f.pending = e
}

func (f *funcLowerer) terminate(v *ir.Value) {
	if f.needsBreak(v) {
		f.breakInLoop()
	}
	if v.Op.IsJump() {
		f.addEdge(v, f.takeEdge())
		return
	}
	f.ensureBlock()
	if v.Op == ir.OpReturn {
		f.b.Ret(f.result(v))
	} else {
		f.b.Unreachable()
	}
	f.open, f.outermost = false, -1
}

func (f *funcLowerer) construct(v *ir.Value) {
	r, depth := v.Region, len(f.frames)
	f.set(v, module.MakeValue(module.LiteralValue, depth))
	f.frames = slices.Grow(f.frames, 1)[:depth+1]
	top := &f.frames[depth]
	top.region, top.exits, top.repeats = r, top.exits[:0], top.repeats[:0]
	switch {
	case v.Op == ir.OpIf:
		f.lowerIf(v)
	case v.Op == ir.OpSwitch:
		f.lowerSwitch(v)
	case len(r.Head.Jumps) > 0:
		f.lowerLoop(v)
	default:
		for _, phi := range r.Head.Phis {
			f.set(phi, f.value(phi.Args[0]))
		}
		f.block(&r.Arms[0])
	}
	exits := f.frames[depth].exits
	f.frames = f.frames[:depth]
	f.at(v)
	f.trackMerges(r.End.Phis)
	if next := v.Next; next != nil && next.Op.IsJump() && len(exits) > 1 && len(exits) <= maxForwarded && !f.needsBreak(next) {
		for _, e := range exits {
			f.bind(r.End.Phis, e)
			f.addEdge(next, e)
		}
		return
	}
	f.arrive(exits, r.End.Phis)
}

func (f *funcLowerer) lowerIf(v *ir.Value) {
	r := v.Region
	f.ensureBlock()
	cond := f.defined(v.Args[0])
	edges := [2]edge{f.newEdge(), f.newEdge()}
	f.b.CondBr(cond, edges[0].to, edges[1].to)
	f.hintBranch(r.Hint, false)
	// If only one arm reaches the end, it goes last and runs on into what follows.
	first := 0
	if len(r.End.Jumps) == 1 && fallsInto(&r.Arms[0], r.End.Jumps[0]) {
		first = 1
	}
	f.arm(r, first, edges[first])
	f.arm(r, 1-first, edges[1-first])
}

func fallsInto(arm *ir.Block, jump *ir.Value) bool { return arm.Last == jump && arm.First != jump }

func (f *funcLowerer) lowerSwitch(v *ir.Value) {
	r := v.Region
	f.ensureBlock()
	selector := f.defined(v.Args[0])
	edges := make([]edge, len(r.Arms))
	for i := range edges {
		edges[i] = f.newEdge()
		edges[i].count = 0
	}
	edges[0].count = 1
	cases := make([]module.Value, 0, 2*len(r.Cases))
	for _, c := range r.Cases {
		edges[c.Arm].count++
		cases = append(cases, f.m.ConstBits(f.b.TypeOf(selector), c.Value), edges[c.Arm].to)
	}
	f.b.Switch(selector, edges[0].to, cases...)
	f.hintBranch(r.Hint, true)
	for i := range edges {
		arm := (i + 1) % len(edges) // the default goes last
		f.arm(r, arm, edges[arm])
	}
}

func (f *funcLowerer) arm(r *ir.Region, i int, e edge) {
	f.open, f.pending = false, e
	outer := f.enterArm(r)
	f.block(&r.Arms[i])
	f.loopState = outer
}

func (f *funcLowerer) lowerLoop(v *ir.Value) {
	r, depth := v.Region, len(f.frames)-1
	entry := f.takeEdge()
	f.b.Start(entry.to)
	f.open = true
	for _, phi := range r.Head.Phis {
		f.checkMergeable(phi.Type)
		f.set(phi, f.b.Phi(f.typeOf(phi.Type)))
	}
	outermost, outer := f.outermost, f.enterLoop(depth)
	f.outermost = len(f.frames)
	f.block(&r.Arms[0])
	f.loopState = outer
	f.at(v)
	if f.outermost > depth {
		f.errorf("the loop never ends: it must have a break")
	}
	f.outermost = min(f.outermost, outermost)

	back, values := f.closeLoop(f.frames[depth].repeats, r.Head.Phis)
	if back.count > 0 {
		f.b.Redirect(back.to, entry.to)
		f.hintLoop(back.branch, r)
	}
	for i, phi := range r.Head.Phis {
		f.operands = appendIncoming(appendIncoming(f.operands[:0], f.value(phi.Args[0]), entry), values[i], back)
		f.b.F.SetOperands(f.b.F.Instr(f.value(phi)), f.operands...)
	}
}

// closeLoop merges the repeats of a loop into its one back edge, and returns
// that with its phi operands.
func (f *funcLowerer) closeLoop(repeats []edge, phis []*ir.Value) (edge, []module.Value) {
	switch len(repeats) {
	case 0:
		return edge{}, make([]module.Value, len(phis))
	case 1:
		return repeats[0], f.incoming[repeats[0].values:]
	}
	values := f.merge(repeats, phis)
	return f.takeEdge(), values
}

func appendIncoming(operands []module.Value, value module.Value, e edge) []module.Value {
	for range e.count {
		operands = append(operands, value, e.from)
	}
	return operands
}

// addEdge sends e where a jump goes, with the jump's phi operands.
func (f *funcLowerer) addEdge(jump *ir.Value, e edge) {
	e.values = int32(len(f.incoming))
	i := jump.Imm
	if jump.Op == ir.OpRepeat {
		i++
	}
	for _, phi := range jump.Target().Phis {
		f.incoming = append(f.incoming, f.value(phi.Args[i]))
	}
	depth := f.depthOf(jump)
	if target := &f.frames[depth]; jump.Op == ir.OpRepeat {
		target.repeats = append(target.repeats, e)
		f.noteRepeat()
		depth++ // it stays inside
	} else {
		target.exits = append(target.exits, e)
	}
	f.outermost = min(f.outermost, depth)
}

// depthOf returns the place of the frame that a jump goes to.
func (f *funcLowerer) depthOf(jump *ir.Value) int {
	return f.info[jump.Region.Owner.ID].lowered.Index()
}

// bind gives phis the values that one edge carries.
func (f *funcLowerer) bind(phis []*ir.Value, e edge) {
	for i, phi := range phis {
		f.set(phi, f.incoming[int(e.values)+i])
	}
}

// arrive puts control at a label.
func (f *funcLowerer) arrive(edges []edge, phis []*ir.Value) {
	switch len(edges) {
	case 0:
	case 1:
		f.bind(phis, edges[0])
		f.follow(edges[0])
	default:
		for i, value := range f.merge(edges, phis) {
			f.set(phis[i], value)
		}
	}
}

// merge opens the block where edges meet, and returns the value of each phi.
func (f *funcLowerer) merge(edges []edge, phis []*ir.Value) []module.Value {
	if len(phis) > 0 {
		f.separate(edges, len(phis))
	}
	f.b.Start(edges[0].to)
	f.open = true
	for _, e := range edges[1:] {
		f.b.Redirect(e.to, edges[0].to)
	}
	first := len(f.incoming)
	for i, phi := range phis {
		value, same := f.incoming[int(edges[0].values)+i], true
		f.operands = f.operands[:0]
		for _, e := range edges {
			same = same && f.incoming[int(e.values)+i] == value
			f.operands = appendIncoming(f.operands, f.incoming[int(e.values)+i], e)
		}
		if !same {
			f.checkMergeable(phi.Type)
			value = f.b.Phi(f.typeOf(phi.Type), f.operands...)
		}
		f.incoming = append(f.incoming, value)
	}
	return f.incoming[first:]
}

// separate gives an edge a block of its own where another from the same branch
// carries other values, since a phi has one value for each predecessor.
func (f *funcLowerer) separate(edges []edge, phis int) {
	slices.SortStableFunc(edges, func(x, y edge) int { return x.branch.Index() - y.branch.Index() })
	leader := edges[0]
	for i := 1; i < len(edges); i++ {
		e := edges[i]
		if e.branch != leader.branch {
			leader = e
		} else if !slices.Equal(f.incoming[e.values:][:phis], f.incoming[leader.values:][:phis]) {
			f.pending = e
			f.ensureBlock()
			edges[i] = f.takeEdge()
			edges[i].values = e.values
		}
	}
}

// hintBranch attaches an attribute to the branch that was just emitted.
func (f *funcLowerer) hintBranch(hint ir.Hint, isSwitch bool) {
	var code uint32
	switch {
	case hint == ir.HintBranch:
		code = 1
	case hint == ir.HintFlatten:
		code = 2
	case hint == ir.HintForceCase && isSwitch:
		code = 5
	default:
		return
	}
	node := f.m.MDReserve(true)
	f.m.SetTuple(node, node, f.m.MDString("dx.controlflow.hints"), f.m.MDI32(code))
	f.b.Attach(f.b.Last(), module.KindControlFlowHints, node)
}

// hintLoop asks the driver not to unroll a [loop].
func (f *funcLowerer) hintLoop(backEdge module.Value, r *ir.Region) {
	if r.Hint != ir.HintLoop {
		return
	}
	node := f.m.MDReserve(true)
	f.m.SetTuple(node, node, f.m.MDTuple(f.m.MDString("llvm.loop.unroll.disable")))
	f.b.Attach(backEdge, module.KindLoop, node)
}
