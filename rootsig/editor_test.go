package rootsig

import (
	"strings"
	"testing"
)

// atCaret returns the text without its ^, and where that was.
func atCaret(text string) (string, int) {
	return strings.Replace(text, "^", "", 1), strings.Index(text, "^")
}

func TestComplete(t *testing.T) {
	for _, c := range []struct {
		text    string
		version Version
		want    string
	}{
		{"^", V11, "RootFlags RootConstants CBV SRV UAV DescriptorTable StaticSampler"},
		{"RootFlags(0), De^", V11, "RootConstants CBV SRV UAV DescriptorTable StaticSampler"},
		{"Root^Flags(0)", V11, "RootFlags RootConstants CBV SRV UAV DescriptorTable StaticSampler"},
		{"CBV(b0), CBV(^", V11, "b1 space visibility flags"},
		{"CBV(b0), CBV(^, space = 2), CBV(b0, space = 2), CBV(b1, space = 2)", V10, "b2 visibility"},
		{"DescriptorTable(SRV(t0, numDescriptors = 4), SRV(^))", V11, "t4 numDescriptors space offset flags"},
		{"CBV(b0, ^, visibility = SHADER_VISIBILITY_ALL)", V11, "space flags"},
		{"CBV(b0, DescriptorTable(^", V11, "CBV SRV UAV Sampler visibility"},
		{"DescriptorTable(Sampler(s0), ^", V11, "Sampler visibility"},
		{"DescriptorTable(UAV(u0), ^", V11, "CBV SRV UAV visibility"},
		{"DescriptorTable(Sampler(s0, flags = ^", V11, "DESCRIPTORS_VOLATILE DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS"},
		{"DescriptorTable(SRV(t0, flags = DESCRIPTORS_VOLATILE | D^", V11, "DATA_VOLATILE DATA_STATIC_WHILE_SET_AT_EXECUTE"},
		{"SRV(t0, flags = ^", V10, ""},
		{"StaticSampler(s0, flags = ^", V11, ""},
		{"StaticSampler(s0, flags = ^", V12, "UINT_BORDER_COLOR NON_NORMALIZED_COORDINATES"},
		{"CBV(b0, nothing = ^", V11, ""},
		{"Nothing(^", V11, ""},
	} {
		text, offset := atCaret(c.text)
		_, words := Complete(text, offset, c.version, AnyScope)
		var names []string
		for _, w := range words {
			names = append(names, w.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestExplain(t *testing.T) {
	for text, want := range map[string]string{
		"DescriptorTable(SRV(t0, num^Descriptors = 2))": "The default is 1.",
		"DescriptorTable(S^RV(t0))":                     "consecutive descriptors of the table.",
		"S^RV(t0)":                                      "Costs two DWORDs.",
		"RootFlags(allow_stream^_output":                "may use stream output.",
	} {
		if _, w, ok := Explain(atCaret(text)); !ok || !strings.HasSuffix(w.Doc, want) {
			t.Errorf("%s: got %q, want %q", text, w.Doc, want)
		}
	}
}

func TestFormAt(t *testing.T) {
	for marked, want := range map[string]string{
		"CBV(^":                         "bN",
		"CBV(b0, ^":                     "space = 0",
		"UAV(u0, fl^)":                  "flags = DATA_VOLATILE",
		"DescriptorTable(SRV(t0), vis^": "visibility = SHADER_VISIBILITY_ALL",
	} {
		text, offset := atCaret(marked)
		if form, ok := FormAt(text, offset, V11); !ok || form.Params[form.Active].Name != want {
			t.Errorf("%s: got %v, want %s", marked, form, want)
		}
	}
}
