// A handle that may come from the heap is annotated where it is used, and a
// resource that it may be has a counter.
// RUN: %hlslc -T cs_6_6 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo

// CHECK: ; declared UAV struct r/w+cnt
// CHECK: [[MERGED:%[0-9]+]] = {{phi|select .*}} %dx.types.Handle
// CHECK: [[TYPED:%[0-9]+]] = call {{.*}}annotateHandle(i32 216, %dx.types.Handle [[MERGED]], {{.*}}<stride=4, counter>
// CHECK: @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle [[TYPED]], i8 1)
RWStructuredBuffer<uint> declared;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  RWStructuredBuffer<uint> buffer = declared;
  if (i > 1) buffer = ResourceDescriptorHeap[i];
  buffer.IncrementCounter();
}
