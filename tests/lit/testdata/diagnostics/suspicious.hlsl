// Legal code that is often a mistake. Text from macros is exempt.
// RUN: %hlslc -T lib_6_6 -verify %s
// RUN: %hlslc -T lib_6_6 -WX -Wno-parentheses -Wno-unused-value -Wno-switch -Wno-empty-body %s -Fo %t.dxo

#define EITHER(a, b) a || b
#define NOTHING
enum Side { Left, Right };

void suspicious(bool a, bool b, int i, float x, Side side) {
  a = a && b || a;      // expected-warning {{'&&' within '||'}}
  a = EITHER(a && b, a);
  i = i & 1 | 2;        // expected-warning {{'&' within '|'}}
  i = i << 1 + i;       // expected-warning {{'+' within '<<'}}
  a = i & 1 == 0;       // expected-warning {{'==' within '&'}}
  a = i > 0 & i < 9;
  if (i = 1) {}         // expected-warning {{assignment as a condition}}
  if ((i == 1)) {}      // expected-warning {{extraneous parentheses}}
  if (a);               // expected-warning {{if statement has empty body}}
  if (a) NOTHING;
  if (a) if (b) i = 1; else i = 2; // expected-warning {{which if this else belongs to}}
  saturate(x);          // expected-warning {{the result of 'saturate' is unused}}
  modf(x, x);
  x + 1;                // expected-warning {{expression result unused}}
  switch (side) {       // expected-warning {{enumeration value 'Right' not handled in switch}}
  case Left: break;
  }
}
