// Neighbouring bits move together.
// RUN: run-compute %s
// RUN: %hlslc -T cs_6_6 %s -Fc - | FileCheck %s
// IN: 640
// OUT: 20
// CHECK: lshr i32 %{{.*}}, 5
// CHECK-NEXT: and i32 %{{.*}}, 28
// CHECK-NOT: {{shl|or i32}}
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int x = In[0];
  Out[0] = ((x >> 7) & 1) << 2 | ((x >> 8) & 1) << 3 | ((x >> 9) & 1) << 4;
}
