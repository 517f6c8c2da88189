package interp

import (
	"fmt"
	"math/bits"
	"slices"
)

const maxLanes = 128

// mask is a set of lanes.
type mask [maxLanes / 64]uint64

func (m mask) has(lane uint8) bool { return m[lane>>6&1]>>(lane&63)&1 != 0 }
func (m *mask) add(lane uint8)     { m[lane>>6&1] |= 1 << (lane & 63) }
func (m mask) or(n mask) mask      { return mask{m[0] | n[0], m[1] | n[1]} }

// column is a register's value in each lane. It is longer than any wave, so that indexing
// it with a lane needs no bounds check; only the wave's own lanes may be touched.
type column = [256]uint64

// wave is the state of the threads that run in step.
type wave struct {
	*Machine
	regs    []uint64
	private []byte // one image for each lane
	waiting []mask // at each block

	firstThread int
	active      mask
	lanes       []uint8 // the members of active, in order
	helpers     mask    // lanes whose writes are dropped
	// barrier lets the other waves of the group catch up. It reports false if the run is over.
	barrier func(struct{}) bool
}

func newWave(m *Machine) *wave {
	w := &wave{
		Machine: m,
		regs:    make([]uint64, m.p.registers*m.waveSize+len(column{})),
		waiting: make([]mask, m.p.blocks),
	}
	w.reset()
	return w
}

func (w *wave) reg(r reg) *column { return (*column)(w.regs[int(r)*w.waveSize:]) }

func (w *wave) copy(to, from reg) {
	out, in := w.reg(to), w.reg(from)
	for _, l := range w.lanes {
		out[l] = in[l]
	}
}

// fill gives a register the same value in every active lane.
func (w *wave) fill(r reg, value uint64) {
	out := w.reg(r)
	for _, l := range w.lanes {
		out[l] = value
	}
}

func (w *wave) reset() {
	clear(w.waiting)
	for _, c := range w.p.constants {
		out := w.reg(c.reg)[:w.waveSize]
		if c.unset {
			c.value.Bits = w.unset(c.value.Kind)
		}
		for l := range out {
			out[l] = c.value.Bits
		}
	}
}

func (w *wave) activate(m mask) {
	if m == w.active {
		return
	}
	w.active, w.lanes = m, w.lanes[:0]
	for half, word := range m {
		for ; word != 0; word &= word - 1 {
			w.lanes = append(w.lanes, uint8(half*64+bits.TrailingZeros64(word)))
		}
	}
}

// abandoned unwinds a wave that waits at a barrier when another has failed.
type abandoned struct{}

// run takes the threads of one wave through the program.
func (w *wave) run(firstThread int, barrier func(struct{}) bool) {
	defer func() {
		if r := recover(); r != nil && r != (abandoned{}) {
			panic(r)
		}
	}()
	w.firstThread, w.barrier, w.helpers, w.private = firstThread, barrier, mask{}, w.private[:0]
	var all mask
	for l := range min(w.waveSize, w.Threads()-firstThread) {
		all.add(uint8(l))
		w.private = append(w.private, w.images[private]...)
	}
	w.activate(all)
	for _, root := range w.p.roots {
		w.call(root)
	}
}

// call takes the active lanes through a function, always running the earliest block at
// which any of them waits.
func (w *wave) call(f *function) {
	callers := w.active
	w.waiting[f.blocks[0].id] = callers
	for at := 0; at < len(f.blocks); {
		b := f.blocks[at]
		at++
		arrived := w.waiting[b.id]
		if arrived == (mask{}) {
			continue
		}
		w.waiting[b.id] = mask{}
		w.activate(arrived)
		w.execute(b)
		if w.options.Serial {
			at = min(at, w.leaveInTurn(b))
		} else {
			at = min(at, w.leave(b))
		}
	}
	w.activate(callers)
}

func (w *wave) execute(b *block) {
	w.reached[b.id] = true
	if w.Steps += int64((len(b.code) + 1) * len(w.lanes)); w.Steps > w.limit {
		panic(fault{fmt.Errorf("%w: group %v ran %d instructions and may be in an endless loop", ErrStepLimit, w.group, w.options.MaxSteps)})
	}
	for i := range b.code {
		in := &b.code[i]
		in.run(w, in)
	}
}

// never is later than every block.
const never = int(^uint(0) >> 1)

// leave sends the active lanes on from b, and returns the earliest block that they go to.
func (w *wave) leave(b *block) int {
	if len(b.edges) == 0 {
		return never
	}
	earliest, rest := never, w.active
	for len(b.cases) > 0 && rest != (mask{}) {
		w.activate(rest)
		selector := w.reg(b.selector)
		value := selector[w.lanes[0]]
		var same mask
		for _, l := range w.lanes {
			if selector[l] == value {
				same.add(l)
			}
		}
		rest = mask{rest[0] &^ same[0], rest[1] &^ same[1]}
		earliest = min(earliest, w.wait(w.follow(&b.edges[slices.Index(b.cases, value)+1], same), same))
	}
	if rest != (mask{}) {
		return w.wait(w.follow(&b.edges[0], rest), rest)
	}
	return earliest
}

// leaveInTurn is leave for serial runs: each lane goes on alone until it must wait for others.
func (w *wave) leaveInTurn(b *block) int {
	earliest := never
	var lanes [maxLanes]uint8
	for _, l := range lanes[:copy(lanes[:], w.lanes)] {
		var alone mask
		alone.add(l)
		w.activate(alone)
		for at := b; len(at.edges) > 0; w.execute(at) {
			way := 0
			if len(at.cases) > 0 {
				way = slices.Index(at.cases, w.reg(at.selector)[l]) + 1
			}
			if at = w.follow(&at.edges[way], alone); at == nil || at.convergent {
				earliest = min(earliest, w.wait(at, alone))
				break
			}
		}
	}
	return earliest
}

// follow makes an edge's moves for some lanes, and returns its target.
func (w *wave) follow(e *edge, lanes mask) *block {
	if len(e.moves) > 0 {
		w.activate(lanes)
		for _, m := range e.moves {
			w.copy(m.to, m.from)
		}
	}
	return e.target
}

// wait leaves lanes at a block, and returns its place.
func (w *wave) wait(b *block, lanes mask) int {
	if b == nil {
		return never
	}
	w.waiting[b.id] = w.waiting[b.id].or(lanes)
	return b.index
}
