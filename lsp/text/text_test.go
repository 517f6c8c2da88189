package text

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"
	"pgregory.net/rapid"
)

// An edit must do what it does to an editor's own UTF-16 text.
func TestReplaceAgreesWithUTF16(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "é", "😀", "\n", "\r\n", "\ra"})).Draw(t, "pieces")
		if rapid.Bool().Draw(t, "marked") {
			pieces = append([]string{byteOrderMark}, pieces...)
		}
		position := func(n int) protocol.Position {
			lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.Join(pieces[:n], "")), "\n")
			return protocol.Position{Line: uint32(len(lines) - 1), Character: uint32(len(utf16.Encode([]rune(lines[len(lines)-1]))))}
		}
		from := rapid.IntRange(0, len(pieces)).Draw(t, "from")
		to := rapid.IntRange(from, len(pieces)).Draw(t, "to")
		before := New(strings.Join(pieces, ""))
		got := before.Replace(protocol.Range{Start: position(from), End: position(to)}, "X")
		want := New(strings.Join(pieces[:from], "") + "X" + strings.Join(pieces[to:], ""))
		if got.Content != want.Content || got.marked != want.marked {
			t.Fatalf("got %q, want %q", got.Content, want.Content)
		}
		if p := position(to); to > 0 && before.Position(before.Offset(p)) != p {
			t.Fatalf("%v does not come back", p)
		}
	})
}

func TestPositionsOutOfRange(t *testing.T) {
	s := New("ab\r\n😀")
	for p, want := range map[protocol.Position]int{{Character: 9}: 2, {Line: 1, Character: 1}: 4, {Line: 7}: 8} {
		if got := s.Offset(p); got != want {
			t.Errorf("%v: got %d, want %d", p, got, want)
		}
	}
}

func TestLexemes(t *testing.T) {
	s := New("/**/ #define A \"x\\\"\\\r\ny\" \\\n 1.5f\na::b \"open\n// c")
	var got []string
	for _, l := range s.Lexemes() {
		got = append(got, fmt.Sprintf("%q%d%.1s", s.Slice(l.Span), l.Kind, fmt.Sprint(l.Directive)))
	}
	const want = `"/**/"3f "#"4t "define"0t "A"0t "\"x\\\"\\\r\ny\""2t "1.5f"1t "a"0f "::"4f "b"0f "\"open"2f "// c"3f`
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}

func FuzzLexemes(f *testing.F) {
	f.Add("#if A // b\\\n\"c\\")
	f.Fuzz(func(t *testing.T, content string) {
		s, end := New(content), 0
		for _, l := range s.Lexemes() {
			if l.Start < end || l.End <= l.Start || l.End > len(s.Content) {
				t.Fatalf("%v follows %d", l, end)
			}
			end = l.End
		}
	})
}
