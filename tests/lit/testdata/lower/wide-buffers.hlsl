// Before Shader Model 6.3, 64-bit values cross a buffer as pairs of words.
// RUN: run-compute %s -T cs_6_0
// RUN: run-compute %s -T cs_6_2
// RUN: run-compute %s
// IN(Int64, 32): 1 4294967298 -3 17179869188
// OUT(Int64, 32): 17179869189 -2 4294967299 2
StructuredBuffer<int64_t4> In : register(t0);
RWStructuredBuffer<int64_t4> Out : register(u0);

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) { Out[i] = In[i].wzyx + 1; }
