package files

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// MaxWalked is the most files and folders that [Shaders] looks at.
const MaxWalked = 200_000

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// isShader reports whether a file's name says that it is HLSL.
func isShader(name string) bool {
	return hasExtension(name, ".hlsl", ".hlsli", ".fx", ".fxh", ".usf", ".ush", ".compute", ".cginc")
}

// IsHeader reports whether a file's name says that it is only ever included.
func IsHeader(name string) bool {
	return hasExtension(name, ".hlsli", ".fxh", ".ush", ".cginc", ".h", ".hpp", ".inc", ".inl")
}

// IsSource reports whether a file's name says that a shader could include it.
func IsSource(name string) bool { return isShader(name) || IsHeader(name) }

// Shaders returns the HLSL files under some folders, but for those in hidden
// folders, and whether it looked everywhere.
func Shaders(roots []string) (paths []string, all bool) {
	walked := 0
	for _, root := range roots {
		// What cannot be read is passed over, so there is no error.
		_ = filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			switch walked++; {
			case walked > MaxWalked:
				return fs.SkipAll
			case err != nil:
			case entry.IsDir() && name != root && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
				return fs.SkipDir
			case !entry.IsDir() && isShader(name):
				paths = append(paths, clean(name))
			}
			return nil
		})
	}
	return paths, walked <= MaxWalked
}
