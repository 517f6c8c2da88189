// Implicit registers go, in order of declaration, to the lowest gap among the
// resources that are used.
// RUN: %hlslc -T ps_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
// RUN: %hlslc -T ps_6_0 %s -flegacy-resource-reservation -DNO_LATE -DNO_REST -Fc - | FileCheck %s --check-prefix=RESERVED
// RUN: %hlslc -T ps_6_0 %s -auto-binding-space 7 -DNO_LATE -DNO_REST -Fc - | FileCheck %s --check-prefix=SPACE

tbuffer Late { float late; };
Buffer<float> unused : register(t0);
Buffer<float> three[3];
Buffer<float> second : register(t2);
#ifndef NO_REST
Buffer<float> rest[];
#endif
Buffer<float> single;
Buffer<float> apart : register(space1);

// CHECK:      ; three  texture f32 buf T0 t3 3
// CHECK-NEXT: ; second texture f32 buf T1 t2 1
// CHECK-NEXT: ; rest   texture f32 buf T2 t6unbounded
// CHECK-NEXT: ; single texture f32 buf T3 t0 1
// CHECK-NEXT: ; apart  texture f32 buf T4 t0,space1 1
// CHECK-NEXT: ; Late   texture u32 tbuffer T5 t1 1
// CHECK:      [[INDEX:%[0-9]+]] = add i32 %{{[0-9]+}}, 6
// CHECK-NEXT: @dx.op.createHandle(i32 57, i8 0, i32 2, i32 [[INDEX]], i1 true)

// RESERVED:   ; single texture f32 buf T2 t1 1

// SPACE:      ; three  texture f32 buf T0 t0,space7 3
// SPACE-NEXT: ; second texture f32 buf T1 t2 1
float main(uint i : I) : SV_Target {
  float sum = three[1][0] + second[0] + single[0] + apart[0];
#ifndef NO_REST
  sum += rest[NonUniformResourceIndex(i)][0];
#endif
#ifndef NO_LATE
  sum += late;
#endif
  return sum;
}
