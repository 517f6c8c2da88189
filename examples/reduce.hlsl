// Sums a buffer: each wave adds its lanes, and each group adds its waves.
//
//   hlslc -T cs_6_6 examples/reduce.hlsl -Fo reduce.dxo

#define GROUP_SIZE 64

struct Parameters {
  uint count;
};

ConstantBuffer<Parameters> Params : register(b0);
StructuredBuffer<uint> Values : register(t0);
RWStructuredBuffer<uint> Total : register(u0);

groupshared uint groupTotal;

[RootSignature("RootConstants(num32BitConstants = 1, b0), SRV(t0), UAV(u0)")]
[numthreads(GROUP_SIZE, 1, 1)]
void main(uint index : SV_DispatchThreadID, uint indexInGroup : SV_GroupIndex) {
  if (indexInGroup == 0)
    groupTotal = 0;
  GroupMemoryBarrierWithGroupSync();

  uint value = index < Params.count ? Values[index] : 0;
  uint waveTotal = WaveActiveSum(value);
  if (WaveIsFirstLane())
    InterlockedAdd(groupTotal, waveTotal);
  GroupMemoryBarrierWithGroupSync();

  if (indexInGroup == 0)
    InterlockedAdd(Total[0], groupTotal);
}
