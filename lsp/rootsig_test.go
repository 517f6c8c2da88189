package lsp

import (
	"fmt"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/feature"
)

const blur = `#define COMMON "CBV(b0), "
#define RS COMMON \
    "DescriptorTable(SRV(t0, numDescriptors = 2), " /* 😀 */ "UAV(u0)), " \
    "StaticSampler(s0)"
cbuffer Frame : register(b0) { float gain; };
Texture2D first : register(t0);
Texture2D second;
RWTexture2D<float4> result : register(u0);
SamplerState smooth : register(s0);

[RootSignature(RS)]
[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    result[id] = gain * first.SampleLevel(smooth, id, 0) + second[id];
}
`

func TestRootSignatureDiagnosticsAndFixes(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", blur)
	c.expect("a.hlsl")

	c.replace("a.hlsl", "UAV(u0)", "UAV(u0, spcae = 0)")
	c.replace("a.hlsl", "gain *", "gian *") // an error in the code does not hide one in the signature
	c.expect("a.hlsl", "error [gian] use of undeclared identifier...", "error [spcae] ...")
	c.act("a.hlsl", "spc^ae", "Change 'spcae' to 'space'")
	c.replace("a.hlsl", "gian", "gain")
	c.expect("a.hlsl")

	c.replace("a.hlsl", "numDescriptors = 2", "numDescriptors = 1")
	c.expect("a.hlsl", "error [second] 'second' (t1) is not bound by the root signature")
	c.act("a.hlsl", "Texture2D sec^ond", "Add DescriptorTable(SRV(t1)) to the root signature")
	contains(t, c.open["a.hlsl"].Content, `"StaticSampler(s0), DescriptorTable(SRV(t1))"`)
	c.expect("a.hlsl")

	c.replace("a.hlsl", "result[id] =", "Texture2D t = ResourceDescriptorHeap[3]; result[id] = t[id] +")
	c.act("a.hlsl", "Static^Sampler", "Add RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED) to the root signature")
	c.replace("a.hlsl", "(smooth,", "((SamplerState)SamplerDescriptorHeap[0],")
	c.act("a.hlsl", "Static^Sampler", "Add SAMPLER_HEAP_DIRECTLY_INDEXED to the root signature")
	contains(t, c.open["a.hlsl"].Content, "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED | SAMPLER_HEAP_DIRECTLY_INDEXED)")
	c.expect("a.hlsl")
}

func TestRootSignatureCompletion(t *testing.T) {
	c := start(t, "old/shadertoolsconfig.json", `{"hlsl.additionalArguments": ["-force-rootsig-ver", "rootsig_1_0"]}`)
	for i, test := range []struct{ dir, source, want string }{
		{"", `[RootSignature("Root^")] void f() {}`, "RootFlags RootConstants"},
		{"", "[RootSignature(\"CBV(b0), CBV(^\nvoid f() {}", "b1 space visibility flags"},
		{"old/", `[RootSignature("CBV(b0, ^")] void f() {}`, "space visibility"},
		{"", "#define MyRS \"DescriptorTable(\" \\\r\n \"Sampler(s0), ^\r\n", "Sampler visibility"},
		{"", "#define X \"SRV(t0, \\\nflags = DATA_S^)\"", "DATA_STATIC_WHILE_SET_AT_EXECUTE DATA_STATIC"},
		{"", "#define A \"UAV(u0),\"\n#define B A \"UAV(u^)\"\n[RootSignature(B)] void f() {}", "u1"},
		{"", `GlobalRootSignature g = {"RootFlags(LOC^)"};`, ""},
		{"", `LocalRootSignature g = {"RootFlags(LOC^)"};`, "LOCAL_ROOT_SIGNATURE"},
		{"", `#define GREETING "Ro^"`, ""},
	} {
		name := fmt.Sprint(test.dir, i, ".hlsl")
		c.show(name, strings.Replace(test.source, "^", "", 1))
		equal(t, strings.Join(c.complete(name, test.source), " "), test.want)
	}
}

func TestRootSignatureHoverAndHelp(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", blur)
	c.await("gain: offset 0, padding 12\nsecond: register(t1)", func() string { return c.hints("a.hlsl") })
	contains(t, c.hover("a.hlsl", "S^RV("), "SRV(t0, numDescriptors = 2)", "consecutive descriptors", "flags = DATA_STATIC_WHILE_SET_AT_EXECUTE",
		"Root parameter 1, which costs 1 DWORD", "3 of 64 DWORDs", "first : register(t0)\nsecond : register(t1)")
	contains(t, c.hover("a.hlsl", "num^Descriptors"), "The default is 1.")
	contains(t, c.hover("a.hlsl", "CBV(b^0"), "Root parameter 0, which costs 2 DWORDs", "Frame : register(b0)")
	contains(t, c.hover("a.hlsl", "Static^Sampler"), "costs nothing", "filter = FILTER_ANISOTROPIC", "smooth")
	contains(t, c.hover("a.hlsl", "> res^ult"), "Bound by UAV(u0), root parameter 1")
	contains(t, c.help("a.hlsl", "numDesc^riptors"), "SRV(tN, «numDescriptors = 1», space = 0")
}

func TestRootSignatureNavigation(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", blur)
	c.await("a.hlsl:6:first a.hlsl:7:second", func() string { return c.places("definition", "a.hlsl", "SRV(t^0") })
	equal(t, c.places("definition", "a.hlsl", "> res^ult"), "a.hlsl:3:UAV(u0)")
	equal(t, c.places("definition", "a.hlsl", "Frame : register(b^0)"), "a.hlsl:1:CBV(b0)")
	equal(t, c.places("references", "a.hlsl", "(smo^oth,"), "a.hlsl:4:StaticSampler(s0) a.hlsl:9:smooth a.hlsl:14:smooth")
	equal(t, c.places("references", "a.hlsl", "C^BV"), "a.hlsl:5:Frame a.hlsl:14:gain")
}

func TestWriteAndFormatRootSignature(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", "cbuffer C { float k; }\r\nRWBuffer<float> o;\r\n[numthreads(1, 1, 1)]\r\nvoid run() { o[0] = k; }\r\n")
	c.act("a.hlsl", "r^un", "Write a root signature for 'run'")
	contains(t, c.open["a.hlsl"].Content, "o;\r\n[RootSignature(\"CBV(b0), \"\r\n               \"DescriptorTable(UAV(u0))\")]\r\n[numthreads")
	c.expect("a.hlsl")

	c.show("b.hlsli", "#define RS \"cbv( b0,space=0 ),sr\" \\\n\"v(t1)\"\n")
	c.act("b.hlsli", "c^bv", "Format the root signature")
	equal(t, c.open["b.hlsli"].Content, "#define RS \"CBV(b0), \" \\\n           \"SRV(t1)\"\n")

	c.show("c.hlsli", `#define RS "cbv(b0)," /* keep */ "srv(t1)"`)
	var actions []protocol.CodeAction
	if c.call("textDocument/codeAction", c.at("c.hlsli", "c^bv"), &actions); len(actions) > 0 {
		t.Errorf("%s would lose a comment", actions[0].Title)
	}
}

func TestRootSignaturesOfLibraries(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", `GlobalRootSignature everyone = {"UAV(u0)"};
LocalRootSignature mine = {"RootConstants(num32BitConstants = 80, b1)"};
RWStructuredBuffer<uint> o : register(u0);
cbuffer Material : register(b1) { uint k; }
[shader("raygeneration")] void rays() { o[0] = k; }
struct Job { uint n; };
[Shader("node")] [NodeLaunch("thread")] [NodeIsProgramEntry]
void node(ThreadNodeInputRecord<Job> job) { o[1] = job.Get().n; }
`)
	c.expect("a.hlsl")
	contains(t, c.hover("a.hlsl", "Root^Constants"), "80 DWORDs; a local one", "Material")
	equal(t, c.places("definition", "a.hlsl", "U^AV"), "a.hlsl:3:o")
	equal(t, strings.Join(c.complete("a.hlsl", "job.G^et"), " "), "Get")
	c.replace("a.hlsl", "UAV(u0)", "UAV(t0)")
	c.expect("a.hlsl", "error [t0] ...")
}

func TestRootSignaturesInMacros(t *testing.T) {
	c := start(t, "shadertoolsconfig.json", `{"root": true, "hlsl.fileGroups": [
		{"files": ["alone.hlsl"], "hlsl.targetProfile": "rootsig_1_1", "hlsl.entryPoint": "X"},
		{"files": ["flag.hlsl"], "hlsl.additionalArguments": ["-rootsig-define", "X"]}]}`)
	c.show("alone.hlsl", "#define X \"CBV(u0)\"\nnot HLSL at all")
	c.expect("alone.hlsl", "error [u0] ...")
	c.show("flag.hlsl", "#define X UAV(u1)\nRWByteAddressBuffer o;\n[numthreads(1, 1, 1)] void main() { o.Store(0, 1); }")
	c.expect("flag.hlsl", "error [o] 'o' (u0) is not bound by the root signature")
	contains(t, c.hover("flag.hlsl", "U^AV"), "2 of 64")
	// No compile reads these, and two are only parts.
	c.show("h.hlsli", "#define WHOLE \"CBV(u0)\"\n#define PART \"SRV(t0, numDescriptors = 2)\"\n#define T \"DescriptorTable(\" PART \")\"\n")
	c.expect("h.hlsli", "warning [u0] ...")
}

func TestSemanticTokens(t *testing.T) {
	c := start(t)
	c.show("a.hlsl", "#define RS /* 😀 */ \"CBV(b0, space = 1, flags = DATA_STATIC)\"\nstruct S { int m; };\nint f(S p) { return abs(p.m); }")
	var tokens struct{ Data []uint32 }
	c.call("textDocument/semanticTokens/full", c.about("a.hlsl"), &tokens)
	var got []string
	var at protocol.Position
	for d := tokens.Data; len(d) > 0; d = d[5:] {
		if at.Line += d[0]; d[0] > 0 {
			at.Character = 0
		}
		at.Character += d[1]
		end := protocol.Position{Line: at.Line, Character: at.Character + d[2]}
		got = append(got, c.textOf("a.hlsl", protocol.Range{Start: at, End: end})+":"+feature.Legend().TokenTypes[d[3]])
	}
	equal(t, strings.Join(got, " "), "RS:macro CBV:function b0:variable space:parameter 1:number flags:parameter DATA_STATIC:enumMember "+
		"S:struct m:property f:function S:struct p:parameter abs:function p:parameter m:property")
}
