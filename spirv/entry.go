package spirv

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

// entry is the state of the entry point being translated.
type entry struct {
	*abi.Entry
	modes     [][]id // each is a mode and its operands
	variables []id   // that the entry point must list
	listed    map[id]bool

	ports     map[*abi.Element]*port
	locations map[*abi.Element]uint32
	builtIns  map[variable]id // the key's id is the built-in
	payloads  map[payloadKey]variable
	pushed    *resourceVariable // its push constants

	// What must be known before the first use.
	perVertex     []*abi.Element // pixel inputs that are read at a vertex
	sharedPayload *ir.Global     // the groupshared variable that DispatchMesh sends
	ordered       bool           // it uses a rasterizer-ordered view
}

type payloadKey struct {
	class id
	t     *ir.Type
}

// use notes that the entry point reaches a variable.
func (e *emitter) use(v variable) variable {
	if (e.version >= spv.V14 || v.class == spv.StorageInput || v.class == spv.StorageOutput) && !e.entry.listed[v.id] {
		e.entry.listed[v.id], e.entry.variables = true, append(e.entry.variables, v.id)
	}
	return v
}

func (e *emitter) addMode(mode ...id) {
	if !slices.ContainsFunc(e.entry.modes, func(old []id) bool { return old[0] == mode[0] }) {
		e.entry.modes = append(e.entry.modes, mode)
	}
}

// entryVariable returns the entry point's one variable of a class and a type.
func (e *emitter) entryVariable(class id, t *ir.Type) variable {
	key := payloadKey{class, t.Value()}
	if e.entry.payloads[key].id == 0 {
		e.entry.payloads[key] = e.use(e.newVariable("", class, e.variableType(t)))
	}
	return e.entry.payloads[key]
}

func (e *emitter) entryPoint(f *ir.Func) {
	e.pos = f.Pos
	e.entry = &entry{Entry: f.Entry, listed: map[id]bool{}, ports: map[*abi.Element]*port{}, builtIns: map[variable]id{}, payloads: map[payloadKey]variable{}}
	if f.Entry.Stage == target.Node {
		e.unsupported("a work graph node")
		return
	}
	model, name := e.stage(), f.Entry.Name
	if e.m.Target.Stage != target.Library {
		name = cmp.Or(e.options.EntryName, name)
	}
	e.survey(f)
	e.declareOutputs()
	function := e.entryFunction(f, name)
	if e.fits(e.entry.variables) {
		e.entryPoints.AddText(spv.OpEntryPoint, name, []id{model, function}, e.entry.variables...)
	}
	for _, mode := range e.entry.modes {
		e.modes.Add(spv.OpExecutionMode, append([]id{function}, mode...)...)
	}
}

func (e *emitter) survey(f *ir.Func) {
	if stage := f.Entry.Stage; stage != target.Pixel && stage != target.Amplification {
		return
	}
	f.Body.Walk(func(v *ir.Value) {
		switch {
		case v.Op == ir.OpAttributeAtVertex && v.Args[0].Op == ir.OpLoadInput:
			_, element := v.Args[0].Slot()
			e.entry.perVertex = append(e.entry.perVertex, f.Entry.Inputs[element])
		case v.Op == ir.OpDispatchMesh && v.Args[3].Op == ir.OpGlobal:
			if g := e.m.Globals[v.Args[3].Imm]; g.Space == ir.SpaceShared && e.globals[g.Index].id == 0 {
				e.entry.sharedPayload = g
			}
		case v.Type.Kind == ir.KindHandle && v.Type.Resource.ROV:
			e.entry.ordered = f.Entry.Stage == target.Pixel
		}
	})
}

// entryFunction translates f, inside a wrapper if something must run after it returns.
func (e *emitter) entryFunction(f *ir.Func, name string) id {
	if f.Entry.Stage != target.Hull && !e.entry.ordered {
		return e.translate(f, name)
	}
	body, patch := e.translate(f, "src."+name), id(0)
	for _, other := range e.m.Funcs {
		if other.Linkage == ir.PatchConstant && other.Symbol == f.Entry.Tessellation.PatchFunction {
			patch = e.translate(other, other.Name)
		}
	}
	call := func(function id) bool { return e.op(spv.OpFunctionCall, e.internType(spv.OpTypeVoid), function) != 0 }
	return e.defineFunction(name, 0, func() {
		if e.entry.ordered {
			e.require(spv.CapabilityFragmentShaderPixelInterlockEXT)
			e.addMode(spv.ModePixelInterlockOrderedEXT)
			e.body.Add(spv.OpBeginInvocationInterlockEXT)
			call(body)
			e.body.Add(spv.OpEndInvocationInterlockEXT)
		} else if call(body); patch != 0 {
			const scopeInvocation = 4
			e.body.Add(spv.OpControlBarrier, e.uint(spv.ScopeWorkgroup), e.uint(scopeInvocation), e.uint(0))
			first := e.op(spv.OpIEqual, e.scalar(boolean), e.loadBuiltIn(spv.BuiltInInvocationID, u32, 1, 0), e.uint(0))
			e.when(first, func() bool { return call(patch) })
		}
		e.body.Add(spv.OpReturn)
	})
}

// stage declares what the entry point's stage and attributes need, and returns its model.
func (e *emitter) stage() id {
	en := e.entry
	if en.Stage.HasThreadGroup() {
		e.addMode(spv.ModeLocalSize, id(en.NumThreads[0]), id(en.NumThreads[1]), id(en.NumThreads[2]))
	}
	if e.options.MaximalReconvergence {
		e.useExtension("SPV_KHR_maximal_reconvergence", never)
		e.addMode(spv.ModeMaximallyReconvergesKHR)
	}
	if denorm := e.m.Shader.Options.Denorm; denorm != abi.DenormAny {
		flush := word(denorm == abi.DenormFlush)
		e.require(spv.CapabilityDenormPreserve + flush)
		e.addMode(spv.ModeDenormPreserve+flush, 32)
	}
	switch en.Stage {
	case target.Vertex:
		return spv.ModelVertex
	case target.Compute:
		return spv.ModelGLCompute
	case target.Pixel:
		if e.addMode(spv.ModeOriginUpperLeft); en.EarlyDepthStencil {
			e.addMode(spv.ModeEarlyFragmentTests)
		}
		return spv.ModelFragment
	case target.Geometry:
		e.geometryModes(&en.Geometry)
		return spv.ModelGeometry
	case target.Hull, target.Domain:
		e.tessellationModes(&en.Tessellation)
		return spv.ModelTessellationControl + word(en.Stage == target.Domain)
	case target.Amplification:
		e.require(spv.CapabilityMeshShadingEXT)
		return spv.ModelTaskEXT
	case target.Mesh:
		e.require(spv.CapabilityMeshShadingEXT)
		if en.Mesh.Topology == abi.UndefinedMesh {
			e.errorf("a mesh shader needs an 'outputtopology' attribute when compiling to SPIR-V")
		}
		e.addMode([...]id{abi.LineMesh: spv.ModeOutputLinesEXT, abi.TriangleMesh: spv.ModeOutputTrianglesEXT}[en.Mesh.Topology])
		e.addMode(spv.ModeOutputVertices, id(max(en.Mesh.MaxVertices, 1)))
		e.addMode(spv.ModeOutputPrimitivesEXT, id(max(en.Mesh.MaxPrimitives, 1)))
		return spv.ModelMeshEXT
	}
	e.require(spv.CapabilityRayTracingKHR)
	return spv.ModelRayGenerationKHR + id(en.Stage-target.RayGeneration) // both list them in one order
}

func (e *emitter) geometryModes(g *abi.Geometry) {
	e.require(spv.CapabilityGeometry)
	if g.Input >= abi.Patch1 {
		e.unsupported("a patch as a geometry shader's input")
		return
	}
	e.addMode([...]id{abi.UndefinedPrimitive: spv.ModeInputPoints, abi.Point: spv.ModeInputPoints,
		abi.Line: spv.ModeInputLines, abi.Triangle: spv.ModeTriangles,
		abi.LineAdjacent: spv.ModeInputLinesAdjacency, abi.TriangleAdjacent: spv.ModeInputTrianglesAdjacency}[g.Input])
	e.addMode([...]id{abi.UndefinedTopology: spv.ModeOutputPoints, abi.PointList: spv.ModeOutputPoints,
		abi.LineStrip: spv.ModeOutputLineStrip, abi.TriangleStrip: spv.ModeOutputTriangleStrip}[g.Streams[0]])
	e.addMode(spv.ModeOutputVertices, id(max(g.MaxVertices, 1)))
	e.addMode(spv.ModeInvocations, id(g.Instances))
}

func (e *emitter) tessellationModes(t *abi.Tessellation) {
	e.require(spv.CapabilityTessellation)
	e.addMode([...]id{abi.IsolineDomain: spv.ModeIsolines, abi.TriDomain: spv.ModeTriangles, abi.QuadDomain: spv.ModeQuads}[t.Domain])
	if e.entry.Stage == target.Domain {
		return
	}
	if t.Partitioning == abi.Pow2Partitioning {
		e.unsupported("'pow2' partitioning")
	}
	e.addMode([...]id{abi.IntegerPartitioning: spv.ModeSpacingEqual, abi.FractionalOdd: spv.ModeSpacingFractionalOdd,
		abi.FractionalEven: spv.ModeSpacingFractionalEven}[t.Partitioning])
	if t.Output != abi.OutputLine {
		e.addMode([...]id{abi.OutputPoint: spv.ModePointMode, abi.OutputTriangleCW: spv.ModeVertexOrderCw, abi.OutputTriangleCCW: spv.ModeVertexOrderCcw}[t.Output])
	}
	e.addMode(spv.ModeOutputVertices, id(max(t.OutputControlPoints, 1)))
}

// useDerivatives declares how a stage other than the pixel shader forms quads.
func (e *emitter) useDerivatives() {
	switch size := e.entry.NumThreads; {
	case e.entry.Stage == target.Pixel:
	case e.entry.Stage.HasThreadGroup() && size[0]%2 == 0 && size[1]%2 == 0:
		e.require(spv.CapabilityComputeDerivativeGroupQuadsKHR)
		e.addMode(spv.ModeDerivativeGroupQuadsKHR)
	case e.entry.Stage.HasThreadGroup() && size[0]%4 == 0:
		e.require(spv.CapabilityComputeDerivativeGroupLinearKHR)
		e.addMode(spv.ModeDerivativeGroupLinearKHR)
	default:
		e.errorf("derivatives need a pixel shader, or a thread group that divides into quads")
	}
}

func (e *emitter) dispatchMesh(v *ir.Value) {
	payload := e.place(v.Args[3])
	if payload.class != spv.StorageTaskPayloadWorkgroupEXT {
		e.barrier(true, spv.ScopeWorkgroup, spv.SemanticsWorkgroup)
		to := place{variable: e.entryVariable(spv.StorageTaskPayloadWorkgroupEXT, payload.t)}
		first := e.op(spv.OpIEqual, e.scalar(boolean), e.loadBuiltIn(spv.BuiltInLocalInvocationIndex, u32, 1, 0), e.uint(0))
		e.when(first, func() bool {
			e.copyMemory(to, payload)
			return true
		})
		payload = to
	}
	e.barrier(true, spv.ScopeWorkgroup, spv.SemanticsWorkgroup)
	e.body.Add(spv.OpEmitMeshTasksEXT, append(e.values(v.Args[:3]), payload.id)...)
}
