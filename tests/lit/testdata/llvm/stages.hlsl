// The stages that LLVM has no form for.
// RUN: %hlslc -T hs_6_6 -E hull -fcgl %s -Fc %t.hs.ll
// RUN: FileCheck %s --check-prefix=HS < %t.hs.ll
// RUN: validate %t.hs.ll
// RUN: %hlslc -T ms_6_6 -E mesh -fcgl %s -Fc %t.ms.ll
// RUN: FileCheck %s --check-prefix=MS < %t.ms.ll
// RUN: validate %t.ms.ll
struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Factors factors() { return (Factors)2; }

// HS: define void @hull() {{.*}} "hlsl.domain"="tri" {{.*}} "hlsl.partitioning"="pow2" {{.*}} "hlsl.patchconstantfunc"="factors"
// HS: @llvm.dx.vertex.array.pointer(i32 0, i32 0)
// HS: call void @llvm.dx.store.output.a3f32(i32 104, i32 0,
[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 3> patch, uint i : SV_OutputControlPointID) { return patch[i]; }

// MS: call void @llvm.dx.set.mesh.output.counts(i32 3, i32 1)
// MS: define void @mesh() {{.*}} "hlsl.shader"="mesh" "hlsl.outputtopology"="triangle" "hlsl.maxvertices"="3" "hlsl.maxprimitives"="1"
// MS-DAG: @llvm.dx.vertex.array.pointer(i32 1, i32 0)
// MS-DAG: @llvm.dx.vertex.array.pointer(i32 4, i32 0)
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint i : SV_GroupIndex, out vertices Vertex points[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  points[i].position = i;
  triangles[0] = uint3(0, 1, 2);
}
