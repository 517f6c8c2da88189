// Casts, initialiser lists and compound assignments.
// RUN: run-compute %s
// IN: 3
// OUT: 1 2 4 5 3 3 6 1 7 9 2 3 8 1 4 5 13 2 3

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Pair { float a; int b; };
struct Triple { Pair p; uint c; };
struct Single { float a; };

void store(out float2 v) { v = float2(8.5, 1); }

[numthreads(1, 1, 1)]
void main() {
  int3x3 m = {1, 2, 3, int3(4, 5, 6), {7, 8}, 9};
  int4 corner = (int4)(int2x2)m;
  Out[0] = corner.x; Out[1] = corner.y; Out[2] = corner.z; Out[3] = corner.w;

  Triple splat = (Triple)In[0];
  Out[4] = splat.p.a; Out[5] = splat.c;

  float flat[] = {splat, splat.p, 1};
  Out[6] = sizeof(flat) / sizeof(float);
  Out[7] = flat[5];

  int i = In[0];
  i *= 2.5;
  Out[8] = i;

  // A cast that keeps the first part of a place is a place.
  int3 v = int3(1, 2, 3);
  (int)v = 9;
  Out[9] = v.x; Out[10] = v.y; Out[11] = v.z;
  store((int2)v);
  Out[12] = v.x; Out[13] = v.y;
  Single four = {4};
  Pair pair = {0, 5};
  (Single)pair = four;
  Out[14] = pair.a; Out[15] = pair.b;
  ((int2x2)m)[0] = int2(13, 2);
  Out[16] = m._11; Out[17] = m._m01; Out[18] = m[0][2];
}
