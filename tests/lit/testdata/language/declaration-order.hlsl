// Bodies see only what is declared before them, and prototypes meet their definitions.
// RUN: run-compute %s
// OUT: 12 7 1 2 9

RWStructuredBuffer<int> Out : register(u0);

template <typename T> T scale(T v, int by = 3);
template <> uint scale<uint>(uint v, int by) { return v + by; }
static int early = scale(4);
template <typename U> U scale(U v, int by) { return v * by; }

namespace exact { int kind(int) { return 2; } }
int kind(float) { return 1; }
int before() { return kind(0); }
using namespace exact;

static int eight = 8;
struct Counter { static int next; };
int Counter::next = eight + 1;

int neverDefined();

[numthreads(1, 1, 1)]
void main() {
  Out[0] = early;
  Out[1] = scale(4u);
  Out[2] = before();
  Out[3] = kind(0);
  Out[4] = Counter::next;
  if (false) Out[4] = neverDefined();
}
