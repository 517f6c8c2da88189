package resource

import (
	"testing"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp/scalar"
)

// ramp returns a texture of one channel whose texels count up from zero.
func ramp(kind abi.Kind, sizes ...[3]int) *Texture {
	var data []byte
	for _, size := range sizes {
		for range size[0] * size[1] * size[2] {
			data = append(data, 0, 0, 0, 0)
			scalar.F32.Write(data[len(data)-4:], scalar.F32.Round(float64(len(data)/4-1)))
		}
	}
	return NewTexture(Storage{Data: data}, kind, Format{Kind: scalar.F32, Channels: 1}, sizes, 1)
}

func TestSample(t *testing.T) {
	var (
		line   = ramp(abi.Texture1D, [3]int{4, 1, 1})
		lines  = ramp(abi.Texture1DArray, [3]int{2, 1, 3})
		square = ramp(abi.Texture2D, [3]int{2, 2, 1}, [3]int{1, 1, 1})
		volume = ramp(abi.Texture3D, [3]int{2, 2, 2})
		cubes  = ramp(abi.TextureCubeArray, [3]int{1, 1, 12})
	)
	point := func(mode AddressMode) Sampler {
		return Sampler{Address: [3]AddressMode{mode, mode, mode}, MaxLOD: 9, Border: [4]float64{-1}}
	}
	linear := point(Clamp)
	linear.LinearMin, linear.LinearMag, linear.LinearMip = true, true, true
	largest, less := linear, linear
	largest.Reduction, less.Comparison = Maximum, Less
	type at = [4]float64
	for name, test := range map[string]struct {
		texture *Texture
		sampler Sampler
		lookup  Lookup
		want    []float64
	}{
		"missing channels": {line, point(Clamp), Lookup{Coord: at{0.6}}, []float64{2, 0, 0, 1}},
		"clamp":            {line, point(Clamp), Lookup{Coord: at{1.3}}, []float64{3}},
		"wrap":             {line, point(Wrap), Lookup{Coord: at{-0.1}}, []float64{3}},
		"mirror":           {line, point(Mirror), Lookup{Coord: at{1.3}}, []float64{2}},
		"mirror once":      {line, point(MirrorOnce), Lookup{Coord: at{-0.3}}, []float64{1}},
		"border":           {line, point(Border), Lookup{Coord: at{1.3}}, []float64{-1}},
		"offset":           {line, point(Clamp), Lookup{Coord: at{0.1}, Offset: [3]int{2}}, []float64{2}},
		"layer":            {lines, linear, Lookup{Coord: at{0.5, 1.6}}, []float64{4.5}},
		"bilinear":         {square, linear, Lookup{Coord: at{0.5, 0.375}}, []float64{1}},
		"trilinear":        {square, linear, Lookup{Coord: at{0.5, 0.5}, Explicit: true, Level: 0.5}, []float64{2.75}},
		"gradient":         {square, point(Clamp), Lookup{DX: [3]float64{1}}, []float64{4}},
		"least level":      {square, point(Clamp), Lookup{MinLevel: 1}, []float64{4}},
		"unclamped level":  {square, linear, Lookup{Method: UnclampedLOD, DY: [3]float64{0, 4}}, []float64{3}},
		"clamped level":    {square, linear, Lookup{Method: ClampedLOD, DY: [3]float64{0, 4}}, []float64{1}},
		"maximum":          {square, largest, Lookup{Coord: at{0.5, 0.5}}, []float64{3}},
		"comparison":       {square, less, Lookup{Coord: at{0.5, 0.5}, Compare: true, Reference: 0.5}, []float64{0.75}},
		"gather":           {square, linear, Lookup{Coord: at{0.5, 0.5}, Method: Gather}, []float64{2, 3, 1, 0}},
		"volume":           {volume, linear, Lookup{Coord: at{0.25, 0.25, 0.5}}, []float64{2}},
		"cube face":        {cubes, point(Clamp), Lookup{Coord: at{0.2, -1, 0.1, 1}}, []float64{9}},
		"cube edge":        {cubes, linear, Lookup{Coord: at{1, 0, 1}}, []float64{2}}, // between +X and +Z
	} {
		test.lookup.Kind, test.lookup.Sampler = scalar.F32, &Descriptor{Sampler: &test.sampler}
		got := test.texture.Sample(&test.lookup)
		for i, want := range test.want {
			if x := scalar.F32.Float(got[i]); x != want {
				t.Errorf("%s: component %d is %v, want %v", name, i, x, want)
			}
		}
	}
}

func TestOutOfRange(t *testing.T) {
	word := scalar.Value{Kind: scalar.I32, Bits: 7}
	raw := &Raw{Storage{Data: make([]byte, 12), Unmapped: 2}}
	texture := NewTexture(Storage{Data: make([]byte, 16)}, abi.Texture2D, Format{Kind: scalar.I32, Channels: 1}, [][3]int{{2, 2, 1}}, 1)
	for _, test := range []struct {
		view View
		at   Address
		want uint64
	}{
		{raw, Byte(4), 7}, {raw, Byte(8), 0}, {raw, Byte(1 << 32), 0}, {raw, Byte(1<<64 - 2), 0},
		{texture, Address{X: 1, Y: 1}, 7}, {texture, Address{X: 2}, 0}, {texture, Address{Level: 1}, 0}, {texture, Address{X: 2, Channel: 3}, 0},
	} {
		test.view.Store(test.at, word)
		if got := test.view.Load(test.at, Use{Kind: scalar.I32}); got != test.want {
			t.Errorf("%T at %+v holds %d, want %d", test.view, test.at, got, test.want)
		}
	}
	if raw.Mapped(Byte(10)) || !raw.Mapped(Byte(9)) {
		t.Error("the last two bytes alone should be unmapped")
	}
}

func TestNarrowFormatsSaturate(t *testing.T) {
	texture := NewTexture(Storage{Data: make([]byte, 2)}, abi.TypedBuffer, Format{Kind: scalar.I16, Signed: true, Channels: 1}, [][3]int{{1, 1, 1}}, 1)
	texture.Store(Address{}, scalar.Value{Kind: scalar.I32, Bits: 0xfff00000})
	if got := texture.Load(Address{}, Use{Kind: scalar.I32}); got != 0xffff8000 {
		t.Errorf("got %#x, want the least 16-bit integer", got)
	}
}
