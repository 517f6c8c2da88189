// A mesh shader writes its outputs in place, and reads only what it needs of its payload.
// RUN: %hlslc -T ms_6_5 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
struct Payload { float heights[64]; };
struct Vertex { float4 position : SV_Position; };
struct Primitive { uint id : ID; bool cull : SV_CullPrimitive; };

// CHECK:     [[I:%[0-9]+]] = call i32 @dx.op.flattenedThreadIdInGroup
// CHECK-NOT: alloca
// CHECK:     [[HEIGHT:%[0-9]+]] = load float
// CHECK-NOT: load float
// CHECK:     storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float [[HEIGHT]], i32 [[I]])
// CHECK:     storePrimitiveOutput.i32(i32 172, i32 1, i32 0, i8 0, i32 1, i32 [[I]])
// CHECK:     emitIndices(i32 169, i32 [[I]], i32 0, i32 1, i32 2)
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, in payload Payload data,
          out vertices Vertex points[3], out primitives Primitive faces[3], out indices uint3 corners[3]) {
  SetMeshOutputCounts(3, 3);
  points[i].position = float4(0, data.heights[i], 0, 1);
  faces[i].id = 7;
  faces[i].cull = true;
  corners[i] = uint3(0, 1, 2);
}
