# Runs reduce.hlsl on ten values, and checks their sum.
#
#   hlsl-run examples/reduce.yaml reduce.dxo

Shaders:
  - { Stage: Compute, Entry: main }
Buffers:
  - { Name: Params, Format: UInt32, Data: [10] }
  - { Name: Values, Format: UInt32, Stride: 4, Data: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] }
  - { Name: Total, Format: UInt32, Stride: 4, FillSize: 4 }
  - { Name: Expected, Format: UInt32, Data: [55] }
Results:
  - { Result: Sum, Rule: BufferExact, Actual: Total, Expected: Expected }
RuntimeSettings:
  DirectX:
    RootParameters:
      - { Kind: Constant, Name: Params }
      - { Kind: RootDescriptor, Resource: { Name: Values, Kind: StructuredBuffer } }
      - { Kind: RootDescriptor, Resource: { Name: Total, Kind: RWStructuredBuffer } }
