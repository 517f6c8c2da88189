package analysis

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/rootsig"
)

// Build is what whole compiles of a unit's entries have found.
type Build struct {
	// Usages gives what each entry point needs from a root signature, by its name.
	Usages map[string]*rootsig.Usage

	diagnostics []Diagnostic
	assignments map[string]Assignment
}

// Assignment gives the binding that a resource has in each entry point that uses it.
type Assignment []Assigned

// Assigned is a resource as one compile bound it.
type Assigned struct {
	Entry    string
	Resource *abi.Resource
}

// Built returns the unit's build, or nil if it has none yet.
func (u *Unit) Built() *Build { return u.build.Load() }

func (u *Unit) assignments() map[string]Assignment {
	if b := u.Built(); b != nil && !u.broken {
		return b.assignments
	}
	return u.earlier
}

// Build compiles each entry. If ctx is cancelled the unit stays without a build.
func (u *Unit) Build(ctx context.Context) {
	b := &Build{Usages: map[string]*rootsig.Usage{}, assignments: map[string]Assignment{}}
	for _, e := range u.Entries {
		if u.broken {
			break
		}
		result, err := compiler.NewWithCache(u.cache).Compile(ctx, u.options(e))
		if ctx.Err() != nil {
			return
		}
		if err != nil && !errors.Is(err, compiler.ErrShader) {
			b.diagnostics = append(b.diagnostics, Diagnostic{Place: Place{File: u.Main}, Severity: diag.Error, Message: err.Error()})
			continue
		}
		u.gather(b, e, result)
	}
	u.build.Store(b)
}

func (u *Unit) gather(b *Build, e Entry, result *compiler.Result) {
	var resources []*abi.Resource
	var additions []rootsig.Addition
	sig := u.SignatureOf(e.Name)
	if result.Shader != nil {
		resources = result.Shader.Resources
	}
	if result.Usage != nil {
		b.Usages[e.Name], resources = result.Usage, result.Usage.Resources
		if sig != nil {
			additions = sig.Parsed.Additions(*result.Usage)
		}
	}
	for _, r := range resources {
		b.assignments[r.Name] = append(b.assignments[r.Name], Assigned{e.Name, r})
	}

	positions := u.positions(result.Sources)
	list := positions.diagnostics(result.Diagnostics, u.Main)
	for _, a := range additions {
		at, place := positions.Site(a.Pos), sig.Insertion(a.Offset)
		i := slices.IndexFunc(list, func(d Diagnostic) bool {
			return d.File == at.File && d.Touches(at.Start) && d.Severity == diag.Error && strings.Contains(d.Message, "root ")
		})
		if i >= 0 && place.File != nil {
			list[i].Fixes = append(list[i].Fixes, Fix{"Add " + a.What + " to the root signature", place, a.Text})
		}
	}
	b.diagnostics = append(b.diagnostics, list...)
}
