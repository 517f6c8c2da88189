package feature

import (
	"strings"
	"testing"

	"github.com/hlslc/hlslc/abi"
)

func TestTheCompilerKnowsEachAttribute(t *testing.T) {
	source := "[mistaken] void g() {}\n"
	for _, a := range &attributes {
		source += "[[" + a.name + "]] void f();\n"
	}
	var unknown []string
	for _, d := range open(t, source).Diagnostics() {
		if strings.HasPrefix(d.Message, "unknown attribute") {
			unknown = append(unknown, d.Text())
		}
	}
	if got := strings.Join(unknown, " "); got != "mistaken" {
		t.Errorf("unknown: %s", got)
	}
}

func TestEachSystemValueIsDescribed(t *testing.T) {
	for v := abi.Arbitrary + 1; v.String() != "SV_Invalid"; v++ {
		if int(v) >= len(systemValueDocs) || systemValueDocs[v] == "" {
			t.Errorf("%s has no description", v)
		}
	}
}
