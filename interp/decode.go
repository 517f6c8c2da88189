package interp

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// decoder turns a module into a program. A value becomes a list of registers, one for each
// of its scalars, so taking aggregates apart and bitcasts cost nothing when the program runs.
type decoder struct {
	shader *Shader
	m      *module.Module
	p      *Program

	layouts   []layout
	regs      []resource.Use // for each register, its kind and what its users do with it
	constants map[constant]reg
	globals   map[module.Value]uint64 // addresses
	functions map[*module.Function]*function
	finished  []*function
}

func newDecoder(s *Shader, entry *abi.Entry) *decoder {
	return &decoder{
		shader: s, m: s.Module,
		p:         &Program{Entry: entry, objects: make([]object, 1)},
		layouts:   make([]layout, s.Module.NumTypes()),
		constants: map[constant]reg{},
		globals:   map[module.Value]uint64{},
		functions: map[*module.Function]*function{},
	}
}

func (d *decoder) newReg(kind scalar.Kind) reg {
	if len(d.regs) == MaxRegisters {
		fail("a program is limited to %d scalar values", MaxRegisters)
	}
	d.regs = append(d.regs, resource.Use{Kind: kind})
	return reg(len(d.regs) - 1)
}

// newValue returns registers for a value of type t.
func (d *decoder) newValue(t module.Type) []reg {
	leaves := d.leaves(t)
	regs := make([]reg, len(leaves))
	for i, l := range leaves {
		regs[i] = d.newReg(l.kind)
	}
	return regs
}

// suggest records what an instruction takes the values in some registers for.
func (d *decoder) suggest(regs []reg, role resource.Role, near uint64) {
	for _, r := range regs {
		if use := &d.regs[r]; role > use.Role {
			use.Role, use.Near = role, uint32(near)
		}
	}
}

func (d *decoder) intern(c constant) reg {
	r, ok := d.constants[c]
	if !ok {
		r = d.newReg(c.value.Kind)
		d.constants[c] = r
		c.reg = r
		d.p.constants = append(d.p.constants, c)
	}
	return r
}

func (d *decoder) constant(kind scalar.Kind, bits uint64) reg {
	return d.intern(constant{value: scalar.Value{Kind: kind, Bits: bits}})
}

// constantValue returns the registers of a constant or of a global's address.
func (d *decoder) constantValue(v module.Value) (regs []reg) {
	t := d.m.TypeOf(nil, v)
	if d.m.Len(t) == 0 && d.layoutOf(t).scalars == 1 {
		return []reg{d.intern(constant{value: scalar.Value{Kind: d.kindOf(t), Bits: d.constantBits(v)}, unset: d.m.IsUndef(v)})}
	}
	for _, elem := range d.m.ConstOperands(v) {
		regs = append(regs, d.constantValue(elem)...)
	}
	if regs == nil {
		for _, l := range d.leaves(t) {
			regs = append(regs, d.intern(constant{value: scalar.Value{Kind: l.kind}, unset: d.m.IsUndef(v)}))
		}
	}
	return regs
}

// constantBits evaluates a scalar constant.
func (d *decoder) constantBits(v module.Value) uint64 {
	if v.Kind() == module.GlobalValue {
		return d.globalAddress(v)
	}
	if v.Kind() != module.ConstValue {
		fail("an operand is not a value")
	}
	c, operands := d.m.Const(v), d.m.ConstOperands(v)
	switch {
	case c.Kind != module.ExprConst:
		return c.Bits
	case c.Op == module.BitCast || c.Op == module.AddrSpaceCast:
		return d.constantBits(operands[0])
	case c.Op != module.GEP:
		fail("unsupported constant expression '%v'", c.Op)
	}
	offset, _ := d.walkIndices(d.m.TypeOf(nil, operands[0]), operands[1:], d.resourceAt(nil, operands[0]) != nil)
	return advance(d.constantBits(operands[0]), offset)
}

// builder decodes one function.
type builder struct {
	*decoder
	source *module.Function // nil for a root's wrapper
	f      *function
	block  *block  // the one being filled
	values [][]reg // of each instruction
	args   [][]reg
}

func (d *decoder) newBuilder(source *module.Function) *builder {
	b := &builder{decoder: d, source: source, f: new(function)}
	b.start(&block{convergent: true})
	return b
}

func (b *builder) start(next *block) {
	next.index, next.id = len(b.f.blocks), b.p.blocks
	b.p.blocks++
	b.f.blocks = append(b.f.blocks, next)
	b.block = next
}

func (b *builder) continueIn(next *block) {
	b.block.edges = []edge{{target: next}}
	b.start(next)
}

func (b *builder) finish() *function {
	b.finished = append(b.finished, b.f)
	return b.f
}

// emit adds an instruction and returns its results.
func (b *builder) emit(run kernel, out []reg, in ...reg) []reg {
	b.block.code = append(b.block.code, instr{run: run, out: out, in: in})
	return out
}

// emitRead is emit for an instruction whose results come from outside the shader.
func (b *builder) emitRead(run kernel, out []reg, in ...reg) []reg {
	b.block.code = append(b.block.code, instr{run: run, out: out, in: in, uses: make([]resource.Use, len(out))})
	return out
}

// converged puts what decode emits in a block that lanes run together.
func (b *builder) converged(decode func() []reg) []reg {
	b.f.convergent = true
	b.continueIn(&block{convergent: true})
	out := decode()
	b.continueIn(new(block))
	return out
}

// value returns the registers of an operand.
func (b *builder) value(v module.Value) []reg {
	switch v.Kind() {
	case module.InstrValue:
		return b.values[v.Index()]
	case module.ArgValue:
		return b.args[v.Index()]
	}
	return b.constantValue(v)
}

// flatten returns the registers of several operands.
func (b *builder) flatten(values ...module.Value) (regs []reg) {
	for _, v := range values {
		regs = append(regs, b.value(v)...)
	}
	return regs
}

func (b *builder) typeOf(v module.Value) module.Type { return b.m.TypeOf(b.source, v) }

func (b *builder) kindOfValue(v module.Value) scalar.Kind { return b.kindOf(b.typeOf(v)) }

// elementwise applies a kernel to each element of its vector operands. A scalar operand
// goes to every element.
func (b *builder) elementwise(run kernel, t module.Type, operands ...module.Value) []reg {
	out, n := b.newValue(t), len(operands)
	in := make([]reg, len(out)*n)
	for j, v := range operands {
		regs := b.value(v)
		for i := range out {
			in[i*n+j] = regs[min(i, len(regs)-1)]
		}
	}
	for i := range out {
		b.emit(run, out[i:i+1], in[i*n:][:n]...)
	}
	return out
}

// instruction decodes anything but a phi or a terminator.
func (b *builder) instruction(in *module.Instr) []reg {
	operands := b.source.Operands(in)
	switch in.Op {
	case module.Call:
		return b.call(in)
	case module.Select:
		return b.elementwise(choose, in.Type, operands...)
	case module.ExtractValue:
		return b.value(operands[0])[b.firstScalar(b.typeOf(operands[0]), operands[1:]):][:len(b.leaves(in.Type))]
	case module.InsertValue:
		regs := slices.Clone(b.value(operands[0]))
		copy(regs[b.firstScalar(in.Type, operands[2:]):], b.value(operands[1]))
		return regs
	case module.ExtractElement:
		return b.extractElement(in.Type, b.value(operands[0]), operands[1])
	case module.InsertElement:
		return b.insertElement(in.Type, b.value(operands[0]), b.value(operands[1])[0], operands[2])
	case module.ShuffleVector:
		both, regs := b.flatten(operands[:2]...), make([]reg, b.m.Len(in.Type))
		for i := range regs {
			pick, _ := b.m.UintAt(operands[2], i) // any element will do for an undefined index
			regs[i] = both[pick]
		}
		return regs
	case module.BitCast, module.AddrSpaceCast:
		return b.bitcast(in.Type, operands[0])
	case module.Alloca, module.Load, module.Store, module.GEP, module.Fence, module.CmpXchg, module.AtomicRMW:
		return b.memoryInstruction(in, operands)
	}
	b.noteUses(in, operands)
	return b.elementwise(operator(in, b.kindOfValue(operands[0]), b.kindOf(in.Type)), in.Type, operands...)
}

// noteUses records what an operator shows about its operands.
func (b *builder) noteUses(in *module.Instr, operands []module.Value) {
	n, isConstant := b.m.Uint(operands[len(operands)-1])
	switch {
	case isConstant && in.Op == module.ICmp:
		b.suggest(b.value(operands[0]), resource.Compared, n)
	case isConstant && (in.Op == module.And || in.Op == module.LShr || in.Op == module.AShr):
		b.suggest(b.value(operands[0]), resource.Packed, 0)
	case !isConstant && (in.Op == module.FCmp || in.Op == module.ICmp && in.Predicate() > module.INE):
		for _, r := range b.flatten(operands...) {
			b.regs[r].Bound = true
		}
	}
}

func (b *builder) bitcast(t module.Type, v module.Value) []reg {
	regs, from, to := b.value(v), b.kindOfValue(v), b.kindOf(t)
	switch {
	case from.Width() != to.Width():
		fail("unsupported bitcast to %s", b.m.TypeString(t))
	case to.IsFloat():
		b.suggest(regs, resource.Real, 0)
	case from.IsFloat():
		b.suggest(regs, resource.Integer, 0)
	}
	return regs
}

func (b *builder) extractElement(t module.Type, vector []reg, index module.Value) []reg {
	if n, ok := b.m.Uint(index); ok && n < uint64(len(vector)) {
		return vector[n : n+1]
	}
	kind := b.kindOf(t)
	return b.emit(func(w *wave, i *instr) {
		out, index, vector := w.reg(i.out[0]), w.reg(i.in[0]), i.in[1:]
		for _, l := range w.lanes {
			if index[l] < uint64(len(vector)) {
				out[l] = w.reg(vector[index[l]])[l]
			} else {
				out[l] = w.unset(kind)
			}
		}
	}, b.newValue(t), slices.Concat(b.value(index), vector)...)
}

func (b *builder) insertElement(t module.Type, vector []reg, element reg, index module.Value) []reg {
	if n, ok := b.m.Uint(index); ok && n < uint64(len(vector)) {
		vector = slices.Clone(vector)
		vector[n] = element
		return vector
	}
	return b.emit(func(w *wave, i *instr) {
		index, element := w.reg(i.in[0]), w.reg(i.in[1])
		for n, r := range i.out {
			out, old := w.reg(r), w.reg(i.in[2+n])
			for _, l := range w.lanes {
				if out[l] = old[l]; index[l] == uint64(n) {
					out[l] = element[l]
				}
			}
		}
	}, b.newValue(t), slices.Concat(b.value(index), []reg{element}, vector)...)
}

// callFunction calls a function of the module, whose result has type t.
func (b *builder) callFunction(callee *function, t module.Type, args []reg) []reg {
	decode := func() []reg {
		return b.emit(func(w *wave, i *instr) {
			for n, r := range callee.params {
				w.copy(r, i.in[n])
			}
			w.call(callee)
			for n, r := range i.out {
				w.copy(r, callee.results[n])
			}
		}, b.newValue(t), args...)
	}
	if callee.convergent {
		return b.converged(decode)
	}
	return decode()
}
