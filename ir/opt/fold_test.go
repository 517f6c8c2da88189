package opt

import (
	"math/rand/v2"
	"testing"

	"github.com/hlslc/hlslc/ir"
)

// expression is a random integer formula, built twice: once folded over
// parameters, and once over the constants that the parameters will have.
type expression struct{ symbolic, concrete *ir.Value }

// compute evaluates folded code, with nothing but the constant folder.
func compute(e *emitter, v *ir.Value, params []*ir.Value) *ir.Value {
	switch v.Op {
	case ir.OpConst:
		return v
	case ir.OpParam:
		return params[v.Imm]
	}
	var args []*ir.Value
	for _, a := range v.Args {
		args = append(args, compute(e, a, params))
	}
	return e.arith(v.Op, v.Type, args...)
}

func TestIntegerFoldsKeepTheirValue(t *testing.T) {
	binary := []ir.Op{ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpSDiv, ir.OpUDiv, ir.OpSRem, ir.OpURem, ir.OpShl, ir.OpLShr,
		ir.OpAShr, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax}
	numbers := []uint32{0, 1, 2, 3, 4, 7, 8, 15, 16, 24, 31, 0xFF, 0xFF00, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFF0, 0xFFFFFFFF}
	random := rand.New(rand.NewPCG(1, 2))
	number := func() uint32 { return numbers[random.IntN(len(numbers))] }

	for range 20000 {
		e := &emitter{m: new(ir.Module)}
		e.start(&ir.Func{NumValues: 1})
		var params []*ir.Value
		var pool []expression
		for i := range 2 {
			p := e.detached(ir.OpParam, ir.I32)
			p.Imm = uint64(i)
			params = append(params, e.i32(number()^random.Uint32()>>random.IntN(64)))
			pool = append(pool, expression{p, params[i]})
		}
		operand := func() expression {
			if random.IntN(5) < 2 {
				c := e.i32(number())
				return expression{c, c}
			}
			return pool[len(pool)-1-random.IntN(min(len(pool), 3))]
		}
		apply := func(op ir.Op, t *ir.Type, operands ...expression) expression {
			var symbolic, concrete []*ir.Value
			for _, x := range operands {
				symbolic, concrete = append(symbolic, x.symbolic), append(concrete, x.concrete)
			}
			return expression{e.arith(op, t, symbolic...), e.arith(op, t, concrete...)}
		}
		test := func() expression {
			return apply(ir.OpEq+ir.Op(random.IntN(int(ir.OpUGe-ir.OpEq+1))), ir.Bool, operand(), operand())
		}
		for range 8 {
			var next expression
			switch random.IntN(10) {
			case 0:
				next = apply(ir.OpSelect, ir.I32, test(), operand(), operand())
			case 1:
				next = apply(ir.OpZExt, ir.I32, apply(ir.OpAnd+ir.Op(random.IntN(3)), ir.Bool, test(), test()))
			case 2:
				next = apply(ir.OpZExt+ir.Op(random.IntN(2)), ir.I32, apply(ir.OpTrunc, ir.I16, operand()))
			default:
				next = apply(binary[random.IntN(len(binary))], ir.I32, operand(), operand())
			}
			pool = append(pool, next)
			if got := compute(e, next.symbolic, params); got != next.concrete {
				e.f.Result, e.m.Funcs = ir.Void, []*ir.Func{e.f}
				t.Fatalf("with %v, %v is %v, want %v:\n%v", params, next.symbolic, got, next.concrete, e.m)
			}
		}
	}
}
