// A failure has dxc's exit status and leaves the old output alone.
// RUN: echo old > out && echo old > old
// RUN: exits 5 %hlslc -T cs_6_0 %s -D BROKEN -Fo out
// RUN: exits 5 %hlslc -T cs_6_0 %s -E absent -Fo out
// RUN: exits 5 %hlslc -T cs_9_0 %s -Fo out
// RUN: exits 5 %hlslc -P %s -D BROKEN -Fi out
// RUN: exits 1 %hlslc -T cs_6_0 absent.hlsl -Fo out
// RUN: exits 1 %hlslc -T cs_6_0 %s -xyz -Fo out
// RUN: exits 1 %hlslc -T cs_6_0 %s -Fo out -Fc absent/listing
// RUN: exits 1 %hlslc -dumpbin %s -Fo out
// RUN: %if linux %{ exits 1 %hlslc -T cs_6_0 %s -Fo out -Fc - > /dev/full %}
// RUN: exits 1 %hlslc -P out -Fi ./out
// RUN: cmp out old

// RUN: %hlslc -T cs_5_0 %s -WX -Fo out 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: warning: profile cs_5_0 is compiled as cs_6_0
// RUN: %hlslc -T cs_5_0 %s -no-warnings -Fo out 2>&1 | count 0

// RUN: not %hlslc -T cs_6_0 %s -D BROKEN -Fe log -fdiagnostics-format=msvc 2>&1 | count 0
// RUN: FileCheck %s --check-prefix=MSVC < log
// RUN: not %hlslc -T cs_6_0 %s -D BROKEN -fdiagnostics-format=json 2>&1 | FileCheck %s --check-prefix=JSON
#ifdef BROKEN
#error broken
// MSVC: failures.hlsl([[@LINE-1]],{{[0-9]+}}): error: broken
// JSON: {{^[{].*}}"broken"
#endif

[numthreads(1, 1, 1)] void main() {}
