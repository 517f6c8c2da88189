package feature

import (
	"iter"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

func open(t *testing.T, source string) Document {
	store := files.NewStore()
	u, err := analysis.Analyze(store, store.Set("untitled:a", 1, text.New(source)).Path, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Document{u, u.Main}
}

// FuzzDocument asks everything about a place in any text.
func FuzzDocument(f *testing.F) {
	for _, source := range []string{
		"#define A \"CBV(b0), \"\n#define S(x) #x\n#define RS A \\\n \"DescriptorTable(SRV(t0, flags = DATA_STATIC), UAV(u\" S(0) \"))\"\n" +
			"cbuffer C { float k[2]; }\nRWBuffer<float> o : register(u0);\n[RootSignature(RS)] [numthreads(1, 1, 1)] void main() { o[0] = k[1].x; }",
		"namespace n { enum E { A }; template<typename T> T f(T t) { return t; } }\n// S\nstruct S { int i : 3; float4 g() { return i; } };\n" +
			"StructuredBuffer<S> b;\n#if 0\nb\n#endif\nfloat4 p(S s : A) : SV_Target { return n::f(b[0].g()).xyzw + max(n::A, s.i); }",
		`LocalRootSignature l = {"SRV(t0)"}; ConstantBuffer<RayDesc> r; [shader("raygeneration")] void g() {}`,
	} {
		for offset := 0; offset < len(source); offset += 16 {
			f.Add(source, uint(offset))
		}
	}
	nowhere := func(string) iter.Seq2[*analysis.Unit, error] { return func(func(*analysis.Unit, error) bool) {} }
	f.Fuzz(func(t *testing.T, source string, at uint) {
		d := open(t, strings.ReplaceAll(source, "include", "pragma")) // so that no file is read
		d.Build(t.Context())
		for _, diagnostic := range d.Diagnostics() {
			if strings.Contains(Diagnostic(diagnostic).Message, "internal compiler error") {
				t.Fatal(diagnostic.Message)
			}
		}
		offset := int(at % uint(len(d.File.Content)+1))
		d.Complete(offset, false)
		d.Hover(offset)
		d.SignatureHelp(offset)
		d.Definition(offset)
		d.Highlights(offset)
		d.CodeActions(text.Span{Start: offset, End: offset})
		d.InlayHints(text.Span{End: len(d.File.Content)})
		d.InactiveRegions()
		d.Symbols()
		d.FoldingRanges()
		d.SemanticTokens()
		_, _ = d.Rename(offset, "k", nowhere) // which may refuse
	})
}
