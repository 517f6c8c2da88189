package hlsl

import (
	"slices"
	"testing"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// start returns the runtime for a vertex shader, and a builder in an empty
// function that stands for its main.
func start(tb testing.TB, text string) (*Runtime, *ir.Builder) {
	tb.Helper()
	t := target.Target{Profile: target.Profile{Stage: target.Vertex, Model: target.SM60}, Language: target.HLSL2021}
	diags := new(diag.List)
	pp := preprocess.New(preprocess.Options{Target: t}, source.NewFile("test.hlsl", text), diags)
	file := syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: t.Language, Builtin: sema.BuiltinName})
	program := sema.Check(file, sema.Options{Target: t, Entry: "main", Diags: diags})
	unit := shader.Analyze(program, shader.Options{Entry: "main"}, diags)
	if diags.HasErrors() {
		tb.Fatal(diags.All()[0].Message)
	}
	m := &ir.Module{Target: t}
	rt, main := New(m, unit), unit.Roots[0]
	fn := m.NewFunc(main.Name, rt.Type(main.Result), main.Pos)
	for _, v := range main.Params {
		param := rt.Type(v.Type)
		if v.Modifiers&types.Out != 0 {
			param = m.Types.Pointer(param, ir.SpaceFunction)
		}
		m.AddParam(fn, v.Name, param)
	}
	rt.Declare(main, fn)
	return rt, ir.NewBuilder(m, fn)
}

func TestLayoutsLoadAsPlainValues(t *testing.T) {
	rt, b := start(t, `
		struct Base { min16int2 narrow; };
		struct S : Base { row_major float2x3 m[2]; uint low : 4; uint high : 4; bool flag; };
		S s;
		void main() {}`)
	v := rt.unit.Program.Globals[0]
	p := rt.Uniform(b, v)
	if got := b.Load(p).Type; got != rt.Type(v.Type) {
		t.Errorf("the constant loads as %v, not as its value type", got)
	}
	var offsets []uint32
	for _, f := range p.Type.Elem.Fields {
		offsets = append(offsets, f.Offset)
	}
	if want := []uint32{0, 16, 76, 80}; !slices.Equal(offsets, want) {
		t.Errorf("offsets %v, want %v", offsets, want)
	}
	if matrices := p.Type.Elem.Fields[1].Type; matrices.Stride != 32 || matrices.Elem.Stride != 16 || !matrices.Elem.RowMajor {
		t.Errorf("the matrices are %+v of %+v", matrices, matrices.Elem)
	}
}

func TestHandlesFollowTheOrderOfDeclaration(t *testing.T) {
	rt, b := start(t, "Buffer<float> unused, first, second[2][3]; float loose; void main() {}")
	globals := rt.unit.Program.Globals
	row := rt.Resource(b, globals[2], b.ConstI32(1))
	first := rt.Resource(b, globals[1])
	rt.Uniform(b, globals[3])
	rt.Finish(nil)

	resources := rt.module.Shader.Resources
	if len(resources) != 3 || resources[0].Name != "$Globals" || resources[first.Imm].Name != "first" || resources[row.Imm].Name != "second" {
		t.Errorf("%d resources, with first at %d and second at %d", len(resources), first.Imm, row.Imm)
	}
	if index := row.Args[0]; row.Type.Len != 3 || index.Op != ir.OpMul || index.Args[1].Int() != 3 {
		t.Errorf("a row of handles is a %v at %v", row.Type, index.Op)
	}
}

const vertexShader = `
	struct Input { float3 position : POSITION; float4x4 world : WORLD; float2 uv[2] : UV; };
	void main(Input input, out float4 position : SV_Position, inout float4 color : COLOR) { position = 0; }`

func TestWrapperReadsThenCallsThenWrites(t *testing.T) {
	rt, _ := start(t, vertexShader)
	rt.Finish(nil)
	var got []uint64
	const call = ^uint64(0)
	rt.module.Funcs[1].Body.Walk(func(v *ir.Value) {
		switch v.Op {
		case ir.OpSignaturePtr:
			got = append(got, v.Imm)
		case ir.OpCall:
			got = append(got, call)
		}
	})
	in := func(i int) uint64 { return ir.Slot(ir.SigInput, i) }
	if want := []uint64{in(0), in(1), in(2), in(3), call, ir.Slot(ir.SigOutput, 0), ir.Slot(ir.SigOutput, 1)}; !slices.Equal(got, want) {
		t.Errorf("accesses %x, want %x", got, want)
	}
}

func BenchmarkWrapper(b *testing.B) {
	rt, _ := start(b, vertexShader)
	b.ReportAllocs()
	for b.Loop() {
		again := New(&ir.Module{Target: rt.module.Target}, rt.unit)
		again.funcs = rt.funcs
		again.Finish(nil)
	}
}
