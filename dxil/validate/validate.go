// Package validate checks a finished module against those of the validator's
// rules that a correct compiler can still break on a user's behalf, because they
// depend on what is left after optimisation or on packing. A signed container
// promises that they hold. Each fault is reported in source terms, at a position.
package validate

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/usage"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// Limits of Direct3D, in bytes.
const (
	maxBlockSize       = 65536
	maxStride          = 2048
	maxGroupShared     = 32 * 1024
	maxMeshGroupShared = 28 * 1024
)

// Checker checks one module. Give it the result of packing each entry point,
// then each operation, then the module's summary.
type Checker struct {
	m      *module.Module
	shader *abi.Shader
	diags  *diag.List
	// limited holds, for each function, the calls that not every entry point may reach.
	limited  map[*usage.Function][]limitedCall
	reported map[*abi.Resource]bool
}

// New returns a checker that reports to diags.
func New(m *module.Module, shader *abi.Shader, diags *diag.List) *Checker {
	return &Checker{m: m, shader: shader, diags: diags}
}

// Module makes the checks that need the whole module.
func (c *Checker) Module(summary *usage.Summary) {
	for _, r := range c.shader.Resources {
		c.resource(r)
	}
	for _, f := range summary.Functions {
		if f.Entry != nil {
			c.entry(summary, f)
			c.reachableCalls(summary, f, f.Entry)
		}
		switch {
		case len(f.PatchOf) > 0:
			c.reachableCalls(summary, f, f.PatchOf[0])
		case f.Entry == nil && c.shader.Target.Stage == target.Library:
			c.libraryCalls(f)
		}
	}
	// A kind of resource can need a newer model than any one operation does.
	for _, f := range summary.Functions {
		if f.Entry != nil && f.Model > c.shader.Target.Model && !c.diags.HasErrors() {
			c.diags.Errorf(f.Entry.Pos, "%s uses a feature that needs Shader Model %v or later", describe(f.Entry), f.Model)
		}
	}
}

func (c *Checker) resource(r *abi.Resource) {
	switch {
	case r.Kind == abi.CBuffer && r.Size > maxBlockSize:
		c.diags.Errorf(r.Pos, "constant buffer '%s' has %d bytes, and the limit is %d", r.Name, r.Size, maxBlockSize)
	case r.Kind == abi.StructuredBuffer && r.Stride > maxStride:
		c.diags.Errorf(r.Pos, "the elements of structured buffer '%s' have %d bytes, and the limit is %d", r.Name, r.Stride, maxStride)
	case r.ROV && c.shader.Target.Stage != target.Pixel && c.shader.Target.Stage != target.Library:
		c.diags.Errorf(r.Pos, "rasterizer ordered view '%s' can be used only in a pixel shader", r.Name)
	case r.Component == abi.SNormF16, r.Component == abi.UNormF16:
		c.diags.Errorf(r.Pos, "the elements of '%s' cannot be snorm or unorm with 16 bits: declare them with float", r.Name)
	case r.HasCounter && (r.GloballyCoherent || r.ReorderCoherent):
		c.diags.Errorf(r.Pos, "'%s' cannot be coherent, because it has a counter", r.Name)
	}
}

func (c *Checker) entry(summary *usage.Summary, f *usage.Function) {
	e := f.Entry
	shared, limit := summary.GroupShared, uint32(maxGroupShared)
	if c.shader.Target.Stage == target.Library {
		shared = summary.GroupSharedOf(c.m, f)
	}
	if e.Stage == target.Mesh {
		limit = maxMeshGroupShared
	}
	switch {
	case shared > 0 && !hasGroup(e):
		c.diags.Errorf(c.sharedAccess(summary, f), "groupshared memory cannot be used in %s", describe(e))
	case shared > limit:
		c.diags.Errorf(e.Pos, "'%s' uses %d bytes of groupshared memory, and the limit is %d", e.Name, shared, limit)
	}
	c.signatures(e, f.Flags.Has(feature.ViewID))
}

func hasGroup(e *abi.Entry) bool {
	return e.Stage.HasThreadGroup() && (e.Node == nil || e.Node.Launch != abi.ThreadLaunch)
}

func describe(e *abi.Entry) string {
	if e.Node != nil && e.Node.Launch == abi.ThreadLaunch {
		return "thread launch node '" + e.Name + "'"
	}
	return e.Stage.String() + " shader '" + e.Name + "'"
}

// sharedAccess returns the position of a use of group shared memory that an
// entry point reaches.
func (c *Checker) sharedAccess(summary *usage.Summary, entry *usage.Function) source.Pos {
	for _, f := range summary.Reachable(entry) {
		for i := range f.Instrs {
			for _, v := range f.Operands(&f.Instrs[i]) {
				if c.m.Space(c.m.TypeOf(f.Function, v)) == module.SpaceGroupShared && f.Instrs[i].Pos != 0 {
					return source.Pos(f.Instrs[i].Pos)
				}
			}
		}
	}
	return entry.Entry.Pos
}
