package opt

// From Shader Model 6.9, DXIL has vectors of up to 1024 components, and drivers
// map them to wide hardware. So arithmetic on a long vector stays one instruction,
// and so does a load or store of one in a raw buffer. Short vectors are still
// split, because their components fold and die one by one.
//
// The rest of the evaluator sees only components. Those of a result are extracts,
// which wholeVector recognises when they come back together, and which are then dead:
//
//	%a = loadraw %buffer, 0                  (f32x64)
//	%b = fmul (construct %a.0 ... %a.63), 2  =>  %b = fmul %a, 2

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// isNative reports whether values of t stay whole.
func (e *emitter) isNative(t *ir.Type) bool {
	return t.IsLongVector() && e.m.Target.Model >= target.SM69 && !e.m.Target.SPIRV()
}

// hasVectorForm reports whether DXIL can apply a componentwise operation to vectors.
func hasVectorForm(op ir.Op) bool {
	if op.IsShaderOp() {
		return op.Has(ir.Wave) || op >= ir.OpDerivCoarseX && op <= ir.OpDerivFineY
	}
	return op != ir.OpF32ToF16 && op != ir.OpF16ToF32
}

// wholeVector returns the native vector whose components, in order, are scalars,
// or nil.
func (e *emitter) wholeVector(t *ir.Type, scalars []*ir.Value) *ir.Value {
	if !e.isNative(t) || scalars[0].Op != ir.OpExtract || scalars[0].Args[0].Type != t {
		return nil
	}
	whole := scalars[0].Args[0]
	for i, s := range scalars {
		if s.Op != ir.OpExtract || s.Imm != uint64(i) || s.Args[0] != whole {
			return nil
		}
	}
	return whole
}

// isKnown reports whether every scalar of an operand is constant or undefined.
func isKnown(v *ir.Value) bool {
	return v.ID == 0 || v.Op == ir.OpConstruct && !slices.ContainsFunc(v.Args, func(s *ir.Value) bool { return s.ID != 0 })
}

// native evaluates v as one instruction on whole vectors, if that is possible and
// splitting it would not fold it away.
func (e *evaluator) native(fr *frame, v *ir.Value) (result value, ok bool) {
	if len(v.Args) == 0 || !e.isNative(v.Type) && !e.isNative(v.Args[0].Type) || !hasVectorForm(v.Op) {
		return value{}, false
	}
	args, known := make([]*ir.Value, len(v.Args)), v.Op.IsArithmetic()
	for i, a := range v.Args {
		args[i] = e.operand(e.arg(fr, a))
		known = known && isKnown(args[i])
	}
	switch {
	case known, v.Op == ir.OpSelect && args[0].IsConst():
	case v.Op.Has(ir.Componentwise) || v.Op == ir.OpSelect:
		return e.explode(e.emit(v.Op, v.Type, v.Imm, args...)), true
	case v.Op == ir.OpAll, v.Op == ir.OpAny, v.Op == ir.OpFDot && v.Type != ir.F64:
		return leaf(e.number(v.Op, v.Type, 0, 0, args...)), true
	}
	return value{}, false
}

// loadNative reads a long vector in one access.
func (m *rawMemory) loadNative(e *evaluator, p *place) value {
	stored, t := e.rawType(p.typ.Elem), p.typ.Value()
	index, bytes := m.address(e, p, 0)
	v := m.read(e, ir.OpLoadRaw, e.m.Types.WithScalar(t, stored), uint64(stored.Bits/8), m.handle, index, bytes)
	switch {
	case v.Type == t:
	case t.Elem == ir.Bool:
		v = e.compare(ir.OpNe, v, e.m.Const(v.Type, 0))
	case t.Elem.Kind == ir.KindFloat:
		v = e.arith(ir.OpFTrunc, t, v)
	default:
		v = e.arith(ir.OpTrunc, t, v)
	}
	return e.explode(v)
}

// storeNative writes a long vector in one access.
func (m *rawMemory) storeNative(e *evaluator, p *place, x value) {
	stored := e.rawType(p.typ.Elem)
	v := e.toStored(e.operand(x), p.typ.Elem, e.m.Types.WithScalar(p.typ, stored))
	index, bytes := m.address(e, p, 0)
	e.emit(ir.OpStoreRaw, ir.Void, uint64(stored.Bits/8), m.handle, index, bytes, v)
}
