package abi

import "github.com/hlslc/hlslc/frontend/source"

// Interpolation is how a pixel shader's input varies across a primitive.
type Interpolation uint8

// The interpolation modes.
const (
	UndefinedInterpolation Interpolation = iota
	Constant
	Linear
	LinearCentroid
	LinearNoPerspective
	LinearNoPerspectiveCentroid
	LinearSample
	LinearNoPerspectiveSample
)

func (i Interpolation) String() string {
	return nameIn(i, "Undefined", "Constant", "Linear", "LinearCentroid", "LinearNoperspective",
		"LinearNoperspectiveCentroid", "LinearSample", "LinearNoperspectiveSample")
}

// IsSample reports whether i makes a pixel shader run once for each sample.
func (i Interpolation) IsSample() bool { return i == LinearSample || i == LinearNoPerspectiveSample }

// Element is a member of a signature: a scalar, a vector, or rows of one. Its
// index in the signature is the ID that loads and stores name it by. System
// values that are NotInSignature have no element.
type Element struct {
	// Name is the semantic without its index: "TEXCOORD", or the canonical
	// spelling of a system value where it acts as one.
	Name string
	Pos  source.Pos
	// System is Arbitrary where the signature point treats the name AsArbitrary.
	System SystemValue
	// Indices holds the semantic index of each row.
	Indices       []uint32
	Component     Component
	Interpolation Interpolation
	Rows, Cols    uint8
	Stream        uint8
	// Precise marks an output that must be computed exactly as written.
	Precise bool

	// StartRow and StartCol are the packed position, or -1 for an element that
	// has no register. Package dxil/signature sets them.
	StartRow int32
	StartCol int8
	// UsageMask holds the components that the shader reads (of an input) or
	// writes (of an output), and DynamicMask those that it reaches by a variable
	// row. Bit 0 is the element's first column. Package dxil/signature sets them.
	UsageMask, DynamicMask uint8

	Vulkan VulkanElement
}

// Allocated reports whether packing gave e a register.
func (e *Element) Allocated() bool { return e.StartRow >= 0 }

// VulkanElement holds the [[vk::...]] attributes of a signature element.
type VulkanElement struct {
	Location, Index       uint32
	HasLocation, HasIndex bool
	Builtin               string // as written, such as "PointSize"
	// Semantic is as written, such as "TEXCOORD" or "COLOR0". Hosts find inputs by it.
	Semantic string
}
