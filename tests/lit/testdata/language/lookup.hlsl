// RUN: run-compute %s
// OUT: 40 1 3 2 5 7 9 48 -1 12 6

RWStructuredBuffer<int> Out : register(u0);

namespace fixed {
// It hides the intrinsic, but not from itself.
float saturate(float v) { return v > 1 ? min(v, 255) : saturate(v); }
int shade(float v) { return saturate(v); }
}

// A global function does not hide an intrinsic that takes the same arguments.
float floor(float v) { return 100; }

struct Parent {
  int x;
  int get() { return x; }
};
struct Child : Parent {
  int x;
  int get() { return Parent::get() + x + below(); }
  int below() { return 0; }
  struct { int hidden; };
};

namespace outer { namespace inner { static const int seven = 7; } }

enum Queue : uint { Graphics = 1, Compute, Copy };

[numthreads(1, 1, 1)]
void main() {
  Out[0] = fixed::shade(40);
  Out[1] = floor(1.5f);
  Child child = {2, 3, 9};
  Out[2] = child.x;
  Out[3] = child.Parent::x;
  Out[4] = child.get();
  using namespace outer;
  Out[5] = inner::seven;
  Out[6] = child.hidden;
  Out[7] = Copy << 4u;
  Out[8] = (Graphics - 2) / 1;

  const int count = 3;
  struct Local {
    int cells[count];
    int sum() { return cells[0] + cells[count - 1] * count; }
  };
  Local local = {3, 0, 3};
  Out[9] = local.sum();
  int x = 1;
  { int x = 5; Out[10] = x; }
  Out[10] += x;
}
