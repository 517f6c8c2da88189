// Parts of one inner array of a copy are read both before and after a store.
// RUN: run-compute %s
// IN: 1
// OUT: 11 12 99
StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);

struct Grid { int cell[2][3]; };
groupshared Grid grids[2];

[numthreads(1, 1, 1)]
void main() {
  int one = In[0];
  [loop] for (int i = 0; i < 12; ++i) grids[i / 6].cell[i / 3 % 2][i % 3] = i + one;
  Grid copy = grids[one];
  int first = copy.cell[1][1];
  grids[one].cell[1][2] = 99;
  Out[0] = first;
  Out[1] = copy.cell[1][2];
  Out[2] = grids[one].cell[1][2];
}
