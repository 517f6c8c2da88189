package preprocess

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
)

var (
	warnUnknownPragma = diag.Kind{Name: "unknown-pragmas", Off: true}
	warnBadDiagnostic = diag.Kind{Name: "unknown-pragmas"}
	warnIgnoredPragma = diag.Kind{Name: "ignored-pragmas"}
	warnMessage       = diag.Kind{Name: "#pragma-messages"}
	warnOnceInMain    = diag.Kind{Name: "pragma-once-outside-header"}
)

// pragma carries out a #pragma or _Pragma with the given text.
func (p *Preprocessor) pragma(pos source.Pos, text string) {
	l := lexer{src: text, names: p.names}
	tokens := p.scratch()
	defer func() { p.release(tokens) }()
	var t token.Token
	for l.next(&t); t.Kind != token.EOF; l.next(&t) {
		t.Pos = pos
		tokens = append(tokens, t)
	}
	word := func(i int) string {
		if i >= len(tokens) {
			return ""
		}
		return p.names.Spelling(tokens[i])
	}
	name := word(0)
	if p.onPragma != nil && name != "once" && name != "push_macro" && name != "pop_macro" {
		p.onPragma(pos, p.spell(tokens))
		return
	}
	switch name {
	case "once":
		if len(p.outer) == 0 {
			p.diags.Warnf(warnOnceInMain, pos, "#pragma once in main file")
		}
		p.markOnce()
	case "pack_matrix":
		p.packMatrix(pos, p.spell(p.expandList(tokens)))
	case "push_macro", "pop_macro":
		if len(tokens) < 4 || tokens[2].Kind != token.String {
			p.diags.Errorf(pos, "pragma %s requires a parenthesized string", name)
			return
		}
		p.saveMacro(name == "push_macro", p.names.Intern(syntax.Unquote(word(2))))
	case "message":
		p.diags.Warnf(warnMessage, pos, "%s", p.StringValue(p.expandList(tokens)))
	case "dxc", "clang", "GCC":
		if word(1) == "diagnostic" {
			p.diagnosticPragma(pos, word(2), word(3))
		}
	case "", "region", "endregion":
	default:
		p.diags.Warnf(warnUnknownPragma, pos, "unknown pragma ignored")
	}
}

// packMatrix passes the pragma on to the parser as a token.
func (p *Preprocessor) packMatrix(pos source.Pos, text string) {
	switch strings.ReplaceAll(text, " ", "") {
	case "pack_matrix(row_major)":
		p.push(token.Token{Pos: pos, Kind: token.PackRowMajor})
	case "pack_matrix(column_major)":
		p.push(token.Token{Pos: pos, Kind: token.PackColumnMajor})
	default:
		p.diags.Warnf(warnIgnoredPragma, pos, "expected (row_major) or (column_major) in '#pragma pack_matrix' - ignored")
	}
}

func (p *Preprocessor) saveMacro(push bool, name token.Name) {
	if p.pushed == nil {
		p.pushed = map[token.Name][]*macro{}
	}
	switch saved := p.pushed[name]; {
	case name == token.NoName || !isWordByte(p.names.Text(name)[0]):
	case push:
		p.pushed[name] = append(saved, p.macro(name))
	case len(saved) > 0:
		p.setMacro(name, saved[len(saved)-1])
		p.pushed[name] = saved[:len(saved)-1]
	}
}

func (p *Preprocessor) diagnosticPragma(pos source.Pos, action, option string) {
	var severity diag.Severity
	switch action {
	case "push":
		p.diags.Push()
		return
	case "pop":
		if !p.diags.Pop(pos) {
			p.diags.Warnf(warnBadDiagnostic, pos, "pragma diagnostic pop could not pop, no matching push")
		}
		return
	case "ignored":
		severity = diag.Ignored
	case "warning":
		severity = diag.Warning
	case "error":
		severity = diag.Error
	case "fatal":
		severity = diag.Fatal
	default:
		p.diags.Warnf(warnBadDiagnostic, pos, "pragma diagnostic expected 'error', 'warning', 'ignored', 'fatal', 'push', or 'pop'")
		return
	}
	name, ok := strings.CutPrefix(strings.TrimSuffix(option, `"`), `"-W`)
	if !ok {
		p.diags.Warnf(warnBadDiagnostic, pos, `pragma diagnostic expected option name (e.g. "-Wundef")`)
		return
	}
	p.diags.SetSeverity(pos, name, severity)
}
