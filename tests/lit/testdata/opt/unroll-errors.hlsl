// RUN: split-file --leading-lines %s %t
// RUN: %hlslc -T ps_6_0 -verify %t/unbounded.hlsl
// RUN: %hlslc -T ps_6_0 -verify %t/endless.hlsl
//--- unbounded.hlsl
float main(uint n : N) : SV_Target {
  float x = n;
  [unroll] for (uint i = 0; i < n; ++i) x = sin(x); // expected-error {{could not unroll loop}}
  return x;
}
//--- endless.hlsl
float main(float x : X) : SV_Target {
  [unroll] for (uint i = 0; i < 2000000000; ++i) x = sin(x); // expected-error {{too large}}
  return x;
}
