package disasm_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/disasm"
	"github.com/hlslc/hlslc/internal/samples"
)

func listing(t *testing.T, data []byte) string {
	t.Helper()
	text, err := disasm.Listing(data)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestTables(t *testing.T) {
	const source = `struct S { float4x3 m; int a[2]; };
cbuffer C { S s[2]; min16float2 q; };
RWStructuredBuffer<float> counted : register(u3, space2);
Texture2DMS<unorm float, 4> samples[] : register(t1);
float main(nointerpolation int2 at : AT) : SV_Depth { counted[counted.IncrementCounter()] = q.y; return samples[at.y].Load(0, 0) + s[1].a[0]; }`
	text := listing(t, samples.Compile(t, source, "-T ps_6_6").Binary)
	for _, want := range []string{
		";       Minimum-precision data types\n",
		"; AT                       0   xy          0     NONE     int    y  \n",
		"; SV_Depth                 0    N/A   oDepth    DEPTH   float    YES\n",
		"; DepthOutput=1\n",
		"; AT                       0        nointerpolation       \n",
		";           int a[2];                                 ; Offset:   48\n",
		";       min16float2 q;                                ; Offset:  160\n",
		"unorm_f32       2dMS4      T0             t1unbounded\n",
		"; counted                               UAV  struct     r/w+cnt      U0      u3,space2     1\n",
		"; AnnotateHandle(res,props)  resource: Texture2DMS<UNormF32>\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the listing lacks %q", want)
		}
	}
	if t.Failed() {
		t.Log(text)
	}
}

func TestNamesStayInTheirComments(t *testing.T) {
	c, err := container.Read(samples.Stage(t, "cs_6_6", "").Binary)
	if err != nil {
		t.Fatal(err)
	}
	c.Set(container.DebugName, container.DebugNameBytes("a\n#endif\r%d"))
	if text := listing(t, c.Bytes()); !strings.Contains(text, "; shader debug name: a?#endif?%d\n") {
		t.Error(text)
	}
}

// The listings differ only in how buffers' structs are named and closed, and in bit-fields.
func TestAgreesWithDXC(t *testing.T) {
	dxc, err := exec.LookPath("dxc")
	if err != nil {
		t.Skip("dxc is not installed")
	}
	differences := regexp.MustCompile(`(?m)^; +(struct |\w+ (;|\w+ : )).*\n|\];+ +; Offset|\r`)
	lines := func(text string) []string {
		return strings.Split(differences.ReplaceAllString(strings.TrimSpace(text), ""), "\n")
	}
	path := filepath.Join(t.TempDir(), "a.dxo")
	for i, data := range samples.Containers(t) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		want, err := exec.Command(dxc, "-dumpbin", path).Output()
		if diff := cmp.Diff(lines(string(want)), lines(listing(t, data))); diff != "" {
			t.Errorf("%s: %v\n%s", samples.Profiles[i], err, diff)
		}
	}
}

func FuzzListing(f *testing.F) {
	for _, data := range samples.Containers(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := disasm.Listing(data); err == nil && !strings.Contains(text, "target triple") {
			t.Errorf("the listing has no module:\n%s", text)
		}
	})
}

func BenchmarkListing(b *testing.B) {
	data := samples.Stage(b, "lib_6_8", "").Binary
	for b.Loop() {
		if _, err := disasm.Listing(data); err != nil {
			b.Fatal(err)
		}
	}
}
