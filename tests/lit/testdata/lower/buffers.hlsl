// RUN: %hlslc -T cs_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: validate %t.dxo
// RUN: %hlslc -T cs_6_6 %s -Fo %t.dxo -Fc - | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: validate %t.dxo
// RUN: %hlslc -T cs_6_6 -enable-16bit-types %s -Fo %t.dxo
// RUN: validate %t.dxo
tbuffer T { float f; bool b; double d; half h, g; };
StructuredBuffer<float4> rows;
RWStructuredBuffer<float> counted;
RWBuffer<double> doubles;
RWBuffer<bool> flags;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  // A load's mask stops at the last component that is used.
  // OLD: @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %{{[0-9]+}}, i32 %{{[0-9]+}}, i32 0)
  // NEW: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %{{[0-9]+}}, i32 %{{[0-9]+}}, i32 0, i8 3, i32 4)
  // NEW: resource: RWStructuredBuffer<stride=4, counter>
  float4 row = rows[i];
  float sum = row.x + row.y;
  counted[counted.IncrementCounter()] = sum + f + b + g;

  // A typed buffer holds a double as two words, and a store writes all four components.
  // CHECK: @dx.op.splitDouble.f64
  // CHECK: @dx.op.bufferStore.i32({{.*}}, i32 undef, i32 [[LOW:%[0-9]+]], i32 [[HIGH:%[0-9]+]], i32 [[LOW]], i32 [[HIGH]], i8 15)
  doubles[i] = doubles[0] + d;

  // A status that passes through a phi is tested where it is made.
  // CHECK: @dx.op.checkAccessFullyMapped.i32
  uint status = 0;
  [branch] if (i > 1) counted[0] = rows.Load(2, status).x;
  flags[i] = CheckAccessFullyMapped(status) && !flags[0];
}
