package sema

import (
	"slices"
	"strconv"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// deduction finds the arguments of a template by laying its syntax over types.
// What does not fit is passed over: the caller substitutes what was found, and
// checks the result.
type deduction struct {
	*checker
	of   *template
	args []types.TemplateArg
	// fixed is the number of arguments that are given, and so not deduced.
	fixed    int
	conflict bool
}

// param returns the index of the parameter that x names, or -1.
func (t *template) param(x syntax.Expr) int {
	if name, ok := x.(*syntax.Ident); ok {
		for i, p := range t.params {
			if p.Name == name.Name {
				return i
			}
		}
	}
	return -1
}

// mentions reports whether x names any parameter of t.
func (t *template) mentions(x syntax.Expr) (found bool) {
	syntax.Inspect(x, func(n syntax.Node) bool {
		if x, ok := n.(syntax.Expr); ok && t.param(x) >= 0 {
			found = true
		}
		return !found
	})
	return found
}

// signature returns a text that is equal for two function templates if they are
// written alike, but for the names of their parameters and the defaults.
func (t *template) signature() string {
	if t.outline == "" {
		f := t.decl.(*syntax.Func)
		b := t.appendOutline(strconv.AppendBool(nil, f.Const), f.Result)
		for _, p := range t.params {
			b = t.appendOutline(append(b, '<'), p.Type)
		}
		for _, p := range f.Params {
			b = t.appendOutline(strconv.AppendBool(b, p.Mods.Has(syntax.Out)), p.Type)
		}
		t.outline = string(b)
	}
	return t.outline
}

// appendOutline appends, for each node of x, what tells it from its like.
func (t *template) appendOutline(b []byte, x syntax.Expr) []byte {
	if x == nil {
		return b
	}
	syntax.Inspect(x, func(n syntax.Node) bool {
		form, detail := byte('.'), uint64(0)
		switch n := n.(type) {
		case *syntax.Ident:
			if form, detail = 'N', uint64(n.Name); t.param(n) >= 0 {
				form, detail = 'P', uint64(t.param(n))
			}
		case *syntax.Scoped:
			form, detail = 'S', uint64(n.Name)
		case *syntax.Member:
			form, detail = 'M', uint64(n.Name)
		case *syntax.Literal:
			form, detail = 'L', uint64(n.Text)<<8|uint64(n.Kind)
		case *syntax.Unary:
			form, detail = 'U', uint64(n.Op)
		case *syntax.Binary:
			form, detail = 'B', uint64(n.Op)
		case *syntax.Modified:
			form, detail = 'Q', uint64(n.Mods)
		case *syntax.Instance:
			form, detail = 'I', uint64(len(n.Args))
		}
		b = strconv.AppendUint(append(b, form), detail, 10)
		return true
	})
	return b
}

// specificity orders the templates that fit the same arguments: it counts the parts
// of their patterns that constrain what fits.
func (t *template) specificity() int {
	const fixedPart = 64 // outweighs any shape that still has parameters
	seen := make([]bool, len(t.params))
	var weigh func(x syntax.Expr) int
	weigh = func(x syntax.Expr) (n int) {
		if i := t.param(x); i >= 0 {
			if seen[i] {
				return 1
			}
			seen[i] = true
			return 0
		}
		if !t.mentions(x) {
			return fixedPart
		}
		switch x := x.(type) {
		case *syntax.Instance:
			for _, arg := range x.Args {
				n += min(weigh(arg), 2)
			}
		case *syntax.Array:
			if n = weigh(x.Elem); x.Len != nil {
				n += min(weigh(x.Len), 2)
			}
		}
		return n + 1
	}
	total := 0
	for _, x := range t.pattern {
		total += weigh(x)
	}
	if f, ok := t.decl.(*syntax.Func); ok {
		for _, p := range f.Params {
			total += weigh(p.Type)
		}
	}
	return total
}

// unify lays a pattern over an argument.
func (d *deduction) unify(x syntax.Expr, arg types.TemplateArg) {
	if i := d.of.param(x); i >= 0 {
		old := &d.args[i]
		switch {
		case i < d.fixed:
		case arg.IsValue != (d.of.params[i].Type != nil):
			d.conflict = true
		case old.Type == nil:
			*old = arg
		case old.Value != arg.Value || !arg.IsValue && old.Type != arg.Type:
			d.conflict = true
		}
		return
	}
	t := arg.Type
	switch x := x.(type) {
	case *syntax.Paren:
		d.unify(x.X, arg)
	case *syntax.Elaborated:
		d.unify(x.Name, arg)
	case *syntax.Modified:
		d.unifyType(x.Type, d.unqualified(t))
	case *syntax.Array:
		if t.IsArray() {
			d.unifyType(x.Elem, t.Elem)
			d.unify(x.Len, count(t.Len))
		}
	case *syntax.Instance:
		if !arg.IsValue {
			d.unifyInstance(x, t)
		}
	}
}

func (d *deduction) unifyType(x syntax.Expr, t *types.Type) {
	d.unify(x, types.TemplateArg{Type: d.canonical(t)})
}

func count(n int) types.TemplateArg {
	return types.TemplateArg{Type: types.Int.Type(), Value: int64(n), IsValue: true}
}

func (d *deduction) unifyInstance(x *syntax.Instance, t *types.Type) {
	if scoped, ok := x.X.(*syntax.Scoped); ok && d.of.mentions(scoped) {
		return
	}
	saved := d.enter(d.of.within, d.of.limit)
	var sym *Symbol
	d.substitutes(func() { sym, _, _ = d.find(x.X, TypeTemplateSymbol) })
	d.context = saved
	if sym == nil {
		return
	}
	if alias, ok := sym.object.(*template); ok {
		if typedef, ok := alias.decl.(*syntax.Typedef); ok {
			inner := deduction{checker: d.checker, of: alias, args: make([]types.TemplateArg, len(alias.params))}
			inner.unifyType(typedef.Type, t)
			d.unifyAll(x.Args, inner.args)
			return
		}
	}
	d.unifyAll(x.Args, d.argumentsOf(sym, t))
}

func (d *deduction) unifyAll(patterns []syntax.Expr, args []types.TemplateArg) {
	for i := range min(len(patterns), len(args)) {
		if args[i].Type != nil {
			d.unify(patterns[i], args[i])
		}
	}
}

// argumentsOf returns the arguments with which t, or a base of it, is an instance
// of a template, or nil if it is none.
func (c *checker) argumentsOf(sym *Symbol, t *types.Type) []types.TemplateArg {
	switch {
	case sym.object == vectorTemplate && t.IsVector():
		return []types.TemplateArg{{Type: t.Scalar.Type()}, count(t.Cols)}
	case sym.object == matrixTemplate && t.IsMatrix():
		return []types.TemplateArg{{Type: t.Scalar.Type()}, count(t.Rows), count(t.Cols)}
	case sym.object == types.RayQuery && t.Object == types.RayQuery:
		return []types.TemplateArg{count(t.Len), count(int(t.Flags))}
	case sym.object == t.Object && t.IsObject():
		return []types.TemplateArg{{Type: t.Elem.Plain()}, count(t.Len)}
	}
	for ; t != nil && t.IsStruct(); t = t.Struct.Base {
		if in := c.scopeOf(t).instance; in != nil && sym.object == in.of {
			return in.args
		}
	}
	return nil
}

// matchPattern returns the arguments with which the pattern of a specialisation
// spells the given ones, or nil if there are none.
func (c *checker) matchPattern(spec *template, args []types.TemplateArg) []types.TemplateArg {
	d := deduction{checker: c, of: spec, args: make([]types.TemplateArg, len(spec.params))}
	d.unifyAll(spec.pattern, args)
	if d.conflict || len(spec.pattern) > len(args) || slices.ContainsFunc(d.args, isMissing) {
		return nil
	}
	equal := true
	if !c.substitutes(func() {
		if equal = c.completeArgs(spec, d.args, spec.decl.Pos()); !equal {
			return
		}
		saved := c.enterTemplate(spec, d.args)
		for i, x := range spec.pattern {
			if args[i].IsValue {
				n, _ := c.integer(x)
				equal = equal && constant.Convert(constant.Value(n), types.Int64, args[i].Type.Scalar).Int() == args[i].Value
			} else {
				equal = equal && c.canonical(c.lazyType(x)) == args[i].Type
			}
		}
		c.context = saved
	}) || !equal || !c.defaultsMatch(spec, args) {
		return nil
	}
	return d.args
}

// defaultsMatch reports whether the arguments that a pattern leaves out are the
// primary template's defaults.
func (c *checker) defaultsMatch(spec *template, args []types.TemplateArg) bool {
	if len(spec.pattern) == len(args) || spec.symbol == nil {
		return true
	}
	filled := make([]types.TemplateArg, len(args))
	copy(filled, args[:len(spec.pattern)])
	return c.substitutes(func() { c.completeArgs(spec.symbol.object.(*template), filled, spec.decl.Pos()) }) && slices.Equal(filled, args)
}

// startDeduction begins with the explicit arguments, and fails if they do not suit t.
func (c *checker) startDeduction(t *template, pos source.Pos, explicit []syntax.Expr) (d deduction, ok bool) {
	d = deduction{checker: c, of: t, fixed: len(explicit)}
	ok = c.substitutes(func() { d.args = c.explicitArgs(t, pos, explicit) })
	return d, ok && d.args != nil
}

// deduceCall returns the instance of a function template that a call asks for, or nil.
func (c *checker) deduceCall(t *template, site *callSite) *Func {
	params := t.decl.(*syntax.Func).Params
	if len(site.args) > len(params) {
		return nil
	}
	d, ok := c.startDeduction(t, site.pos, site.explicit)
	if !ok {
		return nil
	}
	for i, arg := range site.args {
		if !arg.Type.Scalar.IsLiteral() {
			d.unifyType(params[i].Type, arg.Type)
		}
	}
	if d.conflict {
		return nil
	}
	// A literal decides only what nothing else has, and a float before an integer.
	for _, kind := range [...]types.Scalar{types.LitFloat, types.LitInt} {
		for i, arg := range site.args {
			if arg.Type.Scalar == kind {
				d.unifyType(params[i].Type, c.deducedType(arg))
			}
		}
	}
	return c.funcInstance(t, d.args, site.pos)
}

// deducedType returns the type that a literal gives a template's parameter. An
// integer of 32 bits is an int, even if only a uint could hold it.
func (c *checker) deducedType(e *Expr) *types.Type {
	if naturalKind(e) == types.Uint {
		return c.types.WithScalar(e.Type, types.Int)
	}
	return c.concreteType(e)
}

// deduceSignature returns the instance of a function template that has the
// signature of f, or nil.
func (c *checker) deduceSignature(t *template, explicit []syntax.Expr, f *Func) *Func {
	decl := t.decl.(*syntax.Func)
	d, ok := c.startDeduction(t, f.Pos, explicit)
	if !ok || len(decl.Params) != len(f.decl.Params) {
		return nil
	}
	for i, p := range f.Params {
		d.unifyType(decl.Params[i].Type, p.Type)
	}
	if d.unifyType(decl.Result, f.Result); d.conflict {
		return nil
	}
	return c.funcInstance(t, d.args, f.Pos)
}
