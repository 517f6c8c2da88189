package opt_test

import (
	"testing"

	"github.com/hlslc/hlslc/codegen"
	"github.com/hlslc/hlslc/compiler"
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/preprocess"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/ir/opt"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/shader"
	"github.com/hlslc/hlslc/tests/generate"
)

// generated returns the code generator's IR for a random program.
func generated(t testing.TB, seed uint64) (*ir.Module, *diag.List) {
	opts, diags := compiler.Options{Profile: "cs_6_6", Entry: "main", Native16: true}, new(diag.List)
	target, _ := opts.Target()
	pp := preprocess.New(preprocess.Options{Target: target}, source.NewFile("random.hlsl", generate.Program(seed)), diags)
	file := syntax.Parse(pp, syntax.Options{Names: pp.Names(), Diags: diags, Language: target.Language, Builtin: sema.BuiltinName})
	program := sema.Check(file, opts.CheckOptions(target, diags))
	if diags.HasErrors() {
		t.Fatal(diags.All()[0])
	}
	return codegen.Generate(program, shader.Analyze(program, opts.InterfaceOptions(target), diags), codegen.Options{}, diags), diags
}

func TestOutputHasThePromisedForm(t *testing.T) {
	for seed := range uint64(60) {
		m, diags := generated(t, seed)
		opt.Run(m, opt.Options{Level: int(seed % 2 * 3), AfterPass: func(pass string) {
			if err := m.Verify(); err != nil {
				t.Fatalf("seed %d, after %s: %v", seed, pass, err)
			}
		}}, diags)
		if diags.HasErrors() || len(m.Funcs) != 1 {
			t.Fatalf("seed %d: %d errors, and %d functions are left", seed, diags.ErrorCount(), len(m.Funcs))
		}
		m.Funcs[0].Body.Walk(func(v *ir.Value) {
			switch op := v.Op; {
			case op.IsCompound(), op >= ir.OpInsert && op <= ir.OpNonUniform, op == ir.OpCall, op == ir.OpField,
				op.IsArithmetic() && !v.Type.IsScalar():
				t.Errorf("seed %d: %v of %v is left", seed, op, v.Type)
			}
		})
	}
}

func BenchmarkRun(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		m, diags := generated(b, 1)
		b.StartTimer()
		opt.Run(m, opt.Options{Level: 3}, diags)
	}
}
