// Package op describes DXIL's operations, the calls to functions named
// dx.op.*, whose first argument is the opcode. It declares them in a module and
// recognises calls to them.
//
// Operations of one class share a function for each overload type, so a
// function's name does not say which operation a call performs.
package op

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/target"
)

// Code is an opcode.
type Code uint16

// NumCodes is one more than the highest opcode.
const NumCodes = len(table)

// Info describes an operation.
type Info struct {
	// Name is DXIL's spelling, such as "RayQuery_Proceed".
	Name string
	// Class is the part of the function's name after "dx.op.".
	Class string
	// signature has a letter for the result, then one for each parameter after the opcode.
	signature string
	// Params names the parameters after the opcode, with commas between.
	Params string
	// Immediates has bit i set if argument i must be constant. Argument 0 is the opcode.
	Immediates uint32
	overloads  overloads
	Traits     Traits
	// Model is the first shader model that has the operation.
	Model  target.Version
	Stages Stages
}

// Traits are the properties of an operation.
type Traits uint16

// The traits. The first five are attributes of the function.
const (
	ReadNone Traits = 1 << iota
	ReadOnly
	ArgMemOnly
	NoDuplicate
	NoReturn
	// Derivative marks the four operations that yield a derivative.
	Derivative
	// Gradient marks operations that need derivatives of their operands.
	Gradient
	// Feedback marks operations that write sampler feedback.
	Feedback
	// Wave marks operations that communicate between lanes.
	Wave
	// UniformInputs marks operations whose operands must be the same in all lanes.
	UniformInputs
	// Synchronizes marks the barriers.
	Synchronizes
)

// Stages is a set of stages: bit n is target.Stage(n).
type Stages uint16

const (
	ps Stages = 1 << iota
	vs
	gs
	hs
	ds
	cs
	lib
	rgen
	isect
	ahit
	chit
	miss
	call
	ms
	as
	node
	anyStage Stages = 0xFFFF
)

// Has reports whether the set holds stage.
func (s Stages) Has(stage target.Stage) bool { return s>>stage&1 != 0 }

// overloads is a set of types: bit n is the basic type module.Type(n).
type overloads uint16

const (
	oI1     overloads = 1 << module.I1
	oI8     overloads = 1 << module.I8
	oI16    overloads = 1 << module.I16
	oI32    overloads = 1 << module.I32
	oI64    overloads = 1 << module.I64
	oF16    overloads = 1 << module.Half
	oF32    overloads = 1 << module.Float
	oF64    overloads = 1 << module.Double
	oUser   overloads = 1 << 14 // a struct, or a pointer to one
	oVector overloads = 1 << 15 // vectors of the scalars, from Shader Model 6.9
)

// Valid reports whether c is an operation.
func (c Code) Valid() bool { return int(c) < len(table) && table[c].Name != "" }

// Info describes c, which must be below NumCodes.
func (c Code) Info() *Info { return &table[c] }

// Is reports whether c has any of the traits.
func (c Code) Is(traits Traits) bool { return table[c].Traits&traits != 0 }

func (c Code) String() string {
	if !c.Valid() {
		return "operation " + strconv.Itoa(int(c))
	}
	return table[c].Name
}

// NumArgs returns the number of a call's arguments, the opcode included.
func (c Code) NumArgs() int { return len(table[c].signature) }

// IsOverloaded reports whether c's function is named after a type.
func (c Code) IsOverloaded() bool { return table[c].overloads != 0 }

// Allows reports whether c has an overload for t. Void stands for no overload.
func (c Code) Allows(m *module.Module, t module.Type) bool {
	set := table[c].overloads
	switch m.Kind(t) {
	case module.VoidType:
		return set == 0
	case module.VectorType:
		return set&oVector != 0 && c.Allows(m, m.Elem(t))
	case module.StructType, module.PointerType:
		return set&oUser != 0
	}
	return t <= module.Double && set>>t&1 != 0
}

// Prefix starts the name of every operation's function.
const Prefix = "dx.op."

// IsFunc reports whether f is the function of some operations.
func IsFunc(f *module.Function) bool { return strings.HasPrefix(f.Name, Prefix) }

// Of returns the operation that in, an instruction of f, calls. When it reports
// true the opcode is valid and the call has NumArgs arguments.
func Of(m *module.Module, f *module.Function, in *module.Instr) (Code, bool) {
	callee := m.Callee(f, in)
	if callee == nil || !IsFunc(callee) {
		return 0, false
	}
	args := f.Args(in)
	if len(args) == 0 {
		return 0, false
	}
	n, ok := m.Uint(args[0])
	if !ok || n >= uint64(len(table)) || Code(n).NumArgs() != len(args) {
		return 0, false
	}
	return Code(n), true
}
