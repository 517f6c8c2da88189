package shader

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Export is a function that a library exports, under one of its names.
type Export struct {
	Func *sema.Func
	// Name is the name of Func unless -exports gives another.
	Name string
}

// exportRule is one item of -exports: "a,b=f" exports f as a and as b.
type exportRule struct {
	// function is a plain or a mangled name.
	function string
	names    []string
	used     bool
}

func (u *Unit) parseExports() []exportRule {
	var rules []exportRule
	for _, argument := range u.Options.Exports {
		for item := range strings.SplitSeq(argument, ";") {
			item = strings.ReplaceAll(item, `\01`, "\x01")
			names, function, renames := strings.Cut(item, "=")
			if !renames {
				function = names
			}
			if names == "" || function == "" {
				u.diags.Errorf(0, "invalid syntax for -exports: %q; the syntax is export1[[,export2,...]=internal][;...]", item)
				continue
			}
			rule := exportRule{function: function}
			for name := range strings.SplitSeq(names, ",") {
				if name != "" {
					rule.names = append(rule.names, demangle(name))
				}
			}
			rules = append(rules, rule)
		}
	}
	return rules
}

// exportNames returns the names that the rules give to f.
func exportNames(f *sema.Func, rules []exportRule) []string {
	var names []string
	for i := range rules {
		r := &rules[i]
		if demangle(r.function) == f.Name && (r.function == f.Name || r.function == Mangle(f, f.Name)) {
			r.used = true
			names = append(names, r.names...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (u *Unit) isExported(f *sema.Func) bool {
	return f.Modifiers&types.Export != 0 ||
		u.Options.ExportAll && f.Modifiers&(types.Static|types.Inline) == 0 && f.Owner == nil && len(f.Args) == 0
}

// findExports finds a library's shaders and exported functions.
func (u *Unit) findExports() {
	rules := u.parseExports()
	symbols := map[string]*sema.Func{}
	for _, f := range u.Program.Funcs {
		if f.Body == nil {
			continue
		}
		stage, isShader := target.StageNamed(text(last(f.Attrs, "shader")))
		if !isShader {
			stage, isShader = u.impliedStage(f)
		}
		var names []string
		switch {
		case len(rules) > 0:
			names = exportNames(f, rules)
		case isShader || u.isExported(f) && !isPatchOnly(f):
			names = []string{f.Name}
		}
		for _, name := range names {
			symbol := name
			if !isShader {
				symbol = Mangle(f, name)
			}
			switch other := symbols[symbol]; {
			case other != nil:
				u.diags.Errorf(f.Pos, "two functions are exported as '%s'", name).Notef(other.Pos, "the other is here")
			case isShader:
				u.addEntry(f, name, stage)
				// Under -exports, dxc also exports such a shader as a plain function.
				if len(rules) > 0 && !stage.IsRayTracing() && isLinkable(f) && !u.Options.ExportShadersOnly {
					u.addExport(f, name)
				}
			case !u.Options.ExportShadersOnly:
				u.addExport(f, name)
			}
			symbols[symbol] = f
		}
	}
	for _, r := range rules {
		if !r.used {
			u.diags.Errorf(0, "could not find target for export: %q", r.function)
		}
	}
	// A patch constant function is exported as part of its hull shader.
	patchFunctions := map[*sema.Func]bool{}
	for _, e := range u.Entries {
		if e.PatchConstants != nil {
			patchFunctions[e.PatchConstants.Func] = true
		}
	}
	u.Exports = slices.DeleteFunc(u.Exports, func(x Export) bool { return x.Name == x.Func.Name && patchFunctions[x.Func] })
	for _, x := range u.Exports {
		u.checkLinkable(x.Func)
	}
	for _, f := range u.Program.Funcs {
		if f.Reached && !f.Defined {
			u.checkLinkable(f)
		}
	}
}

// impliedStage returns the stage of a function that lacks [shader] but has an
// attribute which only one stage can have. dxc warns that it ignores the
// attribute, and then compiles the function as a shader all the same.
func (u *Unit) impliedStage(f *sema.Func) (target.Stage, bool) {
	var stages stageSet
	for _, a := range f.Attrs {
		if own, strict := stagesOf(a.Name); strict == refused && (stages == 0 || own == 1<<target.Hull) {
			stages = own
		}
	}
	if stages == 0 || f.Modifiers&types.Static != 0 || f.Owner != nil {
		return 0, false
	}
	stage := target.Stage(bits.Len32(uint32(stages)) - 1) // [domain] alone makes a domain shader
	errors := u.diags.ErrorCount()
	u.checkShader(f, stage, true)
	return stage, u.diags.ErrorCount() == errors
}

// isPatchOnly reports whether f can serve only as a patch constant function.
func isPatchOnly(f *sema.Func) bool {
	return (patchOf(f, types.InputPatch) != nil || patchOf(f, types.OutputPatch) != nil) && writesFactors(f)
}

func (u *Unit) addExport(f *sema.Func, name string) {
	u.Exports = append(u.Exports, Export{f, name})
	u.addRoot(f)
}

// isLinkable reports whether f can be called from another library, which cannot
// pass it any object but a patch.
func isLinkable(f *sema.Func) bool {
	return !f.Result.HasObject() &&
		!slices.ContainsFunc(f.Params, func(v *sema.Var) bool { return v.Type.HasObject() && !v.Type.Object.IsPatch() })
}

func (u *Unit) checkLinkable(f *sema.Func) {
	if !isLinkable(f) {
		u.diags.Errorf(f.Pos, "exported function '%s' must not contain a resource in parameter or return type", f.Name)
	}
}
