// Package container reads and writes DXBC containers: a digest and a list of
// named parts. It knows the framing of the parts that hold a program, the
// shader's hash and the name of its debug file, and nothing of the other parts.
package container

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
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
	if !bytes.HasPrefix(data, []byte(Magic)) {
		return nil, errors.New("not a DXBC container")
	}
	if err := need("container header", data, 0, headerSize); err != nil {
		return nil, err
	}
	size, count := uint64(le.Uint32(data[24:])), uint64(le.Uint32(data[28:]))
	whole := need("container", data, 0, size)
	if whole == nil {
		data = data[:size]
	}
	end := headerSize + 4*count
	if err := need("list of parts", data, headerSize, 4*count); err != nil {
		return nil, err
	}
	c := &Container{Digest: [16]byte(data[digestOffset:])}
	for i := range count {
		at := uint64(le.Uint32(data[headerSize+4*i:]))
		if err := need("header of a part", data, at, partHeaderSize); err != nil {
			return nil, err
		}
		name, length := FourCC(data[at:at+4]), uint64(le.Uint32(data[at+4:]))
		if at < end {
			return nil, fmt.Errorf("%s, offset %d: it overlaps what comes before it", name.describe(), at)
		}
		if err := need(name.describe(), data, at+partHeaderSize, length); err != nil {
			return nil, err
		}
		end = at + partHeaderSize + length
		c.Parts = append(c.Parts, Part{name, data[at+partHeaderSize : end : end]})
	}
	if whole != nil {
		return nil, whole
	}
	return c, nil
}

// need returns an error if data has fewer than size bytes at offset.
func need(what string, data []byte, offset, size uint64) error {
	if offset+size <= uint64(len(data)) {
		return nil
	}
	return fmt.Errorf("%s, offset %d: truncated: needs %d bytes, but %d are left", what, offset, size, uint64(len(data))-min(offset, uint64(len(data))))
}

// describe names a part in a message, whatever bytes its name has.
func (name FourCC) describe() string {
	quoted := strconv.QuoteToASCII(string(name))
	return quoted[1:len(quoted)-1] + " part"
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
