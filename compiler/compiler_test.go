package compiler

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"unicode/utf16"
)

var examples = []Options{
	{File: "reduce.hlsl", Profile: "cs_6_6"},
	{File: "mesh.hlsl", Profile: "vs_6_0", Entry: "vertex"},
	{File: "mesh.hlsl", Profile: "ps_6_0", Entry: "pixel", Defines: []string{"TEXTURED"}},
	{File: "rays.hlsl", Profile: "lib_6_3"},
}

var exampleFiles = os.DirFS("../examples")

func mustCompile(t testing.TB, c *Compiler, opts Options) []byte {
	t.Helper()
	result, err := c.Compile(t.Context(), opts)
	if err != nil {
		t.Errorf("%s: %v", opts.File, err)
	}
	return result.Binary
}

func TestConcurrentCompilesAgree(t *testing.T) {
	shared := New(exampleFiles)
	var got [16][]byte
	var group sync.WaitGroup
	for i := range got {
		group.Go(func() { got[i] = mustCompile(t, shared, examples[i%len(examples)]) })
	}
	group.Wait()
	for i := range got {
		if !bytes.Equal(got[i], mustCompile(t, New(exampleFiles), examples[i%len(examples)])) {
			t.Errorf("compile %d differs from one on its own", i)
		}
	}
}

func TestHoweverFilesWereSaved(t *testing.T) {
	inUTF16 := func(order binary.AppendByteOrder) func(string) string {
		return func(text string) string {
			var data []byte
			for _, unit := range utf16.Encode([]rune("\ufeff// é\r\n" + text)) {
				data = order.AppendUint16(data, unit)
			}
			return string(data)
		}
	}
	opts := examples[2]
	want := mustCompile(t, New(exampleFiles), opts)
	for name, save := range map[string]func(string) string{
		"CRLF":        func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-8 mark":  func(text string) string { return "\ufeff" + text },
		"Latin-1":     func(text string) string { return "// caf\xe9\n" + text },
		"no line end": strings.TrimSpace,
		"other case":  func(text string) string { return strings.ReplaceAll(text, "lighting.", "Lighting.") },
		"UTF-16LE":    inUTF16(binary.LittleEndian),
		"UTF-16BE":    inUTF16(binary.BigEndian),
	} {
		files := fstest.MapFS{}
		for _, file := range []string{"mesh.hlsl", "lighting.hlsli"} {
			data, err := fs.ReadFile(exampleFiles, file)
			if err != nil {
				t.Fatal(err)
			}
			files[file] = &fstest.MapFile{Data: []byte(save(strings.ReplaceAll(string(data), "\r\n", "\n")))}
		}
		if !bytes.Equal(mustCompile(t, New(files), opts), want) {
			t.Errorf("%s changes the container", name)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	opts := examples[0]
	opts.Trace = &Trace{Stage: func(string) { cancel() }}
	if result, err := New(exampleFiles).Compile(ctx, opts); !errors.Is(err, context.Canceled) || result.Binary != nil {
		t.Errorf("got %v", err)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	opts := examples[0]
	opts.Trace = &Trace{IR: func(string, string) { panic("first line\nsecond line") }}
	result, err := New(exampleFiles).Compile(t.Context(), opts)
	const want = "reduce.hlsl:19:6: internal compiler error in codegen: first line"
	if _, ok := errors.AsType[*InternalError](err); !ok || err.Error() != want || result.Binary != nil {
		t.Errorf("got %v", err)
	}
}

func TestMissingFile(t *testing.T) {
	if _, err := New(exampleFiles).Compile(t.Context(), Options{File: "absent", Profile: "cs_6_0"}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

// FuzzCompile runs the whole compiler, and checks the IR after each pass.
func FuzzCompile(f *testing.F) {
	for i, opts := range examples {
		data, err := fs.ReadFile(exampleFiles, opts.File)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data, uint8(i))
	}
	c := New(exampleFiles)
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		opts := examples[int(choice)%len(examples)]
		opts.Source, opts.Output, opts.Trace = data, Binary|LLVM, &Trace{Verify: true}
		if _, err := c.Compile(t.Context(), opts); err != nil && !errors.Is(err, ErrShader) {
			t.Fatal(err)
		}
	})
}

func BenchmarkCompile(b *testing.B) {
	for _, opts := range examples {
		b.Run(opts.Profile, func(b *testing.B) {
			b.ReportAllocs()
			c := New(exampleFiles)
			for b.Loop() {
				mustCompile(b, c, opts)
			}
		})
	}
}
