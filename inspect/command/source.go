package command

import (
	"compress/zlib"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/dxil/pdb"
)

func sourceView(options *flag.FlagSet) action {
	folder := options.String("extract", "", "write the files under `FOLDER`")
	show := options.String("file", "", "print the file with this `NAME`")
	return func(in *input) ([]byte, error) {
		data, err := in.debugFile()
		if err != nil {
			return nil, err
		}
		sources, err := pdb.ReadSources(data, zlib.NewReader)
		switch {
		case err != nil:
			return nil, in.blame(err)
		case *folder != "":
			return extract(sources.Files, *folder)
		case *show == "":
			return listSources(sources), nil
		}
		i := slices.IndexFunc(sources.Files, func(f pdb.File) bool { return localName(f.Name) == localName(*show) })
		if i < 0 {
			return nil, in.blame(fmt.Errorf("there is no file %q", *show))
		}
		return []byte(sources.Files[i].Text), nil
	}
}

// debugFile returns the PDB or container that the input is, or the PDB that it compiles to.
func (in *input) debugFile() ([]byte, error) {
	if !in.isSource() {
		return in.file()
	}
	result, err := in.compile(func(o *compiler.Options) { o.Debug.SourceOnly, o.Debug.PDB = !o.Debug.Full, true })
	return result.PDB, err
}

func listSources(s *pdb.Sources) []byte {
	var text []byte
	for _, f := range s.Files {
		text = fmt.Appendf(text, "file %q, %d bytes\n", f.Name, len(f.Text))
	}
	for _, define := range s.Defines {
		text = fmt.Appendf(text, "define %q\n", define)
	}
	for _, argument := range s.Arguments {
		text = fmt.Appendf(text, "argument %q\n", argument)
	}
	return text
}

// localName returns a recorded name as a path that stays inside a folder: it
// loses its root, a drive becomes a folder, and each leading ".." becomes "__".
func localName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`:*?"<>|`, r) {
			return '_'
		}
		return r
	}, strings.ReplaceAll(name, `\`, "/"))
	parts := strings.Split(strings.TrimLeft(path.Clean(name), "/"), "/")
	for i, part := range parts {
		if part == ".." || part == "." || part == "" {
			parts[i] = "__"
		}
	}
	return filepath.Join(parts...)
}

// extract writes the files, and returns a list of their paths. No link in the
// folder can lead a file out of it.
func extract(files []pdb.File, folder string) ([]byte, error) {
	texts := make(map[string]string, len(files))
	for _, f := range files {
		name := localName(f.Name)
		if text, taken := texts[name]; taken && text != f.Text {
			return nil, fmt.Errorf("two different files would both be %q", name)
		}
		texts[name] = f.Text
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // only the files have anything to lose
	var list []byte
	for _, f := range files {
		name := localName(f.Name)
		if err := writeWithin(root, name, f.Text); err != nil {
			return list, err
		}
		list = fmt.Appendln(list, filepath.Join(folder, name))
	}
	return list, nil
}

// writeWithin writes a whole file or leaves the old one.
func writeWithin(root *os.Root, name, text string) error {
	partial := name + ".partial"
	err := root.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = root.WriteFile(partial, []byte(text), 0o666)
	}
	if err == nil {
		err = root.Rename(partial, name)
	}
	if err != nil {
		_ = root.Remove(partial) // it may never have been made
	}
	return err
}
