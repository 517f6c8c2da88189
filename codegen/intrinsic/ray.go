package intrinsic

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// getter describes a function or method that reads a property of a ray.
type getter struct {
	op       ir.Op
	property ir.RayProperty
}

var getters = [...]getter{
	builtin.DispatchRaysDimensions: {ir.OpRayValue, ir.RayLaunchSize},
	builtin.DispatchRaysIndex:      {ir.OpRayValue, ir.RayLaunchIndex},
	builtin.GeometryIndex:          {ir.OpRayValue, ir.RayGeometryIndex},
	builtin.HitKind:                {ir.OpRayValue, ir.RayHitKind},
	builtin.InstanceID:             {ir.OpRayValue, ir.RayInstanceID},
	builtin.InstanceIndex:          {ir.OpRayValue, ir.RayInstanceIndex},
	builtin.ObjectRayDirection:     {ir.OpRayValue, ir.RayObjectDirection},
	builtin.ObjectRayOrigin:        {ir.OpRayValue, ir.RayObjectOrigin},
	builtin.ObjectToWorld:          {ir.OpRayValue, ir.RayObjectToWorld},
	builtin.ObjectToWorld3x4:       {ir.OpRayValue, ir.RayObjectToWorld},
	builtin.ObjectToWorld4x3:       {ir.OpRayValue, ir.RayObjectToWorld},
	builtin.PrimitiveIndex:         {ir.OpRayValue, ir.RayPrimitiveIndex},
	builtin.RayFlags:               {ir.OpRayValue, ir.RayFlags},
	builtin.RayTMin:                {ir.OpRayValue, ir.RayTMin},
	builtin.WorldRayDirection:      {ir.OpRayValue, ir.RayWorldDirection},
	builtin.WorldRayOrigin:         {ir.OpRayValue, ir.RayWorldOrigin},
	builtin.WorldToObject:          {ir.OpRayValue, ir.RayWorldToObject},
	builtin.WorldToObject3x4:       {ir.OpRayValue, ir.RayWorldToObject},
	builtin.WorldToObject4x3:       {ir.OpRayValue, ir.RayWorldToObject},

	builtin.MethodCandidateGeometryIndex:                       {ir.OpQueryCandidate, ir.RayGeometryIndex},
	builtin.MethodCandidateInstanceContributionToHitGroupIndex: {ir.OpQueryCandidate, ir.RayHitGroupOffset},
	builtin.MethodCandidateInstanceID:                          {ir.OpQueryCandidate, ir.RayInstanceID},
	builtin.MethodCandidateInstanceIndex:                       {ir.OpQueryCandidate, ir.RayInstanceIndex},
	builtin.MethodCandidateObjectRayDirection:                  {ir.OpQueryCandidate, ir.RayObjectDirection},
	builtin.MethodCandidateObjectRayOrigin:                     {ir.OpQueryCandidate, ir.RayObjectOrigin},
	builtin.MethodCandidateObjectToWorld3x4:                    {ir.OpQueryCandidate, ir.RayObjectToWorld},
	builtin.MethodCandidateObjectToWorld4x3:                    {ir.OpQueryCandidate, ir.RayObjectToWorld},
	builtin.MethodCandidatePrimitiveIndex:                      {ir.OpQueryCandidate, ir.RayPrimitiveIndex},
	builtin.MethodCandidateProceduralPrimitiveNonOpaque:        {ir.OpQueryCandidate, ir.RayNonOpaque},
	builtin.MethodCandidateTriangleBarycentrics:                {ir.OpQueryCandidate, ir.RayBarycentrics},
	builtin.MethodCandidateTriangleFrontFace:                   {ir.OpQueryCandidate, ir.RayFrontFace},
	builtin.MethodCandidateTriangleRayT:                        {ir.OpQueryCandidate, ir.RayT},
	builtin.MethodCandidateType:                                {ir.OpQueryCandidate, ir.RayStatus},
	builtin.MethodCandidateWorldToObject3x4:                    {ir.OpQueryCandidate, ir.RayWorldToObject},
	builtin.MethodCandidateWorldToObject4x3:                    {ir.OpQueryCandidate, ir.RayWorldToObject},

	builtin.MethodCommittedGeometryIndex:                       {ir.OpQueryCommitted, ir.RayGeometryIndex},
	builtin.MethodCommittedInstanceContributionToHitGroupIndex: {ir.OpQueryCommitted, ir.RayHitGroupOffset},
	builtin.MethodCommittedInstanceID:                          {ir.OpQueryCommitted, ir.RayInstanceID},
	builtin.MethodCommittedInstanceIndex:                       {ir.OpQueryCommitted, ir.RayInstanceIndex},
	builtin.MethodCommittedObjectRayDirection:                  {ir.OpQueryCommitted, ir.RayObjectDirection},
	builtin.MethodCommittedObjectRayOrigin:                     {ir.OpQueryCommitted, ir.RayObjectOrigin},
	builtin.MethodCommittedObjectToWorld3x4:                    {ir.OpQueryCommitted, ir.RayObjectToWorld},
	builtin.MethodCommittedObjectToWorld4x3:                    {ir.OpQueryCommitted, ir.RayObjectToWorld},
	builtin.MethodCommittedPrimitiveIndex:                      {ir.OpQueryCommitted, ir.RayPrimitiveIndex},
	builtin.MethodCommittedRayT:                                {ir.OpQueryCommitted, ir.RayT},
	builtin.MethodCommittedStatus:                              {ir.OpQueryCommitted, ir.RayStatus},
	builtin.MethodCommittedTriangleBarycentrics:                {ir.OpQueryCommitted, ir.RayBarycentrics},
	builtin.MethodCommittedTriangleFrontFace:                   {ir.OpQueryCommitted, ir.RayFrontFace},
	builtin.MethodCommittedWorldToObject3x4:                    {ir.OpQueryCommitted, ir.RayWorldToObject},
	builtin.MethodCommittedWorldToObject4x3:                    {ir.OpQueryCommitted, ir.RayWorldToObject},
	builtin.MethodRayFlags:                                     {ir.OpQueryCommitted, ir.RayFlags},
	builtin.MethodRayTMin:                                      {ir.OpQueryCommitted, ir.RayTMin},
	builtin.MethodWorldRayDirection:                            {ir.OpQueryCommitted, ir.RayWorldDirection},
	builtin.MethodWorldRayOrigin:                               {ir.OpQueryCommitted, ir.RayWorldOrigin},

	builtin.MethodGetGeometryIndex:      {ir.OpHitValue, ir.RayGeometryIndex},
	builtin.MethodGetHitKind:            {ir.OpHitValue, ir.RayHitKind},
	builtin.MethodGetInstanceID:         {ir.OpHitValue, ir.RayInstanceID},
	builtin.MethodGetInstanceIndex:      {ir.OpHitValue, ir.RayInstanceIndex},
	builtin.MethodGetObjectRayDirection: {ir.OpHitValue, ir.RayObjectDirection},
	builtin.MethodGetObjectRayOrigin:    {ir.OpHitValue, ir.RayObjectOrigin},
	builtin.MethodGetObjectToWorld3x4:   {ir.OpHitValue, ir.RayObjectToWorld},
	builtin.MethodGetObjectToWorld4x3:   {ir.OpHitValue, ir.RayObjectToWorld},
	builtin.MethodGetPrimitiveIndex:     {ir.OpHitValue, ir.RayPrimitiveIndex},
	builtin.MethodGetRayFlags:           {ir.OpHitValue, ir.RayFlags},
	builtin.MethodGetRayTCurrent:        {ir.OpHitValue, ir.RayT},
	builtin.MethodGetRayTMin:            {ir.OpHitValue, ir.RayTMin},
	builtin.MethodGetShaderTableIndex:   {ir.OpHitValue, ir.RayShaderIndex},
	builtin.MethodGetWorldRayDirection:  {ir.OpHitValue, ir.RayWorldDirection},
	builtin.MethodGetWorldRayOrigin:     {ir.OpHitValue, ir.RayWorldOrigin},
	builtin.MethodGetWorldToObject3x4:   {ir.OpHitValue, ir.RayWorldToObject},
	builtin.MethodGetWorldToObject4x3:   {ir.OpHitValue, ir.RayWorldToObject},
	builtin.MethodIsHit:                 {ir.OpHitValue, ir.RayIsHit},
	builtin.MethodIsMiss:                {ir.OpHitValue, ir.RayIsMiss},
	builtin.MethodIsNop:                 {ir.OpHitValue, ir.RayIsNop},
}

// NewObject returns the value that a variable of type t starts with, if t is a
// RayQuery or a HitObject, and otherwise nil.
func (em *Emitter) NewObject(b *ir.Builder, t *types.Type) *ir.Value {
	switch t.Object {
	case types.RayQuery:
		return b.Emit(ir.OpNewRayQuery, em.rt.Type(t), b.ConstI32(t.Len), b.ConstI32(int(t.Flags)))
	case types.HitObject:
		em.usesHits = true
		return b.Emit(ir.OpHitNop, em.rt.Type(t))
	}
	return nil
}

// rayFunction generates the call if it is a function of the ray tracing stages.
func (c *call) rayFunction() *ir.Value {
	switch c.id {
	case builtin.TraceRay:
		return c.withRay(ir.OpTraceRay, len(c.args)-2)
	case builtin.ReportHit:
		return c.Emit(ir.OpReportHit, c.result, c.args[0], c.args[1], c.inMemory(c.args[2]))
	case builtin.IgnoreHit:
		c.Emit(ir.OpIgnoreHit, ir.Void)
		return c.Emit(ir.OpUnreachable, ir.Void)
	case builtin.AcceptHitAndEndSearch:
		c.Emit(ir.OpAcceptHitAndEndSearch, ir.Void)
		return c.Emit(ir.OpUnreachable, ir.Void)
	case builtin.MaybeReorderThread:
		return c.reorder()
	}
	if g := row(getters[:], c.id); g.op != ir.OpInvalid {
		return c.get(g)
	}
	return nil
}

// get reads a property one component at a time, so that unused ones cost nothing.
func (c *call) get(g getter) *ir.Value {
	t := c.result
	return c.each(t, func(i int) *ir.Value {
		operands := make([]*ir.Value, 0, 3)
		if c.object != nil {
			operands = append(operands, c.object)
		}
		switch {
		case t.Kind == ir.KindVector:
			operands = append(operands, c.ConstI32(i))
		case t.Cols == 4:
			operands = append(operands, c.ConstI32(i/4), c.ConstI32(i%4))
		case t.Cols == 3: // transposed
			operands = append(operands, c.ConstI32(i%3), c.ConstI32(i/3))
		}
		return c.EmitImm(g.op, t.Scalar(), uint64(g.property), operands...)
	})
}

// withRay emits op on the object, if any, and the arguments, with the RayDesc at
// the given place spread into its fields.
func (c *call) withRay(op ir.Op, ray int) *ir.Value {
	operands := make([]*ir.Value, 0, 12)
	if op == ir.OpQueryTrace {
		operands = append(operands, c.object)
	}
	operands = append(operands, c.args[:ray]...)
	for i := range c.args[ray].Type.Fields {
		operands = append(operands, c.Extract(c.args[ray], i))
	}
	return c.Emit(op, c.result, append(operands, c.args[ray+1:]...)...)
}

func (c *call) queryMethod() *ir.Value {
	switch c.id {
	case builtin.MethodTraceRayInline:
		flags := c.args[1]
		if flags.IsConst() && flags.Imm&builtin.ForceOMM2State != 0 && c.expr.X.Type.Flags&builtin.AllowOpacityMicromaps == 0 {
			return c.refuse("RAY_FLAG_FORCE_OMM_2_STATE requires a RayQuery with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS")
		}
		return c.withRay(ir.OpQueryTrace, len(c.args)-1)
	case builtin.MethodProceed:
		return c.Emit(ir.OpQueryProceed, ir.Bool, c.object)
	case builtin.MethodAbort:
		return c.Emit(ir.OpQueryAbort, ir.Void, c.object)
	case builtin.MethodCommitNonOpaqueTriangleHit:
		return c.Emit(ir.OpQueryCommitTriangle, ir.Void, c.object)
	case builtin.MethodCommitProceduralPrimitiveHit:
		return c.Emit(ir.OpQueryCommitProcedural, ir.Void, c.object, c.args[0])
	}
	return c.get(getters[c.id])
}

// makeHit generates the static methods of HitObject.
func (c *call) makeHit() *ir.Value {
	c.usesHits = true
	switch a := c.args; c.id {
	case builtin.MethodMakeMiss:
		return c.withRay(ir.OpHitMiss, len(a)-1)
	case builtin.MethodTraceRay:
		return c.withRay(ir.OpHitTraceRay, len(a)-2)
	case builtin.MethodInvoke:
		return c.Emit(ir.OpHitInvoke, ir.Void, a...)
	case builtin.MethodFromRayQuery:
		if len(a) > 1 {
			return c.Emit(ir.OpHitFromQueryWithAttributes, c.result, a[0], a[1], c.inMemory(a[2]))
		}
		return c.Emit(ir.OpHitFromQuery, c.result, a[0])
	}
	return c.Emit(ir.OpHitNop, c.result)
}

func (c *call) hitMethod() *ir.Value {
	switch c.id {
	case builtin.MethodGetAttributes:
		return c.Emit(ir.OpHitAttributes, ir.Void, c.object, c.args[0])
	case builtin.MethodLoadLocalRootTableConstant:
		return c.Emit(ir.OpHitRootConstant, c.result, c.object, c.args[0])
	case builtin.MethodSetShaderTableIndex:
		c.Store(c.object, c.Arith(ir.OpHitWithShaderIndex, c.Load(c.object), c.args[0]))
		return nil
	}
	return c.get(getters[c.id])
}

func (c *call) reorder() *ir.Value {
	c.usesHits = true
	rest := c.optionals(0)
	var hit *ir.Value
	if c.args[0].Type.Kind == ir.KindOpaque {
		hit = rest.next(nil)
	} else {
		hit = c.Emit(ir.OpHitNop, c.Types.Opaque(types.HitObject.String(), nil))
	}
	hint := rest.next(c.ConstI32(0))
	return c.Emit(ir.OpReorderThread, ir.Void, hit, hint, rest.next(c.ConstI32(0)))
}

// checkHitStages refuses a HitObject that the wrong stage can reach, even if
// nothing is done with it.
func (em *Emitter) checkHitStages(m *ir.Module) {
	allowed := builtin.MethodMakeNop.Function().Stages
	seen := make([]bool, len(m.Funcs))
	var visit func(f *ir.Func, stage target.Stage)
	visit = func(f *ir.Func, stage target.Stage) {
		seen[f.Index] = true
		f.Body.Walk(func(v *ir.Value) {
			switch {
			case v.Op == ir.OpCall && !seen[v.Imm]:
				visit(m.Funcs[v.Imm], stage)
			case v.Op >= ir.OpHitNop && v.Op <= ir.OpHitInvoke:
				em.diags.Errorf(v.Pos, "dx::HitObject is unavailable in a %s shader: it needs raygeneration, closesthit or miss", stage)
			}
		})
	}
	for _, f := range m.Funcs {
		if f.Linkage == ir.EntryPoint && !allowed.Has(f.Entry.Stage) {
			visit(f, f.Entry.Stage)
		}
	}
}
