// One feature of an engine's shared headers. The workload makes many copies,
// each with its number in place of the dollar sign, and uses only a few.
#ifndef FEATURE_$_INCLUDED
#define FEATURE_$_INCLUDED

#include "common.hlsli"

#define FEATURE_$_TAPS 4
#define FEATURE_$_BIT(n) (1u << ((n) + $ % 8))

/*
 * The host fills these structures, so their layout must not change without a
 * matching change there. Flags are packed to keep a light within three rows.
 */
#ifdef __cplusplus
namespace engine {
struct alignas(16) Light$ {
  float position[3];  // in world space
  uint32_t flags;     // see the constants below
  void set_range(float value) { range = value > 0.0f ? value : 0.0f; }
};
}  // namespace engine
#else
static const uint LIGHT_$_SPOT = FEATURE_$_BIT(0);
static const uint LIGHT_$_SHADOW = FEATURE_$_BIT(1);
static const float2 TAPS_$[FEATURE_$_TAPS] = {float2(-0.5f, 0.25f), float2(0.25, 0.5), float2(0.5, -0.25), float2(-0.25, -0.5)};

enum LightKind$ { LIGHT_$_POINT, LIGHT_$_DIRECTIONAL, LIGHT_$_AREA };

struct Light$ {
  float3 position;
  uint flags;
  uint2 packedColor;
  float range;
  int shadowIndex;
  float4x4 toShadow;

  inline bool has(uint flag) { return (flags & flag) != 0; }
  inline uint kind() { return (flags >> 24u) & 0xFF; }
  inline half3 color() {
    return half3(f16tof32(packedColor.x), f16tof32(packedColor.x >> 16u), f16tof32(packedColor.y));
  }
};

struct Surface$ {
  float3 P, N, V;
  half4 albedo;
  half roughness;
  float3 diffuse, specular;

  void reset() {
    albedo = 1;
    roughness = 0.5;
    diffuse = specular = 0;
  }
};

StructuredBuffer<Light$> lights$ : register(t$, space1);
#endif

// The share of the light that reaches a point, filtered over a few taps.
float shadow$(in Light$ light, in float3 P) {
  float4 clip = mul(light.toShadow, float4(P, 1));
  const float2 uv = clip.xy / clip.w * float2(0.5, -0.5) + 0.5;
  if (any(uv != saturate(uv)) || light.shadowIndex < 0) return 1;
  float sum = 0;
  [unroll] for (int i = 0; i < FEATURE_$_TAPS; ++i) {
    sum += shadowAtlas.SampleCmpLevelZero(shadowSampler, uv + TAPS_$[i] * FRAME.texelSize, clip.z / clip.w);
  }
  return sum / FEATURE_$_TAPS;
}

float3 specular$(float3 f0, float roughness, float NdotH, float VdotH) {
  const float a2 = SQUARE(roughness * roughness);
  const float d = (NdotH * a2 - NdotH) * NdotH + 1.0f;
  return lerp(f0, 1.0, pow(1 - VdotH, 5.0f)) * a2 / max(PI * d * d, 1e-6);
}

void addLight$(Light$ light, inout Surface$ surface) {
  float3 L = light.position - surface.P;
  float attenuation = 1;
  switch (light.kind()) {
  case LIGHT_$_POINT:
    attenuation = SQUARE(saturate(1 - dot(L, L) / SQUARE(light.range)));
    break;
  case LIGHT_$_DIRECTIONAL:
    L = -light.position;
    break;
  default:
    return;
  }
  L = normalize(L);
  float3 H = normalize(L + surface.V);
  const float NdotL = saturate(dot(surface.N, L));
  [branch] if (NdotL > 0 && light.has(LIGHT_$_SHADOW)) attenuation *= shadow$(light, surface.P);
#if defined(SOFT_LIGHTING) && SOFT_LIGHTING > 1
  attenuation = smoothstep(0.0, 1.0, attenuation);  // never built
#endif
  surface.diffuse += light.color() * NdotL * attenuation;
  surface.specular += specular$(0.04, surface.roughness, abs(dot(surface.N, H)), dot(surface.V, H)) * attenuation;
}

float4 shade$(float3 P, float3 N, float2 uv) {
  Surface$ surface;
  surface.reset();
  surface.P = P;
  surface.N = normalize(N);
  surface.V = normalize(currentFrame().eye - P);
  surface.albedo *= (half4)textures[NonUniformResourceIndex(FRAME.material)].Sample(linearSampler, uv);
  for (uint i = 0; i < min(FRAME.lightCount, 64u); i++) {
    Light$ light = lights$[i];
    if (light.has(LIGHT_$_SPOT) ? light.range <= 0 : false) continue;
    addLight$(light, surface);
  }
  return float4(remap(surface.diffuse * surface.albedo.rgb + surface.specular, float3(0, 0, 0), FRAME.white.xxx), surface.albedo.a);
}

#endif  // FEATURE_$_INCLUDED
