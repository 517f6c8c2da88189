// Values reach the right phi along edges that share a branch, that skip labels
// and that leave several loops.
// RUN: run-compute %s
// IN: 0 1 2 3 4 5 9
// OUT: 10 20 20 30 30 41 10
// OUT: 2 1 2 1
// OUT: 23 100 7 3
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int pick(int i) {
  int x = 10;
  switch (i) {
  case 1: case 2: x = 20; break;
  case 3: case 4: x = 30; break;
  case 5: x = 40;
  case 6: x += 1; break;
  }
  return x;
}

int find(int product) {
  [loop] for (int a = 1; a < In[5]; a++)
    [loop] for (int b = a; b < In[5]; b++) {
      if (a == 1) continue;
      if (a * b == product) return 10 * a + b;
    }
  return 100;
}

[numthreads(1, 1, 1)]
void main() {
  [loop] for (int i = 0; i < 7; i++) Out[i] = pick(In[i]);

  // The phis of a loop's head take their values all at once.
  int a = 1, b = 2;
  [loop] for (int k = 0; k < In[3]; k++) { int t = a; a = b; b = t; }
  Out[7] = a;
  Out[8] = b;
  [branch] if (In[0] != 0) a = 1; else a = 2;
  Out[9] = a;
  [branch] if (In[1] != 0) a = 1; else a = 2;
  Out[10] = a;

  Out[11] = find(In[2] * In[3]);
  Out[12] = find(In[5] + In[2]);
  int n = 0, odd = 0;
  [loop] do {
    if (++n % 2 == 0) continue;
    if (n > In[5]) break;
    odd++;
  } while (n < In[6]);
  Out[13] = n;
  Out[14] = odd;
}
