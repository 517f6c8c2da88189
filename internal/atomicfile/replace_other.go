//go:build !linux

package atomicfile

import "os"

func create(path string, data []byte) error { return os.WriteFile(path, data, 0o666) }

func replace(s staged) error { return os.Rename(s.temp, s.Path) }
