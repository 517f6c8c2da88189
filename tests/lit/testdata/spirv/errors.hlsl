// RUN: %hlslc -T cs_6_6 -spirv -fspv-extension=KHR -verify %s

RWStructuredBuffer<uint> Out;
Texture2D Many[];
ByteAddressBuffer Raw;

[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  Out[0] = WaveActiveSum(i); // expected-error {{wave operations need -fspv-target-env=vulkan1.1 or later}}
  Out[1] = Many[i][uint2(0, 0)].x; // expected-error {{this needs the extension SPV_EXT_descriptor_indexing, which -fspv-extension does not list}}
  clip(i - 1.5); // expected-error {{this operation cannot be used in the compute shader 'main'}}
  uint status;
  Raw.Load(0, status); // expected-error {{the status of a load from a byte address buffer is not supported when compiling to SPIR-V}}
  Out[2] = CheckAccessFullyMapped(status);
}
