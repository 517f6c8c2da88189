package abi

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/target"
)

// Entry is an entry point. Only the properties of its stage are set.
type Entry struct {
	// Name is the name that the host uses.
	Name string
	// Symbol is the function's name in the module, where it differs from Name: ray
	// tracing shaders have mangled names.
	Symbol string
	Pos    source.Pos
	Stage  target.Stage

	Inputs, Outputs []*Element
	// Patch is the third signature: a hull shader's patch constant outputs, a
	// domain shader's patch constant inputs, or a mesh shader's primitive outputs.
	Patch []*Element

	NumThreads [3]uint32 // compute, mesh, amplification, node
	WaveSize   WaveSize  // compute, node
	// PayloadSize is the size in bytes of a mesh, amplification or ray payload,
	// or of a callable shader's parameter.
	PayloadSize   uint32
	AttributeSize uint32 // any hit, closest hit

	EarlyDepthStencil     bool // pixel
	WaveOpsIncludeHelpers bool // [WaveOpsIncludeHelperLanes]

	Geometry     Geometry
	Tessellation Tessellation // hull, domain
	Mesh         Mesh
	Node         *Node

	// RootSignature is the binary form of the entry's root signature, if any.
	RootSignature []byte
}

// Function returns the name of the entry's function in the module.
func (e *Entry) Function() string {
	if e.Symbol != "" {
		return e.Symbol
	}
	return e.Name
}

// WaveSize is the argument of [WaveSize]. A single size is Min alone, and Min is
// zero without the attribute.
type WaveSize struct{ Min, Max, Preferred uint32 }

// Largest returns the greatest size that w allows, or zero without the attribute.
func (w WaveSize) Largest() uint32 { return max(w.Min, w.Max) }

// Geometry holds the properties of a geometry shader.
type Geometry struct {
	Input       Primitive
	MaxVertices uint32
	Instances   uint32 // at least 1
	// Streams holds the topology of each output stream that is declared.
	Streams [4]Topology
}

// Output returns the topology that the declared streams share, and their set.
func (g *Geometry) Output() (topology Topology, streams uint32) {
	for i, t := range g.Streams {
		if t != UndefinedTopology {
			topology, streams = t, streams|1<<i
		}
	}
	return topology, streams
}

// Primitive is what a geometry shader takes in.
type Primitive uint8

// The input primitives. A patch of n control points is Patch1 + n - 1.
const (
	UndefinedPrimitive Primitive = 0
	Point              Primitive = 1
	Line               Primitive = 2
	Triangle           Primitive = 3
	LineAdjacent       Primitive = 6
	TriangleAdjacent   Primitive = 7
	Patch1             Primitive = 8
)

// Vertices returns the number of vertices in the primitive.
func (p Primitive) Vertices() int {
	switch {
	case p >= Patch1:
		return int(p-Patch1) + 1
	case p == LineAdjacent:
		return 4
	case p == TriangleAdjacent:
		return 6
	}
	return int(p)
}

// Topology is what a geometry shader's stream puts out.
type Topology uint8

// The output topologies.
const (
	UndefinedTopology Topology = 0
	PointList         Topology = 1
	LineStrip         Topology = 3
	TriangleStrip     Topology = 5
)

// Tessellation holds the properties of a hull shader. A domain shader has only
// Domain and InputControlPoints.
type Tessellation struct {
	Domain              Domain
	Partitioning        Partitioning
	Output              TessellatorOutput
	InputControlPoints  uint32
	OutputControlPoints uint32
	MaxFactor           float32 // 64 unless declared
	// PatchFunction is the patch constant function's name in the module.
	PatchFunction string
}

// Domain is the shape of a patch.
type Domain uint8

// The tessellator's domains.
const (
	UndefinedDomain Domain = iota
	IsolineDomain
	TriDomain
	QuadDomain
)

// Partitioning is how the tessellator divides an edge.
type Partitioning uint8

// The partitionings.
const (
	UndefinedPartitioning Partitioning = iota
	IntegerPartitioning
	Pow2Partitioning
	FractionalOdd
	FractionalEven
)

// TessellatorOutput is the primitive that the tessellator makes.
type TessellatorOutput uint8

// The tessellator's output primitives.
const (
	UndefinedOutput TessellatorOutput = iota
	OutputPoint
	OutputLine
	OutputTriangleCW
	OutputTriangleCCW
)

// Mesh holds the properties of a mesh shader.
type Mesh struct {
	MaxVertices, MaxPrimitives uint32
	Topology                   MeshTopology
}

// MeshTopology is the primitive that a mesh shader puts out.
type MeshTopology uint8

// The mesh topologies.
const (
	UndefinedMesh MeshTopology = iota
	LineMesh
	TriangleMesh
)

// Launch is how a work graph starts the threads of a node.
type Launch uint8

// The launch types.
const (
	InvalidLaunch Launch = iota
	Broadcasting
	Coalescing
	ThreadLaunch
)

// NodeID names a node of a work graph.
type NodeID struct {
	Name  string
	Index uint32
}

// Node holds the properties of a work graph node.
type Node struct {
	Launch                        Launch
	IsProgramEntry                bool
	ID                            NodeID // the function's name unless declared
	ShareInputOf                  NodeID
	LocalRootArgumentsTableIndex  int32 // -1 unless declared
	DispatchGrid, MaxDispatchGrid [3]uint32
	MaxRecursionDepth             uint32
	Inputs, Outputs               []NodeIO
}

// NodeFlags says what kind of object a node's input or output is.
type NodeFlags uint32

// The flags. The three record granularities are values of two bits.
const (
	NodeInput               NodeFlags = 0x1
	NodeOutput              NodeFlags = 0x2
	NodeReadWrite           NodeFlags = 0x4
	NodeEmptyRecord         NodeFlags = 0x8
	NodeArray               NodeFlags = 0x10
	NodeThreadRecord        NodeFlags = 0x20
	NodeGroupRecord         NodeFlags = 0x40
	NodeDispatchRecord      NodeFlags = 0x60
	NodeTrackRWInputSharing NodeFlags = 0x100
	NodeGloballyCoherent    NodeFlags = 0x200
)

// NodeIO is an input or output of a node.
type NodeIO struct {
	Flags      NodeFlags
	Record     NodeRecord
	MaxRecords uint32

	// The rest applies to outputs.
	ID                   NodeID
	MaxRecordsSharedWith int32  // the index of another output, or -1
	ArraySize            uint32 // Unbounded for [UnboundedSparseNodes]
	AllowSparseNodes     bool
}

// NodeRecord describes the struct that passes between nodes.
type NodeRecord struct {
	Size, Align uint32
	// GridOffset, GridComponent and GridCount describe the SV_DispatchGrid field.
	// GridCount is zero if there is none.
	GridOffset    uint32
	GridComponent Component
	GridCount     uint32
}
