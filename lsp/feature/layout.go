package feature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema/layout"
)

// InlayHint is a label within the text. The protocol has it from version 3.17.
type InlayHint struct {
	Position    protocol.Position `json:"position"`
	Label       string            `json:"label"`
	PaddingLeft bool              `json:"paddingLeft"`
}

// InlayHints returns, within a span, the offsets of the members of buffers and the
// bindings that the compiler chose.
func (d Document) InlayHints(within text.Span) []InlayHint {
	hints := []InlayHint{}
	add := func(name analysis.Place, label string) {
		if name.File == d.File && within.Touches(name.Start) && label != "" {
			hints = append(hints, InlayHint{d.File.Position(d.declaratorEnd(name.End)), label, true})
		}
	}
	for pos, placements := range d.Placed() {
		var labels []string
		for _, p := range placements {
			label := fmt.Sprint("offset ", p.Offset)
			if p.Padding > 0 {
				label += fmt.Sprint(", padding ", p.Padding)
			}
			if p.Used && !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
		if !pos.InMacro() {
			add(d.Site(pos), strings.Join(labels, " or "))
		}
	}
	for _, r := range d.Resources() {
		explicit := r.Binding.HasRegister
		if d.Target.SPIRV() {
			explicit = r.Vulkan.HasBinding
		}
		if !explicit && r.Place.Text() == r.Name {
			add(r.Place, d.bindingText(&r))
		}
	}
	slices.SortFunc(hints, func(a, b InlayHint) int {
		return cmp.Or(cmp.Compare(a.Position.Line, b.Position.Line), cmp.Compare(a.Position.Character, b.Position.Character), cmp.Compare(a.Label, b.Label))
	})
	return hints
}

// declaratorEnd returns the offset after any array bounds that follow a name.
func (d Document) declaratorEnd(offset int) int {
	depth := 0
	for _, l := range d.File.Code()[len(d.File.CodeBefore(offset)):] {
		switch s := d.File.Slice(l.Span); {
		case s == "[":
			depth++
		case depth == 0 || s == ";":
			return offset
		case s == "]":
			depth, offset = depth-1, l.End
		}
	}
	return offset
}

// bindingText spells where a resource is bound, or returns nothing if that is not known.
func (d Document) bindingText(r *analysis.Resource) string {
	var list []string
	if d.Target.SPIRV() {
		for _, a := range r.Assigned {
			if v := a.Resource.Vulkan; v.HasBinding {
				list = append(list, fmt.Sprintf("set %d, binding %d", v.Set, v.Binding))
			}
		}
		return strings.Join(slices.Compact(list), " or ")
	}
	for _, bound := range r.Bindings("") {
		list = append(list, registerText(bound))
	}
	return strings.Join(list, " or ")
}

func registerText(r *abi.Resource) string {
	if r.Binding.Space == 0 {
		return fmt.Sprintf("register(%c%d)", r.Class.Letter(), r.Binding.Register)
	}
	return fmt.Sprintf("register(%c%d, space%d)", r.Class.Letter(), r.Binding.Register, r.Binding.Space)
}

// bufferKind names the buffers that a placement holds for.
func (d Document) bufferKind(p analysis.Placement) string {
	switch rules := d.Rules(); {
	case rules.Constant == rules.Structured:
		return "In a buffer"
	case p.Rule == rules.Constant:
		return "In a constant buffer"
	case d.Target.SPIRV():
		return "In a storage buffer or push constants"
	}
	return "In a structured buffer"
}

// packOffset spells an offset as packoffset does, where that has a meaning.
func packOffset(p analysis.Placement) string {
	const wordSize = 4
	if p.Rule != layout.Rows || p.Offset%wordSize != 0 {
		return ""
	}
	return fmt.Sprintf(" (c%d.%c)", p.Offset/layout.RowSize, "xyzw"[p.Offset%layout.RowSize/wordSize])
}
