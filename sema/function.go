package sema

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

type funcState uint8

const (
	// dormant is an instance of a template, or a method of one, that nothing has
	// called. It is not in Program.Funcs, and its body is not checked.
	dormant funcState = iota
	listed
	// calling and acyclic mark the search for recursion.
	calling
	acyclic
)

// newFunc checks the signature of a function that is a member of outer.
func (c *checker) newFunc(d *syntax.Func, outer *scope) *Func {
	f := c.funcs.new()
	*f = Func{Name: c.text(d.Name), Pos: d.Pos(), ConstThis: d.Const, Defined: d.Body != nil, decl: d, outer: outer, within: c.scope, depth: c.depth}
	at := onFunc
	if outer.kind == structScope {
		at = onMethod
		f.Owner, f.HasThis = outer.typ, !d.Mods.Has(syntax.Static)
	}
	c.checkModifiers(d.Mods, at, f.Pos)
	c.checkAnnotations(d.Annotations, at)
	f.Annotations = c.annotations(d.Mods&^syntax.Const, d.Annotations)
	f.ClipPlanes = c.clipPlanes(d.Attrs)
	f.Result, _ = c.declaredType(d.Result, d.Mods, f.Pos)
	if f.Result.Kind == types.KindString {
		f.Result = c.failType(f.Pos, "return value of type string is not supported")
	}

	callees := len(c.callees)
	f.Params = c.params.take(len(d.Params))
	for i, p := range d.Params {
		f.Params[i] = c.param(f, p)
		f.Params[i].ID = int32(i)
	}
	c.callees = c.callees[:callees]
	if len(f.Params) == 1 && f.Params[0].Type.IsVoid() && f.Params[0].Name == "" {
		f.Params = nil
	}
	if f.HasThis && (f.Attrs.Has("shader") || slices.ContainsFunc(f.Attrs, impliesStage)) {
		c.errorf(f.Pos, "the method '%s' cannot be a shader", f.Name)
	}
	if strings.HasPrefix(f.Name, "operator") {
		c.checkOperator(f)
	}
	return f
}

func (c *checker) param(f *Func, d *syntax.Var) *Var {
	v := c.newVar(&c.kept, d, onParam)
	v.Storage = Param
	switch t := v.Type; {
	case t.IsVoid() && (d.Name != token.NoName || len(f.Params) > 1):
		v.Type = c.failType(v.Pos, "a parameter cannot have type 'void'")
	case t.Kind == types.KindString:
		v.Type = c.failType(v.Pos, "parameter of type string is not supported")
	case t.Object.IsStream() && (!d.Mods.Has(syntax.In) || !d.Mods.Has(syntax.Out)):
		c.errorf(v.Pos, "stream-output object must be an inout parameter")
	case d.Mods.Has(syntax.Payload) && !d.Mods.Has(syntax.In):
		c.errorf(v.Pos, "'payload' object must be an in parameter")
	case d.Mods.Has(syntax.Mesh&^syntax.Payload) && !d.Mods.Has(syntax.Out):
		c.errorf(v.Pos, "'%s' object must be an out parameter", d.Mods&syntax.Mesh)
	case d.Mods.Has(syntax.GroupShared):
		if f.Modifiers&types.Export != 0 || f.Attrs.Has("noinline") {
			c.errorf(f.Pos, "an exported or noinline function cannot have a groupshared parameter")
		}
		if c.before(target.HLSL202x) {
			c.Diags.Warnf(warnGroupShared202x, v.Pos, "groupshared parameters are an extension before HLSL 202x")
		}
	}
	if list, ok := d.Init.(*syntax.InitList); ok {
		v.Init = c.initList(v.Type, list)
	} else if d.Init != nil {
		v.Init = c.implicit(c.expr(d.Init), v.Type)
	}
	return v
}

func (c *checker) checkOperator(f *Func) {
	symbol := f.Name[len("operator"):]
	switch {
	case f.decl.Conversion:
		c.errorf(f.Pos, "conversion operator overloading is not allowed")
	case symbol == "" || symbol[0] == '_' || symbol[0] >= 0x80 || unicode.IsLetter(rune(symbol[0])) || unicode.IsDigit(rune(symbol[0])):
	case c.before(target.HLSL2021):
		c.errorf(f.Pos, "operator overloading requires HLSL 2021")
	case symbol == "++" || symbol == "--" || symbol == "->" || strings.HasSuffix(symbol, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, symbol):
		c.errorf(f.Pos, "overloading '%s' is not allowed", f.Name)
	case f.Owner == nil && c.before(target.HLSL202x):
		c.errorf(f.Pos, "overloading non-member '%s' is not allowed", f.Name)
	}
}

func (c *checker) funcDecl(d *syntax.Func) {
	outer := c.scope.named()
	saved := c.enter(c.scope, c.limit)
	defer func() { c.context = saved }()
	if saved.fn != nil && d.Body != nil {
		c.errorf(d.Pos(), "function definition is not allowed here")
		return
	}
	for saved.fn != nil && outer.kind != namespaceScope {
		outer = outer.outer
	}
	if d.Scope != nil {
		if outer = c.qualifier(d.Scope); outer == nil {
			return
		}
		c.scope = c.memberScope(outer)
	}
	f := c.newFunc(d, outer)
	f.limit = c.limit
	switch old := c.previous(outer, d.Name, f); {
	case old != nil:
		c.noteDeclaration(f.Pos, old.symbol)
		c.redeclare(old, f)
		f = old
	case d.Scope != nil:
		c.errorf(f.Pos, "out-of-line definition of '%s' does not match any declaration in '%s'", f.Name, strings.Join(outer.path(), "::"))
		return
	default:
		c.checkDefaults(f)
		f.symbol = c.newSymbol(&c.kept, FuncSymbol, d.Name, f.Pos, f.Result, f)
		c.noteDeclaration(f.Pos, f.symbol)
		c.declareIn(outer, f.symbol)
		if c.depth == 0 || c.index != nil && c.index.drafting && c.depth == 1 {
			c.enlist(f)
		}
	}
	if saved.fn != nil {
		// A prototype in a block is visible there, whatever its number.
		c.context = saved
		c.declare(FuncSymbol, d.Name, f.Pos, f.Result, f)
	} else if f.decl == d && c.limit == noLimit {
		f.limit = c.seq
	}
}

// enlist makes a function part of the program.
func (c *checker) enlist(f *Func) {
	f.state, f.ID = listed, int32(len(c.program.Funcs))
	c.program.Funcs = append(c.program.Funcs, f)
}

// previous returns the function of a scope that f declares again, or nil.
func (c *checker) previous(s *scope, name token.Name, f *Func) *Func {
	for sym := c.newest(s, name); sym != nil; sym = sym.next {
		if old := sym.Func(); old != nil && old.outer == s && sameParams(old, f) {
			return old
		}
	}
	return nil
}

func sameParams(a, b *Func) bool {
	const mode = types.In | types.Out | types.GroupShared
	return a.ConstThis == b.ConstThis && slices.EqualFunc(a.Params, b.Params, func(p, q *Var) bool {
		return types.Same(p.Type, q.Type) && !p.Type.IsError() && p.Modifiers&mode == q.Modifiers&mode
	})
}

// redeclare merges a later declaration, f, into the first.
func (c *checker) redeclare(old, f *Func) {
	switch {
	case !types.Same(old.Result, f.Result) && !old.Result.IsError() && !f.Result.IsError():
		c.errorf(f.Pos, "functions that differ only in their return type cannot be overloaded").Notef(old.Pos, "previous declaration is here")
		return
	case old.Defined && f.Defined:
		c.errorf(f.Pos, "redefinition of '%s'", f.Name).Notef(old.Pos, "previous definition is here")
		return
	case f.Modifiers&^old.Modifiers&types.Static != 0 && f.Owner == nil:
		c.errorf(f.Pos, "static declaration of '%s' follows non-static declaration", f.Name).Notef(old.Pos, "previous declaration is here")
	}
	for i, p := range f.Params {
		q := old.Params[i]
		if p.Init != nil && q.Init != nil {
			c.errorf(p.Pos, "redefinition of default argument").Notef(q.Pos, "previous definition is here")
		}
		p.Init = cmp.Or(p.Init, q.Init)
		q.Init = p.Init
	}
	c.checkDefaults(f)
	old.Annotations = mergeAnnotations(old.Annotations, f.Annotations)
	if f.ClipPlanes != nil {
		old.ClipPlanes = f.ClipPlanes
	}
	if f.Defined {
		old.adopt(f)
	}
}

// adopt gives f the body of its definition.
func (f *Func) adopt(definition *Func) {
	d := definition
	f.Pos, f.Params, f.Result, f.Defined, f.decl, f.within, f.limit = d.Pos, d.Params, d.Result, d.Defined, d.decl, d.within, d.limit
}

func mergeAnnotations(old, later *types.Annotations) *types.Annotations {
	if old == later {
		return old
	}
	merged := *later
	merged.Modifiers |= old.Modifiers
	merged.Semantic = cmp.Or(later.Semantic, old.Semantic)
	for _, a := range old.Attrs {
		if !later.Attrs.Has(a.Name) {
			merged.Attrs = append(merged.Attrs, a)
		}
	}
	return &merged
}

func (c *checker) checkDefaults(f *Func) {
	for i := 1; i < len(f.Params); i++ {
		if p := f.Params[i]; p.Init == nil && f.Params[i-1].Init != nil {
			c.errorf(p.Pos, "missing default argument on parameter '%s'", p.Name)
			return
		}
	}
}

// body checks the body of f, with its nodes in a. It keeps them if f is reached.
func (c *checker) body(f *Func, a *arena) {
	d := f.decl
	if d.Body == nil {
		return
	}
	c.context = context{scope: f.within, limit: f.limit, arena: a, fn: f, depth: f.depth}
	c.noteRegion(d.Pos(), d.Body.Close, f.within)
	errors := c.Diags.ErrorCount()
	outer := c.openBlock()
	if !f.Result.IsVoid() {
		c.complete(f.Result, f.Pos, "the result")
	}
	for i, p := range f.Params {
		c.complete(p.Type, p.Pos, "parameter")
		c.declare(VarSymbol, d.Params[i].Name, p.Pos, p.Type, p)
		c.hasUnset = c.hasUnset || p.Modifiers&types.In == 0
	}
	f.NumVars = int32(len(f.Params))
	var list stmtList
	c.stmts(d.Body.Stmts, &list)
	c.closeBlock(outer, d.Body)
	if !f.Result.IsVoid() && !f.Result.IsError() && errors == c.Diags.ErrorCount() && flow(list.first)&fallsThrough != 0 {
		c.Diags.Warnf(warnMissingReturn, d.Body.Close, "control may reach the end of the non-void function '%s'", f.Name)
	}
	if c.temporaries.first != nil {
		c.temporaries.last.Next, list.first = list.first, c.temporaries.first
	}
	if f.Reached {
		f.Body = &Stmt{Kind: Block, Pos: d.Body.Pos(), Body: list.first}
		if c.hasUnset && !c.Diags.HasErrors() {
			checkUnset(f, c.Diags)
		}
		for _, callee := range c.callees {
			if callee.caller != f {
				callee.caller = f
				f.Callees = append(f.Callees, callee)
			}
		}
	}
	c.callees = c.callees[:0]
}
