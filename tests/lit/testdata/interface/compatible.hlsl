// -Gec takes Direct3D 9's semantics, and lets a shader write to its copy of a uniform.
// RUN: %hlslc -T ps_6_0 -Gec -HV 2016 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
float gain;

// CHECK: SV_Position 0
// CHECK: SV_Target 0
// CHECK: [[GAIN:%[0-9]+]] = extractvalue
// CHECK: [[PRODUCT:%[0-9]+]] = fmul fast float {{.*}}[[GAIN]]
// CHECK: storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[PRODUCT]])
float main(float4 position : VPOS) : COLOR {
  gain *= position.x;
  return gain;
}
