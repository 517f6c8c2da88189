// run-compute fails on a wrong value.
// RUN: run-compute %s
// RUN: not run-compute --prefix=WRONG %s
// IN: 2 3
// OUT: 5 -1
// WRONG-IN: 2 3
// WRONG-OUT: 5 1
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = In[0] + In[1];
  Out[1] = In[0] - In[1];
}
