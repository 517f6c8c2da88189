// Four lanes combine their values. Each line of output is one function in each lane.
// RUN: run-compute --dxil-only %s
// IN: 3 -1 3 6
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static uint next;
void put(int x) {
  Out[next] = x;
  next += 4;
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  int x = In[lane];
  next = lane;
  put(WaveActiveSum(x)); // OUT: 11 11 11 11
  put(WaveActiveProduct(x)); // OUT: -54 -54 -54 -54
  put(WaveActiveMin(x)); // OUT: -1 -1 -1 -1
  put(WaveActiveMin((uint)x)); // OUT: 3 3 3 3
  put(WaveActiveBitAnd((uint)x)); // OUT: 2 2 2 2
  put(WaveActiveBitXor((uint)x)); // OUT: -7 -7 -7 -7
  put(WavePrefixSum(x)); // OUT: 0 3 2 5
  put(WavePrefixSum(1)); // OUT: 0 1 2 3
  put(WavePrefixProduct(x)); // OUT: 1 3 -3 -9
  put(WavePrefixCountBits(x > 0)); // OUT: 0 1 1 2
  put(WaveActiveBallot(x > 0).x); // OUT: 13 13 13 13
  put(WaveMatch(x).x); // OUT: 5 2 5 8
  put(WaveMatch(int2(x, lane / 2)).x); // OUT: 1 2 4 8
  put(WaveMultiPrefixSum(x, WaveMatch(x))); // OUT: 0 0 3 0
  put(WaveMultiPrefixBitOr(x, WaveMatch(x > 0))); // OUT: 0 0 3 3
  put(WaveReadLaneAt(x, 3 - lane)); // OUT: 6 3 -1 3
  put(WaveIsFirstLane()); // OUT: 1 0 0 0
  put(QuadReadAcrossX(x)); // OUT: -1 3 6 3
  put(QuadReadAcrossY(x)); // OUT: 3 6 3 -1
  put(QuadAny(x < 0) + 2 * QuadAll(x > 0)); // OUT: 1 1 1 1
  put(ddx_fine((float)x)); // OUT: -4 -4 3 3
}
