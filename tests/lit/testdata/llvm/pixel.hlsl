// RUN: %hlslc -T ps_6_0 -fcgl %s -Fc %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: validate %t.ll
// RUN: %hlslc -T ps_6_0 -spirv -fspv-target-env=vulkan1.3 -fcgl %s -Fc %t.spv.ll
// RUN: FileCheck %s --check-prefix=SPV < %t.spv.ll
// RUN: validate %t.spv.ll
Texture2D<float4> Color;
SamplerState Smooth;
struct Input { float4 position : SV_Position; float2 uv : UV; };

float4 main(Input input) : SV_Target1 {
  float4 sum = 0;
  [loop] for (int i = 0; i < 4; i++)
    sum += Color.Sample(Smooth, input.uv * i);
  clip(sum.a);
  return sum;
}

// CHECK: call <4 x float> @llvm.dx.resource.sample.v4f32.tdx.Texture_v4f32_0_0_0_2t(
// CHECK: br label %loop.head, !llvm.loop
// CHECK-LABEL: define void @main()
// CHECK: %UV0 = call <2 x float> @llvm.dx.load.input.v2f32(i32 4, i32 1, i32 0, i8 0, i32 poison)
// CHECK: call void @llvm.dx.store.output.v4f32(i32 4, i32 0, i32 0, i8 0, i32 poison, <4 x float>
// CHECK: !dx.semantic.signatures =

// SPV: target triple = "spirv-unknown-vulkan1.3-pixel"
// SPV: target("spirv.Image", float, 1, 2, 0, 0, 1, 0)
// SPV: @SV_Position0 = {{.*}}addrspace(7) {{.*}} !spirv.Decorations
// SPV: @SV_Target1 = {{.*}}addrspace(8) {{.*}} !spirv.Decorations
// SPV: define internal spir_func <4 x float> @_Z4main5Input(
// SPV: [[ENTRY:%[0-9]+]] = call token @llvm.experimental.convergence.entry()
// SPV: [[LOOP:%[0-9]+]] = call token @llvm.experimental.convergence.loop() {{.*}}(token [[ENTRY]])
// SPV: @llvm.spv.resource.sample{{.*}}"convergencectrl"(token [[LOOP]])
// SPV-NOT: dx.valver
// SPV: !{i32 11, i32 15}
// SPV: !{i32 30, i32 0}
// SPV: !{i32 30, i32 1}
