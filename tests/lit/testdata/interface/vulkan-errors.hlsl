// RUN: %hlslc -T ps_6_0 -spirv -verify %s
// RUN: not %hlslc -T ps_6_0 -spirv -DENTRY %s 2>&1 | FileCheck %s
#ifndef ENTRY
struct S { float a; };
[[vk::binding(1)]] float loose; // expected-error {{member of $Globals}}
[[vk::binding(2)]] [[vk::push_constant]] S pushed; // expected-error {{cannot have a vk::binding}}
#endif

// CHECK: error: attribute 'vk::post_depth_coverage' is not supported
[[vk::post_depth_coverage]]
void main() {}
