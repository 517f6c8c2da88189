// Package sema checks a syntax tree against the rules of HLSL and builds a typed
// tree from it, for code generation to read.
//
// In a [Program] that was checked without errors:
//
//   - Every name is resolved and every template is instantiated.
//   - Every conversion is a node, but for those that [Convert] lists.
//   - No expression has a literal type or the error type.
//   - Operators on scalar constants are folded, and a const scalar whose
//     initialiser is constant is replaced by its value.
//   - An overloaded operator is a [Call], and a call has all its arguments.
//   - No reached function calls itself, however indirectly.
//
// Every function is checked, but most in a shader's headers are never called, so
// a body is kept only if a root reaches it: see [Func.Body]. To that end all the
// declarations are checked first, then the bodies that are reached, and then the
// rest, into memory that is reused. Declarations are numbered, so that a body
// still sees only those that precede it.
//
// A template is checked when it is instantiated, by checking its syntax again
// with its parameters bound. There are no dependent types.
//
// The checker records attributes, semantics and registers, with their arguments
// evaluated. What they mean for the host is decided by package shader.
package sema

import (
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Options are the choices that change what a program means.
type Options struct {
	Target target.Target
	// Entry names the entry point. It is ignored in a library.
	Entry string
	// RowMajor makes matrices row-major by default, as -Zpr does.
	RowMajor bool
	// Compatible allows writes to uniform globals, as -Gec does.
	Compatible bool
	// ExportAll makes every function of a library that is not static a root, as
	// -default-linkage external does.
	ExportAll bool
	// Record asks for Program.Index.
	Record bool
	// Diags receives the diagnostics.
	Diags *diag.List
}

// Program is a checked translation unit.
type Program struct {
	Target target.Target
	// Types made the program's types, and makes any more that are needed.
	Types *types.Table
	// Globals lists every variable that is not a parameter or an automatic local,
	// in the order of declaration and of initialisation. The members of cbuffers,
	// static members and subobjects are among them, and so, last, are the static
	// locals of reached functions.
	Globals []*Var
	// Buffers lists the cbuffer and tbuffer blocks, in order.
	Buffers []*Buffer
	// Structs lists the program's own complete structs, in the order of their
	// closing braces.
	Structs []*types.Type
	// Funcs lists every function and method once, in the order of first
	// declaration, reached or not. An instance of a template stands where it was
	// first needed.
	Funcs []*Func
	// Index holds what an editor needs. It is nil unless Options.Record is set.
	Index *NameIndex
}

// Storage says where a variable lives.
type Storage uint8

// The storage classes.
const (
	// Local is an automatic variable.
	Local Storage = iota
	// Param is a parameter. Its Modifiers have In, Out or both.
	Param
	// Static is private to one invocation: a static global, member or local. It
	// is zero if it has no initialiser.
	Static
	// GroupShared is shared by a thread group.
	GroupShared
	// Uniform is supplied by the host: a resource, a constant in Buffer or, if
	// Buffer is nil, in $Globals, or an aggregate of those. Its Init is ignored.
	Uniform
	// Subobject is a ray tracing subobject. Its Init is a List of Const and String.
	Subobject
)

// Var is a variable or a parameter.
type Var struct {
	// Name is empty for an unnamed parameter.
	Name string
	// Type has the modifiers of the declaration: orientation, norm and coherence.
	Type *types.Type
	// Init has the variable's type, or is nil. For a parameter it is the default
	// argument. [Eval] tells whether it is constant.
	Init *Expr
	// Buffer is the cbuffer or tbuffer that a Uniform was declared in, or nil.
	Buffer *Buffer
	*types.Annotations
	Pos source.Pos
	// ID is dense. For a Local or a Param it is below its function's NumVars, and
	// parameters come first. For the others it is the index in Program.Globals.
	ID      int32
	Storage Storage

	unset  bool // so far, in the search for reads of unset variables
	outer  *scope
	leaves *[]constant.Value // what Eval made of Init
}

// Scope returns the namespaces and structs around a global, outermost first.
func (v *Var) Scope() []string { return v.outer.path() }

// FullName returns the name with its scopes, as in "a::b::v".
func (v *Var) FullName() string { return qualify(v.Scope(), v.Name) }

// Func returns the function that declares a static local, or nil.
func (v *Var) Func() *Func { return v.outer.function() }

// Buffer is a cbuffer or tbuffer block.
type Buffer struct {
	Name string
	Pos  source.Pos
	// Texture marks a tbuffer.
	Texture bool
	// Vars lists the Uniform variables declared in the block, resources too.
	Vars []*Var
	*types.Annotations

	outer *scope
}

// Scope returns the namespaces around the block, outermost first.
func (b *Buffer) Scope() []string { return b.outer.path() }

// Func is a function, a method or an instance of a function template.
type Func struct {
	// Name has no scopes or template arguments. An operator's is like "operator+".
	Name   string
	Params []*Var
	Result *types.Type
	// Owner is the struct that declares a method, static or not, or nil.
	Owner *types.Type
	// Args holds the arguments of a function template's instance.
	Args []types.TemplateArg
	// Body is a Block. It is nil unless the function is Defined and Reached.
	Body *Stmt
	// Callees lists the functions that Body calls, each once.
	Callees []*Func
	// ClipPlanes holds the arguments of [clipplanes], which are places.
	ClipPlanes []*Expr
	// Annotations gathers those of all the declarations. The semantic and the
	// interpolation modifiers belong to the result.
	*types.Annotations
	// Pos is the name in the definition, or else in the first declaration.
	Pos source.Pos
	// ID is the index in Program.Funcs.
	ID int32
	// NumVars is the number of parameters and locals in Body.
	NumVars int32
	// HasThis marks a method that is not static. Its object is passed by address.
	HasThis bool
	// ConstThis marks a method declared const.
	ConstThis bool
	// Defined says that the source has a body. Outside a library, a function that
	// is Reached is Defined.
	Defined bool
	// Reached says that a root may call the function. The roots are the functions
	// named as Options.Entry or, in a library, those that are exported or have
	// [shader] or an attribute that implies a stage; those named by a root's [patchconstantfunc]; and those that the
	// initialisers of globals call.
	Reached bool

	state  funcState
	depth  uint16 // of template instantiation
	limit  uint32 // the last declaration that the body can see
	caller *Func  // the last function to list this one among its Callees
	decl   *syntax.Func
	outer  *scope // where the function is a member
	within *scope // where its body looks names up
	symbol *Symbol
}

// Scope returns the namespaces and structs around f, outermost first.
func (f *Func) Scope() []string { return f.outer.path() }

// FullName returns the name with its scopes, as in "a::S::f".
func (f *Func) FullName() string { return qualify(f.Scope(), f.Name) }

func qualify(scopes []string, name string) string {
	if len(scopes) == 0 {
		return name
	}
	return strings.Join(scopes, "::") + "::" + name
}
