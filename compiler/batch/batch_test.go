package batch

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func build(t *testing.T, targets []Target, err error) (Summary, string) {
	t.Helper()
	var messages strings.Builder
	b := Builder{State: "state", Jobs: 4, Stdout: &messages, Stderr: &messages}
	var summary Summary
	if err == nil {
		summary, err = b.Build(t.Context(), targets)
	}
	if err != nil {
		t.Fatal(err)
	}
	return summary, messages.String()
}

const shader = "RWBuffer<int> B; [numthreads(1,1,1)] void main() { B[0] = V; }\n"

func TestRebuildsWhatAChangeTouches(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "inc/v.h", "#define V 1\n")
	write(t, "a.hlsl", "#include \"v.h\"\n"+shader)
	write(t, "b.hlsl", shader)
	list := "dxc -T cs_6_0 -I inc a.hlsl -Fo out/a\n\n# comment\n-T cs_6_0 -DV=1 b.hlsl -Fo out/b\n"
	for _, step := range []struct {
		name   string
		change func()
		want   Summary
	}{
		{"cold", func() {}, Summary{Built: 2}},
		{"saved unchanged", func() { write(t, "b.hlsl", shader) }, Summary{UpToDate: 2}},
		{"header", func() { write(t, "inc/v.h", "#define V 2\n") }, Summary{Built: 1, UpToDate: 1}},
		{"nearer header", func() { write(t, "v.h", "#define V 3\n") }, Summary{Built: 1, UpToDate: 1}},
		{"flags", func() { list = strings.Replace(list, "V=1", "V=4", 1) }, Summary{Built: 1, UpToDate: 1}},
		{"damaged output", func() { write(t, "out/b", "DXBC") }, Summary{Built: 1, UpToDate: 1}},
		{"damaged state", func() { write(t, "state", string(read(t, "state")[:99])) }, Summary{Built: 2}},
		{"error", func() { write(t, "v.h", "#error no\n") }, Summary{Failed: 1, UpToDate: 1}},
		{"error again", func() {}, Summary{Failed: 1, UpToDate: 1}},
	} {
		step.change()
		targets, err := ReadList("list", list)
		if got, messages := build(t, targets, err); got != step.want {
			t.Fatalf("%s: got %+v\n%s", step.name, got, messages)
		}
	}
}

func TestFailuresAreReportedInOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.hlsl", shader)
	targets, err := ReadList("list", "-T cs_6_0 a.hlsl -DV=first -Fo 1\n-xyz\n-T cs_6_0 a.hlsl -DV=0 -Fo 2\n-T cs_6_0 a.hlsl -DV=last -Fo 3\n")
	got, messages := build(t, targets, err)
	rest := messages
	for _, want := range []string{"'first'", "list:1: failed", "list:2: error: unknown argument", "'last'"} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found || got != (Summary{Built: 1, Failed: 3}) {
			t.Fatalf("%+v; %s is missing or out of order:\n%s", got, want, messages)
		}
	}
}

func TestTwoWritersOfOneFile(t *testing.T) {
	targets, _ := ReadList("list", "-T cs_6_0 a -Fo x\n-T cs_6_0 b -Fo ./x\n")
	if _, err := new(Builder).Build(t.Context(), targets); err == nil || !strings.Contains(err.Error(), "also written by list:1") {
		t.Errorf("got %v", err)
	}
}

func TestBlobHoldsTheVariants(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.hlsl", shader)
	config := Config{OutputDir: "out", Binary: true, BinaryBlob: true}
	targets, err := config.Read("s.cfg", "a.hlsl -T cs -D V={1,22}\n")
	if got, messages := build(t, targets, err); got != (Summary{Built: 2}) {
		t.Fatal(messages)
	}
	want := []byte("NVSP")
	for i, key := range []string{"V=1", "V=22"} {
		args := targets[0].Commands[i]
		data := read(t, args[len(args)-1])
		want = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(want, uint32(len(key))), uint32(len(data)))
		want = append(append(want, key...), data...)
	}
	if !bytes.Equal(read(t, "out/a.dxil"), want) {
		t.Error("the blob is not its variants")
	}
}
