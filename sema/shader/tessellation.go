package shader

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

const maxTessFactor = 64

func (b *entryBuilder) hullAttributes() {
	attrs := b.fn.Attrs
	t := &b.entry.Tessellation
	*t = abi.Tessellation{
		Domain:              abi.Domain(word(last(attrs, "domain"), domains[:])),
		Partitioning:        abi.Partitioning(word(last(attrs, "partitioning"), partitionings[:])),
		Output:              abi.TessellatorOutput(word(last(attrs, "outputtopology"), hullOutputs[:])),
		InputControlPoints:  1,
		OutputControlPoints: number(last(attrs, "outputcontrolpoints"), 0),
		MaxFactor:           maxTessFactor,
	}
	if a := last(attrs, "maxtessfactor"); a != nil && len(a.Args) > 0 {
		t.MaxFactor = float32(a.Args[0].Float)
	}
}

// patch connects an InputPatch or an OutputPatch.
func (b *entryBuilder) patch(v *sema.Var) Param {
	t, object, size := &b.entry.Tessellation, v.Type.Object, uint32(v.Type.Len)
	point := abi.HSCPIn
	switch {
	case b.entry.Stage == target.Domain:
		point, t.InputControlPoints = abi.DSCPIn, size
	case !b.inPatchConstants() && object == types.OutputPatch:
		b.diags.Errorf(v.Pos, "only the patch constant function can read a hull shader's OutputPatch")
		return Param{}
	case !b.inPatchConstants():
		t.InputControlPoints = size
	case object == types.OutputPatch:
		point = abi.HSCPOut
		if size != t.OutputControlPoints {
			b.diags.Errorf(b.fn.Pos, "patch constant function's output patch should have %d elements, but has %d", t.OutputControlPoints, size)
		}
	case patchOf(b.entry.Main.Func, object) != nil && size != t.InputControlPoints:
		b.diags.Errorf(b.fn.Pos, "patch constant function's input patch should have %d elements, but has %d", t.InputControlPoints, size)
	}
	return Param{Kind: InputVertices, In: b.connect(declarationOf(v, v.Type.Elem), point, 0)}
}

// patchOf returns the first parameter of f that is the given object, or nil.
func patchOf(f *sema.Func, object types.Object) *sema.Var {
	for _, v := range f.Params {
		if v.Type.Object == object {
			return v
		}
	}
	return nil
}

// checkPatches reports whether f has at most one patch of each kind, and only reads them.
func (u *Unit) checkPatches(f *sema.Func) bool {
	for _, v := range f.Params {
		switch object := v.Type.Object; {
		case !object.IsPatch():
		case v.Modifiers&types.Out != 0:
			u.diags.Errorf(v.Pos, "%s should not be out/inout parameter", object)
			return false
		case patchOf(f, object) != v:
			u.diags.Errorf(f.Pos, "may only have one %s parameter", object).Notef(v.Pos, "the second is here")
			return false
		}
	}
	return true
}

// hullShader connects a hull shader, and then its patch constant function.
func (b *entryBuilder) hullShader() {
	e, main := b.entry, b.fn
	f := b.findPatchConstantFunction(last(main.Attrs, "patchconstantfunc"))
	if f == nil || !b.checkPatches(f) || !b.checkPatches(main) {
		return
	}
	if calls(main, f) || calls(f, main) {
		b.diags.Errorf(main.Pos, "neither the hull shader '%s' nor its patch constant function '%s' may call the other", main.Name, f.Name)
	}
	for _, v := range f.Params {
		if v.Modifiers&(types.In|types.Out) == types.In|types.Out {
			b.diags.Errorf(f.Pos, "patch constant function '%s' should not have inout param", f.Name).Notef(v.Pos, "declared here")
			return
		}
	}
	b.checkPassable(f, "patch constant function")
	b.addRoot(f)
	e.Main = b.function()
	e.PatchConstants, b.fn = new(Interface), f
	*e.PatchConstants = b.function()
	e.Tessellation.PatchFunction = b.patchSymbol(f)
}

// patchSymbol names the patch constant function f in the module. The hull shaders
// of a library share one only if their control points number its inputs alike.
func (b *entryBuilder) patchSymbol(f *sema.Func) string {
	e := b.entry
	first := b.Entries[slices.IndexFunc(b.Entries, func(other *Entry) bool {
		return other.PatchConstants != nil && other.PatchConstants.Func == f
	})]
	if slices.EqualFunc(first.PatchConstants.Params, e.PatchConstants.Params, func(x, y Param) bool { return sameElements(x.In, y.In) }) {
		return Mangle(f, f.Name)
	}
	return Mangle(f, f.Name+"."+e.Name)
}

func sameElements(p, q *Port) bool {
	return p == nil || q == nil || p.ID == q.ID && slices.EqualFunc(p.Parts, q.Parts, sameElements)
}

// findPatchConstantFunction picks the last function of the given name that puts
// out tessellation factors.
func (b *entryBuilder) findPatchConstantFunction(a *types.Attr) *sema.Func {
	var found *sema.Func
	overloads := 0
	for _, f := range b.Program.Funcs {
		if f.Name == text(a) && f.Defined && !f.HasThis && writesFactors(f) {
			found = f
			overloads++
		}
	}
	switch {
	case found == nil:
		b.diags.Errorf(a.Pos, "patch constant function '%s' must be defined, and must put out SV_TessFactor", text(a))
	case overloads > 1:
		b.diags.Warnf(warnUnnamed, a.Pos, "multiple overloads of patchconstantfunc %s", text(a)).Notef(found.Pos, "this overload was selected")
	}
	return found
}

func writesFactors(f *sema.Func) bool {
	return holdsFactors(f.Result, f.Annotations) || slices.ContainsFunc(f.Params, func(v *sema.Var) bool {
		return v.Modifiers&types.Out != 0 && holdsFactors(v.Type, v.Annotations)
	})
}

func holdsFactors(t *types.Type, a *types.Annotations) bool {
	name, _ := splitSemantic(a.Semantic.Name)
	if system, _ := abi.SystemValueNamed(name); system == abi.SVTessFactor {
		return true
	}
	if !t.IsStruct() || t.Leaves() == 0 || t.Leaves() > maxSignatureScalars {
		return false
	}
	s := t.Struct
	return s.Base != nil && holdsFactors(s.Base, &noAnnotations) ||
		slices.ContainsFunc(s.Fields, func(f *types.Field) bool { return holdsFactors(f.Type, f.Annotations) })
}

// calls reports whether from is to, or leads to a call of it.
func calls(from, to *sema.Func) bool {
	seen := map[*sema.Func]bool{from: true}
	for work := []*sema.Func{from}; len(work) > 0; work = work[1:] {
		for _, f := range work[0].Callees {
			if !seen[f] {
				seen[f], work = true, append(work, f)
			}
		}
	}
	return seen[to]
}

func (b *entryBuilder) checkTessellation() {
	e := b.entry
	t := &e.Tessellation
	if t.Domain == abi.UndefinedDomain {
		b.diags.Errorf(e.Pos, "%s entry point must have a valid domain attribute", e.Stage)
		return
	}
	edges, inside := uint8(t.Domain)+1, uint8(t.Domain)-1 // 2 and 0, 3 and 1, 4 and 2
	b.checkFactors(abi.SVTessFactor, edges)
	b.checkFactors(abi.SVInsideTessFactor, inside)
	if e.Stage != target.Hull {
		return
	}
	if t.Partitioning == abi.UndefinedPartitioning {
		b.diags.Errorf(e.Pos, "hull entry point must have a valid partitioning attribute")
	}
	if t.Output == abi.UndefinedOutput || t.Output != abi.OutputPoint && (t.Output == abi.OutputLine) != (t.Domain == abi.IsolineDomain) {
		b.diags.Errorf(e.Pos, "the %s domain cannot have the output topology '%s'", domains[t.Domain], text(last(e.Main.Func.Attrs, "outputtopology")))
	}
	if !(t.MaxFactor >= 1 && t.MaxFactor <= maxTessFactor) {
		b.diags.Errorf(e.Pos, "the maximum tessellation factor must be from 1 to %d, not %g", maxTessFactor, t.MaxFactor)
	}
}

func (b *entryBuilder) checkFactors(system abi.SystemValue, want uint8) {
	e := b.entry
	domain := domains[e.Tessellation.Domain]
	switch found := find(e.Patch, system); {
	case found == nil && want > 0 && e.Stage == target.Hull:
		b.diags.Errorf(e.Pos, "the %s domain needs the patch constant function to put out %s", domain, system)
	case found != nil && (found.Rows != want || found.Cols != 1):
		b.diags.Errorf(e.Pos, "the %s domain needs %s to be an array of %d scalars", domain, system, want).Notef(found.Pos, "declared here")
	}
}
