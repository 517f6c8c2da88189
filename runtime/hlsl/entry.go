package hlsl

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
)

// wrapper builds the function that the pipeline calls.
type wrapper struct {
	*ir.Builder
	rt *Runtime
	// position is the SV_Position that has been written, if any.
	position *ir.Value
}

func (rt *Runtime) wrapEntry(e *shader.Entry, evaluate func(*ir.Builder, *sema.Expr) *ir.Value) {
	w := rt.newWrapper(e, e.Main.Func, e.Name, ir.EntryPoint)
	w.Func.Symbol = e.Function()
	planes := make([]*ir.Value, len(e.ClipDistances))
	for i := range planes {
		planes[i] = evaluate(w.Builder, e.Main.Func.ClipPlanes[i])
	}
	w.call(&e.Main)
	for i, plane := range planes {
		position := w.position
		if position.Type != plane.Type {
			position = w.Convert(ir.OpFExt, ir.F32, position)
		}
		w.store(e.ClipDistances[i], w.Emit(ir.OpFDot, ir.F32, position, plane))
	}
	w.Return()

	if patch := e.PatchConstants; patch != nil && !rt.shareWrapper(e) {
		w = rt.newWrapper(e, patch.Func, patch.Func.Name, ir.PatchConstant)
		w.Func.Symbol = e.Tessellation.PatchFunction
		w.call(patch)
		w.Return()
	}
}

// shareWrapper reports whether an earlier hull shader of the library has the
// same patch constant function as e, and so has wrapped it.
func (rt *Runtime) shareWrapper(e *shader.Entry) bool {
	for _, other := range rt.unit.Entries {
		if other.Tessellation.PatchFunction == e.Tessellation.PatchFunction {
			return other != e
		}
	}
	return false
}

// newWrapper starts a wrapper, and initialises the statics in it.
func (rt *Runtime) newWrapper(e *shader.Entry, f *sema.Func, name string, linkage ir.Linkage) *wrapper {
	m := rt.module
	if inner := rt.funcs[f]; inner.Linkage == ir.Internal {
		inner.Symbol += ".body" // the wrapper may have the function's own symbol
	}
	fn := m.NewFunc(name, ir.Void, f.Pos)
	fn.Linkage, fn.Entry = linkage, e.Entry
	w := &wrapper{Builder: ir.NewBuilder(m, fn), rt: rt}
	for _, v := range rt.copied {
		w.Store(w.GlobalPtr(rt.statics[v]), w.Load(rt.constant(w.Builder, v)))
	}
	for _, constructor := range m.Constructors {
		w.Call(constructor)
	}
	return w
}

// call reads a function's inputs, calls it and writes its outputs.
func (w *wrapper) call(in *shader.Interface) {
	fn := w.rt.funcs[in.Func]
	fn.NoInline = false // its parameters may point into signatures
	args := make([]*ir.Value, len(in.Params))
	for i := range in.Params {
		v := in.Func.Params[i]
		w.Pos = v.Pos
		args[i] = w.pass(w.argument(&in.Params[i], v), fn.Params[i].Type)
	}
	w.Pos = in.Func.Pos
	result := w.Call(fn, args...)
	if in.Result != nil {
		w.store(in.Result, result)
	}
	for i, p := range in.Params {
		if p.Kind == shader.Value && p.Out != nil {
			w.store(p.Out, w.Load(args[i]))
		}
	}
}

// pass turns a value or a pointer into whichever a parameter of type t takes.
func (w *wrapper) pass(x *ir.Value, t *ir.Type) *ir.Value {
	switch isPointer := x.Type.Kind == ir.KindPointer; {
	case isPointer == (t.Kind == ir.KindPointer):
		return x
	case isPointer:
		return w.Load(x)
	}
	p := w.Var(x.Type)
	if !x.IsUndef() {
		w.Store(p, x)
	}
	return p
}

// argument returns the value of the parameter v, or a pointer to it if the
// function is to work on the pipeline's own memory.
func (w *wrapper) argument(p *shader.Param, v *sema.Var) *ir.Value {
	rt, t := w.rt, w.rt.Type(v.Type)
	switch p.Kind {
	case shader.InputVertices:
		return w.Load(w.vertices(p.In, t))
	case shader.MeshOutputs:
		return w.vertices(p.Out, t)
	case shader.MeshIndices:
		return w.EmitImm(ir.OpVertexArrayPtr, w.Types.Pointer(t, ir.SpaceSignature), ir.Slot(ir.SigIndices, 0))
	case shader.MeshPayload:
		return w.Load(w.Emit(ir.OpMeshPayload, w.Types.Pointer(rt.RawType(v.Type), ir.SpaceRecord)))
	case shader.Stream:
		return w.ConstI32(rt.streamNumber(p))
	case shader.RayData:
		return w.AddParam(w.Func, v.Name, w.Types.Pointer(t, ir.SpaceFunction))
	case shader.NodeInput:
		return w.EmitImm(ir.OpNodeInput, t, ir.NodeInfo(rt.NodeInfo(v.Type)), w.ConstI32(p.Index))
	case shader.NodeOutput:
		return w.EmitImm(ir.OpNodeOutput, t, ir.NodeInfo(rt.NodeInfo(v.Type)), w.ConstI32(p.Index))
	}
	if p.In == nil {
		return w.Undef(t)
	}
	return w.load(p.In)
}

func signatureOf(point abi.SigPoint) ir.Signature {
	switch point {
	case abi.VSOut, abi.HSCPOut, abi.DSOut, abi.GSOut, abi.PSOut, abi.MSOut:
		return ir.SigOutput
	case abi.PCOut, abi.DSIn:
		return ir.SigPatchConstant
	case abi.MSPOut:
		return ir.SigPrimitive
	}
	return ir.SigInput
}

// vertices returns a pointer to an array of type t, of which p describes one element.
func (w *wrapper) vertices(p *shader.Port, t *ir.Type) *ir.Value {
	vertex, base := w.rt.signatureType(p)
	pointer := w.Types.Pointer(w.Types.Array(vertex, int(t.Len)), ir.SpaceSignature)
	return w.EmitImm(ir.OpVertexArrayPtr, pointer, ir.Slot(signatureOf(p.Point), base))
}

func (w *wrapper) pointer(p *shader.Port) *ir.Value {
	t, base := w.rt.signatureType(p)
	return w.EmitImm(ir.OpSignaturePtr, w.Types.Pointer(t, ir.SpaceSignature), ir.Slot(signatureOf(p.Point), base))
}

// isSplit reports whether each part of p is read or written by itself. An array
// is not, unless it has a port for each element: its rows may be indexed.
func isSplit(p *shader.Port) bool {
	return p.Type.IsStruct() || p.Type.IsArray() && len(p.Parts) == p.Type.Len
}

func (w *wrapper) load(p *shader.Port) *ir.Value {
	t := w.rt.Type(p.Type)
	switch {
	case p.Type.Leaves() == 0:
		return w.Undef(t)
	case p.Computed:
		return w.systemValue(p, t)
	case !isSplit(p):
		return w.Load(w.pointer(p))
	}
	parts := make([]*ir.Value, len(p.Parts))
	for i, part := range p.Parts {
		parts[i] = w.load(part)
	}
	return w.Construct(t, parts...)
}

func (w *wrapper) store(p *shader.Port, x *ir.Value) {
	switch {
	case p.Type.Leaves() == 0:
	case isSplit(p):
		for i, part := range p.Parts {
			w.store(part, w.Extract(x, i))
		}
	default:
		if isPrecise(p) {
			x = w.Precise(x)
		}
		if p.Element != nil && p.Element.System == abi.SVPosition {
			w.position = x
		}
		w.Store(w.pointer(p), x)
	}
}

func isPrecise(p *shader.Port) bool {
	return p.Element != nil && p.Element.Precise || slices.ContainsFunc(p.Parts, isPrecise)
}

// systemValue computes a system value that is not read from a signature, as the type t.
func (w *wrapper) systemValue(p *shader.Port, t *ir.Type) *ir.Value {
	op, scalar := systemValueOps[p.Element.System], ir.I32
	switch op {
	case ir.OpInvalid: // SV_CullPrimitive: a primitive that has pixels was not culled
		return w.Const(t, 0)
	case ir.OpDomainLocation:
		scalar = ir.F32
	}
	if p.Axes == 0 {
		return w.Splat(t, w.convert(w.Emit(op, scalar), t.Scalar()))
	}
	parts := make([]*ir.Value, t.Parts())
	for axis := range parts {
		parts[axis] = w.Const(t.Scalar(), 0)
		if axis < p.Axes {
			parts[axis] = w.convert(w.Emit(op, scalar, w.ConstI32(axis)), t.Scalar())
		}
	}
	if t.IsScalar() {
		return parts[0]
	}
	return w.Construct(t, parts...)
}

var systemValueOps = [...]ir.Op{
	abi.SVDispatchThreadID:      ir.OpThreadID,
	abi.SVGroupID:               ir.OpGroupID,
	abi.SVGroupThreadID:         ir.OpThreadIDInGroup,
	abi.SVGroupIndex:            ir.OpFlattenedThreadIDInGroup,
	abi.SVDomainLocation:        ir.OpDomainLocation,
	abi.SVOutputControlPointID:  ir.OpOutputControlPointID,
	abi.SVPrimitiveID:           ir.OpPrimitiveID,
	abi.SVGSInstanceID:          ir.OpGSInstanceID,
	abi.SVSampleIndex:           ir.OpSampleIndex,
	abi.SVCoverage:              ir.OpCoverage,
	abi.SVInnerCoverage:         ir.OpInnerCoverage,
	abi.SVViewID:                ir.OpViewID,
	abi.SVStartVertexLocation:   ir.OpStartVertexLocation,
	abi.SVStartInstanceLocation: ir.OpStartInstanceLocation,
}

// convert changes an unsigned I32 to the scalar t, or an F32 to a float. t is no wider.
func (w *wrapper) convert(x *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case t == x.Type:
		return x
	case t == ir.Bool:
		return w.Compare(ir.OpNe, x, w.ConstI32(0))
	case t == ir.I16:
		return w.Convert(ir.OpTrunc, t, x)
	case x.Type == ir.I32:
		return w.Convert(ir.OpUToF, t, x)
	}
	return w.Convert(ir.OpFTrunc, t, x)
}
