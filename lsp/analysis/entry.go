package analysis

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/lsp/config"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// MaxEntries is the most entry points of one document that are compiled.
const MaxEntries = 256

// Entry is one compile: the arguments of -T and -E.
type Entry struct{ Profile, Name string }

var warnNoEntry = diag.Kind{Name: "configured-entry", Extra: true}

// configuredEntry returns what the configuration names. Without a profile it is a
// library, in which no function is out of place.
func configuredEntry(c *config.Config) Entry {
	profile := c.Profile(target.Library)
	if strings.HasPrefix(profile, "lib") {
		return Entry{Profile: profile}
	}
	return Entry{profile, cmp.Or(c.Options.Entry, "main")}
}

// findEntries returns the configured entry point if the program has it, and
// otherwise those that attributes and semantics show.
func (u *Unit) findEntries(diags *diag.List) []Entry {
	configured, want := configuredEntry(u.Config), u.Config.Options
	if u.Target.Stage == target.RootSignature {
		if u.pp.Definition(configured.Name).IsValid() {
			return []Entry{configured}
		}
		return nil
	}
	if want.Profile != "" && u.function(configured.Name) != nil {
		return []Entry{configured}
	}
	var found []Entry
	var first source.Pos
	library, calls := false, sync.OnceValue(u.calls)
	for _, f := range u.Program.Funcs {
		if !f.Defined || f.Owner != nil || len(f.Args) > 0 {
			continue
		}
		library = library || f.Modifiers&types.Export != 0 || f.Attrs.Has("shader") || f.Attrs.Has("nodelaunch")
		stage, ok := stageOf(f)
		if ok && stage == target.Compute && calls().amplifiers[f] {
			stage = target.Amplification
		}
		if !ok || stage.Prefix() == "" || len(f.Scope()) > 0 || f.Name != want.Entry && u.isHelper(f, calls) {
			continue
		}
		e := Entry{u.Config.Profile(stage), f.Name}
		if strings.HasPrefix(e.Profile, stage.Prefix()+"_") && !slices.Contains(found, e) && len(found) < MaxEntries {
			found, first = append(found, e), cmp.Or(first, f.Pos)
		}
	}
	library = library || slices.ContainsFunc(u.Program.Globals, func(v *sema.Var) bool { return v.Storage == sema.Subobject })

	if i := slices.IndexFunc(found, func(e Entry) bool { return e.Name == want.Entry }); i >= 0 {
		return found[i : i+1]
	}
	switch isLibrary := configured.Name == ""; {
	case isLibrary && want.Profile != "" && (library || !files.IsHeader(u.Main.Path)):
		return []Entry{configured}
	case isLibrary && library:
		// [shader] functions are compiled with the library, and the others on their own.
		found = slices.DeleteFunc(found, func(e Entry) bool { return u.function(e.Name).Attrs.Has("shader") })
		return append([]Entry{configured}, found...)
	case want.Entry != "" && len(found) > 0:
		diags.Warnf(warnNoEntry, first, "the configured entry point '%s' is not defined, so '%s' is checked", want.Entry, found[0].Name)
	}
	return found
}

// function returns the first global function that is defined with a name, or nil.
func (u *Unit) function(name string) *sema.Func {
	for _, f := range u.Program.Funcs {
		if f.Name == name && f.Defined && len(f.Args) == 0 && len(f.Scope()) == 0 {
			return f
		}
	}
	return nil
}

// isHelper reports whether f, which looks like an entry point but has no attribute,
// is called or belongs to a header that other shaders share.
func (u *Unit) isHelper(f *sema.Func, calls func() calls) bool {
	return f.Name != "main" && len(f.Attrs) == 0 && (u.Site(f.Pos).File != u.Main || len(calls().of[f]) > 0)
}

// stageOf returns the stage that a function's attributes and semantics show.
func stageOf(f *sema.Func) (target.Stage, bool) {
	takes := func(m types.Modifiers) bool {
		return slices.ContainsFunc(f.Params, func(p *sema.Var) bool { return p.Modifiers&m != 0 })
	}
	if a := f.Attrs.Find("shader"); a != nil && len(a.Args) > 0 {
		return target.StageNamed(a.Args[0].Text)
	}
	switch has := f.Attrs.Has; {
	case has("nodelaunch"):
		return target.Node, true
	case has("maxvertexcount"):
		return target.Geometry, true
	case has("patchconstantfunc"):
		return target.Hull, true
	case has("domain"):
		return target.Domain, true
	case has("numthreads") && (has("outputtopology") || takes(types.MeshRole)):
		return target.Mesh, true
	case has("numthreads"):
		return target.Compute, true
	case has("earlydepthstencil"):
		return target.Pixel, true
	}

	inputs, outputs := newSemantics(), newSemantics()
	outputs.add(f.Result, f.Semantic)
	for _, p := range f.Params {
		if p.Modifiers&types.In != 0 {
			inputs.add(p.Type, p.Semantic)
		}
		if p.Modifiers&types.Out != 0 {
			outputs.add(p.Type, p.Semantic)
		}
	}
	switch {
	case inputs.incomplete || outputs.incomplete:
	case outputs.hasAny(abi.SVTarget, abi.SVDepth, abi.SVDepthLessEqual, abi.SVDepthGreaterEqual):
		return target.Pixel, true
	case outputs.hasAny(abi.SVPosition) || inputs.hasAny(abi.SVVertexID) && outputs.set != 0:
		return target.Vertex, true
	case inputs.hasAny(abi.SVPosition) && outputs.set == 0 && strings.Contains(strings.ToLower(f.Name), "main"):
		return target.Pixel, true
	}
	return 0, false
}

// semantics gathers the system values of one side of a function.
type semantics struct {
	set uint64
	// incomplete says that a value has no semantic, so the function is no entry point.
	incomplete bool
	seen       map[*types.Struct]bool
}

func newSemantics() *semantics { return &semantics{seen: map[*types.Struct]bool{}} }

func (s *semantics) add(t *types.Type, semantic types.Semantic) {
	switch t = t.Innermost(); {
	case semantic.Name != "":
		value, _ := abi.SystemValueNamed(strings.TrimRight(semantic.Name, "0123456789"))
		s.set |= 1 << value
	case t.IsStruct() && !s.seen[t.Struct]:
		s.seen[t.Struct] = true
		if t.Struct.Base != nil {
			s.add(t.Struct.Base, semantic)
		}
		for _, f := range t.Struct.Fields {
			if s.incomplete {
				return
			}
			s.add(f.Type, f.Semantic)
		}
	case t.IsNumeric() || t.IsObject():
		s.incomplete = true
	}
}

func (s *semantics) hasAny(values ...abi.SystemValue) bool {
	return slices.ContainsFunc(values, func(v abi.SystemValue) bool { return s.set>>v&1 != 0 })
}
