// Each argument of a texture method lands in its own operand, and the rest are undefined.
// RUN: %hlslc -T ps_6_8 %s -Fo %t -Fc - | FileCheck %s
// RUN: validate %t
Texture1DArray<float4> Rows;
Texture2D<float4> Flat;
TextureCube<float> Cube;
Texture2DMSArray<float> Samples;
SamplerState Smooth;
SamplerComparisonState Shadow;

float4 main() : SV_Target {
  // CHECK: sampleBias.f32(i32 61, {{.*}}, float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 -3, i32 undef, i32 undef, float -1.600000e+01, float undef)
  float4 sum = Rows.SampleBias(Smooth, float2(1, 2), -99, -3);
  // CHECK: sampleCmpGrad.f32(i32 254, {{.*}}, float undef, i32 undef, i32 undef, i32 undef, float 2.000000e+00, float 3.000000e+00, {{.*}}, float 4.000000e+00, float 5.000000e+00)
  sum += Cube.SampleCmpGrad(Shadow, 1, 2, 3, 4, 5);
  // CHECK-DAG: textureGather.f32(i32 73, {{.*}}, i32 1, i32 1, i32 2)
  // CHECK-DAG: textureGather.f32(i32 73, {{.*}}, i32 4, i32 4, i32 2)
  sum += Flat.GatherBlue(Smooth, 0, 1, 2, 3, 4);
  // CHECK: [[LOAD:%[0-9a-zA-Z]+]] = {{.*}}textureLoad.f32(i32 66, {{.*}}, i32 3, i32 1, i32 2, i32 undef, i32 4, i32 5, i32 undef)
  // CHECK: extractvalue {{.*}} [[LOAD]], 4
  // CHECK: checkAccessFullyMapped
  uint status;
  sum += Flat.Load(int3(1, 2, 3), int2(4, 5), status);
  sum *= CheckAccessFullyMapped(status);
  // CHECK: [[SIZE:%[0-9a-zA-Z]+]] = {{.*}}getDimensions(i32 72, {{.*}}, i32 undef)
  // CHECK: extractvalue {{.*}} [[SIZE]], 3
  uint width, height, layers, count;
  Samples.GetDimensions(width, height, layers, count);
  return sum + count;
}
