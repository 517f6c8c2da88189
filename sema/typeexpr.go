package sema

import (
	"math"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// typeExpr returns the type that x names, instantiated if it is a template's.
func (c *checker) typeExpr(x syntax.Expr) *types.Type {
	t := c.lazyType(x)
	return c.instantiated(t, x.Pos())
}

// lazyType is like typeExpr, but only names the instance of a template. Code may
// name instances that would be wrong to make.
func (c *checker) lazyType(x syntax.Expr) *types.Type {
	switch x := x.(type) {
	case *syntax.Ident:
		if sym := c.resolveIdent(x, anyType); sym != nil {
			return c.typeOf(sym, x.Pos())
		}
	case *syntax.Scoped:
		if sym := c.resolve(x, anyType); sym != nil {
			return c.typeOf(sym, x.Pos())
		}
	case *syntax.Instance:
		if sym := c.resolve(x.X, TypeTemplateSymbol); sym != nil {
			return c.typeInstance(sym, x.X.Pos(), x.Args)
		}
	case *syntax.Array:
		return c.arrayType(x)
	case *syntax.Modified:
		return c.modify(c.lazyType(x.Type), x.Mods, x.Pos())
	case *syntax.Defined:
		return c.defined[x.Decl]
	case *syntax.Elaborated:
		return c.elaborated(x)
	case *syntax.Decltype:
		return c.unevaluated(x.X).Type
	case *syntax.Paren:
		return c.lazyType(x.X)
	case *syntax.Bad:
	default:
		c.errorf(x.Pos(), "expected a type")
	}
	return types.Error
}

// typeOf returns the type that a symbol names when no template arguments follow.
func (c *checker) typeOf(sym *Symbol, pos source.Pos) *types.Type {
	if sym.Kind == TypeTemplateSymbol {
		return c.typeInstance(sym, pos, nil)
	}
	if t := sym.Type; t.Scalar != types.NoScalar && t.Scalar.Bits() == 16 && !sym.Pos.IsValid() {
		return c.narrowType(sym, pos)
	}
	if sym.Type.Object == types.HitObject && c.Target.Model < target.SM69 && !sym.Pos.IsValid() {
		c.Diags.Warnf(warnAvailability, pos, "'dx::HitObject' requires shader model 6.9 or greater")
	}
	return sym.Type
}

// narrowType checks the use of a built-in name for 16 bits or fewer.
func (c *checker) narrowType(sym *Symbol, pos source.Pos) *types.Type {
	s := sym.Type.Scalar
	if !s.IsMinPrecision() && !c.Target.Native16 {
		return c.failType(pos, "'%s' is only supported with the -enable-16bit-types option", c.text(sym.Name))
	}
	return sym.Type
}

// warnPromoted says that a declared minimum-precision type is not what it seems.
func (c *checker) warnPromoted(t *types.Type, pos source.Pos) {
	if s := t.Scalar; s.IsMinPrecision() {
		if machine := s.Machine(c.Target.Native16); machine != s {
			c.Diags.Warnf(warnConversion, pos, "'%s' is promoted to '%s'", s, machine)
		}
	}
}

func (c *checker) elaborated(x *syntax.Elaborated) *types.Type {
	if name, ok := x.Name.(*syntax.Ident); ok && x.Keyword != token.Typename && x.Keyword != token.Enum && c.lookup(name.Name, anyType) == nil {
		// As in C, "struct S" declares S if nothing else has.
		return c.declareStruct(name.Name, name.Pos(), x.Keyword)
	}
	return c.lazyType(x.Name)
}

// complete returns t if it can be the type of a value, or else reports why not.
func (c *checker) complete(t *types.Type, pos source.Pos, what string) *types.Type {
	if t.Kind == types.KindStruct && !t.Struct.Complete {
		t = c.instantiated(t, pos)
	}
	if t.IsVoid() || t.Kind == types.KindStruct && !t.Struct.Complete {
		return c.failType(pos, "%s has incomplete type '%s'", what, t)
	}
	return t
}

func (c *checker) arrayType(x *syntax.Array) *types.Type {
	elem := c.complete(c.typeExpr(x.Elem), x.Pos(), "array element")
	switch {
	case elem.IsArray() && elem.Len == types.Unsized:
		return c.failType(x.Pos(), "array element has incomplete type '%s'", elem)
	case elem.Kind == types.KindString:
		return c.failType(x.Pos(), "array of type string is not supported")
	case x.Len == nil:
		return c.types.Array(elem, types.Unsized)
	}
	size := c.expr(x.Len)
	if size.Kind == Bad {
		return types.Error
	}
	if !isInteger(size.Type) {
		return c.failType(size.Pos, "size of array has non-integer type '%s'", size.Type)
	}
	v, ok := scalarValue(size)
	switch {
	case !ok:
		return c.failType(size.Pos, "variable length arrays are not supported in HLSL")
	case v.Int() < 0:
		return c.failType(size.Pos, "array size is negative")
	case v.Int() > math.MaxUint32:
		return c.failType(size.Pos, "array is too large (%d elements)", v.Int())
	}
	return c.limited(c.types.Array(elem, int(v.Int())), x.Pos())
}

// measure returns how deeply t nests, and how many members it has at all depths.
func (c *checker) measure(t *types.Type) (depth int, size int64) {
	count := int64(1)
	for ; t.IsArray(); t = t.Elem {
		depth, count = depth+1, min(count*int64(max(t.Len, 1)), MaxTypeSize+1)
	}
	if t.IsStruct() {
		s := c.scopeOf(t)
		return depth + int(s.depth), count * int64(max(s.size, 1))
	}
	return depth, count * int64(t.Components())
}

// limited returns t unless it is too large or too deep.
func (c *checker) limited(t *types.Type, pos source.Pos) *types.Type {
	switch depth, size := c.measure(t); {
	case depth > MaxTypeDepth:
		c.exceeded(pos, "type is nested more than %d deep", MaxTypeDepth)
	case size > MaxTypeSize:
		c.exceeded(pos, "type is too large: it may hold at most %d values", MaxTypeSize)
	default:
		return t
	}
	return types.Error
}

const typeModifiers = syntax.Const | syntax.RowMajor | syntax.ColumnMajor | syntax.Snorm | syntax.Unorm |
	syntax.GloballyCoherent | syntax.ReorderCoherent | syntax.Unsigned | syntax.Signed

// modify returns t with the modifiers in m that belong to a type.
func (c *checker) modify(t *types.Type, m syntax.Modifiers, pos source.Pos) *types.Type {
	if !m.Has(typeModifiers) || t.IsError() {
		return t
	}
	if m.Has(syntax.Unsigned | syntax.Signed) {
		t = c.signed(t, m, pos)
	}
	inner := t.Innermost()
	mods := inner.Mods
	if mods&types.Packed != 0 && m.Has(syntax.RowMajor|syntax.ColumnMajor) {
		mods &^= types.Packed | types.Orientation
	}
	choose := func(a, b syntax.Modifiers, modA, modB types.Mods, allowed bool, where string) {
		switch {
		case !m.Has(a | b):
		case !allowed:
			c.errorf(pos, "'%s' can only be used with %s", m&(a|b), where)
		case m.Has(a) && (m.Has(b) || mods&modB != 0) || m.Has(b) && mods&modA != 0:
			c.errorf(pos, "'%s' and '%s' cannot be used together", a, b)
		case m.Has(a):
			mods |= modA
		default:
			mods |= modB
		}
	}
	choose(syntax.RowMajor, syntax.ColumnMajor, types.RowMajor, types.ColumnMajor, inner.IsMatrix(), "a matrix type")
	choose(syntax.Snorm, syntax.Unorm, types.SNorm, types.UNorm, inner.Scalar.IsFloat(), "a floating-point type")
	if coherence := m & (syntax.GloballyCoherent | syntax.ReorderCoherent); coherence != 0 {
		mods |= c.coherence(inner, coherence, pos)
	}
	if m.Has(syntax.Const) {
		mods |= types.Const
	}
	return c.types.WithMods(t, mods)
}

func (c *checker) coherence(t *types.Type, m syntax.Modifiers, pos source.Pos) types.Mods {
	global := m.Has(syntax.GloballyCoherent)
	switch {
	case t.IsError():
	case !t.Object.IsUAV() && (!global || t.Object != types.RWDispatchNodeInputRecord):
		c.errorf(pos, "'%s' is not a valid modifier for a declaration of type '%s'", m, t)
	case global:
		if m.Has(syntax.ReorderCoherent) {
			c.Diags.Warnf(warnIgnoredAttributes, pos, "'globallycoherent' implies 'reordercoherent'")
		}
		return types.GloballyCoherent
	default:
		return types.ReorderCoherent
	}
	return 0
}

func (c *checker) signed(t *types.Type, m syntax.Modifiers, pos source.Pos) *types.Type {
	switch {
	case !t.IsNumeric() || !t.Scalar.IsInteger() || t.Scalar == types.Min12Int:
		return c.failType(pos, "'%s' cannot be signed or unsigned", t)
	case m.Has(syntax.Unsigned):
		return c.types.WithScalar(t, t.Scalar.Unsigned())
	}
	return t
}

// declaredType returns the type of a declaration, and whether it is const.
func (c *checker) declaredType(x syntax.Expr, m syntax.Modifiers, pos source.Pos) (t *types.Type, isConst bool) {
	t = c.modify(c.typeExpr(x), m&^syntax.Const, pos)
	isConst = m.Has(syntax.Const)
	if inner := t.Innermost(); inner.Mods&(types.Const|types.Packed) != 0 {
		t, isConst = c.types.WithMods(t, inner.Mods&^(types.Const|types.Packed)), isConst || inner.Mods&types.Const != 0
	}
	c.warnPromoted(t, pos)
	if m.Has(packing) && c.isDependent(x) {
		m &^= packing
	}
	return c.oriented(t, m), isConst
}

const packing = syntax.PackRowMajor | syntax.PackColumnMajor

func packedOrientation(m syntax.Modifiers) types.Mods {
	if m.Has(syntax.PackRowMajor) {
		return types.RowMajor
	}
	return types.ColumnMajor
}

// isDependent reports whether a type is written in terms of a template's parameter.
// The pragma does not apply to such a type, which is no matrix where it is written.
func (c *checker) isDependent(x syntax.Expr) (found bool) {
	if c.depth == 0 {
		return false
	}
	for array, ok := x.(*syntax.Array); ok; array, ok = x.(*syntax.Array) {
		x = array.Elem
	}
	syntax.Inspect(x, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Ident); ok {
			for s := c.scope; s != nil && !found; s = s.outer {
				found = s.kind == unnamedScope && s.slot(name.Name) != nil
			}
		}
		return !found
	})
	return found
}

// oriented gives a matrix that has no orientation the default one.
func (c *checker) oriented(t *types.Type, m syntax.Modifiers) *types.Type {
	inner := t.Innermost()
	switch {
	case !inner.IsMatrix() || inner.Mods&types.Orientation != 0:
	case m.Has(syntax.PackRowMajor) || c.RowMajor && m.Has(packing):
		return c.types.WithMods(t, inner.Mods|packedOrientation(m))
	case c.RowMajor:
		return c.types.WithMods(t, inner.Mods|types.RowMajor)
	}
	return t
}

// unqualified returns t without the modifiers that only a typedef has.
func (c *checker) unqualified(t *types.Type) *types.Type {
	mods := t.Innermost().Mods
	if mods&types.Packed != 0 {
		mods &^= types.Packed | types.Orientation
	}
	return c.types.WithMods(t, mods&^types.Const)
}

// isInteger reports whether a value of type t can stand as one integer.
func isInteger(t *types.Type) bool { return t.Components() == 1 && !t.Scalar.IsFloat() }
