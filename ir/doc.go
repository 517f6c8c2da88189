// Package ir is the compiler's one intermediate form: typed SSA with structured
// control flow.
//
// # Values
//
// A [Value] is an instruction, a parameter, a phi or a constant. Instructions
// stand in a [Block] in the order in which they run. Constants stand in no
// block, are interned by their module and have ID 0; every other value has an
// ID that is dense within its function, so side tables are slices.
//
// Scalars, vectors, matrices, arrays, structs and handles are all values.
// Integers have no sign; operations do. A matrix is its components in row-major
// order whatever its orientation in memory, and operations treat it as a long
// vector. Without native 16-bit types, a 16-bit scalar is minimum precision.
//
// # Control flow
//
// There are four constructs: [OpBlock], [OpIf], [OpLoop] and [OpSwitch]. Each
// owns a [Region] of nested blocks. No block falls off its end: its last
// instruction is a jump, a return, [OpUnreachable], or a construct that nothing
// exits. [OpExit] goes to just after any enclosing construct and [OpRepeat] to
// the top of any enclosing loop, so either may leave several levels.
//
// A value may be used only after its definition, in its own block or one nested
// in it. Values leave a construct through the phis of its End label, which have
// one operand for each jump to the label. A loop's Head phis have the value on
// entry first, then one for each repeat. This scoping is dominance, and it
// keeps every loop closed: a value crosses a loop's edge only through a phi.
//
// # Memory
//
// A pointer is a root ([OpVar], [OpGlobal], [OpBufferPtr], a parameter, ...)
// followed by [OpField] and [OpIndex] steps. Pointers are never stored, merged
// or returned. Those into buffers and signatures point at layout types, which
// add offsets and strides to the shape of a plain type; loading through one
// yields that plain type, [Type.Value].
//
// # Before and after optimisation
//
// The code generator makes no phis: locals are variables. What package opt
// leaves for a back end is described there.
package ir
