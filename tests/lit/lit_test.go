package lit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestLit runs everything under testdata. To pick tests: go test ./tests/lit -run Lit/rootsig
func TestLit(t *testing.T) {
	if err := DependOn("../.."); err != nil {
		t.Fatal(err)
	}
	tests, err := Find("testdata")
	if err != nil {
		t.Fatal(err)
	}
	suite := NewSuite(t.TempDir())
	for _, path := range tests {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), func(t *testing.T) {
			t.Parallel()
			switch result := suite.Run(path); result.Status {
			case Failed:
				t.Error(result.Detail)
			case Unsupported:
				t.Skip(result.Detail)
			}
		})
	}
}

func TestOutcomes(t *testing.T) {
	suite := NewSuite(t.TempDir())
	for _, c := range []struct {
		script string
		want   Status
		detail string
	}{
		{"RUN: echo a | count 1", Passed, ""},
		{"RUN: echo a | count 2", Failed, "has 1 lines"},
		{"RUN: exists x | count 0", Failed, "exists"},
		{"RUN: exists x ; echo", Failed, "exists"},
		{"RUN: exists x || echo", Passed, ""},
		{"RUN: not echo", Failed, "succeeded"},
		{"RUN: not no-such-program", Failed, "did not finish"},
		{"RUN: %nothing", Failed, "unknown substitution"},
		{"RUN: echo 'a", Failed, "cannot read"},
		{"RUN: echo one | FileCheck %s\nCHECK: two", Failed, "t.lit:2: CHECK: two"},
		{"RUN: echo \\", Failed, "RUN line is missing"},
		{"REQUIRES: linux && windows\nRUN: not echo", Unsupported, "linux && windows"},
		{"UNSUPPORTED: !(linux && windows)\nRUN: not echo", Unsupported, ""},
		{"REQUIRES: no-such\nRUN: echo", Failed, `unknown feature "no-such"`},
		{"XFAIL: *\nRUN: not echo", ExpectedFailure, ""},
		{"XFAIL: *\nRUN: echo", Failed, "marked XFAIL"},
	} {
		path := filepath.Join(t.TempDir(), "t.lit")
		if err := os.WriteFile(path, []byte(c.script), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := suite.Run(path); got.Status != c.want || !strings.Contains(got.Detail, c.detail) {
			t.Errorf("%q: got %s: %s", c.script, got.Status, got.Detail)
		}
	}
}

func TestExpectations(t *testing.T) {
	list, err := readExpectations("f", "x // expected-error {{a.b}} expected-note@+2 3 {{'}'}}\n// expected-warning-re@1 {{n = {{[0-9]+}}!}}")
	if err != nil || len(list) != 3 || list[1].count != 3 {
		t.Fatalf("got %v, %v", list, err)
	}
	for i, m := range []message{{"f", 1, "error", "in a.b"}, {"f", 3, "note", "'}'"}, {"f", 1, "warning", "n = 12!"}} {
		if !list[i].matches(m) {
			t.Errorf("%v does not match %v", list[i], m)
		}
	}
	if list[0].matches(message{"f", 1, "error", "axb"}) || list[0].matches(message{"f", 2, "error", "a.b"}) {
		t.Error("matched other text, or another line")
	}
}
