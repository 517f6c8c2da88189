package opt

// Regrouping rewrites sums and products, as HLSL allows outside precise code,
// where that saves instructions. It treats a tree of operations whose inner
// results have no other use as one list of terms, and then
//
//	gathers constants             (x + 1) + (y + 2)   =>   (x + y) + 3
//	takes out common factors      a*w + b*w + c       =>   (a + b)*w + c
//	pairs what other trees share  (x*s)*t, (y*s)*t    =>   x*(s*t), y*(s*t)
//
// It needs dead code gone, to count uses. The next round folds and merges what
// it writes.

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// maxTerms bounds a tree, which keeps the pass linear. A larger one is cut up.
const maxTerms = 32

// family is the operations that one tree is made of.
type family uint8

const (
	noFamily family = iota
	sums
	products
)

func familyOf(v *ir.Value) family {
	switch {
	case v.Flags&ir.Precise != 0 || !v.Type.IsScalar():
	case v.Op == ir.OpAdd, v.Op == ir.OpSub, v.Op == ir.OpFAdd, v.Op == ir.OpFSub:
		return sums
	case v.Op == ir.OpMul, v.Op == ir.OpFMul:
		return products
	}
	return noFamily
}

// usage describes the uses of one value.
type usage struct {
	block int32
	count uint8 // stops at 2
	// user is the family of the latest use, if that is in the same block.
	user  family
	terms uint8 // of the tree that the value heads
}

// term is an operand of a tree. In a sum it is also taken apart as a product.
type term struct {
	value    *ir.Value
	negative bool
	factors  []*ir.Value
}

type pair struct {
	family family
	x, y   *ir.Value
}

type regrouper struct {
	*program
	f      *ir.Func
	usages []usage
	blocks int32
	// pairs counts the trees that could compute each pair of shared operands.
	pairs map[pair]int
	// roots are the trees of three operands or more.
	roots []regroupRoot

	// The tree that is being written.
	root    *ir.Value
	written ir.Block
	terms   []term
	factors []*ir.Value
}

type regroupRoot struct {
	block         *ir.Block
	before, value *ir.Value
}

func (p *program) regroup(f *ir.Func) {
	// A second time finds little, and only after a round that did much.
	if p.round > 0 && !p.unrolled || p.isLastRound() {
		return
	}
	r := regrouper{program: p, f: f, usages: make([]usage, f.NumValues)}
	r.countUses(&f.Body)
	r.findRoots(&f.Body)
	for _, root := range r.roots {
		if key, ok := r.sharedPair(r.gather(root.value)); ok {
			if r.pairs == nil {
				r.pairs = map[pair]int{}
			}
			r.pairs[key]++
		}
	}
	for _, root := range r.roots {
		r.rewrite(root)
	}
}

func (r *regrouper) countUses(b *ir.Block) {
	r.blocks++
	block := r.blocks
	for v := b.First; v != nil; v = v.Next {
		r.usages[v.ID].block = block
		r.use(v, block)
		if v.Op.IsConstruct() {
			for i := range v.Region.Arms {
				r.countUses(&v.Region.Arms[i])
			}
			for _, phis := range [...][]*ir.Value{v.Region.Head.Phis, v.Region.End.Phis} {
				for _, phi := range phis {
					r.use(phi, 0)
				}
			}
		}
	}
}

func (r *regrouper) use(user *ir.Value, block int32) {
	for _, a := range user.Args {
		u := &r.usages[a.ID]
		u.count, u.user = min(u.count+1, 2), noFamily
		if u.block == block {
			u.user = familyOf(user)
		}
	}
}

// isInner reports whether v is of family want, and its one use is of family user.
func (r *regrouper) isInner(v *ir.Value, want, user family) bool {
	if v.ID == 0 || int(v.ID) >= len(r.usages) {
		return false
	}
	u := r.usages[v.ID]
	return u.count == 1 && u.user == user && familyOf(v) == want
}

func (r *regrouper) findRoots(b *ir.Block) {
	var before *ir.Value
	for v := b.First; v != nil; before, v = v, v.Next {
		if v.Op.IsConstruct() {
			for i := range v.Region.Arms {
				r.findRoots(&v.Region.Arms[i])
			}
		}
		family := familyOf(v)
		if family == noFamily {
			continue
		}
		u, hasProducts := &r.usages[v.ID], false
		for _, a := range v.Args {
			if r.isInner(a, family, family) {
				u.terms += r.usages[a.ID].terms
			} else {
				u.terms++
				hasProducts = hasProducts || r.isInner(a, products, sums)
			}
		}
		if u.terms > maxTerms/2 {
			u.user = noFamily
		}
		if !r.isInner(v, family, family) && (u.terms > 2 || hasProducts) {
			r.roots = append(r.roots, regroupRoot{b, before, v})
		}
	}
}

// gather lists the operands of the tree that root heads.
func (r *regrouper) gather(root *ir.Value) []term {
	r.root, r.terms, r.factors = root, r.terms[:0], r.factors[:0]
	r.gatherOperands(root, false)
	return r.terms
}

func (r *regrouper) gatherOperands(v *ir.Value, negative bool) {
	family := familyOf(v)
	for i, a := range v.Args {
		negative := negative != (i == 1 && (v.Op == ir.OpSub || v.Op == ir.OpFSub))
		if r.isInner(a, family, family) {
			r.gatherOperands(a, negative)
			continue
		}
		first := len(r.factors)
		if r.isInner(a, products, sums) {
			r.gatherFactors(a)
		}
		r.terms = append(r.terms, term{a, negative, slices.Clip(r.factors[first:])})
	}
}

func (r *regrouper) gatherFactors(product *ir.Value) {
	for _, a := range product.Args {
		if r.isInner(a, products, products) {
			r.gatherFactors(a)
		} else {
			r.factors = append(r.factors, a)
		}
	}
}

// sharedPair returns the two oldest operands of a tree that have other uses.
func (r *regrouper) sharedPair(terms []term) (key pair, ok bool) {
	key.family = familyOf(r.root)
	for _, t := range terms {
		v := t.value
		switch {
		case t.negative || v.ID != 0 && (int(v.ID) >= len(r.usages) || r.usages[v.ID].count < 2):
		case key.x == nil || v.ID < key.x.ID:
			key.x, key.y = v, key.x
		case key.y == nil || v.ID < key.y.ID:
			key.y = v
		}
	}
	return key, key.y != nil && len(terms) > 2
}

func (r *regrouper) rewrite(root regroupRoot) {
	terms := r.gather(root.value)
	constants := 0
	for _, t := range terms {
		if t.value.ID == 0 {
			constants++
		}
	}
	r.written = ir.Block{}
	key, _ := r.sharedPair(terms)
	switch _, common := commonFactor(terms); {
	case common, constants > 1:
	case r.pairs[key] > 1 && !computes(root.value, key):
		i := slices.IndexFunc(terms, func(t term) bool { return t.value == key.x && !t.negative })
		terms = slices.Delete(terms, i, i+1)
		i = slices.IndexFunc(terms, func(t term) bool { return t.value == key.y && !t.negative })
		terms[i] = term{value: r.combine(key.family, key.x, key.y, false)}
	default:
		return
	}
	result := r.write(key.family, terms)
	r.written.Last.Next = root.value
	if root.before == nil {
		root.block.First = r.written.First
	} else {
		root.before.Next = r.written.First
	}
	makeCopy(r.m, root.value, result)
	r.unfinished = true
}

// computes reports whether the tree under v already has the pair as one operation.
func computes(v *ir.Value, key pair) bool {
	for depth := 0; depth < maxTerms && familyOf(v) == key.family; depth++ {
		if sameOperands(v, key.x, key.y) {
			return true
		}
		if other := v.Args[1]; familyOf(other) == key.family && sameOperands(other, key.x, key.y) {
			return true
		}
		v = v.Args[0]
	}
	return false
}

// commonFactor returns the factor that the most terms of a sum have.
func commonFactor(terms []term) (factor *ir.Value, ok bool) {
	most := 1
	for i, t := range terms {
		for _, candidate := range t.factors {
			n := 1
			for _, other := range terms[i+1:] {
				if slices.Contains(other.factors, candidate) {
					n++
				}
			}
			if n > most {
				factor, most = candidate, n
			}
		}
	}
	return factor, most > 1
}

// write emits a sum or product, with its constants together and last.
func (r *regrouper) write(family family, terms []term) *ir.Value {
	for {
		factor, ok := commonFactor(terms)
		if !ok {
			break
		}
		var inside, outside []term
		for _, t := range terms {
			i := slices.Index(t.factors, factor)
			if i < 0 {
				outside = append(outside, t)
				continue
			}
			rest := slices.Delete(slices.Clone(t.factors), i, i+1)
			t.value, t.factors = rest[0], nil
			for _, f := range rest[1:] {
				t.value, t.factors = r.combine(products, t.value, f, false), rest
			}
			inside = append(inside, t)
		}
		negative := inside[0].negative
		for i := range inside {
			inside[i].negative = inside[i].negative != negative
		}
		terms = append(outside, term{value: r.combine(products, r.write(sums, inside), factor, false), negative: negative})
	}
	var parts [2]term // what is computed, and what is constant
	for _, t := range terms {
		part := &parts[0]
		if t.value.ID == 0 {
			part = &parts[1]
		}
		*part = r.accumulate(family, *part, t)
	}
	total := r.accumulate(family, parts[0], parts[1])
	if total.negative {
		return r.combine(sums, r.m.Const(r.root.Type, 0), total.value, true)
	}
	return total.value
}

func (r *regrouper) accumulate(family family, x, y term) term {
	switch {
	case x.value == nil:
		return y
	case y.value == nil:
		return x
	case x.negative && !y.negative:
		x, y = y, x
	}
	return term{value: r.combine(family, x.value, y.value, x.negative != y.negative), negative: x.negative}
}

func (r *regrouper) combine(family family, x, y *ir.Value, subtract bool) *ir.Value {
	op := ir.OpAdd
	if family == products {
		op = ir.OpMul
	} else if subtract {
		op = ir.OpSub
	}
	if r.root.Type.Kind == ir.KindFloat {
		op += ir.OpFAdd - ir.OpAdd
	}
	v := r.m.NewValue(r.f, op, r.root.Type, x, y)
	v.Pos, v.Site = r.root.Pos, r.root.Site
	r.written.Append(v)
	return v
}
