package opt

import "github.com/hlslc/hlslc/ir"

// value is what the evaluator knows of a source value: one IR value, or a tree
// of them for a composite. Trees are shared, so copying a struct costs nothing,
// and their parts are made on demand, so neither do the parts that are not used.
type value struct {
	leaf *ir.Value
	node *node
}

// node is a composite value.
type node struct {
	typ *ir.Type
	// parts is nil, or has zero entries, where origin has not been asked yet.
	parts  []value
	origin origin
	// born bounds the born facts of all that the node holds or will hold.
	born int32
	// owner is the epoch in which only one variable can see the node, so that a
	// store may change it in place.
	owner int32
}

// origin makes the parts of a node.
type origin interface {
	part(e *evaluator, of *node, i int) value
}

// copyOf is the origin of a changed copy: the other parts are the original's.
type copyOf node

func (c *copyOf) part(e *evaluator, _ *node, i int) value { return e.part(value{node: (*node)(c)}, i) }

// partsOf is the origin of a changed copy of a constant.
type partsOf ir.Value

func (c *partsOf) part(e *evaluator, _ *node, i int) value { return leaf(e.extract((*ir.Value)(c), i)) }

// unknown is the origin of a value in an attempt that will be thrown away.
type unknown struct{}

func (unknown) part(e *evaluator, of *node, i int) value { return e.unknown(of.typ.Part(i)) }

func (e *evaluator) unknown(t *ir.Type) value {
	if t.IsComposite() {
		return e.lazy(t, unknown{}, e.f.NumValues)
	}
	return leaf(e.detached(ir.OpParam, t))
}

func leaf(v *ir.Value) value { return value{leaf: v} }

func (x value) typ() *ir.Type {
	if x.node != nil {
		return x.node.typ
	}
	return x.leaf.Type
}

func (x value) isUndef() bool { return x.leaf != nil && x.leaf.IsUndef() }

func (e *evaluator) born(x value) int32 {
	if x.node != nil {
		return x.node.born
	}
	return e.facts[x.leaf.ID].born
}

func (e *evaluator) lazy(t *ir.Type, from origin, born int32) value {
	return value{node: e.nodes.add(node{typ: t, origin: from, born: born})}
}

// build returns the value of type t whose part i is part(i).
func (e *evaluator) build(t *ir.Type, part func(i int) value) value {
	if !t.IsComposite() {
		return part(0)
	}
	parts := e.parts.take(t.Parts())
	for i := range parts {
		parts[i] = part(i)
	}
	return e.assemble(t, parts)
}

// assemble returns the value of type t that is made of parts, which it keeps.
func (e *evaluator) assemble(t *ir.Type, parts []value) value {
	if !t.IsComposite() {
		return parts[0]
	}
	return value{node: e.nodes.add(node{typ: t, parts: parts, born: e.f.NumValues})}
}

// part returns part i of x. A scalar is every part of itself.
func (e *evaluator) part(x value, i int) value {
	n := x.node
	if n == nil {
		return leaf(e.extract(x.leaf, i))
	}
	if n.parts == nil {
		if _, isRead := n.origin.(*pendingRead); isRead && n.typ.Kind == ir.KindArray {
			return n.origin.part(e, n, i) // the array may be huge, or have no bound
		}
		n.parts = e.parts.take(n.typ.Parts())
		clear(n.parts)
	}
	if n.parts[i] == (value{}) {
		n.parts[i] = n.origin.part(e, n, i)
	}
	return n.parts[i]
}

// scalar returns component i of a vector or matrix, or x itself.
func (e *evaluator) scalar(x value, i int) *ir.Value { return e.part(x, i).leaf }

// with returns x with part i replaced.
func (e *evaluator) with(x value, i int, part value) value {
	n := x.node
	if n == nil || n.owner != e.epoch {
		t := x.typ()
		n = e.nodes.add(node{typ: t, parts: e.parts.take(t.Parts()), owner: e.epoch})
		clear(n.parts)
		if x.node == nil {
			n.origin = (*partsOf)(x.leaf)
		} else {
			copy(n.parts, x.node.parts)
			n.origin = (*copyOf)(x.node)
			if original, isCopy := x.node.origin.(*copyOf); isCopy {
				n.origin = original
			}
		}
	}
	n.parts[i], n.born = part, e.f.NumValues
	return value{node: n}
}

// share notes that x is now seen from outside its variable.
func (e *evaluator) share(x value) value {
	switch n := x.node; {
	case n == nil || n.owner != e.epoch:
	case n.typ.HasComponents():
		n.owner = 0
	default:
		e.epoch++
	}
	return x
}

// explode takes an instruction's result apart at once, while the place just
// after it is still open.
func (e *evaluator) explode(v *ir.Value) value {
	if !v.Type.IsComposite() || e.round > 0 {
		return leaf(v)
	}
	return e.build(v.Type, func(i int) value { return e.explode(e.extract(v, i)) })
}

// operand returns x as one IR value.
func (e *evaluator) operand(x value) *ir.Value {
	t := x.typ()
	if !t.IsComposite() || x.isUndef() || x.leaf != nil && x.leaf.Op == ir.OpConstruct {
		return x.leaf
	}
	mark := len(e.operands)
	for i := range t.Parts() {
		part := e.operand(e.part(x, i))
		e.operands = append(e.operands, part)
	}
	v := e.wholeVector(t, e.operands[mark:])
	if v == nil {
		v = e.number(ir.OpConstruct, t, 0, 0, e.operands[mark:]...)
	}
	e.operands = e.operands[:mark]
	return v
}

// mapLeaves applies f to every scalar and object in x.
func (e *evaluator) mapLeaves(x value, f func(*ir.Value) *ir.Value) value {
	if !x.typ().IsComposite() {
		return leaf(f(x.leaf))
	}
	return e.build(x.typ(), func(i int) value { return e.mapLeaves(e.part(x, i), f) })
}

// either selects between two whole values.
func (e *evaluator) either(cond *ir.Value, x, y value) value {
	switch {
	case x == y, cond.IsConst() && cond.Imm != 0:
		return x
	case cond.IsConst():
		return y
	case !x.typ().IsComposite():
		return leaf(e.choose(cond, x.leaf, y.leaf))
	}
	return e.build(x.typ(), func(i int) value { return e.either(cond, e.part(x, i), e.part(y, i)) })
}
