// Package analysis runs the compiler on a document and keeps what an editor asks for.
//
// [Analyze] runs the front end, which is fast and goes on after errors.
// [Unit.Build] then runs the whole compiler on the same text, for the checks and
// the registers that need it. A [Unit] is never updated: an edit makes a new one.
//
// Diagnostics, Build and Built may be used from any goroutine. The other methods
// fill caches, so one goroutine at a time may use them.
package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/lsp/config"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/target"
)

// Unit is a document with all that it includes, checked.
type Unit struct {
	Main     *files.File
	Snapshot *files.Snapshot
	Config   *config.Config
	// Entries lists the compiles that the document stands for. A header has none.
	Entries []Entry
	Target  target.Target

	Positions
	Record  preprocess.Record
	Tree    *syntax.File
	Program *sema.Program
	// Signatures lists the root signatures that the preprocessor and the parser found.
	Signatures []*Signature

	cache *preprocess.Cache
	pp    *preprocess.Preprocessor
	host  *shader.Unit
	// front holds the front end's diagnostics, and broken says that one is an error.
	front  []Diagnostic
	broken bool

	build atomic.Pointer[Build]
	// earlier is the last build of an earlier version, to show until there is one of this.
	earlier map[string]Assignment

	occurrences map[*files.File][]Occurrence
	layouts     *layouts
}

// Analyze checks a document. previous, if not nil, is its last analysis, which
// only saves time.
func Analyze(store *files.Store, path string, previous *Unit) (*Unit, error) {
	snapshot := store.Snapshot()
	main, err := snapshot.Get(path)
	if err != nil {
		return nil, err
	}
	cfg := config.Load(snapshot, path)
	cache := preprocess.NewCache(snapshot.FileSystem(cfg.Mounts))
	attempt := func(e Entry) *Unit {
		u := &Unit{Main: main, Snapshot: snapshot, Config: cfg, cache: cache}
		u.run(e)
		return u
	}

	// Entry points are known only once the text is checked, and checking needs one.
	guess := configuredEntry(cfg)
	if previous != nil && len(previous.Entries) > 0 && previous.Config.Options.Profile == cfg.Options.Profile {
		guess = previous.Entries[0]
	}
	u := attempt(guess)
	if len(u.Entries) > 0 && u.Entries[0] != guess || len(u.Entries) == 0 && guess != configuredEntry(cfg) {
		u = attempt(append(u.Entries, configuredEntry(cfg))[0])
	}
	if previous != nil {
		u.earlier = previous.assignments()
	}
	return u, nil
}

// options returns the options that compile an entry.
func (u *Unit) options(e Entry) compiler.Options {
	o := u.Config.Options
	o.File, o.Profile, o.Entry = u.Main.Path, e.Profile, e.Name
	return o
}

// run is the front end. A fault in it leaves the unit with a diagnostic and an empty program.
func (u *Unit) run(e Entry) {
	diags := new(diag.List)
	defer func() {
		if cause := recover(); cause != nil {
			*u = Unit{Main: u.Main, Snapshot: u.Snapshot, Config: u.Config, cache: u.cache}
			u.check(u.options(configuredEntry(u.Config)), "", new(diag.List))
			u.front = []Diagnostic{{Place: Place{File: u.Main}, Severity: diag.Error, Message: fmt.Sprint("internal compiler error: ", cause)}}
			u.broken = true
		}
	}()
	o := u.options(e)
	if len(u.Main.Content) > preprocess.MaxFileSize {
		diags.Errorf(source.NoPos, "the file is larger than %d MiB", preprocess.MaxFileSize>>20)
		u.check(o, "", diags)
	} else {
		u.check(o, u.Main.Content, diags)
	}
	u.Entries = u.findEntries(diags)

	// The interface is worked out after errors too, for its layouts. What it says
	// then is not reported, since the command would not have come so far.
	options, sink := o.InterfaceOptions(u.Target), diags
	if !slices.Contains(u.Entries, e) {
		options.Entry = ""
	}
	if diags.HasErrors() || u.Target.Stage == target.RootSignature {
		sink = new(diag.List)
		sink.Errorf(source.NoPos, "the program has errors")
	}
	u.host = shader.Analyze(u.Program, options, sink)
	u.findSignatures(diags)
	u.front = slices.DeleteFunc(u.diagnostics(diags.All(), u.Main), func(d Diagnostic) bool {
		return len(u.Entries) == 0 && d.Name == "pragma-once-outside-header"
	})
	u.broken = slices.ContainsFunc(u.front, func(d Diagnostic) bool { return d.Severity >= diag.Error })
}

// check preprocesses, parses and checks the text of the main file.
func (u *Unit) check(o compiler.Options, content string, diags *diag.List) {
	u.Target, _ = o.Target() // the configuration and findEntries give only options that go together
	diags.Options = o.Warnings
	diags.Options.ErrorLimit = MaxErrors
	options := o.PreprocessOptions(u.Target, u.cache)
	options.Record = &u.Record
	u.pp = preprocess.New(options, &source.File{Name: o.File, Text: source.Decode(content)}, diags)

	var tokens syntax.Tokens = u.pp
	if u.Target.Stage == target.RootSignature {
		tokens = onlyEnd{u.pp}
	}
	u.Tree = syntax.Parse(tokens, syntax.Options{Names: u.pp.Names(), Diags: diags, Language: u.Target.Language, Builtin: sema.BuiltinName})
	checking := o.CheckOptions(u.Target, diags)
	checking.Record = true
	u.Program = sema.Check(u.Tree, checking)
	u.Positions = u.positions(u.pp.Sources())
}

// MaxErrors is the number of errors at which the front end stops.
const MaxErrors = 1000

// onlyEnd drops every token, since the root signature profiles only preprocess.
type onlyEnd struct{ syntax.Tokens }

func (o onlyEnd) Read(buf []token.Token) int {
	for {
		if last := buf[o.Tokens.Read(buf)-1]; last.Kind == token.EOF {
			buf[0] = last
			return 1
		}
	}
}

// Broken reports whether the front end found an error.
func (u *Unit) Broken() bool { return u.broken }

// Name returns the text of a name.
func (u *Unit) Name(name token.Name) string { return u.Tree.Names.Text(name) }

// Diagnostics returns those of the front end and, once there is one, of the build.
// Two compiles may give the same one.
func (u *Unit) Diagnostics() []Diagnostic {
	list := slices.Clone(u.front)
	for _, f := range u.Config.Faults {
		place := Place{f.File, f.File.WordAt(f.Offset)}
		list = append(list, Diagnostic{Place: place, Severity: diag.Error, Message: f.Message}, Diagnostic{
			Place: Place{File: u.Main}, Severity: diag.Warning,
			Message: config.FileName + " has a fault, so some of its settings are not in effect",
			Notes:   []Note{{place, f.Message}},
		})
	}
	return append(list, cmp.Or(u.Built(), new(Build)).diagnostics...)
}
