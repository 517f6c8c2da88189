package shader

import (
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema/types"
)

const (
	maxSemanticLength = 64
	maxRenderTargets  = 8
)

// interpret decides what the semantic of a leaf means at its signature point,
// and reports one that means nothing there.
func (b *entryBuilder) interpret(p *Port, written source.Pos) abi.Role {
	e, t := p.Element, b.Program.Target
	if len(e.Indices) == 0 {
		b.diags.Errorf(b.fn.Pos, "semantic must be defined for all inputs and outputs of an entry function or patch constant function").
			Notef(e.Pos, "this has none")
		return abi.NotAvailable
	}
	if b.Options.Compatible {
		b.modernise(e, p.Point)
	}
	if t.SPIRV() && e.Vulkan.Builtin != "" && p.Point != abi.NoSigPoint {
		return abi.AsArbitrary
	}
	system, known := abi.SystemValueNamed(e.Name)
	role := system.At(p.Point)
	if known && role != abi.NotAvailable && t.Model >= system.Since() {
		if role != abi.AsArbitrary {
			e.System, e.Name = system, system.String()
		}
		return role
	}

	// dxc blames the semantic if it is on a parameter of the one entry point.
	pos := b.fn.Pos
	if written.IsValid() && !b.isLibrary() && !b.inPatchConstants() {
		pos = written
	}
	d := b.diags.Errorf(pos, "invalid semantic '%s' for %s", e.Name, b.describe(p.Point))
	switch {
	case !known:
		d.Notef(e.Pos, "there is no such system value")
	case role != abi.NotAvailable:
		d.Notef(e.Pos, "it needs shader model %s", system.Since())
	case pos != written:
		d.Notef(e.Pos, "declared here")
	}
	return abi.NotAvailable
}

// checkTarget refuses a render target that does not exist, wherever it is named.
func (u *Unit) checkTarget(s types.Semantic) {
	if len(s.Name) <= len("SV_Target") {
		return
	}
	if name, index := splitSemantic(s.Name); index >= maxRenderTargets && strings.EqualFold(name, "SV_Target") {
		u.diags.Errorf(s.Pos, "the index of SV_Target is at most %d, not %d", maxRenderTargets-1, index)
	}
}

// describe names a signature point for a message.
func (b *entryBuilder) describe(point abi.SigPoint) string {
	what := "an input"
	switch point {
	case abi.PCIn:
		return "an input of a patch constant function"
	case abi.PCOut:
		return "an output of a patch constant function"
	case abi.HSCPIn, abi.DSCPIn, abi.GSVIn:
		what = "an input vertex"
	case abi.MSOut:
		what = "a vertex"
	case abi.MSPOut:
		what = "a primitive"
	case abi.VSOut, abi.HSCPOut, abi.DSOut, abi.GSOut, abi.PSOut, abi.NoSigPoint:
		what = "an output"
	}
	return what + " of " + b.entry.Stage.String() + " shaders"
}

// modernise replaces a semantic of Direct3D 9 by its system value.
func (b *entryBuilder) modernise(e *abi.Element, point abi.SigPoint) {
	var system abi.SystemValue
	switch name := strings.ToUpper(e.Name); {
	case point == abi.PSOut && name == "COLOR":
		system = abi.SVTarget
	case point == abi.PSOut && name == "DEPTH":
		system = abi.SVDepth
	case point == abi.VSOut && name == "POSITION", point == abi.PSIn && name == "VPOS":
		system = abi.SVPosition
	default:
		return
	}
	b.diags.Warnf(warnLegacySemantic, e.Pos, "DX9-style semantic '%s' mapped to '%s' due to -Gec", e.Name, system)
	e.Name = system.String()
}

// interpolate settles the mode of e. Only what passes between stages as a vertex has one.
func (b *entryBuilder) interpolate(e *abi.Element, point abi.SigPoint) {
	switch point {
	case abi.MSPOut:
		if e.Interpolation > abi.Constant {
			b.diags.Errorf(b.fn.Pos, "a mesh shader's primitive outputs cannot be interpolated").Notef(e.Pos, "declared here")
		}
		e.Interpolation = abi.Constant
		return
	case abi.VSOut, abi.HSCPIn, abi.HSCPOut, abi.DSCPIn, abi.DSOut, abi.GSVIn, abi.GSOut, abi.PSIn, abi.MSOut:
	default:
		e.Interpolation = abi.UndefinedInterpolation
		return
	}
	if e.Interpolation == abi.UndefinedInterpolation {
		e.Interpolation = abi.Constant
		if c := e.Component; c.IsFloat() && c == c.Plain() { // to dxc, snorm and unorm are not floats
			e.Interpolation = abi.Linear
		}
	}
	if e.System != abi.SVPosition {
		return
	}
	switch e.Interpolation {
	case abi.Linear:
		e.Interpolation = abi.LinearNoPerspective
	case abi.LinearCentroid:
		e.Interpolation = abi.LinearNoPerspectiveCentroid
	case abi.LinearSample:
		e.Interpolation = abi.LinearNoPerspectiveSample
	case abi.Constant:
		b.diags.Errorf(e.Pos, "SV_Position cannot be declared nointerpolation")
	}
}

// checkElement checks the type and the indices of a leaf against its semantic,
// and gives the element the component that a signature stores.
func (b *entryBuilder) checkElement(p *Port, role abi.Role) {
	e := p.Element
	if p.Computed {
		b.checkComputed(p)
	}
	if b.Program.Target.SPIRV() {
		return
	}
	if e.Component >= abi.PackedS8x32 || e.Component == abi.Bool && e.System == abi.SVIsFrontFace {
		e.Component = abi.U32
	}
	switch want := wantedType(e); {
	case role == abi.NotInSignature:
	case e.Rows > maxSignatureRows:
		b.diags.Errorf(e.Pos, "'%s' is too large for a signature of %d registers", e.Name, maxSignatureRows)
	case e.Component.Bits() == 64:
		b.diags.Errorf(b.fn.Pos, "%s(type for %s) cannot be used as shader inputs or outputs", p.Type.Scalar, e.Name).Notef(e.Pos, "declared here")
	case len(e.Name) > maxSemanticLength:
		b.diags.Errorf(e.Pos, "a semantic has at most %d characters", maxSemanticLength)
	case !e.Component.IsFloat() && e.Interpolation > abi.Constant:
		b.diags.Errorf(e.Pos, "'%s' is an integer, so it cannot be interpolated", e.Name)
	case want != "":
		b.diags.Errorf(e.Pos, "%s must be %s, not '%s'", e.Name, want, p.Type)
	default:
		b.checkIndices(e)
	}
}

// wantedType names the type that a system value must have, if e lacks it.
func wantedType(e *abi.Element) string {
	c := e.Component
	want, ok := "", true
	switch e.System {
	case abi.Arbitrary, abi.SVTarget:
	case abi.SVDepth, abi.SVDepthLessEqual, abi.SVDepthGreaterEqual:
		want, ok = "float", c.IsFloat() && e.Cols == 1
	case abi.SVPosition:
		want, ok = "float4", c.IsFloat() && e.Cols == 4
	case abi.SVBarycentrics:
		want, ok = "an interpolated float3", c.IsFloat() && e.Cols == 3 && e.Interpolation > abi.Constant
	case abi.SVClipDistance, abi.SVCullDistance, abi.SVTessFactor, abi.SVInsideTessFactor:
		want, ok = "float", c.IsFloat()
	case abi.SVIsFrontFace:
		want, ok = "bool or uint", (c == abi.U32 || c == abi.I32) && e.Cols == 1
	case abi.SVCullPrimitive:
		want, ok = "bool", c == abi.Bool && e.Cols == 1
	case abi.SVCoverage:
		want, ok = "uint", c == abi.U32 && e.Cols == 1
	default:
		want, ok = "uint", (c == abi.U32 || c == abi.U16) && e.Cols == 1
	}
	if ok {
		return ""
	}
	return want
}

func (b *entryBuilder) checkIndices(e *abi.Element) {
	var highest uint32
	switch e.System {
	case abi.Arbitrary, abi.SVClipDistance, abi.SVCullDistance:
		return
	case abi.SVTarget:
		highest = maxRenderTargets - 1
	case abi.SVBarycentrics:
		highest = 1
	}
	switch {
	case e.Indices[0] > highest:
		b.diags.Errorf(e.Pos, "the index of %s is at most %d, not %d", e.Name, highest, e.Indices[0])
	case e.Rows > 1 && e.System != abi.SVTessFactor && e.System != abi.SVInsideTessFactor:
		b.diags.Errorf(e.Pos, "%s cannot be an array or a matrix", e.Name)
	}
}

// checkComputed checks the type of a system value that an operation gives. dxc
// takes any type as long as the wrong parts go unused, so only what cannot be
// converted is an error.
func (b *entryBuilder) checkComputed(p *Port) {
	e := p.Element
	want, float := "uint", false
	switch e.System {
	case abi.SVDispatchThreadID, abi.SVGroupID, abi.SVGroupThreadID:
		want, p.Axes = "uint, uint2 or uint3", 3
	case abi.SVDomainLocation:
		want, p.Axes, float = "float2 or float3", 3, true
		if b.entry.Tessellation.Domain == abi.QuadDomain {
			want, p.Axes = "float2 in the quad domain", 2
		}
	case abi.SVCullPrimitive:
		want = "bool"
	}
	switch {
	case e.Rows > 1 || p.Type.IsMatrix() || e.Component.Bits() == 64 || float && !e.Component.IsFloat():
		b.diags.Errorf(e.Pos, "%s must be %s, not '%s'", e.Name, want, p.Type)
	case int(e.Cols) > max(p.Axes, 1) || e.Component.IsFloat() != float:
		b.diags.Warnf(warnSystemValueType, e.Pos, "%s should be %s, not '%s'", e.Name, want, p.Type)
	}
}

func (b *entryBuilder) checkPixel() {
	if b.Program.Target.SPIRV() {
		return
	}
	var depth, barycentrics *abi.Element
	for _, e := range b.entry.Outputs {
		if e.System < abi.SVDepth || e.System > abi.SVDepthGreaterEqual {
			continue
		}
		if depth != nil {
			b.diags.Errorf(e.Pos, "a pixel shader has only one depth output").Notef(depth.Pos, "the first is here")
		}
		depth = e
	}
	perSample := false
	for _, e := range b.entry.Inputs {
		perSample = perSample || e.System == abi.SVSampleIndex || e.Interpolation.IsSample()
		if e.System != abi.SVBarycentrics {
			continue
		}
		if barycentrics != nil && hasPerspective(barycentrics) == hasPerspective(e) {
			b.diags.Errorf(e.Pos, "of two SV_Barycentrics, exactly one must be noperspective").Notef(barycentrics.Pos, "the other is here")
		}
		barycentrics = e
	}
	position := find(b.entry.Inputs, abi.SVPosition)
	if depth != nil && depth.System != abi.SVDepth && !perSample && position != nil && position.Interpolation != abi.LinearNoPerspectiveCentroid {
		b.diags.Errorf(b.entry.Pos, "a pixel shader that puts out %s must declare SV_Position centroid or sample", depth.Name).
			Notef(position.Pos, "declared here")
	}
}

func hasPerspective(e *abi.Element) bool {
	mode := e.Interpolation
	return mode == abi.Linear || mode == abi.LinearCentroid || mode == abi.LinearSample
}
