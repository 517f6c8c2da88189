// RUN: run-compute %s
// Arguments for out and inout are copied in and written back from left to right,
// even when they alias each other or a static.
// IN: 1
// OUT: 11  2 100  3  8 1  6 4
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static int g;
struct Counter {
  int n;
  int add(inout int x) { n += 2; x += 5; return n; }
};

void both(inout int a, inout int b) { a += 1; b += 10; }
int hidden(inout int a) { g = 100; a += 1; return g; }
void converted(out float f) { f = 3.75; }
void swap(inout int2 v) { v = v.yx; }

[numthreads(1, 1, 1)]
void main() {
  int x = In[0];
  both(x, x);
  Out[0] = x;
  g = In[0];
  int seen = hidden(g);
  Out[1] = g; Out[2] = seen;
  converted(Out[3]);
  int3 v = int3(In[0], 0, 8);
  swap(v.xz);
  Out[4] = v.x; Out[5] = v.z;
  Counter c = {In[0]};
  int during = c.add(c.n);
  Out[6] = c.n; Out[7] = during + 1;
}
