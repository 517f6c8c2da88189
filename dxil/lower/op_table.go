package lower

import (
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/ir"
)

// mapping says which call an operation becomes. The call's arguments are the
// components of the operands, in order.
type mapping struct {
	// widths has a digit for each of the first operands: the number of arguments
	// that it fills, with undefined values after its own components.
	widths string
	code   op.Code
	// overloadOn is the operand, counted from 1, whose type picks the overload.
	// Zero is the result.
	overloadOn uint8
}

var mappings = [...]mapping{
	ir.OpFAbs:          {code: op.FAbs},
	ir.OpSaturate:      {code: op.Saturate},
	ir.OpIsNaN:         {code: op.IsNaN, overloadOn: 1},
	ir.OpIsInf:         {code: op.IsInf, overloadOn: 1},
	ir.OpIsFinite:      {code: op.IsFinite, overloadOn: 1},
	ir.OpIsNormal:      {code: op.IsNormal, overloadOn: 1},
	ir.OpCos:           {code: op.Cos},
	ir.OpSin:           {code: op.Sin},
	ir.OpTan:           {code: op.Tan},
	ir.OpAcos:          {code: op.Acos},
	ir.OpAsin:          {code: op.Asin},
	ir.OpAtan:          {code: op.Atan},
	ir.OpCosh:          {code: op.Hcos},
	ir.OpSinh:          {code: op.Hsin},
	ir.OpTanh:          {code: op.Htan},
	ir.OpExp2:          {code: op.Exp},
	ir.OpFrac:          {code: op.Frc},
	ir.OpLog2:          {code: op.Log},
	ir.OpSqrt:          {code: op.Sqrt},
	ir.OpRsqrt:         {code: op.Rsqrt},
	ir.OpRound:         {code: op.RoundNe},
	ir.OpFloor:         {code: op.RoundNi},
	ir.OpCeil:          {code: op.RoundPi},
	ir.OpRoundToZero:   {code: op.RoundZ},
	ir.OpReverseBits:   {code: op.Bfrev},
	ir.OpCountBits:     {code: op.Countbits, overloadOn: 1},
	ir.OpFirstBitLow:   {code: op.FirstbitLo, overloadOn: 1},
	ir.OpFirstBitHigh:  {code: op.FirstbitHi, overloadOn: 1},
	ir.OpFirstBitHighS: {code: op.FirstbitSHi, overloadOn: 1},
	ir.OpFMax:          {code: op.FMax},
	ir.OpFMin:          {code: op.FMin},
	ir.OpSMax:          {code: op.IMax},
	ir.OpSMin:          {code: op.IMin},
	ir.OpUMax:          {code: op.UMax},
	ir.OpUMin:          {code: op.UMin},
	ir.OpFMad:          {code: op.FMad},
	ir.OpFma:           {code: op.Fma},
	ir.OpSMad:          {code: op.IMad},
	ir.OpUMad:          {code: op.UMad},
	ir.OpF32ToF16:      {code: op.LegacyF32ToF16},
	ir.OpF16ToF32:      {code: op.LegacyF16ToF32},
	ir.OpFDot:          {code: op.Dot2},

	ir.OpThreadID:                   {code: op.ThreadID},
	ir.OpGroupID:                    {code: op.GroupID},
	ir.OpThreadIDInGroup:            {code: op.ThreadIDInGroup},
	ir.OpFlattenedThreadIDInGroup:   {code: op.FlattenedThreadIDInGroup},
	ir.OpDomainLocation:             {code: op.DomainLocation},
	ir.OpOutputControlPointID:       {code: op.OutputControlPointID},
	ir.OpPrimitiveID:                {code: op.PrimitiveID},
	ir.OpGSInstanceID:               {code: op.GSInstanceID},
	ir.OpSampleIndex:                {code: op.SampleIndex},
	ir.OpCoverage:                   {code: op.Coverage},
	ir.OpInnerCoverage:              {code: op.InnerCoverage},
	ir.OpViewID:                     {code: op.ViewID},
	ir.OpStartVertexLocation:        {code: op.StartVertexLocation},
	ir.OpStartInstanceLocation:      {code: op.StartInstanceLocation},
	ir.OpRenderTargetSampleCount:    {code: op.RenderTargetGetSampleCount},
	ir.OpRenderTargetSamplePosition: {code: op.RenderTargetGetSamplePosition},
	ir.OpIsHelperLane:               {code: op.IsHelperLane},

	ir.OpBarrier:           {code: op.Barrier},
	ir.OpBarrierByType:     {code: op.BarrierByMemoryType},
	ir.OpBarrierByHandle:   {code: op.BarrierByMemoryHandle},
	ir.OpBarrierByRecord:   {code: op.BarrierByNodeRecordHandle},
	ir.OpDiscard:           {code: op.Discard},
	ir.OpEvalCentroid:      {code: op.EvalCentroid},
	ir.OpEvalSampleIndex:   {code: op.EvalSampleIndex},
	ir.OpEvalSnapped:       {code: op.EvalSnapped},
	ir.OpAttributeAtVertex: {code: op.AttributeAtVertex},
	ir.OpDerivCoarseX:      {code: op.DerivCoarseX},
	ir.OpDerivCoarseY:      {code: op.DerivCoarseY},
	ir.OpDerivFineX:        {code: op.DerivFineX},
	ir.OpDerivFineY:        {code: op.DerivFineY},

	ir.OpMakeDouble:  {code: op.MakeDouble},
	ir.OpSplitDouble: {code: op.SplitDouble, overloadOn: 1},
	ir.OpMsad:        {code: op.Msad},
	ir.OpDot2AddHalf: {code: op.Dot2AddHalf},
	ir.OpDot4AddI8:   {code: op.Dot4AddI8Packed},
	ir.OpDot4AddU8:   {code: op.Dot4AddU8Packed},
	ir.OpPack4x8:     {code: op.Pack4x8, overloadOn: 2},
	ir.OpUnpack4x8:   {code: op.Unpack4x8},

	ir.OpSample:             {code: op.Sample, widths: "1143"},
	ir.OpSampleBias:         {code: op.SampleBias, widths: "1143"},
	ir.OpSampleLevel:        {code: op.SampleLevel, widths: "1143"},
	ir.OpSampleGrad:         {code: op.SampleGrad, widths: "114333"},
	ir.OpSampleCmp:          {code: op.SampleCmp, widths: "1143"},
	ir.OpSampleCmpBias:      {code: op.SampleCmpBias, widths: "1143"},
	ir.OpSampleCmpLevel:     {code: op.SampleCmpLevel, widths: "1143"},
	ir.OpSampleCmpLevelZero: {code: op.SampleCmpLevelZero, widths: "1143"},
	ir.OpSampleCmpGrad:      {code: op.SampleCmpGrad, widths: "1143133"},
	ir.OpGather:             {code: op.TextureGather, widths: "1142"},
	ir.OpGatherCmp:          {code: op.TextureGatherCmp, widths: "1142"},
	ir.OpGatherRaw:          {code: op.TextureGatherRaw, widths: "1142"},
	ir.OpFeedback:           {code: op.WriteSamplerFeedback, widths: "1114"},
	ir.OpFeedbackBias:       {code: op.WriteSamplerFeedbackBias, widths: "1114"},
	ir.OpFeedbackLevel:      {code: op.WriteSamplerFeedbackLevel, widths: "1114"},
	ir.OpFeedbackGrad:       {code: op.WriteSamplerFeedbackGrad, widths: "111433"},
	ir.OpCalculateLOD:       {code: op.CalculateLOD, widths: "113"},
	ir.OpDimensions:         {code: op.GetDimensions},
	ir.OpSamplePosition:     {code: op.Texture2DMSGetSamplePosition},
	ir.OpUpdateCounter:      {code: op.BufferUpdateCounter},
	ir.OpCheckAccess:        {code: op.CheckAccessFullyMapped, overloadOn: 1},

	ir.OpWaveLaneIndex:            {code: op.WaveGetLaneIndex},
	ir.OpWaveLaneCount:            {code: op.WaveGetLaneCount},
	ir.OpWaveIsFirstLane:          {code: op.WaveIsFirstLane},
	ir.OpWaveAny:                  {code: op.WaveAnyTrue},
	ir.OpWaveAll:                  {code: op.WaveAllTrue},
	ir.OpWaveAllEqual:             {code: op.WaveActiveAllEqual, overloadOn: 1},
	ir.OpWaveBallot:               {code: op.WaveActiveBallot},
	ir.OpWaveMatch:                {code: op.WaveMatch, overloadOn: 1},
	ir.OpWaveReadLane:             {code: op.WaveReadLaneAt},
	ir.OpWaveReadFirst:            {code: op.WaveReadLaneFirst},
	ir.OpWaveCountBits:            {code: op.WaveAllBitCount},
	ir.OpWavePrefixCountBits:      {code: op.WavePrefixBitCount},
	ir.OpWaveMultiPrefixCountBits: {code: op.WaveMultiPrefixBitCount},
	ir.OpWaveReduce:               {code: op.WaveActiveOp},
	ir.OpWavePrefix:               {code: op.WavePrefixOp},
	ir.OpWaveMultiPrefix:          {code: op.WaveMultiPrefixOp},
	ir.OpQuadReadLane:             {code: op.QuadReadLaneAt},
	ir.OpQuadSwap:                 {code: op.QuadOp},
	ir.OpQuadVote:                 {code: op.QuadVote},

	ir.OpEmitStream:          {code: op.EmitStream},
	ir.OpCutStream:           {code: op.CutStream},
	ir.OpSetMeshOutputCounts: {code: op.SetMeshOutputCounts},
	ir.OpMeshPayload:         {code: op.GetMeshPayload},
	ir.OpDispatchMesh:        {code: op.DispatchMesh, overloadOn: 4},

	ir.OpTraceRay:                   {code: op.TraceRay, overloadOn: 11},
	ir.OpReportHit:                  {code: op.ReportHit, overloadOn: 3},
	ir.OpCallShader:                 {code: op.CallShader, overloadOn: 2},
	ir.OpIgnoreHit:                  {code: op.IgnoreHit},
	ir.OpAcceptHitAndEndSearch:      {code: op.AcceptHitAndEndSearch},
	ir.OpRayTCurrent:                {code: op.RayTCurrent},
	ir.OpNewRayQuery:                {code: op.AllocateRayQuery},
	ir.OpQueryTrace:                 {code: op.RayQueryTraceRayInline},
	ir.OpQueryProceed:               {code: op.RayQueryProceed},
	ir.OpQueryAbort:                 {code: op.RayQueryAbort},
	ir.OpQueryCommitTriangle:        {code: op.RayQueryCommitNonOpaqueTriangleHit},
	ir.OpQueryCommitProcedural:      {code: op.RayQueryCommitProceduralPrimitiveHit},
	ir.OpHitNop:                     {code: op.HitObjectMakeNop},
	ir.OpHitMiss:                    {code: op.HitObjectMakeMiss},
	ir.OpHitTraceRay:                {code: op.HitObjectTraceRay, overloadOn: 11},
	ir.OpHitFromQuery:               {code: op.HitObjectFromRayQuery},
	ir.OpHitFromQueryWithAttributes: {code: op.HitObjectFromRayQueryWithAttrs, overloadOn: 3},
	ir.OpHitInvoke:                  {code: op.HitObjectInvoke, overloadOn: 2},
	ir.OpHitAttributes:              {code: op.HitObjectAttributes, overloadOn: 2},
	ir.OpHitWithShaderIndex:         {code: op.HitObjectSetShaderTableIndex},
	ir.OpHitRootConstant:            {code: op.HitObjectLoadLocalRootTableConstant},
	ir.OpReorderThread:              {code: op.MaybeReorderThread},

	ir.OpNodeInput:                {code: op.CreateNodeInputRecordHandle},
	ir.OpNodeOutput:               {code: op.CreateNodeOutputHandle},
	ir.OpIndexNodeOutput:          {code: op.IndexNodeHandle},
	ir.OpAllocateRecords:          {code: op.AllocateNodeOutputRecords},
	ir.OpRecordPtr:                {code: op.GetNodeRecordPtr},
	ir.OpIncrementOutputCount:     {code: op.IncrementOutputCount},
	ir.OpOutputComplete:           {code: op.OutputComplete},
	ir.OpInputRecordCount:         {code: op.GetInputRecordCount},
	ir.OpFinishedSharing:          {code: op.FinishedCrossGroupSharing},
	ir.OpNodeOutputIsValid:        {code: op.NodeOutputIsValid},
	ir.OpRemainingRecursionLevels: {code: op.GetRemainingRecursionLevels},
}

// rayCodes has the operations that read each property of a ray: the shader's own,
// a query's two hits and a hit object.
var rayCodes = [ir.NumRayProperties]struct{ own, candidate, committed, hit op.Code }{
	ir.RayFlags:           {own: op.RayFlags, committed: op.RayQueryRayFlags, hit: op.HitObjectRayFlags},
	ir.RayTMin:            {own: op.RayTMin, committed: op.RayQueryRayTMin, hit: op.HitObjectRayTMin},
	ir.RayWorldOrigin:     {own: op.WorldRayOrigin, committed: op.RayQueryWorldRayOrigin, hit: op.HitObjectWorldRayOrigin},
	ir.RayWorldDirection:  {own: op.WorldRayDirection, committed: op.RayQueryWorldRayDirection, hit: op.HitObjectWorldRayDirection},
	ir.RayT:               {candidate: op.RayQueryCandidateTriangleRayT, committed: op.RayQueryCommittedRayT, hit: op.HitObjectRayTCurrent},
	ir.RayObjectOrigin:    {own: op.ObjectRayOrigin, candidate: op.RayQueryCandidateObjectRayOrigin, committed: op.RayQueryCommittedObjectRayOrigin, hit: op.HitObjectObjectRayOrigin},
	ir.RayObjectDirection: {own: op.ObjectRayDirection, candidate: op.RayQueryCandidateObjectRayDirection, committed: op.RayQueryCommittedObjectRayDirection, hit: op.HitObjectObjectRayDirection},
	ir.RayObjectToWorld:   {own: op.ObjectToWorld, candidate: op.RayQueryCandidateObjectToWorld3x4, committed: op.RayQueryCommittedObjectToWorld3x4, hit: op.HitObjectObjectToWorld3x4},
	ir.RayWorldToObject:   {own: op.WorldToObject, candidate: op.RayQueryCandidateWorldToObject3x4, committed: op.RayQueryCommittedWorldToObject3x4, hit: op.HitObjectWorldToObject3x4},
	ir.RayInstanceIndex:   {own: op.InstanceIndex, candidate: op.RayQueryCandidateInstanceIndex, committed: op.RayQueryCommittedInstanceIndex, hit: op.HitObjectInstanceIndex},
	ir.RayInstanceID:      {own: op.InstanceID, candidate: op.RayQueryCandidateInstanceID, committed: op.RayQueryCommittedInstanceID, hit: op.HitObjectInstanceID},
	ir.RayGeometryIndex:   {own: op.GeometryIndex, candidate: op.RayQueryCandidateGeometryIndex, committed: op.RayQueryCommittedGeometryIndex, hit: op.HitObjectGeometryIndex},
	ir.RayPrimitiveIndex:  {own: op.PrimitiveIndex, candidate: op.RayQueryCandidatePrimitiveIndex, committed: op.RayQueryCommittedPrimitiveIndex, hit: op.HitObjectPrimitiveIndex},
	ir.RayHitKind:         {own: op.HitKind, hit: op.HitObjectHitKind},
	ir.RayLaunchIndex:     {own: op.DispatchRaysIndex},
	ir.RayLaunchSize:      {own: op.DispatchRaysDimensions},
	ir.RayStatus:          {candidate: op.RayQueryCandidateType, committed: op.RayQueryCommittedStatus},
	ir.RayBarycentrics:    {candidate: op.RayQueryCandidateTriangleBarycentrics, committed: op.RayQueryCommittedTriangleBarycentrics},
	ir.RayFrontFace:       {candidate: op.RayQueryCandidateTriangleFrontFace, committed: op.RayQueryCommittedTriangleFrontFace},
	ir.RayHitGroupOffset:  {candidate: op.RayQueryCandidateInstanceContributionToHitGroupIndex, committed: op.RayQueryCommittedInstanceContributionToHitGroupIndex},
	ir.RayNonOpaque:       {candidate: op.RayQueryCandidateProceduralPrimitiveNonOpaque},
	ir.RayIsHit:           {hit: op.HitObjectIsHit},
	ir.RayIsMiss:          {hit: op.HitObjectIsMiss},
	ir.RayIsNop:           {hit: op.HitObjectIsNop},
	ir.RayShaderIndex:     {hit: op.HitObjectShaderTableIndex},
}

// mappingOf returns the mapping of a shader or mathematical operation. Its code
// is zero if DXIL has none.
func mappingOf(v *ir.Value) mapping {
	var m mapping
	if int(v.Op) < len(mappings) {
		m = mappings[v.Op]
	}
	switch v.Op {
	case ir.OpFDot:
		m.code += op.Code(v.Args[0].Type.Parts() - 2)
	case ir.OpWaveReduce:
		if ir.WaveOp(v.Imm) >= ir.WaveAnd {
			m.code = op.WaveActiveBit
		}
	case ir.OpNewRayQuery:
		if v.Args[1].Imm != 0 {
			m.code = op.AllocateRayQuery2
		}
	case ir.OpRayValue:
		m.code = rayCodes[v.Imm].own
	case ir.OpQueryCandidate:
		m.code = rayCodes[v.Imm].candidate
	case ir.OpQueryCommitted:
		m.code = rayCodes[v.Imm].committed
	case ir.OpHitValue:
		m.code = rayCodes[v.Imm].hit
	}
	return m
}

// waveKinds has DXIL's numbers for each way of combining lanes. A multi-prefix
// operation numbers them in a way of its own.
var waveKinds = [...]struct{ plain, multiPrefix, unsigned uint8 }{
	ir.WaveSum:      {0, 0, 0},
	ir.WaveProduct:  {1, 4, 0},
	ir.WaveMin:      {2, 0, 0},
	ir.WaveMax:      {3, 0, 0},
	ir.WaveUSum:     {0, 0, 1},
	ir.WaveUProduct: {1, 4, 1},
	ir.WaveUMin:     {2, 0, 1},
	ir.WaveUMax:     {3, 0, 1},
	ir.WaveAnd:      {0, 1, 0},
	ir.WaveOr:       {1, 2, 0},
	ir.WaveXor:      {2, 3, 0},
}
