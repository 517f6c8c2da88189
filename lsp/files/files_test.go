package files

import (
	"os"
	"testing"

	"github.com/hlslc/hlslc/lsp/text"
)

func TestURIs(t *testing.T) {
	for uri, path := range map[string]string{
		"file:///a%20b/%C3%A4%23.hlsl": "/a b/ä#.hlsl",
		"file://host/share/a.hlsl":     "//host/share/a.hlsl",
	} {
		if PathOf(uri) != path || uriOf(path) != uri {
			t.Errorf("%s and %s give %s and %s", uri, path, PathOf(uri), uriOf(path))
		}
	}
	if PathOf("untitled:One") == PathOf("untitled:Two") {
		t.Error("unsaved documents share a path")
	}
}

func TestSnapshotGoesStale(t *testing.T) {
	store, path := NewStore(), Resolve(t.TempDir(), "a.hlsl")
	refresh := func() { store.Refresh(func(string) bool { return true }) }
	write := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		refresh()
	}
	for _, step := range []struct {
		name   string
		change func()
		stale  bool
	}{
		{"still missing", refresh, false},
		{"appears", func() { write("a") }, true},
		{"unchanged", refresh, false},
		{"rewritten", func() { write("ab") }, true},
		{"opened", func() { store.Set(uriOf(path), 1, text.New("c")) }, true},
		{"rewritten while open", func() { write("abc") }, false},
		{"closed", func() { store.Close(path) }, true},
	} {
		snapshot := store.Snapshot()
		before, _ := snapshot.Get(path)
		step.change()
		if after, _ := snapshot.Get(path); after != before || snapshot.Current() == step.stale {
			t.Errorf("%s: stale should be %v, and the snapshot unchanged", step.name, step.stale)
		}
	}
}
