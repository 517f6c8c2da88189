package lower

import (
	"slices"

	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// funcLowerer lowers the body of one function.
type funcLowerer struct {
	*lowerer
	fn *ir.Func
	b  *module.Builder
	// current is the instruction being lowered.
	current *ir.Value
	// info is indexed by value ID. Constants share entry 0, which means nothing.
	info []valueInfo
	// leaves holds the scalars of the results that defineLeaves was given.
	leaves []module.Value
	// temporaries holds the variables through which each call passes aggregates.
	temporaries map[*ir.Value][]address
	resultPlace address
	hasWaveOps  bool
	flow
}

// trackedLeaves is the most scalars that one load of a resource yields.
const trackedLeaves = 8

type valueInfo struct {
	// lowered is the value itself or, for a composite, what extract reads it
	// from. For a construct it is a literal: the place of its frame.
	lowered module.Value
	// components has a bit for each of the first trackedLeaves scalars that is read.
	components uint8
	used       bool
	// counted marks a handle whose counter is updated.
	counted bool
	// waveDepth is the number of loops around the deepest wave operation that the
	// value depends on, as far as it is still in them.
	waveDepth uint8
}

func (l *lowerer) define(fn *ir.Func, out *module.Function) {
	f := &funcLowerer{lowerer: l, fn: fn, b: module.NewBuilder(l.m, out), info: make([]valueInfo, fn.NumValues)}
	f.b.Pos, f.open = uint32(fn.Pos), true
	if l.recordSpace = module.SpaceNodeRecord; f.stage() == target.Mesh {
		l.recordSpace = module.SpaceDefault
	}
	s := survey{f: f}
	fn.Body.Walk(s.visit)
	f.checkCallOrder()

	out.Reserve(s.instrs+s.instrs/32+8, s.operands+s.operands/16+16)
	for _, v := range s.variables {
		if v.Op == ir.OpCall {
			f.makeTemporaries(v)
		} else if f.info[v.ID].used {
			f.set(v, f.alloca(v.Type.Elem))
		}
	}
	f.receiveParams()
	f.bindFixedHandles(s.fixedHandles)
	f.block(&fn.Body)
	f.b.Finish()
}

// instruction lowers v, which is neither a construct nor a terminator.
func (f *funcLowerer) instruction(v *ir.Value) {
	if isNative(v) {
		f.native(v)
		return
	}
	switch v.Op {
	case ir.OpGlobal:
		f.set(v, f.global(v.Imm))
	case ir.OpExtract:
		f.set(v, f.extract(f.leafOf(v)))
	case ir.OpField, ir.OpIndex:
		f.set(v, f.resolve(f.addressOf(v)))
	case ir.OpLoad:
		f.load(v)
	case ir.OpStore:
		f.store(f.addressOf(v.Args[0]), v.Args[1])
	case ir.OpAtomic:
		f.set(v, f.atomic(v))
	case ir.OpCall:
		f.callFunction(v)
	case ir.OpHandle:
		f.set(v, f.createHandle(v))
	case ir.OpHeapHandle:
		f.set(v, f.createHeapHandle(v))
	case ir.OpLoadInput:
		f.loadInput(v)
	case ir.OpStoreOutput:
		f.storeOutput(v)
	case ir.OpLoadRow:
		f.loadRow(v)
	case ir.OpLoadRaw:
		f.loadRaw(v)
	case ir.OpStoreRaw:
		f.storeRaw(v)
	case ir.OpLoadTexel:
		f.loadTexel(v)
	case ir.OpStoreTexel:
		f.storeTexel(v)
	case ir.OpAtomicResource:
		f.set(v, f.atomicResource(v))
	case ir.OpCheckAccess:
		f.set(v, f.checkAccess(v.Args[0]))
	default:
		switch {
		case v.Op >= ir.OpAdd && v.Op <= ir.OpBitcast && !v.Type.IsComposite():
			f.set(v, f.arithmetic(v))
		case v.Op >= ir.OpFAbs && v.Op <= ir.OpFDot || v.Op.IsShaderOp():
			f.operation(v)
		default:
			f.errorf("this use of %s (%s) cannot be expressed in DXIL", v.Op, v.Type)
		}
	}
}

// isFolded reports whether v makes no instruction, because its users look
// through it or because it has none.
func (f *funcLowerer) isFolded(v *ir.Value) bool {
	switch v.Op {
	case ir.OpVar, ir.OpConstruct:
		return true
	case ir.OpExtract:
		return v.Type.IsComposite() || !f.info[v.ID].used
	case ir.OpField, ir.OpIndex:
		return v.Type.Elem.IsComposite()
	case ir.OpLoadInput, ir.OpGlobal:
		return !f.info[v.ID].used
	}
	return false
}

// errorf reports an error at the instruction being lowered.
func (f *funcLowerer) errorf(format string, args ...any) *diag.Diagnostic {
	d := f.diags.Errorf(f.current.Pos, format, args...)
	for id := f.current.Site; id != 0; id = f.src.Site(id).Parent {
		d.Notef(f.src.Site(id).Pos, "in this call of '%s'", f.src.Site(id).Callee.Name)
	}
	return d
}

// set gives v its lowered value. For a vector or a Checked pair, that is the
// struct which an operation returned: see extract.
func (f *funcLowerer) set(v *ir.Value, lowered module.Value) { f.info[v.ID].lowered = lowered }

// value returns a scalar, an object or a pointer, which may be undefined. A
// resource operand comes from handle instead.
func (f *funcLowerer) value(v *ir.Value) module.Value {
	if lowered := f.info[v.ID].lowered; lowered != module.NoValue {
		return lowered
	}
	switch {
	case v.Op == ir.OpConst && v.Type.IsScalar():
		return f.m.ConstBits(scalarType(v.Type), v.Imm)
	case v.Op == ir.OpConst:
		return f.m.Zero(f.typeOf(v.Type))
	case v.Op == ir.OpField || v.Op == ir.OpIndex:
		return f.reference(v)
	}
	return f.m.Undef(f.typeOf(v.Type)) // or an error has been reported
}

// defined is value with zero in the place of an undefined one, which the
// validator allows only in phis and calls.
func (f *funcLowerer) defined(v *ir.Value) module.Value { return f.orZero(f.value(v)) }

func (f *funcLowerer) orZero(x module.Value) module.Value {
	if f.m.IsUndef(x) {
		return f.m.Zero(f.m.Const(x).Type)
	}
	return x
}

// call emits an operation. Arguments that are NoValue or are left off the end
// are undefined. The overload is ignored if the operation has none.
func (f *funcLowerer) call(code op.Code, overload module.Type, args ...module.Value) module.Value {
	d := &f.declared[code]
	if d.function == module.NoValue || d.overload != overload {
		if code.IsOverloaded() && !code.Allows(f.m, overload) {
			f.errorf("DXIL's %s operation does not support the type %s", code, f.m.TypeString(overload))
		}
		*d = declaration{overload, op.Declare(f.m, code, overload).Value}
	}
	callee := f.m.Func(d.function)
	params := f.m.Params(callee.Sig)
	var buffer [20]module.Value
	operands := buffer[:len(params)]
	operands[0] = f.m.I32(uint32(code))
	copy(operands[1:], args)
	for i, operand := range operands {
		if operand == module.NoValue {
			operands[i] = f.m.Undef(params[i])
		}
	}
	result := f.b.Call(callee, operands...)
	if f.current.Flags&ir.Precise != 0 {
		f.markPrecise(result, params)
	}
	return result
}

// markPrecise marks a call, unless it takes a minimum-precision value, which the
// validator refuses. That is an error only where it could change a result.
func (f *funcLowerer) markPrecise(call module.Value, params []module.Type) {
	isMinimum := func(t module.Type) bool { return f.m.Bits(f.m.Scalar(t)) == 16 && !f.target.Native16 }
	if !slices.ContainsFunc(params, isMinimum) {
		f.b.Attach(call, module.KindPrecise, f.m.MDTuple(f.m.MDI32(1)))
	} else if f.current.Op.IsArithmetic() && f.current.Args[0].Type.Scalar().Kind == ir.KindFloat {
		f.errorf("a precise value cannot be computed from this minimum-precision one: use float, or half with -enable-16bit-types")
	}
}
