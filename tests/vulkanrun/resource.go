//go:build linux

package main

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/hlslc/hlslc/interp/pipeline"
)

// The values of VkDescriptorType. Each writable kind follows its read-only one.
const (
	samplerDescriptor = 0
	combinedSampler   = 1
	sampledImage      = 2
	uniformTexels     = 4
	uniformBuffer     = 6
	storageBuffer     = 7
)

const (
	wholeSize     = math.MaxUint64
	generalLayout = 1
	colorAspect   = 1
)

// descriptor is a VkWriteDescriptorSet for one descriptor.
type descriptor struct {
	header
	set                              handle
	binding, element, count, variety uint32
	image                            *imageInfo
	buffer                           *bufferInfo
	texels                           *handle
}

type imageInfo struct {
	sampler, view handle
	layout        uint32
}

type bufferInfo struct {
	buffer       handle
	offset, size uint64
}

func truth(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// describe makes element i of a resource.
func (d *device) describe(r *pipeline.Resource, i int) descriptor {
	writable := truth(r.Kind.Writable)
	switch shape := r.Kind.Shape; {
	case shape == pipeline.SamplerState:
		return descriptor{variety: samplerDescriptor, image: &imageInfo{sampler: d.sampler(r.Sampler)}}
	case shape == pipeline.ConstantBuffer:
		return descriptor{variety: uniformBuffer, buffer: &bufferInfo{d.buffer(r.Buffer.Data[i]), 0, wholeSize}}
	case shape.IsRaw():
		return descriptor{variety: storageBuffer, buffer: &bufferInfo{d.buffer(r.Buffer.Data[i]), 0, wholeSize}}
	case shape == pipeline.TypedBuffer:
		return descriptor{variety: uniformTexels + writable, texels: new(d.create("vkCreateBufferView", d.logical, &struct {
			header
			_       uint32
			buffer  handle
			format  uint32
			_, size uint64
		}{header: header{kind: bufferViewCreateInfo}, buffer: d.buffer(r.Buffer.Data[i]), format: format(r.Buffer), size: wholeSize}))}
	case r.Kind.Sampled:
		return descriptor{variety: combinedSampler, image: &imageInfo{d.sampler(r.Sampler), d.texture(r, i), generalLayout}}
	}
	return descriptor{variety: sampledImage + writable, image: &imageInfo{0, d.texture(r, i), generalLayout}}
}

// buffer makes a buffer that starts as data, and is copied back there at the end.
func (d *device) buffer(data []byte) handle {
	const everyUse, wordSize = 0x3f, 4
	buffer := d.create("vkCreateBuffer", d.logical, &struct {
		header
		_        uint32
		size     uint64
		usage, _ uint32
		_        list[uint32]
	}{header: header{kind: bufferCreateInfo}, size: uint64(max(len(data)+wordSize-1, wordSize) &^ (wordSize - 1)), usage: everyUse})
	memory := d.allocate("Buffer", buffer)
	clear(memory[copy(memory, data):])
	d.results = append(d.results, func() { copy(data, memory) })
	return buffer
}

func (d *device) counter(count *uint32) descriptor {
	data := binary.LittleEndian.AppendUint32(nil, *count)
	buffer := d.buffer(data)
	d.results = append(d.results, func() { *count = binary.LittleEndian.Uint32(data) })
	return descriptor{variety: storageBuffer, buffer: &bufferInfo{buffer, 0, wholeSize}}
}

// format returns a buffer's VkFormat. Each run of three is unsigned, signed, float.
func format(b *pipeline.Buffer) uint32 {
	kind, more := b.Format.Kind(), uint32(b.Channels-1)
	unsigned := map[int]uint32{1: 13 + 7*more + 7*truth(more == 3), 2: 74 + 7*more, 4: 98 + 3*more, 8: 110 + 3*more}[kind.Size()]
	return unsigned + truth(b.Format.IsSigned()) + 2*truth(kind.IsFloat())
}

// shapes gives each texture's VkImageType and VkImageViewType.
var shapes = [...][2]uint32{
	pipeline.Texture1D: {0, 0}, pipeline.Texture1DArray: {0, 4}, pipeline.Texture2D: {1, 1}, pipeline.Texture2DArray: {1, 5},
	pipeline.Texture3D: {2, 2}, pipeline.TextureCube: {1, 3}, pipeline.TextureCubeArray: {1, 6},
}

// texture makes an image and returns a view of it.
func (d *device) texture(r *pipeline.Resource, i int) handle {
	const cubeCompatible, transferAndSample, storage = 0x10, 7, 8
	b, shape := r.Buffer, r.Kind.Shape
	if shape == pipeline.Texture2DMS || shape == pipeline.Texture2DMSArray {
		check(errors.New("a multisampled texture cannot be given data in Vulkan"))
	}
	type region struct {
		offset                   uint64
		_                        [2]uint32
		aspect, level, _, layers uint32
		_, extent                [3]uint32
	}
	regions, offset := make([]region, b.Extent.MipLevels), 0
	for level := range regions {
		size := b.Extent.Level(shape, level)
		at := region{offset: uint64(offset), aspect: colorAspect, level: uint32(level), layers: 1, extent: [3]uint32{uint32(size[0]), uint32(size[1]), uint32(size[2])}}
		if shape != pipeline.Texture3D {
			at.layers, at.extent[2] = at.extent[2], 1
		}
		regions[level], offset = at, offset+size[0]*size[1]*size[2]*b.TexelSize()
	}
	image := d.create("vkCreateImage", d.logical, &struct {
		header
		flags, dimensions, format            uint32
		extent                               [3]uint32
		levels, layers, samples, _, usage, _ uint32
		_                                    list[uint32]
		_                                    uint32
	}{header: header{kind: imageCreateInfo}, flags: cubeCompatible * truth(shape >= pipeline.TextureCube), dimensions: shapes[shape][0], format: format(b),
		extent: regions[0].extent, levels: uint32(len(regions)), layers: regions[0].layers, samples: 1, usage: transferAndSample | storage*truth(r.Kind.Writable)})
	d.allocate("Image", image)

	whole, staging := [5]uint32{colorAspect, 0, uint32(len(regions)), 0, regions[0].layers}, d.buffer(b.Data[i])
	d.do("vkCmdPipelineBarrier", d.commands, allCommands, allCommands, 0, 0, nil, 0, nil, 1, &struct {
		header
		_, access, _, layout uint32
		families             [2]uint32
		image                handle
		whole                [5]uint32
	}{header: header{kind: imageMemoryBarrier}, access: memoryAccess, layout: generalLayout, image: image, whole: whole})
	d.do("vkCmdCopyBufferToImage", d.commands, staging, image, generalLayout, len(regions), &regions[0])
	d.after = append(d.after, func() {
		d.do("vkCmdCopyImageToBuffer", d.commands, image, generalLayout, staging, len(regions), &regions[0])
	})
	return d.create("vkCreateImageView", d.logical, &struct {
		header
		_             uint32
		image         handle
		shape, format uint32
		_             [4]uint32
		whole         [5]uint32
	}{header: header{kind: imageViewCreateInfo}, image: image, shape: shapes[shape][1], format: format(b), whole: whole})
}

func (d *device) sampler(s *pipeline.Sampler) handle {
	mode := [...]uint32{pipeline.Repeat: 0, pipeline.Mirror: 1, pipeline.Clamp: 2, pipeline.Border: 3, pipeline.MirrorOnce: 4}[s.Address]
	return d.create("vkCreateSampler", d.logical, &struct {
		header
		_, mag, min, _       uint32
		address              [3]uint32
		bias                 float32
		_                    [2]uint32
		compares, comparison uint32
		minLOD, maxLOD       float32
		_                    [2]uint32
	}{header: header{kind: samplerCreateInfo}, mag: truth(s.MagFilter == pipeline.Linear), min: truth(s.MinFilter == pipeline.Linear),
		address: [3]uint32{mode, mode, mode}, bias: s.MipLODBias, compares: truth(s.ComparisonOp != pipeline.Never),
		comparison: uint32(s.ComparisonOp), minLOD: s.MinLOD, maxLOD: *s.MaxLOD})
}
