// RUN: %hlslc -T cs_6_6 -fcgl %s -Fc %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: validate %t.ll
// CHECK: target triple = "dxilv1.6-pc-shadermodel6.6-compute"
// CHECK: %__cblayout_K = type <{ float, target("dx.Padding", 12), <{ [1 x <{ <2 x float>, target("dx.Padding", 8) }>], <2 x float> }>, i32 }>
// CHECK: @K.cb = global target("dx.CBuffer", %__cblayout_K) poison
// CHECK: @k = external hidden addrspace(2) global float, align 4
cbuffer K : register(b0) { float k; float2 kk[2]; bool flag; };
RWBuffer<float> Out : register(u3, space1);
Buffer<int> Grid[4][2];
groupshared float tile[8];
static float scale = k * 2;

// CHECK-LABEL: define internal void @_Z4mainDv3_jj(<3 x i32> %id, i32 %lane)
// CHECK: getelementptr <{ <2 x float>, target("dx.Padding", 8) }>, ptr addrspace(2) @kk, i32 %lane, i32 0
// CHECK: getelementptr float, ptr addrspace(3) @tile, i32 %lane
// CHECK: call void @llvm.dx.group.memory.barrier.with.group.sync()
// CHECK: call i32 @llvm.dx.resource.nonuniformindex(i32 %lane)
// CHECK: @llvm.dx.resource.handlefromimplicitbinding.tdx.TypedBuffer_i32_0_0_1t(i32 0, i32 0, i32 8, i32 %{{[0-9]+}}, ptr @Grid.str)
// CHECK: call ptr @llvm.dx.resource.getpointer.p0.tdx.TypedBuffer_f32_1_0_0t(
[numthreads(8, 4, 1)] [WaveSize(32)]
[RootSignature("CBV(b0), DescriptorTable(UAV(u3, space = 1), SRV(t0, numDescriptors = 8))")]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  tile[lane] = kk[lane].y * scale;
  GroupMemoryBarrierWithGroupSync();
  Out[id.x] = tile[0] + Grid[2][NonUniformResourceIndex(lane)][0] + flag;
}

// CHECK-LABEL: define void @main()
// CHECK-SAME: "hlsl.numthreads"="8,4,1" "hlsl.shader"="compute" "hlsl.wavesize"="32,0,0"
// CHECK: call void @_GLOBAL__sub_I_compute.hlsl()
// CHECK: call i32 @llvm.dx.thread.id(i32 2)
// CHECK: call i32 @llvm.dx.flattened.thread.id.in.group()
// CHECK: @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32 1, i32 3, i32 1, i32 0, ptr @Out.str)
// CHECK-LABEL: define internal void @_GLOBAL__sub_I_compute.hlsl()
// CHECK: call void @_init_buffer_K.cb()
// CHECK: !dx.rootsignatures =
// CHECK: !dx.valver =
// CHECK: !{ptr @K.cb, ptr addrspace(2) @k, ptr addrspace(2) @kk, ptr addrspace(2) @flag}
// CHECK: !{!"RootCBV", i32 0, i32 0, i32 0, i32 4}
