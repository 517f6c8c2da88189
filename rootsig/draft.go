package rootsig

import (
	"strconv"
	"strings"
)

// draft is an element as it stands in text that may be half typed.
type draft struct {
	// Element has the defaults of the kind, if that is known.
	Element
	known bool
	table *draft
	// inside runs from the opening parenthesis to the closing one, or to where
	// the next element shows that it is missing.
	inside Span
	// items are the parts between commas, with the space around them.
	items []Span
}

// drafts returns the elements of any text, in the order in which they open.
func drafts(text string) []*draft {
	var all []*draft
	var top *draft
	endItem := func(at int) { top.items[len(top.items)-1].End = at }
	closeTop := func(at int) {
		endItem(at)
		top.inside.End, top = at, top.table
	}
	for at := range len(text) {
		switch c := text[at]; {
		case c == '(':
			before := trimEnd(text[:at], isSpace)
			start := len(trimEnd(before, isWordByte))
			name := before[start:]
			clause, isClause := open(clauseOpeners, name)
			root, isRoot := open(rootOpeners, name)
			for top != nil && (top.Kind != Table || isRoot && !isClause) {
				closeTop(max(start-1, top.items[len(top.items)-1].Start))
			}
			d := &draft{Element: root, known: isRoot, table: top, inside: Span{Start: at + 1}, items: []Span{{Start: at + 1}}}
			if top != nil {
				d.Element, d.known = clause, isClause
			}
			all, top = append(all, d), d
		case top == nil:
		case c == ',':
			endItem(at)
			top.items = append(top.items, Span{Start: at + 1})
		case c == ')':
			closeTop(at)
		}
	}
	for top != nil {
		closeTop(len(text))
	}
	return all
}

func (s Span) touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// caret is a place in a signature that is being typed.
type caret struct {
	text   string
	drafts []*draft
	// word is the word at the place, which may be empty.
	word Span
	// within is the innermost element around the place, or nil.
	within *draft
	// item is the part of within that holds the place.
	item Span
}

func caretAt(text string, offset int) caret {
	offset = max(0, min(offset, len(text)))
	c := caret{text: text, drafts: drafts(text), word: Span{len(trimEnd(text[:offset], isWordByte)), offset}}
	for c.word.End < len(text) && isWordByte(text[c.word.End]) {
		c.word.End++
	}
	for _, d := range c.drafts {
		if d.inside.touches(offset) {
			c.within = d
		}
	}
	if c.within != nil {
		for _, item := range c.within.items {
			if item.touches(offset) {
				c.item = item
			}
		}
	}
	return c
}

// value returns the parameter whose value is being typed, if one is.
func (c *caret) value() (p param, known, isValue bool) {
	if c.within.Kind == RootFlags {
		return pRootFlags, true, true
	}
	name, _, isValue := strings.Cut(c.text[c.item.Start:max(c.item.Start, c.word.Start)], "=")
	p, known = c.within.Kind.paramNamed(strings.TrimSpace(name))
	return p, known && p != pRegister, isValue
}

// given returns the text of the value that an item other than the caret's gives p.
func (c *caret) given(p param) (string, bool) {
	for _, item := range c.within.items {
		text := strings.TrimSpace(c.text[item.Start:item.End])
		name, value, _ := strings.Cut(text, "=")
		switch {
		case item == c.item:
		case p == pRegister && isRegister(text):
			return text, true
		case p != pRegister && sameWord(strings.TrimSpace(name), params[p].name):
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

// otherFlags returns the flags in the caret's item, but for the word at the caret.
func (c *caret) otherFlags(p param) (flags uint32) {
	for span := range Words(c.text[c.item.Start:c.item.End]) {
		span = Span{c.item.Start + span.Start, c.item.Start + span.End}
		if k, ok := p.keywordNamed(c.text[span.Start:span.End]); ok && span != c.word {
			flags |= k.Value
		}
	}
	return flags
}

// freeRegister returns the first register, of the class and the space of the
// caret's element, that no other element binds.
func (c *caret) freeRegister(version Version) uint32 {
	text, _ := c.given(pSpace)
	space, _ := strconv.ParseUint(text, 10, 32) // zero is the default
	sig, _ := Parse(c.text, version, AnyScope)
	var free uint32
	for _, e := range sig.sortedBindings() {
		own := e.Span.Start < c.within.inside.Start && c.within.inside.Start <= e.Span.End
		if !own && e.Class == c.within.Class && e.Space == uint32(space) && e.Register <= free && e.Last() < maxRegister {
			free = max(free, e.Last()+1)
		}
	}
	return free
}
