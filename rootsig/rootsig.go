// Package rootsig implements Direct3D 12 root signatures: the language, its
// rules, and the forms that a signature takes.
//
//	source text     Parse         Signature.String
//	RTS0 binary     Decode        Signature.Encode
//	LLVM metadata   FromMetadata  Signature.Metadata
//	Clang's dump                  Signature.Dump
//
// A Fault names a range of bytes in the text that Parse was given, and Located
// maps those to source positions and checks a signature against a shader.
// One table (words.go) lists each element's parameters and keywords; the
// parser, the printers and the editor's completions all read it.
package rootsig

import (
	"math"
	"strconv"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/target"
)

// Version is a version of the root signature format, numbered as in the binary form.
type Version uint32

// The versions. Microsoft's validator does not know 1.2, so it is never the default.
const (
	V10 Version = 1 + iota
	V11
	V12

	DefaultVersion = V11
)

// VersionOf converts the version in a profile such as rootsig_1_1. Zero gives
// the default.
func VersionOf(v target.Version) Version {
	if v == 0 {
		return DefaultVersion
	}
	return V10 + Version(v.Minor())
}

func (v Version) String() string { return "1." + strconv.Itoa(int(v-V10)) }

func (v Version) known() bool { return v >= V10 && v <= V12 }

// Signature is a root signature.
type Signature struct {
	Version Version
	// Elements is in source order. Clauses are inside their tables.
	Elements []Element
}

// Kind is one of the six kinds of element.
type Kind uint8

// The kinds of element.
const (
	RootFlags     Kind = iota // RootFlags(...)
	RootConstants             // RootConstants(...)
	Descriptor                // CBV, SRV or UAV outside a table
	Table                     // DescriptorTable(...)
	Clause                    // CBV, SRV, UAV or Sampler inside a table
	StaticSampler             // StaticSampler(...)
)

// registerText spells a register, such as "t3".
func registerText(c abi.Class, n uint32) string { return string(rune(c.Letter())) + decimal(n) }

// Visibility is the stage that can see an element.
type Visibility uint32

// The visibilities, with D3D12_SHADER_VISIBILITY's values.
const (
	VisibleAll Visibility = iota
	VisibleVertex
	VisibleHull
	VisibleDomain
	VisibleGeometry
	VisiblePixel
	VisibleAmplification
	VisibleMesh
)

// Flags of the whole signature, with D3D12_ROOT_SIGNATURE_FLAGS's values.
const (
	AllowInputLayout uint32 = 1 << iota
	DenyVertex
	DenyHull
	DenyDomain
	DenyGeometry
	DenyPixel
	AllowStreamOutput
	Local
	DenyAmplification
	DenyMesh
	ResourceHeapIndexed
	SamplerHeapIndexed
)

// Flags of descriptors and clauses.
const (
	DescriptorsVolatile uint32 = 1
	DataVolatile        uint32 = 2
	DataStaticWhileSet  uint32 = 4
	DataStatic          uint32 = 8
	KeepBoundsChecks    uint32 = 0x10000
)

// Flags of static samplers, from version 1.2.
const (
	UintBorderColor uint32 = 1 << iota
	NonNormalizedCoordinates
)

const (
	// Unbounded is the Count of a clause that has no end.
	Unbounded = math.MaxUint32
	// Append is the Offset of a clause that follows the one before it.
	Append = math.MaxUint32
)

// Span is a range of bytes in a signature's text. It is empty in a signature
// that was read from another form.
type Span struct{ Start, End int }

// Element is one item of a signature. Its Kind decides which fields have a meaning.
type Element struct {
	Kind  Kind
	Class abi.Class
	// HasFlags is false where Flags was left out. The binary form then holds
	// zero, as dxc's does, and the metadata holds the default.
	HasFlags bool
	Flags    uint32

	Register, Space uint32
	// Count is the number of constants, or of a clause's descriptors.
	Count  uint32
	Offset uint32
	// Visibility of a clause is that of its table.
	Visibility Visibility
	Sampler    SamplerState
	Clauses    []Element

	Span Span
}

// SamplerState is what a static sampler fixes, in Direct3D's encodings.
type SamplerState struct {
	Filter                       uint32
	AddressU, AddressV, AddressW uint32
	MipLODBias                   float32
	MaxAnisotropy                uint32
	Comparison, BorderColor      uint32
	MinLOD, MaxLOD               float32
}

// NewElement returns an element with every default. Root constants are always
// of class CBV, and static samplers of class Sampler.
func NewElement(kind Kind, class abi.Class) Element {
	e := Element{Kind: kind, Class: class}
	switch kind {
	case RootFlags:
		e.Class, e.HasFlags = 0, true
	case Table:
		e.Class = 0
	case RootConstants:
		e.Class = abi.CBV
	case Clause:
		e.Count, e.Offset = 1, Append
	case StaticSampler:
		e.Class = abi.Sampler
		e.Sampler = SamplerState{
			Filter: 0x55, AddressU: 1, AddressV: 1, AddressW: 1,
			MaxAnisotropy: 16, Comparison: 4, BorderColor: 2, MaxLOD: math.MaxFloat32,
		}
	}
	return e
}

// Name returns the keyword that opens the element.
func (e *Element) Name() string {
	if e.Kind == Descriptor || e.Kind == Clause {
		return e.Class.String()
	}
	return kinds[e.Kind].name
}

// Last returns the last register that the element binds.
func (e *Element) Last() uint32 {
	if e.Kind != Clause || e.Count == 0 {
		return e.Register
	}
	if e.Count == Unbounded {
		return math.MaxUint32
	}
	return uint32(min(uint64(e.Register)+uint64(e.Count)-1, math.MaxUint32))
}

// EffectiveFlags returns the element's flags, or the version's default for them.
func (e *Element) EffectiveFlags(v Version) uint32 {
	switch {
	case e.HasFlags:
		return e.Flags
	case e.Kind == StaticSampler:
		return 0
	case v == V10 && e.Class == abi.Sampler:
		return DescriptorsVolatile
	case v == V10 && e.Kind == Clause:
		return DescriptorsVolatile | DataVolatile
	case v == V10, e.Class == abi.UAV:
		return DataVolatile
	case e.Class == abi.Sampler:
		return 0
	}
	return DataStaticWhileSet
}

// Budget is the number of DWORDs that a global signature's parameters may take.
const Budget = 64

// Cost returns the DWORDs that the element takes from the Budget.
func (e *Element) Cost() uint64 {
	switch e.Kind {
	case RootConstants:
		return uint64(e.Count)
	case Descriptor:
		return 2
	case Table:
		return 1
	}
	return 0
}

// isParameter reports whether the host sets the element by its root parameter index.
func (e *Element) isParameter() bool {
	return e.Kind == RootConstants || e.Kind == Descriptor || e.Kind == Table
}

// Cost returns the DWORDs that the whole signature takes.
func (s *Signature) Cost() uint64 {
	var sum uint64
	for i := range s.Elements {
		sum += s.Elements[i].Cost()
	}
	return sum
}

// Flags returns the signature's root flags.
func (s *Signature) Flags() uint32 {
	if e := s.flagsElement(); e != nil {
		return e.Flags
	}
	return 0
}

func (s *Signature) flagsElement() *Element {
	for i := range s.Elements {
		if s.Elements[i].Kind == RootFlags {
			return &s.Elements[i]
		}
	}
	return nil
}

// addFlags sets root flags, with a new first element if there is none for them.
func (s *Signature) addFlags(flags uint32) {
	if s.flagsElement() == nil {
		s.Elements = append([]Element{NewElement(RootFlags, 0)}, s.Elements...)
	}
	s.flagsElement().Flags |= flags
}

// Bindings yields, in source order, the elements that bind registers: clauses in
// place of their tables, and all the others but the root flags.
func (s *Signature) Bindings(yield func(*Element) bool) {
	for i := range s.Elements {
		e := &s.Elements[i]
		for j := range e.Clauses {
			if !yield(&e.Clauses[j]) {
				return
			}
		}
		if e.Kind != RootFlags && e.Kind != Table && !yield(e) {
			return
		}
	}
}

// Fault is an error or a warning about a signature.
type Fault struct {
	Span    Span
	Message string
	// Warning is the name of a warning, and is empty for an error.
	Warning string
	// Fix, if not empty, is the text that should replace Span.
	Fix   string
	Notes []Note
}

// Note is a remark that follows a fault. One with an empty Span has no place of its own.
type Note struct {
	Span    Span
	Message string
}

func (f Fault) Error() string { return f.Message }

// FirstError returns the first fault that is not a warning, or nil.
func FirstError(faults []Fault) error {
	for _, f := range faults {
		if f.Warning == "" {
			return f
		}
	}
	return nil
}

func decimal[T uint32 | uint64 | int](n T) string { return strconv.FormatUint(uint64(n), 10) }
