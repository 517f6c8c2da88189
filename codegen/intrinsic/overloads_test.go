package intrinsic_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

const prelude = `
struct [raypayload] Record { float4 v : read(caller, anyhit) : write(caller, anyhit); };
struct Plain { float4 v; };
struct [NodeTrackRWInputSharing] Tracked { uint3 grid : SV_DispatchGrid; };
struct Vertex { float4 v : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };
RWByteAddressBuffer Data;
SamplerState Smooth;
SamplerComparisonState Shadow;
RaytracingAccelerationStructure Scene;
`

// entries has a shader of each stage, around its parameters and its body.
var entries = map[target.Stage]string{
	target.Pixel:         `void main(float4 smooth : A, nointerpolation float4 flat : B%s) {%s}`,
	target.Compute:       `[numthreads(4, 4, 1)] void main(%s) {%s}`,
	target.Mesh:          `[numthreads(1, 1, 1)] [outputtopology("triangle")] void main(%s) {%s}`,
	target.Amplification: `[numthreads(1, 1, 1)] void main(%s) {%s}`,
	target.Geometry:      `[maxvertexcount(9)] void main(point Vertex vertex[1], inout %s) {%s}`,
	target.RayGeneration: `[shader("raygeneration")] void main(%s) {%s}`,
	target.Intersection:  `[shader("intersection")] void main(%s) {%s}`,
	target.AnyHit:        `[shader("anyhit")] void main(inout Record payload, Plain attributes%s) {%s}`,
	target.Node:          `[shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(1, 1, 1)] void main(%s) {%s}`,
	target.Hull: `Factors patch(%s) {%s return (Factors)1; }
		[domain("isoline")] [partitioning("fractional_odd")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("patch")]
		Vertex main(InputPatch<Vertex, 1> points) { return points[0]; }`,
}

// members lists scalars to try for each class in a prototype.
var members = map[string][]string{
	"any":       {"float", "bool", "int64_t"},
	"numeric":   {"float", "int", "uint", "half", "double", "uint64_t", "int16_t"},
	"floating":  {"float", "double"},
	"float":     {"float", "half"},
	"integer":   {"int", "uint", "uint16_t"},
	"integer32": {"int", "uint"},
	"integer64": {"int64_t", "uint64_t"},
	"numeric16": {"half", "int16_t"},
	"numeric32": {"float", "uint"},
}

// shader collects calls of one function or method.
type shader struct {
	id                   builtin.ID
	object               *types.Type
	globals, param, body string
	calls                int
}

// concrete picks the nth of the types that a prototype's type stands for.
func concrete(pattern string, n int) string {
	class, shape, generic := strings.Cut(pattern, "<")
	shapes := map[string]string{"": "", ">": []string{"", "3", "2x3"}[n%3], "C>": "2", "R>": "3", "K>": "4",
		"R, C>": "3x2", "C, R>": "2x3", "R, R>": "3x3", "C, K>": "2x4", "R, K>": "3x4"}
	if class == "integer4" || class == "numeric4" {
		class, shapes[""] = strings.TrimSuffix(class, "4"), "4"
	}
	if scalars := members[class]; scalars != nil && (generic || class != "float") {
		class = scalars[n%len(scalars)]
	}
	return class + shapes[shape]
}

// argument returns an expression for a parameter, and declares what it needs.
func (s *shader) argument(p builtin.PrototypeParam, n int) string {
	name := fmt.Sprint(p.Name, "_", s.calls)
	mode, pattern, hasMode := strings.Cut(p.Type, "out ")
	if !hasMode {
		pattern = p.Type
	}
	t := concrete(pattern, n)
	fixed := map[string]string{
		"SamplerState": "Smooth", "SamplerComparisonState": "Shadow", "sampler": "Smooth",
		"RaytracingAccelerationStructure": "Scene", "RayDesc": "Data.Load<RayDesc>(0)", "object": "Data",
		"dx::HitObject": "dx::HitObject::MakeNop()", "T": "Data.Load<float3>(0)", "Vertex": "vertex[0]",
	}
	switch {
	case p.Name == "value" && strings.Contains(s.id.String(), "Attribute"):
		return map[bool]string{false: "smooth.yz", true: "flat.yz"}[s.id == builtin.GetAttributeAtVertex]
	case fixed[t] != "":
		return fixed[t]
	case t == "texture":
		s.globals += strings.TrimPrefix(s.object.Object.String(), "Feedback") + " " + name + ";\n"
	case p.Name == "dest":
		s.globals += "groupshared " + t + " " + name + ";\n"
	case t == "RayQuery":
		s.body += "RayQuery<0> " + name + ";\n"
	case t == "struct":
		t = map[bool]string{false: "Plain", true: "Record"}[p.Name == "payload" && s.id != builtin.DispatchMesh]
		s.body += fmt.Sprintf("%s %s = (%[1]s)0;\n", t, name)
	case hasMode && mode == "":
		s.body += t + " " + name + ";\n"
	case slices.Contains([]string{"memory", "semantics", "vertex"}, p.Name) || strings.HasPrefix(p.Name, "offset"):
		return "1"
	default:
		return fmt.Sprintf("Data.Load<%s>(%d)", t, 64*len(p.Name))
	}
	return name
}

// add writes one call, and stores all that it yields.
func (s *shader) add(callee string, proto builtin.Prototype, count, n int) {
	s.calls++
	var args []string
	var stores string
	for _, p := range proto.Params[:count] {
		args = append(args, s.argument(p, n))
		if strings.HasPrefix(p.Type, "out ") {
			stores += fmt.Sprintf("Data.Store(%d, %s);\n", 4096*s.calls+256*len(args), args[len(args)-1])
		}
	}
	call := callee + "(" + strings.Join(args, ", ") + ")"
	switch result := proto.Result; {
	case strings.HasSuffix(result, "Records<T>"):
		call += ".OutputComplete()"
	case result == "dx::HitObject":
		call = "dx::MaybeReorderThread(" + call + ")"
	case result != "void" && result != "sampler":
		call = fmt.Sprintf("Data.Store(%d, %s)", 4096*s.calls, call)
	}
	s.body += call + ";\n" + stores
}

// callee declares the object, if there is one, and returns what to call.
func (s *shader) callee() string {
	f := s.id.Function()
	switch {
	case f.Static:
		return "dx::HitObject::" + f.Name
	case f.Namespace == builtin.DX:
		return "dx::" + f.Name
	case s.object == nil:
		return f.Name
	case s.object.Object.IsResource():
		s.globals += s.object.String() + " object;\n"
	case s.object.Object.IsNodeOutputRecords():
		s.param = "[MaxRecords(1)] NodeOutput<Tracked> output"
		s.body = fmt.Sprintf("%s object = output.Get%s(1);\n", s.object, s.object.Object)
	case s.object.Object.IsStream():
		s.param, s.body = s.object.String()+" object", "object.Append(vertex[0]);\n"
	case s.object.Object.IsNode():
		s.param = s.object.String() + " object"
	default:
		s.body = s.object.String() + " object;\n"
	}
	return "object." + f.Name
}

func (s *shader) stage() target.Stage {
	stages := s.id.Function().Stages
	switch {
	case s.object != nil && s.object.Object.IsStream():
		return target.Geometry
	case s.object != nil && s.object.Object == types.HitObject:
		return target.RayGeneration
	case s.object != nil && s.object.Object.IsRasterizerOrdered():
		return target.Pixel
	}
	for _, stage := range []target.Stage{target.Compute, target.Pixel, target.Hull, target.Mesh, target.Amplification,
		target.RayGeneration, target.Intersection, target.AnyHit} {
		if stages == 0 || stages.Has(stage) {
			return stage
		}
	}
	return target.Node
}

// source returns a shader that calls every overload, and its profile.
func (s *shader) source() (text, profile string) {
	callee := s.callee()
	for _, proto := range builtin.Prototypes(s.id, s.object) {
		variants := 1
		if declaration := proto.Format(""); strings.ContainsRune(declaration, '<') || strings.Contains(declaration, "integer") {
			variants = len(members["numeric"])
		}
		for n := range variants {
			for count := len(proto.Params); count == len(proto.Params) || count >= 0 && proto.Params[count].Optional; count-- {
				s.add(callee, proto, count, n)
			}
		}
	}
	stage, model := s.stage(), max(s.id.Function().Model, target.SM67)
	entry := entries[stage]
	if stage == target.Node {
		entry = launchFor(entry, s.object)
	}
	text = prelude + s.globals + fmt.Sprintf(entry, s.param, "\n"+s.body)
	if stage.Prefix() == "" {
		stage = target.Library
	}
	return text, target.Profile{Stage: stage, Model: model}.String()
}

// launchFor changes the launch of a node to one that has the given input.
func launchFor(entry string, input *types.Type) string {
	const broadcast = `"broadcasting")] [NodeDispatchGrid(1, 1, 1)]`
	switch {
	case input == nil || !input.Object.IsNodeInput() || strings.Contains(input.String(), "Dispatch"):
		return entry
	case strings.Contains(input.String(), "Thread"):
		return strings.Replace(entry, broadcast, `"thread")]`, 1)
	}
	return strings.NewReplacer(broadcast, `"coalescing")]`, "main(", "main([MaxRecords(1)] ").Replace(entry)
}

// objectType returns a type of the given kind on which id may be called.
func objectType(tab *types.Table, o types.Object, id builtin.ID) *types.Type {
	named := func(name string) *types.Type { return types.NewStruct(&types.Struct{Name: name}) }
	switch {
	case o == types.RayQuery:
		return tab.RayQuery(0, 0)
	case o.Args() == types.ArgsNone:
		return tab.Object(o, nil, 0)
	case o == types.FeedbackTexture2D || o == types.FeedbackTexture2DArray:
		return tab.Object(o, tab.Object(types.FeedbackMinMip, nil, 0), 0)
	case o.IsStream():
		return tab.Object(o, named("Vertex"), 0)
	case o == types.RWDispatchNodeInputRecord || o.IsNodeOutput() || o.IsNodeOutputRecords():
		return tab.Object(o, named("Tracked"), 0)
	case o.IsNode():
		return tab.Object(o, named("Plain"), 0)
	case id == builtin.MethodGatherRaw:
		return tab.Object(o, types.Uint.Type(), 0)
	}
	return tab.Object(o, tab.Vector(types.Float, 3), 0)
}

func everyShader() []*shader {
	var all []*shader
	for _, ns := range []builtin.Namespace{builtin.Global, builtin.DX} {
		for id := range builtin.Functions(ns) {
			all = append(all, &shader{id: id})
		}
	}
	var tab types.Table
	for o := range types.NumObjects {
		for id := range builtin.Methods(o) {
			all = append(all, &shader{id: id, object: objectType(&tab, o, id)})
		}
	}
	return slices.DeleteFunc(all, func(s *shader) bool { return s.id.Function().Support != builtin.Supported })
}

// TestEveryOverloadCompiles calls each overload in the table, with each number of
// arguments and a spread of types. If dxv is installed, it must accept the result.
func TestEveryOverloadCompiles(t *testing.T) {
	validator, _ := exec.LookPath("dxv")
	for _, s := range everyShader() {
		text, profile := s.source()
		name := s.id.String()
		if s.object != nil {
			name = s.object.Object.String() + "." + name
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, err := compiler.Compile(t.Context(), compiler.Options{
				File: "overloads.hlsl", Source: []byte(text), Profile: profile, Native16: true,
				Output: compiler.Binary | compiler.LLVM,
			})
			if err != nil {
				t.Fatalf("%v\n%s", err, text)
			}
			if validator == "" || testing.Short() {
				return
			}
			file := filepath.Join(t.TempDir(), "shader.dxil")
			if err := os.WriteFile(file, result.Binary, 0o600); err != nil {
				t.Fatal(err)
			}
			if report, err := exec.CommandContext(t.Context(), validator, file).CombinedOutput(); err != nil {
				t.Errorf("%s\n%s", report, text)
			}
		})
	}
}

func TestUnsupportedFunctionsAreRefusedByName(t *testing.T) {
	for call, want := range map[string]string{
		"DebugBreak()":                  "'DebugBreak' is not supported: it belongs to Shader Model 6.10",
		"abort()":                       "'abort' is not supported",
		"tex2D(Smooth, float2(0, 0))":   "'tex2D' is not supported",
		"Barrier(UAV_MEMORY, 0)":        "'Barrier' requires shader model 6.8",
		"AddUint64(uint3(1, 2, 3), 1u)": "uint2 and uint4",
	} {
		text := "SamplerState Smooth; [numthreads(1, 1, 1)] void main() { " + call + "; }"
		_, err := compiler.Compile(t.Context(), compiler.Options{File: "t.hlsl", Source: []byte(text), Profile: "cs_6_7"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", call, err, want)
		}
	}
}
