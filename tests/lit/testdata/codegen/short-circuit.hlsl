// RUN: run-compute %s
// RUN: run-compute --prefix=OLD %s -HV 2018
// IN: 0 1
// OUT: 0 1 5 1
// OLD-IN: 0 1
// OLD-OUT: 0 1 5 4
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static int calls;
int count(int x) { calls++; return x; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = In[0] && count(1);
  Out[1] = In[1] || count(0);
  Out[2] = In[1] ? count(5) : count(6);
  Out[3] = calls;
}
