package lsp

import (
	"hash/maphash"
	"path"
	"slices"
	"sync"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/config"
	"github.com/hlslc/hlslc/lsp/feature"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
)

// workspace is the open documents and the folders around them.
type workspace struct {
	store *files.Store

	mutex sync.Mutex
	// documents is in the order of opening.
	documents []*document

	// Only requests use these.
	roots    []string
	outlines map[string]outline
	seed     maphash.Seed
}

// document is an open shader or header.
type document struct {
	path string
	// mutex is held during an analysis, so that two who need it share one.
	mutex sync.Mutex
	unit  *analysis.Unit
}

func newWorkspace() *workspace { return &workspace{store: files.NewStore(), seed: maphash.MakeSeed()} }

// set opens or changes a file. A configuration file counts as it is typed, but is no document.
func (w *workspace) set(uri string, version int32, t *text.Text) {
	name := w.store.Set(uri, version, t).Path
	if w.document(name) == nil && path.Base(name) != config.FileName {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.documents = append(w.documents, &document{path: name})
	}
}

func (w *workspace) close(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.documents = slices.DeleteFunc(w.documents, func(d *document) bool { return d.path == path })
	w.store.Close(path)
}

func (w *workspace) open() []*document {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.Clone(w.documents)
}

func (w *workspace) document(path string) *document {
	for _, d := range w.open() {
		if d.path == path {
			return d
		}
	}
	return nil
}

// last returns the document's latest unit, which may be stale, or nil.
func (d *document) last() *analysis.Unit {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.unit
}

// analyze returns the unit of a document as it now stands, or nil if it has just been closed.
func (w *workspace) analyze(d *document) *analysis.Unit {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.unit == nil || !d.unit.Snapshot.Current() {
		d.unit, _ = analysis.Analyze(w.store, d.path, d.unit) // only a closed file can be missing
	}
	return d.unit
}

// view returns an open file in its best setting. For a header that is the first
// open shader which includes it, since a header may need what precedes it there.
func (w *workspace) view(path string) (feature.Document, bool) {
	d := w.document(path)
	if d == nil {
		return feature.Document{}, false
	}
	own := w.analyze(d)
	if own == nil {
		return feature.Document{}, false
	}
	if !isShader(own) {
		for _, other := range w.open() {
			if u := w.analyze(other); u != nil && isShader(u) && u.Reads(own.Main) {
				return feature.Document{Unit: u, File: own.Main}, true
			}
		}
	}
	return feature.Document{Unit: own, File: own.Main}, true
}

func isShader(u *analysis.Unit) bool { return len(u.Entries) > 0 && !files.IsHeader(u.Main.Path) }
