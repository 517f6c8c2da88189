// RUN: %hlslc -T cs_6_6 -spirv -fspv-target-env=vulkan1.3 -fcgl %s -Fc %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: validate %t.ll
struct Pushed { uint first; float scale; };
[[vk::push_constant]] Pushed pushed;
[[vk::constant_id(7)]] const int step = 2;
[[vk::ext_builtin_input(24)]] static const uint3 groups;
[[vk::binding(3, 1)]] RWStructuredBuffer<float> Out;
static uint total;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  uint stride;
  Out.GetDimensions(total, stride);
  Out[Out.IncrementCounter()] = pushed.scale * step + groups.x + total + id;
}

// CHECK-DAG: @total = internal addrspace(10) global i32 0
// CHECK-DAG: @pushed = external hidden addrspace(13) externally_initialized global
// CHECK-DAG: @builtin.24 = {{.*}}addrspace(7) {{.*}} <3 x i32>, !spirv.Decorations
// CHECK-DAG: call i32 @llvm.spv.resource.getdimensions.x.
// CHECK-DAG: call i32 @llvm.spv.spec.constant.i32(i32 7, i32 2)
// CHECK-DAG: call ptr addrspace(11) @llvm.spv.resource.getpointer.
// CHECK-DAG: call i32 @llvm.spv.thread.id.i32(i32 0)
// CHECK-DAG: call target("spirv.VulkanBuffer", [0 x float], 12, 1) @llvm.spv.resource.handlefrombinding.{{.*}}(i32 1, i32 3, i32 1, i32 0,
// CHECK-DAG: @llvm.spv.resource.counterhandlefromimplicitbinding.
// CHECK-DAG: !{i32 11, i32 24}
