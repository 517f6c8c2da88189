// Package pdb reads and writes a shader's debug file, and the record of its
// sources that debuggers show.
//
// A shader's PDB is a multi-stream file (MSF) with one stream that matters: a
// container of the shader's hash, name and sources, and either its module with
// debug information or, in a slim PDB, its reflection.
package pdb

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/hlslc/hlslc/dxil/container"
)

const (
	magic          = "Microsoft C/C++ MSF 7.00\r\n\x1aDS\x00\x00\x00"
	superBlockSize = len(magic) + 6*4
	blockSize      = 512
	// mapBlock is where the list of the directory's blocks starts, after the
	// superblock and two maps of free blocks.
	mapBlock = 3

	infoStream      = 1
	containerStream = 5
	infoVersion     = 20000404
)

var le = binary.LittleEndian

// Contents is what a PDB holds.
type Contents struct {
	Hash container.Hash
	// Name is the file's name, as the shader's ILDN part gives it.
	Name    string
	Sources *Sources
	// Program is the ILDB part. A slim PDB has the STAT part, Reflection, instead.
	Program, Reflection []byte
	// Version is the VERS part.
	Version []byte
}

// Write returns a PDB.
func Write(contents Contents) ([]byte, error) {
	sources, err := contents.Sources.Part()
	if err != nil {
		return nil, err
	}
	var c container.Container
	c.Set(container.DebugName, container.DebugNameBytes(contents.Name))
	c.Set(container.ShaderHash, contents.Hash.Bytes())
	c.Set(container.SourceInfo, sources)
	if contents.Program == nil {
		c.Set(container.Reflection, contents.Reflection)
	}
	c.Set(container.CompilerVersion, contents.Version)
	if contents.Program != nil {
		c.Set(container.DebugProgram, contents.Program)
	}

	info := appendWords(nil, infoVersion, 0, 1) // the signature and the age follow the version
	info = append(info, contents.Hash.Digest[:]...)
	info = appendWords(info, 0, 0, 1, 0, 0, 0, 0) // an empty table of named streams, with room for one
	return writeStreams([][]byte{infoStream: info, containerStream: c.Bytes()}), nil
}

func appendWords(b []byte, words ...int) []byte {
	for _, w := range words {
		b = le.AppendUint32(b, uint32(w))
	}
	return b
}

func blocksFor(size, blockSize int) int { return (size + blockSize - 1) / blockSize }

// writeStreams lays out the map, the directory and the streams in that order,
// each in consecutive blocks.
func writeStreams(streams [][]byte) []byte {
	streamBlocks := 0
	for _, s := range streams {
		streamBlocks += blocksFor(len(s), blockSize)
	}
	directorySize := 4 * (1 + len(streams) + streamBlocks)
	firstDirectory := mapBlock + blocksFor(4*blocksFor(directorySize, blockSize), blockSize)
	firstStream := firstDirectory + blocksFor(directorySize, blockSize)
	total := firstStream + streamBlocks

	file := make([]byte, total*blockSize)
	at := func(block int) []byte { return file[block*blockSize:][:0] }
	numbers := func(b []byte, first, end int) {
		for block := first; block < end; block++ {
			b = appendWords(b, block)
		}
	}
	appendWords(append(at(0), magic...), blockSize, 1, total, directorySize, 0, mapBlock)
	numbers(at(mapBlock), firstDirectory, firstStream)
	directory, next := appendWords(at(firstDirectory), len(streams)), firstStream
	for _, s := range streams {
		directory = appendWords(directory, len(s))
		copy(file[next*blockSize:], s)
		next += blocksFor(len(s), blockSize)
	}
	numbers(directory, firstStream, total)
	return file
}

// Is reports whether data starts as a PDB does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

var errDamaged = errors.New("the PDB is truncated or damaged")

// Container returns the container in a PDB of any compiler. Data that is not a
// PDB is returned as it is.
func Container(data []byte) ([]byte, error) {
	if !Is(data) {
		return data, nil
	}
	if len(data) < superBlockSize {
		return nil, errDamaged
	}
	word := func(i int) int { return int(le.Uint32(data[len(magic)+4*i:])) }
	f := msf{data, word(0)}
	if f.blockSize < blockSize || word(5) >= len(data)/f.blockSize {
		return nil, errDamaged
	}
	directory := f.gather(data[word(5)*f.blockSize:], word(3))
	if len(directory) < 4 {
		return nil, errDamaged
	}
	count := int(le.Uint32(directory))
	if count <= containerStream || count >= len(directory)/4 {
		return nil, errors.New("the PDB holds no shader")
	}
	sizeOf := func(stream int) int { return max(0, int(int32(le.Uint32(directory[4+4*stream:])))) } // -1 is a deleted stream
	list := 4 + 4*count
	for stream := range containerStream {
		list += 4 * blocksFor(sizeOf(stream), f.blockSize)
	}
	stream := f.gather(directory[min(list, len(directory)):], sizeOf(containerStream))
	if stream == nil {
		return nil, errDamaged
	}
	return stream, nil
}

type msf struct {
	data      []byte
	blockSize int
}

// gather joins size bytes from the blocks that list numbers. It returns nil if
// they are not all there.
func (f msf) gather(list []byte, size int) []byte {
	if size > len(f.data) || 4*blocksFor(size, f.blockSize) > len(list) {
		return nil
	}
	joined := make([]byte, 0, size)
	for ; len(joined) < size; list = list[4:] {
		block := int(le.Uint32(list))
		if block >= len(f.data)/f.blockSize {
			return nil
		}
		joined = append(joined, f.data[block*f.blockSize:][:min(f.blockSize, size-len(joined))]...)
	}
	return joined
}
