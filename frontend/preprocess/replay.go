package preprocess

// Compiles that share a cache lex a header once between them. What the lexer
// reads at an offset depends on the text alone, so a recording of the whole file
// answers for any offset where one of its tokens ends. Anywhere else, such as
// after a skipped region, the lexer reads one token itself and so falls into step.

import (
	"math"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// recording is a file's tokens. Their positions are offsets, and their names are
// those of the recording's own table.
type recording struct {
	tokens []token.Token
	names  *token.Names
}

func record(text string) *recording {
	r := &recording{names: token.NewNames()}
	l := lexer{src: text, names: r.names}
	var t token.Token
	for l.next(&t); t.Kind != token.EOF && t.Len < math.MaxUint16; l.next(&t) {
		r.tokens = append(r.tokens, t)
	}
	return r
}

// recordingOf returns the tokens of a header that an earlier compile has
// included too, or nil. A single compile is quicker without them.
func (c *Cache) recordingOf(f *source.File, compile uint64) *recording {
	c.mutex.Lock()
	entry := c.files[f.Name]
	if entry != nil && entry.firstCompile == 0 {
		entry.firstCompile = compile
	}
	shared := entry != nil && entry.firstCompile != compile
	c.mutex.Unlock()
	if !shared || entry.load(c, f.Name).file != f {
		return nil
	}
	entry.recordOnce.Do(func() { entry.recording = record(f.Text) })
	return entry.recording
}

// replay is a lexer's place in a recording.
type replay struct {
	// rest starts with the token that was read last, or one before it.
	rest []token.Token
	from *token.Names
	// names has the compile's name for each of the recording's that it has met.
	names []token.Name
}

func (r *recording) replay() replay {
	if r == nil {
		return replay{}
	}
	return replay{r.tokens, r.names, make([]token.Name, r.names.Len())}
}

// replayed reads the next token from the recording, if that has it.
func (l *lexer) replayed(t *token.Token) bool {
	rest := l.replay.rest
	for len(rest) > 1 && int(rest[1].Pos) < l.at {
		rest = rest[1:]
	}
	l.replay.rest = rest
	if len(rest) < 2 || int(rest[0].Pos)+int(rest[0].Len) != l.at || l.inDirective && rest[1].Flags&token.LineStart != 0 {
		return false
	}
	*t = rest[1]
	if own := t.Name; own != token.NoName {
		if t.Name = l.replay.names[own]; t.Name == token.NoName {
			t.Name = l.names.Intern(l.replay.from.Text(own))
			l.replay.names[own] = t.Name
		}
	}
	l.replay.rest, l.at = rest[1:], int(t.Pos)+int(t.Len)
	t.Pos, t.Flags, l.flags = t.Pos+l.base, t.Flags|l.flags, 0
	return true
}
