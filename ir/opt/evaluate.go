package opt

// The evaluator rebuilds a root function by running it at compile time on what
// is known, and emitting the rest. In one walk it inlines calls, splits
// composites into scalars, keeps variables in SSA values, takes constant
// branches, unrolls loops and turns pointers into the accesses of the target.
// Each of these feeds the others, so doing them together needs no iteration:
//
//	float a[2];                            %1 = loadraw %buffer, 0
//	[unroll] for (int i = 0; i < 2; ++i)   %2 = loadraw %buffer, 1
//	    a[i] = twice(buffer[i]);       =>  %3 = fmul %1, 2
//	return a[0] + a[1];                    ...
//
// It assumes that every variable can live in values and that every [unroll]
// loop has a bound. When that proves wrong it notes the fact and starts again.
//
// It accepts its own output, so a later round picks up what other passes expose.

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
)

// Limits on what inlining and unrolling may make of one function.
const (
	maxInstructions = 1 << 20
	maxSteps        = 1 << 24 // source instructions evaluated
	maxIterations   = 1 << 17 // of all unrolled loops together
	maxInlineDepth  = 1024
)

type evaluator struct {
	emitter
	*program
	m     *ir.Module // which both of those have
	infos []funcInfo // by function index

	// State of one attempt.
	root          *ir.Func
	globals       []*place // by index
	prologue      ir.Block // the variables that stay in memory
	anchors       []*anchor
	unrolling     unrolling
	steps, depth  int
	iterations    int
	retry         bool // the attempt has learnt something, and must be repeated
	stopped       bool // the attempt has ended early
	failure       string
	failedAt      source.Pos
	serials       int32
	fences        int32 // counts the points where other code may have stored to globals
	segment       int32 // the innermost open arm
	epoch         int32 // changes whenever a node may have come to be shared
	straightSince int32 // the ID at the latest change of control flow
	trail         []change

	// Scratch.
	nodes     arena[node]
	parts     arena[value]
	merges    arena[merge]
	labels    arena[label]
	slots     arena[slot]
	places    arena[place]
	variables arena[variable]
	operands  []*ir.Value
	rows      []value
	changed   []*variable
}

// frame is one call of a source function.
type frame struct {
	info  *funcInfo
	slots []slot
	site  ir.SiteID
	// exit is where returns go. It is nil in a root, and in a function that
	// returns only at its end.
	exit   *label
	isRoot bool
	result value
}

// slot is what a source value stands for: a value, a pointer or a construct.
type slot struct {
	value
	place     *place
	end, head *label
}

func (fr *frame) bind(phis []*ir.Value, values []value) {
	for i := range min(len(phis), len(values)) {
		fr.slots[phis[i].ID].value = values[i]
	}
}

type localsMark struct{ slots, places, variables arenaMark }

func (e *evaluator) markLocals() localsMark {
	return localsMark{e.slots.arenaMark, e.places.arenaMark, e.variables.arenaMark}
}

func (e *evaluator) releaseLocals(mark localsMark) {
	e.slots.release(mark.slots)
	e.places.release(mark.places)
	e.variables.release(mark.variables)
}

// rebuild returns the evaluated form of f, or nil after reporting why there is none.
func (e *evaluator) rebuild(f *ir.Func) *ir.Func {
	for {
		out := e.attempt(f)
		switch {
		case e.retry:
		case e.failure != "":
			e.diags.Errorf(e.failedAt, "%s", e.failure)
			return nil
		default:
			return out
		}
	}
}

func (e *evaluator) attempt(f *ir.Func) *ir.Func {
	out := &ir.Func{NumValues: 1}
	e.start(out)
	e.root, e.prologue, e.anchors, e.trail = f, ir.Block{}, e.anchors[:0], e.trail[:0]
	e.globals = table(e.globals, int32(len(e.m.Globals)))
	e.steps, e.iterations, e.retry, e.stopped, e.failure = 0, 0, false, false, ""
	e.segment, e.epoch, e.straightSince = e.serial(), 1, 0
	e.pos, e.site, e.flags = f.Pos, 0, 0
	e.releaseLocals(localsMark{})
	e.nodes.release(arenaMark{})
	e.parts.release(arenaMark{})
	e.merges.release(arenaMark{})

	fr := frame{info: e.infoOf(f), slots: e.slots.take(int(f.NumValues)), isRoot: true}
	for _, p := range f.Params {
		param := e.detached(ir.OpParam, p.Type)
		param.Imm = p.Imm
		out.Params = append(out.Params, param)
		e.define(&fr, p, param)
	}
	e.run(&fr, &f.Body)
	if !e.stopped {
		e.placeLateCode()
	}
	return out
}

// placeLateCode links in what was emitted for earlier points of the function.
func (e *evaluator) placeLateCode() {
	for _, a := range e.anchors {
		if a.block.First != nil { // a marker is never last in its block
			a.block.Last.Next, a.marker.Next = a.marker.Next, a.block.First
			e.unfinished = true
		}
	}
	appendAll(&e.prologue, e.f.Body)
	e.f.Body = e.prologue
}

func (e *evaluator) fail(pos source.Pos, message string) {
	if e.failure == "" {
		e.failedAt, e.failure = pos, message
	}
	e.stopped = true
}

// live reports whether control reaches the point of evaluation.
func (e *evaluator) live() bool { return !e.stopped && !e.block.Closed() }

func (e *evaluator) arg(fr *frame, v *ir.Value) value {
	if v.ID == 0 {
		return leaf(v)
	}
	x := fr.slots[v.ID].value
	if v.Type == ir.Bool {
		x.leaf = e.settled(x.leaf)
	}
	return x
}

func (e *evaluator) scalarArg(fr *frame, v *ir.Value) *ir.Value { return e.arg(fr, v).leaf }

func (e *evaluator) placeArg(fr *frame, v *ir.Value) *place { return fr.slots[v.ID].place }

// define makes the output's instruction or parameter the meaning of source value v.
func (e *evaluator) define(fr *frame, v, out *ir.Value) {
	if out.Type.Kind == ir.KindPointer {
		fr.slots[v.ID].place = e.typedPlace(out, out.Op == ir.OpMeshPayload)
	} else {
		fr.slots[v.ID].value = e.explode(out)
	}
}

// run evaluates a block of the source.
func (e *evaluator) run(fr *frame, b *ir.Block) {
	for v := b.First; v != nil && !e.stopped; v = v.Next {
		if e.steps++; e.steps > maxSteps || e.f.NumValues > maxInstructions {
			e.tooLarge(v)
			return
		}
		e.pos, e.site, e.flags = v.Pos, fr.site|v.Site, v.Flags
		if v.Op > ir.OpCall {
			e.instruction(fr, v)
			continue
		}
		e.control(fr, v)
		if e.block.Closed() {
			return
		}
	}
}

func (e *evaluator) tooLarge(v *ir.Value) {
	e.retry = false
	if loop := e.unrolling.pos; loop != nil {
		e.fail(loop.Pos, "unrolling this loop makes the shader too large")
	} else {
		e.fail(v.Pos, "the shader is too large once its calls are inlined")
	}
}

func (e *evaluator) control(fr *frame, v *ir.Value) {
	switch v.Op {
	case ir.OpBlock:
		e.onlyArm(fr, v, 0)
	case ir.OpIf:
		e.branch(fr, v)
	case ir.OpSwitch:
		e.multiway(fr, v)
	case ir.OpLoop:
		e.loop(fr, v)
	case ir.OpExit, ir.OpRepeat:
		e.follow(fr, v)
	case ir.OpReturn:
		e.leave(fr, v)
	case ir.OpUnreachable:
		e.unreachable(fr)
	case ir.OpCall:
		if callee := e.m.Funcs[v.Imm]; e.staysCalled(callee) {
			e.opaque(fr, v)
		} else {
			e.inline(fr, v, callee)
		}
	}
}

func (e *evaluator) leave(fr *frame, v *ir.Value) {
	if fr.isRoot {
		e.opaque(fr, v)
		return
	}
	if len(v.Args) > 0 {
		fr.result = e.arg(fr, v.Args[0])
	}
	e.leaveInlined(fr)
}

// unreachable ends an inlined function that falls off its end as if it returned
// an undefined value, since a GPU has nowhere else to go.
func (e *evaluator) unreachable(fr *frame) {
	if fr.isRoot {
		e.append(ir.OpUnreachable, ir.Void, 0)
		return
	}
	fr.result = leaf(e.m.Undef(fr.info.f.Result))
	if fr.exit == nil {
		e.append(ir.OpUnreachable, ir.Void, 0)
		return
	}
	e.leaveInlined(fr)
}

func (e *evaluator) leaveInlined(fr *frame) {
	if fr.exit != nil {
		if fr.info.f.Result != ir.Void {
			fr.exit.results = append(fr.exit.results, fr.result)
		}
		e.jump(fr.exit)
	}
}

func (e *evaluator) inline(caller *frame, call *ir.Value, callee *ir.Func) {
	info := e.infoOf(callee)
	switch {
	case info.inlining:
		e.fail(call.Pos, "recursive functions are not allowed: '"+callee.Name+"' calls itself")
		return
	case e.depth == maxInlineDepth:
		e.fail(call.Pos, "calls are nested too deeply")
		return
	}
	mark, labels := e.markLocals(), e.labels.arenaMark
	fr := frame{info: info, slots: e.slots.take(int(callee.NumValues)),
		site: e.m.AddSite(ir.Site{Callee: callee, Pos: call.Pos, Parent: e.site})}
	for i, p := range callee.Params {
		if p.Type.Kind == ir.KindPointer {
			fr.slots[p.ID].place = e.placeArg(caller, call.Args[i])
		} else {
			fr.slots[p.ID].value = e.arg(caller, call.Args[i])
		}
	}
	if !info.returnsAtEnd {
		fr.exit = e.open(ir.OpBlock, 1)
		e.enterArm(fr.exit, 0)
	}
	info.inlining = true
	e.depth++
	e.run(&fr, &callee.Body)
	e.depth--
	info.inlining = false
	if fr.exit != nil {
		if results := e.close(fr.exit); len(results) > 0 {
			fr.result = results[0]
		}
	}
	caller.slots[call.ID].value = fr.result
	e.releaseLocals(mark)
	e.labels.release(labels)
}
