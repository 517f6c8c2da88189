// RUN: run-compute %s
// IN: 0 1 2 3 4 5 6
// OUT: 111 110 100 7 2000 2003 2000 6
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int classify(int x) {
  int r = 0;
  switch (x) {
  case 0: r += 1;
  case 1: r += 10;
  case 2: r += 100; break;
  case 3: int shared_by_cases; return 7;
  case 5: shared_by_cases = 3; r = shared_by_cases;
  default:
  case 4: r += 2000;
  }
  return r;
}

[numthreads(1, 1, 1)]
void main() {
  int sum = 0;
  for (int i = 0; i < 7; i++) {
    Out[i] = classify(In[i]);
    switch (In[i] & 1) { case 1: continue; }
    if (i > 4) break;
    sum += i;
  }
  Out[7] = sum;
}
