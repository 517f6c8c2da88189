#pragma once

struct Light {
  float3 direction;
  float3 color;
};

// Blinn-Phong shading of one light. All vectors are of unit length.
float3 shade(Light light, float3 albedo, float shininess, float3 normal, float3 toEye) {
  float diffuse = saturate(dot(normal, -light.direction));
  float3 halfway = normalize(toEye - light.direction);
  float specular = diffuse > 0 ? pow(saturate(dot(normal, halfway)), shininess) : 0;
  return light.color * (albedo * diffuse + specular);
}
