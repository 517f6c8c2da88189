package reflection

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/resource"
)

// constant returns a prefix and the name of a value, given the names of all
// values in order. A value without a name gives its number.
func constant[T ~uint8](prefix string, value T, names string) string {
	if list := strings.Fields(names); int(value) < len(list) {
		return prefix + list[value]
	}
	return prefix + strconv.Itoa(int(value))
}

func primitiveName(p abi.Primitive) string {
	if p >= abi.Patch1 {
		return patchName(uint32(p.Vertices()))
	}
	return constant("D3D_PRIMITIVE_", p, "UNDEFINED POINT LINE TRIANGLE 4 5 LINE_ADJ TRIANGLE_ADJ")
}

func patchName(controlPoints uint32) string {
	return "D3D_PRIMITIVE_" + strconv.Itoa(int(controlPoints)) + "_CONTROL_POINT_PATCH"
}

func topologyName(topology uint8) string {
	return constant("D3D_PRIMITIVE_TOPOLOGY_", topology, "UNDEFINED POINTLIST LINELIST LINESTRIP TRIANGLELIST TRIANGLESTRIP")
}

func domainName(d abi.Domain) string {
	return constant("D3D_TESSELLATOR_DOMAIN_", d, "UNDEFINED ISOLINE TRI QUAD")
}

var systemNames = [...]string{
	abi.SVVertexID: "VERTEX_ID", abi.SVInstanceID: "INSTANCE_ID", abi.SVPosition: "POSITION",
	abi.SVRenderTargetArrayIndex: "RENDER_TARGET_ARRAY_INDEX", abi.SVViewportArrayIndex: "VIEWPORT_ARRAY_INDEX",
	abi.SVClipDistance: "CLIP_DISTANCE", abi.SVCullDistance: "CULL_DISTANCE", abi.SVPrimitiveID: "PRIMITIVE_ID",
	abi.SVSampleIndex: "SAMPLE_INDEX", abi.SVIsFrontFace: "IS_FRONT_FACE", abi.SVCoverage: "COVERAGE",
	abi.SVInnerCoverage: "INNER_COVERAGE", abi.SVTarget: "TARGET", abi.SVDepth: "DEPTH",
	abi.SVDepthLessEqual: "DEPTH_LESS_EQUAL", abi.SVDepthGreaterEqual: "DEPTH_GREATER_EQUAL", abi.SVStencilRef: "STENCIL_REF",
	abi.SVBarycentrics: "BARYCENTRICS", abi.SVShadingRate: "SHADINGRATE", abi.SVCullPrimitive: "CULLPRIMITIVE",
}

func systemName(value abi.SystemValue, domain abi.Domain) string {
	const prefix = "D3D_NAME_"
	switch {
	case value == abi.SVTessFactor:
		return constant(prefix, domain, "UNDEFINED FINAL_LINE_DETAIL_TESSFACTOR FINAL_TRI_EDGE_TESSFACTOR FINAL_QUAD_EDGE_TESSFACTOR")
	case value == abi.SVInsideTessFactor:
		return constant(prefix, domain, "UNDEFINED UNDEFINED FINAL_TRI_INSIDE_TESSFACTOR FINAL_QUAD_INSIDE_TESSFACTOR")
	case int(value) < len(systemNames) && systemNames[value] != "":
		return prefix + systemNames[value]
	}
	return prefix + "UNDEFINED"
}

// registerType returns the type of a register that holds a component, and the
// precision that it needs.
func registerType(c abi.Component) (register, precision string) {
	return constant("D3D_REGISTER_COMPONENT_", c, "UNKNOWN UINT32 SINT32 UINT32 SINT32 UINT32 UNKNOWN UNKNOWN FLOAT32 FLOAT32 UNKNOWN"),
		constant("D3D_MIN_PRECISION_", min(c, abi.F32), "DEFAULT DEFAULT SINT_16 UINT_16 DEFAULT DEFAULT DEFAULT DEFAULT FLOAT_16 DEFAULT")
}

func inputType(t abi.ResourceType) string {
	read, written := "TEXTURE", "UAV_RWTYPED"
	switch {
	case t.Kind == abi.CBuffer:
		read = "CBUFFER"
	case t.Kind == abi.TBuffer:
		read = "TBUFFER"
	case t.Kind == abi.SamplerState:
		read = "SAMPLER"
	case t.Kind == abi.AccelerationStructure:
		read = "RTACCELERATIONSTRUCTURE"
	case t.Kind == abi.RawBuffer:
		read, written = "BYTEADDRESS", "UAV_RWBYTEADDRESS"
	case t.HasCounter:
		written = "UAV_RWSTRUCTURED_WITH_COUNTER"
	case t.Kind == abi.StructuredBuffer:
		read, written = "STRUCTURED", "UAV_RWSTRUCTURED"
	case t.Kind.IsFeedback():
		written = "UAV_FEEDBACKTEXTURE"
	}
	if t.Class == abi.UAV {
		return "D3D_SIT_" + written
	}
	return "D3D_SIT_" + read
}

func returnType(t abi.ResourceType) string {
	c := resource.Stored(t.Component)
	switch {
	case t.Class == abi.CBV, t.Class == abi.Sampler, t.Kind == abi.TBuffer:
		return ""
	case t.Kind == abi.AccelerationStructure:
		c = abi.I32
	}
	return constant("D3D_RETURN_TYPE_", c, "MIXED UINT SINT UINT SINT UINT UINT UINT FLOAT FLOAT UINT SNORM UNORM SNORM UNORM")
}

func dimension(k abi.Kind) string {
	return constant("D3D_SRV_DIMENSION_", k, "UNKNOWN TEXTURE1D TEXTURE2D TEXTURE2DMS TEXTURE3D TEXTURECUBE TEXTURE1DARRAY TEXTURE2DARRAY "+
		"TEXTURE2DMSARRAY TEXTURECUBEARRAY BUFFER BUFFER BUFFER UNKNOWN UNKNOWN UNKNOWN UNKNOWN TEXTURE2D TEXTURE2DARRAY")
}
