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
	pages []*[pageSize]string // the texts, which never move
	count uint32
	// slots is an open-addressed table whose length is a power of two. A slot has a
	// name in the bits that index the table, and the rest of its hash above them.
	slots []uint32
}

const pageSize = 256

// NewNames returns a table that holds the keywords.
func NewNames() *Names {
	n := &Names{pages: make([]*[pageSize]string, 0, 16), slots: make([]uint32, 1024)}
	n.add("")
	for k := EOF + 1; k < Ident; k++ {
		n.Intern(k.String())
	}
	return n
}

// Len returns one more than the highest Name.
func (n *Names) Len() int { return int(n.count) }

// Text returns the string that name stands for.
func (n *Names) Text(name Name) string { return n.pages[name/pageSize][name%pageSize] }

// Spelling returns the text of a token.
func (n *Names) Spelling(t Token) string {
	if t.Name != NoName {
		return n.Text(t.Name)
	}
	return t.Kind.String()
}

// Lookup returns the name of text, or NoName if it has not been interned.
func (n *Names) Lookup(text string) Name { return n.find(text, false) }

// Intern returns the name of text, and keeps text if it is new.
func (n *Names) Intern(text string) Name { return n.find(text, true) }

func (n *Names) find(text string, create bool) Name {
	h, mask := hash(text), uint32(len(n.slots)-1)
	for i := h; ; i++ {
		slot := n.slots[i&mask]
		if slot == 0 {
			if !create || text == "" {
				return NoName
			}
			n.slots[i&mask] = h&^mask | n.count
			return n.add(text)
		}
		if name := Name(slot & mask); slot^h <= mask && n.Text(name) == text {
			return name
		}
	}
}

func (n *Names) add(text string) Name {
	name := n.count
	if name%pageSize == 0 {
		n.pages = append(n.pages, new([pageSize]string))
	}
	n.pages[name/pageSize][name%pageSize] = text
	if n.count++; 2*int(n.count) > len(n.slots) {
		n.grow()
	}
	return Name(name)
}

func (n *Names) grow() {
	n.slots = make([]uint32, 4*len(n.slots))
	mask := uint32(len(n.slots) - 1)
	for name := uint32(1); name < n.count; name++ {
		h := hash(n.Text(Name(name)))
		i := h
		for n.slots[i&mask] != 0 {
			i++
		}
		n.slots[i&mask] = h&^mask | name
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
