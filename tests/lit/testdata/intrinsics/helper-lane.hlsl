// Before Shader Model 6.6, a lane is a helper if it covers no sample or has discarded.
// RUN: %hlslc -T ps_6_0 %s -Fo %t -Fc - | FileCheck %s --check-prefix=OLD
// RUN: validate %t
// RUN: %hlslc -T ps_6_6 %s -Fc - | FileCheck %s --check-prefix=NEW
// OLD: dx.op.coverage
// OLD: dx.op.discard
// OLD-NOT: isHelperLane
// NEW: dx.op.discard
// NEW: dx.op.isHelperLane
float main(float x : X) : SV_Target {
  clip(x);
  return ddx(IsHelperLane());
}
