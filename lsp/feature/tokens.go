package feature

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// tokenType is an index in the legend.
type tokenType uint32

const (
	namespaceToken tokenType = iota
	typeToken
	structToken
	enumToken
	enumMemberToken
	parameterToken
	variableToken
	propertyToken
	functionToken
	methodToken
	macroToken
	numberToken
)

const (
	declarationModifier uint32 = 1 << iota
	readOnlyModifier
	builtinModifier
)

// Legend names the types and the modifiers of semantic tokens.
func Legend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes: []string{
			"namespace", "type", "struct", "enum", "enumMember", "parameter", "variable", "property", "function", "method", "macro", "number",
		},
		TokenModifiers: []string{"declaration", "readonly", "defaultLibrary"},
	}
}

// SemanticTokens colours the names in the file and the words in its root signatures.
func (d Document) SemanticTokens() *protocol.SemanticTokens {
	type colour struct {
		text.Span
		typ       tokenType
		modifiers uint32
	}
	var list []colour
	for _, o := range d.Occurrences(d.File) {
		// Built-in types are left to the grammar, which colours them as keywords.
		if typ := classOf(o.Entity).token; typ != typeToken || o.Pos.IsValid() {
			list = append(list, colour{o.Span, typ, modifiersOf(o)})
		}
	}
	roles := [...]tokenType{
		rootsig.ElementRole: functionToken, rootsig.ParameterRole: parameterToken, rootsig.ValueRole: enumMemberToken,
		rootsig.RegisterRole: variableToken, rootsig.NumberRole: numberToken,
	}
	for _, sig := range d.SignaturesIn(d.File) {
		for span, role := range rootsig.Words(sig.Text) {
			if place := sig.Place(span); place.File == d.File && place.End-place.Start == span.End-span.Start {
				list = append(list, colour{place.Span, roles[role], 0})
			}
		}
	}
	slices.SortStableFunc(list, func(a, b colour) int { return a.Start - b.Start })

	data := make([]uint32, 0, 5*len(list))
	var last text.Span
	line := 0
	for _, c := range list {
		if c.Start < last.End {
			continue
		}
		// Columns are counted from the last token, so a long line is read once.
		lines, columns := d.File.LineOf(c.Start)-line, text.Width(d.File.Content[last.Start:c.Start])
		if lines > 0 || len(data) == 0 {
			columns = d.File.Position(c.Start).Character
		}
		data = append(data, uint32(lines), columns, text.Width(d.File.Slice(c.Span)), uint32(c.typ), c.modifiers)
		last, line = c.Span, line+lines
	}
	return &protocol.SemanticTokens{Data: data}
}

func modifiersOf(o analysis.Occurrence) (set uint32) {
	if o.Declares {
		set |= declarationModifier
	}
	if !o.Pos.IsValid() {
		set |= builtinModifier
	}
	if o.Symbol != nil {
		if v := o.Symbol.Var(); v != nil && (v.Modifiers&types.ReadOnly != 0 || v.Storage == sema.Uniform && !v.Type.HasObject()) {
			set |= readOnlyModifier
		}
	}
	return set
}
