// Draws a lit mesh, with or without a texture.
//
//   hlslc -T vs_6_0 -E vertex examples/mesh.hlsl -Fo mesh.vs.dxo
//   hlslc -T ps_6_0 -E pixel -D TEXTURED=1 examples/mesh.hlsl -Fo mesh.ps.dxo

#include "lighting.hlsli"

#define MESH_SIGNATURE                                                  \
  "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT),"                      \
  "CBV(b0),"                                                            \
  "DescriptorTable(SRV(t0), visibility = SHADER_VISIBILITY_PIXEL),"     \
  "StaticSampler(s0, visibility = SHADER_VISIBILITY_PIXEL)"

cbuffer Scene : register(b0) {
  float4x4 world;
  float4x4 viewProjection;
  float3 eye;
  float shininess;
  Light lights[2];
};

Texture2D<float3> Albedo : register(t0);
SamplerState Anisotropic : register(s0);

struct Varyings {
  float4 clip : SV_Position;
  float3 position : POSITION;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD;
};

[RootSignature(MESH_SIGNATURE)]
Varyings vertex(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) {
  Varyings v;
  v.position = mul(world, float4(position, 1)).xyz;
  v.clip = mul(viewProjection, float4(v.position, 1));
  v.normal = mul((float3x3)world, normal);
  v.uv = uv;
  return v;
}

[RootSignature(MESH_SIGNATURE)]
float4 pixel(Varyings v) : SV_Target {
#if TEXTURED
  float3 albedo = Albedo.Sample(Anisotropic, v.uv);
#else
  float3 albedo = 0.8;
#endif
  float3 color = 0;
  for (int i = 0; i < 2; i++)
    color += shade(lights[i], albedo, shininess, normalize(v.normal), normalize(eye - v.position));
  return float4(color, 1);
}
