package shader

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/types"
)

// The limits that Direct3D sets on geometry shaders.
const (
	maxGeometryScalars   = 1024
	maxGeometryInstances = 32
)

func (b *entryBuilder) geometryAttributes() {
	g := &b.entry.Geometry
	g.MaxVertices, g.Instances = number(last(b.fn.Attrs, "maxvertexcount"), 0), 1
	if a := last(b.fn.Attrs, "instance"); a != nil {
		g.Instances = number(a, 0)
	}
}

func (b *entryBuilder) inputPrimitive(v *sema.Var) Param {
	primitive := abi.Patch1 + abi.Primitive(v.Type.Len-1)
	switch m := v.Modifiers; {
	case m&types.Point != 0:
		primitive = abi.Point
	case m&types.Line != 0:
		primitive = abi.Line
	case m&types.Triangle != 0:
		primitive = abi.Triangle
	case m&types.LineAdj != 0:
		primitive = abi.LineAdjacent
	case m&types.TriangleAdj != 0:
		primitive = abi.TriangleAdjacent
	}
	switch g := &b.entry.Geometry; {
	case g.Input != abi.UndefinedPrimitive && g.Input != primitive:
		b.diags.Errorf(v.Pos, "input parameter conflicts with geometry specifier of previous input parameters")
	case primitive < abi.Patch1 && (!v.Type.IsArray() || v.Type.Len != primitive.Vertices()):
		b.diags.Errorf(v.Pos, "this primitive must be an array of %d vertices, not '%s'", primitive.Vertices(), v.Type)
	default:
		g.Input = primitive
		return Param{Kind: InputVertices, In: b.connect(declarationOf(v, v.Type.Elem), abi.GSVIn, 0)}
	}
	return Param{}
}

func (b *entryBuilder) stream(v *sema.Var) Param {
	streams, index := &b.entry.Geometry.Streams, b.streams
	topology := abi.TriangleStrip
	switch v.Type.Object {
	case types.PointStream:
		topology = abi.PointList
	case types.LineStream:
		topology = abi.LineStrip
	}
	switch {
	case v.Modifiers&(types.In|types.Out) != types.In|types.Out:
		b.diags.Errorf(v.Pos, "stream-output object must be an inout parameter")
	case index == len(streams):
		b.diags.Errorf(v.Pos, "a geometry shader has at most %d output streams", len(streams))
	case index > 0 && (topology != abi.PointList || streams[0] != abi.PointList):
		b.diags.Errorf(b.fn.Pos, "when multiple GS output streams are used they must be pointlists")
	default:
		streams[index] = topology
		b.streams++
		return Param{Kind: Stream, Index: index, Out: b.connect(declarationOf(v, v.Type.Elem), abi.GSOut, index)}
	}
	return Param{}
}

func (b *entryBuilder) checkGeometry() {
	e := b.entry
	g := &e.Geometry
	if b.streams == 0 {
		b.diags.Errorf(e.Pos, "a geometry shader must have an output stream")
	}
	if g.Instances < 1 || g.Instances > maxGeometryInstances {
		b.diags.Errorf(e.Pos, "a geometry shader has from 1 to %d instances, not %d", maxGeometryInstances, g.Instances)
	}
	if each := scalars(e.Outputs); uint64(g.MaxVertices)*uint64(max(each, 1)) > maxGeometryScalars {
		b.diags.Errorf(e.Pos, "%d vertices of %d scalars are more than the %d scalars that a geometry shader may put out",
			g.MaxVertices, each, maxGeometryScalars)
	}
}
