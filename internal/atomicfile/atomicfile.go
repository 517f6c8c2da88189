// Package atomicfile writes files so that each path holds, at every moment,
// either all of its old contents or all of its new ones.
package atomicfile

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// File is a path and the contents that it should have.
type File struct {
	Path string
	Data []byte
}

// staged is a file whose new contents are ready beside it.
type staged struct {
	File
	// temp is empty for a device or a pipe, which can only be written in place.
	temp string
	old  fs.FileInfo // nil for a new file
}

// Write writes the files. It makes them all beside their paths before it replaces
// any, so a full disk or a missing folder leaves every old file as it was.
func Write(files ...File) error {
	var list []staged
	var err error
	for _, f := range files {
		s, failure := stage(f)
		if list = append(list, s); failure != nil {
			err = describe(f.Path, failure)
			break
		}
	}
	for _, s := range list {
		if err == nil && s.temp == "" {
			err = describe(s.Path, os.WriteFile(s.Path, s.Data, 0o666))
		}
	}
	for _, s := range list {
		if s.temp == "" {
			continue
		}
		if err == nil {
			err = describe(s.Path, replace(s))
		}
		if err != nil {
			os.Remove(s.temp)
		}
	}
	return err
}

func stage(f File) (staged, error) {
	s := staged{File: f}
	s.old, _ = os.Lstat(f.Path)
	if s.old != nil && s.old.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(f.Path); err == nil {
			s.Path = target
			s.old, _ = os.Lstat(target)
		}
	}
	if s.old != nil && !s.old.Mode().IsRegular() {
		return s, nil
	}
	folder, _ := filepath.Split(s.Path)
	s.temp = folder + ".hlslc-" + strconv.FormatUint(rand.Uint64(), 36) + ".tmp"
	return s, create(s.temp, f.Data)
}

// describe names the user's path in place of the temporary one.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return &fs.PathError{Op: "cannot write", Path: path, Err: err}
}
