package signature

import (
	"strconv"

	"github.com/hlslc/hlslc/abi"
)

// SystemName is Direct3D's number for a system value: a D3D_NAME.
type SystemName uint32

const (
	quadEdgeFactor SystemName = 11 + iota
	quadInsideFactor
	triEdgeFactor
	triInsideFactor
	lineDetailFactor
	lineDensityFactor
)

// systemNames gives each number its system value and its name in LLVM's YAML.
var systemNames = [...]struct {
	value abi.SystemValue
	text  string
}{
	0:                 {abi.Arbitrary, "Undefined"},
	1:                 {abi.SVPosition, "Position"},
	2:                 {abi.SVClipDistance, "ClipDistance"},
	3:                 {abi.SVCullDistance, "CullDistance"},
	4:                 {abi.SVRenderTargetArrayIndex, "RenderTargetArrayIndex"},
	5:                 {abi.SVViewportArrayIndex, "ViewPortArrayIndex"},
	6:                 {abi.SVVertexID, "VertexID"},
	7:                 {abi.SVPrimitiveID, "PrimitiveID"},
	8:                 {abi.SVInstanceID, "InstanceID"},
	9:                 {abi.SVIsFrontFace, "IsFrontFace"},
	10:                {abi.SVSampleIndex, "SampleIndex"},
	quadEdgeFactor:    {text: "FinalQuadEdgeTessfactor"},
	quadInsideFactor:  {text: "FinalQuadInsideTessfactor"},
	triEdgeFactor:     {text: "FinalTriEdgeTessfactor"},
	triInsideFactor:   {text: "FinalTriInsideTessfactor"},
	lineDetailFactor:  {text: "FinalLineDetailTessfactor"},
	lineDensityFactor: {text: "FinalLineDensityTessfactor"},
	23:                {abi.SVBarycentrics, "Barycentrics"},
	24:                {abi.SVShadingRate, "ShadingRate"},
	25:                {abi.SVCullPrimitive, "CullPrimitive"},
	64:                {abi.SVTarget, "Target"},
	65:                {abi.SVDepth, "Depth"},
	66:                {abi.SVCoverage, "Coverage"},
	67:                {abi.SVDepthGreaterEqual, "DepthGE"},
	68:                {abi.SVDepthLessEqual, "DepthLE"},
	69:                {abi.SVStencilRef, "StencilRef"},
	70:                {abi.SVInnerCoverage, "InnerCoverage"},
}

// SystemNameOf returns the number of a system value. That of a tessellation
// factor depends on the domain.
func SystemNameOf(value abi.SystemValue, domain abi.Domain) SystemName {
	switch value {
	case abi.SVTessFactor:
		return [4]SystemName{0, lineDensityFactor, triEdgeFactor, quadEdgeFactor}[domain&3]
	case abi.SVInsideTessFactor:
		return [4]SystemName{0, 0, triInsideFactor, quadInsideFactor}[domain&3]
	}
	for number := range systemNames {
		if systemNames[number].value == value {
			return SystemName(number)
		}
	}
	return 0
}

func (n SystemName) String() string {
	if uint64(n) < uint64(len(systemNames)) && systemNames[n].text != "" {
		return systemNames[n].text
	}
	return strconv.FormatUint(uint64(n), 10)
}

// ComponentType is Direct3D's number for the type of a register's components.
type ComponentType uint32

var componentTypes = [...]struct {
	component abi.Component
	text      string
}{
	{abi.InvalidComponent, "Unknown"},
	{abi.U32, "UInt32"}, {abi.I32, "SInt32"}, {abi.F32, "Float32"},
	{abi.U16, "UInt16"}, {abi.I16, "SInt16"}, {abi.F16, "Float16"},
	{abi.U64, "UInt64"}, {abi.I64, "SInt64"}, {abi.F64, "Float64"},
}

// ComponentTypeOf returns the number of a component type.
func ComponentTypeOf(component abi.Component) ComponentType {
	if component == abi.Bool {
		component = abi.U32
	}
	for number := range componentTypes {
		if componentTypes[number].component == component {
			return ComponentType(number)
		}
	}
	return 0
}

func (t ComponentType) String() string {
	if uint64(t) < uint64(len(componentTypes)) {
		return componentTypes[t].text
	}
	return strconv.FormatUint(uint64(t), 10)
}

// Precision is the least precision that a value needs: a D3D_MIN_PRECISION.
type Precision uint32

// PrecisionOf returns the precision of a component type, taking the 16-bit
// types as the minimum-precision ones.
func PrecisionOf(component abi.Component) Precision {
	switch component {
	case abi.F16:
		return 1
	case abi.I16:
		return 4
	case abi.U16:
		return 5
	}
	return 0
}

func (p Precision) String() string {
	switch {
	case p <= 5:
		return [...]string{"Default", "Float16", "Float2_8", "Reserved", "SInt16", "UInt16"}[p]
	case p == 0xF0:
		return "Any16"
	case p == 0xF1:
		return "Any10"
	}
	return strconv.FormatUint(uint64(p), 10)
}
