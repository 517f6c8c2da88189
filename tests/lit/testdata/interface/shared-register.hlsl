// Direct3D lets two constants have one register, and Vulkan does not.
// RUN: %hlslc -T ps_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
// RUN: %hlslc -T ps_6_0 -spirv -verify %s
float4 color : register(c1);
float red : register(c1); // expected-error {{overlap between 'red', 'color'}}

// CHECK: color;{{.*}}Offset: 16
// CHECK: red;{{.*}}Offset: 16
float main() : SV_Target { return color.y + red; }
