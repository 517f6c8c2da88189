package spv

// Op is an instruction's opcode.
type Op uint16

// The instructions that the compiler uses, under the specification's names.
const (
	OpUndef                                                            Op = 1
	OpSource                                                           Op = 3
	OpName                                                             Op = 5
	OpMemberName                                                       Op = 6
	OpExtension                                                        Op = 10
	OpExtInstImport                                                    Op = 11
	OpExtInst                                                          Op = 12
	OpMemoryModel                                                      Op = 14
	OpEntryPoint                                                       Op = 15
	OpExecutionMode                                                    Op = 16
	OpCapability                                                       Op = 17
	OpTypeVoid                                                         Op = 19
	OpTypeBool                                                         Op = 20
	OpTypeInt                                                          Op = 21
	OpTypeFloat                                                        Op = 22
	OpTypeVector                                                       Op = 23
	OpTypeMatrix                                                       Op = 24
	OpTypeImage                                                        Op = 25
	OpTypeSampler                                                      Op = 26
	OpTypeSampledImage                                                 Op = 27
	OpTypeArray                                                        Op = 28
	OpTypeRuntimeArray                                                 Op = 29
	OpTypeStruct                                                       Op = 30
	OpTypePointer                                                      Op = 32
	OpTypeFunction                                                     Op = 33
	OpConstantTrue                                                     Op = 41
	OpConstantFalse                                                    Op = 42
	OpConstant                                                         Op = 43
	OpConstantComposite                                                Op = 44
	OpConstantNull                                                     Op = 46
	OpSpecConstantTrue                                                 Op = 48
	OpSpecConstantFalse                                                Op = 49
	OpSpecConstant                                                     Op = 50
	OpFunction                                                         Op = 54
	OpFunctionEnd                                                      Op = 56
	OpFunctionCall                                                     Op = 57
	OpVariable                                                         Op = 59
	OpImageTexelPointer                                                Op = 60
	OpLoad                                                             Op = 61
	OpStore                                                            Op = 62
	OpAccessChain                                                      Op = 65
	OpArrayLength                                                      Op = 68
	OpDecorate                                                         Op = 71
	OpMemberDecorate                                                   Op = 72
	OpVectorShuffle                                                    Op = 79
	OpCompositeConstruct                                               Op = 80
	OpCompositeExtract                                                 Op = 81
	OpSampledImage                                                     Op = 86
	OpImageSampleImplicitLod                                           Op = 87
	OpImageSampleExplicitLod                                           Op = 88
	OpImageSampleDrefImplicitLod                                       Op = 89
	OpImageSampleDrefExplicitLod                                       Op = 90
	OpImageFetch                                                       Op = 95
	OpImageGather                                                      Op = 96
	OpImageDrefGather                                                  Op = 97
	OpImageRead                                                        Op = 98
	OpImageWrite                                                       Op = 99
	OpImage                                                            Op = 100
	OpImageQuerySizeLod                                                Op = 103
	OpImageQuerySize                                                   Op = 104
	OpImageQueryLod                                                    Op = 105
	OpImageQueryLevels                                                 Op = 106
	OpImageQuerySamples                                                Op = 107
	OpConvertFToU                                                      Op = 109
	OpConvertFToS                                                      Op = 110
	OpConvertSToF                                                      Op = 111
	OpConvertUToF                                                      Op = 112
	OpUConvert                                                         Op = 113
	OpSConvert                                                         Op = 114
	OpFConvert                                                         Op = 115
	OpConvertUToPtr                                                    Op = 120
	OpBitcast                                                          Op = 124
	OpFNegate                                                          Op = 127
	OpIAdd                                                             Op = 128
	OpFAdd                                                             Op = 129
	OpISub                                                             Op = 130
	OpFSub                                                             Op = 131
	OpIMul                                                             Op = 132
	OpFMul                                                             Op = 133
	OpUDiv                                                             Op = 134
	OpSDiv                                                             Op = 135
	OpFDiv                                                             Op = 136
	OpUMod                                                             Op = 137
	OpSRem                                                             Op = 138
	OpFRem                                                             Op = 140
	OpDot                                                              Op = 148
	OpIsNan                                                            Op = 156
	OpIsInf                                                            Op = 157
	OpLogicalEqual                                                     Op = 164
	OpLogicalNotEqual                                                  Op = 165
	OpLogicalOr                                                        Op = 166
	OpLogicalAnd                                                       Op = 167
	OpLogicalNot                                                       Op = 168
	OpSelect                                                           Op = 169
	OpIEqual                                                           Op = 170
	OpINotEqual                                                        Op = 171
	OpUGreaterThan                                                     Op = 172
	OpSGreaterThan                                                     Op = 173
	OpUGreaterThanEqual                                                Op = 174
	OpSGreaterThanEqual                                                Op = 175
	OpULessThan                                                        Op = 176
	OpSLessThan                                                        Op = 177
	OpULessThanEqual                                                   Op = 178
	OpSLessThanEqual                                                   Op = 179
	OpFOrdEqual                                                        Op = 180
	OpFUnordNotEqual                                                   Op = 183
	OpFOrdLessThan                                                     Op = 184
	OpFOrdGreaterThan                                                  Op = 186
	OpFOrdLessThanEqual                                                Op = 188
	OpFOrdGreaterThanEqual                                             Op = 190
	OpShiftRightLogical                                                Op = 194
	OpShiftRightArithmetic                                             Op = 195
	OpShiftLeftLogical                                                 Op = 196
	OpBitwiseOr                                                        Op = 197
	OpBitwiseXor                                                       Op = 198
	OpBitwiseAnd                                                       Op = 199
	OpNot                                                              Op = 200
	OpBitFieldInsert                                                   Op = 201
	OpBitFieldSExtract                                                 Op = 202
	OpBitFieldUExtract                                                 Op = 203
	OpBitReverse                                                       Op = 204
	OpBitCount                                                         Op = 205
	OpDPdxFine                                                         Op = 210
	OpDPdyFine                                                         Op = 211
	OpDPdxCoarse                                                       Op = 213
	OpDPdyCoarse                                                       Op = 214
	OpEmitVertex                                                       Op = 218
	OpEndPrimitive                                                     Op = 219
	OpEmitStreamVertex                                                 Op = 220
	OpEndStreamPrimitive                                               Op = 221
	OpControlBarrier                                                   Op = 224
	OpMemoryBarrier                                                    Op = 225
	OpAtomicExchange                                                   Op = 229
	OpAtomicCompareExchange                                            Op = 230
	OpAtomicIAdd                                                       Op = 234
	OpAtomicSMin                                                       Op = 236
	OpAtomicUMin                                                       Op = 237
	OpAtomicSMax                                                       Op = 238
	OpAtomicUMax                                                       Op = 239
	OpAtomicAnd                                                        Op = 240
	OpAtomicOr                                                         Op = 241
	OpAtomicXor                                                        Op = 242
	OpPhi                                                              Op = 245
	OpLoopMerge                                                        Op = 246
	OpSelectionMerge                                                   Op = 247
	OpLabel                                                            Op = 248
	OpBranch                                                           Op = 249
	OpBranchConditional                                                Op = 250
	OpSwitch                                                           Op = 251
	OpKill                                                             Op = 252
	OpReturn                                                           Op = 253
	OpUnreachable                                                      Op = 255
	OpImageSparseSampleImplicitLod                                     Op = 305
	OpImageSparseSampleExplicitLod                                     Op = 306
	OpImageSparseSampleDrefImplicitLod                                 Op = 307
	OpImageSparseSampleDrefExplicitLod                                 Op = 308
	OpImageSparseFetch                                                 Op = 313
	OpImageSparseGather                                                Op = 314
	OpImageSparseDrefGather                                            Op = 315
	OpImageSparseTexelsResident                                        Op = 316
	OpImageSparseRead                                                  Op = 320
	OpDecorateID                                                       Op = 332
	OpGroupNonUniformElect                                             Op = 333
	OpGroupNonUniformAll                                               Op = 334
	OpGroupNonUniformAny                                               Op = 335
	OpGroupNonUniformAllEqual                                          Op = 336
	OpGroupNonUniformBroadcastFirst                                    Op = 338
	OpGroupNonUniformBallot                                            Op = 339
	OpGroupNonUniformBallotBitCount                                    Op = 342
	OpGroupNonUniformShuffle                                           Op = 345
	OpGroupNonUniformIAdd                                              Op = 349
	OpGroupNonUniformFAdd                                              Op = 350
	OpGroupNonUniformIMul                                              Op = 351
	OpGroupNonUniformFMul                                              Op = 352
	OpGroupNonUniformSMin                                              Op = 353
	OpGroupNonUniformUMin                                              Op = 354
	OpGroupNonUniformFMin                                              Op = 355
	OpGroupNonUniformSMax                                              Op = 356
	OpGroupNonUniformUMax                                              Op = 357
	OpGroupNonUniformFMax                                              Op = 358
	OpGroupNonUniformBitwiseAnd                                        Op = 359
	OpGroupNonUniformBitwiseOr                                         Op = 360
	OpGroupNonUniformBitwiseXor                                        Op = 361
	OpGroupNonUniformLogicalAnd                                        Op = 362
	OpGroupNonUniformLogicalOr                                         Op = 363
	OpGroupNonUniformLogicalXor                                        Op = 364
	OpGroupNonUniformQuadBroadcast                                     Op = 365
	OpGroupNonUniformQuadSwap                                          Op = 366
	OpTraceRayKHR                                                      Op = 4445
	OpExecuteCallableKHR                                               Op = 4446
	OpIgnoreIntersectionKHR                                            Op = 4448
	OpTerminateRayKHR                                                  Op = 4449
	OpTypeRayQueryKHR                                                  Op = 4472
	OpRayQueryInitializeKHR                                            Op = 4473
	OpRayQueryTerminateKHR                                             Op = 4474
	OpRayQueryGenerateIntersectionKHR                                  Op = 4475
	OpRayQueryConfirmIntersectionKHR                                   Op = 4476
	OpRayQueryProceedKHR                                               Op = 4477
	OpRayQueryGetIntersectionTypeKHR                                   Op = 4479
	OpReadClockKHR                                                     Op = 5056
	OpEmitMeshTasksEXT                                                 Op = 5294
	OpSetMeshOutputsEXT                                                Op = 5295
	OpGroupNonUniformPartitionNV                                       Op = 5296
	OpReportIntersectionKHR                                            Op = 5334
	OpTypeAccelerationStructureKHR                                     Op = 5341
	OpBeginInvocationInterlockEXT                                      Op = 5364
	OpEndInvocationInterlockEXT                                        Op = 5365
	OpDemoteToHelperInvocation                                         Op = 5380
	OpIsHelperInvocationEXT                                            Op = 5381
	OpDecorateString                                                   Op = 5632
	OpRayQueryGetRayTMinKHR                                            Op = 6016
	OpRayQueryGetRayFlagsKHR                                           Op = 6017
	OpRayQueryGetIntersectionTKHR                                      Op = 6018
	OpRayQueryGetIntersectionInstanceCustomIndexKHR                    Op = 6019
	OpRayQueryGetIntersectionInstanceIDKHR                             Op = 6020
	OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR Op = 6021
	OpRayQueryGetIntersectionGeometryIndexKHR                          Op = 6022
	OpRayQueryGetIntersectionPrimitiveIndexKHR                         Op = 6023
	OpRayQueryGetIntersectionBarycentricsKHR                           Op = 6024
	OpRayQueryGetIntersectionFrontFaceKHR                              Op = 6025
	OpRayQueryGetIntersectionCandidateAABBOpaqueKHR                    Op = 6026
	OpRayQueryGetIntersectionObjectRayDirectionKHR                     Op = 6027
	OpRayQueryGetIntersectionObjectRayOriginKHR                        Op = 6028
	OpRayQueryGetWorldRayDirectionKHR                                  Op = 6029
	OpRayQueryGetWorldRayOriginKHR                                     Op = 6030
	OpRayQueryGetIntersectionObjectToWorldKHR                          Op = 6031
	OpRayQueryGetIntersectionWorldToObjectKHR                          Op = 6032
)

// form is how an instruction is written. Each letter of operands stands for one, and the last
// for all that follow: t is the result's type, r the result, i an id, n a number, k a constant,
// s a string and w the cases of a switch. Any other letter is a kind in enumerants.
type form struct {
	op             Op
	name, operands string
}

// forms is in order of opcode.
var forms = [...]form{
	{OpUndef, "Undef", "tri"},
	{OpSource, "Source", "ln"},
	{OpName, "Name", "is"},
	{OpMemberName, "MemberName", "ins"},
	{OpExtension, "Extension", "s"},
	{OpExtInstImport, "ExtInstImport", "rs"},
	{OpExtInst, "ExtInst", "triGi"},
	{OpMemoryModel, "MemoryModel", "aM"},
	{OpEntryPoint, "EntryPoint", "Eisi"},
	{OpExecutionMode, "ExecutionMode", "iXn"},
	{OpCapability, "Capability", "C"},
	{OpTypeVoid, "TypeVoid", "ri"},
	{OpTypeBool, "TypeBool", "ri"},
	{OpTypeInt, "TypeInt", "rn"},
	{OpTypeFloat, "TypeFloat", "rn"},
	{OpTypeVector, "TypeVector", "rin"},
	{OpTypeMatrix, "TypeMatrix", "rin"},
	{OpTypeImage, "TypeImage", "riDnnnnF"},
	{OpTypeSampler, "TypeSampler", "ri"},
	{OpTypeSampledImage, "TypeSampledImage", "ri"},
	{OpTypeArray, "TypeArray", "ri"},
	{OpTypeRuntimeArray, "TypeRuntimeArray", "ri"},
	{OpTypeStruct, "TypeStruct", "ri"},
	{OpTypePointer, "TypePointer", "rSi"},
	{OpTypeFunction, "TypeFunction", "ri"},
	{OpConstantTrue, "ConstantTrue", "tri"},
	{OpConstantFalse, "ConstantFalse", "tri"},
	{OpConstant, "Constant", "trk"},
	{OpConstantComposite, "ConstantComposite", "tri"},
	{OpConstantNull, "ConstantNull", "tri"},
	{OpSpecConstantTrue, "SpecConstantTrue", "tri"},
	{OpSpecConstantFalse, "SpecConstantFalse", "tri"},
	{OpSpecConstant, "SpecConstant", "trk"},
	{OpFunction, "Function", "trfi"},
	{OpFunctionEnd, "FunctionEnd", "i"},
	{OpFunctionCall, "FunctionCall", "tri"},
	{OpVariable, "Variable", "trSi"},
	{OpImageTexelPointer, "ImageTexelPointer", "tri"},
	{OpLoad, "Load", "triAn"},
	{OpStore, "Store", "iiAn"},
	{OpAccessChain, "AccessChain", "tri"},
	{OpArrayLength, "ArrayLength", "trin"},
	{OpDecorate, "Decorate", "idn"},
	{OpMemberDecorate, "MemberDecorate", "indn"},
	{OpVectorShuffle, "VectorShuffle", "triin"},
	{OpCompositeConstruct, "CompositeConstruct", "tri"},
	{OpCompositeExtract, "CompositeExtract", "trin"},
	{OpSampledImage, "SampledImage", "tri"},
	{OpImageSampleImplicitLod, "ImageSampleImplicitLod", "triiIi"},
	{OpImageSampleExplicitLod, "ImageSampleExplicitLod", "triiIi"},
	{OpImageSampleDrefImplicitLod, "ImageSampleDrefImplicitLod", "triiiIi"},
	{OpImageSampleDrefExplicitLod, "ImageSampleDrefExplicitLod", "triiiIi"},
	{OpImageFetch, "ImageFetch", "triiIi"},
	{OpImageGather, "ImageGather", "triiiIi"},
	{OpImageDrefGather, "ImageDrefGather", "triiiIi"},
	{OpImageRead, "ImageRead", "triiIi"},
	{OpImageWrite, "ImageWrite", "iiiIi"},
	{OpImage, "Image", "tri"},
	{OpImageQuerySizeLod, "ImageQuerySizeLod", "tri"},
	{OpImageQuerySize, "ImageQuerySize", "tri"},
	{OpImageQueryLod, "ImageQueryLod", "tri"},
	{OpImageQueryLevels, "ImageQueryLevels", "tri"},
	{OpImageQuerySamples, "ImageQuerySamples", "tri"},
	{OpConvertFToU, "ConvertFToU", "tri"},
	{OpConvertFToS, "ConvertFToS", "tri"},
	{OpConvertSToF, "ConvertSToF", "tri"},
	{OpConvertUToF, "ConvertUToF", "tri"},
	{OpUConvert, "UConvert", "tri"},
	{OpSConvert, "SConvert", "tri"},
	{OpFConvert, "FConvert", "tri"},
	{OpConvertUToPtr, "ConvertUToPtr", "tri"},
	{OpBitcast, "Bitcast", "tri"},
	{OpFNegate, "FNegate", "tri"},
	{OpIAdd, "IAdd", "tri"},
	{OpFAdd, "FAdd", "tri"},
	{OpISub, "ISub", "tri"},
	{OpFSub, "FSub", "tri"},
	{OpIMul, "IMul", "tri"},
	{OpFMul, "FMul", "tri"},
	{OpUDiv, "UDiv", "tri"},
	{OpSDiv, "SDiv", "tri"},
	{OpFDiv, "FDiv", "tri"},
	{OpUMod, "UMod", "tri"},
	{OpSRem, "SRem", "tri"},
	{OpFRem, "FRem", "tri"},
	{OpDot, "Dot", "tri"},
	{OpIsNan, "IsNan", "tri"},
	{OpIsInf, "IsInf", "tri"},
	{OpLogicalEqual, "LogicalEqual", "tri"},
	{OpLogicalNotEqual, "LogicalNotEqual", "tri"},
	{OpLogicalOr, "LogicalOr", "tri"},
	{OpLogicalAnd, "LogicalAnd", "tri"},
	{OpLogicalNot, "LogicalNot", "tri"},
	{OpSelect, "Select", "tri"},
	{OpIEqual, "IEqual", "tri"},
	{OpINotEqual, "INotEqual", "tri"},
	{OpUGreaterThan, "UGreaterThan", "tri"},
	{OpSGreaterThan, "SGreaterThan", "tri"},
	{OpUGreaterThanEqual, "UGreaterThanEqual", "tri"},
	{OpSGreaterThanEqual, "SGreaterThanEqual", "tri"},
	{OpULessThan, "ULessThan", "tri"},
	{OpSLessThan, "SLessThan", "tri"},
	{OpULessThanEqual, "ULessThanEqual", "tri"},
	{OpSLessThanEqual, "SLessThanEqual", "tri"},
	{OpFOrdEqual, "FOrdEqual", "tri"},
	{OpFUnordNotEqual, "FUnordNotEqual", "tri"},
	{OpFOrdLessThan, "FOrdLessThan", "tri"},
	{OpFOrdGreaterThan, "FOrdGreaterThan", "tri"},
	{OpFOrdLessThanEqual, "FOrdLessThanEqual", "tri"},
	{OpFOrdGreaterThanEqual, "FOrdGreaterThanEqual", "tri"},
	{OpShiftRightLogical, "ShiftRightLogical", "tri"},
	{OpShiftRightArithmetic, "ShiftRightArithmetic", "tri"},
	{OpShiftLeftLogical, "ShiftLeftLogical", "tri"},
	{OpBitwiseOr, "BitwiseOr", "tri"},
	{OpBitwiseXor, "BitwiseXor", "tri"},
	{OpBitwiseAnd, "BitwiseAnd", "tri"},
	{OpNot, "Not", "tri"},
	{OpBitFieldInsert, "BitFieldInsert", "tri"},
	{OpBitFieldSExtract, "BitFieldSExtract", "tri"},
	{OpBitFieldUExtract, "BitFieldUExtract", "tri"},
	{OpBitReverse, "BitReverse", "tri"},
	{OpBitCount, "BitCount", "tri"},
	{OpDPdxFine, "DPdxFine", "tri"},
	{OpDPdyFine, "DPdyFine", "tri"},
	{OpDPdxCoarse, "DPdxCoarse", "tri"},
	{OpDPdyCoarse, "DPdyCoarse", "tri"},
	{OpEmitVertex, "EmitVertex", "i"},
	{OpEndPrimitive, "EndPrimitive", "i"},
	{OpEmitStreamVertex, "EmitStreamVertex", "i"},
	{OpEndStreamPrimitive, "EndStreamPrimitive", "i"},
	{OpControlBarrier, "ControlBarrier", "i"},
	{OpMemoryBarrier, "MemoryBarrier", "i"},
	{OpAtomicExchange, "AtomicExchange", "tri"},
	{OpAtomicCompareExchange, "AtomicCompareExchange", "tri"},
	{OpAtomicIAdd, "AtomicIAdd", "tri"},
	{OpAtomicSMin, "AtomicSMin", "tri"},
	{OpAtomicUMin, "AtomicUMin", "tri"},
	{OpAtomicSMax, "AtomicSMax", "tri"},
	{OpAtomicUMax, "AtomicUMax", "tri"},
	{OpAtomicAnd, "AtomicAnd", "tri"},
	{OpAtomicOr, "AtomicOr", "tri"},
	{OpAtomicXor, "AtomicXor", "tri"},
	{OpPhi, "Phi", "tri"},
	{OpLoopMerge, "LoopMerge", "iiL"},
	{OpSelectionMerge, "SelectionMerge", "ic"},
	{OpLabel, "Label", "ri"},
	{OpBranch, "Branch", "i"},
	{OpBranchConditional, "BranchConditional", "i"},
	{OpSwitch, "Switch", "iiw"},
	{OpKill, "Kill", "i"},
	{OpReturn, "Return", "i"},
	{OpUnreachable, "Unreachable", "i"},
	{OpImageSparseSampleImplicitLod, "ImageSparseSampleImplicitLod", "triiIi"},
	{OpImageSparseSampleExplicitLod, "ImageSparseSampleExplicitLod", "triiIi"},
	{OpImageSparseSampleDrefImplicitLod, "ImageSparseSampleDrefImplicitLod", "triiiIi"},
	{OpImageSparseSampleDrefExplicitLod, "ImageSparseSampleDrefExplicitLod", "triiiIi"},
	{OpImageSparseFetch, "ImageSparseFetch", "triiIi"},
	{OpImageSparseGather, "ImageSparseGather", "triiiIi"},
	{OpImageSparseDrefGather, "ImageSparseDrefGather", "triiiIi"},
	{OpImageSparseTexelsResident, "ImageSparseTexelsResident", "tri"},
	{OpImageSparseRead, "ImageSparseRead", "triiIi"},
	{OpDecorateID, "DecorateId", "idi"},
	{OpGroupNonUniformElect, "GroupNonUniformElect", "tri"},
	{OpGroupNonUniformAll, "GroupNonUniformAll", "tri"},
	{OpGroupNonUniformAny, "GroupNonUniformAny", "tri"},
	{OpGroupNonUniformAllEqual, "GroupNonUniformAllEqual", "tri"},
	{OpGroupNonUniformBroadcastFirst, "GroupNonUniformBroadcastFirst", "tri"},
	{OpGroupNonUniformBallot, "GroupNonUniformBallot", "tri"},
	{OpGroupNonUniformBallotBitCount, "GroupNonUniformBallotBitCount", "triOi"},
	{OpGroupNonUniformShuffle, "GroupNonUniformShuffle", "tri"},
	{OpGroupNonUniformIAdd, "GroupNonUniformIAdd", "triOi"},
	{OpGroupNonUniformFAdd, "GroupNonUniformFAdd", "triOi"},
	{OpGroupNonUniformIMul, "GroupNonUniformIMul", "triOi"},
	{OpGroupNonUniformFMul, "GroupNonUniformFMul", "triOi"},
	{OpGroupNonUniformSMin, "GroupNonUniformSMin", "triOi"},
	{OpGroupNonUniformUMin, "GroupNonUniformUMin", "triOi"},
	{OpGroupNonUniformFMin, "GroupNonUniformFMin", "triOi"},
	{OpGroupNonUniformSMax, "GroupNonUniformSMax", "triOi"},
	{OpGroupNonUniformUMax, "GroupNonUniformUMax", "triOi"},
	{OpGroupNonUniformFMax, "GroupNonUniformFMax", "triOi"},
	{OpGroupNonUniformBitwiseAnd, "GroupNonUniformBitwiseAnd", "triOi"},
	{OpGroupNonUniformBitwiseOr, "GroupNonUniformBitwiseOr", "triOi"},
	{OpGroupNonUniformBitwiseXor, "GroupNonUniformBitwiseXor", "triOi"},
	{OpGroupNonUniformLogicalAnd, "GroupNonUniformLogicalAnd", "triOi"},
	{OpGroupNonUniformLogicalOr, "GroupNonUniformLogicalOr", "triOi"},
	{OpGroupNonUniformLogicalXor, "GroupNonUniformLogicalXor", "triOi"},
	{OpGroupNonUniformQuadBroadcast, "GroupNonUniformQuadBroadcast", "tri"},
	{OpGroupNonUniformQuadSwap, "GroupNonUniformQuadSwap", "tri"},
	{OpTraceRayKHR, "TraceRayKHR", "i"},
	{OpExecuteCallableKHR, "ExecuteCallableKHR", "i"},
	{OpIgnoreIntersectionKHR, "IgnoreIntersectionKHR", "i"},
	{OpTerminateRayKHR, "TerminateRayKHR", "i"},
	{OpTypeRayQueryKHR, "TypeRayQueryKHR", "ri"},
	{OpRayQueryInitializeKHR, "RayQueryInitializeKHR", "i"},
	{OpRayQueryTerminateKHR, "RayQueryTerminateKHR", "i"},
	{OpRayQueryGenerateIntersectionKHR, "RayQueryGenerateIntersectionKHR", "i"},
	{OpRayQueryConfirmIntersectionKHR, "RayQueryConfirmIntersectionKHR", "i"},
	{OpRayQueryProceedKHR, "RayQueryProceedKHR", "tri"},
	{OpRayQueryGetIntersectionTypeKHR, "RayQueryGetIntersectionTypeKHR", "tri"},
	{OpReadClockKHR, "ReadClockKHR", "tri"},
	{OpEmitMeshTasksEXT, "EmitMeshTasksEXT", "i"},
	{OpSetMeshOutputsEXT, "SetMeshOutputsEXT", "i"},
	{OpGroupNonUniformPartitionNV, "GroupNonUniformPartitionNV", "tri"},
	{OpReportIntersectionKHR, "ReportIntersectionKHR", "tri"},
	{OpTypeAccelerationStructureKHR, "TypeAccelerationStructureKHR", "ri"},
	{OpBeginInvocationInterlockEXT, "BeginInvocationInterlockEXT", "i"},
	{OpEndInvocationInterlockEXT, "EndInvocationInterlockEXT", "i"},
	{OpDemoteToHelperInvocation, "DemoteToHelperInvocation", "i"},
	{OpIsHelperInvocationEXT, "IsHelperInvocationEXT", "tri"},
	{OpDecorateString, "DecorateString", "ids"},
	{OpRayQueryGetRayTMinKHR, "RayQueryGetRayTMinKHR", "tri"},
	{OpRayQueryGetRayFlagsKHR, "RayQueryGetRayFlagsKHR", "tri"},
	{OpRayQueryGetIntersectionTKHR, "RayQueryGetIntersectionTKHR", "tri"},
	{OpRayQueryGetIntersectionInstanceCustomIndexKHR, "RayQueryGetIntersectionInstanceCustomIndexKHR", "tri"},
	{OpRayQueryGetIntersectionInstanceIDKHR, "RayQueryGetIntersectionInstanceIdKHR", "tri"},
	{OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, "RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR", "tri"},
	{OpRayQueryGetIntersectionGeometryIndexKHR, "RayQueryGetIntersectionGeometryIndexKHR", "tri"},
	{OpRayQueryGetIntersectionPrimitiveIndexKHR, "RayQueryGetIntersectionPrimitiveIndexKHR", "tri"},
	{OpRayQueryGetIntersectionBarycentricsKHR, "RayQueryGetIntersectionBarycentricsKHR", "tri"},
	{OpRayQueryGetIntersectionFrontFaceKHR, "RayQueryGetIntersectionFrontFaceKHR", "tri"},
	{OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, "RayQueryGetIntersectionCandidateAABBOpaqueKHR", "tri"},
	{OpRayQueryGetIntersectionObjectRayDirectionKHR, "RayQueryGetIntersectionObjectRayDirectionKHR", "tri"},
	{OpRayQueryGetIntersectionObjectRayOriginKHR, "RayQueryGetIntersectionObjectRayOriginKHR", "tri"},
	{OpRayQueryGetWorldRayDirectionKHR, "RayQueryGetWorldRayDirectionKHR", "tri"},
	{OpRayQueryGetWorldRayOriginKHR, "RayQueryGetWorldRayOriginKHR", "tri"},
	{OpRayQueryGetIntersectionObjectToWorldKHR, "RayQueryGetIntersectionObjectToWorldKHR", "tri"},
	{OpRayQueryGetIntersectionWorldToObjectKHR, "RayQueryGetIntersectionWorldToObjectKHR", "tri"},
}
