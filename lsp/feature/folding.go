package feature

import (
	"cmp"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/text"
)

// FoldingRanges returns the parts of the file that can be folded: brackets,
// comments, long directives, the branches of #if, and #pragma region.
func (d Document) FoldingRanges() (list []protocol.FoldingRange) {
	f := d.File
	add := func(first, last int, kind protocol.FoldingRangeKind) {
		if last > first {
			r := protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last)}
			if kind != "" {
				r.Kind = new(string(kind))
			}
			list = append(list, r)
		}
	}
	// Each stack holds first lines. The line that closes a range stays in view.
	var brackets, branches, regions []int
	pop := func(stack *[]int, line int, kind protocol.FoldingRangeKind) {
		if n := len(*stack); n > 0 {
			add((*stack)[n-1], line-1, kind)
			*stack = (*stack)[:n-1]
		}
	}
	all := f.Lexemes()
	word := func(i int) string {
		if i >= len(all) || !all[i].Directive || all[i].LineStart {
			return ""
		}
		return f.Slice(all[i].Span)
	}
	for i := 0; i < len(all); i++ {
		line := f.LineOf(all[i].Start)
		switch s := f.Slice(all[i].Span); {
		case all[i].Kind == text.Comment:
			if i > 0 && f.LineOf(all[i-1].End) == line {
				continue
			}
			for i+1 < len(all) && all[i+1].Kind == text.Comment && f.LineOf(all[i+1].Start) <= f.LineOf(all[i].End)+1 {
				i++
			}
			add(line, f.LineOf(all[i].End), protocol.FoldingRangeKindComment)
		case all[i].Directive:
			switch name := word(i + 1); {
			case name == "if" || name == "ifdef" || name == "ifndef":
				branches = append(branches, line)
			case name == "elif" || name == "else":
				pop(&branches, line, "")
				branches = append(branches, line)
			case name == "endif":
				pop(&branches, line, "")
			case name == "pragma" && word(i+2) == "region":
				regions = append(regions, line)
			case name == "pragma" && word(i+2) == "endregion":
				pop(&regions, line, protocol.FoldingRangeKindRegion)
			}
			for word(i+1) != "" {
				i++
			}
			add(line, f.LineOf(all[i].End), "")
		case s == "{" || s == "(":
			brackets = append(brackets, line)
		case s == "}" || s == ")":
			pop(&brackets, line, "")
		}
	}
	slices.SortFunc(list, func(a, b protocol.FoldingRange) int { return cmp.Compare(a.StartLine, b.StartLine) })
	return list
}
