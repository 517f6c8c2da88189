// RUN: %hlslc -T vs_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
float4 plane;
struct Instance { float2x3 columns; row_major float2x3 rows; };

// An array of structs has an element for each field, with the rows of all the copies.
// CHECK-DAG: [[X:%[0-9]+]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 5, i8 1,
// CHECK-DAG: [[Y:%[0-9]+]] = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 3, i8 2,
// CHECK-DAG: storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[X]])
// CHECK-DAG: storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float [[Y]])
// CHECK-DAG: [[DISTANCE:%[0-9]+]] = call float @dx.op.dot4.f32(i32 56, float [[X]], float [[Y]],
// CHECK-DAG: storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float [[DISTANCE]])
[clipplanes(plane)]
float4 main(Instance instances[2] : DATA) : SV_Position {
  return float4(instances[1].columns._23, instances[1].rows._23, 2, 3);
}
