// An array that only unrolled loops index leaves no memory and no branch.
// RUN: run-compute %s
// RUN: %hlslc -T cs_6_6 %s -Fc - | FileCheck %s
// IN: 1 2 3 4 5 6
// OUT: 56
// CHECK: define void @main
// CHECK-NOT: {{alloca|br }}
// CHECK: ret void
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int a[6], sum = 0;
  [unroll] for (int i = 0; i < 6; ++i) a[i] = In[i];
  for (int j = 0; j < 6; ++j) sum += a[j] * a[5 - j];
  Out[0] = sum;
}
