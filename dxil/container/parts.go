package container

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/hlslc/hlslc/target"
)

// ProgramHeaderSize is the number of bytes before the bitcode in a DXIL, STAT
// or ILDB part.
const ProgramHeaderSize = 24

// Program is the contents of a DXIL, STAT or ILDB part.
type Program struct {
	target.Profile
	DXIL    target.Version
	Bitcode []byte
}

// Bytes returns the part. The bitcode's length must be a multiple of four.
func (p Program) Bytes() []byte {
	b := make([]byte, ProgramHeaderSize, ProgramHeaderSize+len(p.Bitcode))
	b = append(b, p.Bitcode...)
	PutProgramHeader(b, p.Profile, p.DXIL)
	return b
}

// PutProgramHeader fills in the first ProgramHeaderSize bytes of a part whose
// remainder is bitcode.
func PutProgramHeader(part []byte, profile target.Profile, dxil target.Version) {
	le.PutUint32(part, uint32(profile.Stage)<<16|uint32(profile.Model.Major())<<4|uint32(profile.Model.Minor()))
	le.PutUint32(part[4:], uint32(len(part)/4))
	copy(part[8:], DXIL)
	le.PutUint32(part[12:], uint32(dxil))
	le.PutUint32(part[16:], ProgramHeaderSize-8) // from the magic
	le.PutUint32(part[20:], uint32(len(part)-ProgramHeaderSize))
}

// ReadProgram reads a DXIL, STAT or ILDB part. The bitcode aliases it.
func ReadProgram(part []byte) (Program, error) {
	if err := need("program header", part, 0, ProgramHeaderSize); err != nil {
		return Program{}, err
	}
	if FourCC(part[8:12]) != DXIL {
		return Program{}, errors.New("program header, offset 8: it does not say DXIL")
	}
	start, size := 8+uint64(le.Uint32(part[16:])), uint64(le.Uint32(part[20:]))
	if err := need("bitcode", part, start, size); err != nil {
		return Program{}, err
	}
	version := le.Uint32(part)
	profile := target.Profile{Stage: target.Stage(version >> 16), Model: target.V(int(version>>4&15), int(version&15))}
	return Program{profile, target.Version(le.Uint32(part[12:])), part[start : start+size]}, nil
}

// Program reads the named part, which is DXIL, Reflection or DebugProgram.
func (c *Container) Program(name FourCC) (Program, error) {
	part, ok := c.Part(name)
	if !ok {
		return Program{}, errors.New("the container has no " + string(name) + " part")
	}
	program, err := ReadProgram(part)
	if err != nil {
		err = fmt.Errorf("%s: %w", name.describe(), err)
	}
	return program, err
}

// Hash is the contents of the HASH part, which identifies a shader to tools.
type Hash struct {
	// IncludesSource is set if the hash is of the bitcode with debug information.
	IncludesSource bool
	Digest         [16]byte
}

// HashOf returns the hash of a program's bitcode.
func HashOf(bitcode []byte, includesSource bool) Hash { return Hash{includesSource, md5Sum(bitcode)} }

// Bytes returns the part.
func (h Hash) Bytes() []byte {
	b := make([]byte, 4, 20)
	if h.IncludesSource {
		b[0] = 1
	}
	return append(b, h.Digest[:]...)
}

// String returns the digest in hexadecimal, as the default name of a PDB has it.
func (h Hash) String() string {
	const digits = "0123456789abcdef"
	var text [32]byte
	for i, c := range h.Digest {
		text[2*i], text[2*i+1] = digits[c>>4], digits[c&15]
	}
	return string(text[:])
}

// ReadHash reads a HASH part.
func ReadHash(part []byte) (Hash, error) {
	if err := need("HASH part", part, 0, 20); err != nil {
		return Hash{}, err
	}
	return Hash{part[0]&1 != 0, [16]byte(part[4:])}, nil
}

// DebugNameBytes returns the ILDN part for the name of a PDB file, which must
// be shorter than 65,536 bytes.
func DebugNameBytes(name string) []byte {
	b := make([]byte, (4+len(name)+4)&^3) // flags, length, name, at least one zero
	le.PutUint16(b[2:], uint16(len(name)))
	copy(b[4:], name)
	return b
}

// ReadDebugName reads an ILDN part.
func ReadDebugName(part []byte) (string, error) {
	if err := need("ILDN part", part, 0, 4); err != nil {
		return "", err
	}
	if err := need("ILDN part", part, 4, uint64(le.Uint16(part[2:]))); err != nil {
		return "", err
	}
	name, _, _ := bytes.Cut(part[4:4+int(le.Uint16(part[2:]))], []byte{0})
	return string(name), nil
}
