package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks the rules in the package comment and the operand types of the
// core operations. A fault that it finds is the compiler's, never the user's.
func (m *Module) Verify() error {
	var faults []error
	for _, f := range m.Funcs {
		if f.Linkage == External {
			continue
		}
		c := verifier{m: m, f: f, inScope: make([]bool, f.NumValues), jumps: map[*Label]int{}}
		c.define(f.Params...)
		c.block(&f.Body)
		faults = append(faults, c.faults...)
	}
	return errors.Join(faults...)
}

type verifier struct {
	m       *Module
	f       *Func
	inScope []bool
	defined []*Value
	open    []*Region
	jumps   map[*Label]int
	faults  []error
}

func (c *verifier) require(ok bool, v *Value, rule string) {
	const enough = 10
	if !ok && len(c.faults) < enough {
		c.faults = append(c.faults, fmt.Errorf("%s: %v (%v): %s", c.f.Name, v, v.Op, rule))
	}
}

func (c *verifier) define(values ...*Value) {
	for _, v := range values {
		c.require(!c.inScope[v.ID], v, "its ID is taken")
		c.inScope[v.ID] = true
	}
	c.defined = append(c.defined, values...)
}

func (c *verifier) leave(mark int) {
	for _, v := range c.defined[mark:] {
		c.inScope[v.ID] = false
	}
	c.defined = c.defined[:mark]
}

func (c *verifier) use(user, v *Value) {
	visible := v != nil && (v.IsConst() || v.IsUndef() || int(v.ID) < len(c.inScope) && c.inScope[v.ID])
	if !visible {
		c.require(false, user, "operand "+v.String()+" is not in scope")
	}
}

func (c *verifier) block(b *Block) {
	defer c.leave(len(c.defined))
	if !b.Closed() {
		c.faults = append(c.faults, fmt.Errorf("%s: a block falls off its end after %v", c.f.Name, b.Last))
	}
	for v := range b.All() {
		for _, a := range v.Args {
			c.use(v, a)
		}
		if !slices.Contains(v.Args, nil) {
			c.require(c.wellTyped(v), v, "wrong operand or result types")
		}
		c.require((v.Next == nil) == (v == b.Last), v, "the block's last instruction is wrong")
		c.require(v.Next == nil || !(&Block{Last: v}).Closed(), v, "unreachable code follows")
		switch {
		case v.Op.IsConstruct():
			c.region(v)
		case v.Op.IsJump():
			c.jump(v)
		default:
			c.define(v)
		}
	}
}

func (c *verifier) region(v *Value) {
	r := v.Region
	c.require(r.Owner == v, v, "its region has another owner")
	mark := len(c.defined)
	for _, phi := range r.Head.Phis {
		c.use(phi, phi.Args[0])
	}
	c.define(r.Head.Phis...)
	c.open = append(c.open, r)
	for i := range r.Arms {
		c.block(&r.Arms[i])
	}
	c.open = c.open[:len(c.open)-1]
	c.leave(mark)
	c.label(v, &r.Head, 1)
	c.label(v, &r.End, 0)
	c.define(r.End.Phis...)
}

func (c *verifier) label(v *Value, l *Label, entries int) {
	c.require(c.jumps[l] == len(l.Jumps), v, "a label lists a jump that is not there")
	for _, phi := range l.Phis {
		c.require(len(phi.Args) == len(l.Jumps)+entries, phi, "operands do not match jumps")
		c.require(sameType(phi.Type, phi.Args), phi, "operands differ in type")
	}
}

func (c *verifier) jump(v *Value) {
	l := v.Target()
	c.jumps[l]++
	i := slices.Index(l.Jumps, v)
	c.require(slices.Contains(c.open, v.Region) && i >= 0, v, "its label is out of scope or does not list it")
	if v.Op == OpRepeat {
		c.require(v.Region.Owner.Op == OpLoop, v, "only a loop repeats")
		i++
	}
	for _, phi := range l.Phis {
		if i >= 0 && i < len(phi.Args) {
			c.use(phi, phi.Args[i])
		}
	}
}

func sameType(t *Type, values []*Value) bool {
	return !slices.ContainsFunc(values, func(v *Value) bool { return v == nil || !fits(v.Type, t) })
}

// fits reports whether a value of type t may stand where one of want is needed.
// A handle keeps its resource's exact type wherever it goes.
func fits(t, want *Type) bool {
	if t.Kind == KindArray && want.Kind == KindArray && (t.Len == want.Len || t.Len == 0 || want.Len == 0) {
		return fits(t.Elem, want.Elem)
	}
	return t == want || t.Kind == KindHandle && want.Kind == KindHandle
}

func (c *verifier) wellTyped(v *Value) bool {
	t, args := v.Type, v.Args
	switch op := v.Op; {
	case op == OpIf:
		return args[0].Type == Bool
	case op == OpReturn:
		return (len(args) == 0) == (c.f.Result == Void) && sameType(c.f.Result, args)
	case op == OpCall:
		return slices.EqualFunc(args, c.m.Funcs[v.Imm].Params, func(a, p *Value) bool {
			return fits(a.Type, p.Type) || a.Type.Kind == KindPointer && p.Type.Kind == KindPointer
		})
	case op == OpConstruct:
		ok := len(args) == t.Parts()
		for i := 0; ok && i < len(args); i++ {
			ok = fits(args[i].Type, t.Part(i))
		}
		return ok
	case op == OpExtract:
		return int(v.Imm) < args[0].Type.Parts() && args[0].Type.Part(int(v.Imm)) == t
	case op == OpShuffle || op == OpSplat:
		return args[0].Type.Scalar() == t.Elem
	case op == OpIndex:
		return args[0].Type.Kind == KindPointer && args[1].Type == I32
	case op == OpLoad:
		return args[0].Type.Kind == KindPointer && args[0].Type.Elem.Value() == t
	case op == OpStore:
		return args[0].Type.Kind == KindPointer && fits(args[1].Type, args[0].Type.Elem.Value())
	case op == OpSelect:
		return args[0].Type.Scalar() == Bool && sameType(t, args[1:])
	case op.IsCompare():
		return t.Scalar() == Bool && t.Parts() == args[0].Type.Parts() && sameType(args[0].Type, args)
	case op.IsConversion():
		return t.Parts() == args[0].Type.Parts()
	case op >= OpAdd && op <= OpXor:
		return t.Scalar().Kind != KindFloat && sameType(t, args)
	case op >= OpFAdd && op <= OpFNeg:
		return t.Scalar().Kind == KindFloat && sameType(t, args)
	}
	return true
}
