package feature

import (
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/lsp/analysis"
)

const diagnosticSource = "hlslc"

// Diagnostic returns a diagnostic in the protocol's terms.
func Diagnostic(d analysis.Diagnostic) protocol.Diagnostic {
	severity := protocol.DiagnosticSeverityError
	switch d.Severity {
	case diag.Warning:
		severity = protocol.DiagnosticSeverityWarning
	case diag.Note:
		severity = protocol.DiagnosticSeverityInformation
	}
	out := protocol.Diagnostic{Range: d.File.Range(d.Span), Severity: &severity, Source: new(diagnosticSource), Message: d.Message}
	if d.Name != "" {
		out.Code = &protocol.IntegerOrString{Value: d.Name}
	}
	for _, n := range d.Notes {
		out.RelatedInformation = append(out.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: Location(n.Place), Message: n.Message})
	}
	return out
}

// InactiveRegions returns a hint, which editors show by dimming, for each part of
// the file that the preprocessor skips.
func (d Document) InactiveRegions() []protocol.Diagnostic {
	var list []protocol.Diagnostic
	for _, span := range d.Inactive(d.File) {
		if span.End = span.Start + len(strings.TrimRight(d.File.Slice(span), " \t\r\n")); span.End > span.Start {
			list = append(list, protocol.Diagnostic{
				Range: d.File.Range(span), Severity: new(protocol.DiagnosticSeverityHint), Source: new(diagnosticSource),
				Message: "inactive code", Tags: []protocol.DiagnosticTag{protocol.DiagnosticTagUnnecessary},
			})
		}
	}
	return list
}
