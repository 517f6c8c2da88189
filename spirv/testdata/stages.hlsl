// One entry point for each stage that cannot be run, using what is peculiar to it.

struct Vertex { float4 position : SV_Position; float3 color : COLOR; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float area : AREA; };

Factors patch(const OutputPatch<Vertex, 3> points) {
  Factors f = { points[0].color, 2, points[2].position.w };
  return f;
}

[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("patch")]
Vertex hull(InputPatch<Vertex, 4> points, uint i : SV_OutputControlPointID) { return points[i + 1]; }

[domain("tri")]
float4 domain(const OutputPatch<Vertex, 3> points, Factors f, float3 at : SV_DomainLocation) : SV_Position {
  return points[1].position * at.z + points[2].color.x * f.area + f.edges[2];
}

struct Layered { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; };
struct Logged { uint id : ID; };

[maxvertexcount(2)] [instance(2)]
void geometry(line Vertex ends[2], uint instance : SV_GSInstanceID, uint id : SV_PrimitiveID,
              inout PointStream<Layered> drawn, inout PointStream<Logged> logged) {
  Layered l = { ends[instance].position, instance };
  drawn.Append(l);
  logged.Append((Logged)id);
}

struct Payload { float2x2 turn; uint ids[4]; bool cull; };
groupshared Payload shared_;

[numthreads(4, 1, 1)] void amplification(uint i : SV_GroupIndex) {
  InterlockedAdd(shared_.ids[i / 2], i);
  DispatchMesh(4, 1, 1, shared_);
}

struct Primitive { bool cull : SV_CullPrimitive; uint id : ID; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint i : SV_GroupIndex, in payload Payload p, out vertices Vertex v[3], out indices uint3 t[1], out primitives Primitive f[1]) {
  SetMeshOutputCounts(3, 1);
  v[i].position = p.turn[i & 1].xyxy;
  t[0] = uint3(0, 1, 2);
  f[0].cull = p.cull;
  f[0].id = p.ids[i];
}

Texture2D<float> Depth;
Texture2DMS<int2> Samples;
SamplerState Smooth;
SamplerComparisonState Shadow;
RasterizerOrderedTexture2D<uint> Ordered;

float4 pixel(nointerpolation float id : ID, float2 uv : UV, float3 weights : SV_Barycentrics, uint coverage : SV_Coverage) : SV_Target {
  uint status;
  float depth = Depth.Sample(Smooth, EvaluateAttributeSnapped(uv, int2(1, -2)), int2(1, 1), 0.5, status);
  if (!CheckAccessFullyMapped(status) || IsHelperLane())
    discard;
  Ordered[uv] += coverage + Samples.Load(uv, 1).y;
  return Depth.GatherCmp(Shadow, uv + Samples.GetSamplePosition(coverage), depth) * GetAttributeAtVertex(id, 2) + min(weights.y, 1.#INF);
}

RaytracingAccelerationStructure Scene;
RWByteAddressBuffer Raw;
RWBuffer<uint64_t> Wide;

[numthreads(2, 2, 1)] void compute(uint3 id : SV_DispatchThreadID) {
  RayDesc ray = { float3(id), 0, 0, 0, 1, 100 };
  RayQuery<RAY_FLAG_CULL_OPAQUE> query;
  query.TraceRayInline(Scene, 0, 255, ray);
  while (query.Proceed()) {
    if (query.CandidateProceduralPrimitiveNonOpaque())
      query.CommitProceduralPrimitiveHit(query.CandidateObjectToWorld3x4()[1][3]);
  }
  precise float t = query.CommittedRayT() * 0.1 + Depth.Sample(Smooth, ray.Origin.xy);
  Raw.Store<half3>(2, half3(ddx(half(t)), 0.1, WaveMultiPrefixSum(t, WaveMatch(id.x))));
  Raw.InterlockedAdd64(16, Raw.Load<double>(8));
  InterlockedMax(Wide[0], id.y);
}

struct Ray { float3 color; };
struct Record { float3 tint; };
[[vk::shader_record_ext]] ConstantBuffer<Record> Local;

[shader("raygeneration")] void generate() {
  RayDesc ray = { float3(DispatchRaysIndex()), 0, 0, 0, 1, 100 };
  Ray payload = { Local.tint };
  TraceRay(Scene, 0, 255, 0, 1, 0, ray, payload);
  CallShader(1, payload);
  Raw.Store<float3>(0, payload.color);
}

[shader("intersection")] void intersect() { ReportHit(RayTCurrent() / 2, 1, (Record)ObjectRayOrigin()); }

[shader("anyhit")] void filter(inout Ray payload, Record hit) {
  if (hit.tint.y > WorldToObject3x4()[2][3])
    IgnoreHit();
  payload.color.z = InstanceID() + PrimitiveIndex();
}

[shader("callable")] void shade(inout Ray payload) { payload.color *= 2; }
