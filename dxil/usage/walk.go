package usage

import (
	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/feature"
	"github.com/hlslc/hlslc/dxil/module"
	"github.com/hlslc/hlslc/dxil/op"
	"github.com/hlslc/hlslc/dxil/signature"
	"github.com/hlslc/hlslc/target"
)

// allStages is the set of every stage.
const allStages = ^op.Stages(0)

func (a *analyzer) function(f *Function) {
	f.Needs = Needs{Model: target.SM60, Stages: allStages}
	for i := range f.Instrs {
		in := &f.Instrs[i]
		operands := f.Operands(in)
		flags := a.typeFlags(in.Type)
		for _, v := range operands {
			flags |= a.operandFlags(f, v)
		}
		a.count(f, in)
		switch in.Op {
		case module.Call:
			if callee := operands[0]; callee.Kind() == module.FuncValue && !a.operations[callee.Index()] {
				f.Callees = append(f.Callees, callee.Index())
				continue
			}
			if code, ok := op.Of(a.m, f.Function, in); ok {
				a.operation(f, in, code, flags)
			}
		case module.ExtractElement, module.InsertElement:
			continue
		case module.ExtractValue:
			a.extract(f, in)
		case module.FDiv, module.UIToFP, module.SIToFP, module.FPToUI, module.FPToSI:
			flags |= when(flags.Has(feature.Doubles), feature.DoubleExtensions)
		case module.AtomicRMW, module.CmpXchg:
			flags |= when(flags.Has(feature.Int64), feature.Atomic64OnGroupShared)
		}
		f.Flags |= flags
	}
	f.Globals, f.Callees = sortedSet(f.Globals), sortedSet(f.Callees)
	a.declaredFlags(f)
}

func when(condition bool, flags feature.Flags) feature.Flags {
	if condition {
		return flags
	}
	return 0
}

// typeFlags returns what using a value of type t needs. Vectors and aggregates
// count only once their elements are used.
func (a *analyzer) typeFlags(t module.Type) feature.Flags {
	switch t {
	case module.Double:
		return feature.Doubles
	case module.I64:
		return feature.Int64
	case module.Half, module.I16:
		return feature.LowPrecision
	}
	return when(t > module.Metadata && a.m.Space(t) == module.SpaceGroupShared, feature.RequiresGroup)
}

// operandFlags returns what using v needs, and notes any variable that it names.
func (a *analyzer) operandFlags(f *Function, v module.Value) feature.Flags {
	t := a.m.TypeOf(f.Function, v)
	if t > module.Metadata && v.IsConstant() {
		a.noteGlobals(f, v)
	}
	return a.typeFlags(t)
}

func (a *analyzer) noteGlobals(f *Function, v module.Value) {
	switch {
	case v.Kind() == module.GlobalValue:
		if n := len(f.Globals); n == 0 || f.Globals[n-1] != v.Index() {
			f.Globals = append(f.Globals, v.Index())
		}
	case v.Kind() == module.ConstValue && a.m.Const(v).Kind == module.ExprConst:
		a.noteGlobals(f, a.m.ConstOperands(v)[0])
	}
}

func (a *analyzer) operation(f *Function, in *module.Instr, code op.Code, typeFlags feature.Flags) {
	args := f.Args(in)
	f.add(a.operationNeeds(code, args, typeFlags))
	a.countOperation(code)
	var declared *abi.Resource
	switch code {
	case op.CreateHandle, op.CreateHandleForLib, op.AnnotateHandle:
		a.useHandle(f, a.handles.typeOfCall(f.Function, in))
	case op.TextureLoad, op.BufferLoad:
		t := a.handles.typeOf(f.Function, args[1])
		f.Flags |= when(t.Class == abi.UAV && t.Kind.IsTyped() && t.ComponentCount > 1, feature.TypedUAVLoads)
	case op.AtomicBinOp, op.AtomicCompareExchange:
		if typeFlags.Has(feature.Int64) {
			a.useAtomic64(f, args[1])
		}
	case op.BufferUpdateCounter:
		if declared = a.handles.resource(f.Function, args[1]); declared != nil {
			step, _ := a.m.Signed(args[2])
			u := &declared.Usage
			u.Increments, u.Decrements = u.Increments || step > 0, u.Decrements || step < 0
		}
	case op.Sample, op.SampleBias, op.SampleCmp, op.SampleGrad:
		// The validator lets the last such sample decide this flag.
		f.Flags &^= feature.SampleCmpGradientOrBias
	case op.CBufferLoad:
		a.markRead(a.handles.resource(f.Function, args[1]), a.knownPart(f, args[2], 0), false)
	case op.LoadInput, op.StoreOutput, op.LoadPatchConstant, op.StorePatchConstant, op.StoreVertexOutput, op.StorePrimitiveOutput:
		if f.Entry != nil {
			a.markColumn(f.Entry, code, args)
		}
		for _, hull := range f.PatchOf {
			a.markColumn(hull, code, args)
		}
	}
	if a.observe != nil {
		a.observe(f, in, code, declared)
	}
}

func (a *analyzer) useHandle(f *Function, t abi.ResourceType) {
	if t.Class == abi.UAV && a.validatorAtLeast(8) {
		f.Flags |= a.aliasFlag() | when(t.Kind.IsMultisampled(), feature.WritableMSAA)
	}
}

// aliasFlag returns the flag that a function which uses UAVs has.
func (a *analyzer) aliasFlag() feature.Flags {
	return when(a.shader.Target.Model >= target.SM67 && !a.shader.Options.ResourcesMayAlias, feature.ResourcesDoNotAlias)
}

func (a *analyzer) useAtomic64(f *Function, handle module.Value) {
	f.Flags |= when(a.handles.typeOf(f.Function, handle).Kind.IsTyped(), feature.Atomic64OnTyped)
	if r := a.handles.annotatedResource(f.Function, handle); r != nil {
		r.Usage.Atomic64 = true
	} else {
		f.Flags |= feature.Atomic64OnHeap
	}
}

func (a *analyzer) markColumn(entry *abi.Entry, code op.Code, args []module.Value) {
	if access, ok := signature.AccessOf(a.m, entry, code, args); ok {
		access.Element.UsageMask |= 1 << access.Col
		if access.Row == signature.AnyRow {
			access.Element.DynamicMask |= 1 << access.Col
		}
	}
}
