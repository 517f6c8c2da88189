package driver

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/source"
)

// Header returns a C header that defines an array of the bytes, in dxc's layout.
// The listing, if there is one, comes first, inside #if 0.
func Header(name string, data []byte, listing string) []byte {
	const perLine, digits = 12, "0123456789abcdef"
	out := make([]byte, 0, len(listing)*9/8+len(data)*7+128)
	if listing != "" {
		out = append(out, "#if 0\r\n"...)
		for line := range strings.Lines(listing) {
			out = append(append(out, inert(strings.TrimRight(line, "\r\n"))...), "\r\n"...)
		}
		out = append(out, "\r\n#endif\r\n"...)
	}
	out = append(out, "\r\nconst unsigned char "+name+"[] = {"...)
	for i, b := range data {
		if i > 0 {
			out = append(out, ',')
		}
		if i%perLine == 0 {
			out = append(out, "\r\n "...)
		}
		out = append(out, ' ', '0', 'x', digits[b>>4], digits[b&15])
	}
	return append(out, "\r\n};\r\n"...)
}

// inert keeps a line of a listing, which can hold the shader's source, from
// meaning anything to a C preprocessor that is skipping it: from being a
// directive, opening a comment or a raw string, or running on into the next line.
func inert(line string) string {
	line = strings.ReplaceAll(line, "\r", " ")
	line = strings.ReplaceAll(line, "/*", `/\2A`)
	line = strings.ReplaceAll(line, `R"`, `\52"`)
	if text := strings.TrimSpace(line); strings.HasPrefix(text, "#") || strings.HasPrefix(text, "%:") || strings.HasPrefix(text, "??=") {
		line = ";" + line
	}
	if text := strings.TrimSpace(line); strings.HasSuffix(text, `\`) || strings.HasSuffix(text, "??/") {
		line += ";"
	}
	return line
}

// makeRule returns a rule that says, to make and to ninja, what the command's output depends on.
func makeRule(cmd *flags.Command, sources []*source.File) ([]byte, error) {
	files := &cmd.Files
	names := []string{cmp.Or(files.Object, files.Header, files.Listing, files.Preprocessed, cmd.File)}
	for _, f := range sources {
		names = append(names, f.Name)
	}
	names = append(names, cmd.Edits.SetRootSignature, cmd.Edits.VerifyRootSignature, cmd.Edits.SetPrivate)
	if slices.ContainsFunc(names, func(name string) bool { return strings.ContainsAny(name, "\r\n") }) {
		return nil, errors.New("a make rule cannot name a file that has a line end in its name")
	}
	out := append(appendEscaped(nil, names[0]), ':')
	separator := " "
	for _, name := range names[1:] {
		if name != "" && name != stdinName {
			out, separator = appendEscaped(append(out, separator...), name), " \\\n "
		}
	}
	return append(out, '\n'), nil
}

func appendEscaped(out []byte, name string) []byte {
	name = filepath.ToSlash(name)
	for i := range len(name) {
		switch c := name[i]; {
		case c == '$':
			out = append(out, '$')
		case c == ' ' || c == '\t':
			// Backslashes before a space are doubled too.
			out = append(append(out, name[len(strings.TrimRight(name[:i], `\`)):i]...), '\\')
		case c == '#', c == ':' && i >= len(filepath.VolumeName(name)):
			out = append(out, '\\')
		}
		out = append(out, name[i])
	}
	return out
}
