// RUN: run-compute %s
// IN: 4
// OUT: 4 5 41 42 0 3 7
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static int ticks;
int tick() { return ++ticks; }
static int first = In[0];
static int unused = tick();
static int second = first + tick() - 1;
static int zero;
static const int2 pairs[] = {1, 2, 3, 4};
static int3 changed = int3(5, 6, 7);

int next(int start) {
  static int value = start * 10;
  return ++value;
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = first; Out[1] = second;
  Out[2] = next(first); Out[3] = next(0);
  Out[4] = zero;
  Out[5] = pairs[first - 3].x;
  changed.x = changed.z;
  Out[6] = changed[first - 4];
}
