package compare

import (
	"math"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/resource"
	"github.com/hlslc/hlslc/interp/scalar"
)

// Descriptor implements [interp.Host]. Every binding holds a resource without end.
func (r *run) Descriptor(b interp.Binding, t abi.ResourceType) (*resource.Descriptor, error) {
	name, f := b.String(), bytes
	if b.Heap {
		name += " as " + t.Class.String() + " " + t.Kind.String()
	}
	if t.Kind.IsTyped() {
		f = texels
	}
	s := r.sites.get(name, f)
	d := &resource.Descriptor{Kind: t.Kind, ID: s.hash, View: memory{r: r, site: s}}
	switch {
	case f == texels:
		d.View = texture{r, s}
	case t.Class == abi.Sampler:
		d.Sampler = new(resource.Sampler)
	case t.Class == abi.UAV:
		counter := r.sites.get("the counter of "+name, single)
		if r.counters[counter] == nil {
			r.counters[counter] = new(uint32(firstCount))
		}
		d.Counter = r.counters[counter]
	}
	return d, nil
}

// firstCount is where hidden counters start.
const firstCount = 100

// memory is a buffer without a format, a payload or a record. It is kept in words.
type memory struct {
	r     *run
	site  *site
	owner uint64 // tells apart the payloads or records of one site
}

func (m memory) key(offset uint64) key {
	at := resource.Byte(offset &^ 3)
	at.Z, at.Level = uint32(m.owner), uint32(m.owner>>32)
	return key{m.site, at}
}

func (m memory) word(offset uint64, use resource.Use, high bool) uint64 {
	k := m.key(offset)
	if c, written := m.r.outputs[k]; written {
		return c.Bits
	}
	return uint64(m.r.word(k, use, high))
}

// shift returns where in its word a narrow value starts. Like hardware, it ignores the
// bits of an offset that break alignment.
func shift(offset uint64, kind scalar.Kind) uint64 { return offset % 4 &^ uint64(kind.Size()-1) * 8 }

func (m memory) Load(at resource.Address, use resource.Use) uint64 {
	offset := at.Offset()
	low := m.word(offset, use, false)
	if use.Kind.Size() == 8 {
		return m.word(offset+4, use, true)<<32 | low
	}
	return low >> shift(offset, use.Kind) & use.Kind.Mask()
}

func (m memory) Store(at resource.Address, v scalar.Value) {
	offset, outputs := at.Offset(), m.r.outputs
	switch v.Kind.Size() {
	case 4:
		outputs[m.key(offset)] = cell{Value: v}
	case 8:
		outputs[m.key(offset)] = cell{Value: scalar.Value{Kind: scalar.I32, Bits: v.Bits & math.MaxUint32}}
		outputs[m.key(offset+4)] = cell{Value: scalar.Value{Kind: scalar.I32, Bits: v.Bits >> 32}}
	default:
		position := shift(offset, v.Kind)
		bits := m.word(offset, resource.Use{Kind: v.Kind}, false)&^(v.Kind.Mask()<<position) | v.Bits<<position
		outputs[m.key(offset)] = cell{scalar.Value{Kind: scalar.I32, Bits: bits}, v.Kind == scalar.F16}
	}
}

// Mapped is the same throughout a tile, so that it does not matter which part of an
// element a compiler asks about.
func (m memory) Mapped(at resource.Address) bool {
	return m.r.random(m.key(at.Offset()/resource.TileSize*resource.TileSize))%4 != 0
}

func (m memory) Dimensions(uint32) [4]uint32 {
	const granule = 48 // a multiple of the common strides
	return [4]uint32{granule * uint32(8+m.r.random(m.key(0))%24)}
}

// texture is a texture or a typed buffer.
type texture struct {
	r    *run
	site *site
}

func (t texture) Load(at resource.Address, use resource.Use) uint64 {
	if c, written := t.r.outputs[key{t.site, at}]; written {
		return c.Convert(use.Kind)
	}
	return t.r.input(key{t.site, at}, use)
}

func (t texture) Store(at resource.Address, v scalar.Value) {
	t.r.outputs[key{t.site, at}] = cell{Value: v}
}

func (t texture) Mapped(at resource.Address) bool { return t.r.random(key{t.site, at})%4 != 0 }

func (t texture) Dimensions(level uint32) (size [4]uint32) {
	random := t.r.random(key{site: t.site})
	for i := range 3 {
		size[i] = max(uint32(8+random>>(8*i)%40)>>min(level, 31), 1)
	}
	size[3] = 2 << (random >> 32 % 2)
	return size
}

// Sample stands in for filtering with a wave that every operand moves. It is continuous, so
// rounding in a coordinate changes the result about as much as it would in a real texture.
func (t texture) Sample(l *resource.Lookup) (result [4]uint64) {
	operands := [...]float64{
		l.Coord[0], l.Coord[1], l.Coord[2], l.Coord[3], l.Level, l.MinLevel, l.Reference,
		float64(l.Offset[0]), float64(l.Offset[1]), float64(l.Offset[2]),
		l.DX[0], l.DX[1], l.DX[2], l.DY[0], l.DY[1], l.DY[2],
	}
	mode, count := uint64(l.Method)<<8|uint64(l.Channel)<<4, len(operands)
	for i, set := range [...]bool{l.Compare, l.Explicit, l.Implicit} {
		if set {
			mode |= 1 << i
		}
	}
	if l.Implicit {
		count -= len(l.DX) + len(l.DY) // those depend on which neighbours are still running
	}
	random := scalar.Hash(t.r.seed, t.site.hash, l.Sampler.ID, mode)
	var position float64
	for i, x := range operands[:count] {
		if math.Abs(x) <= math.MaxFloat32 {
			position += float64(x * (0.37 + float64(0.113*float64(i))))
		}
	}
	for channel := range result {
		phase := float64(position*(1+float64(channel)/4)) + float64(random>>(16*channel)&0xffff)/(1<<16)
		height := math.Abs(phase-math.Floor(phase)-0.5) * 2
		if !t.r.style.eager {
			height = min(max(float64(height*1.25)-0.125, 0), 1) // flat at 0 and 1, which shaders test for
		}
		if l.Kind.IsFloat() {
			result[channel] = l.Kind.Round(height)
		} else {
			result[channel] = uint64(height*float64(t.r.style.integers)) & l.Kind.Mask()
		}
	}
	return result
}
