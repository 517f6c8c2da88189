// The overload with the cheapest conversions is called.
// RUN: run-compute %s
// OUT: 1 2 2 4 3 5 6 7 9 8 11 10 12 13

RWStructuredBuffer<int> Out : register(u0);

int kind(int) { return 1; }
int kind(float) { return 2; }

int width(float2) { return 3; }
int width(float4) { return 4; }

// A repeated scalar is cheaper than a change of sign, and that than a cut.
int shape(uint2) { return 5; }
int shape(int) { return 6; }

struct Base { int x; };
struct Middle : Base {};
struct Leaf : Middle {};
int nearest(Base) { return 8; }
int nearest(Middle) { return 7; }

int later(float) { return 9; }
int early() { return later(1); } // cannot see the better overload below
int later(int) { return 11; }

namespace geometry {
struct Point { int x; };
int area(Point) { return 10; }
}

int sum(int a, int b = 5, int c = kind(0) + 1) { return a + b + c; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = kind(1);
  Out[1] = kind(1.0);
  Out[2] = kind((half)1);
  Out[3] = width(float4(1, 2, 3, 4));
  Out[4] = width(int2(1, 2));
  Out[5] = shape(1u);
  Out[6] = shape(true ? 1 : (int)2);
  Out[7] = nearest((Leaf)0);
  Out[8] = early();
  Out[9] = nearest((Base)0);
  Out[10] = later(1);
  Out[11] = area((geometry::Point)0);
  Out[12] = sum(5);
  Out[13] = sum(5, 6);
}
