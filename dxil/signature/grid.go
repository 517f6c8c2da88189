package signature

import "github.com/hlslc/hlslc/abi"

// shape is all about an element that decides where it may go.
type shape struct {
	role          abi.Role
	rows, cols    int
	interpolation abi.Interpolation
	narrow        bool // its components are 16 bits wide
}

func shapeOf(e *abi.Element, role abi.Role, native16 bool) shape {
	return shape{role, int(e.Rows), int(e.Cols), e.Interpolation, native16 && e.Component.Bits() == 16}
}

// rank orders the components of a register from left to right: plain data,
// then system values, then generated values. Zero marks a free component.
func (s shape) rank() uint8 {
	switch s.role {
	case abi.AsArbitrary:
		return 1
	case abi.AsGenerated:
		return 3
	}
	return 2
}

// joins tells which neighbours a register is indexed together with.
type joins uint8

const (
	joinsAbove joins = 1 << iota
	joinsBelow
)

// joinsAt returns the neighbours of the given row of the shape.
func (s shape) joinsAt(row int) joins {
	var j joins
	if row > 0 {
		j |= joinsAbove
	}
	if row < s.rows-1 {
		j |= joinsBelow
	}
	return j
}

// register is one row of a signature.
type register struct {
	ranks         [4]uint8
	interpolation abi.Interpolation
	narrow        bool
	joins         joins
	// pinned marks a register with a system value, which no array may grow over.
	pinned bool
}

// admits reports whether one row of a shape may share r, starting at col.
func (r *register) admits(s shape, joins joins, col int) bool {
	if r.ranks == [4]uint8{} {
		return true
	}
	switch {
	case r.narrow != s.narrow,
		r.interpolation != abi.UndefinedInterpolation && r.interpolation != s.interpolation,
		r.joins != 0 && (s.role == abi.AsSystemValue || s.role == abi.AsGenerated),
		r.pinned && joins&^r.joins != 0,
		s.role == abi.AsTessFactor && r.joins&^joins != 0:
		return false
	}
	for i, rank := range r.ranks {
		inOrder := i < col && rank <= s.rank() || i >= col+s.cols && rank >= s.rank()
		if rank != 0 && !inOrder {
			return false
		}
	}
	return true
}

// grid is a run of registers.
type grid []register

// find returns the first place for a shape, by row and then by column.
func (g grid) find(s shape) (row, col int, ok bool) {
	firstCol := 0
	if s.role == abi.AsTessFactor && s.rows > 1 {
		firstCol = 3 // leaves the other columns to arrays of plain data
	}
	for row := 0; row+s.rows <= len(g); row++ {
		for col := firstCol; col+s.cols <= 4; col++ {
			if g.admits(s, row, col) {
				return row, col, true
			}
		}
	}
	return 0, 0, false
}

func (g grid) admits(s shape, row, col int) bool {
	for i := range s.rows {
		if !g[row+i].admits(s, s.joinsAt(i), col) {
			return false
		}
	}
	return true
}

func (g grid) fill(s shape, row, col int) {
	for i := range s.rows {
		r := &g[row+i]
		r.interpolation, r.narrow = s.interpolation, s.narrow
		r.joins |= s.joinsAt(i)
		r.pinned = r.pinned || s.role != abi.AsArbitrary && s.role != abi.AsClipCull
		for c := range s.cols {
			r.ranks[col+c] = s.rank()
		}
	}
}

// take fills the first place for a shape, and returns it.
func (g grid) take(s shape) (row, col int, ok bool) {
	if row, col, ok = g.find(s); ok {
		g.fill(s, row, col)
	}
	return row, col, ok
}
