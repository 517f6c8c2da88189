// RUN: run-compute %s
// IN: 2
// OUT: 2 1 4 6  2 2 1  1 3  30 0
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Empty {};
struct Inner { float2 f; bool b; };
struct Outer : Inner { Empty e; int2x2 m; };
static int calls;
int3 three() { calls++; return int3(1, 2, 3); }

[numthreads(1, 1, 1)]
void main() {
  int two = In[0];
  Outer o = {three(), {3, 4}, int2(5, 3 * two)};
  Out[0] = o.f.y; Out[1] = o.b; Out[2] = o.m._12; Out[3] = o.m._22;
  Outer filled = (Outer)two;
  int flat[7] = (int[7])filled;
  Out[4] = flat[0]; Out[5] = flat[6]; Out[6] = flat[two];
  Out[7] = calls;
  Out[8] = ((int4)o).w;
  const int table[] = {10, 20, 30};
  Out[9] = table[two];
  Out[10] = ((Outer)0).m[two - 1].y;
}
