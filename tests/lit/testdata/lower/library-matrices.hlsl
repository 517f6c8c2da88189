// Between libraries, a matrix goes by rows as a value, and in its declared
// orientation by reference or in a struct.
// RUN: %hlslc -T lib_6_3 %s -Fo %t.dxo -Fc - | FileCheck %s
// RUN: validate %t.dxo
struct Payload { row_major float2x3 r; column_major float2x3 c; };

// CHECK-LABEL: define float @"\01?byValue
// CHECK:       getelementptr {{.*}}, i32 0, i32 0, i32 1, i32 0{{$}}
export float byValue(column_major float2x3 m) { return m[1][0]; }

// CHECK-LABEL: define float @"\01?byRows
// CHECK:       getelementptr inbounds [6 x float], {{.*}}, i32 0, i32 3{{$}}
export float byRows(inout row_major float2x3 m) { return m[1][0]; }

// CHECK-LABEL: define float @"\01?byColumns
// CHECK:       getelementptr inbounds [6 x float], {{.*}}, i32 0, i32 1{{$}}
export float byColumns(inout column_major float2x3 m) { return m[1][0]; }

// Part of a nested array has no pointer of its own type, so it is copied.
// CHECK-LABEL: define void @"\01?inner
// CHECK:       [[COPY:%[0-9]+]] = alloca [3 x float]
// CHECK:       call void @"\01?change{{.*}}([3 x float]* [[COPY]])
// CHECK-COUNT-3: store float
void change(inout float list[3]);
export void inner(inout float grid[2][3], int i) { change(grid[i]); }

// CHECK-LABEL: define void @"\01?miss
// CHECK:       getelementptr inbounds [6 x float], {{.*}}, i32 0, i32 3{{$}}
// CHECK:       getelementptr inbounds [6 x float], {{.*}}, i32 0, i32 1{{$}}
[shader("miss")] void miss(inout Payload p) { p.c[1][0] = p.r[1][0]; }
