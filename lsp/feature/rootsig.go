package feature

import (
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/rootsig"
)

func (d Document) completeSignature(c *completions, sig *analysis.Signature, offset int) {
	span, words := rootsig.Complete(sig.Text, offset, sig.Version, sig.Scope)
	c.typed = sig.Text[span.Start:offset]
	place := sig.Insertion(offset)
	if span.End > span.Start {
		place = sig.Place(span)
	}
	for _, w := range words {
		kind := [...]protocol.CompletionItemKind{
			rootsig.ElementRole:   protocol.CompletionItemKindFunction,
			rootsig.ParameterRole: protocol.CompletionItemKindProperty,
			rootsig.ValueRole:     protocol.CompletionItemKindEnumMember,
			rootsig.RegisterRole:  protocol.CompletionItemKindValue,
		}[w.Role]
		item := c.add(w.Name, kind, w.Doc)
		if item == nil {
			continue
		}
		insert := w.Name
		if w.Role == rootsig.ParameterRole && !strings.HasPrefix(strings.TrimSpace(sig.Text[span.End:]), "=") {
			insert += " = "
		}
		// Editors differ on what a word is inside a string, so name the text to replace.
		if r := d.File.Range(place.Span); place.File == d.File && place.End > place.Start && r.Start.Line == r.End.Line {
			item.TextEdit = protocol.TextEdit{Range: r, NewText: insert}
		} else {
			item.InsertText = &insert
		}
	}
}

func elementHelp(sig *analysis.Signature, offset int) *protocol.SignatureHelp {
	element, ok := rootsig.FormAt(sig.Text, offset, sig.Version)
	if !ok {
		return nil
	}
	f := form{prefix: element.Name, doc: element.Doc}
	for _, p := range element.Params {
		f.params = append(f.params, p.Name)
	}
	h := help([]form{f}, 0, element.Active)
	for i, p := range element.Params {
		h.Signatures[0].Parameters[i].Documentation = p.Doc
	}
	return h
}

func (d Document) hoverSignature(m *markdown, sig *analysis.Signature, offset int) {
	_, word, explained := rootsig.Explain(sig.Text, offset)
	e := sig.Parsed.ElementAt(offset)
	switch {
	case explained && (e == nil || word.Role != rootsig.ElementRole):
		m.code(word.Name)
		m.plain(word.Doc)
	case e != nil:
		m.code(e.String())
		if explained {
			m.plain(word.Doc)
		}
		if settings := e.Settings(sig.Version); len(settings) > 0 {
			m.plain("In effect: " + strings.Join(settings, ", "))
		}
	}
	if e == nil || e.Kind == rootsig.RootFlags {
		m.plain(totalText(sig.Parsed))
		return
	}
	where := parameterText(sig.Parsed, e)
	m.plain(strings.ToUpper(where[:1]) + where[1:] + ". " + totalText(sig.Parsed))
	var names []string
	for _, r := range d.covered(sig, e) {
		names = append(names, r.Name+" : "+d.bindingText(&r))
	}
	if len(names) > 0 {
		m.plain("Binds:")
		m.code(strings.Join(names, "\n"))
	}
}

// hoverSignatureMacro adds the cost of the signature that a macro starts, if it starts one.
func (d Document) hoverSignatureMacro(m *markdown, e *analysis.Entity) {
	if len(e.Macro.Body) == 0 {
		return
	}
	first := d.Spelled(e.Macro.Body[0].Pos)
	for _, sig := range d.Signatures {
		if p := sig.Pieces[0]; p.File == first.File && p.Start == first.Start {
			m.plain(totalText(sig.Parsed))
			return
		}
	}
}

func parameterText(sig *rootsig.Signature, e *rootsig.Element) string {
	root, index := sig.Parameter(e)
	switch {
	case root == nil:
		return "not a root parameter, so it costs nothing"
	case root.Cost() == 1:
		return fmt.Sprintf("root parameter %d, which costs 1 DWORD", index)
	}
	return fmt.Sprintf("root parameter %d, which costs %d DWORDs", index, root.Cost())
}

func totalText(sig *rootsig.Signature) string {
	if sig.Flags()&rootsig.Local != 0 {
		return fmt.Sprintf("The signature takes %d DWORDs; a local one is not held to %d.", sig.Cost(), rootsig.Budget)
	}
	return fmt.Sprintf("The signature takes %d of %d DWORDs.", sig.Cost(), rootsig.Budget)
}

// covered returns the resources that an element binds.
func (d Document) covered(sig *analysis.Signature, e *rootsig.Element) []analysis.Resource {
	return slices.DeleteFunc(d.Resources(), func(r analysis.Resource) bool {
		return !slices.ContainsFunc(r.Bindings(sig.Function), e.Covers)
	})
}

// binder is an element that binds a resource.
type binder struct {
	signature *analysis.Signature
	element   *rootsig.Element
	place     analysis.Place
}

// binders returns the elements that bind a resource, in all the unit's signatures.
func (d Document) binders(r *analysis.Resource) []binder {
	var list []binder
	for _, sig := range d.Signatures {
		bindings := r.Bindings(sig.Function)
		for e := range sig.Parsed.Bindings {
			if !slices.ContainsFunc(bindings, e.Covers) {
				continue
			}
			if place := sig.Place(e.Span); place.File != nil && !slices.ContainsFunc(list, func(b binder) bool { return b.place == place }) {
				list = append(list, binder{sig, e, place})
			}
		}
	}
	return list
}

// coveredAt returns the resources that the element at an offset of the file binds,
// and whether the offset is in a signature. A macro may be part of several signatures.
func (d Document) coveredAt(offset int) (list []analysis.Resource, inSignature bool) {
	if sig, _ := d.SignatureAt(d.File, offset); sig == nil {
		return nil, false
	}
	for _, sig := range d.SignaturesIn(d.File) {
		if at, ok := sig.Offset(d.File, offset); ok && sig.Parsed.ElementAt(at) != nil {
			list = append(list, d.covered(sig, sig.Parsed.ElementAt(at))...)
		}
	}
	return list, true
}
