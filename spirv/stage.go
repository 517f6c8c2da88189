package spirv

import (
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// stages is a set of stages.
type stages uint32

const (
	anyStage  = ^stages(0)
	tracers   = 1<<target.RayGeneration | 1<<target.ClosestHit | 1<<target.Miss
	hitStages = 1<<target.Intersection | 1<<target.AnyHit | 1<<target.ClosestHit
	rayStages = tracers | hitStages | 1<<target.Callable
)

// stagesOf returns the stages in which Vulkan allows an operation. Those that come from a
// semantic or a stream have been checked with the entry point.
func stagesOf(v *ir.Value) stages {
	switch v.Op {
	case ir.OpDiscard, ir.OpSubpass, ir.OpEvalCentroid, ir.OpEvalSampleIndex, ir.OpEvalSnapped, ir.OpAttributeAtVertex:
		return 1 << target.Pixel
	case ir.OpSetMeshOutputCounts:
		return 1 << target.Mesh
	case ir.OpDispatchMesh:
		return 1 << target.Amplification
	case ir.OpTraceRay:
		return tracers
	case ir.OpCallShader:
		return tracers | 1<<target.Callable
	case ir.OpReportHit:
		return 1 << target.Intersection
	case ir.OpIgnoreHit, ir.OpAcceptHitAndEndSearch:
		return 1 << target.AnyHit
	case ir.OpRayTCurrent:
		return hitStages | 1<<target.Miss
	case ir.OpRayValue:
		switch property := ir.RayProperty(v.Imm); {
		case property <= ir.RayT:
			return hitStages | 1<<target.Miss
		case property == ir.RayHitKind:
			return hitStages &^ (1 << target.Intersection)
		case property < ir.RayHitKind:
			return hitStages
		}
		return rayStages
	}
	return anyStage
}

func (e *emitter) checkStage(v *ir.Value) {
	if stagesOf(v)>>e.entry.Stage&1 == 0 {
		e.wrongStage("this operation")
	}
}

func (e *emitter) wrongStage(what string) {
	e.errorf("%s cannot be used in the %s shader '%s'", what, e.entry.Stage, e.entry.Name)
}
