// Every element and parameter gives the metadata and the dump that Clang gives.
// RUN: %hlslc -T cs_6_6 -force-rootsig-ver rootsig_1_2 -fcgl %s -Fc ours.ll
// RUN: FileCheck %s < ours.ll
// RUN: %hlsl-dump rootsig -elements ours.ll | FileCheck %s --check-prefix=DUMP
// RUN: %if clang %{ %clang -cc1 -x hlsl -triple dxil-pc-shadermodel6.6-compute -hlsl-entry main \
// RUN:   -fdx-rootsignature-version=rootsig_1_2 -emit-llvm -disable-llvm-passes %s -o theirs.ll && \
// RUN:   FileCheck %s < theirs.ll && %hlsl-dump rootsig -elements theirs.ll | FileCheck %s --check-prefix=DUMP %}
// RUN: %if clang %{ %clang -cc1 -x hlsl -triple dxil-pc-shadermodel6.6-compute -hlsl-entry main \
// RUN:   -fdx-rootsignature-version=rootsig_1_2 -ast-dump %s | FileCheck %s --check-prefix=DUMP %}

[RootSignature(
    "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_MESH_SHADER_ROOT_ACCESS | SAMPLER_HEAP_DIRECTLY_INDEXED),"
    "RootConstants(num32BitConstants = 3, b1, space = 2, visibility = SHADER_VISIBILITY_VERTEX),"
    "CBV(b0), SRV(t0, space = 3, visibility = SHADER_VISIBILITY_HULL, flags = DATA_STATIC), UAV(u0),"
    "DescriptorTable(CBV(b2), SRV(t1, flags = 0),"
    "  UAV(u1, numDescriptors = unbounded, space = 1, offset = 8, flags = DESCRIPTORS_VOLATILE | DATA_VOLATILE),"
    "  visibility = SHADER_VISIBILITY_PIXEL),"
    "DescriptorTable(Sampler(s3)),"
    "StaticSampler(s1),"
    "StaticSampler(s0, filter = FILTER_MAXIMUM_MIN_MAG_MIP_LINEAR, addressU = TEXTURE_ADDRESS_MIRROR,"
    "  addressV = TEXTURE_ADDRESS_CLAMP, addressW = TEXTURE_ADDRESS_BORDER, mipLODBias = -0.1f, maxAnisotropy = 4,"
    "  comparisonFunc = COMPARISON_NEVER, borderColor = STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT, minLOD = 1.5,"
    "  maxLOD = 8, space = 7, visibility = SHADER_VISIBILITY_DOMAIN, flags = UINT_BORDER_COLOR)")]
[numthreads(1, 1, 1)]
void main() {}

// CHECK-DAG: [[A:![0-9]+]] = !{!"RootFlags", i32 2561}
// CHECK-DAG: [[B:![0-9]+]] = !{!"RootConstants", i32 1, i32 1, i32 2, i32 3}
// CHECK-DAG: [[C:![0-9]+]] = !{!"RootCBV", i32 0, i32 0, i32 0, i32 4}
// CHECK-DAG: [[D:![0-9]+]] = !{!"RootSRV", i32 2, i32 0, i32 3, i32 8}
// CHECK-DAG: [[E:![0-9]+]] = !{!"RootUAV", i32 0, i32 0, i32 0, i32 2}
// CHECK-DAG: [[F1:![0-9]+]] = !{!"CBV", i32 1, i32 2, i32 0, i32 -1, i32 4}
// CHECK-DAG: [[F2:![0-9]+]] = !{!"SRV", i32 1, i32 1, i32 0, i32 -1, i32 0}
// CHECK-DAG: [[F3:![0-9]+]] = !{!"UAV", i32 -1, i32 1, i32 1, i32 8, i32 3}
// CHECK-DAG: [[F:![0-9]+]] = !{!"DescriptorTable", i32 5, [[F1]], [[F2]], [[F3]]}
// CHECK-DAG: [[G1:![0-9]+]] = !{!"Sampler", i32 1, i32 3, i32 0, i32 -1, i32 0}
// CHECK-DAG: [[G:![0-9]+]] = !{!"DescriptorTable", i32 0, [[G1]]}
// CHECK-DAG: [[H:![0-9]+]] = !{!"StaticSampler", i32 85, i32 1, i32 1, i32 1, float 0.000000e+00, i32 16, i32 4, i32 2, float 0.000000e+00, float 0x47EFFFFFE0000000, i32 1, i32 0, i32 0, i32 0}
// CHECK-DAG: [[I:![0-9]+]] = !{!"StaticSampler", i32 405, i32 2, i32 3, i32 4, float 0xBFB99999A0000000, i32 4, i32 1, i32 3, float 1.500000e+00, float 8.000000e+00, i32 0, i32 7, i32 3, i32 1}
// CHECK-DAG: [[LIST:![0-9]+]] = !{[[A]], [[B]], [[C]], [[D]], [[E]], [[F]], [[G]], [[H]], [[I]]}
// CHECK-DAG: = !{ptr @main, [[LIST]], i32 3}

// DUMP: RootElements{RootFlags(AllowInputAssemblerInputLayout | DenyMeshShaderRootAccess | SamplerHeapDirectlyIndexed),
// DUMP-SAME: RootConstants(num32BitConstants = 3, b1, space = 2, visibility = Vertex),
// DUMP-SAME: RootCBV(b0, space = 0, visibility = All, flags = DataStaticWhileSetAtExecute),
// DUMP-SAME: UAV(u1, numDescriptors = unbounded, space = 1, offset = 8, flags = DescriptorsVolatile | DataVolatile),
// DUMP-SAME: DescriptorTable(numClauses = 3, visibility = Pixel),
// DUMP-SAME: StaticSampler(s0, filter = MaximumMinMagMipLinear, addressU = Mirror, addressV = Clamp, addressW = Border, mipLODBias = -1.000000e-01, maxAnisotropy = 4, comparisonFunc = Never, borderColor = OpaqueBlackUint, minLOD = 1.500000e+00, maxLOD = 8.000000e+00, space = 7, visibility = Domain, flags = UintBorderColor)}
