package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// newStruct returns an incomplete struct, with an empty scope within outer.
func (c *checker) newStruct(name string, pos source.Pos, keyword token.Kind, outer *scope) *types.Type {
	st := &types.Struct{Name: name, Pos: pos, Scope: outer.path()}
	if around := outer.named(); around.kind == structScope {
		st.Outer = around.typ.Struct
	}
	switch keyword {
	case token.Class:
		st.Keyword = types.KeywordClass
	case token.Interface:
		st.Keyword = types.KeywordInterface
	}
	t := types.NewStruct(st)
	st.ID = c.register(&scope{kind: structScope, name: name, outer: outer, typ: t})
	return t
}

func (c *checker) declareStruct(name token.Name, pos source.Pos, keyword token.Kind) *types.Type {
	t := c.newStruct(c.text(name), pos, keyword, c.scope)
	c.declare(TagSymbol, name, pos, t, nil)
	return t
}

// declaredHere returns the struct or enum that the innermost block or scope
// already has for a name, or nil.
func (c *checker) declaredHere(name token.Name) *Symbol {
	var sym *Symbol
	if c.fn == nil {
		sym = c.newest(c.scope.named(), name)
	} else if i := c.names[name].local; i > c.block {
		sym = c.locals[i-1].symbol
	}
	for sym != nil && (sym.Kind != TagSymbol || !sym.Pos.IsValid()) {
		sym = sym.next
	}
	return sym
}

func (c *checker) structDecl(d *syntax.Struct) {
	var t *types.Type
	old := c.declaredHere(d.Name)
	if d.Scope != nil {
		if in := c.qualifier(d.Scope); in != nil {
			old = c.lookupOwn(in, d.Name, TagSymbol)
		}
	}
	switch {
	case d.Name == token.NoName || old == nil:
		t = c.declareStruct(d.Name, d.Pos(), d.Keyword)
	case !old.Type.IsStruct() || old.Type.Struct.Complete && d.Open.IsValid():
		c.redefined(d.Pos(), old)
		t = c.newStruct(c.text(d.Name), d.Pos(), d.Keyword, c.scope)
	default:
		t = old.Type
		c.noteDeclaration(d.Pos(), old)
	}
	c.define(d, t)
	if !d.Open.IsValid() {
		return
	}
	if c.fn != nil {
		c.scopeOf(t).outer = c.enclosing(d)
	}
	t.Struct.Pos = d.Pos()
	c.defineStruct(t, d)
}

// define records the type that a declaration defines, for the declarators after it.
func (c *checker) define(d syntax.Decl, t *types.Type) {
	if c.defined == nil {
		c.defined = make(map[syntax.Decl]*types.Type)
	}
	c.defined[d] = t
}

// defineStruct checks the bases and members of t.
func (c *checker) defineStruct(t *types.Type, d *syntax.Struct) {
	s, st := c.scopeOf(t), t.Struct
	saved := c.enter(s, c.limit)
	c.noteRegion(d.Open, d.Close, s)
	st.Attrs = c.attributes(d.Attrs)
	for _, base := range d.Bases {
		c.addBase(t, base)
	}
	s.members = slices.Grow(s.members, len(d.Members))
	st.Fields = make([]*types.Field, 0, len(d.Members))
	for i, m := range d.Members {
		if v, ok := m.(*syntax.Var); ok && !v.Mods.Has(syntax.Static) {
			c.field(t, v)
		} else if !c.Diags.Stopped() {
			c.decl(m)
			if inner, ok := m.(*syntax.Struct); ok && inner.Name == token.NoName && !declaresWith(d.Members[i+1:], inner) {
				c.anonymousMember(t, c.defined[m])
			}
		}
	}
	t.Finish()
	c.program.Structs = append(c.program.Structs, t)
	depth, size := 0, int64(0)
	for _, m := range st.Members {
		d, n := c.measure(m)
		depth, size = max(depth, d), min(size+max(n, 1), MaxTypeSize+1)
	}
	s.depth, s.size = uint16(depth+1), uint32(size)
	c.limited(t, d.Pos())
	c.context = saved
}

// declaresWith reports whether the first of some declarations has the type that d defines.
func declaresWith(rest []syntax.Decl, d syntax.Decl) (found bool) {
	if len(rest) > 0 {
		syntax.Inspect(rest[0], func(n syntax.Node) bool {
			if defined, ok := n.(*syntax.Defined); ok {
				found = found || defined.Decl == d
				return false
			}
			return !found
		})
	}
	return found
}

// indirectField is a member of an anonymous struct, as the struct around it names it.
type indirectField struct {
	through *Symbol // the unnamed field
	member  *Symbol
}

// anonymousMember gives t an unnamed field, whose members it shows as its own.
func (c *checker) anonymousMember(t, inner *types.Type) {
	f := &types.Field{Type: inner, Pos: inner.Struct.Pos, Annotations: c.onlyModifiers(0)}
	t.Struct.Fields = append(t.Struct.Fields, f)
	through := c.newSymbol(&c.kept, FieldSymbol, token.NoName, f.Pos, inner, f)
	for _, m := range c.scopeOf(inner).members {
		if sym := m.symbol; sym.Kind == FieldSymbol {
			c.declare(FieldSymbol, sym.Name, sym.Pos, sym.Type, indirectField{through, sym})
		}
	}
}

func (c *checker) addBase(t *types.Type, x syntax.Expr) {
	st := t.Struct
	base := c.complete(c.typeExpr(x), x.Pos(), "base").Plain()
	switch {
	case base.IsError():
		return
	case !base.IsStruct():
		c.errorf(x.Pos(), "base '%s' is not a struct or a class", base)
		return
	case base.Struct.Builtin != types.NotBuiltin:
		c.errorf(x.Pos(), "the built-in '%s' cannot be a base", base)
		return
	case st.Keyword == types.KeywordInterface:
		c.errorf(x.Pos(), "interfaces cannot inherit from other types")
	case base.Struct.Keyword == types.KeywordInterface:
		st.Interfaces = append(st.Interfaces, base)
	case st.Base != nil:
		c.errorf(x.Pos(), "multiple concrete base types specified")
		return
	default:
		st.Base = base
	}
	// The concrete base comes first, so that its methods are found before an interface's.
	s := c.scopeOf(t)
	if base == st.Base {
		s.usings = slices.Insert(s.usings, 0, using{scope: c.scopeOf(base)})
	} else {
		s.usings = append(s.usings, using{scope: c.scopeOf(base)})
	}
}

func (c *checker) field(t *types.Type, d *syntax.Var) {
	c.checkModifiers(d.Mods, onField, d.Pos())
	c.checkAnnotations(d.Annotations, onField)
	f := c.fields.new()
	*f = types.Field{Name: c.text(d.Name), Pos: d.Pos(), Annotations: c.annotations(d.Mods, d.Annotations)}
	f.Type, _ = c.declaredType(d.Type, d.Mods, d.Pos())
	f.Type = c.complete(f.Type, f.Pos, "field")
	switch {
	case f.Type.IsArray() && f.Type.Len == types.Unsized:
		f.Type = c.failType(f.Pos, "array dimensions of struct and class members must be explicit")
	case f.Type.Kind == types.KindString || f.Type.Object.IsSubobject():
		f.Type = c.failType(f.Pos, "a declaration of type '%s' may only appear in global scope", f.Type)
	case f.Type.Object == types.Effect:
		c.Diags.Warnf(warnEffects, f.Pos, "effect object ignored: effect syntax is deprecated")
		return
	case t.Struct.Keyword == types.KeywordInterface:
		c.errorf(f.Pos, "an interface cannot have the field '%s'", f.Name)
	case d.Init != nil:
		c.errorf(d.Init.Pos(), "struct and class members cannot have default values")
	case d.BitWidth != nil:
		c.bitField(f, d)
		if fields := t.Struct.Fields; f.IsBitField && f.BitWidth == 0 && (len(fields) == 0 || !fields[len(fields)-1].IsBitField) {
			return
		}
	}
	t.Struct.Fields = append(t.Struct.Fields, f)
	c.declare(FieldSymbol, d.Name, d.Pos(), f.Type, f)
}

func (c *checker) bitField(f *types.Field, d *syntax.Var) {
	pos := d.BitWidth.Pos()
	width, ok := c.integer(d.BitWidth)
	switch t := f.Type; {
	case !ok || t.IsError():
	case c.before(target.HLSL2021):
		c.errorf(pos, "bit-fields require HLSL 2021")
	case len(d.Semantics)+len(d.Registers)+len(d.Access) > 0:
		c.errorf(pos, "bit-fields are not allowed with HLSL annotations")
	case !isInteger(t) || t.IsVector() || t.IsMatrix():
		c.errorf(f.Pos, "bit-field '%s' has non-integral type '%s'", f.Name, t)
	case width < 0 || width == 0 && f.Name != "":
		c.errorf(f.Pos, "bit-field '%s' must have a positive width", f.Name)
	case width > int64(t.Scalar.Bits()):
		c.errorf(f.Pos, "width of bit-field '%s' (%d bits) exceeds that of its type (%d bits)", f.Name, width, t.Scalar.Bits())
	default:
		f.IsBitField, f.BitWidth = true, uint8(width)
	}
}

func (c *checker) enumDecl(d *syntax.Enum) {
	if c.before(target.HLSL2017) {
		c.errorf(d.Pos(), "enum is only allowed for HLSL 2017 and above")
	}
	t := c.enumType(d)
	c.define(d, t)
	s := c.scopeOf(t)
	if len(d.Values) == 0 {
		return
	}
	outer := c.scope
	c.scope = s
	symbols := make([]*Symbol, len(d.Values))
	var next, least, most int64
	widest := t.Scalar
	for i, e := range d.Values {
		if e.Value != nil {
			next, _ = c.integer(e.Value)
		}
		if least, most = min(least, next), max(most, next); d.Base == nil && !d.Scoped {
			widest = integerKind(least, most)
		}
		// Until the closing brace an enumerator is an integer.
		symbols[i] = c.newSymbol(&c.kept, ConstantSymbol, e.Name, e.Pos(), widest.Type(), constant.MakeInt(uint64(next), widest))
		c.noteDeclaration(e.Pos(), symbols[i])
		c.declareIn(s, symbols[i])
		next++
	}
	c.scope = outer
	t.Enum.Wide = widest.Bits() == 64 || integerKind(least, most) != types.Int
	if d.Base == nil && !d.Scoped && least == 0 {
		widest = widest.Unsigned()
	}
	t.Scalar = widest
	for _, sym := range symbols {
		sym.Type, sym.object = t, constant.MakeInt(sym.Value().Uint(), widest)
		switch alias := *sym; {
		case d.Scoped:
		case c.fn != nil:
			c.declareLocal(&alias)
		default:
			c.declareIn(c.scope.named(), &alias)
		}
	}
}

// enumType declares an enum, or finds its forward declaration.
func (c *checker) enumType(d *syntax.Enum) *types.Type {
	underlying := types.Int
	if d.Base != nil {
		if base := c.typeExpr(d.Base); base.IsScalar() && !base.Scalar.IsFloat() {
			underlying = base.Scalar
		} else if !base.IsError() {
			c.errorf(d.Base.Pos(), "non-integral type '%s' is an invalid underlying type", base)
		}
	}
	if old := c.declaredHere(d.Name); d.Name != token.NoName && old != nil && old.Type.Kind == types.KindEnum {
		if len(d.Values) == 0 || len(c.scopeOf(old.Type).members) == 0 {
			return old.Type
		}
	}
	enum := &types.Enum{Name: qualify(c.scope.path(), c.text(d.Name)), Scoped: d.Scoped, Wide: underlying.Bits() == 64}
	t := types.NewEnum(enum, underlying)
	enum.ID = c.register(&scope{kind: enumScope, name: c.text(d.Name), outer: c.scope, typ: t})
	c.declare(TagSymbol, d.Name, d.Pos(), t, nil)
	return t
}
