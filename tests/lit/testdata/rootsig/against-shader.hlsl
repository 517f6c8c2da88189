// RUN: %hlslc -T ps_6_6 -verify %s

Texture2D<float> Missing : register(t0); // expected-error {{'Missing' (t0) is not bound by the root signature}}
Texture2D<float> Hidden : register(t1);  // expected-error {{'Hidden' (t1) is not visible to pixel shaders}}
Texture2D<float> Bare : register(t2);    // expected-error {{'Bare' (t2) cannot be a root descriptor}}
Texture2D<float> Many[4] : register(t3); // expected-error {{'Many' (t3-t6) is only partly bound}}
Texture2D<float> Unused : register(t9);

struct Push {
  uint first;
  uint second; // expected-warning {{'P.second' is read, but lies past the end of the root constants}}
  uint unread;
};
ConstantBuffer<Push> P : register(b0);

[RootSignature("DescriptorTable(SRV(t1), visibility = SHADER_VISIBILITY_VERTEX),"
               "SRV(t2)," // expected-note {{replace this with DescriptorTable(SRV(t2))}}
               "DescriptorTable(SRV(t3, numDescriptors = 3)),"
               // expected-note@+1 {{add DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL)}}
               "RootConstants(b0, num32BitConstants = 1)")]
float main() : SV_Target {
  Texture2D<float> heap = ResourceDescriptorHeap[0]; // expected-error {{needs the root flag CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED}}
  uint2 at = uint2(P.first, P.second);
  return Missing[at] + Hidden[at] + Bare[at] + Many[at.x][at] + heap[at];
}
