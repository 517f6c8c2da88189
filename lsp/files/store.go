// Package files holds what the server knows of files: the editor's text for
// those that are open, and the disk's for the rest.
//
// A [File] never changes; an edit makes a new one. A [Snapshot] remembers each
// file that an analysis asked for, found or not, so the analysis is stale exactly
// when the [Store] would now answer differently. Nothing else tracks dependencies.
// Paths are absolute and clean, with forward slashes.
package files

import (
	"io/fs"
	"maps"
	"os"
	"sync"

	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/lsp/text"
)

// File is one version of a file.
type File struct {
	Path string
	// URI is spelled as the editor spells it, if the file is open.
	URI string
	*text.Text
	// Open says that the text is the editor's, and Version is then its number.
	Open    bool
	Version int32
}

// Store is the present version of each file. It is safe for concurrent use.
type Store struct {
	mutex sync.Mutex
	open  map[string]*File
	disk  map[string]*reading
}

// reading is what came of reading a path from the disk.
type reading struct {
	file *File
	err  error
	// info is from before the reading, or nil if there was no such file.
	info fs.FileInfo
}

// NewStore returns a store with no open file.
func NewStore() *Store { return &Store{open: map[string]*File{}, disk: map[string]*reading{}} }

// Set gives a document the editor's text.
func (s *Store) Set(uri string, version int32, t *text.Text) *File {
	f := &File{Path: PathOf(uri), URI: uri, Text: t, Open: true, Version: version}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.open[f.Path] = f
	return f
}

// Close makes the disk the source of a file again.
func (s *Store) Close(path string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.open, path)
	delete(s.disk, path)
}

// Get returns the present version of a file.
func (s *Store) Get(path string) (*File, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if f := s.open[path]; f != nil {
		return f, nil
	}
	r := s.disk[path]
	if r == nil {
		r = read(path)
		s.disk[path] = r
	}
	return r.file, r.err
}

func read(path string) *reading {
	r := new(reading)
	if r.info, r.err = os.Stat(path); r.err != nil {
		return r
	}
	// The compiler's own reader decodes, and refuses pipes and huge files.
	decoded, err := preprocess.NewCache(preprocess.OS{}).Load(path)
	if r.err = err; err == nil {
		r.file = &File{Path: path, URI: uriOf(path), Text: text.New(decoded.Text)}
	}
	return r
}

// Refresh forgets what was read from the disk if it has changed there, or if
// wanted refuses its path.
func (s *Store) Refresh(wanted func(path string) bool) {
	s.mutex.Lock()
	readings := maps.Clone(s.disk)
	s.mutex.Unlock()
	for path, r := range readings {
		if wanted(path) && r.current(path) {
			continue
		}
		s.mutex.Lock()
		delete(s.disk, path)
		s.mutex.Unlock()
	}
}

func (r *reading) current(path string) bool {
	now, err := os.Stat(path)
	if err != nil || r.info == nil {
		return err != nil && r.info == nil
	}
	return now.Size() == r.info.Size() && now.Mode() == r.info.Mode() && now.ModTime().Equal(r.info.ModTime())
}
