package source

import "testing"

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ raw, want string }{
		"plain":     {"a\r\nb", "a\r\nb"},
		"utf-8":     {"\xEF\xBB\xBFa\n", "a\n"},
		"utf-16 le": {"\xFF\xFEa\x00\xE9\x00\n\x00", "aé\n"},
		"utf-16 be": {"\xFE\xFF\x00a\xD8\x3D\xDE\x00", "a😀"},
		"latin-1":   {"// \xE9\n", "// \xE9\n"},
		"lone cr":   {"a\rb\r", "a\nb\n"},
	} {
		if got := Decode(c.raw); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLines(t *testing.T) {
	f := NewFile("f", "ab\r\n\ncd")
	if line, column := f.LineColumn(6); line != 3 || column != 2 {
		t.Errorf("offset 6 is at %d:%d, want 3:2", line, column)
	}
}

func TestPositions(t *testing.T) {
	var s Set
	main := s.AddFile(NewFile("main", "#include\nM x\ny\n"), NoPos)
	header := s.AddFile(NewFile("header", "#define M body\n"), main+1)
	use := Range{main + 9, main + 10}
	body := s.AddExpansion(Range{header + 8, header + 14}, use) + 2
	s.SetLine(main+13, "other", 70)

	for _, c := range []struct {
		pos  Pos
		want string
	}{{NoPos, ""}, {body, "main:2:1"}, {s.Spelling(body), "header:1:11"}, {s.SiteEnd(body), "main:2:2"}, {main + 13, "other:70:1"}} {
		if got := s.Locate(c.pos).String(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	order := []Pos{main, header, header + 3, body, main + 11}
	for i, a := range order[1:] {
		if b := order[i]; s.Compare(b, a) >= 0 || s.Compare(a, b) <= 0 {
			t.Errorf("%v does not follow %v", s.Locate(a), s.Locate(b))
		}
	}
}
