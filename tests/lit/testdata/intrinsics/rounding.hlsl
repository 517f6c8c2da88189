// Rounding, remainders and interpolation, with ties and negative values.
// RUN: run-compute %s
// IN: 2.5 -3.5 -0.25 7.0
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u0);

float raise(float x, float y) { return pow(x, y); }

static uint next;
template <typename T> void put(T x) { Out[next++] = x; }
template <typename T, int N> void put(vector<T, N> v) {
  for (int i = 0; i < N; ++i)
    put(v[i]);
}

[numthreads(1, 1, 1)]
void main() {
  float3 v = float3(In[0], In[1], In[2]);
  float seven = In[3];
  put(floor(v)); // OUT: 2.0 -4.0 -1.0
  put(ceil(v.xy)); // OUT: 3.0 -3.0
  put(round(v.xy)); // OUT: 2.0 -4.0
  put(trunc(v.xy)); // OUT: 2.0 -3.0
  put(frac(v)); // OUT: 0.5 0.5 0.75
  put(fmod(float2(seven, -seven), 4)); // OUT: 3.0 -3.0
  put(fmod(seven, -4)); // OUT: 3.0
  float2 whole;
  put(modf(v.xy, whole)); // OUT: 0.5 -0.5
  put(whole); // OUT: 2.0 -3.0
  float2 exponent;
  put(frexp(float2(seven, 0), exponent)); // OUT: 0.875 0.0
  put(exponent); // OUT: 3.0 0.0
  put(saturate(v)); // OUT: 1.0 0.0 0.0
  put(clamp(v, -1, 2)); // OUT: 2.0 -1.0 -0.25
  put(sign(float3(v.xy, 0))); // OUT: 1.0 -1.0 0.0
  put(step(v.z, v)); // OUT: 1.0 0.0 1.0
  put(lerp(v.x, v.y, v.z)); // OUT: 4.0
  put(smoothstep(2, 4, v.xy)); // OUT: 0.15625 0.0
  put(mad(v.x, v.y, seven)); // OUT: -1.75
  // A square is a product, so its base may be negative.
  put(pow(v.y, 2)); // OUT: 12.25
  put(raise(v.y, 2)); // OUT: 12.25
  // Constants are evaluated in one step.
  put(pow(10.0, 3.0)); // OUT: 1000.0
  put(log10(1000.0)); // OUT: 3.0
}
