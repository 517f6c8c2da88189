package shader

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Entry is an entry point, with the functions behind it.
type Entry struct {
	*abi.Entry
	Main Interface
	// PatchConstants is a hull shader's patch constant function, and otherwise nil.
	PatchConstants *Interface
	// ClipDistances holds a vertex shader's output for each of Main.Func.ClipPlanes.
	ClipDistances []*Port
}

// Interface says how a function's parameters and result meet the pipeline.
type Interface struct {
	Func *sema.Func
	// Params parallels those of Func.
	Params []Param
	// Result is nil if the function returns void.
	Result *Port
}

// Param says where a parameter comes from and where it goes.
type Param struct {
	Kind ParamKind
	// In and Out describe the parameter or, if it stands for several vertices or
	// primitives, one of them. Each is nil if the data does not go that way.
	In, Out *Port
	// Index numbers a Stream, a NodeInput or a NodeOutput among its like.
	Index int
}

// ParamKind is a way in which a parameter meets the pipeline.
type ParamKind uint8

// The kinds of parameter.
const (
	// Value is read from a signature before the function runs, written to one
	// afterwards, or both.
	Value ParamKind = iota
	// InputVertices is a patch, or the vertices of a geometry shader.
	InputVertices
	// Stream is an output stream of a geometry shader.
	Stream
	// MeshOutputs is an array of a mesh shader's vertices or primitives.
	MeshOutputs
	// MeshIndices is the array of a mesh shader's indices.
	MeshIndices
	// MeshPayload is what an amplification shader passed on.
	MeshPayload
	// RayData is the payload, the attributes or the argument of a ray tracing shader.
	RayData
	// NodeInput and NodeOutput are the objects of a work graph node.
	NodeInput
	NodeOutput
)

// entryBuilder holds the state of one entry point's analysis.
type entryBuilder struct {
	*Unit
	entry *Entry
	// fn is the function at hand: the main one, or the patch constant function.
	fn *sema.Func
	// taken holds the semantics that are in use.
	taken   []semanticUse
	streams int
}

// addEntry analyses f as a shader that the host knows by name.
func (u *Unit) addEntry(f *sema.Func, name string, stage target.Stage) {
	e := &Entry{Entry: &abi.Entry{Name: name, Pos: f.Pos, Stage: stage}}
	u.Entries, u.Shader.Entries = append(u.Entries, e), append(u.Shader.Entries, e.Entry)
	u.addRoot(f)

	errors := u.diags.ErrorCount()
	if u.checkStageAttributes(f, stage); u.diags.ErrorCount() > errors {
		return
	}
	b := entryBuilder{Unit: u, entry: e, fn: f}
	b.attributes()
	switch {
	case stage.IsRayTracing():
		b.rayShader()
	case stage == target.Hull:
		b.hullShader()
	case b.checkPatches(f):
		e.Main = b.function()
		b.clipPlanes()
	}
	if u.diags.ErrorCount() == errors {
		b.checkStage()
	}
}

// attributes records the properties that the function's attributes give.
func (b *entryBuilder) attributes() {
	e, attrs := b.entry, b.fn.Attrs
	b.checkVulkanAttributes(attrs)
	if a := last(attrs, "rootsignature"); a != nil && len(a.Args) > 0 {
		if e.Stage.IsRayTracing() {
			b.diags.Errorf(a.Pos, "root signature attribute not supported for raytracing entry functions")
		} else {
			b.RootSignatures = append(b.RootSignatures, RootSignature{Text: &a.Args[0], Entry: e.Entry})
		}
	}
	if e.Stage.HasThreadGroup() {
		b.threads()
	}
	switch e.Stage {
	case target.Pixel:
		e.EarlyDepthStencil = attrs.Has("earlydepthstencil")
		e.WaveOpsIncludeHelpers = attrs.Has("waveopsincludehelperlanes") && b.Program.Target.Model >= target.SM67
	case target.Geometry:
		b.geometryAttributes()
	case target.Hull:
		b.hullAttributes()
	case target.Domain:
		e.Tessellation.Domain = abi.Domain(word(last(attrs, "domain"), domains[:]))
	case target.Mesh:
		a := last(attrs, "outputtopology")
		e.Mesh.Topology = abi.MeshTopology(word(a, meshOutputs[:]))
		if e.Mesh.Topology == abi.UndefinedMesh && !b.Program.Target.SPIRV() {
			b.diags.Warnf(warnMeshTopology, a.Pos, "Direct3D runs only mesh shaders whose output topology is 'line' or 'triangle'")
		}
	case target.Node:
		e.Node = nodeProperties(b.fn)
	}
}

func (b *entryBuilder) threads() {
	e := b.entry
	e.NumThreads = [3]uint32{1, 1, 1}
	if a := threadGroup(b.fn); a != nil {
		n := triple(a)
		e.NumThreads = n
		switch meshes := e.Stage == target.Mesh || e.Stage == target.Amplification; {
		case b.Program.Target.SPIRV():
		case meshes && n[0]*n[1]*n[2] > maxMeshGroupThreads:
			b.diags.Errorf(b.fn.Pos, "a thread group of %s shaders has at most %d threads, not %d", e.Stage, maxMeshGroupThreads, n[0]*n[1]*n[2])
		case !meshes && n[2] > maxGroupDepth:
			b.diags.Errorf(b.fn.Pos, "the Z size of a thread group is at most %d, not %d", maxGroupDepth, n[2])
		}
	}
	size := triple(last(b.fn.Attrs, "wavesize"))
	if size[1] == size[0] {
		size[1], size[2] = 0, 0
	}
	e.WaveSize = abi.WaveSize{Min: size[0], Max: size[1], Preferred: size[2]}
}

// function connects the result of b.fn and then its parameters, which is the
// order of their elements.
func (b *entryBuilder) function() Interface {
	f := b.fn
	in := Interface{Func: f, Params: make([]Param, len(f.Params))}
	if !f.Result.IsVoid() {
		_, out := b.valuePoints()
		in.Result = b.connect(declaration{f.Result, f.Annotations, f.Pos}, out, 0)
	}
	for i, v := range f.Params {
		in.Params[i] = b.parameter(v)
	}
	return in
}

// valuePoints returns the signature points of plain inputs and outputs.
func (b *entryBuilder) valuePoints() (in, out abi.SigPoint) {
	in, out, _ = abi.SigPoints(b.entry.Stage)
	switch b.entry.Stage {
	case target.Hull:
		if b.inPatchConstants() {
			return abi.PCIn, abi.PCOut
		}
		return abi.HSIn, out
	case target.Domain:
		return abi.DSIn, out
	case target.Geometry:
		return abi.GSIn, abi.NoSigPoint
	case target.Mesh:
		return in, abi.NoSigPoint
	}
	return in, out
}

func (b *entryBuilder) inPatchConstants() bool { return b.entry.PatchConstants != nil }

func (b *entryBuilder) parameter(v *sema.Var) Param {
	stage, object := b.entry.Stage, v.Type.Object
	switch {
	case stage == target.Node && (object.IsNodeInput() || object.IsNodeOutput()):
		return b.nodeParameter(v)
	case stage == target.Mesh && v.Modifiers&types.MeshRole != 0:
		return b.meshParameter(v)
	case stage == target.Geometry && object.IsStream():
		return b.stream(v)
	case stage == target.Geometry && (object == types.InputPatch || v.Modifiers&types.InputPrimitive != 0):
		return b.inputPrimitive(v)
	case (stage == target.Hull || stage == target.Domain) && object.IsPatch():
		return b.patch(v)
	}
	var p Param
	in, out := b.valuePoints()
	if v.Modifiers&types.Out != 0 {
		p.Out = b.connect(declarationOf(v, v.Type), out, 0)
	}
	if v.Modifiers&types.In != 0 {
		p.In = b.connect(declarationOf(v, v.Type), in, 0)
	}
	return p
}

// clipPlanes adds a clip distance for each plane of [clipplanes].
func (b *entryBuilder) clipPlanes() {
	planes := b.fn.ClipPlanes
	if len(planes) == 0 {
		return
	}
	if !slices.ContainsFunc(b.entry.Outputs, func(e *abi.Element) bool { return e.System == abi.SVPosition }) {
		b.diags.Errorf(b.fn.Pos, "cannot use clipplanes attribute without specifying a 4-component SV_Position output")
	}
	for i, plane := range planes {
		if t := plane.Type; !t.IsVector() || t.Len != 4 || t.Scalar != types.Float {
			b.diags.Errorf(plane.Pos, "a clip plane must be a float4, not '%s'", t)
		}
		semantic := types.Semantic{Name: "SV_ClipDistance" + string(rune('0'+i)), Pos: plane.Pos}
		d := declaration{types.Float.Type(), &types.Annotations{Semantic: semantic}, plane.Pos}
		b.entry.ClipDistances = append(b.entry.ClipDistances, b.connect(d, abi.VSOut, 0))
	}
}

// checkStage applies the rules that concern a shader's signatures as a whole.
func (b *entryBuilder) checkStage() {
	switch b.entry.Stage {
	case target.Pixel:
		b.checkPixel()
	case target.Geometry:
		b.checkGeometry()
	case target.Hull, target.Domain:
		b.checkTessellation()
	case target.Mesh:
		b.checkMesh()
	}
}

func (u *Unit) sizeOf(t *types.Type) uint32 { return u.Layout.Of(t, layout.Natural).Size }

// scalars counts the components of a signature.
func scalars(elements []*abi.Element) uint32 {
	var n uint32
	for _, e := range elements {
		n += uint32(e.Rows) * uint32(e.Cols)
	}
	return n
}
