package signature

import "github.com/hlslc/hlslc/dxil/module"

// eachControlDependence calls visit for each pair of a block and a block whose
// branch decides whether the first runs.
func eachControlDependence(f *module.Function, visit func(block, branch int)) {
	if len(f.Blocks) == 1 {
		return
	}
	g := newReverseGraph(f)
	after := g.postDominators()
	visited := make([]int, len(after)) // one more than the last branch to visit each block
	for branch := range f.Blocks {
		for _, block := range g.successors(branch) {
			for block != after[branch] && block != g.exit && visited[block] != branch+1 {
				visit(block, branch)
				visited[block], block = branch+1, after[block]
			}
		}
	}
}

// reverseGraph is a function's control flow, with one exit that all returns lead to.
type reverseGraph struct {
	exit     int
	targets  []int // the successors of all blocks, in order
	first    []int // where each block's start
	incoming []int // the last edge into each block, or -1
	sibling  []int // for each edge, the one before it into the same block, or -1
	source   []int // for each edge, the block that it leaves

	number    []int // one more than each block's place in postorder, or zero
	postorder []int
}

func newReverseGraph(f *module.Function) *reverseGraph {
	exit := len(f.Blocks)
	g := &reverseGraph{exit: exit, targets: make([]int, 0, 2*exit), first: make([]int, exit+1)}
	for b := range exit {
		if g.targets = f.AppendSuccessors(g.targets, b); len(g.targets) == g.first[b] {
			g.targets = append(g.targets, exit)
		}
		g.first[b+1] = len(g.targets)
	}
	g.incoming, g.sibling, g.source = filled(exit+1, -1), make([]int, len(g.targets)), make([]int, len(g.targets))
	for b := range exit {
		for edge := g.first[b]; edge < g.first[b+1]; edge++ {
			to := g.targets[edge]
			g.source[edge], g.sibling[edge], g.incoming[to] = b, g.incoming[to], edge
		}
	}
	g.number, g.postorder = make([]int, exit+1), make([]int, 0, exit+1)
	g.search(exit)
	return g
}

func filled(n, value int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = value
	}
	return list
}

func (g *reverseGraph) successors(block int) []int { return g.targets[g.first[block]:g.first[block+1]] }

func (g *reverseGraph) search(block int) {
	g.number[block] = -1
	for edge := g.incoming[block]; edge >= 0; edge = g.sibling[edge] {
		if g.number[g.source[edge]] == 0 {
			g.search(g.source[edge])
		}
	}
	g.postorder = append(g.postorder, block)
	g.number[block] = len(g.postorder)
}

// postDominators returns the nearest block that must run after each block. That
// of a block which never returns is the exit.
func (g *reverseGraph) postDominators() []int {
	const unknown = -1
	after := filled(g.exit+1, unknown)
	after[g.exit] = g.exit
	for changed := true; changed; {
		changed = false
		for i := len(g.postorder) - 2; i >= 0; i-- {
			block, common := g.postorder[i], unknown
			for _, next := range g.successors(block) {
				if after[next] == unknown {
					continue
				}
				for common != unknown && common != next {
					if g.number[common] < g.number[next] {
						common = after[common]
					} else {
						next = after[next]
					}
				}
				common = next
			}
			changed = changed || after[block] != common
			after[block] = common
		}
	}
	for block, next := range after {
		if next == unknown {
			after[block] = g.exit
		}
	}
	return after
}
