package opt

// arena hands out scratch memory from chunks that grow. It is released in stack
// order, and what it hands out again still holds its old contents.
type arena[T any] struct {
	chunks [][]T
	arenaMark
}

type arenaMark struct{ chunk, used int }

func (a *arena[T]) take(n int) []T {
	for a.chunk < len(a.chunks) && a.used+n > len(a.chunks[a.chunk]) {
		a.chunk, a.used = a.chunk+1, 0
	}
	if a.chunk == len(a.chunks) {
		a.chunks = append(a.chunks, make([]T, max(n, 32<<min(a.chunk, 7))))
	}
	a.used += n
	return a.chunks[a.chunk][a.used-n : a.used : a.used]
}

func (a *arena[T]) add(x T) *T {
	p := &a.take(1)[0]
	*p = x
	return p
}

func (a *arena[T]) release(mark arenaMark) { a.arenaMark = mark }

// table returns a zeroed side table of n entries, in old's memory if it fits.
func table[T any](old []T, n int32) []T {
	if cap(old) < int(n) {
		return make([]T, n)
	}
	old = old[:n]
	clear(old)
	return old
}
