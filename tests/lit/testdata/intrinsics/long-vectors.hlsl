// From Shader Model 6.9 a long vector is loaded, computed and stored whole.
// RUN: run-compute --dxil-only %s -T cs_6_9
// RUN: %hlslc -T cs_6_9 %s -Fc - | FileCheck %s
// CHECK: rawBufferVectorLoad.v6f32
// CHECK: fmul fast <6 x float>
// CHECK: dx.op.binary.v6f32
// CHECK: dx.op.dot.v6f32
// CHECK: rawBufferVectorStore.v6f32
// IN: 1.0 -2.0 3.0 -4.0 5.0 -6.0
// OUT(Float32, 24): 2.0 1.0 6.0 1.0 10.0 1.0
// OUT(Float32, 24): -1.0 58.0 -1.0 -1.0 -1.0 1.0
typedef vector<float, 6> Long;
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<Long> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  for (int i = 0; i < 6; ++i)
    Out[1][i] = In[i];
  DeviceMemoryBarrier();
  Long x = Out[1];
  Long y = max(x * 2, 1);
  Long z = select(x < -5, y, -1);
  z[1] = dot(x, y) * any(x > 4);
  Out[0] = y;
  Out[1] = z;
}
