// Package bitstream reads and writes LLVM's bitstream: nested blocks of records,
// each a code and a list of numbers, which abbreviations can make shorter. It
// knows nothing of what the records mean.
package bitstream

// The abbreviation ids that every block has.
const (
	idEndBlock = iota
	idEnterBlock
	idDefineAbbrev
	idUnabbreviated
	// FirstAbbrev is the id of the first abbreviation that a block defines or inherits.
	FirstAbbrev
)

const (
	blockInfoID    = 0
	codeSetBlockID = 1
	outerWidth     = 2
)

// Encoding is how an abbreviation stores an operand. The values are the format's.
type Encoding uint8

// The encodings.
const (
	// Literal takes no bits: the abbreviation holds the value.
	Literal Encoding = iota
	// Fixed takes a given number of bits.
	Fixed
	// VBR takes chunks of a given number of bits, the top one saying that more follow.
	VBR
	// Array is a length and elements, which the next and last operand describes.
	Array
	// Char6 is a letter, a digit, '.' or '_' in six bits.
	Char6
)

// Operand is one operand of an abbreviation.
type Operand struct {
	Encoding Encoding
	// Value is a literal's value, or the width of Fixed or VBR.
	Value uint64
}

// Abbrev describes a record. The first operand is the record's code.
type Abbrev []Operand

const char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
