// What the validator would refuse of an intrinsic is reported at the call.
// RUN: split-file --leading-lines %s %t
// RUN: %hlslc -T ps_6_6 -verify %t/pixel.hlsl
// RUN: %hlslc -T cs_6_8 -verify %t/barrier.hlsl
// RUN: %hlslc -T cs_6_0 -verify %t/atomic.hlsl
// RUN: %hlslc -T ms_6_5 -verify %t/mesh.hlsl
// RUN: %hlslc -T as_6_5 -verify %t/amplification.hlsl
// RUN: %hlslc -T lib_6_8 -verify %t/node.hlsl
// RUN: %hlslc -T vs_6_9 -verify %t/hit.hlsl

//--- pixel.hlsl
Texture2D<float> Image;
SamplerState Smooth;
SamplerComparisonState Shadow;

float main(float2 uv : A, nointerpolation int2 cell : B) : SV_Target {
  float sum = Image.Sample(Smooth, uv, cell);      // expected-error {{offsets}}
  sum += Image.Sample(Smooth, uv, int2(8, 0));     // expected-error {{offsets}}
  sum += Image.CalculateLevelOfDetail(Shadow, uv); // expected-error {{6.8}}
  sum += EvaluateAttributeCentroid(cell.x);        // expected-error {{B cannot be evaluated}}
  sum += GetAttributeAtVertex(uv.x, 0);            // expected-error {{must be nointerpolation}}
  return sum + GetAttributeAtVertex(cell.y, 3);    // expected-error {{must be 0, 1 or 2}}
}

//--- barrier.hlsl
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Barrier(i, GROUP_SYNC);                     // expected-error {{must be constant}}
  Barrier(16, GROUP_SYNC);                    // expected-error {{invalid memory type flags}}
  Barrier(UAV_MEMORY, 8);                     // expected-error {{invalid semantic flags}}
  Barrier(GROUP_SHARED_MEMORY, DEVICE_SCOPE); // expected-error {{without applicable memory}}
}

//--- atomic.hlsl
RWBuffer<uint2> Pairs;

[numthreads(1, 1, 1)]
void main() {
  uint local = 0;
  InterlockedAdd(local, 1);      // expected-error {{must be groupshared}}
  InterlockedAdd(Pairs[0].x, 1); // expected-error {{scalar element type}}
}

//--- mesh.hlsl
struct Vertex { float4 position : SV_Position; };

[numthreads(2, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, out vertices Vertex v[2]) {
  if (i == 0)
    SetMeshOutputCounts(2, 0);
  v[i].position = 0; // expected-error {{on every path before an output}}
}

//--- amplification.hlsl
struct Payload { uint n; };

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  Payload p = {i};
  if (i > 0)
    DispatchMesh(1, 1, 1, p); // expected-error {{every path through the shader}}
}

//--- node.hlsl
struct Record { uint n; };

[shader("node")] [NodeLaunch("thread")]
void main([MaxRecords(1)] NodeOutput<Record> next) {
  ThreadNodeOutputRecords<Record> records = next.GetThreadNodeOutputRecords(1);
  records.Get().n = 1;
  records.OutputComplete();
  records.Get().n = 2; // expected-error {{after their OutputComplete}}
}

//--- hit.hlsl
void main() {
  dx::HitObject::MakeNop(); // expected-error {{unavailable in a vertex shader}}
}
