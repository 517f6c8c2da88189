// RUN: %hlslc -T ps_6_0 -spirv %s -Fo %t.spv -Fc - | FileCheck %s --check-prefixes=CHECK,VULKAN
// RUN: validate %t.spv
// RUN: %hlslc -T ps_6_0 -spirv -fvk-use-gl-layout %s -Fc - | FileCheck %s --check-prefixes=CHECK,GL
// RUN: %hlslc -T ps_6_0 -spirv -fvk-use-dx-layout %s -Fc - | FileCheck %s --check-prefixes=CHECK,DX
// RUN: %hlslc -T ps_6_0 -spirv -fvk-use-scalar-layout %s -Fc - | FileCheck %s --check-prefixes=CHECK,SCALAR

cbuffer C {
  int a;
  float3 b;
  float c[2];
  bool d;
  float2x3 e;
  [[vk::offset(256)]] row_major float2x3 f;
};

float4 main() : SV_Target { return a + b.x + c[1] + d + e[1].z + f[1].z; }

// VULKAN-DAG: OpMemberDecorate %type_C 1 Offset 4
// VULKAN-DAG: OpMemberDecorate %type_C 3 Offset 48
// GL-DAG:     OpMemberDecorate %type_C 1 Offset 16
// GL-DAG:     OpMemberDecorate %type_C 3 Offset 64
// DX-DAG:     OpMemberDecorate %type_C 3 Offset 36
// SCALAR-DAG: OpMemberDecorate %type_C 3 Offset 24

// A matrix is transposed, so its orientation is too.
// CHECK-DAG: OpMemberDecorate %type_C 4 RowMajor
// CHECK-DAG: OpMemberDecorate %type_C 5 ColMajor
// CHECK-DAG: OpMemberDecorate %type_C 5 Offset 256
// CHECK: %type_C = OpTypeStruct %int %v3float %{{[0-9]+}} %uint %mat2v3float %mat2v3float
