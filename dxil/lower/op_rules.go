package lower

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// The flags of HLSL's Barrier, which DXIL takes as they are.
const (
	sharedMemory = 0x2
	allMemory    = 0xF

	groupSync    = 0x1
	groupScope   = 0x2
	deviceScope  = 0x4
	reorderScope = 0x8
)

// checkOperands reports the operands that the validator would refuse. The code is
// optimised, so one that folds to a constant counts as a constant. Stages and
// shader models are package validate's concern.
func (f *funcLowerer) checkOperands(v *ir.Value) {
	switch v.Op {
	case ir.OpBarrierByType, ir.OpBarrierByHandle, ir.OpBarrierByRecord:
		f.checkBarrier(v)
	case ir.OpCalculateLOD:
		if v.Args[1].Type.Resource.Comparison && f.target.Model < target.SM68 {
			f.errorf("CalculateLevelOfDetail with a SamplerComparisonState needs Shader Model 6.8 or later")
		}
	case ir.OpNewRayQuery:
		const forceTwoStates, allowMicromaps = 0x400, 0x1
		if v.Args[0].Imm&forceTwoStates != 0 && v.Args[1].Imm&allowMicromaps == 0 {
			f.errorf("RAY_FLAG_FORCE_OMM_2_STATE requires RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS")
		}
	case ir.OpDispatchMesh:
		f.measurePayload(v.Args[3])
	case ir.OpHitRootConstant:
		if offset := v.Args[1]; offset.IsConst() && offset.Imm%4 != 0 {
			f.errorf("the offset of a local root constant must be a multiple of 4; it is %d", offset.Imm)
		}
	}
}

// checkAttribute reports whether v evaluates an input that it can.
func (f *funcLowerer) checkAttribute(v *ir.Value) bool {
	input := v.Args[0]
	if input.Op != ir.OpLoadInput {
		f.errorf("attribute evaluation can only be done on values taken directly from inputs")
		return false
	}
	if f.stage() != target.Pixel {
		return true // package validate refuses it
	}
	_, index := input.Slot()
	e := f.fn.Entry.Inputs[index]
	flat := e.Interpolation == abi.Constant || e.Interpolation == abi.UndefinedInterpolation
	switch atVertex := v.Op == ir.OpAttributeAtVertex; {
	case !atVertex && (flat || e.System == abi.SVPosition):
		f.errorf("%s cannot be evaluated: only an interpolated input other than SV_Position can", e.Name)
	case atVertex && !flat:
		f.errorf("attribute %s must be nointerpolation to be used with GetAttributeAtVertex", e.Name)
	case atVertex && v.Args[1].IsConst() && v.Args[1].Imm > 2:
		f.errorf("the vertex of GetAttributeAtVertex must be 0, 1 or 2")
	default:
		return true
	}
	return false
}

func (f *funcLowerer) checkBarrier(v *ir.Value) {
	object, semantics := v.Args[0], v.Args[1]
	valid := uint64(groupSync | groupScope | deviceScope)
	if f.target.Model >= target.SM69 {
		valid |= reorderScope
	}
	switch byType := v.Op == ir.OpBarrierByType; {
	case !semantics.IsConst() || byType && !object.IsConst():
		f.errorf("the flags of Barrier must be constant")
	case byType && object.Imm > allMemory:
		f.errorf("invalid memory type flags for Barrier: %#x has bits outside %#x", object.Imm, allMemory)
	case semantics.Imm&^valid != 0:
		f.errorf("invalid semantic flags for Barrier: %#x has bits outside %#x", semantics.Imm, valid)
	case f.fn.Entry == nil:
	case semantics.Imm&deviceScope != 0 && f.widestScope(v) < deviceScope:
		f.errorf("DEVICE_SCOPE specified for Barrier without applicable memory")
	case semantics.Imm&groupScope != 0 && f.widestScope(v) < groupScope:
		f.errorf("GROUP_SCOPE specified for Barrier without applicable memory")
	}
}

// widestScope returns how far the memory of a Barrier is visible: deviceScope,
// groupScope or zero.
func (f *funcLowerer) widestScope(barrier *ir.Value) uint64 {
	switch object := barrier.Args[0]; {
	case barrier.Op == ir.OpBarrierByType && object.Imm == 0:
		return 0
	case barrier.Op == ir.OpBarrierByType && object.Imm == sharedMemory:
		return groupScope
	case object.Op == ir.OpNodeInput || object.Op == ir.OpAllocateRecords:
		switch flags, _ := object.NodeInfo(); flags & abi.NodeDispatchRecord {
		case abi.NodeThreadRecord:
			return 0
		case abi.NodeGroupRecord:
			return groupScope
		}
	}
	return deviceScope
}

// maxMeshPayload is the most bytes that an amplification shader may pass on.
const maxMeshPayload = 16 << 10

// measurePayload records the size of an amplification shader's payload, which
// only its call of DispatchMesh shows.
func (f *funcLowerer) measurePayload(pointer *ir.Value) {
	size, _ := f.m.SizeAlign(f.m.Elem(f.typeOf(pointer.Type)))
	if size > maxMeshPayload {
		f.errorf("an amplification shader's payload takes at most %d bytes, not %d", maxMeshPayload, size)
	} else if f.stage() == target.Amplification {
		f.fn.Entry.PayloadSize = uint32(size)
	}
}
