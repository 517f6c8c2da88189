// Faults point at the word inside the string, however the string was made.
// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s

// CHECK: :[[@LINE+1]]:41: error: unknown parameter 'spcae' of 'SRV'; did you mean 'space'?
[RootSignature("CBV(b0),\t" "SRV(t0," " spcae=1)")]
[shader("compute")] [numthreads(1, 1, 1)] void adjacent() {}

// CHECK: :[[@LINE+2]]:5: error: 'UAV' takes a 'u' register, not 't1'
[RootSignature("CBV(b0), \
UAV(t1)")]
[shader("compute")] [numthreads(1, 1, 1)] void spliced() {}

// CHECK: error: unknown value 'PIXEL' for 'visibility'; did you mean 'SHADER_VISIBILITY_PIXEL'?
// CHECK: :[[@LINE+1]]:39: note: expanded from macro 'SIGNATURE'
#define SIGNATURE "CBV(b0, visibility=PIXEL)"
[RootSignature(SIGNATURE)]
[shader("compute")] [numthreads(1, 1, 1)] void inMacro() {}

// CHECK: :[[@LINE+2]]:28: error: 'CBV' takes a 'b' register, not 'u7'
#define TEXT(x) #x
[RootSignature("CBV(" TEXT(u7) ")")]
[shader("compute")] [numthreads(1, 1, 1)] void stringised() {}

// CHECK: :[[@LINE+3]]:17: error: overlapping ranges: t3 would be bound twice
// CHECK: :[[@LINE+1]]:33: note: also bound by this SRV, which covers t0-t3
[RootSignature("DescriptorTable(SRV(t0, numDescriptors = 4)),"
               "SRV(t3)")]
[shader("compute")] [numthreads(1, 1, 1)] void overlapping() {}
