// Package llvm writes unoptimised [ir] as the LLVM IR that Clang's HLSL code
// generator would, for LLVM 22 and either the DXIL or the SPIR-V triple. Where
// LLVM has no form for something, docs/llvm-ir.md gives ours.
//
// It reads the module and never changes it.
package llvm

import (
	"path"
	"strconv"
	"strings"

	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/rootsig"
	"github.com/hlslc/hlslc/target"
)

// Options say what the text holds besides the module.
type Options struct {
	// SourceName is the main file's name.
	SourceName string
	// RootSignatures are listed in !dx.rootsignatures.
	RootSignatures []RootSignature
	// Sources, if not nil, is embedded as !dx.source.*.
	Sources *SourceInfo
}

// RootSignature is the root signature of an entry point.
type RootSignature struct {
	// Entry is nil for a signature that is compiled alone.
	Entry     *abi.Entry
	Signature *rootsig.Signature
}

// SourceInfo is what is needed to compile a shader again.
type SourceInfo struct {
	// Files starts with the main file.
	Files         []*source.File
	Defines, Args []string
}

const (
	dxilLayout  = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
	spirvLayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10"
)

// module holds the state of one translation.
type module struct {
	in    *ir.Module
	out   *ll.Module
	opts  Options
	spirv bool
	// These start the names of the target's intrinsics and handle types.
	intrinsicPrefix, typePrefix string

	names      map[string]int // how often each global or type name has been asked for
	memory     map[*ir.Type]types.Type
	layouts    map[layoutKey]*layout
	wrappers   map[string]*types.StructType // by the handle type that each holds
	intrinsics map[string]*ll.Func          // by name and signature
	interfaces map[any]operand              // by element or built-in

	funcs       []*ll.Func // these three parallel the module's and the shader's lists
	globals     []operand
	resources   []resource
	constructor *ll.Func // nil if there is nothing to initialise
}

// Text returns the LLVM IR of m, which must not have been optimised. A module
// for the RootSignature stage needs nothing but its Target.
func Text(m *ir.Module, opts Options) string {
	g := &module{
		in: m, out: ll.NewModule(), opts: opts, spirv: m.Target.SPIRV(), intrinsicPrefix: "llvm.dx.", typePrefix: "dx.",
		names: map[string]int{}, memory: map[*ir.Type]types.Type{}, layouts: map[layoutKey]*layout{},
		wrappers: map[string]*types.StructType{}, intrinsics: map[string]*ll.Func{}, interfaces: map[any]operand{},
	}
	g.header()
	if m.Shader != nil {
		g.declareFunctions()
		g.declareGlobals()
		g.declareResources()
		g.defineConstructor()
		for i, f := range m.Funcs {
			if f.Linkage != ir.External {
				g.define(f, g.funcs[i])
			}
		}
		g.describeEntries()
	}
	g.describeModule()
	return g.out.String()
}

func (g *module) header() {
	t := g.in.Target
	g.out.SourceFilename = g.opts.SourceName
	if g.spirv {
		g.intrinsicPrefix, g.typePrefix = "llvm.spv.", "spirv."
		g.out.DataLayout, g.out.TargetTriple = spirvLayout, "spirv-unknown-vulkan"+t.Vulkan.String()+"-"+t.Stage.String()
		return
	}
	if t.Stage == target.RootSignature {
		t.Model = target.SM60
	}
	g.out.DataLayout = dxilLayout
	g.out.TargetTriple = "dxilv" + t.DXIL().String() + "-pc-shadermodel" + t.Model.String() + "-" + t.Stage.String()
}

// uniqueIn returns name, or name with a number if it is taken.
func uniqueIn(taken map[string]int, name string) string {
	for unique := name; ; unique = name + "." + strconv.Itoa(taken[name]) {
		if taken[unique] == 0 {
			taken[unique] = 1
			return unique
		}
		taken[name]++
	}
}

// symbol returns a free name for a global. Those that start with "llvm." are reserved.
func (g *module) symbol(name string) string {
	if name == "" || strings.HasPrefix(name, "llvm.") {
		name = "_" + name
	}
	return uniqueIn(g.names, name)
}

func (g *module) declareFunctions() {
	g.funcs = make([]*ll.Func, len(g.in.Funcs))
	wrapped := map[source.Pos]bool{} // a wrapper has the position of the function that it calls
	for _, f := range g.in.Funcs {
		if f.Linkage == ir.EntryPoint { // entry points get their names first
			g.names[f.LLVMName]++
			wrapped[f.Pos] = true
		}
	}
	for i, f := range g.in.Funcs {
		taken := map[string]int{"entry": 1}
		params := make([]*ll.Param, len(f.Params))
		for j, p := range f.Params {
			params[j] = ll.NewParam("", g.valueType(p.Type))
			if name := f.ParamNames[j]; name != "" {
				params[j].SetName(uniqueIn(taken, name))
				if p.Type.Kind == ir.KindPointer && p.Type.Space == ir.SpaceFunction && name != "this" {
					params[j].Attrs = []ll.ParamAttribute{enum.ParamAttrNoAlias}
				}
			}
		}
		if f.Linkage == ir.EntryPoint {
			g.funcs[i] = g.out.NewFunc(f.LLVMName, types.Void, params...)
			g.funcs[i].FuncAttrs = g.entryAttributes(f.Entry)
			continue
		}
		fn := g.newFunction(f.LLVMName, g.valueType(f.Result), params...)
		if g.funcs[i] = fn; f.Linkage != ir.Internal {
			fn.Linkage = enum.LinkageNone
		} else if !wrapped[f.Pos] && strings.HasPrefix(f.LLVMName, "_Z") {
			fn.Linkage, fn.Visibility = enum.LinkageNone, enum.VisibilityHidden
		}
		if f.NoInline || f.Linkage == ir.PatchConstant {
			fn.FuncAttrs[0] = enum.FuncAttrNoInline
		} else if f.Linkage == ir.External {
			fn.FuncAttrs = fn.FuncAttrs[1:]
		}
	}
}

// newFunction declares an internal function that is always inlined.
func (g *module) newFunction(name string, result types.Type, params ...*ll.Param) *ll.Func {
	fn := g.out.NewFunc(g.symbol(name), result, params...)
	fn.Linkage = enum.LinkageInternal
	fn.FuncAttrs = []ll.FuncAttribute{enum.FuncAttrAlwaysInline, enum.FuncAttrConvergent, enum.FuncAttrNoRecurse, enum.FuncAttrNoUnwind}
	if g.spirv {
		fn.CallingConv = enum.CallingConvSPIRFunc
	}
	return fn
}

// newGlobal declares a variable, which is external if it has no initial value.
func (g *module) newGlobal(name string, t types.Type, space types.AddrSpace, init constant.Constant) (*ll.Global, operand) {
	v := g.out.NewGlobal(g.symbol(name), t)
	if v.AddrSpace, v.Init, v.Linkage = space, init, enum.LinkageInternal; init == nil {
		v.Linkage, v.Visibility = enum.LinkageExternal, enum.VisibilityHidden
	}
	return v, operand{v, pointerIn(space)}
}

func (g *module) declareGlobals() {
	for _, v := range g.in.Globals {
		var init constant.Constant
		if leaves := v.Init; leaves != nil {
			init = g.aggregateConstant(v.Type, &leaves)
		} else if v.Space != ir.SpaceShared {
			init = g.zero(v.Type, g.memoryType(v.Type))
		}
		made, address := g.newGlobal(v.Name, g.memoryType(v.Type), g.addressSpace(v.Space), init)
		made.Immutable = v.ReadOnly
		g.globals = append(g.globals, address)
	}
}

// defineConstructor makes the function that fills in the resources' variables
// and then runs the module's own constructors.
func (g *module) defineConstructor() {
	var steps []*ll.Func
	for i := range g.resources {
		if r := &g.resources[i]; r.variable.name != nil && !g.isPushed(r) {
			steps = append(steps, g.defineInitializer(r))
		}
	}
	for _, f := range g.in.Constructors {
		steps = append(steps, g.funcs[f.Index])
	}
	if len(steps) == 0 {
		return
	}
	g.constructor = g.newFunction("_GLOBAL__sub_I_"+path.Base(strings.ReplaceAll(g.opts.SourceName, `\`, "/")), types.Void)
	f := g.newBody(g.constructor)
	for _, step := range steps {
		f.call(step, true)
	}
	f.block.NewRet(nil)
	if g.in.Target.Stage == target.Library {
		ptr := pointerIn(0)
		entry := constant.NewStruct(types.NewStruct(types.I32, ptr, ptr), i32(65535), operand{g.constructor, ptr}, literal(ptr, "null"))
		g.out.NewGlobalDef("llvm.global_ctors", constant.NewArray(nil, entry)).Linkage = enum.LinkageAppending
	}
}

// node makes a metadata tuple of strings, uint32s, float32s, nested lists and other fields.
func (g *module) node(items ...any) *metadata.Tuple {
	tuple := &metadata.Tuple{MetadataID: -1}
	g.out.MetadataDefs = append(g.out.MetadataDefs, tuple)
	for _, item := range items {
		var field metadata.Field
		switch item := item.(type) {
		case string:
			field = &metadata.String{Value: item}
		case uint32:
			field = i32(int(int32(item)))
		case float32:
			field = scalarConstant(ir.F32, types.Float, ir.FloatBits(ir.F32, float64(item)))
		case rootsig.Node:
			field = g.node(item...)
		case metadata.Field:
			field = item
		}
		tuple.Fields = append(tuple.Fields, field)
	}
	return tuple
}

// list adds a tuple to the named metadata.
func (g *module) list(name string, items ...any) {
	def := g.out.NamedMetadataDefs[name]
	if def == nil {
		def = &metadata.NamedDef{Name: name}
		g.out.NamedMetadataDefs[name] = def
	}
	def.Nodes = append(def.Nodes, g.node(items...))
}

func (g *module) describeModule() {
	const errorIfDifferent = uint32(1)
	t := g.in.Target
	if !g.spirv {
		g.list("dx.valver", uint32(t.Validator.Major()), uint32(t.Validator.Minor()))
		if t.Native16 {
			g.list("llvm.module.flags", errorIfDifferent, "dx.nativelowprec", uint32(1))
		}
		if s := g.in.Shader; s != nil && s.Options.ResourcesMayAlias {
			g.list("llvm.module.flags", errorIfDifferent, "dx.resmayalias", uint32(1))
		}
	}
	for _, r := range g.opts.RootSignatures {
		var owner metadata.Field = metadata.Null
		for i, f := range g.in.Funcs {
			if f.Linkage == ir.EntryPoint && f.Entry == r.Entry {
				owner = operand{g.funcs[i], pointerIn(0)}
			}
		}
		g.list("dx.rootsignatures", owner, r.Signature.Metadata(), uint32(r.Signature.Version))
	}
	if s := g.opts.Sources; s != nil {
		for _, f := range s.Files {
			g.list("dx.source.contents", f.Name, f.Text)
		}
		g.list("dx.source.defines", items(s.Defines)...)
		g.list("dx.source.mainFileName", g.opts.SourceName)
		g.list("dx.source.args", items(s.Args)...)
	}
}

func items[T any](list []T) []any {
	all := make([]any, len(list))
	for i, item := range list {
		all[i] = item
	}
	return all
}
