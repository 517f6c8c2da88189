// Package preprocess is the C preprocessor, with dxc's predefined macros and
// pragmas.
//
// It streams: [Preprocessor.Read] yields tokens as the parser asks for them.
// Text that yields none costs little. Inactive regions are searched and not
// lexed, a macro's body is lexed on its first use, and a guarded header is not
// entered again.
package preprocess

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

// The limits, each far above what real shaders need.
const (
	// MaxFileSize is the size in bytes of the largest source file.
	MaxFileSize = 128 << 20
	// MaxIncludeDepth is the deepest nesting of #include.
	MaxIncludeDepth = 200
	// MaxInclusions is the most times that files may be entered.
	MaxInclusions = 100_000
	// MaxIncludedBytes is the most text that may be entered.
	MaxIncludedBytes = 256 << 20
	// MaxExpansion is the most tokens that macros may copy or produce.
	MaxExpansion = 16 << 20
	// MaxNesting is the deepest nesting of macro calls in arguments, and of #if expressions.
	MaxNesting = 1024
)

// Options configure a Preprocessor.
type Options struct {
	// Target decides the predefined macros.
	Target target.Target
	// Files finds included files. If it is nil, none is found.
	Files *Cache
	// IncludeDirs are the folders of -I.
	IncludeDirs []string
	// Defines are the arguments of -D: "NAME", "NAME=body" or "NAME(x)=body".
	Defines []string
	// LegacyMacroExpansion expands the operands of ## first, as fxc does.
	LegacyMacroExpansion bool
	// IgnoreLineDirectives makes #line do nothing.
	IgnoreLineDirectives bool
	// Record, if not nil, is filled in for an editor.
	Record *Record
}

// Record is what an editor needs to know of the text that never reaches the
// parser. Each list is in the order of translation.
type Record struct {
	// Comments lie outside inactive regions.
	Comments []source.Range
	Macros   []MacroDefinition
	Uses     []MacroUse
	Includes []Include
	// Inactive holds the whole lines between a failed condition and the directive that ends it.
	Inactive []source.Range
}

// MacroDefinition is a #define.
type MacroDefinition struct {
	Name token.Name
	// Range runs from the name to the end of the body.
	Range        source.Range
	FunctionLike bool
	Params       []token.Name
	Body         []token.Token
}

// MacroUse is a macro's name where it is expanded, tested or undefined.
type MacroUse struct {
	Name token.Name
	// Pos may be in the expansion of another macro.
	Pos source.Pos
	// Definition is the Range.Start of the MacroDefinition in force.
	Definition source.Pos
}

// Include is an #include that was reached.
type Include struct {
	// Range is the file's name with its quotes or brackets.
	Range source.Range
	// File is nil if it was not found.
	File *source.File
}

// Preprocessor preprocesses one translation unit.
type Preprocessor struct {
	compile uint64   // its number among those that share the file cache
	lex     lexer    // of the current file
	file    openFile // the current file
	outer   []suspendedFile
	frames  []frame     // token lists that come before the rest of the file
	lead    token.Flags // what the next token inherits from a macro's name

	macroOf    []uint32 // by name: its place in macros, counting from 1
	macros     []*macro
	macroSlab  []macro
	tokenSlab  []token.Token
	spare      [][]token.Token // scratch lists to use again
	argStack   []argument
	nesting    int
	expanded   int // counts towards MaxExpansion
	counter    int
	stringised map[source.Pos][]token.Token // the operands of #, by the position of the result
	pushed     map[token.Name][]*macro      // by #pragma push_macro

	conditions []condition
	headers    map[*source.File]*header
	included   []*source.File
	missing    []string
	once       []*source.File
	standard   [len(standardHeaders)]*source.File
	bytesRead  int

	opts     Options
	names    *token.Names
	sources  *source.Set
	diags    *diag.List
	halted   bool
	onPragma func(pos source.Pos, text string) // set by Print
}

// New returns a preprocessor at the start of main. It sets diags.Sources if
// that is nil, and adds its files there.
func New(opts Options, main *source.File, diags *diag.List) *Preprocessor {
	if diags.Sources == nil {
		diags.Sources = new(source.Set)
	}
	p := &Preprocessor{opts: opts, names: token.NewNames(), sources: diags.Sources, diags: diags}
	if opts.Files != nil {
		p.compile = opts.Files.compiles.Add(1)
	}
	p.headers = map[*source.File]*header{main: {}}
	p.defineBuiltins()
	p.enter(main, source.NoPos)
	if len(main.Text) > MaxFileSize {
		p.fatalf(p.lex.base, "%v", errTooLarge)
	}
	if len(opts.Defines) > 0 {
		p.enter(&source.File{Name: "<command line>", Text: commandLine(opts.Defines)}, source.NoPos)
	}
	p.enter(&source.File{Name: "<built-in>", Text: predefined(opts.Target)}, source.NoPos)
	return p
}

// Names returns the table that holds the tokens' text.
func (p *Preprocessor) Names() *token.Names { return p.names }

// Sources returns the set that holds the tokens' positions.
func (p *Preprocessor) Sources() *source.Set { return p.sources }

// Included returns each file that an #include has found so far, once, in order.
func (p *Preprocessor) Included() []*source.File { return p.included }

// Missing returns the names that were tried for an include and not found, in
// order of name. If one of them appears, the result may change.
func (p *Preprocessor) Missing() []string {
	return slices.Compact(slices.Sorted(slices.Values(p.missing)))
}

// Read fills buf with the next tokens and returns their number. It stops early
// only after an EOF token, which every later call yields again.
func (p *Preprocessor) Read(buf []token.Token) int {
	if p.diags.Stopped() {
		p.halt()
	}
	for i := range buf {
		t := &buf[i]
		if len(p.frames) > 0 || p.lead != 0 {
			p.next(t)
		} else {
			// Most tokens come straight from a file and name no macro.
			if p.lex.next(t); t.Kind == token.Hash || t.Kind == token.EOF {
				if p.interpret(t) {
					p.next(t)
				}
			} else if m := p.macro(t.Name); m != nil && p.expand(t, m) {
				p.next(t)
			}
		}
		if t.Kind == token.EOF {
			return i + 1
		}
	}
	return len(buf)
}

// next reads a token, expanding macros.
func (p *Preprocessor) next(t *token.Token) {
	for {
		p.raw(t)
		if m := p.macro(t.Name); m == nil || t.Flags&token.NoExpand != 0 || !p.expand(t, m) {
			return
		}
	}
}

// raw reads a token without expanding it.
func (p *Preprocessor) raw(t *token.Token) {
	for !p.fromFrames(t) {
		if p.lex.next(t); !p.interpret(t) {
			break
		}
	}
	t.Flags |= p.lead
	p.lead = 0
}

// interpret acts on a token from a file if it starts a directive or ends an
// included file, and reports whether it did.
func (p *Preprocessor) interpret(t *token.Token) bool {
	switch {
	case p.lex.inDirective:
		return false
	case t.Kind == token.EOF:
		return p.leave()
	case t.Kind == token.Hash && t.Flags&token.LineStart != 0:
		p.directive(t.Pos)
		return true
	}
	return false
}

// fatalf reports an error and ends the input.
func (p *Preprocessor) fatalf(pos source.Pos, format string, args ...any) {
	p.diags.Fatalf(pos, format, args...)
	p.halt()
}

func (p *Preprocessor) halt() {
	p.halted = true
	p.lex.at = len(p.lex.src)
	for i := range p.frames {
		p.frames[i].tokens = nil
	}
}
