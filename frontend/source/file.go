package source

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
)

// File is the decoded text of a source file. It never changes, so compilations
// may share one.
type File struct {
	// Name is the path as diagnostics print it.
	Name string
	// Text has no byte order mark. Its lines end in LF or CRLF.
	Text string

	once  sync.Once
	lines []uint32
}

// NewFile returns the file with the given raw contents, decoded by [Decode].
func NewFile(name, contents string) *File {
	return &File{Name: name, Text: Decode(contents)}
}

// Decode drops a byte order mark and converts UTF-16 to UTF-8. Other bytes stay
// as they are, so that comments may be in any 8-bit encoding, but
// that a file whose lines all end in a lone CR gets LFs in their place.
func Decode(raw string) string {
	text := decodeBOM(raw)
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	return text
}

func decodeBOM(raw string) string {
	switch {
	case strings.HasPrefix(raw, "\xEF\xBB\xBF"):
		return raw[3:]
	case strings.HasPrefix(raw, "\xFF\xFE"):
		return decodeUTF16([]byte(raw[2:]), binary.LittleEndian)
	case strings.HasPrefix(raw, "\xFE\xFF"):
		return decodeUTF16([]byte(raw[2:]), binary.BigEndian)
	}
	return raw
}

func decodeUTF16(raw []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return string(utf16.Decode(units))
}

// lineStarts is built on first use: most compilations never report a line.
func (f *File) lineStarts() []uint32 {
	f.once.Do(func() {
		f.lines = append(make([]uint32, 0, strings.Count(f.Text, "\n")+1), 0)
		offset := 0
		for line := range strings.Lines(f.Text) {
			if offset += len(line); line[len(line)-1] == '\n' {
				f.lines = append(f.lines, uint32(offset))
			}
		}
	})
	return f.lines
}

// LineColumn returns the line and the byte column of an offset, both from 1.
func (f *File) LineColumn(offset int) (line, column int) {
	starts := f.lineStarts()
	i, exact := slices.BinarySearch(starts, uint32(offset))
	if !exact {
		i--
	}
	return i + 1, offset - int(starts[i]) + 1
}
