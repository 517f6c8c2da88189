package shader

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

var (
	warnUnnamed          = diag.Kind{}
	warnIgnoredAttribute = diag.Kind{Name: "ignored-attributes"}
	warnNoShader         = diag.Kind{Name: "misplaced-attributes"}
	warnEqualWaveSizes   = diag.Kind{Name: "attribute-statement", Error: true}
	warnMeshTopology     = diag.Kind{Name: "mesh-topology", Extra: true}
	warnPosition         = diag.Kind{Name: "dx9-deprecation"}
)

// The limits that Direct3D sets on attributes.
const (
	maxGroupThreads     = 1024
	maxGroupDepth       = 64
	maxMeshGroupThreads = 128
	maxControlPoints    = 32
	minWaveSize         = 4
	maxWaveSize         = 128
)

// The words that attributes take, each at the index of its value in package abi.
var (
	domains       = [...]string{abi.IsolineDomain: "isoline", abi.TriDomain: "tri", abi.QuadDomain: "quad"}
	launches      = [...]string{abi.Broadcasting: "broadcasting", abi.Coalescing: "coalescing", abi.ThreadLaunch: "thread"}
	meshOutputs   = [...]string{abi.LineMesh: "line", abi.TriangleMesh: "triangle"}
	partitionings = [...]string{
		abi.IntegerPartitioning: "integer", abi.Pow2Partitioning: "pow2",
		abi.FractionalOdd: "fractional_odd", abi.FractionalEven: "fractional_even",
	}
	hullOutputs = [...]string{
		abi.OutputPoint: "point", abi.OutputLine: "line",
		abi.OutputTriangleCW: "triangle_cw", abi.OutputTriangleCCW: "triangle_ccw",
	}
)

// last returns the last attribute with a name in lower case, or nil. Of several, it is the one that counts.
func last(attrs types.Attrs, name string) *types.Attr {
	for i := range slices.Backward(attrs) {
		if attrs[i].Name == name {
			return &attrs[i]
		}
	}
	return nil
}

// number returns argument i of an attribute, or 0 if either is absent.
func number(a *types.Attr, i int) uint32 {
	if a == nil || i >= len(a.Args) {
		return 0
	}
	return uint32(a.Args[i].Int)
}

func triple(a *types.Attr) [3]uint32 { return [3]uint32{number(a, 0), number(a, 1), number(a, 2)} }

// text returns the first argument of an attribute, or "" if either is absent.
func text(a *types.Attr) string {
	if a == nil || len(a.Args) == 0 {
		return ""
	}
	return a.Args[0].Text
}

// word returns the index in words of an attribute's argument, or 0.
func word(a *types.Attr, words []string) uint8 { return uint8(max(slices.Index(words, text(a)), 0)) }

// diagnosed reports whether the checker has refused an argument of a.
func diagnosed(a *types.Attr) bool {
	return slices.ContainsFunc(a.Args, func(arg types.AttrArg) bool { return arg.Kind == types.ArgInvalid })
}

// stageSet is a set of stages.
type stageSet uint32

func (s stageSet) has(stage target.Stage) bool { return s>>stage&1 != 0 }

func (s stageSet) String() string {
	var names []string
	for ; s != 0; s &= s - 1 {
		names = append(names, target.Stage(bits.TrailingZeros32(uint32(s))).String())
	}
	return strings.Join(names, " or ")
}

// strictness says what comes of an attribute on a shader of the wrong stage.
type strictness uint8

const (
	refusedAlways  strictness = iota // even if the shader is not the one being compiled
	refused                          // when the shader is compiled
	refusedInEntry                   // but ignored in a library
	ignored                          // with a warning, outside a library
)

// stagesOf returns the stages that an attribute of entry points is for. The set
// is empty for any other attribute.
func stagesOf(name string) (stageSet, strictness) {
	switch name {
	case "clipplanes":
		return 1 << target.Vertex, refused
	case "earlydepthstencil":
		return 1 << target.Pixel, refused
	case "maxvertexcount", "instance":
		return 1 << target.Geometry, refused
	case "patchconstantfunc":
		return 1 << target.Hull, refused
	case "domain":
		return 1<<target.Hull | 1<<target.Domain, refused
	case "outputcontrolpoints", "maxtessfactor":
		return 1 << target.Hull, refusedInEntry
	case "partitioning":
		return 1 << target.Hull, ignored
	case "outputtopology":
		return 1<<target.Hull | 1<<target.Mesh, ignored
	case "numthreads":
		return 1<<target.Compute | 1<<target.Mesh | 1<<target.Amplification | 1<<target.Node, refusedInEntry
	case "wavesize":
		return 1<<target.Compute | 1<<target.Node, refusedAlways
	case "nodelaunch", "nodeisprogramentry", "nodeid", "nodelocalrootargumentstableindex",
		"nodeshareinputof", "nodedispatchgrid", "nodemaxdispatchgrid", "nodemaxrecursiondepth":
		return 1 << target.Node, refusedAlways
	}
	return 0, ignored
}

// checkFunction applies the rules that hold whether or not f is compiled.
func (u *Unit) checkFunction(f *sema.Func) {
	for i := range f.Attrs {
		if a := &f.Attrs[i]; !diagnosed(a) {
			u.checkArguments(a, f.Attrs[i+1:].Find(a.Name))
		}
	}
	u.checkTarget(f.Semantic)
	for _, v := range f.Params {
		u.checkTarget(v.Semantic)
	}
	if len(f.Attrs) == 0 && !u.isEntry(f) {
		return
	}
	stage, isShader := target.StageNamed(text(last(f.Attrs, "shader")))
	active := u.isLibrary()
	if u.isEntry(f) {
		profile := u.Program.Target.Profile
		if isShader && stage != profile.Stage {
			u.diags.Errorf(last(f.Attrs, "shader").Pos, "entry function '%s' is a %s shader, but the profile %s is for %s shaders",
				f.Name, stage, profile, profile.Stage)
			return
		}
		stage, isShader, active = profile.Stage, true, true
	}
	switch {
	case isShader && f.HasThis:
		u.diags.Errorf(f.Pos, "the method '%s' cannot be a shader", f.Name)
	case isShader:
		u.checkShader(f, stage, active)
	case u.isLibrary():
		for _, a := range f.Attrs {
			if stages, _ := stagesOf(a.Name); stages != 0 || a.Name == "rootsignature" {
				u.diags.Warnf(warnNoShader, a.Pos, "attribute '%s' ignored without accompanying shader attribute", a.Name)
			}
		}
	}
}

// checkArguments checks the values in a. again is the next attribute of that name, or nil.
func (u *Unit) checkArguments(a, again *types.Attr) {
	switch a.Name {
	case "shader":
		if _, ok := target.StageNamed(text(a)); !ok {
			u.diags.Errorf(a.Pos, "attribute 'shader' must name a stage: %s", stageSet(1<<(target.Node+1)-1)&^(1<<target.Library))
		} else if again != nil && text(a) != text(again) {
			u.diags.Errorf(a.Pos, "shader attribute type '%s' conflicts with shader attribute type '%s'", text(a), text(again)).
				Notef(again.Pos, "conflicting attribute is here")
		}
	case "domain":
		u.checkWord(a, domains[1:]...)
	case "partitioning":
		u.checkWord(a, partitionings[1:]...)
	case "nodelaunch":
		u.checkWord(a, launches[1:]...)
	case "outputtopology":
		u.checkWord(a, "point", "line", "triangle", "triangle_cw", "triangle_ccw")
	case "numthreads":
		if n := triple(a); !validGroup(a) {
			u.diags.Warnf(warnIgnoredAttribute, a.Pos, "group size of %d * %d * %d is outside of valid range [1..%d] - attribute will be ignored",
				int32(n[0]), int32(n[1]), int32(n[2]), maxGroupThreads)
		}
	case "outputcontrolpoints":
		u.checkRange(a, number(a, 0), 1, maxControlPoints)
	case "wavesize":
		u.checkWaveSize(a)
		if again != nil && triple(a) != triple(again) {
			u.diags.Errorf(a.Pos, "conflicting 'WaveSize' attributes").Notef(again.Pos, "conflicting attribute is here")
		}
	case "nodedispatchgrid", "nodemaxdispatchgrid":
		u.checkGrid(a)
	case "nodemaxrecursiondepth":
		u.checkRange(a, number(a, 0), 0, maxNodeRecursion)
	}
}

func (u *Unit) checkWord(a *types.Attr, words ...string) {
	if !slices.Contains(words, text(a)) {
		u.diags.Errorf(a.Pos, "attribute '%s' must have one of these values: %s", a.Name, strings.Join(words, ","))
	}
}

func (u *Unit) checkRange(a *types.Attr, n, low, high uint32) {
	if n < low || n > high {
		u.diags.Errorf(a.Pos, "attribute '%s' must be from %d to %d, not %d", a.Name, low, high, int32(n))
	}
}

func validGroup(a *types.Attr) bool {
	n := triple(a)
	return max(n[0], n[1], n[2]) <= maxGroupThreads && n[0]*n[1]*n[2]-1 < maxGroupThreads
}

// threadGroup returns the [numthreads] of f that counts, or nil.
func threadGroup(f *sema.Func) *types.Attr {
	for i := range slices.Backward(f.Attrs) {
		if a := &f.Attrs[i]; a.Name == "numthreads" && validGroup(a) {
			return a
		}
	}
	return nil
}

func (u *Unit) checkWaveSize(a *types.Attr) {
	for i := range a.Args {
		if n := number(a, i); n < minWaveSize || n > maxWaveSize || n&(n-1) != 0 {
			u.diags.Errorf(a.Pos, "WaveSize arguments must be between %d and %d and a power of 2", minWaveSize, maxWaveSize)
			return
		}
	}
	low, high, preferred := number(a, 0), number(a, 1), number(a, 2)
	switch {
	case high == 0:
	case high == low:
		u.diags.Warnf(warnEqualWaveSizes, a.Pos, "Wave Size Range minimum and maximum are equal")
	case high < low:
		u.diags.Errorf(a.Pos, "minimum WaveSize value %d must be less than maximum WaveSize value %d", low, high)
	case preferred != 0 && (preferred < low || preferred > high):
		u.diags.Errorf(a.Pos, "preferred WaveSize value %d must be between %d and %d", preferred, low, high)
	}
}

// checkShader checks a function that is declared as a shader. Rules that depend
// on the shader model apply only if it is active: being compiled.
func (u *Unit) checkShader(f *sema.Func, stage target.Stage, active bool) {
	u.checkPassable(f, "entry function")
	for _, a := range f.Attrs {
		if stages, strict := stagesOf(a.Name); strict == refusedAlways && !stages.has(stage) {
			u.diags.Errorf(a.Pos, "attribute '%s' is only allowed on %s shaders", a.Name, stages)
		}
	}
	if a := last(f.Attrs, "wavesize"); a != nil && active {
		switch model := u.Program.Target.Model; {
		case model < target.SM66:
			u.diags.Errorf(a.Pos, "attribute 'WaveSize' requires shader model 6.6 or greater")
		case model < target.SM68 && len(a.Args) > 1:
			u.diags.Errorf(a.Pos, "attribute 'WaveSize' requires shader model 6.8 or greater to take a range")
		}
	}
	switch stage {
	case target.Vertex:
		if name := f.Semantic.Name; strings.EqualFold(name, "POSITION") || strings.EqualFold(name, "POSITION0") {
			u.diags.Warnf(warnPosition, f.Pos, "'%s' is a user-defined semantic; did you mean 'SV_Position'?", name)
		}
	case target.Geometry:
		u.require(f, stage, "maxvertexcount")
	case target.Hull:
		u.require(f, stage, "patchconstantfunc", "outputtopology", "outputcontrolpoints")
	case target.Compute:
		if active {
			u.require(f, stage, "numthreads")
		}
	case target.Mesh:
		u.require(f, stage, "numthreads", "outputtopology")
	case target.Amplification:
		u.require(f, stage, "numthreads")
	case target.Node:
		u.checkNode(f)
	}
	if stage.IsRayTracing() {
		u.checkRayShader(f, stage)
	}
}

func (u *Unit) require(f *sema.Func, stage target.Stage, names ...string) {
	for _, name := range names {
		if !f.Attrs.Has(name) || name == "numthreads" && threadGroup(f) == nil {
			u.diags.Errorf(f.Pos, "%s entry point must have a valid %s attribute", stage, name)
		}
	}
}

// checkPassable refuses the types that cannot enter or leave a shader.
func (u *Unit) checkPassable(f *sema.Func, what string) {
	for _, p := range f.Params {
		t := p.Type
		if t.Object.IsPatch() && (t.Len < 1 || t.Len > maxControlPoints) {
			u.diags.Errorf(p.Pos, "a patch must have from 1 to %d control points, not %d", maxControlPoints, t.Len)
		}
		if fault := unpassable(t); fault != "" {
			u.diags.Errorf(p.Pos, "%s are not supported in %s parameters", fault, what)
		}
	}
	if fault := unpassable(f.Result); fault != "" {
		u.diags.Errorf(f.Pos, "%s are not supported in %s return type", fault, what)
	}
}

func unpassable(t *types.Type) string {
	switch {
	case t.HasLongVector():
		return "vectors of over 4 elements"
	case holdsHitObject(t, map[*types.Struct]bool{}):
		return "objects of type 'dx::HitObject'"
	}
	return ""
}

func holdsHitObject(t *types.Type, seen map[*types.Struct]bool) bool {
	t = t.Innermost()
	if !t.IsStruct() || !t.HasObject() || seen[t.Struct] {
		return t.Object == types.HitObject
	}
	seen[t.Struct] = true
	return slices.ContainsFunc(t.Struct.Members, func(m *types.Type) bool { return holdsHitObject(m, seen) })
}

// checkStageAttributes refuses the attributes of other stages on a shader that is being compiled.
func (u *Unit) checkStageAttributes(f *sema.Func, stage target.Stage) {
	for _, a := range f.Attrs {
		stages, strict := stagesOf(a.Name)
		switch {
		case stages == 0 || stages.has(stage) || strict > refused && u.isLibrary():
		case strict == ignored:
			u.diags.Warnf(warnUnnamed, a.Pos, "attribute '%s' is only valid for %s shaders", a.Name, stages)
		default:
			u.diags.Errorf(a.Pos, "attribute '%s' is only valid for %s shaders", a.Name, stages)
		}
	}
}
