package compare_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/internal/samples"
	"github.com/hlslc/hlslc/interp"
	"github.com/hlslc/hlslc/interp/compare"
)

func open(t testing.TB, container []byte) *interp.Shader {
	t.Helper()
	shader, err := interp.Open(container)
	if err != nil {
		t.Fatal(err)
	}
	return shader
}

// pair is a shader with a hole, and two things to fill it with.
type pair struct{ form, first, second string }

// Each form starts with its profile.
const (
	pixel   = "ps_6_0 Texture2D T; SamplerState S : register(s0), S2 : register(s1); uint n; float4 main(float4 a : A, float4 b : B) : SV_Target { @ }"
	compute = `cs_6_6 RWStructuredBuffer<uint> U : register(u0); RWStructuredBuffer<float> F : register(u1);
		uint n; groupshared uint G[8]; RaytracingAccelerationStructure Scene; [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { @ }`
	geometry = `gs_6_0 struct V { float4 p : SV_Position; };
		[maxvertexcount(4)] void main(triangle V v[3], inout LineStream<V> s) { s.Append(v[0]); s.Append(v[1]); @ s.Append(v[2]); }`
	hull = `hs_6_0 struct V { float x : X; }; struct P { float e[2] : SV_TessFactor; };
		P patch(OutputPatch<V, 2> o) { P p = { o[0].x, @ }; return p; }
		[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("patch")]
		V main(InputPatch<V, 2> v, uint i : SV_OutputControlPointID) { return v[i]; }`
	mesh = `ms_6_5 struct V { float4 p : SV_Position; }; struct P { float a, b; };
		[outputtopology("line")] [numthreads(2, 1, 1)] void main(uint i : SV_GroupIndex, in payload P p, out vertices V v[2], out indices uint2 e[1]) {
			SetMeshOutputCounts(2, 1); e[0] = uint2(0, 1); @ }`
	amplification = "as_6_5 struct P { uint a[4]; }; groupshared P p; [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) { @ DispatchMesh(1, 1, 1, p); }"
	rays          = `lib_6_3 struct P { float a, b; }; RaytracingAccelerationStructure Scene;
		[shader("closesthit")] void hit(inout P p, BuiltInTriangleIntersectionAttributes at) { RayDesc r = { WorldRayOrigin(), 0, WorldRayDirection(), 9 }; @ }`
	node = `lib_6_8 struct R { uint a, b; };
		[Shader("node")] [NodeLaunch("thread")] void first(ThreadNodeInputRecord<R> i, [MaxRecords(1)] NodeOutput<R> next) {
			ThreadNodeOutputRecords<R> o = next.GetThreadNodeOutputRecords(1); o.Get().a = 1; @ o.OutputComplete(); }`
	exported = "lib_6_3 float outside(float x); export float f(float x, inout int n) { @ }"

	query = "RayQuery<0> q; RayDesc r = { F[0], 0, 0, 0, 1, 1, 1, 9 }; q.TraceRayInline(Scene, 0, 255, r); while (q.Proceed()) "
)

// The shaders are not optimised, so that each does what it says.
func (p pair) compare(t *testing.T) (*compare.Report, error) {
	t.Helper()
	profile, source, _ := strings.Cut(p.form, " ")
	fill := func(text string) *interp.Shader {
		return open(t, samples.Compile(t, strings.Replace(source, "@", text, 1), "-Od -T "+profile).Binary)
	}
	return compare.Shaders(fill(p.first), fill(p.second), compare.Options{})
}

func TestExplainedDifferences(t *testing.T) {
	for name, p := range map[string]pair{
		"reassociation":   {pixel, "return (a + b) + a * b;", "return a + (b + a * b);"},
		"cancellation":    {pixel, "return (a * 1000.1 + b) - a * 1000.1;", "return b;"},
		"reciprocal":      {pixel, "return floor(a * 30 / 3 * 1e4);", "return floor(a * 30 * (1.0 / 3) * 1e4);"},
		"chaos":           {pixel, "return frac(sin(a * b * 91.7) * 43758.5);", "return frac(sin(a * (b * 91.7)) * 43758.5);"},
		"NaN folded":      {pixel, "float4 x = sqrt(a - 1); return x - x + b;", "return b;"},
		"signed zero":     {compute, "U[i] = asuint(ceil(abs(F[i]) * -1e-9));", "U[i] = 0;"},
		"unset variable":  {pixel, "float x[12]; x[n % 12] = a.x; return x[2];", "return a.x;"},
		"out of range":    {pixel, "float x[12] = { a, b, a }; return x[n];", "float x[12] = { a, b, a }; return x[n % 12];"},
		"select chain":    {pixel, "float x[12] = { a, b, a }; return x[n] == a.w;", "float x[12] = { a, b, a }; return x[min(n, 11)] == a.w;"},
		"amplified noise": {pixel, "return normalize((a * 1000.1 + b) - a * 1000.1 - b);", "return normalize(a - a);"},
		"store order":     {compute, "U[i] = 1; F[i] = 2;", "F[i] = 2; U[i] = 1;"},
		"idle store":      {compute, "F[i] = 1; U[i] = U[i];", "F[i] = 1;"},
		"racing branches": {compute, "[branch] if (i & 1) U[U.IncrementCounter()] = i; else U[U.IncrementCounter()] = i * 9;",
			"U[U.IncrementCounter()] = i & 1 ? i : i * 9;"},
		"discarded pixel": {pixel, "clip(a.x - 0.5); return a.x < 0.5 ? 1 : b;", "clip(a.x - 0.5); return b;"},
	} {
		if report, err := p.compare(t); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if report.Difference != nil {
			t.Errorf("%s: %+v", name, *report.Difference)
		}
	}
}

func TestRealDifferences(t *testing.T) {
	for _, test := range []struct {
		pair
		output string
	}{
		{pair{pixel, "return a * 0.3333;", "return a / 3;"}, "SV_TARGET0[0].x"},
		{pair{pixel, "return sqrt(abs(a));", "return sqrt(a);"}, "SV_TARGET0"},
		{pair{pixel, "return n == 1234 ? a : b;", "return b;"}, "SV_TARGET0"},
		{pair{pixel, "return T.Sample(S, a.xy);", "return T.Sample(S2, a.xy);"}, "SV_TARGET0"},
		{pair{pixel, "return T.Sample(S, a.xy, 1);", "return T.Sample(S, a.xy);"}, "SV_TARGET0"},
		{pair{pixel, "clip(a.x - 0.5); return b;", "return b;"}, "discard"},
		{pair{compute, "U[i] = int(i - 4) >> 1;", "U[i] = (i - 4) >> 1;"}, "register(u0), byte 0"},
		{pair{compute, "U[U.IncrementCounter()] = i;", "U[U.IncrementCounter()] = i ^ 1;"}, "register(u0)"},
		{pair{compute, "if (i & 1) U[i] = WaveActiveSum(i);", "uint s = WaveActiveSum(i); if (i & 1) U[i] = s;"}, "register(u0)"},
		{pair{compute, "U[i] = 1;", "while (U[i] != 1 << 30) U[i] = 1;"}, "the shader"},
		{pair{compute, query + "q.CommitNonOpaqueTriangleHit(); F[i] = q.CommittedRayT();", query + "{} F[i] = q.CommittedRayT();"}, "RayQuery_Commit"},
		{pair{geometry, "s.RestartStrip();", ""}, "CutStream"},
		{pair{hull, "o[1].x", "o[0].x"}, "SV_TESSFACTOR0 of the primitive[1]"},
		{pair{mesh, "v[i].p = p.a;", "v[i].p = p.b;"}, "SV_POSITION0"},
		{pair{amplification, "p.a[i] = i;", "p.a[3 - i] = i;"}, "DispatchMesh"},
		{pair{rays, "TraceRay(Scene, 0, 255, 0, 1, 0, r, p);", "TraceRay(Scene, 0, 255, 0, 1, 1, r, p);"}, "TraceRay"},
		{pair{rays, "p.b = at.barycentrics.x;", "p.b = at.barycentrics.y;"}, "argument 0, byte 4"},
		{pair{node, "o.Get().b = i.Get().a;", "o.Get().b = i.Get().b;"}, "a node record, byte 4"},
		{pair{exported, "return outside(x) + n++;", "return outside(x) + ++n;"}, "the result"},
	} {
		if report, err := test.compare(t); err != nil {
			t.Errorf("%s: %v", test.second, err)
		} else if d := report.Difference; d == nil || !strings.Contains(d.Output, test.output) {
			t.Errorf("%s: got %+v, want a difference in %s", test.second, d, test.output)
		}
	}
}

func TestNoVerdict(t *testing.T) {
	const endless = "while (U[i] != 1 << 30) U[i] = 1;"
	if _, err := (pair{compute, "G[i] = 1;", ""}).compare(t); !errors.Is(err, compare.ErrNoOutput) {
		t.Errorf("got %v, want no output", err)
	}
	loop := open(t, samples.Compile(t, strings.Replace(compute[len("cs_6_6"):], "@", endless, 1), "-T cs_6_6").Binary)
	if _, err := compare.Shaders(loop, loop, compare.Options{MaxSteps: 1000}); !errors.Is(err, interp.ErrStepLimit) {
		t.Errorf("got %v, want the step limit", err)
	}
	if _, err := compare.Shaders(loop, open(t, samples.Stage(t, "ps_6_0", "").Binary), compare.Options{}); err == nil {
		t.Error("two stages were compared")
	}
}

func TestUnsetInSecondShaderIsNoted(t *testing.T) {
	report, err := pair{compute, "U[i] = i;", "if (n > 2) G[i] = i; U[i] = G[i];"}.compare(t)
	if err != nil || report.Difference != nil || report.Undefined == 0 || len(report.Notes) != 1 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestEveryStageAgreesWithItself(t *testing.T) {
	for _, profile := range samples.Profiles {
		report, err := compare.Shaders(open(t, samples.Stage(t, profile, "-Od").Binary), open(t, samples.Stage(t, profile, "").Binary), compare.Options{})
		if err != nil || report.Difference != nil {
			t.Errorf("%s: got %+v, %v", profile, report, err)
		}
	}
}
