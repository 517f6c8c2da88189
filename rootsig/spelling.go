package rootsig

import "strings"

// maxListed is the most choices that a message spells out.
const maxListed = 8

// unknown reports a word that is none of the choices, with the one that was
// probably meant.
func (c *checker) unknown(what string, word piece, where string, choices []string) {
	f := Fault{Span: word.span(), Message: "unknown " + what + " " + word.quoted() + where}
	if f.Fix = nearest(word.text, choices); f.Fix != "" {
		f.Message += "; did you mean '" + f.Fix + "'?"
	} else if len(choices) > 0 && len(choices) <= maxListed {
		f.Notes = []Note{{Message: "the choices are " + strings.Join(choices, ", ")}}
	}
	c.faults = append(c.faults, f)
}

// nearest returns the choice that word misspells, or whose prefix it leaves out
// (PIXEL), or that it prefixes as the C API does (D3D12_SHADER_VISIBILITY_PIXEL).
func nearest(word string, choices []string) string {
	if word == "" || len(word) > 2*maxQuoted {
		return ""
	}
	word = strings.ToUpper(word)
	best, bestDistance := "", len(word)/3+1
	for _, choice := range choices {
		upper := strings.ToUpper(choice)
		distance := editDistance(word, upper)
		if strings.HasSuffix(upper, "_"+word) || strings.HasSuffix(word, "_"+upper) {
			distance = 0
		}
		if distance < bestDistance {
			best, bestDistance = choice, distance
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of
// neighbours that turn a into b.
func editDistance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

func openerNames(openers []opener) []string { return names(openers, opener.name) }

func paramNames(k Kind) []string {
	return names(kinds[k].text, func(p param) string { return params[p].name })
}

func keywordNames(p param) []string {
	return names(params[p].keywords, func(k Keyword) string { return k.Name })
}

// names returns the names of those items that have one.
func names[T any](items []T, name func(T) string) (list []string) {
	for _, item := range items {
		if n := name(item); n != "" {
			list = append(list, n)
		}
	}
	return list
}
