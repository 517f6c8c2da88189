package shader

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// The limits that Direct3D sets on mesh shaders.
const (
	maxMeshOutputs      = 256 // vertices, or primitives
	maxMeshPayloadBytes = 16 << 10
	maxMeshOutputBytes  = 32 << 10
	maxMeshTotalBytes   = 47 << 10 // outputs and payload
)

func (b *entryBuilder) meshParameter(v *sema.Var) Param {
	mesh, role := &b.entry.Mesh, v.Modifiers&types.MeshRole
	name, limit := "primitives", &mesh.MaxPrimitives
	switch role {
	case types.Indices:
		name = "indices"
	case types.Vertices:
		name, limit = "vertices", &mesh.MaxVertices
	case types.Payload:
		name = "payload"
	}
	for _, earlier := range b.fn.Params[:v.ID] {
		if earlier.Modifiers&role != 0 {
			b.diags.Errorf(v.Pos, "multiple %s parameters not allowed", name).Notef(earlier.Pos, "the first is here")
			return Param{}
		}
	}
	t := v.Type
	switch {
	case role == types.Payload && (v.Modifiers&types.Out != 0 || t.HasObject()):
		b.diags.Errorf(v.Pos, "a mesh shader's payload must be an input that holds only numbers")
	case role == types.Payload:
		b.entry.PayloadSize = b.sizeOf(t)
		return Param{Kind: MeshPayload}
	case v.Modifiers&types.Out == 0:
		b.diags.Errorf(v.Pos, "%s must be an out parameter", name)
	case !t.IsArray() || t.Len == types.Unsized:
		b.diags.Errorf(v.Pos, "%s output is not a constant-length array", name)
	case t.Len > maxMeshOutputs:
		b.diags.Errorf(v.Pos, "a mesh shader puts out at most %d %s, not %d", maxMeshOutputs, name, t.Len)
	case *limit != 0 && *limit != uint32(t.Len):
		b.diags.Errorf(v.Pos, "the arrays of indices and of primitives must be equally long, not %d and %d", *limit, t.Len)
	default:
		*limit = uint32(t.Len)
		return b.meshOutput(v, role)
	}
	return Param{}
}

func (b *entryBuilder) meshOutput(v *sema.Var, role types.Modifiers) Param {
	t := v.Type.Elem
	switch role {
	case types.Vertices:
		return Param{Kind: MeshOutputs, Out: b.connect(declarationOf(v, t), abi.MSOut, 0)}
	case types.Primitives:
		return Param{Kind: MeshOutputs, Out: b.connect(declarationOf(v, t), abi.MSPOut, 0)}
	}
	topology := b.entry.Mesh.Topology
	switch corners := int(topology) + 1; {
	case topology == abi.UndefinedMesh:
		if t.Scalar != types.Uint || t.IsMatrix() {
			b.diags.Errorf(v.Pos, "indices must be of type uint, not '%s'", t)
		}
	case !t.IsVector() || t.Scalar != types.Uint || t.Len != corners:
		b.diags.Errorf(v.Pos, "the indices of a %s must be a uint%d, not '%s'", meshOutputs[topology], corners, t)
	}
	return Param{Kind: MeshIndices}
}

func (b *entryBuilder) checkMesh() {
	e := b.entry
	// Outputs are allocated in runs of 32, at four bytes a component.
	runs := func(n uint32) uint32 { return (n + 31) &^ 31 }
	size := 4 * (scalars(e.Outputs)*runs(e.Mesh.MaxVertices) + scalars(e.Patch)*runs(e.Mesh.MaxPrimitives))
	switch {
	case e.PayloadSize > maxMeshPayloadBytes:
		b.diags.Errorf(e.Pos, "a mesh shader's payload takes at most %d bytes, not %d", maxMeshPayloadBytes, e.PayloadSize)
	case size > maxMeshOutputBytes:
		b.diags.Errorf(e.Pos, "a mesh shader's outputs take at most %d bytes, not %d", maxMeshOutputBytes, size)
	case size+e.PayloadSize > maxMeshTotalBytes:
		b.diags.Errorf(e.Pos, "a mesh shader's outputs and payload take at most %d bytes, not %d", maxMeshTotalBytes, size+e.PayloadSize)
	}
}
