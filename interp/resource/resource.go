// Package resource holds what shaders read and write: buffers, textures and samplers.
//
// The interpreter reaches all of them through [View]. The views here keep their data in
// byte slices that the caller owns, and follow Direct3D's rules: a read out of range gives
// zero, and a write out of range is dropped.
package resource

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/interp/scalar"
)

// Descriptor is what a register or a heap slot holds.
type Descriptor struct {
	Kind    abi.Kind
	View    View     // nil for a sampler or an acceleration structure
	Sampler *Sampler // nil for any other kind
	Counter *uint32  // nil without a hidden counter
	// ID stands for the resource in operations that the host carries out.
	ID uint64
}

// Address locates one scalar in a view. Coordinates that the view lacks are zero.
type Address struct {
	X, Y, Z uint32
	Level   uint32 // the mip level, or the sample of a multisampled texture
	Channel uint32
}

// Byte returns the address of a byte in a view without a format.
func Byte(offset uint64) Address { return Address{X: uint32(offset), Y: uint32(offset >> 32)} }

// Offset is the inverse of [Byte].
func (a Address) Offset() uint64 { return uint64(a.Y)<<32 | uint64(a.X) }

// View is the contents of a buffer or a texture.
type View interface {
	// Load reads a scalar of the kind that use names.
	Load(at Address, use Use) uint64
	Store(at Address, v scalar.Value)
	// Mapped is false in the tiles of a reserved resource that have no memory.
	Mapped(at Address) bool
	// Dimensions gives the sizes of a mip level and, last, the number of levels or
	// samples. The size of a buffer without a format is in bytes.
	Dimensions(level uint32) [4]uint32
}

// Sampled is a view that can be read through a sampler.
type Sampled interface {
	// Sample returns four values of the kind that l names.
	Sample(l *Lookup) [4]uint64
}

// Use says what a shader does with a value that it reads. Real memory needs only Kind;
// a view that makes up its contents chooses telling ones by the rest.
type Use struct {
	Kind scalar.Kind
	Role Role
	// Near is a constant that the value is compared with, if Role is Compared.
	Near uint32
	// Bound says that the value is ordered against another that is not a constant.
	Bound bool
}

// Role is what a value stands for.
type Role uint8

// The roles. Where a value has several, the later one counts.
const (
	Plain    Role = iota // a number of its kind
	Integer              // a count or an index, whatever its kind
	Compared             // an integer that is tested against a constant
	Packed               // a set of flags or fields
	Halves               // two half-precision numbers
	Real                 // a floating-point number, whatever its kind
)

// TileSize is the number of bytes in one tile of a reserved resource.
const TileSize = 64 << 10

// Storage is the bytes behind a view.
type Storage struct {
	Data []byte
	// Unmapped is the number of bytes at the end of Data that have no memory.
	Unmapped int
}

// span returns the bytes at an offset, or nil if any is out of range or not mapped.
func (s *Storage) span(offset uint64, size int) []byte {
	if end := offset + uint64(size); end > offset && end <= uint64(len(s.Data)-s.Unmapped) {
		return s.Data[offset:end]
	}
	return nil
}

func (s *Storage) mapped(offset uint64) bool {
	return offset < uint64(len(s.Data)-s.Unmapped) || offset >= uint64(len(s.Data))
}

// Raw is a constant, structured or byte address buffer.
type Raw struct{ Storage }

// Load implements [View].
func (r *Raw) Load(at Address, use Use) uint64 {
	if b := r.span(at.Offset(), use.Kind.Size()); b != nil {
		return use.Kind.Read(b)
	}
	return 0
}

// Store implements [View].
func (r *Raw) Store(at Address, v scalar.Value) {
	if b := r.span(at.Offset(), v.Kind.Size()); b != nil {
		v.Kind.Write(b, v.Bits)
	}
}

// Mapped implements [View].
func (r *Raw) Mapped(at Address) bool { return r.mapped(at.Offset()) }

// Dimensions implements [View].
func (r *Raw) Dimensions(uint32) [4]uint32 { return [4]uint32{uint32(len(r.Data))} }
