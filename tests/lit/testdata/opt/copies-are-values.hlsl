// A copy keeps the value that it had when it was made, though its parts are read late.
// RUN: run-compute %s
// IN: 1 6
// OUT: 100 100 1 7 6 50 8 2 5
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Pair { int a; int b[8]; };
groupshared Pair gs;

[numthreads(1, 1, 1)]
void main() {
  int one = In[0], six = In[1];
  gs.a = 1;
  for (int i = 0; i < 8; ++i) gs.b[i] = i + one;
  Pair before = gs;
  gs.a = 100;
  gs.b[six] = 100;
  Out[0] = gs.a;
  Out[1] = gs.b[six];
  if (one > 0) Out[2] = before.a;
  Out[3] = before.b[six];

  Pair p = (Pair)six, q = p;
  p.b[2] = 50;
  Out[4] = q.b[2];
  Out[5] = p.b[2];
  [loop] for (int k = 0; k < 2; ++k) {
    q = p;
    p.a += one;
    p.b[k] = 2 + 3 * k;
  }
  Out[6] = p.a;
  Out[7] = q.b[0];
  Out[8] = p.b[1];
}
