package interp

import (
	"math"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/interp/scalar"
)

// operator returns the kernel of an arithmetic, comparison or conversion instruction
// whose operands are of kind k and whose result is of kind to.
func operator(in *module.Instr, k, to scalar.Kind) kernel {
	all, shift := k.Mask(), uint64(k.Width()-1)
	switch in.Op {
	case module.Add:
		return binary(func(a, b uint64) uint64 { return (a + b) & all })
	case module.Sub:
		return binary(func(a, b uint64) uint64 { return (a - b) & all })
	case module.Mul:
		return binary(func(a, b uint64) uint64 { return a * b & all })
	case module.UDiv:
		return division(k, func(a, b uint64) uint64 { return a / b })
	case module.URem:
		return division(k, func(a, b uint64) uint64 { return a % b })
	case module.SDiv:
		return division(k, func(a, b uint64) uint64 { return uint64(k.Signed(a)/k.Signed(b)) & all })
	case module.SRem:
		return division(k, func(a, b uint64) uint64 { return uint64(k.Signed(a)%k.Signed(b)) & all })
	case module.Shl:
		return binary(func(a, b uint64) uint64 { return a << (b & shift) & all })
	case module.LShr:
		return binary(func(a, b uint64) uint64 { return a >> (b & shift) })
	case module.AShr:
		return binary(func(a, b uint64) uint64 { return uint64(k.Signed(a)>>(b&shift)) & all })
	case module.And:
		return binary(func(a, b uint64) uint64 { return a & b })
	case module.Or:
		return binary(func(a, b uint64) uint64 { return a | b })
	case module.Xor:
		return binary(func(a, b uint64) uint64 { return a ^ b })
	case module.FAdd:
		return quick(k, addSingles, floatBinary(k, func(a, b float64) float64 { return a + b }))
	case module.FSub:
		return quick(k, subtractSingles, floatBinary(k, func(a, b float64) float64 { return a - b }))
	case module.FMul:
		return quick(k, multiplySingles, floatBinary(k, func(a, b float64) float64 { return a * b }))
	case module.FDiv:
		return floatBinary(k, func(a, b float64) float64 { return a / b })
	case module.FRem:
		return floatBinary(k, math.Mod)
	case module.ICmp:
		return compareIntegers(in.Predicate(), k)
	case module.FCmp:
		return compareFloats(in.Predicate(), k)
	}
	return conversion(in.Op, k, to)
}

func conversion(op module.Opcode, from, to scalar.Kind) kernel {
	all := to.Mask()
	switch op {
	case module.Trunc, module.ZExt:
		return unary(func(a uint64) uint64 { return a & all })
	case module.SExt:
		return unary(func(a uint64) uint64 { return uint64(from.Signed(a)) & all })
	case module.FPToUI:
		return unary(func(a uint64) uint64 { return toUnsigned(from.Float(a), to) })
	case module.FPToSI:
		return unary(func(a uint64) uint64 { return toSigned(from.Float(a), to) })
	case module.UIToFP:
		return toFloat(to, func(a uint64) float64 { return float64(a) })
	case module.SIToFP:
		return toFloat(to, func(a uint64) float64 { return float64(from.Signed(a)) })
	case module.FPTrunc, module.FPExt:
		return toFloat(to, from.Float)
	}
	fail("unsupported instruction '%v'", op)
	return nil
}

// toUnsigned and toSigned convert as Direct3D does: NaN is zero, and the rest saturates.
func toUnsigned(x float64, to scalar.Kind) uint64 {
	switch {
	case x >= float64(to.Mask()):
		return to.Mask()
	case x > 0:
		return uint64(x)
	}
	return 0
}

func toSigned(x float64, to scalar.Kind) uint64 {
	most := to.Mask() >> 1
	if x < 0 {
		return -min(toUnsigned(-x, to), most+1) & to.Mask()
	}
	return min(toUnsigned(x, to), most)
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func compareIntegers(p module.Predicate, k scalar.Kind) kernel {
	var sign uint64 // flipping it orders signed numbers as unsigned ones
	if p >= module.ISGT {
		p, sign = p-module.ISGT+module.IUGT, 1<<(k.Width()-1)
	}
	switch p {
	case module.IEQ:
		return binary(func(a, b uint64) uint64 { return truth(a == b) })
	case module.INE:
		return binary(func(a, b uint64) uint64 { return truth(a != b) })
	case module.IUGT:
		return binary(func(a, b uint64) uint64 { return truth(a^sign > b^sign) })
	case module.IUGE:
		return binary(func(a, b uint64) uint64 { return truth(a^sign >= b^sign) })
	case module.IULT:
		return binary(func(a, b uint64) uint64 { return truth(a^sign < b^sign) })
	}
	return binary(func(a, b uint64) uint64 { return truth(a^sign <= b^sign) })
}

func compareFloats(p module.Predicate, k scalar.Kind) kernel {
	return func(w *wave, i *instr) {
		out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
		for _, l := range w.lanes {
			x, y, outcome := w.float(k, a[l]), w.float(k, b[l]), module.FUNO
			switch {
			case x < y:
				outcome = module.FOLT
			case x > y:
				outcome = module.FOGT
			case x == y:
				outcome = module.FOEQ
			}
			out[l] = truth(p&outcome != 0)
		}
	}
}

func unary(f func(a uint64) uint64) kernel {
	return func(w *wave, i *instr) {
		out, a := w.reg(i.out[0]), w.reg(i.in[0])
		for _, l := range w.lanes {
			out[l] = f(a[l])
		}
	}
}

func binary(f func(a, b uint64) uint64) kernel {
	return func(w *wave, i *instr) {
		out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
		for _, l := range w.lanes {
			out[l] = f(a[l], b[l])
		}
	}
}

func ternary(f func(a, b, c uint64) uint64) kernel {
	return func(w *wave, i *instr) {
		out, a, b, c := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1]), w.reg(i.in[2])
		for _, l := range w.lanes {
			out[l] = f(a[l], b[l], c[l])
		}
	}
}

// perLane makes a kernel of any shape from a function of one lane's operands. It is the
// slow way, for what is rare or costly anyhow.
func perLane(f func(w *wave, lane uint8, in, out []uint64)) kernel {
	return func(w *wave, i *instr) {
		in, out := w.scratch(len(i.in), len(i.out))
		for _, l := range w.lanes {
			for n, r := range i.in {
				in[n] = w.reg(r)[l]
			}
			clear(out)
			f(w, l, in, out)
			for n, r := range i.out {
				w.reg(r)[l] = out[n]
			}
		}
	}
}

// scratch returns two slices that last until the next call.
func (m *Machine) scratch(a, b int) (_, _ []uint64) {
	if len(m.spare) < a+b {
		m.spare = make([]uint64, a+b)
	}
	return m.spare[:a], m.spare[a : a+b]
}

func choose(w *wave, i *instr) {
	out, condition, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1]), w.reg(i.in[2])
	for _, l := range w.lanes {
		out[l] = b[l] ^ (a[l]^b[l])&-condition[l]
	}
}

// division gives all ones for a divisor of zero, as hardware does, although a compiler may
// fold that case to anything.
func division(k scalar.Kind, f func(a, b uint64) uint64) kernel {
	return func(w *wave, i *instr) {
		out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
		for _, l := range w.lanes {
			switch {
			case b[l] != 0:
				out[l] = f(a[l], b[l])
			case w.options.Choices.Unset != 0:
				out[l] = w.unset(k)
			default:
				out[l] = k.Mask()
			}
		}
	}
}

func toFloat(k scalar.Kind, f func(a uint64) float64) kernel {
	return func(w *wave, i *instr) {
		out, a := w.reg(i.out[0]), w.reg(i.in[0])
		for _, l := range w.lanes {
			out[l] = w.round(k, f(a[l]))
		}
	}
}

func floatUnary(k scalar.Kind, f func(a float64) float64) kernel {
	return func(w *wave, i *instr) {
		out, a := w.reg(i.out[0]), w.reg(i.in[0])
		for _, l := range w.lanes {
			out[l] = w.round(k, f(w.float(k, a[l])))
		}
	}
}

func floatBinary(k scalar.Kind, f func(a, b float64) float64) kernel {
	return func(w *wave, i *instr) {
		out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
		for _, l := range w.lanes {
			out[l] = w.round(k, f(w.float(k, a[l]), w.float(k, b[l])))
		}
	}
}

// quick uses a kernel written for single precision where nothing but rounding applies.
func quick(k scalar.Kind, single, general kernel) kernel {
	if k != scalar.F32 {
		return general
	}
	return func(w *wave, i *instr) {
		if w.exact {
			single(w, i)
		} else {
			general(w, i)
		}
	}
}

func addSingles(w *wave, i *instr) {
	out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
	for _, l := range w.lanes {
		out[l] = w.singleBits(w.single(a[l]) + w.single(b[l]))
	}
}

func subtractSingles(w *wave, i *instr) {
	out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
	for _, l := range w.lanes {
		out[l] = w.singleBits(w.single(a[l]) - w.single(b[l]))
	}
}

func multiplySingles(w *wave, i *instr) {
	out, a, b := w.reg(i.out[0]), w.reg(i.in[0]), w.reg(i.in[1])
	for _, l := range w.lanes {
		out[l] = w.singleBits(w.single(a[l]) * w.single(b[l]))
	}
}
