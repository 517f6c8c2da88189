package llvm

import (
	"math"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/ir"
	"github.com/hlslc/hlslc/target"
)

// Whole shaders are tested by the lit tests.

func TestScalarConstants(t *testing.T) {
	for _, c := range []struct {
		t    *ir.Type
		bits uint64
		want string
	}{
		{ir.Bool, 1, "i1 true"},
		{ir.I16, 0xFFFE, "i16 -2"},
		{ir.I64, 1 << 63, "i64 -9223372036854775808"},
		{ir.F16, 0x3C00, "half 0xH3C00"},
		{ir.F32, ir.FloatBits(ir.F32, -1.5), "float -1.500000e+00"},
		{ir.F32, ir.FloatBits(ir.F32, 0.1), "float 0x3FB99999A0000000"},
		{ir.F32, ir.FloatBits(ir.F32, math.Inf(1)), "float 0x7FF0000000000000"},
		{ir.F64, ir.FloatBits(ir.F64, math.NaN()), "double 0x7FF8000000000000"},
	} {
		if got := scalarConstant(c.t, scalarType(c.t), c.bits).String(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

// library returns a module with one exported function, of n additions.
func library(name string, n int) *ir.Module {
	m := &ir.Module{Target: target.Target{Profile: target.Profile{Stage: target.Library, Model: target.SM66}}, Shader: new(abi.Shader)}
	f := m.NewFunc(name, ir.F32, source.NoPos)
	f.Linkage = ir.Exported
	x, b := m.AddParam(f, "entry", ir.F32), ir.NewBuilder(m, f)
	for range n {
		x = b.Arith(ir.OpFAdd, x, b.Arith(ir.OpSin, x))
	}
	b.Return(x)
	return m
}

func TestUsersTextStaysText(t *testing.T) {
	sources := &SourceInfo{Files: []*source.File{source.NewFile("a", "\"}\n!9 = ")}}
	text := Text(library("llvm.sin.f32", 1), Options{SourceName: "x\"\n", Sources: sources})
	for _, want := range []string{`source_filename = "x\22\0A"`, `!"\22}\0A!9 = "`, "define float @_llvm.sin.f32(float %entry.2)"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}

func BenchmarkText(b *testing.B) {
	m := library("f", 1000)
	b.ReportAllocs()
	for b.Loop() {
		Text(m, Options{})
	}
}
