package usage

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/target"
)

// Sets of stages.
const (
	groupStages      op.Stages = 1<<target.Library | 1<<target.Compute | 1<<target.Mesh | 1<<target.Amplification | 1<<target.Node
	nodeStages       op.Stages = 1<<target.Library | 1<<target.Node
	reorderingStages op.Stages = 1<<target.Library | 1<<target.RayGeneration
)

// operationNeeds returns what one call needs. TypeFlags are those of its result
// and arguments.
func (a *analyzer) operationNeeds(code op.Code, args []module.Value, typeFlags feature.Flags) Needs {
	n := Needs{a.operationFlags(code, args, typeFlags), code.Info().Model, code.Info().Stages}
	switch code {
	case op.RawBufferLoad, op.RawBufferStore, op.CreateHandleForLib, op.QuadVote:
		n.Model = target.SM60 // a linker can rewrite these for any model
	case op.AnnotateHandle, op.CreateHandleFromBinding:
		if a.shader.Target.Validator != target.V(1, 6) {
			n.Model = target.SM60
		}
	case op.AtomicBinOp, op.AtomicCompareExchange:
		if typeFlags.Has(feature.Int64) {
			n.Model = target.SM66
		}
	case op.Barrier, op.BarrierByMemoryType, op.BarrierByMemoryHandle, op.BarrierByNodeRecordHandle:
		return BarrierNeeds(a.m, code, args)
	case op.Sample, op.SampleBias, op.SampleCmp, op.CalculateLOD, op.DerivCoarseX, op.DerivCoarseY, op.DerivFineX, op.DerivFineY:
		if !a.validatorAtLeast(8) {
			n.Stages &^= 1<<target.Compute | 1<<target.Mesh | 1<<target.Amplification
		}
	}
	return n
}

// The arguments of barriers.
const (
	deviceFenceOnly = 2 // the mode of a Barrier that involves no group

	sharedMemory = 2
	nodeMemory   = 4 | 8
	allMemory    = 0xF

	groupSemantics = 1 | 2
	reorderScope   = 8
)

// BarrierNeeds returns what a call of one of the four barrier operations needs.
func BarrierNeeds(m *module.Module, code op.Code, args []module.Value) Needs {
	n := Needs{Model: code.Info().Model, Stages: code.Info().Stages}
	last, fixed := m.Uint(args[len(args)-1])
	group, node, reorder := last&groupSemantics != 0, code == op.BarrierByNodeRecordHandle, last&reorderScope != 0
	switch code {
	case op.Barrier:
		group, reorder = fixed && last != deviceFenceOnly, false
	case op.BarrierByNodeRecordHandle:
		reorder = false
	case op.BarrierByMemoryType:
		// All memory means all that the stage has, and so asks for none in particular.
		memory, _ := m.Uint(args[1])
		group, node = group || memory != allMemory && memory&sharedMemory != 0, memory != allMemory && memory&nodeMemory != 0
		fences := memory&sharedMemory != 0 || memory&1 != 0 && last&6 != 0 || last&1 != 0
		if fences && !node && last < reorderScope {
			n.Model = target.SM60 // a linker can rewrite it as a Barrier
		}
	}
	n.Flags = when(group, feature.RequiresGroup)
	switch {
	case reorder:
		n.Model, n.Stages = target.SM69, n.Stages&reorderingStages
	case node:
		n.Stages &= nodeStages
	case group:
		n.Stages &= groupStages
	}
	return n
}

func (a *analyzer) operationFlags(code op.Code, args []module.Value, typeFlags feature.Flags) feature.Flags {
	switch code {
	case op.CheckAccessFullyMapped:
		return feature.TiledResources
	case op.Msad:
		return feature.MSAD
	case op.Fma:
		return when(typeFlags.Has(feature.Doubles), feature.DoubleExtensions)
	case op.InnerCoverage:
		return feature.InnerCoverage
	case op.ViewID:
		return feature.ViewID
	case op.AllocateRayQuery, op.AllocateRayQuery2, op.GeometryIndex:
		return feature.Raytracing11
	case op.AttributeAtVertex:
		return feature.Barycentrics
	case op.StartVertexLocation, op.StartInstanceLocation:
		return feature.ExtendedCommandInfo
	case op.CreateHandleFromHeap:
		if a.m.IsZero(args[2]) {
			return feature.ResourceHeap
		}
		return feature.SamplerHeap
	case op.TextureStoreSample:
		return feature.WritableMSAA | feature.AdvancedTextureOps
	case op.SampleCmpLevel, op.TextureGatherRaw:
		return feature.AdvancedTextureOps
	case op.TextureLoad:
		return offsetFlags(args[6:9])
	case op.SampleLevel, op.SampleCmpLevelZero:
		return offsetFlags(args[7:10])
	case op.Sample, op.SampleBias, op.SampleCmp, op.SampleCmpBias, op.SampleGrad, op.SampleCmpGrad:
		return offsetFlags(args[7:10]) | a.clampFlags(args[len(args)-1]) |
			when(code != op.SampleGrad && code != op.SampleCmpGrad, feature.UsesDerivatives) |
			when(code == op.SampleCmpBias || code == op.SampleCmpGrad, feature.SampleCmpGradientOrBias)
	case op.CalculateLOD, op.DerivCoarseX, op.DerivCoarseY, op.DerivFineX, op.DerivFineY:
		return feature.UsesDerivatives
	}
	return when(code.Is(op.Wave), feature.WaveOps) | when(code.Is(op.Feedback) && a.validatorAtLeast(9), feature.SamplerFeedback)
}

func offsetFlags(offsets []module.Value) feature.Flags {
	return when(slices.ContainsFunc(offsets, func(v module.Value) bool { return !v.IsConstant() }), feature.AdvancedTextureOps)
}

func (a *analyzer) clampFlags(clamp module.Value) feature.Flags {
	bits, fixed := a.m.Uint(clamp)
	absent := a.m.IsUndef(clamp) || fixed && bits&^(1<<31) == 0
	return when(!absent && a.validatorAtLeast(8), feature.TiledResources)
}

// declaredFlags adds what follows from the options and from an entry point's
// signatures, and applies the rules of older validators.
func (a *analyzer) declaredFlags(f *Function) {
	t, o := a.shader.Target, a.shader.Options
	f.Flags |= when(t.Native16, feature.NativeLowPrecision) |
		when(o.DisableOptimizations, feature.DisableOptimizations) | when(o.AllResourcesBound, feature.AllResourcesBound)
	if e := f.Entry; e != nil {
		f.Flags |= signatureFlags(e.Inputs, e.Stage == target.Geometry || e.Stage == target.Hull || e.Stage == target.Domain) |
			signatureFlags(e.Outputs, e.Stage == target.Vertex || e.Stage == target.Hull || e.Stage == target.Domain) |
			when(f.Flags.Has(feature.UsesDerivatives) && isMeshStage(e.Stage), feature.MeshDerivatives)
	}
	if a.validatorAtLeast(8) {
		return
	}
	f.Flags &^= feature.UsesDerivatives | feature.RequiresGroup | when(!isMeshStage(t.Stage), feature.MeshDerivatives)
	for _, r := range a.shader.Resources {
		f.Flags |= when(r.Class == abi.UAV, a.aliasFlag()|when(r.Kind.IsMultisampled(), feature.WritableMSAA))
	}
	for _, s := range a.shader.Subobjects {
		const allowAdditions = 4
		additions := s.Kind == abi.StateObjectConfig && s.Flags&allowAdditions != 0
		f.Flags |= when(additions || s.Kind == abi.RaytracingPipelineConfig1, feature.Raytracing11)
	}
}

func isMeshStage(stage target.Stage) bool {
	return stage == target.Mesh || stage == target.Amplification
}

// signatureFlags returns what a signature's system values need. BeforeGeometry
// is set if a stage earlier than the geometry shader writes it.
func signatureFlags(elements []*abi.Element, beforeGeometry bool) feature.Flags {
	var flags feature.Flags
	for _, e := range elements {
		switch e.System {
		case abi.SVViewportArrayIndex, abi.SVRenderTargetArrayIndex:
			flags |= when(beforeGeometry, feature.ViewportAndTargetIndex)
		case abi.SVShadingRate:
			flags |= feature.ShadingRate
		case abi.SVBarycentrics:
			flags |= feature.Barycentrics
		case abi.SVStencilRef:
			flags |= feature.StencilRef
		}
	}
	return flags
}

// finish adds what a function's stage and flags imply.
func (a *analyzer) finish(f *Function) {
	if !a.validatorAtLeast(8) {
		f.Stages &^= 1 << target.Node
	}
	if f.Entry != nil {
		f.Stages &= 1 << f.Entry.Stage
	}
	if !a.validatorAtLeast(8) {
		f.Model = max(f.Model, modelFor(f.Flags&(feature.LowPrecision|feature.NativeLowPrecision|feature.ViewID|feature.Barycentrics)))
		return
	}
	f.Model = max(f.Model, modelFor(f.Flags))
	if f.Entry != nil {
		derivatives := f.Flags.Has(feature.UsesDerivatives)
		f.Flags |= when(derivatives && isMeshStage(f.Entry.Stage), feature.MeshDerivatives)
		f.Model = max(f.Model, modelForEntry(f.Entry, derivatives))
	}
}

func modelForEntry(e *abi.Entry, derivatives bool) target.Version {
	switch {
	case e.Stage == target.Node, e.WaveSize.Max != 0:
		return target.SM68
	case e.WaveSize.Min != 0, derivatives && e.Stage.HasThreadGroup():
		return target.SM66
	case isMeshStage(e.Stage):
		return target.SM65
	case e.Stage.IsRayTracing():
		return target.SM63
	}
	return target.SM60
}

// modelFor returns the oldest shader model that has all of the flags.
func modelFor(flags feature.Flags) target.Version {
	switch {
	case flags.Has(feature.SampleCmpGradientOrBias | feature.ExtendedCommandInfo):
		return target.SM68
	case flags.Has(feature.AdvancedTextureOps | feature.WritableMSAA):
		return target.SM67
	case flags.Has(feature.Atomic64OnTyped | feature.Atomic64OnGroupShared | feature.Atomic64OnHeap | feature.ResourceHeap | feature.SamplerHeap):
		return target.SM66
	case flags.Has(feature.Raytracing11 | feature.SamplerFeedback):
		return target.SM65
	case flags.Has(feature.ShadingRate):
		return target.SM64
	case flags.Has(feature.LowPrecision) && flags.Has(feature.NativeLowPrecision):
		return target.SM62
	case flags.Has(feature.ViewID | feature.Barycentrics):
		return target.SM61
	}
	return target.SM60
}

// moduleFlags adds what follows from the resources that are declared.
func (a *analyzer) moduleFlags() {
	const fewUAVs = 8
	stage := a.shader.Target.Stage
	flags := a.Flags | when(a.Flags.Has(feature.UsesDerivatives) && isMeshStage(stage), feature.MeshDerivatives)
	var uavs uint64
	for _, r := range a.shader.Resources {
		if r.Class == abi.UAV {
			uavs += uint64(r.Binding.Count)
		}
		flags |= when(r.ROV, feature.ROVs) | when(r.Kind == abi.RawBuffer || r.Kind == abi.StructuredBuffer, feature.RawAndStructuredBuffers)
	}
	unusual := stage == target.Vertex || stage == target.Hull || stage == target.Domain || stage == target.Geometry
	if !a.validatorAtLeast(8) {
		unusual = stage != target.Compute && stage != target.Pixel
	}
	flags |= when(uavs > fewUAVs, feature.ManyUAVs) | when(uavs > 0 && unusual, feature.UAVsAtEveryStage)
	a.Flags = flags &^ (feature.UsesDerivatives | feature.RequiresGroup)
}
