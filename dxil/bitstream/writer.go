package bitstream

import "encoding/binary"

// Writer appends a bitstream to a buffer.
type Writer struct {
	buf     []byte
	pending uint64 // bits not yet in buf, fewer than 32
	count   uint
	width   uint // of abbreviation ids in the current block
	open    []openBlock
}

type openBlock struct {
	start      int
	outerWidth uint
}

// Reset starts a stream at the end of buf.
func (w *Writer) Reset(buf []byte) { *w = Writer{buf: buf, width: outerWidth, open: w.open[:0]} }

// Bytes returns the buffer. All blocks must have ended.
func (w *Writer) Bytes() []byte { return w.buf }

// Fixed writes v, which must fit, in width bits, at most 32.
func (w *Writer) Fixed(v uint32, width uint) {
	w.pending |= uint64(v) << (w.count & 63)
	w.count += width
	if w.count >= 32 {
		w.buf = binary.LittleEndian.AppendUint32(w.buf, uint32(w.pending))
		w.pending >>= 32
		w.count -= 32
	}
}

// VBR writes v in chunks of width bits.
func (w *Writer) VBR(v uint64, width uint) {
	more := uint64(1) << (width - 1)
	for ; v >= more; v >>= width - 1 {
		w.Fixed(uint32(v&(more-1)|more), width)
	}
	w.Fixed(uint32(v), width)
}

// VBR6 is VBR with the usual width, and faster.
func (w *Writer) VBR6(v uint64) {
	switch n := uint32(v); {
	case v < 1<<5:
		w.Fixed(n, 6)
	case v < 1<<10:
		w.Fixed(n&31|1<<5|n>>5<<6, 12)
	case v < 1<<15:
		w.Fixed(n&31|1<<5|n>>5&31<<6|1<<11|n>>10<<12, 18)
	default:
		w.VBR(v, 6)
	}
}

// Text writes an array of 8-bit elements.
func (w *Writer) Text(s string) {
	w.VBR6(uint64(len(s)))
	for ; len(s) >= 4; s = s[4:] {
		w.Fixed(uint32(s[0])|uint32(s[1])<<8|uint32(s[2])<<16|uint32(s[3])<<24, 32)
	}
	for i := range len(s) {
		w.Fixed(uint32(s[i]), 8)
	}
}

// List writes an array of VBR6 elements.
func (w *Writer) List(list []uint64) {
	w.VBR6(uint64(len(list)))
	for _, v := range list {
		w.VBR6(v)
	}
}

func (w *Writer) align() { w.Fixed(0, -w.count&31) }

// Enter starts a block whose abbreviation ids take width bits.
func (w *Writer) Enter(id uint32, width uint) {
	w.Fixed(idEnterBlock, w.width)
	w.VBR(uint64(id), 8)
	w.VBR(uint64(width), 4)
	w.align()
	w.Fixed(0, 32) // the length, which End fills in
	w.open = append(w.open, openBlock{len(w.buf), w.width})
	w.width = width
}

// End ends the current block.
func (w *Writer) End() {
	w.Fixed(idEndBlock, w.width)
	w.align()
	b := w.open[len(w.open)-1]
	w.open, w.width = w.open[:len(w.open)-1], b.outerWidth
	binary.LittleEndian.PutUint32(w.buf[b.start-4:], uint32(len(w.buf)-b.start)/4)
}

// Record writes a record without an abbreviation.
func (w *Writer) Record(code uint32, fields ...uint64) {
	w.Fixed(idUnabbreviated, w.width)
	w.VBR6(uint64(code))
	w.List(fields)
}

// Abbreviated starts a record that uses the abbreviation id. The caller then
// writes each operand that is not a literal.
func (w *Writer) Abbreviated(id uint32) { w.Fixed(id, w.width) }

// Define gives the current block its next abbreviation.
func (w *Writer) Define(abbrev ...Operand) {
	w.Fixed(idDefineAbbrev, w.width)
	w.VBR(uint64(len(abbrev)), 5)
	for _, op := range abbrev {
		if op.Encoding == Literal {
			w.Fixed(1, 1)
			w.VBR(op.Value, 8)
			continue
		}
		w.Fixed(uint32(op.Encoding)<<1, 4)
		if op.Encoding == Fixed || op.Encoding == VBR {
			w.VBR(op.Value, 5)
		}
	}
}
