// Package container reads and writes DXBC containers: a digest and a list of
// named parts. It knows the framing of the parts that hold a program, the
// shader's hash and the name of its debug file, and nothing of the other parts.
package container

import (
	"encoding/binary"
	"errors"
	"slices"
)

// FourCC is the four-letter name of a part.
type FourCC string

// The parts of DXIL containers.
const (
	Features        FourCC = "SFI0"
	Inputs          FourCC = "ISG1"
	Outputs         FourCC = "OSG1"
	PatchConstants  FourCC = "PSG1"
	PipelineState   FourCC = "PSV0"
	RuntimeData     FourCC = "RDAT"
	RootSignature   FourCC = "RTS0"
	DebugProgram    FourCC = "ILDB"
	Reflection      FourCC = "STAT"
	DebugName       FourCC = "ILDN"
	ShaderHash      FourCC = "HASH"
	DXIL            FourCC = "DXIL"
	Private         FourCC = "PRIV"
	SourceInfo      FourCC = "SRCI"
	PDBInfo         FourCC = "PDBI"
	CompilerVersion FourCC = "VERS"
)

// Magic starts every container.
const Magic = "DXBC"

const (
	digestOffset   = 4
	digestEnd      = 20
	headerSize     = 32
	partHeaderSize = 8
)

var le = binary.LittleEndian

// Part is one part of a container.
type Part struct {
	Name FourCC
	Data []byte
}

// Container is a list of parts, in file order.
type Container struct {
	// Digest is the one that Read found. Writing ignores it.
	Digest [16]byte
	Parts  []Part
}

// Read splits data into parts, which alias it. It does not check the digest.
func Read(data []byte) (*Container, error) {
	if len(data) < headerSize || string(data[:4]) != Magic {
		return nil, errors.New("not a DXBC container")
	}
	size, count := uint64(le.Uint32(data[24:])), uint64(le.Uint32(data[28:]))
	if size > uint64(len(data)) {
		return nil, errors.New("the container is truncated")
	}
	end := headerSize + 4*count
	if end+count*partHeaderSize > size {
		return nil, errors.New("the container's list of parts runs past its end")
	}
	c := &Container{Digest: [16]byte(data[digestOffset:]), Parts: make([]Part, count)}
	for i := range c.Parts {
		at := uint64(le.Uint32(data[headerSize+4*i:]))
		if at < end || at+partHeaderSize > size {
			return nil, errors.New("a part overlaps another or lies outside the container")
		}
		end = at + partHeaderSize + uint64(le.Uint32(data[at+4:]))
		if end > size {
			return nil, errors.New("a part runs past the end of the container")
		}
		c.Parts[i] = Part{FourCC(data[at : at+4]), data[at+partHeaderSize : end : end]}
	}
	return c, nil
}

// Part returns the contents of the first part with the given name.
func (c *Container) Part(name FourCC) ([]byte, bool) {
	if i := c.index(name); i >= 0 {
		return c.Parts[i].Data, true
	}
	return nil, false
}

func (c *Container) index(name FourCC) int {
	return slices.IndexFunc(c.Parts, func(p Part) bool { return p.Name == name })
}

// Set replaces the part with the given name, or adds it at the end.
func (c *Container) Set(name FourCC, data []byte) {
	if i := c.index(name); i >= 0 {
		c.Parts[i].Data = data
		return
	}
	c.Parts = append(c.Parts, Part{name, data})
}

// Remove drops the parts with the given names.
func (c *Container) Remove(names ...FourCC) {
	c.Parts = slices.DeleteFunc(c.Parts, func(p Part) bool { return slices.Contains(names, p.Name) })
}

// Bytes returns the container with a zero digest. Sign fills it in.
func (c *Container) Bytes() []byte {
	first := headerSize + 4*len(c.Parts)
	size := first
	for _, p := range c.Parts {
		size += partHeaderSize + len(p.Data)
	}
	b := make([]byte, first, size)
	copy(b, Magic)
	le.PutUint32(b[digestEnd:], 1) // version 1.0
	le.PutUint32(b[24:], uint32(size))
	le.PutUint32(b[28:], uint32(len(c.Parts)))
	for i, p := range c.Parts {
		le.PutUint32(b[headerSize+4*i:], uint32(len(b)))
		b = append(le.AppendUint32(append(b, p.Name...), uint32(len(p.Data))), p.Data...)
	}
	return b
}

// Signed returns the container with its digest.
func (c *Container) Signed() []byte {
	b := c.Bytes()
	Sign(b)
	return b
}
