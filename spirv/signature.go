package spirv

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

// port is the variable for an element of a signature. From the outside in, it may be an
// array of vertices, an array of rows and a vector.
type port struct {
	variable
	builtInShape
	element  *abi.Element
	vertices uint32
}

// signature returns a signature's elements, their storage class, and the number of
// vertices or primitives that each has, or zero.
func (e *emitter) signature(sig ir.Signature) (elements []*abi.Element, class id, vertices uint32) {
	en := e.entry
	switch stage := en.Stage; {
	case sig == ir.SigInput && stage == target.Geometry:
		return en.Inputs, spv.StorageInput, uint32(en.Geometry.Input.Vertices())
	case sig == ir.SigInput:
		return en.Inputs, spv.StorageInput, en.Tessellation.InputControlPoints
	case sig == ir.SigOutput && stage == target.Hull:
		return en.Outputs, spv.StorageOutput, max(en.Tessellation.OutputControlPoints, 1)
	case sig == ir.SigOutput:
		return en.Outputs, spv.StorageOutput, en.Mesh.MaxVertices
	case stage == target.Domain:
		return en.Patch, spv.StorageInput, 0
	}
	return en.Patch, spv.StorageOutput, en.Mesh.MaxPrimitives
}

func semantic(el *abi.Element) string {
	return cmp.Or(el.Vulkan.Semantic, el.Name)
}

// assignLocations numbers the inputs or the outputs that are not built in.
func (e *emitter) assignLocations(class id) {
	var located []*abi.Element
	for _, sig := range [...]ir.Signature{ir.SigInput, ir.SigOutput, ir.SigPatchConstant} {
		elements, own, _ := e.signature(sig)
		for _, el := range elements {
			if e.pos = el.Pos; own == class {
				if _, builtIn := e.builtInFor(el, elements, class); !builtIn {
					located = append(located, el)
				}
			}
		}
	}
	// Hull and domain shaders declare control points and patch constants in any order.
	stage := e.entry.Stage
	if e.options.SortLocations || stage == target.Hull && class == spv.StorageOutput || stage == target.Domain && class == spv.StorageInput {
		slices.SortStableFunc(located, func(a, b *abi.Element) int { return cmp.Compare(semantic(a), semantic(b)) })
	}
	explicit := slices.ContainsFunc(located, func(el *abi.Element) bool { return el.Vulkan.HasLocation })
	var next uint32
	owners := map[[2]uint32]*abi.Element{} // by location and blend index
	for _, el := range located {
		switch e.pos = el.Pos; {
		case el.Vulkan.HasLocation:
			next = el.Vulkan.Location
		case el.System == abi.SVTarget:
			next = el.Indices[0]
		case explicit:
			e.errorf("'%s' needs a 'vk::location', as others beside it have one", semantic(el))
		}
		if el.Vulkan.HasIndex && (el.System != abi.SVTarget || el.Vulkan.Index > 1 || next != 0) {
			e.errorf("'vk::index' is 0 or 1, on a pixel shader's output at location 0")
		}
		e.entry.locations[el] = next
		for range uint32(el.Rows) << word(el.Component.Bits() == 64 && el.Cols > 2) {
			place := [2]uint32{next, el.Vulkan.Index}
			if other := owners[place]; other != nil {
				e.errorf("'%s' and '%s' both take location %d", semantic(other), semantic(el), next)
			}
			owners[place] = el
			next++
		}
	}
}

// declareOutputs declares every output, since the next stage may read any. An input is
// declared when it is first read.
func (e *emitter) declareOutputs() {
	e.entry.locations = map[*abi.Element]uint32{}
	e.assignLocations(spv.StorageInput)
	e.assignLocations(spv.StorageOutput)
	for _, sig := range [...]ir.Signature{ir.SigInput, ir.SigOutput, ir.SigPatchConstant} {
		if elements, class, _ := e.signature(sig); class == spv.StorageOutput || e.options.KeepInputs {
			for i, el := range elements {
				e.pos = el.Pos
				e.port(sig, i)
			}
		}
	}
	e.pos = e.entry.Pos
}

func (e *emitter) port(sig ir.Signature, index int) *port {
	elements, class, vertices := e.signature(sig)
	el := elements[index]
	if p := e.entry.ports[el]; p != nil {
		return p
	}
	p := &port{element: el, vertices: vertices}
	e.entry.ports[el] = p
	atVertex := slices.Contains(e.entry.perVertex, el)
	if atVertex {
		p.vertices = 3
	}
	var builtIn bool
	if p.builtInShape, builtIn = e.builtInFor(el, elements, class); !builtIn {
		p.builtInShape = builtInShape{number: e.componentNumber(el.Component), cols: int(el.Cols)}
	} else if class == spv.StorageInput && (el.Vulkan.Builtin != "" && p.which != spv.BuiltInPointSize || el.System == abi.SVPrimitiveID) {
		p.vertices = 0
	}
	if builtIn && !p.holds(el) {
		e.pos = el.Pos
		e.errorf("'%s' has a type that does not fit Vulkan's built-in variable", el.Name)
	}
	t := e.vector(p.number, p.cols)
	if length := cmp.Or(p.length, uint32(el.Rows)); p.length > 0 || length > 1 {
		t = e.arrayType(t, length, 0)
	}
	if p.vertices > 0 {
		t = e.arrayType(t, p.vertices, 0)
	}
	if builtIn {
		shared := e.entry.builtIns[variable{p.which, class}] != 0 // by clip or cull distances
		if p.variable = e.builtIn(p.which, class, t, !p.number.float && p.number != boolean); shared {
			return p
		}
	} else {
		p.variable = e.use(e.newVariable([...]string{"in.var.", "out.var."}[word(class == spv.StorageOutput)]+semantic(el), class, t))
		e.locate(p, atVertex)
	}
	e.decoratePort(p, sig, builtIn)
	return p
}

// locate decorates a port that is not built in.
func (e *emitter) locate(p *port, atVertex bool) {
	el := p.element
	e.decorate(p.id, spv.DecorationLocation, id(e.entry.locations[el]))
	if el.Vulkan.HasIndex {
		e.decorate(p.id, spv.DecorationIndex, id(el.Vulkan.Index))
	}
	e.allow16(p.number.bits == 16, p.class)
	if el.Component.Bits() < int(p.number.bits) {
		e.decorate(p.id, spv.DecorationRelaxedPrecision)
	}
	switch {
	case e.entry.Stage != target.Pixel || p.class != spv.StorageInput:
	case atVertex:
		e.require(spv.CapabilityFragmentBarycentricKHR)
		e.decorate(p.id, spv.DecorationPerVertexKHR)
	case el.Interpolation == abi.Constant || !p.number.float || p.number.bits == 64:
		e.decorate(p.id, spv.DecorationFlat)
	case isNoPerspective(el.Interpolation):
		e.decorate(p.id, spv.DecorationNoPerspective)
	}
}

// decoratePort adds what built-ins may have too.
func (e *emitter) decoratePort(p *port, sig ir.Signature, builtIn bool) {
	el := p.element
	switch stage := e.entry.Stage; {
	case sig > ir.SigOutput && stage == target.Mesh:
		e.decorate(p.id, spv.DecorationPerPrimitiveEXT)
	case sig > ir.SigOutput:
		e.decorate(p.id, spv.DecorationPatch)
	case stage == target.Geometry && sig == ir.SigOutput && e.usesStreams():
		e.decorate(p.id, spv.DecorationStream, id(el.Stream))
	case el.System == abi.SVDepthLessEqual:
		e.addMode(spv.ModeDepthLess)
	case el.System == abi.SVDepthGreaterEqual:
		e.addMode(spv.ModeDepthGreater)
	case stage != target.Pixel || sig != ir.SigInput || !p.number.float:
	case el.Interpolation.IsSample():
		e.require(spv.CapabilitySampleRateShading)
		e.decorate(p.id, spv.DecorationSample)
	case el.Interpolation == abi.LinearCentroid || el.Interpolation == abi.LinearNoPerspectiveCentroid:
		e.decorate(p.id, spv.DecorationCentroid)
	}
	if builtIn && p.which == spv.BuiltInPosition && el.Precise && p.class == spv.StorageOutput {
		e.decorate(p.id, spv.DecorationInvariant)
	}
	if e.options.Reflect {
		e.annotate(p.id, spv.DecorationUserSemantic, semantic(el))
	}
}

// usesStreams reports whether a geometry shader has more than one stream, and if so declares that.
func (e *emitter) usesStreams() bool {
	several := e.entry.Geometry.Streams[1] != abi.UndefinedTopology
	if several {
		e.require(spv.CapabilityGeometryStreams)
	}
	return several
}

// portAddress returns the scalar that an OpLoadInput or OpStoreOutput names. vertex stands
// in for that operand.
func (e *emitter) portAddress(v, vertex *ir.Value) (*port, id) {
	p, row, column := e.port(v.Slot()), v.Args[0], uint32(v.Args[1].Imm)
	at := place{variable: p.variable}
	switch {
	case p.vertices == 0:
	case !vertex.IsUndef():
		at.steps = []id{e.value(vertex)}
	case e.entry.Stage == target.Hull:
		at.steps = []id{e.loadBuiltIn(spv.BuiltInInvocationID, u32, 1, 0)}
	default:
		at.steps = []id{e.uint(0)}
	}
	cols := uint32(p.element.Cols)
	switch {
	case p.length > 0 && row.IsConst():
		at.steps = append(at.steps, e.uint(p.offset+uint32(row.Imm)*cols+column))
	case p.length > 0:
		at.steps = append(at.steps, e.advance(e.op(spv.OpIMul, e.scalar(u32), e.value(row), e.uint(cols)), int(p.offset+column)))
	case p.element.Rows > 1:
		at.steps = append(at.steps, e.value(row))
	}
	if p.cols > 1 {
		at.steps = append(at.steps, e.uint(column))
	}
	return p, e.chain(at, e.scalar(p.number))
}

func (e *emitter) loadInput(v *ir.Value) id { return e.loadPort(v, v.Args[2]) }

func (e *emitter) loadPort(v, vertex *ir.Value) id {
	p, address := e.portAddress(v, vertex)
	t := e.scalar(p.number)
	x := e.op(spv.OpLoad, t, address)
	switch system := p.element.System; {
	case p.which == spv.BuiltInFragCoord && v.Args[1].Imm == 3 && e.options.InvertW:
		x = e.op(spv.OpFDiv, t, e.float(f32, 1), x)
	case system == abi.SVInstanceID && e.options.RelativeInstance:
		x = e.op(spv.OpISub, t, x, e.loadBuiltIn(spv.BuiltInBaseInstance, u32, 1, 0))
	case system == abi.SVVertexID && e.options.RelativeVertex:
		x = e.op(spv.OpISub, t, x, e.loadBuiltIn(spv.BuiltInBaseVertex, u32, 1, 0))
	}
	return e.fromStored(x, p.number, v.Type)
}

func (e *emitter) storeOutput(v *ir.Value) {
	value := v.Args[3]
	if sig, _ := v.Slot(); sig == ir.SigIndices {
		e.storeIndices(v.Args[2], value)
		return
	}
	p, address := e.portAddress(v, v.Args[2])
	x := e.valueAs(value, p.number)
	if e.options.InvertY && p.element.System == abi.SVPosition && v.Args[1].Imm == 1 && e.entry.Stage != target.Hull {
		x = e.op(spv.OpFNegate, e.scalar(p.number), x)
	}
	e.body.Add(spv.OpStore, address, x)
}

func (e *emitter) storeIndices(primitive, indices *ir.Value) {
	t := e.vector(u32, components(indices.Type))
	which := spv.BuiltInPrimitiveLineIndicesEXT + word(e.entry.Mesh.Topology == abi.TriangleMesh)
	array := e.builtIn(which, spv.StorageOutput, e.arrayType(t, e.entry.Mesh.MaxPrimitives, 0), true)
	e.body.Add(spv.OpStore, e.chain(place{variable: array, steps: []id{e.value(primitive)}}, t), e.valueAs(indices, u32))
}

// interpolate translates the operations that read an input somewhere else in the primitive.
func (e *emitter) interpolate(v *ir.Value) id {
	input := v.Args[0]
	if input.Op != ir.OpLoadInput {
		return e.errorf("the argument must be an input of the shader")
	}
	if v.Op == ir.OpAttributeAtVertex {
		return e.loadPort(input, v.Args[1])
	}
	e.require(spv.CapabilityInterpolationFunction)
	p, address := e.portAddress(input, input.Args[2])
	if p.number != f32 {
		return e.unsupported("interpolating an input that is not a 32-bit float")
	}
	instruction, operands := id(spv.GLSLInterpolateAtCentroid), []id{address}
	switch v.Op {
	case ir.OpEvalSampleIndex:
		instruction, operands = spv.GLSLInterpolateAtSample, append(operands, e.value(v.Args[1]))
	case ir.OpEvalSnapped:
		var offset [2]id
		for i, sixteenths := range v.Args[1:3] {
			low := e.op(spv.OpBitFieldSExtract, e.scalar(u32), e.value(sixteenths), e.uint(0), e.uint(4))
			offset[i] = e.op(spv.OpFMul, e.scalar(f32), e.op(spv.OpConvertSToF, e.scalar(f32), low), e.float(f32, 1.0/16))
		}
		instruction, operands = spv.GLSLInterpolateAtOffset, append(operands, e.construct(f32, offset[:]...))
	}
	return e.fromStored(e.extended(instruction, e.scalar(f32), operands...), f32, v.Type)
}
