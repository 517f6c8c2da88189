package builtin

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/target"
)

// Constant is a named constant of type uint.
type Constant struct {
	Name      string
	Value     uint32
	Namespace Namespace
	// Model is the first shader model in which it may be used, or zero.
	Model target.Version
}

// LookupConstant returns the constant with the given name.
func LookupConstant(ns Namespace, name string) (Constant, bool) {
	all := Constants(ns)
	i, found := slices.BinarySearchFunc(all, name, func(c Constant, name string) int { return strings.Compare(c.Name, name) })
	if !found {
		return Constant{}, false
	}
	return all[i], true
}

// Constants returns the constants of a namespace in the order of their names.
// The slice must not be changed.
func Constants(ns Namespace) []Constant {
	switch ns {
	case Global:
		return globalConstants[:]
	case VK:
		return vulkanConstants[:]
	}
	return nil
}

// IsFlagType reports whether name is one of the global typedefs of uint that
// group the constants, such as RAY_FLAG.
func IsFlagType(name string) bool {
	switch name {
	case "RAY_FLAG", "RAYQUERY_FLAG", "COMMITTED_STATUS", "CANDIDATE_TYPE", "MEMORY_TYPE_FLAG", "BARRIER_SEMANTIC_FLAG":
		return true
	}
	return false
}

// The flags that the compiler itself interprets.
const (
	UAVMemory         = 0x1
	GroupSharedMemory = 0x2
	NodeInputMemory   = 0x4
	NodeOutputMemory  = 0x8
	AllMemory         = 0xF

	GroupSync    = 0x1
	GroupScope   = 0x2
	DeviceScope  = 0x4
	ReorderScope = 0x8

	ForceOMM2State        = 0x400
	AllowOpacityMicromaps = 0x1
)

// The two misspellings of DEFINITIONS are the language's.
var globalConstants = [...]Constant{
	{Name: "ALL_MEMORY", Value: AllMemory},
	{Name: "CANDIDATE_NON_OPAQUE_TRIANGLE", Value: 0},
	{Name: "CANDIDATE_PROCEDURAL_PRIMITIVE", Value: 1},
	{Name: "CLUSTER_ID_INVALID", Value: 0xFFFFFFFF},
	{Name: "COMMITTED_NOTHING", Value: 0},
	{Name: "COMMITTED_PROCEDURAL_PRIMITIVE_HIT", Value: 2},
	{Name: "COMMITTED_TRIANGLE_HIT", Value: 1},
	{Name: "DEVICE_SCOPE", Value: DeviceScope},
	{Name: "GROUP_SCOPE", Value: GroupScope},
	{Name: "GROUP_SHARED_MEMORY", Value: GroupSharedMemory},
	{Name: "GROUP_SYNC", Value: GroupSync},
	{Name: "HIT_KIND_NONE", Value: 0},
	{Name: "HIT_KIND_TRIANGLE_BACK_FACE", Value: 0xFF},
	{Name: "HIT_KIND_TRIANGLE_FRONT_FACE", Value: 0xFE},
	{Name: "NODE_INPUT_MEMORY", Value: NodeInputMemory},
	{Name: "NODE_OUTPUT_MEMORY", Value: NodeOutputMemory},
	{Name: "RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", Value: AllowOpacityMicromaps, Model: target.SM69},
	{Name: "RAYQUERY_FLAG_NONE", Value: 0},
	{Name: "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", Value: 0x400, Model: target.SM69},
	{Name: "RAYTRACING_PIPELINE_FLAG_NONE", Value: 0},
	{Name: "RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", Value: 0x200},
	{Name: "RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", Value: 0x100},
	{Name: "RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", Value: 4},
	{Name: "RAY_FLAG_CULL_BACK_FACING_TRIANGLES", Value: 0x10},
	{Name: "RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", Value: 0x20},
	{Name: "RAY_FLAG_CULL_NON_OPAQUE", Value: 0x80},
	{Name: "RAY_FLAG_CULL_OPAQUE", Value: 0x40},
	{Name: "RAY_FLAG_FORCE_NON_OPAQUE", Value: 2},
	{Name: "RAY_FLAG_FORCE_OMM_2_STATE", Value: ForceOMM2State, Model: target.SM69},
	{Name: "RAY_FLAG_FORCE_OPAQUE", Value: 1},
	{Name: "RAY_FLAG_NONE", Value: 0},
	{Name: "RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", Value: 0x8},
	{Name: "RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", Value: 0x200},
	{Name: "RAY_FLAG_SKIP_TRIANGLES", Value: 0x100},
	{Name: "REORDER_SCOPE", Value: ReorderScope, Model: target.SM69},
	{Name: "STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", Value: 2},
	{Name: "STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", Value: 1},
	{Name: "STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", Value: 2},
	{Name: "STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", Value: 1},
	{Name: "STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", Value: 4},
	{Name: "UAV_MEMORY", Value: UAVMemory},
}

var vulkanConstants = [...]Constant{
	{Name: "CrossDeviceScope", Value: 0, Namespace: VK},
	{Name: "DeviceScope", Value: 1, Namespace: VK},
	{Name: "InvocationScope", Value: 4, Namespace: VK},
	{Name: "QueueFamilyScope", Value: 5, Namespace: VK},
	{Name: "SubgroupScope", Value: 3, Namespace: VK},
	{Name: "WorkgroupScope", Value: 2, Namespace: VK},
}
