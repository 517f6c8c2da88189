package lower

import (
	"cmp"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// A library's functions use dxc's calling convention, so that either compiler's
// can call the other's. Scalars, vectors and matrices go by value, the last
// always by rows. A struct or an array goes as a pointer to a copy, and is
// returned through a pointer that comes before the parameters.

// symbolOf returns a function's name in the module.
func symbolOf(fn *ir.Func) string {
	switch fn.Linkage {
	case ir.EntryPoint:
		return fn.Entry.Function()
	case ir.PatchConstant:
		return fn.Entry.Tessellation.PatchFunction
	}
	return fn.Symbol
}

func (l *lowerer) declare(fn *ir.Func) *module.Function {
	var params []module.Type
	var attrs []module.AttrGroup
	add := func(t *ir.Type, flags module.AttrFlags) {
		lowered := l.typeOf(t)
		switch {
		case t.IsAggregate():
			lowered = l.m.Pointer(lowered, module.SpaceDefault)
		case t.Kind == ir.KindPointer:
			flags |= module.NoAlias
		case t.Kind == ir.KindBool:
			flags |= module.ZeroExt
		}
		if flags != 0 {
			attrs = append(attrs, module.AttrGroup{Slot: module.FirstParamSlot + uint32(len(params)), Flags: flags})
		}
		params = append(params, lowered)
	}

	result, passesResource := l.typeOf(fn.Result), holdsHandle(fn.Result)
	if fn.Result.IsAggregate() {
		result = module.Void
		add(fn.Result, module.NoAlias|module.StructRet)
	} else if fn.Result.Kind == ir.KindBool {
		attrs = append(attrs, module.AttrGroup{Slot: module.ResultSlot, Flags: module.ZeroExt})
	}
	for _, p := range fn.Params {
		add(p.Type, 0)
		passesResource = passesResource || holdsHandle(p.Type)
		if p.Type.Kind == ir.KindPointer && p.Type.Space == ir.SpaceShared {
			l.diags.Errorf(fn.Pos, "function '%s' is not inlined, so it cannot have a groupshared parameter", fn.Name)
		}
	}
	if passesResource {
		l.diags.Errorf(fn.Pos, "function '%s' is not inlined, so its parameters and result must not contain a resource", fn.Name)
	}
	if own := l.functionAttrs(fn); own.Flags != 0 || own.Strings != nil {
		attrs = append(attrs, own)
	}
	out := l.m.AddFunc(symbolOf(fn), l.m.Signature(result, params...), l.m.Attrs(attrs...))
	if fn.Linkage == ir.Internal {
		out.Linkage = module.Internal
	}
	return out
}

func (l *lowerer) functionAttrs(fn *ir.Func) module.AttrGroup {
	g := module.AttrGroup{Slot: module.FuncSlot}
	if l.isLibrary() {
		g.Flags = module.NoUnwind
		if fn.NoInline {
			g.Flags |= module.NoInline
		}
	}
	if denorm := l.src.Shader.Options.Denorm; denorm != abi.DenormAny && fn.Linkage != ir.External {
		mode := [...]string{abi.DenormPreserve: "preserve", abi.DenormFlush: "ftz"}[denorm]
		g.Strings = append(g.Strings, module.StringAttr{Key: "fp32-denorm-mode", Value: mode})
	}
	if fn.Entry != nil && fn.Entry.WaveOpsIncludeHelpers {
		g.Strings = append(g.Strings, module.StringAttr{Key: "waveops-include-helper-lanes"})
	}
	return g
}

// needsTemporary reports whether a value of t passes through memory. A matrix
// must, because the validator allows no extractvalue on it.
func needsTemporary(t *ir.Type) bool { return t.IsAggregate() || t.Kind == ir.KindMatrix }

// receiveParams gives the parameters their lowered form, and finds the place
// through which the result passes.
func (f *funcLowerer) receiveParams() {
	first := 0
	if f.fn.Result.IsAggregate() {
		first, f.resultPlace = 1, address{base: f.b.Arg(0), t: f.fn.Result, form: libraryForm}
	} else if f.fn.Result.Kind == ir.KindMatrix {
		f.resultPlace = f.temporary(f.fn.Result, true)
	}
	for i, p := range f.fn.Params {
		if f.set(p, f.b.Arg(first+i)); p.Type.Kind == ir.KindMatrix && f.info[p.ID].used {
			f.set(p, f.alloca(p.Type))
		}
	}
	for i, p := range f.fn.Params {
		if arg := f.b.Arg(first + i); f.value(p) != arg {
			f.storeTo(f.value(p), arg)
		}
	}
}

// takesRowMajor reports whether fn expects the matrices in parameter i to be
// stored by rows.
func takesRowMajor(fn *ir.Func, i int) bool {
	return fn.Params[i].Type.Kind == ir.KindMatrix || len(fn.RowMajor) == len(fn.Params) && fn.RowMajor[i]
}

// isRowMajor reports whether the matrices that v is, holds or points at are
// stored by rows. Those in a struct go by their own field.
func (f *funcLowerer) isRowMajor(v *ir.Value) bool {
	switch v.Op {
	case ir.OpParam:
		return takesRowMajor(f.fn, int(v.Imm))
	case ir.OpIndex:
		return f.isRowMajor(v.Args[0])
	case ir.OpField:
		return v.Args[0].Type.Elem.Fields[v.Imm].RowMajor
	}
	return v.Type.Kind == ir.KindMatrix
}

// needsCopy reports whether a variable is not stored as the function that takes
// it by reference expects.
func (f *funcLowerer) needsCopy(ptr *ir.Value, rowMajor bool) bool {
	t := ptr.Type.Elem
	if elem, _ := flatten(t, libraryForm); elem.Kind == ir.KindMatrix && f.isRowMajor(ptr) != rowMajor {
		return true
	}
	isRow := ptr.Op == ir.OpIndex && ptr.Args[0].Type.Elem.Kind == ir.KindMatrix
	isInnerArray := ptr.Op == ir.OpIndex && t.Kind == ir.KindArray
	return isRow || isInnerArray || ptr.Type.Space == ir.SpaceShared || ptr.Type.Space == ir.SpaceRecord
}

// makeTemporaries makes a variable for each argument of a call that needs one,
// and last for the result.
func (f *funcLowerer) makeTemporaries(call *ir.Value) {
	list := make([]address, len(call.Args)+1)
	for i, v := range call.Args {
		rowMajor := takesRowMajor(f.src.Funcs[call.Imm], i)
		if needsTemporary(v.Type) {
			list[i] = f.temporary(v.Type, rowMajor)
		} else if v.Type.Kind == ir.KindPointer && f.needsCopy(v, rowMajor) {
			list[i] = f.temporary(v.Type.Elem.Value(), rowMajor)
		}
	}
	if needsTemporary(call.Type) {
		list[len(call.Args)] = f.temporary(call.Type, f.isRowMajor(call))
	}
	if f.temporaries == nil {
		f.temporaries = map[*ir.Value][]address{}
	}
	f.temporaries[call] = list
}

func (f *funcLowerer) temporary(t *ir.Type, rowMajor bool) address {
	return address{base: f.alloca(t), t: t, form: libraryForm, rowMajor: rowMajor}
}

// pass returns x as an argument or a result, by way of temporary if that has a base.
func (f *funcLowerer) pass(x *ir.Value, temporary address) module.Value {
	switch {
	case x.Type.Kind == ir.KindVector:
		root, leaf := f.leafOf(x)
		return f.orZero(f.vector(f.typeOf(x.Type), root, leaf))
	case temporary.base == module.NoValue:
		return f.defined(x)
	case x.Type.Kind == ir.KindPointer:
		f.copyMemory(temporary, f.addressOf(x))
	default:
		f.store(temporary, x)
	}
	if x.Type.Kind == ir.KindMatrix {
		return f.loadFrom(temporary.base)
	}
	return temporary.base
}

func (f *funcLowerer) callFunction(v *ir.Value) {
	temporaries := f.temporaries[v]
	result := temporaries[len(v.Args)].base
	var args []module.Value
	if v.Type.IsAggregate() {
		args = append(args, result)
	}
	for i, arg := range v.Args {
		args = append(args, f.pass(arg, temporaries[i]))
	}
	returned := f.b.Call(f.funcs[v.Imm], args...)
	for i, arg := range v.Args {
		if arg.Type.Kind == ir.KindPointer && temporaries[i].base != module.NoValue {
			f.copyMemory(f.addressOf(arg), temporaries[i])
		}
	}
	if v.Type.Kind == ir.KindMatrix {
		f.storeTo(result, returned)
	}
	f.set(v, cmp.Or(result, returned))
}

// result returns the operand of the ret instruction for an OpReturn.
func (f *funcLowerer) result(ret *ir.Value) module.Value {
	if len(ret.Args) == 0 {
		return module.NoValue
	}
	if x := f.pass(ret.Args[0], f.resultPlace); !ret.Args[0].Type.IsAggregate() {
		return x
	}
	return module.NoValue
}
