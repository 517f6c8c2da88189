package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/sema/constant"
	"github.com/hlslc/hlslc/sema/types"
)

// pool hands out values from chunks that grow. What it returns may hold old data.
type pool[T any] struct {
	chunk  []T
	used   int
	chunks int32 // how many there have been
}

const firstChunk, largestChunk = 16, 1024

func (p *pool[T]) new() *T {
	if p.used == len(p.chunk) {
		p.grow(1)
	}
	p.used++
	return &p.chunk[p.used-1]
}

func (p *pool[T]) take(n int) []T {
	if p.used+n > len(p.chunk) {
		p.grow(n)
	}
	p.used += n
	return p.chunk[p.used-n : p.used : p.used]
}

// grow adds half, not double, because the unused end of a chunk costs page faults.
func (p *pool[T]) grow(need int) {
	p.chunk = make([]T, max(need, firstChunk, min(len(p.chunk)*3/2, largestChunk)))
	p.used = 0
	p.chunks++
}

// mark is a state of a pool.
type mark struct{ chunks, used int32 }

func (p *pool[T]) mark() mark { return mark{p.chunks, int32(p.used)} }

// release frees what has been handed out since m, as far as it is in the last chunk.
func (p *pool[T]) release(m mark) {
	if p.used = 0; m.chunks == p.chunks {
		p.used = int(m.used)
	}
}

// arena holds the nodes of bodies and initialisers.
type arena struct {
	exprs   pool[Expr]
	lists   pool[*Expr]
	stmts   pool[Stmt]
	vars    pool[Var]
	symbols pool[Symbol]
}

// reset makes the memory of every node free for another.
func (a *arena) reset() {
	a.exprs.used, a.lists.used, a.stmts.used, a.vars.used, a.symbols.used = 0, 0, 0, 0, 0
}

// exprMark is a state of the pools that hold expressions.
type exprMark struct{ exprs, lists mark }

func (c *checker) markExprs() exprMark { return exprMark{c.arena.exprs.mark(), c.arena.lists.mark()} }

// forget frees the expressions made since m, unless the body is being kept. The few
// nodes of one statement then stay in the cache.
func (c *checker) forget(m exprMark) {
	if c.arena == &c.scratch {
		c.scratch.exprs.release(m.exprs)
		c.scratch.lists.release(m.lists)
	}
}

// drop frees a node that has been folded away, if it is the newest.
func (c *checker) drop(e *Expr) {
	if p := &c.arena.exprs; p.used > 0 && e == &p.chunk[p.used-1] {
		p.used--
	}
}

func (c *checker) node(kind ExprKind, pos source.Pos, t *types.Type, x, y *Expr) *Expr {
	e := c.arena.exprs.new()
	*e = Expr{Kind: kind, Pos: pos, Type: t, X: x, Y: y}
	return e
}

func (c *checker) bad(pos source.Pos) *Expr { return c.node(Bad, pos, types.Error, nil, nil) }

// constant returns a Const. It is a node of its own, which a conversion may change.
func (c *checker) constant(pos source.Pos, t *types.Type, v constant.Value) *Expr {
	e := c.node(Const, pos, t, nil, nil)
	e.Value = v
	return e
}

func (c *checker) list(args ...*Expr) []*Expr {
	list := c.arena.lists.take(len(args))
	copy(list, args)
	return list
}

// popOperands removes the operands from base up and returns them as a list.
func (c *checker) popOperands(base int) []*Expr {
	list := c.list(c.operands[base:]...)
	c.operands = c.operands[:base]
	return list
}
