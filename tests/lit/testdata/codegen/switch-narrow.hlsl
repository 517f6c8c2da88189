// A 16-bit selector stays narrow, unless a label would wrap round to meet it.
// RUN: run-compute %s -enable-16bit-types
// RUN: %hlslc -T cs_6_6 -enable-16bit-types -fcgl %s | FileCheck %s
// IN: -2
// OUT: 1 5
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  // CHECK: switch i16
  switch ((int16_t)In[0]) { case -2: Out[0] = 1; break; case 7: Out[0] = 2; break; default: Out[0] = 3; }
  // CHECK: switch i32
  switch ((uint16_t)In[0]) { case 0x1FFFE: Out[1] = 4; break; case 0xFFFE: Out[1] = 5; break; default: Out[1] = 6; }
}
