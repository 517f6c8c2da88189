package pdb

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/module"
)

// Sources is all that is needed to compile a shader again.
type Sources struct {
	// Files has the main file first.
	Files []File
	// Defines holds "NAME" or "NAME=VALUE". A SRCI part has them only among the arguments.
	Defines   []string
	Arguments []string
}

// File is a source file.
type File struct{ Name, Text string }

// The named metadata that holds sources.
const (
	metaContents  = "dx.source.contents"
	metaDefines   = "dx.source.defines"
	metaMainFile  = "dx.source.mainFileName"
	metaArguments = "dx.source.args"
)

// AddTo records the sources, of which there must be one at least, in a module's metadata.
func (s *Sources) AddTo(m *module.Module) {
	tuple := func(texts ...string) module.Meta {
		elems := make([]module.Meta, len(texts))
		for i, text := range texts {
			elems[i] = m.MDString(text)
		}
		return m.MDTuple(elems...)
	}
	files := make([]module.Meta, len(s.Files))
	for i, f := range s.Files {
		files[i] = tuple(f.Name, f.Text)
	}
	m.SetNamedMeta(metaContents, files...)
	m.SetNamedMeta(metaDefines, tuple(s.Defines...))
	m.SetNamedMeta(metaMainFile, tuple(s.Files[0].Name))
	m.SetNamedMeta(metaArguments, tuple(s.Arguments...))
}

func sourcesOf(m *module.Module) *Sources {
	texts := func(nodes ...module.Meta) (list []string) {
		for _, n := range nodes[:min(1, len(nodes))] {
			for _, elem := range m.MetaTuple(n) {
				text, _ := m.MetaString(elem)
				list = append(list, text)
			}
		}
		return list
	}
	s := &Sources{Defines: texts(m.NamedMeta(metaDefines)...), Arguments: texts(m.NamedMeta(metaArguments)...)}
	for _, n := range m.NamedMeta(metaContents) {
		if len(m.MetaTuple(n)) == 2 {
			pair := texts(n)
			s.Files = append(s.Files, File{pair[0], pair[1]})
		}
	}
	return s
}

// The sections of a SRCI part, and the sizes of their headers.
const (
	sectionContents  = 0
	sectionNames     = 1
	sectionArguments = 2

	recordHeader    = 8 // of the part and of each section
	contentsHeader  = 20
	namesHeader     = 10
	argumentsHeader = 12
	contentHeader   = 12
	nameHeader      = 16

	compressZlib = 1
)

// MaxSourceBytes bounds the sources that a SRCI part may expand to.
const MaxSourceBytes = 1 << 30

// appendRecord appends a record that starts with its own size, and is padded to
// a multiple of four bytes.
func appendRecord(b []byte, body func([]byte) []byte) []byte {
	start := len(b)
	b = body(appendWords(b, 0))
	b = append(b, make([]byte, (start-len(b))&3)...)
	le.PutUint32(b[start:], uint32(len(b)-start))
	return b
}

func appendText(b []byte, text string) []byte { return append(append(b, text...), 0) }

// Part returns the SRCI part. The files are not compressed.
func (s *Sources) Part() ([]byte, error) {
	var names, contents []byte
	for _, f := range s.Files {
		names = appendRecord(names, func(b []byte) []byte { return appendText(appendWords(b, 0, len(f.Name)+1, len(f.Text)+1), f.Name) })
		contents = appendRecord(contents, func(b []byte) []byte { return appendText(appendWords(b, 0, len(f.Text)+1), f.Text) })
	}
	if len(names) > math.MaxUint16 {
		return nil, errors.New("the names of the source files take more than the 64 KiB that a PDB has for them")
	}
	arguments, count := s.argumentPairs()
	section := func(b []byte, kind int, header, data []byte) []byte {
		return appendRecord(b, func(b []byte) []byte { return append(append(appendWords(b, kind<<16), header...), data...) })
	}
	return appendRecord(nil, func(b []byte) []byte {
		b = appendWords(b, 3<<16)
		b = section(b, sectionNames, le.AppendUint16(appendWords(nil, 0, len(s.Files)), uint16(len(names))), names)
		b = section(b, sectionContents, appendWords(nil, 0, 0, len(contents), len(contents), len(s.Files)), contents)
		return section(b, sectionArguments, appendWords(nil, 0, len(arguments), count), arguments)
	}), nil
}

// argumentPairs returns each flag without its dash, then its value. Either may be empty.
func (s *Sources) argumentPairs() (pairs []byte, count int) {
	isFlag := func(arg string) bool { return len(arg) > 1 && arg[0] == '-' }
	for args := s.Arguments; len(args) > 0; {
		var name, value string
		if isFlag(args[0]) {
			name, args = args[0][1:], args[1:]
		}
		if len(args) > 0 && !isFlag(args[0]) {
			value, args = args[0], args[1:]
		}
		if name+value != "" {
			pairs, count = appendText(appendText(pairs, name), value), count+1
		}
	}
	return pairs, count
}

// Inflater opens a zlib stream. Callers pass zlib.NewReader, which keeps that
// package and its start-up work out of the compiler.
type Inflater func(io.Reader) (io.ReadCloser, error)

// ReadSources returns the sources in a PDB or a container of any compiler.
func ReadSources(data []byte, inflate Inflater) (*Sources, error) {
	data, err := Container(data)
	if err != nil {
		return nil, err
	}
	c, err := container.Read(data)
	if err != nil {
		return nil, err
	}
	if part, ok := c.Part(container.SourceInfo); ok {
		return readSourceInfo(part, inflate)
	}
	if _, ok := c.Part(container.DebugProgram); !ok {
		return nil, errors.New("there are no sources: compile with -Zi -Qembed_debug, or give the PDB")
	}
	program, err := c.Program(container.DebugProgram)
	if err != nil {
		return nil, err
	}
	m, err := bitcode.Read(program.Bitcode)
	if err != nil {
		return nil, err
	}
	return sourcesOf(m), nil
}

var errSourceInfo = errors.New("the SRCI part is truncated or damaged")

// records splits data into records that start with their own size.
func records(data []byte, header int) ([][]byte, error) {
	var list [][]byte
	for len(data) >= header {
		size := int(le.Uint32(data))
		if size < header || size > len(data) {
			return nil, errSourceInfo
		}
		list, data = append(list, data[:size]), data[size:]
	}
	return list, nil
}

// texts returns the strings in records that give a string's size, its
// terminator included, as their third word.
func texts(data []byte, header int) ([]string, error) {
	entries, err := records(data, header)
	list := make([]string, len(entries))
	for i, entry := range entries {
		size := int(le.Uint32(entry[8:]))
		if header+size > len(entry) {
			return nil, errSourceInfo
		}
		list[i] = string(entry[header : header+max(0, size-1)])
	}
	return list, err
}

func readSourceInfo(part []byte, inflate Inflater) (*Sources, error) {
	sections, err := records(part[min(recordHeader, len(part)):], recordHeader)
	var names, contents []string
	s := &Sources{}
	for i := 0; i < len(sections) && err == nil; i++ {
		switch kind, body := le.Uint16(sections[i][6:]), sections[i][recordHeader:]; {
		case kind == sectionNames && len(body) >= namesHeader:
			names, err = texts(body[namesHeader:], nameHeader)
		case kind == sectionContents && len(body) >= contentsHeader:
			contents, err = readContents(body, inflate)
		case kind == sectionArguments && len(body) >= argumentsHeader:
			s.readArguments(string(body[argumentsHeader:]))
		}
	}
	if err == nil && len(names) != len(contents) {
		err = errSourceInfo
	}
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		s.Files = append(s.Files, File{name, contents[i]})
	}
	return s, nil
}

func readContents(body []byte, inflate Inflater) ([]string, error) {
	data := body[contentsHeader:]
	if le.Uint16(body[6:]) == compressZlib {
		r, err := inflate(bytes.NewReader(data))
		if err != nil {
			return nil, errSourceInfo
		}
		if data, err = io.ReadAll(io.LimitReader(r, min(int64(le.Uint32(body[12:])), MaxSourceBytes))); err != nil {
			return nil, errSourceInfo
		}
	}
	return texts(data, contentHeader)
}

func (s *Sources) readArguments(pairs string) {
	for fields := strings.Split(pairs, "\x00"); len(fields) >= 2; fields = fields[2:] {
		name, value := fields[0], fields[1]
		if name != "" {
			s.Arguments = append(s.Arguments, "-"+name)
		}
		if value != "" {
			s.Arguments = append(s.Arguments, value)
		}
		if define, ok := strings.CutPrefix(name, "D"); ok && (define == "") != (value == "") {
			s.Defines = append(s.Defines, define+value)
		}
	}
}
