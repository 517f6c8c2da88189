package filecheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// In checks and input, ';' stands for a line end.
var cases = []struct {
	args, checks, input string
	pass                bool
}{
	{"", "CHECK: a;CHECK: b", "a;x;b", true},
	{"", "CHECK: b;CHECK: a", "a;b", false},
	{"", "CHECK: a   b", "a \t b", true},
	{"--strict-whitespace", "CHECK: a b", "a  b", false},
	{"", "CHECK: a;CHECK-NEXT: b", "a;b", true},
	{"", "CHECK: a;CHECK-NEXT: b", "a;x;b", false},
	{"", "CHECK: a;CHECK-NEXT: b", "a b;b", false},
	{"", "CHECK-NEXT: a", "a", false},
	{"", "CHECK: a;CHECK-SAME: b", "a b", true},
	{"", "CHECK: a;CHECK-SAME: b", "a;b", false},
	{"", "CHECK: a;CHECK-EMPTY:;CHECK-NEXT: b", "a;;b", true},
	{"", "CHECK: a;CHECK-EMPTY:", "a;b;;c", false},
	{"", "CHECK: a;CHECK-NOT: x;CHECK: b", "x a b x", true},
	{"", "CHECK: a;CHECK-NOT: x;CHECK: b", "a x b", false},
	{"", "CHECK: a;CHECK-NOT: x", "a;x", false},
	{"", "CHECK-DAG: b;CHECK-DAG: a;CHECK: c", "a b c", true},
	{"", "CHECK-DAG: b;CHECK-DAG: a;CHECK: c", "a c b", false},
	{"", "CHECK-DAG: a;CHECK-DAG: a", "a", false},
	{"", "CHECK-DAG: a;CHECK-DAG: a", "a a", true},
	{"", "CHECK-DAG: a;CHECK-NOT: x;CHECK-DAG: b", "b a", false},
	{"", "CHECK-DAG: a;CHECK-NOT: x;CHECK-DAG: b", "a x b", false},
	{"", "CHECK-LABEL: f;CHECK: x;CHECK-LABEL: g", "f;g;x", false},
	{"", "CHECK-LABEL: f;CHECK-NEXT: x;CHECK-NOT: y;CHECK-LABEL: g", "f;x;g;y", true},
	{"", "CHECK-COUNT-2: a;CHECK-NOT: a", "a a", true},
	{"", "CHECK-COUNT-3: a", "a a", false},
	{"", "CHECK: a{{[0-9]+|x}}b.", "a12b.", true},
	{"", "CHECK: a.", "ab", false},
	{"", "CHECK: {{^}}b{{$}}", "ab;b;", true},
	{"", "CHECK: [[V:%[0-9]+]] =;CHECK: use [[V]]", "%12 = x;use %12", true},
	{"", "CHECK: [[V:%[0-9]+]] =;CHECK: use [[V]]", "%12 = x;use %13", false},
	{"", "CHECK: add [[V:[a-z]]], [[V]]", "add a, b;add c, c", true},
	{"", "CHECK: add [[V:[a-z]]], [[V]]", "add a, b", false},
	{"", "CHECK: [[V]]", "a", false},
	{"", "CHECK: [[[V:[0-9]]] x]", "[4 x]", true},
	{"", ";CHECK: :[[@LINE+1]]: [[#@LINE - 1]]", ":3: 1", true},
	{"", "CHECK: r[[#N:]];CHECK: r[[#N+1]] [[#]]", "r9;r10 5", true},
	{"", "CHECK{LITERAL}: [[a]]", "[[a]]", true},
	{"", "CHECK: a;COM: CHECK: b;XCHECK: b;RUN: CHECK: b", "a", true},
	{"--check-prefixes=A,B", "A: a;CHECK: x;B-NEXT: b", "a;b", true},
	{"--check-prefix A --check-prefix B", "A: a", "a", false},
	{"-DV=b", "CHECK: a[[V]]", "ab", true},
	{"--implicit-check-not=x", "CHECK: a;CHECK: x", "a x", true},
	{"--implicit-check-not=x", "CHECK: a;CHECK: x", "a x x", false},
	{"--match-full-lines", "CHECK: a", "ab", false},
	{"--match-full-lines", "CHECK: a;CHECK-NEXT: b", " a;b ;", true},
	{"", "CHECK-NOT: a", "", false},
	{"--allow-empty", "CHECK-NOT: a", "", true},
	{"", "nothing", "a", false},
}

func lines(text string) string { return strings.ReplaceAll(text, ";", "\n") }

func TestCheck(t *testing.T) {
	for _, c := range cases {
		command, err := ParseArgs(append(strings.Fields(c.args), "t"))
		if err != nil {
			t.Fatal(err)
		}
		if err := Check("t", lines(c.checks), lines(c.input), command.Options); (err == nil) != c.pass {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestCasesAgreeWithLLVM(t *testing.T) {
	reference, err := exec.LookPath("FileCheck-22")
	if err != nil {
		t.Skip(err)
	}
	file := filepath.Join(t.TempDir(), "checks")
	for _, c := range cases {
		if err := os.WriteFile(file, []byte(lines(c.checks)), 0o666); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(reference, append(strings.Fields(c.args), file)...)
		cmd.Stdin = strings.NewReader(lines(c.input))
		if out, err := cmd.CombinedOutput(); (err == nil) != c.pass {
			t.Errorf("%+v: got %v\n%s", c, err, out)
		}
	}
}

func TestNearestMiss(t *testing.T) {
	err := Check("t", "CHECK: call float @sin", "load\ncall float @cos\nret\n", Options{})
	if err == nil || !strings.Contains(err.Error(), ">    2 | call float @cos") {
		t.Errorf("got %v", err)
	}
}

func FuzzCheck(f *testing.F) {
	for _, c := range cases {
		f.Add(lines(c.checks), lines(c.input))
	}
	f.Fuzz(func(_ *testing.T, checks, input string) { _ = Check("t", checks, input, Options{}) })
}
