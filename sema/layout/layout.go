// Package layout places types in the memory that a shader shares with its host.
//
// An Engine lays a type out under a Rule the first time that it is asked, and
// gives the same *abi.Type from then on: real headers declare far more than a
// shader uses. Objects take no room under any rule. Sizes stop growing at
// TooLarge, so no arithmetic wraps.
package layout

import (
	"math"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/sema/types"
)

// Rule is a way of placing members.
type Rule uint8

// The rules. Zero is none of them.
const (
	// Natural aligns everything as its largest scalar, as C does. It is the rule
	// of structured and byte address buffers, payloads and sizeof, and Vulkan's
	// scalar layout.
	Natural Rule = iota + 1
	// Rows is the rule of constant and texture buffers. Memory is a series of
	// 16-byte rows: an array element, a struct and a matrix's stored vector each
	// start one, and a vector does not straddle two. Nothing is padded at its end.
	Rows
	// Std140 and Std430 are OpenGL's rules.
	Std140
	Std430
	// RelaxedStd140 and RelaxedStd430 let a vector member start at any multiple of
	// its scalar, provided that it does not straddle a row.
	RelaxedStd140
	RelaxedStd430
)

// RowSize is the size in bytes of one register of a constant buffer.
const RowSize = 16

// TooLarge is the size of every type that has no size in 32 bits.
const TooLarge = math.MaxUint32 &^ (2*RowSize - 1)

// Engine lays out the types of one compilation. The zero value is ready to use.
// An Engine is not safe for concurrent use.
type Engine struct {
	// Native16 makes the minimum-precision types two bytes wide.
	Native16 bool
	// RowMajor says that matrices are row-major by default.
	RowMajor bool
	// Vulkan makes [[vk::offset]] count.
	Vulkan bool

	done map[key]placed
}

type key struct {
	t    *types.Type
	rule Rule
}

type placed struct {
	t       *abi.Type
	offsets []uint32 // of a struct's Members
}

// SizeOf returns the value of sizeof(t).
func SizeOf(t *types.Type, native16 bool) uint32 {
	if t.IsNumeric() {
		return uint32(t.Components() * t.Scalar.Size(native16))
	}
	e := Engine{Native16: native16}
	return e.Of(t, Natural).Size
}

// Of returns t laid out under rule.
func (e *Engine) Of(t *types.Type, rule Rule) *abi.Type { return e.place(t, rule).t }

// Offsets returns the offset of each of the Members of the struct t.
func (e *Engine) Offsets(t *types.Type, rule Rule) []uint32 { return e.place(t, rule).offsets }

func (e *Engine) place(t *types.Type, rule Rule) placed {
	if t.IsStruct() {
		t = t.Plain()
	}
	p, ok := e.done[key{t, rule}]
	if ok {
		return p
	}
	switch {
	case t.IsNumeric():
		p.t = e.numeric(t, rule)
	case t.IsArray():
		p.t = e.array(t, rule)
	case t.IsStruct():
		p = e.structure(t, rule)
	default:
		p.t = e.object(t)
	}
	if e.done == nil {
		e.done = make(map[key]placed)
	}
	e.done[key{t, rule}] = p
	return p
}

func (e *Engine) numeric(t *types.Type, rule Rule) *abi.Type {
	scalar := uint32(t.Scalar.Size(e.Native16))
	out := &abi.Type{
		Component: Component(t),
		Rows:      uint16(t.Rows),
		Cols:      uint16(t.Cols),
		Size:      uint32(t.Components()) * scalar,
		Align:     scalar,
	}
	switch t.Kind {
	case types.KindVector:
		out.Kind, out.Align = abi.Vector, vectorAlign(uint32(t.Cols), scalar, rule)
	case types.KindMatrix:
		out.Kind, out.RowMajor = abi.Matrix, t.IsRowMajor()
		placeMatrix(out, scalar, rule)
	}
	return out
}

func vectorAlign(n, scalar uint32, rule Rule) uint32 {
	switch {
	case rule == Natural || rule == Rows || n > 4:
		return scalar
	case n == 3:
		return 4 * scalar
	}
	return n * scalar
}

// stored returns how many vectors of what length make up a numeric type in
// memory or in a signature.
func stored(t *abi.Type) (vectors, length uint32) {
	if t.Kind == abi.Matrix && !t.RowMajor {
		return uint32(t.Cols), uint32(t.Rows)
	}
	return uint32(t.Rows), uint32(t.Cols)
}

func placeMatrix(m *abi.Type, scalar uint32, rule Rule) {
	vectors, length := stored(m)
	m.Stride = length * scalar
	switch {
	case rule == Natural:
	case rule == Rows:
		// dxc counts four bytes for each 16-bit component of the last vector.
		last := length * max(scalar, 4)
		m.Stride = roundUp(last, RowSize)
		m.Size = (vectors-1)*m.Stride + last
		if vectors > 1 {
			m.Align = RowSize
		}
	case vectors == 1 || length == 1: // SPIR-V has no such matrix, and takes it as a vector
		m.Align = vectorAlign(vectors*length, scalar, rule)
	default:
		m.Align = aggregateAlign(vectorAlign(length, scalar, rule), rule)
		m.Stride, m.Size = m.Align, vectors*m.Align
	}
}

// aggregateAlign returns the alignment of an array or a struct whose most
// demanding member needs align.
func aggregateAlign(align uint32, rule Rule) uint32 {
	if rule == Rows || rule == Std140 || rule == RelaxedStd140 {
		return max(align, RowSize)
	}
	return align
}

func (e *Engine) array(t *types.Type, rule Rule) *abi.Type {
	elem := e.Of(t.Elem, rule)
	out := &abi.Type{Kind: abi.Array, Elem: elem, Len: clamp(uint64(max(t.Len, 0))), Align: aggregateAlign(elem.Align, rule)}
	out.Stride = roundUp(elem.Size, out.Align)
	switch {
	case out.Len == 0:
	case rule == Rows:
		out.Size = clamp(uint64(out.Len-1)*uint64(out.Stride) + uint64(elem.Size))
	default:
		out.Size = clamp(uint64(out.Len) * uint64(out.Stride))
	}
	return out
}

// next returns the first offset from end onwards at which a member of type t may start.
func next(end uint32, t *abi.Type, rule Rule) uint32 {
	vectors, length := stored(t)
	isVector := t.Kind <= abi.Matrix && (vectors == 1 || length == 1 && rule != Rows)
	if !isVector || rule != Rows && rule != RelaxedStd140 && rule != RelaxedStd430 {
		return roundUp(end, t.Align)
	}
	size, align := t.Size, t.Align
	if scalar := t.Size / (vectors * length); rule != Rows && scalar <= 4 {
		align = scalar
	}
	offset := roundUp(end, align)
	if inRow := offset % RowSize; inRow != 0 && inRow+size > RowSize {
		return roundUp(offset, RowSize)
	}
	return offset
}

func clamp(n uint64) uint32 { return uint32(min(n, TooLarge)) }

func add(a, b uint32) uint32 { return clamp(uint64(a) + uint64(b)) }

func roundUp(n, align uint32) uint32 { return add(n, align-1) / align * align }

// Component returns the component type of a numeric type, with any snorm or unorm.
func Component(t *types.Type) abi.Component {
	c := components[t.Scalar]
	if !c.IsFloat() || t.Mods&types.Norm == 0 {
		return c
	}
	c = abi.SNormF16 + (c-abi.F16)*2
	if t.Mods&types.SNorm == 0 {
		c++
	}
	return c
}

var components = [types.NumScalars]abi.Component{
	types.Bool:       abi.Bool,
	types.LitInt:     abi.I32,
	types.Min12Int:   abi.I16,
	types.Min16Int:   abi.I16,
	types.Min16Uint:  abi.U16,
	types.Int16:      abi.I16,
	types.Uint16:     abi.U16,
	types.Int:        abi.I32,
	types.Uint:       abi.U32,
	types.Int64:      abi.I64,
	types.Uint64:     abi.U64,
	types.Int8x4:     abi.PackedS8x32,
	types.Uint8x4:    abi.PackedU8x32,
	types.LitFloat:   abi.F32,
	types.Min10Float: abi.F16,
	types.Min16Float: abi.F16,
	types.Float16:    abi.F16,
	types.Half:       abi.F32,
	types.Float:      abi.F32,
	types.Double:     abi.F64,
}
