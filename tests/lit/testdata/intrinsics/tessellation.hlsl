// Factors are rounded up as the hull shader's partitioning says.
// RUN: %hlslc -T hs_6_0 %s -DMODE=\"pow2\" -Fc - | FileCheck %s --check-prefix=POW2
// RUN: %hlslc -T hs_6_0 %s -DMODE=\"integer\" -Fc - | FileCheck %s --check-prefix=WHOLE
// POW2: storePatchConstant{{.*}} i32 0, i8 0, float 8.000000e+00)
// POW2: storePatchConstant{{.*}} i32 1, i8 0, float 6.400000e+01)
// WHOLE: storePatchConstant{{.*}} i32 0, i8 0, float 5.000000e+00)
// WHOLE: storePatchConstant{{.*}} i32 1, i8 0, float 6.400000e+01)
struct Factors { float edges[2] : SV_TessFactor; };

Factors patch() {
  Factors f;
  ProcessIsolineTessFactors(4.5, 100, f.edges[0], f.edges[1]);
  return f;
}

[domain("isoline")] [partitioning(MODE)] [outputtopology("line")]
[outputcontrolpoints(1)] [patchconstantfunc("patch")]
float4 main() : SV_Position { return 0; }
