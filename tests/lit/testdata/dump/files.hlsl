// The views that take or make files.
// RUN: %hlslc -T vs_6_0 -E vertex -Zi -Fd vs.pdb -DSCALE=2 %s -Fo vs.dxo
// RUN: %hlslc -T ps_6_0 -E pixel -Zs -Fd ps.pdb %s -Fo ps.dxo

// RUN: exits 5 %hlsl-dump link vs.dxo ps.dxo > link.txt && FileCheck %s --check-prefix=LINK < link.txt
// LINK: vs.dxo -> ps.dxo: input UV0 is written to register 1.xy and read from register 0.xy

// RUN: %hlsl-dump yaml -lossless vs.dxo -o vs.yaml && %hlsl-dump assemble vs.yaml -o again.dxo && cmp vs.dxo again.dxo
// RUN: %hlsl-dump yaml vs.dxo | %hlsl-dump assemble -sign - -o signed.dxo && validate signed.dxo

// RUN: %hlsl-dump source vs.pdb | FileCheck %s --check-prefix=SOURCE
// SOURCE: file "{{.*}}files.hlsl", {{[0-9]+}} bytes
// SOURCE: define "SCALE=2"
// RUN: %hlsl-dump source -file %s ps.pdb -o copy.hlsl && cmp %s copy.hlsl

// RUN: %hlsl-dump resources vs.pdb | FileCheck %s --check-prefix=PDB
// RUN: %hlsl-dump resources ps.pdb | FileCheck %s --check-prefix=PDB
// PDB: Name: $Globals

// RUN: %hlsl-dump rootsig -suggest ps.dxo -o suggested.txt && FileCheck %s --check-prefix=SUGGEST < suggested.txt
// SUGGEST: CBV(b0

// RUN: %hlsl-dump layout -lang c ps.dxo -o host.c && %if cc %{ %cc -std=c11 -c host.c -o host.o %} %else %{ exists host.c %}
// RUN: %hlsl-dump layout -lang go ps.dxo -o host.go && %if go %{ %go vet host.go %} %else %{ exists host.go %}

float3 tint;

void vertex(out float4 position : SV_Position, out float2 uv : UV) {
  position = tint.xyzz;
  uv = 0;
}

float3 pixel(float2 uv : UV) : SV_Target { return tint * uv.x; }
