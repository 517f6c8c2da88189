// Package signature places the inputs and outputs of a stage in registers,
// finds which outputs depend on which inputs, and reads and writes the ISG1,
// OSG1 and PSG1 parts.
//
// Any legal packing validates, but stages link only if they were packed alike,
// so the placements here are the same as dxc's.
package signature

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/target"
)

// MaxRows is the number of four-component registers in a signature.
const MaxRows = 32

// clipRows is the number of registers that clip and cull distances may share.
const clipRows = 2

// Pack sets the position of every element of an entry point's signatures. It
// returns the elements that need a register and found none.
func Pack(entry *abi.Entry, packing abi.Packing, native16 bool) (unplaced []*abi.Element) {
	inputs, outputs, patch := abi.SigPoints(entry.Stage)
	p := packer{packing: packing, native16: native16}
	p.signature(entry.Inputs, inputs)
	p.signature(entry.Outputs, outputs)
	p.signature(entry.Patch, patch)
	return p.unplaced
}

// HasRoomForViewID reports whether the packed inputs of a pixel shader leave a
// component in which a driver can pass the view ID.
func HasRoomForViewID(entry *abi.Entry, native16 bool) bool {
	var registers [MaxRows]register
	for _, e := range entry.Inputs {
		if e.Allocated() {
			grid(registers[:]).fill(shapeOf(e, RoleAt(e, abi.PSIn), native16), int(e.StartRow), int(e.StartCol))
		}
	}
	_, _, ok := grid(registers[:]).find(shape{role: abi.AsGenerated, rows: 1, cols: 1, interpolation: abi.Constant})
	return ok
}

// Rows returns the number of registers that one stream of a signature spans.
func Rows(elements []*abi.Element, stream int) int {
	rows := 0
	for _, e := range elements {
		if e.Allocated() && int(e.Stream) == stream {
			rows = max(rows, int(e.StartRow)+int(e.Rows))
		}
	}
	return rows
}

// Streams returns the number of output streams that a stage has.
func Streams(stage target.Stage) int {
	if stage == target.Geometry {
		return 4
	}
	return 1
}

// RoleAt returns the role of an element in the signature of the given point.
func RoleAt(e *abi.Element, point abi.SigPoint) abi.Role {
	if point == abi.GSVIn && e.System == abi.SVPrimitiveID {
		point = abi.GSIn
	}
	return e.System.At(point)
}

type packer struct {
	packing  abi.Packing
	native16 bool
	unplaced []*abi.Element
}

// piece is an element to be placed.
type piece struct {
	shape
	element *abi.Element
}

func (p piece) put(row, col int) { p.element.StartRow, p.element.StartCol = int32(row), int8(col) }

func (p *packer) signature(elements []*abi.Element, point abi.SigPoint) {
	pieces := make([]piece, 0, len(elements))
	for _, e := range elements {
		e.StartRow, e.StartCol = -1, -1
		switch role := RoleAt(e, point); role {
		case abi.NotAvailable, abi.NotInSignature, abi.NotPacked, abi.AsShadow:
		default:
			pieces = append(pieces, piece{shapeOf(e, role, p.native16), e})
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.element.Stream, b.element.Stream) })
	for rest := pieces; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].element.Stream == rest[0].element.Stream {
			n++
		}
		p.stream(rest[:n], point)
		rest = rest[n:]
	}
	for _, piece := range pieces {
		if !piece.element.Allocated() {
			p.unplaced = append(p.unplaced, piece.element)
		}
	}
}

func (p *packer) stream(pieces []piece, point abi.SigPoint) {
	switch {
	case point == abi.VSIn:
		packVertexInputs(pieces)
	case point == abi.PSOut:
		for _, piece := range pieces {
			piece.put(int(piece.element.Indices[0]), 0)
		}
	case p.packing == abi.PackOptimized:
		packOptimized(pieces)
	default:
		packPrefixStable(pieces)
	}
}

// packVertexInputs gives each element rows of its own, as the input assembler
// requires.
func packVertexInputs(pieces []piece) {
	row := 0
	for _, p := range pieces {
		if row+p.rows <= MaxRows {
			p.put(row, 0)
		}
		row += p.rows
	}
}

// packPrefixStable places elements in order, each in the first place that fits,
// so that adding elements at the end moves none of the others.
func packPrefixStable(pieces []piece) {
	var registers [MaxRows]register
	var clip clipReserve
	for _, p := range pieces {
		if p.role == abi.AsClipCull {
			clip.place(p, registers[:])
		} else if row, col, ok := grid(registers[:]).take(p.shape); ok {
			p.put(row, col)
		}
	}
}

// clipReserve holds the whole registers that a prefix-stable packing sets aside
// for clip and cull distances, since more of them may follow.
type clipReserve struct {
	registers [clipRows]register
	rows      [clipRows]int // where each lies in the signature
	reserved  int
}

func (c *clipReserve) place(p piece, signature grid) {
	row, col, ok := grid(c.registers[:]).find(p.shape)
	if !ok {
		return
	}
	if missing := row + p.rows - c.reserved; missing > 0 {
		whole := p.shape
		whole.rows, whole.cols = missing, 4
		from := 0
		if p.rows > missing {
			from = c.rows[0] + 1
		}
		at, _, ok := signature[from:].take(whole)
		if !ok {
			return
		}
		for i := range missing {
			c.rows[c.reserved] = from + at + i
			c.reserved++
		}
	}
	if p.rows > 1 && c.rows[1] != c.rows[0]+1 {
		return
	}
	grid(c.registers[:]).fill(p.shape, row, col)
	p.put(c.rows[row], col)
}

// packOptimized places the most constrained elements first, to use the fewest
// registers.
func packOptimized(pieces []piece) {
	const clipTurn = 4
	turn := func(p piece) int {
		switch {
		case p.role == abi.AsClipCull:
			return clipTurn
		case p.role == abi.AsGenerated:
			return 5
		case p.role == abi.AsTessFactor && p.rows > 1:
			return 1
		case p.cols == 4:
			return 0
		case p.role == abi.AsArbitrary:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(pieces, func(a, b piece) int {
		return cmp.Or(turn(a)-turn(b), cmp.Compare(a.interpolation, b.interpolation), b.rows-a.rows, b.cols-a.cols)
	})
	var registers [MaxRows]register
	for len(pieces) > 0 {
		n := 1
		if turn(pieces[0]) == clipTurn {
			for n < len(pieces) && turn(pieces[n]) == clipTurn {
				n++
			}
			packDistances(pieces[:n], registers[:])
		} else if row, col, ok := grid(registers[:]).take(pieces[0].shape); ok {
			pieces[0].put(row, col)
		}
		pieces = pieces[n:]
	}
}

// packDistances fits all clip and cull distances into two registers, which they
// may share with elements already placed.
func packDistances(pieces []piece, signature grid) {
	if slices.ContainsFunc(pieces, func(p piece) bool { return p.rows > 1 }) {
		packAdjacentDistances(pieces, signature)
		return
	}
	var scratch [clipRows]register
	var groups [clipRows][]piece
	for _, p := range pieces {
		if row, _, ok := grid(scratch[:]).take(p.shape); ok {
			groups[row] = append(groups[row], p)
		}
	}
	for _, group := range groups {
		if len(group) == 0 {
			continue
		}
		joined := group[0].shape
		for _, p := range group[1:] {
			joined.cols += p.cols
		}
		if row, col, ok := signature.take(joined); ok {
			for _, p := range group {
				p.put(row, col)
				col += p.cols
			}
		}
	}
}

// packAdjacentDistances takes the first two neighbouring registers that hold
// all the distances, as an array among them needs.
func packAdjacentDistances(pieces []piece, signature grid) {
	for first := 0; first+clipRows <= len(signature); first++ {
		trial := [clipRows]register(signature[first:])
		misfit := slices.ContainsFunc(pieces, func(p piece) bool {
			_, _, ok := grid(trial[:]).take(p.shape)
			return !ok
		})
		if !misfit {
			for _, p := range pieces {
				row, col, _ := signature[first : first+clipRows].take(p.shape)
				p.put(first+row, col)
			}
			return
		}
	}
}
