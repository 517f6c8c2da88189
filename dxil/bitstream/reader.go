package bitstream

import (
	"encoding/binary"
	"errors"
)

// Limits on what a Reader accepts. With them, a stream's records have at most a
// small multiple of its size.
const (
	maxDepth    = 32
	maxOperands = 32
	maxBlockID  = 63
)

// Entry is what Reader.Next found.
type Entry uint8

// The kinds of entry.
const (
	// End is the end of the current block or of the stream, or a fault: see Reader.Err.
	End Entry = iota
	// Block is the start of the block Reader.Code, which is now the current one.
	Block
	// Record is the record in Reader.Code and Reader.Fields.
	Record
)

// Reader walks a bitstream. It handles abbreviations and BLOCKINFO blocks
// itself. After a fault, Next returns End.
type Reader struct {
	// Code is the id of the block or the code of the record that Next found.
	Code uint64
	// Fields is the record's contents, valid until the next call of Next.
	Fields []uint64

	data      []byte
	pos       uint64 // in bits
	err       error
	failedAt  uint64
	scope     scope
	outer     []scope
	inherited [maxBlockID + 1][]Abbrev
}

type scope struct {
	width          uint
	end            uint64
	inherited, own []Abbrev
}

// NewReader returns a reader of data, which starts after any magic number.
func NewReader(data []byte) *Reader {
	return &Reader{data: data, scope: scope{width: outerWidth, end: 8 * uint64(len(data))}}
}

// Err returns the first fault.
func (r *Reader) Err() error { return r.err }

// Fail records a fault, unless there is one already, and so ends the walk.
func (r *Reader) Fail(message string) {
	if r.err == nil {
		r.err, r.failedAt = errors.New(message), r.pos
	}
}

// ErrOffset returns the offset in bytes at which the first fault was found.
func (r *Reader) ErrOffset() int { return int(r.failedAt / 8) }

func (r *Reader) fixed(width uint) uint64 {
	if r.pos+uint64(width) > r.scope.end {
		r.Fail("a block is truncated")
		return 0
	}
	rest := r.data[r.pos/8:]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	v := binary.LittleEndian.Uint64(rest) >> (r.pos % 8) & (1<<width - 1)
	r.pos += uint64(width)
	return v
}

func (r *Reader) vbr(width uint) uint64 {
	more := uint64(1) << (width - 1)
	var v uint64
	for shift := uint(0); shift < 64; shift += width - 1 {
		chunk := r.fixed(width)
		v |= chunk &^ more << shift
		if chunk < more {
			return v
		}
	}
	r.Fail("a number has more than 64 bits")
	return 0
}

func (r *Reader) align() { r.pos = (r.pos + 31) &^ 31 }

// Next reads the next entry of the current block.
func (r *Reader) Next() Entry {
	for r.err == nil && (len(r.outer) > 0 || r.pos < r.scope.end) {
		switch id := r.fixed(r.scope.width); id {
		case idEndBlock:
			r.Skip()
			return End
		case idEnterBlock:
			r.enter()
			if r.err == nil && r.Code != blockInfoID {
				return Block
			}
			r.readBlockInfo()
		case idDefineAbbrev:
			r.scope.own = append(r.scope.own, r.readAbbrev())
		default:
			if r.readRecord(id); r.err == nil {
				return Record
			}
		}
	}
	return End
}

// Skip leaves the current block.
func (r *Reader) Skip() {
	r.pos = r.scope.end
	if n := len(r.outer) - 1; n >= 0 {
		r.scope, r.outer = r.outer[n], r.outer[:n]
	}
}

func (r *Reader) enter() {
	r.Code = r.vbr(8)
	width := r.vbr(4)
	r.align()
	words := r.fixed(32)
	switch end := r.pos + 32*words; {
	case end > r.scope.end:
		r.Fail("a block is truncated")
	case width < 2 || width > 32 || r.Code > maxBlockID:
		r.Fail("a block's header is malformed")
	case len(r.outer) == maxDepth:
		r.Fail("blocks are nested too deeply")
	default:
		r.outer = append(r.outer, r.scope)
		r.scope = scope{width: uint(width), end: end, inherited: r.inherited[r.Code]}
	}
}

func (r *Reader) readBlockInfo() {
	block := uint64(blockInfoID)
	for r.err == nil {
		switch id := r.fixed(r.scope.width); id {
		case idEndBlock:
			r.Skip()
			return
		case idEnterBlock:
			r.enter()
			r.Skip()
		case idDefineAbbrev:
			r.inherited[block] = append(r.inherited[block], r.readAbbrev())
		default:
			if r.readRecord(id); r.Code == codeSetBlockID && len(r.Fields) > 0 && r.Fields[0] <= maxBlockID {
				block = r.Fields[0]
			}
		}
	}
}

func (r *Reader) readAbbrev() Abbrev {
	n := r.vbr(5)
	if n == 0 || n > maxOperands {
		r.Fail("an abbreviation is malformed")
		return nil
	}
	abbrev := make(Abbrev, n)
	for i := range abbrev {
		op := &abbrev[i]
		if r.fixed(1) == 1 {
			op.Value = r.vbr(8)
		} else if op.Encoding = Encoding(r.fixed(3)); op.Encoding == Fixed || op.Encoding == VBR {
			if op.Value = r.vbr(5); op.Value == 0 {
				op.Encoding = Literal
			}
		}
		if !abbrev.validAt(i) {
			r.Fail("an abbreviation is malformed")
		}
	}
	return abbrev
}

func (a Abbrev) validAt(i int) bool {
	switch op := a[i]; op.Encoding {
	case Literal:
		return i == 0 || a[i-1].Encoding != Array
	case Fixed:
		return op.Value <= 32
	case VBR:
		return op.Value >= 2 && op.Value <= 32
	case Array:
		return i > 0 && i == len(a)-2
	}
	return a[i].Encoding == Char6
}

func (r *Reader) readRecord(id uint64) {
	r.Fields = r.Fields[:0]
	if id == idUnabbreviated {
		r.Code = r.vbr(6)
		r.readArray(Operand{VBR, 6})
		return
	}
	var abbrev Abbrev
	switch i, shared := id-FirstAbbrev, uint64(len(r.scope.inherited)); {
	case i < shared:
		abbrev = r.scope.inherited[i]
	case i-shared < uint64(len(r.scope.own)):
		abbrev = r.scope.own[i-shared]
	default:
		r.Fail("a record uses an abbreviation that is not defined")
		return
	}
	r.Code = r.scalar(abbrev[0])
	for _, op := range abbrev[1:] {
		if op.Encoding == Array {
			r.readArray(abbrev[len(abbrev)-1])
			return
		}
		r.Fields = append(r.Fields, r.scalar(op))
	}
}

func (r *Reader) readArray(elem Operand) {
	for n := r.vbr(6); n > 0 && r.err == nil; n-- {
		r.Fields = append(r.Fields, r.scalar(elem))
	}
}

func (r *Reader) scalar(op Operand) uint64 {
	switch op.Encoding {
	case Fixed:
		return r.fixed(uint(op.Value))
	case VBR:
		return r.vbr(uint(op.Value))
	case Char6:
		return uint64(char6Alphabet[r.fixed(6)])
	}
	return op.Value
}
