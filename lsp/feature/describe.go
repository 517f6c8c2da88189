package feature

import (
	"slices"
	"strconv"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// class is a kind of entity, as each part of the protocol names it.
type class struct {
	completion protocol.CompletionItemKind
	token      tokenType
}

func classOf(e *analysis.Entity) class {
	s := e.Symbol
	switch {
	case e.Macro != nil:
		return class{protocol.CompletionItemKindConstant, macroToken}
	case e.Buffer != nil:
		return class{protocol.CompletionItemKindStruct, structToken}
	case s == nil && e.Builtin.IsMethod(), s != nil && s.Func() != nil && s.Func().Owner != nil:
		return class{protocol.CompletionItemKindMethod, methodToken}
	case s == nil || s.Kind&(sema.FuncSymbol|sema.FuncTemplateSymbol) != 0:
		return class{protocol.CompletionItemKindFunction, functionToken}
	case s.Kind == sema.FieldSymbol:
		return class{protocol.CompletionItemKindField, propertyToken}
	case s.Kind == sema.ConstantSymbol:
		return class{protocol.CompletionItemKindEnumMember, enumMemberToken}
	case s.Kind == sema.NamespaceSymbol:
		return class{protocol.CompletionItemKindModule, namespaceToken}
	case s.Kind == sema.TagSymbol && s.Type.Kind == types.KindEnum:
		return class{protocol.CompletionItemKindEnum, enumToken}
	case s.Kind == sema.TagSymbol:
		return class{protocol.CompletionItemKindStruct, structToken}
	case s.Kind&(sema.TypeSymbol|sema.TypeTemplateSymbol) != 0:
		return class{protocol.CompletionItemKindClass, typeToken}
	case s.Var() != nil && s.Var().Storage == sema.Param:
		return class{protocol.CompletionItemKindVariable, parameterToken}
	}
	return class{protocol.CompletionItemKindVariable, variableToken}
}

// form is one way to call something.
type form struct {
	prefix string // up to the parenthesis
	params []string
	suffix string
	doc    string
}

func (f form) String() string { return f.prefix + "(" + strings.Join(f.params, ", ") + ")" + f.suffix }

// forms returns the ways to call e, if there are any.
func (d Document) forms(e *analysis.Entity) []form {
	switch {
	case e.Builtin != builtin.None:
		var list []form
		for _, p := range builtin.Prototypes(e.Builtin, e.Object) {
			f := form{prefix: p.Result + " " + e.Name, doc: e.Builtin.Function().Doc}
			for _, param := range p.Params {
				label := param.Type + " " + param.Name
				if param.Optional {
					label = "[" + label + "]"
				}
				f.params = append(f.params, label)
			}
			list = append(list, f)
		}
		return list
	case e.Macro != nil && e.Macro.FunctionLike:
		f := form{prefix: e.Name}
		for _, name := range e.Macro.Params {
			f.params = append(f.params, d.Name(name))
		}
		return []form{f}
	case e.Symbol == nil:
		return nil
	}
	if f := e.Symbol.Func(); f != nil && !f.Result.IsError() && !slices.ContainsFunc(f.Params, func(p *sema.Var) bool { return p.Type.IsError() }) {
		checked := form{prefix: f.Result.String() + " " + f.FullName(), suffix: semanticText(f.Annotations)}
		for _, p := range f.Params {
			checked.params = append(checked.params, d.variable(p))
		}
		return []form{checked}
	}
	if f, ok := e.Symbol.Decl().(*syntax.Func); ok {
		written := form{prefix: d.written(d.Tree.Span(f.Result)) + " " + e.Name}
		for _, p := range f.Params {
			written.params = append(written.params, strings.TrimSpace(p.Mods.String()+" "+d.written(d.Tree.Span(p))))
		}
		return []form{written}
	}
	return nil
}

// written returns the source between two positions, on one line.
func (d Document) written(start, end source.Pos) string {
	return strings.Join(strings.Fields(clip(d.Between(start, end).Text())), " ")
}

// declaration returns e as HLSL would declare it. Of several forms it gives the first.
func (d Document) declaration(e *analysis.Entity) string {
	switch {
	case e.Macro != nil:
		written, _, _ := strings.Cut(d.Sources.TextAt(e.Pos), "\n")
		if place := d.Between(e.Macro.Range.Start, e.Macro.Range.End); place.End > place.Start {
			written = place.Text()
		}
		return "#define " + strings.ReplaceAll(written, "\r", "")
	case e.Buffer != nil && e.Buffer.Texture:
		return "tbuffer " + e.Name
	case e.Buffer != nil:
		return "cbuffer " + e.Name
	}
	if forms := d.forms(e); len(forms) > 0 {
		return forms[0].String()
	}
	s := e.Symbol
	switch {
	case s == nil:
	case s.Var() != nil:
		return d.variable(s.Var())
	case s.Field() != nil:
		return d.declarator(s.Type, e.Name, s.Pos) + semanticText(s.Field().Annotations)
	case s.Kind == sema.NamespaceSymbol:
		return "namespace " + e.Name
	case s.Kind&(sema.TypeTemplateSymbol|sema.VarTemplateSymbol) != 0:
		return "template " + e.Name
	case s.Type == nil || s.Type.IsError():
	case s.Kind == sema.ConstantSymbol:
		return s.Type.String() + " " + e.Name + " = " + valueText(s.Value(), s.Type.Scalar)
	case s.Kind == sema.TagSymbol && s.Type.IsStruct():
		return [...]string{"struct ", "class ", "interface "}[s.Type.Struct.Keyword] + s.Type.String()
	case s.Kind == sema.TagSymbol:
		return "enum " + s.Type.String()
	case s.Type.String() != e.Name:
		return "typedef " + d.declarator(s.Type, e.Name, s.Pos)
	}
	return e.Name
}

// declarator returns a type and a name, with array bounds after the name. A type
// that is unknown, as in a template, is the word before the name.
func (d Document) declarator(t *types.Type, name string, pos source.Pos) string {
	if place := d.Spelled(pos); t.Innermost().IsError() && place.File != nil {
		return trail{place.File, place.File.CodeBefore(place.Start)}.text() + " " + name
	}
	inner := t.Innermost().String()
	return strings.TrimSpace(inner+" "+name) + strings.TrimPrefix(t.String(), inner)
}

func (d Document) variable(v *sema.Var) string {
	var b strings.Builder
	for _, m := range [...]struct {
		set, unless types.Modifiers
		word        string
	}{
		{types.Static, 0, "static "}, {types.GroupShared, 0, "groupshared "}, {types.Precise, 0, "precise "},
		{types.In | types.Out, 0, "inout "}, {types.Out, types.In, "out "}, {types.ReadOnly, 0, "const "},
	} {
		if v.Modifiers&(m.set|m.unless) == m.set {
			b.WriteString(m.word)
		}
	}
	b.WriteString(d.declarator(v.Type, v.Name, v.Pos) + semanticText(v.Annotations))
	// The initialisers of automatic variables do not outlive the check of their function.
	if v.Init != nil && v.Storage != sema.Local && v.Type.IsScalar() && (v.Modifiers&types.ReadOnly != 0 || v.Storage == sema.Param) {
		if leaves, ok := sema.Eval(v.Init); ok && len(leaves) == 1 {
			b.WriteString(" = " + valueText(leaves[0], v.Type.Scalar))
		}
	}
	return b.String()
}

func semanticText(a *types.Annotations) string {
	if a == nil || a.Semantic.Name == "" {
		return ""
	}
	return " : " + a.Semantic.Name
}

func valueText(v constant.Value, s types.Scalar) string {
	switch {
	case s == types.Bool:
		return strconv.FormatBool(v.Bool())
	case s == types.Double:
		return strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case s.IsFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, 32)
	case s.IsUnsigned():
		return strconv.FormatUint(v.Uint(), 10)
	}
	return strconv.FormatInt(v.Int(), 10)
}

// documentation returns the description of a built-in function, or else the
// comment that belongs to a declaration.
func (d Document) documentation(e *analysis.Entity) string {
	if e.Builtin != builtin.None {
		f := e.Builtin.Function()
		if f.Model != 0 {
			return f.Doc + " Needs Shader Model " + f.Model.String() + "."
		}
		return f.Doc
	}
	place, _ := d.Named(e.Pos, e.Name)
	if place.File == nil {
		return ""
	}
	// A parameter that shares its function's line does not share its comment.
	if line := place.File.Line(place.File.LineOf(place.Start)); strings.Contains(place.File.Content[line.Start:place.Start], "(") && classOf(e).token == parameterToken {
		return ""
	}
	var lines []string
	for _, c := range commentsOf(place) {
		for line := range strings.Lines(strings.TrimSuffix(clip(place.File.Slice(c.Span)), "*/")) {
			if line = strings.TrimSpace(strings.TrimLeft(strings.TrimLeft(strings.TrimSpace(line), "/*!"), "<")); strings.Trim(line, "-=*/") != "" {
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// commentsOf returns the comments just above a declaration and its attributes, or
// else the one that ends its line.
func commentsOf(name analysis.Place) []text.Lexeme {
	f := name.File
	lineOf := f.LineOf(name.Start)
	line := lineOf
	for ; line > 0; line-- {
		above := strings.TrimSpace(f.Slice(f.Line(line - 1)))
		isAttribute := strings.HasPrefix(above, "[") && strings.HasSuffix(above, "]")
		isTemplate := strings.HasPrefix(above, "template") && strings.HasSuffix(above, ">")
		if !isAttribute && !isTemplate {
			break
		}
	}
	before := f.Before(f.Line(line).Start)
	first := len(before)
	for ; first > 0; first-- {
		c := before[first-1]
		if c.Kind != text.Comment || f.LineOf(c.End) < line-1 || c.Start != f.Line(f.LineOf(c.Start)).Start+len(f.Indent(c.Start)) {
			break
		}
		line = f.LineOf(c.Start)
	}
	if first < len(before) {
		return before[first:]
	}
	if upTo := f.Before(f.Line(lineOf).End); len(upTo) > 0 && upTo[len(upTo)-1].Kind == text.Comment && upTo[len(upTo)-1].Start > name.Start {
		return upTo[len(upTo)-1:]
	}
	return nil
}
