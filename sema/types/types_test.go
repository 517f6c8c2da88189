package types

import (
	"slices"
	"testing"
)

func TestVariants(t *testing.T) {
	var tab Table
	matrix, texel := tab.Matrix(Float, 2, 3), tab.Vector(Float, 4)
	rows := tab.WithMods(tab.Array(matrix, 5), RowMajor)
	if rows != tab.Array(tab.WithMods(matrix, RowMajor), 5) || !Same(rows, tab.Array(matrix, 5)) || !rows.IsRowMajor() {
		t.Errorf("%s is not one variant of its plain array", rows)
	}
	if tab.WithMods(rows, 0) != rows.Plain() {
		t.Error("removing the modifiers does not give the plain type")
	}
	unorm := tab.WithMods(tab.Object(RWTexture2D, tab.WithMods(texel, UNorm), 0), GloballyCoherent)
	if !Same(unorm, tab.Object(RWTexture2D, texel, 0)) || unorm.String() != "globallycoherent RWTexture2D<unorm float4>" {
		t.Errorf("%s is not a variant of RWTexture2D<float4>", unorm)
	}
	if Same(tab.Object(StructuredBuffer, rows.Elem, 0), tab.Object(StructuredBuffer, matrix, 0)) {
		t.Error("buffers with different layouts are the same")
	}
}

func TestBitFieldsShareWords(t *testing.T) {
	bits := func(s Scalar, width uint8) *Field { return &Field{Type: s.Type(), IsBitField: true, BitWidth: width} }
	s := &Struct{Fields: []*Field{bits(Uint, 20), bits(Int, 12), bits(Uint, 1), bits(Uint16, 3), {Type: Float.Type()}, bits(Uint, 2), bits(Uint, 0), bits(Uint, 2)}}
	NewStruct(s).Finish()
	var got [][2]int
	for _, f := range s.Fields {
		if !f.IsBitField || f.BitWidth > 0 {
			got = append(got, [2]int{f.Member, int(f.BitOffset)})
		}
	}
	if want := [][2]int{{0, 0}, {0, 20}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}; !slices.Equal(got, want) {
		t.Errorf("members and offsets are %v, want %v", got, want)
	}
}

func TestLeavesSaturate(t *testing.T) {
	var tab Table
	array := tab.Vector(Int, 3)
	for range 4 {
		array = tab.Array(array, 1<<30)
	}
	if array.Leaves() != MaxLeaves {
		t.Errorf("%s has %d leaves", array, array.Leaves())
	}
}

func TestCommon(t *testing.T) {
	for _, test := range [][3]Scalar{
		{Int, Uint, Uint}, {Uint16, Int, Uint}, {Uint, Int64, Uint64}, {Min16Int, Int16, Int16}, {Bool, LitInt, Int}, {Bool, Half, Half},
		{Int64, Min16Float, Min16Float}, {LitFloat, Uint, Float}, {LitFloat, Float16, Float16}, {Half, Int, Float}, {LitInt, LitFloat, LitFloat},
	} {
		if a, b := test[0], test[1]; Common(a, b) != test[2] || Common(b, a) != test[2] {
			t.Errorf("%s with %s gives %s and %s, want %s", a, b, Common(a, b), Common(b, a), test[2])
		}
	}
}
