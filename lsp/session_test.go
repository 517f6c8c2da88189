package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/text"
)

func TestDiagnosticsFollowIncludedFiles(t *testing.T) {
	const header = "float value() { return SCALE; }\n"
	c := start(t, "h.hlsli", header)
	c.show("a.hlsl", "#define SCALE 2\n#include \"h.hlsli\"\n#if SCALE > 5\nbroken\n#endif\nfloat4 main() : SV_Target { return value(); }\n")
	const inactive = "hint [broken] inactive code"
	c.expect("a.hlsl", inactive)

	// On the disk, with no word from the editor.
	c.write("h.hlsli", "float value() { return nothing; }\n")
	c.expect("h.hlsli", "error [nothing] use of undeclared identifier 'nothing'")
	c.expect("a.hlsl", `error [#include "h.hlsli"] in an included file: use of...`, inactive)

	// In the editor, where the header is seen as the shader sees it.
	c.show("h.hlsli", header)
	c.expect("h.hlsli")
	c.expect("a.hlsl", inactive)
	c.replace("h.hlsli", "value", "other")
	c.expect("a.hlsl", "error [value] use of undeclared identifier...", inactive)

	c.notify("textDocument/didClose", c.about("a.hlsl"))
	delete(c.open, "a.hlsl")
	c.expect("a.hlsl")
	c.expect("h.hlsli", "error [SCALE] use of undeclared identifier 'SCALE'")
}

func TestMissingIncludeAppears(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", "#include \"late.hlsli\"\n")
	c.expect("a.hlsl", `error ["late.hlsli"] 'late.hlsli' file not found`)
	c.write("Late.hlsli", "")
	c.write("late.hlsli", "")
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{}})
	c.expect("a.hlsl")
}

func TestStagesAreInferred(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", `struct V { float4 p : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
V helper(float4 p : POSITION) { V v = {p}; return v; }
V vs(float4 p : POSITION) { return helper(p); }
float4 ps(V v) : SV_Target { return ddx(v.p); }
[numthreads(1, 1, 1)] void cs() {}
[maxvertexcount(1)] void gs(point V v[1], inout PointStream<V> s) { s.Append(v[0]); }
Factors factors() { return (Factors)1; }
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("factors")]
V hs(InputPatch<V, 1> p) { return p[0]; }
[domain("isoline")] V ds(Factors f, const OutputPatch<V, 1> p) { return p[0]; }
struct P { uint n; };
void launch() { P p = {1}; DispatchMesh(1, 1, 1, p); }
[numthreads(1, 1, 1)] void as() { launch(); }
[numthreads(1, 1, 1)] [outputtopology("triangle")] void ms(out vertices V v[3], out indices uint3 i[1]) {
    SetMeshOutputCounts(3, 1); v[0] = (V)0; i[0] = 0;
}
RWBuffer<float> o;
[numthreads(1, 1, 1)] void last() { o[0] = 1; }
`)
	for stage := range strings.FieldsSeq("vs ps cs gs hs ds as ms") {
		contains(t, c.hover("a.hlsl", " ^"+stage+"("), "checked as "+stage+"_6_9")
	}
	if got := c.hover("a.hlsl", "hel^per"); strings.Contains(got, "Entry") {
		t.Error(got)
	}
	c.await("o: register(u0)", func() string { return c.hints("a.hlsl") })
	c.expect("a.hlsl")
	c.replace("a.hlsl", "void cs()", "void cs(uint i : SV_VertexID)")
	c.expect("a.hlsl", "error [SV_VertexID] invalid semantic...")
}

func TestConfigurationIsReloaded(t *testing.T) {
	const name = "shadertoolsconfig.json"
	c := start(t, "engine/core.hlsli", "static const int core = 1;", "lib/util.hlsli", "static const int util = 2;")
	c.show("src/a.hlsl", "#include \"/Engine/core.hlsli\"\n#include <util.hlsli>\nfloat4 run() : SV_Target { return (float16_t)(N + core + util); }")
	c.show("src/common.hlsl", "float helper() { return 1; }")
	c.await("true", func() string { list, _ := c.diagnostics("src/a.hlsl"); return fmt.Sprint(len(list) > 2) })
	c.write(name, `{"root": true, // comment
		"hlsl.preprocessorDefinitions": {"N": 3}, "hlsl.additionalIncludeDirectories": ["lib"],
		"hlsl.virtualDirectoryMappings": {"/Engine": "engine"}, "hlsl.additionalArguments": ["-enable-16bit-types"],
		"hlsl.targetProfile": "ps_6_2", "hlsl.entryPoint": "run",}`)
	c.expect("src/a.hlsl")
	c.expect("src/common.hlsl") // which has no entry point, and needs none
	equal(t, c.places("definition", "src/a.hlsl", "+ co^re"), "engine/core.hlsli:1:core")
	contains(t, c.hover("src/a.hlsl", "r^un"), "ps_6_2")
	contains(t, c.hover("src/a.hlsl", "(^N"), "#define N 3")

	c.write("src/"+name, `{"hlsl.entryPoint": "walk", "hlsl.languageVersion": [1]}`)
	c.notify("textDocument/didSave", c.about("src/"+name))
	c.expect("src/"+name, "error [hlsl] ...")
	c.expect("src/a.hlsl", "warning [run] the configured entry point 'walk' is not defined...", "warning [] shadertoolsconfig.json has a fault...")
}

func TestSavedFormsAgree(t *testing.T) {
	const header = "// é\r\nfloat f() { return oops; }\r\n"
	utf16 := "\xff\xfe"
	for _, r := range header {
		utf16 += string([]byte{byte(r), 0})
	}
	for _, saved := range []string{header, "\xef\xbb\xbf" + header, utf16, strings.Replace(header, "é", "\xe9", 1)} {
		c := start(t, "h.hlsli", saved)
		c.show("a.hlsl", "\uFEFF#include \"h.hlsli\"")
		c.await("[{{1 19} {1 23}}]", func() string {
			var ranges []protocol.Range
			list, _ := c.diagnostics("h.hlsli")
			for _, d := range list {
				ranges = append(ranges, d.Range)
			}
			return fmt.Sprint(ranges)
		})
	}
}

func TestLimitsGiveLocatedErrors(t *testing.T) {
	c := start(t)
	for name, source := range map[string]string{
		"self.hlsl":     `#include "self.hlsl"`,
		"nested.hlsl":   "int i = " + strings.Repeat("(", 50_000),
		"template.hlsl": "template<int N> struct S { S<N + 1> s; }; S<0> s;",
		"size.hlsl":     "static float a[60000][60000];",
		"unroll.hlsl":   "RWBuffer<int> o; [numthreads(1, 1, 1)] void main() { [unroll] for (int i = 0; i >= 0; i += 0) o[i] = 1; }",
	} {
		c.show(name, source)
		c.await("located", func() string {
			if list, _ := c.diagnostics(name); len(list) > 0 && list[0].Range.End != (protocol.Position{}) && !strings.Contains(list[0].Message, "internal") {
				return "located"
			}
			return name
		})
		c.askEverything(name, len(source))
	}
}

// askEverything makes each request that cannot be refused.
func (c *client) askEverything(name string, offset int) {
	c.Helper()
	for method := range strings.FieldsSeq("completion hover signatureHelp definition documentHighlight codeAction " +
		"documentSymbol foldingRange semanticTokens/full documentLink") {
		c.call("textDocument/"+method, c.atOffset(name, offset), nil)
	}
	c.hints(name)
	list, _ := c.diagnostics(name)
	for _, d := range list {
		if strings.Contains(d.Message, "internal") {
			c.Fatalf("%s, in:\n%s", d.Message, c.open[name].Content)
		}
	}
}

func TestTypingCharacterByCharacter(t *testing.T) {
	c := start(t, "inc/lights.hlsli", lights)
	for name, source := range map[string]string{"blur.hlsl": blur, "scene.hlsl": scene, "lights.hlsl": lights} {
		c.show(name, "")
		for at, r := range source {
			c.edit(name, c.open[name].Range(text.Span{Start: at, End: at}), string(r))
			params := c.atOffset(name, at+utf8.RuneLen(r))
			c.call("textDocument/completion", params, nil)
			c.call("textDocument/hover", params, nil)
			if at%8 == 0 {
				c.askEverything(name, at+utf8.RuneLen(r))
			}
		}
		c.expect(name)
	}
}

func TestMemoryIsFlat(t *testing.T) {
	c := startScene(t)
	live := func(edits int) uint64 {
		for i := range edits {
			c.replace("a.hlsl", "lights.hlsli\"", fmt.Sprintf("lights.hlsli\"\nint name%d;", i))
			c.hover("a.hlsl", "tot^al")
			c.replace("a.hlsl", fmt.Sprintf("\nint name%d;", i), "")
		}
		c.expect("a.hlsl")
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	// To keep each unit would take tens of megabytes.
	if before, after := live(20), live(300); after > before+2<<20 {
		t.Errorf("the heap grew from %d to %d bytes", before, after)
	}
}

func TestBadRequestsFailAlone(t *testing.T) {
	raw := serve(t)
	replies := jsonrpc2.NewBufferedStream(raw, jsonrpc2.VSCodeObjectCodec{})
	const hover = `{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": `
	for _, test := range []struct {
		message string
		code    int
	}{
		{hover + `{}}`, codeNotInitialized},
		{`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}}`, 0},
		{`{"jsonrpc": "2.0", "id": 1, "meth`, jsonrpc2.CodeParseError},
		{`{"jsonrpc": "2.0", "id": 1, "method": 5}`, jsonrpc2.CodeInvalidRequest},
		{`[]`, jsonrpc2.CodeInvalidRequest},
		{`null`, jsonrpc2.CodeInvalidRequest},
		{`{"jsonrpc": "2.0", "id": 1, "method": "nothing"}`, jsonrpc2.CodeMethodNotFound},
		{hover + `{"position": "here"}}`, jsonrpc2.CodeInvalidParams},
		{hover + `{"textDocument": {"uri": "file:///not/open"}}}`, 0},
		{`{"jsonrpc": "2.0", "id": 1, "method": "shutdown"}`, 0},
		{hover + `{}}`, jsonrpc2.CodeInvalidRequest},
	} {
		fmt.Fprintf(raw, "Content-Length: %d\r\n\r\n%s", len(test.message), test.message)
		var reply struct{ Error struct{ Code int } }
		if err := replies.ReadObject(&reply); err != nil || reply.Error.Code != test.code {
			t.Fatalf("%s: got %d and %v, want %d", test.message, reply.Error.Code, err, test.code)
		}
	}
	if err := replies.WriteObject(object{"jsonrpc": "2.0", "method": "exit"}); err != nil {
		t.Fatal(err)
	}
	if err := replies.ReadObject(new(any)); err != io.EOF {
		t.Errorf("after exit: %v", err)
	}
}

func TestFaultFailsOneRequest(t *testing.T) {
	s := &server{} // with no workspace, so that every question is a fault
	s.route()
	s.handler.SetInitialized(true)
	_, err := s.handle(t.Context(), nil, &jsonrpc2.Request{Method: "textDocument/hover", Params: new(json.RawMessage("{}"))})
	contains(t, fmt.Sprint(err), "internal error in textDocument/hover")
}

// TestMain lets an editor start the test binary as its server.
func TestMain(m *testing.M) {
	if os.Getenv(serveVariable) == "" {
		m.Run()
	} else if Serve(pipe{os.Stdin, os.Stdout}) != nil {
		os.Exit(1)
	}
}
