package pdb

import (
	"bytes"
	"compress/zlib"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslc/hlslc/dxil/bitcode"
	"github.com/hlslc/hlslc/dxil/container"
	"github.com/hlslc/hlslc/dxil/module"
)

func sampleSources(size int) *Sources {
	return &Sources{
		Files:     []File{{"main.hlsl", strings.Repeat("x", size)}, {"dir/ü.h", "\x00\xff\r\n"}, {"empty.h", ""}},
		Defines:   []string{"A=1", "B"},
		Arguments: []string{"-T", "cs_6_0", "-Zs", "/Od", "-D", "A=1", "-DB"},
	}
}

func samplePDB(t testing.TB, size int) []byte {
	data, err := Write(Contents{Name: "a.pdb", Sources: sampleSources(size), Reflection: []byte("stat")})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestPDBRoundTrip(t *testing.T) {
	// The largest size needs several blocks for the directory, and two for their list.
	for _, size := range []int{0, 1, 2, 3, blockSize, 9 << 20} {
		want := sampleSources(size)
		got, err := ReadSources(samplePDB(t, size), zlib.NewReader)
		if err != nil || !cmp.Equal(got, want) {
			t.Errorf("size %d: the sources differ (%v)", size, err)
		}
	}
}

func TestSourcesInModule(t *testing.T) {
	m, want := module.New(), sampleSources(10)
	want.AddTo(m)
	var c container.Container
	c.Set(container.DebugProgram, container.Program{Bitcode: bitcode.Append(nil, m, bitcode.Options{})}.Bytes())
	got, err := ReadSources(c.Bytes(), zlib.NewReader)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff, err)
	}
}

func TestCompressedContents(t *testing.T) {
	entry := appendRecord(nil, func(b []byte) []byte { return appendText(appendWords(b, 0, 6), "hello") })
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	if _, err := w.Write(entry); err != nil {
		t.Fatal(err)
	}
	w.Close()
	body := append(appendWords(nil, 0, compressZlib<<16, packed.Len(), len(entry), 1), packed.Bytes()...)
	if got, err := readContents(body, zlib.NewReader); !cmp.Equal(got, []string{"hello"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	data := samplePDB(t, 2000)
	for n := len(magic); n < len(data); n += 97 {
		if _, err := Container(data[:n]); err == nil {
			t.Fatalf("the first %d of %d bytes read as a PDB", n, len(data))
		}
	}
	if _, err := (&Sources{Files: []File{{Name: strings.Repeat("n", 1<<16)}}}).Part(); err == nil {
		t.Error("names that overflow their size field are written")
	}
}

func FuzzReadSources(f *testing.F) {
	data := samplePDB(f, 5)
	inner, _ := Container(data)
	f.Add(data)
	f.Add(inner)
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := ReadSources(data, zlib.NewReader); (s == nil) == (err == nil) {
			t.Errorf("got %v and %v", s, err)
		}
	})
}
