package interp

// life is where a register's value is needed.
type life struct {
	block *block // where it is made
	last  int    // the last instruction of that block to read it
	fixed bool   // it outlives the block
	used  bool
	place reg // its final number, plus one
}

// allocator lets values that live within one block share registers. That keeps the
// registers of a wave in the processor's cache, and those of a large group in memory.
type allocator struct {
	lives []life
	count reg
	free  []reg
}

// allocateRegisters renumbers the registers, and tells each read how its results are used.
func (d *decoder) allocateRegisters() {
	a := allocator{lives: make([]life, len(d.regs))}
	for _, f := range d.finished {
		for _, b := range f.blocks {
			a.measure(b)
		}
	}
	for _, f := range d.finished {
		a.free = a.free[:0] // a callee must not share with its caller
		for _, b := range f.blocks {
			for i := range b.code {
				in := &b.code[i]
				for n := range in.uses {
					if r := in.out[n]; a.lives[r].used {
						in.uses[n] = d.regs[r]
					}
				}
				a.renumberInstr(in, i)
			}
			a.renumberBranch(b)
		}
		f.params, f.results = a.places(f.params), a.places(f.results)
	}
	for i, c := range d.p.constants {
		d.p.constants[i].reg = a.place(c.reg)
	}
	d.p.registers = int(a.count)
}

func (a *allocator) measure(b *block) {
	for i, in := range b.code {
		for _, r := range in.in {
			l := &a.lives[r]
			l.used, l.last, l.fixed = true, i, l.fixed || l.block != b
		}
		for _, r := range in.out {
			a.lives[r].block, a.lives[r].last = b, i
		}
	}
	pin := func(r reg) { a.lives[r].used, a.lives[r].fixed = true, true }
	if len(b.cases) > 0 {
		pin(b.selector)
	}
	for _, e := range b.edges {
		for _, m := range e.moves {
			pin(m.from)
		}
	}
}

func (a *allocator) place(r reg) reg {
	l := &a.lives[r]
	if l.place == 0 {
		if n := len(a.free); n > 0 && l.block != nil && !l.fixed {
			l.place, a.free = a.free[n-1], a.free[:n-1]
		} else {
			a.count++
			l.place = a.count
		}
	}
	return l.place - 1
}

func (a *allocator) places(regs []reg) []reg {
	places := make([]reg, len(regs))
	for i, r := range regs {
		places[i] = a.place(r)
	}
	return places
}

// renumberInstr frees registers only after placing the results, so that no kernel
// overwrites its own operands.
func (a *allocator) renumberInstr(in *instr, index int) {
	old := [2][]reg{in.in, in.out}
	in.in, in.out = a.places(in.in), a.places(in.out)
	for _, regs := range old {
		for _, r := range regs {
			if l := &a.lives[r]; !l.fixed && l.last == index {
				a.free, l.last = append(a.free, l.place), -1
			}
		}
	}
}

func (a *allocator) renumberBranch(b *block) {
	if len(b.cases) > 0 {
		b.selector = a.place(b.selector)
	}
	for _, e := range b.edges {
		for i, m := range e.moves {
			e.moves[i] = move{a.place(m.to), a.place(m.from)}
		}
	}
}
