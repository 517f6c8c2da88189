// Jumps that leave several levels, through inlining and unrolling.
// RUN: run-compute %s
// IN: 3 8 -4 9
// OUT: 12 -1 11 16 111 110 1000
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int find(int wanted) {
  for (int row = 0; row < 2; ++row)
    [unroll] for (int col = 0; col < 2; ++col) {
      if (In[2 * row + col] < 0) continue;
      if (In[2 * row + col] == wanted) return 10 * row + col + 1;
    }
  return -1;
}

int fall(int x) {
  int r = 0;
  switch (x) {
  case 3: r += 1;
  case 8: r += 10;
  case 9: r += 100; break;
  default: return 1000;
  }
  return r;
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = find(9);
  Out[1] = find(-4);
  int sum = 0;
  [unroll] for (int i = 0; i < 4; ++i) {
    if (In[i] < 0) break;
    sum += In[i];
  }
  Out[2] = sum;
  int n = 1;
  [unroll(4)] while (n < In[3] * 100) n *= 2;
  Out[3] = n;
  Out[4] = fall(In[0]);
  Out[5] = fall(In[1]);
  Out[6] = fall(In[2]);
}
