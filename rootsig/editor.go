package rootsig

import (
	"iter"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
)

// Role is the part that a word plays in the language.
type Role uint8

// The roles.
const (
	ElementRole   Role = iota // followed by '('
	ParameterRole             // followed by '='
	ValueRole
	RegisterRole
	NumberRole
)

// Word is a word of the language, with what an editor shows about it.
type Word struct {
	Name string
	Role Role
	Doc  string
}

// Complete returns the words that are legal at a byte offset, given the rest of
// the text, and the span of the word that is there now. The text may be half typed.
func Complete(text string, offset int, version Version, scope Scope) (Span, []Word) {
	c := caretAt(text, offset)
	if c.within == nil {
		return c.word, c.elements(rootOpeners)
	}
	if !c.within.known {
		return c.word, nil
	}
	p, known, isValue := c.value()
	switch {
	case isValue && known:
		return c.word, c.values(p, version, scope)
	case isValue:
		return c.word, nil
	}
	var words []Word
	if c.within.Kind == Table {
		words = c.elements(clauseOpeners)
	}
	for _, p := range kinds[c.within.Kind].text {
		switch _, given := c.given(p); {
		case given || version < p.since():
		case p == pRegister:
			words = append(words, Word{registerText(c.within.Class, c.freeRegister(version)), RegisterRole, "The next free register."})
		default:
			words = append(words, c.within.paramWord(p))
		}
	}
	return c.word, words
}

// elements returns those of the openers that the caret's siblings allow.
func (c *caret) elements(openers []opener) []Word {
	var words []Word
	for _, o := range openers {
		clashes := func(d *draft) bool {
			if !d.known || d.table != c.within || newPiece(c.text[min(c.word.End, d.inside.Start):d.inside.Start], 0).text == "(" {
				return false
			}
			return o.kind == RootFlags && d.Kind == RootFlags || o.kind == Clause && (o.class == abi.Sampler) != (d.Class == abi.Sampler)
		}
		if !slices.ContainsFunc(c.drafts, clashes) {
			words = append(words, o.word())
		}
	}
	return words
}

// values returns the keywords that p may take. A flag must go with those that are there.
func (c *caret) values(p param, version Version, scope Scope) []Word {
	var words []Word
	e, others := c.within.Element, c.otherFlags(p)
	for _, k := range params[p].keywords {
		if params[p].typ == flagsValue {
			e.HasFlags, e.Flags = true, others|k.Value
			if e.Flags == others || invalidFlags(&e, p, version) != "" || p == pRootFlags && k.Value == Local && scope == GlobalScope {
				continue
			}
		}
		words = append(words, Word{k.Name, ValueRole, k.Doc})
	}
	return words
}

func (o opener) word() Word { return Word{o.name(), ElementRole, kinds[o.kind].doc} }

// paramWord describes a parameter of an element that has every default.
func (e *Element) paramWord(p param) Word {
	doc := params[p].doc
	if !p.required() && !p.optionalFlags() {
		doc += " The default is " + valueText(p, e.get(p)) + "."
	}
	return Word{params[p].name, ParameterRole, doc}
}

// Explain returns the word at a byte offset, if it has a meaning there.
func Explain(text string, offset int) (Span, Word, bool) {
	c := caretAt(text, offset)
	name := text[c.word.Start:c.word.End]
	openers := rootOpeners
	if c.within != nil {
		if !c.within.known || name == "" {
			return c.word, Word{}, false
		}
		if p, known, isValue := c.value(); isValue {
			k, ok := p.keywordNamed(name)
			return c.word, Word{k.Name, ValueRole, k.Doc}, ok && known
		}
		if p, ok := c.within.Kind.paramNamed(name); ok {
			return c.word, c.within.paramWord(p), true
		}
		openers = clauseOpeners
	}
	e, ok := open(openers, name)
	return c.word, opener{e.Kind, e.Class}.word(), ok
}

// Form is the way in which an element is written.
type Form struct {
	Word
	// Params are named as they are written, with their defaults.
	Params []Word
	// Active is the index of the parameter that is being typed.
	Active int
}

// FormAt returns the form of the element whose parentheses hold a byte offset.
func FormAt(text string, offset int, version Version) (Form, bool) {
	c := caretAt(text, offset)
	e := c.within
	if e == nil || !e.known {
		return Form{}, false
	}
	form := Form{Word: opener{e.Kind, e.Class}.word(), Active: -1}
	typed, _, _ := strings.Cut(text[c.item.Start:c.item.End], "=")
	typed = strings.ToLower(strings.TrimSpace(typed))
	if e.Kind == Table {
		form.Params = append(form.Params, Word{"clause, ...", ElementRole, kinds[Clause].doc})
		if typed == "" {
			form.Active = 0
		}
	}
	for _, p := range kinds[e.Kind].text {
		if version < p.since() {
			continue
		}
		w := e.paramWord(p)
		_, given := c.given(p)
		if form.Active < 0 && !given && (strings.HasPrefix(strings.ToLower(w.Name), typed) || p == pRegister && isRegister(typed)) {
			form.Active = len(form.Params)
		}
		switch p {
		case pRegister:
			w.Name = string(e.Class.Letter()) + "N"
		case pRootFlags:
			w.Name = "FLAG | ..."
		case pConstants:
			w.Name += " = N"
		default:
			w.Name += " = " + valueText(p, e.effective(p, version))
		}
		form.Params = append(form.Params, w)
	}
	form.Active = max(form.Active, 0)
	return form, true
}

// Words yields the words and numbers of any text, with the roles that their shapes give them.
func Words(text string) iter.Seq2[Span, Role] {
	return func(yield func(Span, Role) bool) {
		for at := 0; at < len(text); at++ {
			if !isWordByte(text[at]) {
				continue
			}
			start, role := at, ValueRole
			for at < len(text) && (isWordByte(text[at]) || text[at] == '.' && isDigit(text[start])) {
				at++
			}
			switch next := strings.TrimLeft(text[at:], " \t\r\n"); {
			case isDigit(text[start]):
				role = NumberRole
			case strings.HasPrefix(next, "("):
				role = ElementRole
			case strings.HasPrefix(next, "="):
				role = ParameterRole
			case isRegister(text[start:at]):
				role = RegisterRole
			}
			if !yield(Span{start, at}, role) {
				return
			}
		}
	}
}

// ElementAt returns the innermost element whose text holds the byte offset, or nil.
func (s *Signature) ElementAt(offset int) *Element {
	var found *Element
	for list := s.Elements; len(list) > 0; {
		if e := &list[0]; offset >= e.Span.Start && offset < e.Span.End {
			found, list = e, e.Clauses
		} else {
			list = list[1:]
		}
	}
	return found
}

// Parameter returns the root parameter that is or holds e, and its index. It
// returns nil for the root flags and for static samplers.
func (s *Signature) Parameter(e *Element) (*Element, int) {
	index := 0
	for i := range s.Elements {
		if root := &s.Elements[i]; root.isParameter() {
			if root.Span.Start <= e.Span.Start && e.Span.Start < root.Span.End {
				return root, index
			}
			index++
		}
	}
	return nil, 0
}

// Settings returns "name = value" for each named parameter, with the defaults in effect.
func (e *Element) Settings(version Version) []string {
	var settings []string
	for _, p := range kinds[e.Kind].text {
		if params[p].name != "" && version >= p.since() {
			settings = append(settings, params[p].name+" = "+valueText(p, e.effective(p, version)))
		}
	}
	return settings
}

// Covers reports whether e, or a clause in it, binds the resource's first register.
func (e *Element) Covers(r *abi.Resource) bool {
	if e.Kind == Table || e.Kind == RootFlags {
		return slices.ContainsFunc(e.Clauses, func(clause Element) bool { return clause.Covers(r) })
	}
	need := clauseFor(r)
	return e.holds(&need)
}

// Addition is text that a signature lacks.
type Addition struct {
	// Pos is where CheckShader reports the lack.
	Pos source.Pos
	// What is the element or the flag, and Text is what to insert for it at Offset.
	What, Text string
	Offset     int
}

// Additions returns an edit for each resource and heap that the shader uses and the
// signature leaves out. Elements go at the end, so no root parameter's index changes.
func (s *Signature) Additions(u Usage) []Addition {
	var list []Addition
	addElement := func(pos source.Pos, what string) {
		a := Addition{Pos: pos, What: what, Text: what}
		if n := len(s.Elements); n > 0 {
			a.Text, a.Offset = ", "+what, s.Elements[n-1].Span.End
		}
		list = append(list, a)
	}
	own, _ := stageAccess(u.Stage)
	for _, r := range u.Resources {
		if s.Binder(r) == nil {
			addElement(r.Pos, elementFor(r, own))
		}
	}
	addFlag := func(use HeapUse, flag uint32) {
		name := valueText(pRootFlags, flag)
		switch e := s.flagsElement(); {
		case !use.Used || s.Flags()&flag != 0:
		case e == nil || e.Span == Span{}:
			addElement(use.Pos, "RootFlags("+name+")")
		default:
			list = append(list, Addition{use.Pos, name, " | " + name, e.Span.End - len(")")})
		}
	}
	addFlag(u.ResourceHeap, ResourceHeapIndexed)
	addFlag(u.SamplerHeap, SamplerHeapIndexed)
	return list
}
