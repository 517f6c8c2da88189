package feature

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/text"
)

// SignatureHelp describes the call, the attribute or the root signature element
// whose parentheses hold an offset, or returns nil.
func (d Document) SignatureHelp(offset int) *protocol.SignatureHelp {
	if sig, at := d.SignatureAt(d.File, offset); sig != nil {
		return elementHelp(sig, at)
	}
	callee, argument := calleeOf(d.trail(offset))
	name := callee.last()
	if name.Kind != text.Word {
		return nil
	}
	if a, ok := attributeNamed(callee.text()); ok && inAttribute(callee.back()) {
		return help([]form{a.form()}, 0, argument)
	}
	var forms []form
	chosen, used := -1, d.OccurrenceAt(d.File, name.Start)
	for _, e := range d.candidates(name.Start, func(s string) bool { return s == callee.text() }) {
		for _, f := range d.forms(e) {
			if used != nil && e.Pos.IsValid() && e.Pos == used.Pos && len(f.params) > argument {
				chosen = len(forms)
			}
			if f.doc == "" {
				f.doc = d.documentation(e)
			}
			forms = append(forms, f)
		}
	}
	if len(forms) == 0 || used != nil && used.Declares {
		return nil
	}
	if chosen < 0 {
		chosen = max(0, slices.IndexFunc(forms, func(f form) bool { return len(f.params) > argument }))
	}
	return help(forms, chosen, argument)
}

// calleeOf returns the trail up to what the innermost open parenthesis calls, and
// the number of arguments that are complete. The trail is empty if none is open.
func calleeOf(t trail) (callee trail, argument int) {
	for ; ; t = t.back() {
		switch t.text() {
		case ")":
			t = t.opening("(", ")")
		case "]":
			t = t.opening("[", "]")
		case ",":
			argument++
		case "", ";", "{", "}":
			return trail{}, 0
		case "(":
			if t.back().text() == ">" {
				return t.back().opening("<", ">").back(), argument
			}
			if t.back().last().Kind == text.Word {
				return t.back(), argument
			}
			argument = 0
		}
	}
}

func help(forms []form, chosen, argument int) *protocol.SignatureHelp {
	h := &protocol.SignatureHelp{ActiveSignature: new(uint32(chosen)), ActiveParameter: new(uint32(argument))}
	for _, f := range forms {
		info := protocol.SignatureInformation{Label: f.String(), Documentation: f.doc}
		at := text.Width(f.prefix + "(")
		for _, p := range f.params {
			info.Parameters = append(info.Parameters, protocol.ParameterInformation{Label: [2]uint32{at, at + text.Width(p)}})
			at += text.Width(p + ", ")
		}
		h.Signatures = append(h.Signatures, info)
	}
	return h
}
