package assemble_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/dxil/assemble"
	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/internal/samples"
)

func TestOrderOfParts(t *testing.T) {
	tests := []struct{ profile, flags, want string }{
		{"ps_6_0", "", "SFI0 ISG1 OSG1 PSV0 RTS0 STAT HASH DXIL"},
		{"ps_6_0", "-Qstrip_reflect -Qstrip_rootsignature", "SFI0 ISG1 OSG1 PSV0 HASH DXIL"},
		{"ds_6_0", "-Zi -Qembed_debug", "SFI0 ISG1 OSG1 PSG1 PSV0 ILDB STAT ILDN HASH DXIL"},
		{"lib_6_8", "", "SFI0 VERS RDAT STAT HASH DXIL"},
	}
	for _, test := range tests {
		c, err := container.Read(samples.Stage(t, test.profile, test.flags).Binary)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, p := range c.Parts {
			names = append(names, string(p.Name))
		}
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("%s %s: %s, want %s", test.profile, test.flags, got, test.want)
		}
	}
}

// The validator derives every part again, and signs what it accepts.
func TestValidatorAgrees(t *testing.T) {
	dxv, err := exec.LookPath("dxv")
	if err != nil {
		t.Skip("dxv is not installed")
	}
	check := func(name string, binary []byte) {
		ours, signed := filepath.Join(t.TempDir(), "a.dxo"), filepath.Join(t.TempDir(), "b.dxo")
		if err := os.WriteFile(ours, binary, 0o600); err != nil {
			t.Fatal(err)
		}
		output, err := exec.Command(dxv, ours, "-o", signed).CombinedOutput()
		if theirs, _ := os.ReadFile(signed); err != nil || !bytes.Equal(theirs, binary) {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
	}
	for _, profile := range samples.Profiles {
		for _, validator := range []string{"1.6", "1.7", "1.8", "1.9"} {
			if profile[len(profile)-1] <= validator[2] {
				check(profile+" for "+validator, samples.Stage(t, profile, "-validator-version "+validator).Binary)
			}
		}
	}
	// More than 16 rows, in pairs that tie, make the order of a signature part delicate.
	var outputs strings.Builder
	for i := range 50 {
		outputs.WriteString("out float2 o" + strconv.Itoa(i) + " : T" + strconv.Itoa(i*7%50) + ", ")
	}
	check("many outputs", samples.Compile(t, "void main("+outputs.String()+"uint i : I) {}", "-T vs_6_0").Binary)
}

func BenchmarkContainer(b *testing.B) {
	result := samples.Stage(b, "ps_6_0", "")
	c, err := container.Read(result.Binary)
	if err != nil {
		b.Fatal(err)
	}
	program, err := c.Program(container.DXIL)
	if err != nil {
		b.Fatal(err)
	}
	m, err := bitcode.Read(program.Bitcode)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if assemble.Container(m, result.Shader, assemble.Options{}, new(diag.List)) == nil {
			b.Fatal("refused")
		}
	}
}
