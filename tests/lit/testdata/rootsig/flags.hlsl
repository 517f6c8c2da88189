// A signature is the same bytes by every route.
// RUN: %hlslc -T rootsig_1_1 -E QUOTED %s -Fo alone.rs
// RUN: %if dxc %{ %dxc -T rootsig_1_1 -E QUOTED %s -Fo dxc.rs && cmp alone.rs dxc.rs %}
// RUN: %hlslc -T rootsig_1_1 -E BARE %s -Fo bare.rs && cmp alone.rs bare.rs
// RUN: %hlslc -T cs_6_0 %s -rootsig-define BARE -Fo whole.dxo -Frs side.rs && cmp alone.rs side.rs
// RUN: %hlslc -dumpbin whole.dxo -extractrootsignature -Fo out.rs && cmp alone.rs out.rs
// RUN: %hlslc -T rootsig_1_0 -E QUOTED %s -Fo old.rs && not cmp alone.rs old.rs
// RUN: %hlslc -T cs_6_0 %s -rootsig-define QUOTED -force-rootsig-ver rootsig_1_0 -Frs forced.rs && cmp old.rs forced.rs

// RUN: %hlslc -T cs_6_0 %s -Qstrip_rootsignature -Fo stripped.dxo
// RUN: not %hlslc -dumpbin stripped.dxo -extractrootsignature -Fo none.rs 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: stripped.dxo: the container has no root signature
// RUN: %hlslc -dumpbin stripped.dxo -setrootsignature alone.rs -Fo set.dxo && validate set.dxo whole.dxo stripped.dxo
// RUN: %hlslc -dumpbin set.dxo -extractrootsignature -Fo out.rs && cmp alone.rs out.rs
// RUN: %hlslc -dumpbin stripped.dxo -verifyrootsignature alone.rs | FileCheck %s --check-prefix=GOOD
// GOOD: root signature verification succeeded

// RUN: %hlslc -T rootsig_1_1 -E WRONG %s -Fo wrong.rs
// RUN: not %hlslc -dumpbin stripped.dxo -verifyrootsignature wrong.rs 2>&1 | FileCheck %s --check-prefix=WRONG
// RUN: not %hlslc -T cs_6_0 %s -setrootsignature wrong.rs -Fo bad.dxo 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: 'Out' (u0) is not bound by the root signature

// RUN: exits 5 %hlslc -T rootsig_1_1 -E ABSENT %s -Fo x.rs 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: macro 'ABSENT' is not defined
// RUN: %hlslc -T rootsig_1_1 -E QUOTED %s | FileCheck %s --check-prefix=LLVM
// LLVM: !{null, !{{[0-9]+}}, i32 2}

#define QUOTED "UAV(u0), " "DescriptorTable(SRV(t0, numDescriptors = 2)), StaticSampler(s0, mipLODBias = -1.5f)"
#define BARE UAV(u0), DescriptorTable(SRV(t0, numDescriptors = 2)), StaticSampler(s0, mipLODBias = -1.5f)
#define WRONG "UAV(u1)"

RWByteAddressBuffer Out : register(u0);

[RootSignature("DescriptorTable(UAV(u0))")]
[numthreads(1, 1, 1)]
void main() { Out.Store(0, 1); }
