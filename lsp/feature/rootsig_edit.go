package feature

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/rootsig"
)

// literals spells a signature as a string literal for each root element.
func literals(sig *rootsig.Signature, separator string) string {
	return `"` + strings.ReplaceAll(sig.String(), ",\n", `, "`+separator+`"`) + `"`
}

// formatSignature returns the edit that puts the signature at an offset in its
// canonical form. It refuses where that would lose a comment, a macro or a fault.
func (d Document) formatSignature(offset int) (analysis.Fix, bool) {
	sig, _ := d.SignatureAt(d.File, offset)
	if sig == nil || !sig.Valid || len(sig.Parsed.Elements) == 0 || strings.HasSuffix(strings.TrimSpace(sig.Text), ",") {
		return analysis.Fix{}, false
	}
	whole := sig.Pieces[0].Place
	for i, p := range sig.Pieces {
		if p.File != d.File || !p.Quoted || i > 0 && (p.Start < whole.End || strings.Trim(d.File.Content[whole.End:p.Start], " \t\r\n\\") != "") {
			return analysis.Fix{}, false
		}
		whole.End = p.End
	}

	// The literals line up under the first.
	line := d.File.Line(d.File.LineOf(whole.Start))
	indent := d.File.Indent(whole.Start)
	separator := d.File.LineEnd() + indent + strings.Repeat(" ", int(text.Width(d.File.Content[line.Start+len(indent):whole.Start])))
	if d.trail(whole.Start + 1).last().Directive {
		separator = ` \` + separator
	}
	written, _ := rootsig.Parse(sig.Text, sig.Version, rootsig.AnyScope) // without the flag that a local scope implies
	formatted := literals(written, separator)
	return analysis.Fix{Title: "Format the root signature", Place: whole, With: formatted}, formatted != whole.Text()
}

// writeSignature returns the edit that gives a signature to the entry point whose
// heading holds an offset, if it has none.
func (d Document) writeSignature(offset int) (analysis.Fix, bool) {
	build := d.Built()
	for _, decl := range d.Tree.Decls {
		f, ok := decl.(*syntax.Func)
		if build == nil || !ok || f.Body == nil || f.Pos().InMacro() {
			continue
		}
		name := d.Name(f.Name)
		usage, heading := build.Usages[name], d.Between(d.Sources.Site(d.Tree.Start(f)), d.Sources.Site(f.Body.Pos()))
		if usage == nil || heading.File != d.File || d.SignatureOf(name) != nil {
			continue
		}
		// Go back over the modifiers and the attributes.
		for t := d.trail(heading.Start); !t.last().Directive && (t.text() == "]" || t.last().Kind == text.Word); t = t.back() {
			if t.text() == "]" {
				t = t.opening("[", "]")
			}
			heading.Start = t.last().Start
		}
		if !heading.Touches(offset) {
			continue
		}
		const opening = "[RootSignature("
		newline := d.File.LineEnd() + d.File.Indent(heading.Start)
		sig := literals(rootsig.Suggest(*usage, d.RootSignatureVersion()), newline+strings.Repeat(" ", len(opening)))
		heading.End = heading.Start
		return analysis.Fix{Title: "Write a root signature for '" + name + "'", Place: heading, With: opening + sig + ")]" + newline}, true
	}
	return analysis.Fix{}, false
}
