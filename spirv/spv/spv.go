// Package spv is the binary form of SPIR-V: its numbers, a way to write instructions, and
// a disassembler. It covers the part of SPIR-V that the compiler uses.
package spv

import (
	"encoding/binary"
	"slices"
	"strings"
)

// Word is one word of a module: an id, an enumerant or a literal.
type Word uint32

// Magic is the first word of a module.
const Magic = 0x07230203

// MaxWords is the length of the longest instruction.
const MaxWords = 1<<16 - 1

const headerWords = 5

// Version is a version of SPIR-V, as the header holds it.
type Version Word

// The versions that Vulkan's releases take.
const (
	V10 Version = 0x10000
	V13 Version = 0x10300
	V14 Version = 0x10400
	V15 Version = 0x10500
	V16 Version = 0x10600
)

// The scopes.
const (
	ScopeDevice    = 1
	ScopeWorkgroup = 2
	ScopeSubgroup  = 3
)

// The memory semantics, as bits.
const (
	SemanticsAcquireRelease = 0x8
	SemanticsUniform        = 0x40
	SemanticsWorkgroup      = 0x100
	SemanticsImage          = 0x800
)

// Section is a run of instructions.
type Section []Word

// Add appends an instruction, which must be no longer than [MaxWords].
func (s *Section) Add(op Op, operands ...Word) {
	*s = append(append(*s, Word(len(operands)+1)<<16|Word(op)), operands...)
}

// Define appends an instruction that has a typed result.
func (s *Section) Define(op Op, resultType, result Word, operands ...Word) {
	*s = append(append(*s, Word(len(operands)+3)<<16|Word(op), resultType, result), operands...)
}

// maxText bounds a string, so that it leaves an instruction room for other operands.
const maxText = 1 << 14

// AddText appends an instruction with a string after its first operands.
func (s *Section) AddText(op Op, text string, before []Word, after ...Word) {
	text = text[:min(len(text), maxText)]
	start := len(*s)
	s.Add(op, before...)
	for i := 0; i <= len(text); i += 4 {
		var word [4]byte
		copy(word[:], text[i:])
		*s = append(*s, Word(binary.LittleEndian.Uint32(word[:])))
	}
	*s = append(*s, after...)
	(*s)[start] = Word(len(*s)-start)<<16 | Word(op)
}

// Encode returns a module made of sections, whose ids are all below bound.
func Encode(version Version, bound Word, sections ...Section) []byte {
	sections = slices.Insert(sections, 0, Section{Magic, Word(version), 0, bound, 0})
	size := 0
	for _, s := range sections {
		size += 4 * len(s)
	}
	data := make([]byte, 0, size)
	for _, s := range sections {
		for _, w := range s {
			data = binary.LittleEndian.AppendUint32(data, uint32(w))
		}
	}
	return data
}

// FormatNamed returns the image format with a name such as "Rgba8Snorm", in any case.
func FormatNamed(name string) (Word, bool) {
	for _, e := range enumerants['F'] {
		if strings.EqualFold(e.name, name) {
			return e.value, true
		}
	}
	return 0, false
}
