package builtin

import (
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

var sm66 = target.Target{Profile: target.Profile{Stage: target.Compute, Model: target.SM66}, Language: target.HLSL2021}

func TestEveryNameIsFound(t *testing.T) {
	var tab types.Table
	methods := map[ID]bool{}
	for o := range types.NumObjects {
		for id := range Methods(o) {
			methods[id] = Method(tab.Object(o, nil, 0), id.String()) == id
		}
	}
	for id := None + 1; id < numIDs; id++ {
		f := id.Function()
		if !methods[id] && Lookup(f.Namespace, f.Name) != id {
			t.Errorf("%s is out of order, or belongs to no object", id)
		}
		if !strings.HasSuffix(f.Doc, ".") {
			t.Errorf("%s lacks a description", id)
		}
		for _, o := range f.overloads {
			if len(o.params) > maxParams {
				t.Errorf("%s has over %d parameters", id, maxParams)
			}
		}
	}
	for _, ns := range []Namespace{Global, DX, VK} {
		for _, c := range Constants(ns) {
			if got, _ := LookupConstant(ns, c.Name); got != c {
				t.Errorf("%s is out of order", c.Name)
			}
		}
	}
}

func TestNamesStayInTheirScopes(t *testing.T) {
	var tab types.Table
	cube := tab.Object(types.TextureCube, types.Float.Type(), 0)
	for what, id := range map[string]ID{
		"::MaybeReorderThread": Lookup(Global, "MaybeReorderThread"),
		"vk::sin":              Lookup(VK, "sin"),
		"::Sample":             Lookup(Global, "Sample"),
		"TextureCube::Load":    Method(cube, "Load"),
		"TextureCube::zzz":     Method(cube, "zzz"),
	} {
		if id != None {
			t.Errorf("%s names %s", what, id)
		}
	}
}

// parse reads a type such as "float3", "int2x2", "1" (a literal) or "Texture2D".
func parse(tab *types.Table, text string) Arg {
	switch text {
	case "1":
		return Arg{Type: types.LitInt.Type(), Value: 1}
	case "-1":
		return Arg{Type: types.LitInt.Type(), Value: -1}
	case "1.0":
		return Arg{Type: types.LitFloat.Type()}
	}
	if rest, ok := strings.CutPrefix(text, "const:"); ok {
		return Arg{Type: parse(tab, rest).Type, ReadOnly: true}
	}
	name, elem, hasElem := strings.Cut(strings.TrimSuffix(text, ">"), "<")
	for o := range types.NumObjects {
		if o.String() == name && hasElem {
			return Arg{Type: tab.Object(o, parse(tab, elem).Type, 0)}
		} else if o.String() == name {
			return Arg{Type: tab.Object(o, nil, 0)}
		}
	}
	for s := range types.NumScalars {
		switch shape, ok := strings.CutPrefix(text, s.String()); {
		case !ok:
		case shape == "":
			return Arg{Type: s.Type()}
		case len(shape) == 1:
			return Arg{Type: tab.Vector(s, int(shape[0]-'0'))}
		case len(shape) == 3 && shape[1] == 'x':
			return Arg{Type: tab.Matrix(s, int(shape[0]-'0'), int(shape[2]-'0'))}
		}
	}
	panic("unknown type " + text)
}

// parseCall reads "name arg..." or "object.name arg...".
func parseCall(tab *types.Table, text string) *Call {
	words := strings.Fields(text)
	call := &Call{ID: Lookup(Global, words[0])}
	if object, name, ok := strings.Cut(words[0], "."); ok {
		call.Object = parse(tab, object).Type
		call.ID = Method(call.Object, name)
	}
	for _, word := range words[1:] {
		call.Args = append(call.Args, parse(tab, word))
	}
	return call
}

func TestMatch(t *testing.T) {
	for _, tc := range [][2]string{
		{"sin float3", "float3(float3)"},
		{"sin int2", "float2(float2)"},
		{"sin double", "float(float)"},
		{"sin min16float2x3", "min16float2x3(min16float2x3)"},
		{"sin 1", "float(float)"},
		{"sin 1.0", "literal float(literal float)"},
		{"max 1 -1", "literal int(literal int, literal int)"},
		{"max int uint2", "uint2(uint2, uint2)"},
		{"max min16float 1.0", "min16float(min16float, min16float)"},
		{"max int 1.0", "float(float, float)"},
		{"max bool bool", "float(float, float)"},
		{"max float4 float2", "float2(float2, float2)"},
		{"max float4 float2x2", "argument 2 cannot be of type 'float2x2'"},
		{"max float", "no overload takes 1 argument"},
		{"dot float float3", "float(float3, float3)"},
		{"cross float4 float", "float3(float3, float3)"},
		{"cross float2 float3", "argument 1 cannot"},
		{"mul float3 float4x2", "float2(float3, float3x2)"},
		{"mul float2x3 int4", "float2(float2x3, float3)"},
		{"mul float2x3 float3x4", "float2x4(float2x3, float3x4)"},
		{"mul 1 int2", "int2(int, int2)"},
		{"transpose bool2x3", "bool3x2(bool2x3)"},
		{"determinant float3x4", "float(float3x3)"},
		{"select bool3 1.0 half", "half3(bool3, half3, half3)"},
		{"select bool SamplerState SamplerState", "SamplerState(bool, SamplerState, SamplerState)"},
		{"asfloat 1", "float(uint)"},
		{"asfloat -1", "float(int)"},
		{"asuint 1.0", "uint(float)"},
		{"asuint double", "argument 1 cannot"},
		{"asuint double2 uint2 uint2", "void(double2, uint2, uint2)"},
		{"sincos float2 float2 float4", "argument 3 cannot"},
		{"firstbithigh 1", "uint(uint)"},
		{"countbits min16uint", "uint(int)"},
		{"fma double 1.0 1", "double(double, double, double)"},
		{"fma float float float", "argument 1 cannot"},
		{"WaveActiveSum 1", "int(int64_t)"},
		{"WaveActiveBitOr int", "argument 1 cannot"},
		{"InterlockedAdd int 1", "void(int, uint)"},
		{"InterlockedMin int64_t 1 uint", "void(int64_t, int64_t, int64_t)"},
		{"InterlockedAdd const:uint 1", "argument 1 cannot be a value"},
		{"InterlockedExchange float 1 float", "void(float, float, float)"},
		{"Texture2DArray<half2>.SampleGrad SamplerState float4 float float3 1", "half2(SamplerState, float3, float2, float2, int2)"},
		{"TextureCube<float>.Sample SamplerState float3 1", "float(SamplerState, float3, float)"},
		{"Texture2D<float>.Sample SamplerComparisonState float2", "argument 1 cannot"},
		{"Texture2D<uint>.Sample SamplerState float2", "cannot Sample from resource containing uint"},
		{"Texture2D<uint>.GatherRed SamplerState float2 1 1 1 1", "uint4(SamplerState, float2, int2, int2, int2, int2)"},
		{"Texture2D<uint>.Gather SamplerState float2 1 1 1 1", "no overload takes 6 arguments"},
		{"Texture2D<float>.Load int2", "argument 1 cannot"},
		{"Texture2DMS<float>.Load uint2 1", "float(int2, int)"},
		{"Texture3D<float>.GetDimensions 1 uint uint uint uint", "void(uint, uint, uint, uint, uint)"},
		{"TextureCube<float>.GetDimensions int int", "void(float, float)"},
		{"RWByteAddressBuffer.Store 1 1", "void(uint, uint)"},
		{"RWByteAddressBuffer.Store 1 float3", "void(uint, float3)"},
		{"RWByteAddressBuffer.InterlockedMin 1 -1", "void(uint, int)"},
	} {
		var tab types.Table
		var sig Signature
		var got string
		if err := Match(&tab, sm66, parseCall(&tab, tc[0]), &sig); err != nil {
			got = err.Error()
		} else {
			var params []string
			for _, p := range sig.Params {
				params = append(params, p.Type.String())
			}
			got = sig.Result.String() + "(" + strings.Join(params, ", ") + ")"
		}
		if refused := !strings.HasSuffix(tc[1], ")"); got != tc[1] && (!refused || !strings.Contains(got, tc[1])) {
			t.Errorf("%s: got %s, want %s", tc[0], got, tc[1])
		}
	}
}

func TestMatchDoesNotAllocate(t *testing.T) {
	var tab types.Table
	var sig Signature
	for _, text := range []string{"mul float4x4 float4", "Texture2D<float4>.Sample SamplerState float2"} {
		call := parseCall(&tab, text)
		if n := testing.AllocsPerRun(10, func() { _ = Match(&tab, sm66, call, &sig) }); n != 0 {
			t.Errorf("%s allocates %v times", text, n)
		}
	}
}

func TestSubscripts(t *testing.T) {
	var tab types.Table
	array := parse(&tab, "Texture2DArray<float>").Type
	level, _ := Subscript(&tab, Member(&tab, array, "mips"))
	if texel, _ := Subscript(&tab, level.Result); texel != (Indexing{tab.Vector(types.Uint, 3), types.Float.Type(), ReadOnly}) {
		t.Errorf("mips[][] is %v", texel)
	}
	if element, _ := Subscript(&tab, parse(&tab, "RWBuffer<int>").Type); element != (Indexing{types.Uint.Type(), types.Int.Type(), Writable}) {
		t.Errorf("RWBuffer[] is %v", element)
	}
	if _, ok := Subscript(&tab, parse(&tab, "TextureCube<float>").Type); ok || Member(&tab, array, "sample") != nil {
		t.Error("a cube has a subscript, or a plain texture has samples")
	}
}

func TestPrototypes(t *testing.T) {
	var tab types.Table
	cube := parse(&tab, "TextureCubeArray<float2>").Type
	var got []string
	for _, p := range slices.Concat(Prototypes(SinCos, nil), Prototypes(Transpose, nil), Prototypes(MethodSampleLevel, cube)) {
		got = append(got, p.Format("f"))
	}
	want := []string{
		"void f(float<> x, out float<> sine, out float<> cosine)",
		"any<C, R> f(any<R, C> m)",
		"float2 f(SamplerState s, float4 location, float level, [out uint status])",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkMatch(b *testing.B) {
	var tab types.Table
	var sig Signature
	call := parseCall(&tab, "lerp float3 float3 1.0")
	for b.Loop() {
		call.ID = Lookup(Global, "lerp")
		if err := Match(&tab, sm66, call, &sig); err != nil {
			b.Fatal(err)
		}
	}
}
