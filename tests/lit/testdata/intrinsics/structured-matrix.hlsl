// Load on a structured buffer of matrices warns where dxc reads another layout.
// RUN: %hlslc -T vs_6_0 -verify %s

struct Bone { float3x3 turn; };

StructuredBuffer<float3x3> Turns;
StructuredBuffer<float1x3> Rows;
StructuredBuffer<Bone> Bones;

float3 main(uint i : A) : B {
  float3 sum = Turns.Load(i)[0]; // expected-warning {{dxc reads it by rows}}
  return sum + Turns[i][1] + Rows.Load(i)[0] + Bones.Load(i).turn[0];
}
