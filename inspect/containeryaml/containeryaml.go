// Package containeryaml turns containers into the YAML of LLVM's obj2yaml, and
// that YAML back into containers.
//
// LLVM's form keeps only the name and size of the parts that it does not decode,
// and rounds floats. The lossless form adds three keys where they are needed:
// Bytes, for a part that its decoded form would not give back exactly, and
// Padding and Trailer, for bytes before a part and after the last one.
package containeryaml

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/target"
)

// MaxSize is the size of the largest container that Assemble makes. Parts without
// contents are filled with zeros, so a short text could ask for any size.
const MaxSize = 64 << 20

const (
	documentTag    = "!dxcontainer"
	headerSize     = 32
	partHeaderSize = 8
)

var le = binary.LittleEndian

// document is a container as its YAML describes it.
type document struct {
	digest       [16]byte
	major, minor uint16
	size         uint32
	hasSize      bool
	offsets      []uint32
	parts        []part
	trailer      []byte
	header       *yaml.Node
}

func (d *document) describe(m *mapper) {
	count := uint32(len(d.parts))
	m.mapping("Header", func(m *mapper) {
		d.header = m.node
		m.fixedBytes("Hash", d.digest[:], hex)
		m.mapping("Version", func(m *mapper) {
			number(m, "Major", &d.major)
			number(m, "Minor", &d.minor)
		})
		d.hasSize = optionalNumber(m, "FileSize", &d.size)
		number(m, "PartCount", &count)
		if m.optional("PartOffsets", true) {
			numbers(m, "PartOffsets", &d.offsets, decimal)
		}
	})
	list(m, "Parts", &d.parts, func(m *mapper, p *part) { p.describe(m) })
	m.blob("Trailer", &d.trailer)
	if m.err == nil && (int(count) != len(d.parts) || d.offsets != nil && len(d.offsets) != len(d.parts)) {
		m.failf(d.header, "PartCount and PartOffsets must agree with the %d parts", len(d.parts))
	}
}

// Dump returns the YAML of a container. If lossless is set, Assemble turns it
// back into the same bytes.
func Dump(data []byte, lossless bool) ([]byte, error) {
	c, err := container.Read(data)
	if err != nil {
		return nil, err
	}
	var stage target.Stage
	if program, err := c.Program(container.DXIL); err == nil {
		stage = program.Stage
	}
	d := document{digest: c.Digest, major: le.Uint16(data[20:]), minor: le.Uint16(data[22:]), size: le.Uint32(data[24:])}
	end := headerSize + 4*uint32(len(c.Parts))
	for i, raw := range c.Parts {
		offset := le.Uint32(data[headerSize+4*i:])
		p, err := decodePart(raw, stage)
		if err != nil {
			return nil, err
		}
		if lossless {
			p.keepExactly(raw.Data)
			p.padding = data[end:offset]
		}
		d.offsets, d.parts, end = append(d.offsets, offset), append(d.parts, p), offset+partHeaderSize+p.size
	}
	if lossless {
		d.trailer = data[end:]
	}
	s := session{exact: lossless, out: append(make([]byte, 0, 7*len(data)+4096), "--- "+documentTag+"\n"...)}
	d.describe(&mapper{session: &s})
	return append(s.out, "...\n"...), nil
}

// readDocument reads YAML text with describe.
func readDocument(text []byte, describe func(*mapper)) error {
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return err
	}
	if len(root.Content) == 0 {
		return errors.New("line 1: the file is empty")
	}
	s, top := session{reading: true}, root.Content[0]
	if top.Tag != documentTag && top.Tag != "!!map" {
		s.failf(top, "expected a %s document", documentTag)
	}
	s.read(s.expect(top, yaml.MappingNode), describe)
	return s.err
}

// Assemble returns the container that YAML text describes. Its digest is the one
// in the text.
func Assemble(text []byte) ([]byte, error) {
	var d document
	if err := readDocument(text, d.describe); err != nil {
		return nil, err
	}
	out := make([]byte, headerSize+4*len(d.parts))
	copy(out[copy(out, container.Magic):], d.digest[:])
	le.PutUint16(out[20:], d.major)
	le.PutUint16(out[22:], d.minor)
	le.PutUint32(out[28:], uint32(len(d.parts)))
	for i := range d.parts {
		p := &d.parts[i]
		contents, err := p.contents()
		out = append(out, p.padding...)
		if err == nil && d.offsets != nil {
			out, err = extend(out, d.offsets[i], "its offset")
		}
		if err == nil && len(out)+len(contents) > MaxSize {
			err = fmt.Errorf("the container would have more than %d bytes", MaxSize)
		}
		if err != nil {
			return nil, fmt.Errorf("%s part, line %d: %w", p.name, p.line, err)
		}
		le.PutUint32(out[headerSize+4*i:], uint32(len(out)))
		out = append(le.AppendUint32(append(out, p.name...), uint32(len(contents))), contents...)
	}
	if !d.hasSize {
		d.size = uint32(len(out) + len(d.trailer))
	}
	if uint64(d.size) < uint64(len(out)) {
		return nil, fmt.Errorf("line %d: FileSize is %d, but the parts end at %d", d.header.Line, d.size, len(out))
	}
	le.PutUint32(out[24:], d.size)
	out = append(out, d.trailer...)
	out, err := extend(out, max(d.size, uint32(len(out))), "FileSize")
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", d.header.Line, err)
	}
	return out, nil
}

// extend pads data with zeros to the size that the text gives for something.
func extend(data []byte, size uint32, what string) ([]byte, error) {
	switch {
	case size > MaxSize:
		return nil, fmt.Errorf("%s is %d, and the limit is %d", what, size, MaxSize)
	case int(size) < len(data):
		return nil, fmt.Errorf("%s is %d, but must be at least %d", what, size, len(data))
	}
	return append(data, make([]byte, int(size)-len(data))...), nil
}

// keepExactly makes the part give back data: by its decoded form if that is
// enough, and otherwise by its bytes.
func (p *part) keepExactly(data []byte) {
	s := session{exact: true}
	p.describe(&mapper{session: &s})
	var again part
	if readDocument(s.out, again.describe) == nil {
		if contents, err := again.contents(); err == nil && bytes.Equal(contents, data) {
			return
		}
	}
	p.bytes = data
}
