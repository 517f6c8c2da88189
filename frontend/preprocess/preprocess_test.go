package preprocess

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/target"
)

func start(text string, opts Options) (*Preprocessor, *diag.List) {
	diags := new(diag.List)
	return New(opts, source.NewFile("src/main.hlsl", text), diags), diags
}

func readAll(p *Preprocessor) (tokens []token.Token) {
	for buf := make([]token.Token, 7); ; {
		if tokens = append(tokens, buf[:p.Read(buf)]...); tokens[len(tokens)-1].Kind == token.EOF {
			return tokens[:len(tokens)-1]
		}
	}
}

// run returns the tokens of text with spaces between them.
func run(text string, opts Options) (string, *diag.List) {
	p, diags := start(text, opts)
	var words []string
	for _, t := range readAll(p) {
		words = append(words, p.names.Spelling(t))
	}
	return strings.Join(words, " "), diags
}

func files(pairs ...string) *Cache {
	tree := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		tree[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return NewCache(FS{tree})
}

var expansions = []struct{ name, text, want string }{
	{"operators", "a<<=b>>c->d...e::f++ +g", "a <<= b >> c -> d ... e :: f ++ + g"},
	{"numbers", "1.5e+3f .5 0.5.xxx 1.xx 2..rr 1.#INF 0xFFu", "1.5e+3f .5 0.5 . xxx 1 . xx 2. . rr 1.#INF 0xFFu"},
	{"splices", "fl\\\noat +\\ \n= 1\\\n2 \"a\\\nb\" /\\\n/ c \\\n d\ne", `float += 12 "ab" e`},
	{"comments", "a/*\n#error\n*/b // c\n\"//\" '\"'", `a b "//" '"'`},
	{"wide space", "a \u00A0b", "a b"},
	{"object", "#define A B + 1\n#define B 2\nA\n#undef B\nA", "2 + 1 B + 1"},
	{"recursion", "#define A B A\n#define B A B\nA", "A B A"},
	{"painted", "#define id(x) x\n#define f(x) f(x) + 1\nid(id(f(0)))", "f ( 0 ) + 1"},
	{"no call", "#define f(x) x\nf + f\n(2) f", "f + 2 f"},
	{"call from rescan", "#define g f\n#define f(x) [x]\ng(1) g((2,3))", "[ 1 ] [ ( 2 , 3 ) ]"},
	{"empty", "#define f(a,b) <a|b>\n#define z() 0\nf(,) z()", "< | > 0"},
	{"stringise", "#define s(x) #x\ns(  a +\n\"b\\n\"  c) s()", `"a + \"b\\n\" c" ""`},
	{"stringise expanded", "#define s(x) #x\n#define t(x) s(x)\n#define N 3\nt(b N-N) s(N)", `"b 3-3" "N"`},
	{"paste", "#define c(a,b) a##b\n#define xy 1\n#define x 2\nc(x,y) c(,x) c(x,) c(<,<=) c(1,.5) c(a b,c d)", "1 2 2 <<= 1.5 a bc d"},
	{"paste chain", "#define c(a,b,d) [a##b##d]\nc(,,) c(p,,r) c(,,r) c(i,,f)", "[ ] [ pr ] [ r ] [ if ]"},
	{"variadic", "#define v(a,...) a(__VA_ARGS__)\n#define n(r...) #r\nv(f) v(f,1,2) n(1, 2)", `f ( ) f ( 1 , 2 ) "1, 2"`},
	{"comma paste", "#define v(a,...) f(a, ## __VA_ARGS__)\nv(1) v(1,2)", "f ( 1 ) f ( 1 , 2 )"},
	{"directive in call", "#define f(a,b) a b\nf(1,\n#if 0\n2\n#else\n3\n#endif\n)", "1 3"},
	{"branches", "#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b"},
	{"nested skip", "#ifdef X\n# if 1\n#else\n# endif\n'\n/* \n#endif\n*/ \"/*\"\na \\\n#endif\n // /*\n /**/ # else\nb\n#endif", "b"},
	{"arithmetic", "#if -1 < 0 && -1 > 0u && 7/-2 == -3 && 7%4 == 3 && (1 ? 2 : 1/0) == 2 && ~0 >> 1 == -1 && 'a' == 97 && !(0 && 1/0)\ny\n#endif", "y"},
	{"defined", "#define A\n#define D defined(A)\n#if defined A && !defined(B) && D && true && !unknown\ny\n#endif", "y"},
	{"line", "__LINE__\n#line 40 \"a\\\\b\"\n__LINE__ __FILE__\n# 7\n__LINE__", `1 40 "a\\b" 7`},
	{"counter", "#define twice(x) x x\n__COUNTER__ twice(__COUNTER__)", "0 1 1"},
	{"push", "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1"},
	{"pack", "#pragma pack_matrix(row_major)\na _Pragma(\"pack_matrix(column_major)\")", "#pragma pack_matrix(row_major) a #pragma pack_matrix(column_major)"},
	{"same again", "#define A (1 + 2)\n#define A (1 + 2) // again\nA", "( 1 + 2 )"},
}

func TestExpansion(t *testing.T) {
	for _, c := range expansions {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			if got, diags := run(text, Options{}); got != c.want || len(diags.All()) > 0 {
				t.Errorf("%s: got %s, want %s\n%s", c.name, got, c.want, diags)
			}
		}
	}
}

func TestPrintedTextHasTheSameTokens(t *testing.T) {
	for _, c := range append(expansions, struct{ name, text, want string }{"joins", "#define m -\n#define f(x) x\n-m f(a)f(b) f(1)f(.)", "- - a b 1 ."}) {
		var out strings.Builder
		p, _ := start(c.text, Options{})
		if err := p.Print(&out); err != nil {
			t.Fatal(err)
		}
		if got, _ := run(out.String(), Options{}); got != c.want {
			t.Errorf("%s: printed\n%s", c.name, &out)
		}
	}
}

func TestOptions(t *testing.T) {
	opts := Options{
		Target:  target.Target{Profile: target.Profile{Stage: target.Mesh, Model: target.SM66}, Language: 2021, Native16: true},
		Defines: []string{"A", "B=", "C(x)=x+1", `D=\`, "E=5"}, LegacyMacroExpansion: true,
	}
	got, _ := run("#define c(a) t##a\nA B C(2) c(E) __HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_TARGET_MINOR __HLSL_ENABLE_16_BIT __spirv__", opts)
	if want := "1 2 + 1 t5 2021 13 6 1 __spirv__"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDiagnostics(t *testing.T) {
	var bomb strings.Builder
	for i := range 40 {
		fmt.Fprintf(&bomb, "#define m%d m%d m%[2]d\n", i, i+1)
	}
	for text, want := range map[string]string{
		"#error no way":                   "1:2: error: no way",
		"\n#if 1\n":                       "2:2: error: unterminated conditional",
		"#if 0\n#else\n#else\n#endif":     "3:2: error: #else after #else",
		"#endif":                          "#endif without #if",
		"#if 1 +\n#endif":                 "expected value",
		"#if 1.5\n#endif":                 "floating point",
		"#if 1 % 0\n#endif":               "division by zero",
		"#bogus":                          "invalid preprocessing directive",
		"#define f(a,a)":                  "duplicate macro parameter",
		"#define f(a) #b":                 "not followed by a macro parameter",
		"#define A ## b":                  "either end",
		"#define A 1\n#define A 2":        "2:9: warning: 'A' macro redefined",
		"#define f(a) a\nf(1,2)":          "too many arguments",
		"#define f(a) a\nf(1":             "2:1: error: unterminated function-like",
		"#define c(a) a##+\nc(x)":         "pasting formed 'x+'",
		"a /* b":                          "1:3: error: unterminated /* comment",
		"#include <no.h>":                 "1:10: fatal error: 'no.h' file not found",
		"#include \"self.h\"":             "nested too deeply",
		bomb.String() + "#define m40\nm0": "42:1: fatal error: macro expansion exceeds",
		bomb.String() + "#define m40 " + strings.Repeat("x", 1<<20) + "\nm0":        "macro expansion exceeds",
		"#if " + strings.Repeat("(", 5000):                                          "nested too deeply",
		"#define f(x) x\n" + strings.Repeat("f(", 1100) + strings.Repeat(")", 1100): "nested more than",
		"#pragma dxc diagnostic error \"-Wundef\"\n#if X\n#endif":                   "2:5: error: 'X' is not defined",
	} {
		if _, diags := run(text, Options{Files: files("src/self.h", `#include "self.h"`)}); !strings.Contains(diags.String(), want) {
			t.Errorf("%.40q: got %.300q, want %q", text, diags, want)
		}
	}
}

func TestIncludes(t *testing.T) {
	opts := Options{IncludeDirs: []string{`inc\`}, Files: files(
		"src/a.h", "near", "inc/a.h", "far", "src/sub/b.h", `#include "a.h"`,
		"inc/Dir/Case.h", "\xEF\xBB\xBFcased", "inc/once.h", "#pragma once\nonce",
		"inc/guard.h", "// text\n#ifndef G\n#define G\nguarded\n#endif\n", "inc/open.h", "#ifndef G\n#endif\nopen",
	)}
	p, diags := start(`#define H <a.h>
#include "a.h"
#include H
#include "sub\b.h"
#include "dir/case.h"
#include <once.h>
#include "../inc/Dir/../once.h"
#include <guard.h>
#include <guard.h>
#include <open.h>
#include <open.h>
#undef G
#include <guard.h>
#if __has_include(<a.h>) && !__has_include("none.h")
has
#endif`, opts)
	if got, want := p.spell(readAll(p)), "near far near cased once guarded open open guarded has"; strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
		t.Errorf("got %s, want %s", got, want)
	}
	if all := diags.All(); len(all) != 1 || all[0].Name != "nonportable-include-path" {
		t.Errorf("diagnostics: %s", diags)
	}
	if len(p.Included()) != 7 || !slices.Contains(p.Missing(), "src/none.h") {
		t.Errorf("%d files included, and missing %q", len(p.Included()), p.Missing())
	}
}

func TestOnceGoesByIdentity(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.h", "copy.h"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#pragma once\nx"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Link(filepath.Join(dir, "a.h"), filepath.Join(dir, "link.h")); err != nil {
		t.Skip(err)
	}
	got, diags := run("#include <a.h>\n#include <link.h>\n#include <copy.h>", Options{Files: NewCache(OS{}), IncludeDirs: []string{dir}})
	if got != "x x" {
		t.Errorf("got %q\n%s", got, diags)
	}
}

func TestStringPositions(t *testing.T) {
	p, _ := start("#define s(x) #x\n#define RS \"A\\tB\" \\\n \"C\\\nD\" s(E  F)", Options{})
	readAll(p)
	parts, ok := p.ExpandString("RS")
	value := p.StringValue(parts)
	if !ok || value != "A\tBCDE F" {
		t.Fatalf("got %q, %v", value, ok)
	}
	for _, letter := range "ABCDEF" {
		if got := p.sources.TextAt(p.StringPos(parts, strings.IndexRune(value, letter))); rune(got[0]) != letter {
			t.Errorf("%c is placed at %q", letter, got)
		}
	}
	if _, ok := p.ExpandString("s"); ok {
		t.Error("a macro that is no string has a value")
	}
}

func TestRecord(t *testing.T) {
	var r Record
	p, _ := start("#define f(x) x+1 // one\n#if 0\n/* a */\n#endif\nf /* two */ (2)", Options{Record: &r})
	readAll(p)
	text := func(r source.Range) string { return p.sources.TextAt(r.Start)[:r.End-r.Start] }
	last := r.Macros[len(r.Macros)-1]
	got := fmt.Sprintf("%d %q %q %q %v", len(r.Comments), text(r.Comments[1]), text(r.Inactive[0]), text(last.Range), r.Uses[0].Definition == last.Range.Start)
	if want := `2 "/* two */" "/* a */\n" "f(x) x+1" true`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The search through inactive text must find the directives that the lexer would.
func TestSkippingAgreesWithLexing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"#", "\n", "\n", " ", "a", "/*", "*/", "//", `"`, "'", "\\\n"})
	rapid.Check(t, func(t *rapid.T) {
		text := "\n" + strings.ReplaceAll(strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(t, "pieces"), ""), "#", "# ")
		var lexed, found []int
		var tok token.Token
		l := lexer{src: text, names: token.NewNames()}
		for l.next(&tok); tok.Kind != token.EOF; l.next(&tok) {
			if tok.Kind == token.Hash && tok.Flags&token.LineStart != 0 {
				lexed = append(lexed, l.at)
			}
		}
		for l.at = 0; l.skipToDirective(); l.skipLine() {
			found = append(found, l.at)
		}
		if !slices.Equal(lexed, found) {
			t.Fatalf("%q: lexed %v, found %v", text, lexed, found)
		}
	})
}

func FuzzPreprocess(f *testing.F) {
	for _, c := range expansions {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, diags := start(text, Options{Files: files("src/a.h", text), Record: new(Record)})
		for _, tok := range readAll(p) {
			if p.sources.Locate(tok.Pos).File == nil {
				t.Errorf("%v has no place", tok)
			}
		}
		_ = diags.String()
	})
}

func BenchmarkPreprocess(b *testing.B) {
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, `#define SCALE%d(v) ((v) * %[1]d.0)
// Shades one sample.
float3 shade%[1]d(float3 normal, float roughness) {
#if DETAIL
    normal = perturb(normal, roughness);
#endif
    return SCALE%[1]d(normal.xyz + dot(normal, lightDirection) * roughness);
}
`, i)
	}
	b.SetBytes(int64(text.Len()))
	b.ReportAllocs()
	for buf := make([]token.Token, 256); b.Loop(); {
		for p, _ := start(text.String(), Options{}); buf[p.Read(buf)-1].Kind != token.EOF; {
		}
	}
}
