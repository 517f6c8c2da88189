package spv

// The capabilities.
const (
	CapabilityShader                                    = 1
	CapabilityGeometry                                  = 2
	CapabilityTessellation                              = 3
	CapabilityFloat16                                   = 9
	CapabilityFloat64                                   = 10
	CapabilityInt64                                     = 11
	CapabilityInt64Atomics                              = 12
	CapabilityInt16                                     = 22
	CapabilityImageGatherExtended                       = 25
	CapabilityStorageImageMultisample                   = 27
	CapabilityClipDistance                              = 32
	CapabilityCullDistance                              = 33
	CapabilityImageCubeArray                            = 34
	CapabilitySampleRateShading                         = 35
	CapabilityInputAttachment                           = 40
	CapabilitySparseResidency                           = 41
	CapabilityMinLod                                    = 42
	CapabilitySampled1D                                 = 43
	CapabilityImage1D                                   = 44
	CapabilitySampledCubeArray                          = 45
	CapabilitySampledBuffer                             = 46
	CapabilityImageBuffer                               = 47
	CapabilityImageMSArray                              = 48
	CapabilityStorageImageExtendedFormats               = 49
	CapabilityImageQuery                                = 50
	CapabilityDerivativeControl                         = 51
	CapabilityInterpolationFunction                     = 52
	CapabilityGeometryStreams                           = 54
	CapabilityStorageImageReadWithoutFormat             = 55
	CapabilityStorageImageWriteWithoutFormat            = 56
	CapabilityMultiViewport                             = 57
	CapabilityGroupNonUniform                           = 61
	CapabilityGroupNonUniformVote                       = 62
	CapabilityGroupNonUniformArithmetic                 = 63
	CapabilityGroupNonUniformBallot                     = 64
	CapabilityGroupNonUniformShuffle                    = 65
	CapabilityGroupNonUniformQuad                       = 68
	CapabilityFragmentShadingRateKHR                    = 4422
	CapabilityDrawParameters                            = 4427
	CapabilityStorageBuffer16BitAccess                  = 4433
	CapabilityUniformAndStorageBuffer16BitAccess        = 4434
	CapabilityStoragePushConstant16                     = 4435
	CapabilityStorageInputOutput16                      = 4436
	CapabilityDeviceGroup                               = 4437
	CapabilityMultiView                                 = 4439
	CapabilityDenormPreserve                            = 4464
	CapabilityDenormFlushToZero                         = 4465
	CapabilityRayQueryKHR                               = 4472
	CapabilityRayTraversalPrimitiveCullingKHR           = 4478
	CapabilityRayTracingKHR                             = 4479
	CapabilityStencilExportEXT                          = 5013
	CapabilityInt64ImageEXT                             = 5016
	CapabilityShaderClockKHR                            = 5055
	CapabilityShaderViewportIndexLayerEXT               = 5254
	CapabilityFragmentFullyCoveredEXT                   = 5265
	CapabilityMeshShadingEXT                            = 5283
	CapabilityFragmentBarycentricKHR                    = 5284
	CapabilityComputeDerivativeGroupQuadsKHR            = 5288
	CapabilityGroupNonUniformPartitionedNV              = 5297
	CapabilityShaderNonUniform                          = 5301
	CapabilityRuntimeDescriptorArray                    = 5302
	CapabilityUniformBufferArrayNonUniformIndexing      = 5306
	CapabilitySampledImageArrayNonUniformIndexing       = 5307
	CapabilityStorageBufferArrayNonUniformIndexing      = 5308
	CapabilityStorageImageArrayNonUniformIndexing       = 5309
	CapabilityUniformTexelBufferArrayNonUniformIndexing = 5311
	CapabilityStorageTexelBufferArrayNonUniformIndexing = 5312
	CapabilityPhysicalStorageBufferAddresses            = 5347
	CapabilityComputeDerivativeGroupLinearKHR           = 5350
	CapabilityFragmentShaderPixelInterlockEXT           = 5378
	CapabilityDemoteToHelperInvocation                  = 5379
)

// The addressing models.
const (
	AddressingLogical                 = 0
	AddressingPhysicalStorageBuffer64 = 5348
)

// The memory models.
const (
	MemoryModelGLSL450 = 1
)

// The source languages.
const (
	SourceHLSL = 5
)

// The execution models.
const (
	ModelVertex                 = 0
	ModelTessellationControl    = 1
	ModelTessellationEvaluation = 2
	ModelGeometry               = 3
	ModelFragment               = 4
	ModelGLCompute              = 5
	ModelRayGenerationKHR       = 5313
	ModelIntersectionKHR        = 5314
	ModelAnyHitKHR              = 5315
	ModelClosestHitKHR          = 5316
	ModelMissKHR                = 5317
	ModelCallableKHR            = 5318
	ModelTaskEXT                = 5364
	ModelMeshEXT                = 5365
)

// The execution modes.
const (
	ModeInvocations              = 0
	ModeSpacingEqual             = 1
	ModeSpacingFractionalEven    = 2
	ModeSpacingFractionalOdd     = 3
	ModeVertexOrderCw            = 4
	ModeVertexOrderCcw           = 5
	ModeOriginUpperLeft          = 7
	ModeEarlyFragmentTests       = 9
	ModePointMode                = 10
	ModeDepthReplacing           = 12
	ModeDepthGreater             = 14
	ModeDepthLess                = 15
	ModeLocalSize                = 17
	ModeInputPoints              = 19
	ModeInputLines               = 20
	ModeInputLinesAdjacency      = 21
	ModeTriangles                = 22
	ModeInputTrianglesAdjacency  = 23
	ModeQuads                    = 24
	ModeIsolines                 = 25
	ModeOutputVertices           = 26
	ModeOutputPoints             = 27
	ModeOutputLineStrip          = 28
	ModeOutputTriangleStrip      = 29
	ModeDenormPreserve           = 4459
	ModeDenormFlushToZero        = 4460
	ModeStencilRefReplacingEXT   = 5027
	ModeOutputLinesEXT           = 5269
	ModeOutputPrimitivesEXT      = 5270
	ModeDerivativeGroupQuadsKHR  = 5289
	ModeDerivativeGroupLinearKHR = 5290
	ModeOutputTrianglesEXT       = 5298
	ModePixelInterlockOrderedEXT = 5366
	ModeMaximallyReconvergesKHR  = 6023
)

// The storage classes.
const (
	StorageUniformConstant         = 0
	StorageInput                   = 1
	StorageUniform                 = 2
	StorageOutput                  = 3
	StorageWorkgroup               = 4
	StoragePrivate                 = 6
	StorageFunction                = 7
	StoragePushConstant            = 9
	StorageImage                   = 11
	StorageStorageBuffer           = 12
	StorageCallableDataKHR         = 5328
	StorageIncomingCallableDataKHR = 5329
	StorageRayPayloadKHR           = 5338
	StorageHitAttributeKHR         = 5339
	StorageIncomingRayPayloadKHR   = 5342
	StorageShaderRecordBufferKHR   = 5343
	StoragePhysicalStorageBuffer   = 5349
	StorageTaskPayloadWorkgroupEXT = 5402
)

// The dimensions of an image.
const (
	Dim1D          = 0
	Dim2D          = 1
	Dim3D          = 2
	DimCube        = 3
	DimBuffer      = 5
	DimSubpassData = 6
)

// The image formats.
const (
	FormatUnknown      = 0
	FormatRgba32f      = 1
	FormatRgba16f      = 2
	FormatR32f         = 3
	FormatRgba8        = 4
	FormatRgba8Snorm   = 5
	FormatRg32f        = 6
	FormatRg16f        = 7
	FormatR11fG11fB10f = 8
	FormatR16f         = 9
	FormatRgba16       = 10
	FormatRgb10A2      = 11
	FormatRg16         = 12
	FormatRg8          = 13
	FormatR16          = 14
	FormatR8           = 15
	FormatRgba16Snorm  = 16
	FormatRg16Snorm    = 17
	FormatRg8Snorm     = 18
	FormatR16Snorm     = 19
	FormatR8Snorm      = 20
	FormatRgba32i      = 21
	FormatRgba16i      = 22
	FormatRgba8i       = 23
	FormatR32i         = 24
	FormatRg32i        = 25
	FormatRg16i        = 26
	FormatRg8i         = 27
	FormatR16i         = 28
	FormatR8i          = 29
	FormatRgba32ui     = 30
	FormatRgba16ui     = 31
	FormatRgba8ui      = 32
	FormatR32ui        = 33
	FormatRgb10a2ui    = 34
	FormatRg32ui       = 35
	FormatRg16ui       = 36
	FormatRg8ui        = 37
	FormatR16ui        = 38
	FormatR8ui         = 39
	FormatR64ui        = 40
	FormatR64i         = 41
)

// The decorations.
const (
	DecorationRelaxedPrecision     = 0
	DecorationSpecID               = 1
	DecorationBlock                = 2
	DecorationBufferBlock          = 3
	DecorationRowMajor             = 4
	DecorationColMajor             = 5
	DecorationArrayStride          = 6
	DecorationMatrixStride         = 7
	DecorationBuiltIn              = 11
	DecorationNoPerspective        = 13
	DecorationFlat                 = 14
	DecorationPatch                = 15
	DecorationCentroid             = 16
	DecorationSample               = 17
	DecorationInvariant            = 18
	DecorationVolatile             = 21
	DecorationCoherent             = 23
	DecorationNonWritable          = 24
	DecorationStream               = 29
	DecorationLocation             = 30
	DecorationIndex                = 32
	DecorationBinding              = 33
	DecorationDescriptorSet        = 34
	DecorationOffset               = 35
	DecorationNoContraction        = 42
	DecorationInputAttachmentIndex = 43
	DecorationPerPrimitiveEXT      = 5271
	DecorationPerVertexKHR         = 5285
	DecorationNonUniform           = 5300
	DecorationCounterBuffer        = 5634
	DecorationUserSemantic         = 5635
	DecorationUserTypeGOOGLE       = 5636
)

// The built-in variables.
const (
	BuiltInPosition                    = 0
	BuiltInPointSize                   = 1
	BuiltInClipDistance                = 3
	BuiltInCullDistance                = 4
	BuiltInInstanceID                  = 6
	BuiltInPrimitiveID                 = 7
	BuiltInInvocationID                = 8
	BuiltInLayer                       = 9
	BuiltInViewportIndex               = 10
	BuiltInTessLevelOuter              = 11
	BuiltInTessLevelInner              = 12
	BuiltInTessCoord                   = 13
	BuiltInPatchVertices               = 14
	BuiltInFragCoord                   = 15
	BuiltInPointCoord                  = 16
	BuiltInFrontFacing                 = 17
	BuiltInSampleID                    = 18
	BuiltInSamplePosition              = 19
	BuiltInSampleMask                  = 20
	BuiltInFragDepth                   = 22
	BuiltInHelperInvocation            = 23
	BuiltInNumWorkgroups               = 24
	BuiltInWorkgroupID                 = 26
	BuiltInLocalInvocationID           = 27
	BuiltInGlobalInvocationID          = 28
	BuiltInLocalInvocationIndex        = 29
	BuiltInSubgroupSize                = 36
	BuiltInNumSubgroups                = 38
	BuiltInSubgroupID                  = 40
	BuiltInSubgroupLocalInvocationID   = 41
	BuiltInVertexIndex                 = 42
	BuiltInInstanceIndex               = 43
	BuiltInSubgroupEqMask              = 4416
	BuiltInSubgroupGeMask              = 4417
	BuiltInSubgroupGtMask              = 4418
	BuiltInSubgroupLeMask              = 4419
	BuiltInSubgroupLtMask              = 4420
	BuiltInBaseVertex                  = 4424
	BuiltInBaseInstance                = 4425
	BuiltInDrawIndex                   = 4426
	BuiltInPrimitiveShadingRateKHR     = 4432
	BuiltInDeviceIndex                 = 4438
	BuiltInViewIndex                   = 4440
	BuiltInShadingRateKHR              = 4444
	BuiltInFragStencilRefEXT           = 5014
	BuiltInFullyCoveredEXT             = 5264
	BuiltInBaryCoordKHR                = 5286
	BuiltInBaryCoordNoPerspKHR         = 5287
	BuiltInPrimitiveLineIndicesEXT     = 5295
	BuiltInPrimitiveTriangleIndicesEXT = 5296
	BuiltInCullPrimitiveEXT            = 5299
	BuiltInLaunchIDKHR                 = 5319
	BuiltInLaunchSizeKHR               = 5320
	BuiltInWorldRayOriginKHR           = 5321
	BuiltInWorldRayDirectionKHR        = 5322
	BuiltInObjectRayOriginKHR          = 5323
	BuiltInObjectRayDirectionKHR       = 5324
	BuiltInRayTminKHR                  = 5325
	BuiltInRayTmaxKHR                  = 5326
	BuiltInInstanceCustomIndexKHR      = 5327
	BuiltInObjectToWorldKHR            = 5330
	BuiltInWorldToObjectKHR            = 5331
	BuiltInHitKindKHR                  = 5333
	BuiltInIncomingRayFlagsKHR         = 5351
	BuiltInRayGeometryIndexKHR         = 5352
)

// The group operations.
const (
	GroupReduce                     = 0
	GroupExclusiveScan              = 2
	GroupPartitionedExclusiveScanNV = 8
)

// The image operands, as bits.
const (
	ImageBias        = 1
	ImageLod         = 2
	ImageGrad        = 4
	ImageConstOffset = 8
	ImageOffset      = 16
	ImageSample      = 64
	ImageMinLod      = 128
)

// The memory operands, as bits.
const (
	MemoryAccessAligned = 2
)

// The selection controls, as bits.
const (
	SelectionFlatten     = 1
	SelectionDontFlatten = 2
)

// The loop controls, as bits.
const (
	LoopUnroll     = 1
	LoopDontUnroll = 2
)

// The instructions of the set GLSL.std.450.
const (
	GLSLRoundEven             = 2
	GLSLTrunc                 = 3
	GLSLFAbs                  = 4
	GLSLFloor                 = 8
	GLSLCeil                  = 9
	GLSLFract                 = 10
	GLSLSin                   = 13
	GLSLCos                   = 14
	GLSLTan                   = 15
	GLSLAsin                  = 16
	GLSLAcos                  = 17
	GLSLAtan                  = 18
	GLSLSinh                  = 19
	GLSLCosh                  = 20
	GLSLTanh                  = 21
	GLSLExp2                  = 29
	GLSLLog2                  = 30
	GLSLSqrt                  = 31
	GLSLInverseSqrt           = 32
	GLSLUMin                  = 38
	GLSLSMin                  = 39
	GLSLUMax                  = 41
	GLSLSMax                  = 42
	GLSLSClamp                = 45
	GLSLFma                   = 50
	GLSLPackHalf2x16          = 58
	GLSLUnpackHalf2x16        = 62
	GLSLFindILsb              = 73
	GLSLFindUMsb              = 75
	GLSLInterpolateAtCentroid = 76
	GLSLInterpolateAtSample   = 77
	GLSLInterpolateAtOffset   = 78
	GLSLNMin                  = 79
	GLSLNMax                  = 80
	GLSLNClamp                = 81
)
