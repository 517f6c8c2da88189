package batch

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"hash"
	"os"
	"sync"

	"github.com/hlslc/hlslc/compiler/driver"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/internal/atomicfile"
)

type digest = [sha256.Size]byte

// record says which files a target touched. It holds while they hash to Stamp.
type record struct {
	// Sources holds the source files that were read, and those looked for in vain.
	Sources []string
	// Others holds the other inputs, and then the outputs.
	Others []string
	Stamp  digest
}

// stateFile is what is saved between builds.
type stateFile struct {
	// Compiler identifies the program that wrote the outputs.
	Compiler string
	Keys     []digest
	Records  []record
}

type state struct {
	compiler string
	old      map[digest]*record
	// Sources are hashed through the cache that the compiles read, so an edit
	// during a build cannot be recorded as built.
	files  *preprocess.Cache
	hashes sync.Map // name to func() digest
}

// loadState reads the state of the last build. One that is missing or damaged is empty.
func loadState(path string, files *preprocess.Cache) *state {
	s := &state{compiler: compilerIdentity(), old: map[digest]*record{}, files: files}
	var saved stateFile
	data, err := os.ReadFile(path)
	if err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(&saved) == nil &&
		s.compiler != "" && saved.Compiler == s.compiler && len(saved.Keys) == len(saved.Records) {
		for i, key := range saved.Keys {
			s.old[key] = &saved.Records[i]
		}
	}
	return s
}

func compilerIdentity() string {
	path, _ := os.Executable()
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(driver.Version(), info.Size(), info.ModTime().UnixNano())
}

// save records the tasks that are up to date, unless the file already does.
func (s *state) save(path string, tasks []*task) error {
	saved := stateFile{Compiler: s.compiler}
	changed := false
	for _, t := range tasks {
		if t.record != nil {
			saved.Keys, saved.Records = append(saved.Keys, t.key), append(saved.Records, *t.record)
			changed = changed || !t.upToDate
		}
	}
	if path == "" || !changed {
		return nil
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(&saved); err != nil {
		return err
	}
	return writeFiles([]atomicfile.File{{Path: path, Data: data.Bytes()}})
}

// keyOf hashes all that a target asks for, with response files expanded.
func keyOf(t *task) digest {
	h := sha256.New()
	for _, cmd := range t.commands {
		fmt.Fprintf(h, "%q", cmd.Args)
	}
	if t.Blob != nil {
		fmt.Fprintf(h, "%q", *t.Blob)
	}
	return digest(h.Sum(nil))
}

// current returns the record for a key if it still holds, or nil.
func (s *state) current(key digest) *record {
	r := s.old[key]
	if r == nil {
		return nil
	}
	h := s.hashSources(r.Sources)
	for _, path := range r.Others {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil
		}
		addContents(h, data)
	}
	if digest(h.Sum(nil)) != r.Stamp {
		return nil
	}
	return r
}

func (s *state) newRecord(outcomes []driver.Outcome, outputs []atomicfile.File) *record {
	r := new(record)
	seen := map[string]bool{}
	add := func(name string) {
		if !seen[name] {
			seen[name], r.Sources = true, append(r.Sources, name)
		}
	}
	var others []atomicfile.File
	for _, o := range outcomes {
		for _, f := range o.Sources {
			add(f.Name)
		}
		for _, name := range o.Missing {
			add(name)
		}
		others = append(others, o.Inputs...)
	}
	h := s.hashSources(r.Sources)
	for _, f := range append(others, outputs...) {
		r.Others = append(r.Others, f.Path)
		addContents(h, f.Data)
	}
	r.Stamp = digest(h.Sum(nil))
	return r
}

func addContents(h hash.Hash, data []byte) {
	sum := sha256.Sum256(data)
	h.Write(sum[:])
}

func (s *state) hashSources(names []string) hash.Hash {
	h := sha256.New()
	for _, name := range names {
		get, known := s.hashes.Load(name)
		if !known {
			get, _ = s.hashes.LoadOrStore(name, sync.OnceValue(func() digest { return s.hashSource(name) }))
		}
		sum := get.(func() digest)()
		h.Write(sum[:])
	}
	return h
}

// hashSource returns zero for a file that cannot be read.
func (s *state) hashSource(name string) digest {
	f, err := s.files.Load(name)
	if err != nil {
		return digest{}
	}
	return sha256.Sum256([]byte(f.Text))
}
