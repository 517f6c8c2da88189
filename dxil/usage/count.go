package usage

import (
	"github.com/hlslc/hlslc/dxil/metadata"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
)

// count adds an instruction to reflection's counts.
func (a *analyzer) count(f *Function, in *module.Instr) {
	c := &a.Counters
	c[metadata.Instructions]++
	switch in.Op {
	case module.FAdd, module.FSub, module.FMul, module.FDiv, module.FRem, module.FCmp,
		module.FPToUI, module.FPToSI, module.UIToFP, module.SIToFP, module.FPTrunc, module.FPExt:
		c[metadata.FloatOps]++
	case module.Add, module.Sub, module.Mul, module.SDiv, module.SRem, module.AShr, module.Trunc, module.SExt, module.ICmp:
		c[metadata.IntOps]++
	case module.UDiv, module.URem, module.Shl, module.LShr, module.And, module.Or, module.Xor, module.ZExt:
		c[metadata.UintOps]++
	case module.AtomicRMW, module.CmpXchg:
		c[metadata.Atomics]++
	case module.Fence:
		c[metadata.Fences]++
	case module.Br:
		if len(f.Operands(in)) > 1 {
			c[metadata.Branches]++
		}
	case module.Alloca:
		if t := a.m.Elem(in.Type); a.m.Kind(t) == module.ArrayType {
			c[metadata.LocalArrayBytes] = addSize(c[metadata.LocalArrayBytes], a.m, t)
		}
	case module.Load, module.Store:
		// Each count of accesses follows that of bytes.
		if bytes, ok := a.arrayCounter(f.Function, variable(a.m, f.Function, f.Operands(in)[0])); ok {
			c[bytes+1]++
		}
	}
}

// arrayCounter returns the counter for the bytes of a variable, if it is an
// array that can be written.
func (a *analyzer) arrayCounter(f *module.Function, v module.Value) (metadata.Counter, bool) {
	switch g := a.m.Global(v); {
	case a.m.Kind(a.m.Elem(a.m.TypeOf(f, v))) != module.ArrayType:
		return 0, false
	case g == nil:
		return metadata.LocalArrayBytes, v.Kind() == module.InstrValue && f.Instr(v).Op == module.Alloca
	case g.Space == module.SpaceGroupShared:
		return metadata.SharedArrayBytes, true
	default:
		return metadata.StaticArrayBytes, !g.Constant && g.Linkage == module.Internal
	}
}

func (a *analyzer) countOperation(code op.Code) {
	c := &a.Counters
	switch code {
	case op.FMax, op.FMin, op.Fma, op.Dot2, op.Dot3, op.Dot4, op.Dot2AddHalf, op.FDot:
		c[metadata.FloatOps]++
	case op.IMax, op.IMin, op.IMul, op.IMad, op.Ibfe, op.Dot4AddI8Packed:
		c[metadata.IntOps]++
	case op.Bfrev, op.Countbits, op.FirstbitLo, op.FirstbitHi, op.FirstbitSHi, op.UMax, op.UMin, op.UMul, op.UDiv,
		op.UAddc, op.USubb, op.UMad, op.Msad, op.Ubfe, op.Bfi, op.Dot4AddU8Packed:
		c[metadata.UintOps]++
	case op.VectorReduceAnd, op.VectorReduceOr:
		c[metadata.IntOps]++
		c[metadata.UintOps]++
	case op.BufferUpdateCounter, op.AtomicBinOp, op.AtomicCompareExchange:
		c[metadata.Atomics]++
	case op.Barrier, op.BarrierByMemoryType, op.BarrierByMemoryHandle, op.BarrierByNodeRecordHandle:
		c[metadata.Barriers]++
	case op.EmitStream:
		c[metadata.Emits]++
	case op.CutStream:
		c[metadata.Cuts]++
	case op.EmitThenCutStream:
		c[metadata.Emits]++
		c[metadata.Cuts]++
	case op.LoadInput, op.LoadOutputControlPoint, op.LoadPatchConstant:
		c[metadata.SignatureLoads]++
	case op.StoreOutput, op.StorePatchConstant, op.StoreVertexOutput, op.StorePrimitiveOutput:
		c[metadata.SignatureStores]++
	case op.Sample, op.SampleLevel, op.TextureGather, op.TextureGatherRaw:
		c[metadata.PlainSamples]++
	case op.SampleBias:
		c[metadata.BiasedSamples]++
	case op.SampleGrad:
		c[metadata.GradientSamples]++
	case op.SampleCmp, op.SampleCmpLevelZero, op.SampleCmpLevel, op.SampleCmpGrad, op.SampleCmpBias, op.TextureGatherCmp:
		c[metadata.ComparisonSamples]++
	case op.TextureLoad, op.BufferLoad, op.RawBufferLoad, op.RawBufferVectorLoad:
		c[metadata.ResourceLoads]++
	case op.TextureStore, op.TextureStoreSample, op.BufferStore, op.RawBufferStore, op.RawBufferVectorStore,
		op.WriteSamplerFeedback, op.WriteSamplerFeedbackBias, op.WriteSamplerFeedbackLevel, op.WriteSamplerFeedbackGrad:
		c[metadata.ResourceStores]++
	default:
		if code >= op.FAbs && code <= op.RoundZ {
			c[metadata.FloatOps]++
		}
	}
}
