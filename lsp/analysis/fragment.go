package analysis

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/rootsig"
)

// SignaturesIn returns the root signatures that are written in a file, in part or
// in whole. Those that the compiler found come first. The rest are found by their
// looks, since a string that is being typed may not reach the parser.
func (u *Unit) SignaturesIn(f *files.File) []*Signature {
	var list []*Signature
	known := map[int]bool{}
	for _, s := range u.Signatures {
		// A signature that goes on in an unclosed literal was found only in part.
		if last := s.Pieces[len(s.Pieces)-1]; last.File == f && unclosedAfter(last.Place) {
			continue
		}
		if slices.ContainsFunc(s.Pieces, func(p Piece) bool { return p.File == f }) {
			list = append(list, s)
		}
		for _, p := range s.Pieces {
			known[p.Start] = known[p.Start] || p.File == f
		}
	}
	code := f.Code()
	for i := 0; i < len(code); i++ {
		if !isLiteral(f, code[i]) {
			continue
		}
		first, unknown := i, false
		s := new(Signature)
		var value strings.Builder
		for ; i < len(code) && isLiteral(f, code[i]) && (i == first || sameContext(code[i-1], code[i])); i++ {
			s.addLiteral(&value, f, code[i].Start)
			unknown = unknown || !known[code[i].Start]
		}
		i--
		s.Text = value.String()
		if scope, ok := introducesSignature(f, code[:first]); unknown && (ok || startsSignature(strings.TrimLeft(s.Text, ", "))) {
			u.parse(s, scope)
			list = append(list, s)
		}
	}
	return list
}

// SignatureAt returns the signature that an offset of a file is inside, and the
// offset in its text, or nil.
func (u *Unit) SignatureAt(f *files.File, offset int) (*Signature, int) {
	if before := f.Before(offset + 1); len(before) == 0 || before[len(before)-1].Kind != text.String && !before[len(before)-1].Directive {
		return nil, 0
	}
	for _, s := range u.SignaturesIn(f) {
		if at, ok := s.Offset(f, offset); ok {
			return s, at
		}
	}
	return nil, 0
}

func isLiteral(f *files.File, l text.Lexeme) bool { return f.Content[l.Start] == '"' }

// sameContext reports whether two neighbours are in one directive, or both in none.
func sameContext(a, b text.Lexeme) bool {
	return a.Directive == b.Directive && (!b.Directive || !b.LineStart)
}

func unclosedAfter(p Place) bool {
	code := p.File.Code()
	i := len(p.File.CodeBefore(p.End))
	for ; i > 0 && i < len(code) && isLiteral(p.File, code[i]) && sameContext(code[i-1], code[i]); i++ {
		if literal := p.File.Slice(code[i].Span); len(literal) == 1 || !strings.HasSuffix(literal, `"`) {
			return true
		}
	}
	return false
}

func insideString(p Place) bool {
	before := p.File.Before(p.Start)
	return len(before) > 0 && before[len(before)-1].Kind == text.String && p.Start < before[len(before)-1].End
}

// introducesSignature reports whether a root signature follows the lexemes: as an
// attribute, as a subobject, or as a macro whose name says so.
func introducesSignature(f *files.File, before []text.Lexeme) (rootsig.Scope, bool) {
	back := func(n int) string {
		if n > len(before) {
			return ""
		}
		return f.Slice(before[len(before)-n].Span)
	}
	switch name := back(1); {
	case name == "(" && strings.EqualFold(back(2), "RootSignature"):
		return rootsig.GlobalScope, true
	case name == "{" && back(2) == "=":
		return subobjectScope(back(4))
	case back(2) == "define":
		plain := strings.ToLower(strings.ReplaceAll(name, "_", ""))
		return rootsig.AnyScope, strings.Contains(plain, "rootsig") || strings.HasPrefix(name, "RS_") ||
			strings.HasSuffix(strings.TrimRight(name, "0123456789"), "RS") && (len(name) < 4 || strings.ToUpper(name) != name || strings.Contains(name, "_RS"))
	}
	return rootsig.AnyScope, false
}
