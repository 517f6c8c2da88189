package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/layout"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// expr checks an expression. The result may still have a literal type.
func (c *checker) expr(x syntax.Expr) *Expr {
	e := c.operand(x)
	if e.Kind == typeName {
		return c.fail(e.Pos, "'%s' is a type, not a value", e.Type)
	}
	return e
}

// exprIf checks an expression whose value matters only if live.
func (c *checker) exprIf(x syntax.Expr, live bool) *Expr {
	dead := c.dead
	c.dead = dead || !live
	e := c.expr(x)
	c.dead = dead
	return e
}

// operand checks an expression or a type.
func (c *checker) operand(x syntax.Expr) (e *Expr) {
	switch x := x.(type) {
	case *syntax.Ident:
		e = c.name(x.Pos(), c.resolveIdent(x, anySymbol))
	case *syntax.Literal:
		e = c.literal(x)
	case *syntax.Member:
		e = c.member(x)
	case *syntax.Binary:
		e = c.binary(x)
	case *syntax.Call:
		e = c.call(x)
	case *syntax.Paren:
		e = c.operand(x.X)
	case *syntax.Index:
		e = c.subscript(x)
	case *syntax.Unary:
		e = c.unary(x)
	case *syntax.Cast:
		e = c.castExpr(x)
	case *syntax.Conditional:
		e = c.conditional(x)
	default:
		e = c.rareOperand(x)
	}
	if c.index != nil {
		c.index.noteType(x, e.Type)
	}
	return e
}

func (c *checker) rareOperand(x syntax.Expr) *Expr {
	switch x := x.(type) {
	case *syntax.Scoped:
		return c.name(x.Pos(), c.resolve(x, anySymbol))
	case *syntax.Instance:
		return c.instanceOperand(x)
	case *syntax.ScopedMember:
		object := c.object(x.X)
		if sym := c.resolve(x.Name, anySymbol); sym != nil && object.Kind != Bad {
			return c.memberOf(object, sym, x.Name.Pos())
		}
		return c.bad(x.Pos())
	case *syntax.This:
		return c.this(x.Pos(), "this")
	case *syntax.String:
		e := c.node(String, x.Pos(), types.String, nil, nil)
		e.ref = &types.AttrArg{Pos: x.Pos(), Kind: types.ArgString, Text: x.Value, Parts: x.Parts}
		return e
	case *syntax.Sizeof:
		return c.sizeof(x)
	case *syntax.InitList:
		return c.fail(x.Pos(), "an initializer list can only initialize a variable")
	case *syntax.Bad, *syntax.StateBlock:
		return c.bad(x.Pos())
	}
	return c.typeOperand(x.Pos(), c.lazyType(x))
}

func (c *checker) typeOperand(pos source.Pos, t *types.Type) *Expr {
	if t.IsError() {
		return c.bad(pos)
	}
	return c.node(typeName, pos, t, nil, nil)
}

// resolveIdent is resolve, with a short cut for the commonest case.
func (c *checker) resolveIdent(x *syntax.Ident, want SymbolKind) *Symbol {
	if sym := c.lookup(x.Name, want); sym != nil && c.index == nil {
		return sym
	}
	return c.resolve(x, want)
}

// name returns the operand that a symbol stands for. The symbol is nil after
// an error.
func (c *checker) name(pos source.Pos, sym *Symbol) *Expr {
	if sym == nil {
		return c.bad(pos)
	}
	switch sym.Kind {
	case VarSymbol:
		return c.ref(sym.object.(*Var), pos)
	case FieldSymbol:
		return c.memberOf(c.this(pos, c.text(sym.Name)), sym, pos)
	case ConstantSymbol:
		return c.namedConstant(sym, pos)
	case TagSymbol, TypeSymbol, TypeTemplateSymbol:
		return c.typeOperand(pos, c.typeOf(sym, pos))
	case NamespaceSymbol:
		return c.fail(pos, "unexpected namespace name '%s': expected an expression", c.text(sym.Name))
	case VarTemplateSymbol:
		return c.fail(pos, "use of template '%s' requires template arguments", c.text(sym.Name))
	}
	return c.fail(pos, "function '%s' must be called", c.text(sym.Name))
}

func (c *checker) namedConstant(sym *Symbol, pos source.Pos) *Expr {
	switch object := sym.object.(type) {
	case nil:
		if c.Target.Model < target.SM66 {
			return c.fail(pos, "'%s' requires shader model 6.6 or greater", c.text(sym.Name))
		}
		return c.node(Heap, pos, sym.Type, nil, nil)
	case builtin.Constant:
		if c.Target.Model < object.Model {
			c.Diags.Warnf(warnAvailableConstant, pos, "%s is used in shader model %s but was introduced in %s", object.Name, c.Target.Model, object.Model)
		}
		return c.constant(pos, sym.Type, constant.Value(object.Value))
	}
	if sym.Type.IsError() {
		return c.bad(pos)
	}
	return c.constant(pos, sym.Type, sym.Value())
}

func (c *checker) ref(v *Var, pos source.Pos) *Expr {
	flags := isPlace | isWritable
	switch {
	case v.Type.IsError():
		return c.bad(pos)
	case v.Type.Kind == types.KindString && v.Init != nil && v.Init.Kind == String:
		text := *v.Init
		text.Pos = pos
		return &text
	case v.Modifiers&types.ReadOnly != 0:
		if v.isConstant() && v.Init.Kind == Const {
			return c.constant(pos, v.Init.Type, v.Init.Value)
		}
		flags = isPlace
	case v.Storage != Uniform || c.Compatible && c.before(target.HLSL2017):
	case v.Type.HasObject():
		flags |= isUniform
	default:
		flags = isPlace
	}
	e := c.node(Ref, pos, v.Type, nil, nil)
	e.flags, e.ref = flags, v
	return e
}

// this returns the object of the current method, for the sake of the named member.
func (c *checker) this(pos source.Pos, member string) *Expr {
	if c.fn == nil || !c.fn.HasThis {
		return c.fail(pos, "invalid use of '%s' outside a non-static method", member)
	}
	e := c.node(This, pos, c.fn.Owner, nil, nil)
	if e.flags = isPlace; !c.fn.ConstThis {
		e.flags |= isWritable
	}
	return e
}

// unevaluated checks an operand that is only there for its type.
func (c *checker) unevaluated(x syntax.Expr) *Expr {
	callees, dead := len(c.callees), c.dead
	c.dead = true
	e := c.operand(x)
	c.callees, c.dead = c.callees[:callees], dead
	return e
}

func (c *checker) sizeof(x *syntax.Sizeof) *Expr {
	e := c.unevaluated(x.X)
	t := c.complete(e.Type, x.Pos(), "the operand of sizeof")
	switch {
	case isBitField(e):
		return c.fail(x.Pos(), "invalid application of 'sizeof' to a bit-field")
	case t.IsError():
		return c.bad(x.Pos())
	case t.Scalar.IsLiteral():
		return c.fail(x.Pos(), "invalid application of 'sizeof' to literal type '%s'", t)
	case t.HasObject() || t.IsArray() && t.Len == types.Unsized:
		return c.fail(x.Pos(), "invalid application of 'sizeof' to type '%s'", t)
	}
	return c.constant(x.Pos(), types.Uint.Type(), constant.Value(layout.SizeOf(t, c.Target.Native16)))
}

func (c *checker) castExpr(x *syntax.Cast) *Expr {
	t := c.unqualified(c.typeExpr(x.Type))
	if list, ok := x.X.(*syntax.InitList); ok {
		return c.initList(t, list)
	}
	return c.cast(c.expr(x.X), t, x.Pos())
}

// integer returns the value of an integer constant expression, or reports that x is none.
func (c *checker) integer(x syntax.Expr) (int64, bool) { return c.integerValue(c.expr(x)) }

func (c *checker) integerValue(e *Expr) (int64, bool) {
	v, ok := scalarValue(e)
	if ok = ok && isInteger(e.Type); !ok && e.Kind != Bad {
		c.errorf(e.Pos, "expression is not an integral constant expression")
	}
	return v.Int(), ok
}
