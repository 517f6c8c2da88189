// What SPIR-V has no instruction or no type for.

// RUN: run-compute %s
// IN: 0 1 -3
// OUT: -1 -2 1 33 40 2 -2147483648 -1 8 13 -65275 -3 5

StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

static const int2x3 table = {1, 2, 3, 4, 5, 6};

[numthreads(1, 1, 1)] void main() {
  min16int small = min16int(In[2]);
  Out[0] = max(small, min16int(-In[1]));
  Out[1] = small >> 1;
  Out[2] = small < min16int(In[1]);

  uint64_t wide = uint64_t(In[1]) << 40 | uint64_t(In[1]) << 33;
  Out[3] = firstbitlow(wide);
  Out[4] = firstbithigh(wide);
  Out[5] = countbits(wide);
  Out[6] = reversebits(wide >> 33) >> 32 & 0x80000000;
  Out[7] = firstbithigh(int64_t(In[0]) - 1);
  switch (wide) {
  case 0x10200000000: Out[8] = 8; break;
  case 0: Out[8] = 1; break;
  }

  Out[9] = dot4add_i8packed(0x01ff * In[1], 0x05fd, 5);
  Out[10] = pack_clamp_s8(int4(5, 1, 0, -1) * In[1]) | 0x00ff0000;
  Out[11] = unpack_s8s32(int8_t4_packed(In[2])).x;
  Out[12] = table[In[1]][In[1]];
}
