// What the validator would refuse is reported at the source's line.
// RUN: split-file %s %t
// RUN: %hlslc -T cs_6_0 -verify %t/overlap.hlsl
// RUN: %hlslc -T cs_6_0 -verify %t/code.hlsl
// RUN: %hlslc -T ps_6_0 -Wno-uninitialized -verify %t/maths.hlsl
// RUN: %hlslc -T lib_6_3 -verify %t/export.hlsl
// RUN: %hlslc -T lib_6_3 -HV 202x -verify %t/shared.hlsl
// RUN: %hlslc -T lib_6_8 -verify %t/reorder.hlsl
// RUN: %hlslc -T lib_6_9 -verify %t/hit.hlsl

//--- overlap.hlsl
RWBuffer<int> pair[2] : register(u1);
RWBuffer<int> unused : register(u1);
RWBuffer<int> clash : register(u2); // expected-error {{resource clash at register u2 overlaps with resource pair at register u1, space 0}}
Buffer<int> all[] : register(t0);
Buffer<int> homeless; // expected-error {{resource homeless could not be allocated}}
[numthreads(1, 1, 1)] void main() { pair[0][0] = clash[0] + all[1][0] + homeless[0]; }

//--- code.hlsl
RWBuffer<int2> Out;
Texture2D<int> texture;
Buffer<int> rest[] : register(t5);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  int2 half_set;
  half_set.x = 1;
  Out[0] = half_set; // expected-error {{undefined values to a UAV}}
  Out[1] = texture.Load(int3(0, 0, 0), int2(i, 0)); // expected-error {{must be constants between -8 and 7}}
  int before = -1;
  Out[2] = rest[before][0]; // expected-error {{index -1 is out of bounds}}
  for (;;) Out[i++] = 0; // expected-error {{the loop never ends}}
}

//--- maths.hlsl
min16float main(min16float x : X) : SV_Target {
  precise min16float wave = sin(x); // expected-error {{cannot be computed from this minimum-precision one}}
  min16float unset;
  return wave + unset; // expected-error {{reads a value that is not initialized}}
}

//--- shared.hlsl
float first(groupshared float list[2]); // expected-error {{cannot have a groupshared parameter}}
groupshared float list[2];
export float f() { return first(list); }

//--- reorder.hlsl
reordercoherent RWBuffer<int> Out;
export void f() { Out[0] = 1; } // expected-error {{needs Shader Model 6.9}}

//--- hit.hlsl
[shader("raygeneration")] void main() {
  RayDesc ray;
  dx::MaybeReorderThread(dx::HitObject::MakeMiss(0, 1, ray));
  uint2 unset;
  unset.x = 1;
  dx::MaybeReorderThread(dx::HitObject::MakeMiss(0, unset.y, ray)); // expected-error {{is not initialized}}
}

//--- export.hlsl
export int read(Buffer<int> b) { return b[0]; } // expected-error {{must not contain a resource}}
