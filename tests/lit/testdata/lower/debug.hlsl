// Line tables name inlined calls, and debug flags leave the code as it is.
// RUN: %hlslc -T cs_6_0 %s -Zi -Qembed_debug -DSTEP=2 -Fo %t.debug.dxo -Fsh %t.debug.hash -Fc - | FileCheck %s
// RUN: validate %t.debug.dxo
// RUN: %hlslc -T cs_6_0 %s -DSTEP=2 -Fo %t.dxo -Fsh %t.hash
// RUN: diff %t.hash %t.debug.hash
// RUN: %hlslc -T cs_6_0 %s -Zi -DSTEP=2 -Fo %t.dxo -Fd %t.pdb
// RUN: %hlslc -dumpbin %t.pdb | FileCheck %s
// RUN: %if dxc %{ %dxc -dumpbin %t.pdb | FileCheck %s --check-prefix=DXC %}
// RUN: %hlslc -T cs_6_0 %s -Zs -DSTEP=2 -Fo %t.dxo -Fd %t.slim.pdb
// RUN: %if dxc %{ %dxa -listfiles %t.slim.pdb | FileCheck %s --check-prefix=FILES %}
RWStructuredBuffer<uint> Out;

uint next(uint x) {
  return x + STEP;
}

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Out[i] = next(i);
}

// CHECK:     = add i32 %{{[0-9]+}}, 2, !dbg [[ADD:![0-9]+]] ; line:14 col:12
// CHECK:     @dx.op.bufferStore.i32({{.*}}, !dbg [[STORE:![0-9]+]] ; line:19
// CHECK:     !dx.source.contents
// CHECK-DAG: {{^}}[[MAIN:![0-9]+]] = !DISubprogram(name: "main", {{.*}} function: void ()* @main)
// CHECK-DAG: {{^}}[[NEXT:![0-9]+]] = !DISubprogram(name: "next", {{.*}} line: 13,
// CHECK:     {{^}}[[ADD]] = !DILocation(line: 14, column: 12, scope: [[NEXT]], inlinedAt: [[CALL:![0-9]+]])
// CHECK:     {{^}}[[CALL]] = distinct !DILocation(line: 19, column: 12, scope: [[MAIN]])
// CHECK:     {{^}}[[STORE]] = !DILocation(line: 19, column: {{[0-9]+}}, scope: [[MAIN]])
// DXC:       = add i32 {{.*}} ; line:14 col:12
// FILES:     debug.hlsl
