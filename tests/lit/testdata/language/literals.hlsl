// Unsuffixed literals fold in 64 bits and take their type from the context.
// RUN: run-compute %s
// IN: 1 0
// OUT: 1 -1 0 2147483647 -4 3 1 7 0 1 -2147483648 1 2 1 -1 16 2

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  bool yes = In[0], no = In[1];
  uint one = In[0];
  Out[0] = (1 << 40) >> 40;
  Out[1] = 0xFFFFFFFF;
  Out[2] = one > -1;             // the literal becomes unsigned
  Out[3] = (one - 2) >> 1;
  Out[4] = (yes ? -8 : 8) / 2;   // the division stays signed
  Out[5] = (no ? 1 : 1.5) * 2;
  Out[6] = (yes ? 3 : 4) / 2 * 1.0; // and stays integral
  Out[7] = 7.9;
  Out[8] = 0.1 + 0.2 == 0.3;     // folded as doubles
  Out[9] = 0.1f + 0.2f == 0.3f;
  Out[10] = 1u << 63;            // only five bits of the count are used
  Out[11] = (yes ? 0xFFFFFFFF : 0) > 0;
  Out[12] = (2.5).xx.y;
  Out[13] = sizeof(1ul) == 4 && sizeof(1ull) == 8;
  Out[14] = -7 % 2;
  Out[15] = max(yes ? 16 : 1, 2);
  Out[16] = frac(100.0000025) * 1e6; // a float would lose the fraction
}
