package signature

import (
	"cmp"
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/dxil/internal/wire"
	"github.com/hlslc/hlslc/target"
)

// Parameter is one row of an element, as a signature part lists it.
type Parameter struct {
	Stream    uint32
	Name      string
	Index     uint32
	System    SystemName
	Type      ComponentType
	Register  uint32 // NoRegister if the element is not packed
	Mask      uint8
	Exclusive uint8 // the components that an input always reads, or an output never writes
	Precision Precision
}

// NoRegister is the register of an element that has none.
const NoRegister = ^uint32(0)

const (
	partHeaderSize = 8
	parameterSize  = 32
)

// Side tells a signature that a stage reads from one that it writes.
type Side bool

// The sides.
const (
	Read    Side = true
	Written Side = false
)

// PatchSide returns the side of a stage's third signature.
func PatchSide(stage target.Stage) Side { return stage == target.Domain }

// Masks returns the components of its registers that e occupies, and those
// that it always reads or never writes.
func Masks(e *abi.Element, side Side) (mask, exclusive uint8) {
	shift := max(e.StartCol, 0)
	mask, exclusive = (1<<e.Cols-1)<<shift&0xF, e.UsageMask<<shift
	if side == Written {
		exclusive = ^exclusive & 0xF
	}
	return mask, exclusive
}

// Part returns the ISG1, OSG1 or PSG1 part for packed elements.
func Part(elements []*abi.Element, side Side, domain abi.Domain, t target.Target) []byte {
	aligned := t.Validator >= target.V(1, 7)
	var w partWriter
	for _, e := range elements {
		p := Parameter{
			Stream:   uint32(e.Stream),
			Name:     e.Name,
			System:   SystemNameOf(e.System, domain),
			Type:     ComponentTypeOf(e.Component),
			Register: uint32(e.StartRow),
		}
		p.Mask, p.Exclusive = Masks(e, side)
		if !t.Native16 {
			p.Precision = PrecisionOf(e.Component)
		}
		// Before validator 1.7, only system values share their names.
		name := w.name(e.Name, aligned || e.System != abi.Arbitrary)
		for _, p.Index = range e.Indices {
			w.rows = append(w.rows, partRow{p, name})
			if e.Allocated() {
				p.Register++
			}
			if p.System == lineDensityFactor {
				p.System = lineDetailFactor
			}
		}
	}
	sortRows(w.rows)
	return w.bytes(aligned)
}

// Encode returns the part that lists the given parameters in order.
func Encode(parameters []Parameter) []byte {
	var w partWriter
	for _, p := range parameters {
		w.rows = append(w.rows, partRow{p, w.name(p.Name, true)})
	}
	return w.bytes(true)
}

// Decode returns the parameters of a signature part. Its name is for errors.
func Decode(name string, part []byte) ([]Parameter, error) {
	r := wire.NewReader(name, part)
	count := r.U32()
	r.MoveTo(r.U32())
	if !r.Fits(count, parameterSize) {
		return nil, r.Err()
	}
	parameters := make([]Parameter, count)
	for i := range parameters {
		p := Parameter{Stream: r.U32(), Name: r.String(part, r.U32()), Index: r.U32(),
			System: SystemName(r.U32()), Type: ComponentType(r.U32()), Register: r.U32(), Mask: r.U8(), Exclusive: r.U8()}
		r.U16()
		p.Precision = Precision(r.U32())
		parameters[i] = p
	}
	return parameters, r.Err()
}

type partRow struct {
	Parameter
	name uint32 // offset in the table of names
}

type partWriter struct {
	rows  []partRow
	names []byte
}

// name returns the offset of a name in the table, adding it if need be.
func (w *partWriter) name(name string, shared bool) uint32 {
	if shared {
		if i := slices.IndexFunc(w.rows, func(row partRow) bool { return row.Name == name }); i >= 0 {
			return w.rows[i].name
		}
	}
	offset := uint32(len(w.names))
	w.names = wire.AppendString(w.names, name)
	return offset
}

func (w *partWriter) bytes(aligned bool) []byte {
	namesAt := partHeaderSize + parameterSize*len(w.rows)
	out := wire.AppendWords(make([]byte, 0, namesAt+len(w.names)+3), uint32(len(w.rows)), partHeaderSize)
	for _, row := range w.rows {
		out = wire.AppendWords(out, row.Stream, uint32(namesAt)+row.name, row.Index, uint32(row.System), uint32(row.Type),
			row.Register, uint32(row.Mask)|uint32(row.Exclusive)<<8, uint32(row.Precision))
	}
	out = append(out, w.names...)
	if aligned {
		out = wire.Pad(out)
	}
	return out
}

func compareRows(a, b partRow) int {
	return cmp.Or(cmp.Compare(a.Stream, b.Stream), cmp.Compare(a.Register, b.Register), cmp.Compare(a.name, b.name))
}

// sortRows orders a part's rows by stream, register and name. Rows that tie,
// such as TEXCOORD0 and TEXCOORD1 in one register, must also fall as they do in
// the validator, which compares bytes. Its sort partitions runs of more than 16
// around a median of three, and finishes with a stable pass.
func sortRows(rows []partRow) {
	partitionRows(rows)
	slices.SortStableFunc(rows, compareRows)
}

func partitionRows(rows []partRow) {
	less := func(i, j int) bool { return compareRows(rows[i], rows[j]) < 0 }
	for len(rows) > 16 {
		pivot := medianOfThree(1, len(rows)/2, len(rows)-1, less)
		rows[0], rows[pivot] = rows[pivot], rows[0]
		low, high := 1, len(rows)-1
		for {
			for less(low, 0) {
				low++
			}
			for less(0, high) {
				high--
			}
			if low >= high {
				break
			}
			rows[low], rows[high] = rows[high], rows[low]
			low, high = low+1, high-1
		}
		partitionRows(rows[low:])
		rows = rows[:low]
	}
}

func medianOfThree(a, b, c int, less func(i, j int) bool) int {
	if less(a, b) {
		a, b = b, a
	}
	// Now b is not greater than a.
	switch {
	case less(a, c):
		return a
	case less(b, c):
		return c
	}
	return b
}
