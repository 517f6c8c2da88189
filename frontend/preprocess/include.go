package preprocess

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

var warnIncludeCase = diag.Kind{Name: "nonportable-include-path", Extra: true}

// header is what one compilation has learnt of a file.
type header struct {
	guard token.Name // while this macro is defined, the file yields nothing
	once  bool
}

// openFile is a file that is being read.
type openFile struct {
	source     *source.File
	header     *header
	firstToken source.Pos
	conditions int // how many were open when it was entered
}

type suspendedFile struct {
	file openFile
	lex  lexer
}

func (p *Preprocessor) mainFile() *source.File {
	if len(p.outer) > 0 {
		return p.outer[0].file.source
	}
	return p.file.source
}

// enter suspends the current file and starts to read f.
func (p *Preprocessor) enter(f *source.File, from source.Pos) {
	p.bytesRead += len(f.Text)
	switch {
	case p.halted:
		return
	case !from.IsValid():
	case len(p.outer) >= MaxIncludeDepth:
		p.fatalf(from, "#include nested too deeply: the limit is %d", MaxIncludeDepth)
		return
	case len(p.sources.Inclusions()) > MaxInclusions || p.bytesRead > MaxIncludedBytes:
		p.fatalf(from, "too much is included: the limits are %d files and %d MiB", MaxInclusions, MaxIncludedBytes>>20)
		return
	}
	if p.file.source != nil {
		p.outer = append(p.outer, suspendedFile{p.file, p.lex})
	}
	p.lex = lexer{src: f.Text, base: p.sources.AddFile(f, from), flags: token.LineStart, names: p.names, diags: p.diags, record: p.opts.Record}
	p.file = openFile{source: f, header: p.headers[f], conditions: len(p.conditions)}
	if from.IsValid() && p.opts.Files != nil && p.opts.Record == nil {
		p.lex.replay = p.opts.Files.recordingOf(f, p.compile).replay()
	}
	if from.IsValid() {
		p.file.firstToken = p.lex.peek().Pos
	}
}

// leave ends the current file, and reports whether another goes on.
func (p *Preprocessor) leave() bool {
	if p.halted {
		return false
	}
	for _, c := range p.conditions[p.file.conditions:] {
		p.diags.Errorf(c.pos, "unterminated conditional directive")
	}
	p.conditions = p.conditions[:p.file.conditions]
	last := len(p.outer) - 1
	if last < 0 {
		return false
	}
	p.file, p.lex, p.outer = p.outer[last].file, p.outer[last].lex, p.outer[:last]
	return true
}

func (p *Preprocessor) markOnce() {
	if h := p.file.header; h != nil && !h.once {
		h.once = true
		p.once = append(p.once, p.file.source)
	}
}

// include reads the rest of an #include, and returns the file to enter, if any.
func (p *Preprocessor) include(pos source.Pos) *source.File {
	name, where, ok := p.includeOperand(pos)
	if !ok {
		return nil
	}
	file, miscased, err := p.find(name)
	if r := p.opts.Record; r != nil {
		r.Includes = append(r.Includes, Include{where, file})
	}
	switch {
	case file == nil && p.opts.Record != nil: // an editor goes on without it
		p.diags.Errorf(where.Start, "'%s' %v", name.path, err).Span(where.Start, where.End)
		return nil
	case file == nil:
		p.diags.Fatalf(where.Start, "'%s' %v", name.path, err).Span(where.Start, where.End)
		p.halt()
		return nil
	case miscased:
		p.diags.Warnf(warnIncludeCase, where.Start, "'%s' differs in case from the file's name, '%s'", name.path, file.Name).
			Span(where.Start, where.End)
	}
	h := p.headers[file]
	if h == nil { // a standard header is known already
		h = &header{once: slices.ContainsFunc(p.once, func(f *source.File) bool { return p.opts.Files.same(f, file) })}
		p.headers[file] = h
		p.included = append(p.included, file)
	}
	if h.once || p.macro(h.guard) != nil {
		return nil
	}
	return file
}

// headerName is the operand of an #include.
type headerName struct {
	path   string
	angled bool
}

func (p *Preprocessor) includeOperand(pos source.Pos) (name headerName, where source.Range, ok bool) {
	l := &p.lex
	l.skipBlanks()
	rest := l.src[l.at:lineEnd(l.src, l.at)]
	// A name that is written out is not made of tokens: it may hold \ and //.
	for _, delimiters := range [...]string{`""`, "<>"} {
		if inside, opened := strings.CutPrefix(rest, delimiters[:1]); opened {
			if text, _, closed := strings.Cut(inside, delimiters[1:]); closed && text != "" {
				where = source.Range{Start: l.pos(l.at), End: l.pos(l.at + len(text) + 2)}
				l.at += len(text) + 2
				p.endDirective("include")
				return headerName{text, delimiters == "<>"}, where, true
			}
		}
	}
	where.Start = l.pos(l.at)
	list := p.expandedLine()
	defer p.release(list)
	where.End = l.pos(l.at)
	name, ok = p.headerName(list, pos)
	return name, where, ok
}

func (p *Preprocessor) headerName(tokens []token.Token, pos source.Pos) (headerName, bool) {
	text := p.spell(tokens)
	if n := len(text); n > 2 && (text[0] == '"' && len(tokens) == 1 && text[n-1] == '"' || text[0] == '<' && text[n-1] == '>') {
		return headerName{text[1 : n-1], text[0] == '<'}, true
	}
	p.diags.Errorf(pos, `expected "FILENAME" or <FILENAME>`)
	return headerName{}, false
}

var errNotFound = errors.New("file not found")

// find looks for a header in the folders of the files that are open, innermost
// first, unless it is angled, and then in those of -I. Only if that fails does
// it ignore case, and then try the standard headers.
func (p *Preprocessor) find(name headerName) (file *source.File, miscased bool, err error) {
	files, want := p.opts.Files, slashed(name.path)
	if files == nil {
		return p.standardHeader(name)
	}
	dirs := make([]string, 0, 16)
	add := func(dir string) {
		if !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if path.IsAbs(want) || filepath.IsAbs(want) {
		add("")
	} else {
		if !name.angled {
			add(path.Dir(slashed(p.file.source.Name)))
			for _, outer := range slices.Backward(p.outer) {
				add(path.Dir(slashed(outer.file.source.Name)))
			}
		}
		for _, dir := range p.opts.IncludeDirs {
			add(path.Clean(slashed(dir)))
		}
	}
	for _, dir := range dirs {
		candidate := path.Join(dir, want)
		if file, err = files.Load(candidate); err == nil {
			return file, false, nil
		} else if errors.Is(err, errTooLarge) || errors.Is(err, fs.ErrPermission) {
			return nil, false, errors.New("cannot be read: " + err.Error())
		}
		p.missing = append(p.missing, candidate)
	}
	for _, dir := range dirs {
		if actual, ok := files.matchCase(path.Join(dir, want)); ok {
			if file, err = files.Load(actual); err == nil {
				return file, true, nil
			}
		}
	}
	return p.standardHeader(name)
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
