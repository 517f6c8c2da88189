// For Vulkan, the resources of a struct take one run of bindings, whatever their classes.
// RUN: %hlslc -T ps_6_0 -spirv %s -Fo %t.spv -Fc - | FileCheck %s
// RUN: validate %t.spv
struct Material { Texture2D maps[2]; SamplerState filter; Texture2D mask; };
[[vk::binding(4, 1)]] Material material;

// CHECK-DAG: OpDecorate {{.*}} Binding 4
// CHECK-DAG: OpDecorate {{.*}} Binding 6
// CHECK-DAG: OpDecorate {{.*}} Binding 7
float4 main(float2 uv : UV) : SV_Target {
  return material.maps[1].Sample(material.filter, uv) * material.mask.Sample(material.filter, uv);
}
