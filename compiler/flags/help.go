package flags

import (
	"fmt"
	"slices"
	"strings"
)

// row is one or more neighbouring flags that share their help.
type row struct {
	spellings []string
	help      string
}

func rows(g group) []row {
	var list []row
	for _, f := range slices.Concat(table, vulkanTable) {
		if f.group != g {
			continue
		}
		if n := len(list); n == 0 || list[n-1].help != f.help {
			list = append(list, row{help: f.help})
		}
		value := f.value
		if value != "" && f.form != joined {
			value = " " + value
		}
		last := &list[len(list)-1]
		last.spellings = append(last.spellings, "-"+f.name+value)
		if f.alias != "" {
			last.spellings = append(last.spellings, "-"+f.alias+value)
		}
	}
	return list
}

// Help returns the text of --help.
func Help() string {
	const column = 30
	var out strings.Builder
	out.WriteString("usage: hlslc [FLAG | @RESPONSE-FILE]... FILE\n\n" +
		"Flags start with - or /. A FILE of - is standard input or output.\n" +
		"With no output flag, hlslc runs every check and prints LLVM IR.\n")
	for g, title := range groupTitles {
		fmt.Fprintf(&out, "\n%s:\n", title)
		for _, r := range rows(group(g)) {
			names := strings.Join(r.spellings, ", ")
			if len(names) >= column {
				names = strings.Join(r.spellings, "\n  ") + "\n  " + strings.Repeat(" ", column)
			}
			fmt.Fprintf(&out, "  %-*s%s\n", column, names, r.help)
		}
	}
	return out.String()
}

// Markdown returns the tables in the manual's page on flags.
func Markdown() string {
	var out strings.Builder
	for g, title := range groupTitles {
		heading := "Effect"
		if group(g) >= ignoredGroup {
			heading = "Why"
		}
		fmt.Fprintf(&out, "\n## %s\n\n| Flag | %s |\n| --- | --- |\n", title, heading)
		for _, r := range rows(group(g)) {
			fmt.Fprintf(&out, "| `%s` | %s |\n", strings.Join(r.spellings, "`, `"), r.help)
		}
	}
	return out.String()
}
