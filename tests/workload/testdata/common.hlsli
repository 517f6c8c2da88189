#pragma once

#define SQUARE(x) ((x) * (x))
#define FRAME (frame)
#define PI 3.14159265358979f

#define SIGNATURE                                                                           \
  "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), "                                \
  "DescriptorTable(SRV(t0), SRV(t0, space = 1, numDescriptors = 256, flags = DATA_STATIC)," \
  "                SRV(t0, space = 2, numDescriptors = unbounded, offset = 300)), "         \
  "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_LINEAR, addressU = TEXTURE_ADDRESS_WRAP)," \
  "StaticSampler(s1, filter = FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT, comparisonFunc = COMPARISON_LESS)"

struct Frame {
  float4x4 viewProjection;
  float3 eye;
  float white;
  float2 texelSize;
  uint lightCount, material;
};

ConstantBuffer<Frame> frame : register(b0);
Texture2D<float> shadowAtlas : register(t0);
Texture2D textures[] : register(t0, space2);
SamplerState linearSampler : register(s0);
SamplerComparisonState shadowSampler : register(s1);

inline Frame currentFrame() { return frame; }

template <typename T> T remap(T x, T low, T high) { return saturate((x - low) / (high - low)); }
