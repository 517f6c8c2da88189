package rootsig

import (
	"encoding/binary"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func TestDump(t *testing.T) {
	const want = "RootElements{RootFlags(AllowInputAssemblerInputLayout | CBVSRVUAVHeapDirectlyIndexed), " +
		"RootConstants(num32BitConstants = 3, b1, space = 2, visibility = Vertex), " +
		"RootSRV(t0, space = 0, visibility = All, flags = None), " +
		"UAV(u1, numDescriptors = unbounded, space = 1, offset = 8, flags = DataStatic | DescriptorsStaticKeepingBufferBoundsChecks), " +
		"DescriptorTable(numClauses = 1, visibility = Mesh), " +
		"Sampler(s3, numDescriptors = 1, space = 0, offset = DescriptorTableOffsetAppend, flags = None), " +
		"DescriptorTable(numClauses = 1, visibility = All), " +
		"StaticSampler(s0, filter = ComparisonMinMagPointMipLinear, addressU = MirrorOnce, addressV = Clamp, addressW = Border, " +
		"mipLODBias = -1.000000e-01, maxAnisotropy = 4, comparisonFunc = Never, borderColor = OpaqueBlackUint, " +
		"minLOD = 1.500000e+00, maxLOD = 1.000000e+10, space = 7, visibility = Pixel, flags = UintBorderColor)}"
	got := mustParse(t, everything, V12).Dump()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEncode(t *testing.T) {
	const text = "RootFlags(ALLOW_STREAM_OUTPUT), DescriptorTable(UAV(u5, numDescriptors=2)), SRV(t7, space=9)"
	for version, want := range map[Version][]uint32{
		V10: {1, 2, 24, 0, 84, 64, 0, 0, 48, 3, 0, 76, 1, 56, 1, 2, 5, 0, Append, 7, 9},
		V11: {2, 2, 24, 0, 92, 64, 0, 0, 48, 3, 0, 80, 1, 56, 1, 2, 5, 0, 0, Append, 7, 9, 0},
	} {
		if diff := cmp.Diff(appendWords(nil, want...), mustParse(t, text, version).Encode()); diff != "" {
			t.Errorf("%s: %s", version, diff)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	data := mustParse(t, everything, V12).Encode()
	for size := range data {
		if _, err := Decode(data[:size]); err == nil {
			t.Errorf("accepted the first %d bytes", size)
		}
	}
	binary.LittleEndian.PutUint32(data[4:], 1<<31)
	if _, err := Decode(data); err == nil {
		t.Error("accepted a huge parameter count")
	}
}

func TestMetadataErrors(t *testing.T) {
	const zero = uint32(0)
	for want, node := range map[string]Node{
		"Invalid value for RegisterSpace: 4294967294": {"RootCBV", zero, zero, uint32(4294967294), zero},
		"Invalid value for RootDescriptorFlag: 6":     {"RootCBV", zero, zero, zero, uint32(6)},
		"expected 4 operands":                         {"RootConstants", zero},
		"operand of type i32":                         {"RootFlags", float32(1)},
		"Invalid Root Signature Element: 'CBV'":       {"CBV", uint32(1), zero, zero, zero, zero},
		"starts with a name":                          {},
		"cannot mix":                                  {"DescriptorTable", zero, Node{"CBV", uint32(1), zero, zero, zero, zero}, Node{"Sampler", uint32(1), zero, zero, zero, zero}},
	} {
		if _, err := FromMetadata(Node{node}, V11); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

const sampleLL = `define void @main() {
  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !1, i32 2}
!1 = !{!2, !4}
!2 = !{!"DescriptorTable", i32 5, !3}
!3 = !{!"SRV", i32 -1, i32 1, i32 0, i32 -1, i32 4}
!4 = !{!"StaticSampler", i32 85, i32 1, i32 1, i32 1, float 0x3FB99999A0000000, i32 16, i32 4, i32 2, float 1.500000e+00, float 0x47EFFFFFE0000000, i32 0, i32 0, i32 0, i32 0}
`

func TestReadLL(t *testing.T) {
	const want = "DescriptorTable(SRV(t1, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL),\n" +
		"StaticSampler(s0, mipLODBias = 0.1, minLOD = 1.5)"
	found, err := ReadLL(strings.ReplaceAll(sampleLL, "\n", "\r\n"))
	if err != nil || len(found) != 1 || found[0].Function != "main" || found[0].Signature.String() != want {
		t.Errorf("got %v, %v", found, err)
	}
	if _, err := ReadLL(strings.Replace(sampleLL, "!{!2, !4}", "!{!1}", 1)); err == nil {
		t.Error("accepted a cycle")
	}
}

// drawElement draws any legal value for each parameter.
func drawElement(t *rapid.T, o opener, v Version) Element {
	e := NewElement(o.kind, o.class)
	for _, p := range kinds[o.kind].text {
		value := rapid.Uint32().Draw(t, "value")
		if words := params[p].keywords; len(words) > 0 && value%4 != 0 {
			value = words[value/4%uint32(len(words))].Value
		}
		next := e
		if next.set(p, value); invalid(&next, p, v) == "" && (params[p].typ != floatValue || value<<1 != 0xFF000000) {
			e = next
		}
	}
	for e.Kind == Table && rapid.Bool().Draw(t, "more") {
		e.Clauses = append(e.Clauses, drawElement(t, rapid.SampledFrom(clauseOpeners).Draw(t, "clause"), v))
	}
	e.shareVisibility()
	return e
}

func TestRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sig := &Signature{Version: Version(rapid.IntRange(1, 3).Draw(t, "version"))}
		for _, o := range rapid.SliceOfN(rapid.SampledFrom(rootOpeners), 0, 12).Draw(t, "kinds") {
			sig.Elements = append(sig.Elements, drawElement(t, o, sig.Version))
			if FirstError(sig.Validate()) != nil {
				sig.Elements = sig.Elements[:len(sig.Elements)-1]
			}
		}
		parsed, faults := Parse(sig.String(), sig.Version, AnyScope)
		if err := FirstError(faults); err != nil || parsed.Dump() != sig.Dump() || !cmp.Equal(parsed.Encode(), sig.Encode()) {
			t.Fatalf("text: %v\n%s\n%s", err, sig, parsed)
		}
		decoded, err := Decode(sig.Encode())
		if err != nil || FirstError(decoded.Validate()) != nil || !cmp.Equal(decoded.Encode(), sig.Encode()) {
			t.Fatalf("binary: %v\n%s", err, sig)
		}
		read, err := FromMetadata(sig.Metadata(), sig.Version)
		if err != nil || read.Dump() != sig.Dump() {
			t.Fatalf("metadata: %v\n%s", err, sig)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(mustParse(f, everything, V12).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if sig, err := Decode(data); err == nil && FirstError(sig.Validate()) == nil {
			mustParse(t, sig.String(), sig.Version)
		}
	})
}

func FuzzReadLL(f *testing.F) {
	f.Add(sampleLL)
	f.Fuzz(func(t *testing.T, text string) {
		found, _ := ReadLL(text)
		for _, a := range found {
			if _, err := Decode(a.Signature.Encode()); err != nil {
				t.Fatal(err)
			}
		}
	})
}
