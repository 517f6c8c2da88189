package preprocess

import (
	"math"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// lexer splits a text into tokens. Copying it saves its place.
type lexer struct {
	src   string
	at    int
	base  source.Pos  // the position of src[0]
	flags token.Flags // for the next token
	// inDirective makes the end of the line read as EOF, without consuming it.
	inDirective bool

	names  *token.Names
	diags  *diag.List // nil while looking ahead
	record *Record    // nil unless comments are wanted
	replay replay     // empty unless the text has been lexed before
}

func (l *lexer) pos(offset int) source.Pos { return l.base + source.Pos(offset) }

// wordBytes marks the bytes of identifiers. Those above ASCII count, so that
// names may be in UTF-8.
const wordBytes = "" +
	"................................" + "....w...........wwwwwwwwww......" +
	".wwwwwwwwwwwwwwwwwwwwwwwwww....w" + ".wwwwwwwwwwwwwwwwwwwwwwwwww....." +
	"wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww" +
	"wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"

func isWordByte(c byte) bool { return wordBytes[c] == 'w' }
func isDigit(c byte) bool    { return c-'0' < 10 }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' }

// punctuators gives the kind of each one-byte punctuator, and the kinds that it
// makes when it is doubled or followed by '='.
var punctuators = [128]struct{ single, doubled, assign token.Kind }{
	'(': {single: token.LParen}, ')': {single: token.RParen},
	'[': {single: token.LBracket}, ']': {single: token.RBracket},
	'{': {single: token.LBrace}, '}': {single: token.RBrace},
	',': {single: token.Comma}, ';': {single: token.Semicolon},
	'?': {single: token.Question}, '~': {single: token.Tilde},
	':': {single: token.Colon, doubled: token.ColonColon},
	'#': {single: token.Hash, doubled: token.HashHash},
	'!': {single: token.Not, assign: token.NotEq},
	'=': {single: token.Assign, assign: token.Eq},
	'*': {single: token.Mul, assign: token.MulAssign},
	'/': {single: token.Div, assign: token.DivAssign},
	'%': {single: token.Rem, assign: token.RemAssign},
	'^': {single: token.Xor, assign: token.XorAssign},
	'+': {token.Add, token.Inc, token.AddAssign},
	'-': {token.Sub, token.Dec, token.SubAssign},
	'&': {token.And, token.AndAnd, token.AndAssign},
	'|': {token.Or, token.OrOr, token.OrAssign},
	'<': {token.Less, token.Shl, token.LessEq},
	'>': {token.Greater, token.Shr, token.GreaterEq},
}

// next reads a token into t.
func (l *lexer) next(t *token.Token) {
	if l.replay.rest != nil && l.replayed(t) {
		return
	}
	src, i, flags := l.src, l.at, l.flags
	var kind token.Kind
	var name token.Name
	end := i
scan:
	for ; uint(i) < uint(len(src)); i = end {
		c := src[i]
		end = i + 1
		switch c {
		case ' ', '\t', '\r', '\f', '\v', 0, 0x1A:
			for uint(end) < uint(len(src)) && src[end] == ' ' {
				end++
			}
			flags |= token.SpaceBefore
			continue
		case '\n':
			if l.inDirective {
				end = i
				break scan
			}
			flags |= token.LineStart | token.SpaceBefore
			continue
		case '(', ')', '[', ']', '{', '}', ',', ';', '?', '~':
			kind = punctuators[c].single
		case '/':
			if after := l.comment(i); after > i {
				end = after
				flags |= token.SpaceBefore
				continue
			}
			fallthrough
		case ':', '#', '!', '=', '*', '%', '^', '+', '-', '&', '|', '<', '>':
			kind, end = l.operator(c, end)
		case '.':
			if kind, end = l.dot(end); kind != token.Number {
				break
			}
			fallthrough
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			kind, end = token.Number, l.numberEnd(i)
			name = l.intern(i, end)
		case '"', '\'':
			kind, end = l.quoted(i)
			name = l.intern(i, end)
		default:
			if !isWordByte(c) {
				if after := skipSplices(src, i); after > i {
					end = after
					continue
				}
				kind, name = token.Invalid, l.intern(i, end)
				break
			}
			for uint(end) < uint(len(src)) && isWordByte(src[end]) {
				end++
			}
			if c >= 0x80 || uint(end) < uint(len(src)) && src[end] == '\\' {
				if size := wideSpace(src[i:]); size > 0 {
					end = i + size
					flags |= token.SpaceBefore
					continue
				}
				end = l.splicedWordEnd(end)
				name = l.intern(i, end)
			} else {
				name = l.names.Intern(src[i:end])
			}
			kind = name.Kind()
		}
		break
	}
	l.at, l.flags = end, 0
	// A struct literal would be built on the stack and then copied, and the copy
	// would wait for the narrow stores.
	t.Pos, t.Name, t.Kind, t.Flags, t.Len = l.pos(i), name, kind, flags, uint16(min(end-i, math.MaxUint16))
}

// peek returns the next token and leaves no trace of having read it.
func (l *lexer) peek() (t token.Token) {
	ahead := *l
	ahead.diags, ahead.record = nil, nil
	ahead.next(&t)
	return t
}

// wideSpace returns the size of the no-break space or byte order mark that
// starts text, if any. Pasted and concatenated sources have them.
func wideSpace(text string) int {
	for _, space := range [...]string{"\u00A0", "\uFEFF", "\u200B", "\u3000"} {
		if strings.HasPrefix(text, space) {
			return len(space)
		}
	}
	return 0
}

// skipSplices returns the offset after any backslash-newlines at i.
func skipSplices(src string, i int) int {
	for i < len(src) && src[i] == '\\' {
		j := i + 1
		for j < len(src) && isBlank(src[j]) {
			j++
		}
		if j == len(src) || src[j] != '\n' {
			break
		}
		i = j + 1
	}
	return i
}

// isSpliced reports whether a backslash precedes the newline at src[i].
func isSpliced(src string, i int) bool {
	for i > 0 && isBlank(src[i-1]) {
		i--
	}
	return i > 0 && src[i-1] == '\\'
}

// byteAt returns the byte at i, looking through splices, and the offset after it.
// The byte is 0 at the end of the text.
func (l *lexer) byteAt(i int) (byte, int) {
	if uint(i) < uint(len(l.src)) && l.src[i] != '\\' {
		return l.src[i], i + 1
	}
	return l.splicedByteAt(i)
}

func (l *lexer) splicedByteAt(i int) (byte, int) {
	if i = skipSplices(l.src, i); i < len(l.src) {
		return l.src[i], i + 1
	}
	return 0, i
}

// intern returns the name of src[start:end] without its splices.
func (l *lexer) intern(start, end int) token.Name {
	text := l.src[start:end]
	if len(text) < 3 || strings.IndexByte(text, '\n') < 0 {
		return l.names.Intern(text)
	}
	joined := make([]byte, 0, len(text))
	for i := skipSplices(text, 0); i < len(text); i = skipSplices(text, i+1) {
		joined = append(joined, text[i])
	}
	return l.names.Intern(string(joined))
}

func (l *lexer) splicedWordEnd(end int) int {
	for {
		c, after := l.byteAt(end)
		if !isWordByte(c) {
			return end
		}
		end = after
	}
}

// operator finishes the punctuator that starts with c and goes on at i.
func (l *lexer) operator(c byte, i int) (token.Kind, int) {
	forms := punctuators[c&0x7F]
	switch second, after := l.byteAt(i); {
	case second == '=' && forms.assign != 0:
		return forms.assign, after
	case second == c && forms.doubled != 0:
		if third, end := l.byteAt(after); third == '=' && c == '<' {
			return token.ShlAssign, end
		} else if third == '=' && c == '>' {
			return token.ShrAssign, end
		}
		return forms.doubled, after
	case second == '>' && c == '-':
		return token.Arrow, after
	}
	return forms.single, i
}

// dot says what the dot before i starts.
func (l *lexer) dot(i int) (token.Kind, int) {
	switch second, after := l.byteAt(i); {
	case isDigit(second):
		return token.Number, i
	case second == '.':
		if third, end := l.byteAt(after); third == '.' {
			return token.Ellipsis, end
		}
	}
	return token.Dot, i
}

// numberEnd finds the end of a preprocessing number. Unlike C's, it stops
// before a swizzle, as in 0.5.xxx, and takes in the rest of 1.#INF.
func (l *lexer) numberEnd(i int) int {
	var previous byte
	for {
		c, after := l.byteAt(i)
		switch {
		case isWordByte(c):
		case c == '.':
			if next, _ := l.byteAt(after); next == 'x' || next == 'r' {
				return i
			}
		case (c == '+' || c == '-') && (previous|0x20 == 'e' || previous|0x20 == 'p'):
		case c == '#' && previous == '.' && strings.HasPrefix(l.src[after:], "INF"):
		default:
			return i
		}
		previous, i = c, after
	}
}

// quoted finds the end of the literal that opens at i. An unterminated one is
// Invalid and runs to the end of its line.
func (l *lexer) quoted(i int) (token.Kind, int) {
	quote, escaped := l.src[i], false
	for i++; ; {
		c, after := l.byteAt(i)
		switch {
		case c == '\n' || c == 0 && after >= len(l.src):
			return token.Invalid, i
		case c == quote && !escaped && c == '"':
			return token.String, after
		case c == quote && !escaped:
			return token.Char, after
		}
		escaped, i = c == '\\' && !escaped, after
	}
}

// comment returns the end of the comment that the slash at i opens, or i.
func (l *lexer) comment(i int) int {
	var end int
	switch c, after := l.byteAt(i + 1); c {
	case '/':
		end = lineEnd(l.src, after)
	case '*':
		if n := strings.Index(l.src[after:], "*/"); n >= 0 {
			end = after + n + 2
		} else if end = len(l.src); l.diags != nil {
			l.diags.Errorf(l.pos(i), "unterminated /* comment")
		}
	default:
		return i
	}
	if l.record != nil {
		l.record.Comments = append(l.record.Comments, source.Range{Start: l.pos(i), End: l.pos(end)})
	}
	return end
}

// lineEnd returns the offset of the first newline from i that is not spliced,
// or the end of src.
func lineEnd(src string, i int) int {
	for {
		n := strings.IndexByte(src[i:], '\n')
		if n < 0 {
			return len(src)
		}
		if i += n; !isSpliced(src, i) {
			return i
		}
		i++
	}
}

// skipLine moves to the newline that ends the logical line, without making tokens.
func (l *lexer) skipLine() {
	end := lineEnd(l.src, l.at)
	if l.record == nil && !strings.Contains(l.src[l.at:end], "/*") {
		l.at = end
		return
	}
	for {
		c, after := l.byteAt(l.at)
		switch {
		case c == '\n':
			l.at = after - 1
			return
		case after >= len(l.src):
			l.at = after
			return
		case c == '"' || c == '\'':
			_, after = l.quoted(after - 1)
		case c == '/':
			after = max(after, l.comment(after-1))
		}
		l.at = after
	}
}

// skipToDirective moves from the end of a line to just after the # of the next
// directive, and reports whether there is one.
//
// It jumps from # to #. Only a block comment can carry state from one logical
// line to the next, so only lines that may open one are read in full.
func (l *lexer) skipToDirective() bool {
	src, hash := l.src, -1
	for {
		if hash < l.at {
			n := strings.IndexByte(src[l.at:], '#')
			if n < 0 {
				l.at = len(src)
				return false
			}
			hash = l.at + n
		}
		stop := hash
		if n := strings.Index(src[l.at:hash], "/*"); n >= 0 {
			stop = l.at + n
		}
		l.at = lineStart(src, l.at, stop)
		l.skipBlanks()
		if c, after := l.byteAt(l.at); c == '#' {
			l.at = after
			return true
		}
		l.skipLine()
	}
}

// lineStart returns the start of the logical line that holds src[i], but no less than low.
func lineStart(src string, low, i int) int {
	for i > low && (src[i-1] != '\n' || isSpliced(src, i-1)) {
		i--
	}
	return i
}

// skipBlanks moves over white space and comments within a line.
func (l *lexer) skipBlanks() {
	for {
		c, after := l.byteAt(l.at)
		if c == '/' {
			if end := l.comment(after - 1); end >= after {
				l.at = end
				continue
			}
		}
		if !isBlank(c) {
			return
		}
		l.at = after
	}
}

// word reads the name of a directive, which is not worth interning.
func (l *lexer) word() (string, source.Pos) {
	l.skipBlanks()
	start := l.at
	for l.at < len(l.src) && isWordByte(l.src[l.at]) {
		l.at++
	}
	if end := l.splicedWordEnd(l.at); end > l.at {
		l.at = end
		return l.names.Text(l.intern(start, end)), l.pos(start)
	}
	return l.src[start:l.at], l.pos(start)
}

// restOfLine consumes the rest of a directive and returns it as it is written.
func (l *lexer) restOfLine() string {
	start := l.at
	l.skipLine()
	return strings.TrimSpace(l.src[start:l.at])
}
