package containeryaml

import (
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/psv"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// form is the decoded contents of a part.
type form interface {
	describe(m *mapper)
	encode() ([]byte, error)
}

// part is one part of a document.
type part struct {
	name    container.FourCC
	size    uint32
	hasSize bool
	form    form   // nil if the part is not decoded
	bytes   []byte // if not empty, these are the contents, whatever the form says
	padding []byte
	line    int
}

// formOf returns the key of a part's decoded form, and an empty one. The key is
// empty for a part that has none.
func formOf(name container.FourCC) (string, form) {
	switch name {
	case container.DXIL:
		return "Program", &program{}
	case container.Features:
		return "Flags", new(features)
	case container.ShaderHash:
		return "Hash", &hash{}
	case container.PipelineState:
		return "PSVInfo", &pipelineState{}
	case container.Inputs, container.Outputs, container.PatchConstants:
		return "Signature", new(parameters)
	case container.RootSignature:
		return "RootSignature", &rootSignature{}
	}
	return "", nil
}

func decodePart(raw container.Part, stage target.Stage) (part, error) {
	p := part{name: raw.Name, size: uint32(len(raw.Data))}
	var err error
	switch raw.Name {
	case container.DXIL:
		p.form, err = decodeProgram(raw.Data)
	case container.Features:
		if len(raw.Data) < 8 {
			err = fmt.Errorf("SFI0 part, offset 0: needs 8 bytes, but has %d", len(raw.Data))
		} else if f := features(le.Uint64(raw.Data)); f != 0 {
			p.form = &f
		}
	case container.ShaderHash:
		var h container.Hash
		if h, err = container.ReadHash(raw.Data); h.Digest != [16]byte{} {
			p.form = &hash{h}
		}
	case container.PipelineState:
		var state *psv.State
		if state, err = psv.Decode(raw.Data, stage); err == nil {
			p.form = &pipelineState{*state}
		}
	case container.Inputs, container.Outputs, container.PatchConstants:
		var list parameters
		list, err = signature.Decode(string(raw.Name), raw.Data)
		p.form = &list
	case container.RootSignature:
		p.form, err = decodeRootSignature(raw.Data)
	}
	return p, err
}

func (p *part) describe(m *mapper) {
	if m.reading {
		p.line, m.part = m.node.Line, ""
	}
	m.fourCC("Name", &p.name)
	m.part = string(p.name)
	p.hasSize = optionalNumber(m, "Size", &p.size)
	if key, empty := formOf(p.name); key != "" && m.optional(key, p.form != nil) {
		if m.reading {
			p.form = empty
		}
		m.mapping(key, p.form.describe)
	}
	m.blob("Bytes", &p.bytes)
	m.blob("Padding", &p.padding)
	m.part = ""
}

// contents returns the part's data, of the size that the text gives.
func (p *part) contents() ([]byte, error) {
	data := p.bytes
	if len(data) == 0 && p.form != nil {
		var err error
		if data, err = p.form.encode(); err != nil {
			return nil, err
		}
		// Validators before 1.7 do not pad a part to whole words.
		if size := int(p.size); p.hasSize && size > 0 && size < len(data) && len(data)-size < 4 && slices.Max(data[size-1:]) == 0 {
			data = data[:size]
		}
	}
	if !p.hasSize {
		return data, nil
	}
	return extend(data, p.size, "Size")
}

// fourCC maps a key to the name of a part. Each character stands for one byte.
func (m *mapper) fourCC(key string, name *container.FourCC) {
	m.scalar(key, quoted(string(latin1([]byte(*name)))), func(text string) bool {
		runes := []rune(text)
		if len(runes) != 4 || slices.Max(runes) > 0xFF {
			return false
		}
		*name = container.FourCC([]byte{byte(runes[0]), byte(runes[1]), byte(runes[2]), byte(runes[3])})
		return true
	})
}

func latin1(bytes []byte) []rune {
	runes := make([]rune, len(bytes))
	for i, b := range bytes {
		runes[i] = rune(b)
	}
	return runes
}

// blob maps an optional key to bytes in base64.
func (m *mapper) blob(key string, data *[]byte) {
	if m.optional(key, len(*data) > 0) {
		m.scalar(key, "!!binary "+base64.StdEncoding.EncodeToString(*data), func(text string) bool {
			var err error
			*data, err = base64.StdEncoding.DecodeString(text)
			return err == nil
		})
	}
}

// program is the DXIL part.
type program struct {
	major, minor, dxilMajor, dxilMinor uint8
	stage                              target.Stage
	words, offset, size                uint32
	hasWords, hasSize                  bool
	bitcode                            []byte
}

// bitcodeOffset is where bitcode usually starts, counted from the magic before it.
const bitcodeOffset = container.ProgramHeaderSize - 8

func decodeProgram(data []byte) (form, error) {
	p, err := container.ReadProgram(data)
	if err != nil {
		return nil, fmt.Errorf("DXIL part, offset 0: %w", err)
	}
	return &program{major: uint8(p.Model.Major()), minor: uint8(p.Model.Minor()), dxilMajor: uint8(p.DXIL.Major()), dxilMinor: uint8(p.DXIL.Minor()),
		stage: p.Stage, words: le.Uint32(data[4:]), size: uint32(len(p.Bitcode)), bitcode: p.Bitcode}, nil
}

func (p *program) describe(m *mapper) {
	numberIn(m, "MajorVersion", &p.major, decimal, 15)
	numberIn(m, "MinorVersion", &p.minor, decimal, 15)
	number(m, "ShaderKind", &p.stage)
	p.hasWords = optionalNumber(m, "Size", &p.words)
	number(m, "DXILMajorVersion", &p.dxilMajor)
	number(m, "DXILMinorVersion", &p.dxilMinor)
	if m.optional("DXILOffset", false) {
		number(m, "DXILOffset", &p.offset)
	}
	p.hasSize = optionalNumber(m, "DXILSize", &p.size)
	if m.optional("DXIL", true) {
		numbers(m, "DXIL", &p.bitcode, hex)
	}
}

func (p *program) encode() ([]byte, error) {
	offset := max(p.offset, bitcodeOffset)
	data, err := extend(nil, min(offset, MaxSize)+8, "DXILOffset")
	if err != nil {
		return nil, err
	}
	data = append(data, p.bitcode...)
	container.PutProgramHeader(data, target.Profile{Stage: p.stage, Model: target.V(int(p.major), int(p.minor))}, target.V(int(p.dxilMajor), int(p.dxilMinor)))
	if p.hasWords {
		le.PutUint32(data[4:], p.words)
	}
	if !p.hasSize {
		p.size = uint32(len(p.bitcode))
	}
	le.PutUint32(data[16:], offset)
	le.PutUint32(data[20:], p.size)
	return data, nil
}

// features is the SFI0 part.
type features uint64

func (f *features) describe(m *mapper) {
	for bit := range feature.Known {
		flag(m, feature.Name(bit), f, 1<<bit, true)
	}
	flag(m, "NextUnusedBit", f, 1<<feature.Known, true)
}

func (f *features) encode() ([]byte, error) { return le.AppendUint64(nil, uint64(*f)), nil }

// hash is the HASH part.
type hash struct{ container.Hash }

func (h *hash) describe(m *mapper) {
	m.boolean("IncludesSource", &h.IncludesSource)
	m.fixedBytes("Digest", h.Digest[:], hex)
}

func (h *hash) encode() ([]byte, error) { return h.Bytes(), nil }

// parameters is a signature part.
type parameters []signature.Parameter

func (l *parameters) describe(m *mapper) {
	list(m, "Parameters", (*[]signature.Parameter)(l), func(m *mapper, p *signature.Parameter) {
		number(m, "Stream", &p.Stream)
		m.text("Name", &p.Name)
		number(m, "Index", &p.Index)
		enum(m, "SystemValue", &p.System, signature.SystemName.String)
		enum(m, "CompType", &p.Type, signature.ComponentType.String)
		number(m, "Register", &p.Register)
		number(m, "Mask", &p.Mask)
		number(m, "ExclusiveMask", &p.Exclusive)
		enum(m, "MinPrecision", &p.Precision, signature.Precision.String)
	})
}

func (l *parameters) encode() ([]byte, error) { return signature.Encode(*l), nil }
