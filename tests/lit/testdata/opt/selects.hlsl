// Cheap branches become selects, unless [branch] says otherwise.
// RUN: run-compute %s
// RUN: %hlslc -T cs_6_6 %s -Fc - | FileCheck %s
// IN: -3 40
// OUT: 0 10 41
// CHECK: select i1
// CHECK: br i1 {{.*}}!dx.controlflow.hints
// CHECK-NOT: br i1
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int limit(int x) {
  if (x < 0) return 0;
  if (x > 10) return 10;
  return x;
}

[numthreads(1, 1, 1)]
void main() {
  int x = In[0], y = In[1];
  Out[0] = limit(x);
  Out[1] = limit(y);
  [branch] if (x < 0) y += 1;
  Out[2] = y;
}
