// A common factor is taken out, and constants gather.
// RUN: run-compute %s
// RUN: %hlslc -T cs_6_6 %s -Fc - | FileCheck %s
// IN: 2 3 5 7
// OUT: -32
// CHECK: mul i32
// CHECK-NOT: mul i32
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int w = In[3];
  Out[0] = 1 - In[1] * w + In[0] * w - w * In[2] + 9;
}
