package opt

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// funcInfo is what the evaluator has learnt of a source function. It lasts over
// the attempts of one round.
type funcInfo struct {
	f          *ir.Func
	placements []placement // by the ID of an OpVar
	keepRolled map[*ir.Value]bool
	// returnsAtEnd: the only return is the body's last instruction.
	returnsAtEnd bool
	inlining     bool

	// loops and writes have the roots of the pointers that code may store through:
	// each an OpVar, an OpParam or an OpGlobal.
	loops      map[*ir.Value][]*ir.Value
	writes     []*ir.Value
	summarised bool
}

func (e *evaluator) infoOf(f *ir.Func) *funcInfo {
	info := &e.infos[f.Index]
	if info.f == nil {
		info.f, info.placements = f, make([]placement, f.NumValues)
		info.returnsAtEnd = f.Body.Last.Op == ir.OpReturn && !returnsEarly(&f.Body)
	}
	return info
}

func returnsEarly(b *ir.Block) bool {
	for v := range b.All() {
		if !v.Op.IsConstruct() {
			continue
		}
		for i := range v.Region.Arms {
			if arm := &v.Region.Arms[i]; arm.Last.Op == ir.OpReturn || returnsEarly(arm) {
				return true
			}
		}
	}
	return false
}

func (info *funcInfo) keepLoop(loop *ir.Value) {
	if info.keepRolled == nil {
		info.keepRolled = map[*ir.Value]bool{}
	}
	info.keepRolled[loop] = true
}

// loopWrites returns the variables from outside a loop that it may write.
func (e *evaluator) loopWrites(info *funcInfo, loop *ir.Value) []*ir.Value {
	writes, ok := info.loops[loop]
	if !ok {
		if info.loops == nil {
			info.loops = map[*ir.Value][]*ir.Value{}
		}
		writes = e.blockWrites(&loop.Region.Arms[0])
		info.loops[loop] = writes
	}
	return writes
}

// funcWrites returns the parameters and globals that a function may write.
func (e *evaluator) funcWrites(f *ir.Func) []*ir.Value {
	info := &e.infos[f.Index]
	if !info.summarised {
		info.summarised = true
		info.writes = e.blockWrites(&f.Body)
	}
	return info.writes
}

func (e *evaluator) blockWrites(b *ir.Block) []*ir.Value {
	var writes []*ir.Value
	var locals []int32
	note := func(p *ir.Value) {
		if root := rootOf(p); root.Op == ir.OpVar || root.Op == ir.OpParam || root.Op == ir.OpGlobal {
			writes = append(writes, root)
		}
	}
	b.Walk(func(v *ir.Value) {
		switch v.Op {
		case ir.OpVar:
			locals = append(locals, v.ID)
		case ir.OpStore, ir.OpAtomic:
			note(v.Args[0])
		case ir.OpCall:
			for _, w := range e.funcWrites(e.m.Funcs[v.Imm]) {
				if w.Op == ir.OpParam {
					note(v.Args[w.Imm])
				} else {
					note(w)
				}
			}
		}
	})
	slices.Sort(locals)
	writes = slices.DeleteFunc(writes, func(w *ir.Value) bool {
		_, local := slices.BinarySearch(locals, w.ID)
		return local && w.Op == ir.OpVar
	})
	slices.SortFunc(writes, func(a, b *ir.Value) int { return rootKey(a) - rootKey(b) })
	return slices.CompactFunc(writes, func(a, b *ir.Value) bool { return rootKey(a) == rootKey(b) })
}

// rootKey is equal for two roots that name one variable.
func rootKey(w *ir.Value) int {
	if w.Op == ir.OpGlobal {
		return -1 - int(w.Imm)
	}
	return int(w.ID)
}

// rootOf returns the pointer that p's steps start from.
func rootOf(p *ir.Value) *ir.Value {
	for p.Op == ir.OpField || p.Op == ir.OpIndex {
		p = p.Args[0]
	}
	return p
}
