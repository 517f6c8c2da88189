package atomicfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, want string, neighbours int) {
	t.Helper()
	got, err := os.ReadFile(path)
	check(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	check(t, err)
	if string(got) != want || len(entries) != 1+neighbours {
		t.Errorf("got %.20q among %v, want %.20q", got, entries, want)
	}
}

func TestGrowAndShrink(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	for _, text := range []string{"first", strings.Repeat("long", 5000), "short", ""} {
		check(t, Write(File{path, []byte(text)}))
		expect(t, path, text, 0)
	}
}

func TestFailureLeavesOldFiles(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	check(t, Write(File{path, []byte("old")}))
	unwritable := []string{filepath.Join(dir, "missing", "out"), t.TempDir()}
	if runtime.GOOS == "linux" {
		unwritable = append(unwritable, "/dev/full")
	}
	for _, bad := range unwritable {
		err := Write(File{path, []byte("new")}, File{bad, []byte("new")})
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+bad+": ") {
			t.Errorf("%s: got %v", bad, err)
		}
		expect(t, path, "old", 0)
	}
}

func TestLinks(t *testing.T) {
	dir := t.TempDir()
	path, hard, soft := filepath.Join(dir, "out"), filepath.Join(dir, "hard"), filepath.Join(dir, "soft")
	check(t, Write(File{path, []byte("old")}))
	check(t, os.Link(path, hard))
	if err := os.Symlink(path, soft); err != nil {
		t.Skip(err)
	}
	check(t, Write(File{soft, []byte("new")}))
	expect(t, path, "new", 2)
	expect(t, hard, "old", 2)
}
