package spirv

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/spirv/spv"
	"github.com/hlslc/hlslc/target"
)

// rayParameter returns the variable for a parameter of a ray tracing shader.
func (e *emitter) rayParameter(v *ir.Value) variable {
	var class id = spv.StorageIncomingRayPayloadKHR
	if e.entry.Stage == target.Callable {
		class = spv.StorageIncomingCallableDataKHR
	} else if v.Imm > 0 {
		class = spv.StorageHitAttributeKHR
	}
	return e.entryVariable(class, v.Type.Elem)
}

// lend copies what a pointer points at to a variable of the class that an instruction needs.
func (e *emitter) lend(pointer *ir.Value, class id) (own, lent place) {
	own = e.place(pointer)
	lent = place{variable: e.entryVariable(class, own.t), t: own.t}
	e.copyMemory(lent, own)
	return own, lent
}

func (e *emitter) scene(handle *ir.Value) id { return e.object(e.descriptor(handle, contents)) }

func (e *emitter) rayOperation(v *ir.Value) id {
	a, last := v.Args, len(v.Args)-1
	switch v.Op {
	case ir.OpTraceRay:
		own, lent := e.lend(a[last], spv.StorageRayPayloadKHR)
		e.body.Add(spv.OpTraceRayKHR, append(append([]id{e.scene(a[0])}, e.values(a[1:last])...), lent.id)...)
		e.copyMemory(own, lent)
	case ir.OpCallShader:
		own, lent := e.lend(a[last], spv.StorageCallableDataKHR)
		e.body.Add(spv.OpExecuteCallableKHR, e.value(a[0]), lent.id)
		e.copyMemory(own, lent)
	case ir.OpReportHit:
		e.lend(a[last], spv.StorageHitAttributeKHR)
		return e.op(spv.OpReportIntersectionKHR, e.scalar(boolean), e.values(a[:last])...)
	case ir.OpRayTCurrent:
		return e.loadBuiltIn(spv.BuiltInRayTmaxKHR, f32, 1, 0)
	case ir.OpRayValue:
		p := rayProperties[v.Imm]
		t := e.propertyType(p)
		return e.propertyPart(p, e.op(spv.OpLoad, t, e.builtIn(p.builtIn, spv.StorageInput, t, false).id), a)
	case ir.OpNewRayQuery:
		e.require(spv.CapabilityRayQueryKHR)
		if e.queries == nil {
			e.queries = map[*ir.Value]id{}
		}
		e.queries[v] = e.local(e.internType(spv.OpTypeRayQueryKHR))
		return e.undefined(e.valueType(v.Type)) // for the phis that it passes through
	default:
		return e.queryOperation(v)
	}
	return 0
}

// origin finds the one OpNewRayQuery behind a value, or returns nil.
func origin(v *ir.Value) (found *ir.Value) {
	seen := map[*ir.Value]bool{}
	for work := []*ir.Value{v}; len(work) > 0; {
		v, work = work[len(work)-1], work[:len(work)-1]
		switch {
		case seen[v] || v.IsUndef():
		case v.Op == ir.OpPhi:
			work = append(work, v.Args...)
		case v.Op != ir.OpNewRayQuery || found != nil:
			return nil
		default:
			found = v
		}
		seen[v] = true
	}
	return found
}

// skipPrimitives is the ray flags that skip all triangles or all procedural primitives.
const skipPrimitives = 0x100 | 0x200

func (e *emitter) queryOperation(v *ir.Value) id {
	source := origin(v.Args[0])
	query := e.queries[source]
	if query == 0 {
		return e.unsupported("choosing between ray queries at run time")
	}
	switch v.Op {
	case ir.OpQueryTrace:
		operands := append([]id{query, e.scene(v.Args[1])}, e.values(v.Args[2:])...)
		operands[2] = e.op(spv.OpBitwiseOr, e.scalar(u32), operands[2], e.value(source.Args[0]))
		if (source.Args[0].Imm|v.Args[2].Imm*uint64(word(v.Args[2].IsConst())))&skipPrimitives != 0 {
			e.require(spv.CapabilityRayTraversalPrimitiveCullingKHR)
		}
		e.body.Add(spv.OpRayQueryInitializeKHR, operands...)
	case ir.OpQueryProceed:
		return e.op(spv.OpRayQueryProceedKHR, e.scalar(boolean), query)
	case ir.OpQueryAbort:
		e.body.Add(spv.OpRayQueryTerminateKHR, query)
	case ir.OpQueryCommitTriangle:
		e.body.Add(spv.OpRayQueryConfirmIntersectionKHR, query)
	case ir.OpQueryCommitProcedural:
		e.body.Add(spv.OpRayQueryGenerateIntersectionKHR, query, e.value(v.Args[1]))
	default:
		property, operands := ir.RayProperty(v.Imm), []id{query}
		p := rayProperties[property]
		if property > ir.RayWorldDirection && property != ir.RayNonOpaque {
			operands = append(operands, e.uint(uint32(word(v.Op == ir.OpQueryCommitted))))
		}
		x := e.propertyPart(p, e.op(p.query, e.propertyType(p), operands...), v.Args[1:])
		if property == ir.RayNonOpaque {
			return e.op(spv.OpLogicalNot, e.scalar(boolean), x)
		}
		return x
	}
	return 0
}

// rayProperty says where a property comes from. Its value has rows and perhaps columns.
type rayProperty struct {
	builtIn    id
	query      spv.Op
	number     number
	rows, cols int
}

var rayProperties = [ir.NumRayProperties]rayProperty{
	ir.RayFlags:           {spv.BuiltInIncomingRayFlagsKHR, spv.OpRayQueryGetRayFlagsKHR, u32, 1, 1},
	ir.RayTMin:            {spv.BuiltInRayTminKHR, spv.OpRayQueryGetRayTMinKHR, f32, 1, 1},
	ir.RayWorldOrigin:     {spv.BuiltInWorldRayOriginKHR, spv.OpRayQueryGetWorldRayOriginKHR, f32, 3, 1},
	ir.RayWorldDirection:  {spv.BuiltInWorldRayDirectionKHR, spv.OpRayQueryGetWorldRayDirectionKHR, f32, 3, 1},
	ir.RayT:               {spv.BuiltInRayTmaxKHR, spv.OpRayQueryGetIntersectionTKHR, f32, 1, 1},
	ir.RayObjectOrigin:    {spv.BuiltInObjectRayOriginKHR, spv.OpRayQueryGetIntersectionObjectRayOriginKHR, f32, 3, 1},
	ir.RayObjectDirection: {spv.BuiltInObjectRayDirectionKHR, spv.OpRayQueryGetIntersectionObjectRayDirectionKHR, f32, 3, 1},
	ir.RayObjectToWorld:   {spv.BuiltInObjectToWorldKHR, spv.OpRayQueryGetIntersectionObjectToWorldKHR, f32, 3, 4},
	ir.RayWorldToObject:   {spv.BuiltInWorldToObjectKHR, spv.OpRayQueryGetIntersectionWorldToObjectKHR, f32, 3, 4},
	ir.RayInstanceIndex:   {spv.BuiltInInstanceID, spv.OpRayQueryGetIntersectionInstanceIDKHR, u32, 1, 1},
	ir.RayInstanceID:      {spv.BuiltInInstanceCustomIndexKHR, spv.OpRayQueryGetIntersectionInstanceCustomIndexKHR, u32, 1, 1},
	ir.RayGeometryIndex:   {spv.BuiltInRayGeometryIndexKHR, spv.OpRayQueryGetIntersectionGeometryIndexKHR, u32, 1, 1},
	ir.RayPrimitiveIndex:  {spv.BuiltInPrimitiveID, spv.OpRayQueryGetIntersectionPrimitiveIndexKHR, u32, 1, 1},
	ir.RayHitKind:         {spv.BuiltInHitKindKHR, 0, u32, 1, 1},
	ir.RayLaunchIndex:     {spv.BuiltInLaunchIDKHR, 0, u32, 3, 1},
	ir.RayLaunchSize:      {spv.BuiltInLaunchSizeKHR, 0, u32, 3, 1},
	ir.RayStatus:          {0, spv.OpRayQueryGetIntersectionTypeKHR, u32, 1, 1},
	ir.RayBarycentrics:    {0, spv.OpRayQueryGetIntersectionBarycentricsKHR, f32, 2, 1},
	ir.RayFrontFace:       {0, spv.OpRayQueryGetIntersectionFrontFaceKHR, boolean, 1, 1},
	ir.RayHitGroupOffset:  {0, spv.OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, u32, 1, 1},
	ir.RayNonOpaque:       {0, spv.OpRayQueryGetIntersectionCandidateAABBOpaqueKHR, boolean, 1, 1},
}

func (e *emitter) propertyType(p rayProperty) id {
	if p.cols > 1 {
		return e.internType(spv.OpTypeMatrix, e.vector(p.number, p.rows), id(p.cols))
	}
	return e.vector(p.number, p.rows)
}

// propertyPart picks the scalar at a constant row, or row and column.
func (e *emitter) propertyPart(p rayProperty, x id, at []*ir.Value) id {
	switch {
	case p.cols > 1:
		return e.op(spv.OpCompositeExtract, e.scalar(p.number), x, id(at[1].Imm), id(at[0].Imm))
	case p.rows > 1:
		return e.component(x, p.number, p.rows, int(at[0].Imm))
	}
	return x
}
