package spirv

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

func (e *emitter) shaderOperation(v *ir.Value) id {
	if x, ok := e.systemValue(v); ok {
		return x
	}
	switch op := v.Op; {
	case op >= ir.OpSample && op <= ir.OpGatherCmp:
		return e.sample(v)
	case op >= ir.OpEvalCentroid && op <= ir.OpAttributeAtVertex:
		return e.interpolate(v)
	case op >= ir.OpDerivCoarseX && op <= ir.OpDerivFineY:
		return e.derivative(v)
	case op >= ir.OpMakeDouble && op <= ir.OpUnpack4x8:
		return e.packed(v)
	case op >= ir.OpWaveIsFirstLane && op <= ir.OpQuadVote:
		return e.wave(v)
	case op >= ir.OpTraceRay && op <= ir.OpQueryCommitted:
		return e.rayOperation(v)
	case op >= ir.OpHitNop && op <= ir.OpReorderThread:
		return e.unsupported("shader execution reordering")
	case op >= ir.OpFeedback && op <= ir.OpFeedbackGrad:
		return e.unsupported("sampler feedback")
	case op >= ir.OpBarrier && op <= ir.OpBarrierByHandle:
		e.synchronize(v)
		return 0
	}
	return e.otherOperation(v)
}

func (e *emitter) otherOperation(v *ir.Value) id {
	switch v.Op {
	case ir.OpCalculateLOD:
		return e.levelOfDetail(v)
	case ir.OpDimensions:
		return e.dimensions(v)
	case ir.OpSamplePosition:
		return e.samplePosition(v)
	case ir.OpUpdateCounter:
		return e.updateCounter(v)
	case ir.OpSubpass:
		return e.loadSubpass(v)
	case ir.OpDevicePtr:
		return e.devicePointer(v)
	case ir.OpSpecConstant:
		return e.specConstant(v)
	case ir.OpCheckAccess:
		e.require(spv.CapabilitySparseResidency)
		return e.op(spv.OpImageSparseTexelsResident, e.scalar(boolean), e.value(v.Args[0]))
	case ir.OpReadClock:
		e.require(spv.CapabilityShaderClockKHR)
		return e.op(spv.OpReadClockKHR, e.scalar(u64), e.value(v.Args[0]))
	case ir.OpIsHelperLane:
		if e.entry.Stage != target.Pixel {
			return e.constant(boolean, 0)
		}
		e.require(spv.CapabilityDemoteToHelperInvocation)
		e.useExtension(demoteExtension, never) // the query did not join SPIR-V with the rest
		return e.op(spv.OpIsHelperInvocationEXT, e.scalar(boolean))
	case ir.OpDiscard:
		e.discard(v.Args[0])
	case ir.OpEmitStream, ir.OpCutStream:
		if cut := spv.Op(word(v.Op == ir.OpCutStream)); e.usesStreams() {
			e.body.Add(spv.OpEmitStreamVertex+cut, e.value(v.Args[0]))
		} else {
			e.body.Add(spv.OpEmitVertex + cut)
		}
	case ir.OpSetMeshOutputCounts:
		e.setMeshOutputs(v.Args)
	case ir.OpMeshPayload: // a pointer
	default:
		e.unsupported("'" + v.Op.String() + "'")
	}
	return 0
}

func (e *emitter) setMeshOutputs(counts []*ir.Value) {
	for i, most := range [...]uint32{e.entry.Mesh.MaxVertices, e.entry.Mesh.MaxPrimitives} {
		if counts[i].IsConst() && counts[i].Imm > uint64(most) {
			e.errorf("the count %d is more than the %d that the shader declares", counts[i].Imm, most)
		}
	}
	e.body.Add(spv.OpSetMeshOutputsEXT, e.values(counts)...)
}

// derivative works in 32 bits, the only width that Vulkan has them for.
func (e *emitter) derivative(v *ir.Value) id {
	e.useDerivatives()
	e.require(spv.CapabilityDerivativeControl)
	op := [...]spv.Op{spv.OpDPdxCoarse, spv.OpDPdyCoarse, spv.OpDPdxFine, spv.OpDPdyFine}[v.Op-ir.OpDerivCoarseX]
	return e.fromStored(e.op(op, e.scalar(f32), e.valueAs(v.Args[0], f32)), f32, v.Type)
}

// discard keeps the pixel as a helper, as Direct3D does, where the target is known to allow it.
func (e *emitter) discard(condition *ir.Value) {
	demote := e.version >= spv.V16 || slices.Contains(e.options.Extensions, demoteExtension)
	e.when(e.value(condition), func() bool {
		if demote {
			e.require(spv.CapabilityDemoteToHelperInvocation)
			e.body.Add(spv.OpDemoteToHelperInvocation)
		} else {
			e.body.Add(spv.OpKill)
		}
		return demote
	})
}

// The flags of HLSL's Barrier.
const (
	uavMemory    = 1
	sharedMemory = 2

	groupSync   = 1
	deviceScope = 4
)

func (e *emitter) synchronize(v *ir.Value) {
	var memory, flags uint64
	switch mode := ir.BarrierMode(v.Imm); v.Op {
	case ir.OpBarrierByType:
		memory, flags = v.Args[0].Imm, v.Args[1].Imm
	case ir.OpBarrierByHandle:
		memory, flags = uavMemory, v.Args[1].Imm
	default:
		if flags = uint64(mode & ir.BarrierSync); mode&ir.BarrierDevice != 0 {
			memory, flags = uavMemory, flags|deviceScope
		}
		if mode&ir.BarrierShared != 0 {
			memory |= sharedMemory
		}
	}
	var scope, semantics uint32 = spv.ScopeWorkgroup, 0
	hasGroup := e.entry.Stage.HasThreadGroup()
	if flags&deviceScope != 0 || !hasGroup {
		scope = spv.ScopeDevice
	}
	if memory&uavMemory != 0 {
		semantics |= spv.SemanticsUniform | spv.SemanticsImage
	}
	if memory&sharedMemory != 0 && hasGroup {
		semantics |= spv.SemanticsWorkgroup
	}
	if flags&groupSync != 0 && !hasGroup {
		e.wrongStage("a barrier that waits for the group")
	}
	e.barrier(flags&groupSync != 0, scope, semantics)
}

func (e *emitter) barrier(wait bool, scope, semantics uint32) {
	if semantics != 0 {
		semantics |= spv.SemanticsAcquireRelease
	}
	if wait {
		e.body.Add(spv.OpControlBarrier, e.uint(spv.ScopeWorkgroup), e.uint(scope), e.uint(semantics))
	} else if semantics != 0 {
		e.body.Add(spv.OpMemoryBarrier, e.uint(scope), e.uint(semantics))
	}
}

func (e *emitter) specConstant(v *ir.Value) id {
	if c := e.specs[v.Imm]; c != 0 {
		return c
	}
	n, bits := e.numberOf(v.Type), e.computedBits(v.Type, v.Args[0].Imm)
	var c id
	if n == boolean {
		c = e.declareValue(spv.OpSpecConstantFalse-spv.Op(bits), e.scalar(n))
	} else {
		c = e.declareValue(spv.OpSpecConstant, e.scalar(n), literal(n, bits, new([2]id))...)
	}
	e.decorate(c, spv.DecorationSpecID, id(v.Imm))
	if e.specs == nil {
		e.specs = map[uint64]id{}
	}
	e.specs[v.Imm] = c
	return c
}
