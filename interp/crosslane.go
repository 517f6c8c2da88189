package interp

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp/scalar"
	"github.com/hlslc/hlslc/target"
)

// crossLane decodes wave and quad operations and derivatives. A discarded pixel goes on
// taking part in all of them.
func (c *operation) crossLane() ([]reg, bool) {
	k := scalar.Bool
	if len(c.args) > 0 {
		k = c.kindOfValue(c.args[0])
	}
	run, decode := c.waveOperation(k), c.each
	switch c.code {
	case op.WaveActiveBallot:
		run, decode = ballot, c.whole
	case op.WaveMatch:
		run, decode = match, c.whole
	}
	if run == nil {
		if run = c.quadOperation(k); run == nil {
			return nil, false
		}
		c.useQuads()
	}
	return c.converged(func() []reg {
		out, _ := decode(run)
		return out
	}), true
}

// useQuads notes that the program sees quads, which from Shader Model 6.6 are squares.
func (d *decoder) useQuads() { d.p.squareQuads = d.shader.Interface.Target.Model >= target.SM66 }

// fold is an associative operation.
type fold struct {
	identity uint64
	combine  func(m *Machine, a, b uint64) uint64
}

// The folds that WaveActiveOp and WavePrefixOp select.
const (
	foldSum = iota
	foldProduct
	foldMin
	foldMax
)

// The folds that WaveActiveBit selects.
const (
	foldAnd = iota
	foldOr
	foldXor
)

func integerFold(identity uint64, k scalar.Kind, f func(a, b uint64) uint64) fold {
	return fold{identity & k.Mask(), func(_ *Machine, a, b uint64) uint64 { return f(a, b) & k.Mask() }}
}

func floatFold(identity float64, k scalar.Kind, f func(a, b float64) float64) fold {
	return fold{k.Round(identity), func(m *Machine, a, b uint64) uint64 { return m.round(k, f(m.float(k, a), m.float(k, b))) }}
}

// numberFold returns a fold of numbers. Minima and maxima have no prefix form, so they
// need no identity.
func numberFold(which uint64, k scalar.Kind, signed bool) fold {
	if k.IsFloat() {
		return [...]fold{
			foldSum:     floatFold(0, k, func(a, b float64) float64 { return a + b }),
			foldProduct: floatFold(1, k, func(a, b float64) float64 { return a * b }),
			foldMin:     floatFold(0, k, minNumber),
			foldMax:     floatFold(0, k, maxNumber),
		}[which]
	}
	sign := truth(signed) << (k.Width() - 1)
	return [...]fold{
		foldSum:     integerFold(0, k, func(a, b uint64) uint64 { return a + b }),
		foldProduct: integerFold(1, k, func(a, b uint64) uint64 { return a * b }),
		foldMin:     integerFold(0, k, func(a, b uint64) uint64 { return min(a^sign, b^sign) ^ sign }),
		foldMax:     integerFold(0, k, func(a, b uint64) uint64 { return max(a^sign, b^sign) ^ sign }),
	}[which]
}

func bitFold(which uint64, k scalar.Kind) fold {
	return [...]fold{
		foldAnd: integerFold(k.Mask(), k, func(a, b uint64) uint64 { return a & b }),
		foldOr:  integerFold(0, k, func(a, b uint64) uint64 { return a | b }),
		foldXor: integerFold(0, k, func(a, b uint64) uint64 { return a ^ b }),
	}[which]
}

func (c *operation) waveOperation(k scalar.Kind) kernel {
	count := func() fold { return numberFold(foldSum, scalar.I32, false) }
	switch c.code {
	case op.WaveIsFirstLane:
		return func(w *wave, i *instr) {
			w.fill(i.out[0], 0)
			w.reg(i.out[0])[w.lanes[0]] = 1
		}
	case op.WaveReadLaneFirst:
		return func(w *wave, i *instr) { w.fill(i.out[0], w.reg(i.in[0])[w.lanes[0]]) }
	case op.WaveReadLaneAt:
		return shuffle(k, func(_ uint8, lane uint64) uint64 { return lane })
	case op.WaveActiveAllEqual:
		return func(w *wave, i *instr) {
			in := w.reg(i.in[0])
			differs := func(l uint8) bool {
				a, b := in[l], in[w.lanes[0]]
				return a != b && (!k.IsFloat() || k.Float(a) != k.Float(b))
			}
			w.fill(i.out[0], truth(!slices.ContainsFunc(w.lanes, differs)))
		}
	case op.WaveAnyTrue:
		return reduce(bitFold(foldOr, k))
	case op.WaveAllTrue:
		return reduce(bitFold(foldAnd, k))
	case op.WaveAllBitCount:
		return reduce(count())
	case op.WaveActiveBit:
		return reduce(bitFold(c.immediate(1), k))
	case op.WaveActiveOp:
		return reduce(numberFold(c.immediate(1), k, c.immediate(2) == 0))
	case op.WavePrefixBitCount:
		return prefix(count())
	case op.WavePrefixOp:
		return prefix(numberFold(c.immediate(1), k, false))
	case op.WaveMultiPrefixBitCount:
		return partitionedPrefix(count())
	case op.WaveMultiPrefixOp:
		const product = 4 // after sum, and, or, xor
		switch which := c.immediate(5); which {
		case foldSum, product:
			return partitionedPrefix(numberFold(which/product, k, false))
		default:
			return partitionedPrefix(bitFold(which-1, k))
		}
	}
	return nil
}

func reduce(f fold) kernel {
	return func(w *wave, i *instr) {
		in := w.reg(i.in[0])
		total := in[w.lanes[0]]
		for _, l := range w.lanes[1:] {
			total = f.combine(w.Machine, total, in[l])
		}
		w.fill(i.out[0], total)
	}
}

func prefix(f fold) kernel {
	return func(w *wave, i *instr) {
		out, in, total := w.reg(i.out[0]), w.reg(i.in[0]), f.identity
		for _, l := range w.lanes {
			out[l], total = total, f.combine(w.Machine, total, in[l])
		}
	}
}

// partitionedPrefix folds the earlier lanes that are in each lane's own mask.
func partitionedPrefix(f fold) kernel {
	return func(w *wave, i *instr) {
		out, in := w.reg(i.out[0]), w.reg(i.in[0])
		for n, l := range w.lanes {
			out[l] = f.identity
			for _, earlier := range w.lanes[:n] {
				if w.reg(i.in[1+earlier/32])[l]>>(earlier%32)&1 != 0 {
					out[l] = f.combine(w.Machine, out[l], in[earlier])
				}
			}
		}
	}
}

// word returns 32 lanes of a mask.
func (m mask) word(i int) uint64 { return uint64(uint32(m[i/2] >> (i % 2 * 32))) }

func ballot(w *wave, i *instr) {
	var set mask
	for _, l := range w.lanes {
		if w.reg(i.in[0])[l] != 0 {
			set.add(l)
		}
	}
	for n, r := range i.out {
		w.fill(r, set.word(n))
	}
}

func match(w *wave, i *instr) {
	for _, l := range w.lanes {
		var same mask
		for _, other := range w.lanes {
			if !slices.ContainsFunc(i.in, func(r reg) bool { return w.reg(r)[l] != w.reg(r)[other] }) {
				same.add(other)
			}
		}
		for n, r := range i.out {
			w.reg(r)[l] = same.word(n)
		}
	}
}

// shuffle reads the lane that pick chooses, given the reader's lane and its second operand.
func shuffle(k scalar.Kind, pick func(lane uint8, operand uint64) uint64) kernel {
	return func(w *wave, i *instr) {
		out, in, operand := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
		for _, l := range w.lanes {
			if from := pick(l, operand[l]); from < maxLanes && w.active.has(uint8(from)) {
				out[l] = in[from]
			} else {
				out[l] = w.unset(k)
			}
		}
	}
}

// The bits of a lane's index that give its place in a quad.
const (
	acrossX uint8 = 1 << iota
	acrossY
	inQuad = acrossX | acrossY
)

func (c *operation) quadOperation(k scalar.Kind) kernel {
	switch c.code {
	case op.QuadReadLaneAt:
		return shuffle(k, func(l uint8, member uint64) uint64 { return uint64(l&^inQuad | uint8(member)&inQuad) })
	case op.QuadOp:
		return shuffle(k, func(l uint8, direction uint64) uint64 { return uint64(l) ^ (direction + 1) })
	case op.QuadVote:
		decisive := truth(c.immediate(1) == 0) // one true settles "any", and one false "all"
		return func(w *wave, i *instr) {
			out, in := w.reg(i.out[0]), w.reg(i.in[0])
			for _, l := range w.lanes {
				out[l] = decisive ^ 1
				for member := range inQuad + 1 {
					if w.active.has(l^member) && in[l^member] == decisive {
						out[l] = decisive
					}
				}
			}
		}
	case op.DerivCoarseX:
		return derivative(k, acrossX, inQuad)
	case op.DerivCoarseY:
		return derivative(k, acrossY, inQuad)
	case op.DerivFineX:
		return derivative(k, acrossX, acrossX)
	case op.DerivFineY:
		return derivative(k, acrossY, acrossY)
	}
	return nil
}

// derivative subtracts along an axis, starting from the lane with the bits of origin clear.
func derivative(k scalar.Kind, axis, origin uint8) kernel {
	return func(w *wave, i *instr) {
		out := w.reg(i.out[0])
		for _, l := range w.lanes {
			out[l] = w.round(k, w.difference(k, i.in[0], l&^origin, axis))
		}
	}
}

func (w *wave) difference(k scalar.Kind, r reg, from, axis uint8) float64 {
	if !w.active.has(from) || !w.active.has(from|axis) {
		return k.Float(w.unset(k))
	}
	return w.float(k, w.reg(r)[from|axis]) - w.float(k, w.reg(r)[from])
}
