// RUN: run-compute %s
// IN: 13
// OUT: 5 -3 1 237 0 -3 2
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Packed { uint low : 3; int middle : 4; uint flag : 1; };
struct Wide { int a, b, c; };

[numthreads(1, 1, 1)]
void main() {
  Packed p = {In[0], In[0], In[0]};
  Out[0] = p.low; Out[1] = p.middle; Out[2] = p.flag;
  Out[3] = (uint)p & 255;
  Out[4] = p.low += 3;
  Wide w = {p};
  Out[5] = w.b;
  Out[6] = p.low = In[0] - 3;
}
