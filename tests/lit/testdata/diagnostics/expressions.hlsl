// RUN: %hlslc -T lib_6_6 -verify %s

struct Pair { float a; int b; };
struct Bound { Texture2D t; float scale; };
enum Side { Left, Right };
enum class Mode { Flat };
float uniformValue;
Bound bound;
Texture2D<float> heights;
void give(out float3 v) { v = 0; }
void pick(int) {}
void pick(uint) {}

void conversions(float2 v, Pair p, double d, Side side) {
  float3 wider = v;    // expected-error {{cannot convert from 'float2' to 'float3'}}
  float narrower = v;  // expected-warning {{implicit truncation of vector type}}
  narrower = d;        // expected-warning {{conversion from larger type 'double' to smaller type 'float'}}
  v = p;               // expected-error {{cannot implicitly convert from 'Pair' to 'float2'}}
  side = 1;            // expected-error {{cannot implicitly convert from 'literal int' to 'Side'}}
  int mode = Mode::Flat; // expected-error {{cannot implicitly convert from 'Mode' to 'int'}}
  int whole = 1.5;     // expected-warning {{changes value from 1.5 to 1}}
  float3 few = {v};    // expected-error {{too few elements in the initialization of 'float3' (expected 3, have 2)}}
  Bound b = {1, 2};    // expected-error {{type mismatch}}
  b = (Bound)0;        // expected-error {{cannot convert from 'literal int' to 'Bound'}}
}

void operators(float2 v, Pair p, bool2 flags, double d, int i) {
  i = v.x & 1;         // expected-error {{operator '&' needs an int or unsigned int type, not 'float'}}
  p = p + p;           // expected-error {{operator '+' needs a scalar, vector or matrix, not 'Pair'}}
  flags = flags && flags; // expected-error {{for other types use 'and'}}
  v = flags ? v : v;   // expected-error {{for other types use 'select'}}
  d %= 2;              // expected-error {{modulo cannot be used with doubles}}
  i = 1 << i;          // expected-warning {{ambiguous type for bit shift}}
  i == 2;              // expected-warning {{result of comparison is unused}}
  if (v) {}            // expected-error {{the condition of 'if' must be a scalar}}
}

void places(const int limit, float3 v, float2x2 m) {
  limit = 1;           // expected-error {{cannot assign to the const variable 'limit'}}
  uniformValue = 1;    // expected-error {{a global that is not static is a constant}}
  bound.scale = 1;     // expected-error {{a global that is not static is a constant}}
  heights[int2(0, 0)] = 1; // expected-error {{cannot assign to an element of the read-only 'Texture2D<float>'}}
  v.xx = 1;            // expected-error {{a swizzle that repeats a component is not assignable}}
  v.w = 1;             // expected-error {{vector swizzle 'w' is out of bounds}}
  v.xg = 1;            // expected-error {{mixes 'xyzw' and 'rgba'}}
  m._13 = 1;           // expected-error {{matrix subscript '_13' is out of bounds}}
  v.x = heights[v];    // expected-error {{the subscript of 'Texture2D<float>' must be a 'uint2'}}
  int cells[2];
  cells[2] = 1;        // expected-error {{index 2 is out of bounds for 'int[2]'}}
  if (sizeof(cells) > 8) cells[2] = 1;
}

void calls(float4 v, Pair p) {
  give(v);             // expected-error {{no matching function for call to 'give'}}
  give(v.xyz + 1);     // expected-error {{no matching function for call to 'give'}}
  pick(1);             // expected-error {{call to 'pick' is ambiguous}}
  below();             // expected-error {{use of undeclared identifier 'below'}}
  p.c = 1;             // expected-error {{no member named 'c' in 'Pair'}}
  v(1);                // expected-error {{called object of type 'float4' is not a function}}
  // One mistake gives one message.
  v = sin(missing * 2).x + 1; // expected-error {{use of undeclared identifier 'missing'}}
}

void below() {}
