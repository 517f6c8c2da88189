// An entry point for each stage, named after its profile, and a library.

struct Light {
  float3 direction;
  uint kind : 3;
  uint shadow : 5;
  row_major float2x3 cone;
};

cbuffer Frame : register(b0) {
  float4x4 viewProjection;
  float3 eye;
  float weights[3];
  float exposure;
  Light sun;
};
StructuredBuffer<Light> lights : register(t0);
Texture2D<float3> albedo[] : register(t0, space1);
SamplerState linearClamp : register(s0);
RWStructuredBuffer<uint> visible : register(u0);

#if __SHADER_TARGET_STAGE != __SHADER_STAGE_LIBRARY
struct Vertex {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  float2 lightmap : TEXCOORD1;
};

struct Factors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};

Vertex vs(float3 position : POSITION, float2 uv : TEXCOORD, uint view : SV_ViewID) {
  Vertex v = {mul(viewProjection, float4(position, 1)), uv, uv + view};
  return v;
}

Factors factors(OutputPatch<Vertex, 3> patch, uint view : SV_ViewID) {
  Factors f = {patch[0].uv.x, 1, 1, view};
  return f;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hs(InputPatch<Vertex, 3> patch, uint i : SV_OutputControlPointID) { return patch[i]; }

[domain("tri")]
Vertex ds(Factors f, OutputPatch<Vertex, 3> patch, float3 at : SV_DomainLocation) {
  Vertex v = patch[0];
  v.uv = at.xy * f.inside;
  return v;
}

[maxvertexcount(2)]
void gs(line Vertex v[2], inout PointStream<Vertex> first, inout PointStream<Vertex> second) {
  first.Append(v[0]);
  second.Append(v[1]);
}

[RootSignature("RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0, flags = DATA_STATIC), RootConstants(num32BitConstants = 2, b1),"
               "DescriptorTable(SRV(t0), SRV(t0, space = 1, numDescriptors = unbounded)),"
               "StaticSampler(s0, filter = FILTER_MIN_POINT_MAG_MIP_LINEAR, mipLODBias = 0.123456789)")]
float4 ps(Vertex v) : SV_Target {
  return float4(albedo[lights[0].kind].Sample(linearClamp, v.uv) * exposure, 1);
}

[numthreads(8, 4, 1)] [WaveSize(32)]
void cs(uint i : SV_GroupIndex) { visible[visible.IncrementCounter()] = i + sun.shadow; }

struct Payload { uint first; };

[numthreads(1, 1, 1)]
void as() {
  Payload p = {7};
  DispatchMesh(1, 1, 1, p);
}

struct Primitive { uint id : SV_PrimitiveID; };

[numthreads(1, 1, 1)] [outputtopology("triangle")]
void ms(in payload Payload p, uint view : SV_ViewID, out vertices Vertex v[3], out primitives Primitive q[1], out indices uint3 t[1]) {
  SetMeshOutputCounts(3, 1);
  v[0] = (Vertex)p.first;
  q[0].id = view;
  t[0] = uint3(0, 1, 2);
}
#else
struct [raypayload] Ray { float distance : read(caller) : write(miss); };

float imported(float x);
export float scaled(float x) { return imported(x) * exposure; }

[shader("miss")]
void miss(inout Ray ray) { ray.distance = lights[0].direction.x; }

struct Job { uint2 grid : SV_DispatchGrid; };

[shader("node")] [NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(4, 4, 1)] [NodeIsProgramEntry] [numthreads(2, 1, 1)]
void node(DispatchNodeInputRecord<Job> job, [MaxRecords(3)] [NodeID("next", 1)] EmptyNodeOutput next) {
  next.GroupIncrementOutputCount(job.Get().grid.x);
}

LocalRootSignature local = {"SRV(t0)"};
TriangleHitGroup hits = {"", "closest"};
SubobjectToExportsAssociation association = {"local", "miss;hits"};
RaytracingShaderConfig config = {4, 8};
#endif
