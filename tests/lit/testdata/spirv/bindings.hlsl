// Attributes come first, then registers with their shifts, then the rest in order of
// declaration, used or not. Heaps come last.

// RUN: %hlslc -T cs_6_6 -spirv -fspv-target-env=vulkan1.3 -fvk-t-shift 10 0 -fvk-t-shift 20 1 %s -Fo %t.spv -Fc - | FileCheck %s
// RUN: validate %t.spv
// RUN: %hlslc -T cs_6_6 -spirv -fvk-t-shift 100 all -fvk-bind-globals 7 2 -fvk-bind-resource-heap 1 5 -fspv-reflect \
// RUN:   -fspv-entrypoint-name=start %s -Fo %t.spv -Fc - | FileCheck %s --check-prefix=FLAGS
// RUN: validate %t.spv

// RUN: not %hlslc -T cs_6_6 -spirv -fvk-bind-register t0 0 6 7 %s -Fo %t.spv 2>&1 | FileCheck %s --check-prefix=TABLE
// TABLE: with -fvk-bind-register, 'Frame' needs a register that one of those flags names
// TABLE-NOT: 'First' needs

struct Pushed { uint index; };

ConstantBuffer<Pushed> Frame : register(b0);
Texture2D First : register(t0);
Texture2D Second[] : register(t1, space1);
struct Holder { SamplerState state; };
cbuffer Empty { Holder Unused; };
SamplerState Spare;
float scale;
[[vk::binding(3)]] RWBuffer<float4> Out : register(u5, space2);
[[vk::binding(0, 4), vk::counter_binding(9)]] AppendStructuredBuffer<uint> Log;
RWStructuredBuffer<uint> Counted;
[[vk::push_constant]] Pushed pushed;

[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  Buffer<float4> fromHeap = ResourceDescriptorHeap[pushed.index];
  Out[Frame.index] = First[uint2(0, 0)] * scale + Second[NonUniformResourceIndex(i)][uint2(0, 0)] + fromHeap[0];
  Log.Append(Counted.IncrementCounter());
}

// CHECK-DAG: OpCapability RuntimeDescriptorArray
// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
// CHECK-NOT: OpExtension
// CHECK-DAG: OpDecorate %Frame Binding 0
// CHECK-DAG: OpDecorate %First Binding 10
// CHECK-DAG: OpDecorate %Second DescriptorSet 1
// CHECK-DAG: OpDecorate %Second Binding 21
// CHECK-DAG: OpDecorate %_Globals Binding 2
// CHECK-DAG: OpDecorate %Out DescriptorSet 0
// CHECK-DAG: OpDecorate %Out Binding 3
// CHECK-DAG: OpDecorate %counter_var_Log DescriptorSet 4
// CHECK-DAG: OpDecorate %counter_var_Log Binding 9
// CHECK-DAG: OpDecorate %counter_var_Counted Binding 5
// CHECK-DAG: OpDecorate %ResourceDescriptorHeap Binding 6
// CHECK-DAG: %pushed = OpVariable {{.*}} PushConstant

// FLAGS: Version: 1.0
// FLAGS: OpExtension "SPV_EXT_descriptor_indexing"
// FLAGS: OpEntryPoint GLCompute %start "start"
// FLAGS-DAG: OpDecorate %Second Binding 101
// FLAGS-DAG: OpDecorate %_Globals DescriptorSet 2
// FLAGS-DAG: OpDecorate %_Globals Binding 7
// FLAGS-DAG: OpDecorate %ResourceDescriptorHeap DescriptorSet 5
// FLAGS-DAG: OpDecorateString %First UserTypeGOOGLE "texture2d"
// FLAGS-DAG: OpDecorate %type_ACSBuffer_counter BufferBlock
