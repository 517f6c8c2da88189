// HLSL 2016 multiplies out small whole powers, so their bases may be negative.
// RUN: run-compute %s -HV 2016
// IN: -2.0
// OUT: -8.0 1.0 -0.5 -128.0 3.0
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = pow(In[0], 3);
  Out[1] = pow(In[0], 0);
  Out[2] = pow(In[0], -1);
  Out[3] = pow(In[0].xx, 7).y;
  Out[4] = round(2.5); // and it rounds a constant's tie away from zero
}
