// A resource inside a struct or a block stands alone, after those at global scope.
// RUN: %hlslc -T ps_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
// RUN: %hlslc -T ps_6_0 -DINDEX=i -verify %s
#ifndef INDEX
#define INDEX 1
#endif
struct Material { Buffer<float> maps[2]; float gain; Buffer<float> mask; };
Material material : register(t4);
tbuffer Table { float scale; }
cbuffer Block { Buffer<float> inner; }
Buffer<float> outer;
struct Pair { Buffer<float> a, b; } loose;

// CHECK:      Resource Bindings:
// CHECK:      $Globals {{.*}} cb0
// CHECK-NEXT: outer {{.*}} t0
// CHECK-NEXT: material.mask {{.*}} t6
// CHECK-NEXT: material.maps.1 {{.*}} t5
// CHECK-NEXT: loose.a {{.*}} t1
// CHECK-NEXT: loose.b {{.*}} t2
// CHECK-NEXT: inner {{.*}} t3
// CHECK-NEXT: Table {{.*}} t4
float main(int i : I) : SV_Target {
  float sum = material.gain + material.mask[0] + scale + inner[0] + outer[0] + loose.a[0] + loose.b[0];
  return sum + material.maps[INDEX][0]; // expected-error {{not guaranteed to map to unique global resource}}
}
