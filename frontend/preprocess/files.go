package preprocess

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"

	"github.com/hlslc/hlslc/frontend/source"
)

// FileSystem is where included files come from. Names are clean and have
// forward slashes, but unlike those of an fs.FS may be absolute or start with "..".
type FileSystem interface {
	Open(name string) (fs.File, error)
}

// OS is the host's file system.
type OS struct{}

// Open opens a file without waiting, should it be a pipe.
func (OS) Open(name string) (fs.File, error) {
	return os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// FS adapts an fs.FS. Its root is both the current folder and "/".
type FS struct{ fs.FS }

// Open opens a file.
func (f FS) Open(name string) (fs.File, error) {
	return f.FS.Open(path.Clean(strings.TrimPrefix(name, "/")))
}

// Cache reads each file once, lexes each shared header once, and remembers the names that it did not find.
// Compilations may share one concurrently.
type Cache struct {
	fsys  FileSystem
	mutex sync.Mutex
	files map[string]*cachedFile
	dirs  map[string][]string
	// compiles numbers the compilations that use the cache.
	compiles atomic.Uint64
}

type cachedFile struct {
	once sync.Once
	file *source.File
	err  error

	firstCompile uint64 // that included the file; the cache's mutex guards it
	recordOnce   sync.Once
	recording    *recording
}

func (f *cachedFile) load(c *Cache, name string) *cachedFile {
	f.once.Do(func() { f.file, f.err = c.read(name) })
	return f
}

// NewCache returns an empty cache of fsys.
func NewCache(fsys FileSystem) *Cache {
	return &Cache{fsys: fsys, files: map[string]*cachedFile{}}
}

// Load returns the named file.
func (c *Cache) Load(name string) (*source.File, error) {
	c.mutex.Lock()
	entry := c.files[name]
	if entry == nil {
		entry = new(cachedFile)
		c.files[name] = entry
	}
	c.mutex.Unlock()
	entry.load(c, name)
	return entry.file, entry.err
}

// Forget drops what is known of a file that has changed, appeared or gone.
func (c *Cache) Forget(name string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.files, name)
	c.dirs = nil
}

var (
	errTooLarge   = errors.New("the file is larger than 128 MiB")
	errNotRegular = errors.New("not a regular file")
)

func (c *Cache) read(name string) (*source.File, error) {
	data, err := readFile(c.fsys, name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: cmp.Or(errors.Unwrap(err), err)}
	}
	// Nothing else refers to data, so the string need not be a copy.
	return source.NewFile(name, unsafe.String(unsafe.SliceData(data), len(data))), nil
}

func readPortably(fsys FileSystem, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	return readContents(f, info.Mode().IsRegular(), info.Size())
}

func readContents(r io.Reader, regular bool, size int64) ([]byte, error) {
	switch {
	case !regular:
		return nil, errNotRegular
	case size > MaxFileSize:
		return nil, errTooLarge
	}
	data := make([]byte, size)
	_, err := io.ReadFull(r, data)
	return data, err
}

// same reports whether a and b are one file, reached by different names.
func (c *Cache) same(a, b *source.File) bool {
	if a.Text != b.Text {
		return false
	}
	if path.Join("/", slashed(a.Name)) == path.Join("/", b.Name) {
		return true
	}
	infoA, errA := fs.Stat(c.fsys, a.Name)
	infoB, errB := fs.Stat(c.fsys, b.Name)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// matchCase returns the one existing name that differs from name only in case.
func (c *Cache) matchCase(name string) (string, bool) {
	dir, base := path.Dir(name), path.Base(name)
	if dir == name || base == ".." {
		return name, true
	}
	entries := c.list(dir)
	if entries == nil {
		var ok bool
		if dir, ok = c.matchCase(dir); !ok {
			return "", false
		}
		entries = c.list(dir)
	}
	if slices.Contains(entries, base) {
		return path.Join(dir, base), true
	}
	match, matches := "", 0
	for _, entry := range entries {
		if strings.EqualFold(entry, base) {
			match = entry
			matches++
		}
	}
	return path.Join(dir, match), matches == 1
}

// list returns the names in a folder, or nil if it cannot be read.
func (c *Cache) list(dir string) []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	names, known := c.dirs[dir]
	if !known {
		entries, _ := fs.ReadDir(c.fsys, dir) // an unreadable folder holds no match
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		if c.dirs == nil {
			c.dirs = map[string][]string{}
		}
		c.dirs[dir] = names
	}
	return names
}
