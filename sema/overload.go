package sema

import (
	"cmp"
	"fmt"

	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// cost measures the conversions of a call. It counts the arguments that need each
// kind of conversion, and any number of a cheaper kind beat one of a dearer.
type cost uint64

// The kinds of conversion, cheapest first. Components go by way of the kind in
// which arithmetic on the argument and the parameter would be done: "into" is the
// step from there to the parameter, and "from" the step from the argument to there.
const (
	costSplat cost = 1 << (8 * iota)
	costPromoteInto
	costPromoteFrom
	costSignInto
	costSignFrom
	costCastInto
	costCastFrom
	costTruncate

	impossible = ^cost(0)
)

// stepCost returns what it costs to convert a component, as an "into" step.
func stepCost(from, to types.Scalar) cost {
	native := func(s types.Scalar) bool { return !s.IsMinPrecision() && !s.IsPacked() && s != types.Bool }
	switch {
	case from == to:
		return 0
	case from == types.Bool || to == types.Bool || from.IsFloat() != to.IsFloat() || from.IsPacked() || to.IsPacked():
	case from.IsLiteral():
		if native(to) {
			return 0
		}
	case from.IsFloat():
		if to > from {
			return costPromoteInto
		}
	case native(from) && native(to):
		if to.Bits() > from.Bits() {
			return costPromoteInto
		} else if to.Bits() == from.Bits() {
			return costSignInto
		}
	case !native(from) && from.IsUnsigned() == to.IsUnsigned() && (to.Bits() > 16 || to == types.Min16Int):
		return costPromoteInto
	}
	return costCastInto
}

// conversionCost returns what it costs to convert a value implicitly.
func (c *checker) conversionCost(from, to *types.Type) cost {
	switch {
	case from == to:
		return 0
	case !c.convertible(from, to, false):
		return impossible
	case types.Same(from, to):
		return 0
	case from.DerivesFrom(to):
		// The nearer base is the better.
		total := costPromoteInto
		for base := from.Struct.Base; base.Struct != to.Struct && total < 32*costPromoteInto; base = base.Struct.Base {
			total += costPromoteInto
		}
		return total
	case !from.IsNumeric() || !to.IsNumeric():
		return costCastInto
	}
	via := commonKind(from, to)
	total := stepCost(via, to.Scalar)
	switch {
	case from.Kind != types.KindEnum:
		total += stepCost(from.Scalar, via) << 8
	case to.Scalar == promoted(from):
		total += costCastFrom
	default:
		total += costCastFrom + costSplat
	}
	switch n, m := from.Components(), to.Components(); {
	case n < m:
		total += costSplat
	case n > m:
		total += costTruncate
	}
	return total
}

// argumentCost returns what it costs to pass an argument, in both directions.
func (c *checker) argumentCost(arg *Expr, p *Var) cost {
	switch {
	case p.Modifiers&types.GroupShared != 0 && (!isGroupShared(arg) || !types.Same(arg.Type, p.Type)):
		return impossible
	case sizes(arg.Type, p.Type):
		return costSplat
	case p.Modifiers&types.Out == 0:
		return c.conversionCost(arg.Type, p.Type)
	case !arg.IsWritable():
		return impossible
	case arg.Type.DerivesFrom(p.Type):
		return c.conversionCost(arg.Type, p.Type)
	}
	in, out := c.conversionCost(arg.Type, p.Type), c.conversionCost(p.Type, arg.Type)
	switch {
	case in == impossible || out == impossible || arg.Type.Components() > max(p.Type.Components(), 1) && !p.Type.IsError():
		return impossible
	case p.Modifiers&types.In == 0:
		return out
	}
	return in + out
}

func (c *checker) callCost(site *callSite, f *Func) cost {
	if n := len(site.args); n > len(f.Params) || n < len(f.Params) && f.Params[n].Init == nil {
		return impossible
	}
	var total cost
	for i, arg := range site.args {
		one := c.argumentCost(arg, f.Params[i])
		if one == impossible {
			return impossible
		}
		total += one
	}
	return total
}

// choice is the outcome of overload resolution.
type choice struct {
	fn *Func
	// from is the template that fn is an instance of, or nil.
	from *template
	cost cost
	// rival is a function that is as good as fn, or nil.
	rival *Func
}

// choose returns the function of an overload set whose conversions cost least.
func (c *checker) choose(site *callSite, set *Symbol) (best choice) {
	for sym := set; sym != nil; sym = sym.next {
		var next choice
		switch {
		case sym.Kind == FuncSymbol && !site.isInstance && sym.seq <= c.limit:
			next.fn = sym.object.(*Func)
		case sym.Kind == FuncTemplateSymbol:
			next.from = sym.object.(*template)
			next.fn = c.deduceCall(next.from, site)
		}
		if next.fn == nil || next.fn == best.fn {
			continue
		}
		if next.cost = c.callCost(site, next.fn); next.cost == impossible {
			continue
		}
		switch order := c.compare(site, next, best); {
		case order < 0:
			best = next
		case order == 0:
			best.rival = next.fn
		}
	}
	return best
}

// compare returns a negative number if a is the better choice, and a positive one if b is.
func (c *checker) compare(site *callSite, a, b choice) int {
	switch {
	case b.fn == nil:
		return -1
	case a.cost != b.cost:
		return cmp.Compare(a.cost, b.cost)
	}
	isConst := site.object != nil && !site.object.IsWritable() || site.object == nil && c.fn != nil && c.fn.ConstThis
	order := cmp.Or(
		prefer(a.fn.ConstThis == isConst, b.fn.ConstThis == isConst),
		prefer(a.from == nil, b.from == nil),
		cmp.Compare(exactShapes(site, b.fn), exactShapes(site, a.fn)),
		prefer(overrides(a.fn, b.fn), overrides(b.fn, a.fn)),
	)
	if order != 0 || a.from == nil {
		return order
	}
	return cmp.Compare(b.from.specificity(), a.from.specificity())
}

// prefer orders two choices by a quality that they may have.
func prefer(a, b bool) int { return int(constant.MakeBool(b)) - int(constant.MakeBool(a)) }

// overrides reports whether a is a method of a struct that derives from b's.
func overrides(a, b *Func) bool {
	return a.Owner != nil && b.Owner != nil && a.Owner.DerivesFrom(b.Owner)
}

// exactShapes counts the arguments whose kind is their parameter's, which tells a
// scalar from a vector of one component.
func exactShapes(site *callSite, f *Func) (n int) {
	for i, arg := range site.args {
		if arg.Type.Kind == f.Params[i].Type.Kind {
			n++
		}
	}
	return n
}

func (c *checker) reportNoBest(site *callSite, set *Symbol, best choice) {
	name := c.text(set.Name)
	if best.rival != nil {
		c.errorf(site.pos, "call to '%s' is ambiguous", name).Notef(best.fn.Pos, "candidate function").Notef(best.rival.Pos, "candidate function")
		return
	}
	const maxNotes = 8
	d := c.errorf(site.pos, "no matching function for call to '%s'", name)
	for sym, n := set, 0; sym != nil && n < maxNotes; sym, n = sym.next, n+1 {
		f := sym.Func()
		if t, ok := sym.object.(*template); ok && sym.Kind == FuncTemplateSymbol {
			if f = c.deduceCall(t, site); f == nil {
				d.Notef(sym.Pos, "candidate template ignored: its arguments cannot be deduced or substituted")
			}
		}
		if f != nil {
			d.Notef(f.Pos, "candidate function not viable: %s", c.whyNotViable(site, f))
		}
	}
}

func (c *checker) whyNotViable(site *callSite, f *Func) string {
	if n := len(site.args); n > len(f.Params) || n < len(f.Params) && f.Params[n].Init == nil {
		return fmt.Sprintf("it has %d parameters, but %d arguments were given", len(f.Params), n)
	}
	for i, arg := range site.args {
		switch p := f.Params[i]; {
		case c.argumentCost(arg, p) != impossible:
		case p.Modifiers&types.Out != 0 && !arg.IsWritable():
			return fmt.Sprintf("argument %d is not assignable", i+1)
		default:
			return fmt.Sprintf("no known conversion between '%s' and '%s' for argument %d", arg.Type, p.Type, i+1)
		}
	}
	return "it is not a template, or is declared after the call"
}
