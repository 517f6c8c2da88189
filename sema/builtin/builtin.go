// Package builtin declares what HLSL provides without a declaration: intrinsic
// functions, the methods and subscripts of objects, and named constants. The
// checker, the code generator and the language server all read this one table.
//
// The table is constant data, so it costs nothing until a name is looked up.
// An overload is a list of patterns, and Match turns the first one that fits a
// call into a concrete Signature. A method is described once for every kind of
// object: its patterns take their sizes from the object, and a parameter that
// the object has no use for, such as the offset of a cube, is left out.
package builtin

import (
	"iter"
	"sort"

	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Function describes a built-in function or method.
type Function struct {
	Name string
	// Doc says in one sentence what the function does.
	Doc string
	// Stages holds the stages that may call it; empty means all of them.
	Stages Stages
	// Model is the first shader model that has it, or zero for all of them.
	Model     target.Version
	Namespace Namespace
	Support   Support
	// Static marks a method that is called on its type, without an object.
	Static    bool
	overloads []overload
}

// Namespace is a scope that holds built-in names.
type Namespace uint8

// The namespaces.
const (
	Global Namespace = iota
	DX
	VK
)

// Support says whether calls to a function can be compiled.
type Support uint8

// The levels. A call at any of them type-checks, as it does in dxc, and is
// refused only if an entry point reaches it.
const (
	Supported  Support = iota
	VulkanOnly         // needs -spirv
	Legacy             // Direct3D 9 and 10 functions that DXIL cannot express
	Preview            // Shader Model 6.10
)

// Stages is a set of shader stages.
type Stages uint32

// Has reports whether the set holds the stage.
func (s Stages) Has(stage target.Stage) bool { return s&(1<<stage) != 0 }

const (
	pixel         Stages = 1 << target.Pixel
	hull          Stages = 1 << target.Hull
	groupStages   Stages = 1<<target.Compute | 1<<target.Mesh | 1<<target.Amplification | 1<<target.Node
	quadStages           = pixel | groupStages
	hitStages     Stages = 1<<target.Intersection | 1<<target.AnyHit | 1<<target.ClosestHit
	tracingStages Stages = 1<<target.RayGeneration | 1<<target.ClosestHit | 1<<target.Miss
	rayStages            = hitStages | tracingStages | 1<<target.Callable
)

// Function returns the description of id, which must not be changed.
func (id ID) Function() *Function { return &table[id] }

// IsMethod reports whether id belongs to an object.
func (id ID) IsMethod() bool { return id >= firstMethod }

// String returns the name in source, without a namespace.
func (id ID) String() string { return table[id].Name }

// Lookup returns the function with the given name, or None.
func Lookup(ns Namespace, name string) ID {
	if id := search(None+1, firstMethod, name); table[id].Namespace == ns {
		return id
	}
	return None
}

// Method returns the object's method with the given name, or None.
func Method(object *types.Type, name string) ID {
	if id := search(firstMethod, numIDs, name); id.belongsTo(object.Object) {
		return id
	}
	return None
}

func search(first, end ID, name string) ID {
	rows := table[first:end]
	i := sort.Search(len(rows), func(i int) bool { return rows[i].Name >= name })
	if i == len(rows) || rows[i].Name != name {
		return None
	}
	return first + ID(i)
}

func (id ID) belongsTo(object types.Object) bool {
	for i := range table[id].overloads {
		if table[id].overloads[i].appliesTo(&forms[object]) {
			return true
		}
	}
	return false
}

// Functions yields the functions of a namespace, in the order of their names.
func Functions(ns Namespace) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := None + 1; id < firstMethod; id++ {
			if table[id].Namespace == ns && !yield(id) {
				return
			}
		}
	}
}

// Methods yields the methods of an object, in the order of their names.
func Methods(object types.Object) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := firstMethod; id < numIDs; id++ {
			if id.belongsTo(object) && !yield(id) {
				return
			}
		}
	}
}
