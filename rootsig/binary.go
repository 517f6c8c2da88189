package rootsig

import (
	"encoding/binary"
	"errors"

	"github.com/hlslc/hlslc/abi"
)

// The binary form is little-endian words:
//
//	header      version, parameter count, their offset, sampler count, their offset, flags
//	parameters  type, visibility and offset of the body, for each
//	bodies      a table's is its clause count and their offset, and the clauses follow it
//	samplers
const (
	headerSize    = 24
	parameterSize = 12
)

// parameterTypes is indexed by D3D12_ROOT_PARAMETER_TYPE.
var parameterTypes = [...]opener{
	{kind: Table}, {RootConstants, abi.CBV}, {Descriptor, abi.CBV}, {Descriptor, abi.SRV}, {Descriptor, abi.UAV},
}

// Encode returns the binary form: the contents of a container's RTS0 part.
func (s *Signature) Encode() []byte {
	var parameters, samplers uint32
	for i := range s.Elements {
		if s.Elements[i].isParameter() {
			parameters++
		} else if s.Elements[i].Kind == StaticSampler {
			samplers++
		}
	}
	bodies := headerSize + parameters*parameterSize
	out := make([]byte, bodies, bodies+parameters*32+samplers*56)
	at := headerSize
	for i := range s.Elements {
		e := &s.Elements[i]
		if !e.isParameter() {
			continue
		}
		typ := uint32(0)
		for e.Kind != Table && parameterTypes[typ] != (opener{e.Kind, e.Class}) {
			typ++
		}
		appendWords(out[at:at], typ, uint32(e.Visibility), uint32(len(out)))
		at += parameterSize
		if e.Kind == Table {
			out = appendWords(out, uint32(len(e.Clauses)), uint32(len(out)+8))
		}
		for j := range e.Clauses {
			out = e.Clauses[j].appendBody(appendWords(out, uint32(e.Clauses[j].Class)), s.Version)
		}
		out = e.appendBody(out, s.Version)
	}
	appendWords(out[:0], uint32(s.Version), parameters, headerSize, samplers, uint32(len(out)), s.Flags())
	for i := range s.Elements {
		if e := &s.Elements[i]; e.Kind == StaticSampler {
			out = e.appendBody(out, s.Version)
		}
	}
	return out
}

func (e *Element) appendBody(out []byte, v Version) []byte {
	for _, p := range kinds[e.Kind].binary {
		if v >= p.since() {
			out = appendWords(out, e.get(p))
		}
	}
	return out
}

func appendWords(out []byte, words ...uint32) []byte {
	for _, w := range words {
		out = binary.LittleEndian.AppendUint32(out, w)
	}
	return out
}

// Decode reads the binary form. It checks the layout alone; Validate checks the rules.
// The result has the root flags first and the static samplers last.
func Decode(data []byte) (*Signature, error) {
	d := decoder{data: data, unread: len(data)}
	header := cursor{decoder: &d}
	d.version = Version(header.word())
	if d.err == nil && !d.version.known() {
		d.fail(0, "unknown version "+decimal(uint32(d.version)))
	}
	sig := &Signature{Version: d.version}
	parameterCount, parameters := header.word(), header.follow()
	samplerCount, samplers := header.word(), header.follow()
	if flags := header.word(); flags != 0 {
		sig.addFlags(flags)
	}
	for ; parameterCount > 0 && d.err == nil; parameterCount-- {
		sig.Elements = append(sig.Elements, parameters.parameter())
	}
	for ; samplerCount > 0 && d.err == nil; samplerCount-- {
		sig.Elements = append(sig.Elements, samplers.body(StaticSampler, abi.Sampler))
	}
	if d.err != nil {
		return nil, d.err
	}
	return sig, nil
}

type decoder struct {
	data    []byte
	version Version
	// unread stops records that share their bytes from making the result larger than the input.
	unread int
	err    error
}

func (d *decoder) fail(at uint64, message string) {
	if d.err == nil {
		d.err = errors.New("root signature: offset " + decimal(at) + ": " + message)
	}
}

// cursor reads consecutive words. After an error it reads zeros.
type cursor struct {
	*decoder
	at uint64
}

func (c *cursor) word() uint32 {
	if c.at+4 > uint64(len(c.data)) {
		c.fail(c.at, "past the end of the "+decimal(len(c.data))+" bytes")
	} else if c.unread -= 4; c.unread < 0 {
		c.fail(c.at, "records overlap")
	}
	if c.err != nil {
		return 0
	}
	c.at += 4
	return binary.LittleEndian.Uint32(c.data[c.at-4:])
}

// follow reads an offset and returns a cursor there.
func (c *cursor) follow() cursor { return cursor{c.decoder, uint64(c.word())} }

// index reads a word that must be below limit.
func (c *cursor) index(limit int, what string) int {
	n := c.word()
	if n >= uint32(limit) {
		c.fail(c.at-4, "unknown "+what+" "+decimal(n))
		return 0
	}
	return int(n)
}

func (c *cursor) parameter() Element {
	typ := parameterTypes[c.index(len(parameterTypes), "parameter type")]
	visibility, body := Visibility(c.word()), c.follow()
	e := body.body(typ.kind, typ.class)
	if e.Kind == Table {
		count, clauses := body.word(), body.follow()
		for ; count > 0 && c.err == nil; count-- {
			e.Clauses = append(e.Clauses, clauses.body(Clause, abi.Class(clauses.index(len(clauseOpeners), "range type"))))
		}
	}
	e.Visibility = visibility
	e.shareVisibility()
	return e
}

func (c *cursor) body(kind Kind, class abi.Class) Element {
	e := NewElement(kind, class)
	for _, p := range kinds[kind].binary {
		if c.version >= p.since() {
			e.set(p, c.word())
		}
	}
	e.HasFlags = e.Flags != 0
	return e
}
