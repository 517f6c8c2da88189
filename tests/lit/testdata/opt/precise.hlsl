// Precision spreads back through calls and branches, and no further.
// RUN: %hlslc -T ps_6_0 %s -Fc - | FileCheck %s
// CHECK-DAG: fadd float %{{.*}}, 1.000000e+08
// CHECK-DAG: fadd float %{{.*}}, -1.000000e+08
// CHECK-DAG: fdiv float %{{.*}}, 3.000000e+00
// CHECK-DAG: fmul fast float %{{.*}}, 2.500000e-01
float quantise(float x) { return x + 1e8 - 1e8; }

float2 main(float3 v : V) : SV_Target {
  float t = quantise(v.x);
  [branch] if (v.y / 3 > 1) t = 0;
  precise float exact = t;
  return float2(exact, v.z / 2 / 2);
}
