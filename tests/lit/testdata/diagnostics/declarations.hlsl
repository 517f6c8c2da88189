// RUN: %hlslc -T lib_6_6 -verify %s

struct Opaque;
Opaque opaque;                  // expected-error {{variable has incomplete type 'Opaque'}}
static int twice;
static float twice;             // expected-error {{redefinition of 'twice'}}
const int size = 4;             // expected-warning {{the initializer of 'size' is ignored}}
static int cells[size];         // expected-error {{variable length arrays are not supported}}
static int open[];              // expected-error {{needs an explicit size or an initializer}}
row_major float4 row;           // expected-error {{'row_major' can only be used with a matrix type}}
globallycoherent Texture2D tex; // expected-error {{'globallycoherent' is not a valid modifier}}
static uniform int both;        // expected-error {{'static' and 'uniform' cannot be used together}}
float16_t small;                // expected-error {{only supported with the -enable-16bit-types option}}
vector<float, 5> five;          // expected-error {{valid range is between 1 and 4}}
Texture2D<float2x2> matrices;   // expected-error {{must be scalars or vectors}}
ConstantBuffer<float> scalar;   // expected-error {{a struct or class is required}}
float loose : packoffset(c0);   // expected-error {{packoffset is only allowed in a constant buffer}}

struct Fields {
  const int fixed;              // expected-error {{'const' is not a valid modifier for a field}}
  int preset = 1;               // expected-error {{cannot have default values}}
  uint wide : 33;               // expected-error {{exceeds that of its type}}
  void operator+=(int) {}       // expected-error {{overloading 'operator+=' is not allowed}}
  static int get() { return wide; } // expected-error {{invalid use of 'wide' outside a non-static method}}
};

int result();
float result();                 // expected-error {{differ only in their return type}}
void defaults(int a = 1, int b) {} // expected-error {{missing default argument on parameter 'b'}}
void Fields::absent() {}        // expected-error {{does not match any declaration in 'Fields'}}
[frobnicate] void odd() {}      // expected-warning {{unknown attribute 'frobnicate' ignored}}
[numthreads(1, 1)] void few() {} // expected-error {{takes at least 3 arguments}}

int falls(int x) {
  if (x) return 1;
}                               // expected-error {{control may reach the end of the non-void function 'falls'}}

void statements(int x) {
  break;                        // expected-error {{not in loop or switch statement}}
  switch (x) {
  case 1:
  case 2 - 1:                   // expected-error {{duplicate label}}
  case x: break;                // expected-error {{not an integral constant expression}}
  }
  [unroll] if (x) {}            // expected-warning {{does not apply to this kind of statement}}
  return x;                     // expected-error {{should not return a value}}
}

template <typename T> struct Box { T::type held; }; // expected-error {{'int' is not a class, namespace or enumeration}}
static Box<int> box;
template <> struct Box<int> {}; // expected-error {{after its instantiation}}
_Static_assert(sizeof(float3) == 16, "padding"); // expected-error {{static assertion failed: "padding"}}

int ping(int x);
int pong(int x) { return ping(x); } // expected-error {{function 'start' calls recursive function 'pong'}}
int ping(int x) { return pong(x); }
export int start() { return pong(1); }

template <typename T> static const T clash = 1;
void clash(int) {}              // expected-error {{redefinition of 'clash'}}
void callClash() { clash(); }   // expected-error {{no matching function for call to 'clash'}}
