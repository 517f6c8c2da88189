// A container's metadata reads as LLVM's analysis reads that of our IR.
// RUN: %hlsl-dump metadata -T cs_6_6 -validator-version 1.8 %s | FileCheck --match-full-lines %s --check-prefix=CS
// RUN: %hlsl-dump metadata -T lib_6_8 %s | FileCheck --match-full-lines %s --check-prefix=LIB
// RUN: %if opt %{ %hlslc -T cs_6_6 -validator-version 1.8 -fcgl %s -Fc cs.ll && \
// RUN:   %opt "-passes=print<dxil-metadata>" -disable-output cs.ll 2>&1 | FileCheck --match-full-lines %s --check-prefix=CS %}
// RUN: %if opt %{ %hlslc -T lib_6_8 -fcgl %s -Fc lib.ll && \
// RUN:   %opt "-passes=print<dxil-metadata>" -disable-output lib.ll 2>&1 | FileCheck --match-full-lines %s --check-prefix=LIB %}

[shader("compute")] [numthreads(8, 4, 1)]
void main() {}

[shader("pixel")]
float4 shade() : SV_Target { return 0; }

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
[shader("node")] [NodeLaunch("coalescing")] [numthreads(2, 1, 1)]
void work() {}
#endif

// CS:      Shader Model Version : 6.6
// CS-NEXT: DXIL Version : 1.6
// CS-NEXT: Target Shader Stage : compute
// CS-NEXT: Validator Version : 1.8
// CS-NEXT:  main
// CS-NEXT:   Function Shader Stage : compute
// CS-NEXT:   NumThreads: 8,4,1
// CS-NOT:  Function

// LIB:      Shader Model Version : 6.8
// LIB-NEXT: DXIL Version : 1.8
// LIB-NEXT: Target Shader Stage : library
// LIB-NEXT: Validator Version : 1.9
// LIB-NEXT:  main
// LIB-NEXT:   Function Shader Stage : compute
// LIB-NEXT:   NumThreads: 8,4,1
// LIB-NEXT:  shade
// LIB-NEXT:   Function Shader Stage : pixel
// LIB-NEXT:   NumThreads: 0,0,0
// LIB-NEXT:  work
// LIB-NEXT:   Function Shader Stage : unknown
// LIB-NEXT:   NumThreads: 2,1,1
