// RUN: run-compute %s
// IN: -7 33
// OUT: -3 -1 2147483644 -4 -14 1 -7 1 -1 0 -10
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int n = In[0], count = In[1];
  Out[0] = n / 2; Out[1] = n % 2;
  Out[2] = (uint)n >> count; Out[3] = n >> count; Out[4] = n << count;
  Out[5] = (bool)(n * 0.01);
  Out[6] = (int)(n - 0.9);
  Out[7] = (float)(uint)n > 0;
  Out[8] = (int)((int64_t)n >> 32); Out[9] = (int)((uint64_t)(uint)n >> 32);
  n *= 1.5;
  Out[10] = n;
}
