// RUN: %hlslc -T vs_6_0 -E vertex -spirv -fvk-invert-y %s -Fo %t.spv -Fc - | FileCheck %s --check-prefix=VERTEX
// RUN: validate %t.spv
// RUN: %hlslc -T ps_6_1 -E pixel -spirv %s -Fo %t.spv -Fc - | FileCheck %s --check-prefix=PIXEL
// RUN: validate %t.spv

struct Varyings {
  float4 position : SV_Position;
  float2x3 frame : FRAME;
  int id : ID;
  centroid noperspective float2 uv : TEXCOORD1;
  float2 far : SV_ClipDistance1;
  float near : SV_ClipDistance0;
};

Varyings vertex([[vk::location(2)]] float4 p : POSITION, uint i : SV_VertexID, [[vk::builtin("PointSize")]] out float size : PSIZE) {
  Varyings v = (Varyings)0;
  v.position = p;
  v.far.y = size = i;
  return v;
}

// VERTEX-DAG: OpDecorate %in_var_POSITION Location 2
// VERTEX-DAG: OpDecorate %out_var_FRAME Location 0
// VERTEX-DAG: OpDecorate %out_var_ID Location 2
// VERTEX-DAG: OpDecorate %out_var_TEXCOORD1 Location 3
// VERTEX-DAG: BuiltIn VertexIndex
// VERTEX-DAG: BuiltIn PointSize
// VERTEX-DAG: OpDecorate [[CLIP:%[0-9]+]] BuiltIn ClipDistance
// VERTEX: [[INDEX:%[0-9]+]] = OpConvertUToF
// VERTEX: OpFNegate
// VERTEX: [[FAR:%[0-9]+]] = OpAccessChain %ptr_Output_float [[CLIP]] %uint_2
// VERTEX-NEXT: OpStore [[FAR]] [[INDEX]]

[[vk::constant_id(4)]] const float gain = 1.5;
[[vk::ext_builtin_input(16)]] static const float2 pointCoord;
[[vk::input_attachment_index(1)]] SubpassInput Behind;
[[vk::combinedImageSampler, vk::binding(5)]] Texture2D Color;
[[vk::combinedImageSampler, vk::binding(5)]] SamplerState ColorSampler;
[[vk::image_format("r11g11b10f")]] RWTexture2D<float3> Glow;

void pixel(Varyings v, bool front : SV_IsFrontFace, out float depth : SV_DepthGreaterEqual,
           [[vk::location(0), vk::index(1)]] out float4 blend : SV_Target1) {
  clip(v.frame[1].z);
  Glow[v.position.xy] = vk::RawBufferLoad<float3>(v.id, 8);
  blend = Color.Sample(ColorSampler, v.uv + pointCoord) * gain + Behind.SubpassLoad();
  depth = front;
}

// PIXEL-DAG: OpCapability StorageImageExtendedFormats
// PIXEL: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// PIXEL-DAG: OpExecutionMode %pixel DepthReplacing
// PIXEL-DAG: OpExecutionMode %pixel DepthGreater
// PIXEL-DAG: OpDecorate %in_var_ID Location 2
// PIXEL-DAG: OpDecorate %in_var_ID Flat
// PIXEL-DAG: OpDecorate %in_var_TEXCOORD1 NoPerspective
// PIXEL-DAG: OpDecorate %in_var_TEXCOORD1 Centroid
// PIXEL-DAG: OpDecorate %out_var_SV_Target1 Location 0
// PIXEL-DAG: OpDecorate %out_var_SV_Target1 Index 1
// PIXEL-DAG: OpDecorate %Behind InputAttachmentIndex 1
// PIXEL-DAG: BuiltIn PointCoord
// PIXEL-DAG: BuiltIn FrontFacing
// PIXEL-DAG: SpecId 4
// PIXEL-DAG: OpSpecConstant %float 1.5
// PIXEL-DAG: OpTypeImage %float 2D 2 0 0 2 R11fG11fB10f
// PIXEL: OpKill
// PIXEL-NOT: OpSampledImage
// PIXEL: OpImageSampleImplicitLod
