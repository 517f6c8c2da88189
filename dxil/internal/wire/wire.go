// Package wire reads and writes the little-endian fields of container parts.
//
// A Reader trusts no size field: it hands out only bytes that are there, and
// after its first error it returns zeros.
package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// Reader takes fields from one part, in order.
type Reader struct {
	part   string
	data   []byte
	offset int
	err    error
}

// NewReader returns a reader whose errors name the given part.
func NewReader(part string, data []byte) *Reader { return &Reader{part: part, data: data} }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Offset returns the position of the next field.
func (r *Reader) Offset() int { return r.offset }

// Failf records an error at the current offset, unless there already is one.
func (r *Reader) Failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s part, offset %d: %s", r.part, r.offset, fmt.Sprintf(format, args...))
	}
}

// MoveTo sets the position of the next field.
func (r *Reader) MoveTo(offset uint32) {
	if uint64(offset) > uint64(len(r.data)) {
		r.Failf("offset %d is past the end, at %d", offset, len(r.data))
		return
	}
	r.offset = int(offset)
}

// Fits reports whether count records of the given size follow, and fails if not.
func (r *Reader) Fits(count, size uint32) bool {
	if need, left := uint64(count)*uint64(size), len(r.data)-r.offset; need > uint64(left) {
		r.Failf("needs %d bytes, but %d are left", need, left)
	}
	return r.err == nil
}

// Bytes returns the next n bytes, or nil after an error.
func (r *Reader) Bytes(n uint32) []byte {
	if !r.Fits(n, 1) {
		return nil
	}
	r.offset += int(n)
	return r.data[r.offset-int(n) : r.offset : r.offset]
}

func (r *Reader) field(size uint32) uint32 {
	var word [4]byte
	copy(word[:], r.Bytes(size))
	return binary.LittleEndian.Uint32(word[:])
}

// U8 returns the next byte.
func (r *Reader) U8() uint8 { return uint8(r.field(1)) }

// U16 returns the next 16-bit field.
func (r *Reader) U16() uint16 { return uint16(r.field(2)) }

// U32 returns the next 32-bit field.
func (r *Reader) U32() uint32 { return r.field(4) }

// Words returns the next n 32-bit fields.
func (r *Reader) Words(n uint32) []uint32 {
	if n == 0 || !r.Fits(n, 4) {
		return nil
	}
	words := make([]uint32, n)
	for i := range words {
		words[i] = r.U32()
	}
	return words
}

// MaxString is the length of the longest string that a part may hold. Many
// records can name one string, so without it a small part could decode to a
// huge value.
const MaxString = 1 << 16

// String returns the zero-terminated string at an offset in table.
func (r *Reader) String(table []byte, offset uint32) string {
	if uint64(offset) < uint64(len(table)) {
		rest := table[offset:]
		if text, _, ok := bytes.Cut(rest[:min(len(rest), MaxString)], []byte{0}); ok {
			return string(text)
		}
	}
	r.Failf("no terminated string at %d", offset)
	return ""
}

// AppendWords appends 32-bit fields.
func AppendWords(out []byte, words ...uint32) []byte {
	for _, word := range words {
		out = binary.LittleEndian.AppendUint32(out, word)
	}
	return out
}

// AppendString appends text and a terminating zero.
func AppendString(out []byte, text string) []byte { return append(append(out, text...), 0) }

// Pad appends zeros up to a multiple of four bytes.
func Pad(out []byte) []byte { return append(out, "\x00\x00\x00"[:-len(out)&3]...) }

// Flag returns 1 for true and 0 for false.
func Flag(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
