package rootsig

import "strings"

// Role is the part that a word plays in the language.
type Role uint8

// The roles.
const (
	ElementRole   Role = iota // followed by '('
	ParameterRole             // followed by '='
	ValueRole
)

// Word is a word of the language, with what an editor shows about it.
type Word struct {
	Name string
	Role Role
	Doc  string
}

// Complete returns the words that may stand at a byte offset, and the span of
// the word that is there now. The text may be half typed.
func Complete(text string, offset int) (Span, []Word) {
	offset = max(0, min(offset, len(text)))
	span := Span{len(trimEnd(text[:offset], isWordByte)), offset}
	for span.End < len(text) && isWordByte(text[span.End]) {
		span.End++
	}
	before := text[:span.Start]
	within, depth := enclosing(before)
	if depth == 0 {
		return span, openerWords(rootOpeners)
	}
	if within == nil {
		return span, nil
	}
	if within.Kind == RootFlags {
		return span, keywordWords(pRootFlags)
	}
	current := newPiece(before[strings.LastIndexAny(before, ",()")+1:], 0)
	if name, _, isValue := current.cut("="); isValue {
		if p, ok := within.Kind.paramNamed(name.text); ok {
			return span, keywordWords(p)
		}
		return span, nil
	}
	if within.Kind == Table {
		return span, append(openerWords(clauseOpeners), paramWords(Table)...)
	}
	return span, paramWords(within.Kind)
}

// Explain returns the word at a byte offset, if it is one that may stand there.
func Explain(text string, offset int) (Span, Word, bool) {
	span, words := Complete(text, offset)
	for _, w := range words {
		if sameWord(w.Name, text[span.Start:span.End]) {
			return span, w, true
		}
	}
	return span, Word{}, false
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

// enclosing returns how many parentheses are open at the end of the text, and
// the element that the last of them belongs to, or nil if that is not known.
func enclosing(text string) (*Element, int) {
	var opened []string
	s := scanner{text: text}
	for t := s.next(); !t.EOF(); t = s.next() {
		if t.Type == openToken {
			opened = append(opened, pieceOf(t).text)
		} else if t.Type == closeToken && len(opened) > 0 {
			opened = opened[:len(opened)-1]
		}
	}
	depth := len(opened)
	if depth == 0 {
		return nil, 0
	}
	openers := rootOpeners
	if depth > 1 && sameWord(opened[depth-2], kinds[Table].name) {
		openers = clauseOpeners
	}
	if e, ok := open(openers, opened[depth-1]); ok {
		return &e, depth
	}
	return nil, depth
}

func openerWords(openers []opener) []Word {
	var words []Word
	for _, o := range openers {
		words = append(words, Word{o.name(), ElementRole, kinds[o.kind].doc})
	}
	return words
}

func paramWords(k Kind) []Word {
	var words []Word
	defaults := NewElement(k, 0)
	for _, p := range kinds[k].text {
		doc := params[p].doc
		if !p.required() && !p.optionalFlags() {
			doc += " The default is " + valueText(p, defaults.get(p)) + "."
		}
		if params[p].name != "" {
			words = append(words, Word{params[p].name, ParameterRole, doc})
		}
	}
	return words
}

func keywordWords(p param) []Word {
	var words []Word
	for _, k := range params[p].keywords {
		words = append(words, Word{k.Name, ValueRole, k.Doc})
	}
	return words
}
