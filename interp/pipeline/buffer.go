package pipeline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// Buffer is the data of a resource, or of each element of an array of resources.
type Buffer struct {
	Name      string    `yaml:"Name"`
	Format    Format    `yaml:"Format"`
	Channels  uint8     `yaml:"Channels"`
	Stride    uint16    `yaml:"Stride"`
	ArraySize uint32    `yaml:"ArraySize"`
	FillSize  uint32    `yaml:"FillSize"`
	FillValue string    `yaml:"FillValue"`
	Text      yaml.Node `yaml:"Data"`
	Extent    Extent    `yaml:"OutputProps"`

	Data     [][]byte `yaml:"-"` // ArraySize slices of one length
	Counters []uint32 `yaml:"-"` // one for each slice, if a resource asks for a counter
}

// Extent is the size of a texture. Its data holds one mip level after another; within
// a level the order is layer, row, column, sample.
type Extent struct {
	Width     uint16 `yaml:"Width"`
	Height    uint16 `yaml:"Height"`
	Depth     uint16 `yaml:"Depth"` // or the number of layers, six for each cube
	MipLevels uint8  `yaml:"MipLevels"`
	Samples   uint8  `yaml:"Samples"`
}

// Level returns the width, height and depth or layer count of a mip level.
func (e Extent) Level(shape Shape, level int) [3]int {
	size := [3]int{max(int(e.Width)>>level, 1), max(int(e.Height)>>level, 1), int(e.Depth)}
	if shape == Texture3D {
		size[2] = max(size[2]>>level, 1)
	}
	return size
}

// TexelSize returns the bytes in one element of a texture or a typed buffer.
func (b *Buffer) TexelSize() int { return b.Format.Kind().Size() * int(b.Channels) }

// load applies the defaults and builds Data, taking its size out of room.
func (b *Buffer) load(room *int) error {
	b.Channels, b.ArraySize = max(b.Channels, 1), max(b.ArraySize, 1)
	b.Extent.MipLevels, b.Extent.Samples = max(b.Extent.MipLevels, 1), max(b.Extent.Samples, 1)
	switch {
	case b.Format == 0:
		return errors.New("'Format' is missing")
	case b.Stride != 0 && b.Channels != 1:
		return errors.New("'Stride' and 'Channels' cannot both be set")
	case b.Channels > 4:
		return errors.New("'Channels' is at most 4")
	case b.ArraySize > MaxArraySize:
		return fmt.Errorf("'ArraySize' is limited to %d", MaxArraySize)
	case b.FillSize == 0:
		return b.loadLists()
	case !b.Text.IsZero():
		return errors.New("'Data' and 'FillSize' cannot both be set")
	case int64(b.FillSize)*int64(b.ArraySize) > int64(*room):
		return fmt.Errorf("filled buffers are limited to %d bytes in all", MaxBytes)
	}
	bits, err := b.Format.parse(cmp.Or(b.FillValue, "0"))
	if err != nil {
		return err
	}
	pattern, size := b.Format.append(nil, bits), int(b.FillSize)
	for range b.ArraySize {
		b.Data = append(b.Data, bytes.Repeat(pattern, size/len(pattern)+1)[:size])
		*room -= size
	}
	return nil
}

func (b *Buffer) loadLists() error {
	lists := []*yaml.Node{&b.Text}
	if b.ArraySize > 1 {
		if lists = b.Text.Content; len(lists) != int(b.ArraySize) {
			return fmt.Errorf("'ArraySize' is %d, but 'Data' has %d items", b.ArraySize, len(lists))
		}
	}
	for _, list := range lists {
		data, err := b.Format.encode(list)
		if err != nil {
			return err
		}
		if b.Data = append(b.Data, data); len(data) != len(b.Data[0]) {
			return fmt.Errorf("line %d: the lists in 'Data' differ in length", list.Line)
		}
	}
	return nil
}

func (b *Buffer) checkTexture(shape Shape) error {
	e := b.Extent
	if e.Width == 0 || e.Height == 0 || e.Depth == 0 {
		return errors.New("'OutputProps' must give a 'Width', a 'Height' and a 'Depth'")
	}
	if shape >= TextureCube && (e.Width != e.Height || e.Depth%6 != 0) {
		return errors.New("a cube has square faces and a 'Depth' that is a multiple of 6")
	}
	var need float64 // exact as far as any buffer goes, and cannot wrap
	for level := range int(e.MipLevels) {
		size := e.Level(shape, level)
		need += float64(size[0]) * float64(size[1]) * float64(size[2]) * float64(int(e.Samples)*b.TexelSize())
	}
	if need != float64(len(b.Data[0])) {
		return fmt.Errorf("'OutputProps' needs %.0f bytes, but the buffer has %d", need, len(b.Data[0]))
	}
	return nil
}
