package rootsig

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/abi"
)

// everything uses each element and parameter of version 1.2.
const everything = `RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
RootConstants(num32BitConstants = 3, b1, space = 2, visibility = SHADER_VISIBILITY_VERTEX),
SRV(t0, flags = 0),
DescriptorTable(UAV(u1, numDescriptors = unbounded, space = 1, offset = 8, flags = DATA_STATIC | DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS), visibility = SHADER_VISIBILITY_MESH),
DescriptorTable(Sampler(s3)),
StaticSampler(s0, filter = FILTER_COMPARISON_MIN_MAG_POINT_MIP_LINEAR, addressU = TEXTURE_ADDRESS_MIRROR_ONCE, addressV = TEXTURE_ADDRESS_CLAMP, addressW = TEXTURE_ADDRESS_BORDER, mipLODBias = -0.1, maxAnisotropy = 4, comparisonFunc = COMPARISON_NEVER, borderColor = STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT, minLOD = 1.5, maxLOD = 1e+10, space = 7, visibility = SHADER_VISIBILITY_PIXEL, flags = UINT_BORDER_COLOR)`

func mustParse(t testing.TB, text string, v Version) *Signature {
	t.Helper()
	sig, faults := Parse(text, v, AnyScope)
	if err := FirstError(faults); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return sig
}

func TestCanonicalText(t *testing.T) {
	for text, want := range map[string]string{
		everything:                       everything,
		"":                               "",
		"cbv ( SPACE=+0 , b01 , ) ,":     "CBV(b1)",
		"RootFlags(0)":                   "RootFlags(0)",
		"StaticSampler(s1,minLOD=.5f)":   "StaticSampler(s1, minLOD = 0.5)",
		"DescriptorTable(\n\tSRV(t0,),)": "DescriptorTable(SRV(t0))",
		"DescriptorTable(visibility=shader_visibility_hull,CBV(b0,offset=DESCRIPTOR_RANGE_OFFSET_APPEND))": "DescriptorTable(CBV(b0), visibility = SHADER_VISIBILITY_HULL)",
		"SRV(t0,visibility=SHADER_VISIBILITY_PIXEL),SRV(t0,visibility=SHADER_VISIBILITY_HULL)":             "SRV(t0, visibility = SHADER_VISIBILITY_PIXEL),\nSRV(t0, visibility = SHADER_VISIBILITY_HULL)",
	} {
		if got := mustParse(t, text, V12).String(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	// Each want is the text that is blamed, a colon, and a part of the message.
	for _, c := range []struct {
		text string
		want []string
	}{
		{"DescriptorTabel(SRV(t0)), CBV(b0, spcae=1)", []string{"DescriptorTabel: did you mean 'DescriptorTable'", "spcae: did you mean 'space'"}},
		{"CBV(b0, visibility=PIXEL)", []string{"PIXEL: did you mean 'SHADER_VISIBILITY_PIXEL'"}},
		{"RootFlags(D3D12_ROOT_SIGNATURE_FLAG_ALLOW_STREAM_OUTPUT)", []string{"D3D12_ROOT_SIGNATURE_FLAG_ALLOW_STREAM_OUTPUT: 'ALLOW_STREAM_OUTPUT'"}},
		{"CBV(t0)", []string{"t0: takes a 'b' register"}},
		{"CBV(space=1)", []string{"CBV(space=1): needs a register"}},
		{"RootConstants(b0)", []string{"RootConstants(b0): needs 'num32BitConstants'"}},
		{"CBV(b0, space=1, space=2)", []string{"space=2: given twice"}},
		{"CBV(b0 space=1)", []string{"space: expected ','"}},
		{"CBV(b0, space 1)", []string{"space: expected '='"}},
		{"CBV(b0, space=)", []string{"space=: expected a value"}},
		{"CBV(b0,, space=1)", []string{",: expected a parameter"}},
		{"CBV(b0) SRV(u0)", []string{"SRV: expected ','", "u0: takes a 't'"}},
		{"CBV(b0),, SRV(t0)", []string{",: expected a root signature element"}},
		{"CBV(b0, SRV(t0), UAV(t0)", []string{"0: expected ')' to close 'CBV'", "t0: takes a 'u'"}},
		{"DescriptorTable(SRV(t0), StaticSampler(s0)", []string{"): expected ')' to close 'DescriptorTable'"}},
		{"DescriptorTable(SRV(t0) UAV(u0))", []string{"UAV: expected ','"}},
		{"DescriptorTable(SRV(t0),,UAV(u0))", []string{",: unexpected ','"}},
		{"DescriptorTable(SRV(CBV(b0)))", []string{"CBV(: unexpected"}},
		{"DescriptorTable()", []string{"DescriptorTable(): cannot be empty"}},
		{"DescriptorTable(t0)", []string{"t0: cannot stand alone"}},
		{"(b0)", []string{"(: unknown root signature element"}},
		{"CBV(b0, space=1 =2)", []string{"=2: expected ','"}},
		{"CBV(b0))", []string{"): expected a root signature element"}},
		{"CBV", []string{"CBV: expected '('"}},
		{"Sampler(s0)", []string{"Sampler: inside a DescriptorTable"}},
		{"RootFlags(1)", []string{"1: flags are 0"}},
		{"RootFlags(0), RootFlags(0)", []string{"RootFlags(0): given twice"}},
		{"RootFlags(LOCAL_ROOT_SIGNATURE)", []string{"LOCAL_ROOT_SIGNATURE: global"}},
		{"CBV(b4294967295), SRV(t4294967296), UAV(u0, space=4294967280)", []string{"b4294967295: last register", "t4294967296: 32 bits", "4294967280: reserved"}},
		{"CBV(b0, space=-1)", []string{"-1: unsigned"}},
		{"CBV(b0, flags=DATA_STATIC|DATA_VOLATILE)", []string{"DATA_STATIC|DATA_VOLATILE: at most one"}},
		{"CBV(b0, flags=DESCRIPTORS_VOLATILE)", []string{"DESCRIPTORS_VOLATILE: unknown flag"}},
		{"DescriptorTable(Sampler(s0, flags=DATA_STATIC))", []string{"DATA_STATIC: no data"}},
		{"DescriptorTable(SRV(t0, numDescriptors=0))", []string{"0: at least one"}},
		{"DescriptorTable(SRV(t0), Sampler(s0), Sampler(s1))", []string{"Sampler(s0): mix"}},
		{"DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))", []string{"UAV(u0): appended"}},
		{"DescriptorTable(SRV(t4294967294, numDescriptors=3))", []string{"SRV(t4294967294, numDescriptors=3): run past t4294967295"}},
		{"DescriptorTable(SRV(t0, offset=4294967294, numDescriptors=3))", []string{"SRV(t0, offset=4294967294, numDescriptors=3): offsets"}},
		{"DescriptorTable(SRV(t0, numDescriptors=9), SRV(t1)), SRV(t3)", []string{"SRV(t1): t1 would", "SRV(t3): t3 would"}},
		{"SRV(t3, space=1, visibility=SHADER_VISIBILITY_PIXEL), SRV(t3, space=1)", []string{"SRV(t3, space=1): t3 in space 1"}},
		{"StaticSampler(s0, mipLODBias=16, maxAnisotropy=17, minLOD=nan, maxLOD=1e39)", []string{"16: -16 to 15.99", "17: 0 to 16", "nan: expected a number", "1e39: does not fit"}},
		{"StaticSampler(s0, flags=UINT_BORDER_COLOR)", []string{"UINT_BORDER_COLOR: version 1.2"}},
		{"RootConstants(b0, num32BitConstants=63), CBV(b1), CBV(b2)", []string{"CBV(b1): takes 67 DWORDs"}},
	} {
		_, faults := Parse(c.text, V11, GlobalScope)
		ok := len(faults) == len(c.want)
		var got []string
		for i, f := range faults {
			got = append(got, c.text[f.Span.Start:f.Span.End]+": "+f.Message)
			if ok {
				blamed, message, _ := strings.Cut(c.want[i], ": ")
				ok = strings.HasPrefix(got[i], blamed+": ") && strings.Contains(f.Message, message)
			}
		}
		if !ok {
			t.Errorf("%s:\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestLegalFlags(t *testing.T) {
	for _, c := range []struct {
		kind    Kind
		class   abi.Class
		p       param
		version Version
		want    string
	}{
		{Descriptor, abi.CBV, pDescriptorFlags, V11, "[0 2 4 8]"},
		{Clause, abi.UAV, pClauseFlags, V11, "[0 1 2 3 4 5 8 10000 10002 10004 10008]"},
		{Clause, abi.Sampler, pClauseFlags, V12, "[0 1 10000]"},
		{Clause, abi.SRV, pClauseFlags, V10, "[]"},
		{StaticSampler, abi.Sampler, pSamplerFlags, V12, "[0 1 2 3]"},
	} {
		var legal []uint32
		for n := range uint32(64) {
			e := NewElement(c.kind, c.class)
			if e.set(c.p, n&31|n>>5<<16); invalid(&e, c.p, c.version) == "" {
				legal = append(legal, e.Flags)
			}
		}
		if got := fmt.Sprintf("%x", legal); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestLocalScope(t *testing.T) {
	sig, faults := Parse("RootConstants(b0, num32BitConstants=100)", V11, LocalScope)
	if len(faults) != 0 || sig.Flags() != Local {
		t.Errorf("flags %#x, faults %v", sig.Flags(), faults)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Add("DescriptorTable(SRV(t0,, (, RootFlags(|)")
	f.Fuzz(func(t *testing.T, text string) {
		sig, faults := Parse(text, V12, AnyScope)
		for _, f := range faults {
			if f.Span.Start < 0 || f.Span.End <= f.Span.Start || f.Span.End > len(text) {
				t.Fatalf("bad span: %+v", f)
			}
		}
		Complete(text, len(text)/2, V11, AnyScope)
		Explain(text, len(text)/2)
		FormAt(text, len(text)/2, V11)
		if FirstError(faults) == nil {
			if diff := cmp.Diff(sig.Encode(), mustParse(t, sig.String(), V12).Encode()); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	b.SetBytes(int64(len(everything)))
	for b.Loop() {
		mustParse(b, everything, V12).Encode()
	}
}
