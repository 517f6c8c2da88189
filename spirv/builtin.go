package spirv

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

// builtIn returns the entry point's variable for a built-in, whose type is t.
func (e *emitter) builtIn(which, class, t id, integer bool) variable {
	key := variable{which, class}
	if v := e.entry.builtIns[key]; v != 0 {
		return variable{v, class}
	}
	v, stage := e.use(e.newVariable("", class, t)), e.entry.Stage
	e.entry.builtIns[key] = v.id
	e.decorate(v.id, spv.DecorationBuiltIn, which)
	if integer && class == spv.StorageInput && stage == target.Pixel {
		e.decorate(v.id, spv.DecorationFlat)
	}
	// These can change while a thread runs.
	subgroup := which == spv.BuiltInSubgroupSize || which == spv.BuiltInSubgroupLocalInvocationID
	if subgroup && stage.IsRayTracing() || which == spv.BuiltInRayTmaxKHR && stage == target.Intersection ||
		which == spv.BuiltInHelperInvocation && e.version >= spv.V16 {
		e.decorate(v.id, spv.DecorationVolatile)
	}
	e.enableBuiltIn(which, class)
	return v
}

// enableBuiltIn declares the capabilities and modes that a built-in needs.
func (e *emitter) enableBuiltIn(which, class id) {
	stage := e.entry.Stage
	switch which {
	case spv.BuiltInClipDistance:
		e.require(spv.CapabilityClipDistance)
	case spv.BuiltInCullDistance:
		e.require(spv.CapabilityCullDistance)
	case spv.BuiltInPrimitiveID, spv.BuiltInLayer, spv.BuiltInViewportIndex:
		switch {
		case stage == target.Mesh:
		case which != spv.BuiltInPrimitiveID && (stage == target.Vertex || stage == target.Domain):
			e.require(spv.CapabilityShaderViewportIndexLayerEXT)
		case which == spv.BuiltInViewportIndex:
			e.require(spv.CapabilityMultiViewport)
		case stage == target.Pixel:
			e.require(spv.CapabilityGeometry)
		}
	case spv.BuiltInSampleID, spv.BuiltInSamplePosition:
		e.require(spv.CapabilitySampleRateShading)
	case spv.BuiltInFragDepth:
		e.addMode(spv.ModeDepthReplacing)
	case spv.BuiltInFragStencilRefEXT:
		if e.require(spv.CapabilityStencilExportEXT); class == spv.StorageOutput {
			e.addMode(spv.ModeStencilRefReplacingEXT)
		}
	case spv.BuiltInSubgroupSize, spv.BuiltInSubgroupLocalInvocationID, spv.BuiltInNumSubgroups, spv.BuiltInSubgroupID:
		e.require(spv.CapabilityGroupNonUniform)
	case spv.BuiltInSubgroupEqMask, spv.BuiltInSubgroupGeMask, spv.BuiltInSubgroupGtMask, spv.BuiltInSubgroupLeMask, spv.BuiltInSubgroupLtMask:
		e.requireWave(spv.CapabilityGroupNonUniformBallot)
	case spv.BuiltInBaseVertex, spv.BuiltInBaseInstance, spv.BuiltInDrawIndex:
		e.require(spv.CapabilityDrawParameters)
	case spv.BuiltInDeviceIndex:
		e.require(spv.CapabilityDeviceGroup)
	case spv.BuiltInViewIndex:
		e.require(spv.CapabilityMultiView)
	case spv.BuiltInShadingRateKHR, spv.BuiltInPrimitiveShadingRateKHR:
		e.require(spv.CapabilityFragmentShadingRateKHR)
	case spv.BuiltInFullyCoveredEXT:
		e.require(spv.CapabilityFragmentFullyCoveredEXT)
	case spv.BuiltInBaryCoordKHR, spv.BuiltInBaryCoordNoPerspKHR:
		e.require(spv.CapabilityFragmentBarycentricKHR)
	}
}

// loadBuiltIn reads one of the count components of an input.
func (e *emitter) loadBuiltIn(which id, n number, count int, component uint64) id {
	p := place{variable: e.builtIn(which, spv.StorageInput, e.vector(n, count), !n.float && n != boolean)}
	if count > 1 {
		p.steps = []id{e.uint(uint32(component))}
	}
	return e.op(spv.OpLoad, e.scalar(n), e.chain(p, e.scalar(n)))
}

// systemValue translates an operation that reads a built-in, or returns false.
func (e *emitter) systemValue(v *ir.Value) (id, bool) {
	n, count := u32, 1
	var which id
	switch v.Op {
	case ir.OpThreadID:
		which, count = spv.BuiltInGlobalInvocationID, 3
	case ir.OpGroupID:
		which, count = spv.BuiltInWorkgroupID, 3
	case ir.OpThreadIDInGroup:
		which, count = spv.BuiltInLocalInvocationID, 3
	case ir.OpDomainLocation:
		which, count, n = spv.BuiltInTessCoord, 3, f32
	case ir.OpFlattenedThreadIDInGroup:
		which = spv.BuiltInLocalInvocationIndex
	case ir.OpOutputControlPointID, ir.OpGSInstanceID:
		which = spv.BuiltInInvocationID
	case ir.OpPrimitiveID:
		which = spv.BuiltInPrimitiveID
	case ir.OpSampleIndex:
		which = spv.BuiltInSampleID
	case ir.OpInnerCoverage:
		which, n = spv.BuiltInFullyCoveredEXT, boolean
	case ir.OpViewID:
		which = spv.BuiltInViewIndex
	case ir.OpStartVertexLocation:
		which = spv.BuiltInBaseVertex
	case ir.OpStartInstanceLocation:
		which = spv.BuiltInBaseInstance
	case ir.OpWaveLaneIndex:
		which = spv.BuiltInSubgroupLocalInvocationID
	case ir.OpWaveLaneCount:
		which = spv.BuiltInSubgroupSize
	case ir.OpCoverage:
		t := e.scalar(u32)
		mask := e.builtIn(spv.BuiltInSampleMask, spv.StorageInput, e.arrayType(t, 1, 0), true)
		return e.op(spv.OpLoad, t, e.chain(place{variable: mask, steps: []id{e.uint(0)}}, t)), true
	case ir.OpBuiltinInput:
		t, own := e.valueType(v.Type), e.numberOf(v.Type)
		return e.op(spv.OpLoad, t, e.builtIn(id(v.Imm), spv.StorageInput, t, !own.float && own != boolean).id), true
	default:
		return 0, false
	}
	var axis uint64
	if count > 1 {
		axis = v.Args[0].Imm
	}
	return e.fromStored(e.loadBuiltIn(which, n, count, axis), n, v.Type), true
}

// builtInShape is the variable behind a system value in a signature.
type builtInShape struct {
	which  id
	number number
	cols   int
	// length is that of an array of scalars, in which the element starts at offset.
	length, offset uint32
}

// holds reports whether an element's numbers fit in the variable.
func (s *builtInShape) holds(el *abi.Element) bool {
	switch {
	case el.Component.IsFloat() != s.number.float || el.Component.Bits() > 32:
		return false
	case s.length > 0:
		return s.offset+uint32(el.Rows)*uint32(el.Cols) <= s.length
	}
	return el.Rows == 1 && int(el.Cols) <= s.cols
}

// builtInFor returns the built-in that an element of a signature stands for, if any.
func (e *emitter) builtInFor(el *abi.Element, signature []*abi.Element, class id) (builtInShape, bool) {
	stage, s := e.entry.Stage, builtInShape{number: u32, cols: 1}
	pixelInput := stage == target.Pixel && class == spv.StorageInput
	if el.Vulkan.Builtin != "" {
		return e.namedBuiltIn(el, class), true
	}
	switch el.System {
	case abi.SVPosition:
		if s.which, s.number, s.cols = spv.BuiltInPosition, f32, 4; pixelInput {
			s.which = spv.BuiltInFragCoord
		}
	case abi.SVClipDistance, abi.SVCullDistance:
		s.which, s.number = spv.BuiltInClipDistance+word(el.System == abi.SVCullDistance), f32
		for _, other := range signature {
			if size := uint32(other.Rows) * uint32(other.Cols); other.System == el.System {
				s.length, s.offset = s.length+size, s.offset+size*uint32(word(other.Indices[0] < el.Indices[0]))
			}
		}
	case abi.SVTessFactor:
		s.which, s.number, s.length, s.offset = spv.BuiltInTessLevelOuter, f32, 4, el.Indices[0]
	case abi.SVInsideTessFactor:
		s.which, s.number, s.length, s.offset = spv.BuiltInTessLevelInner, f32, 2, el.Indices[0]
	case abi.SVCoverage:
		s.which, s.length = spv.BuiltInSampleMask, 1
	case abi.SVDepth, abi.SVDepthLessEqual, abi.SVDepthGreaterEqual:
		s.which, s.number = spv.BuiltInFragDepth, f32
	case abi.SVBarycentrics:
		if s.which, s.number, s.cols = spv.BuiltInBaryCoordKHR, f32, 3; isNoPerspective(el.Interpolation) {
			s.which = spv.BuiltInBaryCoordNoPerspKHR
		}
	case abi.SVIsFrontFace:
		s.which, s.number = spv.BuiltInFrontFacing, boolean
		return s, pixelInput
	case abi.SVCullPrimitive:
		s.which, s.number = spv.BuiltInCullPrimitiveEXT, boolean
	case abi.SVVertexID:
		s.which = spv.BuiltInVertexIndex
	case abi.SVInstanceID:
		s.which = spv.BuiltInInstanceIndex
	case abi.SVPrimitiveID:
		s.which = spv.BuiltInPrimitiveID
	case abi.SVSampleIndex:
		s.which = spv.BuiltInSampleID
	case abi.SVStencilRef:
		s.which = spv.BuiltInFragStencilRefEXT
	case abi.SVRenderTargetArrayIndex, abi.SVViewportArrayIndex:
		s.which = spv.BuiltInLayer + word(el.System == abi.SVViewportArrayIndex)
		return s, pixelInput || class == spv.StorageOutput && stage != target.Hull
	case abi.SVShadingRate:
		if s.which = spv.BuiltInPrimitiveShadingRateKHR; pixelInput {
			s.which = spv.BuiltInShadingRateKHR
		}
		return s, pixelInput || class == spv.StorageOutput && stage != target.Hull && stage != target.Domain
	default:
		return s, false
	}
	return s, true
}

func isNoPerspective(i abi.Interpolation) bool {
	return i == abi.LinearNoPerspective || i == abi.LinearNoPerspectiveCentroid || i == abi.LinearNoPerspectiveSample
}

// namedBuiltIn returns the variable that [[vk::builtin]] names.
func (e *emitter) namedBuiltIn(el *abi.Element, class id) builtInShape {
	s, allowed, input := builtInShape{number: u32, cols: 1}, anyStage, class == spv.StorageInput
	switch el.Vulkan.Builtin {
	case "PointSize":
		s.which, s.number, allowed = spv.BuiltInPointSize, f32, 1<<target.Hull|1<<target.Domain|1<<target.Geometry
		if !input {
			allowed |= 1<<target.Vertex | 1<<target.Mesh
		}
		input = true // it alone may be an output too
	case "HelperInvocation":
		s.which, s.number, allowed = spv.BuiltInHelperInvocation, boolean, 1<<target.Pixel
	case "BaseVertex":
		s.which, allowed = spv.BuiltInBaseVertex, 1<<target.Vertex
	case "BaseInstance":
		s.which, allowed = spv.BuiltInBaseInstance, 1<<target.Vertex
	case "DrawIndex":
		s.which, allowed = spv.BuiltInDrawIndex, 1<<target.Vertex|1<<target.Mesh|1<<target.Amplification
	case "DeviceIndex":
		s.which = spv.BuiltInDeviceIndex
	default:
		e.unsupported("the built-in '" + el.Vulkan.Builtin + "'")
	}
	if !input || allowed>>e.entry.Stage&1 == 0 {
		e.errorf("'%s' cannot be %s of a %s shader", el.Vulkan.Builtin, [...]string{"an input", "an output"}[word(class == spv.StorageOutput)], e.entry.Stage)
	} else if el.Vulkan.HasLocation {
		e.errorf("a built-in cannot have a 'vk::location'")
	}
	return s
}
