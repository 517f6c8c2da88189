package token

import "math/bits"

// Name is an interned string: an index below the Len of its [Names]. The Name
// of a keyword equals its Kind.
type Name uint32

// NoName is the empty string.
const NoName Name = 0

// Kind returns the kind of the word n: its keyword, or Ident.
func (n Name) Kind() Kind { return Kind(min(n, Name(Ident))) }

// Names interns the words and literals of one compilation. Reading is safe
// concurrently; Intern is not.
type Names struct {
	texts []string
	slots []slot // open addressing; the length is a power of two
}

type slot struct {
	hash uint32
	name Name
}

// NewNames returns a table that holds the keywords.
func NewNames() *Names {
	n := &Names{texts: make([]string, 1, 512), slots: make([]slot, 1024)}
	for k := EOF + 1; k < Ident; k++ {
		n.Intern(k.String())
	}
	return n
}

// Len returns one more than the highest Name.
func (n *Names) Len() int { return len(n.texts) }

// Text returns the string that name stands for.
func (n *Names) Text(name Name) string { return n.texts[name] }

// Spelling returns the text of a token.
func (n *Names) Spelling(t Token) string {
	if t.Name != NoName {
		return n.texts[t.Name]
	}
	return t.Kind.String()
}

// Lookup returns the name of text, or NoName if it has not been interned.
func (n *Names) Lookup(text string) Name { return n.find(text, hash(text)).name }

// Intern returns the name of text, and keeps text if it is new.
func (n *Names) Intern(text string) Name {
	h := hash(text)
	s := n.find(text, h)
	if s.name != NoName || text == "" {
		return s.name
	}
	name := Name(len(n.texts))
	*s = slot{h, name}
	n.texts = append(n.texts, text)
	if 2*len(n.texts) > len(n.slots) {
		n.grow()
	}
	return name
}

// find returns the slot that holds text, or the empty one where it belongs.
func (n *Names) find(text string, h uint32) *slot {
	mask := uint32(len(n.slots) - 1)
	for i := h; ; i++ {
		if s := &n.slots[i&mask]; s.name == NoName || s.hash == h && n.texts[s.name] == text {
			return s
		}
	}
}

func (n *Names) grow() {
	old := n.slots
	n.slots = make([]slot, 4*len(old))
	n.texts = append(make([]string, 0, len(n.slots)/2+1), n.texts...)
	mask := uint32(len(n.slots) - 1)
	for _, s := range old {
		if s.name == NoName {
			continue
		}
		i := s.hash
		for n.slots[i&mask].name != NoName {
			i++
		}
		n.slots[i&mask] = s
	}
}

// hash mixes text eight bytes at a time. Most names need one multiplication,
// which makes it several times as fast as hash/maphash on them.
func hash(text string) uint32 {
	h := uint64(len(text)) << 56
	for ; len(text) > 8; text = text[8:] {
		h = mix(h ^ (load32(text) | load32(text[4:])<<32))
	}
	if n := len(text); n >= 4 {
		h ^= load32(text) | load32(text[n-4:])<<32
	} else if n > 0 {
		h ^= uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16
	}
	return uint32(mix(h))
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x, 0x9E3779B97F4A7C15)
	return hi ^ lo
}
