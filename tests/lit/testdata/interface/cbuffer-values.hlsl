// Every word of the buffers holds its own index, so a member reads as its offset over 4.
// RUN: split-file %s %t
// RUN: %hlslc -T cs_6_0 %t/shader.hlsl -Fo %t.dxo
// RUN: validate %t.dxo
// RUN: %hlsl-run %t/pipeline.yaml %t.dxo
// RUN: %hlslc -T cs_6_0 -Od %t/shader.hlsl -Fo %t.dxo
// RUN: %hlsl-run %t/pipeline.yaml %t.dxo

//--- shader.hlsl
struct Pair { int2 v; int w; };
struct Tagged : Pair { int tag; };

cbuffer Block : register(b1) {
  int zero;               // 0
  int3x1 column;          // 1 to 3: it fits in the row
  int2 list[2];           // 4, 5 and 8, 9
  int tail;               // 10: in the array's last row
  row_major int2x3 rows;  // 12 to 14 and 16 to 18
  int2x2 columns;         // 20, 21 and 24, 25
  Tagged tagged;          // 28 to 31
}
int follows;              // 10: after the one that is placed
int2 placed : register(c2);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int one = zero + 1;
  int read[] = {column, list[one], tail, rows[one], columns._12, columns[one], tagged, placed, follows};
  for (int i = 0; i < 19; i++)
    Out[i] = read[i];
}

//--- pipeline.yaml
Shaders:
  - Stage: Compute
    Entry: main
Buffers:
  - Name: Words
    Format: Int32
    Data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
           16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]
  - Name: Loose
    Format: Int32
    Data: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
  - Name: Out
    Format: Int32
    Stride: 4
    FillSize: 76
  - Name: Expected
    Format: Int32
    Stride: 4
    Data: [1, 2, 3, 8, 9, 10, 16, 17, 18, 24, 21, 25, 28, 29, 30, 31, 8, 9, 10]
Results:
  - Result: Offsets
    Rule: BufferExact
    Actual: Out
    Expected: Expected
DescriptorSets:
  - Resources:
      - Name: Loose
        Kind: ConstantBuffer
        DirectXBinding: {Register: 0, Space: 0}
      - Name: Words
        Kind: ConstantBuffer
        DirectXBinding: {Register: 1, Space: 0}
      - Name: Out
        Kind: RWStructuredBuffer
        DirectXBinding: {Register: 0, Space: 0}
