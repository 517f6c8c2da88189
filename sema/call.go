package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// callSite is a call whose function has yet to be chosen.
type callSite struct {
	pos source.Pos
	// object is the expression before the dot, or nil.
	object *Expr
	args   []*Expr
	// explicit holds the arguments in angle brackets, and isInstance says that there are brackets.
	explicit   []syntax.Expr
	isInstance bool
}

func (c *checker) call(x *syntax.Call) *Expr {
	site := callSite{pos: x.Pos()}
	fun := x.Fun
	for paren, ok := fun.(*syntax.Paren); ok; paren, ok = fun.(*syntax.Paren) {
		fun = paren.X
	}
	name := fun
	if instance, ok := fun.(*syntax.Instance); ok {
		name, site.explicit, site.isInstance = instance.X, instance.Args, true
	}
	site.pos = name.Pos()
	switch name := name.(type) {
	case *syntax.Ident, *syntax.Scoped:
		return c.namedCall(&site, x, fun, name)
	case *syntax.Member:
		site.object = c.object(name.X)
		if !c.arguments(&site, x) || site.object.Kind == Bad || name.Name == token.NoName {
			return c.unfinishedCall(&site, name.Name)
		}
		return c.methodCall(&site, name.Name)
	case *syntax.ScopedMember:
		site.object = c.object(name.X)
		sym := c.resolve(name.Name, anyFunc)
		if !c.arguments(&site, x) || site.object.Kind == Bad || sym == nil {
			return c.bad(site.pos)
		}
		return c.callOverloads(&site, sym)
	}
	return c.callOperand(&site, x, c.operand(fun))
}

// arguments checks the arguments of a call, and reports whether all are sound.
func (c *checker) arguments(site *callSite, x *syntax.Call) bool {
	args, ok := c.arena.lists.take(len(x.Args)), true
	for i, arg := range x.Args {
		args[i] = c.expr(arg)
		ok = ok && args[i].Kind != Bad
	}
	site.args = args
	return ok
}

// unfinishedCall tells an editor which method a broken call names.
func (c *checker) unfinishedCall(site *callSite, name token.Name) *Expr {
	if t := site.object.Type; c.index != nil && t.IsObject() {
		c.noteIntrinsic(site.pos, builtin.Method(t, c.text(name)), t)
	} else if c.index != nil && t.IsStruct() {
		c.noteUse(site.pos, c.lookupIn(c.scopeOf(t), name, anyFunc))
	}
	return c.bad(site.pos)
}

// callOperand checks a call of a type, or of a value that has operator().
func (c *checker) callOperand(site *callSite, x *syntax.Call, callee *Expr) *Expr {
	if callee.Kind == typeName {
		return c.callType(site, x, callee.Type)
	}
	if !c.arguments(site, x) {
		return c.bad(site.pos)
	}
	return c.callValue(site, callee)
}

func (c *checker) callType(site *callSite, x *syntax.Call, t *types.Type) *Expr {
	if !c.arguments(site, x) {
		return c.bad(site.pos)
	}
	return c.construct(c.instantiated(t, site.pos), site.args, site.pos)
}

func (c *checker) callValue(site *callSite, callee *Expr) *Expr {
	if callee.Kind == Bad {
		return callee
	}
	if callee.Type.IsStruct() {
		if call := c.overloaded("()", site.pos, append([]*Expr{callee}, site.args...)...); call != nil {
			return call
		}
	}
	return c.fail(site.pos, "called object of type '%s' is not a function", callee.Type)
}

func (c *checker) namedCall(site *callSite, x *syntax.Call, fun, id syntax.Expr) *Expr {
	sym, in, name := c.find(id, anySymbol)
	if sym != nil && sym.Kind&anyFunc == 0 {
		if site.isInstance {
			return c.callOperand(site, x, c.operand(fun))
		}
		c.noteUse(site.pos, sym)
		if sym.Kind == TypeSymbol {
			// Constructions are common enough to be spared a node for the type.
			return c.callType(site, x, c.typeOf(sym, site.pos))
		}
		return c.callOperand(site, x, c.name(site.pos, sym))
	}
	var intrinsic builtin.ID
	var owner *types.Type
	switch {
	case in == nil || in == c.global:
		intrinsic = c.intrinsicNamed(name)
	case in.builtin != builtin.Global:
		intrinsic = builtin.Lookup(in.builtin, c.text(name))
	case in.typ != nil && in.typ.IsObject():
		if intrinsic, owner = builtin.Method(in.typ, c.text(name)), in.typ; !intrinsic.Function().Static {
			intrinsic = builtin.None
		}
	}
	sound := c.arguments(site, x)
	if in == nil && sound && (intrinsic == builtin.None || sym != nil) {
		sym = c.withAssociated(sym, name, site.args)
	}
	switch {
	case sym == nil && intrinsic == builtin.None:
		if sound || in != nil {
			c.undeclared(site.pos, in, name, anySymbol)
		}
		return c.bad(site.pos)
	case !sound:
		c.noteUse(site.pos, sym)
		c.noteIntrinsic(site.pos, intrinsic, owner)
		return c.bad(site.pos)
	case sym == nil:
		return c.intrinsicCall(site, intrinsic, owner)
	case intrinsic != builtin.None && c.prefersIntrinsic(site, sym, intrinsic):
		return c.intrinsicCall(site, intrinsic, nil)
	}
	return c.callOverloads(site, sym)
}

// prefersIntrinsic decides a call whose name is both an intrinsic's and the user's.
// An intrinsic that accepts the arguments wins over global functions. A method hides
// it, and so does a function of a namespace that fits exactly and is not the caller.
func (c *checker) prefersIntrinsic(site *callSite, sym *Symbol, id builtin.ID) bool {
	home := homeOf(sym)
	if home.kind == structScope || site.isInstance || c.match(site, id, nil) != nil {
		return false
	}
	if home == c.global {
		return true
	}
	best := c.choose(site, sym)
	return best.fn == nil || best.fn == c.fn || best.cost != 0
}

// homeOf returns the scope that declares a function or a function template.
func homeOf(sym *Symbol) *scope {
	if f := sym.Func(); f != nil {
		return f.outer
	}
	return sym.object.(*template).home
}

// withAssociated adds to an overload set, which may be nil, the functions that the
// types of the arguments bring: those of their namespaces and, for a call in a
// template, those that are declared after it.
func (c *checker) withAssociated(sym *Symbol, name token.Name, args []*Expr) *Symbol {
	if sym != nil && homeOf(sym).kind == structScope {
		return sym
	}
	if c.depth > 0 && c.limit != noLimit && (sym == nil || slices.ContainsFunc(args, func(e *Expr) bool { return !e.Type.IsScalar() })) {
		limit := c.limit
		c.limit = noLimit
		sym = c.withAssociated(c.lookup(name, anyFunc), name, args)
		c.limit = limit
		// The symbols that are too new would be skipped, so the set is copied without their numbers.
		var set *Symbol
		for ; sym != nil; sym = sym.next {
			if link := *sym; sym.Kind&anyFunc != 0 {
				link.seq, link.next, set = 0, set, &link
			}
		}
		return set
	}
	for _, arg := range args {
		if t := arg.Type; t.IsStruct() || t.Kind == types.KindEnum {
			s := c.scopeOf(t)
			for s.kind != namespaceScope {
				s = s.outer
			}
			if s != c.global {
				sym = overloadSet(c.lookupOwn(s, name, anyFunc), sym)
			}
		}
	}
	return sym
}

func (c *checker) methodCall(site *callSite, name token.Name) *Expr {
	t := site.object.Type
	if t.IsObject() {
		id := builtin.Method(t, c.text(name))
		if id == builtin.None {
			return c.fail(site.pos, "no method named '%s' in '%s'", c.text(name), t)
		}
		return c.intrinsicCall(site, id, t)
	}
	if !t.IsStruct() {
		return c.fail(site.pos, "member reference base type '%s' is not a structure", t)
	}
	sym := c.findMember(t, name, site.pos)
	if sym == nil {
		return c.bad(site.pos)
	}
	if sym.Kind&anyFunc != 0 {
		return c.callOverloads(site, sym)
	}
	c.noteUse(site.pos, sym)
	return c.callValue(site, c.memberOf(site.object, sym, site.pos))
}

// callOverloads builds the call of the best function in an overload set.
func (c *checker) callOverloads(site *callSite, set *Symbol) *Expr {
	best := c.choose(site, set)
	if best.fn == nil || best.rival != nil {
		c.noteUse(site.pos, set)
		c.reportNoBest(site, set, best)
		return c.bad(site.pos)
	}
	f := c.sizedFor(best.fn, site.args)
	c.noteUse(site.pos, f.symbol)
	if f.Result.IsError() || !f.Result.IsVoid() && c.complete(f.Result, site.pos, "the result").IsError() {
		return c.bad(site.pos)
	}
	e := c.node(Call, site.pos, f.Result, nil, nil)
	e.ref, e.Args = f, site.args
	if f.HasThis {
		if e.X = c.receiver(site, f); e.X.Kind == Bad {
			return e.X
		}
	}
	if len(e.Args) < len(f.Params) {
		e.Args = c.arena.lists.take(len(f.Params))
	}
	for i, p := range f.Params {
		if i < len(site.args) {
			e.Args[i] = c.pass(site.args[i], p)
		} else {
			e.Args[i] = p.Init
			c.useCallsIn(p.Init)
		}
	}
	c.use(f, site.pos)
	if !f.HasThis && site.object != nil && !isRepeatable(site.object) {
		return c.after(site.object, e)
	}
	return e
}

// sizes reports whether an argument gives its length to an array parameter, which it
// does if just one of them is unsized.
func sizes(arg, param *types.Type) bool {
	return param.IsArray() && arg.IsArray() && (param.Len == types.Unsized) != (arg.Len == types.Unsized) && types.Same(arg.Elem, param.Elem)
}

// sizedFor returns f, or a copy of it whose array parameters have the lengths of their arguments.
func (c *checker) sizedFor(f *Func, args []*Expr) *Func {
	var lengths []types.TemplateArg
	for i, arg := range args {
		if sizes(arg.Type, f.Params[i].Type) {
			lengths = append(lengths, count(i), count(arg.Type.Len))
		}
	}
	if lengths == nil {
		return f
	}
	in := c.instanceUnder(f, lengths)
	if in.fn == nil {
		sized := *f
		sized.Params, sized.Args = slices.Clone(f.Params), slices.Concat(f.Args, lengths)
		sized.state, sized.Reached, sized.Body, sized.Callees, sized.caller = dormant, false, nil, nil, nil
		for i := 0; i < len(lengths); i += 2 {
			p := *f.Params[lengths[i].Value]
			p.Type = c.types.Array(p.Type.Elem, int(lengths[i+1].Value))
			sized.Params[lengths[i].Value] = &p
		}
		in.fn = &sized
	}
	return in.fn
}

// receiver returns the object that a method is called on.
func (c *checker) receiver(site *callSite, f *Func) *Expr {
	object := site.object
	if object == nil {
		object = c.this(site.pos, f.Name)
	}
	switch {
	case object.Kind == Bad:
		return object
	case f.Owner.Struct.Keyword == types.KeywordInterface:
		return c.fail(site.pos, "a call of the interface method '%s' is not supported", f.Name)
	case !types.Same(object.Type, f.Owner) && !object.Type.DerivesFrom(f.Owner):
		return c.fail(site.pos, "call of the method '%s' without an object of type '%s'", f.Name, f.Owner)
	}
	return c.toBase(object, f.Owner)
}

// pass converts an argument for a parameter.
func (c *checker) pass(arg *Expr, p *Var) *Expr {
	switch {
	case p.Modifiers&types.GroupShared != 0:
		return arg
	case p.Modifiers&types.Out != 0:
		return c.passOut(arg, p.Type)
	}
	return c.implicit(arg, p.Type)
}

func (c *checker) passOut(arg *Expr, t *types.Type) *Expr {
	if !c.checkWritable(arg, arg.Pos) {
		return c.bad(arg.Pos)
	}
	if arg.Type.DerivesFrom(t) {
		return c.toBase(arg, t)
	}
	return arg
}

func isGroupShared(e *Expr) bool {
	for e.Kind >= Field && e.Kind <= Swizzle {
		e = e.X
	}
	return e.Kind == Ref && e.Var().Modifiers&types.GroupShared != 0
}

// use records a call of f.
func (c *checker) use(f *Func, pos source.Pos) {
	if f.state == dormant {
		c.enlist(f)
	}
	c.callees = append(c.callees, f)
	if !c.dead && !c.discarding && c.fn != nil {
		c.requireDefined(f, pos)
	}
}

func (c *checker) requireDefined(f *Func, pos source.Pos) {
	switch {
	case f.Attrs.Has("vk::ext_instruction"):
		c.errorf(pos, "inline SPIR-V is not supported: '%s' is declared with vk::ext_instruction", f.Name)
	case !f.Defined && c.Target.Stage != target.Library:
		c.errorf(pos, "function '%s' is called but never defined", f.Name).Notef(f.Pos, "it is declared here")
	}
}

// useCallsIn records the calls within a default argument.
func (c *checker) useCallsIn(e *Expr) {
	if e == nil {
		return
	}
	if e.Kind == Call {
		c.use(e.Func(), e.Pos)
	}
	c.useCallsIn(e.X)
	c.useCallsIn(e.Y)
	for _, arg := range e.Args {
		c.useCallsIn(arg)
	}
}
