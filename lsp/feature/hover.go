package feature

import (
	"fmt"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
)

// Hover describes what is at an offset, or returns nil.
func (d Document) Hover(offset int) *protocol.Hover {
	var m markdown
	span := d.File.WordAt(offset)
	if sig, at := d.SignatureAt(d.File, offset); sig != nil {
		d.hoverSignature(&m, sig, at)
	} else if o := d.OccurrenceAt(d.File, offset); o != nil {
		d.hoverEntity(&m, o.Entity)
	} else if included := d.includeAt(offset); included.target != nil {
		m.plain(included.target.Path)
		span = included.Span
	} else if span.End > span.Start {
		d.hoverWord(&m, span)
	}
	if len(m.parts) == 0 {
		return nil
	}
	return &protocol.Hover{Contents: m.content(), Range: new(d.File.Range(span))}
}

func (d Document) hoverEntity(m *markdown, e *analysis.Entity) {
	lines := []string{d.declaration(e)}
	if e.Builtin != builtin.None {
		lines = nil
		for _, f := range d.forms(e) {
			lines = append(lines, f.String())
		}
	}
	m.code(strings.Join(lines, "\n"))
	m.plain(d.documentation(e))
	if e.Macro != nil {
		d.hoverSignatureMacro(m, e)
	} else if e.Pos.IsValid() {
		d.hoverLayout(m, e)
		d.hoverBinding(m, e.Pos)
	}
	for _, entry := range d.Entries {
		if entry.Name == e.Name && classOf(e).token == functionToken {
			m.plain("Entry point, checked as " + entry.Profile + ".")
		}
	}
}

func (d Document) hoverLayout(m *markdown, e *analysis.Entity) {
	if e.Symbol != nil && e.Symbol.Kind&(sema.TagSymbol|sema.FieldSymbol) != 0 {
		d.Speculate(e.Pos)
	}
	var lines []string
	for _, p := range d.Placements(e.Pos) {
		line := fmt.Sprintf("%s: offset %d%s, size %d", d.bufferKind(p), p.Offset, packOffset(p), p.Size)
		if p.BitWidth > 0 {
			line += fmt.Sprintf(", bits %d to %d", p.BitOffset, p.BitOffset+p.BitWidth-1)
		}
		lines = append(lines, fmt.Sprintf("%s, padding %d", line, p.Padding))
	}
	if e.Buffer != nil || e.Symbol.Kind == sema.TagSymbol {
		for _, p := range d.Sizes(e.Pos) {
			lines = append(lines, fmt.Sprintf("%s: size %d, padding %d", d.bufferKind(p), p.Size, p.Padding))
		}
	}
	m.plain(strings.Join(lines, "\n"))
}

func (d Document) hoverBinding(m *markdown, pos source.Pos) {
	for _, r := range d.Resources() {
		if r.Pos != pos {
			continue
		}
		if binding := d.bindingText(&r); binding != "" {
			m.plain("Binding: " + binding)
		}
		var lines []string
		for _, b := range d.binders(&r) {
			lines = append(lines, "Bound by "+b.element.String()+", "+parameterText(b.signature.Parsed, b.element))
		}
		m.plain(strings.Join(lines, "\n"))
	}
}

// hoverWord describes a word that names no entity: an attribute, a semantic or a swizzle.
func (d Document) hoverWord(m *markdown, span text.Span) {
	word, t := d.File.Slice(span), d.trail(span.Start)
	if at := d.trail(span.End).last(); at.Span != span {
		return // in a comment or a string
	}
	switch {
	case inAttribute(t):
		if a, ok := attributeNamed(word); ok {
			m.code("[" + strings.TrimSuffix(a.form().String(), "()") + "]")
			m.plain(a.doc)
		}
	case inSemantic(t):
		if value, _ := abi.SystemValueNamed(strings.TrimRight(word, "0123456789")); value != abi.Arbitrary && int(value) < len(systemValueDocs) {
			m.code(value.String())
			m.plain(systemValueDocs[value])
		}
	case t.text() == ".":
		pos := d.Pos(d.File, span.Start)
		d.inspectAround(pos, func(n syntax.Node) {
			if member, ok := n.(*syntax.Member); ok && member.Pos() == pos && len(m.parts) == 0 {
				if typ := d.Program.Index.Types[member]; typ != nil && !typ.IsError() {
					m.code(typ.String() + " " + word)
				}
			}
		})
	}
}
