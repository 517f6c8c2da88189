package signature

import (
	"math"
	"math/bits"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
)

// flowGraph finds the sources that each value of a function depends on, in time
// linear in the function's size.
//
// Its nodes are the instructions, the blocks, the global variables, and one for
// all that callees do. An instruction depends on its operands and its block; a
// block on the branches that decide whether it runs; a variable on the stores to
// it. A phi's operands include the blocks that it is reached from. All nodes on
// a cycle have the same sources, so one search for strongly connected components
// settles everything that it reaches.
type flowGraph struct {
	m     *module.Module
	f     *module.Function
	nodes []flowNode
	edges []flowEdge
	sets  []uint64 // for each node, a set of sources
	words int      // the length of a set

	open  []int32 // nodes whose component is not complete
	clock int32
}

type flowNode struct {
	block int32 // the node of an instruction's block, or zero
	edge  int32 // the first dependency other than those, or zero
	// order is zero before the search gets here, and settled once the node's set is final.
	order int32
}

const settled = math.MaxInt32

type flowEdge struct{ to, next int32 }

func newFlowGraph(m *module.Module, f *module.Function, sources int) *flowGraph {
	count := len(f.Instrs) + len(f.Blocks) + len(m.Globals) + 1
	g := &flowGraph{m: m, f: f, nodes: make([]flowNode, count), edges: make([]flowEdge, 1), words: (sources + 63) / 64}
	g.sets = make([]uint64, count*g.words)
	for b, block := range f.Blocks {
		for i := block.First; i < block.End; i++ {
			g.nodes[i].block = int32(len(f.Instrs) + b)
			g.addMemoryEdges(i)
		}
	}
	if callees := int32(count - 1); g.nodes[callees].edge != 0 {
		for global := callees - int32(len(m.Globals)); global < callees; global++ {
			g.addEdge(global, callees)
			g.addEdge(callees, global)
		}
	}
	eachControlDependence(f, func(block, branch int) {
		g.addEdge(int32(len(f.Instrs)+block), f.Blocks[branch].End-1)
	})
	return g
}

// node returns the node of a value, or -1 if it depends on nothing.
func (g *flowGraph) node(v module.Value) int32 {
	switch v.Kind() {
	case module.InstrValue:
		return int32(v.Index())
	case module.BlockValue:
		return int32(len(g.f.Instrs) + v.Index())
	case module.GlobalValue:
		return int32(len(g.f.Instrs) + len(g.f.Blocks) + v.Index())
	case module.ConstValue:
		if g.m.Const(v).Kind == module.ExprConst {
			return g.node(g.m.ConstOperands(v)[0])
		}
	}
	return -1
}

func (g *flowGraph) addEdge(from, to int32) {
	if from >= 0 {
		g.edges = append(g.edges, flowEdge{to, g.nodes[from].edge})
		g.nodes[from].edge = int32(len(g.edges) - 1)
	}
}

func (g *flowGraph) addMemoryEdges(i int32) {
	switch in := &g.f.Instrs[i]; in.Op {
	case module.Store, module.AtomicRMW, module.CmpXchg:
		g.addEdge(g.variable(g.f.Operands(in)[0]), i)
	case module.Call:
		if callee := g.m.Callee(g.f, in); callee == nil || op.IsFunc(callee) || callee.IsDeclaration() {
			return
		}
		callees := int32(len(g.nodes) - 1)
		g.addEdge(callees, i)
		g.addEdge(i, callees)
		for _, arg := range g.f.Args(in) {
			if g.m.Kind(g.m.TypeOf(g.f, arg)) == module.PointerType {
				g.addEdge(g.variable(arg), i)
			}
		}
	}
}

// variable returns the node of the variable that a pointer points into.
func (g *flowGraph) variable(pointer module.Value) int32 {
	for {
		in := g.f.Instr(pointer)
		if in == nil || in.Op != module.GEP && !in.Op.IsCast() {
			return g.node(pointer)
		}
		pointer = g.f.Operands(in)[0]
	}
}

func (g *flowGraph) set(n int32) []uint64 { return g.sets[int(n)*g.words:][:g.words] }

// addSource makes an instruction depend on a source. All calls must come before
// the first of eachSource.
func (g *flowGraph) addSource(instr, source int) {
	g.set(int32(instr))[source/64] |= 1 << (source % 64)
}

// eachSource calls visit with each source that an instruction depends on.
func (g *flowGraph) eachSource(instr int, visit func(source int)) {
	if g.nodes[instr].order == 0 {
		g.search(int32(instr))
	}
	for i, word := range g.set(int32(instr)) {
		for ; word != 0; word &= word - 1 {
			visit(64*i + bits.TrailingZeros64(word))
		}
	}
}

// search gathers the sources of n, and returns the earliest open node that it reaches.
func (g *flowGraph) search(n int32) int32 {
	g.clock++
	order, depth := g.clock, len(g.open)
	g.nodes[n].order = order
	g.open = append(g.open, n)

	earliest := order
	if block := g.nodes[n].block; block != 0 {
		earliest = min(earliest, g.merge(n, block))
		in := &g.f.Instrs[n]
		for _, v := range g.f.Operands(in) {
			if d := g.node(v); d >= 0 && (v.Kind() != module.BlockValue || in.Op == module.Phi) {
				earliest = min(earliest, g.merge(n, d))
			}
		}
	}
	for e := g.nodes[n].edge; e != 0; e = g.edges[e].next {
		earliest = min(earliest, g.merge(n, g.edges[e].to))
	}
	if earliest < order {
		return earliest
	}
	for _, member := range g.open[depth:] {
		copy(g.set(member), g.set(n))
		g.nodes[member].order = settled
	}
	g.open = g.open[:depth]
	return settled
}

// merge adds the sources of d to those of n, and returns as search does.
func (g *flowGraph) merge(n, d int32) int32 {
	earliest := g.nodes[d].order
	if earliest == 0 {
		earliest = g.search(d)
	}
	into := g.set(n)
	for i, word := range g.set(d) {
		into[i] |= word
	}
	return earliest
}
