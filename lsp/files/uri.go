package files

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"
)

// PathOf returns the path that a URI names. A document that is not a file, such
// as one that was never saved, gets a path that no file has.
func PathOf(uri string) string {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "/" + url.QueryEscape(uri)
	}
	name := path.Clean("/" + u.Path)
	switch drive := filepath.VolumeName(name[1:]); {
	case drive != "":
		return strings.ToUpper(drive) + name[1+len(drive):]
	case u.Host != "" && u.Host != "localhost":
		return "//" + u.Host + name
	}
	return name
}

func uriOf(name string) string {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(name, "/")}
	if rest, remote := strings.CutPrefix(name, "//"); remote {
		u.Host, rest, _ = strings.Cut(rest, "/")
		u.Path = "/" + rest
	}
	return u.String()
}

// Resolve returns the path of name, which may be relative to dir and may have backslashes.
func Resolve(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if !path.IsAbs(name) && !filepath.IsAbs(name) {
		name = dir + "/" + name
	}
	return clean(name)
}

// clean gives each path one spelling: with forward slashes, and a capital for a drive.
func clean(name string) string {
	name = filepath.ToSlash(filepath.Clean(name))
	if drive := filepath.VolumeName(name); len(drive) == len("C:") {
		return strings.ToUpper(drive) + name[len(drive):]
	}
	return name
}
