// The resources of a container read as LLVM's analysis reads those of our IR.
// RUN: %hlsl-dump resources -T ps_6_7 -enable-16bit-types %s | FileCheck --match-full-lines %S/Inputs/resources.txt
// RUN: %if opt %{ %hlslc -T ps_6_7 -enable-16bit-types -fcgl %s -Fc a.ll && \
// RUN:   %opt "-passes=print<dxil-resources>" -disable-output a.ll 2>&1 | FileCheck --match-full-lines %S/Inputs/resources.txt %}

struct S { float3 a; double b; };

Texture1D<float> t1 : register(t0);
Texture1DArray<int2> t1a : register(t1);
Texture2D<half4> t2 : register(t2);
Texture2DArray<uint16_t> t2a : register(t3);
Texture2DMS<float3, 8> ms : register(t4);
Texture2DMSArray<uint> msa : register(t5);
Texture3D<int16_t3> t3[4][2] : register(t6);
TextureCube<float4> cube : register(t20);
TextureCubeArray<float2> cubes[] : register(t0, space2);
Buffer<double2> doubles : register(t21);
ByteAddressBuffer raw : register(t22);
StructuredBuffer<S> structs : register(t23);
StructuredBuffer<float3> vectors : register(t24);

RWBuffer<int64_t> longs : register(u0);
RWTexture2D<uint64_t> counts : register(u1);
RWTexture2DMS<float4> rwms : register(u2);
RasterizerOrderedTexture3D<float> ordered : register(u3);
RWByteAddressBuffer rwraw : register(u4);
AppendStructuredBuffer<uint> up : register(u5);
ConsumeStructuredBuffer<S> down : register(u6);
RWStructuredBuffer<int> still : register(u7);
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> minMip : register(u8);
FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> regions : register(u9);

cbuffer K : register(b3, space1) { float k; float2 kk[2]; };
SamplerState plain : register(s0);
SamplerComparisonState compare : register(s1);

float main(uint i : I, float x : X) : SV_Target {
  longs[0] = 1;
  counts[i.xx] = 1;
  rwms[i.xx] = 1;
  ordered[i.xxx] = 1;
  rwraw.Store(0, 1);
  up.Append(1);
  still[0] = 1;
  minMip.WriteSamplerFeedback(t2, plain, x.xx);
  regions.WriteSamplerFeedback(t2a, plain, x.xxx);
  return t1[i] + t1a[i.xx].x + ms[i.xx].x + msa[i.xxx] + t3[i][1][i.xxx].x + cube.SampleCmp(compare, x.xxx, x) +
         cubes[i].Sample(plain, x.xxxx).x + (float)doubles[i].x + raw.Load(i) + structs[i].a.x + vectors[i].x + down.Consume().a.x + k;
}
