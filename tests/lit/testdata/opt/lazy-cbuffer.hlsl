// A copy of a cbuffer's contents costs only the members that are used, even
// through a computed index or a cast to another shape.
// RUN: %hlslc -T ps_6_0 %s -Fc - | FileCheck %s
// RUN: %hlslc -T ps_6_0 %s -Od -Fc - | FileCheck %s
// CHECK: define void @main
// CHECK-NOT: alloca
// CHECK-COUNT-3: call {{.*}}cbufferLoadLegacy
// CHECK-NOT: call {{.*}}cbufferLoadLegacy
// CHECK: ret void
struct Scene { float4x4 bones[200]; float4 lights[64]; float time; };
cbuffer C { Scene scene; float4 packed[16]; };
static const float weights[64] = (float[64])packed;

Scene current() { return scene; }
float4 light(Scene s, uint i) { return s.lights[i]; }

float4 main(uint i : I) : SV_Target { return light(current(), i) * current().time * weights[i]; }
