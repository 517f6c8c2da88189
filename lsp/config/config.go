// Package config reads shadertoolsconfig.json.
//
// The files are searched for from a shader's folder upwards, until one says
// "root": true. The nearest value of a key wins, and within one file a group that
// matches the shader wins over the rest. Definitions and mappings merge by name,
// and include folders add up, nearest first. A fault in one file or one value is
// reported, and the others still count.
package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tailscale/hujson"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/target"
)

// FileName is the name of a configuration file.
const FileName = "shadertoolsconfig.json"

// MaxFileSize is the size in bytes of the largest configuration file.
const MaxFileSize = 1 << 20

// Config is the settings of one shader.
type Config struct {
	// Options has no File. Its Profile and Entry are empty unless they are configured.
	Options compiler.Options
	Mounts  files.Mounts
	Faults  []Fault
}

// Profile returns the configured profile or else, for the given stage, the newest
// that the validator knows.
func (c *Config) Profile(stage target.Stage) string {
	model := target.V(target.SM60.Major(), cmp.Or(c.Options.Validator, target.DefaultValidator).Minor())
	return cmp.Or(c.Options.Profile, target.Profile{Stage: stage, Model: model}.String())
}

// Fault is something wrong in a configuration file.
type Fault struct {
	File *files.File
	// Offset is the byte that is at fault, or 0 if that is not known.
	Offset  int
	Message string
}

type settings struct {
	Definitions map[string]scalar `json:"hlsl.preprocessorDefinitions"`
	IncludeDirs []string          `json:"hlsl.additionalIncludeDirectories"`
	Mappings    map[string]string `json:"hlsl.virtualDirectoryMappings"`
	Language    scalar            `json:"hlsl.languageVersion"`
	Profile     string            `json:"hlsl.targetProfile"`
	Entry       string            `json:"hlsl.entryPoint"`
	Arguments   []string          `json:"hlsl.additionalArguments"`
}

type document struct {
	settings
	Root   bool `json:"root"`
	Groups []struct {
		settings
		Files []string `json:"files"`
	} `json:"hlsl.fileGroups"`
}

// scalar is a string, or the text of a number. True is 1 and false is 0, which
// #if understands in every version of the language.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', '{', '[', 'n':
		return json.Unmarshal(data, (*string)(s))
	case 't':
		*s = "1"
	case 'f':
		*s = "0"
	default:
		*s = scalar(data)
	}
	return nil
}

// layer is settings with the file that they are in.
type layer struct {
	settings
	file *files.File
}

// Load returns the settings of the shader at a path.
func Load(snapshot *files.Snapshot, shader string) *Config {
	c := &Config{Mounts: files.Mounts{}}
	var layers []layer // strongest first
	for dir, below := path.Dir(shader), shader; dir != below && dir != "."; dir, below = path.Dir(dir), dir {
		file, err := snapshot.Get(files.Resolve(dir, FileName))
		if err != nil {
			continue
		}
		doc := c.parse(file)
		for _, group := range slices.Backward(doc.Groups) {
			if matches(group.Files, strings.TrimPrefix(shader[len(dir):], "/")) {
				layers = append(layers, layer{group.settings, file})
			}
		}
		if layers = append(layers, layer{doc.settings, file}); doc.Root {
			break
		}
	}
	c.merge(layers)
	return c
}

func (c *Config) parse(file *files.File) (doc document) {
	if len(file.Content) > MaxFileSize || strings.Count(file.Content, "[")+strings.Count(file.Content, "{") > MaxFileSize/16 {
		c.fault(file, 0, errors.New("the file is too large"))
		return doc
	}
	// Comments and trailing commas become spaces, so offsets stay true.
	data, err := hujson.Standardize([]byte(strings.ToValidUTF8(file.Content, "?") + "\n"))
	if err != nil {
		var line, column int
		fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column) //nolint:errcheck // The start of the file will do.
		c.fault(file, file.Line(max(line-1, 0)).Start+max(column-1, 0), cmp.Or(errors.Unwrap(err), err))
		return doc
	}
	err = json.Unmarshal(data, &doc)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := wrong.Field[max(0, strings.LastIndex(wrong.Field, "hlsl.")):]
		c.fault(file, strings.Index(file.Content, key), fmt.Errorf("%s cannot be a JSON %s", cmp.Or(key, "the file"), wrong.Value))
	} else if err != nil {
		c.fault(file, 0, err)
	}
	return doc
}

func (c *Config) fault(file *files.File, offset int, err error) {
	c.Faults = append(c.Faults, Fault{file, max(0, min(offset, len(file.Content))), err.Error()})
}

// matches reports whether a pattern fits a relative path. One without a slash
// is matched against the file's name, in any folder.
func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if pattern = strings.ReplaceAll(pattern, `\`, "/"); !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		return doublestar.MatchUnvalidated(path.Clean(pattern), name)
	})
}

func (c *Config) merge(layers []layer) {
	o := &c.Options
	if i := slices.IndexFunc(layers, func(l layer) bool { return l.Arguments != nil }); i >= 0 {
		*o = c.arguments(layers[i].file, "hlsl.additionalArguments", layers[i].Arguments...)
	}
	definitions := map[string]scalar{}
	var includeDirs []string
	for _, l := range slices.Backward(layers) {
		dir := path.Dir(l.file.Path)
		maps.Copy(definitions, l.Definitions)
		for _, name := range slices.Backward(l.IncludeDirs) {
			includeDirs = append(includeDirs, files.Resolve(dir, name))
		}
		for virtual, real := range l.Mappings {
			c.Mounts[path.Join("/", strings.ReplaceAll(virtual, `\`, "/"))] = files.Resolve(dir, real)
		}
		if l.Language != "" {
			o.Language = c.arguments(l.file, "hlsl.languageVersion", "-HV", string(l.Language)).Language
		}
		o.Profile, o.Entry = cmp.Or(l.Profile, o.Profile), cmp.Or(l.Entry, o.Entry)
	}
	slices.Reverse(includeDirs)
	o.IncludeDirs = append(includeDirs, o.IncludeDirs...)
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		o.Defines = append(o.Defines, name+"="+string(definitions[name]))
	}
	o.File, o.Output = "", compiler.Binary

	trial := *o
	trial.Profile = c.Profile(target.Library)
	if _, err := trial.Target(); err != nil {
		i := max(0, slices.IndexFunc(layers, func(l layer) bool { return l.Profile != "" || l.Arguments != nil }))
		c.fault(layers[i].file, strings.Index(layers[i].file.Content, layers[i].Profile), err)
		*o = compiler.Options{Defines: o.Defines, IncludeDirs: o.IncludeDirs}
	}
}

// arguments reads flags that a key gives. Paths in them are relative to the file.
func (c *Config) arguments(file *files.File, key string, args ...string) compiler.Options {
	dir := path.Dir(file.Path)
	args = slices.Clone(args)
	for i, arg := range args {
		if name, ok := strings.CutPrefix(arg, "@"); ok {
			args[i] = "@" + files.Resolve(dir, name)
		}
	}
	o, err := flags.ParseOptions(args)
	if err != nil {
		c.fault(file, strings.Index(file.Content, key), err)
	}
	for i, name := range o.IncludeDirs {
		o.IncludeDirs[i] = files.Resolve(dir, name)
	}
	return o
}
