// Libraries pass values as dxc does.
// RUN: %hlslc -T lib_6_3 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
// RUN: %hlslc -T lib_6_8 -Od %s -Fo %t.dxo
// RUN: validate %t.dxo
struct S { bool flag; float2 v; float2x3 m; int grid[2][2]; };

// CHECK-DAG: %struct.S = type { i32, <2 x float>, %class.matrix.float.2.3, [4 x i32] }
// CHECK-DAG: %class.matrix.float.2.3 = type { [2 x <3 x float>] }
// CHECK-DAG: @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }]
float seed;
static float scale = seed * 2;

// CHECK-DAG: declare void @"\01?make@@{{.*}}"(%struct.S* noalias sret, %struct.S*, i1 zeroext, <3 x i1>, [2 x float]*, i32* noalias)
S make(S from, bool b, bool3 v, float list[2], out bool done);

// CHECK-DAG: declare %class.matrix.float.2.3 @"\01?turn@@{{.*}}"(%class.matrix.float.2.3, %class.matrix.float.2.3* noalias)
float2x3 turn(float2x3 m, inout float2x3 other);

// CHECK-DAG: define <2 x float> @"\01?use@@{{.*}}"(%struct.S*, i32)
export float2 use(S s, int i) {
  float list[2] = {scale, s.m[i][1]};
  bool done;
  S t = make(s, i > 0, s.m[0] > 0, list, done);
  float2x3 m = turn(t.m, s.m);
  return done && t.flag ? t.v : m[1].xy + s.m[0].z + t.grid[i][1];
}

export float2x3 fill(inout S s, int i, float2x3 m) {
  s.m[i] = m[1];
  s.m[1][i] = s.v[i];
  s.grid[i][1] = s.flag;
  s.flag = !s.flag;
  return s.m * m;
}

export S copy(S s) { return s; }
