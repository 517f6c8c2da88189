package llvm

import (
	"slices"
	"strings"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/hlslc/hlslc/ir"
)

// body holds the state of one function's translation.
type body struct {
	*module
	source  *ir.Func // nil in a function that this package makes up
	fn      *ll.Func
	block   *ll.Block
	allocas []ll.Instruction
	values  []value.Value // by ID
	labels  map[*ir.Label]*ll.Block
	locals  map[string]int
	// token is the innermost convergence token, for the SPIR-V triple.
	token value.Value
}

func (g *module) newBody(fn *ll.Func) *body {
	f := &body{module: g, fn: fn, block: fn.NewBlock("entry")}
	if g.spirv {
		f.token = f.intrinsic("llvm.experimental.convergence.entry", types.Token)
	}
	return f
}

func (g *module) define(source *ir.Func, fn *ll.Func) {
	f := g.newBody(fn)
	f.source, f.values = source, make([]value.Value, source.NumValues)
	f.labels, f.locals = map[*ir.Label]*ll.Block{}, map[string]int{}
	for i, p := range source.Params {
		f.values[p.ID] = fn.Params[i]
	}
	if source.Entry != nil && g.constructor != nil && len(g.in.Constructors) == 0 {
		f.call(g.constructor, true)
	}
	f.instructions(&source.Body)
	entry := fn.Blocks[0]
	entry.Insts = slices.Insert(entry.Insts, bit(g.spirv), f.allocas...)
}

func (f *body) add(inst ll.Instruction) { f.block.Insts = append(f.block.Insts, inst) }

// emit adds an instruction that has a result.
func (f *body) emit(inst interface {
	ll.Instruction
	value.Value
}) value.Value {
	f.add(inst)
	return inst
}

func (f *body) value(v *ir.Value) value.Value {
	switch v.Op {
	case ir.OpConst:
		return f.constant(v)
	case ir.OpUndef:
		return poison(f.valueType(v.Type))
	}
	return f.values[v.ID]
}

// newBlock returns a block that is not yet in the function. Its name has a dot, so no parameter has it.
func (f *body) newBlock(name string) *ll.Block { return ll.NewBlock(uniqueIn(f.locals, name)) }

func (f *body) moveTo(block *ll.Block) {
	f.block, f.fn.Blocks = block, append(f.fn.Blocks, block)
}

func (f *body) instructions(b *ir.Block) {
	for v := range b.All() {
		switch {
		case v.Op.IsConstruct():
			f.construct(v)
		case v.Op.IsJump():
			branch := f.block.NewBr(f.labels[v.Target()])
			if v.Op == ir.OpRepeat {
				branch.Metadata = f.loopHint(v.Region)
			}
		case v.Op == ir.OpUnreachable:
			f.block.NewUnreachable()
		case v.Op == ir.OpReturn && len(v.Args) == 0:
			f.block.NewRet(nil)
		case v.Op == ir.OpReturn:
			f.block.NewRet(f.value(v.Args[0]))
		default:
			f.values[v.ID] = f.operation(v)
		}
	}
}

func (f *body) construct(v *ir.Value) {
	r, kind, token := v.Region, v.Op.String(), f.token
	end := f.newBlock(kind + ".end")
	f.labels[&r.End] = end
	arms := make([]*ll.Block, len(r.Arms))
	switch v.Op {
	case ir.OpIf:
		arms[0], arms[1] = f.newBlock("if.then"), f.newBlock("if.else")
		if only := r.Arms[1].First; only.Op == ir.OpExit { // go straight there
			arms[1] = nil
			f.block.NewCondBr(f.value(v.Args[0]), arms[0], f.labels[only.Target()]).Metadata = f.branchHint(r)
			break
		}
		f.block.NewCondBr(f.value(v.Args[0]), arms[0], arms[1]).Metadata = f.branchHint(r)
	case ir.OpSwitch:
		arms[0] = f.newBlock("switch.default")
		for i := 1; i < len(arms); i++ {
			arms[i] = f.newBlock("switch.case")
		}
		cases := make([]*ll.Case, len(r.Cases))
		for i, c := range r.Cases {
			t := v.Args[0].Type
			cases[i] = ll.NewCase(constant.Constant(scalarConstant(t, scalarType(t), c.Value)), arms[c.Arm])
		}
		f.block.NewSwitch(f.value(v.Args[0]), arms[0], cases...).Metadata = f.branchHint(r)
	case ir.OpLoop:
		arms[0] = f.newBlock("loop.head")
		f.labels[&r.Head] = arms[0]
		f.block.NewBr(arms[0])
	default:
		f.instructions(&r.Arms[0])
	}
	for i, arm := range arms {
		if arm == nil {
			continue
		}
		if f.moveTo(arm); v.Op == ir.OpLoop && f.spirv {
			f.token = f.call(f.declare("llvm.experimental.convergence.loop", types.Token), true)
		}
		f.instructions(&r.Arms[i])
	}
	if f.token = token; len(r.End.Jumps) > 0 {
		f.moveTo(end)
	}
}

func (f *body) branchHint(r *ir.Region) ll.Metadata {
	if r.Hint != ir.HintBranch && r.Hint != ir.HintFlatten {
		return nil
	}
	return ll.Metadata{{Name: "hlsl.controlflow.hint", Node: f.node("hlsl.controlflow.hint", uint32(1+bit(r.Hint == ir.HintFlatten)))}}
}

func (f *body) loopHint(r *ir.Region) ll.Metadata {
	var hint *metadata.Tuple
	switch {
	case r.Hint == ir.HintUnroll && r.Count > 0:
		hint = f.node("llvm.loop.unroll.count", r.Count)
	case r.Hint == ir.HintUnroll:
		hint = f.node("llvm.loop.unroll.enable")
	case r.Hint == ir.HintLoop:
		hint = f.node("llvm.loop.unroll.disable")
	default:
		return nil
	}
	loop := f.node()
	loop.Distinct, loop.Fields = true, []metadata.Field{loop, hint}
	return ll.Metadata{{Name: "llvm.loop", Node: loop}}
}

// call calls fn. A convergent call names the innermost convergence token, if there are any.
func (f *body) call(fn *ll.Func, convergent bool, args ...value.Value) value.Value {
	call := f.block.NewCall(fn, args...)
	call.CallingConv = fn.CallingConv
	if convergent && f.token != nil {
		call.FuncAttrs = []ll.FuncAttribute{enum.FuncAttrConvergent}
		call.OperandBundles = []*ll.OperandBundle{{Tag: "convergencectrl", Inputs: []value.Value{f.token}}}
	}
	return call
}

// targetName returns the name of one of the target's intrinsics, for the given overload.
func (g *module) targetName(name string, overload ...types.Type) string {
	return overloaded(g.intrinsicPrefix+name, overload...)
}

func overloaded(name string, overload ...types.Type) string {
	for _, t := range overload {
		name += "." + suffixOf(t)
	}
	return name
}

// declare returns the intrinsic that takes args. If its name leaves two
// signatures alike, a number tells them apart.
func (g *module) declare(name string, result types.Type, args ...value.Value) *ll.Func {
	var key strings.Builder
	key.WriteString(name + " " + result.String())
	for _, arg := range args {
		key.WriteString("," + arg.Type().String())
	}
	fn := g.intrinsics[key.String()]
	if fn == nil {
		params := make([]*ll.Param, len(args))
		for i, arg := range args {
			params[i] = ll.NewParam("", arg.Type())
		}
		fn = g.out.NewFunc(uniqueIn(g.names, name), result, params...)
		g.intrinsics[key.String()] = fn
	}
	return fn
}

func (f *body) intrinsic(name string, result types.Type, args ...value.Value) value.Value {
	return f.call(f.declare(name, result, args...), false, args...)
}

// userCall translates an OpCall. A pointer to a buffer's layout is passed by a
// copy, since the callee expects the plain form.
func (f *body) userCall(v *ir.Value) value.Value {
	callee := f.in.Funcs[v.Imm]
	if f.source.Entry != nil && slices.Contains(f.in.Constructors, callee) {
		return f.call(f.constructor, true)
	}
	args := make([]value.Value, len(v.Args))
	for i, arg := range v.Args {
		t, want := arg.Type, f.valueType(callee.Params[i].Type)
		switch args[i] = f.pointer(arg); {
		case t.Kind != ir.KindPointer:
		case isLaidOut(t.Space):
			buffer, temporary := args[i], f.alloca(t.Elem.Value())
			f.store(temporary, t.Elem.Value(), ir.SpaceFunction, f.load(buffer, t.Elem, t.Space))
			args[i] = temporary
			defer func() { f.store(buffer, t.Elem, t.Space, f.load(temporary, t.Elem.Value(), ir.SpaceFunction)) }()
		case args[i].Type() != want:
			args[i] = f.emit(&ll.InstAddrSpaceCast{From: args[i], To: want})
		}
	}
	return f.call(f.funcs[v.Imm], true, args...)
}
