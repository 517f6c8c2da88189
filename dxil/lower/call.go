package lower

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/ir"
)

// A library's functions use dxc's calling convention, so that either compiler's
// can call the other's. Scalars, vectors and matrices go by value. A struct or
// an array goes as a pointer to a copy, and is returned through a pointer that
// comes before the parameters.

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

// receiveParams gives the parameters their lowered form, and makes the
// temporary through which a matrix is returned.
func (f *funcLowerer) receiveParams() {
	first := 0
	if f.fn.Result.IsAggregate() {
		first = 1
	} else if f.fn.Result.Kind == ir.KindMatrix {
		f.matrixResult = f.alloca(f.fn.Result)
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

// makeTemporaries makes a variable for the result and each argument of a call
// that needs one. The result's is last.
func (f *funcLowerer) makeTemporaries(call *ir.Value) {
	list := make([]module.Value, len(call.Args)+1)
	for i, v := range append(call.Args[:len(call.Args):len(call.Args)], call) {
		if needsTemporary(v.Type) {
			list[i] = f.alloca(v.Type)
		}
	}
	if f.temporaries == nil {
		f.temporaries = map[*ir.Value][]module.Value{}
	}
	f.temporaries[call] = list
}

// pass returns x as an argument or a result, by way of temporary if it needs one.
func (f *funcLowerer) pass(x *ir.Value, temporary module.Value) module.Value {
	switch {
	case needsTemporary(x.Type):
		f.store(f.addressAt(temporary, x.Type, libraryForm), x)
		if x.Type.IsAggregate() {
			return temporary
		}
		return f.loadFrom(temporary)
	case x.Type.Kind == ir.KindVector:
		root, leaf := leafOf(x)
		return f.orZero(f.vector(f.typeOf(x.Type), root, leaf))
	}
	return f.defined(x)
}

func (f *funcLowerer) callFunction(v *ir.Value) {
	callee, temporaries := f.funcs[v.Imm], f.temporaries[v]
	result := temporaries[len(v.Args)]
	var args []module.Value
	if v.Type.IsAggregate() {
		args = append(args, result)
	}
	for i, arg := range v.Args {
		x := f.pass(arg, temporaries[i])
		if f.b.TypeOf(x) != f.m.Params(callee.Sig)[len(args)] {
			f.errorf("argument %d cannot be passed by reference to a function that is not inlined", i+1)
		}
		args = append(args, x)
	}
	returned := f.b.Call(callee, args...)
	if v.Type.Kind == ir.KindMatrix {
		f.storeTo(result, returned)
	}
	if result != module.NoValue {
		returned = result
	}
	f.set(v, returned)
}

// result returns the operand of the ret instruction for an OpReturn.
func (f *funcLowerer) result(ret *ir.Value) module.Value {
	switch {
	case len(ret.Args) == 0:
		return module.NoValue
	case ret.Args[0].Type.IsAggregate():
		f.pass(ret.Args[0], f.b.Arg(0))
		return module.NoValue
	}
	return f.pass(ret.Args[0], f.matrixResult)
}
