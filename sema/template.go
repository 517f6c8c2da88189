package sema

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// template is a template of a struct, an alias, a function or a variable, or a
// partial specialisation of one.
type template struct {
	params []*syntax.TemplateParam
	decl   syntax.Decl
	symbol *Symbol
	// home is the scope that it is a member of, and within and limit say what its
	// text can see.
	home, within *scope
	limit        uint32
	// specs are the partial specialisations of a struct or a variable.
	specs []*template
	// outline caches the signature of a function.
	outline string
	// pattern holds the arguments that a specialisation is for.
	pattern []syntax.Expr
	// outside lists the members of a struct that are defined outside it, or the
	// definition of a function that was first only declared. They are applied to
	// each of the instances in complete.
	outside  []*template
	complete []*instance
}

// instance is a template with some or all of its arguments.
type instance struct {
	of   *template
	args []types.TemplateArg
	// special is its full specialisation, if it has one.
	special *template
	// begun is set when it starts to be made. One of the next three is then set,
	// unless that failed.
	begun bool
	typ   *types.Type
	fn    *Func
	v     *Var
}

type instanceKey struct {
	prefix any // the instance for the arguments so far, or the root
	arg    types.TemplateArg
}

func (c *checker) templateDecl(d *syntax.Template) {
	switch {
	case c.before(target.HLSL2021):
		c.errorf(d.Pos(), "templates require HLSL 2021")
		return
	case c.fn != nil:
		c.errorf(d.Pos(), "templates can only be declared in a namespace or a struct")
		return
	case d.Instantiation:
		return
	}
	t := &template{params: d.Params, decl: d.Decl, home: c.scope.named(), within: c.scope, limit: c.limit}
	name, annotations := declaredName(d.Decl)
	if c.index != nil && len(d.Params) > 0 && (c.depth == 0 || c.index.drafting) {
		c.index.templates = append(c.index.templates, t)
	}
	if annotations != nil && annotations.Scope != nil && !c.placeOutside(t, annotations.Scope) {
		return
	}
	if _, isFunc := d.Decl.(*syntax.Func); len(d.Params) == 0 && !isFunc && (annotations == nil || !annotations.Specialized) {
		// It defines a member of one instance, or is a template within one.
		c.decl(d.Decl)
		return
	}
	switch decl := d.Decl.(type) {
	case *syntax.Func:
		if len(d.Params) == 0 {
			c.specializeFunc(t, decl)
		} else if !c.redeclareFuncTemplate(t, name) {
			c.declareTemplate(t, FuncTemplateSymbol, name)
		}
	case *syntax.Typedef:
		c.declareTemplate(t, TypeTemplateSymbol, name)
	case *syntax.Struct:
		c.declareOrSpecialize(t, TypeTemplateSymbol, name, annotations)
	case *syntax.Var:
		c.declareOrSpecialize(t, VarTemplateSymbol, name, annotations)
	case *syntax.Template:
		c.decl(decl)
	}
	if t.limit == noLimit && t.home.kind == namespaceScope {
		t.limit = c.seq
	}
}

func declaredName(d syntax.Decl) (token.Name, *syntax.Annotations) {
	switch d := d.(type) {
	case *syntax.Func:
		return d.Name, d.Annotations
	case *syntax.Struct:
		return d.Name, d.Annotations
	case *syntax.Var:
		return d.Name, d.Annotations
	case *syntax.Typedef:
		return d.Name, nil
	case *syntax.Template:
		return declaredName(d.Decl)
	}
	return token.NoName, nil
}

// placeOutside handles a template whose name is qualified. It reports whether t is
// still to be declared, which it is unless it defines a member of a struct template.
func (c *checker) placeOutside(t *template, qualifier syntax.Expr) bool {
	if owner, ok := qualifier.(*syntax.Instance); ok && t.mentions(owner) {
		if sym := c.resolve(owner.X, TypeTemplateSymbol); sym != nil {
			if primary, ok := sym.object.(*template); ok {
				t.pattern = owner.Args
				primary.outside = append(primary.outside, t)
				for _, in := range primary.complete {
					c.defineOutside(t, in)
				}
			}
		}
		return false
	}
	home := c.qualifier(qualifier)
	if home == nil {
		return false
	}
	t.home, t.within = home, c.memberScope(home)
	return true
}

// defineOutside applies the definition of a member to one instance of its struct.
func (c *checker) defineOutside(member *template, in *instance) {
	if bound := c.matchPattern(member, in.args); bound != nil {
		saved := c.enterTemplate(member, bound)
		c.decl(member.decl)
		c.context = saved
	}
}

func (c *checker) declareTemplate(t *template, kind SymbolKind, name token.Name) {
	t.symbol = c.newSymbol(&c.kept, kind, name, t.decl.Pos(), nil, t)
	c.noteDeclaration(t.symbol.Pos, t.symbol)
	c.declareIn(t.home, t.symbol)
}

func (c *checker) declareOrSpecialize(t *template, kind SymbolKind, name token.Name, a *syntax.Annotations) {
	var primary *template
	if sym := c.lookupOwn(t.home, name, kind); sym != nil {
		primary, _ = sym.object.(*template)
	}
	switch {
	case a.Specialized && primary == nil:
		c.errorf(t.decl.Pos(), "no template named '%s' to specialize", c.text(name))
	case a.Specialized:
		t.pattern, t.symbol = a.TemplateArgs, primary.symbol
		if isDefinition(t.decl) {
			c.specialize(primary, t)
		}
	case primary == nil:
		c.declareTemplate(t, kind, name)
	case len(primary.params) != len(t.params):
		c.errorf(t.decl.Pos(), "template '%s' is declared again with different parameters", c.text(name))
	case isDefinition(t.decl) && isDefinition(primary.decl):
		c.redefined(t.decl.Pos(), primary.symbol)
	case isDefinition(t.decl):
		// The definition names the parameters, but a default may come from either.
		params := slices.Clone(t.params)
		for i, p := range primary.params {
			if p.Default != nil && params[i].Default == nil {
				merged := *params[i]
				merged.Default, params[i] = p.Default, &merged
			}
		}
		primary.params, primary.decl, primary.limit = params, t.decl, min(c.limit, c.seq)
	}
}

func (c *checker) specialize(primary, t *template) {
	if len(t.params) > 0 {
		primary.specs = append(primary.specs, t)
		return
	}
	switch in := c.named(primary, t.decl.Pos(), t.pattern); {
	case in == nil:
	case in.special != nil:
		c.errorf(t.decl.Pos(), "redefinition of '%s'", c.spell(in)).Notef(in.special.decl.Pos(), "previous definition is here")
	case in.begun || in.v != nil:
		c.errorf(t.decl.Pos(), "explicit specialization of '%s' after its instantiation", c.spell(in))
	default:
		in.special = t
	}
}

func (c *checker) spell(in *instance) []byte {
	return types.AppendTemplateArgs([]byte(c.text(in.of.symbol.Name)), in.args)
}

// redeclareFuncTemplate reports whether t is an earlier function template again. If
// it is the definition, that template's instances get their bodies from it.
func (c *checker) redeclareFuncTemplate(t *template, name token.Name) bool {
	for sym := c.newest(t.home, name); sym != nil; sym = sym.next {
		old, ok := sym.object.(*template)
		if !ok || sym.Kind != FuncTemplateSymbol || old.home != t.home || old.signature() != t.signature() {
			continue
		}
		c.noteDeclaration(t.decl.Pos(), sym)
		switch {
		case t.decl.(*syntax.Func).Body == nil:
		case old.decl.(*syntax.Func).Body != nil || old.outside != nil:
			c.redefined(t.decl.Pos(), sym)
		default:
			t.limit, old.outside = min(c.limit, c.seq), []*template{t}
			for _, in := range old.complete {
				c.defineInstance(t, in)
			}
		}
		return true
	}
	return false
}

// defineInstance gives an instance of a function template the body of a later
// definition, unless it has been specialised.
func (c *checker) defineInstance(definition *template, in *instance) {
	if !in.fn.Defined {
		saved := c.enterTemplate(definition, in.args)
		f := c.newFunc(definition.decl.(*syntax.Func), definition.home)
		f.limit = definition.limit
		c.redeclare(in.fn, f)
		c.context = saved
	}
}

func isDefinition(d syntax.Decl) bool {
	s, ok := d.(*syntax.Struct)
	return !ok || s.Open.IsValid()
}

// specializeFunc gives one instance of a function template a body of its own.
func (c *checker) specializeFunc(t *template, d *syntax.Func) {
	saved := c.enter(t.within, c.limit)
	defer func() { c.context = saved }()
	f := c.newFunc(d, t.home)
	f.limit = min(c.limit, c.seq)
	var best choice
	for sym := c.newest(t.home, d.Name); sym != nil; sym = sym.next {
		next := choice{fn: sym.Func()}
		if primary, ok := sym.object.(*template); ok && sym.Kind == FuncTemplateSymbol {
			next = choice{fn: c.deduceSignature(primary, d.TemplateArgs, f), from: primary}
		} else if t.home.instance == nil {
			continue
		}
		if next.fn != nil && sameParams(next.fn, f) && (best.from == nil || next.from != nil && next.from.specificity() > best.from.specificity()) {
			best = next
		}
	}
	switch old := best.fn; {
	case old != nil:
		for i, p := range f.Params {
			p.Init = old.Params[i].Init
		}
		old.adopt(f)
		old.Annotations = mergeAnnotations(old.Annotations, f.Annotations)
	case !f.Result.IsError():
		c.errorf(d.Pos(), "no function template matches the specialization '%s'", f.Name)
	}
}
