package sema

import (
	"math"
	"slices"

	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// Eval returns the leaves of a constant expression, in the order in which an
// initialiser list gives them: matrices row by row, and each bit-field on its own.
// It sees through const variables, and fails on anything that needs a call or
// has an effect. The result must not be changed.
func Eval(e *Expr) (leaves []constant.Value, ok bool) {
	if e.Type.HasObject() {
		return nil, false
	}
	switch e.Kind {
	case Const:
		return []constant.Value{e.Value}, true
	case Ref:
		return e.Var().constantLeaves()
	case Field, Base, Index:
		return evalPart(e)
	case Construct, List:
		return evalList(e)
	case Cond, Select:
		return evalChoice(e)
	case Intrinsic:
		return evalIntrinsic(e)
	case Swizzle, Convert, Unary, Binary, Logical:
		if x, ok := Eval(e.X); ok {
			return evalOperation(e, x)
		}
	}
	return nil, false
}

// scalarValue returns the value of a constant expression that has one component.
func scalarValue(e *Expr) (constant.Value, bool) {
	if e.Kind == Const {
		return e.Value, true
	}
	if e.Type.Components() == 1 {
		if leaves, ok := Eval(e); ok {
			return leaves[0], true
		}
	}
	return 0, false
}

func (v *Var) constantLeaves() ([]constant.Value, bool) {
	if !v.isConstant() {
		return nil, false
	}
	if v.leaves == nil {
		// It is marked first, since an initialiser may name its own variable.
		v.leaves = new([]constant.Value)
		*v.leaves, _ = Eval(v.Init)
	}
	return *v.leaves, int64(len(*v.leaves)) == v.Type.Leaves()
}

func evalPart(e *Expr) ([]constant.Value, bool) {
	whole, ok := Eval(e.X)
	if !ok {
		return nil, false
	}
	start, n := int64(0), e.Type.Leaves()
	switch e.Kind {
	case Index:
		at, ok := scalarValue(e.Y)
		if !ok || at.Uint() >= uint64(len(whole))/uint64(max(n, 1)) {
			return nil, false
		}
		start = at.Int() * n
	case Field:
		s := e.X.Type.Struct
		start = int64(len(whole))
		for _, f := range s.Fields[e.Field().Index:] {
			start -= f.Type.Leaves()
		}
	}
	return whole[start : start+n], true
}

func evalList(e *Expr) ([]constant.Value, bool) {
	if e.Type.HasBitField() {
		return nil, false
	}
	leaves := make([]constant.Value, 0, e.Type.Leaves())
	var from []run
	for _, arg := range e.Args {
		if arg.Kind == Const {
			leaves = append(leaves, arg.Value)
		} else if part, ok := Eval(arg); ok {
			leaves = append(leaves, part...)
		} else {
			return nil, false
		}
		from = appendRuns(from, arg.Type)
	}
	convertLeaves(leaves, from, appendRuns(nil, e.Type))
	return leaves, true
}

// convertLeaves converts values in place between the types of two lists of leaves.
func convertLeaves(leaves []constant.Value, from, to []run) {
	for i, v := range leaves {
		leaves[i] = constant.Convert(v, from[0].leaf.Scalar, to[0].leaf.Scalar)
		from, to = skipLeaves(from, 1), skipLeaves(to, 1)
	}
}

func evalChoice(e *Expr) ([]constant.Value, bool) {
	cond, ok := Eval(e.X)
	if !ok {
		return nil, false
	}
	if e.Kind == Cond {
		return Eval(e.Args[1-cond[0]])
	}
	a, okA := Eval(e.Args[0])
	b, okB := Eval(e.Args[1])
	if !okA || !okB {
		return nil, false
	}
	leaves := slices.Clone(b)
	for i := range leaves {
		if cond[i%len(cond)].Bool() {
			leaves[i] = a[i]
		}
	}
	return leaves, true
}

func evalIntrinsic(e *Expr) ([]constant.Value, bool) {
	id, s := e.Builtin(), e.Type.Scalar
	if id != builtin.Min && id != builtin.Max {
		return evalBitCast(e)
	}
	x, ok := Eval(e.Args[0])
	if !ok || s.IsFloat() {
		return nil, false
	}
	y, ok := Eval(e.Args[1])
	leaves := slices.Clone(y)
	for i := range leaves {
		if less, _ := constant.Binary(token.Less, x[i], y[i], s); less.Bool() == (id == builtin.Min) {
			leaves[i] = x[i]
		}
	}
	return leaves, ok
}

// evalBitCast evaluates asuint, asint and asfloat on 32-bit values.
func evalBitCast(e *Expr) ([]constant.Value, bool) {
	id := e.Builtin()
	if id != builtin.AsUint && id != builtin.AsInt && id != builtin.AsFloat || len(e.Args) != 1 || e.Args[0].Type.Scalar.Bits() != 32 {
		return nil, false
	}
	leaves, ok := Eval(e.Args[0])
	leaves = slices.Clone(leaves)
	for i, v := range leaves {
		bits := uint32(v)
		if e.Args[0].Type.Scalar.IsFloat() {
			bits = math.Float32bits(float32(v.Float()))
		}
		if leaves[i] = constant.MakeInt(uint64(bits), e.Type.Scalar); id == builtin.AsFloat {
			// A Value cannot be trusted with the payload of a NaN.
			f := float64(math.Float32frombits(bits))
			leaves[i], ok = constant.MakeFloat(f, types.Float), ok && !math.IsNaN(f)
		}
	}
	return leaves, ok
}

// evalOperation evaluates a node whose X has the leaves x.
func evalOperation(e *Expr, x []constant.Value) ([]constant.Value, bool) {
	if e.Kind == Convert {
		return evalConvert(x, e.X.Type, e.Type)
	}
	var y []constant.Value
	ok := true
	if e.Y != nil {
		y, ok = Eval(e.Y)
	}
	leaves := make([]constant.Value, e.Type.Components())
	for i := 0; i < len(leaves) && ok; i++ {
		switch e.Kind {
		case Swizzle:
			leaves[i] = x[e.Component(i)]
		case Unary:
			leaves[i] = constant.Unary(e.Op, x[i], e.X.Type.Scalar)
		default:
			leaves[i], ok = constant.Binary(e.Op, x[i], y[i], e.X.Type.Scalar)
		}
	}
	return leaves, ok
}

func evalConvert(x []constant.Value, from, to *types.Type) ([]constant.Value, bool) {
	if to.IsVoid() || from.HasBitField() || to.HasBitField() {
		return nil, false
	}
	leaves := make([]constant.Value, to.Leaves())
	source := appendRuns(nil, from)
	switch {
	case from.Components() == 1:
		source[0].count = int64(len(leaves))
		for i := range leaves {
			leaves[i] = x[0]
		}
	case from.IsMatrix() && to.IsMatrix():
		for i := range leaves {
			leaves[i] = x[i/to.Cols*from.Cols+i%to.Cols]
		}
	default:
		copy(leaves, x)
	}
	convertLeaves(leaves, source, appendRuns(nil, to))
	return leaves, true
}
