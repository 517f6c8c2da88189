// A ray tracing library that shows each triangle's barycentrics.
//
//   hlslc -T lib_6_3 examples/rays.hlsl -Fo rays.dxo

RaytracingAccelerationStructure Scene : register(t0);
RWTexture2D<float4> Image : register(u0);

GlobalRootSignature Signature = { "SRV(t0), DescriptorTable(UAV(u0))" };
TriangleHitGroup Triangles = { "", "hit" };

struct Payload {
  float3 color;
};

[shader("raygeneration")]
void generate() {
  float2 uv = (DispatchRaysIndex().xy + 0.5) / DispatchRaysDimensions().xy;
  RayDesc ray = { float3(0, 0, -2), 0.0, normalize(float3(uv * 2 - 1, 1)), 100.0 };
  Payload payload = { 0, 0, 0 };
  TraceRay(Scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, payload);
  Image[DispatchRaysIndex().xy] = float4(payload.color, 1);
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  float2 b = attributes.barycentrics;
  payload.color = float3(1 - b.x - b.y, b);
}

[shader("miss")]
void miss(inout Payload payload) {
  payload.color = 0.1;
}
