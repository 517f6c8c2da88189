// The order of evaluation is dxc's: a call's arguments from the right; those of a
// constructor or an operator from the left; the right of an assignment first,
// unless it is an aggregate or a matrix.
// RUN: run-compute %s
// IN: 0
// OUT: 21 23 34 56 7 10
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Box { int value; };
int next(inout int seed) { return ++seed; }
int digits(int high, int low) { return high * 10 + low; }
Box box(int value) { Box b = {value}; return b; }

[numthreads(1, 1, 1)]
void main() {
  int seed = In[0];
  Out[0] = digits(next(seed), next(seed));
  Out[1] = mad(next(seed), 0, 20 + next(seed));
  seed = 2;
  Out[2] = dot(int2(next(seed), next(seed)), int2(10, 1));
  Out[3] = next(seed) * 10 + next(seed);
  Out[next(seed) - 4] = next(seed);
  Box boxes[2] = {0, 0};
  boxes[next(seed) - 9] = box(next(seed));
  Out[5] = boxes[0].value;
}
