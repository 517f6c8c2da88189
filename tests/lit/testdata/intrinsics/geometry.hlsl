// Functions of whole vectors and matrices.
// RUN: run-compute %s
// IN: 1.0 2.0 3.0 4.0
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
  float4 v = float4(In[0], In[1], In[2], In[3]);
  put(dot(v, v.wzyx)); // OUT: 20.0
  put(cross(v.xyz, v.wzy)); // OUT: -5.0 10.0 -5.0
  put(length(v.zw)); // OUT: 5.0
  put(length(-v.y)); // OUT: 2.0
  put(distance(v.xy, v.xy + v.zw)); // OUT: 5.0
  put(normalize(float2(0, v.w))); // OUT: 0.0 1.0
  put(reflect(v.xy, float2(0, 1))); // OUT: 1.0 -2.0
  put(refract(float2(0, -v.x), float2(0, 1), 0.5)); // OUT: 0.0 -1.0
  put(refract(float2(v.x, 0), float2(0, 1), 2)); // OUT: 0.0 0.0
  put(faceforward(v.xy, v.xy, v.zw)); // OUT: -1.0 -2.0
  put(faceforward(v.xy, v.xy, -v.zw)); // OUT: 1.0 2.0
  put(dst(v, v.wzyx)); // OUT: 1.0 6.0 3.0 1.0
  put(lit(v.x, v.y, v.z)); // OUT: 1.0 1.0 8.0 1.0
  put(lit(-v.x, v.y, v.z)); // OUT: 1.0 0.0 0.0 1.0
  float2x3 m = {v, 5, 6};
  put(mul(m, v.xyz)); // OUT: 14.0 32.0
  put(mul(v.xy, m)); // OUT: 9.0 12.0 15.0
  put(mul(v.y, m)[1]); // OUT: 8.0 10.0 12.0
  put(mul(v.xy, v.zw)); // OUT: 11.0
  put(transpose(m)[2]); // OUT: 3.0 6.0
  put(mul(m, transpose(m))[1]); // OUT: 32.0 77.0
  put(determinant(float2x2(v))); // OUT: -2.0
  put(determinant(float3x3(m, 7, 8, 10))); // OUT: -3.0
  put(determinant(float4x4(v, v.yzwx, v.zwxy, v.wxyz))); // OUT: 160.0
}
