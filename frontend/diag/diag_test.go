package diag

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/frontend/source"
)

func TestSeverity(t *testing.T) {
	plain, off, extra := Kind{Name: "w", Group: "g"}, Kind{Name: "w", Off: true}, Kind{Name: "w", Extra: true}
	for _, c := range []struct {
		kind  Kind
		flags string
		want  Severity
	}{
		{plain, "", Warning}, {plain, "no-w", Ignored}, {plain, "no-g", Ignored}, {plain, "no-w w", Warning},
		{plain, "error", Error}, {plain, "error=w", Error}, {plain, "error no-error=w", Warning}, {plain, "no-other", Warning},
		{off, "", Ignored}, {off, "error", Ignored}, {off, "w", Warning}, {off, "error=w", Error}, {off, "everything", Warning},
		{extra, "error", Warning}, {extra, "error=w", Error},
		{Kind{Name: "w", Error: true}, "", Error}, {Kind{Name: "w", Error: true}, "no-error=w", Warning},
	} {
		l := List{Options: Options{Warnings: strings.Fields(c.flags)}}
		if got := l.Severity(c.kind, source.NoPos); got != c.want {
			t.Errorf("%+v with %q is %v, want %v", c.kind, c.flags, got, c.want)
		}
	}
	l := List{Options: Options{NoWarnings: true, WarningsAsErrors: true}}
	if l.Warnf(plain, source.NoPos, "w").Notef(source.NoPos, "n") != nil {
		t.Error("-no-warnings does not beat -WX")
	}
}

func TestPragmasApplyByPosition(t *testing.T) {
	l := List{Sources: new(source.Set)}
	base := l.Sources.AddFile(source.NewFile("f", "0123456789"), source.NoPos)
	l.Push()
	l.SetSeverity(base+2, "w", Ignored)
	l.SetSeverity(base+4, "w", Error)
	if !l.Pop(base+6) || l.Pop(base+8) {
		t.Error("pops do not match pushes")
	}
	for offset, want := range map[source.Pos]Severity{1: Warning, 3: Ignored, 5: Error, 7: Warning} {
		if got := l.Severity(Kind{Name: "w"}, base+offset); got != want {
			t.Errorf("at %d: %v, want %v", offset, got, want)
		}
	}
}

func TestErrorLimitAndRewind(t *testing.T) {
	l := List{Options: Options{ErrorLimit: 2}}
	l.Errorf(source.NoPos, "first")
	mark := l.Mark()
	for range 5 {
		l.Errorf(source.NoPos, "again")
	}
	if want := "error: first\nerror: again\nfatal error: too many errors emitted, stopping now\n"; l.String() != want || !l.Stopped() {
		t.Errorf("got %q", l.String())
	}
	if !l.Rewind(mark) || l.Stopped() || l.ErrorCount() != 1 || l.Rewind(mark) {
		t.Errorf("after rewinding: %q", l.String())
	}
}

func TestRendering(t *testing.T) {
	s := new(source.Set)
	main := s.AddFile(source.NewFile("main", "#include\n"), source.NoPos)
	header := s.AddFile(source.NewFile("header", "#define M bad\n\tint x = M;\x1b\n"), main+1)
	bad := s.AddExpansion(source.Range{Start: header + 8, End: header + 13}, source.Range{Start: header + 23, End: header + 24}) + 2
	l := List{Sources: s}
	l.Warnf(Kind{Name: "w"}, bad, `say "%s"`, "no").Span(bad, bad+3).Fix(header+23, header+24, "N").Notef(source.NoPos, "see")

	want := "In file included from main:1:\n" +
		"header:2:10: warning: say \"no\" [-Ww]\n\tint x = M;\uFFFD\n\t        ^\n\t        N\n" +
		"header:1:11: note: expanded from macro 'M'\n#define M bad\n          ^~~\nnote: see\n"
	if got := l.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := (Printer{Sources: s, Format: MSVC}).Text(l.All()); !strings.Contains(got, "header(2,10): warning: ") {
		t.Errorf("MSVC format: %s", got)
	}
	var decoded struct {
		Message, Name string
		Line, Column  int
		Notes, Fixes  []map[string]any
	}
	if err := json.Unmarshal([]byte(Printer{Sources: s, Format: JSON}.Text(l.All())), &decoded); err != nil {
		t.Fatal(err)
	}
	if decoded.Message != `say "no"` || decoded.Name != "w" || decoded.Line != 2 || decoded.Column != 10 || len(decoded.Notes) != 2 || len(decoded.Fixes) != 1 {
		t.Errorf("JSON format: %+v", decoded)
	}
}
