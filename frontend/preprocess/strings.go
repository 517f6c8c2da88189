package preprocess

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
)

// Definition returns where the named macro is now defined, or NoPos.
func (p *Preprocessor) Definition(macro string) source.Pos {
	if m := p.macro(p.names.Lookup(macro)); m != nil {
		return m.def.Start
	}
	return source.NoPos
}

// ExpandString expands the named macro, after the last token has been read. It
// reports whether the macro is defined and yields only string literals.
func (p *Preprocessor) ExpandString(macro string) (parts []token.Token, ok bool) {
	pos := p.Definition(macro)
	if !pos.IsValid() {
		return nil, false
	}
	parts = p.expandList([]token.Token{{Pos: pos, Name: p.names.Lookup(macro), Kind: token.Ident, Len: uint16(len(macro))}})
	return parts, !slices.ContainsFunc(parts, func(t token.Token) bool { return t.Kind != token.String })
}

// StringValue joins the values of the string literals among parts.
func (p *Preprocessor) StringValue(parts []token.Token) string {
	var value strings.Builder
	for _, t := range parts {
		if t.Kind == token.String {
			value.WriteString(syntax.Unquote(p.names.Text(t.Name)))
		}
	}
	return value.String()
}

// StringPos returns where the byte at an offset of StringValue(parts) is
// written, through escapes, line splices and the # operator. The offset of the
// value's end gives the last closing quote.
func (p *Preprocessor) StringPos(parts []token.Token, offset int) source.Pos {
	for i, t := range parts {
		text := p.names.Text(t.Name)
		text = text[:len(text)-1]
		at, left := 1, offset
		for ; left > 0 && at < len(text); left-- {
			_, size := syntax.Unescape(text[at:])
			at += size
		}
		if at == len(text) && i < len(parts)-1 {
			offset = left
			continue
		}
		if operand := p.stringised[t.Pos]; len(operand) > 0 {
			return p.operandPos(operand, offset)
		}
		return p.bytePos(t, at)
	}
	return source.NoPos
}

// operandPos returns the position of the byte at an offset of spell(tokens).
func (p *Preprocessor) operandPos(tokens []token.Token, offset int) source.Pos {
	for i, t := range tokens {
		if i > 0 && t.Flags&token.SpaceBefore != 0 {
			if offset--; offset < 0 {
				return tokens[i-1].End()
			}
		}
		size := len(p.names.Spelling(t))
		if offset < size {
			return p.bytePos(t, offset)
		}
		offset -= size
	}
	return tokens[len(tokens)-1].End()
}

// bytePos returns the position of the nth byte of a token's text. A token that
// is not written anywhere, such as a pasted one, has one position for all.
func (p *Preprocessor) bytePos(t token.Token, n int) source.Pos {
	text, src := p.names.Spelling(t), p.sources.TextAt(t.Pos)
	at := 0
	for i := 0; at < len(src) && src[at] == text[i]; i++ {
		if i == n {
			return t.Pos + source.Pos(at)
		}
		at = skipSplices(src, at+1)
	}
	return t.Pos
}
