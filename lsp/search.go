package lsp

import (
	"fmt"
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/lsp/analysis"
	"github.com/hlslc/hlslc/lsp/feature"
	"github.com/hlslc/hlslc/lsp/files"
)

// MaxSymbols is the most symbols that one search of the workspace gives.
const MaxSymbols = 1000

// paths returns the open documents and the shaders in the workspace's folders,
// and whether those are all.
func (w *workspace) paths() ([]string, bool) {
	paths, all := files.Shaders(w.roots)
	for _, d := range w.open() {
		paths = append(paths, d.path)
	}
	slices.Sort(paths)
	return slices.Compact(paths), all
}

// unitOf analyses any file, open or not. It returns nil if that cannot be read.
func (w *workspace) unitOf(path string) *analysis.Unit {
	if d := w.document(path); d != nil {
		return w.analyze(d)
	}
	u, _ := analysis.Analyze(w.store, path, nil)
	return u
}

// search is a [feature.Search]. A header may make sense only where it is included,
// so the files that name one which has the word are searched too.
func (w *workspace) search(word string) iter.Seq2[*analysis.Unit, error] {
	return func(yield func(*analysis.Unit, error) bool) {
		paths, all := w.paths()
		texts := map[string]string{}
		for _, path := range paths {
			if file, err := w.store.Get(path); err == nil {
				texts[path] = file.Content
			}
		}
		for clues := []string{word}; len(clues) > 0; clues = clues[1:] {
			for _, path := range paths {
				if !strings.Contains(texts[path], clues[0]) {
					continue
				}
				delete(texts, path)
				u := w.unitOf(path)
				if u == nil {
					continue
				}
				if !yield(u, nil) {
					return
				}
				if !isShader(u) && u.Broken() {
					clues = append(clues, path[strings.LastIndex(path, "/")+1:])
				}
			}
		}
		if !all {
			yield(nil, fmt.Errorf("the workspace has over %d files, so not all were searched", files.MaxWalked))
		}
	}
}

// outline is the symbols of a file, kept while its text has the same hash.
type outline struct {
	hash    uint64
	symbols []protocol.DocumentSymbol
}

// symbols returns the declarations in the workspace that match a query.
func (w *workspace) symbols(query string) (list []protocol.SymbolInformation) {
	paths, _ := w.paths()
	outlines := map[string]outline{}
	for _, path := range paths {
		file, err := w.store.Get(path)
		if err != nil {
			continue
		}
		o, ok := w.outlines[path]
		if hash := maphash.String(w.seed, file.Content); !ok || o.hash != hash {
			o = outline{hash: hash}
			if u := w.unitOf(path); u != nil {
				o.symbols = feature.Document{Unit: u, File: u.Main}.Symbols()
			}
		}
		outlines[path] = o
		list = feature.AppendMatches(list, query, file.URI, "", o.symbols)
	}
	w.outlines = outlines
	// The shortest names are the closest.
	slices.SortStableFunc(list, func(a, b protocol.SymbolInformation) int { return len(a.Name) - len(b.Name) })
	return list[:min(len(list), MaxSymbols)]
}
