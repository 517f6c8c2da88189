// Each function of one angle or magnitude, on values that the compiler cannot see.
// RUN: run-compute --dxil-only %s
// IN: 0.5 2.0 -1.0 0.0
// ULP: 4
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u0);

static uint next;
template <typename T> void put(T x) { Out[next++] = x; }
template <typename T, int N> void put(vector<T, N> v) {
  for (int i = 0; i < N; ++i)
    put(v[i]);
}

[numthreads(1, 1, 1)]
void main() {
  float x = In[0], two = In[1], minus = In[2], zero = In[3];
  put(sin(x)); // OUT: 0.479425539
  put(cos(x)); // OUT: 0.877582562
  put(tan(x)); // OUT: 0.54630249
  put(asin(x)); // OUT: 0.523598776
  put(acos(x)); // OUT: 1.04719755
  put(atan(x)); // OUT: 0.463647609
  put(sinh(x)); // OUT: 0.521095305
  put(cosh(x)); // OUT: 1.12762597
  put(tanh(x)); // OUT: 0.462117157
  put(exp(x)); // OUT: 1.64872127
  put(exp2(x)); // OUT: 1.41421356
  put(log(x)); // OUT: -0.693147181
  put(log2(x)); // OUT: -1.0
  put(log10(x)); // OUT: -0.301029996
  put(sqrt(x)); // OUT: 0.707106781
  put(rsqrt(x)); // OUT: 1.41421356
  put(rcp(x)); // OUT: 2.0
  put(degrees(x)); // OUT: 28.6478898
  put(radians(x)); // OUT: 0.00872664626
  put(pow(two, x)); // OUT: 1.41421356
  put(ldexp(x, two)); // OUT: 2.0
  float s, c;
  sincos(x, s, c);
  put(float2(s, c)); // OUT: 0.479425539 0.877582562
  put(atan2(float2(x, -x), two)); // OUT: 0.244978663 -0.244978663
  put(atan2(float2(x, -x), minus)); // OUT: 2.67794504 -2.67794504
  put(atan2(float2(x, -x), zero)); // OUT: 1.57079633 -1.57079633
  put(atan2(zero, minus)); // OUT: 3.14159265
}
