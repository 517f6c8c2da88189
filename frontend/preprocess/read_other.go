//go:build !unix

package preprocess

func readFile(fsys FileSystem, name string) ([]byte, error) { return readPortably(fsys, name) }
