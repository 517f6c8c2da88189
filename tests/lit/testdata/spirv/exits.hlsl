// Jumps that leave several constructs at once, with values, go in hops.

// RUN: run-compute %s
// IN: 4 3
// OUT: 1012 23 -1 2 112 7 31

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

int search(int wanted) {
  int visited = 0;
  [loop] for (int i = 0; i < In[0]; i++) {
    [loop] for (int j = 0; j < In[0]; j++) {
      switch (i * j) {
      case 0: continue;
      case 2: if (wanted == 2) return 1000 + 10 * i + j; break;
      case 6: if (wanted == 6) return 10 * i + j;
      default: visited++;
      }
      if (visited > 100) break;
    }
    if (wanted == 0 && visited > 1) return visited;
  }
  return -1;
}

int nested(int n) {
  [branch] if (n > 0) {
    [branch] if (n > 1) {
      [branch] if (n == In[1]) return 7;
      n += 100;
    }
    n += 10;
  }
  return n + 20 * (n == 11);
}

[numthreads(1, 1, 1)] void main() {
  Out[0] = search(2);
  Out[1] = search(6);
  Out[2] = search(5);
  Out[3] = search(0);
  Out[4] = nested(In[1] - 1);
  Out[5] = nested(In[1]);
  Out[6] = nested(In[1] - 2);
}
