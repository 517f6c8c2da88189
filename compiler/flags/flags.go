// Package flags reads dxc's command line. One table (table.go) drives the
// parser, --help and the manual's page, and says of each of dxc's flags that it
// works, that it changes nothing here, or why it is refused.
package flags

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
)

// Standard is the file name that stands for standard input or output.
const Standard = "-"

// Command is one command line: a compile, and what to do with its results.
type Command struct {
	compiler.Options
	// Args holds the arguments, with response files expanded.
	Args  []string
	Files Files
	Edits Edits

	Help, ShowVersion bool
	// DumpBinary says that the input is a container, not source.
	DumpBinary bool
	// HighLevel stops once the LLVM IR is made.
	HighLevel bool
	// VariableName is the name of the array in a header.
	VariableName string

	Format diag.Format
	// Color, if not nil, overrides the choice made from the terminal.
	Color            *bool
	HideWarningNames bool
	ShowIncludes     bool
	TimeReport       bool
}

// Files names the outputs. An empty name means that one is not wanted.
type Files struct {
	Object, Listing, Header     string
	Preprocessed, Dependencies  string
	RootSignature, Reflection   string
	Hash, Private, PDB, Message string
}

// Paths returns every name, empty or not.
func (f *Files) Paths() []string {
	return []string{f.Object, f.Listing, f.Header, f.Preprocessed, f.Dependencies, f.RootSignature, f.Reflection, f.Hash, f.Private, f.PDB, f.Message}
}

// Edits are changes to a finished container, and checks of one.
type Edits struct {
	// These name files to read.
	SetRootSignature, VerifyRootSignature, SetPrivate string

	ExtractRootSignature     bool
	StripDebug, StripPrivate bool
}

// NeedsContainer reports whether the command adds a part to a container, or takes one from it.
func (c *Command) NeedsContainer() bool {
	f, e := &c.Files, &c.Edits
	return e.ExtractRootSignature || e.SetRootSignature+e.VerifyRootSignature+e.SetPrivate != "" ||
		f.RootSignature+f.Reflection+f.Hash+f.Private+f.PDB != ""
}

// parser holds a command and what is needed to finish it.
type parser struct {
	Command
	inputs []string
	// seen holds each flag that was given.
	seen []*flag
	// unknown is the first flag that is not in the table.
	unknown string
	vulkan  vulkanFlags
}

func (p *parser) saw(name string) bool {
	return slices.ContainsFunc(p.seen, func(f *flag) bool { return f.name == name })
}

// Parse reads the arguments that follow the program's name. It reads response
// files, and tests whether an argument such as /Data/x.hlsl is a file.
func Parse(args []string) (*Command, error) {
	p := new(parser)
	if err := p.read(args); err != nil {
		return nil, err
	}
	if p.Help || p.ShowVersion {
		return &p.Command, nil
	}
	if err := p.finish(); err != nil {
		return nil, err
	}
	return &p.Command, nil
}

// ParseOptions is Parse for arguments that need not be a whole command, such as
// those in an editor's settings. It does not check that they go together.
func ParseOptions(args []string) (compiler.Options, error) {
	p := new(parser)
	err := p.read(args)
	if len(p.inputs) > 0 {
		p.File = p.inputs[0]
	}
	return p.Options, errors.Join(err, p.finishVulkan())
}

func (p *parser) read(args []string) error {
	args, err := expand(args, 0)
	if err != nil {
		return err
	}
	p.Args = args
	p.seen = make([]*flag, 0, len(args))
	p.Debug.Arguments = make([]string, 0, len(args))
	for len(args) > 0 {
		f, values := lookup(args[0])
		if f == nil {
			if len(args[0]) > 1 && args[0][0] == '-' {
				if p.unknown == "" {
					p.unknown = args[0]
				}
			} else {
				p.inputs = append(p.inputs, args[0])
			}
			args = args[1:]
			continue
		}
		taken := 1 + f.arity() - len(values)
		if taken > len(args) {
			return errors.New(args[0] + " needs " + f.value)
		}
		if len(values) == 0 {
			values = args[1:taken]
		} else {
			values = append(values, args[1:taken]...)
		}
		if err := p.apply(f, values); err != nil {
			return errors.New("-" + strings.TrimSuffix(f.name, "=") + ": " + err.Error())
		}
		// Where the outputs go must not change what is in them.
		if f.group != outputGroup {
			p.Debug.Arguments = append(p.Debug.Arguments, args[:taken]...)
		}
		args = args[taken:]
	}
	if p.unknown != "" && !p.saw("Qunused-arguments") && !p.Help {
		return errors.New("unknown argument '" + p.unknown + "'")
	}
	return nil
}

// lookup returns the flag that an argument gives, and any values that are
// joined to it. Among flags that take a joined value, the longest name wins.
func lookup(arg string) (*flag, []string) {
	if len(arg) < 2 || arg[0] != '-' && arg[0] != '/' {
		return nil, nil
	}
	text := arg[1:]
	if arg[0] == '-' {
		text = strings.TrimPrefix(text, "-")
	}
	var best *flag
	var value string
	for _, list := range [...][]flag{table, vulkanTable} {
		for i := range list {
			f := &list[i]
			if f.alias == "" && text != "" && f.name[0] != text[0] {
				continue
			}
			rest, ok := f.match(text)
			switch {
			case !ok:
			case rest == "" && f.form != joined:
				return f, nil
			case f.form == either || f.form == joined || f.value != "" && rest[0] == ' ':
				if best == nil || len(rest) < len(value) {
					best, value = f, rest
				}
			}
		}
	}
	if best == nil {
		return nil, nil
	}
	if arg[0] == '/' {
		if _, err := os.Stat(arg); err == nil {
			return nil, nil
		}
	}
	if best.arity() > 1 {
		fields := strings.Fields(value)
		return best, fields[:min(len(fields), best.arity())]
	}
	return best, []string{strings.TrimLeft(value, " ")}
}

func (f *flag) match(text string) (rest string, ok bool) {
	if rest, ok = strings.CutPrefix(text, f.name); !ok && f.alias != "" {
		return strings.CutPrefix(text, f.alias)
	}
	return rest, ok
}

func (f *flag) arity() int {
	if f.value == "" {
		return 0
	}
	return 1 + strings.Count(f.value, " ")
}

func (p *parser) apply(f *flag, values []string) error {
	if len(p.seen) == 0 || p.seen[len(p.seen)-1] != f {
		p.seen = append(p.seen, f)
	}
	switch {
	case f.group == refusedGroup:
		return errors.New("not supported: " + f.help)
	case f.set != nil:
		return f.set(p, values)
	case f.field == nil:
		return nil
	}
	switch field := f.field(p).(type) {
	case *bool:
		*field = true
	case *string:
		*field = values[0]
	case *[]string:
		*field = append(*field, values...)
	}
	return nil
}

// exclusive lists the pairs of flags that contradict each other.
var exclusive = [...][2]string{
	{"Zpr", "Zpc"}, {"Gfa", "Gfp"}, {"Zss", "Zsb"}, {"pack-prefix-stable", "pack-optimized"},
	{"Qstrip_priv", "setprivate"}, {"Qsource_in_debug_module", "Zs"}, {"P", "dumpbin"}, {"fcgl", "dumpbin"},
	{"M", "dumpbin"}, {"MD", "dumpbin"}, {"MF", "dumpbin"}, {"H", "dumpbin"},
	{"fcgl", "Fh"}, {"fcgl", "P"},
}

// finish settles what depends on several flags.
func (p *parser) finish() error {
	for _, pair := range exclusive {
		if p.saw(pair[0]) && p.saw(pair[1]) {
			return errors.New("-" + pair[0] + " and -" + pair[1] + " cannot be used together")
		}
	}
	if err := p.finishVulkan(); err != nil {
		return err
	}
	switch len(p.inputs) {
	case 0:
		return errors.New("no input file is given; --help lists the flags")
	case 1:
		p.File = p.inputs[0]
	default:
		return errors.New("there are several inputs, '" + p.inputs[0] + "' and '" + p.inputs[1] + "'; is one a mistyped flag?")
	}
	files := &p.Files
	switch {
	case p.VariableName != "" && files.Header == "":
		return errors.New("-Vn needs -Fh")
	case p.VariableName != "" && Identifier(p.VariableName) != p.VariableName:
		return errors.New("-Vn: '" + p.VariableName + "' is not a C identifier")
	case p.Edits.ExtractRootSignature && files.Object == "":
		return errors.New("-extractrootsignature needs -Fo")
	case files.Preprocessed != "" && !p.saw("P"):
		return errors.New("-Fi needs -P")
	case p.DumpBinary:
		if i := slices.IndexFunc(p.seen, func(f *flag) bool { return f.group == sourceGroup || f.group == codeGroup }); i >= 0 {
			return errors.New("-" + p.seen[i].name + " needs source, and -dumpbin reads a binary")
		}
		return nil
	}
	p.chooseOutput()
	if (p.HighLevel || p.Vulkan.Version != 0) && p.NeedsContainer() {
		return errors.New("with -fcgl or -spirv there is no container for -Frs, -Fre, -Fsh, -Fd or the container flags to use")
	}
	if p.Debug.PDB = files.PDB != ""; p.Debug.PDB && !IsFolder(files.PDB) {
		p.Debug.PDBName = files.PDB
	}
	if _, err := p.Target(); err != nil {
		return err
	}
	// As in dxc, -Qembed_debug beats -Qstrip_debug, which only cancels the default.
	p.Debug.Embed = p.Debug.Embed || p.Debug.Full && !p.Debug.PDB && !p.Edits.StripDebug
	p.Edits.StripDebug = false
	return nil
}

// chooseOutput decides what the compiler makes, and names the files that have default names.
func (p *parser) chooseOutput() {
	files := &p.Files
	beside := func(extension string) string {
		if p.File == Standard {
			return Standard
		}
		return strings.TrimSuffix(p.File, filepath.Ext(p.File)) + extension
	}
	switch {
	case p.saw("P"):
		p.Output = compiler.Preprocessed
		if files.Preprocessed == "" {
			files.Preprocessed = beside(".i")
		}
	case p.saw("M") && !p.saw("MD") && files.Dependencies == "":
		p.Output, files.Dependencies = compiler.Preprocessed, Standard
	case p.HighLevel:
		p.Output = compiler.LLVM
	case p.Edits.VerifyRootSignature == "" && *files == Files{Message: files.Message} && !p.saw("MD"):
		p.Output = compiler.Binary | compiler.LLVM
	}
	if p.saw("MD") && files.Dependencies == "" {
		files.Dependencies = beside(".d")
	}
}

// IsFolder reports whether the argument of -Fd names a folder, by ending in a slash.
func IsFolder(name string) bool { return strings.HasSuffix(name, "/") || strings.HasSuffix(name, `\`) }

// Identifier returns name with '_' for each byte that cannot be in a C identifier at its place.
func Identifier(name string) string {
	id := []byte(name)
	for i, c := range id {
		if (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9' || i == 0) {
			id[i] = '_'
		}
	}
	return string(id)
}

// Limits on response files, which can name each other.
const (
	maxResponseDepth = 8
	maxArguments     = 1 << 16
)

// expand replaces each @file by the arguments in the file.
func expand(args []string, depth int) ([]string, error) {
	for i := 0; i < len(args); i++ {
		name, isFile := strings.CutPrefix(args[i], "@")
		if !isFile {
			continue
		}
		if depth == maxResponseDepth || len(args) > maxArguments {
			return nil, errors.New(args[i] + ": response files are nested too deeply, or hold too many arguments")
		}
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		inner, err := Split(source.Decode(string(data)))
		if err != nil {
			return nil, errors.New(name + ": " + err.Error())
		}
		if inner, err = expand(inner, depth+1); err != nil {
			return nil, err
		}
		args = append(append(args[:i:i], inner...), args[i+1:]...)
		i += len(inner) - 1
	}
	return args, nil
}

// Split cuts text into arguments at white space. Double quotes group, and \" is
// a quote; any other backslash is itself, so that Windows paths need no escapes.
// A '#' that starts an argument starts a comment.
func Split(text string) ([]string, error) {
	var args []string
	for {
		if text = strings.TrimLeft(text, " \t\r\n"); text == "" {
			return args, nil
		}
		if text[0] == '#' {
			_, text, _ = strings.Cut(text, "\n")
			continue
		}
		var arg []byte
		quoted := false
		for ; text != "" && text[0] != '\n' && (quoted || strings.IndexByte(" \t\r", text[0]) < 0); text = text[1:] {
			switch {
			case strings.HasPrefix(text, `\"`):
				arg, text = append(arg, '"'), text[1:]
			case text[0] == '"':
				quoted = !quoted
			default:
				arg = append(arg, text[0])
			}
		}
		if quoted {
			return nil, errors.New("a quote is not closed")
		}
		args = append(args, string(arg))
	}
}
