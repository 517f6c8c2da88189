// A bare matrix is loaded row by row, as dxc does. In a struct it has its orientation.
// RUN: %hlslc -T ps_6_2 %s -Fc - | FileCheck %s
// CHECK: extractvalue {{.*}}, 2
// CHECK: extractvalue {{.*}}, 1
ByteAddressBuffer Data;
struct Holder { float2x2 m; };

float main() : SV_Target { return Data.Load<float2x2>(0)._21 + Data.Load<Holder>(16).m._21; }
