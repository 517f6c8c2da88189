// An error in a macro is reported at its use, with the way to its spelling.
// RUN: exits 5 %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s
#include "Inputs/broken.h"
// CHECK: In file included from {{.*}}macro-notes.hlsl:3:
// CHECK-NEXT: broken.h:3:16: error: expected expression
// CHECK-NEXT: static int x = OUTER(1);
// CHECK: broken.h:2:18: note: expanded from macro 'OUTER'
// CHECK: broken.h:1:23: note: expanded from macro 'INNER'
[numthreads(1, 1, 1)] void main() {}
