package token

import (
	"strconv"
	"strings"
	"testing"
)

func TestKeywordsAreTheirNames(t *testing.T) {
	names := NewNames()
	for k := EOF + 1; k < Ident; k++ {
		if got := names.Intern(k.String()).Kind(); got != k {
			t.Errorf("%v has the kind %v", k, got)
		}
	}
	if got := names.Intern("float").Kind(); got != Ident {
		t.Errorf("float has the kind %v", got)
	}
}

func TestInternSurvivesGrowth(t *testing.T) {
	names := NewNames()
	first := names.Len()
	text := func(i int) string { return strings.Repeat("x", i%19) + strconv.Itoa(i) }
	for range 2 {
		for i := range 5000 {
			if name := names.Intern(text(i)); int(name) != first+i || names.Text(name) != text(i) {
				t.Fatalf("%q has the name %d, want %d", text(i), name, first+i)
			}
		}
	}
	if names.Lookup("absent") != NoName || names.Intern("") != NoName {
		t.Error("an absent or empty text has a name")
	}
}

func TestCompoundAssignments(t *testing.T) {
	for k := AddAssign; k <= ShrAssign; k++ {
		if k.Binary().String()+"=" != k.String() {
			t.Errorf("%v applies %v", k, k.Binary())
		}
	}
}
