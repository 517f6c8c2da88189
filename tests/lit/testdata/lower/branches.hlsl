// An arm that only jumps is an edge, nested ifs share their merge block, and a
// loop has one back edge.
// RUN: %hlslc -T cs_6_0 -E chain %s -Fo %t.dxo -Fc - | FileCheck %s --check-prefix=CHAIN
// RUN: validate %t.dxo
// RUN: %hlslc -T cs_6_0 -E skip %s -Fo %t.dxo -Fc - | FileCheck %s --check-prefix=SKIP
// RUN: validate %t.dxo
// RUN: %hlslc -T cs_6_0 -E cases %s -Fo %t.dxo -Fc - | FileCheck %s --check-prefix=CASES
// RUN: validate %t.dxo

RWStructuredBuffer<uint> Out;

// CHAIN:      br i1 {{.*}}, !dx.controlflow.hints [[BRANCH:![0-9]+]]
// CHAIN:      br label %[[END:[0-9]+]]
// CHAIN:      br i1 %{{[0-9]+}}, label %{{[0-9]+}}, label %[[END]]
// CHAIN:      br label %[[END]]
// CHAIN-NOT:  br
// CHAIN:      phi i32 [ {{[^]]*}} ], [ {{[^]]*}} ], [ {{[^]]*}} ]
// CHAIN-NOT:  br label
// CHAIN:      ret void
// CHAIN:      [[BRANCH]] = distinct !{[[BRANCH]], !"dx.controlflow.hints", i32 1}
[numthreads(1, 1, 1)]
void chain(uint i : SV_GroupIndex) {
  uint x = 7;
  [branch] if (i == 1) x = Out[1];
  else if (i == 2) x = Out[2];
  Out[0] = x;
}

// SKIP:      br label %[[HEAD:[0-9]+]]
// SKIP:      <label>:[[HEAD]] ; preds = %{{[0-9]+}}, %0{{$}}
// SKIP:      label %[[HEAD]]{{.*}}, !llvm.loop [[LOOP:![0-9]+]]
// SKIP:      [[LOOP]] = distinct !{[[LOOP]], [[HINT:![0-9]+]]}
// SKIP-NEXT: [[HINT]] = !{!"llvm.loop.unroll.disable"}
[numthreads(1, 1, 1)]
void skip(uint i : SV_GroupIndex) {
  [loop] while (Out[i] != 0) {
    if (Out[++i] == 1) continue;
    Out[i] = 2;
  }
}

// CASES:      switch i32 %{{[0-9]+}}, label %[[END:[0-9]+]] [
// CASES-NEXT:   i32 1, label %[[LOAD:[0-9]+]]
// CASES-NEXT:   i32 2, label %[[LOAD]]
// CASES:      ], !dx.controlflow.hints [[FORCE:![0-9]+]]
// CASES:      [[FORCE]] = distinct !{[[FORCE]], !"dx.controlflow.hints", i32 5}
[numthreads(1, 1, 1)]
void cases(uint i : SV_GroupIndex) {
  uint x = 0;
  [forcecase] switch (i) {
  case 1: case 2: x = Out[3]; break;
  case 3: case 4: x = 5; break;
  case 5: x = 6; break;
  }
  Out[0] = x;
}
