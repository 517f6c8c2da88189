// System values may stand in a struct, and may have fewer components or another type.
// RUN: run-compute %s
// OUT: 0 1 10 11 100 101 110 111
struct Ids { uint index : SV_GroupIndex; int2 inGroup : SV_GroupThreadID; };
RWStructuredBuffer<int> Out : register(u0);

[numthreads(2, 2, 2)]
void main(Ids ids, uint3 thread : SV_DispatchThreadID, uint group : SV_GroupID) {
  Out[ids.index] = ids.inGroup.x + 10 * ids.inGroup.y + 100 * thread.z + group;
}
