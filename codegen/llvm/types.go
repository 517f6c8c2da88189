package llvm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/hlslc/hlslc/ir"
)

// spelledType is a type that llir/llvm predates: ptr or target(...).
type spelledType struct {
	text string
	// suffix stands for the type in the name of an overloaded intrinsic.
	suffix string
}

func (t spelledType) String() string          { return t.text }
func (t spelledType) LLString() string        { return t.text }
func (t spelledType) Equal(u types.Type) bool { return u == t }
func (t spelledType) Name() string            { return "" }
func (t spelledType) SetName(string)          {}

func pointerIn(space types.AddrSpace) types.Type {
	if space == 0 {
		return spelledType{"ptr", "p0"}
	}
	return spelledType{"ptr " + space.String(), "p" + strconv.Itoa(int(space))}
}

// targetType returns target(name, elem, numbers...). elem may be nil.
func targetType(name string, elem types.Type, numbers ...int) types.Type {
	t := spelledType{`target("` + name + `"`, "t" + name}
	if elem != nil {
		t = spelledType{t.text + ", " + elem.String(), t.suffix + "_" + suffixOf(elem)}
	}
	for _, n := range numbers {
		t = spelledType{t.text + ", " + strconv.Itoa(n), t.suffix + "_" + strconv.Itoa(n)}
	}
	return spelledType{t.text + ")", t.suffix + "t"}
}

func suffixOf(t types.Type) string {
	switch t := t.(type) {
	case spelledType:
		return t.suffix
	case *types.VectorType:
		return "v" + strconv.Itoa(int(t.Len)) + suffixOf(t.ElemType)
	case *types.ArrayType:
		return "a" + strconv.Itoa(int(t.Len)) + suffixOf(t.ElemType)
	case *types.FloatType:
		return [...]string{types.FloatKindHalf: "f16", types.FloatKindFloat: "f32", types.FloatKindDouble: "f64"}[t.Kind]
	case *types.StructType:
		if t.TypeName != "" {
			return "s_" + t.TypeName + "s"
		}
		text := "sl_"
		for _, field := range t.Fields {
			text += suffixOf(field)
		}
		return text + "s"
	}
	return t.String()
}

// operand is a value under a type of our choosing, which is how allocas and
// globals come to be of type ptr.
type operand struct {
	name interface{ Ident() string }
	typ  types.Type
}

func (o operand) Ident() string    { return o.name.Ident() }
func (o operand) Type() types.Type { return o.typ }
func (o operand) String() string   { return o.typ.String() + " " + o.Ident() }
func (o operand) IsConstant()      {}

type spelling string

func (s spelling) Ident() string { return string(s) }

func literal(t types.Type, text string) operand { return operand{spelling(text), t} }
func poison(t types.Type) operand               { return literal(t, "poison") }
func i32(n int) operand                         { return literal(types.I32, strconv.Itoa(n)) }

// scalarConstant returns the scalar with the given bits, as a value of type t.
func scalarConstant(scalar *ir.Type, t types.Type, bits uint64) operand {
	switch {
	case t == types.I1:
		return literal(t, strconv.FormatBool(bits != 0))
	case scalar == ir.Bool:
		return literal(t, strconv.Itoa(int(bits)))
	case scalar.Kind == ir.KindInt:
		spare := 64 - scalar.Bits
		return literal(t, strconv.FormatInt(int64(bits<<spare)>>spare, 10))
	case scalar == ir.F16:
		return literal(t, fmt.Sprintf("0xH%04X", bits))
	}
	f := ir.FloatFromBits(scalar, bits)
	text := strconv.FormatFloat(f, 'e', 6, 64)
	if back, _ := strconv.ParseFloat(text, 64); back != f || math.IsInf(f, 0) {
		text = fmt.Sprintf("0x%016X", math.Float64bits(f))
	}
	return literal(t, text)
}

// constant returns the value of an OpConst.
func (g *module) constant(v *ir.Value) operand {
	t := g.valueType(v.Type)
	switch {
	case v.Type.IsScalar():
		return scalarConstant(v.Type, t, v.Imm)
	case v.Imm == 0:
		return g.zero(v.Type, t)
	}
	return literal(t, "splat ("+scalarConstant(v.Type.Elem, g.valueType(v.Type.Elem), v.Imm).String()+")")
}

// zero returns the zero of t, whose LLVM type is as. A handle has none.
func (g *module) zero(t *ir.Type, as types.Type) operand {
	switch {
	case t.IsScalar():
		return scalarConstant(t, as, 0)
	case !holdsHandle(t):
		return literal(as, "zeroinitializer")
	case t.Kind != ir.KindStruct:
		return poison(as)
	}
	fields := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		fields[i] = g.zero(f.Type, g.memoryType(f.Type)).String()
	}
	return literal(as, "{ "+strings.Join(fields, ", ")+" }")
}

func holdsHandle(t *ir.Type) bool {
	if t.Kind == ir.KindArray {
		return holdsHandle(t.Elem)
	}
	return t.Kind == ir.KindHandle || slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return holdsHandle(f.Type) })
}

// aggregateConstant returns the memory form of a t that is made of the next leaves.
func (g *module) aggregateConstant(t *ir.Type, leaves *[]uint64) constant.Constant {
	memory := g.memoryType(t)
	if !t.IsComposite() {
		bits := (*leaves)[0]
		*leaves = (*leaves)[1:]
		return scalarConstant(t, memory, bits)
	}
	parts := make([]constant.Constant, t.Parts())
	for i := range parts {
		parts[i] = g.aggregateConstant(t.Part(i), leaves)
	}
	switch memory := memory.(type) {
	case *types.StructType:
		return &constant.Struct{Typ: memory, Fields: parts}
	case *types.ArrayType:
		return &constant.Array{Typ: memory, Elems: parts}
	}
	return &constant.Vector{Typ: memory.(*types.VectorType), Elems: parts}
}

func (g *module) addressSpace(s ir.Space) types.AddrSpace {
	spaces := [ir.SpaceRecord + 1]types.AddrSpace{ir.SpaceShared: 3, ir.SpaceConstant: 2}
	if g.spirv {
		spaces[ir.SpacePrivate], spaces[ir.SpaceStorage], spaces[ir.SpaceTexel], spaces[ir.SpaceConstant] = 10, 11, 11, 12
	}
	return spaces[s]
}

func scalarType(t *ir.Type) types.Type {
	switch t.Value() {
	case ir.Bool:
		return types.I1
	case ir.I16:
		return types.I16
	case ir.I32:
		return types.I32
	case ir.I64:
		return types.I64
	case ir.F16:
		return types.Half
	case ir.F32:
		return types.Float
	case ir.F64:
		return types.Double
	}
	return types.Void
}

// shaped returns scalar, or a vector of it if t has components.
func shaped(t *ir.Type, scalar types.Type) types.Type {
	if t.HasComponents() {
		return types.NewVector(uint64(t.Len), scalar)
	}
	return scalar
}

// valueType returns the type of t in a register. A matrix is a vector, row by row.
func (g *module) valueType(t *ir.Type) types.Type {
	if t.Scalar() == ir.Bool {
		return shaped(t, types.I1)
	}
	return g.memoryType(t)
}

// memoryType returns the type of t in a variable or an aggregate, where a bool is an i32.
func (g *module) memoryType(t *ir.Type) types.Type {
	t = t.Value()
	made := g.memory[t]
	if made != nil {
		return made
	}
	switch t.Kind {
	case ir.KindBool:
		made = types.I32
	case ir.KindVector, ir.KindMatrix:
		made = shaped(t, g.memoryType(t.Elem))
	case ir.KindArray:
		made = types.NewArray(uint64(t.Len), g.memoryType(t.Elem))
	case ir.KindStruct:
		s := types.NewStruct()
		for _, f := range t.Fields {
			s.Fields = append(s.Fields, g.memoryType(f.Type))
		}
		made = g.nameType("struct."+cmp.Or(t.Name, "anon"), s)
	case ir.KindPointer:
		made = pointerIn(g.addressSpace(t.Space))
	case ir.KindHandle:
		made = g.wrapperType(t)
	case ir.KindOpaque:
		made = g.nameType("class.hlsl::"+t.Name, types.NewStruct(pointerIn(0)))
	default:
		made = scalarType(t)
	}
	g.memory[t] = made
	return made
}

func (g *module) nameType(name string, s *types.StructType) *types.StructType {
	g.out.NewTypeDef(uniqueIn(g.names, "%"+name)[1:], s)
	return s
}

// layout is the form of a type in a buffer, with every gap spelled out. A struct
// is packed only in a cbuffer, since LLVM's analysis reports its alignment elsewhere.
type layout struct {
	typ         types.Type
	size, align uint32
	// fields gives the index in typ of each field of a struct, or -1 if it takes no memory.
	fields []int
}

type layoutKey struct {
	t        *ir.Type
	constant bool
}

// isLaidOut reports whether memory in a space has offsets that the host knows.
func isLaidOut(s ir.Space) bool {
	return s == ir.SpaceConstant || s == ir.SpaceStorage || s == ir.SpaceRecord
}

// storedScalar returns the scalar that holds t in a buffer.
func (g *module) storedScalar(t *ir.Type) *ir.Type {
	bits := uint8(8 * t.StoredSize(g.in.Target.Native16))
	if t.Kind == ir.KindFloat {
		return ir.Float(bits)
	}
	return ir.Int(bits)
}

func (g *module) layoutOf(t *ir.Type, space ir.Space) *layout {
	key := layoutKey{t, space == ir.SpaceConstant}
	l := g.layouts[key]
	if l != nil {
		return l
	}
	switch t.Kind {
	case ir.KindBool, ir.KindInt, ir.KindFloat:
		stored := g.storedScalar(t)
		l = &layout{typ: scalarType(stored), size: uint32(stored.Bits / 8), align: uint32(stored.Bits / 8)}
	case ir.KindVector:
		l = g.vectorLayout(t.Elem, t.Len, space)
	case ir.KindMatrix:
		count, length := uint32(t.Cols), uint32(t.Rows())
		if t.RowMajor {
			count, length = length, count
		}
		l = g.arrayLayout(g.vectorLayout(t.Elem, length, space), count, t.Stride)
	case ir.KindArray:
		l = g.arrayLayout(g.layoutOf(t.Elem, space), t.Len, t.Stride)
	case ir.KindStruct:
		l = g.structLayout(t, "layout."+t.Name, space)
	default:
		l = &layout{typ: packed(), align: 1}
	}
	g.layouts[key] = l
	return l
}

func (g *module) vectorLayout(scalar *ir.Type, n uint32, space ir.Space) *layout {
	l := *g.layoutOf(scalar, space)
	// LLVM would round up the size of a long vector, and outside a packed struct align any.
	if l.size *= n; n > 4 || space != ir.SpaceConstant {
		l.typ = types.NewArray(uint64(n), l.typ)
	} else {
		l.typ = types.NewVector(uint64(n), l.typ)
	}
	return &l
}

func packed(fields ...types.Type) *types.StructType {
	return &types.StructType{Packed: true, Fields: fields}
}

func (g *module) padding(size uint32) types.Type {
	return targetType(g.typePrefix+"Padding", nil, int(size))
}

// strided returns the type that steps from one elem to the next, stride bytes on.
func (g *module) strided(elem *layout, stride uint32) types.Type {
	if stride <= elem.size {
		return elem.typ
	}
	return packed(elem.typ, g.padding(stride-elem.size))
}

// arrayLayout leaves the last element without padding, so that what follows may share its row.
func (g *module) arrayLayout(elem *layout, n, stride uint32) *layout {
	l := &layout{typ: types.NewArray(uint64(n), elem.typ), size: n * elem.size, align: elem.align}
	if stride > elem.size && n > 1 && elem.size > 0 {
		l.typ, l.size = packed(types.NewArray(uint64(n-1), g.strided(elem, stride)), elem.typ), (n-1)*stride+elem.size
	}
	return l
}

func (g *module) structLayout(t *ir.Type, name string, space ir.Space) *layout {
	s, l := &types.StructType{Packed: space == ir.SpaceConstant}, &layout{align: 1, fields: make([]int, len(t.Fields))}
	padTo := func(offset uint32) {
		if offset > l.size {
			s.Fields, l.size = append(s.Fields, g.padding(offset-l.size)), offset
		}
	}
	for _, i := range byOffset(t) {
		field := g.layoutOf(t.Fields[i].Type, space)
		if l.fields[i] = -1; field.size > 0 {
			padTo(t.Fields[i].Offset)
			l.fields[i], s.Fields = len(s.Fields), append(s.Fields, field.typ)
			l.size, l.align = l.size+field.size, max(l.align, field.align)
		}
	}
	if space != ir.SpaceConstant {
		padTo((l.size + l.align - 1) / l.align * l.align)
	}
	l.typ = g.nameType(name, s)
	return l
}

// byOffset returns the numbers of a layout struct's fields, in the order of memory.
func byOffset(t *ir.Type) []int {
	order := make([]int, len(t.Fields))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(t.Fields[a].Offset, t.Fields[b].Offset) })
	return order
}
