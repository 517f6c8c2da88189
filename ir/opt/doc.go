// Package opt turns the code generator's IR into what a back end can translate,
// and makes it small on the way.
//
// # What a back end gets
//
// The module keeps only its roots and, in a library, the functions that they
// still call and the constructors that still do something. It keeps only the
// globals that those use. In each function:
//
//   - Arithmetic is scalar, and no compound operation is left. There is no
//     Insert, Shuffle, Splat, Precise or NonUniform; the last two are flags now.
//   - From Shader Model 6.9, DXIL's arithmetic, wave operations, raw loads and
//     raw stores may also be of whole vectors of over four components, as may
//     FDot, All and Any. Such an operand is another's result or a Construct.
//   - A vector operand of any other operation is a Construct of scalars (see
//     [ir.Value.Component]), and a vector or struct result is read only by
//     Extract. Phis and selects are of scalars and opaque objects.
//   - A handle is an OpHandle, an OpHeapHandle, or a parameter, load or result of
//     a library function. A phi of handles is left only among heap handles and in
//     libraries; elsewhere the indices are merged in its place.
//   - Inputs and outputs are scalar LoadInput and StoreOutput, except that a mesh
//     shader's indices are stored whole. A hull shader may load what it stored.
//   - Texel pointers have become LoadTexel, StoreTexel and AtomicResource, and
//     those into byte-address buffers LoadRaw, StoreRaw and AtomicResource.
//   - For DXIL the same goes for structured buffers, and cbuffers are read by
//     LoadRow. No Bool is read or written there, and without native 16-bit types
//     raw accesses are 32 bits wide. For SPIR-V these two keep their pointers,
//     with Load, Store and Atomic of scalars and vectors; a matrix goes by rows,
//     and a Bool in memory is the back end's to convert.
//   - A Var or Global is a scalar or a flat array of scalars other than Bool,
//     reached by at most one Index, unless its address is passed to a shader
//     operation or a call. Such a variable keeps its type and, like a pointer
//     parameter or a node record, is reached by Field and Index, with Load, Store
//     and Atomic of scalars, objects and vectors. A matrix goes by rows there too.
//   - Parameters, arguments and results keep their types. A composite one is read
//     by Extract and made by Construct, nested as deep as the type is.
//   - Every Var stands at the start of the function.
package opt
