// The patch constant function finds the control points' elements by semantic.
// RUN: %hlslc -T hs_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
struct Point { float a : A; float b : B; };
struct JustB { float b : B; };

// CHECK-DAG: [[IN:%[0-9]+]] = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 2)
// CHECK-DAG: [[OUT:%[0-9]+]] = call float @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 1)
// CHECK-DAG: storePatchConstant.f32(i32 106, i32 0, i32 0, i8 0, float [[IN]])
// CHECK-DAG: storePatchConstant.f32(i32 106, i32 0, i32 1, i8 0, float [[OUT]])
void constants(InputPatch<JustB, 3> input, OutputPatch<JustB, 2> output, out float factors[2] : SV_TessFactor) {
  factors[0] = input[2].b;
  factors[1] = output[1].b;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> input, uint i : SV_OutputControlPointID) { return input[i]; }
