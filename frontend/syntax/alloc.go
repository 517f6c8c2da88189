package syntax

// slab hands out values from chunks that grow, so that a small shader touches
// little memory and a large one allocates seldom.
type slab[T any] struct {
	chunk []T
	used  int
}

const (
	firstChunk   = 16
	largestChunk = 256
)

func (s *slab[T]) new() *T {
	if s.used == len(s.chunk) {
		s.grow(1)
	}
	s.used++
	return &s.chunk[s.used-1]
}

func (s *slab[T]) grow(need int) {
	s.chunk, s.used = make([]T, max(need, firstChunk, min(2*len(s.chunk), largestChunk))), 0
}

// list returns n adjacent values.
func (s *slab[T]) list(n int) []T {
	if n == 0 {
		return nil
	}
	if n > len(s.chunk)-s.used {
		s.grow(n)
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// lists builds lists that nest: each grows on a stack, and moves to a slab at its exact size.
type lists[T any] struct {
	stack []T
	slab  slab[T]
}

func (l *lists[T]) mark() int { return len(l.stack) }
func (l *lists[T]) add(v T)   { l.stack = append(l.stack, v) }

// since returns what has been added since mark.
func (l *lists[T]) since(mark int) []T {
	list := l.slab.list(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}

// nodes holds the memory of the common nodes.
type nodes struct {
	idents    slab[Ident]
	literals  slab[Literal]
	parens    slab[Paren]
	unaries   slab[Unary]
	binaries  slab[Binary]
	calls     slab[Call]
	indexes   slab[Index]
	members   slab[Member]
	casts     slab[Cast]
	blocks    slab[Block]
	exprStmts slab[ExprStmt]
	returns   slab[Return]
	ifs       slab[If]
	vars      slab[Var]
	funcs     slab[Func]

	exprs  lists[Expr]
	stmts  lists[Stmt] // declarations grow here too
	params lists[*Var]
	decls  slab[Decl]

	none Annotations // shared by the declarations that have none
}

// declsFrom returns the declarations that have been added to stmts since mark.
func (n *nodes) declsFrom(mark int) []Decl {
	list := n.decls.list(len(n.stmts.stack) - mark)
	for i, s := range n.stmts.stack[mark:] {
		list[i] = s.(Decl)
	}
	n.stmts.stack = n.stmts.stack[:mark]
	return list
}

// annotate returns *a for writing, after giving it memory of its own.
func (n *nodes) annotate(a **Annotations) *Annotations {
	if *a == &n.none {
		*a = new(Annotations)
	}
	return *a
}
