package resource

import (
	"math"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp/scalar"
)

// AddressMode is what a sampler does outside a texture. The values are Direct3D's.
type AddressMode uint8

// The address modes.
const (
	Wrap AddressMode = iota + 1
	Mirror
	Clamp
	Border
	MirrorOnce
)

// Reduction is how a sampler combines the texels that it reads.
type Reduction uint8

// The reductions.
const (
	Average Reduction = iota
	Minimum
	Maximum
)

// Comparison is a set of the outcomes that pass a comparison with the reference value.
type Comparison uint8

// The outcomes: how the reference value relates to the texel.
const (
	Less Comparison = 1 << iota
	Equal
	Greater
)

// Sampler is a sampler's state. Anisotropic filtering is done as trilinear.
type Sampler struct {
	LinearMin, LinearMag, LinearMip bool
	Reduction                       Reduction
	Address                         [3]AddressMode
	Comparison                      Comparison
	Border                          [4]float64
	Bias, MinLOD, MaxLOD            float64
}

// Method is a way of reading a texture through a sampler.
type Method uint8

// The methods.
const (
	Filter       Method = iota
	Gather              // one channel of the four texels around the point
	GatherRaw           // all the bits of those texels
	ClampedLOD          // the level that Filter would use
	UnclampedLOD        // the same, before any limit
)

// Lookup is one read through a sampler. Operands that it lacks are zero.
type Lookup struct {
	Sampler *Descriptor
	Kind    scalar.Kind
	Method  Method
	Channel uint32 // to gather
	// Compare makes each texel 1 or 0, by the sampler's comparison with Reference.
	Compare bool
	// Explicit means that Level is the level of detail, and not a bias to add to the one
	// that the gradients give.
	Explicit bool
	// Implicit means that the gradients are the differences between neighbouring threads.
	Implicit bool

	Coord           [4]float64
	Offset          [3]int
	DX, DY          [3]float64
	Level, MinLevel float64
	Reference       float64
}

// subtexels is the number of positions between two texels that hardware tells apart.
const subtexels = 256

// point is a lookup resolved to a layer of a texture.
type point struct {
	*Lookup
	t       *Texture
	sampler *Sampler
	axes    int        // the number of coordinates that are filtered
	at      [3]float64 // from 0 to 1 across the texture
	layer   int
	face    int // of a cube; layer is that of face 0
}

// Sample implements [Sampled].
func (t *Texture) Sample(l *Lookup) (result [4]uint64) {
	p, lod := t.locate(l)
	if l.Explicit {
		lod = 0
	}
	lod += l.Level + p.sampler.Bias
	limited := max(min(lod, p.sampler.MaxLOD), p.sampler.MinLOD, l.MinLevel)
	mip := clamp(limited, 0, float64(len(t.levels)-1))

	var numbers [4]float64
	switch l.Method {
	case Gather, GatherRaw:
		return p.gather()
	case ClampedLOD:
		numbers[0] = mip
	case UnclampedLOD:
		numbers[0] = lod
	default:
		linear := p.sampler.LinearMag
		if limited > 0 {
			linear = p.sampler.LinearMin
		}
		numbers = p.filter(mip, linear)
	}
	for i, x := range numbers {
		result[i] = encode(l.Kind, x)
	}
	return result
}

func encode(kind scalar.Kind, x float64) uint64 {
	if kind.IsFloat() {
		return kind.Round(x)
	}
	return uint64(x) & kind.Mask()
}

// clamp limits x, and takes NaN to the lower limit.
func clamp(x, low, high float64) float64 {
	if x > low {
		return min(x, high)
	}
	return low
}

// locate finds the point that a lookup names, and the level of detail of its gradients.
func (t *Texture) locate(l *Lookup) (point, float64) {
	p := point{Lookup: l, t: t, sampler: l.Sampler.Sampler, axes: 2, at: [3]float64(l.Coord[:3])}
	size, dx, dy := t.levels[0].size, l.DX, l.DY
	layer := func(x float64, count int) int { return int(clamp(math.RoundToEven(x), 0, float64(count-1))) }
	switch t.kind {
	case abi.Texture1D, abi.Texture1DArray:
		p.axes, p.layer = 1, layer(l.Coord[1], size[1])
	case abi.Texture3D:
		p.axes = 3
	case abi.TextureCube, abi.TextureCubeArray:
		direction := p.at
		p.face, p.layer = majorFace(direction), cubeFaces*layer(l.Coord[3], size[2]/cubeFaces)
		p.at = project(p.face, direction)
		dx, dy = projectGradient(p.face, direction, dx), projectGradient(p.face, direction, dy)
	default:
		p.layer = layer(l.Coord[2], size[2])
	}
	var lengthX, lengthY float64
	for i := range p.axes {
		lengthX = math.Hypot(lengthX, dx[i]*float64(size[i]))
		lengthY = math.Hypot(lengthY, dy[i]*float64(size[i]))
	}
	return p, math.Log2(max(lengthX, lengthY))
}

// corner returns the first texel of the footprint in a level, and the weight of the next
// along each axis.
func (p *point) corner(mip int, linear bool) (first [3]int, next [3]float64) {
	for i := range p.axes {
		x := clamp(float64(p.at[i]*float64(p.t.levels[mip].size[i])), math.MinInt32, math.MaxInt32)
		if math.IsNaN(p.at[i]) {
			x = 0
		}
		if x = math.RoundToEven(x*subtexels) / subtexels; linear {
			x -= 0.5
			next[i] = x - math.Floor(x)
		}
		first[i] = int(math.Floor(x)) + p.Offset[i]
	}
	return first, next
}

func (p *point) filter(mip float64, linear bool) (sum [4]float64) {
	if !p.sampler.LinearMip {
		mip = math.Ceil(mip - 0.5)
	}
	upper, taken := mip-math.Floor(mip), false
	for i, levelWeight := range [2]float64{1 - upper, upper} {
		if levelWeight == 0 {
			continue
		}
		level := int(mip) + i
		first, next := p.corner(level, linear)
		for corner := range 1 << p.axes {
			at, weight := first, levelWeight
			for axis := range p.axes {
				if corner>>axis&1 == 0 {
					weight *= 1 - next[axis]
				} else {
					at[axis]++
					weight *= next[axis]
				}
			}
			if weight == 0 {
				continue
			}
			for channel := range sum {
				sum[channel] = p.sampler.Reduction.add(sum[channel], p.texel(level, at, uint32(channel)), weight, taken)
			}
			taken = true
		}
	}
	return sum
}

func (r Reduction) add(sum, x, weight float64, started bool) float64 {
	switch {
	case r == Average:
		return sum + float64(x*weight)
	case !started:
		return x
	case r == Minimum:
		return min(sum, x)
	}
	return max(sum, x)
}

func (p *point) gather() (result [4]uint64) {
	first, _ := p.corner(0, true)
	for i, step := range [4][2]int{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		at := [3]int{first[0] + step[0], first[1] + step[1]}
		if p.Method == Gather {
			result[i] = encode(p.Kind, p.texel(0, at, p.Channel))
		} else if address, ok := p.address(0, at); ok {
			offset, _ := p.t.offset(address)
			if b := p.t.span(offset, p.Kind.Size()); b != nil {
				result[i] = p.Kind.Read(b)
			}
		}
	}
	return result
}

// texel reads one channel, through the address modes and the comparison.
func (p *point) texel(mip int, at [3]int, channel uint32) float64 {
	x := p.sampler.Border[channel%4]
	if address, ok := p.address(mip, at); ok {
		address.Channel = channel
		x = p.t.number(address, p.Kind)
	}
	if !p.Compare {
		return x
	}
	outcome := Equal
	if p.Reference < x {
		outcome = Less
	} else if p.Reference > x {
		outcome = Greater
	}
	if p.sampler.Comparison&outcome != 0 {
		return 1
	}
	return 0
}

// address brings a texel into the texture. It reports false for the border.
func (p *point) address(mip int, at [3]int) (Address, bool) {
	size := p.t.levels[mip].size
	if p.t.kind.IsCube() {
		face, x, y := crossEdge(p.face, at[0], at[1], size[0])
		at = [3]int{x, y, p.layer + face}
	} else {
		for i := range p.axes {
			if at[i] = p.sampler.Address[i].apply(at[i], size[i]); at[i] < 0 {
				return Address{}, false
			}
		}
		if p.axes < 3 {
			at[p.axes] = p.layer
		}
	}
	return Address{X: uint32(at[0]), Y: uint32(at[1]), Z: uint32(at[2]), Level: uint32(mip)}, true
}

// apply returns the texel that stands for x, or -1 for the border.
func (m AddressMode) apply(x, size int) int {
	switch m {
	case Wrap:
		return (x%size + size) % size
	case Mirror:
		x = Wrap.apply(x, 2*size)
		return min(x, 2*size-1-x)
	case MirrorOnce:
		x = max(x, -1-x)
	case Border:
		if x < 0 || x >= size {
			return -1
		}
	}
	return min(max(x, 0), size-1)
}
