package ir_test

import (
	"math"
	"strings"
	"testing"

	"github.com/hlslc/hlslc/ir"
)

func newBuilder(result *ir.Type, params ...*ir.Type) *ir.Builder {
	m := new(ir.Module)
	f := m.NewFunc("f", result, 0)
	for _, t := range params {
		m.AddParam(f, "p", t)
	}
	return ir.NewBuilder(m, f)
}

func TestBuilderDropsUnreachableCode(t *testing.T) {
	b := newBuilder(ir.I32, ir.Bool)
	r := b.If(b.Func.Params[0])
	b.Return(b.ConstI32(1))
	b.Return(b.ConstI32(2))
	b.Else(r)
	b.Return(b.ConstI32(3))
	b.End(r)
	loop := b.Loop()
	b.Repeat(loop)
	b.End(loop)

	const want = `func @f(%1 bool) i32
  %2: if %1
    return 1
  else
    return 3
`
	if got := b.String(); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	if err := b.Verify(); err != nil {
		t.Error(err)
	}
}

func TestVerifyFindsFaults(t *testing.T) {
	faults := map[string]func(b *ir.Builder){
		"is not in scope": func(b *ir.Builder) {
			r := b.Labelled()
			inner := b.Arith(ir.OpAdd, b.Func.Params[0], b.ConstI32(1))
			b.End(r)
			b.Return(inner)
		},
		"falls off its end": func(b *ir.Builder) { b.Var(ir.I32) },
		"wrong operand or result types": func(b *ir.Builder) {
			b.Return(b.Arith(ir.OpAdd, b.Func.Params[0], b.ConstFloat(ir.F32, 1)))
		},
		"label is out of scope": func(b *ir.Builder) {
			r := b.Labelled()
			b.End(r)
			b.Exit(r)
		},
	}
	for want, build := range faults {
		b := newBuilder(ir.I32, ir.I32)
		build(b)
		if err := b.Verify(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestConstantsAreInterned(t *testing.T) {
	m := new(ir.Module)
	var first []*ir.Value
	for i := range 1000 {
		first = append(first, m.ConstI32(i))
	}
	for i, c := range first {
		if m.ConstI32(i) != c {
			t.Fatalf("%d was made twice", i)
		}
	}
	if c := m.ConstInt(ir.I16, -1); c != m.Const(ir.I16, 0xFFFF) || c.Int() != -1 {
		t.Errorf("-1 as an I16 has bits %#x and value %d", c.Imm, c.Int())
	}
	if m.Undef(ir.I32) == m.ConstI32(0) {
		t.Error("undef is the constant zero")
	}
}

func TestFloatBits(t *testing.T) {
	for _, test := range []struct {
		t    *ir.Type
		x    float64
		want uint64
	}{
		{ir.F16, 1, 0x3C00},
		{ir.F16, 1 + 0x1p-11, 0x3C00},           // a tie goes to even
		{ir.F16, 1 + 0x1p-11 + 0x1p-40, 0x3C01}, // rounding through a float would lose the last term
		{ir.F16, 65520, 0x7C00},
		{ir.F32, 0.1, 0x3DCCCCCD},
		{ir.F32, math.Copysign(math.NaN(), -1), 0x7FC00000},
	} {
		if got := ir.FloatBits(test.t, test.x); got != test.want {
			t.Errorf("%v as %v is %#x, want %#x", test.x, test.t, got, test.want)
		}
	}
}

func TestLayoutTypesLoadAsPlainOnes(t *testing.T) {
	var ts ir.Types
	matrix := ts.LayoutMatrix(ir.SignedI16, 2, 3, false, 16)
	array := ts.LayoutArray(matrix, 4, 48)
	if got, want := array.Value(), ts.Array(ts.Matrix(ir.I16, 2, 3), 4); got != want {
		t.Errorf("the array loads as %v, want %v", got, want)
	}
	if row := ts.Row(matrix); row.Stride != 16 || row.Value() != ts.Vector(ir.I16, 3) {
		t.Errorf("a column-major row has stride %d and loads as %v", row.Stride, row.Value())
	}
}

func TestEveryOpHasAName(t *testing.T) {
	for op := ir.OpInvalid; !op.IsShaderOp(); op++ {
		if op.String() == "" {
			t.Errorf("operation %d has no row", op)
		}
	}
}
