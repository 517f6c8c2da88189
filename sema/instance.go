package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// canonical returns t as a template argument: only const tells like types apart.
func (c *checker) canonical(t *types.Type) *types.Type {
	return c.types.WithMods(t.Plain(), t.Innermost().Mods&types.Const)
}

// instanceOf returns the record of a template's instance, begun or not.
func (c *checker) instanceOf(t *template, args []types.TemplateArg) *instance {
	in := c.instanceUnder(t, args)
	in.of, in.args = t, args
	return in
}

// instanceUnder returns the record that a list of arguments leads to from a root.
func (c *checker) instanceUnder(root any, args []types.TemplateArg) (in *instance) {
	if c.instances == nil {
		c.instances = make(map[instanceKey]*instance)
	}
	for _, arg := range args {
		key := instanceKey{root, arg}
		if in = c.instances[key]; in == nil {
			in = new(instance)
			c.instances[key] = in
		}
		root = in
	}
	return in
}

// mayInstantiate reports whether one more instantiation is within the limits.
func (c *checker) mayInstantiate(pos source.Pos) bool {
	switch {
	case c.depth >= MaxTemplateDepth:
		c.exceeded(pos, "templates are instantiated more than %d deep", MaxTemplateDepth)
	case len(c.instances) > MaxInstances:
		c.exceeded(pos, "there are more than %d instances of templates", MaxInstances)
	}
	return !c.Diags.Stopped()
}

// exceeded reports a limit. It ends the compilation even during a substitution.
func (c *checker) exceeded(pos source.Pos, format string, limit int) {
	c.overLimit = true
	c.Diags.Fatalf(pos, format, limit)
}

// substitutes runs check and reports whether it found no error. It keeps none of
// the diagnostics, unless a limit was exceeded.
func (c *checker) substitutes(check func()) bool {
	mark := c.Diags.Mark()
	check()
	return !c.overLimit && !c.Diags.Rewind(mark)
}

// enterTemplate starts to check the text of t, with its first parameters bound.
func (c *checker) enterTemplate(t *template, args []types.TemplateArg) context {
	saved := c.enter(&scope{kind: unnamedScope, outer: t.within}, t.limit)
	c.depth++
	for i, arg := range args {
		c.bind(t.params[i], arg)
	}
	return saved
}

func (c *checker) bind(p *syntax.TemplateParam, arg types.TemplateArg) {
	sym := c.newSymbol(&c.kept, TypeSymbol, p.Name, p.Pos(), arg.Type, nil)
	if arg.IsValue {
		sym.Kind, sym.object = ConstantSymbol, constant.Value(arg.Value)
	} else if p.Params != nil && !arg.Type.IsError() {
		sym.Kind, sym.Type, sym.object = TypeTemplateSymbol, nil, c.passed[arg.Value].object
	}
	c.noteDeclaration(p.Pos(), sym)
	c.scope.add(sym)
}

// templateArg checks an argument, in the present context, for a parameter. A value
// keeps its own type. The result has the error type after an error.
func (c *checker) templateArg(p *syntax.TemplateParam, x syntax.Expr) types.TemplateArg {
	switch {
	case p.Params != nil:
		// A template is passed as its index among those that have been.
		if sym := c.resolve(x, TypeTemplateSymbol); sym != nil {
			i := slices.IndexFunc(c.passed, func(s *Symbol) bool { return s.object == sym.object })
			if i < 0 {
				i, c.passed = len(c.passed), append(c.passed, sym)
			}
			return types.TemplateArg{Type: types.Void, Value: int64(i)}
		}
	case p.Type == nil:
		return types.TemplateArg{Type: c.canonical(c.lazyType(x))}
	default:
		e := c.expr(x)
		if n, ok := c.integerValue(e); ok {
			return types.TemplateArg{Type: e.Type, Value: n, IsValue: true}
		}
	}
	return types.TemplateArg{Type: types.Error}
}

// completeArgs fills the gaps in args from the defaults, and converts the values to
// the types of their parameters. It reports whether that is possible.
func (c *checker) completeArgs(t *template, args []types.TemplateArg, pos source.Pos) bool {
	if !slices.ContainsFunc(args, func(arg types.TemplateArg) bool { return isMissing(arg) || arg.IsValue }) {
		return true
	}
	saved := c.enterTemplate(t, nil)
	defer func() { c.context = saved }()
	for i, p := range t.params {
		arg := &args[i]
		if arg.Type == nil && (p.Default == nil || !c.mayInstantiate(pos)) {
			c.errorf(pos, "too few template arguments for '%s'", c.text(t.symbol.Name))
			return false
		} else if arg.Type == nil {
			*arg = c.templateArg(p, p.Default)
		}
		if arg.IsValue {
			want := c.typeExpr(p.Type).Plain()
			if !isInteger(want) && !want.IsError() {
				want = c.failType(p.Pos(), "a template parameter cannot have type '%s'", want)
			}
			arg.Type, arg.Value = want, constant.Convert(constant.Value(arg.Value), types.Int64, want.Scalar).Int()
		}
		if arg.Type.IsError() {
			return false
		}
		c.bind(p, *arg)
	}
	return true
}

// explicitArgs checks the arguments in angle brackets. The result has an entry for
// every parameter, or is nil after an error.
func (c *checker) explicitArgs(t *template, pos source.Pos, list []syntax.Expr) []types.TemplateArg {
	if !c.checkArgumentCount(pos, c.text(t.symbol.Name), len(list), 0, len(t.params)) {
		return nil
	}
	args := make([]types.TemplateArg, len(t.params))
	for i, x := range list {
		if args[i] = c.templateArg(t.params[i], x); args[i].Type.IsError() {
			return nil
		}
	}
	return args
}

// named returns the instance that a template and its arguments name, or nil.
func (c *checker) named(t *template, pos source.Pos, list []syntax.Expr) *instance {
	args := c.explicitArgs(t, pos, list)
	if args == nil || !c.completeArgs(t, args, pos) || !c.mayInstantiate(pos) {
		return nil
	}
	return c.instanceOf(t, args)
}

// userInstance returns the type that a struct template or an alias template names.
func (c *checker) userInstance(t *template, pos source.Pos, list []syntax.Expr) *types.Type {
	in := c.named(t, pos, list)
	if in == nil {
		return types.Error
	}
	if in.typ != nil {
		return in.typ
	}
	switch d := t.decl.(type) {
	case *syntax.Typedef:
		saved := c.enterTemplate(t, in.args)
		alias := c.aliased(d)
		c.context = saved
		if alias.IsError() {
			return alias
		}
		in.typ = alias
	case *syntax.Struct:
		in.typ = c.newStruct(c.text(d.Name), d.Pos(), d.Keyword, t.home)
		in.typ.Struct.Args = in.args
		c.scopeOf(in.typ).instance = in
	}
	return in.typ
}

// instantiated readies a type that has only been named for use. An instance of a
// template gets its members, and the decltype of a literal becomes int or float.
func (c *checker) instantiated(t *types.Type, pos source.Pos) *types.Type {
	switch {
	case t.Scalar.IsLiteral():
		return c.types.WithScalar(t, t.Scalar.Machine(false))
	case t.IsStruct() && !t.Struct.Complete:
		return c.instantiateStruct(t, pos)
	}
	return t
}

func (c *checker) instantiateStruct(t *types.Type, pos source.Pos) *types.Type {
	s := c.scopeOf(t)
	in := s.instance
	if in == nil || in.begun {
		return t
	}
	chosen, args := c.specialization(in, pos)
	if chosen == nil || !c.mayInstantiate(pos) {
		return types.Error
	}
	d := chosen.decl.(*syntax.Struct)
	if !d.Open.IsValid() {
		return t
	}
	in.begun = true
	mark := c.Diags.Mark()
	saved := c.enterTemplate(chosen, args)
	// Within the struct its bare name is the instance.
	c.scope.add(c.newSymbol(&c.kept, TagSymbol, d.Name, d.Pos(), in.typ, nil))
	s.outer = c.scope
	c.defineStruct(in.typ, d)
	c.context = saved
	in.of.complete = append(in.of.complete, in)
	for _, member := range in.of.outside {
		c.defineOutside(member, in)
	}
	c.noteInstantiation(mark, pos, in)
	return t
}

// noteInstantiation tells the errors since a mark which instance they arose in.
func (c *checker) noteInstantiation(mark diag.Mark, pos source.Pos, in *instance) {
	const maxNotes = 10
	for _, d := range c.Diags.Since(mark) {
		if len(d.Notes) < maxNotes {
			d.Notef(pos, "in the instantiation of '%s' requested here", c.spell(in))
		}
	}
}

// specialization returns the most specific definition for an instance, and the
// arguments for its parameters. It returns nil after an error.
func (c *checker) specialization(in *instance, pos source.Pos) (best *template, args []types.TemplateArg) {
	if in.special != nil {
		return in.special, nil
	}
	best, args = in.of, in.args
	ambiguous := false
	for _, spec := range in.of.specs {
		bound := c.matchPattern(spec, in.args)
		switch {
		case bound == nil:
		case best == in.of || spec.specificity() > best.specificity():
			best, args, ambiguous = spec, bound, false
		case spec.specificity() == best.specificity():
			ambiguous = true
		}
	}
	if ambiguous {
		c.errorf(pos, "ambiguous specializations of '%s'", c.spell(in))
		return nil, nil
	}
	return best, args
}

// instanceOperand checks X<Args> outside a call.
func (c *checker) instanceOperand(x *syntax.Instance) *Expr {
	pos := x.X.Pos()
	switch sym := c.resolve(x.X, TypeTemplateSymbol|VarTemplateSymbol|anyFunc); {
	case sym == nil:
	case sym.Kind == TypeTemplateSymbol:
		return c.typeOperand(pos, c.typeInstance(sym, pos, x.Args))
	case sym.Kind != VarTemplateSymbol:
		return c.name(pos, sym)
	default:
		if v := c.varInstance(sym.object.(*template), pos, x.Args); v != nil {
			return c.ref(v, pos)
		}
	}
	return c.bad(pos)
}

func (c *checker) varInstance(t *template, pos source.Pos, list []syntax.Expr) *Var {
	in := c.named(t, pos, list)
	if in == nil {
		return nil
	}
	if in.v != nil {
		return in.v
	}
	chosen, args := c.specialization(in, pos)
	if chosen == nil {
		return nil
	}
	saved := c.enterTemplate(chosen, args)
	d := chosen.decl.(*syntax.Var)
	v := c.newGlobal(d)
	v.Name = string(types.AppendTemplateArgs([]byte(v.Name), in.args))
	c.initGlobal(v, d, func() *Symbol { in.v = v; return new(Symbol) })
	c.context = saved
	return v
}

// funcInstance returns an instance of a function template, or nil if its signature
// cannot be formed.
func (c *checker) funcInstance(t *template, args []types.TemplateArg, pos source.Pos) *Func {
	if !c.substitutes(func() { c.completeArgs(t, args, pos) }) || slices.ContainsFunc(args, isMissing) || !c.mayInstantiate(pos) {
		return nil
	}
	in := c.instanceOf(t, args)
	if in.begun {
		return in.fn
	}
	in.begun = true
	saved := c.enterTemplate(t, args)
	var f *Func
	if c.substitutes(func() { f = c.newFunc(t.decl.(*syntax.Func), t.home) }) && !f.Result.IsError() {
		f.Args, f.limit, f.symbol = args, t.limit, t.symbol
		in.fn = f
	}
	c.context = saved
	if in.fn != nil {
		t.complete = append(t.complete, in)
		for _, definition := range t.outside {
			c.defineInstance(definition, in)
		}
	}
	return in.fn
}

func isMissing(arg types.TemplateArg) bool { return arg.Type == nil || arg.Type.IsError() }
