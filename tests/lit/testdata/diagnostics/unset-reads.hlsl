// A read is reported only if no write can come before it. dxc builds that use -WX still pass.
// RUN: %hlslc -T cs_6_6 -WX -verify %s

RWStructuredBuffer<float> Out;

void fill(out float v) { v = 1; }
void forget(out float v) {} // expected-warning {{parameter 'v' is uninitialized when returned}}
void ignore(float v) {}

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  float never, filled, sometimes, carried, forgotten;
  ignore(never); // expected-warning {{variable 'never' is uninitialized when used here}}
  ignore(never);
  fill(filled);
  forget(forgotten);
  if (id) sometimes = 1;
  for (uint i = 0; i < id; ++i) {
    if (i) Out[i] = carried;
    carried = filled + sometimes;
  }
}
