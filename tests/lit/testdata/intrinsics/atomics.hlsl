// The type of the destination decides whether an atomic is signed.
// RUN: run-compute --dxil-only %s
// IN: 5 -3
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
groupshared int Signed;
groupshared uint Unsigned;
groupshared float Real;
groupshared uint64_t Wide;

static uint next;
template <typename T> void put(T x) { Out[next++] = x; }
template <typename T, int N> void put(vector<T, N> v) {
  for (int i = 0; i < N; ++i)
    put(v[i]);
}

[numthreads(1, 1, 1)]
void main() {
  int five = In[0], minus = In[1];
  int old;
  Signed = five;
  InterlockedMin(Signed, minus, old);
  put(int2(old, Signed)); // OUT: 5 -3
  Unsigned = five;
  InterlockedMin(Unsigned, minus);
  put(Unsigned); // OUT: 5
  InterlockedAdd(Unsigned, 7);
  InterlockedXor(Unsigned, 5);
  InterlockedAnd(Unsigned, 12);
  InterlockedOr(Unsigned, 2);
  put(Unsigned); // OUT: 10
  InterlockedCompareStore(Unsigned, 9, 1);
  InterlockedCompareExchange(Unsigned, 10, 2, old);
  put(int2(old, Unsigned)); // OUT: 10 2
  float before;
  Real = five;
  InterlockedExchange(Real, 8.0, before);
  InterlockedCompareStoreFloatBitwise(Real, 8.0, 6.0);
  put(float2(before, Real)); // OUT: 5 6
  Wide = five;
  InterlockedAdd(Wide, 1ull << 33);
  put(Wide >> 32); // OUT: 2
  Out[next] = minus;
  InterlockedMax(Out[next++], five); // OUT: 5
}
