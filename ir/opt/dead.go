package opt

// Dead code removal assumes that nothing is needed, then marks what effects
// depend on. A construct is needed only if something in it or one of its phis
// is, so whole branches and loops go, and so do stores to a local that nothing
// reads. It also resolves forwarded values and makes the IDs dense again.

import (
	"slices"

	"github.com/hlslc/hlslc/ir"
)

// forward makes every use of v a use of to, once dead code is next removed.
func forward(v, to *ir.Value) {
	v.Op, v.Args = ir.OpInvalid, append(v.Args[:0], to)
}

// resolve returns the value that v has been forwarded to, or v.
func resolve(v *ir.Value) *ir.Value {
	to := v
	for to.Op == ir.OpInvalid {
		to = to.Args[0]
	}
	for v != to {
		v, v.Args[0] = v.Args[0], to
	}
	return to
}

type sweeper struct {
	live []bool
	// parent is the index in constructs of the construct that holds a value.
	parent     []int32
	constructs []*ir.Value
	// deferred has the effects that matter only if something else is live.
	deferred []*ir.Value
	work     []*ir.Value
	// onlyOneInvocation: no other function sees the globals.
	onlyOneInvocation bool
	// declaredGlobals counts the globals of the source, which come before their columns.
	declaredGlobals int
	readGlobals     []bool
	nextID          int32
}

func (p *program) removeDeadCode(f *ir.Func) {
	s := &p.sweeper
	s.live, s.parent = table(s.live, f.NumValues), table(s.parent, f.NumValues)
	s.readGlobals = table(s.readGlobals, int32(len(p.m.Globals)))
	s.constructs, s.deferred = append(s.constructs[:0], nil), s.deferred[:0]
	s.onlyOneInvocation = !p.isLibrary()
	s.live[0] = true
	s.findEffects(&f.Body, 0)
	s.propagate()
	for more := true; more; {
		more = s.markDeferred()
	}

	s.nextID = 1
	for _, param := range f.Params {
		s.renumber(param)
	}
	s.sweep(&f.Body)
	f.NumValues = s.nextID
}

func (s *sweeper) findEffects(b *ir.Block, parent int32) {
	for v := b.First; v != nil; v = v.Next {
		s.parent[v.ID] = parent
		switch op := v.Op; {
		case op.IsArithmetic():
		case op.IsConstruct():
			r := v.Region
			inner := int32(len(s.constructs))
			s.constructs = append(s.constructs, v)
			for i := range r.Arms {
				s.findEffects(&r.Arms[i], inner)
			}
			if len(r.End.Jumps) == 0 {
				s.mark(v)
			}
		case op == ir.OpStore && s.isOwn(v.Args[0]), op.Has(ir.Wave) && parent != 0:
			s.deferred = append(s.deferred, v)
		case op == ir.OpReturn, op == ir.OpUnreachable, op.Has(ir.Writes | ir.Wave):
			s.mark(v)
		}
	}
}

// isOwn reports whether only this function can read what is stored at a pointer.
// Of groupshared memory dxc drops only scalars that are never read, and to remove
// more, with the resources that fill it, would shift the bindings.
func (s *sweeper) isOwn(pointer *ir.Value) bool {
	root := rootOf(pointer)
	if root.Op != ir.OpGlobal {
		return root.Op == ir.OpVar
	}
	declaredScalar := root.Type.Elem.IsScalar() && int(root.Imm) < s.declaredGlobals
	return s.onlyOneInvocation && (root.Type.Space == ir.SpacePrivate || declaredScalar)
}

// matters reports whether a deferred effect is needed: a store, if its variable
// is in use, and an unused wave operation, as in dxc, if its construct stays.
func (s *sweeper) matters(v *ir.Value) bool {
	if v.Op != ir.OpStore {
		return s.live[s.constructs[s.parent[v.ID]].ID]
	}
	root := rootOf(v.Args[0])
	return s.live[root.ID] || root.Op == ir.OpGlobal && s.readGlobals[root.Imm]
}

// markDeferred marks the deferred effects that now matter, and reports whether
// there were any.
func (s *sweeper) markDeferred() bool {
	before := len(s.deferred)
	s.deferred = slices.DeleteFunc(s.deferred, func(v *ir.Value) bool {
		if !s.matters(v) {
			return false
		}
		s.mark(v)
		s.propagate()
		return true
	})
	slices.Reverse(s.deferred) // a chain of copies is then followed in few sweeps
	return len(s.deferred) < before
}

func (s *sweeper) mark(v *ir.Value) {
	if !s.live[v.ID] {
		s.live[v.ID] = true
		s.work = append(s.work, v)
	}
}

func (s *sweeper) propagate() {
	for len(s.work) > 0 {
		v := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		for i, a := range v.Args {
			if a.Op == ir.OpInvalid {
				a = resolve(a)
				v.Args[i] = a
			}
			s.mark(a)
		}
		if parent := s.parent[v.ID]; parent != 0 {
			s.mark(s.constructs[parent])
		}
		switch {
		case v.Op == ir.OpPhi:
			s.mark(v.Region.Owner)
		case v.Op == ir.OpGlobal:
			s.readGlobals[v.Imm] = true
		case v.Op.IsConstruct():
			for _, jumps := range [...][]*ir.Value{v.Region.End.Jumps, v.Region.Head.Jumps} {
				for _, jump := range jumps {
					s.mark(jump)
				}
			}
		}
	}
}

func (s *sweeper) renumber(v *ir.Value) {
	v.ID = s.nextID
	s.nextID++
}

func (s *sweeper) sweep(b *ir.Block) {
	link, v := &b.First, b.First
	for ; v != nil; v = v.Next {
		if !s.live[v.ID] {
			continue
		}
		*link, link, b.Last = v, &v.Next, v
		s.renumber(v)
		if v.Op.IsConstruct() {
			r := v.Region
			s.sweepPhis(&r.Head)
			for i := range r.Arms {
				s.sweep(&r.Arms[i])
			}
			s.sweepPhis(&r.End)
		}
	}
	*link = nil
}

func (s *sweeper) sweepPhis(l *ir.Label) {
	l.Phis = slices.DeleteFunc(l.Phis, func(phi *ir.Value) bool { return !s.live[phi.ID] })
	for _, phi := range l.Phis {
		s.renumber(phi)
	}
}
