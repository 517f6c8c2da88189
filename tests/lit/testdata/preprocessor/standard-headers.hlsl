// RUN: run-compute %s
// IN: 7
// OUT: 7 3 1 1 0 0 1
#include <type_traits>
#include <vector_utils>
#include <enable_if>
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int4 v = int4(1, In[0], 3, 4);
  hlsl::enable_if<true, int2>::type middle = hlsl::slice<1, 2>(v);
  Out[0] = middle.x; Out[1] = middle.y; Out[2] = hlsl::slice<3>(v).x;
  Out[3] = hlsl::is_arithmetic<half>::value; Out[4] = hlsl::is_arithmetic<int2>::value;
  Out[5] = hlsl::is_signed<uint>::value; Out[6] = hlsl::is_signed<double>::value;
}
