package files

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/hlslc/hlslc/frontend/preprocess"
)

// Snapshot is a view of a Store in which no file changes once it has been asked
// for. It is safe for concurrent use.
type Snapshot struct {
	store *Store
	mutex sync.Mutex
	seen  map[string]reading
}

// Snapshot returns a view that has seen nothing yet.
func (s *Store) Snapshot() *Snapshot { return &Snapshot{store: s, seen: map[string]reading{}} }

// Get returns a file.
func (s *Snapshot) Get(path string) (*File, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r, ok := s.seen[path]
	if !ok {
		r.file, r.err = s.store.Get(path)
		s.seen[path] = r
	}
	return r.file, r.err
}

// Saw reports whether the path has been asked for.
func (s *Snapshot) Saw(path string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, ok := s.seen[path]
	return ok
}

// Current reports whether the store would give every answer again.
func (s *Snapshot) Current() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for path, r := range s.seen {
		if now, _ := s.store.Get(path); now != r.file {
			return false
		}
	}
	return true
}

// Mounts maps virtual folders, such as "/Engine", to real ones.
type Mounts map[string]string

// Real returns the path of the file that the preprocessor knows by name.
func (m Mounts) Real(name string) string {
	for dir := name; len(m) > 0 && dir != path.Dir(dir); dir = path.Dir(dir) {
		if real, ok := m[dir]; ok {
			return clean(real + name[len(dir):])
		}
	}
	return clean(name)
}

// FileSystem returns the snapshot as the preprocessor reads it.
func (s *Snapshot) FileSystem(mounts Mounts) preprocess.FileSystem { return fileSystem{s, mounts} }

type fileSystem struct {
	snapshot *Snapshot
	mounts   Mounts
}

// Open opens a file, or a folder, which is listed to match a name in another case.
func (f fileSystem) Open(name string) (fs.File, error) {
	name = f.mounts.Real(name)
	file, err := f.snapshot.Get(name)
	if err == nil {
		return openFile{strings.NewReader(file.Content), name}, nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return preprocess.OS{}.Open(name) // which the preprocessor refuses in its own words
}

// openFile is an fs.File in memory, and its own fs.FileInfo.
type openFile struct {
	*strings.Reader
	path string
}

func (f openFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f openFile) Name() string               { return path.Base(f.path) }
func (openFile) Close() error                 { return nil }
func (openFile) Mode() fs.FileMode            { return 0o444 }
func (openFile) ModTime() time.Time           { return time.Time{} }
func (openFile) IsDir() bool                  { return false }
func (openFile) Sys() any                     { return nil }
