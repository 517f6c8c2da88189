// -exports picks and renames a library's functions.
// RUN: %hlslc -T lib_6_3 -exports "left,right=twice;day=sky" %s -Fo %t.dxo -Fc - | FileCheck %s --implicit-check-not=define
// RUN: validate %t.dxo
// RUN: not %hlslc -T lib_6_3 -exports missing %s 2>&1 | FileCheck %s --check-prefix=MISSING
struct Payload { float light; };

// CHECK-DAG: define float @"\01?left@@YAMM@Z"(
// CHECK-DAG: define float @"\01?right@@YAMM@Z"(
// CHECK-DAG: define void @"\01?day@@YAXUPayload@@@Z"(
// MISSING: error: could not find target for export: "missing"
export float twice(float x) { return 2 * x; }
export float unlisted() { return 1; }
[shader("miss")] void sky(inout Payload p) { p.light = twice(p.light); }
