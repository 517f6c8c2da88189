// Code before a break stays in its loop if it depends on the loop's wave operations.
// RUN: %hlslc -T cs_6_0 -E sensitive %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
// RUN: %hlslc -T cs_6_0 -E plain %s -Fc - | FileCheck %s --check-prefix=PLAIN
// RUN: %hlslc -T lib_6_3 %s -Fo %t.dxo -Fc - | FileCheck %s --check-prefix=LIB
// RUN: validate %t.dxo
// RUN: run-compute %s -E sensitive -fspv-entrypoint-name=main
// IN: 5 6 5 5
// OUT: 3 1 3 3
StructuredBuffer<uint> In : register(t0);
RWStructuredBuffer<uint> Out : register(u0);

// CHECK: @dx.break.cond = internal constant [1 x i32] zeroinitializer
// CHECK: @dx.op.waveActiveOp
// CHECK: [[WORD:%[0-9]+]] = load i32, i32* getelementptr inbounds ([1 x i32], [1 x i32]* @dx.break.cond, i32 0, i32 0)
// CHECK: [[ALWAYS:%[0-9]+]] = icmp eq i32 [[WORD]], 0
// CHECK: br i1 [[ALWAYS]]
[numthreads(4, 1, 1)]
void sensitive(uint i : SV_GroupIndex) {
  uint key = In[i];
  for (;;) {
    if (WaveReadLaneFirst(key) == key) {
      Out[i] = WaveActiveSum(1u);
      break;
    }
  }
}

// LIB-LABEL: define i32 @"\01?returned
// LIB:       @dx.op.waveActiveOp
// LIB:       @dx.break.cond
// LIB:       ret i32
export uint returned(uint key) {
  for (;;)
    if (WaveReadLaneFirst(key) == key) return WaveActiveSum(1u);
}

// LIB-LABEL: define void @"\01?twoWaysOut
// LIB:       @dx.op.waveActiveOp
// LIB:       @dx.break.cond
// LIB:       ret void
export void twoWaysOut(uint key) {
  for (;;) {
    if (WaveReadLaneFirst(key) == key) {
      Out[0] = WaveActiveSum(1u);
      if (key > 3) break;
      else return;
    }
  }
  Out[1] = 0;
}

// PLAIN-NOT: dx.break
[numthreads(4, 1, 1)]
void plain(uint i : SV_GroupIndex) {
  uint before = WaveActiveMax(i);
  for (uint n = 0;; n++) {
    if (WaveActiveAnyTrue(In[n] == i)) {
      Out[i] = before;
      break;
    }
  }
}
