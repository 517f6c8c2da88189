// A function that takes a stream writes to whichever it is given.
// RUN: %hlslc -T gs_6_0 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
// RUN: %hlslc -T gs_6_0 -Od %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
struct Vertex { float a : A; };

void put(inout PointStream<Vertex> stream, Vertex v) { stream.Append(v); }

// CHECK:     [[V:%[0-9]+]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 %
// CHECK:     storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float [[V]])
// CHECK:     emitStream(i32 97, i8 1)
// CHECK:     storeOutput.f32(i32 5, i32 0, i32 0, i8 0,
// CHECK:     emitStream(i32 97, i8 0)
// CHECK:     cutStream(i32 98, i8 1)
// CHECK-NOT: call void @dx.op.emitStream
[maxvertexcount(2)]
void main(line Vertex input[2], uint id : SV_PrimitiveID, inout PointStream<Vertex> first, inout PointStream<Vertex> second) {
  put(second, input[id]);
  put(first, input[0]);
  second.RestartStrip();
}
