// Through HLSL 2018, && and ?: evaluate every operand and a for's variable outlives it.
// RUN: split-file %s %t
// RUN: run-compute %t/old.hlsl -HV 2018
// RUN: run-compute %t/new.hlsl -HV 2021
// RUN: run-compute %t/next.hlsl -HV 202x

//--- old.hlsl
// OUT: 3 4 20 7
RWStructuredBuffer<int> Out : register(u0);
static int calls;
bool count() { return ++calls; }
struct A { int x; };
struct B { int y; };
[numthreads(1, 1, 1)]
void main() {
  bool unused = false && count();
  unused = true ? count() : count();
  Out[0] = calls;
  for (int i = 0; i < 4; ++i) {}
  Out[1] = i;
  Out[2] = (bool2(true, false) ? 10 : 20).y;
  A a = {7};
  B b = a;
  Out[3] = b.y;
}

//--- new.hlsl
// OUT: 1 9 1
RWStructuredBuffer<int> Out : register(u0);
static int calls;
bool count() { return ++calls; }
[numthreads(1, 1, 1)]
void main() {
  bool unused = false && count();
  unused = true ? count() : count();
  Out[0] = calls;
  int i = 9;
  for (int i = 0; i < 4; ++i) {}
  Out[1] = i;
  Out[2] = (1 << 32) >> 32;
}

//--- next.hlsl
// OUT: 1 8 0 1
RWStructuredBuffer<int> Out : register(u0);
[numthreads(1, 1, 1)]
void main() {
  Out[0] = 1 << 32;
  Out[1] = sizeof(1l);
  Out[2] = 0xFFFFFFFF > -1;
  Out[3] = 0.1 + 0.2 == 0.3;
}
