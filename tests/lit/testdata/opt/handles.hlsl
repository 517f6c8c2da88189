// A choice between elements of one resource array is a choice of index, and a
// non-uniform index stays marked through arithmetic and merges.
// RUN: %hlslc -T ps_6_0 %s -Fo %t -Fc - | FileCheck %s
// RUN: validate %t
// RUN: %hlslc -T ps_6_0 -E two -verify %s
// CHECK: [[INDEX:%[0-9]+]] = phi i32
// CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 [[INDEX]], i1 true)
Buffer<float> many[8];
Buffer<float> other;

float main(uint i : I) : SV_Target {
  Buffer<float> b = many[1];
  [branch] if (i > 3) b = many[NonUniformResourceIndex(i) - 2];
  return b[0];
}

float two(uint i : I) : SV_Target {
  Buffer<float> b = many[1];
  if (i > 3) b = other;
  return b[0]; // expected-error {{not guaranteed to map to unique global resource}}
}
