package shader

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/target"
)

func check(tb testing.TB, profile, text string, diags *diag.List) *sema.Program {
	tb.Helper()
	p, err := target.ParseProfile(profile)
	if err != nil {
		tb.Fatal(err)
	}
	t := target.Target{Profile: p, Language: target.HLSL2021, Validator: target.DefaultValidator}
	pp := preprocess.New(preprocess.Options{Target: t}, source.NewFile("test.hlsl", text), diags)
	file := syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: t.Language, Builtin: sema.BuiltinName})
	return sema.Check(file, sema.Options{Target: t, Entry: "main", Diags: diags})
}

// analyze returns the interface of a shader that must have no errors.
func analyze(t *testing.T, profile, text string, opts Options) *Unit {
	t.Helper()
	diags := new(diag.List)
	opts.Entry = "main"
	u := Analyze(check(t, profile, text, diags), opts, diags)
	for _, d := range diags.All() {
		if d.Severity >= diag.Error {
			t.Fatalf("%s: %s", diags.Sources.Locate(d.Pos), d.Message)
		}
	}
	return u
}

func describeSignatures(e *abi.Entry) []string {
	var rows []string
	for i, signature := range [][]*abi.Element{e.Inputs, e.Outputs, e.Patch} {
		for _, el := range signature {
			row := fmt.Sprintf("%s %s%v %s %dx%d %s", [...]string{"in", "out", "patch"}[i], el.Name, el.Indices, el.Component, el.Rows, el.Cols, el.Interpolation)
			if el.Stream != 0 {
				row += fmt.Sprint(" stream ", el.Stream)
			}
			rows = append(rows, strings.Replace(row, " Undefined", "", 1))
		}
	}
	return rows
}

func TestSignatures(t *testing.T) {
	for _, c := range []struct {
		name, profile, text string
		want                []string
	}{
		{"the result comes first", "vs_6_0",
			`float4 main(out int2 n : N3, inout float3 c : color, uint id : sv_vertexid) : SV_POSITION { n = id; return 0; }`,
			[]string{
				"in color[0] f32 1x3", "in SV_VertexID[0] u32 1x1",
				"out SV_Position[0] f32 1x4 LinearNoperspective", "out N[3] i32 1x2 Constant", "out color[0] f32 1x3 Linear",
			}},
		{"an outer semantic counts through a struct array", "vs_6_0",
			`struct S { float a; float2x3 m; row_major float2x3 r; }; void main(S s[2] : T1) {}`,
			[]string{"in T[1 7] f32 2x1", "in T[2 3 4 8 9 10] f32 6x2", "in T[5 6 11 12] f32 4x3"}},
		{"modifiers are inherited, and bases come first", "ps_6_0",
			`struct E {}; struct B { float a : A; }; struct S : B { E e; sample float b : B; bool f : SV_IsFrontFace; };
			void main(nointerpolation S s, centroid float4 p : SV_Position, uint c : SV_Coverage, uint i : SV_SampleIndex) {}`,
			[]string{
				"in A[0] f32 1x1 Constant", "in B[0] f32 1x1 LinearSample", "in SV_IsFrontFace[0] u32 1x1 Constant",
				"in SV_Position[0] f32 1x4 LinearNoperspectiveCentroid", "in SV_SampleIndex[0] u32 1x1 Constant",
			}},
		{"each render target is an element", "ps_6_0",
			`void main(out float4 c[2] : SV_Target1) { c[0] = c[1] = 0; }`,
			[]string{"out SV_Target[2] f32 1x4", "out SV_Target[1] f32 1x4"}},
		{"clip planes", "vs_6_0",
			`float4 a, b; [clipplanes(a, b)] float4 main() : SV_Position { return 0; }`,
			[]string{"out SV_Position[0] f32 1x4 LinearNoperspective", "out SV_ClipDistance[0] f32 1x1 Linear", "out SV_ClipDistance[1] f32 1x1 Linear"}},
		{"streams", "gs_6_0",
			`struct V { float a : A; };
			[maxvertexcount(1)] void main(line V v[2], uint id : SV_PrimitiveID, inout PointStream<V> a, inout PointStream<V> b) {}`,
			[]string{"in A[0] f32 1x1 Linear", "in SV_PrimitiveID[0] u32 1x1", "out A[0] f32 1x1 Linear", "out A[0] f32 1x1 Linear stream 1"}},
		{"a patch constant function shares the control points", "hs_6_0",
			`struct V { float a : A; float b : B; }; struct W { float b : B; };
			void constants(InputPatch<W, 3> p, out float f[2] : SV_TessFactor) { f[0] = f[1] = p[0].b; }
			[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
			float main(InputPatch<V, 3> p, uint i : SV_OutputControlPointID) : C { return p[i].a; }`,
			[]string{"in A[0] f32 1x1 Linear", "in B[0] f32 1x1 Linear", "out C[0] f32 1x1 Linear", "patch SV_TessFactor[0 1] f32 2x1"}},
		{"mesh outputs", "ms_6_5",
			`struct P { float n : N; bool cull : SV_CullPrimitive; }; struct V { float4 p : SV_Position; };
			[numthreads(1, 1, 1)] [outputtopology("line")] void main(out vertices V v[8], out primitives P p[4], out indices uint2 i[4]) {}`,
			[]string{"out SV_Position[0] f32 1x4 LinearNoperspective", "patch N[0] f32 1x1 Constant", "patch SV_CullPrimitive[0] i1 1x1 Constant"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, describeSignatures(analyze(t, c.profile, c.text, Options{}).Shader.Entries[0])); diff != "" {
				t.Error(diff)
			}
		})
	}
}

const resourceShader = `
	tbuffer Table { float entry; }
	Texture2D maps[2][3] : register(t4, space1);
	float loose;
	cbuffer Frame : register(b2) { float3 eye : packoffset(c1); float time : packoffset(c1.w); }
	namespace sky { SamplerState linearWrap : register(space3); float4 placed : register(c1); }
	RWStructuredBuffer<double3> sums[];
	[numthreads(1, 1, 1)] void main() {}`

func TestResources(t *testing.T) {
	var got []string
	for _, r := range analyze(t, "cs_6_0", resourceShader, Options{ListUnused: true}).Shader.Resources {
		row := fmt.Sprintf("%s %s %v %d", r.Name, r.Kind, r.Binding, r.Size+r.Stride)
		if r.IsBlock() {
			for _, f := range r.Element.Fields {
				row += fmt.Sprintf(" %s@%d", f.Name, f.Offset)
			}
		}
		got = append(got, row)
	}
	want := []string{
		"$Globals CBuffer {0 0 1 false true} 36 loose@32 sky::placed@16",
		"maps Texture2D {4 1 6 true true} 0",
		"Frame CBuffer {2 0 1 true true} 32 eye@16 time@28",
		"linearWrap Sampler {0 3 1 false true} 0",
		"sums StructuredBuffer {0 0 4294967295 false false} 24",
		"Table TBuffer {0 0 1 false false} 4 entry@0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestResourcesAreDescribedOnDemand(t *testing.T) {
	u := analyze(t, "cs_6_0", resourceShader, Options{})
	maps := u.Resource(u.Program.Globals[1])
	globals, _ := u.Constant(u.Program.Globals[2])
	u.SortResources()
	if len(u.Shader.Resources) != 2 || globals.Index != 0 || maps.Index != 1 {
		t.Errorf("%d resources, with $Globals at %d and maps at %d", len(u.Shader.Resources), globals.Index, maps.Index)
	}
}

func TestNode(t *testing.T) {
	u := analyze(t, "lib_6_8", `
		struct Size { uint2 grid : SV_DispatchGrid; };
		struct Work { double weight; Size size; };
		[Shader("node")] [NodeMaxDispatchGrid(4, 2, 1)] [NumThreads(8, 1, 1)] [NodeID("split", 3)]
		void main(DispatchNodeInputRecord<Work> input, [MaxRecords(5)] NodeOutput<Size> a,
			[MaxRecordsSharedWith(a)] [UnboundedSparseNodes] [NodeID("rest")] EmptyNodeOutputArray b) {}`, Options{})
	want := &abi.Node{
		Launch: abi.Broadcasting, ID: abi.NodeID{Name: "split", Index: 3}, LocalRootArgumentsTableIndex: -1, MaxDispatchGrid: [3]uint32{4, 2, 1},
		Inputs: []abi.NodeIO{{
			Flags: abi.NodeInput | abi.NodeDispatchRecord, MaxRecordsSharedWith: -1,
			Record: abi.NodeRecord{Size: 16, Align: 8, GridOffset: 8, GridComponent: abi.U32, GridCount: 2},
		}},
		Outputs: []abi.NodeIO{{
			Flags: abi.NodeOutput | abi.NodeReadWrite, ID: abi.NodeID{Name: "a"}, MaxRecords: 5, MaxRecordsSharedWith: -1,
			Record: abi.NodeRecord{Size: 8, Align: 4, GridComponent: abi.U32, GridCount: 2},
		}, {
			Flags: abi.NodeOutput | abi.NodeEmptyRecord | abi.NodeArray, ID: abi.NodeID{Name: "rest"}, ArraySize: abi.Unbounded, AllowSparseNodes: true,
		}},
	}
	if diff := cmp.Diff(want, u.Shader.Entries[0].Node); diff != "" {
		t.Error(diff)
	}
}

func TestExports(t *testing.T) {
	const text = `
		struct P { float4 color; };
		export float twice(float x) { return 2 * x; }
		export int twice(int x) { return 2 * x; }
		[shader("miss")] void sky(inout P p) {}`
	for _, c := range []struct {
		opts Options
		want []string
	}{
		{Options{}, []string{"\x01?sky@@YAXUP@@@Z", "\x01?twice@@YAMM@Z", "\x01?twice@@YAHH@Z"}},
		{Options{ExportShadersOnly: true}, []string{"\x01?sky@@YAXUP@@@Z"}},
		{Options{Exports: []string{"day,night=sky"}}, []string{"\x01?day@@YAXUP@@@Z", "\x01?night@@YAXUP@@@Z"}},
		{Options{Exports: []string{`double=\01?twice@@YAHH@Z`}}, []string{"\x01?double@@YAHH@Z"}},
	} {
		u := analyze(t, "lib_6_3", text, c.opts)
		var got []string
		for _, e := range u.Entries {
			got = append(got, e.Function())
		}
		for _, x := range u.Exports {
			got = append(got, Mangle(x.Func, x.Name))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%+v: %s", c.opts, diff)
		}
	}
}

func TestSharedPatchFunction(t *testing.T) {
	const hull = `[shader("hull")] [domain("isoline")] [partitioning("integer")] [outputtopology("line")]
		[outputcontrolpoints(1)] [patchconstantfunc("constants")] `
	u := analyze(t, "lib_6_3", `
		struct Narrow { float b : B; }; struct Wide { float a : A; float b : B; };
		void constants(InputPatch<Narrow, 2> p, out float f[2] : SV_TessFactor) { f[0] = f[1] = p[0].b; }`+
		hull+"void first(InputPatch<Narrow, 2> p) {}"+hull+"void alike(InputPatch<Narrow, 2> p) {}"+hull+"void wide(InputPatch<Wide, 2> p) {}", Options{})
	symbol := func(i int) string { return u.Entries[i].Tessellation.PatchFunction }
	if symbol(0) != symbol(1) || symbol(0) == symbol(2) {
		t.Errorf("symbols %q, %q and %q, want only the first two equal", symbol(0), symbol(1), symbol(2))
	}
}

func TestImpliedStage(t *testing.T) {
	u := analyze(t, "lib_6_3", `[domain("tri")] export float4 f() : SV_Position { return 0; }`, Options{})
	if len(u.Entries) != 1 || u.Entries[0].Stage != target.Domain || len(u.Exports) != 0 {
		t.Errorf("entries %v and exports %v, want one domain shader", u.Shader.Entries, u.Exports)
	}
}

func TestMangle(t *testing.T) {
	const types = "struct S { float a; }; class K { int x; }; enum E { A }; namespace n { struct Q { S s; }; }\n"
	for text, want := range map[string]string{
		"void f();":                                "f@@YAXXZ",
		"namespace n { float f(Q q, S s); }":       "f@n@@YAMUQ@1@US@@@Z",
		"void f(out S a, inout S b, S c);":         "f@@YAXUS@@0U1@@Z",
		"void f(out float a[2], float b[2][11]);":  "f@@YAXY01$$CAMY11L@M@Z",
		"E f(E e, K k, bool a, bool b);":           "f@@YA?AW4E@@W41@VK@@_N2@Z",
		"float2 f(float2 a, out float2x3 b);":      "f@@YA?AV?$vector@M$01@@V1@AIAV?$matrix@M$01$02@@@Z",
		"void f(InputPatch<S, 3> p, uint64_t n);":  "f@@YAXV?$InputPatch@US@@$02@@_K@Z",
		"struct M { float get(float a); };":        "get@M@@QAAMM@Z",
		"struct M { float operator+(float a); };":  "?HM@@QAAMM@Z",
		"struct M { static half f(min16int a); };": "f@M@@SA$halff@$min16i@@Z",
	} {
		funcs := analyze(t, "lib_6_3", types+text, Options{}).Program.Funcs
		if f := funcs[len(funcs)-1]; Mangle(f, f.Name) != manglePrefix+want {
			t.Errorf("%s is %q, want %q", text, Mangle(f, f.Name), manglePrefix+want)
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	var text strings.Builder
	for i := range 200 {
		fmt.Fprintf(&text, "Texture2D t%d : register(t%[1]d); float4x4 m%[1]d; float f%[1]d() { return 1; }\n", i)
	}
	text.WriteString("struct V { float4 p : SV_Position; float3 n : NORMAL; float2 uv[2] : TEXCOORD; }; V main(V v) { return v; }")
	diags := new(diag.List)
	program := check(b, "vs_6_0", text.String(), diags)
	b.ReportAllocs()
	for b.Loop() {
		Analyze(program, Options{Entry: "main"}, diags)
	}
}
