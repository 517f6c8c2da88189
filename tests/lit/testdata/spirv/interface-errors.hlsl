// RUN: %hlslc -T vs_6_0 -spirv -verify %s

[[vk::image_format("rgba8")]] RWTexture2D<int4> Image; // expected-error {{the image format 'rgba8' does not suit the element type}}
struct Constants { int n; };
[[vk::push_constant]] Constants first;
[[vk::push_constant]] Constants second;

void main([[vk::location(0)]] float4x4 frame : FRAME,
          [[vk::location(3)]] float2 uv : UV, // expected-error {{'FRAME' and 'UV' both take location 3}}
          float weight : WEIGHT, // expected-error {{'WEIGHT' needs a 'vk::location'}}
          [[vk::builtin("DrawIndex")]] out uint draw : DRAW) { // expected-error {{'DrawIndex' cannot be an output of a vertex shader}}
  Image[uv] = first.n;
  draw = second.n; // expected-error {{only one block of push constants}}
}
