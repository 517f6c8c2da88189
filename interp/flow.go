package interp

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// A wave always runs the earliest block at which any lane waits. The order of blocks thus
// decides where lanes meet again: it is reverse postorder, with each loop kept in one piece
// and closed by an empty latch that all its back edges go through.
//
//	header, body..., latch, exits...
//
// Lanes that continue wait in the latch for the rest of the iteration, and lanes that
// leave wait for the whole loop.

// node is an LLVM block in the control flow graph.
type node struct {
	source       int
	rank         int // in reverse postorder
	predecessors []*node
	loop         *node   // the header of the innermost loop around it, other than its own
	members      []*node // of the loop that it heads, with nested loops given by their headers
	first, latch *block
}

// graph holds the node of each reachable block.
type graph []*node

// buildGraph returns the graph and, in order, the nodes that are in no loop.
func buildGraph(f *module.Function) (g graph, outermost []*node) {
	g = make(graph, len(f.Blocks))
	var order []*node
	var visit func(int) *node
	visit = func(source int) *node {
		if g[source] == nil {
			n := &node{source: source, first: new(block)}
			g[source] = n
			for _, next := range slices.Backward(f.AppendSuccessors(nil, source)) {
				successor := visit(next)
				successor.predecessors = append(successor.predecessors, n)
			}
			order = append(order, n)
			n.rank = len(f.Blocks) - len(order)
		}
		return g[source]
	}
	visit(0)
	for _, n := range order { // inner loops come first
		n.claimLoop()
	}
	for _, n := range slices.Backward(order) {
		if n.loop != nil {
			n.loop.members = append(n.loop.members, n)
		} else {
			outermost = append(outermost, n)
		}
	}
	return g, outermost
}

// claimLoop finds the loop that header heads, if any, by walking back from its back edges.
func (header *node) claimLoop() {
	var work []*node
	for _, n := range header.predecessors {
		if n.rank >= header.rank {
			work, header.latch = append(work, n), new(block)
		}
	}
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		for n.loop != nil {
			n = n.loop
		}
		if n.rank > header.rank {
			n.loop, work = header, append(work, n.predecessors...)
		}
	}
}

// function decodes f, once.
func (d *decoder) function(f *module.Function) *function {
	if done, seen := d.functions[f]; seen {
		if done == nil {
			fail("%q is recursive", f.Name)
		}
		return done
	}
	d.functions[f] = nil
	b := d.newBuilder(f)
	for _, t := range d.m.Params(f.Sig) {
		b.args = append(b.args, d.newValue(t))
	}
	b.f.params, b.f.results = slices.Concat(b.args...), d.newValue(d.m.Elem(f.Sig))
	b.values = make([][]reg, len(f.Instrs))
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == module.Phi {
			b.values[i] = d.newValue(in.Type)
		}
	}
	g, outermost := buildGraph(f)
	b.block.edges = []edge{{target: g[0].first}}
	for _, n := range outermost {
		b.region(g, n)
	}
	d.functions[f] = b.finish()
	return b.f
}

// region decodes a block and, if it is a header, the rest of its loop.
func (b *builder) region(g graph, n *node) {
	b.start(n.first)
	b.p.originals = append(b.p.originals, n.first.id)
	span := b.source.Blocks[n.source]
	for i := span.First; i < span.End-1; i++ {
		if in := &b.source.Instrs[i]; in.Op != module.Phi {
			b.values[i] = b.instruction(in)
		}
	}
	b.terminator(g, n)
	for _, member := range n.members {
		b.region(g, member)
	}
	if n.latch != nil {
		n.latch.convergent = slices.ContainsFunc(b.f.blocks[n.first.index:], func(in *block) bool { return in.convergent })
		n.latch.edges = []edge{{target: n.first}}
		b.start(n.latch)
	}
}

func (b *builder) terminator(g graph, n *node) {
	in, out := b.source.Terminator(n.source), b.block
	operands := b.source.Operands(in)
	leave := func(to module.Value) { out.edges = append(out.edges, b.edge(n, g[to.Index()])) }
	switch {
	case in.Op == module.Unreachable: // follows the operations that end a ray tracing shader
		b.emit(func(w *wave, _ *instr) { w.helpers = w.helpers.or(w.active) }, nil)
	case in.Op == module.Ret:
		out.edges = []edge{{moves: pair(nil, b.f.results, b.flatten(operands...))}}
	case len(operands) == 1:
		leave(operands[0])
	case in.Op == module.Br:
		out.selector, out.cases = b.value(operands[0])[0], []uint64{1}
		leave(operands[2])
		leave(operands[1])
	default:
		out.selector = b.value(operands[0])[0]
		leave(operands[1])
		for i := 2; i < len(operands); i += 2 {
			out.cases = append(out.cases, b.constantBits(operands[i]))
			leave(operands[i+1])
		}
		if len(out.cases) > 0 {
			b.suggest(b.value(operands[0]), resource.Compared, out.cases[len(out.cases)/2])
		}
	}
}

func pair(moves []move, to, from []reg) []move {
	for i := range to {
		moves = append(moves, move{to[i], from[i]})
	}
	return moves
}

func (b *builder) edge(from, to *node) edge {
	e := edge{target: to.first}
	if from.rank >= to.rank {
		e.target = to.latch
	}
	for i := b.source.Blocks[to.source].First; b.source.Instrs[i].Op == module.Phi; i++ {
		operands := b.source.Operands(&b.source.Instrs[i])
		incoming := slices.Index(operands, module.MakeValue(module.BlockValue, from.source)) - 1
		e.moves = pair(e.moves, b.values[i], b.value(operands[incoming]))
	}
	if e.target == to.latch {
		e.moves = b.sequence(e.moves)
	}
	return e
}

// sequence makes the moves of a back edge act as if at once, by first saving each phi that
// another reads.
func (b *builder) sequence(moves []move) []move {
	written := make(map[reg]bool, len(moves))
	var saves []move
	for i, m := range moves {
		if written[m.from] {
			moves[i].from = b.newReg(scalar.Opaque)
			saves = append(saves, move{moves[i].from, m.from})
		}
		written[m.to] = true
	}
	return append(saves, moves...)
}
