// RUN: run-compute %s
// IN: 5
// OUT: 9 1 3 12
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int firstMultiple(int n) {
  for (int i = 1;; i++)
    for (int j = 2; j < 4; j++)
      if (i % j == 0 && i * j > n + 3) return i;
}

[numthreads(1, 1, 1)]
void main() {
  int n = In[0], i = 0, odd = 0;
  do {
    if (++i % 2 == 0) continue;
    odd += i;
  } while (i < n);
  Out[0] = odd;
  int once = 0;
  do { once++; continue; } while (false);
  Out[1] = once;
  Out[2] = firstMultiple(n);
  int total = 0;
  while (int left = n--) { if (left < 3) break; total += left; }
  Out[3] = total;
}
