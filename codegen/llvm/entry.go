package llvm

import (
	"fmt"
	"strconv"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/target"
)

func triple(a, b, c uint32) string { return fmt.Sprintf("%d,%d,%d", a, b, c) }

func (g *module) entryAttributes(e *abi.Entry) []ll.FuncAttribute {
	attrs := []ll.FuncAttribute{enum.FuncAttrConvergent, enum.FuncAttrNoInline, enum.FuncAttrNoRecurse}
	if g.in.Shader.Options.DisableOptimizations {
		attrs = append(attrs, enum.FuncAttrOptNone)
	}
	add := func(when bool, name string, value any) {
		if when {
			attrs = append(attrs, ll.AttrPair{Key: "hlsl." + name, Value: fmt.Sprint(value)})
		}
	}
	add(e.Stage.HasThreadGroup(), "numthreads", triple(e.NumThreads[0], e.NumThreads[1], e.NumThreads[2]))
	add(true, "shader", e.Stage)
	add(e.WaveSize.Min != 0, "wavesize", triple(e.WaveSize.Min, e.WaveSize.Max, e.WaveSize.Preferred))
	add(e.EarlyDepthStencil, "earlydepthstencil", true)
	add(e.WaveOpsIncludeHelpers, "waveopsincludehelperlanes", true)
	add(e.PayloadSize != 0, "payloadsize", e.PayloadSize)
	add(e.AttributeSize != 0, "attributesize", e.AttributeSize)
	switch t, hull := e.Tessellation, e.Stage == target.Hull; e.Stage {
	case target.Hull, target.Domain:
		add(true, "domain", [...]string{"", "isoline", "tri", "quad"}[t.Domain])
		add(true, "inputcontrolpoints", t.InputControlPoints)
		add(hull, "outputcontrolpoints", t.OutputControlPoints)
		add(hull, "partitioning", [...]string{"", "integer", "pow2", "fractional_odd", "fractional_even"}[t.Partitioning])
		add(hull, "outputtopology", [...]string{"", "point", "line", "triangle_cw", "triangle_ccw"}[t.Output])
		add(hull, "maxtessfactor", t.MaxFactor)
	case target.Geometry:
		add(true, "inputvertices", e.Geometry.Input.Vertices())
		add(true, "maxvertexcount", e.Geometry.MaxVertices)
		add(true, "instance", e.Geometry.Instances)
		for i, topology := range e.Geometry.Streams {
			names := [...]string{abi.PointList: "point", abi.LineStrip: "line", abi.TriangleStrip: "triangle"}
			add(topology != abi.UndefinedTopology, "stream"+strconv.Itoa(i), names[topology])
		}
	case target.Mesh:
		add(true, "outputtopology", [...]string{"", "line", "triangle"}[e.Mesh.Topology])
		add(true, "maxvertices", e.Mesh.MaxVertices)
		add(true, "maxprimitives", e.Mesh.MaxPrimitives)
	case target.Node:
		n := e.Node
		add(true, "nodelaunch", [...]string{"", "broadcasting", "coalescing", "thread"}[n.Launch])
		add(true, "nodeid", n.ID.Name+","+strconv.Itoa(int(n.ID.Index)))
		add(n.IsProgramEntry, "nodeisprogramentry", true)
		add(n.DispatchGrid[0] != 0, "nodedispatchgrid", triple(n.DispatchGrid[0], n.DispatchGrid[1], n.DispatchGrid[2]))
		add(n.MaxDispatchGrid[0] != 0, "nodemaxdispatchgrid", triple(n.MaxDispatchGrid[0], n.MaxDispatchGrid[1], n.MaxDispatchGrid[2]))
		add(n.MaxRecursionDepth != 0, "nodemaxrecursiondepth", n.MaxRecursionDepth)
	}
	return attrs
}

// describeEntries lists each entry point's signatures, and ties a hull shader
// to its patch constant function.
func (g *module) describeEntries() {
	for i, f := range g.in.Funcs {
		if f.Linkage != ir.EntryPoint {
			continue
		}
		e, fn := f.Entry, g.funcs[i]
		if len(e.Inputs)+len(e.Outputs)+len(e.Patch) > 0 {
			g.list("dx.semantic.signatures", operand{fn, pointerIn(0)}, signatureNode(e.Inputs), signatureNode(e.Outputs), signatureNode(e.Patch))
		}
		for j, patch := range g.in.Funcs {
			if patch.Linkage == ir.PatchConstant && patch.Symbol == e.Tessellation.PatchFunction {
				fn.FuncAttrs = append(fn.FuncAttrs, ll.AttrPair{Key: "hlsl.patchconstantfunc", Value: g.funcs[j].Name()})
			}
		}
	}
}

func signatureNode(elements []*abi.Element) rootsig.Node {
	var list rootsig.Node
	for id, e := range elements {
		list = append(list, rootsig.Node{
			uint32(id), e.Name, uint32(e.Component), uint32(e.System), rootsig.Node(items(e.Indices)),
			uint32(e.Interpolation), uint32(e.Rows), uint32(e.Cols), uint32(e.Stream),
		})
	}
	return list
}

// elementOperands returns the five operands that name the element behind an OpSignaturePtr.
func elementOperands(ptr *ir.Value) []value.Value {
	signature, element := ptr.Slot()
	opcode := 4
	if signature >= ir.SigPatchConstant {
		opcode = 104
	}
	return []value.Value{i32(opcode), i32(element), i32(0), literal(types.I8, "0"), poison(types.I32)}
}

func (f *body) loadInput(ptr *ir.Value) value.Value {
	t := ptr.Type.Elem.Value()
	if f.spirv {
		return f.load(f.interfaceVariable(ptr, true), t, ir.SpaceSignature)
	}
	result := f.valueType(t)
	input := f.intrinsic("llvm.dx.load.input."+suffixOf(result), result, elementOperands(ptr)...)
	_, elements, index := f.elementOf(ptr)
	input.(value.Named).SetName(uniqueIn(f.locals, semantic(elements[index])))
	return input
}

func (f *body) storeOutput(ptr *ir.Value, x value.Value) {
	if f.spirv {
		f.store(f.interfaceVariable(ptr, false), ptr.Type.Elem.Value(), ir.SpaceSignature, x)
		return
	}
	f.intrinsic("llvm.dx.store.output."+suffixOf(x.Type()), types.Void, append(elementOperands(ptr), x)...)
}

func semantic(e *abi.Element) string { return e.Name + strconv.Itoa(int(e.Indices[0])) }

// elementOf returns the entry point, signature and element of an OpSignaturePtr.
func (f *body) elementOf(ptr *ir.Value) (entry *abi.Entry, elements []*abi.Element, index int) {
	entry = f.source.Entry
	for _, e := range f.in.Shader.Entries {
		if entry == nil && e.Stage == target.Geometry { // any of its functions may write to a stream
			entry = e
		}
	}
	signature, index := ptr.Slot()
	return entry, [...][]*abi.Element{entry.Inputs, entry.Outputs, entry.Patch, entry.Patch}[signature], index
}

// The address spaces and decorations of the SPIR-V triple.
const (
	inputSpace, outputSpace, pushConstantSpace = types.AddrSpace(7), types.AddrSpace(8), types.AddrSpace(13)
	builtIn, location                          = uint32(11), uint32(30)
)

// interfaceVariable returns the global that stands for an element under the SPIR-V triple.
func (f *body) interfaceVariable(ptr *ir.Value, input bool) operand {
	entry, elements, index := f.elementOf(ptr)
	return f.decorated(elements[index], semantic(elements[index]), ptr.Type.Elem, input, decoration(entry, elements, index, input))
}

// decorated returns the input or output for key, and declares it the first time.
func (g *module) decorated(key any, name string, t *ir.Type, input bool, decoration rootsig.Node) operand {
	address, declared := g.interfaces[key]
	if !declared {
		var variable *ll.Global
		variable, address = g.newGlobal(name, g.memoryType(t), [...]types.AddrSpace{outputSpace, inputSpace}[bit(input)], nil)
		variable.TLSModel, variable.ExternallyInitialized, variable.Immutable = enum.TLSModelGeneric, input, input
		variable.Metadata = []*metadata.Attachment{{Name: "spirv.Decorations", Node: g.node(decoration)}}
		g.interfaces[key] = address
	}
	return address
}

// decoration returns the BuiltIn or the Location of an element.
func decoration(entry *abi.Entry, elements []*abi.Element, index int, input bool) rootsig.Node {
	const fragCoord = uint32(15)
	e := elements[index]
	switch id, isBuiltIn := builtInOf(e.System); {
	case e.System == abi.SVPosition && entry.Stage == target.Pixel && input:
		return rootsig.Node{builtIn, fragCoord}
	case isBuiltIn:
		return rootsig.Node{builtIn, id}
	case e.Vulkan.HasLocation:
		return rootsig.Node{location, e.Vulkan.Location}
	case e.System == abi.SVTarget:
		return rootsig.Node{location, e.Indices[0]}
	}
	var next uint32
	for _, earlier := range elements[:index] {
		if _, isBuiltIn := builtInOf(earlier.System); !isBuiltIn {
			next += uint32(earlier.Rows)
		}
	}
	return rootsig.Node{location, next}
}

func builtInOf(system abi.SystemValue) (uint32, bool) {
	switch system {
	case abi.SVPosition:
		return 0, true
	case abi.SVClipDistance:
		return 3, true
	case abi.SVCullDistance:
		return 4, true
	case abi.SVPrimitiveID:
		return 7, true
	case abi.SVRenderTargetArrayIndex:
		return 9, true
	case abi.SVViewportArrayIndex:
		return 10, true
	case abi.SVTessFactor:
		return 11, true
	case abi.SVInsideTessFactor:
		return 12, true
	case abi.SVIsFrontFace:
		return 17, true
	case abi.SVSampleIndex:
		return 18, true
	case abi.SVCoverage:
		return 20, true
	case abi.SVDepth, abi.SVDepthLessEqual, abi.SVDepthGreaterEqual:
		return 22, true
	case abi.SVVertexID:
		return 42, true
	case abi.SVInstanceID:
		return 43, true
	case abi.SVStencilRef:
		return 5014, true
	}
	return 0, false
}
