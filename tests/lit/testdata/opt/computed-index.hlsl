// Computed indices into locals: selects for the small, memory for the rest, and
// only the indexed field of a struct stays in memory.
// RUN: run-compute %s
// RUN: %hlslc -T cs_6_6 %s -Fc - | FileCheck %s
// IN: 1 2 5
// OUT: 20 -1 6 9 77 0 3
// CHECK: alloca [8 x i32]
// CHECK-NOT: alloca
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct S { int tag; int values[8]; };

[numthreads(1, 1, 1)]
void main() {
  int one = In[0], two = In[1], five = In[2];
  int4 v = int4(10, 20, 30, 40);
  Out[0] = v[one];
  v[two] = -1;
  Out[1] = v.z;
  int2x3 m = int2x3(1, 2, 3, 4, 5, 6);
  Out[2] = m[one][two];
  m[one][one] = 9;
  Out[3] = m._22;
  S s = (S)0;
  s.tag = 3;
  s.values[five] = 77;
  Out[4] = s.values[five];
  Out[5] = s.values[two];
  Out[6] = s.tag;
}
