package ir

import "github.com/hlslc/hlslc/abi"

// The shader operations. An operand may be a scalar, a vector, a handle, an
// opaque object or a pointer; a variable whose pointer is passed stays in memory
// with its own type. A result may be a scalar, a vector, an object, a pointer or
// a struct of scalars and vectors, such as a Checked pair. An integer operand
// is an I32 unless noted, and one that is absent is undefined.
const (
	// System values. An axis is a constant.

	OpThreadID        Op = firstShaderOp + iota // (axis)
	OpGroupID                                   // (axis)
	OpThreadIDInGroup                           // (axis)
	OpFlattenedThreadIDInGroup
	OpDomainLocation // (axis)
	OpOutputControlPointID
	OpPrimitiveID
	OpGSInstanceID
	OpSampleIndex
	OpCoverage
	OpInnerCoverage
	OpViewID
	OpStartVertexLocation
	OpStartInstanceLocation
	OpRenderTargetSampleCount
	OpRenderTargetSamplePosition // (sample): two F32
	OpIsHelperLane

	// Synchronisation and discarding.

	OpBarrier         // Imm: a BarrierMode
	OpBarrierByType   // (memory flags, semantic flags), as HLSL's Barrier
	OpBarrierByHandle // (UAV, semantic flags)
	OpBarrierByRecord // (node records, semantic flags)
	OpDiscard         // (condition)

	// The operand of these is a value, which the optimiser traces back to an
	// input. It leaves an OpLoadInput there, for the back end to take apart.

	OpEvalCentroid      // (input)
	OpEvalSampleIndex   // (input, sample)
	OpEvalSnapped       // (input, x, y)
	OpAttributeAtVertex // (input, vertex)

	// Derivatives, each of one value.

	OpDerivCoarseX
	OpDerivCoarseY
	OpDerivFineX
	OpDerivFineY

	// Arithmetic on packed values.

	OpMakeDouble  // (low, high)
	OpSplitDouble // (F64): two I32, the low one first
	OpMsad        // (reference, source, sum)
	OpDot2AddHalf // (F32 sum, two F16, two F16)
	OpDot4AddI8   // (sum, a, b)
	OpDot4AddU8   // (sum, a, b)
	OpPack4x8     // (constant PackMode, four I16 or I32): an I32
	OpUnpack4x8   // (constant 1 if signed or else 0, I32): four I16 or I32

	// Sampling. The operands start with (texture, sampler, location, offset) and go
	// on as noted. The location ends with the layer, if there is one. The offset is
	// absent for a cube, and a clamp may be absent. The result is the element, one
	// float for a comparison or four components for a gather; or its Checked pair.

	OpSample             // (..., clamp)
	OpSampleBias         // (..., bias, clamp)
	OpSampleLevel        // (..., level)
	OpSampleGrad         // (..., ddx, ddy, clamp)
	OpSampleCmp          // (..., reference, clamp)
	OpSampleCmpBias      // (..., reference, bias, clamp)
	OpSampleCmpLevel     // (..., reference, level)
	OpSampleCmpLevelZero // (..., reference)
	OpSampleCmpGrad      // (..., reference, ddx, ddy, clamp)
	OpGather             // (..., constant channel)
	OpGatherCmp          // (..., constant channel, reference)
	OpGatherRaw

	// Sampler feedback. The operands start with (feedback texture, texture,
	// sampler, location).

	OpFeedback      // (..., clamp)
	OpFeedbackBias  // (..., bias, clamp)
	OpFeedbackLevel // (..., level)
	OpFeedbackGrad  // (..., ddx, ddy, clamp)

	// Other operations on resources.

	OpCalculateLOD // (texture, sampler, location in a layer, constant Bool clamped)
	// OpDimensions (handle, mip level or absent) yields four I32: the sizes, then
	// the layers, with the levels or samples always last. A buffer's size is in
	// elements, or in bytes if it has none.
	OpDimensions
	OpSamplePosition // (multisampled texture, sample): two F32
	OpUpdateCounter  // (handle, constant 1 or -1): the lesser of the old and new counts
	OpCheckAccess    // (status of a Checked pair): Bool
	OpSubpass        // (input attachment, sample or absent)

	// Waves and quads. A mask is four I32, and a WaveOp is the Imm.

	OpWaveLaneIndex // a ray tracing call may move a thread to another lane
	OpWaveLaneCount
	OpWaveIsFirstLane
	OpWaveAny                  // (Bool)
	OpWaveAll                  // (Bool)
	OpWaveAllEqual             // (value): Bool
	OpWaveBallot               // (Bool): a mask
	OpWaveMatch                // (scalar or long vector): a mask
	OpWaveReadLane             // (value, lane)
	OpWaveReadFirst            // (value)
	OpWaveCountBits            // (Bool)
	OpWavePrefixCountBits      // (Bool)
	OpWaveMultiPrefixCountBits // (Bool, each word of a mask)
	OpWaveReduce               // (value); any WaveOp
	OpWavePrefix               // (value); a sum or a product
	OpWaveMultiPrefix          // (value, each word of a mask); no minimum or maximum
	OpQuadReadLane             // (value, lane)
	OpQuadSwap                 // (value, constant 0 across x, 1 across y or 2 diagonally)
	OpQuadVote                 // (Bool, constant 0 for any or 1 for all)

	// Geometry, mesh and amplification shaders.

	OpEmitStream          // (constant stream)
	OpCutStream           // (constant stream)
	OpSetMeshOutputCounts // (vertices, primitives)
	OpMeshPayload         // a pointer to the payload
	OpDispatchMesh        // (x, y, z, pointer to the payload)

	// Ray tracing. A ray is four operands: origin, TMin, direction and TMax. Each
	// operation that reads a RayProperty has it as its Imm and yields one scalar: its
	// last operands are the constant component, or row and column, if there are any.

	// OpTraceRay (scene, flags, instance mask, hit group offset, hit group stride,
	// miss index, ray, pointer to the payload)
	OpTraceRay
	OpReportHit             // (t, kind, pointer to the attributes): Bool
	OpCallShader            // (index, pointer to the parameter)
	OpIgnoreHit             // OpUnreachable follows
	OpAcceptHitAndEndSearch // OpUnreachable follows
	OpRayValue              // a RayProperty of this shader's ray, other than RayT
	OpRayTCurrent
	OpNewRayQuery           // (constant ray flags, constant query flags)
	OpQueryTrace            // (query, scene, flags, instance mask, ray)
	OpQueryProceed          // (query): Bool
	OpQueryAbort            // (query)
	OpQueryCommitTriangle   // (query)
	OpQueryCommitProcedural // (query, t)
	OpQueryCandidate        // (query): a RayProperty of the candidate hit
	OpQueryCommitted        // (query): a RayProperty of the committed hit or of the ray
	OpHitNop
	OpHitMiss                    // (flags, miss index, ray)
	OpHitTraceRay                // as OpTraceRay
	OpHitFromQuery               // (query)
	OpHitFromQueryWithAttributes // (query, kind, pointer to the attributes)
	OpHitInvoke                  // (hit, pointer to the payload)
	OpHitValue                   // (hit): a RayProperty
	OpHitAttributes              // (hit, pointer to fill)
	OpHitWithShaderIndex         // (hit, index): the changed hit
	OpHitRootConstant            // (hit, byte offset)
	OpReorderThread              // (hit, hint, number of the hint's bits)

	// Work graphs. The first four make a node object, and have its NodeInfo as Imm.

	OpNodeInput            // (constant index in the entry's inputs)
	OpNodeOutput           // (constant index in the entry's outputs)
	OpIndexNodeOutput      // (array of outputs, index)
	OpAllocateRecords      // (output, count, constant Bool per thread)
	OpRecordPtr            // (records, index): a pointer into SpaceRecord
	OpIncrementOutputCount // (output, count, constant Bool per thread)
	OpOutputComplete       // (records)
	OpInputRecordCount     // (input)
	OpFinishedSharing      // (input): Bool
	OpNodeOutputIsValid    // (output): Bool
	OpRemainingRecursionLevels

	// Only SPIR-V has these.

	OpReadClock    // (constant scope): I64
	OpDevicePtr    // (I64 address): a pointer into SpaceStorage. Imm: its alignment
	OpSpecConstant // (constant default): a scalar. Imm: its constant_id
	OpBuiltinInput // a scalar or a vector. Imm: its BuiltIn decoration

	lastOp
)

var shaderOps = [lastOp - firstShaderOp]OpInfo{
	OpThreadID - firstShaderOp:                   {"thread.id", 0},
	OpGroupID - firstShaderOp:                    {"group.id", 0},
	OpThreadIDInGroup - firstShaderOp:            {"thread.id.in.group", 0},
	OpFlattenedThreadIDInGroup - firstShaderOp:   {"flattened.thread.id.in.group", 0},
	OpDomainLocation - firstShaderOp:             {"domain.location", 0},
	OpOutputControlPointID - firstShaderOp:       {"output.control.point.id", 0},
	OpPrimitiveID - firstShaderOp:                {"primitive.id", 0},
	OpGSInstanceID - firstShaderOp:               {"gs.instance.id", 0},
	OpSampleIndex - firstShaderOp:                {"sample.index", 0},
	OpCoverage - firstShaderOp:                   {"coverage", 0},
	OpInnerCoverage - firstShaderOp:              {"inner.coverage", 0},
	OpViewID - firstShaderOp:                     {"view.id", 0},
	OpStartVertexLocation - firstShaderOp:        {"start.vertex.location", 0},
	OpStartInstanceLocation - firstShaderOp:      {"start.instance.location", 0},
	OpRenderTargetSampleCount - firstShaderOp:    {"render.target.sample.count", Pinned},
	OpRenderTargetSamplePosition - firstShaderOp: {"render.target.sample.position", Pinned},
	OpIsHelperLane - firstShaderOp:               {"is.helper.lane", Reads},
	OpBarrier - firstShaderOp:                    {"barrier", Writes},
	OpBarrierByType - firstShaderOp:              {"barrier.by.memory.type", Writes},
	OpBarrierByHandle - firstShaderOp:            {"barrier.by.memory.handle", Writes},
	OpBarrierByRecord - firstShaderOp:            {"barrier.by.node.record.handle", Writes},
	OpDiscard - firstShaderOp:                    {"discard", Writes},
	OpEvalCentroid - firstShaderOp:               {"eval.centroid", Componentwise | Derivative},
	OpEvalSampleIndex - firstShaderOp:            {"eval.sample.index", Componentwise | Derivative},
	OpEvalSnapped - firstShaderOp:                {"eval.snapped", Componentwise | Derivative},
	OpAttributeAtVertex - firstShaderOp:          {"attribute.at.vertex", Componentwise},
	OpDerivCoarseX - firstShaderOp:               {"ddx.coarse", Componentwise | Derivative},
	OpDerivCoarseY - firstShaderOp:               {"ddy.coarse", Componentwise | Derivative},
	OpDerivFineX - firstShaderOp:                 {"ddx.fine", Componentwise | Derivative},
	OpDerivFineY - firstShaderOp:                 {"ddy.fine", Componentwise | Derivative},
	OpMakeDouble - firstShaderOp:                 {"asdouble", Componentwise},
	OpSplitDouble - firstShaderOp:                {"splitdouble", 0},
	OpMsad - firstShaderOp:                       {"msad", Componentwise},
	OpDot2AddHalf - firstShaderOp:                {"dot2add", 0},
	OpDot4AddI8 - firstShaderOp:                  {"dot4add.i8packed", 0},
	OpDot4AddU8 - firstShaderOp:                  {"dot4add.u8packed", 0},
	OpPack4x8 - firstShaderOp:                    {"pack4x8", 0},
	OpUnpack4x8 - firstShaderOp:                  {"unpack4x8", 0},
	OpSample - firstShaderOp:                     {"resource.sample", Derivative | Pinned},
	OpSampleBias - firstShaderOp:                 {"resource.samplebias", Derivative | Pinned},
	OpSampleLevel - firstShaderOp:                {"resource.samplelevel", Pinned},
	OpSampleGrad - firstShaderOp:                 {"resource.samplegrad", Pinned},
	OpSampleCmp - firstShaderOp:                  {"resource.samplecmp", Derivative | Pinned},
	OpSampleCmpBias - firstShaderOp:              {"resource.samplecmpbias", Derivative | Pinned},
	OpSampleCmpLevel - firstShaderOp:             {"resource.samplecmplevel", Pinned},
	OpSampleCmpLevelZero - firstShaderOp:         {"resource.samplecmplevelzero", Pinned},
	OpSampleCmpGrad - firstShaderOp:              {"resource.samplecmpgrad", Pinned},
	OpGather - firstShaderOp:                     {"resource.gather", Pinned},
	OpGatherCmp - firstShaderOp:                  {"resource.gather.cmp", Pinned},
	OpGatherRaw - firstShaderOp:                  {"resource.gather.raw", Pinned},
	OpFeedback - firstShaderOp:                   {"resource.feedback", Writes | Derivative},
	OpFeedbackBias - firstShaderOp:               {"resource.feedbackbias", Writes | Derivative},
	OpFeedbackLevel - firstShaderOp:              {"resource.feedbacklevel", Writes},
	OpFeedbackGrad - firstShaderOp:               {"resource.feedbackgrad", Writes},
	OpCalculateLOD - firstShaderOp:               {"resource.calculate.lod", Derivative | Pinned},
	OpDimensions - firstShaderOp:                 {"resource.getdimensions", Pinned},
	OpSamplePosition - firstShaderOp:             {"resource.getsampleposition", Pinned},
	OpUpdateCounter - firstShaderOp:              {"resource.updatecounter", Writes},
	OpCheckAccess - firstShaderOp:                {"check.access.fully.mapped", Pinned},
	OpSubpass - firstShaderOp:                    {"subpass.load", Pinned},
	OpWaveLaneIndex - firstShaderOp:              {"wave.getlaneindex", Reads},
	OpWaveLaneCount - firstShaderOp:              {"wave.get.lane.count", 0},
	OpWaveIsFirstLane - firstShaderOp:            {"wave.is.first.lane", Wave},
	OpWaveAny - firstShaderOp:                    {"wave.any", Wave},
	OpWaveAll - firstShaderOp:                    {"wave.all", Wave},
	OpWaveAllEqual - firstShaderOp:               {"wave.all.equal", Componentwise | Wave},
	OpWaveBallot - firstShaderOp:                 {"wave.ballot", Wave},
	OpWaveMatch - firstShaderOp:                  {"wave.match", Wave},
	OpWaveReadLane - firstShaderOp:               {"wave.readlane", Componentwise | Wave},
	OpWaveReadFirst - firstShaderOp:              {"wave.readlane.first", Componentwise | Wave},
	OpWaveCountBits - firstShaderOp:              {"wave.active.countbits", Wave},
	OpWavePrefixCountBits - firstShaderOp:        {"wave.prefix.bit.count", Wave},
	OpWaveMultiPrefixCountBits - firstShaderOp:   {"wave.multi.prefix.bit.count", Wave},
	OpWaveReduce - firstShaderOp:                 {"wave.reduce", Componentwise | Wave},
	OpWavePrefix - firstShaderOp:                 {"wave.prefix", Componentwise | Wave},
	OpWaveMultiPrefix - firstShaderOp:            {"wave.multi.prefix", Componentwise | Wave},
	OpQuadReadLane - firstShaderOp:               {"quad.read.lane", Componentwise | Wave},
	OpQuadSwap - firstShaderOp:                   {"quad.swap", Componentwise | Wave},
	OpQuadVote - firstShaderOp:                   {"quad.vote", Wave},
	OpEmitStream - firstShaderOp:                 {"emit.stream", Writes},
	OpCutStream - firstShaderOp:                  {"cut.stream", Writes},
	OpSetMeshOutputCounts - firstShaderOp:        {"set.mesh.output.counts", Writes},
	OpMeshPayload - firstShaderOp:                {"get.mesh.payload", 0},
	OpDispatchMesh - firstShaderOp:               {"dispatch.mesh", Writes},
	OpTraceRay - firstShaderOp:                   {"trace.ray", Writes},
	OpReportHit - firstShaderOp:                  {"report.hit", Writes},
	OpCallShader - firstShaderOp:                 {"call.shader", Writes},
	OpIgnoreHit - firstShaderOp:                  {"ignore.hit", Writes},
	OpAcceptHitAndEndSearch - firstShaderOp:      {"accept.hit.and.end.search", Writes},
	OpRayValue - firstShaderOp:                   {"ray", Pinned},
	OpRayTCurrent - firstShaderOp:                {"ray.t.current", Reads | Pinned},
	OpNewRayQuery - firstShaderOp:                {"allocate.ray.query", Unique},
	OpQueryTrace - firstShaderOp:                 {"ray.query.trace", Writes},
	OpQueryProceed - firstShaderOp:               {"ray.query.proceed", Writes},
	OpQueryAbort - firstShaderOp:                 {"ray.query.abort", Writes},
	OpQueryCommitTriangle - firstShaderOp:        {"ray.query.commit.triangle", Writes},
	OpQueryCommitProcedural - firstShaderOp:      {"ray.query.commit.procedural", Writes},
	OpQueryCandidate - firstShaderOp:             {"ray.query.candidate", Reads | Pinned},
	OpQueryCommitted - firstShaderOp:             {"ray.query.committed", Reads | Pinned},
	OpHitNop - firstShaderOp:                     {"hit.object.make.nop", 0},
	OpHitMiss - firstShaderOp:                    {"hit.object.make.miss", 0},
	OpHitTraceRay - firstShaderOp:                {"hit.object.trace.ray", Writes},
	OpHitFromQuery - firstShaderOp:               {"hit.object.from.ray.query", Reads | Pinned},
	OpHitFromQueryWithAttributes - firstShaderOp: {"hit.object.from.ray.query.with.attributes", Writes},
	OpHitInvoke - firstShaderOp:                  {"hit.object.invoke", Writes},
	OpHitValue - firstShaderOp:                   {"hit.object", 0},
	OpHitAttributes - firstShaderOp:              {"hit.object.attributes", Writes},
	OpHitWithShaderIndex - firstShaderOp:         {"hit.object.set.shader.table.index", 0},
	OpHitRootConstant - firstShaderOp:            {"hit.object.load.local.root.table.constant", Pinned},
	OpReorderThread - firstShaderOp:              {"maybe.reorder.thread", Writes},
	OpNodeInput - firstShaderOp:                  {"node.input", 0},
	OpNodeOutput - firstShaderOp:                 {"node.output", 0},
	OpIndexNodeOutput - firstShaderOp:            {"node.output.index", Pinned},
	OpAllocateRecords - firstShaderOp:            {"node.allocate.records", Writes},
	OpRecordPtr - firstShaderOp:                  {"node.record.pointer", Pinned},
	OpIncrementOutputCount - firstShaderOp:       {"node.increment.output.count", Writes},
	OpOutputComplete - firstShaderOp:             {"node.output.complete", Writes},
	OpInputRecordCount - firstShaderOp:           {"node.input.record.count", 0},
	OpFinishedSharing - firstShaderOp:            {"node.finished.cross.group.sharing", Writes},
	OpNodeOutputIsValid - firstShaderOp:          {"node.output.is.valid", Pinned},
	OpRemainingRecursionLevels - firstShaderOp:   {"node.remaining.recursion.levels", 0},
	OpReadClock - firstShaderOp:                  {"read.clock", Writes},
	OpDevicePtr - firstShaderOp:                  {"device.pointer", 0},
	OpSpecConstant - firstShaderOp:               {"spec.constant", 0},
	OpBuiltinInput - firstShaderOp:               {"builtin.input", Reads},
}

// IsLongVector reports whether t is a vector of over four components, as Shader
// Model 6.9 allows.
func (t *Type) IsLongVector() bool { return t.Kind == KindVector && t.Len > 4 }

// BarrierMode is the Imm of an [OpBarrier]. The values are DXIL's.
type BarrierMode uint8

// What a barrier does.
const (
	BarrierSync   BarrierMode = 1 // waits for the group
	BarrierDevice BarrierMode = 2 // completes accesses to UAVs
	BarrierShared BarrierMode = 8 // completes accesses to groupshared memory
)

// PackMode says how [OpPack4x8] narrows. The values are DXIL's.
type PackMode uint8

// The modes.
const (
	PackTruncate PackMode = iota
	PackClampUnsigned
	PackClampSigned
)

// WaveOp is how a wave operation combines lanes. The signed ones also serve floats.
type WaveOp uint8

// The ways to combine lanes.
const (
	WaveSum WaveOp = iota
	WaveProduct
	WaveMin
	WaveMax
	WaveUSum
	WaveUProduct
	WaveUMin
	WaveUMax
	WaveAnd
	WaveOr
	WaveXor
)

func (w WaveOp) String() string {
	return [...]string{"sum", "product", "min", "max", "usum", "uproduct", "umin", "umax", "and", "or", "xor"}[w]
}

// RayProperty is something known of a ray or of what it hit.
type RayProperty uint8

// The properties. The transforms have three rows and four columns.
const (
	RayFlags RayProperty = iota
	RayTMin
	RayWorldOrigin
	RayWorldDirection
	RayT
	RayObjectOrigin
	RayObjectDirection
	RayObjectToWorld
	RayWorldToObject
	RayInstanceIndex
	RayInstanceID
	RayGeometryIndex
	RayPrimitiveIndex
	RayHitKind // not of a query

	RayLaunchIndex // only of OpRayValue, as is the next
	RayLaunchSize

	RayStatus // only of a query, as are the next four: the candidate's type or the committed status
	RayBarycentrics
	RayFrontFace
	RayHitGroupOffset
	RayNonOpaque // of a procedural candidate

	RayIsHit // only of a hit object, as are the next three
	RayIsMiss
	RayIsNop
	RayShaderIndex

	NumRayProperties
)

func (p RayProperty) String() string {
	return [NumRayProperties]string{
		"flags", "t.min", "world.origin", "world.direction", "t", "object.origin", "object.direction",
		"object.to.world", "world.to.object", "instance.index", "instance.id", "geometry.index",
		"primitive.index", "hit.kind", "launch.index", "launch.size", "status", "barycentrics",
		"front.face", "hit.group.offset", "non.opaque", "is.hit", "is.miss", "is.nop", "shader.index",
	}[p]
}

// NodeInfo packs what a node object is, and the size of its record, into an Imm.
func NodeInfo(flags abi.NodeFlags, recordSize uint32) uint64 {
	return uint64(flags)<<32 | uint64(recordSize)
}

// NodeInfo unpacks the Imm of an operation that makes a node object.
func (v *Value) NodeInfo() (flags abi.NodeFlags, recordSize uint32) {
	return abi.NodeFlags(v.Imm >> 32), uint32(v.Imm)
}
