// RUN: run-compute --dxil-only %s
// IN(Int32, 48): 0 1 2 3 4 5 6 7 8 9 10 11  12 13 14 15 16 17 18 19 20 21 22 23
// OUT: 12  13 15 14 16  17 18 19 20  21 22 23  48
struct Head { int id; };
struct Item : Head { int2x2 columns; row_major int2x2 rows; int3 tail; };
StructuredBuffer<Item> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  int read[] = {In[1], sizeof(Item)};
  for (int i = 0; i < 13; i++)
    Out[i] = read[i];
}
