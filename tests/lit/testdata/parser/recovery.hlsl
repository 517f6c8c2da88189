// Each mistake gives one error, and the rest of the file is still checked.
// RUN: %hlslc -T cs_6_0 -verify %s
Texture2D t : register(q0); // expected-error {{register type is unsupported}}
struct S { int i; } // expected-error {{expected ';' after struct}}
void f(int &r) {} // expected-error {{references are unsupported}}

[numthreads(1, 1, 1)]
void main() {
  int a = 1 // expected-error {{expected ';' after declaration}}
  int b = (a + ; // expected-error {{expected expression}}
  goto done; // expected-error {{'goto' is a reserved keyword}}
  b = missing; // expected-error {{undeclared identifier 'missing'}}
}
