package batch

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler/flags"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// MaxVariants is the most compiles that one configuration may ask for.
const MaxVariants = 1 << 18

// Config holds the choices that apply to every line of a ShaderMake configuration.
type Config struct {
	OutputDir string
	// Binary and Header ask for a file for each variant; the others for one for each shader.
	Binary, Header, BinaryBlob, HeaderBlob bool
	SPIRV                                  bool
	// Model is the default shader model, such as "6_5", and Level the default optimisation level.
	Model, Level string
	// Defines are also what #ifdef tests.
	Defines []string
	// Flags are given to every compile.
	Flags []string
}

// variant is one line, after its braces are expanded.
type variant struct {
	source, stage, entry, model, level, folder, suffix string
	defines                                            []string
}

// Read reads a ShaderMake configuration. Its paths are relative to its own folder.
func (c *Config) Read(name, contents string) ([]Target, error) {
	r := configReader{Config: c, folder: path.Dir(slashed(name)), blobs: map[string]int{}, origins: map[[2]string]string{}}
	for i, line := range strings.Split(source.Decode(contents), "\n") {
		r.origin = fmt.Sprintf("%s:%d", name, i+1)
		if err := r.line(strings.TrimSpace(line)); err != nil {
			return nil, fmt.Errorf("%s: %w", r.origin, err)
		}
	}
	if len(r.conditions) > 0 {
		return nil, fmt.Errorf("%s: #endif is missing", r.conditions[len(r.conditions)-1].origin)
	}
	return r.targets, nil
}

type condition struct {
	origin string
	// outer says whether the lines around the condition count.
	outer, holds, inElse bool
}

type configReader struct {
	*Config
	folder, origin string
	conditions     []condition
	targets        []Target
	blobs          map[string]int       // a shader's name to its place in targets
	origins        map[[2]string]string // a shader's name and a key to the line that has them
}

func (r *configReader) active() bool {
	n := len(r.conditions)
	return n == 0 || r.conditions[n-1].outer && r.conditions[n-1].holds
}

func (r *configReader) line(text string) error {
	switch {
	case strings.HasPrefix(text, "#"):
		text, _, _ = strings.Cut(text[1:], "//")
		return r.directive(strings.Fields(text))
	case text == "" || strings.HasPrefix(text, "//") || !r.active():
		return nil
	}
	return permute("", text, 0, r.add)
}

func (r *configReader) directive(words []string) error {
	last := len(r.conditions) - 1
	switch text := strings.Join(words, " "); {
	case len(words) == 2 && words[0] == "ifdef", text == "if 0", text == "if 1":
		defined := slices.ContainsFunc(r.Defines, func(d string) bool { return strings.HasPrefix(d+"=", words[1]+"=") })
		r.conditions = append(r.conditions, condition{origin: r.origin, outer: r.active(), holds: text == "if 1" || defined})
	case text != "else" && text != "endif":
		return fmt.Errorf("unknown directive #%s: the choices are #ifdef NAME, #if 0, #if 1, #else and #endif", text)
	case last < 0 || text == "else" && r.conditions[last].inElse:
		return fmt.Errorf("#%s has no #if", text)
	case text == "else":
		r.conditions[last].holds, r.conditions[last].inElse = !r.conditions[last].holds, true
	default:
		r.conditions = r.conditions[:last]
	}
	return nil
}

// maxBraces is the most {a,b} groups on a line.
const maxBraces = 64

// permute calls add with done+rest for each choice from each {a,b} in rest.
func permute(done, rest string, depth int, add func(string) error) error {
	before, after, found := strings.Cut(rest, "{")
	if !found {
		return add(done + rest)
	}
	choices, after, closed := strings.Cut(after, "}")
	switch {
	case !closed || strings.Contains(choices, "{"):
		return errors.New("'{' is not closed")
	case depth == maxBraces:
		return fmt.Errorf("the line has more than %d groups in braces", maxBraces)
	}
	for choice := range strings.SplitSeq(choices, ",") {
		if err := permute(done+before+choice, after, depth+1, add); err != nil {
			return err
		}
	}
	return nil
}

func (r *configReader) parse(line string) (variant, error) {
	v := variant{entry: "main", model: cmp.Or(r.Model, "6_5"), level: cmp.Or(r.Level, "3")}
	args, err := flags.Split(line)
	if err != nil || len(args) == 0 {
		return v, cmp.Or(err, errors.New("the line names no file"))
	}
	v.source, args = slashed(args[0]), args[1:]
	var define string
	options := map[string]*string{
		"-T": &v.stage, "--profile": &v.stage, "-E": &v.entry, "--entryPoint": &v.entry, "-D": &define, "--define": &define,
		"-O": &v.level, "--optimization": &v.level, "-o": &v.folder, "--output": &v.folder,
		"-s": &v.suffix, "--outputSuffix": &v.suffix, "-m": &v.model, "--shaderModel": &v.model,
	}
	for ; len(args) > 0 && !strings.HasPrefix(args[0], "//"); args = args[1:] {
		name, value, joined := strings.Cut(args[0], "=")
		if !strings.HasPrefix(name, "--") && len(args[0]) > 2 {
			name, value, joined = args[0][:2], args[0][2:], true
		}
		switch {
		case options[name] == nil:
			return v, fmt.Errorf("unknown option %s", args[0])
		case !joined && len(args) == 1:
			return v, fmt.Errorf("%s needs a value", name)
		case !joined:
			args = args[1:]
			value = args[0]
		}
		if *options[name] = value; options[name] == &define {
			v.defines = append(v.defines, define)
		}
	}
	if v.stage == "" {
		return v, errors.New("-T is missing")
	}
	return v, nil
}

// name returns the path of a variant's shader in the output folder, without an extension.
func (v *variant) name() string {
	name := strings.TrimPrefix(path.Clean("/"+strings.TrimSuffix(v.source, path.Ext(v.source))), "/")
	if v.folder != "" {
		name = path.Join(slashed(v.folder), path.Base(name))
	}
	if v.entry != "main" {
		name += "_" + v.entry
	}
	return name + v.suffix
}

func (r *configReader) arguments(v *variant) ([]string, error) {
	profile, err := target.ParseProfile(v.stage + "_" + v.model)
	if err != nil {
		return nil, fmt.Errorf("%w: -T takes a bare stage, such as cs, and -m a model, such as 6_5", err)
	}
	args := []string{"-T", profile.String(), "-E", v.entry, "-O" + v.level}
	if profile.Model >= target.SM62 {
		args = append(args, "-enable-16bit-types")
	}
	if r.SPIRV {
		args = append(args, "-spirv", "-fspv-target-env=vulkan1.3")
	}
	for _, define := range slices.Concat(r.Defines, v.defines) {
		args = append(args, "-D", define)
	}
	file := v.source
	if !path.IsAbs(file) && !strings.Contains(file, ":") {
		file = path.Join(r.folder, file)
	}
	return append(append(args, r.Flags...), file), nil
}

// add makes one variant a target of its own, or a part of its shader's blob.
func (r *configReader) add(line string) error {
	if len(r.origins) == MaxVariants {
		return fmt.Errorf("the configuration has more than %d variants", MaxVariants)
	}
	v, err := r.parse(line)
	if err != nil {
		return err
	}
	args, err := r.arguments(&v)
	if err != nil {
		return err
	}
	name, key := v.name(), strings.Join(slices.Sorted(slices.Values(v.defines)), " ")
	if other, taken := r.origins[[2]string{name, key}]; taken {
		return fmt.Errorf("%s with the defines %q is also made by %s; tell them apart with -s or -o", name, key, other)
	}
	r.origins[[2]string{name, key}] = r.origin

	// A variant with no key has the name of its shader, and its blob is that same file.
	single := name
	if key != "" {
		h := fnv.New32a()
		h.Write([]byte(key))
		single += fmt.Sprintf("_%08X", h.Sum32())
	}
	binary, header, variable := r.outputs(single, r.Binary && (key != "" || !r.BinaryBlob), r.Header && (key != "" || !r.HeaderBlob))
	if binary != "" {
		args = append(args, "-Fo", binary)
	}
	if header != "" {
		args = append(args, "-Fh", header, "-Vn", variable)
	}
	if !r.BinaryBlob && !r.HeaderBlob {
		r.targets = append(r.targets, Target{Origin: r.origin, Commands: [][]string{args}})
		return nil
	}
	i, known := r.blobs[name]
	if !known {
		blob := new(Blob)
		blob.Path, blob.HeaderPath, blob.Variable = r.outputs(name, r.BinaryBlob, r.HeaderBlob)
		i, r.blobs[name] = len(r.targets), len(r.targets)
		r.targets = append(r.targets, Target{Origin: r.origin, Blob: blob})
	}
	t := &r.targets[i]
	t.Commands, t.Blob.Keys = append(t.Commands, args), append(t.Blob.Keys, key)
	return nil
}

// outputs returns the paths of the wanted files for a name, and the header's variable.
func (r *configReader) outputs(name string, wantBinary, wantHeader bool) (binary, header, variable string) {
	if r.SPIRV {
		name += ".spirv"
	} else {
		name += ".dxil"
	}
	full := path.Join(slashed(r.OutputDir), name)
	if wantBinary {
		binary = full
	}
	if wantHeader {
		header = full + ".h"
	}
	return binary, header, flags.Identifier("g_" + path.Base(name))
}
