package sema

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// isConstant reports whether v always has the value of its initialiser.
func (v *Var) isConstant() bool {
	return v.Modifiers&types.ReadOnly != 0 && v.Init != nil && (v.Storage == Local || v.Storage == Static)
}

// newVar starts a variable of any storage. Its Type is nil if it is declared auto.
func (c *checker) newVar(a *arena, d *syntax.Var, at declKind) *Var {
	c.checkModifiers(d.Mods, at, d.Pos())
	c.checkAnnotations(d.Annotations, at)
	v := a.vars.new()
	*v = Var{Name: c.text(d.Name), Pos: d.Pos()}
	mods := d.Mods
	if at == onParam || !c.isAuto(d.Type) {
		var isConst bool
		if v.Type, isConst = c.declaredType(d.Type, mods, d.Pos()); isConst {
			mods |= syntax.Const
		}
	}
	if at == onParam && !mods.Has(syntax.Out) {
		mods |= syntax.In
	}
	v.Annotations = c.annotations(mods, d.Annotations)
	return v
}

func (c *checker) isAuto(x syntax.Expr) bool {
	name, ok := x.(*syntax.Ident)
	return ok && c.text(name.Name) == "auto" && c.lookup(name.Name, anyType) == nil
}

func (c *checker) addGlobal(v *Var) {
	v.ID = int32(len(c.program.Globals))
	if !c.discarding {
		c.program.Globals = append(c.program.Globals, v)
	}
}

// globalVar declares a variable in a namespace, or a static member.
func (c *checker) globalVar(d *syntax.Var) {
	if d.Scope != nil {
		c.defineMemberVar(d)
		return
	}
	v := c.newGlobal(d)
	if v.Type != nil && v.Type.Innermost().Object == types.Effect {
		c.Diags.Warnf(warnEffects, d.Pos(), "effect object ignored: effect syntax is deprecated")
		c.declare(VarSymbol, d.Name, d.Pos(), v.Type, v)
		return
	}
	if v.outer == c.global && c.Target.Model >= target.SM66 && (v.Name == "ResourceDescriptorHeap" || v.Name == "SamplerDescriptorHeap") {
		c.errorf(v.Pos, "redefinition of the built-in '%s'", v.Name)
	}
	if old := c.newest(c.scope.named(), d.Name); old != nil && isRedeclaration(old.Var(), v) {
		return
	}
	c.initGlobal(v, d, func() *Symbol { return c.declare(VarSymbol, d.Name, d.Pos(), v.Type, v) })
}

func isRedeclaration(old, v *Var) bool {
	return old != nil && (old.Modifiers|v.Modifiers)&types.Extern != 0 && old.Type == v.Type
}

func (c *checker) newGlobal(d *syntax.Var) *Var {
	at := onGlobal
	if c.scope.named().kind == structScope {
		at = onField
	}
	v := c.newVar(&c.kept, d, at)
	if v.outer = c.scope.named(); d.BitWidth != nil {
		c.errorf(v.Pos, "'%s' is not a field, and so cannot be a bit-field", v.Name)
	}
	switch {
	case v.Type != nil && v.Type.Object.IsSubobject():
		v.Storage = Subobject
	case d.Mods.Has(syntax.GroupShared):
		v.Storage = GroupShared
	case v.Attrs.Has("vk::constant_id") || v.Attrs.Has("vk::ext_builtin_input"):
		v.Storage = Uniform
	case d.Mods.Has(syntax.Static) || v.Type != nil && v.Type.Kind == types.KindString:
		v.Storage = Static
	default:
		v.Storage = Uniform
	}
	return v
}

// initGlobal checks the initialiser of a global, and adds it to the program.
func (c *checker) initGlobal(v *Var, d *syntax.Var, declare func() *Symbol) {
	base := len(c.callees)
	c.initVar(v, d, declare)
	if v.Storage == Static {
		for _, f := range c.callees[base:] {
			c.reach(f)
			c.initCalls = append(c.initCalls, f)
		}
	}
	c.callees = c.callees[:base]
	c.checkGlobalType(v, d)
	if v.Storage == Uniform && v.Init != nil && !v.Attrs.Has("vk::constant_id") {
		c.Diags.Warnf(warnIgnoredInitializer, v.Pos, "the initializer of '%s' is ignored, since the host supplies it; did you mean 'static'?", v.Name)
	}
	if v.Type.Kind == types.KindString {
		// A string is only ever a name for its text.
		return
	}
	c.addGlobal(v)
	if v.Storage == Uniform && c.buffer != nil {
		v.Buffer = c.buffer
		c.buffer.Vars = append(c.buffer.Vars, v)
	}
}

func (c *checker) checkGlobalType(v *Var, d *syntax.Var) {
	t := v.Type
	switch {
	case t.Kind == types.KindString || v.Storage == Subobject:
		if v.outer != c.global {
			c.errorf(v.Pos, "a declaration of type '%s' may only appear in global scope", t)
		} else if d.Mods.Has(syntax.Extern) {
			c.errorf(v.Pos, "a declaration of type '%s' cannot be extern", t)
		} else if d.Init == nil {
			c.errorf(v.Pos, "a declaration of type '%s' needs to be initialized", t)
		}
	case v.Storage == Uniform && t.HasLongVector():
		c.errorf(v.Pos, "vectors of over 4 elements are not supported in cbuffers or tbuffers")
	case t.HasObject() && holdsObject(t, types.HitObject):
		c.errorf(v.Pos, "object 'dx::HitObject' is not allowed in a global variable")
	}
}

// defineMemberVar checks the definition of a static member outside its struct.
func (c *checker) defineMemberVar(d *syntax.Var) {
	in := c.qualifier(d.Scope)
	if in == nil {
		return
	}
	sym := c.lookupOwn(in, d.Name, VarSymbol)
	if sym == nil {
		c.errorf(d.Pos(), "no static member named '%s' in '%s'", c.text(d.Name), strings.Join(in.path(), "::"))
		return
	}
	c.noteDeclaration(d.Pos(), sym)
	v := sym.Var()
	t, _ := c.declaredType(d.Type, d.Mods, d.Pos())
	sameElements := t.IsArray() && v.Type.IsArray() && types.Same(t.Elem, v.Type.Elem) && min(t.Len, v.Type.Len) == types.Unsized
	switch {
	case t.IsError() || v.Type.IsError():
	case !types.Same(t, v.Type) && !sameElements:
		c.errorf(d.Pos(), "redefinition of '%s' with a different type: '%s' and '%s'", v.Name, t, v.Type)
	case d.Init != nil && v.Init != nil:
		c.redefined(d.Pos(), sym)
	case d.Init != nil:
		saved := c.enter(c.memberScope(in), c.limit)
		if v.Type.Len == types.Unsized {
			v.Type = t
		}
		// The initialiser runs here, after the globals that it may read.
		c.removeGlobal(v)
		c.initGlobal(v, d, func() *Symbol { return sym })
		c.context = saved
	}
}

func (c *checker) removeGlobal(v *Var) {
	globals := c.program.Globals
	if at := int(v.ID); at < len(globals) && globals[at] == v {
		c.program.Globals = slices.Delete(globals, at, at+1)
		for _, later := range c.program.Globals[at:] {
			later.ID--
		}
	}
}

// memberScope returns the scope for a definition of a member of s that stands
// outside s: names are looked up in s, but template parameters come first.
func (c *checker) memberScope(s *scope) *scope {
	if c.scope.kind != unnamedScope {
		return s
	}
	return &scope{kind: unnamedScope, outer: s, members: c.scope.members, byName: c.scope.byName}
}

func (c *checker) localVar(d *syntax.Var, list *stmtList) {
	var v *Var
	if d.Mods.Has(syntax.Static) {
		v = c.newVar(&c.kept, d, onLocal)
		v.Storage, v.outer = Static, &scope{kind: unnamedScope, outer: c.fn.outer, fn: c.fn}
		c.addGlobal(v)
	} else {
		v = c.newVar(c.arena, d, onLocal)
		v.ID = c.fn.NumVars
		c.fn.NumVars++
	}
	m := c.markExprs()
	c.initVar(v, d, func() *Symbol { return c.declare(VarSymbol, d.Name, d.Pos(), v.Type, v) })
	if !v.isConstant() {
		c.forget(m)
	}
	switch t := v.Type; {
	case t.Kind == types.KindString || t.Object.IsSubobject():
		c.errorf(v.Pos, "a declaration of type '%s' may only appear in global scope", t)
	case t.Object == types.Effect:
		c.Diags.Warnf(warnEffects, d.Pos(), "effect object ignored: effect syntax is deprecated")
		return
	case d.Init == nil && v.Storage == Local:
		c.hasUnset = true
	}
	if c.arena != &c.scratch {
		c.emit(list, Declare, d.Pos()).Var = v
	}
}

// initVar settles the type of v and checks its initialiser. It calls declare at
// the point from which the name is visible.
func (c *checker) initVar(v *Var, d *syntax.Var, declare func() *Symbol) {
	if v.Type == nil {
		c.deduceVar(v, d)
		declare().Type = v.Type
		return
	}
	v.Type = c.complete(v.Type, v.Pos, "variable")
	sym := declare()
	switch init := d.Init.(type) {
	case nil, *syntax.StateBlock:
	case *syntax.InitList:
		if v.Storage == Subobject {
			v.Init = c.subobjectList(v.Type, init)
		} else {
			v.Init = c.initList(v.Type, init)
		}
		if v.Type.Len == types.Unsized {
			v.Type = v.Init.Type
		}
	default:
		if c.isDefaultConstructor(v.Type, init) {
			break
		}
		c.warnCommaInit(init)
		v.Init = c.implicit(c.expr(init), v.Type)
	}
	if v.Type.IsArray() && v.Type.Len == types.Unsized && !mayBeUnsized(v) {
		v.Type = c.failType(v.Pos, "definition of variable with array type needs an explicit size or an initializer")
	}
	sym.Type = v.Type
}

// isDefaultConstructor reports whether init is "T()" for a RayQuery, which a
// declaration constructs anyway.
func (c *checker) isDefaultConstructor(t *types.Type, init syntax.Expr) (is bool) {
	if call, ok := init.(*syntax.Call); ok && len(call.Args) == 0 && t.Object == types.RayQuery {
		c.substitutes(func() { is = c.lazyType(call.Fun) == t })
	}
	return is
}

func mayBeUnsized(v *Var) bool {
	return v.Storage == Uniform && (v.Type.HasObject() || v.Modifiers&types.Extern != 0) || v.outer != nil && v.outer.kind == structScope
}

func (c *checker) warnCommaInit(init syntax.Expr) {
	if paren, ok := init.(*syntax.Paren); ok {
		if comma, ok := paren.X.(*syntax.Binary); ok && comma.Op == token.Comma {
			c.Diags.Warnf(warnCommaInInit, comma.Pos(), "comma expression used where a constructor list may have been intended")
		}
	}
}

// deduceVar checks a variable that is declared auto.
func (c *checker) deduceVar(v *Var, d *syntax.Var) {
	if _, isList := d.Init.(*syntax.InitList); isList || d.Init == nil {
		v.Type = c.failType(v.Pos, "declaration of variable '%s' with type 'auto' requires an expression to initialize it", v.Name)
		return
	}
	init := c.expr(d.Init)
	t := c.concreteType(init)
	if t.IsVoid() || t.Kind == types.KindString || t.Object >= types.ResourceHeap || t.Object.IsSubobject() {
		t = c.failType(v.Pos, "'auto' cannot deduce type '%s'", t)
	}
	v.Type = c.modify(t, d.Mods&^syntax.Const, v.Pos)
	v.Init = c.implicit(init, v.Type)
}
