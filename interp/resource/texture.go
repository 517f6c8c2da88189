package resource

import (
	"math"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp/scalar"
)

// Format is the layout of a texel.
type Format struct {
	Kind     scalar.Kind // of each channel
	Signed   bool
	Channels int
}

// Texture is a texture or a typed buffer.
type Texture struct {
	Storage
	kind    abi.Kind
	format  Format
	samples int
	levels  []level
}

// level is one mip level. Its size is in the coordinates that address it.
type level struct {
	size  [3]int
	first int // the index of its first texel
}

// NewTexture lays a texture over storage, one level after another. Each size is a width,
// a height, and a depth or a number of layers; a cube has six layers.
func NewTexture(storage Storage, kind abi.Kind, format Format, sizes [][3]int, samples int) *Texture {
	if format.Kind.Size() == 8 { // shaders see such a channel as two words
		format = Format{Kind: scalar.I32, Channels: 2 * format.Channels}
	}
	t := &Texture{Storage: storage, kind: kind, format: format, samples: samples}
	first := 0
	for _, size := range sizes {
		if kind == abi.Texture1DArray {
			size = [3]int{size[0], size[2], 1}
		}
		t.levels = append(t.levels, level{size, first})
		first += size[0] * size[1] * size[2] * samples
	}
	return t
}

// offset returns where a channel is, or false if the texel is out of range.
func (t *Texture) offset(at Address) (uint64, bool) {
	mip, sample := int(at.Level), 0
	if t.kind.IsMultisampled() {
		mip, sample = 0, mip
	}
	if mip >= len(t.levels) || sample >= t.samples {
		return 0, false
	}
	l, x, y, z := &t.levels[mip], int(at.X), int(at.Y), int(at.Z)
	if x >= l.size[0] || y >= l.size[1] || z >= l.size[2] {
		return 0, false
	}
	texel := l.first + ((z*l.size[1]+y)*l.size[0]+x)*t.samples + sample
	return uint64((texel*t.format.Channels + int(at.Channel)) * t.format.Kind.Size()), true
}

// stored returns the kind that memory has for an access: 64-bit atomics span two channels.
func (t *Texture) stored(access scalar.Kind) scalar.Kind {
	if access == scalar.I64 && t.format.Kind == scalar.I32 && t.format.Channels == 2 {
		return access
	}
	return t.format.Kind
}

// Load implements [View]. Channels that the format lacks read as 0, 0, 0, 1.
func (t *Texture) Load(at Address, use Use) uint64 {
	offset, ok := t.offset(at)
	switch {
	case !ok:
		return 0
	case int(at.Channel) < t.format.Channels:
	case at.Channel != 3:
		return 0
	case use.Kind.IsFloat():
		return use.Kind.Round(1)
	default:
		return 1
	}
	kind := t.stored(use.Kind)
	b := t.span(offset, kind.Size())
	switch {
	case b == nil:
		return 0
	case t.format.Signed:
		return uint64(kind.Signed(kind.Read(b))) & use.Kind.Mask()
	}
	return scalar.Value{Kind: kind, Bits: kind.Read(b)}.Convert(use.Kind)
}

// Store implements [View]. An integer is clamped to the range of a narrower format.
func (t *Texture) Store(at Address, v scalar.Value) {
	offset, ok := t.offset(at)
	kind := t.stored(v.Kind)
	b := t.span(offset, kind.Size())
	switch {
	case !ok || b == nil || int(at.Channel) >= t.format.Channels:
	case v.Kind.IsFloat() || kind.IsFloat():
		kind.Write(b, v.Convert(kind))
	case t.format.Signed:
		most := int64(kind.Mask() >> 1)
		kind.Write(b, uint64(min(max(v.Kind.Signed(v.Bits), -most-1), most)))
	default:
		kind.Write(b, min(v.Bits, kind.Mask()))
	}
}

// Mapped implements [View].
func (t *Texture) Mapped(at Address) bool {
	offset, ok := t.offset(at)
	return !ok || t.mapped(offset)
}

// Dimensions implements [View].
func (t *Texture) Dimensions(mip uint32) [4]uint32 {
	dimensions := [4]uint32{3: uint32(len(t.levels))}
	if t.kind.IsMultisampled() {
		mip, dimensions[3] = 0, uint32(t.samples)
	}
	if int(mip) < len(t.levels) {
		for i, n := range t.levels[mip].size {
			dimensions[i] = uint32(n)
		}
	}
	if t.kind.IsCube() {
		dimensions[2] /= cubeFaces
	}
	return dimensions
}

// number reads one channel of a texel for filtering.
func (t *Texture) number(at Address, kind scalar.Kind) float64 {
	if !kind.IsFloat() {
		return float64(t.Load(at, Use{Kind: kind}))
	}
	return float64(math.Float32frombits(uint32(t.Load(at, Use{Kind: scalar.F32}))))
}
