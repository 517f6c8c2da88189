// A matrix of integers is an array of its stored vectors, so a row may be scattered.

// RUN: run-compute %s
// IN(Int32, 64): 1 2 3 4 5 6  7 8 9 10  11 12  13 14 15  1
// OUT(Int32, 64): 1 20 3 40 5 60  7 8 10 9  12 11  15 14 13  0

struct S {
  int2x3 byColumns;
  row_major int2x2 byRows;
  int2x1 column;
  int1x3 row;
  bool flag;
};

StructuredBuffer<S> In : register(t0);
RWStructuredBuffer<S> Out : register(u0);

[numthreads(1, 1, 1)] void main() {
  uint one = In[0].flag;
  Out[0] = In[0];
  Out[0].byColumns[one] = In[0].byColumns[one] * 10;
  Out[0].byRows[one] = In[0].byRows[one].yx;
  Out[0].column[one] = In[0].column[one - 1];
  Out[0].column[one - 1] = In[0].column[one];
  Out[0].row[0] = In[0].row[0].zyx;
  Out[0].flag = !In[0].flag;
}
