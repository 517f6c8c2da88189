package interp

import (
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// operand is what an operand of a sampling operation means.
type operand uint8

const (
	coordinate operand = iota
	offset
	gradientX
	gradientY
	level
	minLevel
	reference
	channel
	operandCount
)

// sampling decodes the operations that read a texture through a sampler.
func (c *operation) sampling() ([]reg, bool) {
	var lookup resource.Lookup
	operands := []operand{coordinate, coordinate, coordinate, coordinate, offset, offset}
	filter := func(more ...operand) { operands = append(append(operands, offset), more...) }
	switch c.code {
	case op.Sample:
		lookup.Implicit = true
		filter(minLevel)
	case op.SampleBias:
		lookup.Implicit = true
		filter(level, minLevel)
	case op.SampleLevel:
		lookup.Explicit = true
		filter(level)
	case op.SampleGrad:
		filter(gradientX, gradientX, gradientX, gradientY, gradientY, gradientY, minLevel)
	case op.SampleCmp:
		lookup.Compare, lookup.Implicit = true, true
		filter(reference, minLevel)
	case op.SampleCmpBias:
		lookup.Compare, lookup.Implicit = true, true
		filter(reference, level, minLevel)
	case op.SampleCmpLevelZero:
		lookup.Compare, lookup.Explicit = true, true
		filter(reference)
	case op.SampleCmpLevel:
		lookup.Compare, lookup.Explicit = true, true
		filter(reference, level)
	case op.SampleCmpGrad:
		lookup.Compare = true
		filter(reference, gradientX, gradientX, gradientX, gradientY, gradientY, gradientY, minLevel)
	case op.TextureGather:
		lookup.Method, operands = resource.Gather, append(operands, channel)
	case op.TextureGatherCmp:
		lookup.Method, lookup.Compare, operands = resource.Gather, true, append(operands, channel, reference)
	case op.TextureGatherRaw:
		lookup.Method = resource.GatherRaw
	case op.CalculateLOD:
		lookup.Method, lookup.Implicit, operands = resource.UnclampedLOD, true, operands[:3]
		if c.immediate(5) != 0 {
			lookup.Method = resource.ClampedLOD
		}
	case op.Texture2DMSGetSamplePosition:
		return c.whole(perLane(samplePosition))
	default:
		return nil, false
	}
	lookup.Kind = c.resultKind()
	decode := func() []reg {
		return c.emit(sample(lookup, operands), c.newValue(c.result), c.optional(c.args[:2+len(operands)]...)...)
	}
	if lookup.Implicit {
		c.useQuads()
		return c.converged(decode), true
	}
	return decode(), true
}

func sample(form resource.Lookup, operands []operand) kernel {
	return func(w *wave, i *instr) {
		for _, l := range w.lanes {
			w.lookup = form
			lookup := &w.lookup
			var seen [operandCount]int
			for n, meaning := range operands {
				setOperand(lookup, meaning, seen[meaning], w.reg(i.in[2+n])[l])
				seen[meaning]++
			}
			if lookup.Implicit {
				for axis, r := range i.in[2:5] {
					lookup.DX[axis] = w.difference(scalar.F32, r, l&^inQuad, acrossX)
					lookup.DY[axis] = w.difference(scalar.F32, r, l&^inQuad, acrossY)
				}
			}
			sampler := w.resolve(w.reg(i.in[1])[l])
			h := w.view(w.reg(i.in[0])[l])
			texture, ok := h.View.(resource.Sampled)
			if lookup.Sampler = sampler.Descriptor; !ok || sampler.Sampler == nil {
				fail("%v and %v are not a texture and a sampler", h.binding, sampler.binding)
			}
			for n, bits := range texture.Sample(lookup) {
				if n < len(i.out) {
					w.reg(i.out[n])[l] = bits
				}
			}
		}
		if len(i.out) > 4 {
			w.fill(i.out[4], 1) // the status: fully mapped
		}
	}
}

// setOperand stores the nth operand of some meaning.
func setOperand(l *resource.Lookup, meaning operand, n int, bits uint64) {
	x := scalar.F32.Float(bits)
	switch meaning {
	case coordinate:
		l.Coord[n] = x
	case offset:
		l.Offset[n] = int(int32(bits))
	case gradientX:
		l.DX[n] = x
	case gradientY:
		l.DY[n] = x
	case level:
		l.Level = x
	case minLevel:
		l.MinLevel = x
	case reference:
		l.Reference = x
	default:
		l.Channel = uint32(bits)
	}
}

// samplePatterns holds Direct3D's standard positions, in sixteenths of a pixel from its
// centre. The pattern of n samples starts at index n-1.
var samplePatterns = [...][2]int8{
	{0, 0},
	{4, 4}, {-4, -4},
	{-2, -6}, {6, -2}, {-6, 2}, {2, 6},
	{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
	{1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
	{-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
}

func samplePosition(w *wave, _ uint8, in, out []uint64) {
	if count := uint64(w.view(in[0]).View.Dimensions(0)[3]); in[1] < count && count <= 16 && count&(count-1) == 0 {
		for axis, n := range samplePatterns[count-1+in[1]] {
			out[axis] = scalar.F32.Round(float64(n) / 16)
		}
	}
}
