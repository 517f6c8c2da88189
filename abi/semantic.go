package abi

import (
	"strings"

	"github.com/hlslc/hlslc/target"
)

// SystemValue is the meaning that the pipeline gives a semantic.
type SystemValue uint8

// The system values. Arbitrary is any semantic of the user's own.
const (
	Arbitrary SystemValue = iota
	SVVertexID
	SVInstanceID
	SVPosition
	SVRenderTargetArrayIndex
	SVViewportArrayIndex
	SVClipDistance
	SVCullDistance
	SVOutputControlPointID
	SVDomainLocation
	SVPrimitiveID
	SVGSInstanceID
	SVSampleIndex
	SVIsFrontFace
	SVCoverage
	SVInnerCoverage
	SVTarget
	SVDepth
	SVDepthLessEqual
	SVDepthGreaterEqual
	SVStencilRef
	SVDispatchThreadID
	SVGroupID
	SVGroupIndex
	SVGroupThreadID
	SVTessFactor
	SVInsideTessFactor
	SVViewID
	SVBarycentrics
	SVShadingRate
	SVCullPrimitive
	SVStartVertexLocation
	SVStartInstanceLocation
)

// String returns the canonical spelling, such as "SV_Position". It is empty for
// Arbitrary.
func (v SystemValue) String() string {
	if int(v) >= len(systemValues) {
		return "SV_Invalid"
	}
	return systemValues[v].name
}

// SystemValueNamed returns the meaning of a semantic given without its index,
// in any case. It reports false for an unknown name that starts with "SV_".
func SystemValueNamed(name string) (SystemValue, bool) {
	if len(name) < 3 || !strings.EqualFold(name[:3], "SV_") {
		return Arbitrary, true
	}
	for v := range systemValues {
		if known := systemValues[v].name; len(known) == len(name) && strings.EqualFold(known, name) {
			return SystemValue(v), true
		}
	}
	return Arbitrary, false
}

// Since returns the first shader model that has v, or zero if all do.
func (v SystemValue) Since() target.Version { return systemValues[v].since }

// At returns the role of v at a signature point.
func (v SystemValue) At(point SigPoint) Role {
	if int(v) < len(systemValues) {
		for role, set := range &systemValues[v].points {
			if set>>point&1 != 0 {
				return Role(role)
			}
		}
	}
	return NotAvailable
}

// SigPoint is a place where values enter or leave a stage.
type SigPoint uint8

// The signature points.
const (
	VSIn SigPoint = iota
	VSOut
	PCIn    // the patch constant function's inputs, other than patches
	HSIn    // the hull shader's inputs, other than the patch
	HSCPIn  // the hull shader's input control points
	HSCPOut // the hull shader's output control point
	PCOut   // the patch constant function's outputs
	DSIn    // the domain shader's patch constants and system values
	DSCPIn  // the domain shader's control points
	DSOut
	GSVIn // the geometry shader's vertices
	GSIn  // the geometry shader's inputs, other than vertices
	GSOut
	PSIn
	PSOut
	CSIn
	MSIn
	MSOut  // the mesh shader's vertices
	MSPOut // the mesh shader's primitives
	ASIn
	NoSigPoint
)

func (p SigPoint) String() string {
	return nameIn(p, "VSIn", "VSOut", "PCIn", "HSIn", "HSCPIn", "HSCPOut", "PCOut", "DSIn", "DSCPIn", "DSOut",
		"GSVIn", "GSIn", "GSOut", "PSIn", "PSOut", "CSIn", "MSIn", "MSOut", "MSPOut", "ASIn", "Invalid")
}

// SigPoints returns the points of a stage's three signatures. A geometry
// shader's input signature also holds the elements of GSIn.
func SigPoints(stage target.Stage) (inputs, outputs, patch SigPoint) {
	switch stage {
	case target.Vertex:
		return VSIn, VSOut, NoSigPoint
	case target.Hull:
		return HSCPIn, HSCPOut, PCOut
	case target.Domain:
		return DSCPIn, DSOut, DSIn
	case target.Geometry:
		return GSVIn, GSOut, NoSigPoint
	case target.Pixel:
		return PSIn, PSOut, NoSigPoint
	case target.Mesh:
		return MSIn, MSOut, MSPOut
	case target.Amplification:
		return ASIn, NoSigPoint, NoSigPoint
	case target.Compute, target.Node:
		return CSIn, NoSigPoint, NoSigPoint
	}
	return NoSigPoint, NoSigPoint, NoSigPoint
}

// Role is how a signature point treats a semantic.
type Role uint8

// The roles.
const (
	NotAvailable   Role = iota // the semantic is an error here
	AsSystemValue              // a packed system value
	AsGenerated                // a system value that the pipeline makes; packed last in its row
	AsArbitrary                // plain data, whatever its name
	NotInSignature             // read by an operation of its own, with no element
	NotPacked                  // an element without a register
	AsTarget                   // its index is its register
	AsTessFactor               // packed in a column
	AsShadow                   // read by an operation of its own, but listed as an element without a register
	AsClipCull                 // packed in the rows kept for clip and cull distances
)

// points holds, for each role, the set of signature points that give it.
type points [AsClipCull + 1]uint32

var systemValues = [...]struct {
	name   string
	since  target.Version
	points points
}{
	Arbitrary:                {"", 0, points{AsArbitrary: 1<<VSIn | 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<PCOut | 1<<DSIn | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSOut | 1<<MSPOut}},
	SVVertexID:               {"SV_VertexID", 0, points{AsSystemValue: 1 << VSIn}},
	SVInstanceID:             {"SV_InstanceID", 0, points{AsSystemValue: 1 << VSIn, AsArbitrary: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn}},
	SVPosition:               {"SV_Position", 0, points{AsArbitrary: 1<<VSIn | 1<<PCOut | 1<<DSIn, AsSystemValue: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSOut}},
	SVRenderTargetArrayIndex: {"SV_RenderTargetArrayIndex", 0, points{AsArbitrary: 1<<VSIn | 1<<PCOut | 1<<DSIn, AsSystemValue: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSPOut}},
	SVViewportArrayIndex:     {"SV_ViewportArrayIndex", 0, points{AsArbitrary: 1<<VSIn | 1<<PCOut | 1<<DSIn, AsSystemValue: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSPOut}},
	SVClipDistance:           {"SV_ClipDistance", 0, points{AsArbitrary: 1<<VSIn | 1<<PCOut | 1<<DSIn, AsClipCull: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSOut}},
	SVCullDistance:           {"SV_CullDistance", 0, points{AsArbitrary: 1<<VSIn | 1<<PCOut | 1<<DSIn, AsClipCull: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSOut}},
	SVOutputControlPointID:   {"SV_OutputControlPointID", 0, points{NotInSignature: 1 << HSIn}},
	SVDomainLocation:         {"SV_DomainLocation", 0, points{NotInSignature: 1 << DSIn}},
	SVPrimitiveID:            {"SV_PrimitiveID", 0, points{NotInSignature: 1<<PCIn | 1<<HSIn | 1<<DSIn, AsShadow: 1 << GSIn, AsGenerated: 1<<GSOut | 1<<PSIn, AsSystemValue: 1 << MSPOut}},
	SVGSInstanceID:           {"SV_GSInstanceID", 0, points{NotInSignature: 1 << GSIn}},
	SVSampleIndex:            {"SV_SampleIndex", 0, points{AsShadow: 1 << PSIn}},
	SVIsFrontFace:            {"SV_IsFrontFace", 0, points{AsGenerated: 1<<GSOut | 1<<PSIn}},
	SVCoverage:               {"SV_Coverage", 0, points{NotInSignature: 1 << PSIn, NotPacked: 1 << PSOut}},
	SVInnerCoverage:          {"SV_InnerCoverage", 0, points{NotInSignature: 1 << PSIn}},
	SVTarget:                 {"SV_Target", 0, points{AsTarget: 1 << PSOut}},
	SVDepth:                  {"SV_Depth", 0, points{NotPacked: 1 << PSOut}},
	SVDepthLessEqual:         {"SV_DepthLessEqual", 0, points{NotPacked: 1 << PSOut}},
	SVDepthGreaterEqual:      {"SV_DepthGreaterEqual", 0, points{NotPacked: 1 << PSOut}},
	SVStencilRef:             {"SV_StencilRef", 0, points{NotPacked: 1 << PSOut}},
	SVDispatchThreadID:       {"SV_DispatchThreadID", 0, points{NotInSignature: 1<<CSIn | 1<<MSIn | 1<<ASIn}},
	SVGroupID:                {"SV_GroupID", 0, points{NotInSignature: 1<<CSIn | 1<<MSIn | 1<<ASIn}},
	SVGroupIndex:             {"SV_GroupIndex", 0, points{NotInSignature: 1<<CSIn | 1<<MSIn | 1<<ASIn}},
	SVGroupThreadID:          {"SV_GroupThreadID", 0, points{NotInSignature: 1<<CSIn | 1<<MSIn | 1<<ASIn}},
	SVTessFactor:             {"SV_TessFactor", 0, points{AsTessFactor: 1<<PCOut | 1<<DSIn}},
	SVInsideTessFactor:       {"SV_InsideTessFactor", 0, points{AsTessFactor: 1<<PCOut | 1<<DSIn}},
	SVViewID:                 {"SV_ViewID", target.SM61, points{NotInSignature: 1<<VSIn | 1<<PCIn | 1<<HSIn | 1<<DSIn | 1<<GSIn | 1<<PSIn | 1<<MSIn}},
	SVBarycentrics:           {"SV_Barycentrics", target.SM61, points{NotPacked: 1 << PSIn}},
	SVShadingRate:            {"SV_ShadingRate", target.SM64, points{AsSystemValue: 1<<VSOut | 1<<HSCPIn | 1<<HSCPOut | 1<<DSCPIn | 1<<DSOut | 1<<GSVIn | 1<<GSOut | 1<<PSIn | 1<<MSPOut}},
	SVCullPrimitive:          {"SV_CullPrimitive", 0, points{NotInSignature: 1 << PSIn, NotPacked: 1 << MSPOut}},
	SVStartVertexLocation:    {"SV_StartVertexLocation", target.SM68, points{NotInSignature: 1 << VSIn}},
	SVStartInstanceLocation:  {"SV_StartInstanceLocation", target.SM68, points{NotInSignature: 1 << VSIn}},
}
