package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/target"
)

// Signature is the text of a root signature, with the place of each of its bytes.
type Signature struct {
	Text    string
	Version rootsig.Version
	Scope   rootsig.Scope
	// Function is the one that the signature is attached to, or empty.
	Function string
	// Parsed holds the elements that could be read, and Valid says that those are all.
	Parsed *rootsig.Signature
	Valid  bool
	// Pieces are the tokens that the text was joined from, in order.
	Pieces []Piece
}

// Piece is one token of a signature.
type Piece struct {
	// Place is the token as it is written, quotes and all. It is zero if a macro
	// made the token.
	Place
	// From is the offset of the token's value in the signature.
	From int
	// Quoted marks a string literal.
	Quoted bool
	// offsets gives the place in File of each byte of the value, and of its end.
	offsets []int
}

// addLiteral appends a string literal as it is written, which may lack its closing quote.
func (s *Signature) addLiteral(value *strings.Builder, f *files.File, start int) {
	p := Piece{From: value.Len(), Quoted: true}
	at, content := start+1, f.Content
	for at < len(content) && !strings.ContainsRune("\"\r\n", rune(content[at])) {
		if size := text.SpliceLen(content[at:]); size > 0 {
			at += size
			continue
		}
		c, size := content[at], 1
		if c == '\\' && at+1 < len(content) {
			c, size = syntax.Unescape(content[at:])
		}
		value.WriteByte(c)
		p.offsets = append(p.offsets, at)
		at += size
	}
	p.offsets = append(p.offsets, at)
	if strings.HasPrefix(content[at:], `"`) {
		at++
	}
	p.Place = Place{f, text.Span{Start: start, End: at}}
	s.Pieces = append(s.Pieces, p)
}

// joined returns the signature that tokens spell. A macro may hold bare tokens as well as strings.
func (u *Unit) joined(tokens []token.Token) *Signature {
	s := new(Signature)
	var value strings.Builder
	for i, t := range tokens {
		place, spelling := u.Spelled(t.Pos), u.Tree.Names.Spelling(t)
		p := Piece{From: value.Len()}
		switch written := place.File != nil && strings.HasPrefix(place.File.Content[place.Start:], spelling[:1]); {
		case t.Kind == token.String && written:
			s.addLiteral(&value, place.File, place.Start)
			continue
		case t.Kind == token.String:
			value.WriteString(syntax.Unquote(spelling))
		default:
			if written && strings.HasPrefix(place.File.Content[place.Start:], spelling) {
				place.End += len(spelling)
				for p.Place = place; len(p.offsets) <= len(spelling); {
					p.offsets = append(p.offsets, place.Start+len(p.offsets))
				}
			}
			if value.WriteString(spelling); t.Kind.IsWord() && i+1 < len(tokens) && tokens[i+1].Kind.IsWord() {
				value.WriteByte(' ')
			}
		}
		s.Pieces = append(s.Pieces, p)
	}
	s.Text = value.String()
	return s
}

// piece returns the piece that holds the byte at an offset of the text.
func (s *Signature) piece(offset int) *Piece {
	i, _ := slices.BinarySearchFunc(s.Pieces, offset+1, func(p Piece, offset int) int { return p.From - offset })
	return &s.Pieces[max(i-1, 0)]
}

func (p *Piece) at(offset int) Place {
	if p.File == nil {
		return Place{}
	}
	at := p.offsets[max(0, min(offset-p.From, len(p.offsets)-1))]
	return Place{p.File, text.Span{Start: at, End: at}}
}

// Insertion returns where text would go to stand at an offset, next to the byte before.
func (s *Signature) Insertion(offset int) Place { return s.piece(offset - 1).at(offset) }

// Place returns where a span of the text is written. One that is spread over
// several macros is cut short at the end of the first.
func (s *Signature) Place(span rootsig.Span) Place {
	first := s.piece(span.Start)
	place := first.at(span.Start)
	if span.End <= span.Start || place.File == nil {
		return place
	}
	end := s.Insertion(span.End)
	if end.File != place.File || end.Start < place.Start {
		end = first.at(span.End)
	}
	place.End = end.Start
	return place
}

// Offset returns the offset in the text of a place in a file, if it is in the signature.
func (s *Signature) Offset(f *files.File, offset int) (int, bool) {
	for _, p := range s.Pieces {
		if p.File == f && p.offsets[0] <= offset && offset <= p.offsets[len(p.offsets)-1] {
			i, _ := slices.BinarySearch(p.offsets, offset)
			return p.From + i, true
		}
	}
	return 0, false
}

// RootSignatureVersion returns the version that the options choose.
func (u *Unit) RootSignatureVersion() rootsig.Version {
	if u.Target.Stage == target.RootSignature {
		return rootsig.VersionOf(u.Target.Model)
	}
	return cmp.Or(u.Config.Options.RootSignature.Version, rootsig.DefaultVersion)
}

func (u *Unit) parse(s *Signature, scope rootsig.Scope) []rootsig.Fault {
	var faults []rootsig.Fault
	s.Version, s.Scope = u.RootSignatureVersion(), scope
	s.Parsed, faults = rootsig.Parse(s.Text, s.Version, scope)
	s.Valid = rootsig.FirstError(faults) == nil
	return faults
}

// SignatureOf returns the signature that an entry point is compiled with, or nil.
func (u *Unit) SignatureOf(entry string) *Signature {
	for _, s := range slices.Backward(u.Signatures) {
		if s.Function == entry && entry != "" {
			return s
		}
	}
	return nil
}

// warnUnused names the faults of a signature that no compile reads.
const warnUnused = "root-signature-unused"

// findSignatures checks the signatures in attributes, subobjects and macros.
// Unlike the command, it does so whether or not the rest of the program has errors.
func (u *Unit) findSignatures(diags *diag.List) {
	used := map[Place]bool{}
	add := func(tokens []token.Token, function string, scope rootsig.Scope, compiled bool) {
		s := u.joined(tokens)
		faults := u.parse(s, scope)
		if used[s.Pieces[0].Place] && !compiled {
			faults = nil
		}
		for i := range faults {
			if !compiled && faults[i].Warning == "" {
				faults[i].Warning = warnUnused
			}
		}
		rootsig.Located{Locate: func(offset int) source.Pos {
			if place := s.piece(offset).at(offset); place.File != nil {
				return u.Pos(place.File, place.Start)
			}
			return u.pp.StringPos(tokens, offset)
		}}.Report(faults, diags)
		for _, p := range s.Pieces {
			used[p.Place] = true
		}
		s.Function = function
		u.Signatures = append(u.Signatures, s)
	}

	library := slices.ContainsFunc(u.Entries, func(e Entry) bool { return e.Name == "" })
	for _, f := range u.Program.Funcs {
		if a := f.Attrs.Find("rootsignature"); a != nil && len(a.Args) > 0 && len(a.Args[0].Parts) > 0 {
			compiled := slices.ContainsFunc(u.Entries, func(e Entry) bool { return e.Name == f.Name })
			add(a.Args[0].Parts, f.Name, rootsig.GlobalScope, compiled || library && f.Attrs.Has("shader"))
		}
	}
	for _, v := range u.Program.Globals {
		if scope, ok := subobjectScope(v.Type.Object.String()); ok && v.Init != nil && len(v.Init.Args) > 0 && v.Init.Args[0].Kind == sema.String {
			add(v.Init.Args[0].Parts(), "", scope, library)
		}
	}
	if len(u.Entries) > 0 && !library {
		macro, function, scope := u.Config.Options.RootSignature.Define, u.Entries[0].Name, rootsig.GlobalScope
		if u.Target.Stage == target.RootSignature {
			macro, function, scope = function, "", rootsig.AnyScope
		}
		if tokens, _ := u.pp.ExpandString(macro); len(tokens) > 0 {
			add(tokens, function, scope, true)
		}
	}
	for _, m := range u.signatureMacros() {
		if used[u.joined(m.Body[:1]).Pieces[0].Place] {
			continue
		}
		mark := diags.Mark()
		tokens, ok := u.pp.ExpandString(u.Name(m.Name))
		if !diags.Rewind(mark) && ok && !strings.HasSuffix(strings.TrimSpace(u.pp.StringValue(tokens)), ",") {
			add(tokens, "", rootsig.AnyScope, false)
		}
	}
}

func subobjectScope(typeName string) (rootsig.Scope, bool) {
	switch typeName {
	case "GlobalRootSignature":
		return rootsig.GlobalScope, true
	case "LocalRootSignature":
		return rootsig.LocalScope, true
	}
	return rootsig.AnyScope, false
}

// signatureMacros returns the macros of the main file that start like a signature
// and are not part of another macro.
func (u *Unit) signatureMacros() []*preprocess.MacroDefinition {
	found := map[token.Name]*preprocess.MacroDefinition{}
	var list []*preprocess.MacroDefinition
	for i := range u.Record.Macros {
		m := &u.Record.Macros[i]
		if !m.FunctionLike && len(m.Body) > 0 && m.Body[0].Kind == token.String && u.Spelled(m.Range.Start).File == u.Main &&
			startsSignature(syntax.Unquote(u.Name(m.Body[0].Name))) && u.pp.Definition(u.Name(m.Name)) == m.Range.Start {
			found[m.Name], list = m, append(list, m)
		}
	}
	if len(list) == 0 {
		return nil
	}
	for _, m := range u.Record.Macros {
		for _, t := range m.Body {
			delete(found, t.Name)
		}
	}
	return slices.DeleteFunc(list, func(m *preprocess.MacroDefinition) bool { return found[m.Name] == nil })
}

// startsSignature reports whether s opens with a root element.
func startsSignature(s string) bool {
	name, _, opens := strings.Cut(s, "(")
	_, _, known := rootsig.Explain(strings.TrimSpace(name), 0)
	return opens && known
}
