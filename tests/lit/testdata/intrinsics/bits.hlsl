// Integer functions, at each width and sign.
// RUN: run-compute %s -enable-16bit-types
// IN: 40 -40 0 67305985
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static uint next;
template <typename T> void put(T x) { Out[next++] = x; }
template <typename T, int N> void put(vector<T, N> v) {
  for (int i = 0; i < N; ++i)
    put(v[i]);
}

[numthreads(1, 1, 1)]
void main() {
  int3 v = int3(In[0], In[1], In[2]);
  uint3 u = v;
  uint bytes = In[3];
  put(abs(v)); // OUT: 40 40 0
  put(min(v, 7)); // OUT: 7 -40 0
  put(min(u, 7)); // OUT: 7 7 0
  put(clamp(v, -5, 5)); // OUT: 5 -5 0
  put(sign(v)); // OUT: 1 -1 0
  put(sign(u)); // OUT: 1 1 0
  put(countbits(u)); // OUT: 2 28 0
  put(firstbitlow(u)); // OUT: 3 3 -1
  put(firstbithigh(u)); // OUT: 5 31 -1
  put(firstbithigh(v)); // OUT: 5 5 -1
  put(firstbithigh((uint64_t)u.x << 32)); // OUT: 37
  put(firstbithigh((uint16_t)u.y)); // OUT: 15
  put(reversebits(u.x)); // OUT: 335544320
  put(dot(v, int3(3, 1, 2))); // OUT: 80
  put(int2(any(v), all(v))); // OUT: 1 0
  put(select(v > 0, v, 9)); // OUT: 40 9 9
  put(asint(asfloat(v.x + 0x40000000) * 2)); // OUT: 1082130472
  put(f32tof16(v.x)); // OUT: 20736
  put(f16tof32(u.x + 0x50D8)); // OUT: 40
  uint low, high;
  asuint((double)v.x, low, high);
  put(uint2(low, high)); // OUT: 0 1078198272
  put((int)asdouble(low, high + 0x100000)); // OUT: 80
  put(AddUint64(uint4(u.y, 1, u.x, 1), uint4(41, 2, 1, 2))); // OUT: 1 4 41 3
  put(msad4(bytes, uint2(bytes, 0x08070605), 100)); // OUT: 100 104 108 112
  put(dot4add_u8packed(bytes, 0xFF000001, 1)); // OUT: 1022
  put(dot4add_i8packed(bytes, 0xFF000001, 1)); // OUT: -2
  put(unpack_s8s32(pack_s8(int4(v, 300)))); // OUT: 40 -40 0 44
  put(unpack_u8u16(pack_clamp_u8(int4(v, 300)))); // OUT: 40 0 0 255
  put(unpack_s8s16(pack_clamp_s8(int4(v, 300)))); // OUT: 40 -40 0 127
  put(D3DCOLORtoUBYTE4(float4(v.x, 0, 255, 1) / 255)); // OUT: 255 0 40 1
  // A subnormal half is a normal float.
  float16_t3 h = asfloat16(uint16_t3(u.x, u.y, 0x7C00 + u.z));
  put(isnan(h)); // OUT: 0 1 0
  put(isinf(h)); // OUT: 0 0 1
  put(isfinite(h)); // OUT: 1 0 0
  put(isnormal(float16_t2(h.x, v.x))); // OUT: 0 1
}
