package sema

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// match finds the overload of an intrinsic for a call, and leaves it in c.signature.
func (c *checker) match(site *callSite, id builtin.ID, object *types.Type) error {
	var typeArg *types.Type
	if len(site.explicit) > 0 {
		typeArg = c.unqualified(c.complete(c.typeExpr(site.explicit[0]), site.pos, "template argument"))
		if typeArg = c.oriented(typeArg, 0); typeArg.IsError() {
			return errReported
		}
	}
	call := &c.intrinsic
	call.ID, call.Object, call.TypeArg, call.Args = id, object, typeArg, call.Args[:0]
	for _, e := range site.args {
		arg := builtin.Arg{Type: e.Type, ReadOnly: !e.IsWritable()}
		if e.Type.Scalar == types.LitInt {
			least, most := literalRange(e)
			if arg.Value = most; least < 0 {
				arg.Value = least
			}
		} else if e.Type.Kind == types.KindEnum && typeArg == nil && !e.Type.Enum.Scoped && e.Type.Scalar == types.Uint {
			arg.Type = promoted(e.Type).Type()
		} else if e.Type.Object.IsConstantView() {
			arg.Type = e.Type.Elem
		}
		call.Args = append(call.Args, arg)
	}
	return builtin.Match(c.types, c.Target, call, &c.signature)
}

// errReported is an error that has been diagnosed already.
var errReported = errors.New("reported")

// intrinsicCall checks a call of a built-in function, or of a method of the given type.
func (c *checker) intrinsicCall(site *callSite, id builtin.ID, object *types.Type) *Expr {
	c.noteIntrinsic(site.pos, id, object)
	if len(site.explicit) > 1 {
		return c.fail(site.pos, "too many template arguments for '%s'", id)
	}
	if err := c.match(site, id, object); errors.Is(err, errReported) {
		return c.bad(site.pos)
	} else if err != nil {
		return c.fail(site.pos, "%s", err)
	}
	sig := &c.signature
	e := placed(c.node(Intrinsic, site.pos, sig.Result, nil, nil), sig.Place)
	e.Value, e.Args = constant.Value(id), site.args
	if object != nil && !id.Function().Static {
		e.X = site.object
	}
	keepsSignature := false
	for i, p := range sig.Params {
		arg := e.Args[i]
		switch {
		case p.Mode == builtin.Out || p.Mode == builtin.InOut:
			e.Args[i], keepsSignature = c.passOut(arg, p.Type), true
		case p.Mode == builtin.Ref:
			if keepsSignature = true; isBitField(arg) {
				return c.fail(arg.Pos, "a bit-field cannot be passed to '%s'", id)
			}
		case p.Type.Scalar.IsLiteral() && !e.Type.Scalar.IsLiteral():
			e.Args[i] = c.concrete(c.coerce(arg, p.Type))
		default:
			e.Args[i] = c.implicit(arg, p.Type)
			if p.Type.IsMatrix() && (object != nil || id.Function().Namespace == builtin.VK) {
				// A matrix is stored as the template argument says, or else as it was declared.
				sig.Params[i].Type, keepsSignature = cmp.Or(c.intrinsic.TypeArg, c.oriented(e.Args[i].Type, 0)), true
			}
		}
	}
	if e.Type == types.LitFloat.Type() {
		return foldIntrinsic(e)
	}
	if keepsSignature && c.arena == &c.kept {
		e.ref = &builtin.Signature{Result: sig.Result, Place: sig.Place, Params: slices.Clone(sig.Params)}
	}
	return e
}

// foldIntrinsic evaluates a call on float literals, which keeps all their 64 bits.
func foldIntrinsic(e *Expr) *Expr {
	first, last := e.Args[0], e.Args[len(e.Args)-1]
	if len(e.Args) > 2 || first.Kind != Const || last.Kind != Const || first.Type != e.Type || last.Type != e.Type {
		return e
	}
	if f, ok := builtin.Fold(e.Builtin(), first.Value.Float(), last.Value.Float()); ok {
		*e = Expr{Kind: Const, Pos: e.Pos, Type: e.Type, Value: constant.MakeFloat(f, types.LitFloat)}
	}
	return e
}
