// RUN: run-compute %s
// IN: 1
// OUT: 20 2 10 4  7 9 3  1 50 3 40  3 3 2  5 6
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

groupshared int2x2 m;

[numthreads(1, 1, 1)]
void main() {
  int one = In[0];
  int4 v = int4(one, 2, 3, 4);
  v.zx = int2(10, 20);
  Out[0] = v.x; Out[1] = v.y; Out[2] = v.z; Out[3] = v.w;
  int3 w = int3(one, 2, 3);
  w.zyx = w;
  w.zyx[one] = 9;
  w.xz += int2(4, 2);
  Out[4] = w.x; Out[5] = w.y; Out[6] = w.z;
  m = int2x2(one, 2, 3, 4);
  m._m11_m01 = int2(40, 50);
  Out[7] = m[0][0]; Out[8] = m._12; Out[9] = m[one].x; Out[10] = m[one][one];
  Out[11] = (one * 3).xx.y;
  Out[12] = int4(1, 2, 3, 4).wzy[one];
  Out[13] = int2x2(1, 2, 3, 4)[one - 1].y;
  int2x2 corner = (int2x2)int3x3(1, 2, 0, 5 * one, 6, 0, 0, 0, 0);
  Out[14] = corner._21; Out[15] = corner._22;
}
