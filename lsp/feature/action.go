package feature

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
)

// CodeActions returns the edits that are on offer for a span. A fix is offered at
// its diagnostic, and anywhere in the root signature that it changes.
func (d Document) CodeActions(span text.Span) []protocol.CodeAction {
	actions := []protocol.CodeAction{}
	var offered []analysis.Fix
	add := func(fix analysis.Fix, kind protocol.CodeActionKind, cures ...protocol.Diagnostic) {
		if slices.Contains(offered, fix) {
			return
		}
		offered = append(offered, fix)
		actions = append(actions, protocol.CodeAction{
			Title: fix.Title, Kind: &kind, Diagnostics: cures, Edit: workspaceEdit(fix.With, fix.Place),
		})
	}
	sig, _ := d.SignatureAt(d.File, span.Start)
	for _, diagnostic := range d.Diagnostics() {
		here := diagnostic.File == d.File && diagnostic.Start <= span.End && span.Start <= diagnostic.End
		for _, fix := range diagnostic.Fixes {
			inSignature := false
			if sig != nil {
				_, inSignature = sig.Offset(fix.File, fix.Start)
			}
			if here || inSignature {
				add(fix, protocol.CodeActionKindQuickFix, Diagnostic(diagnostic))
			}
		}
	}
	if fix, ok := d.formatSignature(span.Start); ok {
		add(fix, protocol.CodeActionKindRefactorRewrite)
	}
	if fix, ok := d.writeSignature(span.Start); ok {
		add(fix, protocol.CodeActionKindRefactorRewrite)
	}
	return actions
}

// workspaceEdit puts one text in each of the places.
func workspaceEdit(with string, places ...analysis.Place) *protocol.WorkspaceEdit {
	changes := map[protocol.DocumentUri][]protocol.TextEdit{}
	for _, p := range places {
		changes[p.File.URI] = append(changes[p.File.URI], protocol.TextEdit{Range: p.File.Range(p.Span), NewText: with})
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}
