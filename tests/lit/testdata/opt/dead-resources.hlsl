// Registers go only to what is still used once constants have been followed
// through calls, structs and loops.
// RUN: %hlslc -T ps_6_0 %s -Fc - | FileCheck %s
// CHECK-NOT: unused
// CHECK: ; used {{.*}} t0
// CHECK-NOT: unused
Buffer<float> unusedByFlag, unusedByZero, unusedInLoop, used;
struct State { bool extra; float sum; };

float main(uint n : N) : SV_Target {
  State s = { false, 0 };
  float ignored = 0;
  for (uint i = 0; i < n; ++i) {
    if (s.extra) s.sum += unusedByFlag[i];
    if (used[i] < 0) s.extra = false;
    s.sum += used[i] + 0 * unusedByZero[i];
    ignored += unusedInLoop[i];
  }
  return s.sum;
}
